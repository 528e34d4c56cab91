package canonical

import (
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

// trimWhile lets a loop use from outside each value that it never changes, and
// stops carrying the values that nothing reads.
func trimWhile(r *rewrite.Rewriter, loop *ir.Op) bool {
	cond, body := loop.Regions[0].Entry(), loop.Regions[1].Entry()
	yield, n := body.Last(), loop.NumIn()
	if len(cond.Args) != n || len(body.Args) != n || yield.NumIn() != n || loop.NumOut() != n {
		return false
	}
	changed := false
	for i, start := range loop.Ins() {
		if arg := body.Args[i]; yield.In(i) == arg && standsFor(start, arg) && standsFor(start, cond.Args[i]) && !writesThrough(arg) {
			r.ReplaceUses(arg, start)
			r.ReplaceUses(cond.Args[i], start)
			if loop.Out(i).Type == start.Type {
				r.ReplaceUses(loop.Out(i), start)
			}
			changed = true
		}
	}
	var operands, yielded, results []*ir.Value
	var idle []int
	for i := range n {
		if cond.Args[i].Unused() && body.Args[i].Unused() && loop.Out(i).Unused() {
			idle = append(idle, i)
			continue
		}
		operands, yielded, results = append(operands, loop.In(i)), append(yielded, yield.In(i)), append(results, loop.Out(i))
	}
	if idle == nil {
		return changed
	}
	for _, i := range slices.Backward(idle) {
		cond.EraseArg(i)
		body.EraseArg(i)
	}
	yield.SetIns(yielded...)
	trimmed := r.Op(loop.Def, ir.TypesOf(results), operands, loop.Attrs)
	for i, region := range loop.Regions {
		trimmed.Regions[i].Take(region)
	}
	for i, v := range results {
		r.ReplaceUses(v, trimmed.Out(i))
	}
	return r.Erase(loop)
}

// writesThrough reports whether v is a resource that is not merely read.
// Carrying such a handle is what orders the loop among the other users.
func writesThrough(v *ir.Value) bool {
	return v.Type.Holds(ir.IsResource) && slices.ContainsFunc(v.Users(), func(user *ir.Op) bool {
		return !user.Has(ir.Terminator) && !user.Is(tf.ReadVariableOp)
	})
}

// standsFor reports whether every user of arg can take v instead. The ops of tf and tfl take any compatible shape.
func standsFor(v, arg *ir.Value) bool {
	return v.Type == arg.Type || ir.Refine(arg.Type, v.Type) == v.Type && !slices.ContainsFunc(arg.Users(), func(user *ir.Op) bool {
		return user.Def.Dialect() != "tf" && user.Def.Dialect() != "tfl"
	})
}
