package tfl

import (
	"github.com/assay/assay/dialect/internal/read"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

var imageOps = []*ir.OpDef{
	AveragePool2D, MaxPool2D, ResizeBilinear, ResizeNearestNeighbor, DepthToSpace, SpaceToDepth, BatchToSpaceND,
	SpaceToBatchND, NonMaxSuppressionV4, NonMaxSuppressionV5,
}

// AveragePool2D is the mean of each window, not counting padding.
var AveragePool2D = &ir.OpDef{
	Name:   "tfl.average_pool_2d",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Runtime: averagePool2DTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: averagePool2DTypes}},
	Attrs: []ir.AttrDef{
		{Name: "filter_height", Kind: ir.AnyI32},
		{Name: "filter_width", Kind: ir.AnyI32},
		{Name: "padding", Kind: padding},
		{Name: "stride_h", Kind: ir.AnyI32},
		{Name: "stride_w", Kind: ir.AnyI32},
		{Name: ActivationAttr, Kind: activation},
	},
	Verify: verify,
	Eval:   evalAveragePool2D,
	Ext: &Info{
		Builtin: "AVERAGE_POOL_2D", Code: 1, Options: "Pool2DOptions",
		Quant: Quantizable | SameScale,
		count: countFunc(countPool),
	},
}

// MaxPool2D is the greatest element of each window.
var MaxPool2D = &ir.OpDef{
	Name:   "tfl.max_pool_2d",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: maxPool2DTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: maxPool2DTypes}},
	Attrs: []ir.AttrDef{
		{Name: "padding", Kind: padding},
		{Name: "stride_w", Kind: ir.AnyI32},
		{Name: "stride_h", Kind: ir.AnyI32},
		{Name: "filter_width", Kind: ir.AnyI32},
		{Name: "filter_height", Kind: ir.AnyI32},
		{Name: ActivationAttr, Kind: activation},
	},
	Verify: verify,
	Eval:   evalMaxPool2D,
	Ext: &Info{
		Builtin: "MAX_POOL_2D", Code: 17, Options: "Pool2DOptions",
		Quant:  Quantizable | SameScale,
		count:  countFunc(countPool),
		checks: []check{rankIs{0, 4}, keepsElements},
	},
}

// ResizeBilinear scales images by interpolating between pixels.
var ResizeBilinear = &ir.OpDef{
	Name:   "tfl.resize_bilinear",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Runtime: resizeBilinearTypes}, {Name: "size", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: resizeBilinearTypes}},
	Attrs:  resizeBilinearAttrs,
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ResizeBilinear(f.In[0], read.Resize(f)) },
	Ext: &Info{
		Builtin: "RESIZE_BILINEAR", Code: 23, Options: "ResizeBilinearOptions",
		Quant:  Quantizable | SameScale,
		checks: []check{keepsElements, rankIs{0, 4}, rankIs{1, 1}, heightAndWidth},
	},
}

// ResizeNearestNeighbor scales images by repeating or dropping pixels.
var ResizeNearestNeighbor = &ir.OpDef{
	Name:   "tfl.resize_nearest_neighbor",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: resizeBilinearTypes}, {Name: "size", Runtime: onlyI32}},
	Out:    []ir.Port{{Name: "output", Runtime: resizeBilinearTypes}},
	Attrs:  resizeBilinearAttrs,
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ResizeNearest(f.In[0], read.Resize(f)) },
	Ext: &Info{
		Builtin: "RESIZE_NEAREST_NEIGHBOR", Code: 97, Options: "ResizeNearestNeighborOptions",
		Quant:  Quantizable | SameScale,
		checks: []check{keepsElements, rankIs{0, 4}, rankIs{1, 1}, heightAndWidth},
	},
}

// DepthToSpace moves channels into square blocks of pixels.
var DepthToSpace = &ir.OpDef{
	Name:   "tfl.depth_to_space",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: depthToSpaceTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: depthToSpaceTypes}},
	Attrs:  []ir.AttrDef{{Name: "block_size", Kind: positiveI32}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.DepthToSpace(f.In[0], f.Op.Int("block_size")) },
	Ext: &Info{
		Builtin: "DEPTH_TO_SPACE", Code: 5, Options: "DepthToSpaceOptions",
		Quant:  Quantizable | SameScale,
		checks: []check{keepsElements, rankAtMost{0, 4}},
	},
}

// SpaceToDepth moves square blocks of pixels into channels.
var SpaceToDepth = &ir.OpDef{
	Name:   "tfl.space_to_depth",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Runtime: spaceToDepthTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: spaceToDepthTypes}},
	Attrs:  []ir.AttrDef{{Name: "block_size", Kind: positiveI32}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.SpaceToDepth(f.In[0], f.Op.Int("block_size")) },
	Ext: &Info{
		Builtin: "SPACE_TO_DEPTH", Code: 26, Options: "SpaceToDepthOptions",
		Quant:  Quantizable | SameScale,
		checks: []check{keepsElements, rankAtMost{0, 4}},
	},
}

// BatchToSpaceND interleaves batch entries into the spatial dimensions, and crops.
var BatchToSpaceND = &ir.OpDef{
	Name:   "tfl.batch_to_space_nd",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "input", Runtime: batchToSpaceNDTypes},
		{Name: "block_shape", Runtime: onlyI32},
		{Name: "indices", Runtime: onlyI32},
	},
	Out:    []ir.Port{{Name: "output", Runtime: batchToSpaceNDOutputTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.BatchToSpace(f.In[0], f.In[1].Ints(), f.In[2].Ints()) },
	Ext: &Info{
		Builtin: "BATCH_TO_SPACE_ND", Code: 37,
		Quant:  Quantizable | SameScale,
		checks: []check{keepsElements, spatialRank, rankIs{1, 1}, rankIs{2, 2}},
	},
}

// SpaceToBatchND pads the spatial dimensions, and deals their blocks out to the batch.
var SpaceToBatchND = &ir.OpDef{
	Name:   "tfl.space_to_batch_nd",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "input", Runtime: spaceToBatchNDTypes},
		{Name: "block_shape", Runtime: onlyI32},
		{Name: "paddings", Runtime: onlyI32},
	},
	Out:    []ir.Port{{Name: "output", Runtime: spaceToBatchNDTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.SpaceToBatch(f.In[0], f.In[1].Ints(), f.In[2].Ints()) },
	Ext: &Info{
		Builtin: "SPACE_TO_BATCH_ND", Code: 38,
		Quant:  Quantizable | SameScale,
		checks: []check{spatialRank, keepsElements},
	},
}

// NonMaxSuppressionV4 picks the best boxes that do not overlap too much.
var NonMaxSuppressionV4 = &ir.OpDef{
	Name:   "tfl.non_max_suppression_v4",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "boxes", Runtime: onlyF32},
		{Name: "scores", Runtime: onlyF32},
		{Name: "max_output_size", Runtime: onlyI32},
		{Name: "iou_threshold", Runtime: onlyF32},
		{Name: "score_threshold", Runtime: onlyF32},
	},
	Out:    []ir.Port{{Name: "selected_indices", Runtime: onlyI32}, {Name: "valid_outputs", Runtime: onlyI32}},
	Syntax: namedResults,
	Verify: verify,
	Eval:   evalNonMaxSuppression,
	Ext: &Info{
		Builtin: "NON_MAX_SUPPRESSION_V4", Code: 120,
		checks: []check{rankIs{0, 2}, boxCorners, rankIs{1, 1}, rankIs{2, 0}, rankIs{3, 0}, rankIs{4, 0}},
	},
}

// NonMaxSuppressionV5 is NonMaxSuppressionV4 that may lower an overlapping box's score instead.
var NonMaxSuppressionV5 = &ir.OpDef{
	Name:   "tfl.non_max_suppression_v5",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "boxes", Runtime: onlyF32},
		{Name: "scores", Runtime: onlyF32},
		{Name: "max_output_size", Runtime: onlyI32},
		{Name: "iou_threshold", Runtime: onlyF32},
		{Name: "score_threshold", Runtime: onlyF32},
		{Name: "soft_nms_sigma", Runtime: onlyF32},
	},
	Out: []ir.Port{
		{Name: "selected_indices", Runtime: onlyI32},
		{Name: "selected_scores", Runtime: onlyF32},
		{Name: "valid_outputs", Runtime: onlyI32},
	},
	Syntax: namedResults,
	Verify: verify,
	Eval:   evalNonMaxSuppression,
	Ext: &Info{
		Builtin: "NON_MAX_SUPPRESSION_V5", Code: 121,
		checks: []check{
			rankIs{0, 2},
			boxCorners,
			rankIs{1, 1},
			rankIs{2, 0},
			rankIs{3, 0},
			rankIs{4, 0},
			rankIs{5, 0},
		},
	},
}

// What several of these ops share.
var (
	resizeBilinearAttrs = []ir.AttrDef{
		{Name: "align_corners", Kind: ir.AnyBool},
		{Name: "half_pixel_centers", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)},
	}
)

// The element types that the runtime's kernels take, in the order that messages list them.
var (
	averagePool2DTypes        = &ir.Constraint{OneOf: elements{f32, qi8, qui8, qi16}}
	maxPool2DTypes            = &ir.Constraint{OneOf: elements{f32, qui8, qi8, qi16, tfQUInt8}}
	resizeBilinearTypes       = &ir.Constraint{OneOf: elements{f32, tfQUInt8, qui8, qi8, qi16}}
	depthToSpaceTypes         = &ir.Constraint{OneOf: elements{f32, i8, i32, i64, tfQUInt8, ui8, qi8, qui8}}
	spaceToDepthTypes         = &ir.Constraint{OneOf: elements{f32, i32, i64, qi8, qui8, tfQUInt8}}
	batchToSpaceNDTypes       = &ir.Constraint{OneOf: elements{f32, i8, i32, i64, ui8, qi8, qui8, qi16}}
	batchToSpaceNDOutputTypes = &ir.Constraint{OneOf: elements{f32, i16, i32, i64, ui8, qi8, qui8, qi16}}
	spaceToBatchNDTypes       = &ir.Constraint{OneOf: elements{f32, i32, i64, qi8, qui8, tfQUInt8, qi16}}
)
