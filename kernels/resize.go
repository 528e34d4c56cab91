package kernels

import (
	"math"

	"github.com/assay/assay/kernels/internal/fixed"
	"github.com/assay/assay/tensor"
)

// Resize is the new size of an image, and how its pixels line up with the old ones.
type Resize struct {
	Height, Width    int
	AlignCorners     bool // the corner pixels coincide
	HalfPixelCenters bool // a pixel's position is its middle
}

func (c *Context) resized(x *tensor.Tensor, r Resize) *tensor.Tensor {
	if x.Rank() != 4 || min(x.Shape[1], x.Shape[2], r.Height, r.Width) < 1 {
		tensor.Failf("cannot resize an image of shape %v to %d by %d", x.Shape, r.Height, r.Width)
	}
	out := c.New(x.DType, x.Shape[0], r.Height, r.Width, x.Shape[3])
	out.Quant = x.Quant
	return out
}

// ratio is the old pixels to a new one, as a fraction.
func (r Resize) ratio(from, to int) (num, den int) {
	if r.AlignCorners && to > 1 {
		return from - 1, to - 1
	}
	return from, to
}

// position is where new pixel i lies among the old ones, measured from their edge.
func (r Resize) position(i, from, to int) float32 {
	num, den := r.ratio(from, to)
	at := float32(i)
	if r.HalfPixelCenters {
		at += 0.5
	}
	return float32(at * (float32(num) / float32(den)))
}

// ResizeNearest gives each pixel of a [batch, height, width, channels] image the value of the nearest old one.
func (c *Context) ResizeNearest(x *tensor.Tensor, r Resize) *tensor.Tensor {
	out := c.resized(x, r)
	if out.Len() == 0 {
		return out
	}
	nearest := func(from, to int) []int {
		old := make([]int, to)
		for i := range old {
			at := float64(r.position(i, from, to))
			if r.AlignCorners {
				at = math.Round(at)
			}
			old[i] = min(int(at), from-1)
		}
		return old
	}
	height, width, pixel := x.Shape[1], x.Shape[2], x.Shape[3]*x.DType.Size()
	rows, cols, dst := nearest(height, r.Height), nearest(width, r.Width), out.Bytes
	for b := range x.Shape[0] {
		for _, row := range rows {
			for _, col := range cols {
				dst = dst[copy(dst, x.Bytes[((b*height+row)*width+col)*pixel:][:pixel]):]
			}
		}
	}
	return out
}

// blend is a point between two old pixels.
type blend struct {
	lo, hi int
	weight float32 // of hi
}

// blends places each new pixel. Integer images are placed in steps of 1/1024, as in TFLite.
func (r Resize) blends(from, to int, integer bool) []blend {
	all := make([]blend, to)
	for i := range all {
		at := r.position(i, from, to)
		if integer {
			num, den := r.ratio(from, to)
			step := (num<<10 + den/2) / den
			if at = float32(i*step) / 1024; r.HalfPixelCenters {
				at += float32(step/2) / 1024
			}
		}
		if r.HalfPixelCenters {
			at -= 0.5
		}
		lo := min(max(int(at), 0), from-1)
		all[i] = blend{lo, min(max(int(math.Ceil(float64(at))), 0), from-1), at - float32(math.Floor(float64(at)))}
	}
	return all
}

// ResizeBilinear interpolates a [batch, height, width, channels] image. The result has x's type.
func (c *Context) ResizeBilinear(x *tensor.Tensor, r Resize) *tensor.Tensor {
	if x.DType == tensor.U8 { // TFLite blends these as floats
		return c.Cast(c.Unary(RoundAway, c.ResizeBilinear(c.Cast(x, tensor.F32), r)), x.DType).WithQuant(x.Quant)
	}
	wide := c.widen(x)
	out := c.resized(wide, r)
	switch wide.DType {
	case tensor.F32:
		bilinear(out, wide, r, blendFloats[float32])
	case tensor.F64:
		bilinear(out, wide, r, blendFloats[float64])
	case tensor.I8:
		bilinear(out, wide, r, blendInts[int8])
	case tensor.I16:
		bilinear(out, wide, r, blendInts[int16])
	default:
		Unsupported("a bilinear resize of %v elements", x.DType)
	}
	if isHalf(x.DType) {
		return c.Cast(out, x.DType)
	}
	return out
}

func bilinear[T tensor.Element](result, image *tensor.Tensor, r Resize, mix func(out, a, b, c, d []T, down, right float32)) {
	out, x := tensor.Values[T](result), tensor.Values[T](image)
	if len(out) == 0 {
		return
	}
	height, width, depth, integer := image.Shape[1], image.Shape[2], image.Shape[3], image.DType.IsInt()
	rows, cols := r.blends(height, r.Height, integer), r.blends(width, r.Width, integer)
	for b := range image.Shape[0] {
		for _, row := range rows {
			top, bottom := x[(b*height+row.lo)*width*depth:], x[(b*height+row.hi)*width*depth:]
			for _, col := range cols {
				left, right := col.lo*depth, col.hi*depth
				mix(out[:depth], top[left:], top[right:], bottom[left:], bottom[right:], row.weight, col.weight)
				out = out[depth:]
			}
		}
	}
}

func blendFloats[T float32 | float64](out, a, b, c, d []T, down, right float32) {
	for i := range out {
		top, bottom := a[i]+unfused(b[i]-a[i], T(right)), c[i]+unfused(d[i]-c[i], T(right))
		out[i] = top + unfused(bottom-top, T(down))
	}
}

func blendInts[T int8 | int16](out, a, b, c, d []T, down, right float32) {
	y, x := int64(down*1024), int64(right*1024)
	for i := range out {
		top, bottom := int64(a[i])*(1024-x)+int64(b[i])*x, int64(c[i])*(1024-x)+int64(d[i])*x
		out[i] = T(fixed.RoundDiv(top*(1024-y)+bottom*y, 1<<20))
	}
}
