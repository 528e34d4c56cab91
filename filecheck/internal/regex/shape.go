package regex

// LLVM's verdicts depart from POSIX's in two ways, and we follow them.
//
// It takes the anchors at one place in turns: first ^ and $, then word edges.
// A small pattern can pass only as many ^ and $ there as it has written, though
// counts and back-references copy them, and then only one word edge.
//
// It also forgets where a match began whenever all the ways still open have
// just read the last byte of an alternation that the pattern can reach, and
// pass, without reading anything.

// smallPattern is the most states that LLVM's engine for small patterns holds.
const smallPattern = 64 - 2

// shape tells whether a part of a pattern can show either departure. The zero
// value is that of the empty pattern.
type shape uint8

const (
	solid        shape = 1 << iota // it cannot match the empty string
	guarded                        // or not without an anchor
	opens                          // it can start with an anchor
	closes                         // it can end with one
	closesScarce                   // with a word edge, or a copied anchor
	stacked                        // an anchor can follow one of those in place
	forgetful                      // it can lose the start of a match

	ofBytes = solid | guarded
)

// then gives the shape of a followed by b.
func (a shape) then(b shape) shape {
	s := (a|b)&(ofBytes|stacked) | a&(opens|forgetful) | b&(closes|closesScarce)
	if a&solid == 0 {
		s |= b & opens
	}
	if a&guarded == 0 {
		s |= b & forgetful
	}
	if b&solid == 0 {
		s |= a & (closes | closesScarce)
	}
	if a&closesScarce != 0 && b&opens != 0 {
		s |= stacked
	}
	return s
}

func anchorShape(a Assertion) shape {
	if a > LineEnd {
		return guarded | opens | closes | closesScarce
	}
	return guarded | opens | closes
}

func shapeOf(seq []node) (s shape) {
	for i := range seq {
		s = s.then(seq[i].shape())
	}
	return s
}

func (n *node) shape() (s shape) {
	switch n.op {
	case opLiteral:
		return ofBytes
	case opAssert:
		return anchorShape(n.n)
	case opRun:
		s = ofBytes
	case opChoice:
		s = ofBytes
		for _, alt := range n.alts {
			b := shapeOf(alt)
			s = s&b | (s|b)&^ofBytes
		}
		if n.n == endsInByte && s&guarded == 0 {
			s |= forgetful
		}
		return s
	case opLoop:
		s = shapeOf(n.alts[0])
		if copies(n) > 1 && s&closes != 0 {
			s |= closesScarce
		}
		if n.max > 1 {
			s = s.then(s)
		}
	}
	if n.min == 0 {
		s &^= ofBytes
	}
	return s
}

// tally counts what decides how many anchors LLVM can pass at one place.
type tally struct {
	states      int // in its compiled pattern
	lineAnchors [LineEnd + 1]int
	groupStates [MaxBackref + 1]int
}

func (t *tally) anchor(a Assertion) {
	if t.states++; a <= LineEnd {
		t.lineAnchors[a]++
	}
}

func (t *tally) copyOf(group int) { t.states += 2 + t.groupStates[group] }

// repeat accounts for a repetition of the states that came after the first ones.
func (t *tally) repeat(first int, lo, hi int32, counted bool) {
	each := min(t.states-first, smallPattern+1)
	n := each * int(max(lo, 1))
	switch hi {
	case 0:
		t.states = first
		return
	case unbounded:
		n += 2
	default:
		n += (each + 4) * int(hi-max(lo, 1))
	}
	if lo == 0 && hi == unbounded && !counted {
		n += 2
	} else if lo == 0 {
		n += 4
	}
	t.states = first + n
}
