package kernels

import (
	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/tensor"
)

// Window says how a filter or a pool slides over the spatial axes of an image
// whose first axis is the batch and whose last is the channels. Each slice has
// an entry for every spatial axis, or is nil for steps of one and no padding.
type Window struct {
	Strides   []int
	Dilations []int    // the gaps between the filter's taps
	Padding   [][2]int // before and after; negative amounts crop
	Same      bool     // in place of Padding, just enough for ceil(size/stride) results
}

// slide is a Window on one axis. Result o reads, for tap k, input o*stride + k*dilation - before.
type slide struct{ in, out, taps, stride, dilation, before int }

// maxExtent keeps the arithmetic on a window's numbers from overflowing.
const maxExtent = 1 << 30

// slides works out the geometry of a window of the given size on an image of the given shape.
func (w *Window) slides(image, size []int) []slide {
	n := len(size)
	if len(image) != n+2 {
		tensor.Failf("a window of %d axes needs an input of rank %d, but its shape is %v", n, n+2, image)
	}
	for _, given := range [...]int{len(w.Strides), len(w.Dilations), len(w.Padding)} {
		if given != 0 && given != n {
			tensor.Failf("expected strides, dilations and padding for %d axes, but got %d", n, given)
		}
	}
	slides := make([]slide, n)
	for d := range slides {
		s := slide{in: image[d+1], taps: size[d], stride: 1, dilation: 1}
		if len(w.Strides) > 0 {
			s.stride = w.Strides[d]
		}
		if len(w.Dilations) > 0 {
			s.dilation = w.Dilations[d]
		}
		if min(s.taps, s.stride, s.dilation) < 1 || max(s.taps, s.stride, s.dilation) > maxExtent {
			tensor.Failf("window size %d, stride %d and dilation %d must be between 1 and %d", s.taps, s.stride, s.dilation, maxExtent)
		}
		span, after := (s.taps-1)*s.dilation+1, 0
		if len(w.Padding) > 0 {
			s.before, after = w.Padding[d][0], w.Padding[d][1]
		}
		if w.Same {
			s.out = ceilDiv(s.in, s.stride)
			s.before = max((s.out-1)*s.stride+span-s.in, 0) / 2
		} else {
			s.out = max(ceilDiv(s.before+s.in+after-span+1, s.stride), 0)
		}
		slides[d] = s
	}
	return slides
}

// ceilDiv divides by a positive n, and rounds up.
func ceilDiv(x, n int) int {
	if x > 0 {
		return (x-1)/n + 1
	}
	return x / n
}

// slidShape is the shape of the result of a window.
func slidShape(batch int, slides []slide, channels int) []int {
	shape := append(make([]int, 0, len(slides)+2), batch)
	for _, s := range slides {
		shape = append(shape, s.out)
	}
	return append(shape, channels)
}

// stretch is a set of evenly spaced results, along one axis, that use the same evenly spaced taps.
// Its grids count in indices along that axis: Rows in the input and the result, Taps in the input and the filter.
type stretch struct {
	rows, taps grid.Axis
	in         int // where the first tap of the first row reads
	out, tap   int // the first result and the first tap
}

// whole covers the axis with one stretch, which may read beyond the input.
func (s slide) whole() []stretch {
	return []stretch{{grid.Axis{N: s.out, X: s.stride, Y: 1}, grid.Axis{N: s.taps, X: s.dilation, Y: 1}, -s.before, 0, 0}}
}

// clipped covers the axis with stretches that leave out the taps that fall on padding.
func (s slide) clipped() []stretch {
	var all []stretch
	for o := range s.out {
		start := o*s.stride - s.before
		first := max(ceilDiv(-start, s.dilation), 0)
		taps := max(min(ceilDiv(s.in-start, s.dilation), s.taps)-first, 0)
		if last := len(all) - 1; last >= 0 && all[last].tap == first && all[last].taps.N == taps {
			all[last].rows.N++
			continue
		}
		all = append(all, stretch{grid.Axis{N: 1, X: s.stride, Y: 1}, grid.Axis{N: taps, X: s.dilation, Y: 1}, start + first*s.dilation, o, first})
	}
	return all
}

// phases covers the axis of the transposed window, whose results are s's inputs.
// Results a stride apart meet the same taps, so no product is spent on the zeros between inputs.
func (s slide) phases() []stretch {
	all := make([]stretch, min(s.stride, s.in))
	common := s.stride
	for rest := s.dilation; rest != 0; {
		common, rest = rest, common%rest
	}
	step := s.stride / common
	for p := range all {
		all[p] = stretch{rows: grid.Axis{N: ceilDiv(s.in-p, s.stride), X: 1, Y: s.stride}, out: p}
		for k := range min(step, s.taps) {
			if at := p + s.before - k*s.dilation; at%s.stride == 0 {
				all[p].taps = grid.Axis{N: ceilDiv(s.taps-k, step), X: -s.dilation / common, Y: step}
				all[p].in, all[p].tap = at/s.stride, k
			}
		}
	}
	return all
}

// reach returns how far stretches read before the start and after the end of an axis.
func reach(all []stretch, size int) (before, after int) {
	for _, s := range all {
		if s.rows.N > 0 && s.taps.N > 0 {
			span := (s.taps.N - 1) * s.taps.X
			before = max(before, -s.in-min(span, 0))
			after = max(after, s.in+max(span, 0)+(s.rows.N-1)*s.rows.X+1-size)
		}
	}
	return before, after
}

// stencils makes a loop nest for each way to pick one stretch on every axis.
// The shapes are those of the two images, and tapStrides the filter's along its spatial axes.
func (c *Context) stencils(axes [][]stretch, in, out, tapStrides []int) []grid.Stencil {
	count := 1
	for _, all := range axes {
		count *= len(all)
	}
	rank := len(axes)
	c.admit(count, 64*(rank+2))
	stencils := make([]grid.Stencil, count)
	loops := make([]grid.Axis, count*2*(rank+1))
	for i := range stencils {
		s := &stencils[i]
		s.Rows.Axes, s.Taps.Axes, loops = loops[:0:rank+1], loops[rank+1:rank+1:2*rank+2], loops[2*rank+2:]
		s.Rows.Add(in[0], tensor.Count(in[1:]), tensor.Count(out[1:]))
		pick := i
		for d, all := range axes {
			t, x, y := &all[pick%len(all)], tensor.Count(in[d+2:]), tensor.Count(out[d+2:])
			pick /= len(all)
			s.Rows.X, s.Rows.Y, s.Taps.Y = s.Rows.X+t.in*x, s.Rows.Y+t.out*y, s.Taps.Y+t.tap*tapStrides[d]
			s.Rows.Add(t.rows.N, t.rows.X*x, t.rows.Y*y)
			s.Taps.Add(t.taps.N, t.taps.X*x, t.taps.Y*tapStrides[d])
		}
	}
	return stencils
}

// framed surrounds an image with as many zeros as the stretches read, and moves them to match.
func (c *Context) framed(x *tensor.Tensor, axes [][]stretch) *tensor.Tensor {
	shape, before := append([]int(nil), x.Shape...), make([]int, x.Rank())
	grown := false
	for d, all := range axes {
		lo, hi := reach(all, x.Shape[d+1])
		shape[d+1], before[d+1], grown = shape[d+1]+lo+hi, lo, grown || lo+hi > 0
		for i := range all {
			all[i].in += lo
		}
	}
	if !grown || x.Shape[x.Rank()-1] == 0 { // without channels, nothing is read
		return x
	}
	out := c.New(x.DType, shape...)
	out.Quant = x.Quant
	var runs grid.Grid
	size := x.DType.Size()
	for d, n := range x.Shape {
		step := tensor.Count(shape[d+1:]) * size
		runs.Y += before[d] * step
		runs.Add(n, tensor.Count(x.Shape[d+1:])*size, step)
	}
	run := size
	if inner := runs.Inner(); inner.X == size && inner.Y == size && len(runs.Axes) > 0 {
		run, runs.Axes = inner.N*size, runs.Axes[:len(runs.Axes)-1]
	}
	zero := tensor.New(x.DType)
	if x.Quant != nil {
		zero.SetInt(0, x.Quant.ZeroPoints[0])
	}
	done := 0
	for i := range runs.Len() {
		from, to := runs.At(i)
		repeatBytes(out.Bytes[done:to], zero.Bytes)
		done = to + copy(out.Bytes[to:], x.Bytes[from:from+run])
	}
	repeatBytes(out.Bytes[done:], zero.Bytes)
	return out
}

// repeatBytes fills dst with copies of a pattern.
func repeatBytes(dst, pattern []byte) {
	for n := copy(dst, pattern); n < len(dst); {
		n += copy(dst[n:], dst[:n])
	}
}
