package tac

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// Annotate is -tfl-target-annotation.
var Annotate = &passes.Pass{
	Name:    "tfl-target-annotation",
	Doc:     "give each op the first device that supports it",
	Options: deviceSpecs,
	Run: func(c *passes.Context, fn *ir.Op) error {
		chosen, err := chosenDevices(c)
		if err != nil {
			return err
		}
		for op := range fn.Walk() {
			if computes(op) && !op.Bool(skipAttr) {
				target{firstToSupport(chosen, op).name, inferenceOf(op)}.mark(op)
			}
		}
		return nil
	},
}

func firstToSupport(chosen []*hardware, op *ir.Op) *hardware {
	for _, h := range chosen {
		if h.supports(op) {
			return h
		}
	}
	return &cpu
}

func setCost(op *ir.Op, cost float64) { op.SetAttr(costAttr, ir.F32Attr(cost)) }

// OpCost is -tfl-get-op-cost.
var OpCost = &passes.Pass{
	Name: "tfl-get-op-cost",
	Doc:  "record what each op costs on its device",
	Run: func(_ *passes.Context, fn *ir.Op) error {
		for op := range fn.Walk() {
			if name := op.Str(deviceAttr); name != "" && computes(op) {
				setCost(op, device(name).cost(op))
			}
		}
		return nil
	},
}

// FunctionCost is -tfl-compute-cost.
var FunctionCost = &passes.Pass{
	Name: "tfl-compute-cost",
	Doc:  "record what each subgraph costs on its device",
	Run: func(_ *passes.Context, fn *ir.Op) error {
		switch name := fn.Str(deviceAttr); {
		case fn.Str(interfaceAttr) == "":
		case name == "":
			return fn.Errorf("has %s, but no %s", interfaceAttr, deviceAttr)
		default:
			setCost(fn, device(name).functionCost(fn))
		}
		return nil
	},
}
