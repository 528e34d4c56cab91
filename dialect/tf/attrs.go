package tf

import (
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/assay/assay/ir"
)

// ShapeAttr is #tf_type.shape<2x?>, or #tf_type.shape<*>.
type ShapeAttr struct {
	Shape    []int
	Unranked bool
}

// AppendTo implements [ir.Attr].
func (a ShapeAttr) AppendTo(b []byte) []byte {
	b = append(b, "#tf_type.shape<"...)
	if a.Unranked {
		b = append(b, '*')
	}
	for i, d := range a.Shape {
		if i > 0 {
			b = append(b, 'x')
		}
		if d == ir.Dynamic {
			b = append(b, '?')
		} else {
			b = strconv.AppendInt(b, int64(d), 10)
		}
	}
	return append(b, '>')
}

// TensorOf returns the type of tensors of this shape.
func (a ShapeAttr) TensorOf(elem *ir.Type) *ir.Type {
	return ir.Shaped(ir.KindTensor, elem, a.Shape, a.Unranked)
}

// FuncAttr is #tf_type.func<@name, {attrs}>: a function, and attributes to call it with.
type FuncAttr struct {
	Name  ir.Attr // a symbol, or an empty string
	Attrs ir.Dict
}

// AppendTo implements [ir.Attr].
func (a FuncAttr) AppendTo(b []byte) []byte {
	b = a.Name.AppendTo(append(b, "#tf_type.func<"...))
	return append(a.Attrs.AppendTo(append(b, ", "...)), '>')
}

// Children lets the symbols within be found.
func (a FuncAttr) Children() []ir.Attr { return []ir.Attr{a.Name, a.Attrs} }

func parseAttr(p ir.Parser, word string) ir.Attr {
	switch word {
	case "shape":
		return parseShape(p)
	case "func":
		p.Expect("<")
		name := p.Attr()
		p.Expect(",")
		at := p.Offset()
		attrs, ok := p.Attr().(ir.Dict)
		if !ok {
			p.FailAt(at, "expected a dictionary of attributes")
		}
		p.Expect(">")
		return FuncAttr{name, attrs}
	case "tensor_proto":
		p.Expect(":")
		at := p.Offset()
		digits, ok := strings.CutPrefix(p.Quoted(), "0x")
		text, err := hex.DecodeString(digits)
		if !ok || err != nil {
			p.FailAt(at, "expected a string of hex digits that starts with `0x`")
		}
		return ProtoAttr{Text: string(text)}
	}
	return nil
}

func parseShape(p ir.Parser) ir.Attr {
	p.Expect("<")
	var a ShapeAttr
	if a.Unranked = p.Accept("*"); !a.Unranked && !p.Is(">") {
		// Every size but the last ends in an x.
		for more := true; more; {
			size := ir.Dynamic
			if !p.Accept("?") {
				size = parseSize(p)
			}
			a.Shape = append(a.Shape, size)
			if more = p.Peek() == 'x'; more {
				p.Seek(p.Offset() + 1)
			}
		}
	}
	p.Expect(">")
	return a
}

// parseSize reads digit by digit, lest 0x4 pass for one hexadecimal number.
func parseSize(p ir.Parser) int {
	at := p.Offset()
	var digits []byte
	for c := p.Peek(); '0' <= c && c <= '9'; c = p.Peek() {
		digits = append(digits, c)
		p.Seek(p.Offset() + 1)
	}
	size, err := strconv.Atoi(string(digits))
	if err != nil {
		p.FailAt(at, "expected a size or '?' in a shape")
	}
	return size
}
