package flex

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// Limits on what is read. Shared parts may unfold to maxUnfolding times the data's size.
const (
	maxDepth     = 64
	maxUnfolding = 64
)

// Unmarshal reads a FlexBuffer. A float of any width comes back as a float64.
func Unmarshal(data []byte) (any, error) {
	if len(data) < 3 {
		return nil, errors.New("too short to be a FlexBuffer")
	}
	r := reader{data: data, budget: maxUnfolding * len(data)}
	width := int(data[len(data)-1])
	v := r.value(len(data)-2-width, width, data[len(data)-2], 0)
	if r.err != nil {
		return nil, r.err
	}
	return v, nil
}

// reader keeps its first error, and gives zeros from then on.
type reader struct {
	data   []byte
	budget int
	err    error
}

func (r *reader) failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("corrupt FlexBuffer: "+format, args...)
	}
}

func (r *reader) span(pos, size int) []byte {
	if pos < 0 || size < 0 || size > len(r.data)-pos {
		r.failf("%d bytes at offset %d lie outside its %d bytes", size, pos, len(r.data))
	} else if r.budget -= size; r.budget < 0 {
		r.failf("shared parts unfold to over %d times its size", maxUnfolding)
	}
	if r.err != nil {
		return nil
	}
	return r.data[pos : pos+size]
}

func (r *reader) uint(pos, width int) uint64 {
	if width != 1 && width != 2 && width != 4 && width != 8 {
		r.failf("a number cannot be %d bytes wide", width)
	}
	var word [8]byte
	copy(word[:], r.span(pos, width))
	return binary.LittleEndian.Uint64(word[:])
}

// size reads a length or an offset, neither of which can exceed the data's size.
func (r *reader) size(pos, width int) int {
	n := r.uint(pos, width)
	if n > uint64(len(r.data)) {
		r.failf("the length or offset %d exceeds its %d bytes", n, len(r.data))
		return 0
	}
	return int(n)
}

func (r *reader) scalar(pos, width int, code byte) any {
	u := r.uint(pos, width)
	switch {
	case r.err != nil || code == typeNull:
		return nil
	case code == typeBool:
		return u != 0
	case code == typeUint:
		return u
	case code == typeInt:
		return int64(u) << (64 - 8*width) >> (64 - 8*width)
	case width == 4:
		return float64(math.Float32frombits(uint32(u)))
	}
	return math.Float64frombits(u)
}

func (r *reader) value(pos, parentWidth int, packed byte, depth int) any {
	code, width := packed>>2, 1<<(packed&3)
	if isInline(code) {
		return r.scalar(pos, parentWidth, code)
	}
	if pos -= r.size(pos, parentWidth); depth > maxDepth {
		r.failf("values nest deeper than %d", maxDepth)
	}
	switch r.span(pos, 0); {
	case r.err != nil:
	case code == typeKey:
		return string(r.span(pos, bytes.IndexByte(r.data[pos:], 0)))
	case code == typeString:
		return string(r.span(pos, r.size(pos-width, width)))
	case code == typeBlob:
		return r.span(pos, r.size(pos-width, width))
	case code <= typeIndirectFloat:
		return r.scalar(pos, width, code-typeIndirectInt+typeInt)
	case code == typeMap:
		return r.dictionary(pos, width, depth)
	case code == typeVector:
		return r.vector(pos, width, depth)
	case code < typeVectorInt2 || code == typeVectorBool:
		// A string's own width is not stored here, so it is read to its zero byte, as a key is.
		element := code - typeVectorInt + typeInt
		if element == typeString {
			element = typeKey
		}
		return r.typed(pos, r.size(pos-width, width), width, element)
	case code < typeBlob:
		return r.typed(pos, int(code-typeVectorInt2)/3+2, width, (code-typeVectorInt2)%3+typeInt)
	default:
		r.failf("unknown type %d", code)
	}
	return nil
}

func (r *reader) typed(pos, n, width int, code byte) Typed {
	var items Typed
	for i := 0; i < n && r.err == nil; i++ {
		items = append(items, r.value(pos+i*width, width, code<<2, 0))
	}
	return items
}

func (r *reader) vector(pos, width, depth int) []any {
	n := r.size(pos-width, width)
	var items []any
	for i, packed := range r.span(pos+n*width, n) {
		items = append(items, r.value(pos+i*width, width, packed, depth+1))
	}
	return items
}

func (r *reader) dictionary(pos, width, depth int) Map {
	values := r.vector(pos, width, depth)
	keysAt := pos - 3*width - r.size(pos-3*width, width)
	var m Map
	for i, key := range r.typed(keysAt, len(values), r.size(pos-2*width, width), typeKey) {
		name, _ := key.(string)
		m = append(m, Entry{name, values[i]})
	}
	return m
}
