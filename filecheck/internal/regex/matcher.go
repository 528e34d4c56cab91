package regex

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/text"
)

// MaxBackref is the last group that a back-reference can name.
const MaxBackref = 9

// ErrTooCostly ends a search that back-references have made hopeless.
const ErrTooCostly Error = "back-references make this pattern too costly to match"

// Matcher assembles a pattern and searches for it, reusing its memory.
type Matcher struct {
	IgnoreCase bool

	items      []node
	buf        []byte // the text of literal items
	joinable   bool   // the last item is a literal that ends buf
	multiline  bool   // some item can match a newline
	hasBackref bool
	referenced uint16 // a bit for each group that a back-reference names
	intricate  bool   // a fragment has an anchor or a back-reference
	lastChoice int    // items up to here must try every length to find the longest match
	longest    int    // index of the longest literal, or -1
	shape      shape

	tally
	search
}

// Reset starts a new pattern.
func (m *Matcher) Reset() {
	m.items, m.buf = m.items[:0], m.buf[:0]
	m.joinable, m.multiline, m.hasBackref = false, false, false
	m.lastChoice, m.longest, m.referenced, m.intricate = -1, -1, 0, false
	m.shape, m.states, m.lineAnchors = 0, 0, [LineEnd + 1]int{}
}

func (m *Matcher) add(n node) {
	m.items, m.joinable = append(m.items, n), false
}

// Literal appends text that has no newline.
func (m *Matcher) Literal(s string) {
	if s != "" {
		m.shape, m.states = m.shape.then(ofBytes), m.states+len(s)
		m.addLiteral(s)
	}
}

func (m *Matcher) addLiteral(s string) {
	if !m.joinable {
		m.add(node{op: opLiteral})
		m.joinable = true
	}
	last := len(m.items) - 1
	it := &m.items[last]
	if m.buf = append(m.buf, s...); m.IgnoreCase {
		text.Lower(m.buf[len(m.buf)-len(s):])
	}
	it.lit = text.View(m.buf[len(m.buf)-len(s)-len(it.lit):])
	if m.longest < 0 || len(it.lit) > len(m.items[m.longest].lit) {
		m.longest = last
	}
}

// Value appends any text.
func (m *Matcher) Value(s string) {
	m.multiline = m.multiline || strings.IndexByte(s, '\n') >= 0
	m.Literal(s)
}

// Spaces appends any number of spaces.
func (m *Matcher) Spaces() {
	m.add(node{op: opRun, set: &onlySpace, max: unbounded})
	m.states++
	m.repeat(m.states-1, 0, unbounded, false)
}

// Assert appends a condition.
func (m *Matcher) Assert(a Assertion) {
	m.add(node{op: opAssert, n: a})
	m.shape = m.shape.then(anchorShape(a))
	m.anchor(a)
}

// Regex appends a fragment.
func (m *Matcher) Regex(re *Regex) {
	for i := range re.items {
		it := &re.items[i]
		switch it.op {
		case opLiteral:
			m.multiline = m.multiline || strings.IndexByte(it.lit, '\n') >= 0
			m.addLiteral(it.lit)
			continue
		case opRun:
			m.multiline = m.multiline || it.set.has('\n')
		case opChoice, opLoop:
			m.multiline = m.multiline || it.prog.multiline
			m.lastChoice = len(m.items)
		case opBackref:
			m.lastChoice = len(m.items)
		}
		m.add(*it)
	}
	m.referenced |= re.referenced
	m.hasBackref = m.referenced != 0
	m.intricate = m.intricate || re.hasAssert || re.referenced != 0
	m.shape = m.shape.then(re.shape)
	if re.firstGroup > 0 { // its size depends on the groups before it, and later ones' on its own
		p := parser{rest: re.Source, firstGroup: re.firstGroup, tally: m.tally}
		p.alternatives(0)
		m.tally = p.tally
		return
	}
	m.states += re.states
	m.lineAnchors[LineStart] += re.lineAnchors[LineStart]
	m.lineAnchors[LineEnd] += re.lineAnchors[LineEnd]
}

// Parentheses notes that LLVM puts a pair around a piece, which adds to the pattern's size.
func (m *Matcher) Parentheses() { m.states += 2 }

// Open and Close bracket a group that a back-reference may name.
func (m *Matcher) Open(group int) {
	m.add(node{op: opMark, n: int32(2 * group)})
	m.groupStates[group] = m.states
}

// Close ends the group that Open began.
func (m *Matcher) Close(group int) {
	m.add(node{op: opMark, n: int32(2*group + 1)})
	m.groupStates[group] = m.states - m.groupStates[group]
}

// Backref appends the text that a group matched.
func (m *Matcher) Backref(group int) {
	m.lastChoice, m.hasBackref = len(m.items), true
	m.referenced |= 1 << group
	m.add(node{op: opBackref, n: int32(group)})
	m.copyOf(group)
}

// Boundary names the present end of the pattern, for [Matcher.At].
func (m *Matcher) Boundary() int {
	m.joinable = false
	return len(m.items)
}

// At returns where a boundary fell in the last match.
func (m *Matcher) At(boundary int) int { return m.best[boundary] }

// Find returns the first match in the input between from and to, which count as
// the start and the end of a line. Without a match, start is negative.
func (m *Matcher) Find(in *text.Input, from, to int) (start, end int, err error) {
	start, end, err = m.findFirst(in, from, to)
	// With back-references, findFirst has heeded stacked anchors already.
	if start < 0 || m.shape&forgetful == 0 && (m.shape&stacked == 0 || m.hasBackref) {
		return start, end, err
	}
	// LLVM's match starts no sooner, but attempts that fail can bear on where.
	if m.begin(in, from, to); m.hasBackref {
		m.beginBackrefs()
	}
	if !m.multiline {
		from += text.LineStart(m.s[from:], start-from)
	}
	return m.findBySweep(from)
}

// findFirst returns the leftmost and longest match.
func (m *Matcher) findFirst(in *text.Input, from, to int) (start, end int, err error) {
	if m.begin(in, from, to); m.hasBackref && !m.beginBackrefs() {
		return -1, -1, nil
	}
	anchor := m.longest
	for pos := from; pos <= to; {
		// A match starts no later than the next occurrence of any of its literals.
		last := to
		if anchor >= 0 {
			if last = in.Find(m.items[anchor].lit, pos, to); last < 0 {
				break
			}
			if anchor == 0 {
				pos = last
			} else if !m.multiline {
				pos += text.LineStart(m.s[pos:], last-pos)
			}
		}
		for ; pos <= last; pos++ {
			if pos = m.nextStart(pos, last); pos > last {
				break
			}
			if m.try(0, pos); m.spent {
				if m.hasBackref {
					return -1, -1, ErrTooCostly
				}
				m.simulate(pos)
			}
			if m.end >= 0 {
				return m.best[0], m.end, nil
			} else if m.spent {
				return -1, -1, nil
			}
		}
		anchor = m.nextAnchor(anchor)
	}
	return -1, -1, nil
}

// nextAnchor takes the literals in turn, so that the rarest makes the long jumps.
func (m *Matcher) nextAnchor(anchor int) int {
	for k := 1; anchor >= 0 && k < len(m.items); k++ {
		if i := (anchor + k) % len(m.items); len(m.items[i].lit) > 1 {
			return i
		}
	}
	return anchor
}

// nextStart skips positions where the first item cannot match, up to last+1.
func (m *Matcher) nextStart(pos, last int) int {
	i := 0
	for i < len(m.items) && m.items[i].op == opMark {
		i++
	}
	if i == len(m.items) {
		return pos
	}
	var first *set
	switch it := &m.items[i]; {
	case it.op == opLiteral:
		if k := text.Index(m.s[pos:min(last+len(it.lit), len(m.s))], it.lit); k >= 0 {
			return pos + k
		}
		return last + 1
	case it.op == opAssert && it.n == LineStart && !m.holds(LineStart, pos):
		return text.LineEnd(m.s[:last], pos) + 1
	case it.op == opAssert && it.n == LineEnd:
		return text.LineEnd(m.s[:last], pos)
	case it.op == opRun && it.min > 0:
		first = it.set
	case it.branches != nil:
		first = it.prog.first
	}
	for first != nil && pos < last && !first.has(m.s[pos]) {
		pos++
	}
	return pos
}

// AppendKey appends bytes that are equal for two patterns only if they match alike.
// It reports false for a pattern too intricate to describe.
func (m *Matcher) AppendKey(key []byte) ([]byte, bool) {
	if m.shape&stacked != 0 || slices.ContainsFunc(m.items, func(n node) bool { return n.branches != nil }) {
		return key, false
	}
	for _, it := range m.items {
		key = append(key, byte(it.op))
		for _, n := range [...]int32{it.n, it.min, it.max, int32(len(it.lit))} {
			key = binary.AppendUvarint(key, uint64(n))
		}
		if key = append(key, it.lit...); it.set != nil {
			for _, word := range it.set {
				key = binary.AppendUvarint(key, word)
			}
		}
	}
	return key, true
}
