package legalize

import (
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
)

var movement = []conversion{
	{"legalize-concat", tf.Concat, concat},
	{"legalize-concat-v2", tf.ConcatV2, concatV2},
	{"legalize-gather-v2", tf.GatherV2, gatherV2},
	{"legalize-reverse", tf.ReverseV2, reverse},
	{"legalize-shape-n", tf.ShapeN, shapeN},
	{"legalize-matrix-diag-v2", tf.MatrixDiagV2, matrixDiag},
	{"legalize-matrix-diag-v3", tf.MatrixDiagV3, matrixDiag},
	{"legalize-matrix-set-diag-v2", tf.MatrixSetDiagV2, matrixSetDiag},
	{"legalize-matrix-set-diag-v3", tf.MatrixSetDiagV3, matrixSetDiag},
}

func concat(b builder, op *ir.Op) []*ir.Value {
	return b.like(op, tfl.Concatenation, intAttr("axis", constantInt(op.In(0))), op.Ins()[1:]...)
}

func concatV2(b builder, op *ir.Op) []*ir.Value {
	last := op.NumIn() - 1
	return b.like(op, tfl.Concatenation, intAttr("axis", constantInt(op.In(last))), op.Ins()[:last]...)
}

func gatherV2(b builder, op *ir.Op) []*ir.Value {
	return b.like(op, tfl.Gather, intAttr("axis", constantInt(op.In(2))), op.In(0), op.In(1))
}

// reverse takes one op for each run of neighbouring axes, since the kernel refuses any others.
func reverse(b builder, op *ir.Op) []*ir.Value {
	x := op.In(0)
	given, known := op.In(1).Ints()
	axes, err := shapes.Axes(given, x.Type.Rank())
	if !known || err != nil || len(axes) > 0 && axes[len(axes)-1]-axes[0] == len(axes)-1 {
		return b.like(op, tfl.ReverseV2, nil, x, b.narrow(op.In(1)))
	}
	for len(axes) > 0 {
		n := 1
		for n < len(axes) && axes[n] == axes[0]+n {
			n++
		}
		x, axes = b.New(tfl.ReverseV2, x.Type, x, b.Ints(ir.I32, axes[:n]...)), axes[n:]
	}
	return one(b.Cast(x, op.Type()))
}

func shapeN(b builder, op *ir.Op) []*ir.Value {
	results := op.Outs()
	for i, v := range results {
		results[i] = b.New(tf.Shape, v.Type, op.In(i))
	}
	return results
}

// matrixDiag is for the main diagonal of a square matrix of zeros.
func matrixDiag(b builder, op *ir.Op) []*ir.Value {
	square := []int{-1, op.In(0).Type.Dim(-1)}
	if !op.In(1).IsAll(0) || !op.In(4).IsAll(0) ||
		!slices.Contains(square, constantInt(op.In(2))) || !slices.Contains(square, constantInt(op.In(3))) {
		return nil
	}
	return b.like(op, tfl.MatrixDiag, nil, op.In(0))
}

func matrixSetDiag(b builder, op *ir.Op) []*ir.Value {
	if !op.In(2).IsAll(0) {
		return nil
	}
	return b.like(op, tfl.MatrixSetDiag, nil, op.In(0), op.In(1))
}
