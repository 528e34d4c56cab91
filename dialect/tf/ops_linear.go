package tf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Products, convolutions and transforms.
var linearOps = []*ir.OpDef{
	BatchMatMul, BatchMatMulV2, BatchMatMulV3, BiasAdd, BiasAddV1, Conv2D, Conv2DBackpropInput, Conv3D,
	Conv3DBackpropInputV2, DepthwiseConv2dNative, Einsum, MatMul, RFFT, RFFT2D,
}

var adjointAttrs = []ir.AttrDef{
	{Name: "adj_x", Kind: ir.AnyBool, Optional: true, Default: no},
	{Name: "adj_y", Kind: ir.AnyBool, Optional: true, Default: no},
	{Name: "grad_x", Kind: ir.AnyBool, Optional: true, Default: no},
	{Name: "grad_y", Kind: ir.AnyBool, Optional: true, Default: no},
}

var conv3DAttrs = []ir.AttrDef{
	{Name: "strides", Kind: fiveInts},
	{Name: "padding", Kind: paddings},
	{Name: "data_format", Kind: volumeFormats, Optional: true, Default: ir.StringAttr("NDHWC")},
	{Name: "dilations", Kind: ir.AnyI64Array, Optional: true, Default: fiveOnes},
}

var conv2DAttrs = []ir.AttrDef{
	{Name: "strides", Kind: ir.AnyI64Array},
	{Name: "use_cudnn_on_gpu", Kind: ir.AnyBool, Optional: true, Default: yes},
	{Name: "padding", Kind: paddingsOrExplicit},
	{Name: "explicit_paddings", Kind: ir.AnyI64Array, Optional: true, Default: ir.ArrayAttr{}},
	{Name: "data_format", Kind: imageFormats, Optional: true, Default: ir.StringAttr("NHWC")},
	{Name: "dilations", Kind: ir.AnyI64Array, Optional: true, Default: fourOnes},
}

// BatchMatMul multiplies batches of matrices.
var BatchMatMul = &ir.OpDef{
	Name:   "tf.BatchMatMul",
	Traits: ir.Pure | ir.SameElementType,
	In:     []ir.Port{{Name: "x", Type: wideSigned}, {Name: "y", Type: wideSigned}},
	Out:    []ir.Port{{Name: "output", Type: wideSigned}},
	Attrs:  adjointAttrs,
	Infer:  inferBatchMatMul,
	Eval:   evalBatchMatMul,
	Ext:    typedT,
}

// BatchMatMulV2 is BatchMatMul, and broadcasts the batches.
var BatchMatMulV2 = &ir.OpDef{
	Name:   "tf.BatchMatMulV2",
	Traits: ir.Pure | ir.SameElementType,
	In:     []ir.Port{{Name: "x", Type: batchFactors}, {Name: "y", Type: batchFactors}},
	Out:    []ir.Port{{Name: "output", Type: batchFactors}},
	Attrs:  adjointAttrs,
	Infer:  inferBatchMatMul,
	Eval:   evalBatchMatMul,
	Ext:    typedT,
}

// BatchMatMulV3 is BatchMatMulV2, and may widen its operands.
var BatchMatMulV3 = &ir.OpDef{
	Name:   "tf.BatchMatMulV3",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "x", Type: productFactors}, {Name: "y", Type: productFactors}},
	Out:    []ir.Port{{Name: "output", Type: widenedProducts}},
	Attrs:  adjointAttrs,
	Infer:  inferBatchMatMul,
	Eval:   evalBatchMatMul,
	Ext:    &Info{Derived: []Derived{{Name: "Ta"}, {Name: "Tb", Port: 1}, {Name: "Tout", Result: true}}},
}

// BiasAdd adds a vector along the channels.
var BiasAdd = &ir.OpDef{
	Name:   "tf.BiasAdd",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "value", Type: numbers}, {Name: "bias", Type: numbers}},
	Out:    outputNumbers,
	Attrs:  []ir.AttrDef{{Name: "data_format", Kind: imageFormats, Optional: true, Default: ir.StringAttr("NHWC")}},
	Infer:  inferLikeFirst,
	Eval:   evalBiasAdd,
	Ext:    typedT,
}

// BiasAddV1 adds a vector along the last axis.
var BiasAddV1 = &ir.OpDef{
	Name:   "tf.BiasAddV1",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "value", Type: numbers}, {Name: "bias", Type: numbers}},
	Out:    outputNumbers,
	Infer:  inferLikeFirst,
	Eval:   evalBiasAdd,
	Ext:    typedT,
}

// Conv2D convolves images with a filter laid out as HWIO.
var Conv2D = &ir.OpDef{
	Name:   "tf.Conv2D",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Type: convolved}, {Name: "filter", Type: convolved}},
	Out:    []ir.Port{{Name: "output", Type: convolved}},
	Attrs:  conv2DAttrs,
	Infer:  inferConv,
	Eval:   evalConv,
	Ext:    typedT,
}

// Conv2DBackpropInput is the transpose of Conv2D.
var Conv2DBackpropInput = &ir.OpDef{
	Name:   "tf.Conv2DBackpropInput",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "input_sizes", Type: i32s},
		{Name: "filter", Type: convolved},
		{Name: "out_backprop", Type: convolved},
	},
	Out:   []ir.Port{{Name: "output", Type: convolved}},
	Attrs: conv2DAttrs,
	Infer: inferTransposeConv,
	Eval:  evalTransposeConv,
	Ext:   &Info{Derived: []Derived{{Name: "T", Port: 1}}},
}

// Conv3D convolves volumes with a filter laid out as DHWIO.
var Conv3D = &ir.OpDef{
	Name:   "tf.Conv3D",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Type: floats}, {Name: "filter", Type: floats}},
	Out:    outputFloats,
	Attrs:  conv3DAttrs,
	Infer:  inferConv,
	Eval:   evalConv,
	Ext:    typedT,
}

// Conv3DBackpropInputV2 is the transpose of Conv3D.
var Conv3DBackpropInputV2 = &ir.OpDef{
	Name:   "tf.Conv3DBackpropInputV2",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "input_sizes", Type: indices},
		{Name: "filter", Type: floats},
		{Name: "out_backprop", Type: floats},
	},
	Out:   outputFloats,
	Attrs: conv3DAttrs,
	Infer: inferTransposeConv,
	Eval:  evalTransposeConv,
	Ext:   &Info{Derived: []Derived{{Name: "T", Port: 1}, {Name: "Tshape"}}},
}

// DepthwiseConv2dNative convolves each channel with filters of its own.
var DepthwiseConv2dNative = &ir.OpDef{
	Name:   "tf.DepthwiseConv2dNative",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Type: floats}, {Name: "filter", Type: floats}},
	Out:    outputFloats,
	Attrs: []ir.AttrDef{
		{Name: "strides", Kind: ir.AnyI64Array},
		{Name: "padding", Kind: paddingsOrExplicit},
		{Name: "explicit_paddings", Kind: ir.AnyI64Array, Optional: true, Default: ir.ArrayAttr{}},
		{Name: "data_format", Kind: imageFormats, Optional: true, Default: ir.StringAttr("NHWC")},
		{Name: "dilations", Kind: ir.AnyI64Array, Optional: true, Default: fourOnes},
	},
	Infer: inferDepthwiseConv,
	Eval:  evalDepthwiseConv,
	Ext:   typedT,
}

// Einsum is a sum of products, spelled in Einstein's notation.
var Einsum = &ir.OpDef{
	Name:   "tf.Einsum",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "inputs", Type: anyData, Arity: ir.Variadic, NotEmpty: true}},
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "equation", Kind: ir.AnyString}},
	Infer:  inferEinsum,
	Eval:   evalEinsum,
	Ext:    &Info{Derived: []Derived{{Name: "N", Is: isCount}, {Name: "T"}}},
}

// MatMul multiplies two matrices.
var MatMul = &ir.OpDef{
	Name:   "tf.MatMul",
	Traits: ir.Pure | ir.SameElementType,
	In:     []ir.Port{{Name: "a", Type: matrixFactors}, {Name: "b", Type: matrixFactors}},
	Out:    []ir.Port{{Name: "product", Type: matrixFactors}},
	Attrs: []ir.AttrDef{
		{Name: "transpose_a", Kind: ir.AnyBool, Optional: true, Default: no},
		{Name: "transpose_b", Kind: ir.AnyBool, Optional: true, Default: no},
		{Name: "grad_a", Kind: ir.AnyBool, Optional: true, Default: no},
		{Name: "grad_b", Kind: ir.AnyBool, Optional: true, Default: no},
	},
	Infer: inferMatMul,
	Eval:  evalMatMul,
	Ext:   typedT,
}

// RFFT is the Fourier transform of real numbers along the last axis.
var RFFT = &ir.OpDef{
	Name:   "tf.RFFT",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Type: wideFloats}, {Name: "fft_length", Type: i32s}},
	Out:    []ir.Port{{Name: "output", Type: complexes}},
	Infer:  inferRFFT,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.RFFT(f.In[0], f.In[1].Ints()) },
	Ext:    &Info{Derived: []Derived{{Name: "Tcomplex", Result: true}, {Name: "Treal"}}},
}

// RFFT2D is the Fourier transform of real numbers along the last two axes.
var RFFT2D = &ir.OpDef{
	Name:   "tf.RFFT2D",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Type: wideFloats}, {Name: "fft_length", Type: i32s}},
	Out:    []ir.Port{{Name: "output", Type: complexes}},
	Infer:  inferRFFT,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.RFFT(f.In[0], f.In[1].Ints()) },
	Ext:    &Info{Derived: []Derived{{Name: "Tcomplex", Result: true}, {Name: "Treal"}}},
}
