package kernels

import (
	"slices"

	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/tensor"
)

// FilterLayout is the order of a filter's axes. I runs over the channels of
// the operand and O over those of the result; HW stands for any number of spatial axes.
type FilterLayout uint8

// The layouts.
const (
	HWIO FilterLayout = iota // TensorFlow's convolutions, and TFLite's conv_3d
	OHWI                     // TFLite's conv_2d and transpose_conv
	HWOI                     // TensorFlow's transposed convolutions, and TFLite's conv_3d_transpose
)

// filterView is a filter's sizes and strides, whatever its layout.
type filterView struct {
	size, strides []int // along the spatial axes
	in, inStride  int
	out, outStep  int
}

func viewFilter(shape []int, layout FilterLayout) filterView {
	n := len(shape) - 2
	if n < 0 {
		tensor.Failf("a filter needs input and output channels, but its shape is %v", shape)
	}
	first, in, out := 0, n, n+1
	switch layout {
	case OHWI:
		first, in, out = 1, n+1, 0
	case HWOI:
		in, out = n+1, n
	}
	f := filterView{shape[first : first+n], make([]int, n), shape[in], tensor.Count(shape[in+1:]), shape[out], tensor.Count(shape[out+1:])}
	for d := range f.strides {
		f.strides[d] = tensor.Count(shape[first+d+1:])
	}
	return f
}

// Conv convolves an image, channels last, with a filter of any number of
// spatial axes. A filter with fewer input channels than the image makes it a
// grouped convolution. The bias may be nil.
func (c *Context) Conv(x, filter, bias *tensor.Tensor, layout FilterLayout, w Window, o Output) *tensor.Tensor {
	return c.convolve(x, filter, bias, viewFilter(filter.Shape, layout), w, o)
}

func (c *Context) convolve(x, filter, bias *tensor.Tensor, f filterView, w Window, o Output) *tensor.Tensor {
	slides := w.slides(x.Shape, f.size)
	l := c.newLayer(x, filter, bias, o, slidShape(x.Shape[0], slides, f.out))
	axes := make([][]stretch, len(slides))
	if channels := x.Shape[x.Rank()-1]; f.in == 1 && f.outStep == 1 && channels > 1 && f.out%channels == 0 {
		if f.out > channels { // each channel is repeated for each of its filters
			wide := c.BroadcastTo(c.ExpandDims(l.x, -1), append(slices.Clip(x.Shape), f.out/channels))
			l.x = wide.Reshaped(resized(x.Shape, x.Rank()-1, f.out)...)
		}
		for d, s := range slides {
			if l.out.Len() > 0 {
				axes[d] = s.clipped()
			}
		}
		return l.depthwise(c.stencils(axes, l.x.Shape, l.out.Shape, f.strides))
	}
	for d, s := range slides {
		axes[d] = s.whole()
	}
	return l.convolve(axes, f)
}

// DepthwiseConv convolves each channel with filters of its own. The filter is
// [H, W, channels, multiplier] as in TensorFlow, or if flat, [1, H, W, channels*multiplier] as in TFLite.
func (c *Context) DepthwiseConv(x, filter, bias *tensor.Tensor, flat bool, w Window, o Output) *tensor.Tensor {
	if filter.Rank() != x.Rank() || x.Rank() < 2 {
		tensor.Failf("a filter of shape %v does not fit an input of shape %v", filter.Shape, x.Shape)
	}
	var f filterView
	if flat {
		if f = viewFilter(filter.Shape, OHWI); f.out != 1 {
			tensor.Failf("a depthwise filter's first dimension must be 1, but its shape is %v", filter.Shape)
		}
		f.out = f.in
	} else {
		if f = viewFilter(filter.Shape, HWIO); f.in != x.Shape[x.Rank()-1] {
			tensor.Failf("a filter of shape %v does not fit an input of shape %v", filter.Shape, x.Shape)
		}
		f.out *= f.in
	}
	f.in, f.outStep = 1, 1
	return c.convolve(x, filter, bias, f, w, o)
}

// TransposeConv is the gradient of Conv with respect to its image: shape is that
// image's, w is the forward convolution's window, and x is shaped like its result.
func (c *Context) TransposeConv(x, filter, bias *tensor.Tensor, layout FilterLayout, shape []int, w Window, o Output) *tensor.Tensor {
	f := viewFilter(filter.Shape, layout)
	slides := w.slides(shape, f.size)
	if x.Rank() != len(shape) || x.Shape[0] != shape[0] || shape[len(shape)-1] != f.out || x.Shape[x.Rank()-1] != f.in {
		tensor.Failf("an input of shape %v and a filter of shape %v cannot give shape %v", x.Shape, filter.Shape, shape)
	}
	l := c.newLayer(x, filter, bias, o, shape)
	axes := make([][]stretch, len(slides))
	for d, s := range slides {
		if l.out.Len() > 0 {
			axes[d] = s.phases()
		}
	}
	return l.convolve(axes, f)
}

// convolve runs a product for each group of channels and each choice of stretches.
func (l *layer) convolve(axes [][]stretch, f filterView) *tensor.Tensor {
	channels, groups := l.x.Shape[l.x.Rank()-1], 1
	if f.in > 0 {
		groups = channels / f.in
	}
	if groups == 0 || groups*f.in != channels || f.out%groups != 0 {
		tensor.Failf("a filter of shape %v does not fit an input of shape %v", l.w.Shape, l.x.Shape)
	}
	if l.out.Len() == 0 {
		return l.multiply(nil)
	}
	l.x = l.c.framed(l.x, axes)
	stencils := l.c.stencils(axes, l.x.Shape, l.out.Shape, f.strides)
	l.c.admit(len(stencils)*groups, 128)
	products := make([]grid.Product, 0, len(stencils)*groups)
	for _, s := range stencils {
		s.Taps.Add(f.in, 1, f.inStride)
		p := grid.Product{Rows: s.Rows, Depth: s.Taps, Cols: f.out / groups, ColStride: f.outStep}
		for range groups {
			products = append(products, p)
			p.Rows.X, p.Rows.Y, p.Depth.Y, p.Channel = p.Rows.X+f.in, p.Rows.Y+p.Cols, p.Depth.Y+p.Cols*f.outStep, p.Channel+p.Cols
		}
	}
	return l.multiply(products)
}
