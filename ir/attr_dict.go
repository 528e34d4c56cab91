package ir

import (
	"slices"
	"strings"
)

// NamedAttr is an entry of a Dict.
type NamedAttr struct {
	Name  string
	Value Attr
}

// Named returns an entry of a Dict.
func Named(name string, value Attr) NamedAttr { return NamedAttr{name, value} }

// Dict is {a = 1, b}, sorted by name. Its methods never change it, so ops may share one.
type Dict []NamedAttr

// NewDict returns a Dict of the entries that have a value. The last of a name wins.
func NewDict(entries ...NamedAttr) Dict {
	d := make(Dict, 0, len(entries))
	for _, e := range entries {
		if e.Value != nil {
			d = d.put(e)
		}
	}
	return d
}

// put changes d in place.
func (d Dict) put(e NamedAttr) Dict {
	if len(d) == 0 || d[len(d)-1].Name < e.Name {
		return append(d, e)
	}
	i, found := slices.BinarySearchFunc(d, e.Name, func(e NamedAttr, name string) int { return strings.Compare(e.Name, name) })
	if found {
		d[i] = e
		return d
	}
	return slices.Insert(d, i, e)
}

// Get returns the named entry's value, or nil.
func (d Dict) Get(name string) Attr {
	for i := range d {
		if d[i].Name == name {
			return d[i].Value
		}
	}
	return nil
}

// With returns d with an entry set, or removed if value is nil.
func (d Dict) With(name string, value Attr) Dict {
	c := append(make(Dict, 0, len(d)+1), d...)
	if value == nil {
		return slices.DeleteFunc(c, func(e NamedAttr) bool { return e.Name == name })
	}
	return c.put(NamedAttr{name, value})
}

// Equal reports whether two dictionaries are the same.
func (d Dict) Equal(e Dict) bool {
	return slices.EqualFunc(d, e, func(a, b NamedAttr) bool { return a.Name == b.Name && AttrEqual(a.Value, b.Value) })
}
