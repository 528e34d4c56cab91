package kernels

import (
	"slices"

	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// XLA's operations take their axes in any order. These kernels arrange them, and call the plain ones.

// grouped transposes x so that the groups of axes follow each other, and makes one axis of each.
func (c *Context) grouped(x *tensor.Tensor, groups ...[]int) *tensor.Tensor {
	shape := make([]int, len(groups))
	for i, axes := range groups {
		shape[i] = tensor.Count(shapes.Pick(x.Shape, axes))
	}
	return c.Transpose(x, slices.Concat(groups...)).Reshaped(shape...)
}

// DotGeneral multiplies a and b, and sums over the pairs of axes to contract.
func (c *Context) DotGeneral(a, b *tensor.Tensor, d shapes.DotAxes) *tensor.Tensor {
	shape := must(shapes.Dot(a.Shape, b.Shape, d))
	a = c.grouped(a, d.LeftBatch, shapes.Others(a.Rank(), d.LeftBatch, d.LeftContract), d.LeftContract)
	b = c.grouped(b, d.RightBatch, d.RightContract, shapes.Others(b.Rank(), d.RightBatch, d.RightContract))
	return c.MatMul(a, b, false, false, Output{}).Reshaped(shape...)
}

// Einsum computes a sum of products of one or two operands, given in Einstein's notation.
func (c *Context) Einsum(equation string, xs ...*tensor.Tensor) *tensor.Tensor {
	ranks := make([]int, len(xs))
	for i, x := range xs {
		ranks[i] = x.Rank()
	}
	operands, result, err := shapes.Einsum(equation, ranks...)
	if err != nil {
		tensor.Fail(err)
	}
	if len(xs) > 2 {
		Unsupported("an einsum of %d operands", len(xs))
	}
	x, labels := c.diagonals(xs[0], operands[0])
	if len(xs) == 2 {
		y, others := c.diagonals(xs[1], operands[1])
		x, y = c.stretchEllipsis(x, labels, y, others), c.stretchEllipsis(y, others, x, labels)
		var d shapes.DotAxes
		d, labels = shapes.EinsumDot(labels, others, result)
		x = c.DotGeneral(x, y, d)
	}
	kept := shapes.Places(labels, result)
	x = c.Transpose(x, slices.Concat(kept, shapes.Others(len(labels), kept)))
	return c.Reduce(Add, x, shapes.Iota(len(labels))[len(kept):], false)
}

// diagonals makes one axis of those that share a label.
func (c *Context) diagonals(x *tensor.Tensor, labels []int) (*tensor.Tensor, []int) {
	var unique, shape, strides []int
	for i, s := range shapes.Strides(x.Shape) {
		switch j := slices.Index(unique, labels[i]); {
		case j < 0:
			unique, shape, strides = append(unique, labels[i]), append(shape, x.Shape[i]), append(strides, s)
		case shape[j] == x.Shape[i]:
			strides[j] += s
		default:
			tensor.Failf("axes of shape %v that share a label differ in size", x.Shape)
		}
	}
	if len(unique) == len(labels) {
		return x, labels
	}
	return c.read(view{x, 0, strides}, shape), unique
}

func (c *Context) stretchEllipsis(x *tensor.Tensor, labels []int, other *tensor.Tensor, others []int) *tensor.Tensor {
	shape := slices.Clone(x.Shape)
	for i, j := range shapes.Places(others, labels) {
		if labels[i] < 0 && j >= 0 && shape[i] == 1 {
			shape[i] = other.Shape[j]
		}
	}
	return c.BroadcastTo(x, shape)
}

// ConvGeneral is XLA's convolution.
func (c *Context) ConvGeneral(x, filter *tensor.Tensor, g shapes.Conv) *tensor.Tensor {
	shape := must(g.Shape(x.Shape, filter.Shape))
	if x.Len() == 0 || filter.Len() == 0 || tensor.Count(shape) == 0 {
		return c.Zeros(x.DType, shape...)
	}
	x, filter = c.Transpose(x, g.Image), c.Transpose(filter, g.Filter)
	if len(g.Reversed) > 0 {
		filter = c.Reverse(filter, g.Reversed)
	}
	if tensor.Count(g.Spread) > 1 {
		none := make([]int, x.Rank())
		x = c.Pad(x, none, none, slices.Concat([]int{0}, g.Gaps(), []int{0}), nil)
	}
	if g.BatchGroups > 1 {
		x = c.Concat(c.Split(x, 0, g.BatchGroups), -1)
	}
	w := Window{Strides: g.Strides, Dilations: g.Dilations}
	for i := range g.Low {
		w.Padding = append(w.Padding, [2]int{g.Low[i], g.High[i]})
	}
	var out *tensor.Tensor
	if channels := x.Shape[x.Rank()-1]; x.Rank() == 4 && channels > 1 && filter.Shape[2] == 1 {
		out = c.DepthwiseConv(x, filter.Reshaped(filter.Shape[0], filter.Shape[1], channels, filter.Shape[3]/channels), nil, false, w, Output{})
	} else {
		out = c.Conv(x, filter, nil, HWIO, w, Output{})
	}
	return c.Transpose(out, shapes.Inverse(g.Result))
}

// Taps returns, for each place within a window, a tensor of the elements that it meets as the window slides over x.
// It gives them to visit, in order. Padding has the value fill.
func (c *Context) Taps(xs, fills []*tensor.Tensor, w shapes.Window, visit func(taps []*tensor.Tensor)) {
	shape := must(w.Slide(xs[0].Shape))
	if tensor.Count(shape) == 0 {
		return
	}
	padded, taps := make([]*tensor.Tensor, len(xs)), make([]*tensor.Tensor, len(xs))
	for i, x := range xs {
		padded[i] = c.Pad(x, w.Low, w.High, w.Gaps(), fills[i])
	}
	window := tensor.Tensor{Shape: w.Sizes}
	for place := range window.Len() {
		begin := window.Index(place)
		for a := range begin {
			begin[a] *= w.Dilations[a]
		}
		for i, x := range padded {
			taps[i] = c.SliceSteps(x, begin, w.Strides, shape)
		}
		visit(taps)
	}
}

// GatherBlocks is XLA's gather. A block that does not lie within x is moved so that it does,
// or, if outside is not nil, is filled with that scalar.
func (c *Context) GatherBlocks(x, indices *tensor.Tensor, b shapes.BlockAxes, sizes []int, outside *tensor.Tensor) *tensor.Tensor {
	out := c.like(x, must(b.Gather(x.Shape, indices.Shape, sizes))...)
	if out.Len() == 0 {
		return out
	}
	if x.Len() == 0 && outside == nil {
		tensor.Failf("cannot gather from shape %v", x.Shape)
	}
	from, to, within := shapes.Strides(x.Shape), shapes.Strides(out.Shape), shapes.Pick(out.Shape, b.Within)
	block := coalesce(within, shapes.Pick(to, b.Within), shapes.Pick(from, b.Kept(x.Rank())))
	filler := coalesce(within, shapes.Pick(to, b.Within), make([]int, len(within)))
	indexStrides := append(shapes.Strides(indices.Shape), 0)
	var starts []stride
	for i, a := range shapes.Others(out.Rank(), b.Within) {
		if i >= b.IndexVector {
			i++
		}
		starts = append(starts, stride{out.Shape[a], to[a], indexStrides[i]})
	}
	walk(starts, 0, 0, func(dst, vector int) {
		src, inside := 0, x.Len() > 0
		for k, a := range b.IndexMap {
			start := int(indices.Int(vector + k*indexStrides[b.IndexVector]))
			held := min(max(start, 0), x.Shape[a]-max(sizes[a], 1))
			src, inside = src+held*from[a], inside && held == start
		}
		for k, a := range b.IndexBatch {
			src += vector / indexStrides[a] % indices.Shape[a] * from[b.OperandBatch[k]]
		}
		if inside || outside == nil {
			copyAxes(out, x, dst, src, block)
		} else {
			copyAxes(out, outside, dst, 0, filler)
		}
	})
	return out
}

// BatchNorm is (x - mean) / √(variance + epsilon) * scale + offset, with the four vectors lying along an axis.
func (c *Context) BatchNorm(x, scale, offset, mean, variance *tensor.Tensor, epsilon float64, axis int) *tensor.Tensor {
	axis = axisOf(x, axis)
	along := resized(slices.Repeat([]int{1}, x.Rank()), axis, x.Shape[axis])
	wide := c.widen(x)
	vector := func(v *tensor.Tensor) *tensor.Tensor { return c.Cast(v, wide.DType).Reshaped(along...) }
	deviation := c.Unary(Sqrt, c.Binary(Add, vector(variance), tensor.Scalar(wide.DType, epsilon)))
	scaled := c.Binary(Mul, c.Binary(Sub, wide, vector(mean)), c.Binary(Div, vector(scale), deviation))
	return c.Cast(c.Binary(Add, scaled, vector(offset)), x.DType)
}

// Moments returns the mean and the biased variance of the slices along an axis.
func (c *Context) Moments(x *tensor.Tensor, axis int) (mean, variance *tensor.Tensor) {
	others := shapes.Others(x.Rank(), []int{axisOf(x, axis)})
	mean = c.Mean(x, others, true)
	return mean.Reshaped(mean.Len()), c.Mean(c.Binary(SquaredDifference, x, mean), others, false)
}
