package tf

import "github.com/assay/assay/ir"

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
	if laws&NoFold != 0 || !op.Has(ir.Pure) || op.Has(ir.CallLike) {
		return nil
	}
	return ir.FoldByEval(op)
}
