package ir

import "slices"

// Mapping says what stands for each value in a copy.
type Mapping map[*Value]*Value

// Lookup returns what stands for v, which is v itself unless m says otherwise.
func (m Mapping) Lookup(v *Value) *Value {
	if other := m[v]; other != nil {
		return other
	}
	return v
}

// Clone returns a deep copy of op that is in no block.
func (op *Op) Clone() *Op { return new(Builder).Clone(op, Mapping{}) }

// Clone makes a deep copy of op whose operands are looked up in m, and adds its results to m.
func (b *Builder) Clone(op *Op, m Mapping) *Op {
	c := cloner{Builder: b, mapped: m}
	defer c.finish()
	return c.op(op)
}

// CloneRegion appends copies of from's blocks to to.
func (b *Builder) CloneRegion(to, from *Region, m Mapping) {
	c := cloner{Builder: b, mapped: m}
	defer c.finish()
	c.region(to, from)
}

// A cloner sets operands last, since in a graph or a loop a use may come before its definition.
type cloner struct {
	*Builder
	mapped Mapping
	blocks map[*Block]*Block
	pairs  [][2]*Op
}

func (c *cloner) op(from *Op) *Op {
	loc := c.Loc
	c.Loc = from.Loc
	var room [4]*Type
	types := room[:0]
	for i := range from.results {
		types = append(types, from.results[i].Type)
	}
	op := c.Bare(from.Def, types, nil, from.Attrs)
	c.Loc = loc
	for i := range from.results {
		c.mapped[from.Out(i)] = op.Out(i)
	}
	c.pairs = append(c.pairs, [2]*Op{op, from})
	for _, r := range from.Regions {
		c.region(op.AddRegion(nil), r)
	}
	return op
}

func (c *cloner) region(to, from *Region) {
	defer c.SetPoint(c.Point())
	for _, old := range from.Blocks {
		block := to.NewBlock()
		if len(from.Blocks) > 1 {
			if c.blocks == nil {
				c.blocks = map[*Block]*Block{}
			}
			c.blocks[old] = block
		}
		for i, arg := range old.Args {
			c.mapped[arg] = block.AddArg(arg.Type, old.ArgLocs[i])
		}
		c.AtEnd(block)
		for op := range old.Ops() {
			c.op(op)
		}
	}
}

func (c *cloner) finish() {
	for _, pair := range c.pairs {
		op, from := pair[0], pair[1]
		op.operands = c.uses.take(from.NumIn())
		for i := range op.operands {
			op.operands[i].user = op
			op.operands[i].Set(c.mapped.Lookup(from.In(i)))
		}
		if from.Rare == nil {
			continue
		}
		op.Rare = &Rare{slices.Clone(from.Rare.Successors), from.Rare.Properties}
		for i, old := range op.Rare.Successors {
			if block := c.blocks[old]; block != nil {
				op.Rare.Successors[i] = block
			}
		}
	}
}

// Redirect replaces the operands of op, and of all that it holds, by what they are mapped to.
func (m Mapping) Redirect(op *Op) {
	for inner := range op.Walk() {
		for i := range inner.NumIn() {
			if v := m[inner.In(i)]; v != nil {
				inner.SetIn(i, v)
			}
		}
	}
}
