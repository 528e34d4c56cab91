package regex

import (
	"cmp"
	"slices"
)

// thread is a way of matching that has reached an instruction of some item.
type thread struct {
	pc     int32
	start  int
	bounds []int // where each item so far began; nil while only the extent is sought
}

// rank orders two threads in the same item, whose futures are alike: the
// earlier start wins, then the later boundaries.
func rank(a, b thread) int {
	return cmp.Or(cmp.Compare(a.start, b.start), slices.Compare(b.bounds, a.bounds))
}

// stage holds the threads in one item, best first.
type stage struct {
	code          []inst
	waiting, next []thread
	seen          []int // the tick at which each instruction, and the end, was last reached
	exit          thread
}

type simulation struct {
	*Matcher
	stages []stage
	tick   int
}

// simulate finds the first match from pos on by following all ways at once, in
// time linear in the text. A second pass over the match places the boundaries.
func (m *Matcher) simulate(pos int) {
	sim := simulation{Matcher: m, stages: make([]stage, len(m.items))}
	for i := range m.items {
		var p program
		p.node(&m.items[i])
		sim.stages[i] = stage{code: p.code, seen: make([]int, len(p.code)+1)}
	}
	var best thread
	if best, m.end = sim.run(pos, len(m.s), false); m.end >= 0 {
		best, _ = sim.run(best.start, m.end, true)
		copy(m.best, append(best.bounds, m.end))
	}
}

func (sim *simulation) run(from, to int, withBounds bool) (best thread, end int) {
	end = -1
	for i := range sim.stages {
		sim.stages[i].waiting = nil
	}
	for p, alive := from, true; p <= to && (alive || end < 0); p++ {
		sim.tick++
		alive = false
		t, entering := thread{start: p}, end < 0 && (p == from || !withBounds)
		for i := range sim.stages {
			st := &sim.stages[i]
			if entering {
				if t.pc = 0; withBounds {
					t.bounds = append(slices.Clip(t.bounds), p)
				}
				at, _ := slices.BinarySearchFunc(st.waiting, t, rank)
				st.waiting = slices.Insert(st.waiting, at, t)
			}
			for _, w := range st.waiting {
				if end < 0 || w.start <= best.start {
					sim.advance(st, w, p)
				}
			}
			st.waiting, st.next = st.next, st.waiting[:0]
			alive = alive || len(st.waiting) > 0
			t, entering = st.exit, st.seen[len(st.code)] == sim.tick
		}
		if entering {
			best, end = t, p
		}
	}
	return best, end
}

// advance takes a thread to each instruction that consumes the byte at p, and
// to the item's end, unless a better thread was there first.
func (sim *simulation) advance(st *stage, t thread, p int) {
	for ; st.seen[t.pc] != sim.tick; t.pc++ {
		if st.seen[t.pc] = sim.tick; int(t.pc) == len(st.code) {
			st.exit = t
			return
		}
		switch in := &st.code[t.pc]; in.op {
		case instByte, instSet:
			if p < len(sim.s) && in.accepts(sim.s[p]) {
				t.pc++
				st.next = append(st.next, t)
			}
			return
		case instAssert:
			if !sim.holds(in.n, p) {
				return
			}
		case instFork, instAgain:
			sim.advance(st, thread{in.n, t.start, t.bounds}, p)
		case instJump:
			t.pc = in.n - 1
		}
	}
}

// Prefixes returns a function that lists, in order, where a match of re that
// starts at an offset of s can end. Back-references match the empty string.
func (re *Regex) Prefixes(s string) func(ends []int, from int) []int {
	var p program
	p.seq(re.items)
	st := stage{code: p.code, seen: make([]int, len(p.code)+1)}
	sim := simulation{Matcher: &Matcher{search: search{s: s}}}
	return func(ends []int, from int) []int {
		for st.waiting = append(st.waiting[:0], thread{}); len(st.waiting) > 0; from++ {
			sim.tick++
			for _, t := range st.waiting {
				sim.advance(&st, t, from)
			}
			if st.waiting, st.next = st.next, st.waiting[:0]; st.seen[len(st.code)] == sim.tick {
				ends = append(ends, from)
			}
		}
		return ends
	}
}
