package kernels

import (
	"math"

	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// RangeLen returns how many elements [Context.Range] makes.
func RangeLen(start, limit, delta *tensor.Tensor) int {
	sameDType(start, limit)
	sameDType(start, delta)
	from, to, step := start.Float(0), limit.Float(0), delta.Float(0)
	if !(step > 0 && from <= to || step < 0 && from >= to) {
		tensor.Failf("steps of %v do not lead from %v to %v", step, from, to)
	}
	if start.DType.IsInt() {
		return shapes.Steps(int(start.Int(0)), int(limit.Int(0)), int(delta.Int(0)))
	}
	n := (to - from) / step
	if start.DType != tensor.F64 {
		n = float64(float32(to-from) / float32(step))
	}
	return int(truncate[int64](math.Ceil(n), 0, math.MaxInt))
}

// Range returns start, start + delta, ..., up to but without limit. Element i is start + i * delta, as in TensorFlow.
func (c *Context) Range(start, limit, delta *tensor.Tensor) *tensor.Tensor {
	steps := c.Iota(start.DType, []int{RangeLen(start, limit, delta)}, 0)
	return c.Binary(Add, c.Binary(Mul, steps, delta.Reshaped()), start.Reshaped())
}

// RangeTFLite is [Context.Range], but adds delta again and again, so that floats round otherwise.
func (c *Context) RangeTFLite(start, limit, delta *tensor.Tensor) *tensor.Tensor {
	steps := c.Fill([]int{RangeLen(start, limit, delta)}, delta)
	copyRun(steps, 0, start, 0, min(1, steps.Len()))
	return c.Scan(Add, steps, 0, false, false)
}

// Iota returns a tensor whose elements are their own index along an axis.
func (c *Context) Iota(d tensor.DType, shape []int, axis int) *tensor.Tensor {
	axis = must(shapes.Axis(axis, len(shape)))
	line := c.New(tensor.I64, shape[axis])
	values := tensor.As[int64](line.Bytes)
	for i := range values {
		values[i] = int64(i)
	}
	return c.BroadcastInDim(c.Cast(line, d), shape, []int{axis})
}

// Shape returns x's shape as a vector of type d.
func (c *Context) Shape(x *tensor.Tensor, d tensor.DType) *tensor.Tensor {
	return tensor.FromInts(d, x.Shape, x.Rank())
}

// BroadcastArgs returns the shape that two shapes, given as vectors, broadcast to.
func (c *Context) BroadcastArgs(a, b *tensor.Tensor) *tensor.Tensor {
	left, right := a.Ints(), b.Ints()
	if !shapes.Static(left) || !shapes.Static(right) {
		tensor.Failf("shapes %v and %v may have no negative size", left, right)
	}
	shape := must(shapes.Broadcast(left, right))
	return tensor.FromInts(a.DType, shape, len(shape))
}
