package std

import (
	"slices"

	"github.com/assay/assay/ir"
)

// TensorDialect is MLIR's tensor dialect. The ops not declared here are read in the generic form.
var TensorDialect = &ir.Dialect{
	Name:     "tensor",
	Open:     true,
	Ops:      [][]*ir.OpDef{{TensorCast, Dim, Extract, FromElements, Rank}},
	Constant: MakeConstant,
	Fold:     ir.FoldByEval,
}

// TensorCast changes what a tensor's type says of its shape.
var TensorCast = &ir.OpDef{
	Name:   "tensor.cast",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "source", Type: anyTensor}},
	Out:    []ir.Port{{Name: "dest", Type: anyTensor}},
	Syntax: &ir.Syntax{Format: "source ATTRS ':' TYPE(source) 'to' TYPE(dest)", ResultName: func(*ir.Op, int) string { return "cast" }},
	Verify: func(op *ir.Op) error {
		if from, to := op.In(0).Type, op.Type(); from.Elem != to.Elem || !ir.CompatibleShapes(from, to) {
			return op.Errorf("operand type '%v' and result type '%v' are cast incompatible", from, to)
		}
		return nil
	},
	Fold: foldIdentity,
	Eval: evalFirst,
}

// Dim is the size of one dimension.
var Dim = &ir.OpDef{
	Name:   "tensor.dim",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "source", Type: anyTensor}, {Name: "index", Type: indexType}},
	Out:    []ir.Port{{Name: "result", Type: indexType}},
	Syntax: &ir.Syntax{Format: "ATTRS source ',' index ':' TYPE(source)", ResultName: func(*ir.Op, int) string { return "dim" }},
	Infer:  inferIndex,
	Fold: func(op *ir.Op) []ir.Folded {
		if i, ok := ir.AsInt(op.In(1).Constant()); ok && i >= 0 {
			return foldSize(op.In(0).Type.Dim(i))
		}
		return nil
	},
	Eval: evalDim,
}

// Rank is the number of dimensions.
var Rank = &ir.OpDef{
	Name:   "tensor.rank",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "tensor", Type: anyTensor}},
	Out:    []ir.Port{{Name: "result", Type: indexType}},
	Syntax: &ir.Syntax{Format: "tensor ATTRS ':' TYPE(tensor)", ResultName: func(*ir.Op, int) string { return "rank" }},
	Infer:  inferIndex,
	Fold:   func(op *ir.Op) []ir.Folded { return foldSize(op.In(0).Type.Rank()) },
	Eval:   evalRank,
}

func inferIndex(*ir.Op) []*ir.Type { return []*ir.Type{ir.Index} }

// foldSize folds to a size, if it is known.
func foldSize(n int) []ir.Folded {
	if n < 0 {
		return nil
	}
	return ir.FoldToAttr(ir.IntAttr{Type: ir.Index, Value: int64(n)})
}

// Extract is one element.
var Extract = &ir.OpDef{
	Name:   "tensor.extract",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "tensor", Type: anyTensor}, {Name: "indices", Type: indexType, Arity: ir.Variadic}},
	Out:    anyResult,
	Syntax: &ir.Syntax{Format: "tensor '[' indices ']' ATTRS ':' TYPE(tensor)", ResultName: func(*ir.Op, int) string { return "extracted" }},
	Infer:  func(op *ir.Op) []*ir.Type { return []*ir.Type{op.In(0).Type.Element()} },
	Verify: func(op *ir.Op) error {
		if t := op.In(0).Type; t.Elem != op.Type() {
			return op.Errorf("failed to verify that result type matches element type of tensor")
		} else if t.Rank() != op.NumIn()-1 {
			return op.Errorf("incorrect number of indices for extract_element")
		}
		return nil
	},
	Eval: evalExtract,
}

// FromElements makes a tensor of scalars.
var FromElements = &ir.OpDef{
	Name:   "tensor.from_elements",
	Traits: ir.Pure | ir.Exact,
	In:     anyOperands,
	Out:    []ir.Port{{Name: "result", Type: &ir.Constraint{Static: true, Summary: "statically shaped tensor of any type values"}}},
	Syntax: &ir.Syntax{Format: "OPERANDS ATTRS ':' TYPE(result)", ResultName: func(*ir.Op, int) string { return "from_elements" }},
	Verify: func(op *ir.Op) error {
		if t := op.Type(); t.Len() != op.NumIn() || slices.ContainsFunc(op.Ins(), func(v *ir.Value) bool { return v.Type != t.Elem }) {
			return op.Errorf("failed to verify that operand types match result element type")
		}
		return nil
	},
	Eval: evalFromElements,
}
