package optimize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

// gathers replace a gather whose constant indices follow a pattern, and gather before widening.
var gathers = []rewrite.Rule{
	{Name: "gather-run-to-slice", Root: tfl.GatherND, Apply: gatherRunToSlice},
	{Name: "gather-windows-to-slices", Root: tfl.GatherND, Apply: gatherWindowsToSlices},
	{Name: "gathers-to-resize", Root: tfl.Transpose, Apply: gathersToResize},
	{Name: "gather-before-cast", Root: tfl.Gather, Apply: gatherBeforeCast},
}

// sliceRows makes x[first : first+n]. It returns nil unless x is static and has those rows.
func sliceRows(r *rewrite.Rewriter, x *ir.Value, first, n int) *ir.Value {
	t := x.Type
	if !t.Static() || first < 0 || first > t.Dim(0)-n || t.Rank() > 5 || perAxis(t) || !kernelTakes(tfl.Slice, 0, t) {
		return nil
	}
	begin, sizes := make([]int, t.Rank()), slices.Clone(t.Shape)
	begin[0], sizes[0] = first, n
	return r.New(tfl.Slice, t.WithShape(sizes...), x, i32s(r, begin...), i32s(r, sizes...))
}

// gatherRunToSlice turns a gather_nd of consecutive rows into a slice, or drops it if they are all the rows.
func gatherRunToSlice(r *rewrite.Rewriter, op *ir.Op) bool {
	x, rows := op.In(0), rowIndices(op.In(1), 2)
	switch {
	case len(rows) == 0 || !isRun(rows, rows[0]):
		return false
	case rows[0] == 0 && len(rows) == x.Type.Dim(0):
		return forward(r, op, x)
	}
	return forward(r, op, sliceRows(r, x, rows[0], len(rows)))
}

// maxWindow is the most slices that one gather is replaced by.
const maxWindow = 16

// gatherWindowsToSlices turns a gather_nd of a window that slides a row at a time into one slice for each place in the window.
func gatherWindowsToSlices(r *rewrite.Rewriter, op *ir.Op) bool {
	x, rows := op.In(0), rowIndices(op.In(1), 3)
	count, width := op.In(1).Type.Dim(0), op.In(1).Type.Dim(1)
	if len(rows) == 0 || width > maxWindow {
		return false
	}
	for i := range count {
		if !isRun(rows[i*width:][:width], rows[0]+i) {
			return false
		}
	}
	columns := make([]*ir.Value, width)
	for j := range columns {
		slice := sliceRows(r, x, rows[0]+j, count)
		if slice == nil {
			return false
		}
		columns[j] = reshape(r, slice, slices.Insert(slices.Clone(slice.Type.Shape), 1, 1)...)
	}
	return become(r, op, tfl.Concatenation, tfl.Fused("NONE").With("axis", ir.I32Attr(1)), columns...)
}

// doubled returns x if v is a gather_nd that takes each row of x twice.
func doubled(v *ir.Value) *ir.Value {
	op := plain(v, tfl.GatherND)
	if op == nil {
		return nil
	}
	rows := rowIndices(op.In(1), 2)
	for i, row := range rows {
		if row != i/2 {
			return nil
		}
	}
	if len(rows) == 0 || len(rows) != 2*op.In(0).Type.Dim(0) {
		return nil
	}
	return op.In(0)
}

// gathersToResize recognizes an image, laid out as HxNxWxC, whose rows and then columns are doubled by gathering.
func gathersToResize(r *rewrite.Rewriter, op *ir.Op) bool {
	between := plain(doubled(op.In(0)), tfl.Transpose)
	if between == nil || !slices.Equal(permutation(op), []int{1, 2, 0, 3}) || !slices.Equal(permutation(between), []int{2, 1, 0, 3}) {
		return false
	}
	x := doubled(between.In(0))
	if x == nil || !x.Type.Static() || x.Type.Rank() != 4 || perAxis(x.Type) {
		return false
	}
	image := transpose(r, x, []int{1, 0, 2, 3})
	attrs := ir.NewDict(ir.Named("align_corners", ir.BoolAttr(false)), ir.Named("half_pixel_centers", ir.BoolAttr(true)))
	return become(r, op, tfl.ResizeNearestNeighbor, attrs, image, i32s(r, 2*x.Type.Dim(0), 2*x.Type.Dim(2)))
}

// gatherBeforeCast turns gather(cast(x)) into cast(gather(x)) if the cast widens, so that the whole table need not be.
func gatherBeforeCast(r *rewrite.Rewriter, op *ir.Op) bool {
	x := argument(private(op.In(0)), tfl.Cast)
	if x == nil || isQuantized(x) || x.Type.Element().Width >= op.Type().Element().Width || !kernelTakes(tfl.Gather, 0, x.Type) {
		return false
	}
	return become(r, op, tfl.Cast, nil, copyOf(r, op, op.Type().WithElement(x.Type.Element()), x, op.In(1)))
}
