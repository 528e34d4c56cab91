package tfl

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

var reduceOps = []*ir.OpDef{
	Sum, Mean, ReduceProd, ReduceMax, ReduceMin, ReduceAll, ReduceAny,
	ArgMax, ArgMin, Cumsum, TopKV2, Unique, SegmentSum, UnsortedSegmentSum,
	UnsortedSegmentProd, UnsortedSegmentMax, UnsortedSegmentMin,
}

// Sum adds along axes.
var Sum = &ir.OpDef{
	Name:   "tfl.sum",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Runtime: sumTypes}, {Name: "axes", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: sumTypes}},
	Attrs:  []ir.AttrDef{{Name: "keep_dims", Kind: ir.AnyBool}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return reduce(f, kernels.Add) },
	Ext: &Info{
		Builtin: "SUM", Code: 74, Options: "ReducerOptions",
		Quant:  Quantizable,
		checks: []check{keepsElements},
	},
}

// Mean averages along axes.
var Mean = &ir.OpDef{
	Name:   "tfl.mean",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Runtime: meanTypes}, {Name: "axis", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: meanTypes}},
	Attrs:  []ir.AttrDef{{Name: "keep_dims", Kind: ir.AnyBool}},
	Verify: verify,
	Eval:   evalMean,
	Ext: &Info{
		Builtin: "MEAN", Code: 40, Options: "ReducerOptions",
		Quant:  Quantizable,
		checks: []check{keepsElements},
	},
}

// ReduceProd multiplies along axes.
var ReduceProd = &ir.OpDef{
	Name:   "tfl.reduce_prod",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Runtime: reduceProdTypes}, {Name: "axes", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: reduceProdTypes}},
	Attrs:  []ir.AttrDef{{Name: "keep_dims", Kind: ir.AnyBool}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return reduce(f, kernels.Mul) },
	Ext: &Info{
		Builtin: "REDUCE_PROD", Code: 81, Options: "ReducerOptions",
		Quant:  Quantizable,
		checks: []check{keepsElements},
	},
}

// ReduceMax is the greatest element along axes.
var ReduceMax = &ir.OpDef{
	Name:   "tfl.reduce_max",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: sumTypes}, {Name: "axes", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: sumTypes}},
	Attrs:  []ir.AttrDef{{Name: "keep_dims", Kind: ir.AnyBool}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return reduce(f, kernels.MaxTFLite) },
	Ext: &Info{
		Builtin: "REDUCE_MAX", Code: 82, Options: "ReducerOptions",
		Quant:  Quantizable | SameScale,
		checks: []check{keepsElements},
	},
}

// ReduceMin is the least element along axes.
var ReduceMin = &ir.OpDef{
	Name:   "tfl.reduce_min",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: reduceProdTypes}, {Name: "axes", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: reduceProdTypes}},
	Attrs:  []ir.AttrDef{{Name: "keep_dims", Kind: ir.AnyBool}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return reduce(f, kernels.MinTFLite) },
	Ext: &Info{
		Builtin: "REDUCE_MIN", Code: 89, Options: "ReducerOptions",
		Quant:  Quantizable | SameScale,
		checks: []check{keepsElements},
	},
}

// ReduceAll is whether every element along axes is true.
var ReduceAll = &ir.OpDef{
	Name:   "tfl.reduce_all",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: onlyI1}, {Name: "reduction_indices", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyI1}},
	Attrs:  []ir.AttrDef{{Name: "keep_dims", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return reduce(f, kernels.And) },
	Ext:    &Info{Builtin: "REDUCE_ALL", Code: 140, Options: "ReducerOptions"},
}

// ReduceAny is whether some element along axes is true.
var ReduceAny = &ir.OpDef{
	Name:   "tfl.reduce_any",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: onlyI1}, {Name: "reduction_indices", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyI1}},
	Attrs:  []ir.AttrDef{{Name: "keep_dims", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return reduce(f, kernels.Or) },
	Ext:    &Info{Builtin: "REDUCE_ANY", Code: 91, Options: "ReducerOptions"},
}

// ArgMax is the first index of the greatest element along an axis.
var ArgMax = &ir.OpDef{
	Name:   "tfl.arg_max",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: argMaxTypes}, {Name: "dim", Runtime: indexTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: indexTypes}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ArgMax(f.In[0], intOperand(f, 1), resultDType(f, 0)) },
	Ext: &Info{
		Builtin: "ARG_MAX", Code: 56, Options: "ArgMaxOptions",
		Derived: Derived{Name: "output_type"},
		Quant:   Quantizable,
	},
}

// ArgMin is the first index of the least element along an axis.
var ArgMin = &ir.OpDef{
	Name:   "tfl.arg_min",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: argMaxTypes}, {Name: "dim", Runtime: indexTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: indexTypes}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ArgMin(f.In[0], intOperand(f, 1), resultDType(f, 0)) },
	Ext: &Info{
		Builtin: "ARG_MIN", Code: 79, Options: "ArgMinOptions",
		Derived: Derived{Name: "output_type"},
		Quant:   Quantizable,
	},
}

// Cumsum is the running sum along an axis.
var Cumsum = &ir.OpDef{
	Name:   "tfl.cumsum",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Runtime: cumsumTypes}, {Name: "axis", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: cumsumTypes}},
	Attrs: []ir.AttrDef{
		{Name: "exclusive", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)},
		{Name: "reverse", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)},
	},
	Verify: verify,
	Eval:   evalCumsum,
	Ext: &Info{
		Builtin: "CUMSUM", Code: 128, Options: "CumsumOptions",
		checks: []check{keepsElements, rankIs{1, 0}},
	},
}

// TopKV2 gives the k greatest elements of the last dimension, and their indices.
var TopKV2 = &ir.OpDef{
	Name:   "tfl.topk_v2",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: topKV2Types}, {Name: "k", Runtime: i16OrI32}},
	Out:    []ir.Port{{Name: "values", Runtime: topKV2Types}, {Name: "indices", Runtime: i16OrI32}},
	Syntax: namedResults,
	Verify: verify,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Results(f.TopK(f.In[0], intOperand(f, 1), resultDType(f, 1)))
	},
	Ext: &Info{
		Builtin: "TOPK_V2", Code: 48, Options: "TopKV2Options",
		Quant:  Quantizable | SameScale,
		checks: []check{rankAtLeast{0, 1}, rankIs{1, 0}, likeResult{0, "result and input element type match"}},
	},
}

// Unique gives the distinct elements, and where each element is among them.
var Unique = &ir.OpDef{
	Name:   "tfl.unique",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: uniqueTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: uniqueTypes}, {Name: "idx", Runtime: indexTypes}},
	Syntax: namedResults,
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Results(f.Unique(f.In[0], resultDType(f, 1))) },
	Ext: &Info{
		Builtin: "UNIQUE", Code: 103, Options: "UniqueOptions",
		Derived: Derived{Name: "idx_out_type", Result: 1},
		Quant:   Quantizable,
		checks:  []check{rankIs{0, 1}},
	},
}

// SegmentSum adds the rows that share an id; the ids are sorted.
var SegmentSum = &ir.OpDef{
	Name:   "tfl.segment_sum",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Runtime: f32OrI32}, {Name: "segment_ids", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: f32OrI32}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.SegmentSum(f.In[0], f.In[1]) },
	Ext:    &Info{Builtin: "SEGMENT_SUM", Code: 125, checks: []check{keepsElements}},
}

// UnsortedSegmentSum adds the rows that share an id.
var UnsortedSegmentSum = &ir.OpDef{
	Name:   "tfl.unsorted_segment_sum",
	Traits: ir.Pure,
	In:     unsortedSegmentSumInputs,
	Out:    []ir.Port{{Name: "output", Runtime: f32OrI32}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return segments(f, kernels.Add) },
	Ext:    &Info{Builtin: "UNSORTED_SEGMENT_SUM", Code: 155, checks: []check{keepsElements}},
}

// UnsortedSegmentProd multiplies the rows that share an id.
var UnsortedSegmentProd = &ir.OpDef{
	Name:   "tfl.unsorted_segment_prod",
	Traits: ir.Pure,
	In:     unsortedSegmentSumInputs,
	Out:    []ir.Port{{Name: "output", Runtime: f32OrI32}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return segments(f, kernels.Mul) },
	Ext:    &Info{Builtin: "UNSORTED_SEGMENT_PROD", Code: 153, checks: []check{keepsElements}},
}

// UnsortedSegmentMax is the maximum of the rows that share an id.
var UnsortedSegmentMax = &ir.OpDef{
	Name:   "tfl.unsorted_segment_max",
	Traits: ir.Pure | ir.Exact,
	In:     unsortedSegmentSumInputs,
	Out:    []ir.Port{{Name: "output", Runtime: f32OrI32}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return segments(f, kernels.Max) },
	Ext:    &Info{Builtin: "UNSORTED_SEGMENT_MAX", Code: 154, checks: []check{keepsElements}},
}

// UnsortedSegmentMin is the minimum of the rows that share an id.
var UnsortedSegmentMin = &ir.OpDef{
	Name:   "tfl.unsorted_segment_min",
	Traits: ir.Pure | ir.Exact,
	In:     unsortedSegmentSumInputs,
	Out:    []ir.Port{{Name: "output", Runtime: f32OrI32}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return segments(f, kernels.Min) },
	Ext:    &Info{Builtin: "UNSORTED_SEGMENT_MIN", Code: 157, checks: []check{keepsElements}},
}

// What several of these ops share.
var (
	unsortedSegmentSumInputs = []ir.Port{
		{Name: "input", Runtime: f32OrI32},
		{Name: "segment_ids", Runtime: onlyI32},
		{Name: "num_segments", Runtime: onlyI32},
	}
)

// The element types that the runtime's kernels take, in the order that messages list them.
var (
	sumTypes        = &ir.Constraint{OneOf: elements{f32, f16, i32, i64, qi8, qui8, tfQUInt8, qi16}}
	meanTypes       = &ir.Constraint{OneOf: elements{f32, f16, i32, i64, qi8, qui8, ui8, qi16}}
	reduceProdTypes = &ir.Constraint{OneOf: elements{f32, i32, i64, qi8, qui8, tfQUInt8, qi16}}
	argMaxTypes     = &ir.Constraint{OneOf: elements{i1, f32, i32, i8, ui8, qi8, qui8}}
	cumsumTypes     = &ir.Constraint{OneOf: elements{f32, i32, i64}}
	topKV2Types     = &ir.Constraint{OneOf: elements{f32, i8, i16, i32, i64, ui8, qi8, qui8}}
	uniqueTypes     = &ir.Constraint{OneOf: elements{i8, qi8, ui8, qui8, i16, qi16, i32, i64, f32}}
)
