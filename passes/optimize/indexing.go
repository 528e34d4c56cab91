package optimize

import (
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

var indexing = []rewrite.Rule{
	{Name: "drop-whole-slice", Root: tfl.Slice, Apply: dropWholeSlice},
	{Name: "strided-slice-to-slice", Root: tfl.StridedSlice, Apply: stridedSliceToSlice},
	{Name: "strided-slice-by-offset", Root: tfl.StridedSlice, Apply: stridedSliceByOffset},
	{Name: "drop-identity-scatter", Root: tfl.ScatterND, Apply: dropIdentityScatter},
}

// takesWhole reports whether a slice's sizes are sure to span the first dimensions of t.
func takesWhole(sizes []int, t *ir.Type) bool {
	for i, size := range sizes {
		if size != -1 && size != t.Dim(i) {
			return false
		}
	}
	return true
}

// dropWholeSlice drops a slice that takes everything.
func dropWholeSlice(r *rewrite.Rewriter, op *ir.Op) bool {
	x := op.In(0)
	sizes, ok := op.In(2).Ints()
	return ok && len(sizes) == x.Type.Rank() && op.In(1).IsAll(0) && takesWhole(sizes, x.Type) && forward(r, op, x)
}

// isUnmasked reports whether a strided slice means just what its begin, end and strides say.
func isUnmasked(op *ir.Op) bool {
	return !op.Bool("offset") &&
		op.Int("begin_mask")|op.Int("end_mask")|op.Int("ellipsis_mask")|op.Int("new_axis_mask")|op.Int("shrink_axis_mask") == 0
}

// stridedSliceToSlice turns a strided slice with steps of 1 into a slice, if it lies within its input: a slice does not clamp.
func stridedSliceToSlice(r *rewrite.Rewriter, op *ir.Op) bool {
	x := op.In(0)
	if !isUnmasked(op) || !op.In(3).IsAll(1) {
		return false
	}
	begin, _ := op.In(1).Ints()
	sizes, _ := op.In(2).Ints()
	if len(begin) == 0 || len(begin) != x.Type.Rank() || len(sizes) != len(begin) {
		return false
	}
	for i, end := range sizes {
		if begin[i] < 0 || end < begin[i] || end > x.Type.Dim(i) {
			return false
		}
		sizes[i] -= begin[i]
	}
	return become(r, op, tfl.Slice, nil, x, op.In(1), i32s(r, sizes...))
}

// stridedSliceByOffset turns x[b : b + n] into a strided slice whose end is an offset. The two
// differ where an end wraps or is clamped, so the result's type must show that all n are taken.
func stridedSliceByOffset(r *rewrite.Rewriter, op *ir.Op) bool {
	begin, add := op.In(1), plain(op.In(2), tfl.Add, tfl.Sub)
	if add == nil || add.In(0) != begin || !isUnmasked(op) || !begin.Type.Static() || !fits(add.In(1).Type, begin.Type) {
		return false
	}
	given, _ := add.In(1).Ints()
	strides, _ := op.In(3).Ints()
	if len(given) == 0 || len(strides) != begin.Type.Len() {
		return false
	}
	offsets := make([]int, len(strides))
	for i, stride := range strides {
		if offsets[i] = given[i%len(given)]; add.Is(tfl.Sub) {
			offsets[i] = -offsets[i]
		}
		if stride != 1 || offsets[i] <= 0 || op.Type().Dim(i) < offsets[i] {
			return false
		}
	}
	return r.ReplaceOp(op, op.Def, op.Attrs.With("offset", ir.BoolAttr(true)), op.In(0), begin, i32s(r, offsets...), op.In(3))
}

// rowIndices returns the constant indices of a gather_nd or scatter_nd that each name one row, if they have that rank.
func rowIndices(indices *ir.Value, rank int) []int {
	if indices.Type.Rank() != rank || indices.Type.Dim(-1) != 1 {
		return nil
	}
	rows, _ := indices.Ints()
	return rows
}

// dropIdentityScatter drops a scatter_nd that writes every row where it was.
func dropIdentityScatter(r *rewrite.Rewriter, op *ir.Op) bool {
	rows := rowIndices(op.In(0), 2)
	return len(rows) == op.Type().Dim(0) && len(rows) > 0 && isRun(rows, 0) && forward(r, op, op.In(1))
}
