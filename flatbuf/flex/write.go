// Package flex reads and writes FlexBuffers, the schema-less format in which
// TFLite stores the options of custom ops.
//
// A value is nil, a bool, an int64, a uint64, a float32, a float64, a string,
// a []byte, a []any, a [Typed] vector or a [Map].
package flex

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Map is a map whose entries are written in this order.
type Map []Entry

// Entry is a key of a [Map] and its value.
type Entry struct {
	Key   string
	Value any
}

// Typed is a vector whose elements have one type, which is stored once.
type Typed []any

// Get returns the value of a key, or nil.
func (m Map) Get(key string) any {
	for _, e := range m {
		if e.Key == key {
			return e.Value
		}
	}
	return nil
}

// The format's type codes.
const (
	typeNull = iota
	typeInt
	typeUint
	typeFloat
	typeKey
	typeString
	typeIndirectInt
	typeIndirectUint
	typeIndirectFloat
	typeMap
	typeVector
	typeVectorInt  // then those of uints, floats, keys and strings
	typeVectorKey  = 14
	typeVectorInt2 = 16 // then uints and floats, and the same of lengths 3 and 4
	typeBlob       = 25
	typeBool       = 26
	typeVectorBool = 36
)

func isInline(code byte) bool { return code <= typeFloat || code == typeBool }

// Marshal returns the bytes that FlexBuffers' own builder gives for a value.
// It panics on a Go type that is not one of the package's.
func Marshal(v any) []byte {
	w := writer{keys: map[string]int{}}
	root := w.value(v)
	width := w.widthAt(root, 0)
	w.align(width)
	w.element(root, width)
	return append(w.b, root.packedType(1), byte(width))
}

// stored is a scalar, or the place of something already written.
type stored struct {
	code  byte
	width int // the least that a scalar needs, or that of the thing's own parts
	bits  uint64
}

func (s stored) packedType(parentWidth int) byte {
	if isInline(s.code) {
		s.width = max(s.width, parentWidth)
	}
	return s.code<<2 | byte(slices.Index([]int{1, 2, 4, 8}, s.width))
}

type writer struct {
	b    []byte
	keys map[string]int
}

func widthOf(u uint64) int {
	width := 1
	for width < 8 && u>>(8*width) != 0 {
		width *= 2
	}
	return width
}

func (w *writer) align(width int) { w.b = append(w.b, make([]byte, -len(w.b)&(width-1))...) }

func (w *writer) uint(u uint64, width int) {
	w.b = binary.LittleEndian.AppendUint64(w.b, u)[:len(w.b)+width]
}

// widthAt is the width that s needs as element i of a vector that starts here.
func (w *writer) widthAt(s stored, i int) int {
	if isInline(s.code) {
		return s.width
	}
	width := 1
	for width < widthOf(uint64((len(w.b)+width-1)&-width+i*width)-s.bits) {
		width *= 2
	}
	return width
}

func (w *writer) element(s stored, width int) {
	switch {
	case s.code == typeFloat && width == 4:
		s.bits = uint64(math.Float32bits(float32(math.Float64frombits(s.bits))))
	case !isInline(s.code):
		s.bits = uint64(len(w.b)) - s.bits
	}
	w.uint(s.bits, width)
}

func (w *writer) value(v any) stored {
	switch v := v.(type) {
	case nil:
		return stored{typeNull, 1, 0}
	case bool:
		if v {
			return stored{typeBool, 1, 1}
		}
		return stored{typeBool, 1, 0}
	case int64:
		return stored{typeInt, widthOf(uint64(v<<1 ^ v>>63)), uint64(v)}
	case uint64:
		return stored{typeUint, widthOf(v), v}
	case float32:
		return stored{typeFloat, 4, math.Float64bits(float64(v))}
	case float64:
		if float64(float32(v)) == v {
			return w.value(float32(v))
		}
		return stored{typeFloat, 8, math.Float64bits(v)}
	case string:
		return w.blob(typeString, v, "\x00")
	case []byte:
		return w.blob(typeBlob, string(v), "")
	case []any:
		return w.vector(w.values(v), typeVector, nil)
	case Typed:
		items, code := w.values(v), byte(typeVectorKey)
		if len(items) > 0 {
			code = items[0].code - typeInt + typeVectorInt
		}
		return w.vector(items, code, nil)
	case Map:
		return w.dictionary(v)
	}
	panic(fmt.Sprintf("flex: cannot marshal a %T", v))
}

func (w *writer) values(values []any) []stored {
	items := make([]stored, len(values))
	for i, v := range values {
		items[i] = w.value(v)
	}
	return items
}

func (w *writer) blob(code byte, data, end string) stored {
	width := widthOf(uint64(len(data)))
	w.align(width)
	w.uint(uint64(len(data)), width)
	s := stored{code, width, uint64(len(w.b))}
	w.b = append(append(w.b, data...), end...)
	return s
}

func (w *writer) dictionary(m Map) stored {
	m = slices.Clone(m)
	for i, e := range m {
		if _, ok := w.keys[e.Key]; !ok {
			w.keys[e.Key] = len(w.b)
			w.b = append(append(w.b, e.Key...), 0)
		}
		m[i].Value = w.value(e.Value)
	}
	slices.SortStableFunc(m, func(a, b Entry) int { return strings.Compare(a.Key, b.Key) })
	keys, values := make([]stored, len(m)), make([]stored, len(m))
	for i, e := range m {
		keys[i], values[i] = stored{typeKey, 1, uint64(w.keys[e.Key])}, e.Value.(stored)
	}
	keyVector := w.vector(keys, typeVectorKey, nil)
	return w.vector(values, typeMap, &keyVector)
}

func (w *writer) vector(items []stored, code byte, keys *stored) stored {
	width, prefix, stride := widthOf(uint64(len(items))), 1, 1
	if keys != nil {
		width, prefix = max(width, w.widthAt(*keys, 0)), 3
	}
	if keys != nil || code == typeVectorKey {
		stride = 2 // the reference builder counts a map's keys and values together
	}
	for i, s := range items {
		width = max(width, w.widthAt(s, prefix+i*stride))
	}
	w.align(width)
	if keys != nil {
		w.element(*keys, width)
		w.uint(uint64(keys.width), width)
	}
	w.uint(uint64(len(items)), width)
	result := stored{code, width, uint64(len(w.b))}
	for _, s := range items {
		w.element(s, width)
	}
	if code == typeMap || code == typeVector {
		for _, s := range items {
			w.b = append(w.b, s.packedType(width))
		}
	}
	return result
}
