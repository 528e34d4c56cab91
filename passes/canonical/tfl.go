package canonical

import (
	"math"
	"slices"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/generic"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

// PlainConstants is the rule that makes tfl's constants standard ones.
var PlainConstants = []rewrite.Rule{{Name: "pseudo-const-to-constant", Root: tfl.Const, Apply: pseudoConstToConstant}}

// TFL is the other rules for tfl ops.
var TFL = []rewrite.Rule{
	{Name: "merge-reshapes", Root: tfl.Reshape, Apply: mergeReshapes},
	{Name: "drop-pack-of-unpack", Root: tfl.Pack, Apply: dropPackOfUnpack},
	{Name: "pack-of-one-to-reshape", Root: tfl.Pack, Apply: packOfOneToReshape},
	{Name: "broadcast-to-reshape", Root: tfl.BroadcastTo, Apply: broadcastToReshape},
	{Name: "drop-empty-concat-operands", Root: tfl.Concatenation, Apply: dropEmptyConcatOperands},
	{Name: "narrow-constant-indices", Roots: []*ir.OpDef{tfl.Slice, tfl.Pad}, Apply: narrowConstantIndices},
	{Name: "drop-identity-transpose", Root: tfl.Transpose, Apply: dropIdentityTranspose},
	{Name: "squeeze-deep-transpose", Root: tfl.Transpose, Apply: squeezeDeepTranspose},
	{Name: "drop-zero-bias", Roots: []*ir.OpDef{tfl.FullyConnected, tfl.LSTM}, Apply: dropZeroBias},
	{Name: "inline-poly-call", Root: tfl.PolyCall, Apply: inlinePolyCall},
	{Name: "trim-while", Root: tfl.While, Apply: trimWhile},
}

// pseudoConstToConstant uses arith.constant wherever that can stand for the value.
func pseudoConstToConstant(r *rewrite.Rewriter, op *ir.Op) bool {
	value := op.Attr("value")
	return std.CanBeConstant(value, op.Type()) && r.ReplaceWith(op, r.Const(value))
}

// mergeReshapes reshapes straight from the operand of a reshape.
func mergeReshapes(r *rewrite.Rewriter, op *ir.Op) bool {
	inner := op.In(0).From(tfl.Reshape)
	return inner != nil && inner.In(0).Type.Element() == inner.Type().Element() && r.Replace(op, tfl.Reshape, inner.In(0), op.In(1))
}

// dropPackOfUnpack cancels an unpack whose results are all packed again, in order and along the same axis.
func dropPackOfUnpack(r *rewrite.Rewriter, pack *ir.Op) bool {
	unpack := pack.In(0).From(tfl.Unpack)
	if unpack == nil || !slices.Equal(pack.Ins(), unpack.Outs()) || unpack.In(0).Type != pack.Type() {
		return false
	}
	apart := pack.Int("axis") - unpack.Int("axis")
	return (apart == 0 || max(apart, -apart) == pack.Type().Rank()) && r.ReplaceWith(pack, unpack.In(0))
}

func packOfOneToReshape(r *rewrite.Rewriter, pack *ir.Op) bool {
	x, t := pack.In(0), pack.Type()
	return pack.NumIn() == 1 && x.Type.Static() && t.Static() && x.Type.Elem == t.Elem && !t.Holds(ir.IsString) &&
		r.ReplaceWith(pack, reshape(r, x, t.Shape))
}

func reshape(r *rewrite.Rewriter, x *ir.Value, shape []int) *ir.Value {
	return tfl.NewReshape(&r.Builder, x, shape, std.Constant)
}

// broadcastToReshape rewrites a broadcast that repeats nothing.
func broadcastToReshape(r *rewrite.Rewriter, op *ir.Op) bool {
	x, shape := op.In(0), op.In(1)
	if !x.Type.Static() || x.Type.Len() != op.Type().Len() || x.Type.Len() == 0 {
		return false
	}
	if !shape.Type.Holds(ir.IsI32) {
		shape = r.New(tfl.Cast, shape.Type.WithElement(ir.I32), shape)
	}
	return r.Replace(op, tfl.Reshape, x, shape)
}

// dropEmptyConcatOperands leaves out the operands that add nothing along the axis.
func dropEmptyConcatOperands(r *rewrite.Rewriter, op *ir.Op) bool {
	parts := slices.DeleteFunc(op.Ins(), func(v *ir.Value) bool { return v.Type.Static() && v.Type.Dim(op.Int("axis")) == 0 })
	return len(parts) > 0 && len(parts) < op.NumIn() && r.ReplaceOp(op, op.Def, op.Attrs, parts...)
}

// narrowConstantIndices makes 64-bit index operands 32-bit, if all are constants that fit.
func narrowConstantIndices(r *rewrite.Rewriter, op *ir.Op) bool {
	indices := op.Ins()[1:]
	for _, v := range indices {
		if !v.Type.Holds(ir.IsI64) {
			return false
		}
		values, ok := v.Ints()
		if !ok || slices.ContainsFunc(values, func(i int) bool { return i < math.MinInt32 || i > math.MaxInt32 }) {
			return false
		}
	}
	for i, v := range indices {
		narrow := ir.Compute(func(k *kernels.Context) *tensor.Tensor { return k.Cast(v.Dense().Tensor(), tensor.I32) })
		r.SetIn(op, i+1, r.Const(ir.Dense(narrow)))
	}
	return true
}

func dropIdentityTranspose(r *rewrite.Rewriter, op *ir.Op) bool {
	perm, ok := op.In(1).Ints()
	return ok && op.In(0).Type == op.Type() && slices.Equal(perm, shapes.Iota(len(perm))) && r.ReplaceWith(op, op.In(0))
}

// maxTransposeRank is the most that the runtime's kernel takes.
const maxTransposeRank = 6

// squeezeDeepTranspose leaves the axes of size 1 out of a transpose that has too many for the runtime.
func squeezeDeepTranspose(r *rewrite.Rewriter, op *ir.Op) bool {
	x := op.In(0)
	if x.Type.Rank() <= maxTransposeRank || !x.Type.Static() || !op.Type().Static() || x.Type.Elem != op.Type().Elem {
		return false
	}
	perm, _ := op.In(1).Ints()
	perm, err := shapes.Permutation(perm, x.Type.Rank())
	unit := func(axis int) bool { return x.Type.Shape[axis] == 1 }
	kept := slices.DeleteFunc(shapes.Iota(x.Type.Rank()), unit)
	if err != nil || len(kept) > maxTransposeRank {
		return false
	}
	perm = slices.DeleteFunc(slices.Clone(perm), unit)
	moved := x.Type.WithShape(shapes.Pick(x.Type.Shape, perm)...)
	for i, axis := range perm {
		perm[i] = slices.Index(kept, axis)
	}
	squeezed := reshape(r, x, shapes.Pick(x.Type.Shape, kept))
	transposed := r.New(tfl.Transpose, moved, squeezed, r.Const(ir.DenseInts(ir.I32, perm...)))
	return r.ReplaceWith(op, reshape(r, transposed, op.Type().Shape))
}

// dropZeroBias leaves out an optional bias that is all zeros: fully_connected's, or an LSTM's on its projection.
func dropZeroBias(r *rewrite.Rewriter, op *ir.Op) bool {
	bias := 2
	if op.Is(tfl.LSTM) {
		bias = 17
	}
	return op.In(bias).IsAll(0) && r.SetIn(op, bias, tfl.None(&r.Builder))
}

// inlinePolyCall picks the first of several ways to compute the same.
func inlinePolyCall(r *rewrite.Rewriter, op *ir.Op) bool {
	return len(op.Regions) > 0 && generic.InlineCall(r.Ctx.Dialects, op, op.Regions[0])
}
