package tf

import (
	"math"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// unknown stands for an integer that is not known until the program runs.
const unknown = math.MinInt32

// Limits on working out one value, so that doing so at every op takes linear time.
const (
	maxKnownOps      = 64
	maxKnownElements = 256
)

// KnownInts returns v's elements if constants and static shapes determine them all.
func KnownInts(v *ir.Value) ([]int, bool) {
	if list, ok := v.Ints(); ok {
		return list, true
	}
	list := partlyKnown(v)
	return list, list != nil && !slices.Contains(list, unknown)
}

// partlyKnown returns the elements of a small tensor of integers, some of which may be unknown; or nil.
func partlyKnown(v *ir.Value) []int {
	budget := maxKnownOps
	if t := workOut(v, &budget); t != nil {
		return t.Ints()
	}
	return nil
}

func workOut(v *ir.Value, budget *int) *tensor.Tensor {
	op, d := v.Op(), v.Type.Element().DType
	if *budget--; *budget < 0 || !v.Type.IsTensor() || !v.Type.Holds(ir.IsI32|ir.IsI64) || v.Type.Len() > maxKnownElements {
		return nil
	}
	if a := v.Dense(); a != nil && a.Type.Len() <= maxKnownElements {
		return a.Tensor()
	}
	if isComputation(op) {
		if t := workOutResult(op, v.Index(), budget); t != nil {
			return t
		}
	}
	if !v.Type.Static() {
		return nil
	}
	return tensor.FromInts(d, slices.Repeat([]int{unknown}, v.Type.Len()), v.Type.Shape...)
}

// workOutResult goes by names, since the hooks of these ops depend on it.
func workOutResult(op *ir.Op, i int, budget *int) *tensor.Tensor {
	d := op.Out(i).Type.Element().DType
	moved := 0 // how many of the first operands only have their elements moved, and so may hold unknowns
	switch op.Name() {
	case "tf.Shape", "tf.ShapeN":
		of := op.In(i).Type
		if !of.Ranked() {
			return nil
		}
		sizes := slices.Clone(of.Shape)
		for axis, size := range sizes {
			if size == ir.Dynamic {
				sizes[axis] = unknown
			}
		}
		return tensor.FromInts(d, sizes, len(sizes))
	case "tf.Rank":
		return knownScalar(d, op.In(0).Type.Rank())
	case "tf.Size":
		return knownScalar(d, op.In(0).Type.Len())
	case "tf.Pack", "tf.IdentityN":
		moved = op.NumIn()
	case "tf.ConcatV2":
		moved = op.NumIn() - 1
	case "tf.Cast", "tf.ExpandDims", "tf.Gather", "tf.GatherV2", "tf.Identity", "tf.Reshape", "tf.Slice", "tf.Squeeze", "tf.StridedSlice", "tf.Unpack":
		moved = 1
	}
	operands := make([]*tensor.Tensor, op.NumIn())
	for n := range operands {
		if operands[n] = workOut(op.In(n), budget); operands[n] == nil || n >= moved && slices.Contains(operands[n].Ints(), unknown) {
			return nil
		}
	}
	return ir.Compute(func(k *kernels.Context) *tensor.Tensor {
		k.MaxBytes = 8 * maxKnownElements
		return (&ir.Frame{Context: k, Op: op, In: operands}).Run()[i]
	})
}

func knownScalar(d tensor.DType, n int) *tensor.Tensor {
	if n < 0 {
		return nil
	}
	return tensor.FromInts(d, []int{n})
}

// Evaluate returns v's value if it follows, by a few tf ops, from constants; else nil. It changes nothing.
func Evaluate(v *ir.Value) *tensor.Tensor {
	budget := maxKnownOps
	var value func(k *kernels.Context, v *ir.Value) *tensor.Tensor
	value = func(k *kernels.Context, v *ir.Value) *tensor.Tensor {
		op := v.Op()
		if a := v.Constant(); a != nil {
			return ir.ConstantTensor(a)
		} else if budget--; budget < 0 || !isComputation(op) {
			tensor.Fail(errNotKnown)
		}
		f := ir.Frame{Context: k, Op: op}
		for i := range op.NumIn() {
			f.In = append(f.In, value(k, op.In(i)))
		}
		return f.Run()[v.Index()]
	}
	return ir.Compute(func(k *kernels.Context) *tensor.Tensor { return value(k, v) })
}

// isComputation reports whether op, which may be nil, is a tf op whose results follow from its operands alone.
func isComputation(op *ir.Op) bool {
	return op != nil && op.Has(ir.Pure) && !op.Has(ir.CallLike|ir.ConstantLike) && op.Def.Dialect() == "tf"
}
