package optimize

import (
	"math"
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
)

// These functions take IR apart. Each accepts nil and then finds nothing, so calls can be nested.

// plain returns the op that made v, if it is one of defs and has no fused activation.
func plain(v *ir.Value, defs ...*ir.OpDef) *ir.Op {
	if v == nil {
		return nil
	}
	if op := v.From(defs...); op != nil && !activated(op) {
		return op
	}
	return nil
}

// sole is like plain, for a value that has one use.
func sole(v *ir.Value, defs ...*ir.OpDef) *ir.Op {
	if op := plain(v, defs...); op != nil && v.HasOneUse() {
		return op
	}
	return nil
}

// argument returns x if v is def(x, ...).
func argument(v *ir.Value, def *ir.OpDef) *ir.Value {
	if op := plain(v, def); op != nil {
		return op.In(0)
	}
	return nil
}

// private returns v if it has one use.
func private(v *ir.Value) *ir.Value {
	if v == nil || !v.HasOneUse() {
		return nil
	}
	return v
}

// uniform returns the number that every element of a constant is, if the constant does not widen a value of type t.
func uniform(v *ir.Value, t *ir.Type) (float64, bool) {
	c, ok := v.Splat()
	return c, ok && fits(v.Type, t)
}

// withScalar returns x and c if op is x with a uniform constant c, in that order unless op commutes.
func withScalar(op *ir.Op) (x *ir.Value, c float64) {
	if op == nil {
		return nil, 0
	}
	if c, ok := uniform(op.In(1), op.In(0).Type); ok {
		return op.In(0), c
	}
	if c, ok := uniform(op.In(0), op.In(1).Type); ok && op.Has(ir.Commutative) {
		return op.In(1), c
	}
	return nil, 0
}

// applied returns x if v is def(x, c).
func applied(v *ir.Value, def *ir.OpDef, c float64) *ir.Value {
	if x, got := withScalar(plain(v, def)); x != nil && near(got, c, v.Type) {
		return x
	}
	return nil
}

// near reports whether a constant of type t stands for want: exactly if that is a
// small binary fraction, and otherwise to the few digits that people write.
func near(got, want float64, t *ir.Type) bool {
	if want*2 == math.Trunc(want*2) {
		return got == want
	}
	tolerance := 0x1p-20
	switch t.Element() {
	case ir.F16:
		tolerance = 0x1p-11
	case ir.BF16:
		tolerance = 0x1p-8
	case ir.F64:
		tolerance = 0x1p-50
	}
	return math.Abs(got-want) <= tolerance*math.Abs(want)
}

// eitherOrder reports whether test holds of op's two operands, one way round or the other.
func eitherOrder(op *ir.Op, test func(a, b *ir.Value) bool) bool {
	return op != nil && (test(op.In(0), op.In(1)) || test(op.In(1), op.In(0)))
}

// other returns the operand of op that is not x, if the other is.
func other(op *ir.Op, x *ir.Value) *ir.Value {
	switch {
	case op == nil:
		return nil
	case op.In(0) == x:
		return op.In(1)
	case op.In(1) == x:
		return op.In(0)
	}
	return nil
}

// fits reports whether broadcasting a value of type small against one of type t is sure to give t's shape.
func fits(small, t *ir.Type) bool {
	if !small.Static() || small.Rank() > max(t.Rank(), 0) {
		return false
	}
	for i, d := range small.Shape {
		if d != 1 && d != t.Dim(i-small.Rank()) {
			return false
		}
	}
	return true
}

func isFloat(v *ir.Value) bool { return v.Type.Holds(ir.IsFloat) }

func isQuantized(v *ir.Value) bool { return v.Type.Holds(ir.IsQuant) }

// perAxis reports whether t is quantized with more than one scale, or in a way that is not understood.
func perAxis(t *ir.Type) bool {
	return t.Holds(ir.IsQuant) && (t.Quantization() == nil || t.Quantization().PerAxis())
}

// floats returns the elements of a constant of floats.
func floats(v *ir.Value) *ir.DenseAttr {
	if v == nil || !isFloat(v) {
		return nil
	}
	return v.Dense()
}

// isCanonical reports whether v is a constant in the form that -canonicalize gives it.
// Upstream's tests expect a few rules to wait for that.
func isCanonical(v *ir.Value) bool { return v.Constant() != nil && !v.Op().Is(tfl.Const) }

// axesOf returns the constant axes in v, counted from the start of t.
func axesOf(v *ir.Value, t *ir.Type) ([]int, bool) {
	axes, ok := v.Ints()
	if !ok || !t.Ranked() {
		return nil, false
	}
	axes, err := shapes.Axes(axes, t.Rank())
	return axes, err == nil
}

// isLastAxis reports whether v is a constant that names the last dimension of t, and no other.
func isLastAxis(v *ir.Value, t *ir.Type) bool {
	axes, _ := v.Ints()
	return len(axes) == 1 && (axes[0] == -1 || t.Rank() > 0 && axes[0] == t.Rank()-1)
}

// permutation returns the constant permutation of a transpose whose input is ranked.
func permutation(transpose *ir.Op) []int {
	if transpose == nil || transpose.In(0).Type.Rank() < 1 {
		return nil
	}
	perm, ok := transpose.In(1).Ints()
	if !ok {
		return nil
	}
	if perm, err := shapes.Permutation(perm, transpose.In(0).Type.Rank()); err == nil {
		return perm
	}
	return nil
}

// staticReshape returns the reshape that made v, if both its shapes are known and hold something.
func staticReshape(v *ir.Value) *ir.Op {
	if op := plain(v, tfl.Reshape); op != nil && v.Type.Len() > 0 && op.In(0).Type.Static() && !perAxis(v.Type) {
		return op
	}
	return nil
}

func withoutLeadingOnes(shape []int) []int {
	for len(shape) > 0 && shape[0] == 1 {
		shape = shape[1:]
	}
	return shape
}

// onesThen reports whether long is short with one or more sizes of 1 in front.
func onesThen(long, short []int) bool {
	return len(long) > len(short) && slices.Equal(withoutLeadingOnes(long), withoutLeadingOnes(short))
}

func hasSuffix(shape, tail []int) bool {
	return len(tail) <= len(shape) && slices.Equal(shape[len(shape)-len(tail):], tail)
}

// leading returns all of a ranked type's sizes but the last n.
func leading(t *ir.Type, n int) []int { return slices.Clip(t.Shape[:max(0, len(t.Shape)-n)]) }

// isReshapeTarget reports whether a reshape can be told to give t's shape.
func isReshapeTarget(t *ir.Type) bool {
	i := slices.Index(t.Shape, ir.Dynamic)
	return t.Ranked() && (i < 0 || !slices.Contains(t.Shape[i+1:], ir.Dynamic) && !slices.Contains(t.Shape, 0))
}

// kernelTakes reports whether the runtime's kernel for def takes t's elements as operand i.
func kernelTakes(def *ir.OpDef, i int, t *ir.Type) bool { return def.In[i].Runtime.Accepts(t) }

// activated reports whether op applies a fused activation to its result.
func activated(op *ir.Op) bool { return tfl.Activation(op) != "NONE" }
