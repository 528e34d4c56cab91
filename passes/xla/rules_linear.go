package xla

import (
	"slices"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
)

func linearRules() []rewrite.Rule {
	return []rewrite.Rule{
		rule("lower-matmul", lowerMatMul, tf.MatMul, tf.RiscDot),
		rule("lower-batch-matmul", lowerBatchMatMul, tf.BatchMatMul, tf.BatchMatMulV2, tf.BatchMatMulV3),
		rule("lower-einsum", lowerEinsum, tf.Einsum, tf.XlaEinsum),
		rule("lower-conv", lowerConv, tf.Conv2D, tf.Conv3D, tf.DepthwiseConv2dNative),
		rule("lower-transposed-conv", lowerTransposedConv, tf.Conv2DBackpropInput, tf.Conv3DBackpropInputV2),
		tableRule("lower-fft", map[*ir.OpDef]string{tf.FFT: "FFT", tf.IFFT: "IFFT", tf.RFFT: "RFFT", tf.RFFT2D: "RFFT"}, lowerFFT),
	}
}

func withPrecision(attrs ir.Dict) ir.Dict {
	usual := ir.EnumAttr{Dialect: "mhlo", Name: "precision", Value: "DEFAULT"}
	return attrs.With("precision_config", ir.ArrayAttr{usual, usual})
}

func lowerMatMul(l lowering) value {
	factor := func(i int, flag string) value {
		if need(l.in(i).Type.Rank() == 2); l.op.Bool(flag) {
			return l.transpose(l.in(i), []int{1, 0})
		}
		return l.in(i)
	}
	return l.make(hlo.Dot, withPrecision(nil), factor(0, "transpose_a"), factor(1, "transpose_b"))
}

func (l lowering) dot(a, b value, axes shapes.DotAxes) value {
	t := ir.Tensor(l.op.Type().Elem, must(shapes.Dot(a.Type.Shape, b.Type.Shape, axes))...)
	return l.NewWith(hlo.DotGeneral, t, withPrecision(attr("dot_dimension_numbers", hlo.DotDims(axes))), a, b)
}

func lowerBatchMatMul(l lowering) value {
	a, b := l.in(0), l.in(1)
	need(min(a.Type.Rank(), b.Type.Rank()) >= 2)
	batchOf := func(x value) []int { return x.Type.Shape[:x.Type.Rank()-2] }
	batch := must(shapes.Broadcast(batchOf(a), batchOf(b)))
	n := len(batch)
	var common value
	if !shapes.Static(batch) || !a.Type.Static() || !b.Type.Static() {
		common = l.New(std.BroadcastShapes, ir.Tensor(ir.Index, n), l.extentsOf(a, shapes.Iota(len(batchOf(a)))), l.extentsOf(b, shapes.Iota(len(batchOf(b)))))
	}
	factor := func(x value, adjoint bool) value {
		own := len(batchOf(x))
		shape, places := slices.Concat(batch, x.Type.Shape[own:]), shapes.Iota(n + 2)[n-own:]
		switch {
		case shapes.Static(batch) && slices.Equal(batch, batchOf(x)):
		case shapes.Static(shape):
			x = l.broadcast(x, places, shape)
		default:
			integers := func(v value) value { return l.New(std.IndexCast, v.Type.WithElement(ir.I64), v) }
			x = l.broadcastTo(x, places, shape, l.concat(0, integers(common), integers(l.extentsOf(x, []int{own, own + 1}))))
		}
		if adjoint {
			return l.conjugate(x)
		}
		return x
	}
	axes := shapes.DotAxes{LeftBatch: shapes.Iota(n), RightBatch: shapes.Iota(n), LeftContract: []int{n + 1}, RightContract: []int{n}}
	if l.op.Bool("adj_x") {
		axes.LeftContract[0] = n
	}
	if l.op.Bool("adj_y") {
		axes.RightContract[0] = n + 1
	}
	return l.dot(factor(a, l.op.Bool("adj_x")), factor(b, l.op.Bool("adj_y")), axes)
}

// lowerEinsum makes one operand two, by a factor of 1.
func lowerEinsum(l lowering) value {
	operands, equation := l.op.Ins(), l.op.Str("equation")
	if len(operands) == 1 {
		operands, equation = []value{l.num(operands[0], 1), operands[0]}, ","+equation
	}
	need(len(operands) == 2)
	return l.NewWith(hlo.Einsum, l.result(), attr("einsum_config", ir.StringAttr(equation)), operands...)
}

// slidingOver returns how op's window, of the given sizes, slides over the spatial axes of an image.
func (l lowering) slidingOver(image, sizes []int) (order []int, w shapes.Window) {
	n, strides := len(sizes), l.op.Ints("strides")
	need(len(image) == n+2 && len(strides) == n+2 && shapes.Static(sizes) && l.op.Str("data_format") != "NCHW_VECT_C")
	given := tf.Window(l.op, strides)
	order = tf.ToChannelsLast(l.op, n+2)
	w = shapes.Window{Sizes: sizes, Strides: given.Strides, Dilations: given.Dilations, Low: make([]int, n), High: make([]int, n)}
	if w.Dilations == nil {
		w.Dilations = slices.Repeat([]int{1}, n)
	}
	need(len(w.Dilations) == n && shapes.Count(w.Strides) > 0)
	for i, a := range order[1 : n+1] {
		switch {
		case given.Padding != nil:
			w.Low[i], w.High[i] = given.Padding[i][0], given.Padding[i][1]
		case given.Same:
			// With a stride of 1, the padding is the same for every size.
			need(image[a] >= 0 || w.Strides[i] == 1)
			w.Low[i], w.High[i] = shapes.SamePadding(max(image[a], 1), sizes[i], w.Strides[i], w.Dilations[i])
		}
	}
	return order, w
}

// conv makes a Convolution. Of c's window, Spread may be nil.
func (l lowering) conv(x, filter value, c shapes.Conv) value {
	attrs := ir.Dict{ir.Named("batch_group_count", ir.I64Attr(c.BatchGroups))}
	need(len(c.Image) >= 2 && len(c.Filter) == len(c.Image) && len(c.Result) == len(c.Image))
	attrs = append(attrs, ir.Named("dimension_numbers", hlo.ConvDims(c)), ir.Named("feature_group_count", ir.I64Attr(c.FeatureGroups)))
	if c.Spread == nil {
		c.Spread = slices.Repeat([]int{1}, len(c.Strides))
	} else {
		attrs = append(attrs, hlo.IntsAttr("lhs_dilation", c.Spread))
	}
	t := ir.Tensor(l.op.Type().Elem, must(c.Shape(x.Type.Shape, filter.Type.Shape))...)
	attrs = append(attrs, ir.Named("padding", paddingAttr(c.Low, c.High)), hlo.IntsAttr("rhs_dilation", c.Dilations), hlo.IntsAttr("window_strides", c.Strides))
	return l.NewWith(hlo.Convolution, t, withPrecision(attrs), x, filter)
}

func lowerConv(l lowering) value {
	x, filter := l.in(0), l.in(1)
	shape := static(filter.Type)
	n := len(shape) - 2
	need(n > 0 && shape[n] > 0)
	order, w := l.slidingOver(x.Type.Shape, shape[:n])
	c := shapes.Conv{Image: order, Filter: allAxes(filter), Result: order, Window: w, FeatureGroups: shape[n], BatchGroups: 1}
	if l.op.Is(tf.DepthwiseConv2dNative) {
		filter = l.reshape(filter, append(shape[:n:n], 1, shape[n]*shape[n+1])...)
	} else {
		c.FeatureGroups = size(x, order[n+1]) / shape[n]
	}
	return l.conv(x, filter, c)
}

// lowerTransposedConv spreads the operand out by the strides, and convolves it with the filter turned round.
func lowerTransposedConv(l lowering) value {
	filter, x, image := l.in(1), l.in(2), l.result().Shape
	shape := static(filter.Type)
	n := len(shape) - 2
	need(n > 0 && shape[n] > 0 && x.Type.Rank() == n+2)
	order, forward := l.slidingOver(image, shape[:n])
	w := shapes.Window{Strides: slices.Repeat([]int{1}, n), Spread: forward.Strides, Dilations: forward.Dilations}
	for i, a := range order[1 : n+1] {
		need(image[a] >= 0)
		reach, spread := (shape[i]-1)*w.Dilations[i], (size(x, a)-1)*w.Spread[i]+1
		w.Low, w.High = append(w.Low, reach-forward.Low[i]), append(w.High, image[a]-spread+forward.Low[i])
	}
	space, groups := shapes.Iota(n), image[order[n+1]]/shape[n]
	if need(groups > 0); groups > 1 {
		split := l.reshape(filter, append(shape[:n+1:n+1], groups, shape[n+1]/groups)...)
		filter = l.reshape(l.transpose(split, append(space, n+1, n, n+2)), append(shape[:n:n], groups*shape[n], shape[n+1]/groups)...)
	}
	c := shapes.Conv{Image: order, Filter: append(space, n+1, n), Result: order, Window: w, FeatureGroups: groups, BatchGroups: 1}
	return l.conv(x, l.reverse(filter, space...), c)
}

func lowerFFT(l lowering, kind string) value {
	x, rank := l.in(0), l.in(0).Type.Rank()
	lengths := []int{size(x, -1)}
	if kind == "RFFT" {
		lengths = l.ints(1)
		need(len(lengths) <= rank)
		more := make([]int, rank)
		for i, n := range lengths {
			a := rank - len(lengths) + i
			more[a] = n - size(x, a)
		}
		if none := make([]int, rank); !slices.Equal(more, none) {
			x = l.pad(x, l.num(x, 0), none, more)
		}
	}
	return l.make(hlo.FFT, ir.Dict{hlo.IntsAttr("fft_length", lengths), ir.Named("fft_type", ir.EnumAttr{Dialect: "mhlo", Name: "fft_type", Value: kind})}, x)
}
