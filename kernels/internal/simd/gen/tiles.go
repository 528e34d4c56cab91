package main

import (
	"fmt"
	"strings"

	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A grid.Point is two words.
const (
	pointSize = 16
	pointY    = 8
)

// The tiles use every general register, so they place them by hand.
var (
	scratch, step, weights, spare = reg.RAX, reg.RBX, reg.RCX, reg.RDX

	rowRegisters = []reg.Register{reg.RSI, reg.RDI, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.R14, reg.R15}
)

// tile is the state of a loop over groups of rows.
type tile struct {
	*generator
	rows         []reg.Register
	done, finish op.Mem // the bytes of points done, and the end of the steps
}

// beginTile opens the loop over rows.
func (g *generator) beginTile(name string, rows int) (*tile, string) {
	name = g.begin(name, "job *Job")
	t := &tile{g, rowRegisters[:rows], g.AllocLocal(8), g.AllocLocal(8)}
	g.MOVQ(op.U32(0), t.done)
	g.MOVQ(t.job("NumSteps"), step)
	g.SHLQ(op.U8(4), step)
	g.ADDQ(member(scratch, "Job_Steps"), step)
	g.MOVQ(step, t.finish)
	return t, name
}

// job addresses a field of the job, through the scratch register.
func (t *tile) job(field string) op.Mem {
	t.Load(t.Param("job"), scratch)
	return member(scratch, "Job_"+field)
}

// locate points the row registers at this group's rows in X or Out.
func (t *tile) locate(array, points string, coordinate int, size uint8) {
	t.MOVQ(t.job(points), step)
	t.ADDQ(t.done, step)
	t.MOVQ(member(scratch, "Job_"+array), scratch)
	for i, row := range t.rows {
		t.MOVQ(op.Mem{Base: step, Disp: i*pointSize + coordinate}, row)
		t.LEAQ(op.Mem{Base: scratch, Index: row, Scale: size}, row)
	}
}

// eachStep emits the innermost loop, with the step's offset in X in the scratch register.
func (t *tile) eachStep(body func()) {
	t.MOVQ(t.job("Steps"), step)
	t.Label("step")
	t.MOVQ(op.Mem{Base: step}, scratch)
	body()
	t.ADDQ(op.U8(pointSize), step)
	t.CMPQ(step, t.finish)
	t.JNE(op.LabelRef("step"))
}

// endTile closes the loop over rows.
func (t *tile) endTile() {
	t.ADDQ(op.U32(len(t.rows)*pointSize), t.done)
	t.MOVQ(t.job("Count"), step)
	t.SHLQ(op.U8(4), step)
	t.CMPQ(step, t.done)
	t.JGT(op.LabelRef("rows"))
	t.end()
}

func (t *tile) clamp(sums []op.Op) {
	lo, hi := t.do1(t.VBROADCASTSS, t.job("Lo")), t.do1(t.VBROADCASTSS, member(scratch, "Job_Hi"))
	for _, sum := range sums {
		t.VMAXPS(sum, lo, sum)
		t.VMINPS(sum, hi, sum)
	}
}

func (g *generator) addPairs(sum, x, w op.Op) { g.VPADDD(g.do(g.VPMADDWD, x, w), sum, sum) }

// word is what the 32 bits that a product multiplies at each step hold.
type word struct {
	name   string
	size   uint8 // of an element
	addMul func(sum, x, w op.Op)
}

func (g *generator) products() {
	words := []word{{"Floats", 4, func(sum, x, w op.Op) { g.VFMADD231PS(w, x, sum) }}, {"Pairs", 2, g.addPairs}}
	rows := []int{10, 6} // for each number of vectors: as many as there are registers for
	if g.wide() {
		words = append(words, word{"Quads", 1, func(sum, x, w op.Op) { g.VPDPBUSD(w, x, sum) }})
		rows = []int{10, 10, 8, 6}
	}
	for _, w := range words {
		var tiles strings.Builder
		for i, n := range rows {
			fmt.Fprintf(&tiles, "{%d, %s, %s},\n", n, g.product(w, n, i+1), g.product(w, 1, i+1))
		}
		g.field(w.name, "[]Tile{\n"+tiles.String()+"}")
	}
}

// product multiplies rows by a panel of weights that is so many vectors wide.
func (g *generator) product(w word, rows, vectors int) string {
	t, name := g.beginTile(fmt.Sprintf("%s%dx%d", w.name, rows, vectors), rows)
	pace, ahead := g.AllocLocal(8), spare
	g.MOVQ(t.job("Pace"), step)
	g.MOVQ(step, pace)
	g.MOVQ(member(scratch, "Job_Ahead"), ahead)
	var unsigned op.Op
	if w.size == 1 {
		unsigned = g.bits(0x80808080) // the instruction wants one side unsigned; the bias makes up for it
	}
	sums := make([]op.Op, rows*vectors)
	for i := range sums {
		sums[i] = g.vector()
	}
	// eachSum visits the sums with their places; the last vector ends where the columns do.
	eachSum := func(base func(row int) reg.Register, visit func(sum op.Op, at op.Mem)) {
		g.MOVQ(t.job("Cols"), scratch)
		for i, sum := range sums {
			at := op.Mem{Base: base(i / vectors), Disp: i % vectors * g.bytes()}
			if i%vectors == vectors-1 {
				at.Index, at.Scale, at.Disp = scratch, 4, -g.bytes()
			}
			visit(sum, at)
		}
	}
	inOut := func(row int) reg.Register { return t.rows[row] }
	load := func(sum op.Op, at op.Mem) { g.VMOVUPS(at, sum) }

	g.Label("rows")
	g.MOVQ(t.job("Start"), weights)
	if w.size == 4 {
		g.TESTQ(weights, weights)
		g.JNE(op.LabelRef("fresh"))
		t.locate("Out", "To", pointY, 4)
		eachSum(inOut, load)
		g.JMP(op.LabelRef("started"))
		g.Label("fresh")
	}
	eachSum(func(int) reg.Register { return weights }, load)
	g.Label("started")
	t.locate("X", "From", 0, w.size)
	g.MOVQ(t.job("W"), weights)
	t.eachStep(func() {
		g.PREFETCHT1(op.Mem{Base: ahead})
		g.ADDQ(pace, ahead)
		panel := make([]op.Op, vectors)
		for v := range panel {
			panel[v] = g.do1(g.VMOVUPS, op.Mem{Base: weights, Disp: v * g.bytes()})
		}
		for r, row := range t.rows {
			x := g.do1(g.VBROADCASTSS, op.Mem{Base: row, Index: scratch, Scale: w.size})
			if unsigned != nil {
				g.VPXORD(unsigned, x, x)
			}
			for v := range panel {
				w.addMul(sums[r*vectors+v], x, panel[v])
			}
		}
		g.ADDQ(op.U32(vectors*g.bytes()), weights)
	})
	if w.size == 4 {
		t.clamp(sums)
	}
	t.locate("Out", "To", pointY, 4)
	eachSum(inOut, func(sum op.Op, at op.Mem) { g.VMOVUPS(sum, at) })
	t.endTile()
	return name
}

func (g *generator) stencils() {
	const rows = 8
	for _, s := range []stencil{
		{"WeighFloats", 4, true, func(sum, x, w op.Op) { g.VFMADD231PS(x, w, sum) }},
		{"MaxFloats", 4, false, func(top, x, _ op.Op) { g.VMAXPS(top, g.inRegister(x), top) }}, // skips NaN
		{"WeighBytes", 1, true, g.addPairs},                                                    // each weight is a pair whose second half is zero
		{"MaxBytes", 1, false, func(top, x, _ op.Op) { g.VPMAXSD(x, top, top) }},
	} {
		g.field(s.name, fmt.Sprintf("Tile{%d, %s, %s}", rows, g.stencil(s, rows), g.stencil(s, 1)))
	}
}

type stencil struct {
	name     string
	size     uint8 // of an element of X
	weighted bool
	take     func(sum, x, w op.Op)
}

// stencil combines the taps of some rows, a vector of channels at a time.
func (g *generator) stencil(s stencil, rows int) string {
	t, name := g.beginTile(fmt.Sprintf("%s%d", s.name, rows), rows)
	channel, index := rowRegisters[8], rowRegisters[9]
	var zero op.Op
	if s.size == 1 && s.weighted {
		zero = g.do1(g.VBROADCASTSS, t.job("Zero"))
	}
	g.Label("rows")
	t.locate("X", "From", 0, s.size)
	g.XORQ(channel, channel)
	g.Label("channels")
	g.MOVQ(t.job("Start"), index)
	sums := make([]op.Op, rows)
	for i := range sums {
		sums[i] = g.do1(g.VMOVUPS, op.Mem{Base: index, Index: channel, Scale: 4})
	}
	g.MOVQ(member(scratch, "Job_W"), weights)
	g.LEAQ(op.Mem{Base: weights, Index: channel, Scale: 4}, weights)
	var excess op.Op // what the zero point adds to each sum
	if zero != nil {
		excess = g.do(g.VXORPS, zero, zero)
	}
	t.eachStep(func() {
		g.ADDQ(channel, scratch)
		var w op.Op
		if s.weighted {
			g.MOVQ(op.Mem{Base: step, Disp: pointY}, index)
			w = g.do1(g.VMOVUPS, op.Mem{Base: weights, Index: index, Scale: 4})
		}
		if zero != nil {
			s.take(excess, zero, w)
		}
		for r, row := range t.rows {
			var x op.Op = op.Mem{Base: row, Index: scratch, Scale: s.size}
			if s.size == 1 {
				x = g.do1(g.VPMOVSXBD, x)
			}
			s.take(sums[r], x, w)
		}
	})
	if s.size == 4 {
		t.clamp(sums)
	}
	g.MOVQ(t.job("To"), step)
	g.ADDQ(t.done, step)
	g.MOVQ(member(scratch, "Job_Out"), spare)
	g.LEAQ(op.Mem{Base: spare, Index: channel, Scale: 4}, spare)
	for r, sum := range sums {
		if zero != nil {
			g.VPSUBD(excess, sum, sum)
		}
		g.MOVQ(op.Mem{Base: step, Disp: r*pointSize + pointY}, index)
		g.VMOVUPS(sum, op.Mem{Base: spare, Index: index, Scale: 4})
	}
	g.nextVector(channel, index, member(scratch, "Job_Cols"), "channels")
	t.endTile()
	return name
}

// nextVector moves on to the next vector of columns, or the last, and goes back to the label unless all are done.
func (g *generator) nextVector(column, last reg.Register, columns op.Op, label string) {
	g.MOVQ(columns, last)
	g.SUBQ(op.U8(g.lanes), last)
	g.CMPQ(column, last)
	g.JGE(op.LabelRef("covered"))
	g.ADDQ(op.U8(g.lanes), column)
	g.CMPQ(column, last)
	g.CMOVQGT(last, column)
	g.JMP(op.LabelRef(label))
	g.Label("covered")
}
