package xla

import (
	"slices"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

// plainTwins pairs the chlo ops that broadcast with the ops that do the same to operands of one shape.
var plainTwins = [...][2]*ir.OpDef{
	{hlo.BroadcastAdd, hlo.Add}, {hlo.BroadcastMultiply, hlo.Multiply}, {hlo.BroadcastSubtract, hlo.Subtract}, {hlo.BroadcastMaximum, hlo.Maximum},
	{hlo.BroadcastDivide, hlo.Divide}, {hlo.BroadcastCompare, hlo.Compare}, {hlo.BroadcastSelect, hlo.Select}, {hlo.BroadcastMinimum, hlo.Minimum},
	{hlo.BroadcastAnd, hlo.And}, {hlo.BroadcastOr, hlo.Or}, {hlo.BroadcastXor, hlo.Xor}, {hlo.BroadcastAtan2, hlo.Atan2},
	{hlo.BroadcastPower, hlo.Power}, {hlo.BroadcastRemainder, hlo.Remainder}, {hlo.BroadcastComplex, hlo.Complex},
	{hlo.BroadcastShiftLeft, hlo.ShiftLeft}, {hlo.BroadcastShiftRightArithmetic, hlo.ShiftRightArithmetic},
	{hlo.BroadcastShiftRightLogical, hlo.ShiftRightLogical},
	{hlo.BroadcastNextAfter, hlo.NextAfter}, {hlo.BroadcastPolygamma, hlo.Polygamma}, {hlo.BroadcastZeta, hlo.Zeta},
}

func plainTwin(def *ir.OpDef) *ir.OpDef {
	return plainTwins[slices.IndexFunc(plainTwins[:], func(pair [2]*ir.OpDef) bool { return pair[0] == def })][1]
}

// mhloAttrs returns the enums among a chlo op's attributes, as mhlo's.
func mhloAttrs(attrs ir.Dict) (out ir.Dict) {
	for _, a := range attrs {
		if enum, ok := a.Value.(ir.EnumAttr); ok {
			enum.Dialect = "mhlo"
			out = append(out, ir.Named(a.Name, enum))
		}
	}
	return out
}

func chloRules() []rewrite.Rule {
	var broadcasting []*ir.OpDef
	for _, pair := range plainTwins {
		broadcasting = append(broadcasting, pair[0])
	}
	return append(specialRules(),
		rule("expand-broadcast", expandBroadcast, broadcasting...),
		rule("expand-chlo-constant", func(l lowering) value { return l.Constant(hlo.Constant, l.op.Attr("value")) }, hlo.ChloConstant),
		rule("expand-constant-like", expandConstantLike, hlo.ConstantLike),
		ruleOfMany("expand-top-k", func(l lowering) []value {
			return l.Op(hlo.TopK, l.op.InferTypes(), l.op.Ins(), attr("k", l.op.Attr("k"))).Outs()
		}, hlo.ChloTopK),
	)
}

func expandBroadcast(l lowering) value {
	a, b := l.in(0).Type.Rank(), l.in(1).Type.Rank()
	var axes []int
	if l.op.NumIn() == 2 {
		axes = hlo.Placement(l.op, min(a, b), max(a, b))
	}
	return l.broadcasting(l.op.Def, l.op.Attrs, axes, l.op.Ins()...)
}

func expandConstantLike(l lowering) value {
	return l.spread(l.constant(l.op.Type().Elem, ir.ConstantTensor(l.op.Attr("value"))), l.in(0))
}
