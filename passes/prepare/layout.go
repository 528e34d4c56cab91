package prepare

import (
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// Layout is -tf-layout-optimization.
var Layout = &passes.Pass{
	Name: "tf-layout-optimization",
	Doc:  "give the ops on images one data format, with transposes around them",
	Options: []passes.Option{
		{Name: "force-data-format", Default: "", Choices: []string{"", "NHWC", "NCHW"}, Doc: "the format; if empty, each op keeps its own"},
	},
	Run: func(c *passes.Context, f *ir.Op) error {
		for op := range f.Walk() {
			if hasOtherFormat(c, op) {
				return layout.Greedily(c, f)
			}
		}
		return nil
	},
}

var layout = &rewrite.Set{TopDown: true, Rules: [][]rewrite.Rule{{
	{Name: "change-data-format", Apply: changeDataFormat, Roots: []*ir.OpDef{
		tf.Conv2D, tf.DepthwiseConv2dNative, tf.Conv2DBackpropInput, tf.Conv3D, tf.Conv3DBackpropInputV2, tf.BiasAdd,
		tf.AvgPool, tf.MaxPool, tf.AvgPool3D, tf.MaxPool3D, tf.FusedBatchNorm, tf.FusedBatchNormV2, tf.FusedBatchNormV3,
		tf.SpaceToDepth, tf.DepthToSpace,
	}},
	{Name: "sink-transpose", Apply: sinkTranspose},
}}}

func hasOtherFormat(c *passes.Context, op *ir.Op) bool {
	has, want := op.Str("data_format"), c.Str("force-data-format")
	return has != "" && has != "NCHW_VECT_C" && want != "" && tf.ChannelsFirst(op) != (want == "NCHW")
}

func changeDataFormat(r *rewrite.Rewriter, op *ir.Op) bool {
	operands, image, rank := op.Ins(), 0, len(op.Str("data_format"))
	if op.Is(tf.BiasAdd) {
		rank = op.In(0).Type.Rank()
	}
	if op.Is(tf.Conv2DBackpropInput, tf.Conv3DBackpropInputV2) {
		image = 2
	}
	if !hasOtherFormat(r.Ctx, op) || rank < 2 || image > 0 && op.In(0).Type.Len() != rank {
		return false
	}
	// These take an axis of channels from the second place to the last, and back.
	perm := append(append([]int{0}, shapes.Iota(rank)[2:]...), 1)
	format := map[string]string{"NCHW": "NHWC", "NHWC": "NCHW", "NCDHW": "NDHWC", "NDHWC": "NCDHW"}[op.Str("data_format")]
	if !tf.ChannelsFirst(op) {
		perm = shapes.Inverse(perm)
	}
	b, attrs := builder(r), op.Attrs.With("data_format", ir.StringAttr(format))
	for _, name := range [...]string{"strides", "dilations", "ksize", "explicit_paddings"} {
		if list, _ := attrs.Get(name).(ir.ArrayAttr); len(list) > 0 {
			attrs = attrs.With(name, permuted(list, perm))
		}
	}
	if operands[image] = b.Transpose(operands[image], perm...); image > 0 {
		operands[0] = b.Call(tf.Gather, operands[0], b.Ints(ir.I32, perm...))
	}
	types := ir.TypesOf(op.Outs())
	if types[0].Rank() == rank {
		types[0] = types[0].WithShape(shapes.Pick(types[0].Shape, perm)...)
	}
	results := r.Op(op.Def, types, operands, attrs).Outs()
	results[0] = r.New(tf.Transpose, op.Type(), results[0], b.Ints(ir.I32, shapes.Inverse(perm)...))
	return r.ReplaceWith(op, results...)
}

// permuted reorders a list that has as many entries for each axis.
func permuted(list ir.ArrayAttr, perm []int) (out ir.ArrayAttr) {
	each := len(list) / len(perm)
	for _, axis := range perm {
		out = append(out, list[axis*each:][:each]...)
	}
	return out
}

// sinkTranspose moves a transpose past a function of one element, towards the one that cancels it.
func sinkTranspose(r *rewrite.Rewriter, op *ir.Op) bool {
	if op.NumIn() != 1 || !op.Has(ir.Elementwise) || op.Def.Dialect() != "tf" {
		return false
	}
	transpose := op.In(0).From(tf.Transpose)
	if transpose == nil || !op.In(0).HasOneUse() {
		return false
	}
	x := transpose.In(0)
	return r.Replace(op, tf.Transpose, r.NewWith(op.Def, x.Type.WithElement(op.Type().Element()), op.Attrs, x), transpose.In(1))
}
