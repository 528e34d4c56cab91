package optimize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

var arithmetic = []rewrite.Rule{
	{Name: "drop-computed-zero", Roots: []*ir.OpDef{tfl.Add, tfl.Sub}, Apply: dropComputedZero},
	{Name: "merge-constant-addends", Root: tfl.Add, Apply: mergeConstantAddends},
	{Name: "div-to-mul", Root: tfl.Div, Apply: divToMul},
	{Name: "simplify-pow", Root: tfl.Pow, Apply: simplifyPow},
}

// maxBroadcastRank is the greatest rank at which every elementwise kernel broadcasts.
const maxBroadcastRank = 4

// isComputedZero reports whether v is zeros_like(y) or y - y, and does not widen a value of type t.
func isComputedZero(v *ir.Value, t *ir.Type) bool {
	sub := plain(v, tfl.Sub)
	return (v.From(tfl.ZerosLike) != nil || sub != nil && sub.In(0) == sub.In(1)) && !isQuantized(v) && fits(v.Type, t)
}

// dropComputedZero turns x + 0, 0 + x and x - 0 into x, and 0 - x into -x.
func dropComputedZero(r *rewrite.Rewriter, op *ir.Op) bool {
	switch a, b := op.In(0), op.In(1); {
	case activated(op):
		return false
	case isComputedZero(b, a.Type):
		return forward(r, op, a)
	case !isComputedZero(a, b.Type):
		return false
	case op.Is(tfl.Add):
		return forward(r, op, b)
	default:
		return become(r, op, tfl.Neg, nil, b)
	}
}

// mergeConstantAddends turns (x + a) + b into x + (a + b), unless that constant would be larger than both.
func mergeConstantAddends(r *rewrite.Rewriter, add *ir.Op) bool {
	inner, b := sole(add.In(0), tfl.Add), add.In(1).Dense()
	if inner == nil || b == nil || isQuantized(add.Out(0)) || !inner.In(0).Type.Ranked() || add.Type().Rank() > maxBroadcastRank {
		return false
	}
	a := inner.In(1).Dense()
	return a != nil && (fits(a.Type, b.Type) || fits(b.Type, a.Type)) && replaceOperands(r, add, inner.In(0), r.Const(combine(kernels.Add, a, b)))
}

// divToMul turns x / c into x * (1 / c), if each reciprocal is a normal float and so as precise as c.
func divToMul(r *rewrite.Rewriter, div *ir.Op) bool {
	c := floats(div.In(1))
	if c == nil || c.Type.Elem != ir.F32 || div.In(0).Constant() != nil {
		return false
	}
	reciprocal := combine(kernels.Div, scalar(ir.F32, 1), c)
	tiny := func(x float32) bool { return max(x, -x) < 0x1p-126 }
	return !slices.ContainsFunc(tensor.As[float32](reciprocal.Bytes), tiny) && become(r, div, tfl.Mul, div.Attrs, div.In(0), r.Const(reciprocal))
}

// simplifyPow gives the exponents 1, 2, 1/2 and -1/2 cheaper ops.
func simplifyPow(r *rewrite.Rewriter, pow *ir.Op) bool {
	x, exponent := withScalar(pow)
	if x == nil || x.Type != pow.Type() || isQuantized(x) {
		return false
	}
	switch exponent {
	case 1:
		return r.ReplaceWith(pow, x)
	case 2:
		return become(r, pow, tfl.Mul, tfl.Fused("NONE"), x, x)
	case 0.5:
		return become(r, pow, tfl.Sqrt, nil, x)
	case -0.5:
		return become(r, pow, tfl.Rsqrt, nil, x)
	}
	return false
}
