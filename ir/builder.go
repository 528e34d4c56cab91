package ir

// Builder makes ops. The zero value makes them in no block.
type Builder struct {
	Loc Loc // given to new ops
	// Made, if set, is told of each new op.
	Made func(*Op)

	block  *Block
	before *Op

	ops    slab[Op]
	uses   slab[Use]
	values slab[Value]
}

// slab hands out parts of ever larger arrays, so that a big module costs few
// allocations and a small one little memory.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(n int) []T {
	if n > len(s.free) {
		s.size = min(2*s.size+4, 512)
		s.free = make([]T, max(n, s.size))
	}
	part := s.free[:n:n]
	s.free = s.free[n:]
	return part
}

// Before makes new ops go just before op, with its location. It returns b.
func (b *Builder) Before(op *Op) *Builder {
	b.block, b.before, b.Loc = op.block, op, op.Loc
	return b
}

// After makes new ops go after op, in the order made, with its location. It returns b.
func (b *Builder) After(op *Op) *Builder {
	b.block, b.before, b.Loc = op.block, op.next, op.Loc
	return b
}

// AtStart makes new ops go before those now in block. It returns b.
func (b *Builder) AtStart(block *Block) *Builder {
	b.block, b.before = block, block.first
	return b
}

// AtEnd makes new ops go at the end of block; in none if it is nil. It returns b.
func (b *Builder) AtEnd(block *Block) *Builder {
	b.block, b.before = block, nil
	return b
}

// Point returns where new ops go: in block, before an op or at the end.
func (b *Builder) Point() (block *Block, before *Op) { return b.block, b.before }

// SetPoint returns to a place that Point gave.
func (b *Builder) SetPoint(block *Block, before *Op) { b.block, b.before = block, before }

// Op makes an op. It keeps attrs, and adds the declared defaults that are always stored.
// Its declared regions are there, and empty.
func (b *Builder) Op(def *OpDef, results []*Type, operands []*Value, attrs Dict) *Op {
	op := b.Bare(def, results, operands, def.WithDefaults(attrs))
	for range def.Regions {
		op.AddRegion(nil)
	}
	return op
}

// Bare is like Op, but adds neither defaults nor regions.
func (b *Builder) Bare(def *OpDef, results []*Type, operands []*Value, attrs Dict) *Op {
	op := &b.ops.take(1)[0]
	op.Def, op.Attrs, op.Loc = def, attrs, b.Loc
	op.linkOperands(b.uses.take(len(operands)), operands)
	op.results = b.values.take(len(results))
	for i, t := range results {
		v := &op.results[i]
		v.Type, v.op, v.index = t, op, int32(i)
	}
	if b.block != nil {
		b.block.Insert(op, b.before)
	}
	if b.Made != nil {
		b.Made(op)
	}
	return op
}

// New makes an op that has one result and no attributes but its defaults, and
// returns the result. If typ is nil, it is inferred.
func (b *Builder) New(def *OpDef, typ *Type, operands ...*Value) *Value {
	return b.NewWith(def, typ, nil, operands...)
}

// NewWith is [Builder.New] with attributes.
func (b *Builder) NewWith(def *OpDef, typ *Type, attrs Dict, operands ...*Value) *Value {
	op := b.Op(def, []*Type{typ}, operands, attrs)
	if typ == nil {
		if types := op.InferTypes(); len(types) == 1 {
			typ = types[0]
		} else {
			typ = UnrankedTensor(operands[0].Type.Element())
		}
		op.results[0].Type = typ
	}
	return &op.results[0]
}

// Constant makes a constant op of kind def, and returns its result.
func (b *Builder) Constant(def *OpDef, value Attr) *Value {
	return b.NewWith(def, AttrType(value), Dict{{"value", value}})
}
