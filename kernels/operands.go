package kernels

import (
	"slices"

	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

type (
	integer interface {
		int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
	}
	float      interface{ float32 | float64 }
	number     interface{ integer | float }
	complexNum interface{ complex64 | complex128 }
)

// must turns an error of shape arithmetic into a kernel's failure.
func must[T any](v T, err error) T {
	if err != nil {
		tensor.Fail(err)
	}
	return v
}

func axisOf(x *tensor.Tensor, axis int) int { return must(shapes.Axis(axis, x.Rank())) }

// around returns how many elements the axes before one have, its own size, and how many those after it have.
func around(x *tensor.Tensor, axis int) (outer, size, inner int) {
	return tensor.Count(x.Shape[:axis]), x.Shape[axis], tensor.Count(x.Shape[axis+1:])
}

// resized returns a copy of shape with another size along one axis.
func resized(shape []int, axis, size int) []int {
	shape = slices.Clone(shape)
	shape[axis] = size
	return shape
}

func sameDType(a, b *tensor.Tensor) {
	if a.DType != b.DType {
		tensor.Failf("the operands have different element types, %v and %v", a.DType, b.DType)
	}
}

func isHalf(d tensor.DType) bool { return d == tensor.F16 || d == tensor.BF16 }

// widen turns 16-bit floats, which have no arithmetic of their own, into float32.
func (c *Context) widen(x *tensor.Tensor) *tensor.Tensor {
	if isHalf(x.DType) {
		return c.Cast(x, tensor.F32)
	}
	return x
}

// like returns a tensor to fill with elements of x.
func (c *Context) like(x *tensor.Tensor, shape ...int) *tensor.Tensor {
	out := c.New(x.DType, shape...)
	out.Quant = x.Quant
	return out
}

// oneIf compiles to a flag, with no branch to mispredict.
func oneIf(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
