package tfl

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

var convertOps = []*ir.OpDef{
	Cast, Bitcast, Quantize, Dequantize, FakeQuant, NumericVerify,
}

// Cast converts to another element type.
var Cast = &ir.OpDef{
	Name:   "tfl.cast",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: castTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: castTypes}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Cast(f.In[0], resultDType(f, 0)) },
	Ext:    &Info{Builtin: "CAST", Code: 53},
}

// Bitcast reads the same bytes as another element type.
var Bitcast = &ir.OpDef{
	Name:   "tfl.bitcast",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyTensor}},
	Out:    []ir.Port{{Name: "output", Type: anyTensor}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Bitcast(f.In[0], resultDType(f, 0)) },
	Ext:    &Info{Builtin: "BITCAST", Code: 159, checks: []check{verifier(verifyBitcast)}},
}

// Quantize rounds to a quantized type.
var Quantize = &ir.OpDef{
	Name:   "tfl.quantize",
	Traits: ir.Pure | ir.SameShape | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: quantizeTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: quantizeOutputTypes}},
	Attrs:  []ir.AttrDef{{Name: "qtype", Kind: tensorType}},
	Eval:   evalQuantize,
	Ext:    &Info{Builtin: "QUANTIZE", Code: 114},
}

// Dequantize gives the floats that quantized or half-precision elements stand for.
var Dequantize = &ir.OpDef{
	Name:   "tfl.dequantize",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: dequantizeTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyF32}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Dequantize(f.In[0], resultDType(f, 0)) },
	Ext:    &Info{Builtin: "DEQUANTIZE", Code: 6},
}

// FakeQuant rounds floats to those that a quantized type could hold.
var FakeQuant = &ir.OpDef{
	Name:   "tfl.fake_quant",
	Traits: ir.Pure | ir.Elementwise,
	In:     []ir.Port{{Name: "input", Runtime: onlyF32}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyF32}},
	Attrs: []ir.AttrDef{
		{Name: "min", Kind: ir.AnyF32},
		{Name: "max", Kind: ir.AnyF32},
		{Name: "num_bits", Kind: bitCount},
		{Name: "narrow_range", Kind: falseBool},
	},
	Eval: evalFakeQuant,
	Ext:  &Info{Builtin: "FAKE_QUANT", Code: 80, Options: "FakeQuantOptions", Quant: Quantizable},
}

// NumericVerify compares a quantized tensor with the floats that it should stand for.
var NumericVerify = &ir.OpDef{
	Name: "tfl.NumericVerify",
	In:   []ir.Port{{Name: "input", Runtime: numericVerifyTypes}, {Name: "ref", Runtime: onlyF32}},
	Out:  []ir.Port{{Name: "output", Runtime: onlyF32}},
	Attrs: []ir.AttrDef{
		{Name: "tolerance", Kind: ir.AnyF32, Optional: true, Default: ir.FloatAttr{Type: ir.F32, Value: float64(float32(0.1))}},
		{Name: "log_if_failed", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)},
	},
	Eval: evalNumericVerify,
	Ext:  &Info{Builtin: "CUSTOM", Code: 32, Special: true, Quant: Quantizable},
}

// The element types that the runtime's kernels take, in the order that messages list them.
var (
	castTypes           = &ir.Constraint{OneOf: elements{f16, bf16, f8E4M3FN, f8E5M2, f32, f64, i1, i2, i4, ui4, i16, ui16, i32, ui32, i64, tfQUInt8, ui8, i8, c64}}
	quantizeTypes       = &ir.Constraint{OneOf: elements{f32, qi4, qui4, qi8, qui8, qi16, tfQUInt8}}
	quantizeOutputTypes = &ir.Constraint{OneOf: elements{qi4, qui4, qi8, qui8, qi16, tfQUInt8}}
	dequantizeTypes     = &ir.Constraint{OneOf: elements{qi2, qi4, qui4, qi8, qui8, qi16, f16, f8E4M3FN, f8E5M2}}
	numericVerifyTypes  = &ir.Constraint{OneOf: elements{qi8, qui8, qi16, f16, tfQUInt8}}
)
