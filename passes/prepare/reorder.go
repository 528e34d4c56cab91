package prepare

import (
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

var rearrangements = []*ir.OpDef{tf.Transpose, tf.Reshape}

// These rules merge rearrangements, and move them towards the weights, where they fold.
var reordering = []rewrite.Rule{
	{Name: "transpose-of-transpose", Root: tf.Transpose, Apply: transposeOfTranspose},
	{Name: "reshape-into-transpose", Root: tf.Reshape, Apply: reshapeIntoTranspose},
	{Name: "rearrange-before-quantize", Roots: rearrangements, Apply: rearrangeBeforeQuantize},
	{Name: "rearrange-before-fake-quant", Roots: rearrangements, Apply: rearrangeBeforeFakeQuant},
}

// permutation returns what op, which may be nil, does to the axes, if it is a transpose by constant i32s.
func permutation(op *ir.Op) ([]int, bool) {
	if !op.Is(tf.Transpose) || !op.In(1).Type.Holds(ir.IsI32) {
		return nil, false
	}
	given, known := op.In(1).Ints()
	perm, err := shapes.Permutation(given, len(given))
	return perm, known && err == nil
}

// afterTranspose replaces op, which permutes the axes of a transpose's result, by one transpose.
func afterTranspose(r *rewrite.Rewriter, op *ir.Op, perm []int) bool {
	inner := op.In(0).Op()
	first, ok := permutation(inner)
	return ok && len(first) == len(perm) &&
		r.Replace(op, tf.Transpose, inner.In(0), r.Const(ir.DenseInts(ir.I32, shapes.Pick(first, perm)...)))
}

func transposeOfTranspose(r *rewrite.Rewriter, op *ir.Op) bool {
	perm, ok := permutation(op)
	return ok && afterTranspose(r, op, perm)
}

// reshapeIntoTranspose is for a reshape that only moves axes of size 1 about.
func reshapeIntoTranspose(r *rewrite.Rewriter, op *ir.Op) bool {
	from, to := op.In(0).Type, op.Type()
	if op.In(0).From(tf.Transpose) == nil || !from.Static() || !to.Static() || from.Rank() != to.Rank() {
		return false
	}
	var units, others []int
	for axis, size := range from.Shape {
		if size == 1 {
			units = append(units, axis)
		} else {
			others = append(others, axis)
		}
	}
	perm := make([]int, to.Rank())
	for i, size := range to.Shape {
		switch {
		case size == 1 && len(units) > 0:
			perm[i], units = units[0], units[1:]
		case len(others) > 0 && from.Shape[others[0]] == size:
			perm[i], others = others[0], others[1:]
		default:
			return false
		}
	}
	return afterTranspose(r, op, perm)
}

// rearranged makes op again, on another operand, with the most telling type there is.
func rearranged(r *rewrite.Rewriter, op *ir.Op, x *ir.Value) *ir.Value {
	y := r.New(op.Def, nil, x, op.In(1))
	if t := ir.Refine(y.Type, op.Type()); t != nil {
		y.Type = t
	}
	return y
}

// rearrangeBeforeQuantize moves per-axis quantization only for a convolution's filter.
func rearrangeBeforeQuantize(r *rewrite.Rewriter, op *ir.Op) bool {
	dequantize := op.In(0).From(tfl.Dequantize)
	if dequantize == nil {
		return false
	}
	quantize := dequantize.In(0).From(tfl.Quantize)
	if quantize == nil || quantize.Type().Quantization() == nil || !quantize.In(0).Type.Holds(ir.IsFloat) {
		return false
	}
	q := *quantize.Type().Quantization()
	x := rearranged(r, op, quantize.In(0))
	if q.PerAxis() && (!isFilter(op.Out(0)) || !followAxis(&q.Quant, op, x.Type)) {
		return false
	}
	return r.ReplaceWith(op, tfl.RoundTrip(&r.Builder, x, x.Type.WithElement(q.Type()), op.Type()))
}

func isFilter(v *ir.Value) bool {
	return slices.ContainsFunc(v.Users(), func(user *ir.Op) bool { return user.Is(tfl.Conv2D, tfl.DepthwiseConv2D) && user.In(1) == v })
}

// followAxis makes q give each element its old scale after op has moved it into a tensor of type to.
func followAxis(q *tensor.Quant, op *ir.Op, to *ir.Type) bool {
	from := op.In(0).Type
	if !from.Static() || !to.Static() || q.Axis >= from.Rank() {
		return false
	}
	if op.Is(tf.Transpose) {
		perm, _ := op.In(1).Ints()
		q.Axis = slices.Index(perm, q.Axis)
		return q.Axis >= 0
	}
	// An axis whose steps are as long goes through the same scales, perhaps several times.
	step := tensor.Count(from.Shape[q.Axis+1:])
	for axis, size := range slices.Backward(to.Shape) {
		if times := size / len(q.Scales); tensor.Count(to.Shape[axis+1:]) == step && times > 0 && size%len(q.Scales) == 0 {
			q.Axis, q.Scales, q.ZeroPoints = axis, slices.Repeat(q.Scales, times), slices.Repeat(q.ZeroPoints, times)
			return true
		}
	}
	return false
}

func rearrangeBeforeFakeQuant(r *rewrite.Rewriter, op *ir.Op) bool {
	fake := op.In(0).From(tf.FakeQuantWithMinMaxVars)
	return fake != nil && op.In(0).HasOneUse() &&
		r.ReplaceOp(op, fake.Def, fake.Attrs, rearranged(r, op, fake.In(0)), fake.In(1), fake.In(2))
}
