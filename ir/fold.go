package ir

import (
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Folded is what a result turns out to be: a value that exists, or a constant.
type Folded struct {
	Value *Value
	Attr  Attr
}

// InPlace is what a Fold hook returns after it changed its op.
var InPlace = []Folded{}

// FoldTo folds op's one result to a value, provided that has the result's type.
func FoldTo(op *Op, v *Value) []Folded {
	if v.Type != op.Type() {
		return nil
	}
	return []Folded{{Value: v}}
}

// FoldToAttr folds an op's one result to a constant.
func FoldToAttr(a Attr) []Folded { return []Folded{{Attr: a}} }

// The most that folding one op may take; past either, it is left to run time.
const (
	maxFoldBytes = 400 << 20
	maxFoldWork  = 1 << 32
)

// Compute runs arithmetic as folding does, with the same bits on every machine.
// It returns nil if that fails.
func Compute(compute func(k *kernels.Context) *tensor.Tensor) (t *tensor.Tensor) {
	k := kernels.Context{Plain: true, MaxBytes: maxFoldBytes, Budget: maxFoldWork}
	if tensor.Try(func() { t = compute(&k) }) != nil {
		return nil
	}
	return t
}

// FoldByEval is a Fold hook that evaluates an op whose operands are all constants.
// A result's attribute has the shape computed, which may say more than its declared type.
func FoldByEval(op *Op) (folded []Folded) {
	if op.Def.Eval == nil || op.Has(Random|ConstantLike) || op.NumOut() == 0 {
		return nil
	}
	for i := range op.NumIn() {
		if v := op.In(i); v.Constant() == nil && !v.IsNone() {
			return nil
		}
	}
	Compute(func(k *kernels.Context) *tensor.Tensor {
		folded = evalConstants(&Frame{Context: k, Op: op})
		return nil
	})
	return folded
}

func evalConstants(f *Frame) []Folded {
	op := f.Op
	splat := splatResult(op)
	for _, v := range op.Ins() {
		switch {
		case v.IsNone():
			f.In = append(f.In, nil)
		case splat != nil:
			f.In = append(f.In, v.Constant().(*DenseAttr).Compact())
		default:
			f.In = append(f.In, Typed(ConstantTensor(v.Constant()), v.Type))
		}
	}
	results := f.Run()
	folded := make([]Folded, op.NumOut())
	for i := range folded {
		typ := op.Out(i).Type
		a := DenseOf(typ.Element(), results[i])
		if splat != nil && a.Type.Rank() == 0 {
			a = SplatOf(splat, results[i])
		}
		if results[i].DType != typ.Element().DType || typ.IsShaped() && !CompatibleShapes(a.Type, typ) {
			return nil
		}
		if folded[i].Attr = a; !typ.IsShaped() {
			folded[i].Attr = scalarAttr(typ, results[i])
		}
	}
	return folded
}

// splatResult returns the result type of an Elementwise op on splats, which
// can be computed on one element however many there are. Otherwise it returns nil.
func splatResult(op *Op) *Type {
	if !op.Has(Elementwise) || op.NumOut() != 1 || op.NumIn() == 0 || !op.Type().IsTensor() {
		return nil
	}
	t := op.Type().WithShape()
	for _, v := range op.Ins() {
		a, ok := v.Constant().(*DenseAttr)
		if !ok || !a.Splat || v.Type.Holds(IsQuant) {
			return nil
		}
		if t = Broadcast(t, a.Type); t == nil {
			return nil
		}
	}
	return t
}

func scalarAttr(typ *Type, t *tensor.Tensor) Attr {
	switch {
	case typ == I1:
		return BoolAttr(t.Int(0) != 0)
	case typ.Kind == KindFloat:
		return FloatAttr{typ, t.Float(0)}
	case typ.Kind != KindInt && typ != Index:
		kernels.Unsupported("a constant of type %v", typ)
	}
	return IntAttr{typ, t.Int(0)}
}
