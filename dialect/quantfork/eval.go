package quantfork

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

func passOn(f *ir.Frame) *tensor.Tensor { return f.In[0] }

func evalRegion(f *ir.Frame) *tensor.Tensor {
	if f.Host == nil {
		kernels.Unsupported("a region outside a running program")
	}
	return f.Results(f.Host.Region(f.Op.Regions[0], f.In...)...)
}

// evalFakeQuant serves both forms. The kernel's ranges lie along the last axis.
func evalFakeQuant(f *ir.Frame) *tensor.Tensor {
	op, x := f.Op, f.In[0]
	perm := shapes.Iota(x.Rank())
	if op.Attr("axis") != nil {
		axis, last := op.Int("axis"), len(perm)-1
		if axis < 0 || axis > last {
			tensor.Failf("axis %d is out of range for shape %v", axis, x.Shape)
		}
		perm[axis], perm[last] = last, axis
	}
	rounded := f.FakeQuant(f.Transpose(x, perm), floatsOf(op.Attr("min")), floatsOf(op.Attr("max")), op.Int("num_bits"), op.Bool("narrow_range"))
	return f.Transpose(rounded, perm)
}

// floatsOf reads a float or a list of them.
func floatsOf(a ir.Attr) (values []float64) {
	list, ok := a.(ir.ArrayAttr)
	if !ok {
		list = ir.ArrayAttr{a}
	}
	for _, e := range list {
		values = append(values, ir.ConstantTensor(e).Float(0))
	}
	return values
}
