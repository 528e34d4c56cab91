package tf

import (
	"slices"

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
	Syntax:  &ir.Syntax{Parse: parseGraph, Print: printGraph},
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
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Results(append(slices.Clip(f.Host.Region(f.Op.Regions[0])), nil)...)
	},
}

// IslandYield ends an Island.
var IslandYield = &ir.OpDef{Name: "tf_executor.yield", Traits: ir.Terminator | ir.ReturnLike, In: fetches, Syntax: fetchSyntax}

// terminated makes sure that a region of one block ends in end, and returns that op.
func terminated(p ir.Parser, s *ir.OpState, r *ir.Region, end *ir.OpDef) *ir.Op {
	if len(r.Blocks) > 1 {
		p.Failf("expects a single block region")
	}
	if r.Entry() == nil {
		r.NewBlock()
	}
	if !r.Entry().Last().Is(end) {
		b := ir.Builder{Loc: s.Loc}
		b.AtEnd(r.Entry()).Op(end, nil, nil, nil)
	}
	s.Regions = append(s.Regions, r)
	return r.Entry().Last()
}

func parseGraph(p ir.Parser, s *ir.OpState) {
	fetch := terminated(p, s, p.Region(), Fetch)
	s.Results = slices.DeleteFunc(ir.TypesOf(fetch.Ins()), func(t *ir.Type) bool { return t == ControlType() })
	p.Attrs(s)
}

func printGraph(p ir.Printer, op *ir.Op) {
	p.Text(" ")
	p.Region(op.Regions[0], ir.FullRegion)
	p.Attrs(op.Attrs)
}

func parseIsland(p ir.Parser, s *ir.OpState) {
	if p.Accept("(") {
		s.Operands = p.Operands()
		s.OperandTypes = slices.Repeat([]*ir.Type{ControlType()}, len(s.Operands))
		p.Expect(")")
	}
	var r *ir.Region
	if p.Accept("wraps") {
		r = &ir.Region{}
		wrapped := p.GenericOp(r.NewBlock())
		s.Loc = wrapped.Loc
		new(ir.Builder).After(wrapped).Op(IslandYield, nil, wrapped.Outs(), nil)
	} else {
		r = p.Region()
	}
	s.Results = append(ir.TypesOf(terminated(p, s, r, IslandYield).Ins()), ControlType())
	p.Attrs(s)
}

func printIsland(p ir.Printer, op *ir.Op) {
	if op.NumIn() > 0 {
		p.Text("(")
		p.Values(op.Ins())
		p.Text(")")
	}
	first, last := op.Body().First(), op.Body().Last()
	if len(op.Attrs) == 0 && first.Next() == last && slices.Equal(first.Outs(), last.Ins()) && first.Loc == op.Loc {
		p.Text(" wraps ")
		p.GenericOp(first)
		return
	}
	printGraph(p, op)
}

func islandResultName(op *ir.Op, i int) string {
	switch i {
	case op.NumOut() - 1:
		return "control"
	case 0:
		return "outputs"
	}
	return ""
}
