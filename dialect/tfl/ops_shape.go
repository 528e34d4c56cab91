package tfl

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

var shapeOps = []*ir.OpDef{
	Reshape, ExpandDims, Squeeze, Transpose, BroadcastTo, BroadcastArgs, Shape,
	Rank, Tile, ReverseV2, ReverseSequence, Concatenation, Pack, Unpack,
	Split, SplitV, Pad, PadV2, MirrorPad, Dilate,
}

// Reshape gives the same elements another shape, in which one size may be -1.
var Reshape = &ir.OpDef{
	Name:   "tfl.reshape",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyTensor}, {Name: "shape", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Type: anyTensor}},
	Verify: verify,
	Infer:  inferReshape,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Reshape(f.In[0], f.In[1].Ints()) },
	Ext: &Info{
		Builtin: "RESHAPE", Code: 22,
		Quant:  Quantizable | SameScale | AnyAxis,
		checks: []check{verifier(verifyReshape)},
	},
}

// ExpandDims inserts a dimension of size 1.
var ExpandDims = &ir.OpDef{
	Name:   "tfl.expand_dims",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyTensor}, {Name: "dim", Runtime: indexTypes}},
	Out:    []ir.Port{{Name: "output", Type: anyTensor}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ExpandDims(f.In[0], intOperand(f, 1)) },
	Ext: &Info{
		Builtin: "EXPAND_DIMS", Code: 70, Options: "ExpandDimsOptions",
		Quant:  Quantizable | SameScale,
		checks: []check{keepsElements},
	},
}

// Squeeze removes dimensions of size 1: those listed, or all.
var Squeeze = &ir.OpDef{
	Name:   "tfl.squeeze",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyTensor}},
	Out:    []ir.Port{{Name: "output", Type: anyTensor}},
	Attrs:  []ir.AttrDef{{Name: "squeeze_dims", Kind: upTo8Dims, Optional: true, Default: ir.ArrayAttr{}}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Squeeze(f.In[0], f.Op.Ints("squeeze_dims")) },
	Ext:    &Info{Builtin: "SQUEEZE", Code: 43, Options: "SqueezeOptions", Quant: Quantizable | SameScale},
}

// Transpose makes dimension i of the result from dimension perm[i] of the input.
var Transpose = &ir.OpDef{
	Name:   "tfl.transpose",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: transposeTypes}, {Name: "perm", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: transposeTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Transpose(f.In[0], f.In[1].Ints()) },
	Ext: &Info{
		Builtin: "TRANSPOSE", Code: 39,
		Quant:  Quantizable | SameScale | AnyAxis,
		checks: []check{transposeRank, rankIs{1, 1}, keepsElements, verifier(verifyTranspose)},
	},
}

// BroadcastTo repeats the input to fill a shape.
var BroadcastTo = &ir.OpDef{
	Name:   "tfl.broadcast_to",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: broadcastToTypes}, {Name: "shape", Runtime: indexTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: broadcastToTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.BroadcastTo(f.In[0], f.In[1].Ints()) },
	Ext: &Info{
		Builtin: "BROADCAST_TO", Code: 130,
		Quant:  Quantizable | SameScale | AnyAxis,
		checks: []check{keepsElements, rankAtMost{0, 8}, rankIs{1, 1}, broadcastRank},
	},
}

// BroadcastArgs is the shape that two shapes broadcast to.
var BroadcastArgs = &ir.OpDef{
	Name:   "tfl.broadcast_args",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "s0", Runtime: indexTypes}, {Name: "s1", Runtime: indexTypes}},
	Out:    []ir.Port{{Name: "r0", Runtime: indexTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.BroadcastArgs(f.In[0], f.In[1]) },
	Ext: &Info{
		Builtin: "BROADCAST_ARGS", Code: 145,
		checks: []check{
			alike{0, 1, "BroadcastArgs op operands have same element type"},
			keepsElements,
			rankIs{0, 1},
			rankIs{1, 1},
		},
	},
}

// Shape lists the sizes of the input.
var Shape = &ir.OpDef{
	Name:   "tfl.shape",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyTensor}},
	Out:    []ir.Port{{Name: "output", Runtime: i32OrI64}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Shape(f.In[0], resultDType(f, 0)) },
	Ext: &Info{
		Builtin: "SHAPE", Code: 77, Options: "ShapeOptions",
		Derived: Derived{Name: "out_type"},
		Quant:   Quantizable,
	},
}

// Rank counts the dimensions of the input.
var Rank = &ir.OpDef{
	Name:   "tfl.rank",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyTensor}},
	Out:    []ir.Port{{Name: "output", Type: anyTensor}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return tensor.Scalar(resultDType(f, 0), float64(f.In[0].Rank())) },
	Ext:    &Info{Builtin: "RANK", Code: 110, Quant: Quantizable},
}

// Tile repeats the input along each dimension.
var Tile = &ir.OpDef{
	Name:   "tfl.tile",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: tileTypes}, {Name: "multiples", Runtime: indexTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: tileTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Tile(f.In[0], f.In[1].Ints()) },
	Ext:    &Info{Builtin: "TILE", Code: 69, Quant: Quantizable | SameScale, checks: []check{keepsElements}},
}

// ReverseV2 reverses along axes.
var ReverseV2 = &ir.OpDef{
	Name:   "tfl.reverse_v2",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: reverseV2Types}, {Name: "axis", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: reverseV2Types}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Reverse(f.In[0], f.In[1].Ints()) },
	Ext: &Info{
		Builtin: "REVERSE_V2", Code: 105,
		Quant:  Quantizable,
		checks: []check{keepsElements, rankIs{1, 1}},
	},
}

// ReverseSequence reverses the start of each sequence in a batch.
var ReverseSequence = &ir.OpDef{
	Name:   "tfl.reverse_sequence",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "input", Runtime: reverseSequenceTypes},
		{Name: "seq_lengths", Runtime: indexTypes},
	},
	Out:    []ir.Port{{Name: "output", Runtime: reverseSequenceTypes}},
	Attrs:  []ir.AttrDef{{Name: "seq_dim", Kind: nonNegativeI32}, {Name: "batch_dim", Kind: nonNegativeI32}},
	Verify: verify,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.ReverseSequence(f.In[0], f.In[1].Ints(), f.Op.Int("seq_dim"), f.Op.Int("batch_dim"))
	},
	Ext: &Info{
		Builtin: "REVERSE_SEQUENCE", Code: 112, Options: "ReverseSequenceOptions",
		Quant:  Quantizable,
		checks: []check{keepsElements, rankIs{1, 1}},
	},
}

// Concatenation joins tensors along an axis that they have.
var Concatenation = &ir.OpDef{
	Name:   "tfl.concatenation",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "values", Arity: ir.Variadic, Runtime: concatenationTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: concatenationTypes}},
	Attrs:  []ir.AttrDef{{Name: "axis", Kind: ir.AnyI32}, {Name: ActivationAttr, Kind: activation}},
	Verify: verify,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return afterActivation(f, f.Concat(allInResultSteps(f), f.Op.Int("axis")))
	},
	Ext: &Info{
		Builtin: "CONCATENATION", Code: 2, Options: "ConcatenationOptions",
		Quant: Quantizable | SameScale | RescalesUint8,
		checks: []check{
			likeResult{0, "values and output must have same element type"},
			verifier(verifyConcatenation),
		},
	},
}

// Pack stacks tensors along a new axis.
var Pack = &ir.OpDef{
	Name:   "tfl.pack",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "values", Arity: ir.Variadic, Runtime: packTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: packTypes}},
	Attrs:  []ir.AttrDef{{Name: "values_count", Kind: positiveI32}, {Name: "axis", Kind: ir.AnyI32}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Pack(allInResultSteps(f), f.Op.Int("axis")) },
	Ext: &Info{
		Builtin: "PACK", Code: 83, Options: "PackOptions",
		Quant:  Quantizable | SameScale,
		checks: []check{likeResult{0, "values and output must have same element type"}, verifier(verifyPack)},
	},
}

// Unpack undoes Pack.
var Unpack = &ir.OpDef{
	Name:   "tfl.unpack",
	Traits: ir.Pure | ir.SameElementType | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: unpackTypes}},
	Out:    []ir.Port{{Name: "outputs", Arity: ir.Variadic, Runtime: unpackTypes}},
	Attrs:  []ir.AttrDef{{Name: "num", Kind: nonNegativeI32}, {Name: "axis", Kind: ir.AnyI32}},
	Verify: verify,
	Infer:  inferUnpack,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Results(f.Unpack(f.In[0], f.Op.Int("axis"))...) },
	Ext: &Info{
		Builtin: "UNPACK", Code: 88, Options: "UnpackOptions",
		Quant:  Quantizable | SameScale,
		checks: []check{verifier(verifyUnpackResults)},
	},
}

// Split cuts a tensor into equal parts along an axis.
var Split = &ir.OpDef{
	Name:   "tfl.split",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "split_dim", Runtime: onlyI32}, {Name: "value", Runtime: splitTypes}},
	Out:    []ir.Port{{Name: "outputs", Arity: ir.Variadic, Runtime: splitTypes}},
	Attrs:  []ir.AttrDef{{Name: "num_splits", Kind: positiveI32}},
	Verify: verify,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Results(f.Split(f.In[1], intOperand(f, 0), f.Op.Int("num_splits"))...)
	},
	Ext: &Info{
		Builtin: "SPLIT", Code: 49, Options: "SplitOptions",
		Quant:  Quantizable | SameScale,
		checks: []check{singleAxis, verifier(verifySplit)},
	},
}

// SplitV cuts a tensor into parts of given sizes, of which one may be -1.
var SplitV = &ir.OpDef{
	Name:   "tfl.split_v",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "value", Runtime: splitVTypes},
		{Name: "size_splits", Type: i32Vector, Runtime: onlyI32},
		{Name: "split_dim", Type: i32Scalar, Runtime: onlyI32},
	},
	Out:    []ir.Port{{Name: "outputs", Arity: ir.Variadic, Runtime: splitVTypes}},
	Attrs:  []ir.AttrDef{{Name: "num_splits", Kind: positiveI32}},
	Verify: verify,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Results(f.SplitSizes(f.In[0], intOperand(f, 2), f.In[1].Ints())...)
	},
	Ext: &Info{
		Builtin: "SPLIT_V", Code: 102, Options: "SplitVOptions",
		Quant:  Quantizable | SameScale,
		checks: []check{verifier(verifySplitV)},
	},
}

// Pad surrounds the input with zeros.
var Pad = &ir.OpDef{
	Name:   "tfl.pad",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: padTypes}, {Name: "padding", Runtime: indexTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: padTypes}},
	Verify: verify,
	Eval:   evalPad,
	Ext: &Info{
		Builtin: "PAD", Code: 34, Options: "PadOptions",
		Quant:  Quantizable | SameScale,
		checks: []check{keepsElements, rankAtMost{0, 5}, rankIs{1, 2}, paddingPerDimension, paddingRows},
	},
}

// PadV2 surrounds the input with a given value.
var PadV2 = &ir.OpDef{
	Name:   "tfl.padv2",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "input", Runtime: padV2Types},
		{Name: "padding", Runtime: indexTypes},
		{Name: "constant_values", Runtime: padV2Types},
	},
	Out:    []ir.Port{{Name: "output", Runtime: padV2Types}},
	Verify: verify,
	Eval:   evalPad,
	Ext: &Info{
		Builtin: "PADV2", Code: 60, Options: "PadV2Options",
		Quant: Quantizable | SameScale,
		checks: []check{
			keepsElements,
			rankAtMost{0, 5},
			rankIs{1, 2},
			rankIs{2, 0},
			paddingPerDimension,
			paddingRows,
			alike{2, 0, "input and constant value operands must have same element type"},
		},
	},
}

// MirrorPad surrounds the input with its reflection.
var MirrorPad = &ir.OpDef{
	Name:   "tfl.mirror_pad",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: mirrorPadTypes}, {Name: "pad", Runtime: i32OrI64}},
	Out:    []ir.Port{{Name: "output", Runtime: mirrorPadTypes}},
	Attrs:  []ir.AttrDef{{Name: "mode", Kind: mirrorMode}},
	Verify: verify,
	Eval:   evalMirrorPad,
	Ext: &Info{
		Builtin: "MIRROR_PAD", Code: 100, Options: "MirrorPadOptions",
		Quant:  Quantizable | SameScale,
		checks: []check{rankIs{1, 2}},
	},
}

// Dilate puts a given value between neighbouring elements.
var Dilate = &ir.OpDef{
	Name:   "tfl.dilate",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "input", Runtime: dilateTypes},
		{Name: "dilations", Runtime: onlyI32},
		{Name: "padding_value", Type: anyScalar, Runtime: dilateTypes},
	},
	Out:    []ir.Port{{Name: "output", Runtime: dilateTypes}},
	Verify: verify,
	Eval:   evalDilate,
	Ext: &Info{
		Builtin: "DILATE", Code: 203,
		checks: []check{likeResult{0, "output and input must have same element type"}, dilateValue},
	},
}

// The element types that the runtime's kernels take, in the order that messages list them.
var (
	transposeTypes       = &ir.Constraint{OneOf: elements{i32, f32, f16, bf16, i8, ui8, qi8, qui8, i4, qi4, tfQUInt8, i1, i64, qi16}}
	broadcastToTypes     = &ir.Constraint{OneOf: elements{f32, f8E4M3FN, f8E5M2, i32, i1, i4, i8, qi8, ui8, ui32, qui8, i16, qi16, i64, c64}}
	tileTypes            = &ir.Constraint{OneOf: elements{f32, i1, i32, i64, ui8, qi8, qui8, str}}
	reverseV2Types       = &ir.Constraint{OneOf: elements{f32, f8E4M3FN, f8E5M2, ui8, i16, i32, i64, qi16, qui8, qi8, tfQUInt8, i1}}
	reverseSequenceTypes = &ir.Constraint{OneOf: elements{f32, i32, i64, qi16, qui8, tfQUInt8}}
	concatenationTypes   = &ir.Constraint{OneOf: elements{f32, f16, f8E4M3FN, f8E5M2, i64, i32, i16, qi4, i8, qi8, qui8, ui8, ui32, i1}}
	packTypes            = &ir.Constraint{OneOf: elements{f32, f8E4M3FN, f8E5M2, i8, i16, i32, i64, ui8, ui32, qi8, qui8, qi16, tfQUInt8}}
	unpackTypes          = &ir.Constraint{OneOf: elements{f32, f16, bf16, f8E4M3FN, f8E5M2, i1, i8, ui8, i32, qi8, qui8, i16, qi16}}
	splitTypes           = &ir.Constraint{OneOf: elements{f32, f8E4M3FN, f8E5M2, i16, i32, i8, ui8, qi8, qui8, qi16}}
	splitVTypes          = &ir.Constraint{OneOf: elements{f32, f8E4M3FN, f8E5M2, i16, i32, i64, i8, ui8, qi8, qui8, qi16}}
	padTypes             = &ir.Constraint{OneOf: elements{f32, f8E4M3FN, f8E5M2, i1, i32, i64, qi8, qui8, tfQUInt8, qi16}}
	padV2Types           = &ir.Constraint{OneOf: elements{f32, f8E4M3FN, f8E5M2, i1, i32, i64, ui8, qi8, qui8, tfQUInt8}}
	mirrorPadTypes       = &ir.Constraint{OneOf: elements{f32, i32, i64, i8, ui8, qi8, qui8, qi16}}
	dilateTypes          = &ir.Constraint{OneOf: elements{i8, i16, i32, i64, ui8, ui16, ui32, ui64, f32, f64}}
)
