package regex

import "slices"

// sweep moves the set of live states of a whole pattern over the text, in
// either direction, and passes only the anchors that LLVM would. State i is
// the place before instruction i.
type sweep struct {
	m        *Matcher
	code     []inst
	starts   []int32 // the first state of each item, and the last state of all
	backward bool
	stop     int32 // a state to go no further from

	jumps, links []int32 // going backward: the first jump to each state, and the next to the same
	seen         []int   // the tick at which each state was last reached
	tick         int
	live         []int32 // reached by the last byte
	reading      []int32 // waiting for a byte
	anchored     []int32 // waiting at an anchor
	stack        []int32
}

// newSweep returns nil for a pattern that refers to a group before its end, or
// that copies of its groups make too large.
func (m *Matcher) newSweep() *sweep {
	p := program{whole: true}
	w := &sweep{m: m, starts: make([]int32, len(m.items)+1)}
	for i := range m.items {
		p.node(&m.items[i])
		w.starts[i+1] = int32(len(p.code))
	}
	if p.invalid {
		return nil
	}
	n := len(p.code) + 1
	w.code, w.seen = p.code, make([]int, n)
	w.jumps, w.links = slices.Repeat([]int32{-1}, n), make([]int32, n)
	for pc, in := range p.code {
		if in.jumps() {
			w.links[pc], w.jumps[in.n] = w.jumps[in.n], int32(pc)
		}
	}
	return w
}

func (w *sweep) last() int32 { return int32(len(w.code)) }

// begin starts a sweep at one state, towards another.
func (w *sweep) begin(from, to int32, backward bool) {
	w.live, w.stop, w.backward = append(w.live[:0], from), to, backward
}

func (w *sweep) reached(state int32) bool { return w.seen[state] == w.tick }

// edge returns the instruction that leads on from a state, and where to.
func (w *sweep) edge(state int32) (*inst, int32) {
	if w.backward {
		return &w.code[state-1], state - 1
	}
	return &w.code[state], state + 1
}

// spread follows every way from the states on the stack up to a byte or an anchor.
func (w *sweep) spread() {
	for len(w.stack) > 0 {
		state := w.stack[len(w.stack)-1]
		if w.stack = w.stack[:len(w.stack)-1]; w.reached(state) {
			continue
		}
		for pc := w.jumps[state]; w.backward && pc >= 0; pc = w.links[pc] {
			w.stack = append(w.stack, pc)
		}
		if w.seen[state] = w.tick; state == w.stop {
			continue
		}
		in, next := w.edge(state)
		if !w.backward && in.jumps() {
			w.stack = append(w.stack, in.n)
		}
		switch in.op {
		case instByte, instSet:
			w.reading = append(w.reading, state)
		case instAssert:
			w.anchored = append(w.anchored, state)
		case instJump:
		default:
			w.stack = append(w.stack, next)
		}
	}
}

// spreadLive starts a new place in the text.
func (w *sweep) spreadLive() {
	w.tick++
	w.reading, w.anchored, w.stack = w.reading[:0], w.anchored[:0], append(w.stack, w.live...)
	w.spread()
}

// settle takes the live states as far as they go at p, and reports whether that is to the stop.
func (w *sweep) settle(p int) bool {
	if w.spreadLive(); len(w.anchored) > 0 {
		w.passAnchors(p, w.backward)
		w.passAnchors(p, !w.backward)
	}
	return w.reached(w.stop)
}

// passAnchors gives the word edges, or else ^ and $, their turn at p.
func (w *sweep) passAnchors(p int, words bool) {
	m, rounds := w.m, 0
	switch {
	case m.states > smallPattern:
		rounds = len(w.code)
	case words:
		rounds = 1
	default:
		for a, written := range m.lineAnchors {
			if m.holds(Assertion(a), p) {
				rounds += written
			}
		}
	}
	for kept := 0; rounds > 0 && kept < len(w.anchored); rounds-- {
		for _, state := range w.anchored[kept:] {
			if in, next := w.edge(state); (in.n > LineEnd) == words && m.holds(in.n, p) {
				w.stack = append(w.stack, next)
			} else {
				w.anchored[kept] = state
				kept++
			}
		}
		w.anchored = w.anchored[:kept]
		w.spread()
	}
}

// read moves over the byte at p, if there is one, and reports whether any state lives on.
func (w *sweep) read(p int) bool {
	w.live = w.live[:0]
	if m := w.m; m.from <= p && p < len(m.s) {
		for _, state := range w.reading {
			if in, next := w.edge(state); in.accepts(m.s[p]) {
				w.live = append(w.live, next)
			}
		}
	}
	return len(w.live) > 0
}

// ends calls found with each place up to limit where the states from one to
// another can end, if they start at p. It returns how far it looked.
func (w *sweep) ends(from, to int32, p, limit int, found func(end int)) int {
	for w.begin(from, to, false); ; p++ {
		if w.settle(p) {
			found(p)
		}
		if p == limit || !w.read(p) {
			return p
		}
	}
}

// firstStart returns where LLVM starts the first match from p on, or -1, and how far it looked.
func (w *sweep) firstStart(p int) (start, reach int) {
	w.begin(0, w.last(), false)
	w.spreadLive()
	forgets := make([]bool, len(w.code)+1)
	for pc, in := range w.code {
		forgets[pc] = in.op == instJoin && w.reached(int32(pc))
	}
	earliest := p
	for ; !w.settle(p); p++ {
		if p == len(w.m.s) {
			return -1, p
		}
		if w.read(p); !slices.ContainsFunc(w.live, func(state int32) bool { return !forgets[state] }) {
			earliest = p + 1
		}
		w.live = append(w.live, 0)
	}
	// A match that ends later may start sooner: see all that are under way out, then go back.
	for w.read(p) {
		p++
		w.settle(p)
	}
	w.begin(w.last(), 0, true)
	for reach = p; p >= earliest; p-- {
		if w.settle(p) {
			start = p
		}
		w.read(p - 1)
		w.live = append(w.live, w.last())
	}
	return start, reach
}

// divide gives each item in turn the most of a match that leaves a match for
// the rest. As in LLVM, the item and the rest each have their own turns at anchors.
func (w *sweep) divide(start, end int, bounds []int) {
	rests := make([][]uint64, len(w.starts)) // a bit for each distance from the end at which the items from here on match
	w.begin(w.last(), 0, true)
	for p := end; p >= start; p-- {
		w.settle(p)
		for i, state := range w.starts {
			if d := end - p; w.reached(state) {
				rests[i] = append(rests[i], make([]uint64, d/64+1-len(rests[i]))...)
				rests[i][d/64] |= 1 << (d % 64)
			}
		}
		w.read(p - 1)
	}
	bounds[0] = start
	for i, rest := range rests[1:] {
		bounds[i+1] = bounds[i]
		w.ends(w.starts[i], w.starts[i+1], bounds[i], end, func(p int) {
			if d := end - p; d/64 < len(rest) && rest[d/64]>>(d%64)&1 != 0 {
				bounds[i+1] = p
			}
		})
	}
}

// findBySweep finds the match from pos on of a pattern that is stacked or forgetful.
func (m *Matcher) findBySweep(pos int) (start, end int, err error) {
	w := m.newSweep()
	if w == nil {
		return -1, -1, ErrTooCostly
	}
	for pos <= len(m.s) {
		start, reach := w.firstStart(pos)
		if start < 0 {
			break
		}
		if !m.hasBackref {
			w.ends(0, w.last(), start, reach, func(p int) { end = p })
			w.divide(start, end, m.best)
			return start, end, nil
		}
		if m.charge(reach-pos+len(w.code), reach) {
			m.try(0, start)
		}
		if m.spent {
			return -1, -1, ErrTooCostly
		} else if m.end >= 0 {
			return start, m.end, nil
		}
		pos = start + 1
	}
	return -1, -1, nil
}
