// Package align lays a pattern beside a line that it does not match, and finds
// the fewest words that differ.
package align

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/match"
	"github.com/assay/assay/filecheck/internal/regex"
	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
)

// Token is a word or a sign of a pattern, or one of its bracketed parts.
type Token struct {
	Source string       // as written
	Offset int          // of that in the pattern
	Text   string       // what it matches, if Hole is nil
	Hole   *regex.Regex // what it matches otherwise
	Piece  syntax.Piece // that it is, or is part of
	Known  bool         // false for a variable without a value
}

// Pattern is a directive's pattern, with its variables' present values.
type Pattern struct {
	Tokens     []Token
	FullLine   bool
	ignoreCase bool
}

// WordEnd returns the end of the word, or the single sign, that starts at s[i].
func WordEnd(s string, i int) int {
	j := i + 1
	for j < len(s) && inWord(s[i]) && inWord(s[j]) {
		j++
	}
	return j
}

func inWord(c byte) bool { return text.IsWord(c) || c >= 0x80 }

// Of splits a directive's pattern into tokens.
func Of(m *match.Matcher, d *syntax.Directive) *Pattern {
	prog := m.Program
	source := prog.Source(d).Text[:d.End]
	pieces := prog.Pieces(d)
	if len(pieces) == 0 {
		pieces = []syntax.Piece{{Kind: syntax.Text, Pos: d.Start, Var: syntax.NoVar}}
	}
	p := &Pattern{FullLine: d.FullLine, ignoreCase: prog.IgnoreCase}
	values := m.Substitutions(d)
	for i, piece := range pieces {
		t := Token{Source: source[piece.Pos:], Offset: int(piece.Pos) - int(d.Start), Piece: piece, Known: true}
		if i+1 < len(pieces) && pieces[i+1].Pos > piece.Pos {
			t.Source = source[piece.Pos:pieces[i+1].Pos]
		}
		switch piece.Kind {
		case syntax.Text:
			for s := t.Source; s != ""; s = s[len(t.Source):] {
				t.Source = s[:WordEnd(s, 0)]
				t.Text = p.fold(t.Source)
				p.Tokens = append(p.Tokens, t)
				t.Offset += len(t.Source)
			}
			continue
		case syntax.Regex:
			t.Hole = prog.Regexes[piece.Ref]
		case syntax.Backref:
			def := slices.IndexFunc(p.Tokens, func(t Token) bool { return t.Piece.Var == piece.Var && t.Piece.Defines() })
			t.Hole = p.Tokens[def].Hole
		default:
			if t.Known = len(values) > 0 && values[0].Piece == piece; t.Known {
				t.Text, values = p.fold(values[0].Text), values[1:]
			}
		}
		p.Tokens = append(p.Tokens, t)
	}
	return p
}

func (p *Pattern) fold(s string) string {
	if p.ignoreCase {
		return text.View(text.Lower([]byte(s)))
	}
	return s
}

// Weight is how much fixed text the pattern has, spaces aside.
func (p *Pattern) Weight() (n int) {
	for _, t := range p.Tokens {
		n += t.weight()
	}
	return n
}

func (t *Token) weight() int {
	if t.Text == " " {
		return 0
	}
	return min(len(t.Text), 4) // a long word is still one word
}

// maxSearched bounds the work of [Pattern.Nearest], in tokens times bytes.
const maxSearched = 1 << 26

// Nearest returns the alignment with the most similar line in a range of s,
// or nil if no line has half of the pattern's text.
func (p *Pattern) Nearest(s string, in match.Range) *Alignment {
	type candidate struct {
		line   match.Range
		shared int
	}
	const kept = 6
	var best []candidate
	in.End = min(in.End, in.Start+maxSearched/(len(p.Tokens)+1))
	for start := in.Start; start < in.End; {
		c := candidate{line: match.Range{Start: start, End: text.LineEnd(s[:in.End], start)}}
		line := s[start:c.line.End]
		c.shared, start = p.Shared(line), c.line.End+1
		at, _ := slices.BinarySearchFunc(best, c, func(a, b candidate) int { return cmp.Or(b.shared-a.shared, -1) })
		if at < kept && line != "" {
			best = slices.Insert(best[:min(len(best), kept-1)], at, c)
		}
	}
	var nearest *Alignment
	for _, c := range best {
		if a := p.Align(s, c.line); a != nil && a.Similar() && (nearest == nil || a.Cost < nearest.Cost) {
			nearest = a
		}
	}
	return nearest
}

// Shared estimates the weight that an alignment with line would keep.
func (p *Pattern) Shared(line string) (n int) {
	for i := range p.Tokens {
		switch t, half := &p.Tokens[i], len(p.Tokens[i].Text)/2; {
		case t.weight() == 0:
		case strings.Contains(line, t.Text):
			n += t.weight()
		case half > 1 && (strings.Contains(line, t.Text[:half]) || strings.Contains(line, t.Text[half:])):
			n += t.weight() / 2
		}
	}
	return n
}
