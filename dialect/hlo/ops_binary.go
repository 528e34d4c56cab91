package hlo

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

var binaryOps = []*ir.OpDef{
	Add, And, Atan2, Divide, Maximum, Minimum, Multiply, Or, Power, Remainder, ShiftLeft, ShiftRightArithmetic,
	ShiftRightLogical, Subtract, Xor, Complex, Compare, Select, Clamp,
}

// The functions of two elements. Each has its kernel as Ext. Their operands have one shape.
var (
	Add                  = &ir.OpDef{Name: "mhlo.add", Ext: kernels.Add, Traits: mapping | ir.Commutative, In: pair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldBinary, Eval: evalBinary}
	And                  = &ir.OpDef{Name: "mhlo.and", Ext: kernels.And, Traits: exactMapping | ir.Commutative, In: bitsPair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldBinary, Eval: evalBinary}
	Atan2                = &ir.OpDef{Name: "mhlo.atan2", Ext: kernels.Atan2, Traits: mapping, In: inexactPair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Eval: evalBinary}
	Divide               = &ir.OpDef{Name: "mhlo.divide", Ext: kernels.DivXLA, Traits: mapping, In: numberPair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalBinary}
	Maximum              = &ir.OpDef{Name: "mhlo.maximum", Ext: kernels.Max, Traits: exactMapping | ir.Commutative, In: pair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalBinary}
	Minimum              = &ir.OpDef{Name: "mhlo.minimum", Ext: kernels.Min, Traits: exactMapping | ir.Commutative, In: pair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalBinary}
	Multiply             = &ir.OpDef{Name: "mhlo.multiply", Ext: kernels.Mul, Traits: mapping | ir.Commutative, In: pair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldBinary, Eval: evalBinary}
	Or                   = &ir.OpDef{Name: "mhlo.or", Ext: kernels.Or, Traits: exactMapping | ir.Commutative, In: bitsPair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldBinary, Eval: evalBinary}
	Power                = &ir.OpDef{Name: "mhlo.power", Ext: kernels.PowXLA, Traits: mapping, In: numberPair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Eval: evalBinary}
	Remainder            = &ir.OpDef{Name: "mhlo.remainder", Ext: kernels.RemXLA, Traits: exactMapping, In: numberPair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalBinary}
	ShiftLeft            = &ir.OpDef{Name: "mhlo.shift_left", Ext: kernels.ShiftLeftXLA, Traits: exactMapping, In: intPair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Eval: evalBinary}
	ShiftRightArithmetic = &ir.OpDef{Name: "mhlo.shift_right_arithmetic", Ext: kernels.ShiftRightArithmetic, Traits: exactMapping, In: intPair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Eval: evalBinary}
	ShiftRightLogical    = &ir.OpDef{Name: "mhlo.shift_right_logical", Ext: kernels.ShiftRightLogical, Traits: exactMapping, In: intPair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Eval: evalBinary}
	Subtract             = &ir.OpDef{Name: "mhlo.subtract", Ext: kernels.Sub, Traits: mapping, In: numberPair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldSmall, Eval: evalBinary}
	Xor                  = &ir.OpDef{Name: "mhlo.xor", Ext: kernels.Xor, Traits: exactMapping | ir.Commutative, In: bitsPair, Out: result, Syntax: &oneType, Verify: verifyCompatible, Fold: foldBinary, Eval: evalBinary}
)

// refuseBroadcast fails if sizes that were unknown turn out to differ. A scalar passes: the
// verifier has seen to ranks, and a region that is run on whole tensors has scalar constants.
func refuseBroadcast(xs []*tensor.Tensor) {
	var shape []int
	for _, x := range xs {
		if len(shape) == 0 {
			shape = x.Shape
		} else if x.Rank() > 0 && !slices.Equal(shape, x.Shape) {
			tensor.Failf("the operands have different shapes, %v and %v", shape, x.Shape)
		}
	}
}

func evalBinary(f *ir.Frame) *tensor.Tensor {
	refuseBroadcast(f.In)
	return stored(f, f.Binary(f.Op.Def.Ext.(kernels.BinaryOp), realOperand(f, 0), realOperand(f, 1)))
}

// Complex pairs real and imaginary parts.
var Complex = &ir.OpDef{
	Name: "mhlo.complex", Traits: exactMapping | ir.SameOperandElementTypes, In: inexactPair, Out: result,
	Syntax: &ir.Syntax{Format: "OPERANDS ATTRS ':' @complex_op_type", Parts: parts},
	Verify: verifyInferred,
	Infer: func(op *ir.Op) []*ir.Type {
		t := op.In(0).Type
		require(t.Holds(ir.IsF32|ir.IsF64), "requires f32 or f64 operands")
		return []*ir.Type{t.WithElement(ir.Complex(t.Elem))}
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		refuseBroadcast(f.In)
		return f.Complex(f.In[0], f.In[1])
	},
}

// Compare tells where a relation holds.
var Compare = &ir.OpDef{
	Name: "mhlo.compare", Traits: exactMapping, In: pair, Out: boolResult,
	Attrs:  []ir.AttrDef{{Name: "comparison_direction", Kind: &direction}, {Name: "compare_type", Kind: &comparisonType, Optional: true}},
	Syntax: &ir.Syntax{Format: "@enum(comparison_direction) ',' lhs ',' rhs ( ',' @enum(compare_type)!)? ATTRS ':' FUNCTYPE", Parts: parts},
	Verify: verifyInferred,
	Infer: func(op *ir.Op) []*ir.Type {
		sameElements(op.In(0), op.In(1))
		return []*ir.Type{ir.Tensor(ir.I1, must(shapes.Merge(shapeOf(op, 0), shapeOf(op, 1)))...)}
	},
	Fold: foldSmall,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		refuseBroadcast(f.In)
		return compare(f, realOperand(f, 0), realOperand(f, 1))
	},
}

// relations is the kernel for each of directions.
var relations = []kernels.CompareOp{kernels.Equal, kernels.NotEqual, kernels.GreaterEqual, kernels.Greater, kernels.LessEqual, kernels.Less}

func compare(f *ir.Frame, a, b *tensor.Tensor) *tensor.Tensor {
	if f.Op.Str("compare_type") == "TOTALORDER" {
		a, b = f.TotalOrder(a), f.TotalOrder(b)
	}
	return f.Compare(relations[slices.Index(directions, f.Op.Str("comparison_direction"))], a, b)
}

// Select takes from on_true where pred, which may be a scalar, holds.
var Select = &ir.OpDef{
	Name: "mhlo.select", Traits: moving | ir.Elementwise, Out: result,
	In:     []ir.Port{{Name: "pred", Type: &boolTensor}, {Name: "on_true", Type: &rankedTensor}, {Name: "on_false", Type: &rankedTensor}},
	Syntax: &ir.Syntax{Format: "OPERANDS ATTRS ':' @select_op_type", Parts: parts},
	Verify: verifyInferred,
	Infer: func(op *ir.Op) []*ir.Type {
		t := op.In(1).Type
		require(compatible(t, op.In(2).Type), "requires compatible types for non-predicate operands")
		requireScalarOrLike(op.In(0), t)
		return []*ir.Type{ir.Refine(t, op.In(2).Type)}
	},
	Fold: foldSelect,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		refuseBroadcast(f.In)
		return stored(f, f.Select(f.In[0], realOperand(f, 1), realOperand(f, 2)))
	},
}

func requireScalarOrLike(v *ir.Value, t *ir.Type) {
	if v.Type.Rank() != 0 && !ir.CompatibleShapes(v.Type, t) {
		tensor.Failf("requires %v to be a scalar or to have the shape of %v", v.Type, t)
	}
}

// Clamp holds its operand between min and max, which may be scalars.
var Clamp = &ir.OpDef{
	Name: "mhlo.clamp", Traits: moving | ir.Elementwise, Out: result, Syntax: &oneType,
	In:     []ir.Port{{Name: "min", Type: &rankedTensor}, {Name: "operand", Type: &rankedTensor}, {Name: "max", Type: &rankedTensor}},
	Verify: verifyInferred,
	Infer: func(op *ir.Op) []*ir.Type {
		for _, bound := range []*ir.Value{op.In(0), op.In(2)} {
			sameElements(bound, op.In(1))
			requireScalarOrLike(bound, op.In(1).Type)
		}
		return []*ir.Type{op.In(1).Type}
	},
	Fold: foldSmall,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		refuseBroadcast(f.In)
		lo, x, hi := realOperand(f, 0), realOperand(f, 1), realOperand(f, 2)
		if lo.Rank()+hi.Rank() == 0 && x.DType.IsFloat() {
			return stored(f, f.Clip(x, lo.Float(0), hi.Float(0)))
		}
		return stored(f, f.Binary(kernels.Min, f.Binary(kernels.Max, x, lo), hi))
	},
}
