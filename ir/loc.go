package ir

import (
	"slices"
	"sync"
)

// Source is a text that IR was read from.
type Source struct {
	Name string
	Text []byte

	once       sync.Once
	lineStarts []int
}

// Position returns the line and column, from 1, of a byte offset.
func (s *Source) Position(offset int) (line, column int) {
	s.once.Do(func() {
		s.lineStarts = []int{0}
		for i, c := range s.Text {
			if c == '\n' {
				s.lineStarts = append(s.lineStarts, i+1)
			}
		}
	})
	line, _ = slices.BinarySearch(s.lineStarts, offset+1)
	return line, offset - s.lineStarts[line-1] + 1
}

// Loc is where an op came from. The zero value is nowhere.
type Loc struct {
	Source *Source   // the text that the op was read from, if any
	Offset int       // and its place there
	Given  *Location // what a loc(...) said, if there was one
}

// LocationKind says which of a Location's fields mean something.
type LocationKind uint8

// The kinds of location.
const (
	UnknownLocation  LocationKind = iota
	FileLocation                  // Name, Line, Column, and perhaps EndLine and EndColumn
	NameLocation                  // Name, and perhaps one of Parts
	CallSiteLocation              // Parts: the callee and the caller
	FusedLocation                 // Parts, and perhaps Metadata
)

// Location is the content of a loc(...).
type Location struct {
	Kind               LocationKind
	Name               string
	Line, Column       int
	EndLine, EndColumn int
	Parts              []*Location
	Metadata           Attr
}

// Location returns l as a loc(...) would state it.
func (l Loc) Location() *Location {
	switch {
	case l.Given != nil:
		return l.Given
	case l.Source == nil:
		return &Location{}
	}
	line, column := l.Source.Position(l.Offset)
	return &Location{Kind: FileLocation, Name: l.Source.Name, Line: line, Column: column}
}

// Fuse returns the place of an op made from several: the first one's place in
// the text, and all that their loc(...)s said.
func Fuse(first Loc, others ...Loc) Loc {
	var parts []*Location
	for _, l := range append([]Loc{first}, others...) {
		add := []*Location{l.Given}
		switch {
		case l.Given == nil || l.Given.Kind == UnknownLocation:
			continue
		case l.Given.Kind == FusedLocation && l.Given.Metadata == nil:
			add = l.Given.Parts
		}
		for _, p := range add {
			if !slices.Contains(parts, p) {
				parts = append(parts, p)
			}
		}
	}
	if len(parts) == 1 {
		first.Given = parts[0]
	} else if len(parts) > 1 {
		first.Given = &Location{Kind: FusedLocation, Parts: parts}
	}
	return first
}
