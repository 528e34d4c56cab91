package kernels

import (
	"math"

	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/tensor"
)

// Output says how a convolution, product or pool finishes its result.
// The zero value leaves it alone, with the type of the first operand.
type Output struct {
	Clamp    bool    // keep results between Min and Max: a fused activation
	Min, Max float64 // in real numbers, even for a quantized result
	// DType and Quant are the result's type, where the operands are quantized.
	// An integer type without a Quant takes the sums of their steps as they are.
	DType tensor.DType
	Quant *tensor.Quant
	// Symmetric makes a float operand that meets quantized weights be quantized without a zero point.
	Symmetric bool
}

// bounds returns the ends of a real result.
func (o *Output) bounds() (lo, hi float64) {
	if o.Clamp {
		return o.Min, o.Max
	}
	return math.Inf(-1), math.Inf(1)
}

// layer is a weighted sum of x that is being computed into out.
type layer struct {
	c          *Context
	x, w, bias *tensor.Tensor
	out        *tensor.Tensor
	o          Output
	dtype      tensor.DType // of the result; out is wider for half-precision floats
	coarse     bool         // the operands' scales are multiplied in float32, as TFLite does for matrices
	rowSize    int          // how many elements of a float x share a scale when the weights are quantized
}

func (c *Context) newLayer(x, w, bias *tensor.Tensor, o Output, shape []int) layer {
	l := layer{c: c, x: x, w: w, bias: bias, o: o, dtype: x.DType}
	if bias != nil && bias.Len() != shape[len(shape)-1] {
		tensor.Failf("a bias of shape %v does not fit a result of shape %v", bias.Shape, shape)
	}
	switch {
	case x.Quant != nil:
		if w.Quant == nil {
			Unsupported("a quantized input without quantized weights")
		}
		if l.dtype, l.coarse = o.DType, x.DType == tensor.U8; o.Quant == nil && o.DType.IsInt() {
			l.out = c.New(o.DType, shape...)
		} else {
			l.out = c.quantizedLike(&o, shape)
		}
		return l
	case x.DType.IsFloat():
		l.x = c.widen(x)
		if isHalf(w.DType) {
			l.w = c.derived(w, widenedForm, func() any { return c.widen(w) }).(*tensor.Tensor)
		}
		if bias != nil {
			l.bias = c.Dequantize(bias, l.x.DType)
		}
	case x.DType.IsInt() && o.DType != tensor.Invalid:
		l.dtype, l.x, l.w = o.DType, c.Cast(x, o.DType), c.Cast(w, o.DType)
	}
	if l.w.DType != l.x.DType && (w.Quant == nil || l.x.DType != tensor.F32) {
		tensor.Failf("cannot multiply %v elements by %v ones", x.DType, w.DType)
	}
	l.out = c.New(l.x.DType, shape...)
	return l
}

// multiply fills the result with products that cover it.
func (l *layer) multiply(products []grid.Product) *tensor.Tensor {
	work := 0
	for i := range products {
		p := &products[i]
		work += p.Rows.Len() * p.Depth.Len() * p.Cols
	}
	l.c.Spend(work)
	switch {
	case l.out.Len() == 0:
	case l.x.Quant != nil:
		if !l.multiplyBytes(products, work) {
			l.quantized(l.weighProducts(products, work))
		}
	case l.w.Quant != nil:
		l.hybrid(l.weighProducts(products, work))
	case !l.multiplyFloats(products, work):
		l.c.sumProducts(l.out, l.x, l.w, products, work)
		l.finish()
	}
	return l.result()
}

// depthwise fills the result with stencils that cover it.
func (l *layer) depthwise(stencils []grid.Stencil) *tensor.Tensor {
	channels := l.out.Shape[l.out.Rank()-1]
	work := stencilWork(stencils, channels)
	l.c.Spend(work)
	switch {
	case l.out.Len() == 0 || l.depthwiseFast(stencils, work):
	case l.x.Quant != nil:
		l.quantized(l.weighStencils(stencils, work))
	case l.w.Quant != nil:
		l.hybrid(l.weighStencils(stencils, work))
	default:
		l.c.sumStencils(l.out, l.x, l.w, stencils, work)
		l.finish()
	}
	return l.result()
}

// result narrows a result that was computed in float32.
func (l *layer) result() *tensor.Tensor {
	if l.out.DType == l.dtype {
		return l.out
	}
	return l.c.Cast(l.out, l.dtype)
}

func stencilWork(stencils []grid.Stencil, channels int) (work int) {
	for i := range stencils {
		work += stencils[i].Rows.Len() * stencils[i].Taps.Len() * channels
	}
	return work
}

// finish adds the bias to a float result and clamps it.
func (l *layer) finish() {
	switch {
	case l.bias == nil && !l.o.Clamp:
	case l.out.DType == tensor.F32:
		addAndClamp[float32](l.out, l.bias, &l.o)
	case l.out.DType == tensor.F64:
		addAndClamp[float64](l.out, l.bias, &l.o)
	case l.out.DType.IsInt():
		for i := range l.out.Len() {
			v := l.out.Int(i)
			if l.bias != nil {
				l.out.SetInt(i, v+l.bias.Int(i%l.bias.Len()))
				v = l.out.Int(i)
			}
			if lo, hi := l.o.bounds(); float64(v) < lo || float64(v) > hi {
				l.out.SetFloat(i, min(max(float64(v), lo), hi))
			}
		}
	default:
		Unsupported("a bias or an activation on %v elements", l.out.DType)
	}
}

func addAndClamp[T float32 | float64](t, bias *tensor.Tensor, o *Output) {
	out := tensor.Values[T](t)
	if bias != nil {
		b := tensor.Values[T](bias)
		for row := out; len(row) > 0; row = row[len(b):] {
			for i, v := range b {
				row[i] += v
			}
		}
	}
	if o.Clamp {
		lo, hi := T(o.Min), T(o.Max)
		for i, v := range out {
			if v < lo {
				out[i] = lo
			} else if v > hi {
				out[i] = hi
			}
		}
	}
}
