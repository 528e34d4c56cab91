package optimize

import (
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/passes/rewrite"
)

var fullyConnecteds = []rewrite.Rule{
	{Name: "fold-add-into-fully-connected", Root: tfl.FullyConnected, Apply: foldAddIntoFullyConnected},
	{Name: "fold-mul-into-fully-connected", Root: tfl.FullyConnected, Apply: foldMulIntoFullyConnected},
	{Name: "one-hot-product-to-lookup", Root: tfl.FullyConnected, Apply: oneHotProductToLookup},
	{Name: "outer-product-to-mul", Root: tfl.FullyConnected, Apply: outerProductToMul},
	{Name: "drop-mask-before-fully-connected", Root: tfl.SelectV2, Apply: dropMaskBeforeFullyConnected},
}

// columnwise returns x and c if fc's input is def(x, c), for a constant c that has an element for each column of the weights.
func columnwise(fc *ir.Op, def *ir.OpDef) (x *ir.Value, c *ir.DenseAttr) {
	op := plain(fc.In(0), def)
	if op == nil {
		return nil, nil
	}
	x, c = op.In(0), floats(op.In(1))
	if c == nil || c.Type.Rank() != 1 || c.Type.Len() != fc.In(1).Type.Dim(1) || !fits(c.Type, x.Type) {
		return nil, nil
	}
	return x, c
}

// foldAddIntoFullyConnected turns fc(x + c, w, b) into fc(x, w, b + w·c).
func foldAddIntoFullyConnected(r *rewrite.Rewriter, fc *ir.Op) bool {
	x, c := columnwise(fc, tfl.Add)
	l, ok := layerOf(fc)
	if x == nil || !ok || floats(fc.In(1)) == nil {
		return false
	}
	bias, _ := l.constantBias()
	return bias != nil && replaceOperands(r, fc, x, fc.In(1), r.Const(combine(kernels.Add, bias, l.response(c))))
}

// foldMulIntoFullyConnected turns fc(x * c, w, b) into fc(x, w * c, b).
func foldMulIntoFullyConnected(r *rewrite.Rewriter, fc *ir.Op) bool {
	x, c := columnwise(fc, tfl.Mul)
	if x == nil || !isDense(fc) || floats(fc.In(1)) == nil || r.Ctx.Bool(keepMulBeforeFC) {
		return false
	}
	weights := scaleWeights(r, r.Const, fc.In(1), 1, kernels.Mul, c)
	return weights != nil && replaceOperands(r, fc, x, weights, fc.In(2))
}

// isBareProduct reports whether fc only multiplies floats: it has no bias and no activation.
func isBareProduct(fc *ir.Op) bool {
	return isDense(fc) && fc.In(2).IsNone() && !activated(fc) && isFloat(fc.Out(0)) &&
		fc.In(0).Type.Element() == fc.Type().Element() && fc.In(1).Type.Element() == fc.Type().Element()
}

// keepsRows reports whether fc's result has its input's shape, but for the last size.
func keepsRows(fc *ir.Op) bool {
	x := fc.In(0).Type
	return fc.Bool("keep_num_dims") || x.Rank() == 2 && x.Dim(1) != ir.Dynamic && x.Dim(1) == fc.In(1).Type.Dim(1)
}

// oneHotProductToLookup turns fc(one_hot(i), w) into embedding_lookup(i, transpose(w)).
// For an index out of range one_hot gives zeros and a lookup fails, so i must be known to be in range.
func oneHotProductToLookup(r *rewrite.Rewriter, fc *ir.Op) bool {
	hot, weights := fc.In(0).From(tfl.OneHot), fc.In(1)
	if hot == nil || !isBareProduct(fc) || !keepsRows(fc) || !weights.Type.Static() || fc.Type().Element() != ir.F32 {
		return false
	}
	indices, depth := hot.In(0), weights.Type.Dim(1)
	if axis := hot.Int("axis"); axis != -1 && axis != indices.Type.Rank() || !indices.Type.Holds(ir.IsI32) || !isBelow(indices, depth) ||
		!isUniform(hot.In(1), float64(depth), hot.Type()) || !isUniform(hot.In(2), 1, hot.Type()) || !isUniform(hot.In(3), 0, hot.Type()) {
		return false
	}
	table := transpose(r, weights, []int{1, 0})
	if indices.Type.Rank() == 1 {
		return become(r, fc, tfl.EmbeddingLookup, nil, indices, table)
	}
	n := indices.Type.Len()
	return n > 0 && fc.Type().Static() &&
		replaceByReshape(r, fc, r.New(tfl.EmbeddingLookup, fc.Type().WithShape(n, table.Type.Dim(1)), reshape(r, indices, n), table))
}

// isBelow reports whether every element of v is sure to be in [0, limit).
func isBelow(v *ir.Value, limit int) bool {
	arg := v.From(tfl.ArgMax, tfl.ArgMin)
	if arg == nil {
		return false
	}
	axes, ok := axesOf(arg.In(1), arg.In(0).Type)
	return ok && len(axes) == 1 && 0 < arg.In(0).Type.Dim(axes[0]) && arg.In(0).Type.Dim(axes[0]) <= limit
}

// outerProductToMul turns a fully_connected whose rows have one element into a mul, which broadcasts.
func outerProductToMul(r *rewrite.Rewriter, fc *ir.Op) bool {
	x, w := fc.In(0), floats(fc.In(1))
	return w != nil && w.Type.Dim(1) == 1 && x.Type.Dim(-1) == 1 && x.Type.Rank() <= maxBroadcastRank && isBareProduct(fc) && keepsRows(fc) &&
		become(r, fc, tfl.Mul, tfl.Fused("NONE"), x, r.Const(reshaped(w, w.Type.Len())))
}

// dropMaskBeforeFullyConnected turns select(c, fc(select(c, x, _)), y) into select(c, fc(x), y), on either
// side. The condition must choose whole rows: those that the inner select changes, the outer one discards.
func dropMaskBeforeFullyConnected(r *rewrite.Rewriter, sel *ir.Op) bool {
	condition := sel.In(0)
	for side := 1; side <= 2; side++ {
		fc := sel.In(side).From(tfl.FullyConnected)
		if fc == nil || !isDense(fc) || !fc.Out(0).HasOneUse() || !keepsRows(fc) {
			continue
		}
		mask := fc.In(0).From(tfl.SelectV2)
		if mask == nil || mask.In(0) != condition || condition.Type.Dim(-1) != 1 || !mask.Type().Static() || mask.In(side).Type != mask.Type() {
			continue
		}
		return replaceOperand(r, sel, side, copyOf(r, fc, fc.Type(), mask.In(side), fc.In(1), fc.In(2)))
	}
	return false
}
