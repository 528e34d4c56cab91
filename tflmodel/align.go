package tflmodel

import (
	"hash/maphash"
	"slices"

	"github.com/assay/assay/flatbuf"
)

// Align gives a Twin to each subgraph, operator and tensor that is in both
// models. It goes first by what an operator computes and where it stands, and
// only then by names: converters number those, so one new operator shifts many.
// fingerprint must give equal numbers for equal contents of constant tensors.
func Align(a, b []*Graph, fingerprint func(*Tensor) uint64) {
	al := aligner{seed: maphash.MakeSeed(), fingerprint: fingerprint}
	pairBy(a, b, onlyUnique, func(g *Graph) uint64 { return al.text(g.Name) })
	pairBy(a, b, inOrder, func(g *Graph) uint64 {
		h := al.text(g.Name)
		for _, op := range g.Ops {
			h = mix(h, al.text(CodeName(op.Code)))
		}
		return h
	})
	pairBy(a, b, inOrder, func(*Graph) uint64 { return 1 })
	for _, g := range a {
		if g.Twin != nil {
			al.alignOps(g, g.Twin)
			al.alignTensors(g, g.Twin)
		}
	}
}

// Paired is a part of a model that [Align] can find in another.
type Paired[T any] struct {
	Twin *T // nil if the other model has no such part
}

func (p *Paired[T]) twin() **T { return &p.Twin } //nolint:unused // called through the constraint below, which the linter misses

type node[T any] interface {
	*T
	twin() **T
}

func free[T any, P node[T]](x P) bool { return x != nil && *x.twin() == nil }

// pair makes two things twins, if neither has one.
func pair[T any, P node[T]](x, y P) bool {
	ok := free(x) && free(y)
	if ok {
		*x.twin(), *y.twin() = y, x
	}
	return ok
}

// What pairBy does when several things have one key.
const (
	onlyUnique = true
	inOrder    = false
)

// pairBy pairs the free things whose keys are equal and not zero, and returns those of a.
func pairBy[T any, P node[T]](a, b []P, unique bool, key func(P) uint64) (paired []P) {
	var groups [2]map[uint64][]P
	for side, things := range [2][]P{a, b} {
		for _, x := range things {
			if free(x) {
				if groups[side] == nil {
					groups[side] = map[uint64][]P{}
				}
				k := key(x)
				groups[side][k] = append(groups[side][k], x)
			}
		}
	}
	for _, x := range a {
		if !free(x) {
			continue
		}
		k := key(x)
		if others := groups[1][k]; k != 0 && len(others) > 0 && (!unique || len(others)+len(groups[0][k]) == 2) {
			if groups[1][k] = others[1:]; pair(x, others[0]) {
				paired = append(paired, x)
			}
		}
	}
	return paired
}

func mix(h uint64, parts ...uint64) uint64 {
	for _, x := range parts {
		h = (h ^ h>>29 + x + 1) * 0x9E3779B97F4A7C15
	}
	return h ^ h>>32
}

// traits are hashes of an operator. They leave out floats, which a dump may have rounded.
type traits struct {
	kind  uint64 // its code
	local uint64 // and its options, constants and result types
	above uint64 // and all that it is computed from
	below uint64 // or all that is computed from it
	names uint64 // of its outputs
	peers uint64 // how many operators read each of its inputs
}

type aligner struct {
	seed        maphash.Seed
	fingerprint func(*Tensor) uint64
}

// text hashes a string; to zero, if it is empty.
func (al *aligner) text(s string) uint64 {
	if s == "" {
		return 0
	}
	return maphash.String(al.seed, s)
}

func (al *aligner) tensor(t *Tensor) uint64 {
	if t == nil {
		return 0
	}
	return mix(al.fingerprint(t), uint64(t.Int(TensorType)), al.text(t.Get(TensorShape).Text()))
}

func (al *aligner) localTraits(op *Op) *traits {
	h := &traits{kind: al.text(CodeName(op.Code))}
	h.local = h.kind
	if options := Options(op.Record); options != nil {
		for id, v := range options.Fields() {
			if f := &options.Object.Fields[id]; f.Kind <= flatbuf.Uint64 && !f.Vector && v.Bits() != f.Default && !NamesSubgraph(f) {
				h.local = mix(h.local, uint64(id), v.Bits())
			}
		}
	}
	for _, t := range op.Inputs {
		if t != nil && t.Data().Present() {
			h.local = mix(h.local, al.tensor(t))
		} else if t != nil {
			h.peers = mix(h.peers, uint64(len(t.Uses)))
		}
	}
	for _, t := range op.Outputs {
		if h.local = mix(h.local, al.tensor(t)); t != nil && t.Name != "" {
			h.names = mix(h.names, al.text(t.Name))
		}
	}
	return h
}

func (al *aligner) hashOps(g *Graph) {
	above := make([]uint64, len(g.Tensors))
	for i, t := range g.Inputs {
		if t != nil {
			above[t.Index] = mix(1, uint64(i))
		}
	}
	for _, op := range g.Ops {
		h := al.localTraits(op)
		op.traits, h.above = h, h.local
		for _, t := range op.Inputs {
			if t != nil {
				h.above = mix(h.above, above[t.Index])
			}
		}
		for slot, t := range op.Outputs {
			if t != nil {
				above[t.Index] = mix(h.above, uint64(slot))
			}
		}
	}
	for _, op := range slices.Backward(g.Ops) {
		below := op.traits.local
		for _, t := range op.Outputs {
			if t == nil || t.Producer != op {
				continue
			}
			var sum uint64 // so that the order of the uses does not count
			for _, use := range t.Uses {
				var user uint64
				if use.Op != nil {
					user = use.Op.traits.below
				}
				sum += mix(user, uint64(use.Slot))
			}
			below = mix(below, sum)
		}
		op.traits.below = below
	}
}

// alignOps pairs operators by ever weaker evidence.
func (al *aligner) alignOps(a, b *Graph) {
	al.hashOps(a)
	al.hashOps(b)
	type key = func(*traits) uint64
	by := func(unique bool, k key) {
		pairBy(a.Ops, b.Ops, unique, func(op *Op) uint64 { return k(op.traits) })
	}
	named := func(k key) key {
		return func(h *traits) uint64 { return min(h.names, 1) * mix(k(h), h.names) }
	}
	whole := func(h *traits) uint64 { return mix(h.above, h.below) }
	above := func(h *traits) uint64 { return h.above }
	amongPeers := func(h *traits) uint64 { return mix(h.above, h.peers) }
	below := func(h *traits) uint64 { return h.below }
	local := func(h *traits) uint64 { return h.local }
	kind := func(h *traits) uint64 { return h.kind }

	by(inOrder, named(whole))
	by(inOrder, whole)
	for _, k := range []key{named(below), named(amongPeers), below, above} {
		by(onlyUnique, k)
	}
	al.spread(a, b, local)
	for _, k := range []key{local, named(local)} {
		by(onlyUnique, k)
		al.spread(a, b, local)
	}
	al.spread(a, b, kind)
	by(onlyUnique, named(kind))
	al.spread(a, b, kind)
	by(inOrder, local)
	pairBy(a.Ops, b.Ops, onlyUnique, func(op *Op) uint64 { return place(op, a) })
}

// spread pairs the neighbours of twins, and theirs in turn, where their keys are equal.
func (al *aligner) spread(a, b *Graph, key func(*traits) uint64) {
	var work []*Op
	visited := map[*Tensor]bool{}
	across := func(xs, ys []*Tensor) {
		for i, x := range xs[:min(len(xs), len(ys))] {
			y := ys[i]
			if x == nil || y == nil {
				continue
			}
			if p, q := x.Producer, y.Producer; free(p) && free(q) && key(p.traits) == key(q.traits) && pair(p, q) {
				work = append(work, p)
			}
			if !visited[x] && !visited[y] {
				visited[x], visited[y] = true, true
				work = append(work, pairBy(users(x), users(y), inOrder, func(op *Op) uint64 { return key(op.traits) })...)
			}
		}
	}
	for _, op := range a.Ops {
		if op.Twin != nil {
			work = append(work, op)
		}
	}
	if len(work) == min(len(a.Ops), len(b.Ops)) {
		return
	}
	across(a.Outputs, b.Outputs)
	across(a.Inputs, b.Inputs)
	for i := 0; i < len(work); i++ {
		across(work[i].Inputs, work[i].Twin.Inputs)
		across(work[i].Outputs, work[i].Twin.Outputs)
	}
}

// users returns the free operators that read t, once each.
func users(t *Tensor) []*Op {
	var ops []*Op
	for _, use := range t.Uses {
		if free(use.Op) {
			ops = append(ops, use.Op)
		}
	}
	return slices.Compact(ops)
}

// place hashes the twins around an operator, so that one whose code was
// changed is found where it was. It is zero unless all that read it have twins.
func place(op *Op, first *Graph) uint64 {
	number := func(op *Op) uint64 {
		if op.Index < len(first.Ops) && first.Ops[op.Index] == op {
			return uint64(op.Index) + 1
		}
		return uint64(op.Twin.Index) + 1
	}
	var h uint64
	if len(op.Outputs) == 0 {
		return mix(3, uint64(BuiltinCode(op.Code)))
	}
	for _, t := range op.Outputs {
		if t == nil || t.Producer != op {
			continue
		}
		for _, use := range t.Uses {
			switch {
			case use.Op == nil:
				h += mix(1, uint64(use.Slot))
			case use.Op.Twin == nil:
				return 0
			default:
				h += mix(2, number(use.Op), uint64(use.Slot))
			}
		}
	}
	return h
}

// alignTensors pairs tensors by their roles, once the operators are paired.
func (al *aligner) alignTensors(a, b *Graph) {
	name := func(t *Tensor) uint64 { return al.text(t.Name) }
	bySlot := func(xs, ys []*Tensor, fit func(x, y *Tensor) bool) {
		for i, x := range xs[:min(len(xs), len(ys))] {
			if y := ys[i]; free(x) && free(y) && fit(x, y) {
				pair(x, y)
			}
		}
	}
	always := func(_, _ *Tensor) bool { return true }
	unwritten := func(x, y *Tensor) bool { return x.Producer == nil && y.Producer == nil }
	same := func(x, y *Tensor) bool { return unwritten(x, y) && al.tensor(x) == al.tensor(y) }

	pairBy(a.Inputs, b.Inputs, onlyUnique, name)
	pairBy(a.Inputs, b.Inputs, inOrder, func(*Tensor) uint64 { return 1 })
	for _, fit := range []func(x, y *Tensor) bool{same, unwritten} {
		for _, op := range a.Ops {
			if op.Twin != nil {
				bySlot(op.Outputs, op.Twin.Outputs, always)
				bySlot(op.Intermediates, op.Twin.Intermediates, always)
				bySlot(op.Inputs, op.Twin.Inputs, fit)
			}
		}
		bySlot(a.Outputs, b.Outputs, fit)
	}
	unwrittenBy := func(key func(*Tensor) uint64) func(*Tensor) uint64 {
		return func(t *Tensor) uint64 {
			if t.Producer != nil {
				return 0
			}
			return key(t)
		}
	}
	pairBy(a.Tensors, b.Tensors, inOrder, unwrittenBy(name))
	pairBy(a.Tensors, b.Tensors, inOrder, unwrittenBy(al.tensor))
}
