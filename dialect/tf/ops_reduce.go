package tf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Reductions, scans and searches.
var reduceOps = []*ir.OpDef{
	All, Any, ApproxTopK, ArgMax, ArgMin, Cumprod, Cumsum, L2Loss, Max, Mean, Min, Prod, SegmentSum, Sum, TopKV2,
	Unique, UnsortedSegmentMax, UnsortedSegmentMin, UnsortedSegmentProd, UnsortedSegmentSum,
}

var keepDims = []ir.AttrDef{{Name: "keep_dims", Kind: ir.AnyBool, Optional: true, Default: no}}

var scanAttrs = []ir.AttrDef{
	{Name: "exclusive", Kind: ir.AnyBool, Optional: true, Default: no},
	{Name: "reverse", Kind: ir.AnyBool, Optional: true, Default: no},
}

// All is the conjunction over some axes.
var All = &ir.OpDef{
	Name:   "tf.All",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: bools}, {Name: "reduction_indices", Type: indices}},
	Out:    outputBools,
	Attrs:  keepDims,
	Infer:  inferReduce,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return reduce(f, kernels.And) },
	Ext:    &Info{Derived: []Derived{{Name: "Tidx", Port: 1}}},
}

// Any is the disjunction over some axes.
var Any = &ir.OpDef{
	Name:   "tf.Any",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: bools}, {Name: "reduction_indices", Type: indices}},
	Out:    outputBools,
	Attrs:  keepDims,
	Infer:  inferReduce,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return reduce(f, kernels.Or) },
	Ext:    &Info{Derived: []Derived{{Name: "Tidx", Port: 1}}},
}

// ApproxTopK finds most of the k greatest or least elements along an axis.
var ApproxTopK = &ir.OpDef{
	Name:   "tf.ApproxTopK",
	Traits: ir.Pure | ir.Exact,
	In:     inputNarrowFloats,
	Out:    []ir.Port{{Name: "values", Type: narrowFloats}, {Name: "indices", Type: i32s}},
	Attrs: []ir.AttrDef{
		{Name: "k", Kind: atLeast0},
		{Name: "reduction_dimension", Kind: ir.AnyI64, Optional: true, Default: minusOne},
		{Name: "recall_target", Kind: ir.AnyF32, Optional: true, Default: ir.F32Attr(0.95)},
		{Name: "is_max_k", Kind: ir.AnyBool, Optional: true, Default: yes},
		{Name: "reduction_input_size_override", Kind: ir.AnyI64, Optional: true, Default: minusOne},
		{Name: "aggregate_to_topk", Kind: ir.AnyBool, Optional: true, Default: yes},
	},
	Eval: evalApproxTopK,
	Ext:  typedT,
}

// ArgMax is the first place of the greatest element along an axis.
var ArgMax = &ir.OpDef{
	Name:   "tf.ArgMax",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: orderedOrBools}, {Name: "dimension", Type: i16Indices}},
	Out:    []ir.Port{{Name: "output", Type: argIndices}},
	Infer:  inferReduce,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ArgMax(f.In[0], scalar(f.In[1]), resultType(f, 0)) },
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "Tidx", Port: 1}, {Name: "output_type", Result: true}}},
}

// ArgMin is the first place of the least element along an axis.
var ArgMin = &ir.OpDef{
	Name:   "tf.ArgMin",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: orderedOrBools}, {Name: "dimension", Type: indices}},
	Out:    outputIndices,
	Infer:  inferReduce,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ArgMin(f.In[0], scalar(f.In[1]), resultType(f, 0)) },
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "Tidx", Port: 1}, {Name: "output_type", Result: true}}},
}

// Cumprod is the running product along an axis.
var Cumprod = &ir.OpDef{
	Name:   "tf.Cumprod",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "x", Type: numbers}, {Name: "axis", Type: indices}},
	Out:    []ir.Port{{Name: "out", Type: numbers}},
	Attrs:  scanAttrs,
	Infer:  inferLikeFirst,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return scan(f, kernels.Mul) },
	Ext:    typedTidx,
}

// Cumsum is the running sum along an axis.
var Cumsum = &ir.OpDef{
	Name:   "tf.Cumsum",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "x", Type: numbers}, {Name: "axis", Type: indices}},
	Out:    []ir.Port{{Name: "out", Type: numbers}},
	Attrs:  scanAttrs,
	Infer:  inferLikeFirst,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return scan(f, kernels.Add) },
	Ext:    typedTidx,
}

// L2Loss is half the sum of the squares.
var L2Loss = &ir.OpDef{
	Name:   "tf.L2Loss",
	Traits: ir.Pure,
	In:     xFloats,
	Out:    outputFloats,
	Infer:  inferScalar,
	Eval:   evalL2Loss,
	Ext:    typedT,
}

// Max is the greatest element over some axes.
var Max = &ir.OpDef{
	Name:   "tf.Max",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: orderedNumbers}, {Name: "reduction_indices", Type: indices}},
	Out:    []ir.Port{{Name: "output", Type: orderedNumbers}},
	Attrs:  keepDims,
	Infer:  inferReduce,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return reduce(f, kernels.Max) },
	Ext:    typedTidx,
}

// Mean is the average over some axes.
var Mean = &ir.OpDef{
	Name:   "tf.Mean",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Type: numbers}, {Name: "reduction_indices", Type: indices}},
	Out:    outputNumbers,
	Attrs:  keepDims,
	Infer:  inferReduce,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Mean(f.In[0], f.In[1].Ints(), f.Op.Bool("keep_dims")) },
	Ext:    typedTidx,
}

// Min is the least element over some axes.
var Min = &ir.OpDef{
	Name:   "tf.Min",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: orderedNumbers}, {Name: "reduction_indices", Type: indices}},
	Out:    []ir.Port{{Name: "output", Type: orderedNumbers}},
	Attrs:  keepDims,
	Infer:  inferReduce,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return reduce(f, kernels.Min) },
	Ext:    typedTidx,
}

// Prod is the product over some axes.
var Prod = &ir.OpDef{
	Name:   "tf.Prod",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Type: numbers}, {Name: "reduction_indices", Type: indices}},
	Out:    outputNumbers,
	Attrs:  keepDims,
	Infer:  inferReduce,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return reduce(f, kernels.Mul) },
	Ext:    typedTidx,
}

// SegmentSum adds up the rows that share an id; the ids are sorted.
var SegmentSum = &ir.OpDef{
	Name:   "tf.SegmentSum",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "data", Type: numbers}, {Name: "segment_ids", Type: indices}},
	Out:    outputNumbers,
	Infer:  inferSegments,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.SegmentSum(f.In[0], f.In[1]) },
	Ext:    typedTindices,
}

// Sum is the sum over some axes.
var Sum = &ir.OpDef{
	Name:   "tf.Sum",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Type: numbers}, {Name: "reduction_indices", Type: indices}},
	Out:    outputNumbers,
	Attrs:  keepDims,
	Infer:  inferReduce,
	Fold:   foldReduce,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return reduce(f, kernels.Add) },
	Ext:    typedTidx,
}

// TopKV2 gives the k greatest elements along the last axis, and their places.
var TopKV2 = &ir.OpDef{
	Name:   "tf.TopKV2",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: reals}, {Name: "k", Type: i16Indices}},
	Out:    []ir.Port{{Name: "values", Type: reals}, {Name: "indices", Type: i16Indices}},
	Attrs:  []ir.AttrDef{{Name: "sorted", Kind: ir.AnyBool, Optional: true, Default: yes}},
	Infer:  inferTopK,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Results(f.TopK(f.In[0], scalar(f.In[1]), resultType(f, 1))) },
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "Tk", Port: 1}, {Name: "index_type", Result: true, Port: 1}}},
}

// Unique gives the distinct elements, and each element's place among them.
var Unique = &ir.OpDef{
	Name:   "tf.Unique",
	Traits: ir.Pure | ir.Exact,
	In:     xAnyData,
	Out:    []ir.Port{{Name: "y", Type: anyData}, {Name: "idx", Type: indices}},
	Infer:  inferUnique,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Results(f.Unique(f.In[0], resultType(f, 1))) },
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "out_idx", Result: true, Port: 1}}},
}

// UnsortedSegmentMax takes the greatest of the rows that share an id.
var UnsortedSegmentMax = &ir.OpDef{
	Name:   "tf.UnsortedSegmentMax",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "data", Type: reals},
		{Name: "segment_ids", Type: indices},
		{Name: "num_segments", Type: indices},
	},
	Out:   []ir.Port{{Name: "output", Type: reals}},
	Infer: inferSegments,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return segments(f, kernels.Max) },
	Ext:   typedSegments,
}

// UnsortedSegmentMin takes the least of the rows that share an id.
var UnsortedSegmentMin = &ir.OpDef{
	Name:   "tf.UnsortedSegmentMin",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "data", Type: reals},
		{Name: "segment_ids", Type: indices},
		{Name: "num_segments", Type: indices},
	},
	Out:   []ir.Port{{Name: "output", Type: reals}},
	Infer: inferSegments,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return segments(f, kernels.Min) },
	Ext:   typedSegments,
}

// UnsortedSegmentProd multiplies the rows that share an id.
var UnsortedSegmentProd = &ir.OpDef{
	Name:   "tf.UnsortedSegmentProd",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "data", Type: numbers},
		{Name: "segment_ids", Type: indices},
		{Name: "num_segments", Type: indices},
	},
	Out:   outputNumbers,
	Infer: inferSegments,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return segments(f, kernels.Mul) },
	Ext:   typedSegments,
}

// UnsortedSegmentSum adds up the rows that share an id.
var UnsortedSegmentSum = &ir.OpDef{
	Name:   "tf.UnsortedSegmentSum",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "data", Type: numbers},
		{Name: "segment_ids", Type: i16Indices},
		{Name: "num_segments", Type: indices},
	},
	Out:   outputNumbers,
	Infer: inferSegments,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return segments(f, kernels.Add) },
	Ext:   typedSegments,
}
