package irparse

import (
	"strings"

	"github.com/assay/assay/ir"
)

// formatPrinter prints one op by its format, with MLIR's spacing.
type formatPrinter struct {
	*printer
	*format
	op          *ir.Op
	successors  int
	wantSpace   bool
	punctuation bool // what came last was a punctuation mark
}

func (f *format) print(p *printer, op *ir.Op) {
	fp := formatPrinter{printer: p, format: f, op: op, wantSpace: true}
	fp.sequence(f.elements)
}

func (p *formatPrinter) sequence(elements []element) {
	for i := range elements {
		switch e := &elements[i]; e.kind {
		case literalElement:
			p.literal(e.text)
		case glueElement:
			p.wantSpace, p.punctuation = false, true
		case spaceElement:
			p.Text(" ")
			p.wantSpace, p.punctuation = false, false
		case dictElement:
			p.Attrs(p.withoutDefaults(), p.shown...)
			p.punctuation = false
		case groupElement:
			if p.present(e.anchor) {
				p.sequence(e.then)
			} else {
				p.sequence(e.or)
			}
		default:
			if p.wantSpace || !p.punctuation {
				p.Text(" ")
			}
			p.wantSpace, p.punctuation = true, false
			p.element(e)
		}
	}
}

func (p *formatPrinter) literal(text string) {
	hugging := "<>(){}[],"
	if p.punctuation {
		hugging = ">)}],"
	}
	if p.wantSpace && (len(text) > 1 || !strings.Contains(hugging, text)) {
		p.Text(" ")
	}
	p.Text(text)
	p.wantSpace, p.punctuation = len(text) > 1 || !strings.Contains("<({[", text), !isWordStart(text[0])
}

// withoutDefaults leaves out the attributes that merely state their default.
func (p *formatPrinter) withoutDefaults() ir.Dict {
	attrs := p.op.Attrs
	for _, d := range p.op.Def.Attrs {
		if d.Default != nil && ir.AttrEqual(attrs.Get(d.Name), d.Default) {
			attrs = attrs.With(d.Name, nil)
		}
	}
	return attrs
}

func (p *formatPrinter) present(anchor *element) bool {
	switch anchor.kind {
	case attrElement, partElement:
		a := p.op.Attrs.Get(anchor.attr.Name)
		return a != nil && !ir.AttrEqual(a, anchor.attr.Default)
	case regionsElement:
		return p.op.Body() != nil
	}
	return len(p.values(anchor.ports[0])) > 0
}

func (p *formatPrinter) values(of ports) []*ir.Value {
	switch op := p.op; {
	case of == allOperands:
		return op.Ins()
	case !of.results:
		return op.Group(of.index)
	case of.index < 0:
		return op.Outs()
	default:
		return op.OutGroup(of.index)
	}
}

func (p *formatPrinter) element(e *element) {
	switch op := p.op; e.kind {
	case operandsElement:
		p.Values(p.values(e.ports[0]))
	case commaOperandsElement:
		values := p.values(e.ports[0])
		if p.Values(values); len(values) > 0 {
			p.Text(",")
		}
	case attrElement:
		if e.attr.Kind != nil && e.attr.Kind.Like != nil {
			p.ShortAttr(op.Attr(e.text))
		} else {
			p.Attr(op.Attr(e.text))
		}
	case typesElement:
		p.Types(ir.TypesOf(p.values(e.ports[0])))
	case functionTypeElement:
		p.Text("(")
		p.Types(ir.TypesOf(p.values(e.ports[0])))
		p.Text(") -> ")
		p.ResultTypes(ir.TypesOf(p.values(e.ports[1])))
	case sameTypeElement:
		for i := range op.NumIn() {
			if op.In(i).Type != op.Type() {
				p.Signature(op)
				return
			}
		}
		p.Type(op.Type())
	case regionsElement:
		p.regions(op)
	case successorElement:
		p.Successor(op.Successors()[p.successors])
		p.successors++
	case partElement:
		e.part.Print(p.printer, op, e.args)
	}
}
