package ir

import (
	"slices"

	"github.com/assay/assay/tensor"
)

// Kind says which of a Type's fields mean something.
type Kind uint8

// The kinds of type.
const (
	KindNone     Kind = iota
	KindInt           // Width, Sign
	KindIndex         // Width is 64
	KindFloat         // Width
	KindComplex       // Elem
	KindTensor        // Elem, Shape, Unranked, Attrs (an encoding)
	KindVector        // Elem, Shape
	KindMemRef        // Elem, Shape, Unranked, Attrs (a layout, a memory space)
	KindTuple         // In
	KindFunction      // In, Out
	KindQuant         // Quant
	KindDialect       // Name, In (the types within it)
)

// Sign is an integer type's signedness.
type Sign uint8

// The signednesses: i8, si8 and ui8.
const (
	Signless Sign = iota
	Signed
	Unsigned
)

// Dynamic is the size of a dimension that is not known.
const Dynamic = -1

// Type is a type. Get one from the functions of this package, and never change it.
type Type struct {
	Kind     Kind
	Sign     Sign
	Unranked bool
	DType    tensor.DType // how one value of a scalar type is stored; Invalid if no tensor can
	Class    TypeSet      // the sets that a scalar type belongs to
	Width    int
	Elem     *Type
	Shape    []int
	Attrs    []Attr
	In, Out  []*Type
	Quant    *Quant
	Name     string // with its dialect: "tf_type.resource"

	text string
}

// String returns the type as MLIR spells it.
func (t *Type) String() string { return t.text }

// IsTensor reports whether t is a tensor type, ranked or not.
func (t *Type) IsTensor() bool { return t.Kind == KindTensor }

// IsShaped reports whether t is a tensor, vector or memref type.
func (t *Type) IsShaped() bool { return KindTensor <= t.Kind && t.Kind <= KindMemRef }

// Element returns the type of a shaped type's elements, and any other type itself.
func (t *Type) Element() *Type {
	if t.IsShaped() {
		return t.Elem
	}
	return t
}

// Holds reports whether t's elements, or t itself if it is a scalar, are in set.
func (t *Type) Holds(set TypeSet) bool { return t.Element().Class&set != 0 }

// Quantization returns the quantization of t's elements, or nil.
func (t *Type) Quantization() *Quant { return t.Element().Quant }

// Ranked reports whether t is a shaped type of known rank.
func (t *Type) Ranked() bool { return t.IsShaped() && !t.Unranked }

// Rank returns the number of dimensions, or -1 if t is not ranked.
func (t *Type) Rank() int {
	if !t.Ranked() {
		return -1
	}
	return len(t.Shape)
}

// Dim returns the size of dimension i, counted from the end if i is negative.
// It is Dynamic if that is not known, or there is no such dimension.
func (t *Type) Dim(i int) int {
	if i < 0 {
		i += len(t.Shape)
	}
	if i < 0 || i >= len(t.Shape) {
		return Dynamic
	}
	return t.Shape[i]
}

// Static reports whether t is a shaped type whose every size is known.
func (t *Type) Static() bool { return t.Ranked() && !slices.Contains(t.Shape, Dynamic) }

// Len returns the number of elements, or Dynamic if t is not static.
func (t *Type) Len() int {
	if !t.Static() {
		return Dynamic
	}
	return tensor.Count(t.Shape)
}

// WithElement returns a tensor type of t's shape and another element type.
// For a scalar t, it returns elem.
func (t *Type) WithElement(elem *Type) *Type {
	switch {
	case !t.IsShaped():
		return elem
	case t.Elem == elem:
		return t
	case t.Unranked:
		return UnrankedTensor(elem)
	}
	return Tensor(elem, t.Shape...)
}

// WithShape returns a tensor type of t's elements and another shape.
func (t *Type) WithShape(shape ...int) *Type { return Tensor(t.Element(), shape...) }

// TypesOf returns the types of some values.
func TypesOf(values []*Value) []*Type {
	types := make([]*Type, len(values))
	for i, v := range values {
		types[i] = v.Type
	}
	return types
}
