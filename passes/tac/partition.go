package tac

import (
	"container/heap"
	"slices"

	"github.com/assay/assay/ir"
)

// part is some ops of a block that run together, or one op that stays by itself.
type part struct {
	ops []*ir.Op
	// needs holds, for each kind, how many of its parts run before this one is done.
	needs []int

	last    int // where its last op was
	users   []*part
	waiting int // how many of its inputs are not placed yet
}

// partition divides a block. Each op joins the latest part of its kind, unless it needs that part's results
// by way of another. An op whose kind is "" stays by itself. The ops are then
// reordered so that each part is contiguous. It returns the parts of each kind, the kinds in order of appearance.
func partition(block *ir.Block, kindOf func(*ir.Op) string) [][]*part {
	var kinds []string
	var byKind [][]*part
	var all []*part
	var lastEffect *part
	partOf := map[*ir.Op]*part{}
	for position, op := range slices.Collect(block.Ops()) {
		var inputs []*part
		for inner := range op.Walk() {
			for i := range inner.NumIn() {
				if from := partOf[inner.In(i).Op()]; from != nil {
					inputs = append(inputs, from)
				}
			}
		}
		if !op.Pure() && lastEffect != nil {
			inputs = append(inputs, lastEffect)
		}
		p := &part{}
		if name := kindOf(op); name != "" {
			if !slices.Contains(kinds, name) {
				kinds, byKind = append(kinds, name), append(byKind, nil)
			}
			p = partFor(slices.Index(kinds, name), inputs, byKind)
		}
		if p.ops == nil {
			all = append(all, p)
		}
		p.ops, p.last, partOf[op] = append(p.ops, op), position, p
		for _, from := range inputs {
			if from != p {
				p.needs, p.waiting, from.users = latest(p.needs, from.needs), p.waiting+1, append(from.users, p)
			}
		}
		if !op.Pure() {
			lastEffect = p
		}
	}
	place(block, all)
	return byKind
}

// latest raises each entry of a to b's.
func latest(a, b []int) []int {
	a = append(a, make([]int, max(0, len(b)-len(a)))...)
	for kind, n := range b {
		a[kind] = max(a[kind], n)
	}
	return a
}

// partFor returns the latest part of a kind, if an op with these inputs can join it, and else starts another.
// The parts of one kind form a chain, so a count for each kind says all that a part depends on.
func partFor(kind int, inputs []*part, byKind [][]*part) *part {
	n, needs := len(byKind[kind]), make([]int, len(byKind))
	for _, from := range inputs {
		if n == 0 || from != byKind[kind][n-1] {
			needs = latest(needs, from.needs)
		}
	}
	// Parts may have grown, and come to need more, since those counts were taken.
	for before := []int(nil); !slices.Equal(before, needs); {
		before = slices.Clone(needs)
		for k, count := range before {
			if count > 0 {
				needs = latest(needs, byKind[k][count-1].needs)
			}
		}
	}
	if needs[kind] == n {
		needs[kind]++
		byKind[kind] = append(byKind[kind], &part{needs: needs})
	}
	return byKind[kind][len(byKind[kind])-1]
}

// place puts each part where its last op was, or as soon after as its inputs allow.
func place(block *ir.Block, all []*part) {
	var ready queue
	for _, p := range all {
		if p.waiting == 0 {
			heap.Push(&ready, p)
		}
	}
	for len(ready) > 0 {
		p := heap.Pop(&ready).(*part)
		for _, op := range p.ops {
			block.Insert(op, nil)
		}
		for _, user := range p.users {
			if user.waiting--; user.waiting == 0 {
				heap.Push(&ready, user)
			}
		}
	}
}

// queue is a heap of parts, the earliest on top.
type queue []*part

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].last < q[j].last }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(p any)        { *q = append(*q, p.(*part)) }

func (q *queue) Pop() any {
	p := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return p
}
