package filecheck

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/filecheck/internal/align"
	"github.com/assay/assay/filecheck/internal/match"
	"github.com/assay/assay/filecheck/internal/options"
	"github.com/assay/assay/filecheck/internal/syntax"
)

const dumpHelp = `An input dump shows each line of the input, and under it what the checks found there.

  12:       line 12 of the input
  check:3   the directive on line 3 of the checks; "imp1" is the first --implicit-check-not
  check:3'1 its second note, where it has several
  ^~~       a match, as wanted (with -v)
  !~~       a match that is excluded, on the wrong line, or (with -vv) overlaps another
  X~~       the range searched, without a match
  ?         the text that came nearest
  ...       lines left out: see --dump-input-filter and --dump-input-context
`

// annotation is a mark under one line of the input.
type annotation struct {
	d          *syntax.Directive
	label      string
	line       int
	start, end int // columns
	lead       byte
	style      string
	note       string
	first      bool // of the lines that its range covers
	isError    bool
}

// dumper prints an input with its annotations, in LLVM's layout.
type dumper struct {
	*printer
	m           *match.Matcher
	starts      []int // of the input's lines
	annotations []annotation
}

func (p *printer) dump(m *match.Matcher, events []match.Event, cmd *options.Command) {
	d := dumper{printer: p, m: m, starts: []int{0}}
	for line := range strings.Lines(m.Input.Exact) {
		if strings.HasSuffix(line, "\n") {
			d.starts = append(d.starts, d.starts[len(d.starts)-1]+len(line))
		}
	}
	failures := 0
	for i := range events {
		if events[i].Failed() {
			failures++
		}
		d.annotate(&events[i], failures <= maxExplained)
	}
	d.number()
	fmt.Fprintf(p, "\nInput file: %s\nCheck file: %s\n\n-dump-input=help explains the following input dump.\n\nInput was:\n<<<<<<\n",
		cmd.InputName(), m.Program.File.Name)
	d.printLines(cmd.DumpFilter, int(min(cmd.DumpContext, uint(len(d.starts)))))
	p.WriteString(">>>>>>\n")
}

func (d *dumper) annotate(e *match.Event, withNearest bool) {
	a, at := annotation{d: e.Directive, lead: '!', style: red, isError: e.Failed()}, e.At
	switch e.Outcome {
	case match.Found:
		a.lead, a.style = '^', green
	case match.Absent:
		a.lead, a.style, at = 'X', green, e.Searched
	case match.Discarded:
		a.style, a.note = cyan, "discard: overlaps earlier match"
	case match.NotFound:
		a.lead, a.note, at = 'X', "error: no match found", e.Searched
	case match.Invalid:
		a.lead, a.note, at = 'X', "error: match failed for invalid pattern", e.Searched
	case match.WrongLine:
		a.note = "error: match on wrong line"
	case match.Excluded:
		a.note = "error: no match expected"
	}
	d.add(a, at)
	lead := a.lead
	a.lead = ' '
	point := match.Range{Start: at.Start, End: at.Start}
	for _, fault := range e.Faults {
		a.note = fault.Message
		d.add(a, point)
	}
	for _, use := range e.Uses {
		a.note = "with " + strconv.Quote(use.Name) + " equal to " + strconv.Quote(use.Text)
		d.add(a, point)
	}
	for _, def := range slices.SortedStableFunc(slices.Values(e.Defs), func(a, b match.Definition) int { return a.At.Start - b.At.Start }) {
		if a.lead, a.note = lead, "captured var "+strconv.Quote(def.Name); def.At.Start == def.At.End {
			a.lead = ' '
		}
		d.add(a, def.At)
	}
	if e.Outcome == match.NotFound && withNearest {
		d.m.Rewind(e)
		if near := align.Of(d.m, e.Directive).Nearest(d.m.Input.S, e.Searched); near != nil {
			a.lead, a.style, a.note = '?', magenta, "possible intended match"
			d.add(a, match.Range{Start: near.At.Start, End: near.At.Start})
		}
	}
}

// add marks a range on each line that it covers.
func (d *dumper) add(a annotation, at match.Range) {
	line, exact := slices.BinarySearch(d.starts, at.Start)
	if exact {
		line++
	}
	for a.first = true; ; line++ {
		start, end := d.starts[line-1], at.End
		if line < len(d.starts) {
			end = min(end, d.starts[line])
		}
		a.line, a.start = line, max(at.Start, start)-start+1
		a.end = max(end-start+1, a.start+1)
		if d.annotations = append(d.annotations, a); end == at.End {
			return
		}
		a.first, a.lead, a.note = false, '~', ""
	}
}

// number labels the annotations, and puts them in the order of their lines.
func (d *dumper) number() {
	total, done := map[*syntax.Directive]int{}, map[*syntax.Directive]int{}
	for _, a := range d.annotations {
		if a.first {
			total[a.d]++
		}
	}
	label := ""
	for i := range d.annotations {
		a := &d.annotations[i]
		if a.first {
			if label = shortName(a.d); total[a.d] > 1 {
				label += "'" + strconv.Itoa(done[a.d])
			}
			done[a.d]++
		}
		a.label = label
	}
	slices.SortStableFunc(d.annotations, func(a, b annotation) int { return a.line - b.line })
}

func shortName(d *syntax.Directive) string {
	kind := "check"
	switch {
	case d.Line == 0:
		return fmt.Sprint("not:imp", d.Prefix+1)
	case d.Kind == syntax.EOF:
		return fmt.Sprint("eof:", d.Line-1)
	case d.Count > 1:
		kind = "count"
	case d.Kind != syntax.Plain:
		kind = strings.ToLower(d.Kind.Suffix()[1:])
	}
	return fmt.Sprint(kind, ":", d.Line)
}

// wanted says which lines, from 1, the filter and its context keep.
func (d *dumper) wanted(filter options.Filter, context int) []bool {
	keep := make([]bool, len(d.starts)+2)
	next := 1
	for _, a := range d.annotations {
		if filter == options.AnnotationFull || a.first && (filter == options.Annotation || a.isError) {
			for next = max(next, a.line-context); next <= min(a.line+context, len(d.starts)); next++ {
				keep[next] = true
			}
		}
	}
	return keep
}

func (d *dumper) printLines(filter options.Filter, context int) {
	s, rest := d.m.Input.Exact, d.annotations
	lines, width := len(d.starts), 0
	for _, a := range rest {
		width = max(width, len(a.label))
	}
	if d.starts[lines-1] == len(s) && (len(rest) == 0 || rest[len(rest)-1].line < lines) {
		lines-- // the empty line after the last newline
	}
	width = max(width, len(strconv.Itoa(lines))) + 3
	keep := d.wanted(filter, context)
	var elided []string // shown after all, if no longer than the dots that would stand for them
	flush := func() {
		if len(elided) > 3 {
			elided = slices.Repeat([]string{fmt.Sprintf("%*s\n", width, ".")}, 3)
		}
		d.WriteString(strings.Join(elided, ""))
		elided = nil
	}
	for line := 1; line <= lines; line++ {
		n := 0
		for n < len(rest) && rest[n].line == line {
			n++
		}
		if filter == options.All || keep[line] {
			flush()
			d.WriteString(strings.Join(d.render(line, width, rest[:n]), ""))
		} else if len(elided) <= 3 {
			elided = append(elided, d.render(line, width, rest[:n])...)
		}
		rest = rest[n:]
	}
	flush()
}

func (d *dumper) render(line, width int, annotations []annotation) []string {
	content, _, ended := strings.Cut(d.m.Input.Exact[d.starts[line-1]:], "\n")
	if ended {
		content += " "
	}
	out := []string{fmt.Sprintf("%*d: %s\n", width, line, content)}
	for _, a := range annotations {
		mark := fmt.Sprintf("%-*s  %*c%s", width, a.label, a.start, a.lead, strings.Repeat("~", a.end-a.start-1))
		if a.note != "" {
			mark += strings.Repeat(" ", max(len(content)+1-a.end, 0)) + " " + a.note
		}
		out = append(out, d.styled(a.style, mark)+"\n")
	}
	return out
}

// remarks lists the searches that went as wanted, for -v without a dump.
func (p *printer) remarks(m *match.Matcher, events []match.Event, inputName string) {
	input := &syntax.Source{Name: inputName, Text: m.Input.Exact}
	offset, line := 0, 1
	for i := range events {
		e := &events[i]
		if e.Failed() {
			continue
		}
		f, at, note := describe(m.Program, e), e.At, "found here"
		switch e.Outcome {
		case match.Absent:
			at, note = match.Range{Start: e.Searched.Start, End: e.Searched.Start}, "scanning from here"
		case match.Discarded:
			note = "match discarded, overlaps earlier DAG match here"
		}
		line += cmp.Compare(at.Start, offset) * strings.Count(input.Text[min(offset, at.Start):max(offset, at.Start)], "\n")
		offset = at.Start
		found := excerptOnLine(input, line, at.Start, at.End)
		p.headline(f.Check.Position, blue, "remark", f.Message)
		p.quote("", f.Check, []mark{{f.Check.Column, 0}})
		p.headline(found.Position, bold, "note", note)
		p.quote("", found, []mark{{found.Column, found.Length}})
	}
}
