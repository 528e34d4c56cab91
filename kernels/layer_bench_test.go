package kernels

import (
	"math/rand/v2"
	"testing"

	"github.com/assay/assay/tensor"
)

// repeat times a kernel as the interpreter runs it: with its weights kept and its buffers reused.
func repeat(b *testing.B, name string, weights *tensor.Tensor, compute computation) {
	b.Run(name, func(b *testing.B) {
		c := new(Context)
		c.Keep(weights)
		c.Recycle(true)
		compute(c)
		c.Spent = 0
		for b.Loop() {
			c.Sweep(nil)
			compute(c)
		}
		b.ReportMetric(float64(c.Spent)/float64(b.Elapsed().Nanoseconds()), "Gops/s")
	})
}

func BenchmarkLayers(b *testing.B) {
	d := dice{rand.New(rand.NewPCG(1, 2))}
	for _, dtype := range []tensor.DType{tensor.F32, tensor.I8} {
		operand, o := d.floats, Output{Clamp: true, Max: 6}
		if dtype == tensor.I8 {
			operand = func(shape ...int) *tensor.Tensor { return d.steps(dtype, d.quant(dtype, 0.01, true), shape...) }
			o.DType, o.Quant = dtype, d.quant(dtype, 1, false)
		}
		layer := func(name string, xShape, wShape []int, kernel func(c *Context, x, w *tensor.Tensor) *tensor.Tensor) {
			x, w := operand(xShape...), operand(wShape...)
			repeat(b, name+"/"+dtype.String(), w, func(c *Context) *tensor.Tensor { return kernel(c, x, w) })
		}
		dense := func(c *Context, x, w *tensor.Tensor) *tensor.Tensor { return c.FullyConnected(x, w, nil, false, o) }
		conv := func(c *Context, x, w *tensor.Tensor) *tensor.Tensor {
			return c.Conv(x, w, nil, OHWI, Window{Same: true}, o)
		}
		layer("fully_connected", []int{1024, 1024}, []int{1024, 1024}, dense)
		layer("fully_connected_row", []int{1, 512}, []int{256, 512}, dense)
		layer("fully_connected_tiny", []int{2, 2}, []int{2, 2}, dense)
		layer("conv_first", []int{64, 32, 32, 3}, []int{16, 3, 3, 3}, conv)
		layer("conv_3x3", []int{1, 56, 56, 64}, []int{64, 3, 3, 64}, conv)
		layer("conv_deep", []int{1, 7, 7, 512}, []int{512, 3, 3, 512}, conv)
		layer("conv_expand", []int{1, 112, 112, 16}, []int{96, 1, 1, 16}, conv)
		layer("conv_tiny", []int{1, 3, 3, 2}, []int{2, 2, 2, 2}, conv)
		layer("depthwise_conv", []int{1, 56, 56, 144}, []int{1, 3, 3, 144}, func(c *Context, x, w *tensor.Tensor) *tensor.Tensor {
			return c.DepthwiseConv(x, w, nil, true, Window{Same: true}, o)
		})
		layer("transpose_conv", []int{1, 32, 42, 128}, []int{32, 4, 4, 128}, func(c *Context, x, w *tensor.Tensor) *tensor.Tensor {
			return c.TransposeConv(x, w, nil, OHWI, []int{1, 64, 84, 32}, Window{Same: true, Strides: []int{2, 2}}, o)
		})
	}
}

func BenchmarkVectorMaps(b *testing.B) {
	x := dice{rand.New(rand.NewPCG(1, 2))}.floats(64, 1024)
	for name, op := range map[string]UnaryOp{"exp": Exp, "tanh": Tanh, "logistic": Logistic, "elu": Elu, "gelu": Gelu} {
		repeat(b, name, nil, func(c *Context) *tensor.Tensor { return c.Unary(op, x) })
	}
	repeat(b, "softmax", nil, func(c *Context) *tensor.Tensor { return c.Softmax(x, 1) })
	repeat(b, "add", nil, func(c *Context) *tensor.Tensor { return c.Binary(Add, x, x) })
}
