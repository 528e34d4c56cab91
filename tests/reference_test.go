package tests

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/golden"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/builtin"
)

const generated = "Generated from the declarations by `ASSAY_UPDATE=1 go test ./tests -run Reference`.\n"

// TestReference holds the reference pages to the declarations that they are made from.
func TestReference(t *testing.T) {
	golden.Assert(t, []byte(passesPage()), "../docs/passes.md")
	golden.Assert(t, []byte(opsPage()), "../docs/ops.md")
}

func passesPage() string {
	var b strings.Builder
	b.WriteString("# Passes\n\n" + generated + "\nGive each to [`assay opt`](opt.md) as `-NAME`, or `-NAME='OPTION=VALUE ...'`.\n")
	for _, p := range slices.SortedFunc(slices.Values(builtin.Passes()), func(a, b *passes.Pass) int { return cmp.Compare(a.Name, b.Name) }) {
		fmt.Fprintf(&b, "\n## -%s\n\n%s%s.\n", p.Name, strings.ToUpper(p.Doc[:1]), p.Doc[1:])
		if p.Alters != "" {
			fmt.Fprintf(&b, "It %s, so a difference after it counts as unchecked.\n", p.Alters)
		}
		if len(p.Options) > 0 {
			b.WriteString("\n| Option | Default | |\n| --- | --- | --- |\n")
		}
		for _, o := range p.Options {
			doc := o.Doc
			if o.Choices != nil {
				doc += ": " + strings.Trim(strings.Join(o.Choices, ", "), ", ")
			}
			fmt.Fprintf(&b, "| `%s` | %v | %s |\n", o.Name, o.Default, doc)
		}
	}
	return b.String()
}

func opsPage() string {
	var b strings.Builder
	b.WriteString("# Ops\n\n" + generated + `
These ops are verified. Any other passes through in the generic form. An operand marked ? is optional, and one marked * variadic.
An op that does not run leaves its function [unchecked](numerics.md).
`)
	for _, d := range all.Dialects() {
		defs := slices.SortedFunc(slices.Values(slices.Concat(d.Ops...)), func(a, b *ir.OpDef) int { return cmp.Compare(a.Name, b.Name) })
		if len(defs) > 0 {
			fmt.Fprintf(&b, "\n## %s\n\n| Op | Operands | Attributes | Notes |\n| --- | --- | --- | --- |\n", d.Name)
		}
		for _, def := range defs {
			var operands, attrs, notes []string
			for _, p := range def.In {
				operands = append(operands, p.Name+[...]string{ir.Optional: "?", ir.Variadic: `\*`}[p.Arity])
			}
			for _, a := range def.Attrs {
				attrs = append(attrs, a.Name)
			}
			if def.Eval == nil && def.Traits&(ir.Terminator|ir.FunctionLike|ir.SymbolTable) == 0 {
				notes = append(notes, "does not run")
			}
			if name := tfl.InfoOf(def).Builtin; name != "" {
				notes = append(notes, "exported as "+name)
			}
			fmt.Fprintf(&b, "| `%s` | %s | %s | %s |\n", def.Name, strings.Join(operands, ", "), strings.Join(attrs, ", "), strings.Join(notes, "; "))
		}
	}
	return b.String()
}
