// Package tensor holds dense arrays in row-major order.
//
// A tensor is filled by whoever made it and is read-only from then on, so
// tensors freely share elements and shapes.
package tensor

import (
	"bytes"
	"math"
	"math/bits"
	"slices"
	"unsafe"
)

// Tensor is a dense array.
type Tensor struct {
	DType DType
	Shape []int
	Quant *Quant // what the integers stand for; nil if they are plain

	// Bytes holds the elements, little-endian, and Strings those of a String tensor.
	Bytes   []byte
	Strings []string
}

// New returns a tensor of zeros. Kernels allocate through their context, which has a limit.
func New(d DType, shape ...int) *Tensor {
	t := &Tensor{DType: d, Shape: shape}
	if n := Count(shape); d == String {
		t.Strings = make([]string, n)
	} else {
		t.Bytes = make([]byte, n*d.Size())
	}
	return t
}

// Of wraps values, without copying them, as a tensor of the given shape.
func Of[T Element](values []T, shape ...int) *Tensor {
	if Count(shape) != len(values) {
		Failf("%d elements cannot have shape %v", len(values), shape)
	}
	t := &Tensor{DType: DTypeOf[T](), Shape: shape}
	if s, ok := any(values).([]string); ok {
		t.Strings = s
	} else {
		t.Bytes = unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*t.DType.Size())
	}
	return t
}

// Scalar returns a tensor of rank 0 that holds x, converted to d.
func Scalar(d DType, x float64) *Tensor {
	t := New(d)
	t.SetFloat(0, x)
	return t
}

// FromInts returns a tensor of the given shape that holds values, converted to d.
func FromInts[T int | int64](d DType, values []T, shape ...int) *Tensor {
	t := New(d, shape...)
	for i, v := range values {
		t.SetInt(i, int64(v))
	}
	return t
}

// FromFloats returns a tensor of the given shape that holds values, converted to d.
func FromFloats(d DType, values []float64, shape ...int) *Tensor {
	t := New(d, shape...)
	for i, v := range values {
		t.SetFloat(i, v)
	}
	return t
}

// Values returns t's elements, without copying them. T must be t's type.
func Values[T Element](t *Tensor) []T {
	if want := DTypeOf[T](); t.DType != want {
		Failf("expected %v elements, but got %v", want, t.DType)
	}
	if t.DType == String {
		return any(t.Strings).([]T)
	}
	return As[T](t.Bytes)
}

// As views bytes as elements of a type that holds no pointer.
func As[T any](b []byte) []T {
	var zero T
	n := len(b) / int(unsafe.Sizeof(zero))
	if n == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b))), n)
}

// Count returns how many elements a shape has, or [math.MaxInt] if that is more.
// It fails on a negative dimension.
func Count(shape []int) int {
	n := uint64(1)
	for _, d := range shape {
		if d < 0 {
			Failf("shape %v has a negative dimension", shape)
		}
		hi, lo := bits.Mul64(n, uint64(d))
		if n = lo; hi != 0 || lo > math.MaxInt {
			n = math.MaxInt
		}
	}
	return int(n)
}

// Len is the number of elements.
func (t *Tensor) Len() int { return Count(t.Shape) }

// Rank is the number of dimensions.
func (t *Tensor) Rank() int { return len(t.Shape) }

// Reshaped returns t's elements under another shape.
func (t *Tensor) Reshaped(shape ...int) *Tensor {
	if Count(shape) != t.Len() {
		Failf("cannot reshape %v to %v", t.Shape, shape)
	}
	c := *t
	c.Shape = shape
	return &c
}

// WithQuant returns t's elements with another quantization, or with none.
func (t *Tensor) WithQuant(q *Quant) *Tensor {
	c := *t
	c.Quant = q
	return &c
}

// Clone returns a copy whose elements may be written.
func (t *Tensor) Clone() *Tensor {
	c := *t
	c.Bytes, c.Strings = slices.Clone(t.Bytes), slices.Clone(t.Strings)
	return &c
}

// Identical reports whether two tensors have the same type, shape and bits.
func Identical(a, b *Tensor) bool {
	return a.DType == b.DType && slices.Equal(a.Shape, b.Shape) &&
		bytes.Equal(a.Bytes, b.Bytes) && slices.Equal(a.Strings, b.Strings)
}
