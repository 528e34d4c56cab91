package std

import (
	"slices"
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Builtin is the dialect of the module.
var Builtin = &ir.Dialect{Name: "builtin", Ops: [][]*ir.OpDef{{Module, Cast}}}

// Module holds functions.
var Module = &ir.OpDef{
	Name:    "builtin.module",
	Traits:  ir.SymbolTable | ir.Isolated | ir.NoTerminator | ir.GraphRegions,
	Attrs:   []ir.AttrDef{{Name: "sym_name", Kind: ir.AnyString, Optional: true}, {Name: "sym_visibility", Kind: ir.AnyString, Optional: true}},
	Regions: 1,
	Syntax:  &ir.Syntax{Parse: parseModule, Print: printModule, DefaultDialect: "builtin"},
	Verify:  verifyModule,
}

// NewModule returns an empty module.
func NewModule(at ir.Loc) *ir.Op {
	module := (&ir.Builder{Loc: at}).Op(Module, nil, nil, nil)
	module.Regions[0].NewBlock()
	return module
}

func parseModule(p ir.Parser, s *ir.OpState) {
	if p.Peek() == '@' {
		s.Set("sym_name", ir.StringAttr(p.Symbol()))
	}
	p.KeywordAttrs(s)
	body := p.Region()
	if body.Entry() == nil {
		body.NewBlock()
	}
	s.Regions = append(s.Regions, body)
}

func printModule(p ir.Printer, op *ir.Op) {
	if op.Attr("sym_name") != nil {
		p.Text(" ")
		p.Symbol(op.Symbol())
	}
	p.KeywordAttrs(op.Attrs, "sym_name")
	p.Text(" ")
	p.Region(op.Regions[0], ir.HideEntryArgs)
}

func verifyModule(op *ir.Op) error {
	if len(op.Regions[0].Blocks) != 1 {
		return op.Errorf("region #0 ('bodyRegion') failed to verify constraint: region with 1 blocks")
	}
	if len(op.Body().Args) > 0 {
		return op.Errorf("region should have no arguments")
	}
	for _, e := range op.Attrs {
		if !strings.Contains(e.Name, ".") && op.Def.AttrDef(e.Name) == nil {
			return op.Errorf("can only contain attributes with dialect-prefixed names, found: '%s'", e.Name)
		}
	}
	return nil
}

// Cast gives values other types while a conversion is under way.
var Cast = &ir.OpDef{
	Name:   "builtin.unrealized_conversion_cast",
	Traits: ir.Pure | ir.Exact,
	In:     anyOperands,
	Out:    anyResults,
	Syntax: &ir.Syntax{Format: "(operands! ':' TYPE(operands))? 'to' TYPE(results) ATTRS"},
	Fold:   foldCast,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Results(slices.Clone(f.In)...) },
}

// foldCast drops a cast that changes nothing, or that undoes another.
func foldCast(op *ir.Op) []ir.Folded {
	sources, want := op.Ins(), ir.TypesOf(op.Outs())
	if len(sources) > 0 && !slices.Equal(ir.TypesOf(sources), want) {
		if inner := sources[0].From(op.Def); inner != nil && slices.Equal(inner.Outs(), sources) {
			sources = inner.Ins()
		}
	}
	if !slices.Equal(ir.TypesOf(sources), want) {
		return nil
	}
	var folded []ir.Folded
	for _, v := range sources {
		folded = append(folded, ir.Folded{Value: v})
	}
	return folded
}
