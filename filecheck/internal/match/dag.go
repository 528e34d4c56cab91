package match

import (
	"slices"
	"sort"

	"github.com/assay/assay/filecheck/internal/syntax"
)

// dagGroup holds what consecutive CHECK-DAGs have matched.
type dagGroup struct {
	start int
	// taken is sorted, and cut into short slices so that inserting stays cheap.
	taken [][]Range
	// resume maps a pattern to a place before which all its matches are taken,
	// so that n copies of a check do not step over n²/2 matches.
	resume map[string]int
	key    []byte
}

const maxChunk = 256

// claim takes at, unless it overlaps a match, which it then returns.
func (g *dagGroup) claim(at Range) (overlap Range, ok bool) {
	c := sort.Search(len(g.taken)-1, func(c int) bool { return at.Start < g.taken[c][len(g.taken[c])-1].End })
	chunk := g.taken[c]
	i := sort.Search(len(chunk), func(i int) bool { return at.Start < chunk[i].End })
	if i < len(chunk) && chunk[i].Start < at.End {
		return chunk[i], false
	}
	if chunk = slices.Insert(chunk, i, at); len(chunk) == maxChunk {
		g.taken = slices.Insert(g.taken, c+1, slices.Clone(chunk[maxChunk/2:]))
		chunk = chunk[:maxChunk/2]
	}
	g.taken[c] = chunk
	return Range{}, true
}

// checkGroup matches CHECK-DAGs in any order, and returns where the last ends.
func (r *run) checkGroup(group []syntax.Directive, in Range) (end int, ok bool) {
	g := &r.group
	if g.start, g.resume = in.Start, nil; g.taken == nil {
		g.taken = make([][]Range, 1)
	}
	g.taken = append(g.taken[:0], g.taken[0][:0])
	span := Range{in.End, in.Start}
	for i := range group {
		at, ok := r.findUnclaimed(&group[i], in)
		if !ok {
			return 0, false
		}
		span = Range{min(span.Start, at.Start), max(span.End, at.End)}
	}
	return span.End, r.checkNots(Range{in.Start, span.Start})
}

func (r *run) findUnclaimed(d *syntax.Directive, in Range) (Range, bool) {
	g := &r.group
	settled := false // every match so far began inside a taken one, so always will
	for try := 0; ; try++ {
		at, ok := r.expect(d, in, 1)
		if !ok || r.Program.AllowDAGOverlap {
			return at, ok
		}
		overlap, ok := g.claim(at)
		if ok {
			if settled {
				g.resume[string(g.key)] = in.Start
			}
			return at, true
		}
		in.Start = overlap.End
		switch r.detail {
		case Everything:
			r.events[len(r.events)-1].Outcome = Discarded
			continue
		case Matches:
			r.events = r.events[:len(r.events)-1]
		}
		if overlap.Start > at.Start {
			settled = false
		} else if try == 0 {
			if settled = r.makeKey(d); settled {
				in.Start = max(in.Start, g.resume[string(g.key)])
			}
		}
	}
}

// makeKey describes the pattern that was last sought, if it is the same at each try.
func (r *run) makeKey(d *syntax.Directive) (ok bool) {
	g := &r.group
	if g.resume == nil {
		g.resume = map[string]int{}
	}
	if len(r.Program.Pieces(d)) == 0 {
		g.key = append(append(g.key[:0], "fixed "...), r.Program.Pattern(d)...)
		return true
	}
	g.key, ok = r.re.AppendKey(g.key[:0])
	return ok && !r.definesAndUses(d)
}
