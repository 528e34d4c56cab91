package tf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Ops that rearrange elements.
var moveOps = []*ir.OpDef{
	BatchToSpace, BatchToSpaceND, Concat, ConcatV2, ConjugateTranspose, DepthToSpace, MirrorPad, Pack, Pad,
	PadV2, ReverseSequence, ReverseV2, Slice, SpaceToBatch, SpaceToBatchND, SpaceToDepth, Split, SplitV,
	StridedSlice, Tile, Transpose, Unpack,
}

var depthBlockAttrs = []ir.AttrDef{
	{Name: "block_size", Kind: atLeast2},
	{Name: "data_format", Kind: vectorizedFormats, Optional: true, Default: ir.StringAttr("NHWC")},
}

var batchBlockAttrs = []ir.AttrDef{{Name: "block_size", Kind: atLeast2}}

var axisAttr = []ir.AttrDef{{Name: "axis", Kind: ir.AnyI64, Optional: true, Default: zero}}

// BatchToSpace is BatchToSpaceND with a square block.
var BatchToSpace = &ir.OpDef{
	Name:   "tf.BatchToSpace",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "crops", Type: indices}},
	Out:    outputAnyData,
	Attrs:  batchBlockAttrs,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.BatchToSpace(f.In[0], squareBlock(f.Op), f.In[1].Ints()) },
	Ext:    typedTidx,
}

// BatchToSpaceND moves blocks of the batch into space, then crops.
var BatchToSpaceND = &ir.OpDef{
	Name:   "tf.BatchToSpaceND",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "block_shape", Type: indices}, {Name: "crops", Type: indices}},
	Out:    outputAnyData,
	Infer:  inferBatchToSpace,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.BatchToSpace(f.In[0], f.In[1].Ints(), f.In[2].Ints()) },
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "Tblock_shape", Port: 1}, {Name: "Tcrops", Port: 2}}},
}

// Concat is ConcatV2 with the axis first.
var Concat = &ir.OpDef{
	Name:   "tf.Concat",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "concat_dim", Type: i32s}, {Name: "values", Type: anyData, Arity: ir.Variadic, NotEmpty: true}},
	Out:    outputAnyData,
	Infer:  inferConcat,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Concat(f.In[1:], scalar(f.In[0])) },
	Ext:    &Info{Derived: []Derived{{Name: "N", Is: isCount, Port: 1}, {Name: "T", Port: 1}}},
}

// ConcatV2 joins tensors along an axis.
var ConcatV2 = &ir.OpDef{
	Name:   "tf.ConcatV2",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "values", Type: anyData, Arity: ir.Variadic, NotEmpty: true}, {Name: "axis", Type: indices}},
	Out:    outputAnyData,
	Infer:  inferConcatV2,
	Eval:   evalConcatV2,
	Ext:    &Info{Derived: []Derived{{Name: "N", Is: isCount}, {Name: "T"}, {Name: "Tidx", Port: 1}}},
}

// ConjugateTranspose is Transpose of Conj.
var ConjugateTranspose = &ir.OpDef{
	Name:   "tf.ConjugateTranspose",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: anyData}, {Name: "perm", Type: indices}},
	Out:    yAnyData,
	Infer:  inferTranspose,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Transpose(conjugate(f, f.In[0], true), f.In[1].Ints()) },
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "Tperm", Port: 1}}},
}

// DepthToSpace moves blocks of the channels into space.
var DepthToSpace = &ir.OpDef{
	Name:   "tf.DepthToSpace",
	Traits: ir.Pure | ir.Exact,
	In:     inputAnyData,
	Out:    outputAnyData,
	Attrs:  depthBlockAttrs,
	Infer:  inferDepthToSpace,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return depthBlocks(f, f.DepthToSpace) },
	Ext:    typedT,
}

// MirrorPad pads with a reflection of the edges.
var MirrorPad = &ir.OpDef{
	Name:   "tf.MirrorPad",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "paddings", Type: indices}},
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "mode", Kind: mirrorModes}},
	Infer:  inferPad,
	Eval:   evalPad,
	Ext:    typedTpaddings,
}

// Pack stacks tensors along a new axis.
var Pack = &ir.OpDef{
	Name:   "tf.Pack",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "values", Type: anyData, Arity: ir.Variadic, NotEmpty: true}},
	Out:    outputAnyData,
	Attrs:  axisAttr,
	Infer:  inferPack,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Pack(f.In, f.Op.Int("axis")) },
	Ext:    &Info{Derived: []Derived{{Name: "N", Is: isCount}, {Name: "T"}}},
}

// Pad pads with zeros.
var Pad = &ir.OpDef{
	Name:   "tf.Pad",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "paddings", Type: indices}},
	Out:    outputAnyData,
	Infer:  inferPad,
	Eval:   evalPad,
	Ext:    typedTpaddings,
}

// PadV2 pads with a given value.
var PadV2 = &ir.OpDef{
	Name:   "tf.PadV2",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "input", Type: anyData},
		{Name: "paddings", Type: indices},
		{Name: "constant_values", Type: anyData},
	},
	Out:   outputAnyData,
	Infer: inferPad,
	Eval:  evalPad,
	Ext:   typedTpaddings,
}

// ReverseSequence reverses the start of each sequence of a batch.
var ReverseSequence = &ir.OpDef{
	Name:   "tf.ReverseSequence",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "seq_lengths", Type: indices}},
	Out:    outputAnyData,
	Attrs: []ir.AttrDef{
		{Name: "seq_dim", Kind: ir.AnyI64},
		{Name: "batch_dim", Kind: ir.AnyI64, Optional: true, Default: zero},
	},
	Infer: inferLikeFirst,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.ReverseSequence(f.In[0], f.In[1].Ints(), f.Op.Int("seq_dim"), f.Op.Int("batch_dim"))
	},
	Ext: &Info{Derived: []Derived{{Name: "T"}, {Name: "Tlen", Port: 1}}},
}

// ReverseV2 reverses some axes.
var ReverseV2 = &ir.OpDef{
	Name:   "tf.ReverseV2",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "tensor", Type: reversible}, {Name: "axis", Type: indices}},
	Out:    []ir.Port{{Name: "output", Type: reversible}},
	Infer:  inferLikeFirst,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Reverse(f.In[0], f.In[1].Ints()) },
	Ext:    typedTidx,
}

// Slice cuts out a box; a size of -1 reaches the end.
var Slice = &ir.OpDef{
	Name:   "tf.Slice",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "begin", Type: indices}, {Name: "size", Type: indices}},
	Out:    outputAnyData,
	Infer:  inferSlice,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Slice(f.In[0], f.In[1].Ints(), f.In[2].Ints()) },
	Ext:    &Info{Derived: []Derived{{Name: "Index", Port: 1}, {Name: "T"}}},
}

// SpaceToBatch is SpaceToBatchND with a square block.
var SpaceToBatch = &ir.OpDef{
	Name:   "tf.SpaceToBatch",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "paddings", Type: indices}},
	Out:    outputAnyData,
	Attrs:  batchBlockAttrs,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.SpaceToBatch(f.In[0], squareBlock(f.Op), f.In[1].Ints()) },
	Ext:    typedTpaddings,
}

// SpaceToBatchND pads, then moves blocks of space into the batch.
var SpaceToBatchND = &ir.OpDef{
	Name:   "tf.SpaceToBatchND",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "input", Type: anyData},
		{Name: "block_shape", Type: indices},
		{Name: "paddings", Type: indices},
	},
	Out:   outputAnyData,
	Infer: inferSpaceToBatch,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return f.SpaceToBatch(f.In[0], f.In[1].Ints(), f.In[2].Ints()) },
	Ext:   &Info{Derived: []Derived{{Name: "T"}, {Name: "Tblock_shape", Port: 1}, {Name: "Tpaddings", Port: 2}}},
}

// SpaceToDepth moves blocks of space into the channels.
var SpaceToDepth = &ir.OpDef{
	Name:   "tf.SpaceToDepth",
	Traits: ir.Pure | ir.Exact,
	In:     inputAnyData,
	Out:    outputAnyData,
	Attrs:  depthBlockAttrs,
	Infer:  inferSpaceToDepth,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return depthBlocks(f, f.SpaceToDepth) },
	Ext:    typedT,
}

// Split cuts a tensor into equal parts along an axis.
var Split = &ir.OpDef{
	Name:   "tf.Split",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "split_dim", Type: i32s}, {Name: "value", Type: anyData}},
	Out:    []ir.Port{{Name: "output", Type: anyData, Arity: ir.Variadic}},
	Infer:  inferSplit,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Results(f.Split(f.In[1], scalar(f.In[0]), f.Op.NumOut())...)
	},
	Ext: &Info{Derived: []Derived{{Name: "T", Port: 1}, {Name: "num_split", Is: isCount, Result: true}}},
}

// SplitV cuts a tensor into parts of given sizes; one may be -1.
var SplitV = &ir.OpDef{
	Name:   "tf.SplitV",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "value", Type: anyData},
		{Name: "size_splits", Type: splitSizes},
		{Name: "split_dim", Type: i32s},
	},
	Out:   []ir.Port{{Name: "output", Type: anyData, Arity: ir.Variadic}},
	Infer: inferSplitV,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Results(f.SplitSizes(f.In[0], scalar(f.In[2]), f.In[1].Ints())...)
	},
	Ext: &Info{Derived: []Derived{{Name: "T"}, {Name: "Tlen", Port: 1}, {Name: "num_split", Is: isCount, Result: true}}},
}

// StridedSlice is numpy's basic indexing.
var StridedSlice = &ir.OpDef{
	Name:   "tf.StridedSlice",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "input", Type: anyData},
		{Name: "begin", Type: i16Indices},
		{Name: "end", Type: i16Indices},
		{Name: "strides", Type: i16Indices},
	},
	Out: outputAnyData,
	Attrs: []ir.AttrDef{
		{Name: "begin_mask", Kind: ir.AnyI64, Optional: true, Default: zero},
		{Name: "end_mask", Kind: ir.AnyI64, Optional: true, Default: zero},
		{Name: "ellipsis_mask", Kind: ir.AnyI64, Optional: true, Default: zero},
		{Name: "new_axis_mask", Kind: ir.AnyI64, Optional: true, Default: zero},
		{Name: "shrink_axis_mask", Kind: ir.AnyI64, Optional: true, Default: zero},
	},
	Infer: inferStridedSlice,
	Fold:  foldStridedSlice,
	Eval:  evalStridedSlice,
	Ext:   &Info{Derived: []Derived{{Name: "Index", Port: 1}, {Name: "T"}}},
}

// Tile repeats a tensor along each axis.
var Tile = &ir.OpDef{
	Name:   "tf.Tile",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "multiples", Type: indices}},
	Out:    outputAnyData,
	Infer:  inferTile,
	Fold:   foldTile,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Tile(f.In[0], f.In[1].Ints()) },
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "Tmultiples", Port: 1}}},
}

// Transpose permutes the axes.
var Transpose = &ir.OpDef{
	Name:   "tf.Transpose",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: anyData}, {Name: "perm", Type: indices}},
	Out:    yAnyData,
	Infer:  inferTranspose,
	Fold:   foldTranspose,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Transpose(f.In[0], f.In[1].Ints()) },
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "Tperm", Port: 1}}},
}

// Unpack undoes Pack.
var Unpack = &ir.OpDef{
	Name:   "tf.Unpack",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "value", Type: anyData}},
	Out:    []ir.Port{{Name: "output", Type: anyData, Arity: ir.Variadic}},
	Attrs:  axisAttr,
	Infer:  inferUnpack,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Results(f.Unpack(f.In[0], f.Op.Int("axis"))...) },
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "num", Is: isCount, Result: true}}},
}
