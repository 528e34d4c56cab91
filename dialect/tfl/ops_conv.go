package tfl

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

var convOps = []*ir.OpDef{
	Conv2D, DepthwiseConv2D, TransposeConv, Conv3D, Conv3DTranspose, FullyConnected, BatchMatMul,
}

// Conv2D convolves an NHWC input with an OHWI filter, and adds a bias.
var Conv2D = &ir.OpDef{
	Name:   "tfl.conv_2d",
	Traits: ir.Pure,
	In:     conv2DInputs,
	Out:    []ir.Port{{Name: "output", Runtime: conv2DTypes}},
	Attrs: []ir.AttrDef{
		{Name: "dilation_h_factor", Kind: ir.AnyI32},
		{Name: "dilation_w_factor", Kind: ir.AnyI32},
		{Name: ActivationAttr, Kind: activation},
		{Name: "padding", Kind: padding},
		{Name: "stride_h", Kind: ir.AnyI32},
		{Name: "stride_w", Kind: ir.AnyI32},
	},
	Verify: verify,
	Infer:  inferConv2D,
	Eval:   evalConv2D,
	Ext: &Info{
		Builtin: "CONV_2D", Code: 3, Options: "Conv2DOptions",
		Sparse:       &Sparse{Operand: 1},
		Quant:        Quantizable | HybridKernel,
		Bias:         &Bias{Operand: 2, Factors: [2]int{0, 1}},
		Weights:      &Weights{Operand: 1, Axis: 0, Coefficient: true},
		DynamicRange: []int{1},
		count:        countFunc(countConv),
		checks:       []check{verifier(verifyConv2DResults)},
	},
}

// DepthwiseConv2D convolves each channel on its own, with a 1HWO filter.
var DepthwiseConv2D = &ir.OpDef{
	Name:   "tfl.depthwise_conv_2d",
	Traits: ir.Pure,
	In:     conv2DInputs,
	Out:    []ir.Port{{Name: "output", Runtime: conv2DTypes}},
	Attrs: []ir.AttrDef{
		{Name: "dilation_h_factor", Kind: ir.AnyI32},
		{Name: "dilation_w_factor", Kind: ir.AnyI32},
		{Name: ActivationAttr, Kind: activation},
		{Name: "padding", Kind: padding},
		{Name: "stride_h", Kind: ir.AnyI32},
		{Name: "stride_w", Kind: ir.AnyI32},
		{Name: "depth_multiplier", Kind: ir.AnyI32},
	},
	Eval: evalDepthwiseConv2D,
	Ext: &Info{
		Builtin: "DEPTHWISE_CONV_2D", Code: 4, Options: "DepthwiseConv2DOptions",
		Sparse:       &Sparse{Operand: 1},
		Quant:        Quantizable | HybridKernel,
		Bias:         &Bias{Operand: 2, Factors: [2]int{0, 1}},
		Weights:      &Weights{Operand: 1, Axis: 3, Coefficient: true},
		DynamicRange: []int{1},
		count:        countFunc(countConv),
	},
}

// TransposeConv spreads each input pixel through an OHWI filter: the gradient of Conv2D.
var TransposeConv = &ir.OpDef{
	Name:   "tfl.transpose_conv",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "output_shape", Runtime: onlyI32},
		{Name: "weights", Runtime: conv2DTypes},
		{Name: "input", Runtime: conv2DTypes},
		{Name: "bias", Type: optionalTensor},
	},
	Out: []ir.Port{{Name: "output", Runtime: conv2DTypes}},
	Attrs: []ir.AttrDef{
		{Name: "padding", Kind: padding},
		{Name: "stride_h", Kind: positiveI32},
		{Name: "stride_w", Kind: positiveI32},
		{Name: ActivationAttr, Kind: activation},
	},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return transposeConv(f, kernels.OHWI, 2) },
	Ext: &Info{
		Builtin: "TRANSPOSE_CONV", Code: 67, Options: "TransposeConvOptions",
		MinOperands:  3,
		Sparse:       &Sparse{Operand: 1},
		Quant:        Quantizable,
		Bias:         &Bias{Operand: 3, Factors: [2]int{1, 2}},
		Weights:      &Weights{Operand: 1, Axis: 0, Coefficient: true},
		DynamicRange: []int{1},
		count:        countFunc(countTransposeConv),
		checks: []check{
			rankIs{0, 1},
			rankIs{1, 4},
			rankIs{2, 4},
			likeResult{2, "input and output must have same element type"},
			verifier(verifyTransposeConv),
		},
	},
}

// Conv3D convolves an NDHWC input with a DHWIO filter.
var Conv3D = &ir.OpDef{
	Name:   "tfl.conv_3d",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "input", Runtime: onlyF32},
		{Name: "filter", Runtime: onlyF32},
		{Name: "bias", Type: optionalTensor},
	},
	Out:    []ir.Port{{Name: "output", Runtime: onlyF32}},
	Attrs:  conv3DAttrs,
	Verify: verify,
	Eval:   evalConv3D,
	Ext: &Info{
		Builtin: "CONV_3D", Code: 132, Options: "Conv3DOptions",
		MinOperands: 2,
		Bias:        &Bias{Operand: 2, Factors: [2]int{0, 1}},
		checks: []check{
			rankIs{0, 5},
			rankIs{1, 5},
			dimsEqual{0, 4, 1, 3},
			keepsElements,
			likeResult{2, "bias and output must have same element type"},
			biasPerFilter(2),
		},
	},
}

// Conv3DTranspose is the gradient of Conv3D, with a DHWOI filter.
var Conv3DTranspose = &ir.OpDef{
	Name:   "tfl.conv_3d_transpose",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "output_shape", Runtime: onlyI32},
		{Name: "filter", Runtime: onlyF32},
		{Name: "input", Runtime: onlyF32},
		{Name: "bias", Type: optionalTensor},
	},
	Out:    []ir.Port{{Name: "output", Runtime: onlyF32}},
	Attrs:  conv3DAttrs,
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return transposeConv(f, kernels.HWOI, 3) },
	Ext: &Info{
		Builtin: "CONV_3D_TRANSPOSE", Code: 141, Options: "Conv3DOptions",
		MinOperands: 3,
		Bias:        &Bias{Operand: 3, Factors: [2]int{1, 2}},
		checks: []check{
			rankIs{0, 1},
			rankIs{1, 5},
			rankIs{2, 5},
			fiveSizes,
			dimsEqual{2, 4, 1, 4},
			likeResult{2, "input and output must have same element type"},
			likeResult{3, "bias and output must have same element type"},
			biasPerFilter(3),
		},
	},
}

// FullyConnected multiplies rows of the input by a transposed [out, in] filter, and adds a bias.
var FullyConnected = &ir.OpDef{
	Name:   "tfl.fully_connected",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "input", Runtime: fullyConnectedTypes},
		{Name: "filter", Runtime: fullyConnectedFilterTypes},
		{Name: "bias", Type: optionalTensor},
	},
	Out: []ir.Port{{Name: "output", Arity: ir.Variadic, Runtime: fullyConnectedTypes}},
	Attrs: []ir.AttrDef{
		{Name: ActivationAttr, Kind: activation},
		{Name: "weights_format", Kind: weightsFormat},
		{Name: "keep_num_dims", Kind: ir.AnyBool},
		{Name: "asymmetric_quantize_inputs", Kind: ir.AnyBool, Optional: true},
	},
	Verify: verify,
	Eval:   evalFullyConnected,
	Ext: &Info{
		Builtin: "FULLY_CONNECTED", Code: 9, Options: "FullyConnectedOptions",
		MinOperands:  2,
		Sparse:       &Sparse{Operand: 1, FloatBlock: []int{1, 4}, QuantizedBlock: []int{1, 16}},
		Quant:        Quantizable | HybridKernel | AsymmetricInputs,
		Bias:         &Bias{Operand: 2, Factors: [2]int{0, 1}},
		Weights:      &Weights{Operand: 1, Axis: 0, Coefficient: true},
		DynamicRange: []int{1},
		count:        countFunc(countConv),
		checks:       []check{verifier(verifyFullyConnected)},
	},
}

// BatchMatMul multiplies the matrices in the last two dimensions, and broadcasts the others.
var BatchMatMul = &ir.OpDef{
	Name:   "tfl.batch_matmul",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "x", Runtime: batchMatMulTypes}, {Name: "y", Runtime: batchMatMulTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: batchMatMulOutputTypes}},
	Attrs: []ir.AttrDef{
		{Name: "adj_x", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)},
		{Name: "adj_y", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)},
		{Name: "asymmetric_quantize_inputs", Kind: ir.AnyBool, Optional: true},
	},
	Verify: verify,
	Eval:   evalBatchMatMul,
	Ext: &Info{
		Builtin: "BATCH_MATMUL", Code: 126, Options: "BatchMatMulOptions",
		Quant:         Quantizable | HybridKernel | AsymmetricInputs,
		DynamicRange:  []int{1},
		checks:        []check{rankFrom{0, 2}, rankFrom{1, 2}, verifier(verifyBatchMatMul)},
		runtimeChecks: []check{matMulElements, matMulRanks},
	},
}

// What several of these ops share.
var (
	conv2DInputs = []ir.Port{
		{Name: "input", Runtime: conv2DTypes},
		{Name: "filter", Runtime: conv2DFilterTypes},
		{Name: "bias", Type: optionalTensor, Runtime: optionalVector},
	}
	conv3DAttrs = []ir.AttrDef{
		{Name: "dilation_d_factor", Kind: ir.AnyI32},
		{Name: "dilation_h_factor", Kind: ir.AnyI32},
		{Name: "dilation_w_factor", Kind: ir.AnyI32},
		{Name: ActivationAttr, Kind: activation},
		{Name: "padding", Kind: padding},
		{Name: "stride_d", Kind: ir.AnyI32},
		{Name: "stride_h", Kind: ir.AnyI32},
		{Name: "stride_w", Kind: ir.AnyI32},
	}
)

// The element types that the runtime's kernels take, in the order that messages list them.
var (
	conv2DTypes               = &ir.Constraint{OneOf: elements{f32, qi8, qui8, qi16}}
	conv2DFilterTypes         = &ir.Constraint{OneOf: elements{f32, qi4, qi8, qui8}}
	fullyConnectedTypes       = &ir.Constraint{OneOf: elements{f32, f16, qi8, qui8, qi16, qui16}}
	fullyConnectedFilterTypes = &ir.Constraint{OneOf: elements{f32, f16, qi2, qi4, qi8, qui8, qi16}}
	batchMatMulTypes          = &ir.Constraint{OneOf: elements{f32, f16, qi8, qi16, i8}}
	batchMatMulOutputTypes    = &ir.Constraint{OneOf: elements{f32, f16, qi8, qi16, i32}}
)
