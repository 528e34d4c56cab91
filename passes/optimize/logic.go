package optimize

import (
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

var logic = []rewrite.Rule{
	{Name: "select-by-constant", Roots: selects, Apply: selectByConstant},
	{Name: "select-of-truths", Roots: selects, Apply: selectOfTruths},
	{Name: "select-by-negation", Roots: selects, Apply: selectByNegation},
	{Name: "logic-with-constant", Roots: []*ir.OpDef{tfl.LogicalAnd, tfl.LogicalOr}, Apply: logicWithConstant},
	{Name: "compare-cast-truth", Roots: comparisons, Apply: compareCastTruth},
	{Name: "equal-to-one-hot", Root: tfl.Equal, Apply: equalToOneHot},
	{Name: "fold-cast-into-one-hot", Root: tfl.Cast, Apply: foldCastIntoOneHot},
}

var comparisons = []*ir.OpDef{tfl.Equal, tfl.NotEqual, tfl.Less, tfl.LessEqual, tfl.Greater, tfl.GreaterEqual}

// covers reports whether broadcasting v against another operand of op is sure to leave its shape as it is.
func covers(op *ir.Op, v, another *ir.Value) bool {
	return v.Type.Static() && ir.CompatibleShapes(v.Type, op.Type()) && op.Type().Static() || fits(another.Type, v.Type)
}

// selectByConstant turns a select whose condition is all true, or all false, into that branch.
func selectByConstant(r *rewrite.Rewriter, sel *ir.Op) bool {
	truth, ok := sel.In(0).Splat()
	taken, dropped := sel.In(1), sel.In(2)
	if truth == 0 {
		taken, dropped = dropped, taken
	}
	return ok && covers(sel, taken, dropped) && covers(sel, taken, sel.In(0)) && forward(r, sel, taken)
}

// selectOfTruths turns select(c, true, false) into c, and select(c, false, true) into not c.
func selectOfTruths(r *rewrite.Rewriter, sel *ir.Op) bool {
	c := sel.In(0)
	if c.Type != sel.Type() {
		return false
	}
	if isUniform(sel.In(1), 1, c.Type) && isUniform(sel.In(2), 0, c.Type) {
		return r.ReplaceWith(sel, c)
	}
	return isUniform(sel.In(1), 0, c.Type) && isUniform(sel.In(2), 1, c.Type) && become(r, sel, tfl.LogicalNot, nil, c)
}

// selectByNegation turns select(not c, x, y) into select(c, y, x).
func selectByNegation(r *rewrite.Rewriter, sel *ir.Op) bool {
	c := argument(sel.In(0), tfl.LogicalNot)
	return c != nil && replaceOperands(r, sel, c, sel.In(2), sel.In(1))
}

// logicWithConstant turns x and true into x, x and false into false, and likewise or.
func logicWithConstant(r *rewrite.Rewriter, op *ir.Op) bool {
	return eitherOrder(op, func(x, c *ir.Value) bool {
		truth, ok := c.Splat()
		if (truth != 0) == op.Is(tfl.LogicalOr) {
			x, c = c, x
		}
		return ok && covers(op, x, c) && forward(r, op, x)
	})
}

// compareCastTruth turns the comparison of a number with booleans that were cast to numbers into logic on the booleans.
func compareCastTruth(r *rewrite.Rewriter, op *ir.Op) bool {
	for side := range 2 {
		b := argument(op.In(side), tfl.Cast)
		if b == nil || b.Type != op.Type() || !b.Type.Holds(ir.IsI1) {
			continue
		}
		c, ok := uniform(op.In(1-side), b.Type)
		if !ok {
			continue
		}
		outcome := func(x float64) bool {
			if side == 0 {
				return holds(op.Def, x, c)
			}
			return holds(op.Def, c, x)
		}
		if outcome(0) == outcome(1) {
			b = r.New(tfl.ZerosLike, b.Type, b)
		}
		if outcome(0) {
			b = r.New(tfl.LogicalNot, b.Type, b)
		}
		return r.ReplaceWith(op, b)
	}
	return false
}

func holds(comparison *ir.OpDef, a, b float64) bool {
	switch comparison {
	case tfl.Equal:
		return a == b
	case tfl.NotEqual:
		return a != b
	case tfl.Less:
		return a < b
	case tfl.LessEqual:
		return a <= b
	case tfl.Greater:
		return a > b
	}
	return a >= b
}

// equalToOneHot turns x == [0, 1, ...], where x ends in a dimension of 1, into one_hot(x).
func equalToOneHot(r *rewrite.Rewriter, op *ir.Op) bool {
	x, c := op.In(0), op.In(1)
	if !x.Type.Holds(ir.IsI32) || x.Type.Rank() < 2 || x.Type.Dim(-1) != 1 || !isReshapeTarget(x.Type) || c.Type.Rank() != 1 {
		return false
	}
	classes, _ := c.Ints()
	if len(classes) == 0 || !isRun(classes, 0) {
		return false
	}
	return become(r, op, tfl.OneHot, ir.Dict{ir.Named("axis", ir.I32Attr(-1))}, reshape(r, x, leading(x.Type, 1)...),
		r.Const(scalar(ir.I32, float64(len(classes)))), r.Const(scalar(ir.I1, 1)), r.Const(scalar(ir.I1, 0)))
}

// isRun reports whether values count up by one from first.
func isRun(values []int, first int) bool {
	for i, v := range values {
		if v != first+i {
			return false
		}
	}
	return true
}

// foldCastIntoOneHot casts one_hot's two constants in place of its result.
func foldCastIntoOneHot(r *rewrite.Rewriter, cast *ir.Op) bool {
	hot, elem := cast.In(0).From(tfl.OneHot), cast.Type().Element()
	if hot == nil || !kernelTakes(tfl.OneHot, 2, cast.Type()) {
		return false
	}
	operands := hot.Ins()
	for i := 2; i < len(operands); i++ {
		c := operands[i].Dense()
		if c == nil {
			return false
		}
		operands[i] = r.Const(compute(elem, func(k *kernels.Context) *tensor.Tensor { return k.Cast(c.Tensor(), elem.DType) }))
	}
	return r.ReplaceOp(cast, hot.Def, hot.Attrs, operands...)
}
