package hlo

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

var layoutOps = []*ir.OpDef{
	Constant, Iota, Reshape, Transpose, Reverse, Broadcast, BroadcastInDim, Concatenate, Slice, Pad,
	DynamicSlice, DynamicUpdateSlice, Gather, TorchIndexSelect,
}

// Constant is its value.
var Constant = &ir.OpDef{
	Name: "mhlo.constant", Traits: moving | ir.ConstantLike, Out: staticResult, Attrs: constantValue,
	Syntax: &ir.Syntax{Parse: parseConstant, Print: printConstant},
	Infer:  inferConstant, Verify: verifyInferred, Eval: ir.EvalConstant,
}

var constantValue = []ir.AttrDef{{Name: "value", Kind: ir.AnyElements}}

func inferConstant(op *ir.Op) []*ir.Type {
	t := ir.AttrType(op.Attr("value"))
	if declared := op.Type(); declared != nil && declared.Holds(ir.IsQuant) {
		t = t.WithElement(declared.Element())
	}
	return []*ir.Type{t}
}

// Iota counts along one axis.
var Iota = &ir.OpDef{
	Name: "mhlo.iota", Traits: moving, Out: staticResult, Attrs: iotaDimension, Verify: verifyIota,
	Fold: func(op *ir.Op) []ir.Folded {
		if t := op.Type(); t.Static() && t.Dim(op.Int("iota_dimension")) == 1 {
			return ir.FoldToAttr(ir.Splat(t, 0))
		}
		return nil
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Iota(resultDType(f), f.Op.Type().Shape, f.Op.Int("iota_dimension"))
	},
}

var iotaDimension = []ir.AttrDef{{Name: "iota_dimension", Kind: ir.AnyI64}}

func verifyIota(op *ir.Op) error {
	if axis := op.Int("iota_dimension"); axis < 0 || axis >= op.Type().Rank() {
		return op.Errorf("iota dimension cannot go beyond the output rank or be negative")
	}
	return nil
}

// Reshape gives the elements the shape of its result type.
var Reshape = &ir.OpDef{
	Name: "mhlo.reshape", Traits: moving, In: []ir.Port{{Name: "operand", Type: &anyTensor}}, Out: staticResult, Syntax: &functionType,
	Verify: func(op *ir.Op) error {
		from, to := op.In(0).Type, op.Type()
		if from.Static() && to.Static() && from.Len() != to.Len() {
			return op.Errorf("number of output elements (%d) doesn't match expected number of elements (%d)", to.Len(), from.Len())
		}
		return verifyElements(op)
	},
	Fold: foldReshape,
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.Reshape(f.In[0], f.Op.Type().Shape) },
}

func verifyElements(op *ir.Op) error {
	if !compatible(op.In(0).Type.Element(), op.Type().Element()) {
		return op.Errorf("requires compatible element types for all operands and results")
	}
	return nil
}

// axesOf reads a list of distinct axes of a tensor of the given rank.
func axesOf(op *ir.Op, name string, rank int) []int {
	axes := op.Ints(name)
	if len(shapes.Others(rank, axes)) != rank-len(axes) {
		tensor.Failf("%s %v must be distinct, and in range for rank %d", name, axes, rank)
	}
	return axes
}

// axisOf reads one axis, which may not count from the end, of the first operand.
func axisOf(op *ir.Op, name string) int {
	axis, rank := op.Int(name), len(shapeOf(op, 0))
	if axis < 0 || axis >= rank {
		tensor.Failf("%s %d is out of range for rank %d", name, axis, rank)
	}
	return axis
}

// Transpose reorders the axes.
var Transpose = &ir.OpDef{
	Name: "mhlo.transpose", Traits: moving, In: operand, Out: result, Verify: verifyInferred, Fold: foldTranspose,
	Attrs: []ir.AttrDef{{Name: "permutation", Kind: &intList}},
	Infer: func(op *ir.Op) []*ir.Type {
		shape := shapeOf(op, 0)
		return shaped(op, must(shapes.Transpose(shape, axesOf(op, "permutation", len(shape)))))
	},
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.Transpose(f.In[0], f.Op.Ints("permutation")) },
}

var dimensions = []ir.AttrDef{{Name: "dimensions", Kind: &intList}}

// Reverse turns its operand round along some axes.
var Reverse = &ir.OpDef{
	Name: "mhlo.reverse", Traits: moving, In: operand, Out: result, Attrs: dimensions, Verify: verifyInferred, Fold: foldReverse,
	Infer: func(op *ir.Op) []*ir.Type {
		axesOf(op, "dimensions", len(shapeOf(op, 0)))
		return []*ir.Type{op.In(0).Type}
	},
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.Reverse(f.In[0], f.Op.Ints("dimensions")) },
}

// Broadcast adds axes in front.
var Broadcast = &ir.OpDef{
	Name: "mhlo.broadcast", Traits: moving, In: operand, Out: result, Verify: verifyInferred, Fold: foldSplat,
	Attrs: []ir.AttrDef{{Name: "broadcast_sizes", Kind: &intList}},
	Infer: func(op *ir.Op) []*ir.Type {
		sizes := op.Ints("broadcast_sizes")
		require(shapes.Static(sizes), "broadcast_sizes may not be negative")
		return shaped(op, slices.Concat(sizes, shapeOf(op, 0)))
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.BroadcastTo(f.In[0], slices.Concat(f.Op.Ints("broadcast_sizes"), f.In[0].Shape))
	},
}

// BroadcastInDim stretches its operand, whose axes become broadcast_dimensions of the result.
var BroadcastInDim = &ir.OpDef{
	Name: "mhlo.broadcast_in_dim", Traits: moving, In: operand, Out: staticResult, Verify: verifyBroadcastInDim, Fold: foldBroadcastInDim,
	Attrs: []ir.AttrDef{{Name: "broadcast_dimensions", Kind: &intList}},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.BroadcastInDim(f.In[0], f.Op.Type().Shape, f.Op.Ints("broadcast_dimensions"))
	},
}

func verifyBroadcastInDim(op *ir.Op) error {
	from, to, axes := op.In(0).Type.Shape, op.Type().Shape, op.Ints("broadcast_dimensions")
	if len(axes) != len(from) {
		return op.Errorf("broadcast_dimensions size (%d) does not match operand rank (%d)", len(axes), len(from))
	}
	for i, a := range axes {
		switch {
		case a < 0 || a >= len(to):
			return op.Errorf("broadcast_dimensions contains invalid value %d for result with rank %d", a, len(to))
		case slices.Index(axes, a) != i:
			return op.Errorf("broadcast_dimensions should not have duplicates")
		case from[i] != 1 && min(from[i], to[a]) >= 0 && from[i] != to[a]:
			return op.Errorf("size of operand dimension %d (%d) is not equal to 1 or size of result dimension %d (%d)", i, from[i], a, to[a])
		}
	}
	return verifyElements(op)
}

var dimension = []ir.AttrDef{{Name: "dimension", Kind: ir.AnyI64}}

// Concatenate joins its operands along an axis.
var Concatenate = &ir.OpDef{
	Name: "mhlo.concatenate", Traits: moving, In: tensors, Out: result, Attrs: dimension, Verify: verifyInferred, Fold: foldConcatenate,
	Infer: func(op *ir.Op) []*ir.Type {
		require(op.NumIn() > 0, "expected 1 or more operands, but found 0")
		all := make([][]int, op.NumIn())
		for i := range all {
			sameElements(op.In(0), op.In(i))
			all[i] = shapeOf(op, i)
		}
		return shaped(op, must(shapes.Concat(all, axisOf(op, "dimension"))))
	},
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.Concat(f.In, f.Op.Int("dimension")) },
}

// Slice takes evenly spaced elements along each axis.
var Slice = &ir.OpDef{
	Name: "mhlo.slice", Traits: moving, In: operand, Out: result, Verify: verifyInferred, Fold: foldUnchanged,
	Attrs: []ir.AttrDef{{Name: "start_indices", Kind: &intList}, {Name: "limit_indices", Kind: &intList}, {Name: "strides", Kind: &intList}},
	Infer: func(op *ir.Op) []*ir.Type {
		return shaped(op, sliceSizes(shapeOf(op, 0), op.Ints("start_indices"), op.Ints("limit_indices"), op.Ints("strides")))
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return slice(f, f.Op.Ints("start_indices"), f.Op.Ints("limit_indices"), f.Op.Ints("strides"))
	},
}

func sliceSizes(shape, start, limit, strides []int) []int {
	if n := len(shape); len(start) != n || len(limit) != n || len(strides) != n {
		tensor.Failf("the starts, limits and strides must have an entry for each of %d axes", n)
	}
	sizes := make([]int, len(shape))
	for i, d := range shape {
		if start[i] < 0 || start[i] > limit[i] || d >= 0 && limit[i] > d || strides[i] < 1 {
			tensor.Failf("%d:%d:%d does not fit axis %d of shape %v", start[i], limit[i], strides[i], i, shape)
		}
		sizes[i] = shapes.Steps(start[i], limit[i], strides[i])
	}
	return sizes
}

func slice(f *ir.Frame, start, limit, strides []int) *tensor.Tensor {
	return f.SliceSteps(f.In[0], start, strides, sliceSizes(f.In[0].Shape, start, limit, strides))
}

// Pad adds a value at the ends of each axis and between elements.
var Pad = &ir.OpDef{
	Name: "mhlo.pad", Traits: moving, Out: result, Verify: verifyInferred, Fold: foldPad,
	In:    []ir.Port{{Name: "operand", Type: &rankedTensor}, {Name: "padding_value", Type: &rankedTensor}},
	Attrs: []ir.AttrDef{{Name: "edge_padding_low", Kind: &intList}, {Name: "edge_padding_high", Kind: &intList}, {Name: "interior_padding", Kind: &intList}},
	Infer: func(op *ir.Op) []*ir.Type {
		sameElements(op.In(0), op.In(1))
		require(op.In(1).Type.Rank() == 0, "the padding value must be a scalar")
		return shaped(op, must(shapes.Pad(shapeOf(op, 0), op.Ints("edge_padding_low"), op.Ints("edge_padding_high"), op.Ints("interior_padding"))))
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Pad(f.In[0], f.Op.Ints("edge_padding_low"), f.Op.Ints("edge_padding_high"), f.Op.Ints("interior_padding"), f.In[1])
	},
}

// DynamicSlice takes a block whose start is computed, and moved so that the block fits.
var DynamicSlice = &ir.OpDef{
	Name: "mhlo.dynamic_slice", Traits: moving, Out: result, Verify: verifyInferred,
	In:    []ir.Port{{Name: "operand", Type: &rankedTensor}, {Name: "start_indices", Type: &intScalar, Arity: ir.Variadic}},
	Attrs: []ir.AttrDef{{Name: "slice_sizes", Kind: &intList}},
	Infer: func(op *ir.Op) []*ir.Type {
		sizes := op.Ints("slice_sizes")
		require(shapes.Static(sizes), "slice_sizes may not be negative")
		return shaped(op, must(shapes.Slice(shapeOf(op, 0), make([]int, op.NumIn()-1), sizes)))
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.DynamicSlice(f.In[0], scalars(f.In[1:]), f.Op.Ints("slice_sizes"))
	},
}

func scalars(xs []*tensor.Tensor) []int {
	list := make([]int, len(xs))
	for i, x := range xs {
		list[i] = int(x.Int(0))
	}
	return list
}

// DynamicUpdateSlice overwrites the block that DynamicSlice would take.
var DynamicUpdateSlice = &ir.OpDef{
	Name: "mhlo.dynamic_update_slice", Traits: moving, Out: result, Syntax: &functionType, Verify: verifyInferred,
	In: []ir.Port{{Name: "operand", Type: &rankedTensor}, {Name: "update", Type: &rankedTensor}, {Name: "start_indices", Type: &intScalar, Arity: ir.Variadic}},
	Infer: func(op *ir.Op) []*ir.Type {
		sameElements(op.In(0), op.In(1))
		must(shapes.Slice(shapeOf(op, 0), make([]int, op.NumIn()-2), shapeOf(op, 1)))
		return []*ir.Type{op.In(0).Type}
	},
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.DynamicUpdateSlice(f.In[0], f.In[1], scalars(f.In[2:])) },
}

// Gather takes a block for each vector of indices.
var Gather = &ir.OpDef{
	Name: "mhlo.gather", Traits: moving, Out: result, Verify: verifyInferred,
	In: []ir.Port{{Name: "operand", Type: &rankedTensor}, {Name: "start_indices", Type: &intTensor}},
	Attrs: []ir.AttrDef{
		{Name: "dimension_numbers", Kind: &gatherDims},
		{Name: "slice_sizes", Kind: &intList},
		{Name: "indices_are_sorted", Kind: ir.AnyBool, Optional: true},
	},
	Infer: func(op *ir.Op) []*ir.Type {
		return shaped(op, must(dimsOf(op, "dimension_numbers").blocks().Gather(shapeOf(op, 0), shapeOf(op, 1), op.Ints("slice_sizes"))))
	},
	Eval: func(f *ir.Frame) *tensor.Tensor { return gather(f, f.Op.Ints("slice_sizes")) },
}

func gather(f *ir.Frame, sizes []int) *tensor.Tensor {
	return f.GatherBlocks(f.In[0], f.In[1], dimsOf(f.Op, "dimension_numbers").blocks(), sizes, nil)
}

// TorchIndexSelect takes slices along one axis. As in Gather, indices are held within range.
var TorchIndexSelect = &ir.OpDef{
	Name: "mhlo.torch_index_select", Traits: moving, Out: result,
	In:    []ir.Port{{Name: "operand", Type: &rankedTensor}, {Name: "index", Type: &rankedTensor}},
	Attrs: []ir.AttrDef{{Name: "dim", Kind: ir.AnyI64}, {Name: "batch_dims", Kind: ir.AnyI64}},
	Infer: func(op *ir.Op) []*ir.Type {
		return shaped(op, must(shapes.Gather(shapeOf(op, 0), shapeOf(op, 1), op.Int("dim"), op.Int("batch_dims"))))
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		x, axis := f.In[0], must(shapes.Axis(f.Op.Int("dim"), f.In[0].Rank()))
		if !f.In[1].DType.IsInt() {
			kernels.Unsupported("indices of type %v", f.In[1].DType)
		}
		return f.Gather(x, f.Clip(f.In[1], 0, float64(x.Shape[axis]-1)), axis, f.Op.Int("batch_dims"))
	},
}
