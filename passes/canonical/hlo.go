package canonical

import (
	"slices"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
)

// HLO is the rules for mhlo ops.
var HLO = []rewrite.Rule{
	{Name: "static-broadcast-in-dim", Root: hlo.DynamicBroadcastInDim, Apply: staticBroadcastInDim},
	{Name: "static-iota", Root: hlo.DynamicIota, Apply: staticIota},
	{Name: "static-reshape", Root: hlo.DynamicReshape, Apply: staticReshape},
	{Name: "static-pad", Root: hlo.DynamicPad, Apply: staticPad},
	{Name: "static-slice", Root: hlo.RealDynamicSlice, Apply: staticSlice},
	{Name: "slice-at-constant-start", Root: hlo.DynamicSlice, Apply: sliceAtConstantStart},
	{Name: "merge-broadcasts-in-dim", Root: hlo.BroadcastInDim, Apply: mergeBroadcastsInDim},
	{Name: "broadcast-in-dim-to-reshape", Root: hlo.BroadcastInDim, Apply: broadcastInDimToReshape},
	{Name: "merge-hlo-transposes", Root: hlo.Transpose, Apply: mergeHLOTransposes},
	{Name: "drop-empty-concatenated", Root: hlo.Concatenate, Apply: dropEmptyConcatenated},
	{Name: "inline-known-branch", Roots: []*ir.OpDef{hlo.If, hlo.Case}, Apply: inlineKnownBranch},
}

// replaceRefined replaces op by one whose type may say more.
func replaceRefined(r *rewrite.Rewriter, op *ir.Op, def *ir.OpDef, t *ir.Type, attrs ir.Dict, operands ...*ir.Value) bool {
	v := r.NewWith(def, t, attrs, operands...)
	if !v.Type.Ranked() || !ir.CompatibleShapes(v.Type, op.Type()) || ir.VerifyOp(v.Op()) != nil {
		return false
	}
	if v.Type != op.Type() {
		v = r.New(std.TensorCast, op.Type(), v)
	}
	return r.ReplaceWith(op, v)
}

// replaceStatic replaces an op whose last operand is its result's shape, if that is known.
func replaceStatic(r *rewrite.Rewriter, op *ir.Op, def *ir.OpDef, attrs ir.Dict) bool {
	t, last := op.Type(), op.NumIn()-1
	if shape, ok := op.In(last).Ints(); ok && shapes.Static(shape) {
		t = t.WithShape(shape...)
	}
	return t.Static() && replaceRefined(r, op, def, t, attrs, op.Ins()[:last]...)
}

func staticBroadcastInDim(r *rewrite.Rewriter, op *ir.Op) bool {
	return op.In(0).Type.Static() && replaceStatic(r, op, hlo.BroadcastInDim, ir.Dict{hlo.IntsAttr("broadcast_dimensions", op.Ints("broadcast_dimensions"))})
}

func staticIota(r *rewrite.Rewriter, op *ir.Op) bool { return replaceStatic(r, op, hlo.Iota, op.Attrs) }

func staticReshape(r *rewrite.Rewriter, op *ir.Op) bool {
	return replaceStatic(r, op, hlo.Reshape, nil)
}

// replaceWithLists replaces an op whose last operands are constants by one that has them as the named attributes.
func replaceWithLists(r *rewrite.Rewriter, op *ir.Op, def *ir.OpDef, names ...string) bool {
	first := op.NumIn() - len(names)
	var attrs ir.Dict
	for i, name := range names {
		list, ok := op.In(first + i).Ints()
		if !ok {
			return false
		}
		attrs = attrs.With(name, ir.DenseInts(ir.I64, list...))
	}
	return replaceRefined(r, op, def, nil, attrs, op.Ins()[:first]...)
}

func staticPad(r *rewrite.Rewriter, op *ir.Op) bool {
	return replaceWithLists(r, op, hlo.Pad, "edge_padding_low", "edge_padding_high", "interior_padding")
}

func staticSlice(r *rewrite.Rewriter, op *ir.Op) bool {
	return replaceWithLists(r, op, hlo.Slice, "start_indices", "limit_indices", "strides")
}

// sliceAtConstantStart moves the start, as the op would, so that the block fits.
func sliceAtConstantStart(r *rewrite.Rewriter, op *ir.Op) bool {
	x, sizes := op.In(0), op.Ints("slice_sizes")
	start, limit := make([]int, len(sizes)), make([]int, len(sizes))
	for a, n := range sizes {
		at, ok := op.In(1 + a).Ints()
		if !ok || x.Type.Dim(a) < 0 {
			return false
		}
		start[a] = min(max(at[0], 0), x.Type.Dim(a)-n)
		limit[a] = start[a] + n
	}
	attrs := ir.Dict{hlo.IntsAttr("limit_indices", limit), hlo.IntsAttr("start_indices", start), hlo.IntsAttr("strides", slices.Repeat([]int{1}, len(sizes)))}
	return r.ReplaceOp(op, hlo.Slice, attrs, x)
}

func mergeBroadcastsInDim(r *rewrite.Rewriter, op *ir.Op) bool {
	const name = "broadcast_dimensions"
	inner := op.In(0).From(hlo.BroadcastInDim)
	return inner != nil && r.ReplaceOp(op, hlo.BroadcastInDim, ir.Dict{hlo.IntsAttr(name, shapes.Pick(op.Ints(name), inner.Ints(name)))}, inner.In(0))
}

func broadcastInDimToReshape(r *rewrite.Rewriter, op *ir.Op) bool {
	x := op.In(0)
	return x.Type.Static() && x.Type.Len() == op.Type().Len() && slices.IsSorted(op.Ints("broadcast_dimensions")) && r.Replace(op, hlo.Reshape, x)
}

func mergeHLOTransposes(r *rewrite.Rewriter, op *ir.Op) bool {
	const name = "permutation"
	inner := op.In(0).From(hlo.Transpose)
	return inner != nil && r.ReplaceOp(op, hlo.Transpose, ir.Dict{hlo.IntsAttr(name, shapes.Pick(inner.Ints(name), op.Ints(name)))}, inner.In(0))
}

func dropEmptyConcatenated(r *rewrite.Rewriter, op *ir.Op) bool {
	parts := slices.DeleteFunc(op.Ins(), func(v *ir.Value) bool { return v.Type.Dim(op.Int("dimension")) == 0 })
	return 0 < len(parts) && len(parts) < op.NumIn() && r.ReplaceOp(op, hlo.Concatenate, op.Attrs, parts...)
}

func inlineKnownBranch(r *rewrite.Rewriter, op *ir.Op) bool {
	selector := op.In(0).Dense()
	if selector == nil {
		return false
	}
	block := hlo.Taken(op, selector.Tensor()).Entry()
	yield := block.Last()
	results := yield.Ins()
	if !slices.Equal(ir.TypesOf(results), ir.TypesOf(op.Outs())) {
		return false
	}
	for inner := range block.Ops() {
		if inner != yield {
			inner.MoveBefore(op)
			r.Changed(inner)
		}
	}
	return r.ReplaceWith(op, results...)
}
