package irparse

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/ir"
)

// aliasTable holds the affine maps and locations that are printed once and then
// referred to by name. A first, discarded printing collects them.
type aliasTable struct {
	complete   bool
	list       []*printedAlias
	byText     map[string]*printedAlias
	byLocation map[*ir.Location]*printedAlias
}

type printedAlias struct {
	name     string // #map, #set or #loc, and later its number
	value    ir.Attr
	id       int
	depth    int
	deferred bool // it may be defined after its uses
	parts    []*printedAlias
}

func (p *printer) collecting() bool { return p.aliases != nil && !p.aliases.complete }

// needsAliases reports whether op holds an affine map or a location attribute. Few programs do.
func needsAliases(root *ir.Op) bool {
	for op := range root.Walk() {
		if dictHasAlias(op.Attrs) || op.Rare != nil && hasAlias(op.Rare.Properties) {
			return true
		}
		for i := range op.NumOut() {
			if typeHasAlias(op.Out(i).Type) {
				return true
			}
		}
		for _, r := range op.Regions {
			for _, b := range r.Blocks {
				if slices.ContainsFunc(b.Args, func(v *ir.Value) bool { return typeHasAlias(v.Type) }) {
					return true
				}
			}
		}
	}
	return false
}

func typeHasAlias(t *ir.Type) bool { return affineMapsIn(nil, t) != nil }

func dictHasAlias(d ir.Dict) bool {
	return slices.ContainsFunc(d, func(e ir.NamedAttr) bool { return hasAlias(e.Value) })
}

func hasAlias(a ir.Attr) bool {
	switch a := a.(type) {
	case ir.AffineAttr, *ir.Location:
		return true
	case ir.TypeAttr:
		return typeHasAlias(a.Type)
	case ir.ArrayAttr:
		return slices.ContainsFunc(a, hasAlias)
	case ir.Dict:
		return dictHasAlias(a)
	}
	return false
}

func (p *printer) collectAliases(op *ir.Op) {
	p.aliases = &aliasTable{byText: map[string]*printedAlias{}, byLocation: map[*ir.Location]*printedAlias{}}
	p.w = io.Discard
	p.operation(op)
	p.flush()
	p.aliases.number()
}

func (t *aliasTable) number() {
	slices.SortStableFunc(t.list, func(a, b *printedAlias) int {
		return cmp.Or(a.depth-b.depth, strings.Compare(a.name, b.name))
	})
	counts := map[string]int{}
	for _, a := range t.list {
		n := counts[a.name]
		if counts[a.name]++; n > 0 {
			a.name += strconv.Itoa(n)
		}
	}
	t.complete = true
}

func (p *printer) defineAliases(deferred bool) {
	if p.aliases == nil {
		return
	}
	for _, a := range p.aliases.list {
		if a.deferred != deferred {
			continue
		}
		p.makeRoom()
		p.Text(a.name + " = ")
		if l, ok := a.value.(*ir.Location); ok {
			p.out = p.appendSpeltLocation(p.out, l)
		} else {
			p.out = a.value.AppendTo(p.out)
		}
		p.Text("\n")
	}
}

// find returns the alias that has a key, and adds a if there is none yet.
func (t *aliasTable) find(key string, a printedAlias) *printedAlias {
	if t.byText[key] == nil && !t.complete {
		a.id = len(t.list)
		t.byText[key], t.list = &a, append(t.list, &a)
	}
	return t.byText[key]
}

func (t *aliasTable) location(l *ir.Location) *printedAlias {
	if a, ok := t.byLocation[l]; ok {
		return a
	}
	a := printedAlias{name: "#loc", value: l, depth: 1, deferred: true}
	key := l.AppendContent(nil, func(b []byte, l *ir.Location) []byte {
		part := t.location(l)
		if part == nil {
			return l.AppendTo(b)
		}
		a.parts, a.depth = append(a.parts, part), max(a.depth, part.depth+1)
		return strconv.AppendInt(b, int64(part.id), 10)
	})
	t.byLocation[l] = t.find(string(key), a)
	return t.byLocation[l]
}

func (a *printedAlias) defineEarly() {
	if a.deferred {
		a.deferred = false
		for _, part := range a.parts {
			part.defineEarly()
		}
	}
}

// noteLocation collects the location of an op, or of an argument, whose alias cannot be deferred.
func (p *printer) noteLocation(l ir.Loc, deferred bool) {
	if p.Locations && p.collecting() {
		if a := p.aliases.location(l.Location()); !deferred {
			a.defineEarly()
		}
	}
}

func (p *printer) trailingLocation(l ir.Loc) {
	if p.Locations {
		p.out = append(p.appendLocation(append(p.out, " loc("...), l.Location()), ')')
	}
}

func (p *printer) argumentLocation(v *ir.Value) {
	if p.Locations {
		p.noteLocation(v.Loc(), false)
		p.out = p.appendSpeltLocation(append(p.out, ' '), v.Loc().Location())
	}
}

// appendSpeltLocation appends loc(...), with aliases only for its parts.
func (p *printer) appendSpeltLocation(b []byte, l *ir.Location) []byte {
	return append(l.AppendContent(append(b, "loc("...), p.appendLocation), ')')
}

func (p *printer) appendLocation(b []byte, l *ir.Location) []byte {
	if p.aliases != nil {
		if a := p.aliases.location(l); a != nil {
			return append(b, a.name...)
		}
	}
	return l.AppendContent(b, p.appendLocation)
}

func (p *printer) appendAffine(b []byte, text string) []byte {
	if p.aliases != nil {
		name := "#" + text[len("affine_"):len("affine_map")]
		if a := p.aliases.find(text, printedAlias{name: name, value: ir.AffineAttr(text), depth: 1}); a != nil {
			text = a.name
		}
	}
	return append(b, text...)
}

func (p *printer) appendType(b []byte, t *ir.Type) []byte {
	text := t.String()
	if t.Attrs == nil && t.In == nil && t.Out == nil {
		return append(b, text...)
	}
	for _, affine := range affineMapsIn(nil, t) {
		if before, after, found := strings.Cut(text, affine); found {
			b, text = p.appendAffine(append(b, before...), affine), after
		}
	}
	return append(b, text...)
}

func affineMapsIn(found []string, t *ir.Type) []string {
	for _, a := range t.Attrs {
		if affine, ok := a.(ir.AffineAttr); ok {
			found = append(found, string(affine))
		}
	}
	for _, parts := range [...][]*ir.Type{t.In, t.Out} {
		for _, part := range parts {
			found = affineMapsIn(found, part)
		}
	}
	return found
}

// respell is the printer's [ir.Spelling]: aliases, elision, and noting the resources used.
func (p *printer) respell(b []byte, a ir.Attr) ([]byte, bool) {
	var large *ir.Type
	switch a := a.(type) {
	case ir.TypeAttr:
		return p.appendType(b, a.Type), true
	case ir.AffineAttr:
		return p.appendAffine(b, string(a)), true
	case *ir.Location:
		if p.aliases != nil && p.aliases.location(a) != nil {
			p.aliases.location(a).defineEarly()
			return p.appendLocation(b, a), true
		}
	case ir.ResourceAttr:
		if r := a.Resource; r.Alignment != 0 && !p.listed[r] {
			if p.listed == nil {
				p.listed = map[*ir.Resource]bool{}
			}
			p.listed[r], p.resources = true, append(p.resources, r)
		}
	case *ir.DenseAttr:
		if !a.Splat {
			large = a.Type
		}
	case *ir.SparseAttr:
		large = a.Type
	}
	if p.Elide && large != nil && large.Len() > p.ElideAbove {
		return p.appendType(append(b, "dense_resource<__elided__> : "...), large), true
	}
	return b, false
}
