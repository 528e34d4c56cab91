package kernels

import (
	"math"
	"slices"

	"github.com/assay/assay/kernels/internal/fixed"
	"github.com/assay/assay/tensor"
)

// perTensor returns the one scale and zero point of a quantized tensor.
// Scales are float32 in a TFLite model, and its roundings start from those.
func perTensor(t *tensor.Tensor) (scale float32, zero int32) {
	if t.Quant == nil || len(t.Quant.Scales) != 1 {
		Unsupported("a %v tensor that is not quantized with one scale", t.DType)
	}
	return float32(t.Quant.Scales[0]), int32(t.Quant.ZeroPoints[0])
}

// eachChannel calls visit for each run of elements that share a scale.
func eachChannel(t *tensor.Tensor, visit func(channel, lo, hi int)) {
	n := t.Len()
	run := n
	if q := t.Quant; q.PerAxis() && len(q.Scales) > 1 && n > 0 {
		t.Channel(0)
		run = tensor.Count(t.Shape[q.Axis+1:])
	}
	for lo, i := 0, 0; lo < n; lo, i = lo+run, i+1 {
		visit(i%len(t.Quant.Scales), lo, lo+run)
	}
}

// centered returns a quantized tensor's integers less their zero points, as int16 or int64.
func (c *Context) centered(t *tensor.Tensor, d tensor.DType) *tensor.Tensor {
	if t.DType == d && symmetric(t.Quant) {
		return t.WithQuant(nil)
	}
	out := c.New(d, t.Shape...)
	if c.centerFast(out, t) {
		return out
	}
	loopsOf(t.DType).cast(out, t.Bytes)
	eachChannel(t, func(channel, lo, hi int) {
		switch zero := t.Quant.ZeroPoints[channel]; {
		case zero == 0:
		case d == tensor.I16:
			subtract(tensor.Values[int16](out)[lo:hi], int16(zero))
		default:
			subtract(tensor.Values[int64](out)[lo:hi], zero)
		}
	})
	return out
}

func symmetric(q *tensor.Quant) bool {
	return !slices.ContainsFunc(q.ZeroPoints, func(zero int64) bool { return zero != 0 })
}

func subtract[T integer](run []T, amount T) {
	for i := range run {
		run[i] -= amount
	}
}

// Quantize rounds real numbers, halves away from zero, to the steps of q, stored as d.
// A tensor that is quantized already is rescaled in fixed point.
func (c *Context) Quantize(x *tensor.Tensor, d tensor.DType, q *tensor.Quant) *tensor.Tensor {
	out := c.New(d, x.Shape...)
	out.Quant = q
	if x.Quant != nil && len(x.Quant.Scales) == 1 && len(q.Scales) == 1 {
		from, _ := perTensor(x)
		to, zero := perTensor(out)
		m := fixed.NewMultiplier(float64(from) / float64(to))
		return c.mapSteps(out, x, &Output{}, func(v int32) int32 {
			return int32(min(max(int64(m.Apply(v)), q.Min-int64(zero)), q.Max-int64(zero)))
		})
	}
	if x = c.Dequantize(x, tensor.F32); c.quantizeFast(out, x) {
		return out
	}
	steps := c.New(tensor.F64, x.Shape...)
	dst, reals := tensor.Values[float64](steps), tensor.Values[float32](x)
	eachChannel(out, func(channel, lo, hi int) {
		scale, zero := float32(q.Scales[channel]), float64(q.ZeroPoints[channel])
		for i := lo; i < hi; i++ {
			dst[i] = roundedStep(reals[i]/scale, zero, float64(q.Min), float64(q.Max))
		}
	})
	loopsOf(tensor.F64).cast(out, steps.Bytes)
	return out
}

// roundedStep rounds x, halves away from zero and NaN to 0, adds zero, and clamps.
func roundedStep(x float32, zero, lo, hi float64) float64 {
	v := zero
	if x == x {
		v += math.Trunc(float64(x) + math.Copysign(0.5, float64(x))) // the sum is exact in float64
	}
	if v < lo {
		return lo
	}
	if v > hi {
		return hi
	}
	return v
}

// Dequantize returns, as floats of type d, the numbers that x stands for. It need not be quantized.
func (c *Context) Dequantize(x *tensor.Tensor, d tensor.DType) *tensor.Tensor {
	if x.Quant == nil {
		return c.Cast(x, d)
	}
	if out := c.dequantizeFast(x, d); out != nil {
		return out
	}
	wide := c.New(tensor.F64, x.Shape...)
	loopsOf(x.DType).cast(wide, x.Bytes)
	values := tensor.Values[float64](wide)
	eachChannel(x, func(channel, lo, hi int) {
		scale, zero := float64(float32(x.Quant.Scales[channel])), float64(x.Quant.ZeroPoints[channel])
		for i := lo; i < hi; i++ {
			values[i] = scale * (values[i] - zero)
		}
	})
	return c.Cast(wide, d)
}

// FakeQuant rounds x to the 2^bits steps (one fewer if narrow) between lo and hi, which are first
// nudged so that zero is a step. They hold one number each, or one for each index of x's last axis.
func (c *Context) FakeQuant(x *tensor.Tensor, lo, hi []float64, bits int, narrow bool) *tensor.Tensor {
	if len(lo) != len(hi) || len(lo) != 1 && (x.Rank() == 0 || x.Shape[x.Rank()-1] != len(lo)) {
		tensor.Failf("%d minimums and %d maximums do not fit shape %v", len(lo), len(hi), x.Shape)
	}
	out, n := c.Zeros(x.DType, x.Shape...), x.Len()
	for channel := range lo {
		s := FakeQuantSteps(lo[channel], hi[channel], bits, narrow)
		for i := channel; i < n && s.Scale != 0; i += len(lo) {
			shifted := min(max(float32(x.Float(i)), s.Least), s.Most) - s.Least
			out.SetFloat(i, float64(float32(math.Floor(float64(float32(shifted*s.Inverse)-s.Offset+0.5)))*s.Scale))
		}
	}
	return out
}

// Steps is the numbers that [Context.FakeQuant] rounds to.
type Steps struct {
	Least, Most    float32
	Scale, Inverse float32 // the gap between two, and its reciprocal
	Offset         float32 // how many lie below zero
}

// FakeQuantSteps nudges a range so that zero is one of its steps. The range from 0 to 0 has the zero Steps.
func FakeQuantSteps(lo, hi float64, bits int, narrow bool) (s Steps) {
	if bits < 2 || bits > 16 {
		tensor.Failf("the number of bits must be between 2 and 16, but is %d", bits)
	}
	least, most := float32(lo), float32(hi)
	if least == 0 && most == 0 {
		return s
	}
	first, last := float32(oneIf(narrow)), float32(int(1)<<bits-1)
	s.Scale, s.Inverse = (most-least)/(last-first), (last-first)/(most-least)
	zero := float32(math.Round(float64(min(max(first-least/s.Scale, first), last))))
	s.Least, s.Most = (first-zero)*s.Scale, (last-zero)*s.Scale
	s.Offset = float32(math.Floor(float64(float32(-s.Least*s.Inverse) + 0.5)))
	return s
}
