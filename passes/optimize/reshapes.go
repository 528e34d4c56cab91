package optimize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
)

// reshapes move reshapes after the elementwise ops that use them, so that those meet the op before.
var reshapes = []rewrite.Rule{
	{Name: "squeeze-to-reshape", Roots: []*ir.OpDef{tfl.Squeeze, tfl.ExpandDims}, Apply: squeezeToReshape},
	{Name: "drop-reshape-before-broadcast", Roots: binaries, Apply: dropReshapeBeforeBroadcast},
	{Name: "drop-tile-before-broadcast", Roots: binaries, Apply: dropTileBeforeBroadcast},
	{Name: "apply-constant-before-reshape", Roots: binaries, Apply: applyConstantBeforeReshape},
	{Name: "combine-before-reshapes", Roots: binaries, Apply: combineBeforeReshapes},
	{Name: "apply-before-moving", Roots: movable, Apply: applyBeforeMoving},
}

// lateShapes turn other ops into reshapes once no rule looks for those ops any more.
var lateShapes = []rewrite.Rule{
	{Name: "transpose-to-reshape", Root: tfl.Transpose, Apply: transposeToReshape},
	{Name: "unpack-concat-to-reshape", Root: tfl.Concatenation, Apply: unpackConcatToReshape},
	{Name: "squeeze-broadcast", Root: tfl.Reshape, Apply: squeezeBroadcast},
}

// binaries are the elementwise ops that broadcast two operands.
var binaries = []*ir.OpDef{
	tfl.Add, tfl.Sub, tfl.Mul, tfl.Div, tfl.FloorDiv, tfl.FloorMod, tfl.Pow, tfl.SquaredDifference, tfl.Maximum, tfl.Minimum,
	tfl.Equal, tfl.NotEqual, tfl.Less, tfl.LessEqual, tfl.Greater, tfl.GreaterEqual,
}

var movable = []*ir.OpDef{
	tfl.Ceil, tfl.Floor, tfl.Round, tfl.Neg, tfl.Exp, tfl.Sqrt, tfl.Square, tfl.Tanh, tfl.Logistic, tfl.Relu, tfl.Relu6, tfl.ReluN1To1,
}

// squeezeToReshape turns a squeeze or an expand_dims into a reshape, where the result's type says enough.
func squeezeToReshape(r *rewrite.Rewriter, op *ir.Op) bool {
	return (op.Type().Static() || op.Is(tfl.Squeeze) && isReshapeTarget(op.Type())) && replaceByReshape(r, op, op.In(0))
}

// broadcastsAnyway reports whether op would give its static shape with x for operand i.
func broadcastsAnyway(op *ir.Op, i int, x *ir.Type) bool {
	another := op.In(1 - i).Type
	if !x.Static() || !another.Static() || op.Type().Rank() > maxBroadcastRank {
		return false
	}
	shape, ok := ir.BroadcastShapes(x.Shape, another.Shape)
	return ok && op.Type().Ranked() && slices.Equal(shape, op.Type().Shape) && tfl.Broadcasts(op, len(shape))
}

// dropReshapeBeforeBroadcast drops a reshape that adds leading ones, if all its users would do so by broadcasting.
func dropReshapeBeforeBroadcast(r *rewrite.Rewriter, op *ir.Op) bool {
	for i := range 2 {
		before := staticReshape(op.In(i))
		if before != nil && onesThen(before.Type().Shape, before.In(0).Type.Shape) && broadcastsAnyway(op, i, before.In(0).Type) &&
			allUses(before.Out(0), func(user *ir.Op, _ int) bool { return user.Is(binaries...) }) {
			return replaceOperand(r, op, i, before.In(0))
		}
	}
	return false
}

// maxUsesSeen bounds the work of rules that look at every use of a value, which they do once for each use.
const maxUsesSeen = 64

// allUses reports whether test holds for each op that uses v, given which of its operands v is.
func allUses(v *ir.Value, test func(user *ir.Op, operand int) bool) bool {
	seen := 0
	for use := range v.Uses() {
		if seen++; seen > maxUsesSeen || !test(use.User(), use.Index()) {
			return false
		}
	}
	return true
}

// dropTileBeforeBroadcast drops a tile that repeats only dimensions of size 1, as its user would by broadcasting.
func dropTileBeforeBroadcast(r *rewrite.Rewriter, op *ir.Op) bool {
	for i := range 2 {
		if x := argument(op.In(i), tfl.Tile); x != nil && fits(x.Type, op.In(i).Type) && broadcastsAnyway(op, i, x.Type) {
			return replaceOperand(r, op, i, x)
		}
	}
	return false
}

// maxOvertaking is how far down a chain of moves and elementwise ops the one kind still
// overtakes the other. Sorting a whole chain would take time quadratic in its length.
const maxOvertaking = 32

var moves = []*ir.OpDef{tfl.Reshape, tfl.Transpose, tfl.Squeeze, tfl.ExpandDims, tfl.DepthToSpace}

// mayOvertake reports whether the chain that ends in move is short, or has no other move nearby.
func mayOvertake(move *ir.Op) bool {
	count := 0
	for range maxOvertaking {
		if move == nil || move.NumIn() == 0 || !move.Is(moves...) && !move.Has(ir.Elementwise) {
			return true
		}
		if move.Is(moves...) {
			count++
		}
		move = move.In(0).Op()
	}
	return count == 1
}

// replaceByReshaped computes op on operands that have the shape before a reshape, and reshapes the result.
func replaceByReshaped(r *rewrite.Rewriter, op, reshape *ir.Op, operands ...*ir.Value) bool {
	t := reshape.In(0).Type.WithElement(op.Type().Element())
	return mayOvertake(reshape) && r.Replace(op, tfl.Reshape, copyOf(r, op, t, operands...), reshape.In(1))
}

// applyConstantBeforeReshape turns op(reshape(x), c) into reshape(op(x, c)) if both shapes end in c's.
// After a fully_connected, c may instead span the dimensions that x's last was split into.
func applyConstantBeforeReshape(r *rewrite.Rewriter, op *ir.Op) bool {
	before, c := sole(op.In(0), tfl.Reshape), op.In(1).Dense()
	if before == nil || c == nil || isQuantized(op.In(0)) || op.Is(tfl.Equal, tfl.NotEqual, tfl.Pow, tfl.SquaredDifference) {
		return false
	}
	x, after := before.In(0), before.Type()
	if !x.Type.Ranked() || !after.Ranked() || max(x.Type.Rank(), after.Rank()) > maxBroadcastRank || c.Type.Rank() > after.Rank() {
		return false
	}
	if hasSuffix(x.Type.Shape, c.Type.Shape) && hasSuffix(after.Shape, c.Type.Shape) {
		return replaceByReshaped(r, op, before, x, op.In(1))
	}
	return x.From(tfl.FullyConnected) != nil && c.Type.Len() == x.Type.Dim(-1) && hasSuffix(after.Shape, withoutLeadingOnes(c.Type.Shape)) &&
		replaceByReshaped(r, op, before, x, r.Const(reshaped(c, c.Type.Len())))
}

// combineBeforeReshapes turns op(reshape(x), reshape(y)), where x and y have one type and so have the reshapes, into reshape(op(x, y)).
func combineBeforeReshapes(r *rewrite.Rewriter, op *ir.Op) bool {
	a, b := staticReshape(private(op.In(0))), staticReshape(private(op.In(1)))
	return a != nil && b != nil && a.Type() == b.Type() && a.In(0).Type == b.In(0).Type && a.In(0).Type.Rank() <= maxBroadcastRank &&
		replaceByReshaped(r, op, a, a.In(0), b.In(0))
}

// applyBeforeMoving turns f(move(x)) into move(f(x)), for an op that only rearranges elements.
func applyBeforeMoving(r *rewrite.Rewriter, op *ir.Op) bool {
	move := sole(op.In(0), moves...)
	if move == nil || move.Type() != op.Type() || move.In(0).Type.Element() != op.Type().Element() || !mayOvertake(move) {
		return false
	}
	operands := move.Ins()
	operands[0] = copyOf(r, op, move.In(0).Type, move.In(0))
	return r.ReplaceOp(op, move.Def, move.Attrs, operands...)
}

// unpackConcatToReshape turns the concatenation of all of an unpack's results, in order and along its axis, into a reshape.
func unpackConcatToReshape(r *rewrite.Rewriter, concat *ir.Op) bool {
	if concat.NumIn() == 0 || activated(concat) || !concat.Type().Static() {
		return false
	}
	unpack := concat.In(0).From(tfl.Unpack)
	if unpack == nil || !slices.Equal(unpack.Outs(), concat.Ins()) || unpack.In(0).Type.Element() != concat.Type().Element() {
		return false
	}
	joined, err := shapes.Axis(concat.Int("axis"), concat.Type().Rank())
	if cut := unpack.Int("axis"); err != nil || cut != joined && cut != joined-concat.Type().Rank()-1 {
		return false
	}
	return r.Replace(concat, tfl.Reshape, unpack.In(0), r.Constant(tfl.Const, tfl.I32s(concat.Type().Shape)))
}

// squeezeBroadcast leaves the dimensions of size 1 out of a broadcast_to of high rank that lies between reshapes.
func squeezeBroadcast(r *rewrite.Rewriter, op *ir.Op) bool {
	broadcast := sole(op.In(0), tfl.BroadcastTo)
	if broadcast == nil || !broadcast.Type().Static() || broadcast.Type().Rank() <= maxBroadcastRank {
		return false
	}
	before := staticReshape(private(broadcast.In(0)))
	if before == nil || before.Type().Rank() != broadcast.Type().Rank() {
		return false
	}
	var from, to []int
	for i, d := range broadcast.Type().Shape {
		if d != 1 {
			from, to = append(from, before.Type().Shape[i]), append(to, d)
		}
	}
	if len(to) == 0 || len(to) == broadcast.Type().Rank() {
		return false
	}
	x := reshape(r, before.In(0), from...)
	return replaceOperand(r, op, 0, r.New(tfl.BroadcastTo, x.Type.WithShape(to...), x, r.Const(ir.DenseInts(ir.I64, to...))))
}
