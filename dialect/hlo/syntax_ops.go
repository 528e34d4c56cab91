package hlo

import (
	"slices"

	"github.com/assay/assay/ir"
)

// The custom forms that no Format describes.

func parseConstant(p ir.Parser, s *ir.OpState) {
	if p.Is("(") {
		p.Generic(s)
		return
	}
	p.Attrs(s)
	at, value := p.Offset(), p.Attr()
	if !ir.AnyElements.Accepts(value) {
		p.FailAt(at, "expected a constant tensor")
	}
	s.Set("value", value)
	s.Results = []*ir.Type{ir.AttrType(value)}
}

func printConstant(p ir.Printer, op *ir.Op) {
	value := op.Attr("value")
	if ir.AttrType(value) != op.Type() {
		p.Generic(op)
		return
	}
	p.Attrs(op.Attrs, "value")
	p.Text(" ")
	p.Attr(value)
}

func parseReduce(p ir.Parser, s *ir.OpState) {
	var inits []ir.Operand
	p.List("", "", func() {
		p.Expect("(")
		s.Operands = append(s.Operands, p.Operand())
		p.Expect("init", ":")
		inits = append(inits, p.Operand())
		p.Expect(")")
	})
	s.Operands = append(s.Operands, inits...)
	var applied *ir.OpDef
	if p.Accept("applies") {
		applied = p.Lookup(p.Word())
	}
	p.Expect("across", "dimensions", "=")
	s.Set("dimensions", listAttr(s.Def, ir.I64, p.Ints()))
	p.Attrs(s)
	p.Expect(":")
	at := p.Offset()
	if s.SetSignature(p.FunctionType()); len(s.OperandTypes) != len(s.Operands) {
		p.FailAt(at, "expected %d operand types", len(s.Operands))
	}
	if applied != nil {
		if len(inits) != 1 || applied.Traits&ir.Commutative == 0 || applied.Dialect() != s.Def.Dialect() {
			p.FailAt(at, "expected one input, and a commutative binary op of the reduce's dialect")
		}
		s.Regions = []*ir.Region{{}}
		applying(s.Regions[0], applied, p.Lookup(s.Def.Dialect()+".return"), s.OperandTypes[0].Element(), s.Loc)
		return
	}
	var left, right []ir.Argument
	for p.Expect("reducer"); p.Accept("("); p.Expect(")") {
		left = append(left, p.Argument())
		p.Expect(",")
		right = append(right, p.Argument())
	}
	s.Regions = []*ir.Region{p.Region(append(left, right...)...)}
}

// applying fills an empty region with one binary op, on scalars of type elem.
func applying(r *ir.Region, def, end *ir.OpDef, elem *ir.Type, at ir.Loc) {
	scalar := ir.Tensor(elem)
	block := r.NewBlock()
	b := ir.Builder{Loc: at}
	b.AtEnd(block)
	b.Op(end, nil, []*ir.Value{b.New(def, scalar, block.AddArg(scalar, at), block.AddArg(scalar, at))}, nil)
}

func printReduce(p ir.Printer, op *ir.Op) {
	n := op.NumIn() / 2
	for i := range n {
		if i > 0 {
			p.Text(", ")
		}
		p.Text("(")
		p.Value(op.In(i))
		p.Text(" init: ")
		p.Value(op.In(n + i))
		p.Text(")")
	}
	inner := onlyOp(op.Body())
	short := n == 1 && inner != nil && inner.Has(ir.Commutative) && len(inner.Attrs) == 0 &&
		inner.Def.Dialect() == op.Def.Dialect() && inner.Type() == ir.Tensor(op.In(0).Type.Element())
	if short {
		p.Text(" applies " + inner.Name())
	}
	p.Text(" across dimensions = ")
	p.Ints(op.Ints("dimensions"))
	p.Attrs(op.Attrs, "dimensions")
	p.Text(" : ")
	if p.Signature(op); short {
		return
	}
	p.Newline()
	p.Text(" reducer")
	for i, args := 0, op.Body().Args; i < n; i++ {
		p.Text("(")
		p.Argument(args[i], nil)
		p.Text(", ")
		p.Argument(args[n+i], nil)
		p.Text(") ")
	}
	p.Text(" ")
	p.Region(op.Regions[0], ir.HideEntryArgs)
}

func parseWhile(p ir.Parser, s *ir.OpState) {
	var args []ir.Argument
	p.List("(", ")", func() {
		args = append(args, ir.Argument{Operand: p.Operand()})
		p.Expect("=")
		s.Operands = append(s.Operands, p.Operand())
	})
	if len(args) > 0 {
		p.Expect(":")
		at := p.Offset()
		if s.OperandTypes = p.Types(); len(s.OperandTypes) != len(args) {
			p.FailAt(at, "expected %d types", len(args))
		}
	}
	for i := range args {
		args[i].Type = s.OperandTypes[i]
	}
	s.Results = slices.Clone(s.OperandTypes)
	p.KeywordAttrs(s)
	for _, word := range []string{"cond", "do"} {
		p.Expect(word)
		s.Regions = append(s.Regions, p.Region(args...))
	}
}

func printWhile(p ir.Printer, op *ir.Op) {
	p.Text("(")
	for i, arg := range op.Regions[1].Entry().Args {
		if i > 0 {
			p.Text(", ")
		}
		p.Value(arg)
		p.Text(" = ")
		p.Value(op.In(i))
	}
	if p.Text(")"); op.NumIn() > 0 {
		p.Text(" : ")
		p.Types(ir.TypesOf(op.Ins()))
	}
	p.KeywordAttrs(op.Attrs)
	p.Newline()
	p.Text(" cond ")
	p.Region(op.Regions[0], ir.HideEntryArgs)
	p.Text(" do ")
	p.Region(op.Regions[1], ir.HideEntryArgs)
}
