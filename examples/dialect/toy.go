// Package toy shows a dialect and a pass of one's own, in an opt command of one's own.
package toy

import (
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/opt"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/generic"
	"github.com/assay/assay/passes/rewrite"
)

var floats = &ir.Constraint{Elems: ir.IsF32, Summary: "tensor of 32-bit floats"}

// Scale multiplies a tensor by a number: toy.scale %x by 2.0 : tensor<4xf32>.
var Scale = &ir.OpDef{
	Name:   "toy.scale",
	Traits: ir.Pure | ir.SameType,
	In:     []ir.Port{{Name: "x", Type: floats}},
	Out:    []ir.Port{{Name: "y", Type: floats}},
	Attrs:  []ir.AttrDef{{Name: "factor", Kind: ir.AnyF32}},
	Syntax: &ir.Syntax{Format: "x 'by' factor ATTRS ':' @same_operands_and_result_type"},
	Fold: func(op *ir.Op) []ir.Folded {
		if op.Float("factor") != 1 {
			return nil
		}
		return ir.FoldTo(op, op.In(0))
	},
}

// Simplify is the pass -toy-simplify.
var Simplify = &passes.Pass{
	Name: "toy-simplify",
	Doc:  "merge consecutive scalings",
	Run:  rewrite.Greedily([]rewrite.Rule{{Name: "merge-scales", Root: Scale, Apply: mergeScales}}),
}

// mergeScales turns scale(scale(x, a), b) into scale(x, a*b).
func mergeScales(r *rewrite.Rewriter, outer *ir.Op) bool {
	inner := outer.In(0).From(Scale)
	if inner == nil {
		return false
	}
	factor := ir.F32Attr(inner.Float("factor") * outer.Float("factor"))
	return r.ReplaceOp(outer, Scale, ir.NewDict(ir.Named("factor", factor)), inner.In(0))
}

// Opt is the toy-opt command.
var Opt = opt.Tool{
	Dialects: append(std.Dialects(), &ir.Dialect{Name: "toy", Ops: [][]*ir.OpDef{{Scale}}}),
	Passes:   passes.List{Simplify, generic.CSE},
}
