package prepare

import (
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/lowertf"
	"github.com/assay/assay/passes/rewrite"
)

// These rules put ops that TFLite has in the place of ones that it lacks.
var substitutes = []rewrite.Rule{
	{Name: "matmul-by-rows", Root: tf.MatMul, Apply: matMulByRows},
	{Name: "rfft-to-2d", Root: tf.RFFT, Apply: rfftTo2D},
	{Name: "scatter-add-to-update", Root: tf.TensorScatterAdd, Apply: scatterAddToUpdate},
	{Name: "add-unsigned-as-signed", Root: tf.AddV2, Apply: addUnsignedAsSigned},
	{Name: "shape-of-fill", Root: tf.Shape, Apply: shapeOfFill},
}

// matMulByRows gives a product the form of fully_connected: x as it is, and the weights transposed.
func matMulByRows(r *rewrite.Rewriter, op *ir.Op) bool {
	x, weights := op.In(0), op.In(1)
	if !op.Bool("transpose_a") && op.Bool("transpose_b") {
		return false
	}
	if op.Bool("transpose_a") {
		x = transposedMatrix(r, x)
	}
	if !op.Bool("transpose_b") {
		weights = transposedMatrix(r, weights)
	}
	no := ir.BoolAttr(false)
	return r.ReplaceOp(op, tf.MatMul, ir.NewDict(
		ir.Named("grad_a", no), ir.Named("grad_b", no), ir.Named("transpose_a", no), ir.Named("transpose_b", ir.BoolAttr(true)),
	), x, weights)
}

// transposedMatrix leaves its types open, as upstream's does, unless it is going to fold.
func transposedMatrix(r *rewrite.Rewriter, x *ir.Value) *ir.Value {
	if x.Constant() != nil {
		return builder(r).Transpose(x, 1, 0)
	}
	perm := r.NewWith(tf.Const, ir.Tensor(ir.I32, ir.Dynamic), ir.Dict{ir.Named("value", ir.DenseInts(ir.I32, 1, 0))})
	return r.New(tf.Transpose, ir.UnrankedTensor(x.Type.Element()), x, perm)
}

// rfftTo2D transforms matrices of one row.
func rfftTo2D(r *rewrite.Rewriter, op *ir.Op) bool {
	result := op.Type()
	if result.Rank() > 0 {
		result = result.WithShape(slices.Insert(slices.Clone(result.Shape), result.Rank()-1, 1)...)
	}
	b, scalar := builder(r), ir.Tensor(ir.I32)
	rows := b.Call(tf.ExpandDims, op.In(0), r.Const(ir.Splat(scalar, -2)))
	lengths := b.Call(tf.ConcatV2, b.Ints(ir.I32, 1), op.In(1), r.Const(ir.Splat(scalar, 0)))
	return r.ReplaceOp(op, tf.Squeeze, ir.Dict{ir.Named("squeeze_dims", ir.IntsAttr(ir.I64, -2))}, r.New(tf.RFFT2D, result, rows, lengths))
}

// scatterAddToUpdate needs places that differ: of two updates of one place, only one would count.
func scatterAddToUpdate(r *rewrite.Rewriter, op *ir.Op) bool {
	x, places, updates := op.In(0), op.In(1), op.In(2)
	if !lowertf.DistinctPlaces(places) || !tf.Add.Out[0].Type.Accepts(updates.Type) {
		return false
	}
	policy := ir.Dict{ir.Named("bad_indices_policy", op.Attr("bad_indices_policy"))}
	sums := builder(r).Call(tf.Add, updates, r.NewWith(tf.GatherNd, nil, policy, x, places))
	return r.ReplaceOp(op, tf.TensorScatterUpdate, policy, x, places, sums)
}

// addUnsignedAsSigned relies on both kinds wrapping to the same bits.
func addUnsignedAsSigned(r *rewrite.Rewriter, op *ir.Op) bool {
	if !op.Type().Holds(ir.IsUI32) {
		return false
	}
	b := builder(r)
	signed := func(v *ir.Value) *ir.Value { return b.Cast(v, v.Type.WithElement(ir.I32)) }
	return r.ReplaceWith(op, b.Cast(b.Call(tf.AddV2, signed(op.In(0)), signed(op.In(1))), op.Type()))
}

func shapeOfFill(r *rewrite.Rewriter, op *ir.Op) bool {
	fill := op.In(0).From(tf.Fill)
	return fill != nil && fill.In(0).Type == op.Type() && r.ReplaceWith(op, fill.In(0))
}
