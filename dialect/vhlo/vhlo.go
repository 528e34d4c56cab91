// Package vhlo is the versioned form of StableHLO, as far as TFLite's exporter
// and importer speak it. Its ops pass through unverified.
package vhlo

import "github.com/assay/assay/ir"

// Dialect is vhlo.
var Dialect = &ir.Dialect{Name: "vhlo", Open: true, Ops: [][]*ir.OpDef{{Constant, Return, rngBitGenerator}}, ParseAttr: parseAttr}

// Constant is a constant; its value is an [Attr].
var Constant = &ir.OpDef{Name: "vhlo.constant_v1", Traits: ir.Pure, Out: []ir.Port{{Name: "output"}}, Attrs: []ir.AttrDef{{Name: "value"}}}

// Return ends a region.
var Return = &ir.OpDef{Name: "vhlo.return_v1", Traits: ir.Pure | ir.Terminator | ir.ReturnLike, In: []ir.Port{{Name: "results", Arity: ir.Variadic}}}

var rngBitGenerator = &ir.OpDef{
	Name:   "vhlo.rng_bit_generator_v1",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "initial_state"}},
	Out:    []ir.Port{{Name: "output_state"}, {Name: "output"}},
	Attrs:  []ir.AttrDef{{Name: "rng_algorithm"}},
	Syntax: &ir.Syntax{ResultName: func(op *ir.Op, i int) string { return op.Def.Out[i].Name }},
}

// Op returns the kind of op that is the first version of a StableHLO one, such as "add".
func Op(name string) *ir.OpDef {
	name = "vhlo." + name + "_v1"
	if def := Dialect.Lookup(name); def != nil {
		return def
	}
	return ir.UndeclaredOp(name)
}

// Attr is a builtin attribute in vhlo's spelling, such as #vhlo.integer_v1<1 : i64>.
type Attr struct{ Plain ir.Attr }

// Plain returns the builtin attribute that a stands for; a itself if it is not vhlo's.
func Plain(a ir.Attr) ir.Attr {
	if v, ok := a.(Attr); ok {
		return v.Plain
	}
	return a
}

// AppendTo implements [ir.Attr].
func (a Attr) AppendTo(b []byte) []byte {
	word := "tensor"
	switch plain := a.Plain.(type) {
	case ir.EnumAttr:
		return ir.EnumAttr{Dialect: "vhlo", Name: plain.Name + "_v1", Value: plain.Value}.AppendTo(b)
	case ir.ArrayAttr:
		items := make(ir.ArrayAttr, len(plain))
		for i, e := range plain {
			items[i] = Attr{e}
		}
		return append(items.AppendTo(append(b, "#vhlo.array_v1<"...)), '>')
	case ir.Dict:
		b = append(b, "#vhlo.dict_v1<{"...)
		for i, e := range plain {
			if i > 0 {
				b = append(b, ", "...)
			}
			b = Attr{e.Value}.AppendTo(append(Attr{ir.StringAttr(e.Name)}.AppendTo(b), " = "...))
		}
		return append(b, "}>"...)
	case ir.BoolAttr:
		word = "bool"
	case ir.IntAttr:
		word = "integer"
	case ir.FloatAttr:
		word = "float"
	case ir.StringAttr:
		word = "string"
	}
	return append(a.Plain.AppendTo(append(b, "#vhlo."+word+"_v1<"...)), '>')
}

func parseAttr(p ir.Parser, word string) ir.Attr {
	var plain ir.Attr
	switch word {
	case "bool_v1", "integer_v1", "float_v1", "string_v1", "tensor_v1":
		p.Expect("<")
		plain = p.Attr()
	case "array_v1":
		items := ir.ArrayAttr{}
		p.Expect("<")
		p.List("[", "]", func() { items = append(items, Plain(p.Attr())) })
		plain = items
	case "dict_v1":
		var entries []ir.NamedAttr
		p.Expect("<")
		p.List("{", "}", func() {
			at := p.Offset()
			name, ok := Plain(p.Attr()).(ir.StringAttr)
			if !ok {
				p.FailAt(at, "expected a string as the key")
			}
			p.Expect("=")
			entries = append(entries, ir.Named(string(name), Plain(p.Attr())))
		})
		plain = ir.NewDict(entries...)
	case "comparison_direction_v1", "comparison_type_v1", "precision_v1", "rng_algorithm_v1", "api_version_v1":
		return Attr{ir.EnumAttr{Dialect: "stablehlo", Name: word[:len(word)-len("_v1")], Value: p.Word()}}
	default:
		return nil
	}
	p.Expect(">")
	return Attr{plain}
}
