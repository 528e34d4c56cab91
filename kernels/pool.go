package kernels

import (
	"math"

	"github.com/assay/assay/kernels/internal/fixed"
	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/tensor"
)

// pool is a window sliding over an image, without weights. Padding takes no part in it.
type pool struct {
	layer
	stencils []grid.Stencil
	work     int
}

func (c *Context) newPool(x *tensor.Tensor, size []int, w Window, o Output) *pool {
	slides := w.slides(x.Shape, size)
	channels := x.Shape[x.Rank()-1]
	p := &pool{layer: layer{c: c, x: c.widen(x), o: o, dtype: x.DType}}
	p.out = c.New(p.x.DType, slidShape(x.Shape[0], slides, channels)...)
	if p.out.Quant = o.Quant; o.Quant == nil {
		p.out.Quant = x.Quant
	}
	if p.out.Len() > 0 {
		axes := make([][]stretch, len(slides))
		for d, s := range slides {
			axes[d] = s.clipped()
		}
		p.stencils = c.stencils(axes, x.Shape, p.out.Shape, make([]int, len(axes)))
	}
	p.work = stencilWork(p.stencils, channels)
	c.Spend(p.work)
	return p
}

// clamped returns the result, within its bounds.
func (p *pool) clamped() *tensor.Tensor {
	if p.out.Quant != nil && p.o.Clamp {
		lo, hi := p.o.storedBounds(p.out)
		p.o.Min, p.o.Max = float64(lo), float64(hi)
	}
	p.finish()
	return p.result()
}

// MaxPool takes the largest value in each window of the given size. As in TensorFlow
// and TFLite, it skips NaN, and starts from the lowest finite value of the type.
func (c *Context) MaxPool(x *tensor.Tensor, size []int, w Window, o Output) *tensor.Tensor {
	p := c.newPool(x, size, w, o)
	if p.maxFast() {
		return p.result()
	}
	switch p.x.DType {
	case tensor.F32:
		maxPool[float32](p, -math.MaxFloat32)
	case tensor.F64:
		maxPool(p, -math.MaxFloat64)
	case tensor.I8:
		maxPool[int8](p, math.MinInt8)
	case tensor.I16:
		maxPool[int16](p, math.MinInt16)
	case tensor.I32:
		maxPool[int32](p, math.MinInt32)
	case tensor.I64:
		maxPool[int64](p, math.MinInt64)
	case tensor.U8:
		maxPool[uint8](p, 0)
	case tensor.U16:
		maxPool[uint16](p, 0)
	default:
		Unsupported("a max pool of %v elements", x.DType)
	}
	return p.clamped()
}

func maxPool[T int8 | int16 | int32 | int64 | uint8 | uint16 | float32 | float64](p *pool, lowest T) {
	x := tensor.Values[T](p.x)
	eachPixel(p.c, p.out, p.stencils, p.work, func(pixel []T, from int, taps []grid.Point) {
		for n := range pixel {
			pixel[n] = lowest
		}
		for _, k := range taps {
			for n, v := range x[from+k.X:][:len(pixel)] {
				if isInteger := T(1)/2 == 0; isInteger {
					pixel[n] = max(pixel[n], v) // without a branch
				} else if v > pixel[n] {
					pixel[n] = v
				}
			}
		}
	})
}

// AveragePool takes the mean of each window of the given size. Integer means round halves away from zero.
func (c *Context) AveragePool(x *tensor.Tensor, size []int, w Window, o Output) *tensor.Tensor {
	p := c.newPool(x, size, w, o)
	if p.averageFast() {
		return p.result()
	}
	switch p.x.DType {
	case tensor.F32:
		averageFloats[float32](p)
	case tensor.F64:
		averageFloats[float64](p)
	case tensor.I8:
		averageInts[int8](p)
	case tensor.U8:
		averageInts[uint8](p)
	case tensor.I16:
		averageInts[int16](p)
	default:
		Unsupported("an average pool of %v elements", x.DType)
	}
	return p.clamped()
}

func averageFloats[T float32 | float64](p *pool) {
	x := tensor.Values[T](p.x)
	eachPixel(p.c, p.out, p.stencils, p.work, func(pixel []T, from int, taps []grid.Point) {
		clear(pixel)
		for _, k := range taps {
			for n, v := range x[from+k.X:][:len(pixel)] {
				pixel[n] += v
			}
		}
		for n := range pixel {
			pixel[n] /= T(len(taps))
		}
	})
}

func averageInts[T int8 | uint8 | int16](p *pool) {
	x := tensor.Values[T](p.x)
	eachPixel(p.c, p.out, p.stencils, p.work, func(pixel []T, from int, taps []grid.Point) {
		for n := range pixel {
			var sum int64
			for _, k := range taps {
				sum += int64(x[from+k.X+n])
			}
			pixel[n] = T(fixed.RoundDiv(sum, int64(max(len(taps), 1))))
		}
	})
}
