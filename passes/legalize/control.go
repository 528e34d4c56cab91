package legalize

import (
	"slices"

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
		legalizeLoops(module)
		return nil
	},
}

func legalizeLoops(module *ir.Op) {
	symbols := module.Symbols()
	for inner := range module.Walk() {
		if inner != module && inner.Has(ir.SymbolTable) {
			legalizeLoops(inner)
		} else if inner.Is(tf.While) {
			legalizeWhile(inner, symbols)
		}
	}
}

func legalizeWhile(op *ir.Op, symbols ir.Symbols) {
	var b ir.Builder
	loop := b.Before(op).Op(tfl.While, ir.TypesOf(op.Outs()), op.Ins(), ir.NewDict(ir.Named("is_stateless", op.Attr("is_stateless"))))
	for i, f := range [...]*ir.Op{symbols[op.Str("cond")], symbols[op.Str("body")]} {
		block := loop.Regions[i].NewBlock(f.Signature().In...)
		yieldCall(b.AtEnd(block), f, block.Args)
		f.SetAttr("sym_visibility", ir.StringAttr("private"))
	}
	op.ReplaceWith(loop.Outs()...)
}

// yieldCall ends a region by calling f and yielding its results.
func yieldCall(b *ir.Builder, f *ir.Op, args []*ir.Value) {
	call := b.Op(std.Call, f.Signature().Out, args, ir.NewDict(ir.Named("callee", ir.SymbolAttr(f.Symbol()))))
	b.Op(tfl.Yield, nil, call.Outs(), nil)
}

// Regions is -tfl-legalize-tf-regions.
var Regions = &passes.Pass{
	Name: "tfl-legalize-tf-regions",
	Doc:  "replace tf.WhileRegion by tfl.while, and tf.IfRegion by tfl.if",
	Run: func(_ *passes.Context, f *ir.Op) error {
		f.WalkPost(func(op *ir.Op) {
			if op.Is(tf.IfRegion) {
				takeOverRegions(op, tfl.If, nil)
			} else if op.Is(tf.WhileRegion) && op.Body().Last().NumIn() == 1 {
				takeOverRegions(op, tfl.While, ir.NewDict(ir.Named("is_stateless", op.Attr("is_stateless"))))
			}
		})
		return nil
	},
}

func takeOverRegions(op *ir.Op, def *ir.OpDef, attrs ir.Dict) {
	var b ir.Builder
	made := b.Before(op).Op(def, ir.TypesOf(op.Outs()), op.Ins(), attrs)
	for i, r := range made.Regions {
		r.Take(op.Regions[i])
		yield := r.Entry().Last()
		b.Before(yield).Op(tfl.Yield, nil, yield.Ins(), nil)
		yield.Erase()
	}
	op.ReplaceWith(made.Outs()...)
}

// CallOnce is -tfl-insert-call-once-op.
var CallOnce = &passes.Pass{
	Name:   "tfl-insert-call-once-op",
	Doc:    "start each entry function with a tfl.call_once of each session initializer",
	Scope:  passes.WholeModule,
	Alters: "has entry functions run the initializers themselves",
	Run:    insertCallOnce,
}

func insertCallOnce(_ *passes.Context, module *ir.Op) error {
	var initializers []string
	for op := range module.Body().Ops() {
		if op.Is(tf.SessionInitializer) {
			op.SymbolUses(func(name string) { initializers = append(initializers, name) })
		}
	}
	for _, f := range module.Functions() {
		if f.Attr("tf.entry_function") == nil || slices.Contains(initializers, f.Symbol()) {
			continue
		}
		b := ir.Builder{Loc: f.Loc}
		b.AtStart(f.Body())
		for _, name := range initializers {
			b.Op(tfl.CallOnce, nil, nil, ir.Dict{ir.Named("session_init_function", ir.StringAttr(name))})
		}
	}
	return nil
}
