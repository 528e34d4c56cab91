package numerics

import (
	"errors"
	"math"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/numerics/internal/sample"
	"github.com/assay/assay/tensor"
)

// The ways in which an input can prove nothing.
var (
	errNaN        = errors.New("gives NaN")
	errOverflow   = errors.New("overflows")
	errBadCast    = errors.New("casts a float that no integer of the type holds")
	errOutOfRange = errors.New("leaves its recorded range")
)

// dueToValues reports whether other floats might avoid an error.
func dueToValues(err error) bool {
	return slices.ContainsFunc([]error{errNaN, errOverflow, errBadCast, errOutOfRange}, func(e error) bool { return errors.Is(err, e) })
}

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
	if w.operands = operands; !w.strict || op.NumOut() != 1 || len(operands) == 0 || operands[0] == nil {
		return
	}
	if err := undefined(op, operands); err != nil {
		tensor.Fail(err)
	}
}

// undefined says why op promises nothing for these operands, although a kernel may give a result.
func undefined(op *ir.Op, operands []*tensor.Tensor) error {
	x := operands[0]
	switch {
	case len(operands) == 1 && x.DType.IsFloat():
		if lo, hi, ok := statedRange(op); ok && (!within(x, lo, hi) || !withinAxisRanges(op, x)) {
			return errOutOfRange
		}
		// A volatile quantize is a recorded range that a pass has converted, and may yet drop.
		if q := op.Type().Quantization(); q != nil && !q.PerAxis() && op.Attrs.Get("volatile") != nil &&
			!within(x, q.Scales[0]*float64(q.Min-q.ZeroPoints[0]-1), q.Scales[0]*float64(q.Max-q.ZeroPoints[0]+1)) {
			return errOutOfRange
		}
		if to := op.Type().Element(); op.Has(ir.Elementwise) && to.Holds(ir.IsInt) {
			if lo, hi := to.DType.IntRange(); !within(x, float64(lo)-0.99, float64(hi)*(1-0x1p-53)+0.99) {
				return errBadCast
			}
		}
	case op.Has(ir.SameShape | ir.SameType):
		if slices.ContainsFunc(operands, func(t *tensor.Tensor) bool { return !slices.Equal(t.Shape, x.Shape) }) {
			return errors.New("its operands must have one shape")
		}
	}
	return nil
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

// withinAxisRanges reports whether x keeps to the ranges that a statistics op records along an axis, if it does.
func withinAxisRanges(op *ir.Op, x *tensor.Tensor) bool {
	stats, ok := op.Attrs.Get("axisStats").(*ir.DenseAttr)
	axis := op.Int("axis")
	if !ok || axis < 0 || axis >= x.Rank() || stats.Type.Len() != 2*x.Shape[axis] {
		return true
	}
	ends, stride := stats.Tensor(), tensor.Count(x.Shape[axis+1:])
	for i := range x.Len() {
		c := i / stride % x.Shape[axis]
		if v := x.Float(i); v < min(ends.Float(2*c), 0) || v > max(ends.Float(2*c+1), 0) {
			return false
		}
	}
	return true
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
