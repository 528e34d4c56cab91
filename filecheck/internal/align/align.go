package align

import (
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/match"
	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
)

// Step pairs some tokens of the pattern with a stretch of the input.
type Step struct {
	Tokens []Token // one if Equal; otherwise any number
	At     match.Range
	Equal  bool
}

// Alignment says how a pattern would have to change to match part of a line.
type Alignment struct {
	Steps []Step
	At    match.Range
	Cost  int
	// Kept is how much of the pattern's Weight survives, counting half for a misspelt word.
	Kept, Weight int
}

// Similar reports whether the line is plausibly what the pattern was meant for.
func (a *Alignment) Similar() bool { return a.Kept > 0 && 2*a.Kept >= a.Weight }

// Replacing is cheaper than deleting, so that a changed last word is not just dropped.
const (
	costOpen    = 3 // of each run of changes, to keep them together
	costReplace = 4
	costInsert  = 2
	costDelete  = 6

	maxCells  = 1 << 22 // tokens times bytes
	maxEffort = 1 << 25 // ends of holes tried
)

// cell is the cheapest way to have aligned some tokens with some bytes.
type cell struct {
	cost int32 // plus one; zero means unreached
	from int32 // the cell before, or -1
}

type table struct {
	cells []cell // by token, byte, and whether the last step was a change
	width int
}

func (t *table) index(token, pos, changed int) int { return (token*t.width+pos)*2 + changed }

func (t *table) offer(to, from, cost int) {
	c := cell{t.cells[from].cost + int32(cost), int32(from)}
	if old := t.cells[to].cost; old == 0 || c.cost < old {
		t.cells[to] = c
	}
}

// cheaper returns the lesser cost of the two cells for a token and a byte, one of which is reached.
func (t *table) cheaper(i int) int32 {
	return int32(min(uint32(t.cells[i].cost-1), uint32(t.cells[i+1].cost-1)))
}

func (t *Token) isOpen() bool {
	return strings.HasSuffix(t.Hole.Source, ".*") || strings.HasSuffix(t.Hole.Source, ".+")
}

// Align aligns the pattern with s[line.Start:line.End]. It returns nil if they are too long.
func (p *Pattern) Align(s string, line match.Range) *Alignment {
	if p.FullLine {
		trimmed := strings.TrimLeft(s[line.Start:line.End], " ")
		line.Start = line.End - len(trimmed)
		line.End = line.Start + len(strings.TrimRight(trimmed, " "))
	}
	l := s[line.Start:line.End]
	if (len(p.Tokens)+1)*(len(l)+1) > maxCells {
		return nil
	}
	t := table{width: len(l) + 1}
	t.cells = make([]cell, t.index(len(p.Tokens)+1, 0, 0))
	for pos := 0; pos <= len(l) && (pos == 0 || !p.FullLine); pos++ {
		if t.cells[t.index(0, pos, 0)] = (cell{1, -1}); splitsWord(l, pos) {
			t.cells[t.index(0, pos, 0)].cost += costOpen + costReplace
		}
	}
	if !p.fill(&t, l) {
		return nil
	}
	last, cost := -1, int32(0)
	for i := t.index(len(p.Tokens), 0, 0); i < len(t.cells); i++ {
		c, pos := t.cells[i].cost, i/2%t.width
		if c == 0 || p.FullLine && pos < len(l) {
			continue
		}
		if splitsWord(l, pos) {
			c += costOpen + costReplace
		}
		if last < 0 || c < cost {
			last, cost = i, c
		}
	}
	return p.trace(&t, last, s, line.Start)
}

func splitsWord(l string, pos int) bool {
	return pos > 0 && pos < len(l) && inWord(l[pos-1]) && inWord(l[pos])
}

func (p *Pattern) fill(t *table, l string) bool {
	var ends []int
	effort := 0
	for i := 0; i <= len(p.Tokens); i++ {
		var token *Token
		var prefixes func([]int, int) []int
		covered := int32(math.MaxInt32)
		if i < len(p.Tokens) {
			if token = &p.Tokens[i]; token.Hole != nil {
				prefixes = token.Hole.Prefixes(l)
			}
		}
		for pos := 0; pos <= len(l); pos++ {
			here := t.index(i, pos, 0)
			if t.cells[here].cost == 0 && t.cells[here+1].cost == 0 {
				continue
			}
			if ends = ends[:0]; prefixes != nil {
				// A hole such as .* has reached every later place already, unless this way is cheaper.
				if cost := t.cheaper(here); cost < covered {
					if ends = prefixes(ends, pos); len(ends) > 0 && token.isOpen() {
						if covered = cost; token.Piece.Defines() {
							covered += costInsert
						}
					}
				}
			} else if token != nil && token.Known && strings.HasPrefix(l[pos:], token.Text) {
				ends = append(ends, pos+len(token.Text))
			}
			if effort += len(ends); effort > maxEffort {
				return false
			}
			space := len(l)
			if prefixes != nil {
				if k := strings.IndexByte(l[pos:], ' '); k >= 0 {
					space = pos + k
				}
			}
			for changed := range 2 {
				from, open := here+changed, costOpen*(1-changed)
				if t.cells[from].cost == 0 {
					continue
				}
				for _, end := range ends {
					cost := 0
					if end > space && token.Piece.Defines() { // a capture seldom means several words
						cost = costInsert
					}
					t.offer(t.index(i+1, end, 0), from, cost)
				}
				// A change may begin inside a word only beside a bracketed part.
				if splitsWord(l, pos) && (i == 0 || p.Tokens[i-1].Piece.Kind == syntax.Text && (token == nil || token.Piece.Kind == syntax.Text)) {
					continue
				}
				if token != nil {
					t.offer(t.index(i+1, pos, 1), from, open+costDelete)
				}
				if pos == len(l) {
					continue
				}
				next := WordEnd(l, pos)
				t.offer(t.index(i, next, 1), from, open+costInsert)
				if token != nil {
					t.offer(t.index(i+1, next, 1), from, open+p.replaceCost(i, l[pos:next]))
				}
			}
		}
	}
	return true
}

// replaceCost prefers to pair a word with a word, and a sign with a sign,
// and to keep the pattern's ends, which nothing else holds in place.
func (p *Pattern) replaceCost(i int, word string) int {
	cost := costReplace
	if t := &p.Tokens[i]; t.Text != "" && inWord(t.Text[0]) != inWord(word[0]) {
		cost += 2
	}
	if i == 0 || i == len(p.Tokens)-1 {
		cost++
	}
	return cost
}

func (p *Pattern) trace(t *table, last int, s string, offset int) *Alignment {
	a := &Alignment{Cost: int(t.cells[last].cost) - 1, Weight: p.Weight()}
	place := func(i int) (token, pos int) { return i / 2 / t.width, offset + i/2%t.width }
	for last >= 0 && t.cells[last].from >= 0 {
		first, equal := int(t.cells[last].from), last%2 == 0
		for !equal && first%2 == 1 {
			first = int(t.cells[first].from)
		}
		i, start := place(first)
		j, end := place(last)
		step := Step{p.Tokens[i:j], match.Range{Start: start, End: end}, equal}
		if equal {
			a.Kept += step.Tokens[0].weight()
		} else if j == i+1 && 2*text.CommonPrefix(step.Tokens[0].Text, s[start:end]) > len(step.Tokens[0].Text) {
			a.Kept += (step.Tokens[0].weight() + 1) / 2
		}
		a.Steps, last = append(a.Steps, step), first
	}
	if slices.Reverse(a.Steps); len(a.Steps) > 0 {
		a.At = match.Range{Start: a.Steps[0].At.Start, End: a.Steps[len(a.Steps)-1].At.End}
	}
	return a
}
