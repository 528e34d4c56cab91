package filecheck

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/align"
	"github.com/assay/assay/filecheck/internal/match"
	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
	"github.com/assay/assay/tool"
)

// maxExplained bounds the failures for which the whole input is searched again.
const maxExplained = 10

// explainer works out why one search failed.
type explainer struct {
	*match.Matcher
	*Failure
	input *syntax.Source
	event *match.Event
	d     *syntax.Directive
}

func explainAll(m *match.Matcher, inputName string, events []match.Event) Failures {
	input := &syntax.Source{Name: inputName, Text: m.Input.Exact}
	var all Failures
	for i := range events {
		if e := &events[i]; e.Failed() {
			x := explainer{m, describe(m.Program, e), input, e, e.Directive}
			if all = append(all, x.Failure); len(all) <= maxExplained {
				m.Rewind(e)
				x.explain()
			}
		}
	}
	return all
}

// describe gives an event as LLVM words it.
func describe(p *syntax.Program, e *match.Event) *Failure {
	d := e.Directive
	f := &Failure{Directive: p.Name(d)}
	start, end := int(d.Start), int(d.End)
	switch e.Outcome {
	case match.Found, match.Discarded:
		f.Message = "expected string found in input"
	case match.Absent:
		f.Message = "excluded string not found in input"
	case match.NotFound:
		f.Message = "expected string not found in input"
	case match.Excluded:
		f.Message = "excluded string found in input"
	case match.WrongLine:
		f.Message = "is not on the line after the previous match"
		if d.Kind == syntax.Same {
			f.Message = "is not on the same line as the previous match"
		} else if e.Breaks == 0 {
			f.Message = "is on the same line as previous match"
		}
	}
	switch {
	case e.Outcome == match.Invalid:
		f.Message, start, end = e.Faults[0].Message, e.Faults[0].Offset, e.Faults[0].Offset
	case e.Outcome == match.WrongLine:
		f.Message = strings.TrimSuffix(f.Directive, "{LITERAL}") + ": " + f.Message
	case d.Count > 1:
		f.Message = fmt.Sprintf("%s: %s (%d out of %d)", f.Directive, f.Message, e.Round, d.Count)
	default:
		f.Message = f.Directive + ": " + f.Message
	}
	f.Check = excerptOnLine(p.Source(d), max(int(d.Line), 1), start, end)
	if p.LinesLag {
		f.Check = excerpt(p.Source(d), start, end)
	}
	seen := map[Variable]bool{}
	for _, use := range e.Uses {
		v := Variable{Name: use.Name, Value: use.Text}
		if use.From.By != nil {
			v.Line = int(use.From.By.Line)
		}
		if !seen[v] {
			seen[v] = true
			f.Variables = append(f.Variables, v)
		}
	}
	return f
}

func (x *explainer) show(role string, at match.Range) {
	e := excerpt(x.input, at.Start, at.End)
	x.Failure.Input, x.inputRole = &e, role
}

func (x *explainer) lineOf(offset int) int { return x.input.LineNumber(offset) }

func (x *explainer) explain() {
	switch e := x.event; e.Outcome {
	case match.Excluded:
		x.show("found", e.At)
	case match.Invalid:
		x.Cause = x.whyUndefined()
	case match.WrongLine:
		x.wrongLine()
	default:
		x.notFound()
	}
}

func (x *explainer) whyUndefined() string {
	name, ok := strings.CutPrefix(x.Message, "undefined variable: ")
	if !ok {
		return ""
	}
	var defined []string
	p := x.Program
	for i := range p.Directives {
		d := &p.Directives[i]
		for _, piece := range p.Pieces(d) {
			switch {
			case !piece.Defines():
			case p.Vars[piece.Var].Name != name:
				defined = append(defined, p.Vars[piece.Var].Name)
			case p.Vars[piece.Var].Numeric && !strings.Contains(x.Check.Text, "[[#"):
				return fmt.Sprintf("%s is a numeric variable: write [[#%[1]s]]", name)
			case d.Line >= x.d.Line:
				return fmt.Sprintf("%s is not defined until line %d", name, d.Line)
			case p.EnableVarScope && name[0] != '$':
				return fmt.Sprintf("each CHECK-LABEL forgets %s, which line %d defines; name it $%[1]s to keep it", name, d.Line)
			default:
				return fmt.Sprintf("line %d, which defines %s, did not match", d.Line, name)
			}
		}
	}
	if near := tool.Nearest(name, defined); near != "" {
		return fmt.Sprintf("no check defines %s; did you mean %s?", name, near)
	}
	return fmt.Sprintf("no check defines %s; if the brackets are plain text, write %s{LITERAL}:", name, x.Directive)
}

// dueLine is the line that a CHECK-NEXT or CHECK-SAME should match.
func (x *explainer) dueLine() (match.Range, bool) {
	s, start := x.input.Text[:x.event.Searched.End], x.event.Searched.Start
	if x.d.Kind != syntax.Same {
		start = text.LineEnd(s, start) + 1
	}
	if start > len(s) || x.d.Kind != syntax.Same && x.d.Kind != syntax.Next && x.d.Kind != syntax.Empty {
		return match.Range{}, false
	}
	return match.Range{Start: start, End: text.LineEnd(s, start)}, true
}

func (x *explainer) wrongLine() {
	e := x.event
	previous := x.lineOf(e.Searched.Start)
	due, ok := x.dueLine()
	if e.Breaks == 0 || !ok {
		x.show("found", e.At)
		x.Cause = fmt.Sprintf("it matches on line %d, where the previous match ended: use CHECK-SAME, or make that check match more", previous)
		return
	}
	off := e.Breaks - 1
	if x.d.Kind == syntax.Same {
		off++
	}
	x.Cause = fmt.Sprintf("it matches on line %d, %s too late", x.lineOf(e.At.Start), plural(off, "line"))
	if !x.showDifferences(align.Of(x.Matcher, x.d).Nearest(x.Matcher.Input.S, due)) {
		x.show("instead", due)
	}
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func (x *explainer) notFound() {
	e, s := x.event, x.Matcher.Input.S
	pattern := align.Of(x.Matcher, x.d)
	var nearest *align.Alignment
	due, isDue := x.dueLine()
	if isDue {
		nearest = pattern.Nearest(s, due)
	}
	if nearest == nil {
		nearest = pattern.Nearest(s, e.Searched)
	}
	at, elsewhere := x.matchElsewhere()
	switch {
	case x.showDifferences(nearest):
	case isDue:
		x.show("instead", due)
	case elsewhere != "":
		x.show("found", at)
	default:
		x.showSearched()
	}
	switch {
	case strings.TrimSpace(s) == "":
		x.Cause = "the input is empty"
	case e.Round > 1:
		x.Cause = fmt.Sprintf("it matches %s, not %d", plural(e.Round-1, "time"), x.d.Count)
	default:
		x.Cause = cmp.Or(x.greedyCapture(nearest), x.perlEscape(), x.encoding(), elsewhere, x.letterCase())
	}
}

func (x *explainer) showDifferences(a *align.Alignment) bool {
	if a == nil {
		return false
	}
	x.show("nearest", a.At)
	for _, step := range a.Steps {
		if step.Equal {
			continue
		}
		var want strings.Builder
		for _, t := range step.Tokens {
			if t.Piece.Kind != syntax.Text && t.Hole == nil && t.Known {
				want.WriteString(t.Text)
			} else {
				want.WriteString(t.Source)
			}
		}
		got := x.input.Text[step.At.Start:step.At.End]
		x.Differences = append(x.Differences, Difference{want.String(), got, x.Failure.Input.Column + step.At.Start - a.At.Start})
	}
	return true
}

func (x *explainer) showSearched() {
	const lines = 3
	in := x.event.Searched
	for start := in.Start; start < in.End && len(x.searched) < lines; {
		end := text.LineEnd(x.input.Text[:in.End], start)
		if end > start {
			x.searched = append(x.searched, excerpt(x.input, start, start))
		}
		start = end + 1
	}
}

// matchElsewhere looks for the pattern outside the range that was searched.
func (x *explainer) matchElsewhere() (match.Range, string) {
	e := x.event
	find := func(start, end int) (match.Range, bool) {
		x.Rewind(e)
		at, found, _ := x.Find(x.d, match.Range{Start: start, End: end})
		return at, found && x.d.Kind != syntax.Empty
	}
	if at, found := find(e.Block.Start, e.Block.End); found {
		line, previous := x.lineOf(at.Start), x.lineOf(e.Searched.Start)
		switch {
		case x.d.Kind == syntax.DAG && at.Start >= e.GroupStart:
			return at, fmt.Sprintf("it matches on line %d, but other CHECK-DAGs took every match", line)
		case line == previous:
			return at, fmt.Sprintf("it matches on line %d, but the previous match reached past that, to column %d", line, excerpt(x.input, e.Searched.Start, e.Searched.Start).Column)
		}
		return at, fmt.Sprintf("it matches on line %d, but that is before the previous match, on line %d", line, previous)
	}
	at, found := find(e.Block.End, len(x.input.Text))
	if !found {
		at, found = find(0, e.Block.Start)
	}
	switch {
	case !found:
		return at, ""
	case x.d.Kind == syntax.Label:
		return at, fmt.Sprintf("it matches on line %d, but that is before the previous label", x.lineOf(at.Start))
	}
	return at, fmt.Sprintf("it matches on line %d, but that is in another CHECK-LABEL block (this one is lines %d to %d)",
		x.lineOf(at.Start), x.lineOf(e.Block.Start), x.lineOf(e.Block.End))
}

// greedyCapture blames a variable that holds several words, and is where the line differs.
func (x *explainer) greedyCapture(nearest *align.Alignment) string {
	for _, use := range x.event.Uses {
		if use.From.By == nil || !strings.ContainsAny(use.Text, " ,") {
			continue
		}
		differs := nearest == nil || slices.ContainsFunc(nearest.Steps, func(s align.Step) bool {
			return !s.Equal && slices.ContainsFunc(s.Tokens, func(t align.Token) bool { return t.Piece == use.Piece })
		})
		greedy := slices.ContainsFunc(x.Program.Pieces(use.From.By), func(p syntax.Piece) bool {
			return p.Kind == syntax.Regex && p.Var == use.Piece.Var && strings.HasPrefix(x.Program.Regexes[p.Ref].Source, ".")
		})
		if differs && greedy {
			return fmt.Sprintf("%s may have captured more than was meant on line %d: narrow its regex, say to [[%[1]s:[^ ,]+]]", use.Name, use.From.By.Line)
		}
	}
	return ""
}

func (x *explainer) perlEscape() string {
	for _, piece := range x.Program.Pieces(x.d) {
		if piece.Kind != syntax.Regex {
			continue
		}
		if escape, posix := x.Program.Regexes[piece.Ref].PerlEscape(); escape != "" {
			return fmt.Sprintf("in a POSIX regex %s is just the letter: write %s", escape, posix)
		}
	}
	return ""
}

func (x *explainer) encoding() string {
	switch s := x.input.Text; {
	case strings.HasPrefix(s, "\xff\xfe") || strings.HasPrefix(s, "\xfe\xff"):
		return "the input is UTF-16, and checks match bytes"
	case strings.HasPrefix(s, "\ufeff") && x.event.Searched.Start == 0 && (x.d.FullLine || strings.Contains(x.Program.Pattern(x.d), "^")):
		return "the input starts with a byte-order mark, which counts as part of its first line"
	case strings.Contains(s[x.event.Searched.Start:x.event.Searched.End], "\x1b["):
		return "the input has colour codes, which count as text"
	}
	return ""
}

func (x *explainer) letterCase() string {
	if len(x.Differences) == 0 || slices.ContainsFunc(x.Differences, func(d Difference) bool { return !strings.EqualFold(d.Want, d.Got) }) {
		return ""
	}
	return "only the case of letters differs (see --ignore-case)"
}
