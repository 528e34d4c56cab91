package optimize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

// wrappedProducts drop the reshapes that only flatten a batch for a matrix product, and restore it.
var wrappedProducts = []rewrite.Rule{
	{Name: "drop-reshape-before-fully-connected", Root: tfl.FullyConnected, Apply: dropReshapeBeforeFullyConnected},
	{Name: "drop-reshape-after-fully-connected", Root: tfl.Reshape, Apply: dropReshapeAfterFullyConnected},
	{Name: "drop-squeeze-before-fully-connected", Root: tfl.FullyConnected, Apply: dropSqueezeBeforeFullyConnected},
	{Name: "drop-reshapes-around-matmul", Root: tfl.Reshape, Apply: dropReshapesAroundMatMul},
	{Name: "drop-expansion-after-matmul", Root: tfl.Reshape, Apply: dropExpansionAfterMatMul},
	{Name: "drop-squeeze-before-matmul", Root: tfl.Reshape, Apply: dropSqueezeBeforeMatMul},
}

// lateProducts settle the shapes and the operand order of the products that are left.
var lateProducts = []rewrite.Rule{
	{Name: "move-reshape-before-fully-connected", Root: tfl.Reshape, Apply: moveReshapeBeforeFullyConnected},
	{Name: "keep-dims-before-reshape", Root: tfl.Reshape, Apply: keepDimsBeforeReshape},
	{Name: "constant-to-weights", Root: tfl.FullyConnected, Apply: constantToWeights},
	{Name: "constant-to-right-of-matmul", Root: tfl.BatchMatMul, Apply: constantToRightOfMatMul},
	{Name: "fold-rotation-into-matmul", Root: tfl.BatchMatMul, Apply: foldRotationIntoMatMul},
}

const keepNumDims = "keep_num_dims"

// dropReshapeBeforeFullyConnected drops a reshape that keeps the rows, where the op flattens its input anyway.
func dropReshapeBeforeFullyConnected(r *rewrite.Rewriter, fc *ir.Op) bool {
	before := staticReshape(fc.In(0))
	return before != nil && !fc.Bool(keepNumDims) && before.In(0).Type.Dim(-1) == before.Type().Dim(-1) && replaceOperand(r, fc, 0, before.In(0))
}

// flattening returns the fully_connected that a reshape alone uses, if it flattens a static batch of whole rows.
func flattening(reshape *ir.Op) (fc *ir.Op, kept *ir.Type) {
	fc = reshape.In(0).From(tfl.FullyConnected)
	if fc == nil || !isDense(fc) || fc.Bool(keepNumDims) || !fc.Out(0).HasOneUse() || perAxis(fc.Type()) {
		return nil, nil
	}
	x, w := fc.In(0).Type, fc.In(1).Type
	if !x.Static() || !w.Static() || x.Dim(-1) != w.Dim(1) {
		return nil, nil
	}
	return fc, fc.Type().WithShape(append(leading(x, 1), w.Dim(0))...)
}

// dropReshapeAfterFullyConnected sets keep_num_dims in place of a reshape that restores the batch.
func dropReshapeAfterFullyConnected(r *rewrite.Rewriter, op *ir.Op) bool {
	fc, kept := flattening(op)
	return kept == op.Type() && r.ReplaceOp(op, fc.Def, fc.Attrs.With(keepNumDims, ir.BoolAttr(true)), fc.Ins()...)
}

// keepDimsBeforeReshape sets keep_num_dims where a reshape follows anyway, which accelerators prefer.
func keepDimsBeforeReshape(r *rewrite.Rewriter, op *ir.Op) bool {
	fc, kept := flattening(op)
	return fc != nil && kept.Rank() != fc.Type().Rank() &&
		replaceOperand(r, op, 0, r.NewWith(fc.Def, kept, fc.Attrs.With(keepNumDims, ir.BoolAttr(true)), fc.Ins()...))
}

// dropSqueezeBeforeFullyConnected clears keep_num_dims in place of a reshape that only drops leading ones from a matrix.
func dropSqueezeBeforeFullyConnected(r *rewrite.Rewriter, fc *ir.Op) bool {
	before := staticReshape(fc.In(0))
	return before != nil && fc.Bool(keepNumDims) && isCanonical(before.In(1)) &&
		before.Type().Rank() == 2 && onesThen(before.In(0).Type.Shape, before.Type().Shape) &&
		r.ReplaceOp(fc, fc.Def, fc.Attrs.With(keepNumDims, ir.BoolAttr(false)), before.In(0), fc.In(1), fc.In(2))
}

// moveReshapeBeforeFullyConnected turns reshape(fc(reshape(x))) into fc(reshape(reshape(x))), if the rows stay whole.
func moveReshapeBeforeFullyConnected(r *rewrite.Rewriter, op *ir.Op) bool {
	fc := op.In(0).From(tfl.FullyConnected)
	if fc == nil || !isDense(fc) || !fc.Bool(keepNumDims) || !fc.Out(0).HasOneUse() || staticReshape(op.Out(0)) == nil ||
		staticReshape(fc.In(0)) == nil || op.Type().Dim(-1) != fc.Type().Dim(-1) {
		return false
	}
	x := reshape(r, fc.In(0), append(leading(op.Type(), 1), fc.In(0).Type.Dim(-1))...)
	return r.ReplaceOp(op, fc.Def, fc.Attrs, x, fc.In(1), fc.In(2))
}

// constantToWeights turns fc(c, x) into transpose(fc(x, c)): only constant weights are packed ahead and quantized.
func constantToWeights(r *rewrite.Rewriter, fc *ir.Op) bool {
	c, x := fc.In(0), fc.In(1)
	if floats(c) == nil || isWeights(x) || !isBareProduct(fc) || fc.Bool(keepNumDims) || !keepsRows(fc) || fc.Type().Rank() != 2 {
		return false
	}
	swap := []int{1, 0}
	return r.ReplaceWith(fc, transpose(r, copyOf(r, fc, transposedType(fc.Type(), swap), x, c, fc.In(2)), swap))
}

// rowwiseMatMul returns the batch_matmul that a static reshape alone uses, and the static
// reshape of its left operand, if one matrix on the right multiplies all the rows on the left.
func rowwiseMatMul(after *ir.Op) (mm, before *ir.Op) {
	mm = sole(after.In(0), tfl.BatchMatMul)
	if mm == nil || mm.Bool("adj_x") || staticReshape(after.Out(0)) == nil {
		return nil, nil
	}
	y := mm.In(1).Type
	if before = staticReshape(mm.In(0)); before == nil || !y.Ranked() || len(withoutLeadingOnes(leading(y, 2))) > 0 {
		return nil, nil
	}
	return mm, before
}

// takesBatch reports whether mm could take a left operand of that rank, and give a result of the same.
func takesBatch(mm *ir.Op, rank int) bool {
	return mm.In(1).Type.Rank() <= rank && rank <= maxMatMulRank
}

// dropReshapesAroundMatMul turns reshape(matmul(reshape(x), y)) into matmul(x, y) if the second reshape undoes the first.
func dropReshapesAroundMatMul(r *rewrite.Rewriter, op *ir.Op) bool {
	mm, before := rowwiseMatMul(op)
	if mm == nil {
		return false
	}
	x := before.In(0).Type
	return takesBatch(mm, x.Rank()) && x.Dim(-1) == before.Type().Dim(-1) && op.Type().Rank() == x.Rank() &&
		slices.Equal(leading(x, 1), leading(op.Type(), 1)) && r.ReplaceOp(op, mm.Def, mm.Attrs, before.In(0), mm.In(1))
}

// dropExpansionAfterMatMul lets the reshape before a product add the leading ones that a reshape after it did.
func dropExpansionAfterMatMul(r *rewrite.Rewriter, op *ir.Op) bool {
	mm, before := rowwiseMatMul(op)
	if mm == nil || !takesBatch(mm, op.Type().Rank()) || !onesThen(op.Type().Shape, mm.Type().Shape) {
		return false
	}
	x := reshape(r, before.In(0), append(leading(op.Type(), 1), before.Type().Dim(-1))...)
	return r.ReplaceOp(op, mm.Def, mm.Attrs, x, mm.In(1))
}

// dropSqueezeBeforeMatMul drops a reshape that only removes leading ones, where a reshape follows the product anyway.
func dropSqueezeBeforeMatMul(r *rewrite.Rewriter, op *ir.Op) bool {
	mm, before := rowwiseMatMul(op)
	if mm == nil {
		return false
	}
	x := before.In(0)
	return takesBatch(mm, x.Type.Rank()) && onesThen(x.Type.Shape, before.Type().Shape) &&
		replaceOperand(r, op, 0, copyOf(r, mm, mm.Type().WithShape(append(leading(x.Type, 1), mm.Type().Dim(-1))...), x, mm.In(1)))
}
