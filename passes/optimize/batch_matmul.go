package optimize

import (
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// BatchMatMul is -tfl-optimize-batch-matmul.
var BatchMatMul = &passes.Pass{
	Name: "tfl-optimize-batch-matmul",
	Doc:  "use fully_connected for products with weights, and batch_matmul for the others",
	Run:  func(c *passes.Context, fn *ir.Op) error { return batchMatMulRules.Greedily(c, fn) },
}

var batchMatMulRules = &rewrite.Set{Rules: [][]rewrite.Rule{{
	{Name: "matmul-of-ones-to-sum", Root: tfl.BatchMatMul, Apply: matMulOfOnesToSum},
	{Name: "matmul-to-fully-connected", Root: tfl.BatchMatMul, Apply: matMulToFullyConnected},
	{Name: "fold-rotation-into-matmul", Root: tfl.BatchMatMul, Apply: foldRotationIntoMatMul},
	{Name: "transposed-weights-to-matmul", Root: tfl.FullyConnected, Apply: transposedWeightsToMatMul},
	{Name: "transposed-input-to-matmul", Root: tfl.BatchMatMul, Apply: transposedInputToMatMul},
}}}

// matMulOfOnesToSum turns a row of ones times x into the sum of x's rows.
func matMulOfOnesToSum(r *rewrite.Rewriter, mm *ir.Op) bool {
	ones, x := mm.In(0).Type, mm.In(1)
	if !mm.In(0).IsAll(1) || ones.Len() != ones.Dim(-1) || ones.Rank() > x.Type.Rank() ||
		mm.Bool("adj_x") || mm.Bool("adj_y") || x.Type.Element() != mm.Type().Element() {
		return false
	}
	axis := r.Constant(tfl.Const, ir.DenseInts(ir.I32, x.Type.Rank()-2))
	return become(r, mm, tfl.Sum, ir.Dict{ir.Named("keep_dims", ir.BoolAttr(true))}, x, axis)
}

// matMulToFullyConnected turns a product with one matrix of weights into a fully_connected.
func matMulToFullyConnected(r *rewrite.Rewriter, mm *ir.Op) bool {
	x, w := mm.In(0), mm.In(1)
	if !suitsFullyConnected(mm) || !isWeights(w) && w.Type.Quantization() == nil || !x.Type.Ranked() {
		return false
	}
	if mm.Bool("adj_x") {
		x = transpose(r, x, lastTwoSwapped(x.Type.Rank()))
	}
	if !mm.Bool("adj_y") {
		w = transpose(r, w, []int{1, 0})
	}
	var asymmetric ir.Attr
	if mm.Bool("asymmetric_quantize_inputs") {
		asymmetric = ir.BoolAttr(true)
	}
	q := w.Type.Quantization()
	return (q == nil || q.Axis <= 0) && replaceByFullyConnected(r, mm, x, w, asymmetric)
}

// matMulAttrs are those of a batch_matmul that stands in for fc.
func matMulAttrs(fc *ir.Op) ir.Dict {
	return ir.NewDict(
		ir.Named("adj_x", ir.BoolAttr(false)),
		ir.Named("adj_y", ir.BoolAttr(false)),
		ir.Named("asymmetric_quantize_inputs", fc.Attrs.Get("asymmetric_quantize_inputs")),
	)
}

// transposedWeightsToMatMul turns fc(x, transpose(y)) into matmul(x, y), for a y that is no weights.
func transposedWeightsToMatMul(r *rewrite.Rewriter, fc *ir.Op) bool {
	x, y := fc.In(0), matrixTransposed(fc.In(1))
	return y != nil && !isWeights(y) && isBareProduct(fc) && keepsRows(fc) && become(r, fc, tfl.BatchMatMul, matMulAttrs(fc), x, y)
}

// transposedInputToMatMul turns fc(transpose(x), y), which a product transposes again, into matmul(y, x).
func transposedInputToMatMul(r *rewrite.Rewriter, mm *ir.Op) bool {
	fc := sole(mm.In(0), tfl.FullyConnected)
	if fc == nil || !mm.Bool("adj_x") || !isBareProduct(fc) || !keepsRows(fc) || fc.Type().Rank() != 2 {
		return false
	}
	x := matrixTransposed(fc.In(0))
	return x != nil && !isWeights(fc.In(1)) &&
		replaceByAdjoint(r, mm, 0, r.NewWith(tfl.BatchMatMul, transposedType(fc.Type(), []int{1, 0}), matMulAttrs(fc), fc.In(1), x))
}
