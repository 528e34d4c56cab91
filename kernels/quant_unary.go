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
func (c *Context) mapSteps(out, x *tensor.Tensor, o *Output, f func(int32) int32) *tensor.Tensor {
	step := storing(out, x, o, f)
	if x.Len() > 256 && x.DType.Size() == 1 {
		return lookUp(out, x, tabulate(x.DType, step))
	}
	wide := c.New(tensor.I32, x.Shape...)
	loopsOf(x.DType).cast(wide, x.Bytes)
	values := tensor.Values[int32](wide)
	for i, v := range values {
		values[i] = step(v)
	}
	loopsOf(tensor.I32).cast(out, wide.Bytes)
	return out
}

// storing turns a function of steps into one of stored integers.
func storing(out, x *tensor.Tensor, o *Output, f func(int32) int32) func(int32) int32 {
	_, from := perTensor(x)
	_, to := perTensor(out)
	lo, hi := o.storedBounds(out)
	return func(v int32) int32 { return int32(min(max(int64(f(v-from))+int64(to), lo), hi)) }
}

// byteTable is a function of each value of a byte.
type byteTable [256]int32

// byteFunction names a table that a Context remembers.
type byteFunction struct {
	op       UnaryOp
	from, to *tensor.Quant
	in, out  tensor.DType
}

func tabulate(d tensor.DType, f func(int32) int32) *byteTable {
	var table byteTable
	for v, last := d.IntRange(); v <= last; v++ {
		table[byte(v)] = f(int32(v))
	}
	return &table
}

func lookUp(out, x *tensor.Tensor, table *byteTable) *tensor.Tensor {
	switch out.DType.Size() {
	case 1:
		lookUpAs[int8](out.Bytes, x.Bytes, table)
	case 2:
		lookUpAs[int16](out.Bytes, x.Bytes, table)
	case 4:
		lookUpAs[int32](out.Bytes, x.Bytes, table)
	default:
		lookUpAs[int64](out.Bytes, x.Bytes, table)
	}
	return out
}

func lookUpAs[T integer](out, x []byte, table *byteTable) {
	dst := tensor.As[T](out)[:len(x)]
	for i, v := range x {
		dst[i] = T(table[v])
	}
}

// QuantizedRelu rescales x to o's steps and clamps it, after multiplying its negative values by slope.
func (c *Context) QuantizedRelu(x *tensor.Tensor, slope float64, o Output) *tensor.Tensor {
	out := c.quantizedLike(&o, x.Shape)
	from, _ := perTensor(x)
	to, _ := perTensor(out)
	above, below := fixed.NewMultiplier(float64(from/to)), fixed.NewMultiplier(float64(from*float32(slope)/to))
	return c.mapSteps(out, x, &o, func(v int32) int32 {
		return above.Apply(max(v, 0)) + below.Apply(min(v, 0))
	})
}

// QuantizedUnary is [Context.Unary] of a quantized tensor.
func (c *Context) QuantizedUnary(op UnaryOp, x *tensor.Tensor, o Output) *tensor.Tensor {
	out := c.quantizedLike(&o, x.Shape)
	key := byteFunction{op, x.Quant, o.Quant, x.DType, o.DType}
	if table := c.tables[key]; table != nil && !o.Clamp {
		return lookUp(out, x, table)
	}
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
	if x.DType.Size() > 1 || x.Len() < 16 || o.Clamp {
		return c.mapSteps(out, x, &o, f)
	}
	if c.tables == nil || len(c.tables) > maxRemembered {
		c.tables = map[byteFunction]*byteTable{}
	}
	c.tables[key] = tabulate(x.DType, storing(out, x, &o, f))
	return lookUp(out, x, c.tables[key])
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
