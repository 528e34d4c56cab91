package kernels

import (
	"cmp"
	"slices"

	"github.com/assay/assay/tensor"
)

// CompareOp is a relation between two elements.
type CompareOp uint8

// The relations. Only NotEqual holds of a NaN.
const (
	Equal CompareOp = iota
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
)

// Compare returns where op holds between a and b, which broadcast and have one type.
func (c *Context) Compare(op CompareOp, a, b *tensor.Tensor) *tensor.Tensor {
	sameDType(a, b)
	if op >= Greater {
		op, a, b = op-Greater+Less, b, a
	}
	out := c.New(tensor.Bool, broadcastShape(a, b)...)
	switch d := a.DType; {
	case d == tensor.String:
		compareOrdered(op, out.Bytes, c.BroadcastTo(a, out.Shape).Strings, c.BroadcastTo(b, out.Shape).Strings)
	case d.IsComplex() && op <= NotEqual:
		a, b = c.BroadcastTo(a, out.Shape), c.BroadcastTo(b, out.Shape)
		for i := range out.Bytes {
			out.Bytes[i] = oneIf((a.Complex(i) == b.Complex(i)) == (op == Equal))
		}
	default:
		a, b = c.widen(a), c.widen(b)
		loops := loopsOf(a.DType)
		c.zip(out, a, b, func(dst, a, b []byte) { loops.compare(op, dst, a, b) })
	}
	return out
}

func compareOrdered[T cmp.Ordered](op CompareOp, dst []byte, a, b []T) {
	a, b = a[:len(dst)], b[:len(dst)]
	switch op {
	case Equal:
		for i := range dst {
			dst[i] = oneIf(a[i] == b[i])
		}
	case NotEqual:
		for i := range dst {
			dst[i] = oneIf(a[i] != b[i])
		}
	case Less:
		for i := range dst {
			dst[i] = oneIf(a[i] < b[i])
		}
	default:
		for i := range dst {
			dst[i] = oneIf(a[i] <= b[i])
		}
	}
}

// TotalOrder maps floats to integers that rank them as IEEE's total order does:
// -NaN, -Inf, ..., -0, +0, ..., +Inf, +NaN. It leaves other types alone.
func (c *Context) TotalOrder(x *tensor.Tensor) *tensor.Tensor {
	if !x.DType.IsFloat() {
		return x
	}
	d := [...]tensor.DType{2: tensor.I16, 4: tensor.I32, 8: tensor.I64}[x.DType.Size()]
	bits, out := c.Bitcast(x, d), c.New(d, x.Shape...)
	_, magnitude := d.IntRange()
	for i := range x.Len() {
		v := bits.Int(i)
		out.SetInt(i, v^v>>63&magnitude)
	}
	return out
}

// Select takes from a where cond holds, and from b elsewhere. All three broadcast.
func (c *Context) Select(cond, a, b *tensor.Tensor) *tensor.Tensor {
	sameDType(a, b)
	shape := broadcastShape(&tensor.Tensor{Shape: broadcastShape(a, b)}, cond)
	if mask := tensor.Values[bool](cond); len(mask) == 1 {
		return c.BroadcastTo([2]*tensor.Tensor{b, a}[oneIf(mask[0])], shape)
	}
	mask, out := c.BroadcastTo(cond, shape).Bytes, c.like(a, shape...)
	a, b = c.BroadcastTo(a, shape), c.BroadcastTo(b, shape)
	switch size := a.DType.Size(); {
	case a.DType == tensor.String:
		choose(out.Strings, mask, a.Strings, b.Strings)
	case size == 1:
		choose(out.Bytes, mask, a.Bytes, b.Bytes)
	case size == 2:
		chooseBytes[uint16](out.Bytes, mask, a.Bytes, b.Bytes)
	case size == 4:
		chooseBytes[uint32](out.Bytes, mask, a.Bytes, b.Bytes)
	case size == 8:
		chooseBytes[uint64](out.Bytes, mask, a.Bytes, b.Bytes)
	default:
		chooseBytes[[2]uint64](out.Bytes, mask, a.Bytes, b.Bytes)
	}
	return out
}

// SelectRows is TensorFlow's first Select: a and b have one shape, and cond has that too,
// or is a scalar, or is a vector that picks whole slices along the first axis.
func (c *Context) SelectRows(cond, a, b *tensor.Tensor) *tensor.Tensor {
	if !slices.Equal(a.Shape, b.Shape) && (a.Len() != 1 || b.Len() != 1) {
		tensor.Failf("the values to choose from have different shapes, %v and %v", a.Shape, b.Shape)
	}
	if cond.Rank() == 1 && a.Rank() > 1 {
		cond = c.BroadcastInDim(cond, a.Shape, []int{0})
	}
	return c.Select(cond, a, b)
}

func chooseBytes[T any](dst, mask, a, b []byte) {
	choose(tensor.As[T](dst), mask, tensor.As[T](a), tensor.As[T](b))
}

func choose[T any](dst []T, mask []byte, a, b []T) {
	dst, a, b = dst[:len(mask)], a[:len(mask)], b[:len(mask)]
	for i, m := range mask {
		x, y := a[i], b[i]
		if m != 0 {
			y = x
		}
		dst[i] = y
	}
}
