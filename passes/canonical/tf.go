package canonical

import (
	"math"
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

// TF is the rules for tf ops.
var TF = []rewrite.Rule{
	// Old ops become their successors.
	{Name: "tf-add-to-v2", Root: tf.Add, Apply: tfAddToV2},
	{Name: "tf-bias-add-v1", Root: tf.BiasAddV1, Apply: tfBiasAddV1},
	{Name: "tf-concat-to-v2", Root: tf.Concat, Apply: tfConcatToV2},
	{Name: "tf-gather-to-v2", Root: tf.Gather, Apply: tfGatherToV2},
	{Name: "tf-batch-norm-to-v3", Roots: []*ir.OpDef{tf.FusedBatchNorm, tf.FusedBatchNormV2}, Apply: tfBatchNormToV3},
	{Name: "tf-batch-matmul-of-matrices", Roots: []*ir.OpDef{tf.BatchMatMul, tf.BatchMatMulV2}, Apply: tfBatchMatMulOfMatrices},
	{Name: "tf-batch-matmul-to-v2", Root: tf.BatchMatMul, Apply: tfBatchMatMulToV2},

	{Name: "tf-add-of-neg", Root: tf.AddV2, Apply: tfAddOfNeg},
	{Name: "tf-sub-of-neg", Root: tf.Sub, Apply: tfSubOfNeg},
	{Name: "tf-square-of-sub", Root: tf.Square, Apply: tfSquareOfSub},
	{Name: "tf-div-by-sqrt", Roots: []*ir.OpDef{tf.Div, tf.RealDiv}, Apply: tfDivBySqrt},
	{Name: "tf-div-by-constant", Root: tf.RealDiv, Apply: tfDivByConstant},
	{Name: "tf-log-of-softmax", Root: tf.Log, Apply: tfLogOfSoftmax},
	{Name: "tf-log-of-one-plus", Root: tf.Log, Apply: tfLogOfOnePlus},
	{Name: "tf-maximum-to-relu", Root: tf.Maximum, Apply: tfMaximumToRelu},
	{Name: "tf-relu-of-minimum", Root: tf.Relu, Apply: tfReluOfMinimum},
	{Name: "tf-not-of-comparison", Root: tf.LogicalNot, Apply: tfNotOfComparison},
	{Name: "tf-equality-that-broadcasts", Roots: []*ir.OpDef{tf.Equal, tf.NotEqual}, Apply: tfEqualityThatBroadcasts},

	TFReshapeOfReshape,
	{Name: "tf-reshape-to-own-shape", Root: tf.Reshape, Apply: tfReshapeToOwnShape},
	{Name: "tf-pack-of-one", Root: tf.Pack, Apply: tfPackOfOne},
	{Name: "tf-split-shape-n", Root: tf.ShapeN, Apply: tfSplitShapeN},
}

// TFReshapeOfReshape skips the first of two reshapes.
var TFReshapeOfReshape = rewrite.Rule{Name: "tf-reshape-of-reshape", Root: tf.Reshape, Apply: tfReshapeOfReshape}

// tfBecome replaces op by one of another kind in the same place, if that kind takes such operands.
func tfBecome(r *rewrite.Rewriter, op *ir.Op, def *ir.OpDef, attrs ir.Dict, operands ...*ir.Value) bool {
	v := r.NewWith(def, op.Type(), ir.NewDict(append(tf.Placement(op), attrs...)...), operands...)
	return ir.VerifyOp(v.Op()) == nil && r.ReplaceWith(op, v)
}

// tfSettings returns the inherent attributes that def shares with op, with the defaults spelled out.
func tfSettings(op *ir.Op, def *ir.OpDef) ir.Dict {
	var attrs ir.Dict
	for _, a := range def.Attrs {
		attrs = append(attrs, ir.Named(a.Name, op.Attr(a.Name)))
	}
	return attrs
}

func tfAddToV2(r *rewrite.Rewriter, op *ir.Op) bool {
	return tfBecome(r, op, tf.AddV2, nil, op.Ins()...)
}

func tfBiasAddV1(r *rewrite.Rewriter, op *ir.Op) bool {
	return tfBecome(r, op, tf.BiasAdd, ir.Dict{ir.Named("data_format", ir.StringAttr("NHWC"))}, op.Ins()...)
}

func tfConcatToV2(r *rewrite.Rewriter, op *ir.Op) bool {
	return tfBecome(r, op, tf.ConcatV2, nil, append(op.Ins()[1:], op.In(0))...)
}

func tfGatherToV2(r *rewrite.Rewriter, op *ir.Op) bool {
	axis := tf.Builder{Builder: &r.Builder}.Int(ir.I32, 0)
	return tfBecome(r, op, tf.GatherV2, ir.Dict{ir.Named("batch_dims", ir.I64Attr(0))}, op.In(0), op.In(1), axis)
}

func tfBatchNormToV3(r *rewrite.Rewriter, op *ir.Op) bool {
	types := append(ir.TypesOf(op.Outs()), ir.UnrankedTensor(ir.F32))
	return r.ReplaceWith(op, r.Op(tf.FusedBatchNormV3, types, op.Ins(), op.Attrs).Outs()...)
}

// tfBatchMatMulOfMatrices leaves complex numbers alone, whose adjoint is no mere transpose.
func tfBatchMatMulOfMatrices(r *rewrite.Rewriter, op *ir.Op) bool {
	if op.In(0).Type.Rank() != 2 || op.In(1).Type.Rank() != 2 || op.Type().Holds(ir.IsComplex) {
		return false
	}
	return tfBecome(r, op, tf.MatMul, ir.Dict{
		ir.Named("transpose_a", op.Attr("adj_x")), ir.Named("transpose_b", op.Attr("adj_y")),
		ir.Named("grad_a", op.Attr("grad_x")), ir.Named("grad_b", op.Attr("grad_y")),
	}, op.Ins()...)
}

// tfBatchMatMulToV2 needs static shapes: V2 broadcasts batches that the old op refuses.
func tfBatchMatMulToV2(r *rewrite.Rewriter, op *ir.Op) bool {
	return op.In(0).Type.Static() && op.In(1).Type.Static() &&
		tfBecome(r, op, tf.BatchMatMulV2, tfSettings(op, tf.BatchMatMulV2), op.Ins()...)
}

func tfAddOfNeg(r *rewrite.Rewriter, op *ir.Op) bool {
	for i := range 2 {
		if neg := op.In(i).From(tf.Neg); neg != nil {
			return tfBecome(r, op, tf.Sub, nil, op.In(1-i), neg.In(0))
		}
	}
	return false
}

func tfSubOfNeg(r *rewrite.Rewriter, op *ir.Op) bool {
	neg := op.In(1).From(tf.Neg)
	return neg != nil && tfBecome(r, op, tf.AddV2, nil, op.In(0), neg.In(0))
}

// tfSquareOfSub leaves complex numbers alone, for which SquaredDifference is |x - y|².
func tfSquareOfSub(r *rewrite.Rewriter, op *ir.Op) bool {
	sub := op.In(0).From(tf.Sub)
	return sub != nil && !op.Type().Holds(ir.IsComplex) && tfBecome(r, op, tf.SquaredDifference, nil, sub.Ins()...)
}

func tfDivBySqrt(r *rewrite.Rewriter, op *ir.Op) bool {
	sqrt := op.In(1).From(tf.Sqrt)
	return sqrt != nil && tfBecome(r, op, tf.Mul, nil, op.In(0), r.NewWith(tf.Rsqrt, sqrt.Type(), tf.Placement(op), sqrt.In(0)))
}

// tfDivByConstant multiplies by the reciprocal, if that neither overflows nor loses digits.
func tfDivByConstant(r *rewrite.Rewriter, op *ir.Op) bool {
	divisor := op.In(1).Dense()
	if divisor == nil || !divisor.Type.Holds(ir.IsF32|ir.IsF64) {
		return false
	}
	by := divisor.Compact()
	if slices.ContainsFunc(by.Floats(), func(x float64) bool { return !(0x1p-126 <= math.Abs(x) && math.Abs(x) <= 0x1p126) }) {
		return false
	}
	inverse := ir.Compute(func(k *kernels.Context) *tensor.Tensor { return k.Unary(kernels.Reciprocal, by) })
	if inverse == nil {
		return false
	}
	factor := ir.Dense(inverse)
	if divisor.Splat {
		factor = ir.SplatOf(divisor.Type, inverse)
	}
	return tfBecome(r, op, tf.Mul, nil, op.In(0), r.Constant(tf.Const, factor))
}

func tfLogOfSoftmax(r *rewrite.Rewriter, op *ir.Op) bool {
	softmax := op.In(0).From(tf.Softmax)
	return softmax != nil && tfBecome(r, op, tf.LogSoftmax, nil, softmax.In(0))
}

// tfWithScalar returns the first operand of op, which may be nil, if the second is the one number given.
func tfWithScalar(op *ir.Op, number float64) *ir.Value {
	if op == nil || !op.In(1).IsAll(number) || op.In(1).Type.Len() != 1 || !tf.NeverStretches(op.In(1).Type, op.In(0).Type) {
		return nil
	}
	return op.In(0)
}

func tfLogOfOnePlus(r *rewrite.Rewriter, op *ir.Op) bool {
	x := tfWithScalar(op.In(0).From(tf.AddV2), 1)
	return x != nil && tfBecome(r, op, tf.Log1p, nil, x)
}

func tfMaximumToRelu(r *rewrite.Rewriter, op *ir.Op) bool {
	x := tfWithScalar(op, 0)
	return x != nil && x.Type.Holds(ir.IsFloat) && tfBecome(r, op, tf.Relu, nil, x)
}

func tfReluOfMinimum(r *rewrite.Rewriter, op *ir.Op) bool {
	x := tfWithScalar(op.In(0).From(tf.Minimum), 6)
	return x != nil && x.Type.Holds(ir.IsFloat) && tfBecome(r, op, tf.Relu6, nil, x)
}

// tfNotOfComparison takes the opposite comparison. As upstream, it takes floats to be ordered, and so not NaN.
func tfNotOfComparison(r *rewrite.Rewriter, op *ir.Op) bool {
	opposites := [...]*ir.OpDef{tf.Equal, tf.NotEqual, tf.Less, tf.GreaterEqual, tf.Greater, tf.LessEqual}
	comparison := op.In(0).From(opposites[:]...)
	if comparison == nil {
		return false
	}
	opposite := opposites[slices.Index(opposites[:], comparison.Def)^1]
	return tfBecome(r, op, opposite, tfSettings(comparison, opposite), comparison.Ins()...)
}

// tfEqualityThatBroadcasts drops the provision for shapes that do not broadcast where they must.
func tfEqualityThatBroadcasts(r *rewrite.Rewriter, op *ir.Op) bool {
	if op.Bool("incompatible_shape_error") || !tf.AlwaysBroadcast(op.In(0).Type, op.In(1).Type) {
		return false
	}
	op.SetAttr("incompatible_shape_error", ir.BoolAttr(true))
	return r.Changed(op)
}

func tfReshapeOfReshape(r *rewrite.Rewriter, op *ir.Op) bool {
	inner := op.In(0).From(tf.Reshape)
	return inner != nil && tfBecome(r, op, tf.Reshape, nil, inner.In(0), op.In(1))
}

func tfReshapeToOwnShape(r *rewrite.Rewriter, op *ir.Op) bool {
	x, shape := op.In(0), op.In(1).From(tf.Shape)
	return shape != nil && shape.In(0) == x && x.Type == op.Type() && r.ReplaceWith(op, x)
}

func tfPackOfOne(r *rewrite.Rewriter, op *ir.Op) bool {
	return op.NumIn() == 1 && op.In(0).Type.Static() && op.Type().Static() &&
		tfBecome(r, op, tf.Reshape, nil, op.In(0), tf.Builder{Builder: &r.Builder}.Ints(ir.I32, op.Type().Shape...))
}

// tfSplitShapeN gives each static operand a Shape of its own, which folds.
func tfSplitShapeN(r *rewrite.Rewriter, op *ir.Op) bool {
	var rest []*ir.Value
	var types []*ir.Type
	results := make([]*ir.Value, op.NumOut())
	for i, x := range op.Ins()[:len(results)] {
		if x.Type.Static() || op.NumIn() == 1 {
			results[i] = r.New(tf.Shape, op.Out(i).Type, x)
		} else {
			rest, types = append(rest, x), append(types, op.Out(i).Type)
		}
	}
	if len(rest) == len(results) {
		return false
	}
	dynamic := r.Op(tf.ShapeN, types, rest, tf.Placement(op)).Outs()
	for i := range results {
		if results[i] == nil {
			results[i], dynamic = dynamic[0], dynamic[1:]
		}
	}
	return r.ReplaceWith(op, results...)
}
