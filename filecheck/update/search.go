package update

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/match"
	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
)

// Mending the first failure alone goes wrong: a check whose line changed often
// matches a later one, and the next check takes the blame. So a block's checks
// are placed in turn, keeping the few cheapest ways to have placed them so far.
const (
	beamWidth = 8
	lineCost  = 1000 // of changing, adding or moving a line; the words changed break ties
	beamSlack = 3 * lineCost
	lookAhead = 64 // how far a line may have moved up
	maxAdded  = 64 // lines before one CHECK-NEXT
)

// way is a way to place a block's first checks; it ends with one of them.
type way struct {
	before *way
	placed *syntax.Directive
	checks []check // what stands for it; nil if it is unchanged
	vars   []setVar
	added  map[string]string // the values that its added lines capture, and how to refer to them

	pos      int
	cost     int
	next     int   // the check that follows in the file's order
	passed   []int // earlier checks that are still to place
	owesNext bool  // a moved CHECK-NEXT became CHECK, so a moved CHECK becomes CHECK-NEXT
	tied     *syntax.Directive
}

type setVar struct {
	v        uint32
	new, old match.Binding
}

type search struct {
	*plan
	todo    []*syntax.Directive // without the CHECK-NOTs, which the next round judges
	block   match.Range
	current *way // whose variables the matcher holds
	mending bool
	stuck   *syntax.Directive
}

// mendBlock also runs a block that passes, for its variables.
func (p *plan) mendBlock(directives []syntax.Directive, block match.Range, failure *match.Event) error {
	root := &way{pos: block.Start}
	s := search{plan: p, block: block, current: root, mending: failure != nil}
	for i := range directives {
		if d := &directives[i]; d.Kind != syntax.Not && d.Kind != syntax.EOF {
			s.todo = append(s.todo, d)
		}
	}
	beam := []*way{root}
	for done := 0; done < len(s.todo) && p.ctx.Err() == nil; {
		n := 1
		for s.todo[done].Kind == syntax.DAG && done+n < len(s.todo) && s.adjacent(done+n) && s.todo[done+n].Kind == syntax.DAG {
			n++
		}
		var ways []*way
		for _, w := range beam {
			if s.todo[done].Kind != syntax.DAG {
				ways = append(ways, s.advance(w)...)
			} else if len(w.passed) == 0 {
				ways = append(ways, s.placeGroup(w, s.todo[done:done+n])...)
			}
		}
		if beam = prune(ways); len(beam) == 0 {
			if failure == nil {
				return nil
			}
			if failure.Outcome == match.NotFound && failure.Round == 1 || failure.Outcome == match.WrongLine {
				return p.whyNot(&match.Event{Outcome: match.NotFound, Directive: cmp.Or(s.stuck, s.todo[done])})
			}
			return p.whyNot(failure)
		}
		done += n
	}
	if len(beam) > 1 && beam[0].cost == beam[1].cost && beam[0].tied == nil {
		beam[0].tied = firstDifference(beam[0], beam[1])
	}
	if beam[0].tied != nil {
		return refuse(beam[0].tied, "several lines of the output are equally like this check")
	}
	s.enter(beam[0])
	s.commit(beam[0])
	return nil
}

// adjacent reports whether no CHECK-NOT lies between a check and the one before.
func (s *search) adjacent(i int) bool {
	for line := s.todo[i-1].Line + 1; line < s.todo[i].Line; line++ {
		if s.directiveOn(line) != nil {
			return false
		}
	}
	return true
}

// prune keeps the cheapest ways, and of those that have come to the same point, one.
// A dearer way stays if it has used less of the input: the cheap ones may have leapt too far.
func prune(ways []*way) (kept []*way) {
	slices.SortStableFunc(ways, func(a, b *way) int { return cmp.Or(a.cost-b.cost, a.pos-b.pos) })
	least := math.MaxInt
	for _, w := range ways {
		same := slices.IndexFunc(kept, func(k *way) bool { return k.pos == w.pos && k.next == w.next && slices.Equal(k.passed, w.passed) })
		switch {
		case same >= 0:
			if k := kept[same]; k.cost == w.cost && k.tied == nil {
				k.tied = firstDifference(k, w)
			}
		case len(kept) < beamWidth && w.cost <= ways[0].cost+beamSlack, len(kept) < 3*beamWidth && w.pos < least && len(w.passed) == 0:
			kept, least = append(kept, w), min(least, w.pos)
		}
	}
	return kept
}

// firstDifference returns a check that two ways rewrite differently, or nil.
func firstDifference(a, b *way) (d *syntax.Directive) {
	for ; a != b && a != nil && b != nil; a, b = a.before, b.before {
		if a.placed == b.placed && a.checks != nil && b.checks != nil && len(a.checks) == len(b.checks) && !slices.Equal(a.checks, b.checks) {
			d = a.placed
		}
	}
	return d
}

// enter gives the matcher the variables of a way, undoing those of another.
func (s *search) enter(w *way) {
	var redo []*way
	for a, b := s.current, w; a != b; {
		if a.depth() >= b.depth() {
			for _, set := range slices.Backward(a.vars) {
				s.Vars[set.v] = set.old
			}
			a = a.before
		} else {
			redo, b = append(redo, b), b.before
		}
	}
	for _, step := range slices.Backward(redo) {
		for _, set := range step.vars {
			s.Set(set.v, set.new)
		}
	}
	s.current = w
}

// depth is the number of checks placed.
func (w *way) depth() int { return w.next - len(w.passed) }

// try runs a pattern without keeping its definitions, which it returns.
func (s *search) try(d *syntax.Directive, in match.Range) (at match.Range, vars []setVar, found bool) {
	for _, piece := range s.Program.Pieces(d) {
		if piece.Defines() {
			vars = append(vars, setVar{v: piece.Var, old: s.Vars[piece.Var]})
		}
	}
	found = in.Start <= in.End
	for round := uint32(0); found && round < d.Count && s.ctx.Err() == nil; round++ {
		var next match.Range
		if next, found, _ = s.Find(d, in); round == 0 {
			at = next
		}
		at.End, in.Start = next.End, next.End
	}
	for i := range vars {
		vars[i].new = s.Vars[vars[i].v]
	}
	for _, set := range vars {
		s.Vars[set.v] = set.old
	}
	return at, vars, found
}

// advance returns the ways to place one more check.
func (s *search) advance(w *way) (ways []*way) {
	s.enter(w)
	if len(w.passed) > 0 && (w.next == len(s.todo) || s.todo[w.next].Kind != syntax.Same || s.todo[w.passed[0]].Kind == syntax.Same) {
		back := way{next: w.next, passed: w.passed[1:]}
		ways = s.place(w, s.todo[w.passed[0]], back, true, false)
	}
	if w.next == len(s.todo) || len(w.passed) > 0 && !s.movable(w.next) {
		return ways
	}
	d := s.todo[w.next]
	inOrder := s.place(w, d, way{next: w.next + 1, passed: w.passed}, false, false)
	if len(inOrder) == 0 && len(w.passed) == 0 && (s.stuck == nil || d.Line > s.stuck.Line) {
		s.stuck = d
	}
	if ways = append(ways, inOrder...); !s.mending || d.Kind != syntax.Plain && d.Kind != syntax.Next {
		return ways
	}
	// A later check may go first, if this one still matches after it.
	for i := w.next + 1; i < min(len(s.todo), w.next+lookAhead) && s.movable(i); i++ {
		if s.todo[i].Kind == syntax.Same {
			continue
		}
		jump := way{next: i + 1, passed: slices.Clone(w.passed), cost: lineCost + lineCost/2}
		for k := w.next; k < i; k++ {
			jump.passed = append(jump.passed, k)
		}
		for _, moved := range s.place(w, s.todo[i], jump, false, true) {
			s.enter(moved)
			if _, _, ok := s.try(d, match.Range{Start: moved.pos, End: s.block.End}); ok {
				ways = append(ways, moved)
			}
			s.enter(w)
		}
	}
	return ways
}

// movable reports whether a check may trade places with the one before it.
func (s *search) movable(i int) bool {
	d := s.todo[i]
	return d.Kind <= syntax.Same && d.Prefix == s.todo[i-1].Prefix && s.adjacent(i)
}

// place returns the ways to put a check after w: as it is, or reworded for an earlier line.
func (s *search) place(w *way, d *syntax.Directive, base way, late, early bool) (ways []*way) {
	in := match.Range{Start: w.pos, End: max(w.pos, s.block.End)}
	due := match.Range{Start: w.pos, End: text.LineEnd(s.input, w.pos)}
	follows := d.Kind == syntax.Next || d.Kind == syntax.Empty
	if d.Kind == syntax.Same {
		in = due
	} else if due.Start = min(due.End+1, len(s.input)); follows {
		if due.End = text.LineEnd(s.input, due.Start); d.Kind == syntax.Next {
			in.Start = due.Start
		}
	}
	own := s.file.slot(s.Program, d).check
	add := func(at match.Range, c check, vars []setVar, cost int) {
		n := base
		n.before, n.placed, n.vars, n.pos, n.tied, n.owesNext = w, d, vars, at.End, w.tied, w.owesNext
		n.cost += w.cost + cost
		gap := s.input[min(due.Start, at.Start):max(text.LineStart(s.input, at.Start), min(due.Start, at.Start))]
		switch {
		case early && follows && s.todo[w.next].Kind == syntax.Plain && gap != "":
			c, n.owesNext = c.withSuffix(strings.TrimPrefix(c.suffix, "-NEXT"), len(s.file.slot(s.Program, s.todo[w.next]).gap) > 1), true
		case late && n.owesNext && d.Kind == syntax.Plain && d.Count == 1 && gap == "" && at.Start >= due.Start:
			c, n.owesNext = c.withSuffix("-NEXT"+c.suffix, false), false
		case follows && gap != "":
			lines := strings.Count(gap, "\n")
			if lines > maxAdded || early {
				return
			}
			n.cost += lines * lineCost
			n.checks, n.added = s.describeLines(w, gap, own)
		}
		if c != own || n.checks != nil {
			n.checks = append(n.checks, c)
		}
		ways = append(ways, &n)
	}
	at, vars, found := s.try(d, in)
	if found {
		add(at, own, vars, 0)
		in.End = max(in.Start, text.LineStart(s.input, at.Start))
	}
	if !s.mending || early || late || d.Kind == syntax.Empty {
		return ways
	}
	if d.Kind == syntax.Plain {
		due = match.Range{}
	}
	for _, e := range s.edits(d, in, w, due) {
		if e.line.Start == w.pos && w.pos > 0 && d.Kind == syntax.Plain { // the rest of a line that is checked already
			e.Cost += lineCost / 10
		}
		n := len(ways)
		if add(e.At, e.check, e.vars, lineCost+e.Cost); len(ways) > n && len(ways[n].added) > 0 {
			// The check may use a value that an added line captures.
			if again, ok := s.reword(d, e.Alignment, e.line, &way{before: w, added: ways[n].added}); ok {
				ways[n].checks[len(ways[n].checks)-1] = again.check
			}
		}
	}
	return ways
}

// placeGroup places the CHECK-DAGs that match, and then rewords the others for lines that are left.
func (s *search) placeGroup(w *way, group []*syntax.Directive) []*way {
	s.enter(w)
	in := match.Range{Start: w.pos, End: max(w.pos, s.block.End)}
	var taken []match.Range
	overlap := func(at match.Range) int {
		return slices.IndexFunc(taken, func(t match.Range) bool { return !s.Program.AllowDAGOverlap && t.Start < at.End && at.Start < t.End })
	}
	place := func(d *syntax.Directive, at match.Range, checks []check, vars []setVar, cost int) {
		w = &way{before: w, placed: d, checks: checks, vars: vars, pos: max(w.pos, at.End), cost: w.cost + cost, next: w.next + 1, tied: w.tied}
		taken = append(taken, at)
		s.enter(w)
	}
	asWritten := func(d *syntax.Directive) bool {
		for rest := in; ; {
			at, vars, found := s.try(d, rest)
			if i := overlap(at); found && i >= 0 {
				rest.Start = taken[i].End
				continue
			}
			if found {
				place(d, at, nil, vars, 0)
			}
			return found
		}
	}
	for _, d := range slices.DeleteFunc(slices.Clone(group), asWritten) {
		if asWritten(d) {
			continue
		}
		s.skip = func(line match.Range) bool { return overlap(line) >= 0 }
		edits := s.edits(d, in, w, match.Range{})
		if s.skip = nil; len(edits) == 0 {
			s.stuck = d
			return nil
		}
		e := edits[0]
		if place(d, e.At, []check{e.check}, e.vars, lineCost+e.Cost); len(edits) > 1 && edits[1].Cost == e.Cost && edits[1].check != e.check && len(group) == 1 {
			w.tied = d
		}
	}
	return []*way{w}
}

// commit gives each line of the block the check that a way puts there.
func (s *search) commit(w *way) {
	for i := len(s.todo) - 1; w.before != nil; i, w = i-1, w.before {
		home := s.todo[i]
		if home.Kind == syntax.DAG {
			home = w.placed
		}
		switch {
		case w.checks != nil:
			s.changes[home.Line] = w.checks
		case w.placed != home:
			s.changes[home.Line] = []check{s.file.slot(s.Program, w.placed).check}
		}
	}
}

// namer returns the variables that the way has captured in this block.
func (p *plan) namer(w *way) *namer {
	if p.taken == nil {
		p.taken = map[string]bool{}
		for _, v := range p.Program.Vars {
			p.taken[v.Name] = true
		}
	}
	n := &namer{values: map[string]string{}, reserved: p.taken, used: map[string]bool{}, defined: map[string]bool{}}
	for ; w != nil; w = w.before {
		for _, set := range w.vars {
			if b := p.Vars[set.v]; b.At == set.new.At && !p.Program.Vars[set.v].Numeric {
				n.know(p.Program.Vars[set.v].Name, b.Text, b.At.Start > 0 && p.input[b.At.Start-1] == '%')
			}
		}
		for value, use := range w.added {
			if n.values[value] == "" {
				n.values[value] = use
			}
			n.used[strings.Trim(use, "%[]")] = true
		}
	}
	return n
}
