package tf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Ops that imitate quantization in floats.
var quantOps = []*ir.OpDef{
	FakeQuantWithMinMaxArgs, FakeQuantWithMinMaxVars, FakeQuantWithMinMaxVarsPerChannel, QuantizeAndDequantizeV2,
	QuantizeAndDequantizeV4,
}

var gridAttrs = []ir.AttrDef{
	{Name: "num_bits", Kind: ir.AnyI64, Optional: true, Default: eight},
	{Name: "narrow_range", Kind: ir.AnyBool, Optional: true, Default: no},
}

var symmetricGridAttrs = []ir.AttrDef{
	{Name: "signed_input", Kind: ir.AnyBool, Optional: true, Default: yes},
	{Name: "num_bits", Kind: ir.AnyI64, Optional: true, Default: eight},
	{Name: "range_given", Kind: ir.AnyBool, Optional: true, Default: no},
	{Name: "round_mode", Kind: roundModes, Optional: true, Default: ir.StringAttr("HALF_TO_EVEN")},
	{Name: "narrow_range", Kind: ir.AnyBool, Optional: true, Default: no},
	{Name: "axis", Kind: ir.AnyI64, Optional: true, Default: minusOne},
}

// FakeQuantWithMinMaxArgs rounds to the grid of a quantization whose range is in attributes.
var FakeQuantWithMinMaxArgs = &ir.OpDef{
	Name:   "tf.FakeQuantWithMinMaxArgs",
	Traits: ir.Pure | ir.SameType,
	In:     []ir.Port{{Name: "inputs", Type: f32s}},
	Out:    outputsF32s,
	Attrs: []ir.AttrDef{
		{Name: "min", Kind: ir.AnyF32, Optional: true, Default: ir.F32Attr(-6.0)},
		{Name: "max", Kind: ir.AnyF32, Optional: true, Default: ir.F32Attr(6.0)},
		{Name: "num_bits", Kind: ir.AnyI64, Optional: true, Default: eight},
		{Name: "narrow_range", Kind: ir.AnyBool, Optional: true, Default: no},
	},
	Eval: evalFakeQuantArgs,
}

// FakeQuantWithMinMaxVars takes the range as operands.
var FakeQuantWithMinMaxVars = &ir.OpDef{
	Name:   "tf.FakeQuantWithMinMaxVars",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "inputs", Type: f32s}, {Name: "min", Type: f32s}, {Name: "max", Type: f32s}},
	Out:    outputsF32s,
	Attrs:  gridAttrs,
	Infer:  inferLikeFirst,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return fakeQuant(f, f.In[1].Floats(), f.In[2].Floats()) },
}

// FakeQuantWithMinMaxVarsPerChannel takes a range for each index of the last axis.
var FakeQuantWithMinMaxVarsPerChannel = &ir.OpDef{
	Name:   "tf.FakeQuantWithMinMaxVarsPerChannel",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "inputs", Type: f32s}, {Name: "min", Type: f32s}, {Name: "max", Type: f32s}},
	Out:    outputsF32s,
	Attrs:  gridAttrs,
	Infer:  inferLikeFirst,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return fakeQuant(f, f.In[1].Floats(), f.In[2].Floats()) },
}

// QuantizeAndDequantizeV2 rounds to a grid that is symmetric about zero.
var QuantizeAndDequantizeV2 = &ir.OpDef{
	Name:   "tf.QuantizeAndDequantizeV2",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Type: floats}, {Name: "input_min", Type: floats}, {Name: "input_max", Type: floats}},
	Out:    outputFloats,
	Attrs:  symmetricGridAttrs,
	Infer:  inferLikeFirst,
	Eval:   evalQuantizeAndDequantize,
	Ext:    typedT,
}

// QuantizeAndDequantizeV4 differs from QuantizeAndDequantizeV2 only in its gradient.
var QuantizeAndDequantizeV4 = &ir.OpDef{
	Name:   "tf.QuantizeAndDequantizeV4",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Type: floats}, {Name: "input_min", Type: floats}, {Name: "input_max", Type: floats}},
	Out:    outputFloats,
	Attrs:  symmetricGridAttrs,
	Infer:  inferLikeFirst,
	Eval:   evalQuantizeAndDequantize,
	Ext:    typedT,
}
