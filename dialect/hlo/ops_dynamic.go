package hlo

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// These take as operands the sizes that their static kin take from attributes or types.
var dynamicOps = []*ir.OpDef{
	DynamicBroadcastInDim, DynamicGather, DynamicIota, DynamicPad, DynamicReshape, RealDynamicSlice, GetDimensionSize, SetDimensionSize,
}

// verifySizes checks that the last operand has an entry for each axis of the result.
func verifySizes(op *ir.Op) error {
	if n := op.In(op.NumIn() - 1).Type.Dim(0); n >= 0 && op.Type().Ranked() && n != op.Type().Rank() {
		return op.Errorf("the result has rank %d, but %d sizes are given", op.Type().Rank(), n)
	}
	return nil
}

// DynamicBroadcastInDim is BroadcastInDim to a computed shape.
var DynamicBroadcastInDim = &ir.OpDef{
	Name: "mhlo.dynamic_broadcast_in_dim", Traits: moving, Out: result,
	In: []ir.Port{{Name: "operand", Type: &rankedTensor}, {Name: "output_dimensions", Type: &sizesTensor}},
	Attrs: []ir.AttrDef{
		{Name: "broadcast_dimensions", Kind: &intList},
		{Name: "known_expanding_dimensions", Kind: &intList, Optional: true},
		{Name: "known_nonexpanding_dimensions", Kind: &intList, Optional: true},
	},
	Verify: func(op *ir.Op) error {
		if err := verifySizes(op); err != nil {
			return err
		}
		return verifyBroadcastInDim(op)
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.BroadcastInDim(f.In[0], f.In[1].Ints(), f.Op.Ints("broadcast_dimensions"))
	},
}

// DynamicIota is Iota of a computed shape.
var DynamicIota = &ir.OpDef{
	Name: "mhlo.dynamic_iota", Traits: moving, In: []ir.Port{{Name: "output_shape", Type: &sizesTensor}}, Out: result,
	Attrs: iotaDimension, Verify: verifyIota,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Iota(resultDType(f), f.In[0].Ints(), f.Op.Int("iota_dimension"))
	},
}

// DynamicReshape is Reshape to a computed shape, which has no -1.
var DynamicReshape = &ir.OpDef{
	Name: "mhlo.dynamic_reshape", Traits: moving, Syntax: &functionType, Verify: verifySizes,
	In:   []ir.Port{{Name: "operand", Type: &anyTensor}, {Name: "output_shape", Type: &sizesTensor}},
	Out:  []ir.Port{{Name: "result", Type: &anyTensor}},
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.In[0].Reshaped(f.In[1].Ints()...) },
}

// DynamicPad is Pad by computed amounts.
var DynamicPad = &ir.OpDef{
	Name: "mhlo.dynamic_pad", Traits: moving, Out: result, Syntax: &functionType, Verify: verifySizes,
	In: []ir.Port{
		{Name: "operand", Type: &rankedTensor}, {Name: "padding_value", Type: &rankedTensor},
		{Name: "edge_padding_low", Type: &sizesTensor}, {Name: "edge_padding_high", Type: &sizesTensor}, {Name: "interior_padding", Type: &sizesTensor},
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Pad(f.In[0], f.In[2].Ints(), f.In[3].Ints(), f.In[4].Ints(), f.In[1])
	},
}

// RealDynamicSlice is Slice with computed starts, limits and strides.
var RealDynamicSlice = &ir.OpDef{
	Name: "mhlo.real_dynamic_slice", Traits: moving, Out: result, Syntax: &functionType, Verify: verifySizes,
	In: []ir.Port{
		{Name: "operand", Type: &rankedTensor},
		{Name: "start_indices", Type: &sizesTensor}, {Name: "limit_indices", Type: &sizesTensor}, {Name: "strides", Type: &sizesTensor},
	},
	Eval: func(f *ir.Frame) *tensor.Tensor { return slice(f, f.In[1].Ints(), f.In[2].Ints(), f.In[3].Ints()) },
}

// DynamicGather is Gather with blocks of a computed size.
var DynamicGather = &ir.OpDef{
	Name: "mhlo.dynamic_gather", Traits: moving, Out: result,
	In:    []ir.Port{{Name: "operand", Type: &rankedTensor}, {Name: "start_indices", Type: &intTensor}, {Name: "slice_sizes", Type: &sizesTensor}},
	Attrs: []ir.AttrDef{{Name: "dimension_numbers", Kind: &gatherDims}, {Name: "indices_are_sorted", Kind: ir.AnyBool, Optional: true}},
	Eval:  func(f *ir.Frame) *tensor.Tensor { return gather(f, f.In[2].Ints()) },
}

// GetDimensionSize is the size of one axis.
var GetDimensionSize = &ir.OpDef{
	Name: "mhlo.get_dimension_size", Traits: moving, In: operand, Out: result, Attrs: dimension, Verify: verifyInferred,
	Infer: func(op *ir.Op) []*ir.Type {
		axisOf(op, "dimension")
		return []*ir.Type{ir.Tensor(ir.I32)}
	},
	Fold: func(op *ir.Op) []ir.Folded {
		if d := op.In(0).Type.Dim(op.Int("dimension")); d >= 0 {
			return ir.FoldToAttr(ir.Splat(op.Type(), float64(d)))
		}
		return nil
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return tensor.Scalar(tensor.I32, float64(f.In[0].Shape[f.Op.Int("dimension")]))
	},
}

// SetDimensionSize keeps the first so many elements along one axis.
var SetDimensionSize = &ir.OpDef{
	Name: "mhlo.set_dimension_size", Traits: moving, Out: result, Attrs: dimension,
	In: []ir.Port{{Name: "operand", Type: &rankedTensor}, {Name: "size", Type: &intScalar}},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.SplitSizes(f.In[0], f.Op.Int("dimension"), []int{int(f.In[1].Int(0)), -1})[0]
	},
}
