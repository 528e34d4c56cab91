package tf

import (
	"github.com/assay/assay/dialect/internal/read"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Pooling, normalization and other work on images.
var imageOps = []*ir.OpDef{
	AvgPool, AvgPool3D, BatchNormWithGlobalNormalization, FusedBatchNorm, FusedBatchNormV2, FusedBatchNormV3,
	LRN, MaxPool, MaxPool3D, MaxPoolV2, NonMaxSuppressionV3, NonMaxSuppressionV4, NonMaxSuppressionV5,
	ResizeBilinear, ResizeNearestNeighbor,
}

var resizeAttrs = []ir.AttrDef{
	{Name: "align_corners", Kind: ir.AnyBool, Optional: true, Default: no},
	{Name: "half_pixel_centers", Kind: ir.AnyBool, Optional: true, Default: no},
}

var batchNormAttrs = []ir.AttrDef{
	{Name: "epsilon", Kind: ir.AnyF32, Optional: true, Default: ir.F32Attr(0.0001)},
	{Name: "exponential_avg_factor", Kind: ir.AnyF32, Optional: true, Default: ir.F32Attr(1.0)},
	{Name: "data_format", Kind: imageFormats, Optional: true, Default: ir.StringAttr("NHWC")},
	{Name: "is_training", Kind: ir.AnyBool, Optional: true, Default: yes},
}

var pool3DAttrs = []ir.AttrDef{
	{Name: "ksize", Kind: fiveInts},
	{Name: "strides", Kind: fiveInts},
	{Name: "padding", Kind: paddings},
	{Name: "data_format", Kind: volumeFormats, Optional: true, Default: ir.StringAttr("NDHWC")},
}

// AvgPool averages each window of an image, leaving out the padding.
var AvgPool = &ir.OpDef{
	Name:   "tf.AvgPool",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "value", Type: floats}},
	Out:    outputFloats,
	Attrs: []ir.AttrDef{
		{Name: "ksize", Kind: fourInts},
		{Name: "strides", Kind: fourInts},
		{Name: "padding", Kind: paddings},
		{Name: "data_format", Kind: imageFormats, Optional: true, Default: ir.StringAttr("NHWC")},
	},
	Infer: inferPool,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return pool(f, f.AveragePool) },
	Ext:   typedT,
}

// AvgPool3D is AvgPool of volumes.
var AvgPool3D = &ir.OpDef{
	Name:   "tf.AvgPool3D",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Type: floats}},
	Out:    outputFloats,
	Attrs:  pool3DAttrs,
	Infer:  inferPool,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return pool(f, f.AveragePool) },
	Ext:    typedT,
}

// BatchNormWithGlobalNormalization is (t - m) / √(v + ε), perhaps times gamma, plus beta.
var BatchNormWithGlobalNormalization = &ir.OpDef{
	Name:   "tf.BatchNormWithGlobalNormalization",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "x", Type: quantizedOrNumbers},
		{Name: "m", Type: quantizedOrNumbers},
		{Name: "v", Type: quantizedOrNumbers},
		{Name: "beta", Type: quantizedOrNumbers},
		{Name: "gamma", Type: quantizedOrNumbers},
	},
	Out: []ir.Port{{Name: "result", Type: quantizedOrNumbers}},
	Attrs: []ir.AttrDef{
		{Name: "variance_epsilon", Kind: ir.AnyF32},
		{Name: "scale_after_normalization", Kind: ir.AnyBool},
	},
	Infer: inferLikeFirst,
	Eval:  evalGlobalNormalization,
	Ext:   typedT,
}

// FusedBatchNorm is FusedBatchNormV2 in f32 alone.
var FusedBatchNorm = &ir.OpDef{
	Name:   "tf.FusedBatchNorm",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "x", Type: f32s},
		{Name: "scale", Type: f32s},
		{Name: "offset", Type: f32s},
		{Name: "mean", Type: f32s},
		{Name: "variance", Type: f32s},
	},
	Out: []ir.Port{
		{Name: "y", Type: f32s},
		{Name: "batch_mean", Type: f32s},
		{Name: "batch_variance", Type: f32s},
		{Name: "reserve_space_1", Type: f32s},
		{Name: "reserve_space_2", Type: f32s},
	},
	Attrs: batchNormAttrs,
	Infer: inferBatchNorm,
	Eval:  evalFusedBatchNorm,
	Ext:   typedT,
}

// FusedBatchNormV2 is FusedBatchNormV3 without its last result.
var FusedBatchNormV2 = &ir.OpDef{
	Name:   "tf.FusedBatchNormV2",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "x", Type: narrowFloats},
		{Name: "scale", Type: f32s},
		{Name: "offset", Type: f32s},
		{Name: "mean", Type: f32s},
		{Name: "variance", Type: f32s},
	},
	Out: []ir.Port{
		{Name: "y", Type: narrowFloats},
		{Name: "batch_mean", Type: f32s},
		{Name: "batch_variance", Type: f32s},
		{Name: "reserve_space_1", Type: f32s},
		{Name: "reserve_space_2", Type: f32s},
	},
	Attrs: batchNormAttrs,
	Infer: inferBatchNorm,
	Eval:  evalFusedBatchNorm,
	Ext:   &Info{Derived: []Derived{{Name: "T"}, {Name: "U", Port: 1}}},
}

// FusedBatchNormV3 normalizes each channel, by the batch's own statistics if is_training.
var FusedBatchNormV3 = &ir.OpDef{
	Name:   "tf.FusedBatchNormV3",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "x", Type: narrowFloats},
		{Name: "scale", Type: statistics},
		{Name: "offset", Type: statistics},
		{Name: "mean", Type: statistics},
		{Name: "variance", Type: statistics},
	},
	Out: []ir.Port{
		{Name: "y", Type: narrowFloats},
		{Name: "batch_mean", Type: statistics},
		{Name: "batch_variance", Type: statistics},
		{Name: "reserve_space_1", Type: statistics},
		{Name: "reserve_space_2", Type: statistics},
		{Name: "reserve_space_3", Type: statistics},
	},
	Attrs: []ir.AttrDef{
		{Name: "epsilon", Kind: ir.AnyF32, Optional: true, Default: ir.F32Attr(0.0001)},
		{Name: "exponential_avg_factor", Kind: ir.AnyF32, Optional: true, Default: ir.F32Attr(1.0)},
		{Name: "data_format", Kind: imageOrVolumeFormats, Optional: true, Default: ir.StringAttr("NHWC")},
		{Name: "is_training", Kind: ir.AnyBool, Optional: true, Default: yes},
	},
	Infer: inferBatchNorm,
	Eval:  evalFusedBatchNorm,
	Ext:   &Info{Derived: []Derived{{Name: "T"}, {Name: "U", Port: 1}}},
}

// LRN divides each element by a power of the sum of squares of its neighbouring channels.
var LRN = &ir.OpDef{
	Name:   "tf.LRN",
	Traits: ir.Pure,
	In:     inputNarrowFloats,
	Out:    []ir.Port{{Name: "output", Type: narrowFloats}},
	Attrs: []ir.AttrDef{
		{Name: "depth_radius", Kind: ir.AnyI64, Optional: true, Default: ir.I64Attr(5)},
		{Name: "bias", Kind: ir.AnyF32, Optional: true, Default: ir.F32Attr(1.0)},
		{Name: "alpha", Kind: ir.AnyF32, Optional: true, Default: ir.F32Attr(1.0)},
		{Name: "beta", Kind: ir.AnyF32, Optional: true, Default: ir.F32Attr(0.5)},
	},
	Infer: inferLikeFirst,
	Eval:  evalLRN,
	Ext:   typedT,
}

// MaxPool takes the greatest of each window of an image.
var MaxPool = &ir.OpDef{
	Name:   "tf.MaxPool",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: pooled}},
	Out:    []ir.Port{{Name: "output", Type: pooled}},
	Attrs: []ir.AttrDef{
		{Name: "ksize", Kind: fourInts},
		{Name: "strides", Kind: fourInts},
		{Name: "padding", Kind: paddingsOrExplicit},
		{Name: "explicit_paddings", Kind: ir.AnyI64Array, Optional: true, Default: ir.ArrayAttr{}},
		{Name: "data_format", Kind: vectorizedFormats, Optional: true, Default: ir.StringAttr("NHWC")},
	},
	Infer: inferPool,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return pool(f, f.MaxPool) },
	Ext:   typedT,
}

// MaxPool3D is MaxPool of volumes.
var MaxPool3D = &ir.OpDef{
	Name:   "tf.MaxPool3D",
	Traits: ir.Pure | ir.Exact,
	In:     inputNarrowFloats,
	Out:    []ir.Port{{Name: "output", Type: narrowFloats}},
	Attrs:  pool3DAttrs,
	Infer:  inferPool,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return pool(f, f.MaxPool) },
	Ext:    typedT,
}

// MaxPoolV2 is MaxPool with the window and strides as operands.
var MaxPoolV2 = &ir.OpDef{
	Name:   "tf.MaxPoolV2",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: pooled}, {Name: "ksize", Type: i32s}, {Name: "strides", Type: i32s}},
	Out:    []ir.Port{{Name: "output", Type: pooled}},
	Attrs: []ir.AttrDef{
		{Name: "padding", Kind: paddings},
		{Name: "data_format", Kind: vectorizedFormats, Optional: true, Default: ir.StringAttr("NHWC")},
	},
	Infer: inferPool,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return pool(f, f.MaxPool) },
	Ext:   typedT,
}

// NonMaxSuppressionV3 picks the best boxes that overlap little.
var NonMaxSuppressionV3 = &ir.OpDef{
	Name:   "tf.NonMaxSuppressionV3",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "boxes", Type: boxFloats},
		{Name: "scores", Type: boxFloats},
		{Name: "max_output_size", Type: i32s},
		{Name: "iou_threshold", Type: boxFloats},
		{Name: "score_threshold", Type: boxFloats},
	},
	Out:  []ir.Port{{Name: "selected_indices", Type: i32s}},
	Eval: evalNonMaxSuppression,
	Ext:  &Info{Derived: []Derived{{Name: "T"}, {Name: "T_threshold", Port: 3}}},
}

// NonMaxSuppressionV4 is NonMaxSuppressionV3, and can pad its result.
var NonMaxSuppressionV4 = &ir.OpDef{
	Name:   "tf.NonMaxSuppressionV4",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "boxes", Type: boxFloats},
		{Name: "scores", Type: boxFloats},
		{Name: "max_output_size", Type: i32s},
		{Name: "iou_threshold", Type: boxFloats},
		{Name: "score_threshold", Type: boxFloats},
	},
	Out:   []ir.Port{{Name: "selected_indices", Type: i32s}, {Name: "valid_outputs", Type: i32s}},
	Attrs: []ir.AttrDef{{Name: "pad_to_max_output_size", Kind: ir.AnyBool, Optional: true, Default: no}},
	Eval:  evalNonMaxSuppression,
	Ext:   &Info{Derived: []Derived{{Name: "T"}, {Name: "T_threshold", Port: 3}}},
}

// NonMaxSuppressionV5 is NonMaxSuppressionV4, and can lower scores instead of dropping boxes.
var NonMaxSuppressionV5 = &ir.OpDef{
	Name:   "tf.NonMaxSuppressionV5",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "boxes", Type: boxFloats},
		{Name: "scores", Type: boxFloats},
		{Name: "max_output_size", Type: i32s},
		{Name: "iou_threshold", Type: boxFloats},
		{Name: "score_threshold", Type: boxFloats},
		{Name: "soft_nms_sigma", Type: boxFloats},
	},
	Out: []ir.Port{
		{Name: "selected_indices", Type: i32s},
		{Name: "selected_scores", Type: boxFloats},
		{Name: "valid_outputs", Type: i32s},
	},
	Attrs: []ir.AttrDef{{Name: "pad_to_max_output_size", Kind: ir.AnyBool, Optional: true, Default: no}},
	Eval:  evalNonMaxSuppression,
	Ext:   typedT,
}

// ResizeBilinear resizes images by linear interpolation, to f32.
var ResizeBilinear = &ir.OpDef{
	Name:   "tf.ResizeBilinear",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "images", Type: pixels}, {Name: "size", Type: i32s}},
	Out:    []ir.Port{{Name: "resized_images", Type: f32s}},
	Attrs:  resizeAttrs,
	Infer:  inferResize,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ResizeBilinear(f.Cast(f.In[0], tensor.F32), read.Resize(f)) },
	Ext:    typedT,
}

// ResizeNearestNeighbor resizes images by picking pixels.
var ResizeNearestNeighbor = &ir.OpDef{
	Name:   "tf.ResizeNearestNeighbor",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "images", Type: pixels}, {Name: "size", Type: i32s}},
	Out:    []ir.Port{{Name: "resized_images", Type: pixels}},
	Attrs:  resizeAttrs,
	Infer:  inferResize,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ResizeNearest(f.In[0], read.Resize(f)) },
	Ext:    typedT,
}
