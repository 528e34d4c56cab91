package tac

import (
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

var cpu = hardware{name: "CPU", costs: cpuCosts, quantizedFactor: 0.3, speedup: 1, rules: &rewrite.Set{}}

var cpuCosts = []opCost{
	{1, arithmetic, []*ir.OpDef{tfl.Conv2D, tfl.DepthwiseConv2D, tfl.FullyConnected, tfl.Add, tfl.Mul}},
	{0.5, operandElements, []*ir.OpDef{tfl.Concatenation, tfl.Reshape, tfl.Pack}},
}
