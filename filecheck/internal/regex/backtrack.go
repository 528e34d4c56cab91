package regex

import (
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/text"
)

// Backtracking is quickest on the patterns people write. It gets a budget that
// grows with the text it has reached; past that, simulate takes over, whose
// time is linear. With back-references nothing can, so the budget is larger.
const (
	stepsAtFirst        = 1024
	stepsPerByteAndItem = 4
	maxDepth            = 1 << 12

	backrefSteps = 1 << 27
	backrefDepth = 1 << 20
)

// search is the state of one call of Find.
type search struct {
	s, exact string // the input, up to the end of the range
	from     int

	bounds []int // where each item starts, on the way being tried
	best   []int // the same for the longest match so far
	end    int   // of that match, or -1
	runs   []runMemo
	ends   []int // a stack of the places where choices can end
	backrefs

	steps, budget, depth int
	reached              int
	spent                bool // the budget is
	stop                 bool // spent, or no match can be longer
}

// runMemo spares a run from scanning, or ending at, the same place twice.
type runMemo struct {
	from, to         int // the bytes between are in the set, and the next is not
	triedLo, triedHi int
}

func (m *Matcher) begin(in *text.Input, from, to int) {
	n := len(m.items) + 1
	if len(m.bounds) < n {
		m.bounds, m.best, m.runs = make([]int, 2*n), make([]int, 2*n), make([]runMemo, 2*n)
	}
	for i := range n {
		m.runs[i] = runMemo{-1, -2, -1, -2}
	}
	m.s, m.exact, m.from, m.reached = in.S[:to], in.Exact, from, from
	m.end, m.steps, m.budget, m.spent, m.stop = -1, 0, stepsAtFirst, false, false
}

// charge counts work done at p, and reports whether the search may go on.
func (m *Matcher) charge(steps, p int) bool {
	m.reached = max(m.reached, p)
	if m.steps += steps; m.steps > m.budget {
		m.budget = stepsAtFirst + stepsPerByteAndItem*(len(m.items)+4)*(m.reached-m.from)
		if m.hasBackref {
			m.budget = 16*m.budget + backrefSteps
		}
		if m.steps > m.budget {
			m.spent, m.stop = true, true
		}
	}
	return !m.stop
}

// try matches the items from i on at p, and keeps the longest match.
func (m *Matcher) try(i, p int) (found bool) {
	if !m.charge(1, p) {
		return false
	}
	for ; i < len(m.items); i++ {
		m.bounds[i] = p
		switch it := &m.items[i]; it.op {
		case opLiteral:
			if m.steps += len(it.lit) >> 6; !strings.HasPrefix(m.s[p:], it.lit) {
				return false
			}
			p += len(it.lit)
		case opAssert:
			if !m.holds(it.n, p) {
				return false
			}
		case opMark:
			m.marks[it.n] = p
		case opBackref:
			if p = m.backref(it.n, p); p < 0 {
				return false
			}
		case opRun:
			return m.tryRun(i, p)
		default:
			return m.tryChoice(i, p)
		}
	}
	if m.bounds[i] = p; p > m.end && (!m.hasBackref || m.looselyMatches(p)) {
		m.end = p
		copy(m.best, m.bounds[:i+1])
		m.stop = p == len(m.s) || m.s[p] == '\n' && !m.multiline
	}
	return m.end >= p
}

// tryRun gives a run each length in turn, longest first. Where only literals
// and runs follow, the first match so found is also the longest: the later of
// two matches' boundaries, item by item, always make a match too.
func (m *Matcher) tryRun(i, p int) (found bool) {
	it, memo := &m.items[i], &m.runs[i]
	lo, hi := p+int(it.min), m.runEnd(it, memo, p)
	if m.hasBackref && it.max == unbounded && hi >= lo-1 {
		m.beginRound(0, hi) // the last, which fails
	}
	if lo > hi {
		return false
	}
	if m.hasBackref && i < m.lastChoice {
		return m.tryEnds(i, lo, hi)
	}
	triedLo, triedHi := memo.triedLo, memo.triedHi
	if hi < triedLo-1 || lo > triedHi+1 {
		memo.triedLo, memo.triedHi = lo, hi
		return m.tryEnds(i, lo, hi)
	}
	memo.triedLo, memo.triedHi = min(lo, triedLo), max(hi, triedHi)
	if found = m.tryEnds(i, triedHi+1, hi); found && i > m.lastChoice {
		return true
	}
	return m.tryEnds(i, lo, triedLo-1) || found
}

func (m *Matcher) runEnd(it *node, memo *runMemo, p int) int {
	limit := p + min(int(it.max), len(m.s)-p)
	if memo.from <= p && p <= memo.to {
		return min(memo.to, limit)
	}
	s, q := m.s[:limit], p
	if p < memo.from && memo.from < limit {
		s = s[:memo.from]
	}
	if it.set == &anyButNewline {
		q = text.LineEnd(s, p)
	} else {
		for q < len(s) && it.set.has(s[q]) {
			q++
		}
	}
	m.charge((q-p)>>3, q)
	if q == memo.from {
		q = memo.to
	}
	if it.max == unbounded {
		memo.from, memo.to = p, q
	}
	return q
}

// tryEnds ends item i at each place from hi down to lo.
func (m *Matcher) tryEnds(i, lo, hi int) (found bool) {
	next := ""
	for k := i + 1; k < len(m.items); k++ {
		if m.items[k].op != opMark {
			next = m.items[k].lit
			break
		}
	}
	for q := hi; q >= lo && !m.stop; q-- {
		if next != "" {
			k := text.LastIndex(m.s[lo:min(q+len(next), len(m.s))], next)
			if m.steps += (q - lo - k) >> 4; k < 0 {
				break
			}
			q = lo + k
		}
		if found = m.try(i+1, q) || found; found && i > m.lastChoice {
			break
		}
	}
	return found
}

// tryChoice gives an alternation or a loop each length, longest first. With
// back-references LLVM takes the ways in their written order instead.
func (m *Matcher) tryChoice(i, p int) (found bool) {
	base := len(m.ends)
	found = m.walk(i, 0, p, 0)
	slices.Sort(m.ends[base:])
	for k := base + len(slices.Compact(m.ends[base:])) - 1; k >= base; k-- {
		found = m.try(i+1, m.ends[k]) || found
	}
	m.ends = m.ends[:base]
	return found
}

// walk follows every way through item i's program. idle counts the innermost
// loops whose present round has consumed nothing.
func (m *Matcher) walk(i, pc, p, idle int) (found bool) {
	if m.hasBackref && m.revisits(i, pc, p, idle) {
		return false
	}
	m.depth++
	defer func() { m.depth-- }()
	if m.depth > maxDepth && (!m.hasBackref || m.depth > backrefDepth) {
		m.spent, m.stop = true, true
	}
	for code := m.items[i].prog.code; pc < len(code); pc++ {
		if !m.charge(1, p) {
			return found
		}
		switch in := &code[pc]; in.op {
		case instByte, instSet:
			if p == len(m.s) || !in.accepts(m.s[p]) {
				return found
			}
			p, idle = p+1, 0
		case instAssert:
			if !m.holds(in.n, p) {
				return found
			}
		case instMark:
			old := m.marks[in.n]
			m.marks[in.n] = p
			found = m.walk(i, pc+1, p, idle) || found
			m.marks[in.n] = old
			return found
		case instBackref:
			q := m.backref(in.n, p)
			if q < 0 {
				return found
			} else if q > p {
				p, idle = q, 0
			}
		case instFork:
			found = m.walk(i, pc+1, p, idle) || found
			pc = int(in.n) - 1
		case instJump:
			pc = int(in.n) - 1
		case instEnter:
			if idle++; m.hasBackref {
				m.beginRound(in.n, p)
			}
		case instAgain:
			if idle > 0 {
				idle--
			} else if !m.hasBackref || m.roundAt[code[in.n].n] != p {
				found = m.walk(i, int(in.n), p, 0) || found
			}
		}
	}
	if m.hasBackref {
		return m.try(i+1, p) || found
	}
	m.ends = append(m.ends, p)
	return found
}

func (m *Matcher) holds(a Assertion, p int) bool {
	before, after := byte('\n'), byte('\n')
	if p > m.from {
		before = m.s[p-1]
	}
	if p < len(m.s) {
		after = m.s[p]
	}
	switch a {
	case LineStart:
		return before == '\n'
	case LineEnd:
		return after == '\n'
	case wordStart:
		return !text.IsWord(before) && text.IsWord(after)
	}
	return text.IsWord(before) && !text.IsWord(after)
}
