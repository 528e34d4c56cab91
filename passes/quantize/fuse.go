package quantize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// Quantize is -tfl-quantize.
var Quantize = &passes.Pass{
	Name: "tfl-quantize",
	Doc:  "fold quantize and dequantize pairs into the ops between them, and round constants",
	Options: []passes.Option{
		{Name: "enable-dynamic-range-quantization", Default: false, Doc: "quantize weights alone, for hybrid kernels"},
		{Name: "enable-weight-only-quantization", Default: false, Doc: "with that, keep the float kernels"},
		{Name: "enable-custom-op-weight-only", Default: "", Doc: "with that, A=false gives custom op A its weights quantized"},
		{Name: "ops-blocklist", Default: "", Doc: "kinds of op to leave float"},
		{Name: "locs-blocklist", Default: "", Doc: "names of locations to leave float"},
		{Name: "legacy-quantize", Default: false, Doc: "round constants in single precision"},
		{Name: "numeric-verify", Default: false, Doc: "compare each quantized op with its float twin at run time"},
		{Name: "whole-model-verify", Default: false, Doc: "feed each twin from the other twins"},
		{Name: "error-tolerance", Default: 5.0, Doc: "how many steps the two may differ by"},
		{Name: "log-if-failed", Default: false, Doc: "report a difference instead of returning it"},
	},
	Run: func(c *passes.Context, fn *ir.Op) error {
		set := fusions
		if c.Bool("numeric-verify") {
			set = verifyingFusions(c, fn)
		}
		if err := set.Convert(c, fn); err != nil {
			return err
		}
		// Rounding loses a constant's floats, so it comes after all that may still want them.
		if err := leftovers.Greedily(c, fn); err != nil {
			return err
		}
		return rounding.Greedily(c, fn)
	},
}

var (
	cancelling = []rewrite.Rule{{Name: "cancel-dequantize", Root: tfl.Quantize, Apply: cancelDequantize}}

	fusions = &rewrite.Set{NoFold: true, Rules: [][]rewrite.Rule{cancelling, {
		{Name: "use-hybrid-kernel", Apply: useHybridKernel},
		{Name: "use-quantized-kernel", Apply: func(r *rewrite.Rewriter, op *ir.Op) bool { return useQuantizedKernel(r, op, nil) }},
	}}}
	leftovers = &rewrite.Set{Rules: [][]rewrite.Rule{{
		{Name: "read-quantized-weights", Roots: []*ir.OpDef{tfl.TransposeConv, tfl.EmbeddingLookup}, Apply: readQuantizedWeights},
		{Name: "keep-float-constant", Root: tfl.Dequantize, Apply: keepFloatConstant},
	}}}
	rounding = &rewrite.Set{Rules: [][]rewrite.Rule{{
		{Name: "round-constant", Root: tfl.Quantize, Apply: roundConstant},
	}}}
)

func weightsAlone(c *passes.Context) bool { return c.Bool("enable-dynamic-range-quantization") }

func blocked(c *passes.Context, op *ir.Op) bool {
	given := op.Loc.Given
	return slices.Contains(c.List("ops-blocklist"), op.Name()) ||
		given != nil && given.Kind == ir.NameLocation && slices.Contains(c.List("locs-blocklist"), given.Name)
}

// cancelDequantize turns quantize(dequantize(x)) into x, if that has its type.
func cancelDequantize(r *rewrite.Rewriter, op *ir.Op) bool {
	x := dequantized(op.In(0))
	return x != nil && x.Type == op.Type() && r.ReplaceWith(op, x)
}

// useQuantizedKernel turns quantize(op(dequantize(x), ...)) into op(x, ...), if every float operand and result is in a pair.
// If there is a twin, the results are compared with its own.
func useQuantizedKernel(r *rewrite.Rewriter, op *ir.Op, twin *ir.Op) bool {
	if !quantizable(op) || op.Has(ir.ConstantLike) || op.Is(tfl.NumericVerify) || weightsAlone(r.Ctx) || blocked(r.Ctx, op) {
		return false
	}
	operands, results, changed := op.Ins(), ir.TypesOf(op.Outs()), false
	for i, v := range operands {
		if stored := dequantized(v); stored != nil {
			operands[i], changed = stored, true
		} else if isFloat(v) {
			return false
		}
	}
	for i := range results {
		if v := op.Out(i); !isFloat(v) {
			continue
		} else if q := onlyUser(v, tfl.Quantize); q != nil {
			results[i], changed = q.Type(), true
		} else if first := slices.IndexFunc(operands, func(v *ir.Value) bool { return v.Type.Holds(ir.IsQuant) }); v.Unused() && keepsScale(op) && first >= 0 {
			results[i] = v.Type.WithElement(operands[first].Type.Element())
		} else if !op.Bool("_support_output_type_float_in_quantized_op") {
			return false
		}
	}
	if !changed {
		return false
	}
	r.After(op)
	fused := r.Bare(op.Def, results, operands, op.Attrs)
	for _, region := range op.Regions {
		r.CloneRegion(fused.AddRegion(nil), region, ir.Mapping{})
	}
	if ir.VerifyOp(fused) != nil || !kernelAccepts(fused) {
		return false
	}
	if twin != nil {
		compare(r, fused, twin)
	}
	for i, v := range op.Outs() {
		if q := onlyUser(v, tfl.Quantize); q != nil && isFloat(v) {
			r.ReplaceWith(q, fused.Out(i))
		} else {
			r.ReplaceUses(v, fused.Out(i))
		}
	}
	// As upstream does, leave the float form of such an op for -tfl-post-quantize to delete.
	return wrapsUnknownFunction(op) || r.Erase(op)
}

// kernelAccepts checks what the verifier does not know of quantized kernels.
func kernelAccepts(op *ir.Op) bool {
	if isFullLSTM(op) {
		return hiddenQuantization(op) != nil
	}
	if tfl.Owns(op) && slices.ContainsFunc(op.Ins(), func(v *ir.Value) bool { return v.Type.Holds(ir.IsQ16) }) && tfl.VerifyRuntime(op) != nil {
		return false
	}
	if !keepsScale(op) || tfl.InfoOf(op.Def).Quant.Has(tfl.SameScale) {
		return true
	}
	rescaled := func(v *ir.Value) bool { return v.Type.Holds(ir.IsQuant) && v.Type.Element() != op.Type().Element() }
	return !slices.ContainsFunc(op.Ins(), rescaled)
}

// wrapsUnknownFunction reports whether op wraps only undeclared ops that are said to be plain arithmetic.
func wrapsUnknownFunction(op *ir.Op) bool {
	if !op.Is(tfl.CustomTF) || op.Str("_tfl_quant_trait") != "fully_quantizable" {
		return false
	}
	for inner := range op.Walk() {
		if inner != op && !inner.Has(ir.Undeclared|ir.Terminator) {
			return false
		}
	}
	return true
}

// useHybridKernel hands quantized weights to a kernel that quantizes its float input as it runs.
func useHybridKernel(r *rewrite.Rewriter, op *ir.Op) (changed bool) {
	c, info := r.Ctx, tfl.InfoOf(op.Def)
	weightOnly, custom := customOption(c, "enable-custom-op-weight-only", op)
	if !weightsAlone(c) || c.Bool("enable-weight-only-quantization") || !info.Quant.Has(tfl.HybridKernel) && weightOnly != "false" || blocked(c, op) {
		return false
	}
	for i := range op.NumIn() {
		if stored := dequantized(op.In(i)); stored != nil && stored.Type.Holds(ir.IsQ4|ir.IsQ8) && (custom || slices.Contains(info.DynamicRange, i)) {
			changed = r.SetIn(op, i, stored)
		}
	}
	return changed
}

// readQuantizedWeights drops the dequantize before the weights of a kernel that can dequantize them itself.
func readQuantizedWeights(r *rewrite.Rewriter, op *ir.Op) bool {
	const weights = 1
	stored := dequantized(op.In(weights))
	return stored != nil && isFloat(op.Out(0)) && !blocked(r.Ctx, op) && r.SetIn(op, weights, stored)
}

// keepFloatConstant drops a constant's pair that no kernel took, unless it clips or is there to shrink the model.
func keepFloatConstant(r *rewrite.Rewriter, op *ir.Op) bool {
	q := op.In(0).From(tfl.Quantize)
	if q == nil || weightsAlone(r.Ctx) {
		return false
	}
	a, params := floatConstant(q.In(0)), q.Type().Quantization()
	return a != nil && params != nil && a.Type == op.Type() && !clips(a, params) && r.ReplaceWith(op, r.Constant(tfl.Const, a))
}

// roundConstant turns quantize(constant) into a quantized constant.
func roundConstant(r *rewrite.Rewriter, op *ir.Op) bool {
	a, _ := op.In(0).Constant().(*ir.DenseAttr)
	q := op.Type().Quantization()
	if a == nil || q == nil || a.Type.Elem != ir.F32 {
		return false
	}
	value := stored(a, q, r.Ctx.Bool("legacy-quantize"))
	return value != nil && r.ReplaceOp(op, tfl.QConst, ir.NewDict(
		ir.Named("qtype", ir.TypeAttr{Type: op.Type()}), ir.Named("value", value), ir.Named(volatileAttr, op.Attr(volatileAttr))))
}
