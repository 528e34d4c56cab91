package tf

import (
	"slices"
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// This file evaluates products, and the ops that have a data format.

// ChannelsFirst reports whether op's data_format has the channels before the spatial axes.
func ChannelsFirst(op *ir.Op) bool { return strings.HasPrefix(op.Str("data_format"), "NC") }

// ToChannelsLast returns the permutation that brings the axes of op's images, of
// the given rank, into the order batch, space, channels.
func ToChannelsLast(op *ir.Op, rank int) []int {
	perm := shapes.Iota(rank)
	if ChannelsFirst(op) && rank > 2 {
		perm = append(slices.Delete(perm, 1, 2), 1)
	}
	return perm
}

// channelsLast runs compute on an image in that order, and returns its result in the op's own.
func channelsLast(f *ir.Frame, x *tensor.Tensor, compute func(x *tensor.Tensor) *tensor.Tensor) *tensor.Tensor {
	if f.Op.Str("data_format") == "NCHW_VECT_C" {
		kernels.Unsupported("the format NCHW_VECT_C")
	} else if !ChannelsFirst(f.Op) {
		return compute(x)
	}
	perm := ToChannelsLast(f.Op, x.Rank())
	return f.Transpose(compute(f.Transpose(x, perm)), shapes.Inverse(perm))
}

// Spatial returns, from a list that has an entry for each axis of op's images,
// the spatial ones. The others must be 1.
func Spatial(op *ir.Op, list []int) []int {
	n := len(list)
	if n == 0 {
		return nil
	}
	list = shapes.Pick(list, ToChannelsLast(op, n))
	if n < 3 || list[0] != 1 || list[n-1] != 1 {
		kernels.Unsupported("a window that spans the batch or the channels")
	}
	return list[1 : n-1]
}

// Window returns how a convolution or a pool slides, given its strides. It fails through [tensor.Fail].
func Window(op *ir.Op, strides []int) kernels.Window {
	w := kernels.Window{Strides: Spatial(op, strides), Dilations: Spatial(op, op.Ints("dilations")), Same: op.Str("padding") == "SAME"}
	if op.Str("padding") == "EXPLICIT" {
		table := op.Ints("explicit_paddings")
		if len(table) != 2*len(strides) {
			tensor.Failf("requires explicit_paddings attribute length to be %d", 2*len(strides))
		}
		for _, axis := range ToChannelsLast(op, len(strides))[1 : len(strides)-1] {
			w.Padding = append(w.Padding, [2]int(table[2*axis:]))
		}
	}
	return w
}

func window(f *ir.Frame) kernels.Window {
	if f.Memo == nil {
		f.Memo = Window(f.Op, f.Op.Ints("strides"))
	}
	return f.Memo.(kernels.Window)
}

func evalConv(f *ir.Frame) *tensor.Tensor {
	return channelsLast(f, f.In[0], func(x *tensor.Tensor) *tensor.Tensor {
		return f.Conv(x, f.In[1], nil, kernels.HWIO, window(f), kernels.Output{})
	})
}

func evalDepthwiseConv(f *ir.Frame) *tensor.Tensor {
	return channelsLast(f, f.In[0], func(x *tensor.Tensor) *tensor.Tensor {
		return f.DepthwiseConv(x, f.In[1], nil, false, window(f), kernels.Output{})
	})
}

func evalTransposeConv(f *ir.Frame) *tensor.Tensor {
	return channelsLast(f, f.In[2], func(x *tensor.Tensor) *tensor.Tensor {
		shape := transposeConvShape(f.Op, f.In[0].Ints(), f.In[1].Shape, x.Shape[0])
		return f.TransposeConv(x, f.In[1], nil, kernels.HWOI, shape, window(f), kernels.Output{})
	})
}

// transposeConvShape returns the result's shape with the channels last. The sizes may be the spatial ones alone.
func transposeConvShape(op *ir.Op, sizes, filter []int, batch int) []int {
	if len(sizes) == len(filter)-2 {
		return slices.Concat([]int{batch}, sizes, filter[len(sizes):][:1])
	}
	return shapes.Pick(sizes, ToChannelsLast(op, len(sizes)))
}

func pool(f *ir.Frame, kernel func(*tensor.Tensor, []int, kernels.Window, kernels.Output) *tensor.Tensor) *tensor.Tensor {
	size, strides := f.Op.Ints("ksize"), f.Op.Ints("strides")
	if len(f.In) > 1 {
		size, strides = f.In[1].Ints(), f.In[2].Ints()
	}
	return channelsLast(f, f.In[0], func(x *tensor.Tensor) *tensor.Tensor {
		return kernel(x, Spatial(f.Op, size), Window(f.Op, strides), kernels.Output{})
	})
}

func depthBlocks(f *ir.Frame, kernel func(*tensor.Tensor, int) *tensor.Tensor) *tensor.Tensor {
	return channelsLast(f, f.In[0], func(x *tensor.Tensor) *tensor.Tensor { return kernel(x, f.Op.Int("block_size")) })
}

func evalBiasAdd(f *ir.Frame) *tensor.Tensor {
	return channelsLast(f, f.In[0], func(x *tensor.Tensor) *tensor.Tensor {
		if bias := f.In[1]; x.Rank() < 1 || !slices.Equal(bias.Shape, x.Shape[x.Rank()-1:]) {
			tensor.Failf("a bias of shape %v does not fit the channels of %v", bias.Shape, f.In[0].Shape)
		}
		return f.Binary(kernels.Add, x, f.In[1])
	})
}

func evalMatMul(f *ir.Frame) *tensor.Tensor {
	if f.In[0].Rank() != 2 || f.In[1].Rank() != 2 {
		tensor.Failf("expected matrices, but got shapes %v and %v", f.In[0].Shape, f.In[1].Shape)
	}
	return f.MatMul(f.In[0], f.In[1], f.Op.Bool("transpose_a"), f.Op.Bool("transpose_b"), kernels.Output{})
}

func evalBatchMatMul(f *ir.Frame) *tensor.Tensor {
	adjX, adjY, d := f.Op.Bool("adj_x"), f.Op.Bool("adj_y"), resultType(f, 0)
	return f.MatMul(conjugate(f, f.Cast(f.In[0], d), adjX), conjugate(f, f.Cast(f.In[1], d), adjY), adjX, adjY, kernels.Output{})
}

// normalize returns (x - mean) / √(variance + epsilon) · scale + offset. The scale may be nil.
func normalize(f *ir.Frame, x, mean, variance, scale, offset *tensor.Tensor, epsilon float64) *tensor.Tensor {
	factor := f.Unary(kernels.Rsqrt, f.Binary(kernels.Add, variance, number(variance, epsilon)))
	if scale != nil {
		factor = f.Binary(kernels.Mul, factor, scale)
	}
	return f.Binary(kernels.Add, f.Binary(kernels.Mul, f.Binary(kernels.Sub, x, mean), factor), offset)
}

func evalGlobalNormalization(f *ir.Frame) *tensor.Tensor {
	var gamma *tensor.Tensor
	if f.Op.Bool("scale_after_normalization") {
		gamma = f.In[4]
	}
	return normalize(f, f.In[0], f.In[1], f.In[2], gamma, f.In[3], f.Op.Float("variance_epsilon"))
}

func evalFusedBatchNorm(f *ir.Frame) *tensor.Tensor {
	scale, offset, mean, variance := f.In[1], f.In[2], f.In[3], f.In[4]
	runningMean, runningVariance := mean, variance
	y := channelsLast(f, f.In[0], func(image *tensor.Tensor) *tensor.Tensor {
		x := f.Cast(image, scale.DType)
		if channels := lastAxes(x, 1)[0]; scale.Len() != channels || offset.Len() != channels {
			tensor.Failf("scale %v and offset %v must have one element for each of %d channels", scale.Shape, offset.Shape, channels)
		}
		if f.Op.Bool("is_training") {
			others := shapes.Iota(x.Rank() - 1)
			mean = f.Mean(x, others, false)
			variance = f.Mean(f.Binary(kernels.SquaredDifference, x, mean), others, false)
			n := float64(tensor.Count(x.Shape[:len(others)]))
			unbiased := f.Binary(kernels.Mul, variance, number(x, n/max(n-1, 1)))
			runningMean, runningVariance = movingAverage(f, runningMean, mean), movingAverage(f, runningVariance, unbiased)
		}
		return f.Cast(normalize(f, x, mean, variance, scale, offset, f.Op.Float("epsilon")), image.DType)
	})
	results := []*tensor.Tensor{y, runningMean, runningVariance, mean, variance}
	if f.Op.NumOut() > len(results) {
		// The last result is scratch space for a GPU.
		scratch := slices.Clone(f.Op.Out(5).Type.Shape)
		for i, d := range scratch {
			scratch[i] = max(d, 0)
		}
		results = append(results, f.Zeros(scale.DType, scratch...))
	}
	return f.Results(results...)
}

func movingAverage(f *ir.Frame, old, now *tensor.Tensor) *tensor.Tensor {
	weight := f.Op.Float("exponential_avg_factor")
	if weight == 1 {
		return now
	}
	return f.Binary(kernels.Add, f.Binary(kernels.Mul, old, number(old, 1-weight)), f.Binary(kernels.Mul, now, number(now, weight)))
}

func evalLRN(f *ir.Frame) *tensor.Tensor {
	op := f.Op
	return f.LocalResponseNorm(f.In[0], op.Int("depth_radius"), op.Float("bias"), op.Float("alpha"), op.Float("beta"))
}

func evalNonMaxSuppression(f *ir.Frame) *tensor.Tensor {
	s := kernels.Suppression{
		Most: scalar(f.In[2]), Overlap: only(f.In[3]).Float(0), MinScore: only(f.In[4]).Float(0),
		Pad: f.Op.Bool("pad_to_max_output_size"),
	}
	if len(f.In) > 5 {
		s.Sigma = only(f.In[5]).Float(0)
	}
	if s.Overlap < 0 || s.Overlap > 1 || s.Sigma < 0 {
		tensor.Failf("iou_threshold %v must be between 0 and 1, and soft_nms_sigma %v must not be negative", s.Overlap, s.Sigma)
	}
	if len(f.In) > 5 {
		return f.Results(f.NonMaxSuppression(f.In[0], f.In[1], s))
	}
	indices, _, count := f.NonMaxSuppression(f.In[0], f.In[1], s)
	return f.Results([]*tensor.Tensor{indices, count}[:f.Op.NumOut()]...)
}
