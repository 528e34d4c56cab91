package hlo

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Arithmetic on quantized tensors is defined as that on the numbers they stand for, quantized again.

func realOperand(f *ir.Frame, i int) *tensor.Tensor {
	if x := f.In[i]; x.Quant != nil {
		return f.Dequantize(x, tensor.F32)
	}
	return f.In[i]
}

func resultDType(f *ir.Frame) tensor.DType {
	elem := f.Op.Type().Element()
	if elem.DType == tensor.Invalid || elem.Kind == ir.KindFloat && !elem.DType.IsFloat() {
		kernels.Unsupported("%v elements", elem)
	}
	return elem.DType
}

// computedAs returns an operand in the type that the result is computed in.
func computedAs(f *ir.Frame, i int) *tensor.Tensor {
	if f.Op.Type().Holds(ir.IsQuant) {
		return f.Cast(realOperand(f, i), tensor.F32)
	}
	return f.Cast(realOperand(f, i), resultDType(f))
}

// stored returns computed numbers as the result's type holds them.
func stored(f *ir.Frame, x *tensor.Tensor) *tensor.Tensor {
	switch elem := f.Op.Type().Element(); {
	case elem.Quant != nil:
		return f.Cast(quantized(f, x, &elem.Quant.Quant), elem.DType)
	case elem.Kind == ir.KindInt && elem.Width > 1 && elem.Width < 8*x.DType.Size():
		// A narrow integer is kept in a wider one, but wraps at its own width.
		spare := tensor.Scalar(x.DType, float64(8*x.DType.Size()-elem.Width))
		return f.Binary(kernels.ShiftRight, f.Binary(kernels.ShiftLeft, x, spare), spare)
	}
	return x
}

// quantized rounds halves to even, where TFLite rounds them away from zero.
func quantized(f *ir.Frame, x *tensor.Tensor, q *tensor.Quant) *tensor.Tensor {
	spread := func(values *tensor.Tensor) *tensor.Tensor {
		if values = f.Cast(values, x.DType); q.PerAxis() {
			return f.BroadcastInDim(values, x.Shape, []int{q.Axis})
		}
		return values.Reshaped()
	}
	steps := f.Binary(kernels.Div, x, spread(tensor.Of(q.Scales, len(q.Scales))))
	steps = f.Binary(kernels.Add, steps, spread(tensor.Of(q.ZeroPoints, len(q.ZeroPoints))))
	return f.Unary(kernels.RoundEven, f.Clip(steps, float64(q.Min), float64(q.Max)))
}
