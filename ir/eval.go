package ir

import (
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Frame is what an op's Eval hook works with. Hooks fail through [tensor.Fail].
type Frame struct {
	*kernels.Context
	Op *Op
	// In holds the operands: nil for one of type none, a tensor of rank 0 for a scalar.
	// One of a quantized type has its Quant set; results need not.
	In []*tensor.Tensor
	// Out holds the results of an op that has any number but one.
	Out []*tensor.Tensor
	// Memo keeps what the hook wants for the next run of this op, such as decoded attributes.
	Memo any
	// Host runs other code. It is nil during constant folding.
	Host Host

	one [1]*tensor.Tensor
}

// Host is the interpreter, as a hook sees it.
type Host interface {
	// Region runs one of the op's regions and returns what it yields.
	Region(r *Region, args ...*tensor.Tensor) []*tensor.Tensor
	// Call runs a function of the module.
	Call(name string, args ...*tensor.Tensor) []*tensor.Tensor
	// State returns a cell that lasts until the program is reset: a variable or a table.
	// The key may be any comparable value.
	State(key any) *any
}

// Results records any number of results, for a hook to return.
func (f *Frame) Results(results ...*tensor.Tensor) *tensor.Tensor {
	f.Out = results
	return nil
}

// Run calls the op's hook on f.In, and returns all the results. The slice is valid until the next Run.
func (f *Frame) Run() []*tensor.Tensor {
	if f.Op.Def.Eval == nil {
		kernels.Unsupported("%s", f.Op.Name())
	}
	if t := f.Op.Def.Eval(f); t != nil {
		f.one[0] = t
		return f.one[:]
	}
	return f.Out
}

// Typed returns t as a value of type typ: with typ's quantization, and its
// signedness if t, like a quantized constant, is stored without one.
func Typed(t *tensor.Tensor, typ *Type) *tensor.Tensor {
	elem := typ.Element()
	switch {
	case t == nil || elem.Quant == nil && t.Quant == nil:
		return t
	case elem.Quant == nil:
		return t.WithQuant(nil)
	case t.Quant == &elem.Quant.Quant && t.DType == elem.DType:
		return t
	}
	t = t.WithQuant(&elem.Quant.Quant)
	if t.DType == tensor.I8 && elem.DType == tensor.U8 && 1 < elem.Width && elem.Width < 8 {
		// Signless storage holds the upper half of an unsigned range as negative numbers.
		t.Bytes = (&DenseAttr{Type: Tensor(elem.Quant.Storage(), len(t.Bytes)), Bytes: t.Bytes}).Packed()
	}
	if t.DType.IsInt() && t.DType.Size() == elem.DType.Size() {
		t.DType = elem.DType
	}
	return t
}

// ConstantTensor returns the value of a constant attribute, or nil for a unit.
// Other kinds of attribute take part by having a method Tensor() *tensor.Tensor.
func ConstantTensor(a Attr) *tensor.Tensor {
	switch a := a.(type) {
	case UnitAttr:
		return nil
	case IntAttr:
		return tensor.FromInts(a.Type.DType, []int64{a.Value})
	case FloatAttr:
		return tensor.Scalar(a.Type.DType, a.Value)
	case BoolAttr:
		return tensor.Of([]bool{bool(a)})
	case interface{ Tensor() *tensor.Tensor }:
		return a.Tensor()
	}
	kernels.Unsupported("this kind of constant")
	return nil
}

// EvalConstant is the Eval hook of a ConstantLike op.
func EvalConstant(f *Frame) *tensor.Tensor {
	return f.Results(ConstantTensor(f.Op.Attrs.Get("value")))
}
