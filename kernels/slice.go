package kernels

import (
	"slices"

	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// Slice returns the block that starts at begin. A size of -1 runs to the end.
func (c *Context) Slice(x *tensor.Tensor, begin, size []int) *tensor.Tensor {
	return c.SliceSteps(x, begin, nil, must(shapes.Slice(x.Shape, begin, size)))
}

// SliceSteps takes sizes[i] elements along each axis i, from begin[i] on and steps[i] apart.
// Steps may be negative, or nil for ones.
func (c *Context) SliceSteps(x *tensor.Tensor, begin, steps, sizes []int) *tensor.Tensor {
	if n := x.Rank(); len(begin) != n || len(sizes) != n || steps != nil && len(steps) != n {
		tensor.Failf("a slice of size %v at %v does not fit shape %v", sizes, begin, x.Shape)
	}
	step := func(i int) int {
		if steps == nil {
			return 1
		}
		return steps[i]
	}
	for i, n := range sizes {
		if n > 0 {
			inRange(begin[i], x.Shape[i])
			inRange(begin[i]+(n-1)*step(i), x.Shape[i])
		}
	}
	out := c.read(viewAt(x, begin, steps), sizes)
	if q := x.Quant; q != nil && q.PerAxis() && len(q.Scales) > 1 {
		out.Quant = &tensor.Quant{Axis: q.Axis, Min: q.Min, Max: q.Max}
		for k := range sizes[q.Axis] {
			i := begin[q.Axis] + k*step(q.Axis)
			out.Quant.Scales = append(out.Quant.Scales, q.Scales[i])
			out.Quant.ZeroPoints = append(out.Quant.ZeroPoints, q.ZeroPoints[i])
		}
	}
	return out
}

// StridedSlice applies a Python subscript.
func (c *Context) StridedSlice(x *tensor.Tensor, spec shapes.SliceSpec) *tensor.Tensor {
	s := must(shapes.StridedSlice(x.Shape, spec))
	return c.Reshape(c.SliceSteps(x, s.Begin, s.Strides, s.Sizes), s.Shape)
}

// UpdateStridedSlice returns x with update, broadcast, in place of what a subscript picks.
func (c *Context) UpdateStridedSlice(x, update *tensor.Tensor, spec shapes.SliceSpec) *tensor.Tensor {
	sameDType(x, update)
	s, out := must(shapes.StridedSlice(x.Shape, spec)), c.copyOf(x)
	copyView(viewAt(out, s.Begin, s.Strides), viewOf(c.BroadcastTo(update, s.Shape).Reshaped(s.Sizes...)), s.Sizes)
	return out
}

// heldInside moves a block's start as little as makes it fit.
func heldInside(shape, begin, size []int) []int {
	if len(begin) != len(shape) {
		tensor.Failf("start %v does not fit shape %v", begin, shape)
	}
	held := make([]int, len(shape))
	for i, n := range must(shapes.Slice(shape, held, size)) {
		held[i] = min(max(begin[i], 0), shape[i]-n)
	}
	return held
}

// DynamicSlice is [Context.Slice], with begin moved so that the block fits.
func (c *Context) DynamicSlice(x *tensor.Tensor, begin, size []int) *tensor.Tensor {
	return c.Slice(x, heldInside(x.Shape, begin, size), size)
}

// DynamicUpdateSlice returns x with update written at begin, which is moved so that it fits.
func (c *Context) DynamicUpdateSlice(x, update *tensor.Tensor, begin []int) *tensor.Tensor {
	sameDType(x, update)
	out := c.copyOf(x)
	copyView(viewAt(out, heldInside(x.Shape, begin, update.Shape), nil), viewOf(update), update.Shape)
	return out
}

// zeroOf returns the scalar that stands for zero among x's elements.
func zeroOf(x *tensor.Tensor) *tensor.Tensor {
	zero := tensor.New(x.DType)
	if x.Quant != nil {
		zero.SetInt(0, x.Quant.ZeroPoints[0])
	}
	return zero
}

// Pad puts low and high copies of value at the ends of each axis, and interior between neighbours.
// A negative low or high removes elements. Interior may be nil, and so may value, for zero or the zero point.
func (c *Context) Pad(x *tensor.Tensor, low, high, interior []int, value *tensor.Tensor) *tensor.Tensor {
	if value == nil {
		value = zeroOf(x)
	}
	sameDType(x, value)
	out := c.Fill(must(shapes.Pad(x.Shape, low, high, interior)), value)
	out.Quant = x.Quant
	dst, src, block := viewOf(out), viewOf(x), make([]int, x.Rank())
	for i, d := range x.Shape {
		step := 1
		if interior != nil {
			step += interior[i]
		}
		cut := shapes.Steps(low[i], 0, step)
		block[i] = max(0, d-cut-shapes.Steps(high[i], 0, step))
		src.offset += cut * src.strides[i]
		dst.offset += (low[i] + cut*step) * dst.strides[i]
		dst.strides[i] *= step
	}
	copyView(dst, src, block)
	return out
}

// MirrorPad extends each axis by its mirror image, which repeats the element at the edge only if symmetric.
func (c *Context) MirrorPad(x *tensor.Tensor, low, high []int, symmetric bool) *tensor.Tensor {
	out, skip := c.like(x, must(shapes.Pad(x.Shape, low, high, nil))...), int(oneIf(!symmetric))
	for i, d := range x.Shape {
		if min(low[i], high[i]) < 0 || max(low[i], high[i]) > max(d-skip, 0) {
			tensor.Failf("paddings %v and %v cannot mirror shape %v", low, high, x.Shape)
		}
	}
	// The filled block grows by one axis at a time, the last first, so that most copies are of long runs.
	filled, block := viewAt(out, low, nil), slices.Clone(x.Shape)
	copyView(filled, viewOf(x), block)
	for i := x.Rank() - 1; i >= 0; i-- {
		s, d := filled.strides[i], x.Shape[i]
		mirror := func(to, from, n int) {
			block[i] = n
			copyView(view{out, filled.offset + to*s, filled.strides}, view{out, filled.offset + from*s, resized(filled.strides, i, -s)}, block)
		}
		mirror(-low[i], low[i]-1+skip, low[i])
		mirror(d, d-1-skip, high[i])
		filled.offset -= low[i] * s
		block[i] = out.Shape[i]
	}
	return out
}

// MatrixDiag returns matrices of zeros whose diagonals are the rows of x.
func (c *Context) MatrixDiag(x *tensor.Tensor) *tensor.Tensor {
	n := x.Shape[axisOf(x, -1)]
	return c.MatrixSetDiag(c.Fill(append(slices.Clip(x.Shape), n), zeroOf(x)).WithQuant(x.Quant), x)
}

// diagonalOf returns the way along the main diagonals of x's matrices, and their shape.
func diagonalOf(x *tensor.Tensor) (view, []int) {
	rows := axisOf(x, -2)
	v := viewOf(x)
	v.strides[rows]++
	return v, resized(x.Shape[:rows+1], rows, min(x.Shape[rows], x.Shape[rows+1]))
}

// MatrixSetDiag returns x with other main diagonals.
func (c *Context) MatrixSetDiag(x, diagonal *tensor.Tensor) *tensor.Tensor {
	sameDType(x, diagonal)
	v, shape := diagonalOf(c.copyOf(x))
	copyView(v, viewOf(diagonal), must(shapes.Merge(shape, diagonal.Shape)))
	return v.t
}

// MatrixDiagPart returns the main diagonals of x's matrices.
func (c *Context) MatrixDiagPart(x *tensor.Tensor) *tensor.Tensor { return c.read(diagonalOf(x)) }

// MatrixBandPart zeroes all but so many diagonals below and above the main one. A negative count keeps all.
func (c *Context) MatrixBandPart(x *tensor.Tensor, below, above int) *tensor.Tensor {
	matrix := x.Shape[axisOf(x, -2):]
	band := c.New(tensor.Bool, matrix...)
	for i := range band.Bytes {
		under := i/matrix[1] - i%matrix[1]
		band.Bytes[i] = oneIf((below < 0 || under <= below) && (above < 0 || -under <= above))
	}
	return c.Select(band, x, zeroOf(x))
}
