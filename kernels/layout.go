package kernels

import (
	"slices"

	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// Reshape returns x's elements, shared, under a shape that may have one -1.
func (c *Context) Reshape(x *tensor.Tensor, shape []int) *tensor.Tensor {
	out := x.Reshaped(must(shapes.Reshape(x.Shape, shape))...)
	if q := x.Quant; q != nil && q.PerAxis() && q.Axis < x.Rank() {
		outer, n, _ := around(x, q.Axis)
		for axis := range out.Shape {
			if o, size, _ := around(out, axis); o == outer && size == n {
				out.Quant = alongAxis(q, axis)
				break
			}
		}
	}
	return out
}

// ExpandDims inserts an axis of size 1.
func (c *Context) ExpandDims(x *tensor.Tensor, axis int) *tensor.Tensor {
	return c.Reshape(x, must(shapes.ExpandDims(x.Shape, axis)))
}

// Squeeze drops axes of size 1: those given, or else all.
func (c *Context) Squeeze(x *tensor.Tensor, axes []int) *tensor.Tensor {
	return c.Reshape(x, must(shapes.Squeeze(x.Shape, axes)))
}

// Transpose returns the tensor whose axis i is axis perm[i] of x.
func (c *Context) Transpose(x *tensor.Tensor, perm []int) *tensor.Tensor {
	perm = must(shapes.Permutation(perm, x.Rank()))
	if slices.IsSorted(perm) {
		return x
	}
	out := c.like(x, shapes.Pick(x.Shape, perm)...)
	if q := x.Quant; q != nil && q.PerAxis() {
		out.Quant = alongAxis(q, slices.Index(perm, q.Axis))
	}
	if out.Len() == 0 {
		return out
	}
	axes := coalesce(out.Shape, shapes.Strides(out.Shape), shapes.Pick(shapes.Strides(x.Shape), perm))
	// The axis along which x is contiguous goes next to the last, so that both sides use whole cache lines.
	last := len(axes) - 1
	if i := slices.IndexFunc(axes[:last], func(s stride) bool { return s.b == 1 }); i >= 0 {
		axes[i], axes[last-1] = axes[last-1], axes[i]
	}
	copyAxes(out, x, 0, 0, axes)
	return out
}

// Reverse turns x round along axes.
func (c *Context) Reverse(x *tensor.Tensor, axes []int) *tensor.Tensor {
	begin, steps := make([]int, x.Rank()), slices.Repeat([]int{1}, x.Rank())
	for _, a := range must(shapes.Axes(axes, x.Rank())) {
		begin[a], steps[a] = x.Shape[a]-1, -1
	}
	return c.SliceSteps(x, begin, steps, x.Shape)
}

// ReverseSequence turns round the first lengths[i] elements along seqAxis, for each index i along batchAxis.
func (c *Context) ReverseSequence(x *tensor.Tensor, lengths []int, seqAxis, batchAxis int) *tensor.Tensor {
	seqAxis, batchAxis = axisOf(x, seqAxis), axisOf(x, batchAxis)
	if seqAxis == batchAxis || len(lengths) != x.Shape[batchAxis] {
		tensor.Failf("%d lengths along axis %d do not fit batch axis %d of shape %v", len(lengths), seqAxis, batchAxis, x.Shape)
	}
	out, strides := c.copyOf(x), shapes.Strides(x.Shape)
	backward, block := resized(strides, seqAxis, -strides[seqAxis]), resized(x.Shape, batchAxis, 1)
	for i, n := range lengths {
		block[seqAxis] = inRange(n, x.Shape[seqAxis]+1)
		at := i * strides[batchAxis]
		copyView(view{out, at, strides}, view{x, at + (n-1)*strides[seqAxis], backward}, block)
	}
	return out
}

// Tile repeats x multiples[i] times along each axis i.
func (c *Context) Tile(x *tensor.Tensor, multiples []int) *tensor.Tensor {
	out := c.like(x, must(shapes.Tile(x.Shape, multiples))...)
	var shape, strides []int
	for i, s := range shapes.Strides(x.Shape) {
		shape, strides = append(shape, multiples[i], x.Shape[i]), append(strides, 0, s)
	}
	copyView(view{out, 0, shapes.Strides(shape)}, view{x, 0, strides}, shape)
	return out
}

// Concat joins tensors along an axis.
func (c *Context) Concat(parts []*tensor.Tensor, axis int) *tensor.Tensor {
	all := make([][]int, len(parts))
	for i, p := range parts {
		sameDType(parts[0], p)
		all[i] = p.Shape
	}
	shape := must(shapes.Concat(all, axis))
	out := c.like(parts[0], shape...)
	axis = axisOf(out, axis)
	outer, total, inner := around(out, axis)
	at := 0
	for _, p := range parts {
		if n := p.Shape[axis] * inner; n > 0 && outer > 0 {
			copyAxes(out, p, at, 0, []stride{{outer, total * inner, n}, {n, 1, 1}})
			at += n
		}
	}
	return out
}

// Pack stacks tensors of one shape along a new axis.
func (c *Context) Pack(parts []*tensor.Tensor, axis int) *tensor.Tensor {
	expanded := make([]*tensor.Tensor, len(parts))
	for i, p := range parts {
		expanded[i] = c.ExpandDims(p, axis)
	}
	return c.Concat(expanded, axis)
}

// Split cuts x along an axis into n equal parts.
func (c *Context) Split(x *tensor.Tensor, axis, n int) []*tensor.Tensor {
	return c.SplitSizes(x, axis, must(shapes.SplitEvenly(x.Shape[axisOf(x, axis)], n)))
}

// SplitSizes cuts x along an axis into parts of the given sizes, one of which may be -1.
func (c *Context) SplitSizes(x *tensor.Tensor, axis int, sizes []int) []*tensor.Tensor {
	axis = axisOf(x, axis)
	parts, begin := make([]*tensor.Tensor, len(sizes)), make([]int, x.Rank())
	for i, n := range must(shapes.SplitSizes(x.Shape[axis], sizes)) {
		parts[i] = c.SliceSteps(x, begin, nil, resized(x.Shape, axis, n))
		begin[axis] += n
	}
	return parts
}

// Unpack returns the slices of x along an axis, without that axis.
func (c *Context) Unpack(x *tensor.Tensor, axis int) []*tensor.Tensor {
	parts := c.SplitSizes(x, axis, slices.Repeat([]int{1}, x.Shape[axisOf(x, axis)]))
	for i, p := range parts {
		parts[i] = c.Squeeze(p, []int{axis})
	}
	return parts
}

// SpaceToDepth moves each square block of an NHWC image into the channels.
func (c *Context) SpaceToDepth(x *tensor.Tensor, block int) *tensor.Tensor {
	if x.Rank() != 4 || block < 1 || x.Shape[1]%block != 0 || x.Shape[2]%block != 0 {
		tensor.Failf("blocks of %d do not fit shape %v", block, x.Shape)
	}
	n, h, w, d := x.Shape[0], x.Shape[1]/block, x.Shape[2]/block, x.Shape[3]
	return c.Transpose(x.Reshaped(n*h, block, w, block*d), []int{0, 2, 1, 3}).Reshaped(n, h, w, block*block*d)
}

// DepthToSpace undoes [Context.SpaceToDepth].
func (c *Context) DepthToSpace(x *tensor.Tensor, block int) *tensor.Tensor {
	if x.Rank() != 4 || block < 1 || x.Shape[3]%(block*block) != 0 {
		tensor.Failf("blocks of %d do not fit shape %v", block, x.Shape)
	}
	n, h, w, d := x.Shape[0], x.Shape[1], x.Shape[2], x.Shape[3]/(block*block)
	return c.Transpose(x.Reshaped(n*h, w, block, block*d), []int{0, 2, 1, 3}).Reshaped(n, h*block, w*block, d)
}

// SpaceToBatch pads the axes after the first with zeros, and moves each position
// within a block into the batch. Paddings holds a low and a high for each axis of block.
func (c *Context) SpaceToBatch(x *tensor.Tensor, block, paddings []int) *tensor.Tensor {
	b := must(shapes.SpaceToBatch(x.Shape, block, paddings))
	return c.Transpose(c.Pad(x, b.Low, b.High, nil, nil).Reshaped(b.Split...), b.Perm).Reshaped(b.Batched...)
}

// BatchToSpace undoes [Context.SpaceToBatch].
func (c *Context) BatchToSpace(x *tensor.Tensor, block, crops []int) *tensor.Tensor {
	b := must(shapes.BatchToSpace(x.Shape, block, crops))
	padded := c.Transpose(x.Reshaped(shapes.Pick(b.Split, b.Perm)...), shapes.Inverse(b.Perm)).Reshaped(b.Padded...)
	return c.Slice(padded, b.Low, b.Space)
}
