package numerics

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/assay/assay/interp"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/numerics/internal/sample"
	"github.com/assay/assay/tensor"
)

// subject is one of the two functions, ready to run.
type subject struct {
	ctx     context.Context
	fn      *ir.Op
	program *interp.Program
	// calls is 2 for a function with state, whose writes show only in its next call.
	calls int

	random    *ir.Op // an op whose results are not repeatable
	quantized bool   // it has quantized values
	ranged    bool   // it states the ranges of values, by quantizing them or in statistics

	watch watch
	spent int64 // by all its runs
}

func newSubject(ctx context.Context, fn *ir.Op, closure []*ir.Op, budget int64) *subject {
	s := &subject{ctx: ctx, fn: fn, program: interp.New(fn), calls: 1}
	s.program.Budget = budget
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
	if _, _, ok := statedRange(op); ok {
		s.ranged = true
	}
	for i := range op.NumOut() {
		switch t := op.Out(i).Type; {
		case t.Holds(ir.IsResource):
			s.calls = 2
		case t.Holds(ir.IsQuant):
			s.quantized = true
			s.ranged = s.ranged || !op.Has(ir.ConstantLike) && (op.NumIn() == 0 || op.In(0).Constant() == nil)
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

// The ways in which an input can prove nothing.
var (
	errNaN        = errors.New("gives NaN")
	errOverflow   = errors.New("overflows")
	errBadCast    = errors.New("casts a float that no integer of the type holds")
	errOutOfRange = errors.New("leaves its recorded range")
)

// watch follows the values of one run.
type watch struct {
	strict bool

	steps      int     // ops that ended well
	peak       float64 // the largest finite magnitude, as a share of its type's exponent range
	overflowed bool
	saturated  bool // a quantized value is at an end of its range

	operands []*tensor.Tensor // of the op now running
}

func (w *watch) before(op *ir.Op, operands []*tensor.Tensor) {
	w.operands = operands
	if !w.strict || len(operands) != 1 || operands[0] == nil || !operands[0].DType.IsFloat() || op.NumOut() != 1 {
		return
	}
	if lo, hi, ok := statedRange(op); ok && !within(operands[0], lo, hi) {
		tensor.Fail(errOutOfRange)
	}
	if to := op.Type().Element(); op.Has(ir.Elementwise) && to.Holds(ir.IsInt) {
		if lo, hi := to.DType.IntRange(); !within(operands[0], float64(lo)-0.99, float64(hi)*(1-0x1p-53)+0.99) {
			tensor.Fail(errBadCast)
		}
	}
}

func (w *watch) after(op *ir.Op, results []*tensor.Tensor) {
	for _, t := range results {
		switch {
		case t == nil:
		case t.Quant != nil:
			w.saturated = w.saturated || !w.strict && saturates(t)
		case t.DType.IsFloat() || t.DType.IsComplex():
			w.floats(op, t)
		}
	}
	w.steps++
}

func (w *watch) floats(op *ir.Op, t *tensor.Tensor) {
	top, largest := sample.MaxFloat(t.DType), magnitude(t)
	var fault error
	switch {
	case largest < top:
		if largest > 1 {
			w.peak = max(w.peak, float64(math.Ilogb(largest))/float64(math.Ilogb(top)))
		}
		return
	case largest != largest:
		fault = errNaN
	case op.Has(ir.Exact|ir.CallLike) || len(op.Regions) > 0 || slices.ContainsFunc(w.operands, holdsInfinity):
		return // it passes on an infinity that the program itself holds, such as a mask
	default:
		fault = errOverflow
	}
	if w.overflowed = true; w.strict {
		tensor.Fail(fault)
	}
}

func holdsInfinity(t *tensor.Tensor) bool {
	return t != nil && t.DType.IsFloat() && magnitude(t) >= sample.MaxFloat(t.DType)
}

// magnitude returns the largest absolute value, or NaN if there is one.
func magnitude(t *tensor.Tensor) float64 {
	if t.DType == tensor.F32 || t.DType == tensor.C64 {
		var top uint32
		for _, bits := range tensor.As[uint32](t.Bytes) {
			top = max(top, bits<<1)
		}
		return float64(math.Float32frombits(top >> 1))
	}
	top := 0.0
	parts := realParts(t)
	for i := range parts.Len() {
		top = max(top, math.Abs(parts.Float(i)))
	}
	return top
}

// realParts views a complex tensor as a list of its parts.
func realParts(t *tensor.Tensor) *tensor.Tensor {
	if !t.DType.IsComplex() {
		return t
	}
	return &tensor.Tensor{DType: ir.Stored(t.DType).Elem.DType, Shape: []int{2 * t.Len()}, Bytes: t.Bytes}
}

func within(t *tensor.Tensor, lo, hi float64) bool {
	for i := range t.Len() {
		if x := t.Float(i); !(lo <= x && x <= hi) {
			return false
		}
	}
	return true
}

// saturates reports whether a value may have been clipped. An end that stands for 0 is a relu's.
func saturates(t *tensor.Tensor) bool {
	for i := range t.Len() {
		if v := t.Int(i); (v <= t.Quant.Min || v >= t.Quant.Max) && t.Real(i) != 0 {
			return true
		}
	}
	return false
}

// statedRange returns the range that a statistics op records for its operand.
func statedRange(op *ir.Op) (lo, hi float64, ok bool) {
	stats, ok := op.Attrs.Get("layerStats").(*ir.DenseAttr)
	if !ok || stats.Type.Len() != 2 {
		return 0, 0, false
	}
	t := stats.Tensor()
	return t.Float(0), t.Float(1), true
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
