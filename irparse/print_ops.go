package irparse

import (
	"strings"

	"github.com/assay/assay/ir"
)

func (p *printer) operation(op *ir.Op) {
	p.makeRoom()
	p.noteLocation(op.Loc, true)
	for i, count := 0, 0; i < op.NumOut(); i += count {
		p.comma(i)
		if p.out, _, count = p.appendName(p.out, op.Out(i)); count > 1 {
			p.Text(":")
			p.Int(count)
		}
	}
	if op.NumOut() > 0 {
		p.Text(" = ")
	}
	if p.Style.Generic || !hasCustomForm(op.Def) {
		p.GenericOp(op)
	} else {
		p.customOp(op)
	}
	p.trailingLocation(op.Loc)
}

func (p *printer) customOp(op *ir.Op) {
	name := op.Name()
	if dialect, short, _ := strings.Cut(name, "."); dialect == p.defaultDialect && !strings.Contains(short, ".") {
		name = short
	}
	p.Text(name)
	if syntax := op.Def.Syntax; syntax.Print != nil {
		syntax.Print(p, op)
	} else {
		formatOf(op.Def).print(p, op)
	}
}

func (p *printer) GenericOp(op *ir.Op) {
	p.out = ir.AppendString(p.out, op.Name())
	p.Generic(op)
}

func (p *printer) Generic(op *ir.Op) {
	if p.collecting() {
		// The order that decides the aliases' numbers.
		p.regions(op)
		p.Signature(op)
		p.Attrs(op.Attrs)
		return
	}
	p.Text("(")
	for i := range op.NumIn() {
		p.comma(i)
		p.Value(op.In(i))
	}
	p.Text(")")
	if op.Rare != nil {
		p.rareParts(op.Rare)
	}
	p.dict(" <", op.Attrs, ">", func(name string) bool { return isInherent(op, name) })
	inherent := len(p.entries)
	if len(op.Regions) > 0 {
		p.Text(" (")
		p.regions(op)
		p.Text(")")
	}
	if inherent < len(op.Attrs) {
		p.dict(" ", op.Attrs, "", func(name string) bool { return !isInherent(op, name) })
	}
	p.Text(" : ")
	p.Signature(op)
}

func isInherent(op *ir.Op, name string) bool {
	return op.Def.AttrDef(name) != nil ||
		name == "operandSegmentSizes" && op.Has(ir.SegmentedIn) || name == "resultSegmentSizes" && op.Has(ir.SegmentedOut)
}

func (p *printer) rareParts(rare *ir.Rare) {
	if len(rare.Successors) > 0 {
		p.Text("[")
		for i, b := range rare.Successors {
			p.comma(i)
			p.Successor(b)
		}
		p.Text("]")
	}
	if rare.Properties != nil {
		p.Text(" <")
		p.Attr(rare.Properties)
		p.Text(">")
	}
}

func (p *printer) regions(op *ir.Op) {
	for i, r := range op.Regions {
		p.comma(i)
		p.Region(r, ir.FullRegion)
	}
}

func (p *printer) Region(r *ir.Region, style ir.RegionStyle) {
	outerDialect := p.defaultDialect
	p.defaultDialect = defaultDialect(r.Op().Def)
	p.Text("{")
	for i, b := range r.Blocks {
		if i > 0 || style&ir.HideEntryArgs == 0 && (len(b.Args) > 0 || b.First() == nil) {
			p.blockHeader(b, i)
		}
		p.indent++
		for op := b.First(); op != nil; op = op.Next() {
			if style&ir.HideTerminator == 0 || i > 0 || op.Next() != nil || !op.Has(ir.Terminator) {
				p.Newline()
				p.operation(op)
			}
		}
		p.indent--
	}
	p.Newline()
	p.Text("}")
	p.defaultDialect = outerDialect
}

func (p *printer) blockHeader(b *ir.Block, index int) {
	p.Newline()
	p.label(index)
	if len(b.Args) > 0 {
		p.Text("(")
		for i, arg := range b.Args {
			p.comma(i)
			p.Argument(arg, nil)
		}
		p.Text(")")
	}
	if p.Text(":"); index == 0 {
		return
	}
	from := p.blocks[b].predecessors
	switch p.Text("  // "); len(from) {
	case 0:
		p.Text("no predecessors")
	case 1:
		p.Text("pred: ")
	default:
		p.Int(len(from))
		p.Text(" preds: ")
	}
	for i, index := range from {
		p.comma(i)
		p.label(index)
	}
}
