package irparse

import (
	"encoding/binary"
	"math/big"
	"slices"
	"strings"

	"github.com/assay/assay/internal/bulk"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// The type of a literal's elements is written after it. Rather than keep tokens
// until then, the parser skips to the type and comes back.

func (p *parser) dense() ir.Attr {
	p.need('<', " after 'dense'")
	p.sawDense = true
	if a := p.denseHex(); a != nil {
		return a
	}
	start, t, end := p.typeAhead()
	l := literal{parser: p, elem: t.Elem, expected: t.Len()}
	if p.Peek() != '>' {
		l.read()
	}
	p.need('>', "")
	p.pos = end
	return l.attr(t, start)
}

// denseHex reads numbers in the hexadecimal form, which need no type to be decoded. Otherwise it reads nothing.
func (p *parser) denseHex() *ir.DenseAttr {
	start := p.Offset()
	if data, ok := p.optionalHexString(); ok && p.take('>') {
		t := p.elementsType()
		if l := (literal{parser: p, elem: t.Elem, size: ir.ElementSize(t.Elem), data: data}); l.size > 0 {
			return l.unpack(t, start)
		}
	}
	p.pos = start
	return nil
}

// typeAhead reads the type after the "... > :" that begins here, and returns to where it began.
func (p *parser) typeAhead() (start int, t *ir.Type, end int) {
	start = p.Offset()
	for {
		rest := p.text[p.pos:]
		n := strings.IndexByte(rest, '>')
		if n < 0 {
			p.FailAt(start, "expected '>' after the elements")
		}
		// A string or a comment may hide the bracket.
		before := rest[:n]
		if strings.IndexByte(before, '/') < 0 && strings.IndexByte(before, '"') < 0 {
			p.pos += n + 1
			break
		}
		for stop := p.pos + n; p.Offset() < stop; {
			if p.text[p.pos] == '"' {
				p.Quoted()
			} else {
				p.pos++
			}
		}
	}
	t = p.elementsType()
	end, p.pos = p.pos, start
	return start, t, end
}

func (p *parser) elementsType() *ir.Type {
	p.need(':', "")
	at, t := p.Offset(), p.Type()
	if !t.IsShaped() {
		p.FailAt(at, "elements literal must be a shaped type")
	}
	if !t.Static() {
		p.FailAt(at, "elements literal type must have static shape")
	}
	return t
}

// literal is the elements of a dense or sparse attribute.
type literal struct {
	*parser
	elem     *ir.Type
	expected int // a hint of how many there are

	size    int // of an element
	shape   []int
	rank    int // how deep the elements lie; -1 until one is seen
	count   int
	hex     bool
	data    []byte
	strings []string
}

func (l *literal) read() {
	l.size, l.rank = ir.ElementSize(l.elem), -1
	switch c := l.Peek(); {
	case c == '[':
		// The type may claim more elements than there is text for.
		l.data = make([]byte, 0, min(l.expected, (len(l.text)-l.pos)/max(l.size, 2))*l.size+8)
		l.list(0)
	case c == '"' && l.size > 0:
		l.hex, l.data = true, l.hexString()
	default:
		l.element()
	}
}

func (l *literal) list(depth int) {
	l.enter()
	l.pos++
	if depth == len(l.shape) {
		l.shape = append(l.shape, -1)
	}
	n := 0
	for more := l.Peek() != ']'; more; more = l.take(',') {
		n++
		nested := l.Peek() == '['
		if !nested && l.rank < 0 {
			l.rank = len(l.shape)
		}
		if l.rank >= 0 && nested == (l.rank == depth+1) {
			l.FailAt(l.pos, "tensor literal is invalid; ranks are not consistent between elements")
		}
		if nested {
			l.list(depth + 1)
		} else {
			l.element()
		}
	}
	if l.shape[depth] >= 0 && l.shape[depth] != n {
		l.FailAt(l.pos, "tensor literal is invalid; ranks are not consistent between elements")
	}
	l.shape[depth] = n
	if !l.take(']') {
		l.Failf("expected ',' or ']'")
	}
	l.leave()
}

func (l *literal) element() {
	l.count++
	switch {
	case l.size == 0:
		if l.Peek() != '"' {
			l.FailAt(l.pos, "expected string token, as elements of type '%v' are not numbers", l.elem)
		}
		l.strings = append(l.strings, l.Quoted())
	case l.elem.Kind == ir.KindComplex:
		l.need('(', " before a complex number")
		l.scalar(l.elem.Elem, l.size/2)
		l.need(',', " between complex elements")
		l.scalar(l.elem.Elem, l.size/2)
		l.need(')', " after complex elements")
	default:
		l.scalar(l.elem, l.size)
	}
}

func (l *literal) scalar(t *ir.Type, size int) {
	if size <= 8 {
		end := len(l.data) + size
		l.data = binary.LittleEndian.AppendUint64(l.data, l.scalarBits(t))[:end]
		return
	}
	var n number
	l.number(&n)
	v := l.bigInteger(&n, t)
	bytes := v.Mod(v, new(big.Int).Lsh(big.NewInt(1), uint(8*size))).FillBytes(make([]byte, size))
	slices.Reverse(bytes)
	l.data = append(l.data, bytes...)
}

// scalarBits reads a number or a boolean of type t.
func (p *parser) scalarBits(t *ir.Type) uint64 {
	if c := p.Peek(); c != '-' && !isDigit(c) {
		switch at := p.pos; {
		case !p.Accept("true") && !p.Accept("false"):
			p.FailAt(at, "expected element literal of primitive type")
		case t != ir.I1:
			p.FailAt(at, "expected i1 type for 'true' or 'false' values")
		case c == 't':
			return 1
		}
		return 0
	}
	var n number
	p.number(&n)
	if t.Kind == ir.KindFloat {
		return p.floatBits(&n, t)
	}
	if n.form == floatForm {
		p.FailAt(n.at, "expected integer elements, but parsed floating-point")
	}
	return uint64(p.integer(&n, t))
}

func (l *literal) attr(t *ir.Type, at int) *ir.DenseAttr {
	switch {
	case l.hex:
		return l.unpack(t, at)
	case l.shape != nil && !slices.Equal(l.shape, t.Shape):
		l.FailAt(at, "inferred shape of elements literal (%s) does not match type (%s)", ir.AppendInts(nil, l.shape), ir.AppendInts(nil, t.Shape))
	case l.count == 0 && t.Len() != 0:
		l.FailAt(at, "parsed zero elements, but type ('%v') expected at least 1", t)
	case l.shape == nil:
		return ir.SplatOf(t, &tensor.Tensor{Bytes: slices.Clip(l.data), Strings: l.strings})
	}
	return ir.DenseRaw(t, slices.Clip(l.data), l.strings)
}

// unpack is the inverse of [ir.DenseAttr.Packed]. The data may be a single element.
func (l *literal) unpack(t *ir.Type, at int) *ir.DenseAttr {
	data, n, elem, size := l.data, t.Len(), l.elem, l.size
	switch narrow := elem.Kind == ir.KindInt && elem.Width < 8*size && size <= 8 && elem.Width > 0; {
	case elem.Width == 1 && len(data) == 1 && (data[0] == 0 || data[0] == 0xFF):
		data[0] &= 1
	case elem.Width == 1 && len(data) == (n-1)/8+1:
		data = make([]byte, n)
		for i := range data {
			data[i] = l.data[i/8] >> (i % 8) & 1
		}
	case narrow && len(data)%((elem.Width+7)/8) == 0:
		data = nil
		for packed := range slices.Chunk(l.data, (elem.Width+7)/8) {
			var word [8]byte
			copy(word[:], packed)
			wide := extend(binary.LittleEndian.Uint64(word[:]), elem)
			data = binary.LittleEndian.AppendUint64(data, uint64(wide))[:len(data)+size]
		}
	case narrow:
		size = -1
	}
	if len(data) == size {
		return ir.SplatOf(t, &tensor.Tensor{Bytes: data})
	}
	if size < 0 || len(data)%size != 0 || len(data)/size != n {
		l.FailAt(at, "elements hex data size is invalid for provided type: '%v'", t)
	}
	return ir.DenseRaw(t, data, nil)
}

// hexString reads "0x...".
func (p *parser) hexString() []byte {
	data, ok := p.optionalHexString()
	if !ok {
		p.FailAt(p.pos, "expected string containing hex digits starting with `0x`")
	}
	return data
}

func (p *parser) optionalHexString() (data []byte, ok bool) {
	digits, ok := strings.CutPrefix(p.text[p.Offset():], `"0x`)
	if !ok {
		return nil, false
	}
	n := strings.IndexByte(digits, '"')
	if n < 0 || n%2 != 0 {
		return nil, false
	}
	data = p.blobSpace(n / 2)
	if ok = decodeHex(data, p.source.Text[p.pos+len(`"0x`):][:n]); ok {
		p.pos += n + len(`"0x"`)
	}
	return data, ok
}

// blobSpace returns n bytes. Large blobs come in numbers, so they share allocations.
func (p *parser) blobSpace(n int) []byte {
	if n < bulk.Large/16 {
		return make([]byte, n)
	}
	if len(p.spareBytes) < n {
		p.spareBytes = bulk.Bytes(max(n, min((len(p.text)-p.pos)/2, 8*bulk.Large)))
	}
	space := p.spareBytes[:n:n]
	p.spareBytes = p.spareBytes[min((n+63)&^63, len(p.spareBytes)):]
	return space
}

// decodeHex takes eight digits a step, several times faster than encoding/hex: weights are most of a model's text.
func decodeHex(data, digits []byte) bool {
	const ones = 0x0101010101010101
	var wrong uint64
	for ; len(digits) >= 8 && len(data) >= 4; digits, data = digits[8:], data[4:] {
		x := binary.LittleEndian.Uint64(digits)
		letters := x >> 6 & ones
		v := x&(15*ones) + 9*letters
		// The digits are valid if spelling their values gives them back.
		tens := (v + 6*ones) >> 4 & ones
		wrong |= (x | letters<<5) ^ (v&(15*ones) + '0'*ones + ('a'-'0'-10)*tens)
		v = (v<<4 | v>>8) & 0x00FF00FF00FF00FF
		v = (v | v>>8) & 0x0000FFFF0000FFFF
		binary.LittleEndian.PutUint32(data, uint32(v|v>>16))
	}
	for i := range data {
		high, low := digits[2*i], digits[2*i+1]
		if data[i] = hexValue(high)<<4 | hexValue(low); !isHexDigit(high) || !isHexDigit(low) {
			return false
		}
	}
	return wrong == 0
}

func (p *parser) sparse() ir.Attr {
	p.need('<', " after 'sparse'")
	start, t, end := p.typeAhead()
	indices, values := literal{parser: p, elem: ir.I64}, literal{parser: p, elem: t.Elem}
	rows := []int{0, t.Rank()}
	if p.Peek() != '>' {
		indices.read()
		p.need(',', "")
		values.read()
		if rows = indices.shape; rows == nil {
			rows = []int{1, t.Rank()}
		}
	}
	p.need('>', "")
	p.pos = end
	if len(rows) == 1 && t.Rank() != 1 || len(rows) > 1 && !slices.Equal(rows[1:], []int{t.Rank()}) {
		p.FailAt(start, "expected indices of rank %d, but their shape is %s", t.Rank(), ir.AppendInts(nil, rows))
	}
	a := &ir.SparseAttr{Type: t, Indices: indices.attr(ir.Tensor(ir.I64, rows...), start), Values: values.attr(ir.Tensor(t.Elem, rows[0]), start)}
	for i, index := range a.Indices.Tensor().Ints() {
		if index < 0 || index >= t.Shape[i%t.Rank()] {
			p.FailAt(start, "sparse index #%d is not contained within the value shape of type '%v'", i/t.Rank(), t)
		}
	}
	return a
}
