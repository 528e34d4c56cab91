package legalize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// RaiseCustomOps is -tfl-raise-custom-ops.
var RaiseCustomOps = &passes.Pass{
	Name:    "tfl-raise-custom-ops",
	Doc:     "wrap each tf op that is not declared in a tfl.custom_tf, out of the reach of other passes",
	Options: []passes.Option{{Name: "test-raise-tf-targets", Default: "", Doc: "more ops to wrap, with commas"}},
	Run:     raiseCustomOps,
}

func raiseCustomOps(c *passes.Context, f *ir.Op) error {
	targets := c.List("test-raise-tf-targets")
	var b ir.Builder
	f.WalkPost(func(op *ir.Op) {
		if !isTF(op) || !op.Has(ir.Undeclared) && !slices.Contains(targets, op.Name()) || op.Parent().Is(tfl.CustomTF) {
			return
		}
		wrapper := b.Before(op).Op(tfl.CustomTF, ir.TypesOf(op.Outs()), op.Ins(), op.Attrs)
		for i, v := range op.Outs() {
			v.ReplaceUses(wrapper.Out(i))
		}
		block := wrapper.Regions[0].NewBlock(ir.TypesOf(op.Ins())...)
		block.Insert(op, nil)
		op.SetIns(block.Args...)
		b.AtEnd(block).Op(tfl.Yield, nil, op.Outs(), nil)
	})
	return nil
}

// SplitMergedOperands is -tfl-split-merged-operands.
var SplitMergedOperands = &passes.Pass{
	Name:   "tfl-split-merged-operands",
	Doc:    "give each operand that an op overwrites a constant of its own",
	Alters: "keeps ops that overwrote one tensor from seeing each other's state",
	Run:    splitMergedOperands,
}

func splitMergedOperands(_ *passes.Context, f *ir.Op) error {
	taken := map[*ir.Value]bool{}
	var b ir.Builder
	for op := range f.Walk() {
		for _, i := range tfl.InfoOf(op.Def).Stateful {
			v := op.In(i)
			if !taken[v] {
				taken[v] = true
				continue
			}
			chain := []*ir.Op{v.Op()}
			if v.From(tfl.Dequantize) != nil {
				chain = []*ir.Op{v.Op().In(0).Op(), v.Op()}
			}
			if chain[0] == nil || chain[0].NumIn() > 0 {
				return op.Errorf("overwrites operand #%d, which is shared and is not a constant", i)
			}
			copies := ir.Mapping{}
			for _, source := range chain {
				b.Before(op).Clone(source, copies)
			}
			op.SetIn(i, copies[v])
		}
	}
	return nil
}

// TrimFunctions is -tfl-trim-funcs-tf.
var TrimFunctions = &passes.Pass{
	Name:    "tfl-trim-funcs-tf",
	Doc:     "delete the functions that are not listed, and name the first listed one main",
	Scope:   passes.WholeModule,
	Options: []passes.Option{{Name: "trim-funcs-allowlist", Default: "", Doc: "the functions to keep, with commas; all if empty"}},
	Alters:  "deletes and renames functions",
	Run:     trimFunctions,
}

func trimFunctions(c *passes.Context, module *ir.Op) error {
	kept := c.List("trim-funcs-allowlist")
	if len(kept) == 0 {
		return nil
	}
	symbols := module.Symbols()
	for name, op := range symbols {
		if op.Has(ir.FunctionLike) && !slices.Contains(kept, name) {
			op.Erase()
			delete(symbols, name)
		}
	}
	if first := symbols[kept[0]]; first != nil && !slices.Contains(kept, "main") {
		first.SetAttr("sym_name", ir.StringAttr("main"))
		delete(symbols, kept[0])
	}
	for op := range module.Walk() {
		missing := ""
		op.SymbolUses(func(name string) {
			if symbols[name] == nil {
				missing = name
			}
		})
		if missing != "" {
			return op.Errorf("refers to @%s, which was trimmed or renamed", missing)
		}
	}
	return nil
}
