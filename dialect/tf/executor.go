package tf

import (
	"slices"

	"github.com/assay/assay/dialect/internal/ordered"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// ExecutorDialect is the ops of a graph that has no loop or branch of TensorFlow 1's kind.
var ExecutorDialect = &ir.Dialect{
	Name: "tf_executor",
	Open: true,
	Ops:  [][]*ir.OpDef{{Graph, Fetch, Island, IslandYield}},
	ParseType: func(_ ir.Parser, word string) *ir.Type {
		if word != "control" {
			return nil
		}
		return ControlType()
	},
}

// ControlType returns the type of a value that only orders islands.
func ControlType() *ir.Type {
	return ir.Spelt("!tf_executor.control", ir.Type{Kind: ir.KindDialect, Name: "tf_executor.control"})
}

var (
	fetches     = []ir.Port{{Name: "fetches", Arity: ir.Variadic}}
	fetchSyntax = &ir.Syntax{Format: "(fetches! ':' TYPE(fetches))? ATTRS"}
)

// Graph holds islands, and gives what its Fetch lists but for controls.
var Graph = &ir.OpDef{
	Name:    "tf_executor.graph",
	Traits:  ir.Exact,
	Out:     []ir.Port{{Name: "results", Arity: ir.Variadic}},
	Regions: 1,
	Syntax:  &ir.Syntax{Parse: parseGraph, Print: ordered.PrintRegion},
	Verify:  verifyGraph,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Results(f.Host.Region(f.Op.Regions[0])[:f.Op.NumOut()]...)
	},
}

// Fetch ends a Graph.
var Fetch = &ir.OpDef{Name: "tf_executor.fetch", Traits: ir.Terminator | ir.ReturnLike, In: fetches, Syntax: fetchSyntax}

// Island runs its region after the islands whose controls it takes.
var Island = &ir.OpDef{
	Name:    "tf_executor.island",
	Traits:  ir.Exact | ir.KeepsConstants,
	In:      []ir.Port{{Name: "controlInputs", Arity: ir.Variadic}},
	Out:     []ir.Port{{Name: "outputs", Arity: ir.Variadic}, {Name: "control"}},
	Regions: 1,
	Syntax:  &ir.Syntax{Parse: parseIsland, Print: printIsland, ResultName: islandResultName},
	Verify:  verifyIsland,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Results(append(slices.Clip(f.Host.Region(f.Op.Regions[0])), nil)...)
	},
}

// IslandYield ends an Island.
var IslandYield = &ir.OpDef{Name: "tf_executor.yield", Traits: ir.Terminator | ir.ReturnLike, In: fetches, Syntax: fetchSyntax}

func parseGraph(p ir.Parser, s *ir.OpState) {
	fetch := ordered.Finish(p, s, p.Region(), "tf_executor.fetch", nil)
	s.Results = slices.DeleteFunc(ir.TypesOf(fetch.Ins()), func(t *ir.Type) bool { return t == ControlType() })
}

func parseIsland(p ir.Parser, s *ir.OpState) {
	ordered.Parse(p, s, "wraps", "tf_executor.yield", ControlType())
}

func printIsland(p ir.Printer, op *ir.Op) { ordered.Print(p, op, "wraps") }

func islandResultName(op *ir.Op, i int) string {
	switch i {
	case op.NumOut() - 1:
		return "control"
	case 0:
		return "outputs"
	}
	return ""
}
