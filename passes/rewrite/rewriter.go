package rewrite

import (
	"errors"
	"runtime"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/tensor"
)

// Rewriter is how a rule changes IR, so that the driver knows what to look at again.
// When a rule starts, new ops go just before its root, with the root's location.
// The methods that finish a rewrite return true, for the rule to return.
type Rewriter struct {
	ir.Builder
	// Ctx gives the pass's options.
	Ctx *passes.Context

	set     *Set
	scope   *ir.Op
	work    worklist
	made    []*ir.Op // by the rule being tried
	history history
	err     error
}

func (s *Set) rewriter(c *passes.Context, scope *ir.Op) *Rewriter {
	s.once.Do(s.index)
	c.WillTry(s.names)
	r := &Rewriter{Ctx: c, set: s, scope: scope}
	r.Made = func(op *ir.Op) {
		r.made = append(r.made, op)
		r.enqueue(op)
	}
	return r
}

// Const makes an arith.constant.
func (r *Rewriter) Const(value ir.Attr) *ir.Value {
	return r.Constant(r.Ctx.Dialects.Lookup("arith.constant"), value)
}

// Replace replaces op by an op of another kind that has the same result types.
func (r *Rewriter) Replace(op *ir.Op, def *ir.OpDef, operands ...*ir.Value) bool {
	return r.ReplaceOp(op, def, nil, operands...)
}

// ReplaceOp is [Rewriter.Replace] with attributes.
func (r *Rewriter) ReplaceOp(op *ir.Op, def *ir.OpDef, attrs ir.Dict, operands ...*ir.Value) bool {
	if op.NumOut() == 1 {
		return r.ReplaceWith(op, r.NewWith(def, op.Type(), attrs, operands...))
	}
	return r.ReplaceWith(op, r.Op(def, ir.TypesOf(op.Outs()), operands, attrs).Outs()...)
}

// ReplaceWith replaces op's results by values, and erases it.
func (r *Rewriter) ReplaceWith(op *ir.Op, values ...*ir.Value) bool {
	for i := range op.NumOut() {
		r.ReplaceUses(op.Out(i), values[i])
	}
	return r.Erase(op)
}

// ReplaceUses makes every use of one value a use of another.
func (r *Rewriter) ReplaceUses(old, by *ir.Value) bool {
	for use := range old.Uses() {
		use.Set(by)
		r.enqueue(use.User())
	}
	return true
}

// SetIn changes one of op's operands.
func (r *Rewriter) SetIn(op *ir.Op, i int, v *ir.Value) bool {
	op.SetIn(i, v)
	return r.Changed(op)
}

// Changed says that the rule changed op in place.
func (r *Rewriter) Changed(op *ir.Op) bool {
	r.enqueue(op)
	return true
}

// Erase deletes an op whose results are unused.
func (r *Rewriter) Erase(op *ir.Op) bool {
	if block, before := r.Point(); before == op {
		r.SetPoint(block, op.Next())
	}
	op.WalkPost(func(gone *ir.Op) {
		for i := range gone.NumIn() {
			if v := gone.In(i); v != nil && v.Op() != nil && hasFewUsers(v, gone) {
				r.enqueue(v.Op())
			}
		}
		r.work.remove(gone)
	})
	op.Erase()
	return true
}

// hasFewUsers reports whether v has at most one user besides leaving. Only
// then can its op become dead, or fusible, by that one's going. It guesses yes
// for an op that takes v very many times, since it is asked once for each.
func hasFewUsers(v *ir.Value, leaving *ir.Op) bool {
	var other *ir.Op
	patience := 64
	for use := range v.Uses() {
		if patience--; patience < 0 {
			break
		}
		if user := use.User(); user != leaving && user != other {
			if other != nil {
				return false
			}
			other = user
		}
	}
	return true
}

// Fail ends the pass with an error. It returns false, for the rule to return.
func (r *Rewriter) Fail(err error) bool {
	r.err = errors.Join(r.err, err)
	return false
}

// tryRules applies the first rule that fits op. A rule whose arithmetic on
// constants cannot be done, say for their size, does not fit.
func (r *Rewriter) tryRules(op *ir.Op) (applied bool) {
	rules := r.set.rulesFor(op.Def)
	for i := 0; i < len(rules) && !applied; i++ {
		failed := tensor.Try(func() {
			for ; i < len(rules) && r.err == nil; i++ {
				r.Before(op)
				r.made = r.made[:0]
				if applied = rules[i].Apply(r, op); applied {
					r.fired(rules[i].Name)
					return
				}
				r.discardMade()
			}
		})
		if failed != nil {
			r.discardMade()
			if tripped, ok := errors.AsType[runtime.Error](failed); ok {
				return r.Fail(op.Errorf("cannot be rewritten by rule %s, which does not expect its attributes or its type %v: %v",
					rules[i].Name, ir.Function(ir.TypesOf(op.Ins()), ir.TypesOf(op.Outs())), tripped))
			}
		}
	}
	return applied
}

func (r *Rewriter) discardMade() {
	for _, op := range slices.Backward(r.made) {
		if op.Block() != nil && op.Unused() {
			op.WalkPost(r.work.remove)
			op.Erase()
		}
	}
}
