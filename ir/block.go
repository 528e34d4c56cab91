package ir

import (
	"iter"
	"slices"
)

// Region is the blocks that an op holds; the first is the entry.
type Region struct {
	Blocks []*Block // added through NewBlock or Append
	op     *Op
}

// Block is a list of ops, with arguments.
type Block struct {
	Args    []*Value // added through AddArg
	ArgLocs []Loc

	region      *Region
	first, last *Op
	ordered     bool
}

// Op returns the op that holds r.
func (r *Region) Op() *Op { return r.op }

// Entry returns the first block, or nil.
func (r *Region) Entry() *Block {
	if len(r.Blocks) == 0 {
		return nil
	}
	return r.Blocks[0]
}

// Append adds a block that is in no region.
func (r *Region) Append(b *Block) {
	b.region = r
	r.Blocks = append(r.Blocks, b)
}

// NewBlock adds a block that has arguments of the given types.
func (r *Region) NewBlock(args ...*Type) *Block {
	b := &Block{}
	for _, t := range args {
		b.AddArg(t, Loc{})
	}
	r.Append(b)
	return b
}

// Take moves all of another region's blocks to the end of r.
func (r *Region) Take(other *Region) {
	for _, b := range other.Blocks {
		r.Append(b)
	}
	other.Blocks = nil
}

// Contains reports whether b is in r, at any depth.
func (r *Region) Contains(b *Block) bool {
	for ; b != nil && b.region != nil; b = b.region.op.Block() {
		if b.region == r {
			return true
		}
	}
	return false
}

// Region returns the region that holds b.
func (b *Block) Region() *Region { return b.region }

// Parent returns the op that holds b, or nil.
func (b *Block) Parent() *Op {
	if b == nil || b.region == nil {
		return nil
	}
	return b.region.op
}

// First returns the first op, or nil.
func (b *Block) First() *Op { return b.first }

// Last returns the last op, usually a terminator, or nil.
func (b *Block) Last() *Op { return b.last }

// Ops yields the ops in order. The one yielded may be erased or moved.
func (b *Block) Ops() iter.Seq[*Op] {
	return func(yield func(*Op) bool) {
		for op := b.first; op != nil; {
			next := op.next
			if !yield(op) {
				return
			}
			op = next
		}
	}
}

// AddArg adds an argument.
func (b *Block) AddArg(t *Type, at Loc) *Value {
	v := &Value{Type: t, block: b, index: int32(len(b.Args))}
	b.Args, b.ArgLocs = append(b.Args, v), append(b.ArgLocs, at)
	return v
}

// EraseArg removes an argument that is not used.
func (b *Block) EraseArg(i int) {
	b.Args, b.ArgLocs = slices.Delete(b.Args, i, i+1), slices.Delete(b.ArgLocs, i, i+1)
	for _, v := range b.Args[i:] {
		v.index--
	}
}

// Insert puts op before another op of b, or at the end if before is nil.
// An op that is in a block is moved.
func (b *Block) Insert(op, before *Op) {
	if op == before {
		return
	}
	op.Detach()
	op.block, op.next, b.ordered = b, before, false
	if before == nil {
		op.prev, b.last = b.last, op
	} else {
		op.prev, before.prev = before.prev, op
	}
	if op.prev == nil {
		b.first = op
	} else {
		op.prev.next = op
	}
}

// Block returns the block that op is in; nil if there is none, or op is nil.
func (op *Op) Block() *Block {
	if op == nil {
		return nil
	}
	return op.block
}

// Parent returns the op that holds op, or nil.
func (op *Op) Parent() *Op { return op.block.Parent() }

// Next returns the op after op in its block, or nil.
func (op *Op) Next() *Op { return op.next }

// Prev returns the op before op in its block, or nil.
func (op *Op) Prev() *Op { return op.prev }

// MoveBefore puts op just before other.
func (op *Op) MoveBefore(other *Op) { other.block.Insert(op, other) }

// Before reports whether op comes before another op of its block.
// The first call after an insertion numbers the whole block.
func (op *Op) Before(other *Op) bool {
	if b := op.block; !b.ordered {
		n := int32(0)
		for o := b.first; o != nil; o = o.next {
			o.order, n = n, n+1
		}
		b.ordered = true
	}
	return op.order < other.order
}

// Detach takes op out of its block, and leaves its operands and uses as they are.
func (op *Op) Detach() {
	b := op.block
	if b == nil {
		return
	}
	if op.prev == nil {
		b.first = op.next
	} else {
		op.prev.next = op.next
	}
	if op.next == nil {
		b.last = op.prev
	} else {
		op.next.prev = op.prev
	}
	op.block, op.prev, op.next = nil, nil, nil
}

// Erase deletes op, whose results must be unused, and all that it holds.
func (op *Op) Erase() {
	op.WalkPost((*Op).dropOperands)
	op.Detach()
}

// ReplaceWith gives each use of a result to the matching value, and erases op.
func (op *Op) ReplaceWith(values ...*Value) {
	for i := range op.results {
		op.results[i].ReplaceUses(values[i])
	}
	op.Erase()
}

// AddRegion gives op one more region; a new, empty one if r is nil.
func (op *Op) AddRegion(r *Region) *Region {
	if r == nil {
		r = &Region{}
	}
	r.op = op
	op.Regions = append(op.Regions, r)
	return r
}

// Body returns the entry block of op's first region, or nil.
func (op *Op) Body() *Block {
	if len(op.Regions) == 0 {
		return nil
	}
	return op.Regions[0].Entry()
}

// Walk yields op and then all that it holds, each op before its contents.
// The one yielded may be erased, and its contents are then left out.
func (op *Op) Walk() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { op.walk(yield) }
}

func (op *Op) walk(yield func(*Op) bool) bool {
	attached := op.block != nil
	if !yield(op) {
		return false
	}
	if attached && op.block == nil {
		return true
	}
	for _, r := range op.Regions {
		for _, b := range r.Blocks {
			for inner := range b.Ops() {
				if !inner.walk(yield) {
					return false
				}
			}
		}
	}
	return true
}

// WalkPost visits all that op holds and then op, each op after its contents.
// The one visited may be erased.
func (op *Op) WalkPost(visit func(*Op)) {
	for _, r := range op.Regions {
		for _, b := range r.Blocks {
			for inner := range b.Ops() {
				inner.WalkPost(visit)
			}
		}
	}
	visit(op)
}

// Yields returns the types that the last op of a region of one block takes; for any other region, nil.
func (r *Region) Yields() []*Type {
	if len(r.Blocks) != 1 || r.Entry().last == nil {
		return nil
	}
	return TypesOf(r.Entry().last.Ins())
}
