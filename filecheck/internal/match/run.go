package match

import (
	"context"
	"strings"

	"github.com/assay/assay/filecheck/internal/syntax"
)

// Outcome is what became of one search.
type Outcome uint8

// The outcomes. Those from NotFound on are failures.
const (
	Found     Outcome = iota
	Absent            // as a CHECK-NOT wants
	Discarded         // a CHECK-DAG's match overlaps another's
	NotFound
	WrongLine
	Excluded // a CHECK-NOT matched
	Invalid  // the pattern could not be evaluated
)

// Event is one search.
type Event struct {
	Outcome    Outcome
	Directive  *syntax.Directive
	Round      int   // of a CHECK-COUNT, from 1
	Searched   Range // its start is the end of the previous match
	At         Range // the match, if any
	Block      Range // the CHECK-LABEL block
	GroupStart int   // where the search of a CHECK-DAG's group began
	Breaks     int   // line breaks before a match on the wrong line
	Faults     []*syntax.Error
	Uses       []Substitution
	Defs       []Definition

	read map[uint32]Binding // of a failure, the variables that its pattern uses
}

// Rewind gives the variables that a failed pattern uses the values they had then.
func (m *Matcher) Rewind(e *Event) {
	for v, b := range e.read {
		m.Vars[v] = b
	}
}

// Definition is a value that a match captured.
type Definition struct {
	Name string
	At   Range
}

// Failed reports whether the event fails the run.
func (e *Event) Failed() bool { return e.Outcome >= NotFound }

// Detail says which events a run records.
type Detail uint8

// The levels of detail.
const (
	Failures Detail = iota
	Matches
	Everything
)

type run struct {
	*Matcher
	ctx    context.Context
	detail Detail
	events []Event
	block  Range
	nots   []*syntax.Directive // waiting for the match that ends their range
	group  dagGroup
	ticks  uint
}

// Run matches every directive, and returns the events in the order they
// happened. Its result means nothing once ctx has ended.
func (m *Matcher) Run(ctx context.Context, detail Detail) []Event {
	r := run{Matcher: m, ctx: ctx, detail: detail}
	rest := Range{0, len(m.Input.S)}
	for todo, first := m.Program.Directives, true; len(todo) > 0 && ctx.Err() == nil; first = false {
		// A label is found first, to bound its block, and again as the block's last check.
		n := 0
		for n < len(todo) && todo[n].Kind != syntax.Label {
			n++
		}
		r.block = rest
		if n < len(todo) {
			at, ok := r.expect(&todo[n], rest, 1)
			if !ok {
				break
			}
			r.block.End, rest.Start = at.End, at.End
			n++
		}
		if !first {
			m.ForgetLocals()
		}
		r.checkBlock(todo[:n])
		todo = todo[n:]
	}
	return r.events
}

func (r *run) cancelled() bool {
	r.ticks++
	return r.ticks%256 == 0 && r.ctx.Err() != nil
}

// search looks for a pattern, and records the event if the detail asks for it.
func (r *run) search(d *syntax.Directive, in Range, round int, ifFound, ifNot Outcome) (Range, Outcome) {
	var uses []Substitution
	if r.detail > Failures {
		uses = r.Substitutions(d) // before the match changes them
	}
	at, found, faults := r.Find(d, in)
	outcome := ifNot
	if faults != nil {
		outcome = Invalid
	} else if found {
		outcome = ifFound
	}
	if outcome >= NotFound || r.detail == Everything || r.detail == Matches && outcome == Found && d.Kind != syntax.EOF {
		r.record(Event{Outcome: outcome, Directive: d, Round: round, Searched: in, At: at, Faults: faults, Uses: uses}, found)
	}
	return at, outcome
}

// definesAndUses reports whether matching a pattern may change its own substitutions.
func (r *run) definesAndUses(d *syntax.Directive) bool {
	for v := range r.Program.Reads(d) {
		if r.Vars[v].By == d {
			return true
		}
	}
	return false
}

func (r *run) record(e Event, found bool) {
	if e.Block, e.GroupStart = r.block, r.group.start; e.Uses == nil {
		e.Uses = r.Substitutions(e.Directive)
	}
	seen := map[uint32]bool{}
	for _, piece := range r.Program.Pieces(e.Directive) {
		if found && piece.Defines() && !seen[piece.Var] {
			seen[piece.Var] = true
			e.Defs = append(e.Defs, Definition{r.Program.Vars[piece.Var].Name, r.Vars[piece.Var].At})
		}
	}
	if e.Failed() {
		e.read = map[uint32]Binding{}
		for v := range r.Program.Reads(e.Directive) {
			e.read[v] = r.Vars[v]
		}
	}
	r.events = append(r.events, e)
}

func (r *run) expect(d *syntax.Directive, in Range, round int) (Range, bool) {
	at, outcome := r.search(d, in, round, Found, NotFound)
	return at, outcome == Found && !r.cancelled()
}

// checkBlock runs directives up to the first that fails.
func (r *run) checkBlock(todo []syntax.Directive) {
	rest, ok := r.block, true
	for fresh := true; ok && len(todo) > 0; {
		if fresh {
			r.nots = r.nots[:0]
			for i := range r.Program.Implicit {
				r.nots = append(r.nots, &r.Program.Implicit[i])
			}
		}
		d, n := &todo[0], 1
		switch fresh = false; d.Kind {
		case syntax.Not:
			r.nots = append(r.nots, d)
		case syntax.DAG:
			for todo[n].Kind == syntax.DAG { // the program never ends with one
				n++
			}
			rest.Start, ok = r.checkGroup(todo[:n], rest)
		default:
			rest.Start, ok = r.checkOrdered(d, rest)
			fresh = true
		}
		todo = todo[n:]
	}
}

// checkOrdered matches a directive that is neither CHECK-NOT nor CHECK-DAG.
func (r *run) checkOrdered(d *syntax.Directive, in Range) (end int, ok bool) {
	at, ok := r.expect(d, in, 1)
	for round := 2; ok && round <= int(d.Count); round++ {
		var next Range
		next, ok = r.expect(d, Range{at.End, in.End}, round)
		if ok && next.End == at.End && !r.definesAndUses(d) {
			break // every later round would make the same empty match
		}
		at.End = next.End
	}
	if !ok {
		return 0, false
	}
	skipped := Range{in.Start, at.Start}
	if d.Kind == syntax.Next || d.Kind == syntax.Empty || d.Kind == syntax.Same {
		want := 1
		if d.Kind == syntax.Same {
			want = 0
		}
		if breaks := lineBreaks(r.Input.S[skipped.Start:skipped.End]); breaks != want {
			if r.detail == Failures {
				r.record(Event{Outcome: WrongLine, Directive: d, Round: 1, Searched: in, At: at}, true)
			}
			e := &r.events[len(r.events)-1]
			e.Outcome, e.Breaks = WrongLine, breaks
			return 0, false
		}
	}
	return at.End, r.checkNots(skipped)
}

// lineBreaks counts the line breaks in s: a lone CR is one, and so is a CR beside an LF.
func lineBreaks(s string) (n int) {
	if len(s) > 16 && strings.IndexByte(s, '\r') < 0 {
		return strings.Count(s, "\n")
	}
	for i := 0; i < len(s); i++ {
		if c := s[i]; c == '\n' || c == '\r' {
			if n++; i+1 < len(s) && s[i+1] == '\n'+'\r'-c {
				i++
			}
		}
	}
	return n
}

// checkNots tries all the waiting CHECK-NOTs, even after one has failed.
func (r *run) checkNots(in Range) bool {
	ok := true
	for _, d := range r.nots {
		if _, outcome := r.search(d, in, 1, Excluded, Absent); outcome != Absent {
			ok = false
		}
		if r.cancelled() {
			return false
		}
	}
	r.nots = r.nots[:0]
	return ok
}
