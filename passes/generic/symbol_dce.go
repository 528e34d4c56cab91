package generic

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// SymbolDCE is -symbol-dce.
var SymbolDCE = &passes.Pass{
	Name:  "symbol-dce",
	Doc:   "delete private symbols that nothing public uses",
	Scope: passes.WholeModule,
	Run: func(_ *passes.Context, module *ir.Op) error {
		for op := range module.Walk() {
			if op.Has(ir.SymbolTable) && op.Body() != nil {
				// What a nested module marks "nested" may be used from outside it.
				KeepReachable(op, func(sym *ir.Op) bool {
					return sym.Public() || op != module && sym.Str("sym_visibility") == "nested"
				})
			}
		}
		return nil
	},
}

// KeepReachable deletes the symbols of a module that neither a root nor any other op of it uses.
func KeepReachable(module *ir.Op, isRoot func(symbol *ir.Op) bool) {
	symbols := module.Symbols()
	live := map[*ir.Op]bool{}
	var pending []*ir.Op
	reach := func(op *ir.Op) {
		if op != nil && !live[op] {
			live[op], pending = true, append(pending, op)
		}
	}
	reachNamed := func(name string) { reach(symbols[name]) }
	module.SymbolUses(reachNamed)
	for op := range module.Body().Ops() {
		if op.Symbol() == "" || !op.Unused() || isRoot(op) {
			reach(op)
		}
	}
	for i := 0; i < len(pending); i++ {
		for op := range pending[i].Walk() {
			op.SymbolUses(reachNamed)
		}
	}
	for op := range module.Body().Ops() {
		if !live[op] {
			op.Erase()
		}
	}
}
