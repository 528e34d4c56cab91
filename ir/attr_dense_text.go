package ir

import (
	"encoding/binary"
	"math/big"
	"slices"
)

// hexAbove is the most elements that are printed as a list.
const hexAbove = 100

// AppendTo implements Attr.
func (a *DenseAttr) AppendTo(b []byte) []byte {
	b = a.appendBody(append(b, "dense<"...), true)
	return appendTypeSuffix(append(b, '>'), a.Type)
}

func (a *DenseAttr) appendBody(b []byte, allowHex bool) []byte {
	n, shape := a.Type.Len(), a.Type.Shape
	switch {
	case n == 0:
		return b
	case a.Splat:
		return a.appendElement(b, 0)
	case n > hexAbove && allowHex && a.Strings == nil:
		return append(AppendHex(append(b, `"0x`...), a.Packed()), '"')
	}
	var room [8]int
	index := append(room[:0], make([]int, len(shape))...)
	opening := len(shape)
	for i := range n {
		b = appendComma(b, i)
		for ; opening > 0; opening-- {
			b = append(b, '[')
		}
		b = a.appendElement(b, i)
		for d := len(shape) - 1; d >= 0; d-- {
			if index[d]++; index[d] < shape[d] {
				break
			}
			index[d], opening, b = 0, opening+1, append(b, ']')
		}
	}
	return b
}

func (a *DenseAttr) appendElement(b []byte, i int) []byte {
	if a.Strings != nil {
		return AppendString(b, a.Strings[i])
	}
	t := a.Type.Elem
	size := ElementSize(t)
	data := a.Bytes[i*size:][:size]
	if t.Kind != KindComplex {
		return appendNumber(b, data, t)
	}
	b = appendNumber(append(b, '('), data[:size/2], t.Elem)
	return append(appendNumber(append(b, ','), data[size/2:], t.Elem), ')')
}

func appendNumber(b, data []byte, t *Type) []byte {
	signed := t.Sign != Unsigned && !t.DType.IsUnsigned()
	if len(data) > 8 {
		bigEndian := slices.Clone(data)
		slices.Reverse(bigEndian)
		return append(b, WrapBig(new(big.Int).SetBytes(bigEndian), t).String()...)
	}
	var word [8]byte
	copy(word[:], data)
	raw := binary.LittleEndian.Uint64(word[:])
	if t.Kind == KindFloat {
		return AppendFloat(b, FloatFromBits(raw, t), t)
	}
	if spare := 64 - 8*len(data); signed {
		return AppendInt(b, int64(raw<<spare)>>spare, t)
	}
	return AppendInt(b, int64(raw), t)
}

// Packed returns the stored elements as MLIR's hexadecimal form lays them out:
// booleans eight to a byte, and other integers in the fewest bytes, with spare bits clear.
func (a *DenseAttr) Packed() []byte {
	t := a.Type.Elem
	size := ElementSize(t)
	if t.Kind != KindInt || t.Width == 8*size {
		return a.Bytes
	}
	if t.Width == 1 {
		packed := make([]byte, (len(a.Bytes)+7)/8)
		for i, v := range a.Bytes {
			packed[i/8] |= v & 1 << (i % 8)
		}
		return packed
	}
	packed := make([]byte, 0, len(a.Bytes))
	for element := range slices.Chunk(a.Bytes, size) {
		packed = append(packed, element[:(t.Width+7)/8]...)
		packed[len(packed)-1] &= 0xFF >> (-t.Width & 7)
	}
	return packed
}

// AppendHex appends data as upper-case hexadecimal digits, which encoding/hex does not offer.
func AppendHex(b, data []byte) []byte {
	b = slices.Grow(b, 2*len(data)+128)
	for ; len(data) >= 4; data = data[4:] {
		// Give each nibble a byte, then turn all eight into digits at once.
		x := uint64(binary.LittleEndian.Uint32(data))
		x = (x | x<<16) & 0x0000FFFF0000FFFF
		x = (x | x<<8) & 0x00FF00FF00FF00FF
		x = (x>>4 | x<<8) & 0x0F0F0F0F0F0F0F0F
		letters := (x + 0x0606060606060606) >> 4 & 0x0101010101010101
		b = binary.LittleEndian.AppendUint64(b, x+0x3030303030303030+7*letters)
	}
	for _, c := range data {
		b = append(b, upperHex[c>>4], upperHex[c&15])
	}
	return b
}
