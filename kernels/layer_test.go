package kernels

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/assay/assay/tensor"
)

func ExampleContext_Conv() {
	image := tensor.Of([]float32{1, 2, 3, 4}, 1, 4, 1)
	filter := tensor.Of([]float32{1, 10}, 2, 1, 1)
	fmt.Println(new(Context).Conv(image, filter, nil, HWIO, Window{Same: true}, Output{}))
	// Output: [[[21], [32], [43], [4]]]
}

func seeds(t *testing.T, n int, check func(c *Context, d dice) (problem string)) {
	t.Helper()
	for seed := range n {
		if problem := check(&Context{Plain: true}, dice{rand.New(rand.NewPCG(uint64(seed), 3))}); problem != "" {
			t.Fatalf("seed %d: %s", seed, problem)
		}
	}
}

func elementAt(t *tensor.Tensor, index ...int) float64 {
	at := 0
	for d, i := range index {
		at = at*t.Shape[d] + i
	}
	return t.Float(at)
}

// definedConv is a grouped convolution with an HWIO filter and explicit padding, as its definition reads.
func definedConv(x, filter *tensor.Tensor, w Window) *tensor.Tensor {
	shape := []int{x.Shape[0], 0, 0, filter.Shape[3]}
	for d := range 2 {
		for shape[d+1]*w.Strides[d]+(filter.Shape[d]-1)*w.Dilations[d] < w.Padding[d][0]+x.Shape[d+1]+w.Padding[d][1] {
			shape[d+1]++
		}
	}
	out, depth := tensor.New(tensor.F32, shape...), filter.Shape[2]
	for i := range out.Len() {
		o, sum := out.Index(i), 0.0
		group := o[3] / (shape[3] / (x.Shape[3] / depth))
		for k := o[3]; k < filter.Len(); k += shape[3] {
			tap := filter.Index(k)
			row, col := o[1]*w.Strides[0]+tap[0]*w.Dilations[0]-w.Padding[0][0], o[2]*w.Strides[1]+tap[1]*w.Dilations[1]-w.Padding[1][0]
			if 0 <= row && row < x.Shape[1] && 0 <= col && col < x.Shape[2] {
				sum += elementAt(x, o[0], row, col, group*depth+tap[2]) * filter.Float(k)
			}
		}
		out.SetFloat(i, sum)
	}
	return out
}

func TestConvFollowsItsDefinition(t *testing.T) {
	seeds(t, 300, func(c *Context, d dice) string {
		groups, depth, w := d.between(1, 3), d.between(1, 2), d.window(2)
		x, filter := d.floats(append(d.sizes(3, 1, 6), groups*depth)...), d.floats(append(d.sizes(2, 1, 3), depth, groups*d.between(1, 2))...)
		w.Same = false
		want := definedConv(x, filter, w)
		return gap(c.Conv(x, filter, nil, HWIO, w, Output{}), want, 1e-5) +
			gap(c.Conv(x, c.Transpose(filter, []int{3, 0, 1, 2}), nil, OHWI, w, Output{}), want, 1e-5)
	})
}

// A transposed convolution is the forward one's adjoint: <conv(x), y> = <x, transposed(y)>.
func TestTransposeConvIsTheAdjoint(t *testing.T) {
	seeds(t, 300, func(c *Context, d dice) string {
		axes := d.between(1, 3)
		x, w := d.floats(d.sizes(axes+2, 1, 5)...), d.window(axes)
		filter := d.floats(append(d.sizes(axes, 1, 3), x.Shape[axes+1], d.between(1, 3))...)
		forward := c.Conv(x, filter, nil, HWIO, w, Output{})
		y := d.floats(forward.Shape...)
		dot := func(a, b *tensor.Tensor) *tensor.Tensor {
			return c.Reduce(Add, c.Cast(c.Binary(Mul, a, b), tensor.F64).Reshaped(a.Len()), []int{0}, false)
		}
		return gap(dot(x, c.TransposeConv(y, filter, nil, HWOI, x.Shape, w, Output{})), dot(forward, y), 1e-4)
	})
}

func TestLayerValues(t *testing.T) {
	c := &Context{Plain: true}
	ramp := tensor.Of([]float32{1, 2, 3, 4, 5, 6}, 1, 2, 3, 1)
	same, matrix := Window{Same: true}, tensor.Of([]int32{1, 2, 3, 4}, 2, 2)
	for want, got := range map[string]*tensor.Tensor{
		"[3, 4, 4.5, 4.5, 5.5, 6]":   c.AveragePool(ramp, []int{2, 2}, same, Output{}),
		"[5, 5.5, 5.5, 5, 5.5, 5.5]": c.MaxPool(c.Cast(ramp, tensor.F16), []int{2, 2}, same, Output{Clamp: true, Max: 5.5}),
		"[1, 1.5, 2, 2.5, 3]":        c.ResizeBilinear(ramp, Resize{Height: 1, Width: 5, AlignCorners: true}),
		"[4, 6]":                     c.ResizeNearest(ramp, Resize{Height: 1, Width: 2, HalfPixelCenters: true}),
		"[10, 14, 14, 20]":           c.MatMul(matrix, matrix, true, false, Output{}),
		"[(-1+0i)]":                  c.MatMul(tensor.Of([]complex64{1i}, 1, 1), tensor.Of([]complex64{1i}, 1, 1), false, false, Output{}),
		"[0.6, 0.8]":                 c.L2Normalize(tensor.Of([]float32{3, 4}, 2), 0),
		"[-1, 1]":                    c.Standardize(tensor.Of([]float32{3, 7}, 2), 0),
		"[0.2, 0.4]":                 c.LocalResponseNorm(tensor.Of([]float32{1, 2}, 2), 1, 0, 1, 1),
		"[0, 1, 2, 3]":               c.FakeQuant(tensor.Of([]float32{-1, 0.5, 2.4, 9}, 4), []float64{-0.2}, []float64{2.8}, 2, false),
	} {
		if got := got.Reshaped(got.Len()).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLayersRefuseBadOperands(t *testing.T) {
	c, zeros := new(Context), func(shape ...int) *tensor.Tensor { return tensor.New(tensor.F32, shape...) }
	image, huge := zeros(1, 4, 4, 3), [][2]int{{1 << 29, 0}, {1 << 29, 0}}
	short := &tensor.Tensor{DType: tensor.F32, Shape: []int{64, 64}, Bytes: make([]byte, 100)}
	for says, compute := range map[string]func(){
		"does not fit an input": func() { c.Conv(image, zeros(1, 1, 2, 4), nil, HWIO, Window{}, Output{}) },
		"a bias of shape":       func() { c.Conv(image, zeros(1, 1, 3, 4), zeros(3), HWIO, Window{}, Output{}) },
		"stride 0":              func() { c.MaxPool(image, []int{1, 1}, Window{Strides: []int{0, 1}}, Output{}) },
		"inner dimensions":      func() { c.MatMul(zeros(2, 3), zeros(2, 3), false, false, Output{}) },
		"memory limit":          func() { c.Conv(image, zeros(1, 1, 3, 4), nil, HWIO, Window{Padding: huge}, Output{}) },
		"cannot give shape":     func() { c.TransposeConv(image, zeros(2, 1, 1, 3), nil, OHWI, []int{1, 4, 4, 5}, Window{}, Output{}) },
		"operand":               func() { c.MatMul(short, zeros(64, 64), false, false, Output{}) },
	} {
		if err := tensor.Try(compute); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want an error that says %q", err, says)
		}
	}
	c.Budget = c.Spent + 10_000
	if err := tensor.Try(func() { c.MatMul(zeros(30, 30), zeros(30, 30), false, false, Output{}) }); !errors.Is(err, ErrBudget) {
		t.Errorf("got %v, want a spent budget", err)
	}
}

// near holds a quantized result to within some steps of the real one.
func near(c *Context, name string, got, real *tensor.Tensor, steps int64) string {
	want := c.Quantize(real, got.DType, got.Quant)
	for i := range want.Len() {
		if d := got.Int(i) - want.Int(i); max(d, -d) > steps {
			return fmt.Sprintf("%s of %v: element %d is %d, want %d\n", name, got.DType, i, got.Int(i), want.Int(i))
		}
	}
	return ""
}

func TestQuantizedKernelsTrackFloats(t *testing.T) {
	seeds(t, 30, func(c *Context, d dice) (problems string) {
		stored := []tensor.DType{tensor.I8, tensor.U8, tensor.I16}[d.IntN(3)]
		wide, unit, slack := stored == tensor.I16, 1/math.Exp2(float64(8*stored.Size())), int64(1)
		lo, hi := stored.IntRange()
		fixedRange := func(scale float64, zero int64) Output {
			return Output{DType: stored, Quant: &tensor.Quant{Scales: []float64{scale}, ZeroPoints: []int64{zero}, Axis: -1, Min: lo, Max: hi}}
		}
		probability, signed := fixedRange(unit, lo), fixedRange(2*unit, (lo+hi+1)/2)
		if wide {
			probability, slack = signed, 12 // its tables interpolate
		}
		a, b := d.steps(stored, d.quant(stored, 6*unit, wide), 30, 10), d.steps(stored, d.quant(stored, 4*unit, wide), 10)
		x, y, o := c.Dequantize(a, tensor.F32), c.Dequantize(b, tensor.F32), Output{DType: stored, Quant: d.quant(stored, 20*unit, wide)}
		for _, op := range []BinaryOp{Add, Sub, Mul, SquaredDifference, Prelu, Div} {
			problems += near(c, fmt.Sprint("binary ", op), c.QuantizedBinary(op, a, b, o), c.Binary(op, x, y), 1)
		}
		for _, op := range []UnaryOp{Abs, Elu, Gelu, HardSwish, Sin} {
			problems += near(c, fmt.Sprint("unary ", op), c.QuantizedUnary(op, a, o), c.Unary(op, x), slack)
		}
		return problems + near(c, "tanh", c.QuantizedUnary(Tanh, a, signed), c.Unary(Tanh, x), slack) +
			near(c, "logistic", c.QuantizedUnary(Logistic, a, probability), c.Unary(Logistic, x), slack) +
			near(c, "leaky relu", c.QuantizedRelu(a, 0.2, o), c.LeakyRelu(x, 0.2), 1) +
			near(c, "softmax", c.QuantizedSoftmax(a, 1, probability), c.Softmax(x, 1), slack) +
			near(c, "L2", c.QuantizedL2Normalize(a, 0, signed), c.L2Normalize(x, 0), 1) +
			near(c, "mean", c.QuantizedSum(a, []int{0}, false, true, o), c.Mean(x, []int{0}, false), 1) +
			near(c, "sum", c.QuantizedSum(a, []int{1}, false, false, o), c.Reduce(Add, x, []int{1}, false), 1) +
			near(c, "requantize", c.Requantize(a, o), x, 1)
	})
}

func TestQuantizedLayersTrackFloats(t *testing.T) {
	seeds(t, 60, func(c *Context, d dice) string {
		x, w, _, o := d.layerOperands([]int{2, 4, 4, 3}, []int{5, 2, 2, 3}, 0)
		got := c.Conv(x, w, nil, OHWI, Window{Same: true}, o)
		want := c.Conv(c.Dequantize(x, tensor.F32), c.Dequantize(w, tensor.F32), nil, OHWI, Window{Same: true}, Output{Clamp: o.Clamp, Min: o.Min, Max: o.Max})
		if got.Quant == nil {
			return gap(got, want, 0.15) // its input was rounded to 8 bits, if its weights are
		}
		return near(c, "conv", got, want, int64(got.DType.Size()))
	})
}

func TestThreadsPassOnFailures(t *testing.T) {
	c, zeros := &Context{Threads: 4}, tensor.New(tensor.I32, 1<<19)
	if err := tensor.Try(func() { c.Binary(Div, zeros, zeros) }); err == nil || !strings.Contains(err.Error(), "division by zero") {
		t.Errorf("got %v", err)
	}
}
