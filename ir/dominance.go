package ir

import "slices"

// verifyReach checks that operand i is defined where op can see it.
func (v *verifier) verifyReach(op *Op, i int) error {
	value := op.In(i)
	if value == nil {
		return op.Loc.Errorf("null operand found")
	}
	home := value.Block()
	user := op
	for home != nil && user != nil && user.block != nil && user.block.region != home.region {
		if user = user.Parent(); user != nil && user.Has(Isolated) {
			return user.Loc.Errorf("'%s' op using value defined outside the region", op.Name())
		}
	}
	if home == nil || user.Block() == nil || !v.reaches(value, user) {
		return op.Loc.Errorf("operand #%d does not dominate this use", i).WithNote(value.Loc(), "operand defined here")
	}
	return nil
}

// reaches reports whether value is available at an op of its own region.
func (v *verifier) reaches(value *Value, user *Op) bool {
	home := value.Block()
	if home != user.block {
		return v.doms.dominates(home, user.block)
	}
	if value.op == nil || value.op.Before(user) {
		return true
	}
	return len(home.region.Blocks) == 1 && home.Parent().Has(GraphRegions|Undeclared)
}

// dominators holds the dominator trees of the regions asked about so far.
type dominators map[*Block]*domNode

type domNode struct {
	post  int // position in postorder; an entry's is the highest
	idom  *domNode
	preds []*domNode
}

// dominates reports whether every path to b passes a. No path leads to an unreachable block.
func (d *dominators) dominates(a, b *Block) bool {
	entry := a.region.Entry()
	if a == entry {
		return true
	}
	if *d == nil {
		*d = dominators{}
	}
	if (*d)[entry] == nil {
		d.build(entry)
	}
	above, n := (*d)[a], (*d)[b]
	if above == nil || n == nil {
		return n == nil
	}
	for n.post < above.post {
		n = n.idom
	}
	return n == above
}

// build finds immediate dominators by iterating in reverse postorder to a fixed point.
func (d dominators) build(entry *Block) {
	var order []*domNode
	var visit func(b *Block) *domNode
	visit = func(b *Block) *domNode {
		if d[b] != nil {
			return d[b]
		}
		n := &domNode{}
		d[b] = n
		if b.last != nil {
			for _, to := range b.last.Successors() {
				next := visit(to)
				next.preds = append(next.preds, n)
			}
		}
		n.post, order = len(order), append(order, n)
		return n
	}
	root := visit(entry)
	root.idom = root
	for changed := true; changed; {
		changed = false
		for _, n := range slices.Backward(order[:root.post]) {
			var idom *domNode
			for _, p := range n.preds {
				if p.idom != nil {
					idom = commonDominator(idom, p)
				}
			}
			changed, n.idom = changed || n.idom != idom, idom
		}
	}
}

func commonDominator(a, b *domNode) *domNode {
	for a != nil && a != b {
		if a.post < b.post {
			a = a.idom
		} else {
			b = b.idom
		}
	}
	return b
}
