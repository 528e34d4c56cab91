package irparse

import (
	"bytes"
	"io"
	"slices"
	"strconv"

	"github.com/assay/assay/ir"
)

// Style says how ops are printed. The zero value prints as mlir-opt does.
type Style struct {
	Generic    bool // no custom forms
	Locations  bool // each op's loc(...)
	LocalScope bool // no aliases and no resources
	// Elide leaves out the elements of constants that have more than ElideAbove.
	Elide      bool
	ElideAbove int
}

// Print returns the text of op, which must be valid, in the default style.
// Printing writes to [ir.Value.ID], so two goroutines cannot print one function at once.
func Print(op *ir.Op) []byte { return Style{}.Print(op) }

// Print returns the text of op, which ends in a newline. Only the generic style can print an invalid op.
func (s Style) Print(op *ir.Op) []byte {
	var text bytes.Buffer
	_ = s.Write(&text, op) // a Buffer never fails
	return text.Bytes()
}

// Write is like [Style.Print], but never holds much of the text.
func (s Style) Write(w io.Writer, op *ir.Op) error {
	p := &printer{Style: s, numbering: numbering{generic: s.Generic}, out: make([]byte, 0, 2<<10), defaultDialect: "builtin"}
	p.spelling = p.respell
	scope := op
	if outer := op.Enclosing(ir.Isolated); outer != nil && !op.Has(ir.Isolated) {
		scope = outer
	}
	p.number(scope)
	p.LocalScope = p.LocalScope || op.Parent() != nil
	if !p.LocalScope && (p.Locations || needsAliases(op)) {
		p.collectAliases(op)
	}
	p.w = w
	p.defineAliases(false)
	p.operation(op)
	p.Text("\n")
	if p.defineAliases(true); !p.LocalScope {
		p.printResources()
	}
	p.flush()
	return p.err
}

// printer implements [ir.Printer].
type printer struct {
	Style
	numbering
	out    []byte
	w      io.Writer
	err    error
	indent int

	defaultDialect string
	spelling       ir.Spelling
	aliases        *aliasTable
	resources      []*ir.Resource
	listed         map[*ir.Resource]bool
	entries        ir.Dict // scratch
}

// makeRoom keeps the buffer small enough to stay in the processor's cache.
func (p *printer) makeRoom() {
	if len(p.out) > 48<<10 {
		p.flush()
	}
}

func (p *printer) flush() {
	if p.err == nil {
		_, p.err = p.w.Write(p.out)
	}
	p.out = p.out[:0]
}

func (p *printer) Text(s string)      { p.out = append(p.out, s...) }
func (p *printer) Int(n int)          { p.out = strconv.AppendInt(p.out, int64(n), 10) }
func (p *printer) Ints(list []int)    { p.out = ir.AppendInts(p.out, list) }
func (p *printer) Symbol(name string) { p.out = ir.SymbolAttr(name).AppendTo(p.out) }

func (p *printer) Newline() {
	p.out = append(p.out, '\n')
	for range p.indent {
		p.out = append(p.out, ' ', ' ')
	}
}

func (p *printer) comma(i int) {
	if i > 0 {
		p.out = append(p.out, ',', ' ')
	}
}

func (p *printer) Type(t *ir.Type) { p.out = p.appendType(p.out, t) }

func (p *printer) Types(types []*ir.Type) {
	for i, t := range types {
		p.comma(i)
		p.Type(t)
	}
}

func (p *printer) ResultTypes(types []*ir.Type) {
	if len(types) == 1 && types[0].Kind != ir.KindFunction {
		p.Type(types[0])
		return
	}
	p.Text("(")
	p.Types(types)
	p.Text(")")
}

func (p *printer) Signature(op *ir.Op) {
	p.Text("(")
	for i := range op.NumIn() {
		if p.comma(i); op.In(i) != nil {
			p.Type(op.In(i).Type)
		}
	}
	p.Text(") -> ")
	var room [4]*ir.Type
	results := room[:0]
	for i := range op.NumOut() {
		results = append(results, op.Out(i).Type)
	}
	p.ResultTypes(results)
}

func (p *printer) Attr(a ir.Attr) { p.out = p.spelling.Append(p.out, a) }

func (p *printer) ShortAttr(a ir.Attr) {
	switch a := a.(type) {
	case ir.IntAttr:
		p.out = ir.AppendInt(p.out, a.Value, a.Type)
	case ir.FloatAttr:
		p.out = ir.AppendFloat(p.out, a.Value, a.Type)
	case ir.EnumAttr:
		p.out = ir.AppendName(p.out, a.Value)
	case ir.DenseArrayAttr:
		p.out = append(a.AppendElements(append(p.out, '[')), ']')
	default:
		p.Attr(a)
	}
}

func (p *printer) Attrs(attrs ir.Dict, leaveOut ...string) {
	p.dict(" ", attrs, "", func(name string) bool { return !slices.Contains(leaveOut, name) })
}

func (p *printer) KeywordAttrs(attrs ir.Dict, leaveOut ...string) {
	p.dict(" attributes ", attrs, "", func(name string) bool { return !slices.Contains(leaveOut, name) })
}

// dict prints the entries to keep between two texts, or nothing if there are none.
func (p *printer) dict(before string, attrs ir.Dict, after string, keep func(name string) bool) {
	p.entries = p.entries[:0]
	for _, e := range attrs {
		if keep(e.Name) {
			p.entries = append(p.entries, e)
		}
	}
	if len(p.entries) > 0 {
		p.out = append(p.spelling.AppendDict(append(p.out, before...), p.entries), after...)
	}
}

func (p *printer) Value(v *ir.Value) {
	if v == nil {
		p.Text("<<NULL VALUE>>")
		return
	}
	var first, count int
	if p.out, first, count = p.appendName(p.out, v); count > 1 {
		p.Text("#")
		p.Int(v.Index() - first)
	}
}

func (p *printer) Values(values []*ir.Value) {
	for i, v := range values {
		p.comma(i)
		p.Value(v)
	}
}

func (p *printer) Argument(v *ir.Value, attrs ir.Dict) {
	p.Value(v)
	p.Text(": ")
	p.Type(v.Type)
	p.Attrs(attrs)
	p.argumentLocation(v)
}

func (p *printer) Successor(b *ir.Block) {
	index := 0
	if info := p.blocks[b]; info != nil {
		index = info.index
	}
	p.label(index)
}

func (p *printer) label(index int) {
	p.Text("^bb")
	p.Int(index)
}
