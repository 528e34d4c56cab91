package tfl

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// windowOf reads the strides, dilations and padding of an op with 2 or 3 spatial axes.
func windowOf(op *ir.Op, axes int) kernels.Window {
	w := kernels.Window{Same: op.Str("padding") == "SAME"}
	w.Strides = []int{op.Int("stride_d"), op.Int("stride_h"), op.Int("stride_w")}[3-axes:]
	if op.Attrs.Get("dilation_h_factor") != nil {
		w.Dilations = []int{op.Int("dilation_d_factor"), op.Int("dilation_h_factor"), op.Int("dilation_w_factor")}[3-axes:]
	}
	return w
}

func evalConv2D(f *ir.Frame) *tensor.Tensor {
	o := activated(f)
	if q := f.In[1].Quant; q != nil && f.In[0].Quant == nil {
		o.Symmetric = slices.Min(q.Scales) == slices.Max(q.Scales)
	}
	return f.Conv(f.In[0], f.In[1], f.In[2], kernels.OHWI, windowOf(f.Op, 2), o)
}

func evalDepthwiseConv2D(f *ir.Frame) *tensor.Tensor {
	return f.DepthwiseConv(f.In[0], f.In[1], f.In[2], true, windowOf(f.Op, 2), activated(f))
}

func evalConv3D(f *ir.Frame) *tensor.Tensor {
	return f.Conv(f.In[0], f.In[1], f.In[2], kernels.HWIO, windowOf(f.Op, 3), activated(f))
}

func transposeConv(f *ir.Frame, layout kernels.FilterLayout, axes int) *tensor.Tensor {
	return f.TransposeConv(f.In[2], f.In[1], f.In[3], layout, f.In[0].Ints(), windowOf(f.Op, axes), activated(f))
}

func evalFullyConnected(f *ir.Frame) *tensor.Tensor {
	if format := f.Op.Str("weights_format"); format != "DEFAULT" || f.Op.NumOut() != 1 {
		kernels.Unsupported("%s weights with %d results", format, f.Op.NumOut())
	}
	o := activated(f)
	o.Symmetric = !f.Op.Bool("asymmetric_quantize_inputs")
	return f.FullyConnected(f.In[0], f.In[1], f.In[2], f.Op.Bool("keep_num_dims"), o)
}

func evalBatchMatMul(f *ir.Frame) *tensor.Tensor {
	o := resultOf(f)
	o.Symmetric = !f.Op.Bool("asymmetric_quantize_inputs")
	return f.MatMul(f.In[0], f.In[1], f.Op.Bool("adj_x"), f.Op.Bool("adj_y"), o)
}

func poolSize(op *ir.Op) []int { return []int{op.Int("filter_height"), op.Int("filter_width")} }

func evalAveragePool2D(f *ir.Frame) *tensor.Tensor {
	return f.AveragePool(inResultSteps(f, f.In[0]), poolSize(f.Op), windowOf(f.Op, 2), activated(f))
}

func evalMaxPool2D(f *ir.Frame) *tensor.Tensor {
	return f.MaxPool(inResultSteps(f, f.In[0]), poolSize(f.Op), windowOf(f.Op, 2), activated(f))
}

func evalSoftmax(f *ir.Frame) *tensor.Tensor {
	if f.In[0].Quant != nil {
		return f.QuantizedSoftmax(f.In[0], f.Op.Float("beta"), resultOf(f))
	}
	return f.Softmax(f.In[0], f.Op.Float("beta"))
}

func evalLogSoftmax(f *ir.Frame) *tensor.Tensor {
	return f.Requantize(f.LogSoftmax(unquantized(f, f.In[0])), resultOf(f))
}

func evalL2Normalization(f *ir.Frame) *tensor.Tensor {
	const epsilon = 1e-6
	if f.In[0].Quant != nil {
		return afterActivation(f, f.QuantizedL2Normalize(f.In[0], epsilon, resultOf(f)))
	}
	return afterActivation(f, f.L2Normalize(f.In[0], epsilon))
}

func evalLocalResponseNormalization(f *ir.Frame) *tensor.Tensor {
	op := f.Op
	return f.Requantize(f.LocalResponseNorm(unquantized(f, f.In[0]), op.Int("radius"), op.Float("bias"), op.Float("alpha"), op.Float("beta")), resultOf(f))
}

// evalNonMaxSuppression serves both versions. Results are padded with zeros to the most boxes allowed.
func evalNonMaxSuppression(f *ir.Frame) *tensor.Tensor {
	s := kernels.Suppression{Most: intOperand(f, 2), Overlap: f.In[3].Float(0), MinScore: f.In[4].Float(0), Pad: true, TFLite: true}
	if len(f.In) > 5 {
		s.Sigma = f.In[5].Float(0)
		return f.Results(f.NonMaxSuppression(f.In[0], f.In[1], s))
	}
	indices, _, count := f.NonMaxSuppression(f.In[0], f.In[1], s)
	return f.Results(indices, count)
}
