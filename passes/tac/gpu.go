package tac

import (
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

var gpu = hardware{
	name: "GPU", onlyListed: true, quantizedFactor: 1, speedup: 1,
	costs: []opCost{
		{0.2, arithmetic, []*ir.OpDef{tfl.Conv2D, tfl.DepthwiseConv2D, tfl.FullyConnected, tfl.Add, tfl.Mul}},
		{0.2, operandElements, []*ir.OpDef{tfl.Concatenation, tfl.Reshape}},
		{0, noWork, []*ir.OpDef{
			tfl.Abs, tfl.AveragePool2D, tfl.Cos, tfl.Custom, tfl.Div, tfl.Exp, tfl.HardSwish, tfl.Log, tfl.Logistic, tfl.MaxPool2D,
			tfl.Maximum, tfl.Mean, tfl.Minimum, tfl.MirrorPad, tfl.Pad, tfl.Pow, tfl.PRelu, tfl.Relu, tfl.Relu6, tfl.Rsqrt, tfl.Sin,
			tfl.Slice, tfl.Softmax, tfl.SpaceToDepth, tfl.Sqrt, tfl.Square, tfl.SquaredDifference, tfl.StridedSlice, tfl.Tanh,
			tfl.Transpose, tfl.TransposeConv,
		}},
	},
	rules: &rewrite.Set{Rules: [][]rewrite.Rule{gpuRules}},
}

var gpuRules = []rewrite.Rule{
	{Name: "pack-to-concatenation", Root: tfl.Pack, Apply: packToConcatenation},
	{Name: "split-to-slices", Roots: []*ir.OpDef{tfl.Split, tfl.SplitV}, Apply: splitToSlices},
	{Name: "sub-to-add", Root: tfl.Sub, Apply: subToAdd},
	{Name: "give-conv-a-bias", Root: tfl.Conv2D, Apply: giveConvBias},
	{Name: "slice-in-4d", Root: tfl.Slice, Apply: sliceIn4D},
	{Name: "concatenate-in-4d", Root: tfl.Concatenation, Apply: concatenateIn4D},
	{Name: "fully-connected-to-conv", Root: tfl.FullyConnected, Apply: fullyConnectedToConv},
}

// TransformGPU is -tfl-device-transform-gpu.
var TransformGPU = &passes.Pass{
	Name: "tfl-device-transform-gpu",
	Doc:  "rewrite ops into the forms that suit the GPU",
	Run:  rewrite.Greedily(gpuRules, expansions),
}
