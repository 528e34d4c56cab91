package update

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/align"
	"github.com/assay/assay/filecheck/internal/match"
	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
)

// plan is what one call needs changed.
type plan struct {
	*match.Matcher
	ctx     context.Context
	file    *file
	input   string
	changes map[uint32][]check          // by line: what should stand there instead
	taken   map[string]bool             // names of variables
	skip    func(line match.Range) bool // lines that are not to be reworded for
}

func newPlan(ctx context.Context, f *file, call Call) (*plan, error) {
	program, err := parse(f.text, call)
	if err != nil {
		return nil, malformed(program, err)
	}
	if call.Input == "" && !program.AllowEmpty {
		return nil, &Refusal{Reason: "the output is empty"}
	}
	input := text.Canonical([]byte(call.Input), program.StrictWhitespace)
	return &plan{Matcher: match.NewMatcher(program, input), ctx: ctx, file: f, input: input, changes: map[uint32][]check{}}, nil
}

func (p *plan) directiveOn(line uint32) *syntax.Directive {
	all := p.Program.Directives
	if i, ok := slices.BinarySearchFunc(all, line, func(d syntax.Directive, line uint32) int { return cmp.Compare(d.Line, line) }); ok && all[i].Kind != syntax.EOF {
		return &all[i]
	}
	return nil
}

// whyNot explains a failure that no edit cured.
func (p *plan) whyNot(e *match.Event) *Refusal {
	d := e.Directive
	switch {
	case e.Outcome == match.Excluded:
		return refuse(d, "the output has %q, which %s forbids; the only mend is to delete that check", p.input[e.At.Start:e.At.End], p.Program.Name(d))
	case e.Outcome == match.Invalid:
		return refuse(d, "%s", e.Faults[0].Message)
	case e.Round > 1:
		return refuse(d, "the output has fewer matches; the only mend is to lower the count")
	}
	return refuse(d, "no line of the output is like this check; the only mend is to delete or weaken it")
}

// mend plans edits for the labels if one is missing, and otherwise for each block that fails.
func (p *plan) mend(events []match.Event) error {
	all := p.Program.Directives
	if last := events[len(events)-1]; last.Directive.Kind == syntax.Label && last.Outcome == match.NotFound && last.Searched.End == len(p.input) {
		return p.mendLabels()
	}
	p.Matcher = match.NewMatcher(p.Program, p.input)
	for start := 0; len(all) > 0 && len(events) > 0 && p.ctx.Err() == nil; {
		n, block := 0, match.Range{Start: start, End: len(p.input)}
		for n < len(all) && all[n].Kind != syntax.Label {
			n++
		}
		if n < len(all) {
			at, _, _ := p.Find(&all[n], block)
			block.End, start = max(block.Start, text.LineStart(p.input, at.Start)), at.End
		}
		var failure *match.Event
		for len(events) > 0 && (n == len(all) || events[0].Block.End <= start) {
			failure, events = cmp.Or(failure, &events[0]), events[1:]
		}
		if err := p.mendBlock(all[:n], block, failure); err != nil {
			return err
		}
		all = all[min(n+1, len(all)):]
		p.ForgetLocals()
	}
	return nil
}

// mendLabels rewrites each label that is not found, to a line before the next that is.
func (p *plan) mendLabels() error {
	var labels []*syntax.Directive
	for i := range p.Program.Directives {
		if d := &p.Program.Directives[i]; d.Kind == syntax.Label {
			labels = append(labels, d)
		}
	}
	rest := match.Range{End: len(p.input)}
	for i, d := range labels {
		at, found, _ := p.Find(d, rest)
		if !found {
			if _, earlier, _ := p.Find(d, match.Range{End: rest.Start}); earlier {
				return refuse(d, "the output has this label, but in another order")
			}
			room := rest
			for _, later := range labels[i+1 : min(len(labels), i+1+lookAhead)] {
				if next, ok, _ := p.Find(later, rest); ok {
					room.End = text.LineStart(p.input, next.Start)
					break
				}
			}
			edits := p.edits(d, room, nil, match.Range{})
			if len(edits) == 0 || p.namesAnother(edits[0].Alignment) {
				return refuse(d, "no line of the output is like this label; the only mend is to delete it")
			}
			at, p.changes[d.Line] = edits[0].At, []check{edits[0].check}
		}
		rest.Start = at.End
	}
	return nil
}

// namesAnother reports whether an edit trades one of the test's functions for another.
func (p *plan) namesAnother(a *align.Alignment) bool {
	return slices.ContainsFunc(a.Steps, func(s align.Step) bool {
		return !s.Equal && slices.ContainsFunc(s.Tokens, func(t align.Token) bool {
			return slices.ContainsFunc(p.file.lines, func(line string) bool {
				return functionName(line) == t.Source && !slices.ContainsFunc(p.Program.Prefixes, func(prefix string) bool { return strings.Contains(line, prefix+"-LABEL") })
			})
		})
	})
}
