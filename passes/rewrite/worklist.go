package rewrite

import (
	"slices"

	"github.com/assay/assay/ir"
)

// worklist is a stack that holds each op at most once. An op's Mark is its position plus one.
type worklist []*ir.Op

func (w worklist) holds(op *ir.Op) bool {
	i := int(op.Mark) - 1
	return 0 <= i && i < len(w) && w[i] == op
}

func (w *worklist) push(op *ir.Op) {
	if !w.holds(op) {
		*w = append(*w, op)
		op.Mark = int32(len(*w))
	}
}

func (w *worklist) remove(op *ir.Op) {
	if w.holds(op) {
		(*w)[op.Mark-1] = nil
	}
}

// pop returns nil once the list is empty. It skips ops that a rule erased behind the rewriter's back.
func (w *worklist) pop() *ir.Op {
	for n := len(*w); n > 0; n-- {
		op := (*w)[n-1]
		if *w = (*w)[:n-1]; op.Block() != nil && (op.NumIn() == 0 || op.In(0) != nil) {
			return op
		}
	}
	return nil
}

// reverseFrom turns over the part of the stack from position start.
func (w worklist) reverseFrom(start int) {
	slices.Reverse(w[start:])
	for i, op := range w[start:] {
		if op != nil {
			op.Mark = int32(start + i + 1)
		}
	}
}

// enqueue has the driver look at op, and at the ops around it, again.
func (r *Rewriter) enqueue(op *ir.Op) {
	outer := op
	for outer != nil && outer != r.scope {
		outer = outer.Parent()
	}
	for ; outer != nil && op != outer; op = op.Parent() {
		r.work.push(op)
	}
}
