package regex

// program is one item of a pattern as an automaton. Running off its end is a match.
type program struct {
	code      []inst
	first     *set // the bytes that a match can start with; nil if it can be empty
	multiline bool
	loops     int32 // how many are open, while it is compiled

	whole   bool // it is for a sweep: it has joins, and copies of groups in place of back-references
	invalid bool // one such group was unfinished
}

type opcode uint8

const (
	instByte   opcode = iota // consume the byte n
	instSet                  // consume a byte of set
	instAssert               // go on if assertion n holds
	instMark
	instBackref
	instFork  // go on, or else jump to n
	instJump  // jump to n
	instEnter // start a round of a loop that is within n others
	instAgain // jump to the instEnter at n, or else go on
	instJoin  // the end of a choice that endsInByte
)

type inst struct {
	op  opcode
	n   int32
	set *set
}

func (in *inst) accepts(c byte) bool {
	return in.op == instByte && byte(in.n) == c || in.op == instSet && in.set.has(c)
}

func (in *inst) jumps() bool { return in.op == instFork || in.op == instJump || in.op == instAgain }

func compile(item *node) *program {
	p := new(program)
	p.node(item)
	for _, in := range p.code {
		p.multiline = p.multiline || in.accepts('\n')
	}
	if first := new(set); !p.collectFirst(first, 0, make([]bool, len(p.code))) {
		p.first = first
	}
	return p
}

func (p *program) emit(op opcode, n int32, s *set) int {
	p.code = append(p.code, inst{op, n, s})
	return len(p.code) - 1
}

// land points a fork or jump at the next instruction.
func (p *program) land(at int) { p.code[at].n = int32(len(p.code)) }

func (p *program) seq(seq []node) {
	for i := range seq {
		p.node(&seq[i])
	}
}

func (p *program) node(n *node) {
	switch n.op {
	case opLiteral:
		for i := range len(n.lit) {
			p.emit(instByte, int32(n.lit[i]), nil)
		}
	case opRun:
		p.repeat(n, func() { p.emit(instSet, 0, n.set) })
	case opLoop:
		p.repeat(n, func() { p.seq(n.alts[0]) })
	case opAssert:
		p.emit(instAssert, n.n, nil)
	case opMark:
		p.emit(instMark, n.n, nil)
	case opBackref:
		if p.whole {
			p.copyGroup(n.n)
		} else {
			p.emit(instBackref, n.n, nil)
		}
	case opChoice:
		var exits []int
		last := len(n.alts) - 1
		for _, alt := range n.alts[:last] {
			fork := p.emit(instFork, 0, nil)
			p.seq(alt)
			exits = append(exits, p.emit(instJump, 0, nil))
			p.land(fork)
		}
		p.seq(n.alts[last])
		for _, exit := range exits {
			p.land(exit)
		}
		if p.whole && n.n == endsInByte {
			p.emit(instJoin, 0, nil)
		}
	}
}

func (p *program) repeat(n *node, body func()) {
	if n.min == 0 {
		defer p.land(p.emit(instFork, 0, nil))
	}
	for range n.min - 1 {
		body()
	}
	if n.max == unbounded {
		enter := p.emit(instEnter, p.loops, nil)
		p.loops++
		body()
		p.loops--
		p.emit(instAgain, int32(enter), nil)
		return
	}
	for range n.max - max(n.min, 1) {
		fork := p.emit(instFork, 0, nil)
		body()
		p.land(fork)
	}
	body()
}

// collectFirst adds the bytes that can be consumed first from pc on, and
// reports whether a match from there may consume none.
func (p *program) collectFirst(first *set, pc int, seen []bool) (nullable bool) {
	for ; pc < len(p.code); pc++ {
		if seen[pc] {
			return nullable
		}
		seen[pc] = true
		switch in := p.code[pc]; in.op {
		case instByte:
			first.add(byte(in.n))
			return nullable
		case instSet:
			first.addAll(in.set)
			return nullable
		case instBackref:
			return true
		case instFork:
			nullable = p.collectFirst(first, int(in.n), seen) || nullable
		case instJump:
			pc = int(in.n) - 1
		}
	}
	return true
}
