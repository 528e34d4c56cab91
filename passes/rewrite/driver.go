package rewrite

import (
	"slices"
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// Rules that go past either of these are taken to loop.
const (
	maxSweeps       = 100
	rewritesPerOp   = 50
	rewritesAtLeast = 20000
)

// Greedily applies the rules within scope, folding ops and deleting dead ones, until nothing changes.
func (s *Set) Greedily(c *passes.Context, scope *ir.Op) error {
	r := s.rewriter(c, scope)
	constants := constantPool{Rewriter: r}
	for sweep := 0; ; sweep++ {
		r.fill(&constants)
		if sweep == 0 {
			r.history.allow(len(r.work))
		}
		changed := false
		for op := r.work.pop(); op != nil && r.err == nil; op = r.work.pop() {
			if r.simplify(op) {
				changed = true
			}
		}
		switch {
		case r.err != nil || !changed:
			return r.err
		case sweep == maxSweeps:
			return r.looping()
		}
	}
}

// Convert visits each op within scope once, from first to last, and each op
// that a rule makes right after it is made. Like MLIR's dialect conversion it
// deletes no dead op and moves no constant. Unless the set is NoFold, an op
// that has rules of its own is folded instead where it can be.
func (s *Set) Convert(c *passes.Context, scope *ir.Op) error {
	r := s.rewriter(c, scope)
	for op := range scope.Walk() {
		r.enqueue(op)
	}
	r.work.reverseFrom(0)
	r.history.allow(len(r.work))
	for op := r.work.pop(); op != nil && r.err == nil; op = r.work.pop() {
		pending := len(r.work)
		if s.NoFold || s.byRoot[op.Def] == nil || !r.Fold(op) {
			r.tryRules(op)
		}
		r.work.reverseFrom(pending)
	}
	return r.err
}

// fill queues every op for a sweep, merging and hoisting constants on the way.
func (r *Rewriter) fill(constants *constantPool) {
	constants.reset()
	visit := func(op *ir.Op) {
		if op != r.scope && (r.set.NoHoist || !op.Has(ir.ConstantLike) || constants.keep(op)) {
			r.enqueue(op)
		}
	}
	if !r.set.TopDown {
		r.scope.WalkPost(visit)
		return
	}
	for op := range r.scope.Walk() {
		visit(op)
	}
	r.work.reverseFrom(0)
}

func (r *Rewriter) simplify(op *ir.Op) bool {
	if op.Dead() {
		return r.Erase(op)
	}
	return !r.set.NoFold && r.Fold(op) || r.tryRules(op)
}

// history counts rewrites, and remembers the last few.
type history struct {
	count, limit int
	recent       [32]string
}

func (h *history) allow(ops int) { h.limit = rewritesAtLeast + rewritesPerOp*ops }

func (r *Rewriter) fired(rule string) {
	h := &r.history
	h.recent[h.count%len(h.recent)] = rule
	if h.count++; h.count > h.limit {
		r.Fail(r.looping())
	} else if h.count%256 == 0 && r.Ctx.Err() != nil {
		r.Fail(r.Ctx.Err())
	}
	r.Ctx.Rewrote(rule, r.scope)
}

func (r *Rewriter) looping() error {
	names := slices.Compact(slices.Sorted(slices.Values(r.history.recent[:min(r.history.count, len(r.history.recent))])))
	return r.scope.Loc.Errorf("-%s does not converge; these rules keep firing: %s", r.Ctx.Pass.Name, strings.Join(names, ", "))
}
