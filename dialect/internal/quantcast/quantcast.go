// Package quantcast evaluates and folds the casts that the quant and quantfork dialects share.
package quantcast

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Convert evaluates qcast and dcast: the same real numbers, as nearly as the result's type holds them.
func Convert(f *ir.Frame) *tensor.Tensor {
	elem := storedElement(f)
	if elem.Quant != nil {
		return f.Quantize(f.In[0], elem.DType, &elem.Quant.Quant)
	}
	return f.Dequantize(f.In[0], elem.DType)
}

// Reinterpret evaluates scast: the same stored integers, under the result's type.
func Reinterpret(f *ir.Frame) *tensor.Tensor { return f.Cast(f.In[0], storedElement(f).DType) }

// FoldInverse cancels a scast that undoes another.
func FoldInverse(op *ir.Op) []ir.Folded {
	if inner := op.In(0).From(op.Def); inner != nil {
		return ir.FoldTo(op, inner.In(0))
	}
	return nil
}

func storedElement(f *ir.Frame) *ir.Type {
	elem := f.Op.Type().Element()
	if elem.DType == tensor.Invalid {
		kernels.Unsupported("elements of type %v", elem)
	}
	return elem
}
