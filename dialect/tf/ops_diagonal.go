package tf

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// The ops that read diagonals.
var diagonalOps = []*ir.OpDef{DiagPart, MatrixDiagPartV3}

// DiagPart takes the elements whose first and second halves of coordinates are equal.
var DiagPart = &ir.OpDef{
	Name: "tf.DiagPart", Traits: ir.Pure | ir.Exact, In: inputAnyData, Out: []ir.Port{{Name: "diagonal", Type: anyData}}, Ext: typedT,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		x := f.In[0]
		half := must(shapes.Merge(x.Shape[:x.Rank()/2], x.Shape[x.Rank()/2:]))
		return f.MatrixDiagPart(x.Reshaped(tensor.Count(half), tensor.Count(half))).Reshaped(half...)
	},
}

// MatrixDiagPartV3 takes a band of diagonals, padded to one length.
var MatrixDiagPartV3 = &ir.OpDef{
	Name: "tf.MatrixDiagPartV3", Traits: ir.Pure | ir.Exact, Out: []ir.Port{{Name: "diagonal", Type: anyData}}, Ext: typedT,
	In:    []ir.Port{{Name: "input", Type: anyData}, {Name: "k", Type: i32s}, {Name: "padding_value", Type: anyData}},
	Attrs: []ir.AttrDef{{Name: "align", Kind: alignments, Optional: true, Default: ir.StringAttr("RIGHT_LEFT")}},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		x, b := f.In[0], bandOf(f.In[1])
		matrix := lastAxes(x, 2)
		batch, rows, columns := x.Shape[:x.Rank()-2], matrix[0], matrix[1]
		if b.low <= -rows || b.high >= columns {
			tensor.Failf("diagonals %d to %d do not fit a matrix of %d by %d", b.low, b.high, rows, columns)
		}
		own := []int{b.high - b.low + 1, min(rows+min(b.high, 0), columns-max(b.low, 0))}
		if b.high == b.low {
			own = own[1:]
		}
		// Setting the band from a count shows where each element of the matrix belongs.
		n, nowhere := tensor.Count(own), tensor.Scalar(tensor.I64, -1)
		from := f.Fill(own, nowhere)
		for i, place := range b.set(f, nowhere, f.Iota(tensor.I64, []int{n}, 0).Reshaped(own...), rows, columns).Ints() {
			if place >= 0 {
				from.SetInt(place, int64(i))
			}
		}
		flat := x.Reshaped(append(slices.Clip(batch), rows*columns)...)
		return f.Select(f.Compare(kernels.Equal, from, nowhere), only(f.In[2]), f.Gather(flat, f.Clip(from, 0, float64(rows*columns)), -1, 0))
	},
}
