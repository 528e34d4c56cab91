package quantfork

import (
	"github.com/assay/assay/ir"
)

func verifyStats(op *ir.Op) error {
	arg, layer := op.In(0).Type, ir.AttrType(op.Attr("layerStats"))
	switch {
	case !arg.IsTensor():
		return op.Errorf("arg needs to be tensor type.")
	case !layer.Holds(ir.IsFloat):
		return op.Errorf("layerStats must have a floating point element type")
	case layer.Rank() != 1 || layer.Dim(0) != 2:
		return op.Errorf("layerStats must have shape [2]")
	}
	switch axes := ir.AttrType(op.Attr("axisStats")); {
	case axes == nil:
	case op.Attr("axis") == nil:
		return op.Errorf("axis must be specified for axisStats")
	case !axes.Holds(ir.IsFloat):
		return op.Errorf("axisStats must have a floating point element type")
	case axes.Rank() != 2 || axes.Dim(1) != 2:
		return op.Errorf("axisStats must have shape [N,2] where N = the slice size defined by the axis dim")
	}
	return nil
}

func verifyRegion(op *ir.Op) error {
	if len(op.Attr("input_specs").(ir.ArrayAttr)) != op.NumIn() || len(op.Attr("output_specs").(ir.ArrayAttr)) != op.NumOut() {
		return op.Errorf("has unmatched operands/results number and spec attributes number")
	}
	return nil
}
