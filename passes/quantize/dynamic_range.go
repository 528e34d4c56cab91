package quantize

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/dialect/quantfork"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/canonical"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

// PrepareDynamicRange is -tfl-prepare-quantize-dynamic-range.
var PrepareDynamicRange = &passes.Pass{
	Name: "tfl-prepare-quantize-dynamic-range",
	Doc:  "store weights as int8 or float16, and leave activations float",
	Options: []passes.Option{
		{Name: "enable-dynamic-range-per-channel-quantization", Default: true, Doc: "give each channel a scale"},
		{Name: "enable-dynamic-range-per-channel-quantization-for-dense-layers", Default: true, Doc: "and those of fully_connected too"},
		{Name: "min-elements-for-weights", Default: 1024, Doc: "leave smaller weights float"},
		{Name: "enable-float16-quantization", Default: false, Doc: "store every float constant as float16 instead"},
		{Name: "enable-custom-op-quantization", Default: "", Doc: "the operands of custom ops that are weights, as in A=1-3,B=2"},
	},
	Run: prepareDynamicRange,
}

var (
	withoutStats = &rewrite.Set{NoFold: true, Rules: [][]rewrite.Rule{canonical.PlainConstants, {
		{Name: "drop-stats", Root: quantfork.Stats, Apply: func(r *rewrite.Rewriter, op *ir.Op) bool { return r.ReplaceWith(op, op.In(0)) }},
	}}}
	gathering = &rewrite.Set{}
)

func prepareDynamicRange(c *passes.Context, fn *ir.Op) error {
	if err := errors.Join(withoutStats.Convert(c, fn), gathering.Greedily(c, fn)); err != nil {
		return err
	}
	// The constants now start the function. They stay together, and what decodes them follows.
	first := fn.Body().First()
	for first.Has(ir.ConstantLike) {
		first = first.Next()
	}
	decoders := func(r *rewrite.Rewriter, constant *ir.Op) *ir.Builder {
		if r.After(constant); constant.Block() == first.Block() {
			r.SetPoint(first.Block(), first)
		}
		return &r.Builder
	}
	return (&rewrite.Set{NoFold: true, Rules: [][]rewrite.Rule{{
		{Name: "weights-to-float16", Root: std.Constant, Apply: func(r *rewrite.Rewriter, op *ir.Op) bool { return weightsToFloat16(r, op, decoders) }},
		{Name: "weights-to-int8", Root: std.Constant, Apply: func(r *rewrite.Rewriter, op *ir.Op) bool { return weightsToInt8(r.Ctx, decoders(r, op), op) }},
	}}}).Convert(c, fn)
}

// weightsToFloat16 halves a constant that tfl ops read.
func weightsToFloat16(r *rewrite.Rewriter, op *ir.Op, decoders func(*rewrite.Rewriter, *ir.Op) *ir.Builder) bool {
	a := floatConstant(op.Out(0))
	if a == nil || !r.Ctx.Bool("enable-float16-quantization") {
		return false
	}
	var shared *ir.Value
	changed := false
	decoded := func(halves *ir.DenseAttr) *ir.Value {
		stored := r.Before(op).Constant(std.Constant, halves)
		changed = true
		return decoders(r, op).New(tfl.Dequantize, a.Type, stored)
	}
	for use := range op.Out(0).Uses() {
		switch user := use.User(); {
		case !tfl.Owns(user) || user.Has(ir.Terminator) || user.Is(tfl.Quantize):
		case slices.Contains(tfl.InfoOf(user.Def).Stateful, use.Index()):
			// The runtime starts a state at zero whatever its constant says, but a dequantize would write to it.
			use.Set(decoded(ir.Splat(a.Type.WithElement(ir.F16), 0)))
		default:
			if shared == nil {
				shared = decoded(toFloat16(a))
			}
			use.Set(shared)
		}
	}
	return changed && (!op.Unused() || r.Erase(op))
}

// toFloat16 rounds a constant, and keeps finite values finite.
func toFloat16(a *ir.DenseAttr) *ir.DenseAttr {
	const largest = 65504
	floats := a.Compact()
	halves := tensor.New(tensor.F16, floats.Shape...)
	for i, x := range tensor.Values[float32](floats) {
		if !math.IsInf(float64(x), 0) {
			x = min(max(x, -largest), largest)
		}
		halves.SetFloat(i, float64(x))
	}
	if a.Splat {
		return ir.SplatOf(a.Type.WithElement(ir.F16), halves)
	}
	return ir.Dense(halves)
}

// weightsToInt8 puts a pair between a constant and each op that takes it as weights.
func weightsToInt8(c *passes.Context, b *ir.Builder, op *ir.Op) bool {
	v := op.Out(0)
	a := floatConstant(v)
	if a == nil || c.Bool("enable-float16-quantization") || a.Type.Len() < c.Int("min-elements-for-weights") {
		return false
	}
	byAxis := map[int]*ir.Value{}
	for _, use := range slices.Collect(v.Uses()) {
		user := use.User()
		if !takesWeights(c, user, use.Index()) {
			continue
		}
		axis, info := -1, tfl.InfoOf(user.Def)
		if info.Weights != nil && c.Bool("enable-dynamic-range-per-channel-quantization") &&
			(!user.Is(tfl.FullyConnected) || c.Bool("enable-dynamic-range-per-channel-quantization-for-dense-layers")) {
			axis = info.Weights.Axis
		}
		if byAxis[axis] == nil {
			elem := weightScheme(8, false).over(rangesOf(a, axis))
			if elem == nil {
				return false
			}
			byAxis[axis] = newPair(b, v, elem, false)
		}
		if use.Set(byAxis[axis]); info.Quant.Has(tfl.AsymmetricInputs) {
			user.SetAttr("asymmetric_quantize_inputs", ir.BoolAttr(true))
		}
	}
	return len(byAxis) > 0
}

func takesWeights(c *passes.Context, op *ir.Op, operand int) bool {
	if list, found := customOption(c, "enable-custom-op-quantization", op); found {
		return slices.Contains(strings.Split(list, "-"), strconv.Itoa(operand))
	}
	// A kernel of several weights needs them all quantized, or none.
	weights := tfl.InfoOf(op.Def).DynamicRange
	return slices.Contains(weights, operand) && !slices.ContainsFunc(weights, func(i int) bool {
		if i >= op.NumIn() || op.In(i).IsNone() || dequantized(op.In(i)) != nil {
			return false
		}
		return floatConstant(op.In(i)) == nil || op.In(i).Type.Len() < c.Int("min-elements-for-weights")
	})
}
