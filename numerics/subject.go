package numerics

import (
	"context"
	"errors"

	"github.com/assay/assay/interp"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/numerics/internal/sample"
	"github.com/assay/assay/tensor"
)

// maxIterations is how often a loop may go round. A drawn bound is often far larger than any that was meant.
const maxIterations = 10_000

// subject is one of the two functions, ready to run.
type subject struct {
	ctx     context.Context
	fn      *ir.Op
	program *interp.Program
	// calls is 2 for a function with state, whose writes show only in its next call.
	calls int

	random   *ir.Op  // an op whose results are not repeatable
	elements float64 // in all its values of static shape
	held     float64 // in those that are not constants
	ranged   bool    // it states the ranges of values, by quantizing them or in statistics
	rounding int     // how many of its ops round
	coarse   bool    // it has quantized or 16-bit values, which may stand for others that were rounded

	watch watch
	spent int64 // by all its runs
}

func newSubject(ctx context.Context, fn *ir.Op, symbols ir.Symbols, closure []*ir.Op, budget int64) *subject {
	s := &subject{ctx: ctx, fn: fn, program: interp.New(fn), calls: 1}
	s.program.Symbols, s.program.Budget, s.program.MaxIterations = symbols, budget, maxIterations
	for _, arg := range fn.Body().Args {
		s.held += float64(max(arg.Type.Len(), 0))
	}
	s.elements = s.held
	for _, symbol := range closure {
		for op := range symbol.Walk() {
			s.note(op)
		}
	}
	return s
}

func (s *subject) note(op *ir.Op) {
	if op.Has(ir.Random) {
		s.random = op
	}
	if rounds(op) {
		s.rounding++
	}
	if _, _, ok := statedRange(op); ok {
		s.ranged = true
	}
	for i := range op.NumOut() {
		t := op.Out(i).Type
		n := float64(max(t.Len(), 0))
		if s.elements += n; op.NumIn() > 0 {
			s.held += n
		}
		s.coarse = s.coarse || t.Holds(ir.IsQuant|ir.IsF16|ir.IsBF16) || op.Attr("num_bits") != nil
		if t.Holds(ir.IsResource) {
			s.calls = 2
		}
		if t.Holds(ir.IsQuant) && !op.Has(ir.ConstantLike) && (op.NumIn() == 0 || op.In(0).Constant() == nil) {
			s.ranged = true
		}
	}
}

// run calls the function from a fresh state, on inputs that it first converts to the function's own types.
func (s *subject) run(inputs []*tensor.Tensor, before, after interp.Hook) ([]*tensor.Tensor, error) {
	args := make([]*tensor.Tensor, len(inputs))
	for i, t := range inputs {
		args[i] = convert(t, s.fn.Body().Args[i].Type)
	}
	p := s.program
	p.Before, p.After = before, after
	p.Reset()
	var all []*tensor.Tensor
	for range s.calls {
		results, err := p.Run(s.ctx, args...)
		if s.spent += p.Spent; err != nil {
			return nil, err
		}
		all = append(all, results...)
	}
	return all, nil
}

// watched runs the function and records in s.watch what its values did.
// If strict, a value that makes the input prove nothing ends the run.
func (s *subject) watched(inputs []*tensor.Tensor, strict bool) ([]*tensor.Tensor, error) {
	s.watch = watch{strict: strict}
	return s.run(inputs, s.watch.before, s.watch.after)
}

// convert returns t as a value of a type that may differ from t's in its quantization or signedness.
func convert(t *tensor.Tensor, typ *ir.Type) *tensor.Tensor {
	elem := typ.Element()
	switch {
	case t == nil || t.Quant == nil && t.DType == elem.DType || elem.Quant != nil && t.Quant == &elem.Quant.Quant:
		return t
	case t.DType.IsInt() && elem.DType.IsInt() && (t.Quant == nil || elem.Quant == nil):
		same := *t
		same.DType, same.Quant = elem.DType, nil
		return &same
	}
	c := ir.Typed(tensor.New(elem.DType, t.Shape...), typ)
	for i := range c.Len() {
		sample.SetReal(c, i, t.Real(i))
	}
	return c
}

// Exempt is the Reason of a function that a comment exempts.
const Exempt = "exempted by a comment"

// obstacle turns an error that kept a function from running into a result.
func obstacle(err error, who string) Result {
	reason := who + " cannot run"
	switch failed, _ := errors.AsType[*interp.Error](err); {
	case errors.Is(err, kernels.ErrUnsupported) && failed != nil:
		reason = "no kernel for " + failed.Op.Name()
	case errors.Is(err, kernels.ErrBudget), errors.Is(err, kernels.ErrTooLarge):
		reason = "too large for the budget"
	case errors.Is(err, interp.ErrMismatch):
		reason = who + " declares shapes that cannot run"
	case errors.Is(err, errNaN), errors.Is(err, errOverflow), errors.Is(err, errBadCast):
		reason = who + " gives NaN or overflows on every input tried"
	case errors.Is(err, errOutOfRange):
		reason = "no input tried keeps within the recorded ranges"
	case errors.Is(err, errSaturated):
		reason = "every input tried saturates a quantized value"
	}
	return unchecked(reason, err.Error())
}

// beyondUs reports whether an error is a limit of this machine or tool, and no fault of the program.
func beyondUs(ctx context.Context, err error) bool {
	return ctx.Err() != nil || errors.Is(err, kernels.ErrUnsupported) || errors.Is(err, kernels.ErrBudget) || errors.Is(err, kernels.ErrTooLarge)
}
