package hlo

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Infer hooks fail where operands and attributes do not fit, so most ops need no other verifier than this.
func verifyInferred(op *ir.Op) error {
	var inferred []*ir.Type
	if err := tensor.Try(func() { inferred = op.Def.Infer(op) }); err != nil {
		return op.Errorf("%v", err)
	}
	if declared := ir.TypesOf(op.Outs()); inferred != nil && !slices.EqualFunc(inferred, declared, compatible) {
		return op.Errorf("inferred type(s) '%s' are incompatible with return type(s) of operation '%s'",
			ir.AppendTypes(nil, inferred), ir.AppendTypes(nil, declared))
	}
	return nil
}

// compatible reports whether one value could have both types, quantization parameters aside.
func compatible(a, b *ir.Type) bool {
	switch {
	case a == b:
		return true
	case a.Kind == ir.KindTuple && b.Kind == ir.KindTuple:
		return slices.EqualFunc(a.In, b.In, compatible)
	}
	return ir.CompatibleShapes(a, b) && (a.Element() == b.Element() || a.Holds(ir.IsQuant) && b.Holds(ir.IsQuant))
}

func verifyCompatible(op *ir.Op) error {
	for i := range op.NumIn() {
		if !compatible(op.In(i).Type, op.Type()) {
			return op.Errorf("requires compatible types for all operands and results")
		}
	}
	return nil
}

// The rest serve Infer hooks.

func require(ok bool, format string, args ...any) {
	if !ok {
		tensor.Failf(format, args...)
	}
}

func shapeOf(op *ir.Op, i int) []int {
	t := op.In(i).Type
	if !t.Ranked() {
		tensor.Failf("operand #%d must be ranked", i)
	}
	return t.Shape
}

// shaped returns one result type, with the first operand's elements.
func shaped(op *ir.Op, shape []int) []*ir.Type {
	return []*ir.Type{ir.Tensor(op.In(0).Type.Element(), shape...)}
}

func sameElements(a, b *ir.Value) {
	if x, y := a.Type.Element(), b.Type.Element(); !compatible(x, y) {
		tensor.Failf("requires compatible element types, but got %v and %v", x, y)
	}
}

// listOr returns a list attribute, or n copies of a default.
func listOr(op *ir.Op, name string, n, value int) []int {
	if op.Attr(name) == nil {
		return slices.Repeat([]int{value}, n)
	}
	return op.Ints(name)
}
