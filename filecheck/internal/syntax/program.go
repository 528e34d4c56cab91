// Package syntax reads a check file into directives and the pieces of their patterns.
package syntax

import (
	"iter"
	"math/big"
	"strconv"
	"strings"

	"github.com/assay/assay/filecheck/internal/regex"
	"github.com/assay/assay/filecheck/internal/text"
)

// Options are the settings that change what checks mean.
type Options struct {
	Prefixes            []string
	CommentPrefixes     []string
	ImplicitCheckNot    []string
	Defines             []string
	StrictWhitespace    bool
	MatchFullLines      bool
	IgnoreCase          bool
	EnableVarScope      bool
	AllowEmpty          bool
	AllowUnusedPrefixes bool
	AllowDAGOverlap     bool
}

// Source is a named text.
type Source struct{ Name, Text string }

// Line returns the line that holds an offset, and the offset's column from 1.
// Like LLVM, it takes a lone CR for a line's edge but does not count it.
func (s *Source) Line(offset int) (line string, column int) {
	start, end := text.LineStart(s.Text, offset), text.LineEnd(s.Text, offset)
	start += text.LastIndex(s.Text[start:offset], "\r") + 1
	line, _, _ = strings.Cut(s.Text[start:end], "\r")
	return line, offset - start + 1
}

// LineNumber returns the number of the line that holds an offset, from 1.
func (s *Source) LineNumber(offset int) int { return 1 + strings.Count(s.Text[:offset], "\n") }

// Error is a fault in the checks. Source is nil if it has no place.
type Error struct {
	Source  *Source
	Offset  int
	Message string
}

// Kind is a directive's suffix.
type Kind uint8

// The kinds of directive, then the things that only look like one.
const (
	Plain Kind = iota
	Next
	Same
	Not
	DAG
	Label
	Empty
	Comment
	EOF // stands for the end of the input, after a last CHECK-NOT or CHECK-DAG
	misspelt
	badNot
	badCount
	none
)

var suffixes = [...]string{Next: "-NEXT", Same: "-SAME", Not: "-NOT", DAG: "-DAG", Label: "-LABEL", Empty: "-EMPTY"}

// Suffix returns what follows the prefix, such as "-NEXT".
func (k Kind) Suffix() string { return suffixes[k] }

// Directive is one check. It holds no pointer, since files have very many.
type Directive struct {
	Start, End  uint32 // of the pattern
	Line        uint32 // 0 for an implicit CHECK-NOT
	Count       uint32
	first, last uint32 // its pieces; none if it is a fixed string
	Prefix      uint32 // an index into Prefixes, or into the implicit patterns
	Kind        Kind
	Literal     bool // it has {LITERAL}
	FullLine    bool
	HasBackref  bool
}

// PieceKind says what a part of a pattern is.
type PieceKind uint8

// The kinds of piece.
const (
	Text    PieceKind = iota // Ref bytes of text
	Regex                    // Regexes[Ref]
	Use                      // the string variable Var
	Backref                  // the same, defined earlier in the pattern as Group
	Number                   // the value of Exprs[Ref]
	Never                    // in an implicit CHECK-NOT that is malformed
)

// NoVar is the Var of a piece that neither defines nor uses a variable.
const NoVar = ^uint32(0)

// Piece is a part of a pattern. A Regex or Number with a Var defines it.
type Piece struct {
	Kind    PieceKind
	Group   uint8  // of a definition, if a back-reference can name it
	Grouped bool   // LLVM puts it in parentheses
	Pos     uint32 // where it starts, brackets included
	Ref     uint32
	Var     uint32
}

// Defines reports whether the piece captures its variable.
func (p Piece) Defines() bool { return p.Var != NoVar && (p.Kind == Regex || p.Kind == Number) }

// Variable is a name that patterns define or use.
type Variable struct {
	Name    string
	Numeric bool
	Format  Format

	defined         bool
	firstLine       uint32 // of a numeric variable's first definition
	afterDefinition uint32 // the index past the piece that last defined a string variable
}

// Value is what a variable holds.
type Value struct {
	Set    bool
	Text   string
	Number *big.Int
}

// LineVar is the index of @LINE among the variables.
const LineVar = 0

// Program is a parsed check file. It does not change once made.
type Program struct {
	Options
	File       Source
	Directives []Directive
	Implicit   []Directive
	Vars       []Variable
	Initial    map[uint32]Value // of variables, from the command line
	Regexes    []*regex.Regex
	Exprs      []*Expr
	// Ignored holds the faults of implicit patterns, which LLVM prints and lives with.
	Ignored []*Error

	pieces          []Piece
	implicitSources []*Source

	// LinesLag says that a directive has a newline within its braces. LLVM does not
	// count that one for @LINE, so each later Line is less than the file's.
	LinesLag bool
}

// Pieces returns the parts of a directive's pattern, or none for a fixed string.
func (p *Program) Pieces(d *Directive) []Piece { return p.pieces[d.first:d.last] }

// Reads yields the variables whose values a directive's pattern needs.
func (p *Program) Reads(d *Directive) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for _, piece := range p.Pieces(d) {
			var uses []uint32
			switch piece.Kind {
			case Use:
				uses = []uint32{piece.Var}
			case Number:
				uses = p.Exprs[piece.Ref].Uses
			}
			for _, v := range uses {
				if !yield(v) {
					return
				}
			}
		}
	}
}

// Source returns the text that a directive's offsets refer to.
func (p *Program) Source(d *Directive) *Source {
	if d.Line == 0 {
		return p.implicitSources[d.Prefix]
	}
	return &p.File
}

// Pattern returns a directive's pattern as written.
func (p *Program) Pattern(d *Directive) string { return p.Source(d).Text[d.Start:d.End] }

// Name returns a directive as messages call it, such as "CHECK-NEXT".
func (p *Program) Name(d *Directive) string {
	switch {
	case d.Kind == EOF:
		return "implicit EOF"
	case d.Line == 0:
		return implicitPrefix + "-NOT"
	}
	name := p.Prefixes[d.Prefix] + d.Kind.Suffix()
	if d.Count > 1 {
		name += "-COUNT"
	}
	if d.Literal {
		name += "{LITERAL}"
	}
	return name
}

func quoted(s string) string { return "'" + s + "'" }

func tooMany(what string, limit int) string { return "more than " + strconv.Itoa(limit) + " " + what }
