package irparse

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/ir"
)

func (p *parser) Attr() ir.Attr {
	switch c := p.Peek(); {
	case c == '"':
		s := ir.StringAttr(p.Quoted())
		if !p.take(':') {
			return s
		}
		if t := p.Type(); t != ir.None {
			return ir.OpaqueAttr(ir.AttrString(s) + " : " + t.String())
		}
		return s
	case c == '-' || isDigit(c):
		var n number
		p.number(&n)
		t := ir.I64
		if p.take(':') {
			t = p.Type()
		} else if n.form == floatForm {
			t = ir.F64
		}
		return p.numberAttr(&n, t)
	case c == '[':
		return p.array()
	case c == '{':
		return p.dict()
	case c == '@':
		return p.symbolRef()
	case c == '#':
		return p.dialectAttr()
	}
	if a := p.keywordAttr(); a != nil {
		return a
	}
	t := p.optionalType()
	if t == nil {
		p.Failf("expected attribute value")
	}
	return ir.TypeAttr{Type: t}
}

func (p *parser) keywordAttr() ir.Attr {
	word, start := p.peekWord(), p.Offset()
	p.pos += len(word)
	switch word {
	case "true", "false":
		return ir.BoolAttr(word == "true")
	case "unit":
		return ir.UnitAttr{}
	case "dense":
		return p.dense()
	case "sparse":
		return p.sparse()
	case "dense_resource":
		return p.denseResource()
	case "array":
		return p.denseArray()
	case "affine_map", "affine_set":
		return p.affine(word)
	case "strided":
		return p.strided()
	case "distinct":
		id := p.Ints()
		if p.Peek() != '<' || len(id) != 1 {
			p.Failf("expected distinct[ID]<attribute>")
		}
		p.skipBracketed()
		return ir.OpaqueAttr(p.text[start:p.pos])
	case "loc":
		p.pos = start
		return p.locationAttr()
	}
	p.pos = start
	return nil
}

func (p *parser) array() ir.Attr {
	p.enter()
	base := len(p.elements)
	p.List("[", "]", func() {
		a := p.Attr()
		p.elements = append(p.elements, a)
	})
	array := append(make(ir.ArrayAttr, 0, len(p.elements)-base), p.elements[base:]...)
	p.elements = p.elements[:base]
	p.leave()
	return array
}

// dict reads {...}, or recalls it as tensorType does.
func (p *parser) dict() ir.Dict {
	const longestRecalled = 256
	start := p.Offset()
	guess := p.text[start:min(start+longestRecalled, len(p.text))]
	guess = guess[:strings.IndexByte(guess, '}')+1]
	if d, ok := p.dicts[guess]; ok {
		p.pos += len(guess)
		return d
	}
	p.enter()
	base, growth := len(p.entries), p.growth
	p.sawDense = false
	p.List("{", "}", p.entry)
	d := append(make(ir.Dict, 0, len(p.entries)-base), p.entries[base:]...)
	p.entries = p.entries[:base]
	p.sortDict(d, start)
	p.leave()
	// Constants seldom repeat.
	if p.pos == start+len(guess) && !p.sawDense && p.growth == growth {
		p.dicts[guess] = d
	}
	return d
}

func (p *parser) entry() {
	e := ir.NamedAttr{Name: p.name("attribute name"), Value: ir.UnitAttr{}}
	if e.Name == "" {
		p.Failf("expected valid attribute name")
	}
	if p.take('=') {
		e.Value = p.Attr()
	}
	p.entries = append(p.entries, e)
}

func (p *parser) sortDict(d ir.Dict, at int) {
	slices.SortFunc(d, func(a, b ir.NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	for i := 1; i < len(d); i++ {
		if d[i].Name == d[i-1].Name {
			p.FailAt(at, "duplicate key '%s' in dictionary attribute", d[i].Name)
		}
	}
}

func (p *parser) Attrs(s *ir.OpState) {
	if p.Peek() != '{' {
		return
	}
	at := p.pos
	switch d := p.dict(); {
	case len(s.Attrs) == 0:
		s.Attrs = d
	case len(d) > 0:
		s.Attrs = slices.Concat(s.Attrs, d)
		p.sortDict(s.Attrs, at)
	}
}

func (p *parser) KeywordAttrs(s *ir.OpState) {
	if p.Accept("attributes") {
		if p.Peek() != '{' {
			p.Failf("expected '{' in attribute dictionary")
		}
		p.Attrs(s)
	}
}

func (p *parser) symbolRef() ir.Attr {
	path := ir.NestedSymbolAttr{p.Symbol()}
	for p.Accept("::") {
		path = append(path, p.Symbol())
	}
	if len(path) == 1 {
		return ir.SymbolAttr(path[0])
	}
	return path
}

func (p *parser) denseArray() ir.Attr {
	p.need('<', " after 'array'")
	at := p.Offset()
	a := ir.DenseArrayAttr{Elem: p.Type()}
	if t := a.Elem; t.Kind != ir.KindInt && t.Kind != ir.KindFloat || t != ir.I1 && t.Width%8 != 0 || t.Width > 64 {
		p.FailAt(at, "expected i1, or an integer or float type of 1 to 8 whole bytes, got: '%v'", t)
	}
	if p.take(':') {
		p.List("", "", func() { p.arrayElement(&a) })
	}
	p.need('>', " to close an array attribute")
	return a
}

func (p *parser) arrayElement(a *ir.DenseArrayAttr) {
	if bits := p.scalarBits(a.Elem); a.Elem.Kind == ir.KindFloat {
		a.Floats = append(a.Floats, ir.FloatFromBits(bits, a.Elem))
	} else {
		a.Ints = append(a.Ints, int64(bits))
	}
}

func (p *parser) strided() ir.Attr {
	size := func() string {
		if p.take('?') {
			return "?"
		}
		return strconv.Itoa(p.Int())
	}
	var strides []string
	p.need('<', " after 'strided'")
	p.List("[", "]", func() { strides = append(strides, size()) })
	text := "strided<[" + strings.Join(strides, ", ") + "]"
	if p.take(',') {
		p.Expect("offset", ":")
		if offset := size(); offset != "0" {
			text += ", offset: " + offset
		}
	}
	p.need('>', "")
	return ir.OpaqueAttr(text + ">")
}

func (p *parser) AttrLike(like ir.Attr) ir.Attr {
	var n number
	switch like := like.(type) {
	case ir.IntAttr, ir.FloatAttr:
		p.number(&n)
		return p.numberAttr(&n, ir.AttrType(like))
	case ir.StringAttr:
		return ir.StringAttr(p.Quoted())
	case ir.EnumAttr:
		if p.Peek() != '#' {
			like.Value = p.name("string or keyword containing one of the enum's values")
			return like
		}
	case ir.DenseArrayAttr:
		if p.Peek() == '[' {
			a := ir.DenseArrayAttr{Elem: like.Elem}
			p.List("[", "]", func() { p.arrayElement(&a) })
			return a
		}
	}
	return p.Attr()
}
