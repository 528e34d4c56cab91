package prepare

import (
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
)

var norms = []rewrite.Rule{
	{Name: "expand-batch-norm", Roots: []*ir.OpDef{tf.FusedBatchNorm, tf.FusedBatchNormV2, tf.FusedBatchNormV3}, Apply: expandBatchNorm},
	{Name: "expand-global-normalization", Root: tf.BatchNormWithGlobalNormalization, Apply: expandGlobalNormalization},
}

func inverseDeviation(b tf.Builder, variance *ir.Value, epsilon float64) *ir.Value {
	return b.Call(tf.Rsqrt, b.Call(tf.Add, variance, b.Scalar(variance, epsilon)))
}

// affine replaces op's first result by x·factor + (offset - mean·factor), in
// which all but one product and one sum fold if the statistics are constants.
func affine(r *rewrite.Rewriter, op *ir.Op, factor, mean, offset *ir.Value) bool {
	b := builder(r)
	scaled := b.Call(tf.Mul, op.In(0), factor)
	return r.ReplaceUses(op.Out(0), r.New(tf.Add, op.Type(), scaled, b.Call(tf.Sub, offset, b.Call(tf.Mul, mean, factor)))) && r.Erase(op)
}

// alongChannels reports whether each of vectors could have an element of x's type for each of x's channels.
func alongChannels(x *ir.Value, vectors ...*ir.Value) bool {
	channels := x.Type.WithShape(x.Type.Dim(-1))
	return !slices.ContainsFunc(vectors, func(v *ir.Value) bool {
		return v.Type.Element() != channels.Elem || !ir.CompatibleShapes(v.Type, channels)
	})
}

func expandBatchNorm(r *rewrite.Rewriter, op *ir.Op) bool {
	x, scale, offset, mean, variance := op.In(0), op.In(1), op.In(2), op.In(3), op.In(4)
	if !takesFloats(r, x) || tf.ChannelsFirst(op) || !alongChannels(x, scale, offset) ||
		slices.ContainsFunc(op.Outs()[1:], func(v *ir.Value) bool { return !v.Unused() }) {
		return false
	}
	b := builder(r)
	if op.Bool("is_training") {
		others := b.Ints(ir.I32, shapes.Iota(len(op.Str("data_format"))-1)...)
		mean = b.Reduce(tf.Mean, x, others, false)
		variance = b.Reduce(tf.Mean, b.Call(tf.SquaredDifference, x, mean), others, false)
	} else if !alongChannels(x, mean, variance) {
		return false
	}
	return affine(r, op, b.Call(tf.Mul, scale, inverseDeviation(b, variance, op.Float("epsilon"))), mean, offset)
}

func expandGlobalNormalization(r *rewrite.Rewriter, op *ir.Op) bool {
	if !op.Type().Holds(ir.IsFloat) || !alongChannels(op.In(0), op.Ins()[1:]...) {
		return false
	}
	b := builder(r)
	factor := inverseDeviation(b, op.In(2), op.Float("variance_epsilon"))
	if op.Bool("scale_after_normalization") {
		factor = b.Call(tf.Mul, factor, op.In(4))
	}
	return affine(r, op, factor, op.In(1), op.In(3))
}
