package optimize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// BroadcastLike is -tfl-optimize-broadcast-like.
var BroadcastLike = &passes.Pass{
	Name: "tfl-optimize-broadcast-like",
	Doc:  "leave broadcasts, fills and splats to the ops that broadcast by themselves",
	Options: []passes.Option{
		{Name: trustDynamicShapes, Default: false, Doc: "assume that an unknown size is never one that broadcasts"},
	},
	Run: func(c *passes.Context, fn *ir.Op) error { return broadcastLikeRules.Greedily(c, fn) },
}

const trustDynamicShapes = "unsafe-fuse-dynamic-shaped-broadcast"

var broadcastLikeRules = &rewrite.Set{Rules: [][]rewrite.Rule{{
	{Name: "drop-broadcast-operand", Roots: binaries, Apply: dropBroadcastOperand},
	{Name: "drop-broadcast-two-ops-up", Roots: binaries, Apply: dropBroadcastTwoOpsUp},
	{Name: "drop-broadcast-batch", Root: tfl.BatchMatMul, Apply: dropBroadcastBatch},
	{Name: "splat-operand-to-scalar", Roots: binaries, Apply: splatOperandToScalar},
	{Name: "narrow-select-operand", Roots: selects, Apply: narrowSelectOperand},
	{Name: "apply-before-broadcast", Apply: applyBeforeBroadcast},
	{Name: "sum-before-broadcast", Root: tfl.Sum, Apply: sumBeforeBroadcast},
}}}

// source returns x if v is x, repeated by a broadcast_to or a fill.
func source(v *ir.Value) *ir.Value {
	if fill := v.From(tfl.Fill); fill != nil && fill.In(1).Type.Rank() == 0 {
		return fill.In(1)
	}
	if perAxis(v.Type) {
		return nil
	}
	return argument(v, tfl.BroadcastTo)
}

// keepsShape reports whether the elementwise op would give the shape that it does if operand i had type x.
func keepsShape(r *rewrite.Rewriter, op *ir.Op, i int, x *ir.Type) bool {
	t, trusting := x, r.Ctx.Bool(trustDynamicShapes)
	for j := 0; j < op.NumIn() && t != nil; j++ {
		if j != i {
			t = ir.Broadcast(t, op.In(j).Type)
		}
	}
	return t != nil && t.Ranked() && op.Type().Ranked() && slices.Equal(t.Shape, op.Type().Shape) &&
		(trusting || t.Static() && x.Static()) && tfl.Broadcasts(op, t.Rank())
}

// dropBroadcastOperand gives a binary op what was broadcast for it, if the other operand has the rest of the shape.
func dropBroadcastOperand(r *rewrite.Rewriter, op *ir.Op) bool {
	for i := range 2 {
		if x := source(op.In(i)); x != nil && keepsShape(r, op, i, x.Type) {
			return replaceOperand(r, op, i, x)
		}
	}
	return false
}

// dropBroadcastTwoOpsUp turns f(g(broadcast(x), y), z) into f(g(x, y), z), if z has the rest of the shape.
func dropBroadcastTwoOpsUp(r *rewrite.Rewriter, op *ir.Op) bool {
	for i := range 2 {
		inner := op.In(i).From(binaries...)
		for j := 0; j < 2 && inner != nil && inner.Out(0).HasOneUse(); j++ {
			operands := inner.Ins()
			if operands[j] = source(operands[j]); operands[j] == nil {
				continue
			}
			t := ir.Broadcast(operands[0].Type, operands[1].Type)
			if t != nil && t.Static() && tfl.Broadcasts(inner, t.Rank()) && keepsShape(r, op, i, t) {
				return replaceOperand(r, op, i, copyOf(r, inner, t.WithElement(inner.Type().Element()), operands...))
			}
		}
	}
	return false
}

// dropBroadcastBatch gives a batch_matmul the matrices that were broadcast for it, if the other operand has the batch.
func dropBroadcastBatch(r *rewrite.Rewriter, mm *ir.Op) bool {
	for i := range 2 {
		x, another := source(mm.In(i)), mm.In(1-i).Type
		if x == nil || !x.Type.Static() || x.Type.Rank() < 2 || !another.Static() || !mm.Type().Ranked() ||
			!hasSuffix(mm.In(i).Type.Shape, x.Type.Shape[x.Type.Rank()-2:]) {
			continue
		}
		if batch, ok := ir.BroadcastShapes(leading(x.Type, 2), leading(another, 2)); ok && slices.Equal(batch, leading(mm.Type(), 2)) {
			return replaceOperand(r, mm, i, x)
		}
	}
	return false
}

// scalarOf returns the one element of a splat that has dimensions.
func scalarOf(v *ir.Value) *ir.DenseAttr {
	if c, ok := v.Constant().(*ir.DenseAttr); ok && c.Splat && c.Type.Rank() > 0 && !isQuantized(v) {
		return reshaped(c)
	}
	return nil
}

// splatOperandToScalar turns a splat into a scalar, if the other operand has the shape.
func splatOperandToScalar(r *rewrite.Rewriter, op *ir.Op) bool {
	for i := 1; i >= 0; i-- {
		if c := scalarOf(op.In(i)); c != nil && op.Type().Rank() <= maxBroadcastRank && keepsShape(r, op, i, c.Type) {
			return replaceOperand(r, op, i, r.Constant(tfl.Const, c))
		}
	}
	return false
}

// narrowSelectOperand does for a select what dropBroadcastOperand and splatOperandToScalar do for
// binary ops, making it a select_v2. A select whose condition chooses rows broadcasts differently.
func narrowSelectOperand(r *rewrite.Rewriter, sel *ir.Op) bool {
	if rank := sel.In(0).Type.Rank(); sel.Is(tfl.Select) && rank != 0 && rank != sel.Type().Rank() {
		return false
	}
	for i := range 3 {
		operands := sel.Ins()
		operands[i] = source(sel.In(i))
		if c := scalarOf(sel.In(i)); c != nil {
			operands[i] = r.Const(c)
		}
		if operands[i] != nil && keepsShape(r, sel, i, operands[i].Type) {
			return become(r, sel, tfl.SelectV2, nil, operands...)
		}
	}
	return false
}

// applyBeforeBroadcast turns f(broadcast_to(x)) into broadcast_to(f(x)), for an elementwise f.
func applyBeforeBroadcast(r *rewrite.Rewriter, op *ir.Op) bool {
	if !tfl.Owns(op) || op.NumIn() != 1 || !op.Has(ir.Elementwise) && !op.Is(tfl.Dequantize) {
		return false
	}
	broadcast := sole(op.In(0), tfl.BroadcastTo)
	if broadcast == nil || perAxis(broadcast.Type()) {
		return false
	}
	x := broadcast.In(0)
	return become(r, op, tfl.BroadcastTo, nil, copyOf(r, op, x.Type.WithElement(op.Type().Element()), x), broadcast.In(1))
}

// sumBeforeBroadcast turns sum(broadcast_to(x)) into broadcast_to(sum(x)), if no summed dimension was broadcast.
func sumBeforeBroadcast(r *rewrite.Rewriter, sum *ir.Op) bool {
	x, wide := argument(private(sum.In(0)), tfl.BroadcastTo), sum.In(0).Type
	if x == nil || !x.Type.Static() || x.Type.Rank() != wide.Rank() || !sum.Type().Static() || perAxis(wide) {
		return false
	}
	axes, ok := axesOf(sum.In(1), wide)
	if !ok || !slices.Equal(shapes.Pick(x.Type.Shape, axes), shapes.Pick(wide.Shape, axes)) {
		return false
	}
	narrow, err := shapes.Reduce(x.Type.Shape, axes, sum.Bool("keep_dims"))
	return err == nil && become(r, sum, tfl.BroadcastTo, nil, copyOf(r, sum, sum.Type().WithShape(narrow...), x, sum.In(1)), i32s(r, sum.Type().Shape...))
}
