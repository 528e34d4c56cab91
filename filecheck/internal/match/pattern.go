// Package match runs a parsed check file over an input.
package match

import (
	"math/big"
	"strings"

	"github.com/assay/assay/filecheck/internal/regex"
	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
)

// Range is a stretch of the input.
type Range struct{ Start, End int }

// Binding is a variable's value, and where it came from.
type Binding struct {
	syntax.Value
	By *syntax.Directive // nil for the command line
	At Range
}

// Matcher finds single patterns in one input, and keeps the variables that they define.
type Matcher struct {
	Program *syntax.Program
	Input   *text.Input
	Vars    []Binding

	re       regex.Matcher
	captures []capture
	line     big.Int
	touched  []uint32 // the local variables that are set, under --enable-var-scope
}

// capture is a definition, between two boundaries of the pattern.
type capture struct {
	variable   uint32
	start, end int
}

// NewMatcher returns a matcher for an input that is already canonical.
func NewMatcher(p *syntax.Program, input string) *Matcher {
	m := &Matcher{Program: p, Input: text.NewInput(input, p.IgnoreCase), Vars: make([]Binding, len(p.Vars))}
	m.re.IgnoreCase = p.IgnoreCase
	for v, value := range p.Initial {
		m.Set(v, Binding{Value: value})
	}
	return m
}

// Set gives a variable a value.
func (m *Matcher) Set(v uint32, b Binding) {
	if m.Program.EnableVarScope && !m.Vars[v].Set && m.Program.Vars[v].Name[0] != '$' {
		m.touched = append(m.touched, v)
	}
	m.Vars[v] = b
}

// ForgetLocals unsets the variables whose names lack a "$", if they are scoped.
func (m *Matcher) ForgetLocals() {
	for _, v := range m.touched {
		m.Vars[v] = Binding{}
	}
	m.touched = m.touched[:0]
}

func (m *Matcher) lookUp(v uint32) syntax.Value { return m.Vars[v].Value }

// Find looks for a directive's pattern within a range, and on success defines
// its variables. Faults say why it could not look.
func (m *Matcher) Find(d *syntax.Directive, in Range) (at Range, found bool, faults []*syntax.Error) {
	pieces := m.Program.Pieces(d)
	switch {
	case d.Kind == syntax.EOF:
		return Range{in.End, in.End}, true, nil
	case d.Kind == syntax.Empty:
		s := m.Input.S[in.Start:in.End]
		if i := text.Index(s, "\n\n"); i >= 0 {
			return Range{in.Start + i + 1, in.Start + i + 1}, true, nil
		}
		return Range{in.End, in.End}, strings.HasSuffix(s, "\n"), nil
	case len(pieces) == 0 && !m.Program.IgnoreCase:
		fixed := m.Program.Pattern(d)
		i := m.Input.Find(fixed, in.Start, in.End)
		return Range{i, i + len(fixed)}, i >= 0, nil
	}
	if possible, faults := m.assemble(d, pieces); !possible {
		return Range{}, false, faults
	}
	start, end, err := m.re.Find(m.Input, in.Start, in.End)
	if err != nil {
		return Range{}, false, []*syntax.Error{{Source: m.Program.Source(d), Offset: int(d.Start), Message: err.Error()}}
	}
	if start < 0 {
		return Range{}, false, nil
	}
	for _, c := range m.captures {
		at := Range{m.re.At(c.start), m.re.At(c.end)}
		value := syntax.Value{Set: true, Text: m.Input.Exact[at.Start:at.End]}
		if v := &m.Program.Vars[c.variable]; v.Numeric {
			value.Number = v.Format.Read(value.Text)
		}
		m.Set(c.variable, Binding{value, d, at})
	}
	return Range{start, end}, true, nil
}

// assemble puts the variables' present values into a pattern.
func (m *Matcher) assemble(d *syntax.Directive, pieces []syntax.Piece) (possible bool, faults []*syntax.Error) {
	p, re := m.Program, &m.re
	source := p.Source(d)
	re.Reset()
	m.captures = m.captures[:0]
	if len(pieces) == 0 {
		re.Value(p.Pattern(d))
		return true, nil
	}
	if d.FullLine {
		if re.Assert(regex.LineStart); !p.StrictWhitespace {
			re.Spaces()
		}
	}
	room := len(m.Input.S) // values that are longer in all cannot match
	possible = d.FullLine  // LLVM finds no match for a pattern of empty variables alone
	for _, piece := range pieces {
		if piece.Grouped {
			re.Parentheses()
		}
		marked := d.HasBackref && piece.Group != 0 && piece.Kind != syntax.Backref
		if marked {
			re.Open(int(piece.Group))
		}
		start := 0
		if piece.Defines() {
			start = re.Boundary()
		}
		switch piece.Kind {
		case syntax.Text:
			if s := source.Text[piece.Pos : piece.Pos+piece.Ref]; d.Line == 0 {
				re.Value(s)
			} else {
				re.Literal(s)
			}
		case syntax.Regex:
			re.Regex(p.Regexes[piece.Ref])
		case syntax.Backref:
			re.Backref(int(piece.Group))
		case syntax.Never:
			return false, nil
		case syntax.Use:
			m.noteLine(d)
			v := &m.Vars[piece.Var]
			if !v.Set {
				faults = append(faults, &syntax.Error{Source: source, Offset: int(piece.Pos) + 2, Message: "undefined variable: " + p.Vars[piece.Var].Name})
			}
			if room -= len(v.Text); room < 0 || v.Text == "" {
				continue
			}
			re.Value(v.Text)
		case syntax.Number:
			m.noteLine(d)
			s, more := p.Exprs[piece.Ref].Evaluate(m.lookUp)
			re.Literal(s)
			faults = append(faults, more...)
		}
		if possible = true; piece.Defines() {
			m.captures = append(m.captures, capture{piece.Var, start, re.Boundary()})
		}
		if marked {
			re.Close(int(piece.Group))
		}
	}
	if d.FullLine {
		if !p.StrictWhitespace {
			re.Spaces()
		}
		re.Assert(regex.LineEnd)
	}
	return possible && room >= 0 && faults == nil, faults
}

// noteLine sets @LINE. An implicit pattern has no line, and sees the last one set.
func (m *Matcher) noteLine(d *syntax.Directive) {
	if d.Line != 0 && len(m.Program.Exprs) > 0 {
		m.Set(syntax.LineVar, Binding{Value: syntax.Value{Set: true, Number: m.line.SetUint64(uint64(d.Line))}})
	}
}

// Substitution is a variable or an expression in a pattern, and its value.
type Substitution struct {
	Piece syntax.Piece
	Name  string // as written
	Text  string
	From  Binding // of a string variable
}

// Substitutions returns those of a directive that have a value now.
func (m *Matcher) Substitutions(d *syntax.Directive) []Substitution {
	var all []Substitution
	for _, piece := range m.Program.Pieces(d) {
		switch piece.Kind {
		case syntax.Use:
			if v := m.Vars[piece.Var]; v.Set {
				all = append(all, Substitution{piece, m.Program.Vars[piece.Var].Name, v.Text, v})
			}
		case syntax.Number:
			m.noteLine(d)
			expr := m.Program.Exprs[piece.Ref]
			if s, faults := expr.Evaluate(m.lookUp); faults == nil {
				all = append(all, Substitution{Piece: piece, Name: expr.Text, Text: s})
			}
		}
	}
	return all
}
