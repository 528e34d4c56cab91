// Package flexfallback turns the tf ops that quantization is to leave alone into Flex ops.
package flexfallback

import (
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tf/nodedef"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// Pass is -quant-raise-flex-fallback.
var Pass = &passes.Pass{
	Name:    "quant-raise-flex-fallback",
	Doc:     "turn the tf ops that are not to be quantized into Flex ops",
	Options: []passes.Option{{Name: "mode", Default: "DEFAULT", Doc: "which ops stay: DEFAULT or LEGACY_INTEGER; all, if empty"}},
	Run:     run,
}

// The ops that stay: in both modes, and in one.
var (
	keptAlways = []*ir.OpDef{
		tf.Const, tf.Identity, tf.PartitionedCall, tf.StatefulPartitionedCall,
		tf.FakeQuantWithMinMaxArgs, tf.FakeQuantWithMinMaxVars, tf.FakeQuantWithMinMaxVarsPerChannel,
		tf.BiasAdd, tf.Conv2DBackpropInput, tf.Conv2D, tf.DepthwiseConv2dNative, tf.FusedBatchNormV3, tf.MatMul, tf.Relu6, tf.Relu,
	}
	keptIfLegacy = []*ir.OpDef{
		tf.Abs, tf.Add, tf.AddV2, tf.ArgMax, tf.AvgPool, tf.Bucketize, tf.ConcatV2, tf.GatherV2, tf.MaxPool, tf.Maximum, tf.Mean,
		tf.Minimum, tf.Mul, tf.Pad, tf.PadV2, tf.Reshape, tf.Softmax, tf.Sub, tf.Transpose,
	}
)

// fusible marks an op that stays because the converter will fuse it into a layer.
const fusible = "no_fallback"

var prepare = &rewrite.Set{Rules: [][]rewrite.Rule{{
	{Name: "identity-of-constant", Root: tf.Identity, Apply: identityOfConstant},
	{Name: "constant-bound-second", Roots: []*ir.OpDef{tf.Maximum, tf.Minimum}, Apply: constantSecond},
	{Name: "keep-relu1", Roots: []*ir.OpDef{tf.Maximum, tf.Minimum}, Apply: keepRelu1},
	{Name: "keep-bias", Roots: []*ir.OpDef{tf.AddV2, tf.Sub}, Apply: keepBias},
}}}

func run(c *passes.Context, fn *ir.Op) error {
	mode := c.Str("mode")
	if mode == "" {
		return nil
	}
	if mode != "DEFAULT" && mode != "LEGACY_INTEGER" {
		return fmt.Errorf("-%s: mode must be DEFAULT or LEGACY_INTEGER, but is '%s'", c.Pass.Name, mode)
	}
	if err := prepare.Greedily(c, fn); err != nil {
		return err
	}
	var b ir.Builder
	for op := range fn.Walk() {
		switch {
		// A custom op cannot hold regions, so those ops and their terminators stay too.
		case op.Def.Dialect() != "tf" || len(op.Regions) > 0 || op.Has(ir.Terminator):
		case op.Is(keptAlways...) || mode == "LEGACY_INTEGER" && op.Is(keptIfLegacy...):
		case op.Bool(fusible):
			op.SetAttr(fusible, nil)
		default:
			code, options, err := nodedef.Of(op).AsFlex()
			if err != nil {
				return op.Errorf("cannot be a flex op: %v", err)
			}
			attrs := ir.Dict{ir.Named("custom_code", ir.StringAttr(code)), ir.Named("custom_option", tfl.ConstBytes(options))}
			op.ReplaceWith(b.Before(op).Op(tfl.Custom, ir.TypesOf(op.Outs()), op.Ins(), attrs).Outs()...)
		}
	}
	return nil
}

func identityOfConstant(r *rewrite.Rewriter, op *ir.Op) bool {
	constant := op.In(0).From(tf.Const)
	return constant != nil && r.ReplaceOp(op, tf.Const, ir.Dict{ir.Named("value", constant.Attr("value"))})
}

func constantSecond(r *rewrite.Rewriter, op *ir.Op) bool {
	return op.In(0).Constant() != nil && op.In(1).Constant() == nil && r.Replace(op, op.Def, op.In(1), op.In(0))
}

// boundsAtOne reports whether op is a Maximum with -1 or a Minimum with 1.
func boundsAtOne(op *ir.Op) bool {
	if !op.Is(tf.Maximum, tf.Minimum) || op.In(1).From(tf.Const) == nil || op.In(1).Type.Len() != 1 {
		return false
	}
	return op.Is(tf.Maximum) && op.In(1).IsAll(-1) || op.Is(tf.Minimum) && op.In(1).IsAll(1)
}

func keep(r *rewrite.Rewriter, ops ...*ir.Op) bool {
	if !slices.ContainsFunc(ops, func(op *ir.Op) bool { return !op.Bool(fusible) }) {
		return false
	}
	for _, op := range ops {
		op.Attrs = ir.Dict{ir.Named(fusible, ir.UnitAttr{})}
		r.Changed(op)
	}
	return true
}

func keepRelu1(r *rewrite.Rewriter, op *ir.Op) bool {
	inner := op.In(0).Op()
	return boundsAtOne(op) && boundsAtOne(inner) && inner.Def != op.Def && keep(r, inner, op)
}

func keepBias(r *rewrite.Rewriter, op *ir.Op) bool {
	layer := op.In(0).From(tf.MatMul, tf.Conv2D, tf.DepthwiseConv2dNative, tf.Conv2DBackpropInput, tf.Conv3D, tf.Conv3DBackpropInputV2)
	return layer != nil && op.In(1).Constant() != nil && op.In(1).Type.Rank() == 1 && keep(r, op)
}
