package ir

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// MaxSplatBytes is the largest splat whose elements are made when something needs them.
const MaxSplatBytes = 1 << 30

// DenseAttr is dense<...> : type.
type DenseAttr struct {
	Type *Type // shaped and static

	// Splat says that all elements are equal, and that only one is stored.
	// It is set whenever they are, so that equal attributes are stored alike.
	Splat bool
	// Bytes holds the elements, little-endian, each in a whole number of bytes.
	// Strings holds them instead if they are not numbers.
	Bytes   []byte
	Strings []string
}

// Dense returns a tensor as an attribute of its natural type.
func Dense(t *tensor.Tensor) *DenseAttr { return DenseOf(Stored(t.DType), t) }

// DenseOf returns a tensor as an attribute whose elements have type elem, which must be as wide as they are.
func DenseOf(elem *Type, t *tensor.Tensor) *DenseAttr {
	return DenseRaw(Tensor(elem, t.Shape...), t.Bytes, t.Strings)
}

// DenseRaw returns an attribute that shares the given storage, which holds all of typ's elements.
func DenseRaw(typ *Type, data []byte, texts []string) *DenseAttr {
	a := &DenseAttr{Type: typ, Bytes: data, Strings: texts}
	if n := typ.Len(); n > 0 {
		size := len(data) / n
		if len(texts) == 0 && bytes.Equal(data[size:], data[:len(data)-size]) {
			a.Splat, a.Bytes = true, data[:size:size]
		} else if len(texts) > 0 && slices.Equal(texts[1:], texts[:n-1]) {
			a.Splat, a.Strings = true, texts[:1:1]
		}
	}
	return a
}

// Splat returns an attribute of a static type whose every element is x.
func Splat(typ *Type, x float64) *DenseAttr { return SplatOf(typ, tensor.Scalar(typ.Elem.DType, x)) }

// SplatOf returns an attribute of a static type whose every element is the only one of t.
func SplatOf(typ *Type, t *tensor.Tensor) *DenseAttr {
	if typ.Len() == 0 {
		return &DenseAttr{Type: typ}
	}
	return &DenseAttr{Type: typ, Splat: true, Bytes: t.Bytes, Strings: t.Strings}
}

// DenseInts returns a list of integers as an attribute of rank 1.
func DenseInts(elem *Type, values ...int) *DenseAttr {
	return DenseOf(elem, tensor.FromInts(elem.DType, values, len(values)))
}

// WithType returns the same elements under another type of their number and width.
func (a *DenseAttr) WithType(typ *Type) *DenseAttr {
	c := *a
	c.Type = typ
	return &c
}

// Equal reports whether two attributes have the same type and bits.
func (a *DenseAttr) Equal(b *DenseAttr) bool {
	return a == b || a.Type == b.Type && bytes.Equal(a.Bytes, b.Bytes) && slices.Equal(a.Strings, b.Strings)
}

// Readable reports whether Tensor will succeed.
func (a *DenseAttr) Readable() bool {
	d := a.Type.Elem.DType
	return d != tensor.Invalid && (!a.Splat || a.Type.Len() <= MaxSplatBytes/d.Size())
}

// Tensor returns the elements; a splat's are made anew. It fails, through
// [tensor.Fail], on a type that kernels cannot store and on a splat too large.
func (a *DenseAttr) Tensor() *tensor.Tensor {
	t := a.Compact()
	if n := a.Type.Len(); a.Splat && n > 1 {
		if !a.Readable() {
			tensor.Fail(fmt.Errorf("a constant of type %v is %w of %d bytes", a.Type, kernels.ErrTooLarge, MaxSplatBytes))
		}
		if t.Bytes = bytes.Repeat(t.Bytes, n); t.Strings != nil {
			t.Strings = slices.Repeat(t.Strings, n)
		}
	}
	t.Shape = a.Type.Shape
	return t
}

// Compact is like Tensor, but returns a splat as a scalar.
func (a *DenseAttr) Compact() *tensor.Tensor {
	t := &tensor.Tensor{DType: a.Type.Elem.DType, Bytes: a.Bytes, Strings: a.Strings}
	if t.DType == tensor.Invalid {
		kernels.Unsupported("elements of type %v", a.Type.Elem)
	}
	if !a.Splat {
		t.Shape = a.Type.Shape
	}
	return t
}

// SplatValue returns the real number that every element is, if there is one.
func (a *DenseAttr) SplatValue() (float64, bool) {
	d := a.Type.Elem.DType
	if !a.Splat || d == tensor.Invalid || d == tensor.String {
		return 0, false
	}
	t := tensor.Tensor{DType: d, Bytes: a.Bytes}
	z := t.Complex(0)
	return real(z), imag(z) == 0
}
