package tf

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// Folding must not bloat a model, so results may be small, or at most twice the operands.
const (
	smallResultBits = 8 << 13
	maxOperandBits  = 1 << 30
)

// fold applies an op's laws, and else evaluates it if its operands are constants.
func fold(op *ir.Op) []ir.Folded {
	laws := InfoOf(op.Def).Laws
	if laws&(Idempotent|Involution) != 0 {
		if inner := op.In(0).From(op.Def); inner != nil && laws&Involution != 0 {
			return ir.FoldTo(op, inner.In(0))
		} else if inner != nil {
			return ir.FoldTo(op, op.In(0))
		}
	}
	if laws&NoFold != 0 || !op.Has(ir.Pure) || op.Has(ir.CallLike) || op.NumOut() == 0 {
		return nil
	}
	if t := op.Type(); op.NumOut() == 1 && t.Len() == 0 && t.Elem.DType != tensor.Invalid {
		return ir.FoldToAttr(&ir.DenseAttr{Type: t})
	}
	if op.NumIn() == 0 || op.In(0).Constant() == nil || !worthFolding(op) {
		return nil
	}
	return ir.FoldByEval(op)
}

func worthFolding(op *ir.Op) bool {
	bits := func(values []*ir.Value) (sum float64) {
		for _, v := range values {
			sum += float64(max(v.Type.Len(), 0)) * float64(v.Type.Element().Width)
		}
		return sum
	}
	operands := bits(op.Ins())
	return operands <= maxOperandBits && bits(op.Outs()) <= max(smallResultBits, 2*operands)
}

// NeverStretches reports whether broadcasting with a tensor of type by leaves
// the shape of any tensor of type t as it is.
func NeverStretches(by, t *ir.Type) bool {
	if !by.Ranked() || by.Rank() > max(t.Rank(), 0) {
		return false
	}
	for i := 1; i <= by.Rank(); i++ {
		if by.Dim(-i) != 1 && t.Dim(-i) <= 1 && (t.Dim(-i) != 0 || by.Dim(-i) != 0) {
			return false
		}
	}
	return true
}

// FoldNeutral drops a second operand that changes nothing, or with Commutative, either operand.
func FoldNeutral(op *ir.Op, neutral float64) []ir.Folded {
	x, y := op.In(0), op.In(1)
	if op.Has(ir.Commutative) && x.IsAll(neutral) && !y.IsAll(neutral) {
		x, y = y, x
	}
	if y.IsAll(neutral) && NeverStretches(y.Type, x.Type) {
		return ir.FoldTo(op, x)
	}
	return nil
}

func foldZero(op *ir.Op) []ir.Folded { return FoldNeutral(op, 0) }

func foldOne(op *ir.Op) []ir.Folded { return FoldNeutral(op, 1) }

func foldPow(op *ir.Op) []ir.Folded {
	if op.In(1).IsAll(0) && op.Type().Static() {
		return ir.FoldToAttr(ir.Splat(op.Type(), 1))
	}
	return foldOne(op)
}

func foldLogicalAnd(op *ir.Op) []ir.Folded {
	for i := range 2 {
		if v := op.In(i); v.IsAll(0) && v.Type == op.Type() && v.Type.Static() {
			return ir.FoldToAttr(v.Constant())
		}
	}
	return nil
}

func foldAddN(op *ir.Op) []ir.Folded {
	terms := slices.DeleteFunc(op.Ins(), func(v *ir.Value) bool { return v.IsAll(0) })
	switch len(terms) {
	case 0:
		return ir.FoldTo(op, op.In(0))
	case 1:
		return ir.FoldTo(op, terms[0])
	}
	return nil
}

func foldLeakyRelu(op *ir.Op) []ir.Folded {
	if op.Float("alpha") == 1 {
		return ir.FoldTo(op, op.In(0))
	}
	return nil
}

// foldSameType is for the ops that do nothing unless they change their operand's type.
func foldSameType(op *ir.Op) []ir.Folded { return ir.FoldTo(op, op.In(0)) }

// foldSameShape is for the ops that do nothing unless they change their operand's shape.
func foldSameShape(op *ir.Op) []ir.Folded {
	if op.Type().Static() {
		return ir.FoldTo(op, op.In(0))
	}
	return nil
}

// foldReduce drops a reduction that loses no axis, and so has none to reduce.
func foldReduce(op *ir.Op) []ir.Folded {
	if op.Type().Ranked() && !op.Bool("keep_dims") {
		return ir.FoldTo(op, op.In(0))
	}
	return nil
}

func foldToBool(op *ir.Op) []ir.Folded {
	if op.In(0).Type == ir.Tensor(ir.I1) {
		return ir.FoldTo(op, op.In(0))
	}
	return nil
}

func foldEnsureShape(op *ir.Op) []ir.Folded {
	if types := op.InferTypes(); types != nil && types[0] == op.In(0).Type {
		return ir.FoldTo(op, op.In(0))
	}
	return nil
}

func foldTile(op *ir.Op) []ir.Folded {
	if op.In(1).IsAll(1) {
		return ir.FoldTo(op, op.In(0))
	}
	return nil
}

// foldKnown folds an op whose results follow from static shapes.
func foldKnown(op *ir.Op) []ir.Folded {
	folded := make([]ir.Folded, op.NumOut())
	for i := range folded {
		budget := maxKnownOps
		t := workOut(op.Out(i), &budget)
		if t == nil || slices.Contains(t.Ints(), unknown) {
			return nil
		}
		a := ir.Dense(t)
		if folded[i].Attr = a; !ir.CompatibleShapes(a.Type, op.Out(i).Type) {
			return nil
		}
	}
	return folded
}

func foldStridedSlice(op *ir.Op) []ir.Folded {
	if op.In(0).From(Shape) == nil {
		return nil
	}
	return foldKnown(op)
}

// foldSplat gives a result whose shape is a constant operand, and whose elements are all one constant.
func foldSplat(op *ir.Op, shape, value *ir.Value) []ir.Folded {
	sizes, known := shape.Ints()
	a, ok := value.Constant().(*ir.DenseAttr)
	if !known || !ok || !a.Splat || !shapes.Static(sizes) {
		return nil
	}
	if t := a.Type.WithShape(sizes...); ir.CompatibleShapes(t, op.Type()) && NeverStretches(a.Type, t) {
		return ir.FoldToAttr(ir.SplatOf(t, a.Compact()))
	}
	return nil
}

func foldFill(op *ir.Op) []ir.Folded { return foldSplat(op, op.In(0), op.In(1)) }

func foldBroadcastTo(op *ir.Op) []ir.Folded {
	if same := foldSameShape(op); same != nil {
		return same
	}
	return foldSplat(op, op.In(1), op.In(0))
}

func foldEmpty(op *ir.Op) []ir.Folded {
	if t := op.Type(); t.Static() && t.Holds(ir.IsInt|ir.IsFloat) && op.In(0).Constant() != nil {
		return ir.FoldToAttr(ir.Splat(t, 0))
	}
	return nil
}

func foldTranspose(op *ir.Op) []ir.Folded {
	perm, ok := op.In(1).Ints()
	if !ok {
		return nil
	}
	if slices.Equal(perm, shapes.Iota(len(perm))) {
		return ir.FoldTo(op, op.In(0))
	}
	if inner := op.In(0).From(op.Def); inner != nil {
		if first, ok := inner.In(1).Ints(); ok && slices.Equal(must(shapes.Transpose(first, perm)), shapes.Iota(len(perm))) {
			return ir.FoldTo(op, inner.In(0))
		}
	}
	return nil
}
