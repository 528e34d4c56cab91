package tac

import (
	"slices"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// FoldConstants is -tfl-fold-constants-to-subgraph. The argument stays, unused.
var FoldConstants = &passes.Pass{
	Name:    "tfl-fold-constants-to-subgraph",
	Doc:     "copy into each function the constants that all its callers pass",
	Scope:   passes.WholeModule,
	Options: []passes.Option{{Name: "fold-all-constants", Default: false, Doc: "copy weights too, not only 32-bit integers"}},
	Alters:  "fits each function, even a public one, to its calls",
	Run:     foldConstants,
}

func foldConstants(c *passes.Context, module *ir.Op) error {
	users := map[string][]*ir.Op{}
	for op := range module.Walk() {
		op.SymbolUses(func(name string) { users[name] = append(users[name], op) })
	}
	var b ir.Builder
	for _, fn := range module.Functions() {
		calls := users[fn.Symbol()]
		if len(calls) == 0 || slices.ContainsFunc(calls, func(op *ir.Op) bool { return !op.Is(std.Call) || op.NumIn() != len(fn.Body().Args) }) {
			continue
		}
		for i, arg := range fn.Body().Args {
			constant := calls[0].In(i).Op()
			differs := func(call *ir.Op) bool {
				other := call.In(i).Op()
				return !isConstant(other) || !ir.Equivalent(other, constant)
			}
			if (c.Bool("fold-all-constants") || arg.Type.Holds(ir.IsI32|ir.IsQ32)) && !arg.Unused() && !slices.ContainsFunc(calls, differs) {
				arg.ReplaceUses(b.AtStart(fn.Body()).Clone(constant, ir.Mapping{}).Out(0))
			}
		}
	}
	return nil
}
