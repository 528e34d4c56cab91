package quantize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// DecomposeHybrid is -tfl-decompose-hybrid-quantization.
var DecomposeHybrid = &passes.Pass{
	Name: "tfl-decompose-hybrid-quantization",
	Doc:  "make layers that mix float and quantized values compute in floats",
	Run: rewrite.Greedily([]rewrite.Rule{{
		Name:  "hybrid-to-float",
		Roots: []*ir.OpDef{tfl.Conv2D, tfl.Conv3D, tfl.DepthwiseConv2D, tfl.FullyConnected, tfl.TransposeConv},
		Apply: hybridToFloat,
	}}),
}

// hybridToFloat dequantizes a mixed layer's operands, and quantizes its results afterwards.
func hybridToFloat(r *rewrite.Rewriter, op *ir.Op) bool {
	all := append(op.Ins(), op.Outs()...)
	if !slices.ContainsFunc(all, isFloat) || !slices.ContainsFunc(all, func(v *ir.Value) bool { return v.Type.Holds(ir.IsQuant) }) {
		return false
	}
	operands, types := op.Ins(), ir.TypesOf(op.Outs())
	for i, v := range operands {
		if v.Type.Holds(ir.IsQuant) {
			operands[i] = r.New(tfl.Dequantize, v.Type.WithElement(ir.F32), v)
		}
	}
	for i, t := range types {
		if t.Holds(ir.IsQuant) {
			types[i] = t.WithElement(ir.F32)
		}
	}
	results := r.Op(op.Def, types, operands, op.Attrs).Outs()
	for i, v := range results {
		if t := op.Out(i).Type; t != v.Type {
			results[i] = newQuantize(&r.Builder, v, t.Element(), false)
		}
	}
	return r.ReplaceWith(op, results...)
}
