package kernels

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/assay/assay/kernels/internal/simd"
	"github.com/assay/assay/tensor"
)

// dice draws seeded operands.
type dice struct{ *rand.Rand }

func (d dice) between(lo, hi int) int { return lo + d.IntN(hi-lo+1) }

func (d dice) sizes(n, lo, hi int) []int {
	sizes := make([]int, n)
	for i := range sizes {
		sizes[i] = d.between(lo, hi)
	}
	return sizes
}

// channels is often near a multiple of a vector, where the ragged ends are.
func (d dice) channels() int {
	return max([]int{2, 8, 16, 32, 48, 64, 80, 136}[d.IntN(8)]+d.between(-2, 3), 1)
}

func (d dice) floats(shape ...int) *tensor.Tensor {
	t := tensor.New(tensor.F32, shape...)
	for i := range t.Len() {
		t.SetFloat(i, d.NormFloat64())
	}
	return t
}

func (d dice) quant(dtype tensor.DType, scale float64, symmetric bool) *tensor.Quant {
	lo, hi := dtype.IntRange()
	q := &tensor.Quant{Scales: []float64{scale * (0.5 + d.Float64())}, ZeroPoints: []int64{lo + d.Int64N(hi-lo+1)}, Axis: -1, Min: lo, Max: hi}
	if symmetric {
		q.ZeroPoints[0] = 0
	}
	return q
}

func (d dice) steps(dtype tensor.DType, q *tensor.Quant, shape ...int) *tensor.Tensor {
	t := tensor.New(dtype, shape...)
	for i := range t.Bytes {
		t.Bytes[i] = byte(d.Uint32())
	}
	return t.WithQuant(q)
}

// layerOperands returns an input, weights whose channels lie along an axis, a bias and an output, of any one kind.
func (d dice) layerOperands(xShape, wShape []int, axis int) (x, w, bias *tensor.Tensor, o Output) {
	channels := wShape[axis]
	o = Output{Clamp: d.IntN(2) == 0, Min: -float64(d.IntN(2)), Max: 6, Symmetric: d.IntN(2) == 0}
	x, w, bias = d.floats(xShape...), d.floats(wShape...), d.floats(channels)
	kind := []tensor.DType{tensor.F32, tensor.F32, tensor.Invalid, tensor.I8, tensor.I8, tensor.U8, tensor.I16}[d.IntN(7)]
	if kind == tensor.U8 {
		w = d.steps(kind, d.quant(kind, 0.01, false), wShape...)
	} else if kind != tensor.F32 {
		w = d.steps(tensor.I8, &tensor.Quant{ZeroPoints: make([]int64, channels), Axis: axis}, wShape...)
		for range channels {
			w.Quant.Scales = append(w.Quant.Scales, 0.02*d.Float64())
		}
	}
	if kind.IsInt() {
		scale := 8 / math.Exp2(float64(8*kind.Size()))
		x = d.steps(kind, d.quant(kind, scale, kind == tensor.I16), xShape...)
		bias = tensor.FromInts(map[bool]tensor.DType{false: tensor.I32, true: tensor.I64}[kind == tensor.I16], d.sizes(channels, -5000, 5000), channels)
		o.DType, o.Quant = kind, d.quant(kind, scale*[]float64{1e-3, 4, 30}[d.IntN(3)], kind == tensor.I16)
	}
	if d.IntN(4) == 0 {
		bias = nil
	}
	return x, w, bias, o
}

func (d dice) window(axes int) Window {
	w := Window{Strides: d.sizes(axes, 1, 3), Dilations: d.sizes(axes, 1, 2), Same: d.IntN(2) == 0}
	for range axes {
		w.Padding = append(w.Padding, [2]int(d.sizes(2, -1, 3)))
	}
	return w
}

// twins holds a computation on every set of assembly, with and without threads and kept weights, to plain Go.
func twins(t *testing.T, rounds int, tolerance float64, draw func(d dice) (kept *tensor.Tensor, compute func(c *Context) *tensor.Tensor)) {
	t.Helper()
	for seed := range rounds {
		kept, compute := draw(dice{rand.New(rand.NewPCG(uint64(seed), 7))})
		want := compute(&Context{Plain: true})
		for i, set := range append(slices.Clone(simd.Sets()), &simd.Set{Name: "threads"}) {
			c := &Context{maxLanes: set.Lanes}
			if set.Lanes == 0 {
				c.Threads = 3
			}
			if (seed+i)%2 == 0 {
				c.Keep(kept)
			}
			c.Recycle(true)
			for run := range 2 {
				got := compute(c)
				if problem := gap(got, want, tolerance); problem != "" {
					t.Fatalf("seed %d, %s, run %d: %s: %s", seed, set.Name, run, want.Describe(), problem)
				}
				clear(got.Bytes)
				c.Sweep(nil)
			}
		}
	}
}

func gap(got, want *tensor.Tensor, tolerance float64) string {
	if got.Describe() != want.Describe() {
		return "got " + got.Describe()
	}
	if want.DType.IsInt() {
		tolerance = 0
	}
	for i := range want.Len() {
		if g, w := got.Float(i), want.Float(i); g != w && (g == g || w == w) && !(math.Abs(g-w) <= tolerance*(1+math.Abs(w)) && !math.IsInf(w, 0)) {
			return fmt.Sprintf("at %v got %v, want %v", want.Index(i), g, w)
		}
	}
	return ""
}

type computation = func(c *Context) *tensor.Tensor

func TestFastConv(t *testing.T) {
	twins(t, 150, 1e-4, func(d dice) (*tensor.Tensor, computation) {
		axes, groups, depth := d.between(1, 3), d.between(1, 2), d.between(1, 9)
		image := slices.Concat(d.sizes(1, 1, 2), d.sizes(axes, 1, 18/axes), []int{groups * depth})
		x, w, bias, o := d.layerOperands(image, slices.Concat([]int{groups * d.channels()}, d.sizes(axes, 1, 3), []int{depth}), 0)
		window := d.window(axes)
		return w, func(c *Context) *tensor.Tensor { return c.Conv(x, w, bias, OHWI, window, o) }
	})
}

func TestFastDepthwiseConv(t *testing.T) {
	twins(t, 150, 1e-4, func(d dice) (*tensor.Tensor, computation) {
		depth := d.channels()
		image := slices.Concat(d.sizes(1, 1, 2), d.sizes(2, 1, 14), []int{depth})
		x, w, bias, o := d.layerOperands(image, slices.Concat([]int{1}, d.sizes(2, 1, 4), []int{depth * d.between(1, 2)}), 3)
		window := d.window(2)
		return w, func(c *Context) *tensor.Tensor { return c.DepthwiseConv(x, w, bias, true, window, o) }
	})
}

func TestFastTransposeConv(t *testing.T) {
	twins(t, 100, 1e-4, func(d dice) (*tensor.Tensor, computation) {
		depth, size, window := d.between(1, 9), d.sizes(2, 1, 4), d.window(2)
		shape := slices.Concat(d.sizes(1, 1, 2), d.sizes(2, 8, 12), []int{d.channels()})
		x, w, bias, o := d.layerOperands(slidShape(shape[0], window.slides(shape, size), depth), slices.Concat(shape[3:], size, []int{depth}), 0)
		return w, func(c *Context) *tensor.Tensor { return c.TransposeConv(x, w, bias, OHWI, shape, window, o) }
	})
}

func TestFastFullyConnected(t *testing.T) {
	twins(t, 60, 1e-3, func(d dice) (*tensor.Tensor, computation) {
		rows, depth := d.between(1, 150), d.between(1, 70)
		if d.IntN(3) == 0 { // deep enough to be done in several blocks
			rows, depth = d.between(1, 20), d.between(600, 2200)
		}
		x, w, bias, o := d.layerOperands([]int{rows, depth}, []int{d.channels(), depth}, 0)
		return w, func(c *Context) *tensor.Tensor { return c.FullyConnected(x, w, bias, false, o) }
	})
}

func TestFastMatMul(t *testing.T) {
	twins(t, 80, 1e-4, func(d dice) (*tensor.Tensor, computation) {
		m, k, n, turnA, turnB := d.between(1, 20), d.between(0, 20), d.channels(), d.IntN(2) == 0, d.IntN(2) == 0
		shapeA := append(d.sizes(2, 1, 2), map[bool][]int{false: {m, k}, true: {k, m}}[turnA]...)
		shapeB := append(d.sizes(d.IntN(3), 1, 2), map[bool][]int{false: {k, n}, true: {n, k}}[turnB]...)
		a, b, o := d.floats(shapeA...), d.floats(shapeB...), Output{}
		if d.IntN(2) == 0 {
			a, b = d.steps(tensor.I8, d.quant(tensor.I8, 0.1, false), shapeA...), d.steps(tensor.I8, d.quant(tensor.I8, 0.1, d.IntN(2) == 0), shapeB...)
			o = Output{DType: tensor.I8, Quant: d.quant(tensor.I8, 9, false)}
		}
		return b, func(c *Context) *tensor.Tensor { return c.MatMul(a, b, turnA, turnB, o) }
	})
}

func TestFastPools(t *testing.T) {
	twins(t, 100, 1e-5, func(d dice) (*tensor.Tensor, computation) {
		shape, size, window := slices.Concat(d.sizes(3, 1, 9), []int{d.channels()}), d.sizes(2, 1, 4), d.window(2)
		x, o := d.floats(shape...), Output{Clamp: d.IntN(2) == 0, Max: 1}
		x.SetFloat(d.IntN(x.Len()), math.NaN())
		if d.IntN(3) == 0 {
			x = d.steps(tensor.I8, d.quant(tensor.I8, 0.02, false), shape...)
		}
		pool := []func(*Context, *tensor.Tensor, []int, Window, Output) *tensor.Tensor{(*Context).MaxPool, (*Context).AveragePool}[d.IntN(2)]
		return nil, func(c *Context) *tensor.Tensor { return pool(c, x, size, window, o) }
	})
}

func TestFastElementwise(t *testing.T) {
	twins(t, 600, 1e-5, func(d dice) (*tensor.Tensor, computation) {
		shape := append(d.sizes(2, 1, 5), d.channels())
		if d.IntN(75) == 0 { // enough for threads
			shape = []int{d.between(3, 5), 41, d.between(1020, 1030)}
		}
		other := slices.Clone(shape)
		other[d.IntN(3)] = 1
		if d.IntN(2) == 0 {
			other = shape
		}
		a, b := d.floats(shape...), d.floats(other...)
		a.SetFloat(d.IntN(a.Len()), []float64{0, math.NaN(), math.Inf(1), math.Inf(-1)}[d.IntN(4)])
		op := []BinaryOp{Add, Sub, Mul, Div, MaxTFLite, MinTFLite, Max, Min, MaxNum, MinNum, SquaredDifference, Prelu}[d.IntN(12)]
		pick, stored := d.IntN(12), []tensor.DType{tensor.I8, tensor.U8, tensor.I16}[d.IntN(3)]
		qa, qb := d.steps(stored, d.quant(stored, 0.1, stored == tensor.I16), shape...), d.steps(stored, d.quant(stored, 0.05, stored == tensor.I16), other...)
		o := Output{DType: stored, Quant: d.quant(stored, 0.2, false), Clamp: d.IntN(2) == 0, Max: 6}
		return nil, []computation{
			func(c *Context) *tensor.Tensor { return c.Binary(op, b, a) },
			func(c *Context) *tensor.Tensor { return c.BinaryClipped(op, a, b, -1, 1) },
			func(c *Context) *tensor.Tensor { return c.Clip(a, -1, 0.5) },
			func(c *Context) *tensor.Tensor { return c.Softmax(a, 2) },
			func(c *Context) *tensor.Tensor { return c.LogSoftmax(a) },
			func(c *Context) *tensor.Tensor { return c.L2Normalize(b, 1e-6) },
			func(c *Context) *tensor.Tensor { return c.Mean(a, []int{pick % 3}, false) },
			func(c *Context) *tensor.Tensor {
				return c.Reduce([]BinaryOp{MaxTFLite, MinTFLite}[pick%2], a, []int{2}, false)
			},
			func(c *Context) *tensor.Tensor {
				return c.QuantizedBinary([]BinaryOp{Add, Sub, Mul, SquaredDifference}[pick%4], qa, qb, o)
			},
			func(c *Context) *tensor.Tensor { return c.Quantize(a, o.DType, o.Quant) },
			func(c *Context) *tensor.Tensor { return c.Dequantize(qa, tensor.F32) },
		}[d.IntN(11)]
	})
}

// The approximations are held to a relative error over every magnitude, and must agree on what is not a number.
func TestFastUnaryAccuracy(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 1))}
	values := []float32{0, float32(math.Copysign(0, -1)), float32(math.Inf(1)), float32(math.Inf(-1)), 1, 88.7, 88.8, -87.5, -103, math.MaxFloat32}
	for range 10001 {
		values = append(values, math.Float32frombits(d.Uint32()), float32(d.NormFloat64()*4))
	}
	x := tensor.Of(values, len(values))
	for _, op := range []UnaryOp{Exp, Log, Tanh, Logistic, Elu, Gelu, GeluTanh, HardSwish, Sqrt, Rsqrt, Relu, Relu6, Relu6TFLite, Neg, Abs, Square, RoundEven, Floor, Ceil, Sin, Cos} {
		x := x
		if op == Sin || op == Cos {
			x = new(Context).Binary(Rem, x, tensor.Scalar(tensor.F32, simd.MaxAngle))
		}
		want := (&Context{Plain: true}).Unary(op, x)
		for _, set := range simd.Sets() {
			got := (&Context{maxLanes: set.Lanes}).Unary(op, x)
			for i, v := range tensor.Values[float32](x) {
				g, w, ulps := got.Float(i), want.Float(i), 3.0
				if op == Gelu || op == GeluTanh { // the left tail is as sensitive to its argument
					ulps += 3 + 3*min(math.Pow(min(float64(v), 0), 2), 200)
				}
				if g != w && (g == g || w == w) && !(math.Abs(g-w) <= ulps*0x1p-23*math.Abs(w)+1e-42 && !math.IsInf(w, 0)) {
					t.Errorf("%s: op %d of %v is %v, want %v", set.Name, op, v, g, w)
					break
				}
			}
		}
	}
}
