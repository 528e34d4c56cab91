// Package ordered is the custom form that tf_executor.island and tfl.control_node share:
// a region that runs after the ops whose tokens it takes, and gives a token of its own last.
package ordered

import (
	"slices"

	"github.com/assay/assay/ir"
)

// Parse reads the tokens, and then a region or else the keyword and one op. The yield may be left out.
func Parse(p ir.Parser, s *ir.OpState, keyword, yield string, token *ir.Type) {
	if p.Accept("(") {
		s.Operands = p.Operands()
		p.Expect(")")
	}
	s.OperandTypes = slices.Repeat([]*ir.Type{token}, len(s.Operands))
	body := &ir.Region{}
	var results []*ir.Value
	if p.Accept(keyword) {
		wrapped := p.GenericOp(body.NewBlock())
		s.Loc, results = wrapped.Loc, wrapped.Outs()
	} else {
		body = p.Region()
	}
	s.Results = append(ir.TypesOf(Finish(p, s, body, yield, results).Ins()), token)
}

// Finish makes body the op's region, and reads the op's attributes. It returns
// the body's terminator, which it makes, of the given kind and operands, if there is none.
func Finish(p ir.Parser, s *ir.OpState, body *ir.Region, terminator string, operands []*ir.Value) *ir.Op {
	if body.Entry() == nil {
		body.NewBlock()
	}
	block := body.Entry()
	if last := block.Last(); last == nil || !last.Has(ir.Terminator) {
		b := ir.Builder{Loc: s.Loc}
		b.AtEnd(block).Op(p.Lookup(terminator), nil, operands, nil)
	}
	s.Regions = []*ir.Region{body}
	p.Attrs(s)
	return block.Last()
}

// Print writes the short form if that loses nothing.
func Print(p ir.Printer, op *ir.Op, keyword string) {
	if op.NumIn() > 0 {
		p.Text("(")
		p.Values(op.Ins())
		p.Text(")")
	}
	wrapped, yield := op.Body().First(), op.Body().Last()
	if len(op.Attrs) == 0 && wrapped.Next() == yield && slices.Equal(wrapped.Outs(), yield.Ins()) &&
		wrapped.Loc == op.Loc && yield.Loc == op.Loc {
		p.Text(" " + keyword + " ")
		p.GenericOp(wrapped)
		return
	}
	PrintRegion(p, op)
}

// PrintRegion writes op's region and then its attributes.
func PrintRegion(p ir.Printer, op *ir.Op) {
	p.Text(" ")
	p.Region(op.Regions[0], ir.FullRegion)
	p.Attrs(op.Attrs)
}
