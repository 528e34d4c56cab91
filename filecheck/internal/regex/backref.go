package regex

import (
	"encoding/binary"
	"slices"
	"strings"
)

// maxVisited bounds the memory that a search with back-references takes.
const maxVisited = 1 << 20

// backrefs is the part of a search that only back-references need.
type backrefs struct {
	marks   [2*MaxBackref + 2]int // where each group starts and ends
	visited map[string]struct{}
	key     []byte

	// LLVM ends a loop whose round consumed nothing. It keeps one place where a round began
	// for all loops of a depth, and does not restore it on backing out of a later loop.
	roundAt []int

	// LLVM first matches with a copy of the group in place of each
	// back-reference, so a group's anchors must hold at its repeats too.
	loose     *sweep
	looseEnds []int
	looseFrom int
}

// beginBackrefs reports false for a pattern that refers to a group before its end.
func (m *Matcher) beginBackrefs() bool {
	m.backrefs = backrefs{key: m.key, roundAt: m.roundAt[:0], looseFrom: -1}
	for i := range m.marks {
		m.marks[i] = -1
	}
	if !m.intricate {
		return true
	}
	m.loose, m.lastChoice = m.newSweep(), len(m.items)
	return m.loose != nil
}

// beginRound records where a round of a loop of the given depth begins.
func (m *Matcher) beginRound(depth int32, p int) {
	for int(depth) >= len(m.roundAt) {
		m.roundAt = append(m.roundAt, -1)
	}
	m.roundAt[depth] = p
}

// copyGroup appends the code of a group, without its marks.
func (p *program) copyGroup(group int32) {
	lo := slices.Index(p.code, inst{op: instMark, n: 2 * group})
	hi := slices.Index(p.code, inst{op: instMark, n: 2*group + 1})
	if p.invalid = p.invalid || lo < 0 || hi < 0 || len(p.code) > 16*MaxSize; p.invalid {
		return
	}
	shift := int32(len(p.code) - lo - 1)
	for _, in := range p.code[lo+1 : hi] {
		if in.jumps() {
			in.n += shift
		}
		p.code = append(p.code, in)
	}
}

// looselyMatches reports whether the match that ends at p passes LLVM's first test.
func (m *Matcher) looselyMatches(p int) bool {
	if m.loose == nil {
		return true
	}
	if start := m.bounds[0]; m.looseFrom != start {
		m.looseFrom, m.looseEnds = start, m.looseEnds[:0]
		m.loose.ends(0, m.loose.last(), start, len(m.s), func(end int) { m.looseEnds = append(m.looseEnds, end) })
	}
	_, ok := slices.BinarySearch(m.looseEnds, p)
	return ok
}

// backref returns the end of a group's text repeated at p, or -1. Case always matters.
func (m *Matcher) backref(group int32, p int) int {
	lo, hi := m.marks[2*group], m.marks[2*group+1]
	if lo < 0 || hi < lo || !strings.HasPrefix(m.exact[p:len(m.s)], m.exact[lo:hi]) {
		return -1
	}
	m.steps += (hi - lo) >> 4
	return p + hi - lo
}

// revisits reports whether a long search has been in this state before, from
// which it can find nothing new.
func (m *Matcher) revisits(state ...int) bool {
	if m.steps < stepsAtFirst {
		return false
	}
	m.key = m.key[:0]
	for _, n := range state {
		m.key = binary.AppendUvarint(m.key, uint64(n))
	}
	for slot, p := range m.marks {
		if m.referenced>>(slot/2)&1 != 0 {
			m.key = binary.AppendVarint(m.key, int64(p))
		}
	}
	m.steps += 8
	if m.visited == nil || len(m.visited) == maxVisited {
		m.visited = map[string]struct{}{}
	}
	_, seen := m.visited[string(m.key)]
	if !seen {
		m.visited[string(m.key)] = struct{}{}
	}
	return seen
}
