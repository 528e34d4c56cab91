package quantize

import (
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// This file is numeric-verify: each quantized op keeps a float twin, and tfl.NumericVerify compares the two.

type twins struct {
	ir.Builder
	wholeModel bool
	of         map[*ir.Op]*ir.Op
	isTwin     map[*ir.Op]bool
}

// verifyingFusions gives every op without effects a twin. Those that nothing comes to compare with are dead.
func verifyingFusions(c *passes.Context, fn *ir.Op) *rewrite.Set {
	t := &twins{wholeModel: c.Bool("whole-model-verify"), of: map[*ir.Op]*ir.Op{}, isTwin: map[*ir.Op]bool{}}
	for op := range fn.Walk() {
		if op.Has(ir.Pure) && !op.Has(ir.Terminator) && op.NumIn() > 0 && len(op.Regions) == 0 && !op.Is(tfl.Quantize, tfl.Dequantize) {
			operands := op.Ins()
			for i, v := range operands {
				operands[i] = t.unrounded(v)
			}
			t.of[op] = t.Before(op).Bare(op.Def, ir.TypesOf(op.Outs()), operands, op.Attrs)
			t.isTwin[t.of[op]] = true
		}
	}
	return &rewrite.Set{NoFold: true, Rules: [][]rewrite.Rule{cancelling, {{
		Name:  "use-verified-kernel",
		Apply: func(r *rewrite.Rewriter, op *ir.Op) bool { return !t.isTwin[op] && useQuantizedKernel(r, op, t.of[op]) },
	}}}}
}

// unrounded returns what a twin reads in place of v.
func (t *twins) unrounded(v *ir.Value) *ir.Value {
	x := v
	for x.From(tfl.Quantize, tfl.Dequantize) != nil {
		x = x.Op().In(0)
	}
	switch twin := t.of[x.Op()]; {
	case x.Type != v.Type:
		return v
	case x.Constant() != nil:
		return x
	case twin != nil && t.wholeModel:
		return twin.Out(x.Index())
	}
	return v
}

func compare(r *rewrite.Rewriter, fused, twin *ir.Op) {
	attrs := ir.NewDict(
		ir.Named("tolerance", ir.F32Attr(r.Ctx.Float("error-tolerance"))),
		ir.Named("log_if_failed", ir.BoolAttr(r.Ctx.Bool("log-if-failed"))))
	for i := range fused.NumOut() {
		if reference := twin.Out(i); isFloat(reference) && !isFloat(fused.Out(i)) {
			r.After(fused).NewWith(tfl.NumericVerify, reference.Type, attrs, fused.Out(i), reference)
		}
	}
}
