package tfl

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

var indexOps = []*ir.OpDef{
	Slice, StridedSlice, DynamicUpdateSlice, Gather, GatherND, EmbeddingLookup, ScatterND,
	SparseToDense, OneHot, MatrixDiag, MatrixSetDiag, Bucketize,
}

// Slice takes a box, by its corner and sizes. A size of -1 reaches to the end.
var Slice = &ir.OpDef{
	Name:   "tfl.slice",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "input", Runtime: sliceTypes},
		{Name: "begin", Runtime: indexTypes},
		{Name: "size", Runtime: indexTypes},
	},
	Out:    []ir.Port{{Name: "output", Runtime: sliceTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Slice(f.In[0], f.In[1].Ints(), f.In[2].Ints()) },
	Ext: &Info{
		Builtin: "SLICE", Code: 65,
		Quant:         Quantizable | SameScale,
		checks:        []check{keepsElements, rankAtMost{1, 1}, rankAtMost{2, 1}, verifier(verifySlice)},
		runtimeChecks: []check{sliceRank},
	},
}

// StridedSlice indexes as Python's x[begin:end:stride] does.
var StridedSlice = &ir.OpDef{
	Name:   "tfl.strided_slice",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "input", Runtime: stridedSliceTypes},
		{Name: "begin", Runtime: onlyI32},
		{Name: "end", Runtime: onlyI32},
		{Name: "strides", Runtime: onlyI32},
	},
	Out: []ir.Port{{Name: "output", Runtime: stridedSliceTypes}},
	Attrs: []ir.AttrDef{
		{Name: "begin_mask", Kind: ir.AnyI32},
		{Name: "end_mask", Kind: ir.AnyI32},
		{Name: "ellipsis_mask", Kind: ir.AnyI32},
		{Name: "new_axis_mask", Kind: ir.AnyI32},
		{Name: "shrink_axis_mask", Kind: ir.AnyI32},
		{Name: "offset", Kind: ir.AnyBool},
	},
	Verify: verify,
	Eval:   evalStridedSlice,
	Ext: &Info{
		Builtin: "STRIDED_SLICE", Code: 45, Options: "StridedSliceOptions",
		Quant:         Quantizable | SameScale,
		checks:        []check{keepsElements, rankIs{1, 1}, rankIs{2, 1}, rankIs{3, 1}, verifier(verifyStridedSlice)},
		runtimeChecks: []check{stridedSliceRank},
	},
}

// DynamicUpdateSlice overwrites a box, moved inward if it would not fit.
var DynamicUpdateSlice = &ir.OpDef{
	Name:   "tfl.dynamic_update_slice",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "operand", Runtime: dynamicUpdateSliceTypes},
		{Name: "update", Runtime: dynamicUpdateSliceTypes},
		{Name: "start_indices", Runtime: indexTypes},
	},
	Out:    []ir.Port{{Name: "output", Runtime: dynamicUpdateSliceTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.DynamicUpdateSlice(f.In[0], f.In[1], f.In[2].Ints()) },
	Ext: &Info{
		Builtin: "DYNAMIC_UPDATE_SLICE", Code: 151,
		Quant:  Quantizable | SameScale | AnyAxis,
		checks: []check{keepsElements},
	},
}

// Gather picks slices along an axis.
var Gather = &ir.OpDef{
	Name:   "tfl.gather",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "params", Runtime: gatherTypes}, {Name: "indices", Runtime: gatherIndicesTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: gatherTypes}},
	Attrs: []ir.AttrDef{
		{Name: "axis", Kind: ir.AnyI32},
		{Name: "batch_dims", Kind: ir.AnyI32, Optional: true, Default: ir.IntAttr{Type: ir.I32}},
	},
	Verify: verify,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Gather(f.In[0], f.In[1], f.Op.Int("axis"), f.Op.Int("batch_dims"))
	},
	Ext: &Info{
		Builtin: "GATHER", Code: 36, Options: "GatherOptions",
		Quant:        Quantizable | SameScale,
		DynamicRange: []int{0},
		checks: []check{
			rankFrom{0, 1},
			likeResult{0, "params and output must have same element type"},
			verifier(verifyGather),
		},
	},
}

// GatherND picks slices by their leading coordinates.
var GatherND = &ir.OpDef{
	Name:   "tfl.gather_nd",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "params", Runtime: gatherNDTypes}, {Name: "indices", Runtime: gatherIndicesTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: gatherNDTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.GatherND(f.In[0], f.In[1]) },
	Ext: &Info{
		Builtin: "GATHER_ND", Code: 107,
		Quant:  Quantizable | SameScale,
		checks: []check{likeResult{0, "params and output must have same element type"}},
	},
}

// EmbeddingLookup picks rows of a table.
var EmbeddingLookup = &ir.OpDef{
	Name:   "tfl.embedding_lookup",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "lookup", Runtime: onlyI32}, {Name: "value", Runtime: embeddingLookupTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: embeddingLookupOutputTypes}},
	Verify: verify,
	Eval:   evalEmbeddingLookup,
	Ext: &Info{
		Builtin: "EMBEDDING_LOOKUP", Code: 7,
		Quant:        Quantizable,
		Weights:      &Weights{Operand: 1, Axis: 0},
		DynamicRange: []int{1},
		checks:       []check{rankIs{0, 1}, rankAtLeast{1, 2}},
	},
}

// ScatterND adds slices into zeros, at their leading coordinates.
var ScatterND = &ir.OpDef{
	Name:   "tfl.scatter_nd",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "indices", Runtime: onlyI32},
		{Name: "updates", Runtime: scatterNDTypes},
		{Name: "shape", Type: anyVector, Runtime: onlyI32},
	},
	Out:    []ir.Port{{Name: "output", Runtime: scatterNDTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ScatterND(f.In[0], f.In[1], f.In[2].Ints()) },
	Ext: &Info{
		Builtin: "SCATTER_ND", Code: 122, Options: "ScatterNdOptions",
		Quant: Quantizable | SameScale,
		checks: []check{
			rankFrom{0, 1},
			rankFrom{1, 1},
			likeResult{1, "updates and output must have same element type"},
			verifier(verifyScatterND),
		},
	},
}

// SparseToDense writes values at coordinates, and a default elsewhere.
var SparseToDense = &ir.OpDef{
	Name:   "tfl.sparse_to_dense",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "sparse_indices", Runtime: indexTypes},
		{Name: "output_shape", Runtime: indexTypes},
		{Name: "sparse_values", Runtime: sparseToDenseTypes},
		{Name: "default_value", Runtime: sparseToDenseTypes},
	},
	Out:    []ir.Port{{Name: "dense", Runtime: sparseToDenseTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.SparseToDense(f.In[0], f.In[1].Ints(), f.In[2], f.In[3]) },
	Ext: &Info{
		Builtin: "SPARSE_TO_DENSE", Code: 68,
		Quant: Quantizable,
		checks: []check{
			likeResult{2, "sparse_values and dense must have same element type"},
			likeResult{3, "default_value and dense must have same element type"},
			rankAtMost{0, 2},
			rankAtMost{1, 1},
			rankAtMost{2, 1},
			sparseIndices,
		},
	},
}

// OneHot marks each index along a new axis.
var OneHot = &ir.OpDef{
	Name:   "tfl.one_hot",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "indices", Runtime: i32OrI64},
		{Name: "depth", Runtime: onlyI32},
		{Name: "on_value", Runtime: oneHotTypes},
		{Name: "off_value", Runtime: oneHotTypes},
	},
	Out:   []ir.Port{{Name: "output", Runtime: oneHotTypes}},
	Attrs: []ir.AttrDef{{Name: "axis", Kind: ir.AnyI32}},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.OneHot(f.In[0], intOperand(f, 1), f.In[2], f.In[3], f.Op.Int("axis"))
	},
	Ext: &Info{Builtin: "ONE_HOT", Code: 85, Options: "OneHotOptions", Quant: Quantizable},
}

// MatrixDiag makes diagonal matrices.
var MatrixDiag = &ir.OpDef{
	Name:   "tfl.matrix_diag",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "diagonal", Runtime: matrixDiagTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: matrixDiagTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.MatrixDiag(f.In[0]) },
	Ext: &Info{
		Builtin: "MATRIX_DIAG", Code: 113,
		Quant:  Quantizable,
		checks: []check{rankFrom{0, 1}, likeResult{0, "operand and result must have the same element type"}},
	},
}

// MatrixSetDiag replaces the diagonals of matrices.
var MatrixSetDiag = &ir.OpDef{
	Name:   "tfl.matrix_set_diag",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "input", Runtime: matrixSetDiagTypes},
		{Name: "diagonal", Runtime: matrixSetDiagTypes},
	},
	Out:    []ir.Port{{Name: "result", Runtime: matrixSetDiagTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.MatrixSetDiag(f.In[0], f.In[1]) },
	Ext: &Info{
		Builtin: "MATRIX_SET_DIAG", Code: 115,
		Quant:  Quantizable,
		checks: []check{rankFrom{0, 2}, likeResult{0, "input and result must have the same element type"}},
	},
}

// Bucketize counts the boundaries that are at most each element.
var Bucketize = &ir.OpDef{
	Name:   "tfl.bucketize",
	Traits: ir.Pure | ir.SameShape | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: bucketizeTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyI32}},
	Attrs:  []ir.AttrDef{{Name: "boundaries", Kind: ir.AnyF32Array}},
	Eval:   evalBucketize,
	Ext:    &Info{Builtin: "BUCKETIZE", Code: 147, Options: "BucketizeOptions"},
}

// The element types that the runtime's kernels take, in the order that messages list them.
var (
	sliceTypes                 = &ir.Constraint{OneOf: elements{f32, f16, i32, i64, qi4, i8, ui8, ui32, i1, str, qi8, qui8, tfQUInt8, qi16}}
	stridedSliceTypes          = &ir.Constraint{OneOf: elements{f32, f16, i32, i64, i8, ui8, ui32, qi8, qui8, i1, i16, qi16, tfQUInt8, str}}
	dynamicUpdateSliceTypes    = &ir.Constraint{OneOf: elements{i1, i4, qi4, qi8, i8, i16, i32, i64, f32, f16, bf16}}
	gatherTypes                = &ir.Constraint{OneOf: elements{f32, f8E4M3FN, f8E5M2, i1, i4, i8, i16, i32, i64, str, ui8, qi8, qui8, qi16}}
	gatherIndicesTypes         = &ir.Constraint{OneOf: elements{i16, i32, i64}}
	gatherNDTypes              = &ir.Constraint{OneOf: elements{f32, f8E4M3FN, f8E5M2, i1, i8, i16, i64, i32, ui8, qi8, str}}
	embeddingLookupTypes       = &ir.Constraint{OneOf: elements{f32, i8, ui8, qi8, qui8, qi4, qi2}}
	embeddingLookupOutputTypes = &ir.Constraint{OneOf: elements{f32, i8, ui8}}
	scatterNDTypes             = &ir.Constraint{OneOf: elements{f32, i8, i64, i32, ui8, i1}}
	sparseToDenseTypes         = &ir.Constraint{OneOf: elements{i32, i64, i8, qi8, ui8, qui8, tfQUInt8, f32}}
	oneHotTypes                = &ir.Constraint{OneOf: elements{f32, i32, i64, i1, i8, ui8}}
	matrixDiagTypes            = &ir.Constraint{OneOf: elements{f32, i8, i16, i32, i64, ui8, qui8, qi8, tfQUInt8}}
	matrixSetDiagTypes         = &ir.Constraint{OneOf: elements{f32, i8, i16, i32, i64, ui8, qi8, qi16, qui8, tfQUInt8}}
	bucketizeTypes             = &ir.Constraint{OneOf: elements{f32, f64, i32, i64}}
)
