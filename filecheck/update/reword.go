package update

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/align"
	"github.com/assay/assay/filecheck/internal/match"
	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
	"github.com/assay/assay/tool"
)

const (
	minTried    = 4    // lines that one check is aligned with
	tokensTried = 128  // a short check is tried on more
	shortCheck  = 10   // tokens, too few to tell many lines apart
	maxLines    = 2000 // lines that those are picked from
)

// edit is a check reworded to match a line.
type edit struct {
	*align.Alignment
	check  check
	vars   []setVar
	line   match.Range
	unlike int // changed words that do not resemble the old ones
}

// edits rewords a check for the lines in a range that are most like it, cheapest
// first. The due line, which it had to match, need be less alike.
func (p *plan) edits(d *syntax.Directive, in match.Range, w *way, due match.Range) (edits []edit) {
	if in.Start >= in.End {
		return nil
	}
	pattern := align.Of(p.Matcher, d)
	type candidate struct {
		line   match.Range
		shared int
	}
	var best []candidate
	for start, n := in.Start, 0; start < in.End && (n < maxLines || w == nil); n++ {
		line := match.Range{Start: start, End: text.LineEnd(p.input[:in.End], start)}
		c := candidate{line, pattern.Shared(p.Input.S[line.Start:line.End])}
		if line == due {
			c.shared = pattern.Weight() + 1
		}
		if start = line.End + 1; 3*c.shared >= pattern.Weight() && (p.skip == nil || !p.skip(line)) {
			best = append(best, c)
		}
	}
	untried := -1                                                           // the likeness of the best line that is left out
	if n := max(minTried, tokensTried/len(pattern.Tokens)); len(best) > n { // the first stays: when every line has changed, it is the one
		slices.SortStableFunc(best[1:], func(a, b candidate) int { return b.shared - a.shared })
		best, untried = best[:n], best[n].shared
	}
	for _, c := range best {
		a := pattern.Align(p.Input.S, c.line)
		if a == nil || !a.Similar() && (c.line != due || 4*a.Kept < a.Weight && !p.covers(a, c.line)) {
			continue
		}
		e, ok := p.reword(d, a, c.line, w)
		guess := e.unlike > 0 && c.shared <= untried && len(pattern.Tokens) < shortCheck
		if ok && !guess && p.repeat(&e, pattern, d, in, w) {
			e.Cost += 3 * e.unlike
			edits = append(edits, e)
		}
	}
	// A check such as "return x" means the line that starts with its word, if there is one.
	leads := func(e edit) bool {
		return e.Steps[0].Equal && strings.TrimSpace(p.input[text.LineStart(p.input, e.At.Start):e.At.Start]) == ""
	}
	if slices.ContainsFunc(edits, leads) {
		for _, e := range edits {
			if !e.Steps[0].Equal {
				e.Cost += 2 * lineCost
			}
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.Cost-b.Cost, a.At.Start-b.At.Start) })
	return edits
}

// covers reports whether an alignment takes a whole line, word for word.
func (p *plan) covers(a *align.Alignment, line match.Range) bool {
	return a.At.End > a.At.Start && strings.TrimSpace(p.input[line.Start:a.At.Start]+p.input[a.At.End:line.End]) == "" && len(a.Steps) == 1
}

// repeat finds the other matches of a reworded CHECK-COUNT.
func (p *plan) repeat(e *edit, pattern *align.Pattern, d *syntax.Directive, in match.Range, w *way) bool {
	for left, start := d.Count-1, e.At.End; left > 0; {
		if start >= in.End || p.ctx.Err() != nil {
			return false
		}
		line := match.Range{Start: start, End: text.LineEnd(p.input[:in.End], start)}
		start = line.End + 1
		if a := pattern.Align(p.Input.S, line); a != nil {
			if again, ok := p.reword(d, a, line, w); ok && again.check == e.check {
				left, start, e.At.End = left-1, a.At.End, a.At.End
			}
		}
	}
	return true
}

// reword splices a line's words into a check. It fails if the check would lose a
// capture, or would still match what it matched before.
func (p *plan) reword(d *syntax.Directive, a *align.Alignment, line match.Range, w *way) (e edit, ok bool) {
	e = edit{Alignment: a, line: line, check: p.file.slot(p.Program, d).check}
	old, strict := e.check.pattern, p.Program.StrictWhitespace
	var names *namer
	var b strings.Builder
	offset, changed := 0, false // in the canonical pattern
	for i, step := range a.Steps {
		from := offset
		for _, t := range step.Tokens {
			if offset = t.Offset + len(t.Source); !t.Piece.Defines() {
				continue
			}
			if !step.Equal {
				return e, false
			}
			value := syntax.Value{Set: true, Text: p.input[step.At.Start:step.At.End]}
			if v := p.Program.Vars[t.Piece.Var]; v.Numeric {
				value.Number = v.Format.Read(value.Text)
			}
			e.vars = append(e.vars, setVar{t.Piece.Var, match.Binding{Value: value, By: d, At: step.At}, p.Vars[t.Piece.Var]})
		}
		if step.Equal {
			b.WriteString(old[text.RawOffset(old, from, strict):text.RawOffset(old, offset, strict)])
			continue
		}
		if slices.ContainsFunc(step.Tokens, func(t align.Token) bool { return !t.Known }) {
			return e, false
		}
		if names == nil {
			names = p.namer(w)
		}
		words, ok := p.replacement(d, a, i, line, names, &b)
		if !ok {
			return e, false
		}
		b.WriteString(words)
		changed = true
		// A like word breaks a tie between lines; two unlike ones leave it.
		was := old[text.RawOffset(old, from, strict):text.RawOffset(old, offset, strict)]
		if n := max(len(was), len(words)); n > 200 || 2*tool.EditDistance(was, words) > n && !strings.HasPrefix(words, was) && !strings.HasPrefix(was, words) {
			e.unlike++
		}
	}
	if e.check.pattern = b.String(); !p.Program.MatchFullLines || !strict {
		e.check.pattern = strings.Trim(e.check.pattern, " \t")
	}
	inert := !slices.ContainsFunc(keywords[:], func(k string) bool { return strings.Count(e.check.pattern, k) > strings.Count(old, k) })
	return e, changed && inert && e.check.pattern != ""
}

// replacement returns the pattern text for a step that differs. It may take back a "%" from b.
func (p *plan) replacement(d *syntax.Directive, a *align.Alignment, i int, line match.Range, names *namer, b *strings.Builder) (string, bool) {
	at := a.Steps[i].At
	words := p.input[at.Start:at.End]
	// Beside a hole, which takes any text, a word can be traded for whatever is there.
	left, right := isHole(a.Steps[:i], -1), isHole(a.Steps[i+1:], 1)
	loose := (left || i == 0) && (right || i == len(a.Steps)-1)
	lostWord := slices.ContainsFunc(a.Steps[i].Tokens, func(t align.Token) bool { return hasWord(t.Source) }) && !hasWord(words)
	dropped := strings.TrimSpace(words) == "" && len(a.Steps[i].Tokens) > 0
	if (left || right) && (loose || lostWord || dropped) {
		return "", false
	}
	if dropped { // that weakens a check, unless fixed text or the line's edge is on both sides
		switch {
		case d.FullLine:
		case i == len(a.Steps)-1:
			return "{{" + strings.Repeat(" *", min(line.End-at.Start, 1)) + "$}}", !d.Literal && strings.TrimSpace(p.input[at.Start:line.End]) == ""
		case i == 0:
			return "{{^ *}}", !d.Literal && d.Kind != syntax.Same && strings.TrimSpace(p.input[line.Start:at.End]) == ""
		}
	}
	if d.Literal {
		return words, !strings.Contains(words, "\r")
	}
	if kept, ok := strings.CutSuffix(b.String(), "%"); ok {
		b.Reset()
		b.WriteString(kept)
		words = "%" + words
	}
	if d.Kind != syntax.Label {
		words = names.abstract(words, false)
	} else {
		words = escape(words)
	}
	// Brackets must not pair up across the seams.
	for _, c := range []string{"[", "{"} {
		if strings.HasPrefix(words, c) && !strings.HasPrefix(words, c+c) && strings.HasSuffix(b.String(), c) {
			words = escapeByte(c[0]) + words[1:]
		}
		if strings.HasSuffix(words, c) && i+1 < len(a.Steps) && strings.HasPrefix(a.Steps[i+1].Tokens[0].Source, c) {
			words = words[:len(words)-1] + escapeByte(c[0])
		}
	}
	return words, true
}

func hasWord(s string) bool { return slices.ContainsFunc([]byte(s), text.IsWord) }

// isHole reports whether the nearest token in a direction, spaces aside, is a regex that can take any words.
func isHole(steps []align.Step, direction int) bool {
	for k := range steps {
		if direction < 0 {
			k = len(steps) - 1 - k
		}
		if s := steps[k]; !s.Equal || s.Tokens[0].Text != " " {
			return s.Equal && s.Tokens[0].Hole != nil && strings.HasPrefix(s.Tokens[0].Hole.Source, ".")
		}
	}
	return false
}

// describeLines returns a CHECK-NEXT, laid out as like is, for each of some whole lines.
func (p *plan) describeLines(w *way, lines string, like check) (checks []check, added map[string]string) {
	names := p.namer(w)
	known := maps.Clone(names.values)
	for line := range strings.Lines(lines) {
		checks = append(checks, names.describe(strings.TrimSuffix(line, "\n"), like.withSuffix("-NEXT", false), p.Program.Options)...)
	}
	maps.DeleteFunc(names.values, func(value, use string) bool { return known[value] == use })
	return checks, names.values
}
