package ir

import "slices"

// Equivalent reports whether two ops are the same but for their locations:
// in kind, attributes, types, operands and all that they hold. The operands of
// a Commutative op may be the other way round.
func Equivalent(a, b *Op) bool {
	var c comparison
	return c.ops(a, b) && !slices.ContainsFunc(c.assumed, func(pair [2]*Value) bool { return c.paired[pair[0]] != pair[1] })
}

// comparison pairs the values defined within two ops.
type comparison struct {
	paired  Mapping
	assumed [][2]*Value // used before their definitions, and so checked last
}

func (c *comparison) ops(a, b *Op) bool {
	if a.Def != b.Def || a.NumOut() != b.NumOut() || len(a.Regions) != len(b.Regions) ||
		!c.operands(a, b) || !a.Attrs.Equal(b.Attrs) || !sameRare(a, b) {
		return false
	}
	for i := range a.results {
		if a.results[i].Type != b.results[i].Type {
			return false
		}
		if c.paired != nil {
			c.paired[a.Out(i)] = b.Out(i)
		}
	}
	for i, r := range a.Regions {
		if !slices.EqualFunc(r.Blocks, b.Regions[i].Blocks, c.blocks) {
			return false
		}
	}
	return true
}

func (c *comparison) operands(a, b *Op) bool {
	n := a.NumIn()
	if n != b.NumIn() {
		return false
	}
	same := func(i, j int) bool { return c.paired.Lookup(a.In(i)) == b.In(j) }
	for i := range n {
		switch {
		case same(i, i):
		case n == 2 && a.Has(Commutative) && same(0, 1) && same(1, 0):
			return true
		case c.paired == nil || c.paired[a.In(i)] != nil:
			return false
		default:
			c.assumed = append(c.assumed, [2]*Value{a.In(i), b.In(i)})
		}
	}
	return true
}

func sameRare(a, b *Op) bool {
	if a.Rare == nil || b.Rare == nil {
		return a.Rare == b.Rare
	}
	return AttrEqual(a.Rare.Properties, b.Rare.Properties) &&
		slices.EqualFunc(a.Rare.Successors, b.Rare.Successors, func(x, y *Block) bool {
			return slices.Index(x.region.Blocks, x) == slices.Index(y.region.Blocks, y)
		})
}

func (c *comparison) blocks(a, b *Block) bool {
	if c.paired == nil {
		c.paired = Mapping{}
	}
	if !slices.EqualFunc(a.Args, b.Args, func(x, y *Value) bool { c.paired[x] = y; return x.Type == y.Type }) {
		return false
	}
	x, y := a.first, b.first
	for x != nil && y != nil && c.ops(x, y) {
		x, y = x.next, y.next
	}
	return x == nil && y == nil
}
