package ir

import (
	"strings"
	"sync"
)

// Dialect is a family of ops, types and attributes that share a prefix.
// Declare one as the address of a literal.
type Dialect struct {
	Name string
	Ops  [][]*OpDef // in families
	// Derive, if set, makes the one family of Ops when an op is first looked up.
	Derive func() []*OpDef
	// Open dialects accept ops that they do not declare.
	Open bool

	// ParseType and ParseAttr read what follows "!name." or "#name.", or stands
	// within "!name<...>" or "#name<...>", given its first word. They return nil,
	// having read nothing, to let it pass through as text.
	ParseType func(p Parser, word string) *Type
	ParseAttr func(p Parser, word string) Attr

	// Constant makes the op that stands for a folded value of type t, or returns nil if there is none.
	Constant func(b *Builder, value Attr, t *Type) *Value
	// Fold is tried on ops whose own hook is absent or found nothing.
	Fold func(op *Op) []Folded
	// Cast makes an op that gives v a compatible type, for inlining; it may return nil.
	Cast func(b *Builder, v *Value, t *Type) *Value

	once   sync.Once
	byName map[string]*OpDef
}

// Lookup returns the declaration of an op, given its whole name, or nil.
func (d *Dialect) Lookup(name string) *OpDef {
	d.once.Do(func() {
		if d.Derive != nil {
			d.Ops = [][]*OpDef{d.Derive()}
		}
		n := 0
		for _, family := range d.Ops {
			n += len(family)
		}
		d.byName = make(map[string]*OpDef, n)
		for _, family := range d.Ops {
			for _, def := range family {
				d.byName[def.Name] = def
			}
		}
	})
	return d.byName[name]
}

// Dialects is the dialects that a tool knows.
type Dialects []*Dialect

// Of returns the dialect that a name, with or without a dot, belongs to, or nil.
func (ds Dialects) Of(name string) *Dialect {
	name, _, _ = strings.Cut(name, ".")
	for _, d := range ds {
		if d.Name == name {
			return d
		}
	}
	return nil
}

// Lookup returns the declaration of an op, or nil.
func (ds Dialects) Lookup(name string) *OpDef {
	if d := ds.Of(name); d != nil {
		return d.Lookup(name)
	}
	return nil
}

var undeclared sync.Map

// UndeclaredOp returns the OpDef that stands for a name of which nothing is known; always the same one.
func UndeclaredOp(name string) *OpDef {
	def, ok := undeclared.Load(name)
	if !ok {
		name = strings.Clone(name)
		def, _ = undeclared.LoadOrStore(name, &OpDef{Name: name, Traits: Undeclared})
	}
	return def.(*OpDef)
}
