package tf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Ops that read or write at computed places.
var indexOps = []*ir.OpDef{
	Gather, GatherNd, GatherV2, MatrixBandPart, MatrixDiag, MatrixDiagV2, MatrixDiagV3, MatrixSetDiag,
	MatrixSetDiagV2, MatrixSetDiagV3, ScatterNd, SparseToDense, TensorScatterAdd, TensorScatterMax,
	TensorScatterMin, TensorScatterSub, TensorScatterUpdate,
}

// Gather is GatherV2 along axis 0.
var Gather = &ir.OpDef{
	Name:   "tf.Gather",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "params", Type: anyData}, {Name: "indices", Type: indices}},
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "validate_indices", Kind: ir.AnyBool, Optional: true, Default: yes}},
	Infer:  inferGather,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Gather(f.In[0], f.In[1], 0, 0) },
	Ext:    &Info{Derived: []Derived{{Name: "Tindices", Port: 1}, {Name: "Tparams"}}},
}

// GatherNd picks the slices at the coordinates in the last axis of indices.
var GatherNd = &ir.OpDef{
	Name:   "tf.GatherNd",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "params", Type: anyData}, {Name: "indices", Type: i16Indices}},
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "bad_indices_policy", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")}},
	Infer:  inferGatherNd,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.GatherND(f.In[0], f.In[1]) },
	Ext:    &Info{Derived: []Derived{{Name: "Tindices", Port: 1}, {Name: "Tparams"}}},
}

// GatherV2 picks slices along an axis.
var GatherV2 = &ir.OpDef{
	Name:   "tf.GatherV2",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "params", Type: anyData}, {Name: "indices", Type: i16Indices}, {Name: "axis", Type: indices}},
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "batch_dims", Kind: ir.AnyI64, Optional: true, Default: zero}},
	Infer:  inferGather,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Gather(f.In[0], f.In[1], scalar(f.In[2]), f.Op.Int("batch_dims"))
	},
	Ext: &Info{Derived: []Derived{{Name: "Taxis", Port: 2}, {Name: "Tindices", Port: 1}, {Name: "Tparams"}}},
}

// MatrixBandPart keeps a band around the diagonal of each matrix.
var MatrixBandPart = &ir.OpDef{
	Name:   "tf.MatrixBandPart",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "input", Type: anyData},
		{Name: "num_lower", Type: indices},
		{Name: "num_upper", Type: indices},
	},
	Out:   []ir.Port{{Name: "band", Type: anyData}},
	Infer: inferLikeFirst,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return f.MatrixBandPart(f.In[0], scalar(f.In[1]), scalar(f.In[2])) },
	Ext:   &Info{Derived: []Derived{{Name: "T"}, {Name: "Tindex", Port: 1}}},
}

// MatrixDiag makes matrices that have the given diagonals.
var MatrixDiag = &ir.OpDef{
	Name:   "tf.MatrixDiag",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "diagonal", Type: anyData}},
	Out:    outputAnyData,
	Infer:  inferMatrixDiag,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.MatrixDiag(f.In[0]) },
	Ext:    typedT,
}

// MatrixDiagV2 is MatrixDiagV3 with the diagonals aligned to the left.
var MatrixDiagV2 = &ir.OpDef{
	Name:   "tf.MatrixDiagV2",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "diagonal", Type: anyData},
		{Name: "k", Type: i32s},
		{Name: "num_rows", Type: i32s},
		{Name: "num_cols", Type: i32s},
		{Name: "padding_value", Type: anyData},
	},
	Out:  outputAnyData,
	Eval: evalMatrixDiag,
	Ext:  typedT,
}

// MatrixDiagV3 makes matrices that have the given band of diagonals.
var MatrixDiagV3 = &ir.OpDef{
	Name:   "tf.MatrixDiagV3",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "diagonal", Type: anyData},
		{Name: "k", Type: i32s},
		{Name: "num_rows", Type: i32s},
		{Name: "num_cols", Type: i32s},
		{Name: "padding_value", Type: anyData},
	},
	Out:   outputAnyData,
	Attrs: []ir.AttrDef{{Name: "align", Kind: alignments, Optional: true, Default: ir.StringAttr("RIGHT_LEFT")}},
	Eval:  evalMatrixDiag,
	Ext:   typedT,
}

// MatrixSetDiag replaces the diagonal of each matrix.
var MatrixSetDiag = &ir.OpDef{
	Name:   "tf.MatrixSetDiag",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "diagonal", Type: anyData}},
	Out:    outputAnyData,
	Infer:  inferLikeFirst,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.MatrixSetDiag(f.In[0], f.In[1]) },
	Ext:    typedT,
}

// MatrixSetDiagV2 is MatrixSetDiagV3 with the diagonals aligned to the left.
var MatrixSetDiagV2 = &ir.OpDef{
	Name:   "tf.MatrixSetDiagV2",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "diagonal", Type: anyData}, {Name: "k", Type: i32s}},
	Out:    outputAnyData,
	Infer:  inferLikeFirst,
	Eval:   evalMatrixSetDiag,
	Ext:    typedT,
}

// MatrixSetDiagV3 replaces a band of diagonals of each matrix.
var MatrixSetDiagV3 = &ir.OpDef{
	Name:   "tf.MatrixSetDiagV3",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "diagonal", Type: anyData}, {Name: "k", Type: i32s}},
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "align", Kind: alignments, Optional: true, Default: ir.StringAttr("RIGHT_LEFT")}},
	Infer:  inferLikeFirst,
	Eval:   evalMatrixSetDiag,
	Ext:    typedT,
}

// ScatterNd is TensorScatterAdd onto zeros.
var ScatterNd = &ir.OpDef{
	Name:   "tf.ScatterNd",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "indices", Type: i16Indices},
		{Name: "updates", Type: anyData},
		{Name: "shape", Type: i16Indices},
	},
	Out:   outputAnyData,
	Attrs: []ir.AttrDef{{Name: "bad_indices_policy", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")}},
	Infer: inferScatterNd,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return f.ScatterND(f.In[0], f.In[1], f.In[2].Ints()) },
	Ext:   &Info{Derived: []Derived{{Name: "T", Port: 1}, {Name: "Tindices"}}},
}

// SparseToDense places values at coordinates, and a default elsewhere.
var SparseToDense = &ir.OpDef{
	Name:   "tf.SparseToDense",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "sparse_indices", Type: indices},
		{Name: "output_shape", Type: indices},
		{Name: "sparse_values", Type: anyData},
		{Name: "default_value", Type: anyData},
	},
	Out:   []ir.Port{{Name: "dense", Type: anyData}},
	Attrs: []ir.AttrDef{{Name: "validate_indices", Kind: ir.AnyBool, Optional: true, Default: yes}},
	Infer: inferSizedBySecond,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return f.SparseToDense(f.In[0], f.In[1].Ints(), f.In[2], f.In[3]) },
	Ext:   &Info{Derived: []Derived{{Name: "T", Port: 2}, {Name: "Tindices"}}},
}

// TensorScatterAdd adds slices at coordinates.
var TensorScatterAdd = &ir.OpDef{
	Name:   "tf.TensorScatterAdd",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "tensor", Type: anyData}, {Name: "indices", Type: indices}, {Name: "updates", Type: anyData}},
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "bad_indices_policy", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")}},
	Infer:  inferLikeFirst,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ScatterCombine(kernels.Add, f.In[0], f.In[1], f.In[2]) },
	Ext:    typedTindices,
}

// TensorScatterMax raises the slices at coordinates to the updates.
var TensorScatterMax = &ir.OpDef{
	Name:   "tf.TensorScatterMax",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "tensor", Type: anyData}, {Name: "indices", Type: indices}, {Name: "updates", Type: anyData}},
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "bad_indices_policy", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")}},
	Infer:  inferLikeFirst,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ScatterCombine(kernels.Max, f.In[0], f.In[1], f.In[2]) },
	Ext:    typedTindices,
}

// TensorScatterMin lowers the slices at coordinates to the updates.
var TensorScatterMin = &ir.OpDef{
	Name:   "tf.TensorScatterMin",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "tensor", Type: anyData}, {Name: "indices", Type: indices}, {Name: "updates", Type: anyData}},
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "bad_indices_policy", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")}},
	Infer:  inferLikeFirst,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ScatterCombine(kernels.Min, f.In[0], f.In[1], f.In[2]) },
	Ext:    typedTindices,
}

// TensorScatterSub subtracts slices at coordinates.
var TensorScatterSub = &ir.OpDef{
	Name:   "tf.TensorScatterSub",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "tensor", Type: anyData}, {Name: "indices", Type: indices}, {Name: "updates", Type: anyData}},
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "bad_indices_policy", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")}},
	Infer:  inferLikeFirst,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ScatterCombine(kernels.Sub, f.In[0], f.In[1], f.In[2]) },
	Ext:    typedTindices,
}

// TensorScatterUpdate replaces the slices at coordinates.
var TensorScatterUpdate = &ir.OpDef{
	Name:   "tf.TensorScatterUpdate",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "tensor", Type: anyData},
		{Name: "indices", Type: argIndices},
		{Name: "updates", Type: anyData},
	},
	Out:   outputAnyData,
	Attrs: []ir.AttrDef{{Name: "bad_indices_policy", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")}},
	Infer: inferLikeFirst,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return f.ScatterUpdate(f.In[0], f.In[1], f.In[2]) },
	Ext:   typedTindices,
}
