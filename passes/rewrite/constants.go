package rewrite

import "github.com/assay/assay/ir"

// constantPool gathers, during one sweep, one of each constant at the top of its function.
type constantPool struct {
	*Rewriter
	byKey map[constantKey]*ir.Op
	// top is, for each block, the last of the constants that it starts with.
	top map[*ir.Block]*ir.Op
}

type constantKey struct {
	home *ir.Block
	def  *ir.OpDef
	typ  *ir.Type
	hash uint64
}

func (p *constantPool) reset() {
	clear(p.byKey)
	clear(p.top)
}

// keep replaces op by an equal constant, or else hoists it and returns true.
func (p *constantPool) keep(op *ir.Op) bool {
	if p.byKey == nil {
		p.byKey, p.top = map[constantKey]*ir.Op{}, map[*ir.Block]*ir.Op{}
	}
	value := op.Out(0).Constant()
	key := constantKey{p.home(op), op.Def, op.Type(), ir.HashAttr(value)}
	if twin := p.byKey[key]; twin == nil {
		p.byKey[key] = op
	} else if ir.AttrEqual(twin.Out(0).Constant(), value) {
		p.ReplaceWith(op, twin.Out(0))
		return false
	}
	top := p.top[key.home]
	inPlace := op.Block() == key.home && op.Prev() == top
	if !inPlace {
		key.home.Insert(op, key.home.First())
	}
	if inPlace || top == nil {
		p.top[key.home] = op
	}
	return true
}

func (p *constantPool) home(op *ir.Op) *ir.Block {
	for parent := op.Parent(); parent != p.scope && !parent.Has(ir.Isolated|ir.Undeclared|ir.KeepsConstants); parent = op.Parent() {
		op = parent
	}
	return op.Block().Region().Entry()
}
