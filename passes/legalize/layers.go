package legalize

import (
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

var layers = []conversion{
	{"legalize-matmul", tf.MatMul, matMul},
	{"legalize-batch-matmul", tf.BatchMatMul, batchMatMul},
	{"legalize-batch-matmul-v2", tf.BatchMatMulV2, batchMatMul},
	{"legalize-batch-matmul-v3", tf.BatchMatMulV3, batchMatMul},
	{"legalize-transpose-conv", tf.Conv2DBackpropInput, transposeConv},
	{"legalize-conv-3d", tf.Conv3D, conv3D},
	{"legalize-conv-3d-transpose", tf.Conv3DBackpropInputV2, conv3DTranspose},
	{"legalize-average-pool", tf.AvgPool, pool},
	{"legalize-max-pool", tf.MaxPool, pool},
	{"legalize-max-pool-v2", tf.MaxPoolV2, pool},
	{"legalize-resize-bilinear", tf.ResizeBilinear, resizeBilinear},
	{"legalize-approx-top-k", tf.ApproxTopK, approxTopK},
	{"legalize-non-max-suppression-v4", tf.NonMaxSuppressionV4, nonMaxSuppression},
	{"legalize-non-max-suppression-v5", tf.NonMaxSuppressionV5, nonMaxSuppression},
}

// transposed leaves a constant as it is, for a later pass to fold or to quantize.
func (b builder) transposed(x *ir.Value, perm ...int) *ir.Value {
	shape := make([]int, len(perm))
	for i, axis := range perm {
		shape[i] = x.Type.Dim(axis)
	}
	return b.New(tfl.Transpose, x.Type.WithShape(shape...), x, b.Ints(ir.I32, perm...))
}

// fullyConnected multiplies x by weights, which the kernel wants transposed.
func (b builder) fullyConnected(op *ir.Op, x, weights *ir.Value, areTransposed, keepDims bool) []*ir.Value {
	if !areTransposed {
		weights = b.transposed(weights, 1, 0)
	}
	attrs := ir.Dict{ir.Named("keep_num_dims", ir.BoolAttr(keepDims)), ir.Named("weights_format", ir.StringAttr("DEFAULT"))}
	return b.like(op, tfl.FullyConnected, attrs, x, weights, b.none())
}

func matMul(b builder, op *ir.Op) []*ir.Value {
	x := op.In(0)
	if op.In(1).Type.Len() == 0 { // fully_connected divides by the depth to count its rows
		return b.like(op, tfl.BatchMatMul, ir.Dict{ir.Named("adj_x", op.Attr("transpose_a")), ir.Named("adj_y", op.Attr("transpose_b"))}, op.Ins()...)
	}
	if op.Bool("transpose_a") {
		x = b.transposed(x, 1, 0)
	}
	return b.fullyConnected(op, x, op.In(1), op.Bool("transpose_b"), false)
}

// batchMatMul prefers fully_connected for one constant matrix of weights, since more can be fused into that.
func batchMatMul(b builder, op *ir.Op) []*ir.Value {
	weights := op.In(1)
	source := weights
	for source.From(tfl.Dequantize, tfl.Quantize) != nil {
		source = source.Op().In(0)
	}
	if source.Constant() != nil && weights.Type.Rank() == 2 && weights.Type.Len() != 0 && ofFloats(op) && !op.Bool("adj_x") {
		return b.fullyConnected(op, op.In(0), weights, op.Bool("adj_y"), true)
	}
	if x := op.In(0); op.Bool("adj_x") && tfl.MisreadsAdjoint(x.Type, weights.Type) {
		perm := shapes.Iota(x.Type.Rank())
		slices.Reverse(perm[len(perm)-2:])
		return b.like(op, tfl.BatchMatMul, ir.Dict{ir.Named("adj_x", ir.BoolAttr(false))}, b.transposed(x, perm...), weights)
	}
	return b.like(op, tfl.BatchMatMul, nil, op.Ins()...)
}

// window returns how op slides, and abandons the conversion if TFLite has no word for its padding.
func window(op *ir.Op, strides []int, axes int) kernels.Window {
	w := tf.Window(op, strides)
	if w.Padding != nil || len(w.Strides) != axes {
		tensor.Failf("not SAME or VALID padding of %d axes", axes)
	}
	return w
}

func transposeConv(b builder, op *ir.Op) []*ir.Value {
	w, sizes, filter, x := window(op, op.Ints("strides"), 2), op.In(0), op.In(1), op.In(2)
	if tf.ChannelsFirst(op) || !slices.Equal(w.Dilations, []int{1, 1}) || sizes.Type.Len() == 2 || isGrouped(op) {
		return nil
	}
	return b.like(op, tfl.TransposeConv, tfl.WindowAttrs(w), sizes, b.transposed(filter, 2, 0, 1, 3), x, b.none())
}

// isGrouped reports whether a transposed convolution has more channels than one filter gives.
func isGrouped(op *ir.Op) bool {
	channels, given := op.Type().Dim(-1), op.In(1).Type.Dim(-2)
	return channels != ir.Dynamic && given != ir.Dynamic && channels != given
}

func conv3D(b builder, op *ir.Op) []*ir.Value {
	if tf.ChannelsFirst(op) {
		return nil
	}
	return b.like(op, tfl.Conv3D, tfl.WindowAttrs(window(op, op.Ints("strides"), 3)), op.In(0), op.In(1), b.none())
}

func conv3DTranspose(b builder, op *ir.Op) []*ir.Value {
	if tf.ChannelsFirst(op) || isGrouped(op) {
		return nil
	}
	attrs, bias := tfl.WindowAttrs(window(op, op.Ints("strides"), 3)), b.none()
	return b.like(op, tfl.Conv3DTranspose, attrs, b.narrow(op.In(0)), op.In(1), op.In(2), bias)
}

func pool(b builder, op *ir.Op) []*ir.Value {
	def, size, strides := tfl.MaxPool2D, op.Ints("ksize"), op.Ints("strides")
	if op.Is(tf.AvgPool) {
		def = tfl.AveragePool2D
	} else if op.Is(tf.MaxPoolV2) {
		size, _ = op.In(1).Ints()
		strides, _ = op.In(2).Ints()
	}
	if len(size) != 4 || op.Str("data_format") == "NCHW_VECT_C" {
		return nil
	}
	size = tf.Spatial(op, size)
	attrs := tfl.WindowAttrs(window(op, strides, 2)).With("filter_height", i32(size[0])).With("filter_width", i32(size[1]))
	if channelsLast(op) {
		return b.like(op, def, attrs, op.In(0))
	}
	perm, t := tf.ToChannelsLast(op, 4), op.Type()
	pooled := b.NewWith(def, t.WithShape(t.Dim(0), t.Dim(2), t.Dim(3), t.Dim(1)), translate(op, def, attrs), b.transposed(op.In(0), perm...))
	return b.like(op, tfl.Transpose, nil, pooled, b.Ints(ir.I32, shapes.Inverse(perm)...))
}

// resizeBilinear casts first, since TensorFlow's gives floats whatever it is given.
func resizeBilinear(b builder, op *ir.Op) []*ir.Value {
	x := op.In(0)
	return b.like(op, tfl.ResizeBilinear, nil, b.Cast(x, x.Type.WithElement(op.Type().Element())), op.In(1))
}

// approxTopK gives the exact answer, which is as good as any approximate one.
func approxTopK(b builder, op *ir.Op) []*ir.Value {
	axis := op.Int("reduction_dimension")
	if !op.Bool("is_max_k") || !op.Bool("aggregate_to_topk") || axis != -1 && axis != op.In(0).Type.Rank()-1 {
		return nil
	}
	return b.like(op, tfl.TopKV2, nil, op.In(0), b.Int(ir.I32, op.Int("k")))
}

// nonMaxSuppression cuts off the padding that TFLite always adds, unless that was asked for.
func nonMaxSuppression(b builder, op *ir.Op) []*ir.Value {
	def, operands := tfl.NonMaxSuppressionV4, op.Ins()
	if op.Is(tf.NonMaxSuppressionV5) {
		def = tfl.NonMaxSuppressionV5
	}
	operands[3] = overlapLimit(b, op)
	if op.Bool("pad_to_max_output_size") {
		return b.like(op, def, nil, operands...)
	}
	types, last := ir.TypesOf(op.Outs()), op.NumOut()-1
	for i := range last {
		types[i] = types[i].WithShape(ir.Dynamic)
	}
	results := b.Op(def, types, operands, nil).Outs()
	count := b.Call(tf.Reshape, results[last], b.Ints(ir.I32, 1))
	for i := range last {
		results[i] = b.New(tf.Slice, op.Out(i).Type, results[i], b.Ints(ir.I32, 0), count)
	}
	return results
}

// overlapLimit returns the overlap from which TFLite is to drop a box. TensorFlow
// drops it only above its threshold, and never if it has a sigma to lower the score by.
func overlapLimit(b builder, op *ir.Op) *ir.Value {
	threshold := op.In(3)
	next := b.Call(tf.Mul, threshold, b.Scalar(threshold, 1+0x1p-23))
	limit := b.Call(tf.Maximum, next, b.Scalar(threshold, 0x1p-126))
	if op.NumIn() <= 5 {
		return limit
	}
	sigma := op.In(5)
	return b.Call(tf.SelectV2, b.Compare(tf.Greater, sigma, b.Scalar(sigma, 0)), b.Scalar(threshold, 2), limit)
}
