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
	if op != nil && op.Has(ir.Pure) && op.Def.Dialect() == "tf" && !op.Has(ir.CallLike|ir.ConstantLike) {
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
