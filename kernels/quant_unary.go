package kernels

import (
	"math"

	"github.com/assay/assay/kernels/internal/fixed"
	"github.com/assay/assay/tensor"
)

// The quantized kernels round as TFLite's reference kernels do, down to which scales meet in float32.

// quantizedLike returns a tensor of o's type to fill.
func (c *Context) quantizedLike(o *Output, shape []int) *tensor.Tensor {
	if o.Quant == nil {
		Unsupported("a quantized operand without a quantized result")
	}
	out := c.New(o.DType, shape...)
	out.Quant = o.Quant
	return out
}

// mapSteps fills out with f of each element of x. Both count from their zero points, and out is clamped.
func mapSteps(out, x *tensor.Tensor, o *Output, f func(int32) int32) *tensor.Tensor {
	_, from := perTensor(x)
	_, to := perTensor(out)
	lo, hi := o.storedBounds(out)
	step := func(v int64) int64 { return min(max(int64(f(int32(v)-from))+int64(to), lo), hi) }
	if n := x.Len(); n <= 256 || x.DType.Size() > 1 || out.DType.Size() > 1 {
		for i := range n {
			out.SetInt(i, step(x.Int(i)))
		}
		return out
	}
	var table [256]byte
	for v, last := x.DType.IntRange(); v <= last; v++ {
		table[byte(v)] = byte(step(v))
	}
	dst := out.Bytes[:len(x.Bytes)]
	for i, v := range x.Bytes {
		dst[i] = table[v]
	}
	return out
}

// QuantizedRelu rescales x to o's steps and clamps it, after multiplying its negative values by slope.
func (c *Context) QuantizedRelu(x *tensor.Tensor, slope float64, o Output) *tensor.Tensor {
	out := c.quantizedLike(&o, x.Shape)
	from, _ := perTensor(x)
	to, _ := perTensor(out)
	above, below := fixed.NewMultiplier(float64(from/to)), fixed.NewMultiplier(float64(from*float32(slope)/to))
	return mapSteps(out, x, &o, func(v int32) int32 {
		if v < 0 {
			return below.Apply(v)
		}
		return above.Apply(v)
	})
}

// QuantizedUnary is [Context.Unary] of a quantized tensor.
func (c *Context) QuantizedUnary(op UnaryOp, x *tensor.Tensor, o Output) *tensor.Tensor {
	out := c.quantizedLike(&o, x.Shape)
	from, fromZero := perTensor(x)
	to, toZero := perTensor(out)
	exact := func(v float64) float64 {
		buf := [1]float64{v}
		if !unaryFloat(op, buf[:], buf[:]) {
			Unsupported("this function of quantized elements")
		}
		return buf[0]
	}
	wide := x.DType == tensor.I16 && out.DType == tensor.I16
	var f func(int32) int32
	switch {
	case op == Abs:
		m := fixed.NewMultiplier(float64(from / to))
		f = func(v int32) int32 { return m.Apply(max(v, -v)) }
	case op == HardSwish && !wide:
		f = hardSwishSteps(from, to)
	case op == Rsqrt && !wide:
		f = rsqrtSteps(from, to)
	case wide && (op == Logistic || op == Tanh) && to == 1.0/32768:
		f = fixed.Sigmoid16(from, op == Tanh)
	case wide && (op == Exp || op == Gelu || op == GeluTanh || op == Log || op == Rsqrt):
		span := fixed.RangeOf(to, toZero)
		table := fixed.NewTable(fixed.RangeOf(from, fromZero), span, func(v float64) float64 {
			switch {
			case op == Log && v <= 0:
				return float64(span.Lo)
			case op == Rsqrt && v <= 0:
				return float64(span.Hi)
			}
			return exact(v)
		})
		f = func(v int32) int32 { return table.At(v+fromZero) - toZero }
	default:
		f = func(v int32) int32 {
			steps := math.Round(float64(float32(exact(float64(from*float32(v)))) * (1 / to)))
			return truncate[int32](steps, math.MinInt32, math.MaxInt32)
		}
	}
	return mapSteps(out, x, &o, f)
}

func rsqrtSteps(from, to float32) func(int32) int32 {
	const headroom = 20
	m := fixed.NewMultiplier(1 / float64(float32(math.Sqrt(float64(from)))*to)).Shifted(-headroom)
	return func(v int32) int32 {
		if v <= 0 {
			return math.MaxInt32
		}
		return m.Apply(fixed.InvSqrt(v).Shifted(headroom).Apply(1))
	}
}

// hardSwishSteps works in 16 bits: x, times a gate that climbs from 0 to 1 as x/3 goes from -1 to 1.
func hardSwishSteps(from, to float32) func(int32) int32 {
	const w = fixed.Narrow
	scale, third := fixed.NewMultiplier(float64(from/128/to)), fixed.NewMultiplier(float64(from/128/(3.0/32768)))
	return func(v int32) int32 {
		v <<= 7
		gate := w.Mul(w.Shift(v, max(third.Shift-1, 0)), third.NarrowMantissa())
		if third.Shift > 0 {
			gate = w.Shift(gate, 1)
		}
		gate = (fixed.RoundShift(gate, -third.Shift) + 1<<15) >> 1
		y := gate * w.Mul(v, scale.NarrowMantissa()) / (1 << 15)
		return fixed.RoundShift(y, -scale.Shift) << max(scale.Shift, 0)
	}
}
