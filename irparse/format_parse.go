package irparse

import (
	"slices"

	"github.com/assay/assay/ir"
)

// formatParser reads one op by its format. Ports may come in any order, so it keeps them apart until the end.
type formatParser struct {
	*parser
	s        *pending
	operands [][]ir.Operand
	in, out  [][]*ir.Type
}

func (f *format) parse(p *parser, s *pending) {
	fp := formatParser{parser: p, s: s}
	fp.sequence(f.elements)
	def := s.Def
	if fp.operands != nil {
		s.Operands = append(s.Operands, slices.Concat(fp.operands...)...)
	}
	if fp.in != nil {
		s.OperandTypes = fp.operandTypes()
	}
	if fp.out != nil || s.Results == nil {
		for i, port := range def.Out {
			if fp.out != nil && fp.out[i] != nil {
				s.Results = append(s.Results, fp.out[i]...)
			} else if port.Arity == ir.One {
				s.Results = append(s.Results, nil)
			}
		}
	}
	if def.Traits&ir.SegmentedIn != 0 && fp.operands != nil {
		sizes := make([]int, len(def.In))
		for i := range sizes {
			sizes[i] = len(fp.operands[i])
		}
		s.Set("operandSegmentSizes", ir.IntArrayAttr(ir.I32, sizes...))
	}
}

// operandTypes joins the ports' types; those not written are nil.
func (p *formatParser) operandTypes() (types []*ir.Type) {
	for i, written := range p.in {
		n := 1
		if p.operands != nil {
			n = len(p.operands[i])
		}
		if written == nil {
			written = make([]*ir.Type, n)
		} else if p.operands != nil && len(written) != n {
			p.FailAt(p.s.Loc.Offset, "number of operands and types do not match: got %d operands and %d types", n, len(written))
		}
		types = append(types, written...)
	}
	return types
}

func (p *formatParser) sequence(elements []element) {
	for i := range elements {
		p.element(&elements[i])
	}
}

func (p *formatParser) element(e *element) {
	s := p.s
	switch e.kind {
	case literalElement:
		p.Expect(e.text)
	case operandsElement, commaOperandsElement:
		p.readOperands(e)
	case attrElement:
		var like ir.Attr
		if e.attr.Kind != nil {
			like = e.attr.Kind.Like
		}
		s.Set(e.text, p.AttrLike(like))
	case dictElement:
		p.Attrs(&s.OpState)
	case typesElement:
		p.setTypes(e.ports[0], p.readTypes(e.ports[0]))
	case functionTypeElement:
		in, out := p.signature(nil, []*ir.Type{})
		p.setTypes(e.ports[0], in)
		p.setTypes(e.ports[1], out)
	case sameTypeElement:
		p.sameType()
	case regionsElement:
		for more := p.Peek() == '{'; more; more = p.take(',') {
			s.Regions = append(s.Regions, p.Region())
		}
	case successorElement:
		s.Successors = append(s.Successors, p.Successor())
	case partElement:
		e.part.Parse(p.parser, &s.OpState, e.args)
	case groupElement:
		if p.starts(e.then) {
			p.sequence(e.then)
		} else {
			p.sequence(e.or)
		}
	}
}

// starts reports whether the next token begins an optional group.
func (p *formatParser) starts(elements []element) bool {
	switch e, c := &elements[0], p.Peek(); e.kind {
	case glueElement, spaceElement:
		return p.starts(elements[1:])
	case literalElement:
		return p.Is(e.text)
	case operandsElement:
		return c == '%' && !p.startsOp()
	case regionsElement:
		return c == '{'
	case attrElement:
		if k := e.attr.Kind; k != nil && k.Enum != nil {
			return slices.Contains(k.Enum, p.peekWord())
		}
		return c == '"' || c == '[' || c == '#' || c == '@' || c == '-' || isDigit(c)
	}
	return false
}

// startsOp reports whether the %name that comes next is the result of the next op.
func (p *formatParser) startsOp() bool {
	start := p.pos
	p.Operands()
	found := p.Peek() == '='
	p.pos = start
	return found
}

func (p *formatParser) readOperands(e *element) {
	port := e.ports[0]
	if port == allOperands {
		p.s.Operands = p.appendOperands(p.s.Operands)
		return
	}
	if p.operands == nil {
		p.operands = make([][]ir.Operand, len(p.s.Def.In))
	}
	switch arity := p.s.Def.In[port.index].Arity; {
	case arity == ir.Variadic:
		p.operands[port.index] = p.Operands()
	case arity == ir.One || p.Peek() == '%':
		p.operands[port.index] = []ir.Operand{p.Operand()}
	}
	if e.kind == commaOperandsElement && len(p.operands[port.index]) > 0 {
		p.need(',', "")
	}
}

func (p *formatParser) readTypes(of ports) []*ir.Type {
	if of.single(p.s.Def) {
		return []*ir.Type{p.Type()}
	}
	first := p.optionalType()
	if first == nil {
		return []*ir.Type{}
	}
	if p.take(',') {
		return p.appendTypes([]*ir.Type{first})
	}
	return []*ir.Type{first}
}

func (p *formatParser) setTypes(of ports, types []*ir.Type) {
	switch of {
	case allOperands:
		p.s.OperandTypes = types
	case allResults:
		p.s.Results = types
	default:
		side := &p.in
		if of.results {
			side = &p.out
		}
		if *side == nil {
			*side = make([][]*ir.Type, len(of.declared(p.s.Def)))
		}
		(*side)[of.index] = types
	}
}

func (p *formatParser) sameType() {
	s := p.s
	if p.Peek() == '(' {
		s.OperandTypes, s.Results = p.signature(nil, []*ir.Type{})
		return
	}
	n := len(s.Operands)
	for _, port := range p.operands {
		n += len(port)
	}
	one := []*ir.Type{p.Type()}
	s.OperandTypes, s.Results = slices.Repeat(one, n), one
}
