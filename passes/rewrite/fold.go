package rewrite

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Fold replaces or changes op as its own Fold hook, its traits or its dialect say, and reports whether it did.
func (r *Rewriter) Fold(op *ir.Op) bool {
	if op.Has(ir.ConstantLike) {
		return false
	}
	dialect := r.Ctx.Dialects.Of(op.Name())
	folded := callFold(op.Def.Fold, op)
	if len(folded) == 0 && op.Has(ir.Commutative) && moveConstantsLast(op) {
		folded = ir.InPlace
	}
	if folded == nil && dialect != nil {
		folded = callFold(dialect.Fold, op)
	}
	switch {
	case folded == nil:
		return false
	case len(folded) == 0 || folded[0].Value == op.Out(0):
		r.Changed(op)
	case !r.materialize(op, dialect, folded):
		return false
	}
	r.fired(op.Name() + " (fold)")
	return true
}

func callFold(hook func(*ir.Op) []ir.Folded, op *ir.Op) (folded []ir.Folded) {
	if hook == nil || tensor.Try(func() { folded = hook(op) }) != nil {
		return nil
	}
	return folded
}

func moveConstantsLast(op *ir.Op) bool {
	rank := func(v *ir.Value) int {
		if v.Op() != nil && v.Op().Has(ir.ConstantLike) {
			return 1
		}
		return 0
	}
	for i := 1; i < op.NumIn(); i++ {
		if rank(op.In(i-1)) > rank(op.In(i)) {
			operands := op.Ins()
			slices.SortStableFunc(operands, func(a, b *ir.Value) int { return rank(a) - rank(b) })
			op.SetIns(operands...)
			return true
		}
	}
	return false
}

func (r *Rewriter) materialize(op *ir.Op, dialect *ir.Dialect, folded []ir.Folded) bool {
	r.Before(op)
	r.made = r.made[:0]
	values := make([]*ir.Value, len(folded))
	for i, f := range folded {
		if values[i] = f.Value; f.Value == nil && dialect != nil && dialect.Constant != nil {
			values[i] = dialect.Constant(&r.Builder, f.Attr, op.Out(i).Type)
		}
		if values[i] == nil {
			r.discardMade()
			return false
		}
	}
	return r.ReplaceWith(op, values...)
}
