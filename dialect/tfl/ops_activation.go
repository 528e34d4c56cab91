package tfl

import (
	"math"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

var activationOps = []*ir.OpDef{
	Relu, Relu6, Relu0To1, ReluN1To1, LeakyRelu, PRelu, Elu,
	Gelu, HardSwish, Logistic, Tanh, Softmax, LogSoftmax, L2Normalization,
	LocalResponseNormalization,
}

// Relu is max(x, 0).
var Relu = &ir.OpDef{
	Name:   "tfl.relu",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Runtime: reluTypes}},
	Out:    []ir.Port{{Name: "y", Runtime: reluTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return clamp(f, f.In[0], 0, math.Inf(1)) },
	Ext: &Info{
		Builtin: "RELU", Code: 19,
		Quant:  Quantizable,
		checks: []check{likeResult{0, "x and y must have same element type"}},
	},
}

// Relu6 clamps x to [0, 6].
var Relu6 = &ir.OpDef{
	Name:   "tfl.relu6",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Runtime: relu6Types}},
	Out:    []ir.Port{{Name: "y", Runtime: relu6Types}},
	Verify: verify,
	Eval:   evalRelu6,
	Ext: &Info{
		Builtin: "RELU6", Code: 21,
		Quant:  Quantizable,
		checks: []check{likeResult{0, "x and y must have same element type"}},
	},
}

// Relu0To1 clamps x to [0, 1].
var Relu0To1 = &ir.OpDef{
	Name:   "tfl.relu_0_to_1",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Runtime: relu6Types}},
	Out:    []ir.Port{{Name: "y", Runtime: relu6Types}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return clamp(f, f.In[0], 0, 1) },
	Ext: &Info{
		Builtin: "RELU_0_TO_1", Code: 152,
		Quant:  Quantizable,
		checks: []check{likeResult{0, "x and y must have same element type"}},
	},
}

// ReluN1To1 clamps x to [-1, 1].
var ReluN1To1 = &ir.OpDef{
	Name:   "tfl.relu_n1_to_1",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Runtime: relu6Types}},
	Out:    []ir.Port{{Name: "y", Runtime: relu6Types}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return clamp(f, f.In[0], -1, 1) },
	Ext: &Info{
		Builtin: "RELU_N1_TO_1", Code: 20,
		Quant:  Quantizable,
		checks: []check{likeResult{0, "x and y must have same element type"}},
	},
}

// LeakyRelu is x for positive x, and alpha * x otherwise.
var LeakyRelu = &ir.OpDef{
	Name:   "tfl.leaky_relu",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise,
	In:     []ir.Port{{Name: "input", Runtime: leakyReluTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: leakyReluTypes}},
	Attrs:  []ir.AttrDef{{Name: "alpha", Kind: ir.AnyF32}},
	Verify: verify,
	Eval:   evalLeakyRelu,
	Ext: &Info{
		Builtin: "LEAKY_RELU", Code: 98, Options: "LeakyReluOptions",
		Quant:  Quantizable,
		checks: []check{keepsElements},
	},
}

// PRelu is LeakyRelu with a tensor, broadcast, for alpha.
var PRelu = &ir.OpDef{
	Name:   "tfl.prelu",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise,
	In:     []ir.Port{{Name: "input", Runtime: pReluTypes}, {Name: "alpha", Runtime: pReluTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: pReluTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Prelu) },
	Ext: &Info{
		Builtin: "PRELU", Code: 54,
		Quant:   Quantizable,
		Weights: &Weights{Operand: 1, Axis: -1, Coefficient: true},
		checks: []check{
			binaryOperandsAlike,
			likeResult{0, "input and output must have the same element type"},
			verifier(verifyPRelu),
		},
		runtimeChecks: []check{broadcastsWithin(4)},
	},
}

// Elu is x for positive x, and exp(x) - 1 otherwise.
var Elu = &ir.OpDef{
	Name:   "tfl.elu",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise,
	In:     []ir.Port{{Name: "x", Runtime: f32OrI8}},
	Out:    []ir.Port{{Name: "y", Runtime: f32OrI8}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Elu) },
	Ext: &Info{
		Builtin: "ELU", Code: 111,
		checks: []check{likeResult{0, "values and output must have same element type"}},
	},
}

// Gelu is x times the normal distribution function at x, or its tanh approximation.
var Gelu = &ir.OpDef{
	Name:   "tfl.gelu",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise,
	In:     []ir.Port{{Name: "input", Runtime: geluTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: geluTypes}},
	Attrs:  []ir.AttrDef{{Name: "approximate", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)}},
	Verify: verify,
	Eval:   evalGelu,
	Ext: &Info{
		Builtin: "GELU", Code: 150, Options: "GeluOptions",
		Quant:  Quantizable,
		checks: []check{keepsElements},
	},
}

// HardSwish is x * relu6(x + 3) / 6.
var HardSwish = &ir.OpDef{
	Name:   "tfl.hard_swish",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise,
	In:     []ir.Port{{Name: "input", Runtime: relu6Types}},
	Out:    []ir.Port{{Name: "output", Runtime: relu6Types}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.HardSwish) },
	Ext:    &Info{Builtin: "HARD_SWISH", Code: 117, Quant: Quantizable, checks: []check{keepsElements}},
}

// Logistic is 1 / (1 + exp(-x)).
var Logistic = &ir.OpDef{
	Name:   "tfl.logistic",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise,
	In:     []ir.Port{{Name: "x", Runtime: logisticTypes}},
	Out:    []ir.Port{{Name: "y", Runtime: logisticTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Logistic) },
	Ext: &Info{
		Builtin: "LOGISTIC", Code: 14,
		Quant:      Quantizable,
		FixedRange: &FixedRange{I8: Scale{1.0 / 256, -128}, U8: Scale{1.0 / 256, 0}, I16: Scale{1.0 / 65536, -32768}},
		count:      perElement(64),
		checks:     []check{likeResult{0, "x and y must have same element type"}},
	},
}

// Tanh is the hyperbolic tangent.
var Tanh = &ir.OpDef{
	Name:   "tfl.tanh",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise,
	In:     []ir.Port{{Name: "input", Runtime: tanhTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: tanhTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Tanh) },
	Ext: &Info{
		Builtin: "TANH", Code: 28,
		Quant:      Quantizable,
		FixedRange: &FixedRange{I8: Scale{1.0 / 128, 0}, U8: Scale{1.0 / 128, 128}, I16: Scale{1.0 / 32768, 0}},
		count:      perElement(64),
		checks:     []check{keepsElements},
	},
}

// Softmax is exp(beta * x), scaled to sum to 1 along the last dimension.
var Softmax = &ir.OpDef{
	Name:   "tfl.softmax",
	Traits: ir.Pure | ir.SameShape,
	In:     []ir.Port{{Name: "input", Runtime: softmaxTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: softmaxTypes}},
	Attrs:  []ir.AttrDef{{Name: "beta", Kind: ir.AnyF32}},
	Verify: verify,
	Eval:   evalSoftmax,
	Ext: &Info{
		Builtin: "SOFTMAX", Code: 25, Options: "SoftmaxOptions",
		Quant:      Quantizable,
		FixedRange: &FixedRange{I8: Scale{1.0 / 256, -128}, U8: Scale{1.0 / 256, 0}, I16: Scale{1.0 / 32768, 0}},
		count:      perElement(64),
		checks:     []check{keepsElements, rankAtLeast{0, 1}},
	},
}

// LogSoftmax is the logarithm of Softmax.
var LogSoftmax = &ir.OpDef{
	Name:   "tfl.log_softmax",
	Traits: ir.Pure | ir.SameShape,
	In:     []ir.Port{{Name: "input", Runtime: logSoftmaxTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: logSoftmaxTypes}},
	Verify: verify,
	Eval:   evalLogSoftmax,
	Ext: &Info{
		Builtin: "LOG_SOFTMAX", Code: 50, Options: "LogSoftmaxOptions",
		Quant:      Quantizable,
		FixedRange: &FixedRange{I8: Scale{1.0 / 16, 127}, U8: Scale{1.0 / 16, 255}, I16: Scale{1.0 / 16, 127}},
		count:      perElement(64),
		checks:     []check{likeResult{0, "x and y must have same element type"}},
	},
}

// L2Normalization scales the last dimension to length 1.
var L2Normalization = &ir.OpDef{
	Name:   "tfl.l2_normalization",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Runtime: l2NormalizationTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: l2NormalizationTypes}},
	Attrs:  onlyActivation,
	Eval:   evalL2Normalization,
	Ext: &Info{
		Builtin: "L2_NORMALIZATION", Code: 11, Options: "L2NormOptions",
		Quant:      Quantizable,
		FixedRange: &FixedRange{I8: Scale{1.0 / 128, 0}, U8: Scale{1.0 / 128, 128}, I16: Scale{1.0 / 32768, 0}},
		count:      perElement(3),
	},
}

// LocalResponseNormalization divides each element by a power of its neighbouring channels' energy.
var LocalResponseNormalization = &ir.OpDef{
	Name:   "tfl.local_response_normalization",
	Traits: ir.Pure | ir.SameType,
	In:     []ir.Port{{Name: "input", Runtime: onlyF32}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyF32}},
	Attrs: []ir.AttrDef{
		{Name: "radius", Kind: ir.AnyI32},
		{Name: "bias", Kind: ir.AnyF32},
		{Name: "alpha", Kind: ir.AnyF32},
		{Name: "beta", Kind: ir.AnyF32},
	},
	Verify: verify,
	Eval:   evalLocalResponseNormalization,
	Ext: &Info{
		Builtin: "LOCAL_RESPONSE_NORMALIZATION", Code: 13, Options: "LocalResponseNormalizationOptions",
		checks: []check{rankIs{0, 4}},
	},
}

// The element types that the runtime's kernels take, in the order that messages list them.
var (
	reluTypes            = &ir.Constraint{OneOf: elements{f32, qui8, qi8, qi16}}
	relu6Types           = &ir.Constraint{OneOf: elements{f32, qui8, qi8}}
	leakyReluTypes       = &ir.Constraint{OneOf: elements{f32, qui8, qi8, tfQUInt8, qi16}}
	pReluTypes           = &ir.Constraint{OneOf: elements{f32, qi8, qui8, tfQUInt8}}
	geluTypes            = &ir.Constraint{OneOf: elements{f32, f16, qi8, qui8}}
	logisticTypes        = &ir.Constraint{OneOf: elements{f32, qi8, qui8, qi16, tfQUInt8}}
	tanhTypes            = &ir.Constraint{OneOf: elements{f32, f16, qi8, qui8, qi16, tfQUInt8}}
	softmaxTypes         = &ir.Constraint{OneOf: elements{f32, f16, qi8, qui8, tfQUInt8, qi16}}
	logSoftmaxTypes      = &ir.Constraint{OneOf: elements{f32, qui8, qi8, tfQUInt8}}
	l2NormalizationTypes = &ir.Constraint{OneOf: elements{f32, qui8, qi8, qui16, qi16, i8}}
)
