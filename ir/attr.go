package ir

import (
	"bytes"
	"math"
	"slices"
)

// Attr is a constant that an op carries. A dialect adds kinds of its own by implementing it.
type Attr interface {
	// AppendTo appends the attribute as MLIR spells it.
	AppendTo(b []byte) []byte
}

// The builtin attributes that need no methods but AppendTo.
type (
	// StringAttr is "text".
	StringAttr string
	// BoolAttr is true or false; an integer of type i1 is always one of these.
	BoolAttr bool
	// UnitAttr is a name that is merely present.
	UnitAttr struct{}
	// ArrayAttr is [a, b].
	ArrayAttr []Attr
	// TypeAttr is a type used as an attribute.
	TypeAttr struct{ Type *Type }
	// SymbolAttr is @name.
	SymbolAttr string

	// IntAttr is 3 : i32. An unsigned 64-bit value wraps.
	IntAttr struct {
		Type  *Type
		Value int64
	}
	// FloatAttr is 1.5 : f32. Value is already rounded to Type.
	FloatAttr struct {
		Type  *Type
		Value float64
	}
	// DenseArrayAttr is array<i64: 1, 2>. Floats is used if Elem is a float type.
	DenseArrayAttr struct {
		Elem   *Type
		Ints   []int64
		Floats []float64
	}
	// EnumAttr is #dialect<name VALUE>.
	EnumAttr struct{ Dialect, Name, Value string }
	// OpaqueAttr is the whole text of an attribute that nothing here looks into.
	OpaqueAttr string
)

// I32Attr returns v : i32.
func I32Attr(v int) IntAttr { return IntAttr{I32, int64(int32(v))} }

// I64Attr returns v : i64.
func I64Attr(v int) IntAttr { return IntAttr{I64, int64(v)} }

// F32Attr returns v : f32.
func F32Attr(v float64) FloatAttr { return FloatAttr{F32, float64(float32(v))} }

// IntsAttr returns [a, b], integers of type elem.
func IntsAttr(elem *Type, values ...int) ArrayAttr {
	a := make(ArrayAttr, len(values))
	for i, v := range values {
		a[i] = IntAttr{elem, int64(v)}
	}
	return a
}

// IntArrayAttr returns array<elem: a, b>.
func IntArrayAttr(elem *Type, values ...int) DenseArrayAttr {
	a := DenseArrayAttr{Elem: elem, Ints: make([]int64, len(values))}
	for i, v := range values {
		a.Ints[i] = int64(v)
	}
	return a
}

// AttrString returns an attribute as MLIR spells it.
func AttrString(a Attr) string { return string(a.AppendTo(nil)) }

// AttrType returns the type of an attribute that has one, else nil.
func AttrType(a Attr) *Type {
	switch a := a.(type) {
	case *DenseAttr:
		return a.Type
	case IntAttr:
		return a.Type
	case FloatAttr:
		return a.Type
	case BoolAttr:
		return I1
	case interface{ ValueType() *Type }:
		return a.ValueType()
	}
	return nil
}

// AttrEqual reports whether two attributes, either of which may be nil, are the same.
func AttrEqual(a, b Attr) bool {
	switch a := a.(type) {
	case nil, StringAttr, BoolAttr, UnitAttr, TypeAttr, SymbolAttr, IntAttr, EnumAttr, OpaqueAttr:
		return a == b
	case FloatAttr:
		b, ok := b.(FloatAttr)
		return ok && a.Type == b.Type && math.Float64bits(a.Value) == math.Float64bits(b.Value)
	case ArrayAttr:
		b, ok := b.(ArrayAttr)
		return ok && slices.EqualFunc(a, b, AttrEqual)
	case Dict:
		b, ok := b.(Dict)
		return ok && a.Equal(b)
	case *DenseAttr:
		b, ok := b.(*DenseAttr)
		return ok && a.Equal(b)
	}
	return b != nil && bytes.Equal(a.AppendTo(nil), b.AppendTo(nil))
}

// AsInt reads an integer or a boolean.
func AsInt(a Attr) (int, bool) {
	switch a := a.(type) {
	case IntAttr:
		return int(a.Value), true
	case BoolAttr:
		if a {
			return 1, true
		}
		return 0, true
	}
	return 0, false
}

// AsInts reads a list of integers in any of its forms: [a, b], array<...> or dense<...>.
func AsInts(a Attr) ([]int, bool) {
	switch a := a.(type) {
	case ArrayAttr:
		out := make([]int, len(a))
		for i, e := range a {
			var ok bool
			if out[i], ok = AsInt(e); !ok {
				return nil, false
			}
		}
		return out, true
	case DenseArrayAttr:
		out := make([]int, len(a.Ints))
		for i, v := range a.Ints {
			out[i] = int(v)
		}
		return out, a.Elem.Kind != KindFloat
	case *DenseAttr:
		if a.Type.Holds(IsInt|IsI1|IsIndex) && a.Readable() {
			return a.Tensor().Ints(), true
		}
	}
	return nil, false
}
