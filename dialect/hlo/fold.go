package hlo

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// maxFolded is the most elements that a fold computes one by one.
const maxFolded = 1 << 16

// foldSmall evaluates an op on constants, unless that would put a large one in the program.
func foldSmall(op *ir.Op) []ir.Folded {
	if !op.Type().Static() || op.Type().Holds(ir.IsQuant) {
		return nil
	}
	for i := range op.NumIn() {
		a := op.In(i).Dense()
		if a == nil || op.Type().Len() > maxFolded && (!a.Splat || !op.Has(ir.Elementwise)) {
			return nil
		}
	}
	return ir.FoldByEval(op)
}

// foldUnchanged is for ops that do nothing if they keep their operand's type.
func foldUnchanged(op *ir.Op) []ir.Folded {
	if op.Type() == op.In(0).Type && (op.Type().Static() || op.Has(ir.Elementwise)) {
		return ir.FoldTo(op, op.In(0))
	}
	if op.Has(ir.Elementwise) {
		return foldSmall(op)
	}
	return foldMoved(op)
}

// foldMoved is for ops whose result holds only elements of their first operand.
func foldMoved(op *ir.Op) []ir.Folded {
	if folded := foldSplat(op); folded != nil {
		return folded
	}
	return foldSmall(op)
}

func foldSplat(op *ir.Op) []ir.Folded {
	if a := op.In(0).Dense(); a != nil && a.Splat && op.Type().Static() && a.Type.Elem == op.Type().Elem {
		return ir.FoldToAttr(ir.SplatOf(op.Type(), a.Compact()))
	}
	return nil
}

// foldBinary also drops an operand that is the op's identity: x + 0, x * 1, x & true.
func foldBinary(op *ir.Op) []ir.Folded {
	if op.Type().Holds(ir.IsQuant | ir.IsComplex) {
		return foldSmall(op)
	}
	for i := range 2 {
		if isIdentity(op.In(i).Dense(), op.Def.Ext.(kernels.BinaryOp)) {
			return ir.FoldTo(op, op.In(1-i))
		}
	}
	return foldSmall(op)
}

func isIdentity(a *ir.DenseAttr, of kernels.BinaryOp) bool {
	if a == nil || !a.Splat {
		return false
	}
	x := a.Compact()
	identity := kernels.Identity(of, x.DType)
	return tensor.Identical(x, identity) || x.DType.IsFloat() && x.Float(0) == identity.Float(0)
}

func foldSelect(op *ir.Op) []ir.Folded {
	switch pred := op.In(0).Dense(); {
	case op.In(1) == op.In(2):
		return ir.FoldTo(op, op.In(1))
	case pred != nil && pred.Splat:
		return ir.FoldTo(op, op.In(2-int(pred.Compact().Int(0))))
	}
	return foldSmall(op)
}

func foldReshape(op *ir.Op) []ir.Folded {
	if inner := op.In(0).From(op.Def); inner != nil {
		op.SetIn(0, inner.In(0))
		return ir.InPlace
	}
	if a := op.In(0).Dense(); a != nil && op.Type().Static() && a.Type.Elem == op.Type().Elem {
		return ir.FoldToAttr(a.WithType(op.Type()))
	}
	return foldUnchanged(op)
}

func foldTranspose(op *ir.Op) []ir.Folded {
	if slices.IsSorted(op.Ints("permutation")) {
		return ir.FoldTo(op, op.In(0))
	}
	return foldSplat(op)
}

func foldBroadcastInDim(op *ir.Op) []ir.Folded {
	if op.Type() == op.In(0).Type && slices.IsSorted(op.Ints("broadcast_dimensions")) {
		return ir.FoldTo(op, op.In(0))
	}
	return foldSplat(op)
}

func foldReverse(op *ir.Op) []ir.Folded {
	if shapes.Count(shapes.Pick(op.In(0).Type.Shape, op.Ints("dimensions"))) == 1 {
		return ir.FoldTo(op, op.In(0))
	}
	return foldMoved(op)
}

func foldPad(op *ir.Op) []ir.Folded {
	amounts := slices.Concat(op.Ints("edge_padding_low"), op.Ints("edge_padding_high"), op.Ints("interior_padding"))
	if !slices.ContainsFunc(amounts, func(n int) bool { return n != 0 }) {
		return ir.FoldTo(op, op.In(0))
	}
	return foldSmall(op)
}

func foldConcatenate(op *ir.Op) []ir.Folded {
	if op.NumIn() == 1 {
		return ir.FoldTo(op, op.In(0))
	}
	return foldSmall(op)
}
