// Package match describes the shapes of IR that rules look for.
package match

import "github.com/assay/assay/ir"

// Pattern reports whether a value has some form.
type Pattern func(*ir.Value) bool

// Any matches every value.
func Any(*ir.Value) bool { return true }

// Is matches one value.
func Is(want *ir.Value) Pattern { return func(v *ir.Value) bool { return v == want } }

// Bind matches every value, and stores it.
func Bind(dst **ir.Value) Pattern {
	return func(v *ir.Value) bool {
		*dst = v
		return true
	}
}

// Same matches the value that an earlier [Bind] stored.
func Same(bound **ir.Value) Pattern { return func(v *ir.Value) bool { return v == *bound } }

// Op matches a result of an op of one kind whose first operands match.
// It does not match an op that has a fused activation.
func Op(def *ir.OpDef, operands ...Pattern) Pattern {
	return func(v *ir.Value) bool {
		op := v.From(def)
		if op == nil || op.NumIn() < len(operands) || Activated(op) {
			return false
		}
		for i, p := range operands {
			if !p(op.In(i)) {
				return false
			}
		}
		return true
	}
}

// Activated reports whether op applies a fused activation to its result.
func Activated(op *ir.Op) bool {
	name := op.Str("fused_activation_function")
	return name != "" && name != "NONE"
}

// EitherOrder is like [Op] for two operands, which may be the other way round.
func EitherOrder(def *ir.OpDef, a, b Pattern) Pattern { return Or(Op(def, a, b), Op(def, b, a)) }

// And matches what all the patterns do.
func And(patterns ...Pattern) Pattern {
	return func(v *ir.Value) bool {
		for _, p := range patterns {
			if !p(v) {
				return false
			}
		}
		return true
	}
}

// Or matches what any of the patterns does, trying them in order.
func Or(patterns ...Pattern) Pattern {
	return func(v *ir.Value) bool {
		for _, p := range patterns {
			if p(v) {
				return true
			}
		}
		return false
	}
}

// Once matches what p does, if the value has just one use.
func Once(p Pattern) Pattern { return func(v *ir.Value) bool { return v.HasOneUse() && p(v) } }

// Const matches a constant that is not quantized, and stores its elements.
func Const(dst **ir.DenseAttr) Pattern {
	return func(v *ir.Value) bool {
		*dst = v.Dense()
		return *dst != nil && !v.Type.Holds(ir.IsQuant)
	}
}

// Splat matches a constant whose every element is x, as a float type rounds it.
// The constant may have any shape: whether it broadcasts the result is the rule's to check.
func Splat(x float64) Pattern {
	return func(v *ir.Value) bool {
		got, ok := SplatValue(v)
		if ok && got != x && v.Type.Holds(ir.IsFloat) {
			rounded, _ := ir.Splat(v.Type.WithShape(), x).SplatValue()
			return got == rounded
		}
		return ok && got == x
	}
}

// SplatValue returns the number that every element of a constant is, unless it is quantized.
func SplatValue(v *ir.Value) (float64, bool) {
	a, ok := v.Constant().(*ir.DenseAttr)
	if !ok || v.Type.Holds(ir.IsQuant) {
		return 0, false
	}
	return a.SplatValue()
}
