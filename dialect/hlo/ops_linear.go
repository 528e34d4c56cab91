package hlo

import (
	"slices"

	"github.com/assay/assay/dialect/internal/read"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

var linearOps = []*ir.OpDef{Dot, DotGeneral, Einsum, Convolution, DynamicConv, FFT, BatchNormInference, BatchNormTraining}

// Dot is the product of matrices or vectors.
var Dot = &ir.OpDef{
	Name: "mhlo.dot", Traits: ir.Pure, In: pair, Out: result, Infer: inferDot, Verify: verifyInferred, Eval: evalDot,
	Attrs: []ir.AttrDef{{Name: "precision_config", Kind: ir.AnyArray, Optional: true}},
}

// DotGeneral is a batch of products over any axes.
var DotGeneral = &ir.OpDef{
	Name: "mhlo.dot_general", Traits: ir.Pure, In: pair, Out: result, Infer: inferDot, Verify: verifyInferred, Eval: evalDot,
	Attrs: []ir.AttrDef{
		{Name: "dot_dimension_numbers", Kind: &dotDims},
		{Name: "precision_config", Kind: ir.AnyArray, Optional: true},
		{Name: "algorithm", Optional: true},
	},
}

func dotAxes(op *ir.Op) shapes.DotAxes {
	if d, ok := op.Attr("dot_dimension_numbers").(Dims); ok {
		return d.dot()
	}
	return shapes.DotAxes{LeftContract: []int{len(shapeOf(op, 0)) - 1}, RightContract: []int{0}}
}

func inferDot(op *ir.Op) []*ir.Type {
	return []*ir.Type{ir.Tensor(read.Element(op), must(shapes.Dot(shapeOf(op, 0), shapeOf(op, 1), dotAxes(op)))...)}
}

func evalDot(f *ir.Frame) *tensor.Tensor {
	return stored(f, f.DotGeneral(computedAs(f, 0), computedAs(f, 1), dotAxes(f.Op)))
}

// Einsum is a sum of products, spelt in Einstein's notation.
var Einsum = &ir.OpDef{
	Name: "mhlo.einsum", Traits: ir.Pure, In: pair, Out: result,
	Attrs: []ir.AttrDef{{Name: "einsum_config", Kind: ir.AnyString}},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return stored(f, f.Einsum(f.Op.Str("einsum_config"), computedAs(f, 0), computedAs(f, 1)))
	},
}

var convAttrs = []ir.AttrDef{
	{Name: "window_strides", Kind: &intList, Optional: true},
	{Name: "padding", Kind: &intTable, Optional: true},
	{Name: "lhs_dilation", Kind: &intList, Optional: true},
	{Name: "rhs_dilation", Kind: &intList, Optional: true},
	{Name: "window_reversal", Kind: &boolList, Optional: true},
	{Name: "dimension_numbers", Kind: &convDims},
	{Name: "feature_group_count", Kind: ir.AnyI64},
	{Name: "batch_group_count", Kind: ir.AnyI64},
	{Name: "precision_config", Kind: ir.AnyArray, Optional: true},
}

// Convolution slides a filter over an image, with any order of axes.
var Convolution = &ir.OpDef{
	Name: "mhlo.convolution", Traits: ir.Pure, In: pair, Out: result, Attrs: convAttrs, Verify: verifyInferred, Eval: evalConv,
	Syntax: &ir.Syntax{
		Format: "'(' OPERANDS ')' 'dim_numbers' '=' @convolution_dimensions(dimension_numbers) ',' 'window' '=' " +
			"@window_attributes(window_strides, padding, lhs_dilation, rhs_dilation, window_reversal) ATTRS ':' FUNCTYPE",
		Parts: parts,
	},
	Infer: func(op *ir.Op) []*ir.Type {
		return []*ir.Type{ir.Tensor(read.Element(op), must(convOf(op).Shape(shapeOf(op, 0), shapeOf(op, 1)))...)}
	},
}

// DynamicConv is Convolution with computed padding.
var DynamicConv = &ir.OpDef{
	Name: "mhlo.dynamic_conv", Traits: ir.Pure, Out: result, Attrs: convAttrs, Eval: evalConv,
	In: []ir.Port{{Name: "lhs", Type: &rankedTensor}, {Name: "rhs", Type: &rankedTensor}, {Name: "padding_amounts", Type: &intTensor}},
}

// windowOf reads the attributes of a window over n axes.
func windowOf(op *ir.Op, n int, spread, dilations string) shapes.Window {
	w := shapes.Window{Strides: listOr(op, "window_strides", n, 1), Spread: listOr(op, spread, n, 1), Dilations: listOr(op, dilations, n, 1)}
	w.Low, w.High = shapes.Paddings(listOr(op, "padding", 2*n, 0))
	return w
}

func convOf(op *ir.Op) shapes.Conv {
	d := dimsOf(op, "dimension_numbers")
	c := shapes.Conv{FeatureGroups: op.Int("feature_group_count"), BatchGroups: op.Int("batch_group_count")}
	batch, channels, space := d.layout(0)
	c.Image, c.Window = slices.Concat([]int{batch}, space, []int{channels}), windowOf(op, len(space), "lhs_dilation", "rhs_dilation")
	in, out, space := d.layout(1)
	c.Filter = slices.Concat(space, []int{in, out})
	batch, channels, space = d.layout(2)
	c.Result = slices.Concat([]int{batch}, space, []int{channels})
	for axis, reversed := range op.Ints("window_reversal") {
		if reversed != 0 {
			c.Reversed = append(c.Reversed, axis)
		}
	}
	return c
}

func evalConv(f *ir.Frame) *tensor.Tensor {
	c := convOf(f.Op)
	if len(f.In) > 2 {
		c.Low, c.High = shapes.Paddings(f.In[2].Ints())
	}
	return stored(f, f.ConvGeneral(computedAs(f, 0), computedAs(f, 1), c))
}

// FFT is a Fourier transform over the last axes.
var FFT = &ir.OpDef{
	Name: "mhlo.fft", Traits: ir.Pure, In: inexactOperand, Out: result, Verify: verifyInferred,
	Attrs: []ir.AttrDef{{Name: "fft_type", Kind: &fftType}, {Name: "fft_length", Kind: &intList}},
	Infer: func(op *ir.Op) []*ir.Type {
		shape, lengths, elem := slices.Clone(shapeOf(op, 0)), op.Ints("fft_length"), op.In(0).Type.Elem
		n, kind := len(lengths), op.Str("fft_type")
		require(1 <= n && n <= len(shape) && shapes.Static(lengths), "fft_length %v does not fit shape %v", lengths, shape)
		require(elem.Holds(ir.IsComplex) != (kind == "RFFT"), "%s cannot take %v elements", kind, elem)
		half := append(slices.Clone(lengths[:n-1]), min(lengths[n-1], lengths[n-1]/2+1))
		switch tail := shape[len(shape)-n:]; kind {
		case "RFFT":
			must(shapes.Merge(tail, lengths))
			copy(tail, half)
			elem = ir.Complex(elem)
		case "IRFFT":
			must(shapes.Merge(tail, half))
			copy(tail, lengths)
			elem = elem.Elem
		}
		return []*ir.Type{ir.Tensor(elem, shape...)}
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		switch kind, lengths := f.Op.Str("fft_type"), f.Op.Ints("fft_length"); kind {
		case "RFFT":
			return f.RFFT(f.In[0], lengths)
		case "IRFFT":
			return f.IRFFT(f.In[0], lengths)
		default:
			return f.FFT(f.In[0], len(lengths), kind == "IFFT")
		}
	},
}

var (
	normAttrs    = []ir.AttrDef{{Name: "epsilon", Kind: ir.AnyF32}, {Name: "feature_index", Kind: ir.AnyI64}}
	normOperands = [...]ir.Port{
		{Name: "operand", Type: &floatTensor}, {Name: "scale", Type: &floatTensor}, {Name: "offset", Type: &floatTensor},
		{Name: "mean", Type: &floatTensor}, {Name: "variance", Type: &floatTensor},
	}
)

// BatchNormInference normalizes each channel by a given mean and variance.
var BatchNormInference = &ir.OpDef{
	Name: "mhlo.batch_norm_inference", Traits: ir.Pure, In: normOperands[:], Out: result, Attrs: normAttrs,
	Infer: inferNorm, Verify: verifyInferred,
	Eval: func(f *ir.Frame) *tensor.Tensor { return normalize(f, realOperand(f, 3), realOperand(f, 4)) },
}

// BatchNormTraining normalizes each channel by its own mean and variance, and gives those too.
var BatchNormTraining = &ir.OpDef{
	Name: "mhlo.batch_norm_training", Traits: ir.Pure, In: normOperands[:3], Attrs: normAttrs, Syntax: &namedResults,
	Out:   []ir.Port{{Name: "output", Type: &floatTensor}, {Name: "batch_mean", Type: &floatTensor}, {Name: "batch_var", Type: &floatTensor}},
	Infer: inferNorm, Verify: verifyInferred,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		mean, variance := f.Moments(realOperand(f, 0), f.Op.Int("feature_index"))
		return f.Results(normalize(f, mean, variance), mean, variance)
	},
}

func inferNorm(op *ir.Op) []*ir.Type {
	channels := shapeOf(op, 0)[axisOf(op, "feature_index"):][:1]
	for i := 1; i < op.NumIn(); i++ {
		sameElements(op.In(0), op.In(i))
		must(shapes.Merge(channels, shapeOf(op, i)))
	}
	return []*ir.Type{op.In(0).Type, op.In(1).Type, op.In(1).Type}[:len(op.Def.Out)]
}

func normalize(f *ir.Frame, mean, variance *tensor.Tensor) *tensor.Tensor {
	x, scale, offset := realOperand(f, 0), realOperand(f, 1), realOperand(f, 2)
	return stored(f, f.BatchNorm(x, scale, offset, mean, variance, f.Op.Float("epsilon"), f.Op.Int("feature_index")))
}
