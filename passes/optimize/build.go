package optimize

import (
	"slices"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

// forward replaces op by v, provided that has the result's type.
func forward(r *rewrite.Rewriter, op *ir.Op, v *ir.Value) bool {
	return v != nil && v.Type == op.Type() && r.ReplaceWith(op, v)
}

// become replaces op by one of another kind, unless the runtime has a kernel for the old and none for the new.
func become(r *rewrite.Rewriter, op *ir.Op, def *ir.OpDef, attrs ir.Dict, operands ...*ir.Value) bool {
	v := r.NewWith(def, op.Type(), attrs, operands...)
	return (tfl.VerifyRuntime(v.Op()) == nil || ir.VerifyOp(v.Op()) == nil && tfl.VerifyRuntime(op) != nil) && r.ReplaceWith(op, v)
}

// copyOf makes an op like op, with another result type and other operands.
func copyOf(r *rewrite.Rewriter, op *ir.Op, t *ir.Type, operands ...*ir.Value) *ir.Value {
	return r.NewWith(op.Def, t, op.Attrs, operands...)
}

// replaceOperands replaces op by one that differs only in its operands.
func replaceOperands(r *rewrite.Rewriter, op *ir.Op, operands ...*ir.Value) bool {
	return r.ReplaceOp(op, op.Def, op.Attrs, operands...)
}

// replaceOperand replaces op by one that differs only in operand i.
func replaceOperand(r *rewrite.Rewriter, op *ir.Op, i int, v *ir.Value) bool {
	operands := op.Ins()
	operands[i] = v
	return replaceOperands(r, op, operands...)
}

func withActivation(attrs ir.Dict, activation string) ir.Dict {
	return attrs.With(tfl.ActivationAttr, ir.StringAttr(activation))
}

// i32s makes a constant vector. The rule does not apply if a value is too large.
func i32s(r *rewrite.Rewriter, values ...int) *ir.Value { return r.Const(tfl.I32s(values)) }

func scalar(elem *ir.Type, x float64) *ir.DenseAttr { return ir.Splat(ir.Tensor(elem), x) }

func reshape(r *rewrite.Rewriter, x *ir.Value, shape ...int) *ir.Value {
	if x.Type.Ranked() && slices.Equal(x.Type.Shape, shape) {
		return x
	}
	return tfl.NewReshape(&r.Builder, x, shape, std.Constant)
}

// replaceByReshape replaces op by a reshape of x to op's shape.
func replaceByReshape(r *rewrite.Rewriter, op *ir.Op, x *ir.Value) bool {
	return r.Replace(op, tfl.Reshape, x, i32s(r, op.Type().Shape...))
}

func transpose(r *rewrite.Rewriter, x *ir.Value, perm []int) *ir.Value {
	return r.New(tfl.Transpose, transposedType(x.Type, perm), x, i32s(r, perm...))
}

// transposedType moves the axis of a per-axis quantization along with its dimension.
func transposedType(t *ir.Type, perm []int) *ir.Type {
	elem := t.Element()
	if perAxis(t) {
		if elem.Quant == nil {
			tensor.Failf("%v cannot be transposed", t)
		}
		q := *elem.Quant
		if q.Axis = slices.Index(perm, q.Axis); q.Axis < 0 {
			tensor.Failf("%v has no such axis", t)
		}
		elem = q.Type()
	}
	return ir.Tensor(elem, shapes.Pick(t.Shape, perm)...)
}

// lastTwoSwapped is the permutation that transposes the matrices of a batch.
func lastTwoSwapped(rank int) []int {
	perm := shapes.Iota(rank)
	perm[rank-2], perm[rank-1] = rank-1, rank-2
	return perm
}

// compute does arithmetic on constants. If that fails, the rule does not apply.
func compute(elem *ir.Type, f func(k *kernels.Context) *tensor.Tensor) *ir.DenseAttr {
	t := ir.Compute(f)
	if t == nil {
		tensor.Failf("the constants cannot be combined")
	}
	return ir.DenseOf(elem, t)
}

// combine is op(a, b), broadcast. A splat is not expanded. The rule does not apply
// if a float is not finite: the original may never have met the infinity.
func combine(op kernels.BinaryOp, a, b *ir.DenseAttr) *ir.DenseAttr {
	t := ir.Broadcast(a.Type, b.Type)
	if t == nil || a.Type.Elem != b.Type.Elem {
		tensor.Failf("%v and %v do not combine", a.Type, b.Type)
	}
	c := compute(t.Elem, func(k *kernels.Context) *tensor.Tensor {
		result := k.Binary(op, a.Compact(), b.Compact())
		if result.Len() != 1 && result.Len() != t.Len() {
			return k.BroadcastTo(result, t.Shape)
		}
		return result
	}).WithType(t)
	if !finite(c.Compact()) {
		tensor.Failf("a constant would not be finite")
	}
	return c
}

func finite(t *tensor.Tensor) bool {
	switch {
	case t.DType == tensor.F32:
		const exponent = 0xff << 23
		return !slices.ContainsFunc(tensor.As[uint32](t.Bytes), func(bits uint32) bool { return bits&exponent == exponent })
	case t.DType.IsFloat():
		return !slices.ContainsFunc(t.Floats(), func(x float64) bool { return x-x != 0 })
	}
	return true
}

// reshaped is a's elements in another shape. A splat may change its size.
func reshaped(a *ir.DenseAttr, shape ...int) *ir.DenseAttr {
	t := a.Type.WithShape(shape...)
	if !t.Static() || t.Len() == 0 || !a.Splat && t.Len() != a.Type.Len() {
		tensor.Failf("%v cannot become %v", a.Type, t)
	}
	return a.WithType(t)
}

// along is a vector's elements, shaped to broadcast along one axis of a rank.
func along(vector *ir.DenseAttr, axis, rank int) *ir.DenseAttr {
	shape := slices.Repeat([]int{1}, rank)
	shape[axis] = vector.Type.Len()
	return reshaped(vector, shape...)
}

func transposed(a *ir.DenseAttr, perm []int) *ir.DenseAttr {
	if a.Splat {
		return a.WithType(transposedType(a.Type, perm))
	}
	return compute(a.Type.Elem, func(k *kernels.Context) *tensor.Tensor { return k.Transpose(a.Tensor(), perm) })
}
