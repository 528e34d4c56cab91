package numerics

import (
	"slices"
	"sync"

	"github.com/assay/assay/ir"
)

// pairing is a function and what it became.
type pairing struct {
	before, after *ir.Op // after is nil if it is gone
	// The symbols that each sees.
	beforeSymbols, afterSymbols ir.Symbols
	// called returns the names that the original module refers to.
	called func() map[string]bool
}

// pairUp matches functions by name. If that leaves one public function on each
// side they are matched too, since export renames the entry point to main.
func pairUp(before, after *ir.Op, only string) []pairing {
	spare := after.Functions()
	byName := make(map[string][]int, len(spare))
	for i, fn := range spare {
		byName[fn.Symbol()] = append(byName[fn.Symbol()], i)
	}
	var pairs []pairing
	var lost []int
	for _, fn := range before.Functions() {
		p := pairing{before: fn}
		if same := byName[fn.Symbol()]; len(same) > 0 {
			p.after, spare[same[0]], byName[fn.Symbol()] = spare[same[0]], nil, same[1:]
		} else if fn.Public() {
			lost = append(lost, len(pairs))
		} else {
			continue // inlined, or deleted as unused
		}
		pairs = append(pairs, p)
	}
	spare = slices.DeleteFunc(spare, func(fn *ir.Op) bool { return fn == nil || !fn.Public() })
	if len(lost) == 1 && len(spare) == 1 {
		pairs[lost[0]].after = spare[0]
	}
	pairs = slices.DeleteFunc(pairs, func(p pairing) bool { return only != "" && p.before.Symbol() != only })

	tables := map[*ir.Op]ir.Symbols{}
	symbols := func(fn *ir.Op) ir.Symbols {
		if fn == nil {
			return nil
		}
		if tables[fn.Parent()] == nil {
			tables[fn.Parent()] = fn.Symbols()
		}
		return tables[fn.Parent()]
	}
	called := sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		for op := range before.Walk() {
			op.SymbolUses(func(name string) { names[name] = true })
		}
		return names
	})
	for i := range pairs {
		p := &pairs[i]
		p.called = called
		p.beforeSymbols, p.afterSymbols = symbols(p.before), symbols(p.after)
	}
	return pairs
}

// reachable returns fn and the symbols that it uses, at any remove.
func reachable(fn *ir.Op, symbols ir.Symbols) []*ir.Op {
	all := []*ir.Op{fn}
	var seen map[*ir.Op]bool
	add := func(name string) {
		if sym := symbols[name]; sym != nil && sym != fn && !seen[sym] {
			if seen == nil {
				seen = map[*ir.Op]bool{}
			}
			seen[sym], all = true, append(all, sym)
		}
	}
	for i := 0; i < len(all); i++ {
		for op := range all[i].Walk() {
			op.SymbolUses(add)
		}
	}
	return all
}

func (p pairing) unchanged() bool {
	return ir.Equivalent(p.before, p.after) &&
		slices.EqualFunc(reachable(p.before, p.beforeSymbols)[1:], reachable(p.after, p.afterSymbols)[1:], ir.Equivalent)
}
