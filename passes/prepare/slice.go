package prepare

import (
	"math/bits"
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
)

// These rules leave a strided slice with one plain entry for each axis.
var slicing = []rewrite.Rule{
	{Name: "slice-without-new-axes", Root: tf.StridedSlice, Apply: sliceWithoutNewAxes},
	{Name: "slice-with-every-axis", Root: tf.StridedSlice, Apply: sliceWithEveryAxis},
	{Name: "xla-gather-to-slice", Root: tf.XlaGather, Apply: xlaGatherToSlice},
}

// maxEntries is how many entries the masks of TFLite's strided_slice have bits for.
const maxEntries = 31

func masks(s shapes.SliceSpec) ir.Dict {
	return ir.NewDict(
		ir.Named("begin_mask", ir.I64Attr(s.BeginMask)), ir.Named("end_mask", ir.I64Attr(s.EndMask)),
		ir.Named("ellipsis_mask", ir.I64Attr(s.EllipsisMask)), ir.Named("new_axis_mask", ir.I64Attr(s.NewAxisMask)),
		ir.Named("shrink_axis_mask", ir.I64Attr(s.ShrinkAxisMask)))
}

// subscript returns a slice's masks, without the bits that mean nothing, and how many entries it has.
func subscript(op *ir.Op) (s shapes.SliceSpec, entries int, ok bool) {
	s, entries = tf.SliceSpec(op, nil, nil, nil), op.In(1).Type.Len()
	if entries < 0 || entries > maxEntries || !op.In(0).Type.Ranked() || op.In(0).Type.Rank() > maxEntries {
		return s, 0, false
	}
	used := 1<<entries - 1
	s.BeginMask, s.EndMask, s.EllipsisMask = s.BeginMask&used, s.EndMask&used, s.EllipsisMask&used
	s.NewAxisMask &= used &^ s.EllipsisMask
	s.ShrinkAxisMask &= used &^ s.EllipsisMask &^ s.NewAxisMask
	return s, entries, bits.OnesCount(uint(s.EllipsisMask)) <= 1
}

// sliceWithoutNewAxes adds the axes with a reshape, which can leave only one size open.
func sliceWithoutNewAxes(r *rewrite.Rewriter, op *ir.Op) bool {
	s, entries, ok := subscript(op)
	strides, _ := op.In(3).Ints()
	if !ok || s.NewAxisMask == 0 || slices.Contains(strides, 0) {
		return false
	}
	shape := slices.Clone(op.In(0).Type.Shape)
	open := slices.Index(shape, ir.Dynamic)
	elided := len(shape) - (entries - bits.OnesCount(uint(s.NewAxisMask|s.EllipsisMask)))
	if elided < 0 || open >= 0 && (slices.Contains(shape[open+1:], ir.Dynamic) || slices.Contains(shape, 0)) {
		return false
	}
	for i, axis := 0, 0; i < entries; i, axis = i+1, axis+1 {
		if s.EllipsisMask>>i&1 != 0 {
			axis += elided - 1
		} else if s.NewAxisMask>>i&1 != 0 {
			shape = slices.Insert(shape, axis, 1)
		}
	}
	x := r.New(tf.Reshape, op.In(0).Type.WithShape(shape...), op.In(0), r.Const(ir.DenseInts(ir.I32, shape...)))
	s.BeginMask, s.EndMask, s.NewAxisMask = s.BeginMask|s.NewAxisMask, s.EndMask|s.NewAxisMask, 0
	return r.ReplaceOp(op, tf.StridedSlice, masks(s), x, op.In(1), op.In(2), op.In(3))
}

// sliceWithEveryAxis spells out an ellipsis, or else the one that is implied at the end.
func sliceWithEveryAxis(r *rewrite.Rewriter, op *ir.Op) bool {
	s, entries, ok := subscript(op)
	if !ok || s.NewAxisMask != 0 {
		return false
	}
	shape := op.In(0).Type.Shape
	at, after := entries, entries // the ellipsis takes the entries between these
	if s.EllipsisMask != 0 {
		at = bits.TrailingZeros(uint(s.EllipsisMask))
		after = at + 1
	}
	elided := len(shape) - at - (entries - after)
	if elided < 0 || elided == 0 && at == after {
		return false
	}
	ends := make([]int, elided)
	for i := 0; at == after && i < elided; i++ {
		ends[i] = max(shape[at+i], 0)
	}
	operands := op.Ins()
	for i, whole := range [][]int{make([]int, elided), ends, slices.Repeat([]int{1}, elided)} {
		given, known := operands[i+1].Ints()
		if !known || len(given) != entries {
			return false
		}
		operands[i+1] = r.Const(ir.DenseInts(operands[i+1].Type.Element(), slices.Replace(given, at, after, whole...)...))
	}
	spread := func(mask int) int { return mask&(1<<at-1) | mask>>after<<(at+elided) }
	whole := (1<<elided - 1) << at
	s = shapes.SliceSpec{BeginMask: spread(s.BeginMask) | whole, EndMask: spread(s.EndMask) | whole, ShrinkAxisMask: spread(s.ShrinkAxisMask)}
	return r.ReplaceOp(op, tf.StridedSlice, masks(s), operands...)
}

// xlaGatherToSlice is for a gather of one block, from a constant place, that keeps every axis.
func xlaGatherToSlice(r *rewrite.Rewriter, op *ir.Op) bool {
	x := op.In(0)
	place, known := op.In(1).Ints()
	sizes, _ := op.In(2).Ints()
	if !known || !x.Type.Static() || op.In(1).Type.Rank() != 1 || len(sizes) != x.Type.Rank() {
		return false
	}
	axes := tf.GatherAxes(op)
	if !slices.Equal(axes.Within, shapes.Iota(len(sizes))) || axes.IndexVector != 0 || len(axes.IndexMap) != len(place) {
		return false
	}
	begin, end := make([]int, len(sizes)), slices.Clone(sizes)
	for i, axis := range axes.IndexMap {
		if axis < 0 || axis >= len(sizes) {
			return false
		}
		begin[axis] = max(min(place[i], x.Type.Shape[axis]-sizes[axis]), 0)
		end[axis] += begin[axis]
	}
	b := builder(r)
	return r.ReplaceOp(op, tf.StridedSlice, masks(shapes.SliceSpec{}), x,
		b.Ints(ir.I64, begin...), b.Ints(ir.I64, end...), b.Ints(ir.I64, slices.Repeat([]int{1}, len(sizes))...))
}
