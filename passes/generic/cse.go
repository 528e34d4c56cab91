// Package generic holds the passes that work on any dialect.
package generic

import (
	"hash/maphash"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// CSE is -cse.
var CSE = &passes.Pass{
	Name:  "cse",
	Doc:   "merge ops that compute the same thing, and delete dead ones",
	Scope: passes.AnyOp,
	Run: func(_ *passes.Context, op *ir.Op) error {
		m := merger{known: map[uint64]*ir.Op{}}
		m.regions(op)
		for _, gone := range m.dead {
			gone.Erase()
		}
		return nil
	},
}

var opSeed = maphash.MakeSeed()

type merger struct {
	known map[uint64]*ir.Op // the ops that dominate the one in hand
	added []uint64          // their keys, in order
	dead  []*ir.Op
}

// regions lets every block see what the entry block computed, which dominates it.
func (m *merger) regions(op *ir.Op) {
	for _, r := range op.Regions {
		outer := len(m.added)
		for i, b := range r.Blocks {
			entry := len(m.added)
			m.block(b)
			if i > 0 {
				m.forgetFrom(entry)
			}
		}
		m.forgetFrom(outer)
	}
}

func (m *merger) forgetFrom(n int) {
	for _, key := range m.added[n:] {
		delete(m.known, key)
	}
	m.added = m.added[:n]
}

func (m *merger) block(b *ir.Block) {
	for op := range b.Ops() {
		if op.Dead() {
			m.dead = append(m.dead, op)
			continue
		}
		if outer := m.known; len(op.Regions) > 0 && op.Has(ir.Isolated|ir.Undeclared) {
			m.known = map[uint64]*ir.Op{}
			m.regions(op)
			m.known = outer
		} else {
			m.regions(op)
		}
		if op.Pure() && !op.Has(ir.Terminator|ir.Random) {
			m.merge(op)
		}
	}
}

func (m *merger) merge(op *ir.Op) {
	key := maphash.Comparable(opSeed, op.Def) + ir.HashAttr(op.Attrs)
	for i := range op.NumOut() {
		key += maphash.Comparable(opSeed, op.Out(i).Type)
	}
	for i := range op.NumIn() {
		key += maphash.Comparable(opSeed, op.In(i))
	}
	for ; m.known[key] != nil; key++ {
		if twin := m.known[key]; ir.Equivalent(op, twin) {
			for i := range op.NumOut() {
				op.Out(i).ReplaceUses(twin.Out(i))
			}
			m.dead = append(m.dead, op)
			return
		}
	}
	m.known[key], m.added = op, append(m.added, key)
}
