package prepare

import (
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

var convolutions = []rewrite.Rule{
	{Name: "convert-conv", Root: tf.Conv2D, Apply: convertConv},
	{Name: "convert-depthwise-conv", Root: tf.DepthwiseConv2dNative, Apply: convertDepthwiseConv},
	{Name: "xla-conv-to-conv", Root: tf.XlaConvV2, Apply: xlaConvToConv},
}

// convertible reports whether op is a convolution of floats, channels last, by a filter of known shape.
func convertible(r *rewrite.Rewriter, op *ir.Op) bool {
	filter, strides, dilations := op.In(1).Type, op.Ints("strides"), op.Ints("dilations")
	return takesFloats(r, op.In(0)) && !tf.ChannelsFirst(op) && filter.Static() && filter.Rank() == 4 &&
		len(strides) == 4 && len(dilations) == 4
}

// convertConv needs the input's channels, to tell that a grouped convolution divides them evenly.
func convertConv(r *rewrite.Rewriter, op *ir.Op) bool {
	channels, filter := op.In(0).Type.Dim(3), op.In(1)
	if !convertible(r, op) || channels < 1 || filter.Type.Dim(2) < 1 || channels%filter.Type.Dim(2) != 0 {
		return false
	}
	x, attrs := windowed(r, op)
	return withZeroBias(r, op, tfl.Conv2D, attrs, x, builder(r).Transpose(filter, 3, 0, 1, 2), filter.Type.Dim(3))
}

func convertDepthwiseConv(r *rewrite.Rewriter, op *ir.Op) bool {
	if !convertible(r, op) {
		return false
	}
	b, shape := builder(r), op.In(1).Type.Shape
	x, attrs := windowed(r, op)
	filter := b.Call(tf.Reshape, op.In(1), b.Ints(ir.I32, 1, shape[0], shape[1], shape[2]*shape[3]))
	return withZeroBias(r, op, tfl.DepthwiseConv2D, attrs.With("depth_multiplier", ir.I32Attr(shape[3])), x, filter, shape[2]*shape[3])
}

// windowed returns a convolution's input, padded if its padding is explicit, and the attributes of its window.
func windowed(r *rewrite.Rewriter, op *ir.Op) (*ir.Value, ir.Dict) {
	x, w := op.In(0), tf.Window(op, op.Ints("strides"))
	if w.Padding != nil {
		table := builder(r).Const(ir.Dense(tensor.FromInts(tensor.I32, op.Ints("explicit_paddings"), 4, 2)))
		x = r.New(tf.Pad, ir.UnrankedTensor(x.Type.Element()), x, table)
	}
	return x, tfl.WindowAttrs(w).With(tfl.ActivationAttr, ir.StringAttr("NONE"))
}

func withZeroBias(r *rewrite.Rewriter, op *ir.Op, def *ir.OpDef, attrs ir.Dict, x, filter *ir.Value, channels int) bool {
	return r.ReplaceOp(op, def, attrs, x, filter, builder(r).Const(ir.Splat(filter.Type.WithShape(channels), 0)))
}

// withPadding returns attrs, which are a convolution's of two axes, with w's padding in the plainest words there are.
func withPadding(attrs ir.Dict, w kernels.Window, image, filter *ir.Type) ir.Dict {
	same := true
	for i, pad := range w.Padding {
		size, taps := image.Dim(i+1), filter.Dim(i)
		total := max((shapes.Steps(0, size, w.Strides[i])-1)*w.Strides[i]+(taps-1)*w.Dilations[i]+1-size, 0)
		same = same && size != ir.Dynamic && taps != ir.Dynamic && pad == [2]int{total / 2, total - total/2}
	}
	switch {
	case slices.Equal(w.Padding, make([][2]int, 2)):
		return attrs.With("padding", ir.StringAttr("VALID"))
	case same:
		return attrs.With("padding", ir.StringAttr("SAME"))
	}
	table := slices.Concat([]int{0, 0}, w.Padding[0][:], w.Padding[1][:], []int{0, 0})
	return attrs.With("padding", ir.StringAttr("EXPLICIT")).With("explicit_paddings", ir.IntsAttr(ir.I64, table...))
}

// perAxis spells two spatial numbers as an attribute of an NHWC op.
func perAxis(spatial []int) ir.Attr { return ir.IntsAttr(ir.I64, 1, spatial[0], spatial[1], 1) }

// xlaConvToConv is for the convolutions that Conv2D can say: NHWC by HWIO, of an input that is neither dilated nor cropped.
func xlaConvToConv(r *rewrite.Rewriter, op *ir.Op) bool {
	x, filter, inOrder := op.In(0), op.In(1), shapes.Iota(4)
	c := tf.XlaConv(op, func(i int) []int {
		list, _ := op.In(i).Ints()
		return list
	})
	if !slices.Equal(c.Image, inOrder) || !slices.Equal(c.Filter, inOrder) || !slices.Equal(c.Result, inOrder) || c.BatchGroups != 1 ||
		!slices.Equal(c.Spread, []int{1, 1}) || len(c.Strides) != 2 || len(c.Dilations) != 2 || len(c.Low) != 2 ||
		min(slices.Min(c.Low), slices.Min(c.High), slices.Min(c.Strides)-1) < 0 ||
		!takesFloats(r, x) || filter.Type.Element() != x.Type.Element() || op.Type().Element() != x.Type.Element() {
		return false
	}
	w := kernels.Window{Strides: c.Strides, Dilations: c.Dilations, Padding: [][2]int{{c.Low[0], c.High[0]}, {c.Low[1], c.High[1]}}}
	attrs := ir.NewDict(ir.Named("strides", perAxis(c.Strides)), ir.Named("dilations", perAxis(c.Dilations)))
	return r.ReplaceOp(op, tf.Conv2D, withPadding(attrs, w, x.Type, filter.Type), x, filter)
}
