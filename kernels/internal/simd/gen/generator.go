package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// generator writes the loops for one width of vector.
type generator struct {
	*build.Context
	name  string
	lanes int

	fields, declarations strings.Builder
	data                 map[uint32]op.Mem
	hoisted              map[uint32]op.Op // the constants that this function keeps in registers
}

func (g *generator) wide() bool { return g.lanes == 16 }

// bytes is the size of a vector.
func (g *generator) bytes() int { return 4 * g.lanes }

// begin starts a function, and returns its name. avo need only know that the package's own types are behind pointers.
func (g *generator) begin(name, parameters string) string {
	name = g.name + name
	g.Function(name)
	g.Attributes(attr.NOSPLIT)
	g.SignatureExpr("func(" + strings.NewReplacer("Job", "byte", "Scale", "byte", "MaxLanes", "16").Replace(parameters) + ")")
	fmt.Fprintf(&g.declarations, "func %s(%s)\n", name, parameters)
	g.hoisted = map[uint32]op.Op{}
	return name
}

func (g *generator) end() {
	g.VZEROUPPER()
	g.RET()
}

// field fills a field of the Set.
func (g *generator) field(name, value string) { fmt.Fprintf(&g.fields, "%s: %s,\n", name, value) }

func (g *generator) vector() reg.VecVirtual {
	if g.wide() {
		return g.ZMM()
	}
	return g.YMM()
}

// member addresses a field of a struct by the name that go_asm.h gives it.
func member(base reg.Register, name string) op.Mem {
	return op.Mem{Symbol: op.Symbol{Name: name}, Base: base}
}

func (g *generator) argument(name string) reg.Register { return g.Load(g.Param(name), g.GP64()) }

// do emits an instruction of two sources, in the order of a - b, into a new register.
func (g *generator) do(instruction func(...op.Op), a, b op.Op) op.Op {
	out := g.vector()
	instruction(b, g.inRegister(a), out)
	return out
}

// do1 emits an instruction of one source into a new register.
func (g *generator) do1(instruction func(...op.Op), a op.Op) op.Op {
	out := g.vector()
	instruction(a, out)
	return out
}

func (g *generator) inRegister(a op.Op) op.Op {
	if op.IsMem(a) {
		return g.do1(g.VMOVUPS, a)
	}
	return a
}

// bits returns a vector of one 32-bit pattern. AVX-512 has registers enough to keep
// each from its first use on, so that must come before any loop.
func (g *generator) bits(pattern uint32) op.Op {
	at, ok := g.data[pattern]
	if !ok {
		if g.data == nil {
			g.data = map[uint32]op.Mem{}
		}
		at = g.StaticGlobal(fmt.Sprintf("splat%08x", pattern))
		g.DataAttributes(attr.RODATA | attr.NOPTR)
		for range map[bool]int{true: 1, false: 4}[g.wide()] {
			g.AppendDatum(op.U64(uint64(pattern)<<32 | uint64(pattern)))
		}
		g.data[pattern] = at
	}
	if !g.wide() {
		return at
	}
	if g.hoisted[pattern] == nil {
		g.hoisted[pattern] = g.do1(g.VBROADCASTSS, at)
	}
	return g.hoisted[pattern]
}

func (g *generator) float(x float64) op.Op { return g.bits(math.Float32bits(float32(x))) }

// atLeast and atMost keep a NaN in x, which is what the instructions do with their second source.
func (g *generator) atLeast(x, lo op.Op) op.Op { return g.do(g.VMAXPS, lo, x) }
func (g *generator) atMost(x, hi op.Op) op.Op  { return g.do(g.VMINPS, hi, x) }

// bySign picks, lane by lane, by the sign bit of x.
func (g *generator) bySign(x, negative, positive op.Op) op.Op {
	out := g.vector()
	if g.wide() {
		mask := g.K()
		g.VPMOVD2M(x, mask)
		g.VBLENDMPS(negative, positive, mask, out)
	} else {
		g.VBLENDVPS(x, negative, g.inRegister(positive), out)
	}
	return out
}

// sweep emits a loop over n elements, of which there are at least a vector's worth.
// The last vector is computed first and stored last, so that a result may replace an operand.
func (g *generator) sweep(n reg.Register, compute func(i reg.Register) op.Op, store func(v op.Op, i reg.Register)) {
	g.SUBQ(op.U8(g.lanes), n)
	last, i := compute(n), g.GP64()
	g.XORQ(i, i)
	g.Label("next")
	store(compute(i), i)
	g.ADDQ(op.U8(g.lanes), i)
	g.CMPQ(i, n)
	g.JLT(op.LabelRef("next"))
	store(last, n)
	g.end()
}
