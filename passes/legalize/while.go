package legalize

import (
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// While is -tfl-legalize-tf-while.
var While = &passes.Pass{
	Name:  "tfl-legalize-tf-while",
	Doc:   "replace tf.While by tfl.while, whose regions call its functions",
	Scope: passes.WholeModule,
	Run: func(_ *passes.Context, module *ir.Op) error {
		symbols := module.Symbols()
		for op := range module.Walk() {
			if op.Is(tf.While) {
				if err := legalizeWhile(op, symbols); err != nil {
					return err
				}
			}
		}
		return nil
	},
}

func legalizeWhile(op *ir.Op, symbols ir.Symbols) error {
	var functions [2]*ir.Op
	for i, role := range [...]string{"cond", "body"} {
		if functions[i] = symbols[op.Str(role)]; functions[i] == nil || !functions[i].Has(ir.FunctionLike) {
			return op.Errorf("%s refers to an undefined function : %s", role, op.Str(role))
		}
	}
	var b ir.Builder
	loop := b.Before(op).Op(tfl.While, ir.TypesOf(op.Outs()), op.Ins(), ir.NewDict(ir.Named("is_stateless", op.Attr("is_stateless"))))
	for i, f := range functions {
		block := loop.Regions[i].NewBlock(f.Signature().In...)
		yieldCall(b.AtEnd(block), f, block.Args)
		f.SetAttr("sym_visibility", ir.StringAttr("private"))
	}
	op.ReplaceWith(loop.Outs()...)
	return nil
}

// yieldCall ends a region by calling f and yielding its results.
func yieldCall(b *ir.Builder, f *ir.Op, args []*ir.Value) {
	call := b.Op(std.Call, f.Signature().Out, args, ir.NewDict(ir.Named("callee", ir.SymbolAttr(f.Symbol()))))
	b.Op(tfl.Yield, nil, call.Outs(), nil)
}
