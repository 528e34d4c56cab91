// Package interp runs IR, by calling each op's Eval hook.
//
// A [Program] prepares each function on its first call and then runs it any
// number of times. The IR must have been verified, and must not change meanwhile.
package interp

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Limits on a run.
const (
	// DefaultMaxIterations is how often one loop may go round, unless told otherwise.
	DefaultMaxIterations = 1_000_000
	// MaxCallDepth is how deeply calls may nest.
	MaxCallDepth = 1000
	// opCost is what running any op counts against the budget, beyond its arithmetic.
	opCost = 32
)

// Hook sees an op's operands or results, and may replace elements of the slice.
// An operand of type none is nil. A hook may end the run through [tensor.Fail].
type Hook func(op *ir.Op, values []*tensor.Tensor)

// Program runs one function. It serves one goroutine at a time, but several may share their IR.
type Program struct {
	// Context holds the threads and the limits. Its Budget is for each run.
	kernels.Context
	// MaxIterations bounds each loop; 0 means DefaultMaxIterations.
	MaxIterations int
	// ReuseResults lets a run overwrite the results of the one before, unless they are its arguments.
	ReuseResults bool
	// Before and After, if set, are called around each op that is not a constant or a terminator.
	Before, After Hook
	// Symbols are those that the function sees. They are indexed at its first call unless they are
	// given, which spares the programs of a large module from each doing that.
	Symbols ir.Symbols

	entry *ir.Op
	idle  map[*ir.Op][]*function // more than one only under recursion
	state map[any]*any

	ctx       context.Context
	done      <-chan struct{}
	active    *function
	current   *step
	depth     int
	recycling bool
}

// New returns a program that runs fn, which must be a function.
func New(fn *ir.Op) *Program { return &Program{entry: fn} }

// Reset forgets what earlier runs left in variables, tables and recurrent ops.
func (p *Program) Reset() { clear(p.state) }

// Run calls the function. An argument of a quantized type is given as its stored integers,
// and one of type none as nil. A failure inside an op is an [*Error].
func (p *Program) Run(ctx context.Context, args ...*tensor.Tensor) (results []*tensor.Tensor, err error) {
	if err := checkArguments(p.entry, args); err != nil {
		return nil, err
	}
	if p.recycling {
		p.Sweep(args)
		p.recycle(false)
	}
	p.ctx, p.done, p.Spent, p.current, p.depth = ctx, ctx.Done(), 0, nil, 0
	err = tensor.Try(func() { results = p.call(p.entry, args) })
	if !p.ReuseResults || err != nil {
		p.recycle(false)
	}
	if err != nil && p.current != nil {
		err = failureOf(&p.current.frame, err)
	}
	return results, err
}

func checkArguments(fn *ir.Op, args []*tensor.Tensor) error {
	body := fn.Body()
	if body == nil {
		return fmt.Errorf("%w for @%s, which has no body", kernels.ErrUnsupported, fn.Symbol())
	}
	if len(args) != len(body.Args) {
		return fmt.Errorf("@%s takes %d arguments, but got %d", fn.Symbol(), len(body.Args), len(args))
	}
	for i, v := range body.Args {
		if !Fits(args[i], v.Type) {
			return fmt.Errorf("argument %d of @%s has type %v, but got %s", i, fn.Symbol(), v.Type, describe(args[i]))
		}
	}
	return nil
}

// call runs a function on an instance that no caller is using.
func (p *Program) call(fn *ir.Op, args []*tensor.Tensor) []*tensor.Tensor {
	if p.depth++; p.depth > MaxCallDepth {
		tensor.Fail(limitError(fmt.Sprintf("calls nest more than %d deep", MaxCallDepth)))
	}
	if p.idle == nil {
		p.idle = map[*ir.Op][]*function{}
	}
	idle := p.idle[fn]
	i := slices.IndexFunc(idle, func(f *function) bool { return !f.busy })
	if i < 0 {
		i, idle = len(idle), append(idle, p.prepare(fn))
		p.idle[fn] = idle
	}
	f, caller := idle[i], p.active
	f.busy, p.active = true, f
	defer func() { f.busy, p.active = false, caller }()
	results := p.region(f, fn.Regions[0], args)
	p.depth--
	return results
}

// host is the Program as ops see it.
type host Program

func (h *host) Region(r *ir.Region, args ...*tensor.Tensor) []*tensor.Tensor {
	p, caller := h.enter()
	results := p.region(p.active, r, args)
	p.current = caller
	return results
}

func (h *host) Call(name string, args ...*tensor.Tensor) []*tensor.Tensor {
	p, caller := h.enter()
	if p.Symbols == nil {
		p.Symbols = p.entry.Symbols()
	}
	fn := p.Symbols[name]
	if fn == nil || !fn.Has(ir.FunctionLike) || fn.Body() == nil {
		kernels.Unsupported("@%s, which has no body", name)
	}
	results := p.call(fn, args)
	p.current = caller
	return results
}

// enter prepares for the current op to run other code.
func (h *host) enter() (*Program, *step) {
	p := (*Program)(h)
	p.recycle(false) // the op holds tensors that a sweep would not know of
	if s := p.current; s.loop {
		s.entries++
		p.checkIterations((s.entries - 1) / 2) // its condition and its body
	}
	return p, p.current
}

func (h *host) State(key any) *any {
	(*Program)(h).recycle(false) // what the cell gets must outlive the run
	cell := h.state[key]
	if cell == nil {
		if h.state == nil {
			h.state = map[any]*any{}
		}
		cell = new(any)
		h.state[key] = cell
	}
	return cell
}

func (p *Program) checkIterations(n int) {
	limit := p.MaxIterations
	if limit == 0 {
		limit = DefaultMaxIterations
	}
	if n > limit {
		tensor.Fail(limitError(fmt.Sprintf("the loop has not ended after %d iterations", limit)))
	}
}

func (p *Program) recycle(on bool) {
	if p.recycling != on {
		p.recycling = on
		p.Recycle(on)
	}
}
