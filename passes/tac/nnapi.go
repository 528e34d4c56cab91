package tac

import (
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

var nnapi = hardware{name: "NNAPI", costs: cpuCosts, quantizedFactor: 0.3, speedup: 5, rules: &rewrite.Set{Rules: [][]rewrite.Rule{nnapiRules}}}

var nnapiRules = []rewrite.Rule{
	{Name: "pack-to-concatenation", Root: tfl.Pack, Apply: packToConcatenation},
	{Name: "requantize-after-mean", Root: tfl.Mean, Apply: requantizeAfterMean},
	{Name: "mean-to-average-pool", Root: tfl.Mean, Apply: meanToAveragePool},
}

// TransformNNAPI is -tfl-device-transform-nnapi.
var TransformNNAPI = &passes.Pass{
	Name: "tfl-device-transform-nnapi",
	Doc:  "rewrite ops into the forms that suit NNAPI",
	Run:  rewrite.Greedily(nnapiRules, expansions),
}
