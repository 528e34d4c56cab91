package irparse

import (
	"math"
	"strconv"
	"strings"

	"github.com/assay/assay/ir"
)

func (p *parser) Type() *ir.Type {
	t := p.optionalType()
	if t == nil {
		p.Failf("expected non-function type")
	}
	return t
}

func (p *parser) optionalType() *ir.Type {
	switch c := p.Peek(); {
	case c == 't' && strings.HasPrefix(p.text[p.pos:], "tensor<"):
		return p.tensorType()
	case c == '(':
		return p.FunctionType()
	case c == '!':
		return p.dialectType()
	}
	word := p.peekWord()
	if t := p.scalarType(word); t != nil {
		p.pos += len(word)
		return t
	}
	switch word {
	case "tensor", "vector", "memref", "complex", "tuple":
		return p.bracketedType()
	}
	return nil
}

// tensorType reads a tensor type, or recalls it. A text is remembered only if
// the parse ended just where the guess did, so a wrong guess costs only time.
func (p *parser) tensorType() *ir.Type {
	rest, end := p.text[p.pos:], len("tensor<")
	for open := 1; open > 0; open-- {
		n := strings.IndexByte(rest[end:], '>')
		if n < 0 || open > 8 {
			return p.bracketedType()
		}
		if end == len("tensor<") {
			if t := p.types[rest[:end+n+1]]; t != nil {
				p.pos += end + n + 1
				return t
			}
		}
		open, end = open+strings.Count(rest[end:end+n], "<"), end+n+1
	}
	start, growth := p.pos, p.growth
	if t := p.types[rest[:end]]; t != nil {
		p.pos += end
		return t
	}
	t := p.bracketedType()
	if p.pos == start+end && p.growth == growth {
		p.types[rest[:end]] = t
	}
	return t
}

func (p *parser) scalarType(word string) *ir.Type {
	switch word {
	case "":
		return nil
	case "index":
		return ir.Index
	case "none":
		return ir.None
	}
	sign, digits := ir.Signless, word
	switch word[0] {
	case 'f', 'b', 't':
		return ir.FloatNamed(word)
	case 's':
		sign, digits = ir.Signed, word[1:]
	case 'u':
		sign, digits = ir.Unsigned, word[1:]
	}
	if len(digits) < 2 || digits[0] != 'i' || strings.Trim(digits[1:], "0123456789") != "" {
		return nil
	}
	const widest = 1<<24 - 1
	width, err := strconv.Atoi(digits[1:])
	if err != nil || width > widest {
		p.FailAt(p.pos, "integer bitwidth is limited to %d bits", widest)
	}
	return ir.Int(width, sign)
}

func (p *parser) bracketedType() (t *ir.Type) {
	word := p.Word()
	where := " in " + word + " type"
	p.enter()
	p.need('<', where)
	switch word {
	case "tensor":
		t = p.shapedType(ir.KindTensor, word)
	case "memref":
		t = p.shapedType(ir.KindMemRef, word)
	case "vector":
		t = p.vectorType()
	case "tuple":
		if t = ir.Tuple(); p.Peek() != '>' {
			t = ir.Tuple(p.Types()...)
		}
	default:
		at, elem := p.Offset(), p.Type()
		if elem.Kind != ir.KindInt && elem.Kind != ir.KindFloat {
			p.FailAt(at, "invalid element type for complex")
		}
		t = ir.Complex(elem)
	}
	p.need('>', where)
	p.leave()
	return t
}

func (p *parser) shapedType(kind ir.Kind, word string) *ir.Type {
	shape, unranked := p.Dims()
	at, elem := p.Offset(), p.Type()
	switch elem.Kind {
	case ir.KindNone, ir.KindTensor, ir.KindTuple, ir.KindFunction:
		p.FailAt(at, "invalid %s element type", word)
	}
	var attrs []ir.Attr
	for p.take(',') {
		a := p.Attr()
		if kind == ir.KindTensor && (unranked || attrs != nil) {
			p.FailAt(at, "only a ranked tensor has an encoding, and only one")
		}
		// A memref leaves out the default layout and memory space.
		if space, isInt := a.(ir.IntAttr); kind == ir.KindTensor || !isIdentityMap(a) && (!isInt || space.Value != 0) {
			attrs = append(attrs, a)
		}
	}
	return ir.Shaped(kind, elem, shape, unranked, attrs...)
}

func (p *parser) vectorType() *ir.Type {
	var shape []int
	text, scalable := "vector<", false
	for c := p.Peek(); c == '[' || isDigit(c); c = p.Peek() {
		at, bracket := p.Offset(), p.take('[')
		size := p.size()
		if size <= 0 || len(shape) == MaxDepth {
			p.FailAt(at, "vector types must have positive constant sizes, and at most %d", MaxDepth)
		}
		spelt := strconv.Itoa(size)
		if bracket {
			p.need(']', " closing scalable dimension")
			spelt, scalable = "["+spelt+"]", true
		}
		p.need('x', " in dimension list")
		shape, text = append(shape, size), text+spelt+"x"
	}
	elem := p.Type()
	if !scalable {
		return ir.Shaped(ir.KindVector, elem, shape, false)
	}
	return ir.Spelt(text+elem.String()+">", ir.Type{Kind: ir.KindVector, Elem: elem, Shape: shape})
}

func (p *parser) Dims() (shape []int, unranked bool) {
	if p.take('*') {
		p.need('x', " in dimension list")
		return nil, true
	}
	for c := p.Peek(); c == '?' || isDigit(c); c = p.Peek() {
		shape = append(shape, p.size())
		p.need('x', " in dimension list")
	}
	return shape, false
}

// size reads a dimension. Unlike Int, it does not take the 0x of 0x4xf32 for hexadecimal.
func (p *parser) size() int {
	if p.take('?') {
		return ir.Dynamic
	}
	n, start := 0, p.pos
	for ; isDigit(p.byteAt(p.pos)); p.pos++ {
		digit := int(p.text[p.pos] - '0')
		if n > (math.MaxInt-digit)/10 {
			p.FailAt(start, "invalid dimension")
		}
		n = n*10 + digit
	}
	return n
}

func (p *parser) Types() []*ir.Type { return p.appendTypes(nil) }

func (p *parser) appendTypes(types []*ir.Type) []*ir.Type {
	for types = append(types, p.Type()); p.take(','); {
		types = append(types, p.Type())
	}
	return types
}

func (p *parser) ResultTypes() []*ir.Type { return p.appendResultTypes(nil) }

func (p *parser) appendResultTypes(types []*ir.Type) []*ir.Type {
	if !p.take('(') {
		return append(types, p.Type())
	}
	if !p.take(')') {
		types = p.appendTypes(types)
		p.need(')', "")
	}
	return types
}

func (p *parser) FunctionType() *ir.Type { return ir.Function(p.signature(nil, nil)) }

// signature reads a function type without making one.
func (p *parser) signature(in, out []*ir.Type) (_, _ []*ir.Type) {
	if p.Peek() != '(' {
		p.FailAt(p.pos, "expected function type")
	}
	p.enter()
	in = p.appendResultTypes(in)
	if !p.Accept("->") {
		p.Failf("expected '->' in function type")
	}
	out = p.appendResultTypes(out)
	p.leave()
	return in, out
}
