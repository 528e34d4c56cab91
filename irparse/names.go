package irparse

import (
	"strconv"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// valueNames holds the names within one isolated op.
type valueNames struct {
	outer   *valueNames
	defined map[string]int32 // an index into stack
	stack   []definition     // a region's are dropped when it ends
	early   map[string][]earlyUse
}

// definition names an argument, or a run of an op's results.
type definition struct {
	name  string
	first *ir.Value
	count int
}

func (d *definition) value(i int) *ir.Value {
	if i == 0 {
		return d.first
	}
	return d.first.Op().Out(d.first.Index() + i)
}

// earlyUse stands in for a value until it is defined.
type earlyUse struct {
	ir.Operand
	value *ir.Value
}

// isolate hides the names defined so far, until rejoin.
func (p *parser) isolate() {
	var names *valueNames
	if n := len(p.spareNames); n > 0 {
		names, p.spareNames = p.spareNames[n-1], p.spareNames[:n-1]
	} else {
		names = &valueNames{defined: map[string]int32{}}
	}
	names.outer, p.names = p.names, names
}

func (p *parser) rejoin() {
	p.checkValuesDefined()
	names := p.names
	// Clearing a map costs as much as the most that it ever held.
	if p.names = names.outer; cap(names.stack) <= 256 {
		clear(names.defined)
		names.stack, p.spareNames = names.stack[:0], append(p.spareNames, names)
	}
}

// forget drops all but the first n definitions.
func (v *valueNames) forget(n int) {
	for _, d := range v.stack[n:] {
		delete(v.defined, d.name)
	}
	v.stack = v.stack[:n]
}

func (p *parser) checkValuesDefined() {
	first := len(p.text)
	for _, uses := range p.names.early {
		first = min(first, uses[0].Offset)
	}
	if len(p.names.early) > 0 {
		p.FailAt(first, "use of undeclared SSA value name")
	}
}

func (p *parser) failWithNote(d *ir.Diagnostic, at ir.Loc, note string) {
	tensor.Fail(d.WithNote(at, "%s", note))
}

func (p *parser) define(name string, at int, first *ir.Value, count int) {
	names := p.names
	before := len(names.defined)
	names.defined[name] = int32(len(names.stack))
	if len(names.defined) == before {
		for _, d := range names.stack {
			if d.name == name {
				p.failWithNote(p.at(at).Errorf("redefinition of SSA value '%s'", name), d.first.Loc(), "previously defined here")
			}
		}
	}
	d := definition{name, first, count}
	names.stack = append(names.stack, d)
	if len(names.early) == 0 {
		return
	}
	for _, use := range names.early[name] {
		if use.Index >= count {
			p.FailAt(use.Offset, "reference to invalid result number")
		}
		v := d.value(use.Index)
		if v.Type != use.value.Type {
			p.failWithNote(p.at(at).Errorf("definition of SSA value '%s#%d' has type '%v'", name, use.Index, v.Type),
				p.at(use.Offset), "previously used here with type '"+use.value.Type.String()+"'")
		}
		use.value.ReplaceUses(v)
	}
	delete(names.early, name)
}

// resolve returns the value that an operand names. If t is nil, it must be defined already.
func (p *parser) resolve(o ir.Operand, t *ir.Type) *ir.Value {
	names := p.names
	i, ok := names.defined[o.Name]
	if !ok {
		if t == nil {
			p.FailAt(o.Offset, "use of undeclared SSA value name")
		}
		if names.early == nil {
			names.early = map[string][]earlyUse{}
		}
		v := &ir.Value{Type: t}
		names.early[o.Name] = append(names.early[o.Name], earlyUse{o, v})
		return v
	}
	d := &names.stack[i]
	if o.Index >= d.count {
		p.FailAt(o.Offset, "reference to invalid result number")
	}
	v := d.value(o.Index)
	if t != nil && v.Type != t {
		p.failWithNote(p.at(o.Offset).Errorf("use of value '%s' expects different type than prior uses: '%v' vs '%v'", o.Name, t, v.Type),
			v.Loc(), "prior use here")
	}
	return v
}

func (p *parser) Operand() ir.Operand {
	if p.Peek() != '%' {
		p.Failf("expected SSA operand")
	}
	o := ir.Operand{Offset: p.pos}
	o.Name = p.sigilName()
	if p.Peek() == '#' && isDigit(p.byteAt(p.pos+1)) {
		var err error
		if o.Index, err = strconv.Atoi(p.sigilName()[1:]); err != nil {
			p.FailAt(o.Offset, "invalid SSA value result number")
		}
	}
	return o
}

func (p *parser) Operands() []ir.Operand { return p.appendOperands(nil) }

func (p *parser) appendOperands(list []ir.Operand) []ir.Operand {
	for end := p.pos; ; {
		if p.Peek() != '%' {
			p.pos = end
			return list
		}
		list = append(list, p.Operand())
		if end = p.pos; !p.take(',') {
			return list
		}
	}
}

// blockNames holds the labels of one region.
type blockNames map[string]label

type label struct {
	block *ir.Block
	at    int // where it first appears
}

func (p *parser) Successor() *ir.Block {
	if p.Peek() != '^' {
		p.Failf("expected block name")
	}
	at, name := p.Offset(), p.sigilName()
	if p.blocks == nil {
		p.blocks = blockNames{}
	}
	if p.blocks[name].block == nil {
		p.blocks[name] = label{&ir.Block{}, at}
	}
	return p.blocks[name].block
}

func (p *parser) checkBlocksDefined() {
	first := len(p.text)
	for _, l := range p.blocks {
		if l.block.Region() == nil {
			first = min(first, l.at)
		}
	}
	if first < len(p.text) {
		p.FailAt(first, "reference to an undefined block")
	}
}
