package optimize

import (
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// OpOrder is -tfl-optimize-op-order.
var OpOrder = &passes.Pass{
	Name: "tfl-optimize-op-order",
	Doc:  "dequantize after the ops that pick elements, when fewer are left",
	Run:  func(c *passes.Context, fn *ir.Op) error { return opOrderRules.Greedily(c, fn) },
}

var opOrderRules = &rewrite.Set{Rules: [][]rewrite.Rule{{
	{Name: "dequantize-after-picking", Roots: pickers, Apply: dequantizeAfterPicking},
}}}

// pickers give some of the elements of their first operand, whatever those stand for.
var pickers = []*ir.OpDef{
	tfl.Gather, tfl.GatherND, tfl.Slice, tfl.StridedSlice, tfl.Reshape, tfl.Transpose, tfl.Squeeze, tfl.ExpandDims,
	tfl.ReduceMax, tfl.ReduceMin, tfl.MaxPool2D, tfl.ResizeNearestNeighbor,
}

// dequantizeAfterPicking turns pick(dequantize(x)) into dequantize(pick(x)), unless the result is known to be no smaller.
func dequantizeAfterPicking(r *rewrite.Rewriter, op *ir.Op) bool {
	x := argument(private(op.In(0)), tfl.Dequantize)
	if x == nil || !isQuantized(x) || perAxis(x.Type) || activated(op) || !kernelTakes(op.Def, 0, x.Type) ||
		x.Type.Static() && op.Type().Len() >= x.Type.Len() {
		return false
	}
	operands := op.Ins()
	operands[0] = x
	return become(r, op, tfl.Dequantize, nil, copyOf(r, op, op.Type().WithElement(x.Type.Element()), operands...))
}
