package update

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
)

// file is a check file as its author saved it.
type file struct {
	text  string
	lines []string // with their ends; the first without a byte-order mark
	bom   string
	eol   string // the usual one
}

func newFile(s string) *file {
	body := strings.TrimPrefix(s, "\ufeff")
	f := &file{text: s, lines: strings.SplitAfter(body, "\n"), bom: s[:len(s)-len(body)], eol: "\n"}
	if 2*strings.Count(s, "\r\n") > strings.Count(s, "\n") {
		f.eol = "\r\n"
	}
	return f
}

// check is a directive as written, without its prefix.
type check struct {
	suffix  string // with any modifier
	gap     string
	pattern string
}

// withSuffix keeps the pattern in its column, if it or its neighbour was padded to one.
func (c check) withSuffix(suffix string, padded bool) check {
	if len(c.gap) > 1 || c.gap == " " && padded {
		c.gap = strings.Repeat(" ", max(1, len(c.gap)+len(c.suffix)-len(suffix)))
	}
	c.suffix = suffix
	return c
}

// slot is a line that holds a directive.
type slot struct {
	lead, prefix string
	check
	trail string // blanks and the line's end
}

func (f *file) slot(p *syntax.Program, d *syntax.Directive) slot {
	line := f.lines[d.Line-1]
	base := text.LineStart(p.File.Text, int(d.Start))
	if d.Line == 1 {
		base += len(f.bom)
	}
	start, end := text.RawOffset(line, int(d.Start)-base, p.StrictWhitespace), text.RawOffset(line, int(d.End)-base, p.StrictWhitespace)
	h, _ := syntax.NewScanner(line, p.Prefixes, nil).Next(0)
	prefix := p.Prefixes[d.Prefix]
	if h.End > start || !strings.HasPrefix(line[h.Start:], prefix) || h.End <= h.Start+len(prefix) { // a directive that spans lines, or ends the file
		return slot{lead: line}
	}
	return slot{line[:h.Start], prefix, check{line[h.Start+len(prefix) : h.End-1], line[h.End:start], line[start:end]}, line[end:]}
}

// commentLead returns what starts a new comment line beside one that starts with lead.
func commentLead(lead string) string {
	fields := strings.Fields(lead)
	if len(fields) < 2 {
		return lead
	}
	return lead[:len(lead)-len(strings.TrimLeft(lead, " \t"))] + fields[len(fields)-1] + " "
}

// prefixed is a check for some of the calls.
type prefixed struct {
	prefix string
	check
}

// merge applies every call's plan. A line stays shared as far as the calls that read it agree.
func (f *file) merge(plans []*plan) (string, error) {
	changed := map[uint32]bool{}
	for _, p := range plans {
		for line := range p.changes {
			changed[line] = true
		}
	}
	lines := slices.Clone(f.lines)
	prefixes := make([][]string, len(plans))
	for i, p := range plans {
		prefixes[i] = p.Program.Prefixes
	}
	for _, number := range slices.Sorted(maps.Keys(changed)) {
		var s slot
		wants := map[int][]check{}
		for i, p := range plans {
			if d := p.directiveOn(number); d != nil {
				s = f.slot(p.Program, d)
				if wants[i] = p.changes[number]; wants[i] == nil {
					wants[i] = []check{s.check}
				}
			}
		}
		checks, ok := share(wants, prefixes, s.prefix)
		if !ok || s.prefix == "" {
			return "", &Refusal{int(number), "the RUN lines that share this check now need different ones, and have no prefixes to tell them apart"}
		}
		var b strings.Builder
		eol := cmp.Or(s.trail[len(text.TrimEOL(s.trail)):], f.eol)
		for i, c := range checks {
			lead, trail := commentLead(s.lead), eol
			if i == len(checks)-1 {
				lead, trail = s.lead, s.trail
			}
			b.WriteString(lead + c.prefix + c.suffix + ":" + c.gap + c.pattern + trail)
		}
		lines[number-1] = b.String()
	}
	return f.bom + strings.Join(lines, ""), nil
}

// share writes what each call wants with as few lines as it can. The checks that
// all want at the start and the end take the shared prefix, if there is one.
func share(wants map[int][]check, prefixes [][]string, shared string) (out []prefixed, ok bool) {
	calls := slices.Sorted(maps.Keys(wants))
	first := wants[calls[0]]
	agree := func(index func(n int) int, taken int) bool {
		return shared != "" && taken < len(first) && !slices.ContainsFunc(calls, func(c int) bool {
			return taken >= len(wants[c]) || wants[c][index(len(wants[c]))] != first[index(len(first))]
		})
	}
	head, tail := 0, 0
	for agree(func(n int) int { return n - 1 - tail }, tail) {
		tail++
	}
	for agree(func(int) int { return head }, head+tail) {
		head++
	}
	add := func(prefix string, checks []check) {
		for _, c := range checks {
			out = append(out, prefixed{prefix, c})
		}
	}
	add(shared, first[:head])
	middle := func(c int) []check { return wants[c][head : len(wants[c])-tail] }
	for left := slices.Clone(calls); len(left) > 0; {
		c := left[0]
		if len(middle(c)) == 0 {
			left = left[1:]
			continue
		}
		// Take the prefix of this call that serves the most calls, all wanting the same.
		best, served := "", []int(nil)
		for _, prefix := range prefixes[c] {
			readers := readersOf(prefix, prefixes)
			alike := !slices.ContainsFunc(readers, func(r int) bool { return !slices.Contains(left, r) || !slices.Equal(middle(r), middle(c)) })
			if alike && len(readers) > len(served) {
				best, served = prefix, readers
			}
		}
		if best == "" {
			return nil, false
		}
		add(best, middle(c))
		left = slices.DeleteFunc(left, func(r int) bool { return slices.Contains(served, r) })
	}
	add(shared, first[len(first)-tail:])
	return out, true
}

func readersOf(prefix string, prefixes [][]string) (calls []int) {
	for c, own := range prefixes {
		if slices.Contains(own, prefix) {
			calls = append(calls, c)
		}
	}
	return calls
}
