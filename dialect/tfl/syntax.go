package tfl

import (
	"slices"

	"github.com/assay/assay/dialect/internal/ordered"
	"github.com/assay/assay/ir"
)

// namedResults is the generic form, with each result named after its port.
var namedResults = &ir.Syntax{ResultName: func(op *ir.Op, i int) string { return op.Def.Out[min(i, len(op.Def.Out)-1)].Name }}

// oneResultSyntax is "%a, %b {attrs} : T" if all types are T, and otherwise the generic form.
var oneResultSyntax = &ir.Syntax{Parse: parseOneResult, Print: printOneResult}

func parseOneResult(p ir.Parser, s *ir.OpState) {
	if p.Is("(") {
		p.Generic(s)
		return
	}
	s.Operands = p.Operands()
	p.Attrs(s)
	p.Expect(":")
	if t := p.Type(); t.Kind == ir.KindFunction {
		s.SetSignature(t)
	} else {
		types := slices.Repeat([]*ir.Type{t}, len(s.Operands)+1)
		s.OperandTypes, s.Results = types[1:], types[:1]
	}
}

func printOneResult(p ir.Printer, op *ir.Op) {
	if op.NumIn() != 2 || op.NumOut() != 1 || op.In(0).Type != op.Type() || op.In(1).Type != op.Type() {
		p.Generic(op)
		return
	}
	p.Text(" ")
	p.Value(op.In(0))
	p.Text(", ")
	p.Value(op.In(1))
	p.Attrs(op.Attrs)
	p.Text(" : ")
	p.Type(op.Type())
}

// controlNodeSyntax is `(%tokens) controls "op"(...)`, or a region in place of the keyword and the op.
var controlNodeSyntax = &ir.Syntax{
	Parse: func(p ir.Parser, s *ir.OpState) { ordered.Parse(p, s, "controls", "tfl.yield", Control()) },
	Print: func(p ir.Printer, op *ir.Op) { ordered.Print(p, op, "controls") },
}
