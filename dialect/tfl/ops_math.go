package tfl

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

var mathOps = []*ir.OpDef{
	Abs, Neg, Sign, Ceil, Floor, Round, Square,
	Sqrt, Rsqrt, Exp, Log, Sin, Cos, Real,
	Imag, ComplexAbs, RFFT2D,
}

// Abs is x without its sign.
var Abs = &ir.OpDef{
	Name:   "tfl.abs",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Runtime: absTypes}},
	Out:    []ir.Port{{Name: "y", Runtime: absTypes}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Abs) },
	Ext:    &Info{Builtin: "ABS", Code: 101, Quant: Quantizable},
}

// Neg is -x.
var Neg = &ir.OpDef{
	Name:   "tfl.neg",
	Traits: ir.Pure | ir.SameType | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Runtime: negTypes}},
	Out:    []ir.Port{{Name: "y", Runtime: negTypes}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Neg) },
	Ext:    &Info{Builtin: "NEG", Code: 59, Options: "NegOptions"},
}

// Sign is -1, 0 or 1, as x is negative, zero or positive.
var Sign = &ir.OpDef{
	Name:   "tfl.sign",
	Traits: ir.Pure | ir.SameType | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Runtime: signTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: signTypes}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.SignTFLite) },
	Ext:    &Info{Builtin: "SIGN", Code: 158},
}

// Ceil rounds up.
var Ceil = &ir.OpDef{
	Name:   "tfl.ceil",
	Traits: ir.Pure | ir.SameType | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Runtime: onlyF32}},
	Out:    []ir.Port{{Name: "y", Runtime: onlyF32}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Ceil) },
	Ext:    &Info{Builtin: "CEIL", Code: 104},
}

// Floor rounds down.
var Floor = &ir.OpDef{
	Name:   "tfl.floor",
	Traits: ir.Pure | ir.SameType | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Runtime: onlyF32}},
	Out:    []ir.Port{{Name: "y", Runtime: onlyF32}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Floor) },
	Ext:    &Info{Builtin: "FLOOR", Code: 8},
}

// Round rounds to the nearest integer, and halves to the even one.
var Round = &ir.OpDef{
	Name:   "tfl.round",
	Traits: ir.Pure | ir.SameType | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Runtime: onlyF32}},
	Out:    []ir.Port{{Name: "y", Runtime: onlyF32}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.RoundEven) },
	Ext:    &Info{Builtin: "ROUND", Code: 116},
}

// Square is x * x.
var Square = &ir.OpDef{
	Name:   "tfl.square",
	Traits: ir.Pure | ir.SameType | ir.Elementwise,
	In:     []ir.Port{{Name: "x", Runtime: onlyF32}},
	Out:    []ir.Port{{Name: "y", Runtime: onlyF32}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Square) },
	Ext:    &Info{Builtin: "SQUARE", Code: 92, Options: "SquareOptions"},
}

// Sqrt is the square root.
var Sqrt = &ir.OpDef{
	Name:   "tfl.sqrt",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise,
	In:     []ir.Port{{Name: "x", Runtime: sqrtTypes}},
	Out:    []ir.Port{{Name: "y", Runtime: sqrtTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Sqrt) },
	Ext: &Info{
		Builtin: "SQRT", Code: 75,
		Quant:  Quantizable,
		checks: []check{likeResult{0, "values and output must have same element type"}},
	},
}

// Rsqrt is 1 over the square root.
var Rsqrt = &ir.OpDef{
	Name:   "tfl.rsqrt",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise,
	In:     []ir.Port{{Name: "x", Runtime: sqrtTypes}},
	Out:    []ir.Port{{Name: "y", Runtime: sqrtTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Rsqrt) },
	Ext: &Info{
		Builtin: "RSQRT", Code: 76,
		Quant:  Quantizable,
		checks: []check{likeResult{0, "values and output must have same element type"}},
	},
}

// Exp is e to the power x.
var Exp = &ir.OpDef{
	Name:   "tfl.exp",
	Traits: ir.Pure | ir.Elementwise,
	In:     []ir.Port{{Name: "x", Runtime: expTypes}},
	Out:    []ir.Port{{Name: "y", Runtime: expTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Exp) },
	Ext: &Info{
		Builtin: "EXP", Code: 47, Options: "ExpOptions",
		Quant:  Quantizable,
		checks: []check{likeResult{0, "values and output must have same element type"}},
	},
}

// Log is the natural logarithm.
var Log = &ir.OpDef{
	Name:   "tfl.log",
	Traits: ir.Pure | ir.Elementwise,
	In:     []ir.Port{{Name: "x", Runtime: f32OrQI8}},
	Out:    []ir.Port{{Name: "y", Runtime: f32OrQI8}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Log) },
	Ext: &Info{
		Builtin: "LOG", Code: 73,
		Quant:  Quantizable,
		checks: []check{likeResult{0, "values and output must have same element type"}},
	},
}

// Sin is the sine.
var Sin = &ir.OpDef{
	Name:   "tfl.sin",
	Traits: ir.Pure | ir.SameType | ir.Elementwise,
	In:     []ir.Port{{Name: "x", Runtime: f32OrF16}},
	Out:    []ir.Port{{Name: "y", Runtime: f32OrF16}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Sin) },
	Ext:    &Info{Builtin: "SIN", Code: 66},
}

// Cos is the cosine.
var Cos = &ir.OpDef{
	Name:   "tfl.cos",
	Traits: ir.Pure | ir.SameType | ir.Elementwise,
	In:     []ir.Port{{Name: "x", Runtime: f32OrF16}},
	Out:    []ir.Port{{Name: "y", Runtime: f32OrF16}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Cos) },
	Ext:    &Info{Builtin: "COS", Code: 108},
}

// Real is the real part of a complex number.
var Real = &ir.OpDef{
	Name:   "tfl.real",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: c64OrC128}},
	Out:    []ir.Port{{Name: "output", Runtime: f32OrF64}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Real) },
	Ext:    &Info{Builtin: "REAL", Code: 134},
}

// Imag is the imaginary part of a complex number.
var Imag = &ir.OpDef{
	Name:   "tfl.imag",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: c64OrC128}},
	Out:    []ir.Port{{Name: "output", Runtime: f32OrF64}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Imag) },
	Ext:    &Info{Builtin: "IMAG", Code: 133},
}

// ComplexAbs is the magnitude of a complex number.
var ComplexAbs = &ir.OpDef{
	Name:   "tfl.complex_abs",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise,
	In:     []ir.Port{{Name: "input", Runtime: c64OrC128}},
	Out:    []ir.Port{{Name: "output", Runtime: f32OrF64}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Abs) },
	Ext:    &Info{Builtin: "COMPLEX_ABS", Code: 135},
}

// RFFT2D is the Fourier transform of real numbers over the last two dimensions.
var RFFT2D = &ir.OpDef{
	Name:   "tfl.rfft2d",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Runtime: onlyF32}, {Name: "fft_length", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyC64}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.RFFT(f.In[0], f.In[1].Ints()) },
	Ext:    &Info{Builtin: "RFFT2D", Code: 131},
}

// The element types that the runtime's kernels take, in the order that messages list them.
var (
	absTypes  = &ir.Constraint{OneOf: elements{i16, i32, f32, qi8, qi16}}
	negTypes  = &ir.Constraint{OneOf: elements{f32, i32, i64}}
	signTypes = &ir.Constraint{OneOf: elements{f32, f64, i32}}
	sqrtTypes = &ir.Constraint{OneOf: elements{f32, qi8, qi16}}
	expTypes  = &ir.Constraint{OneOf: elements{f32, f16, qi8, qi16}}
)
