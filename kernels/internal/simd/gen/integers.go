package main

import (
	"fmt"
	"strings"

	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// scaleSize is the size of a simd.Scale.
const scaleSize = 13 * 16 * 4

// scale returns the vectors of a simd.Scale by name.
type scale func(field string) op.Op

func scaleAt(base reg.Register, index int) scale {
	return func(field string) op.Op { return member(base, "Scale_"+field).Offset(index * scaleSize) }
}

// rescaler applies scales.
type rescaler struct {
	*generator
	nudge op.Op // 2^30 in each 64 bits
	odd   op.Op // the mask of the odd lanes
}

func (g *generator) newRescaler() rescaler {
	r := rescaler{generator: g, nudge: g.do(g.VPSRLQ, g.bits(1<<30), op.U8(32))}
	if g.wide() {
		pattern := g.GP32()
		r.odd = g.K()
		g.MOVL(op.U32(0xAAAA), pattern)
		g.KMOVW(pattern, r.odd)
	}
	return r
}

// products multiplies by the mantissas in 64 bits, the even and the odd lanes apart.
func (r rescaler) products(x op.Op, s scale) (even, odd op.Op) {
	return r.do(r.VPMULDQ, x, s("Mantissa")), r.do(r.VPMULDQ, r.do1(r.VMOVSHDUP, x), s("OddMantissa"))
}

// weave takes the even lanes of one vector and the odd lanes of another.
func (r rescaler) weave(even, odd op.Op) op.Op {
	out := r.vector()
	if r.wide() {
		r.VPBLENDMD(odd, even, r.odd, out)
	} else {
		r.VPBLENDD(op.U8(0xAA), odd, even, out)
	}
	return out
}

// applyUpward is apply for a rectifying scale: the bias and both roundings are one addition.
func (r rescaler) applyUpward(x op.Op, s scale) op.Op {
	even, odd := r.products(x, s)
	even, odd = r.do(r.VPADDQ, even, s("Lift")), r.do(r.VPADDQ, odd, s("OddLift"))
	return r.do(r.VPSRAVD, r.weave(r.do1(r.VMOVSHDUP, even), odd), s("Rest"))
}

// apply is fixed.Multiplier.Apply of x plus the bias.
func (r rescaler) apply(x op.Op, s scale) op.Op {
	even, odd := r.products(r.do(r.VPSLLVD, r.do(r.VPADDD, x, s("Bias")), s("Left")), s)
	even, odd = r.do(r.VPADDQ, even, r.nudge), r.do(r.VPADDQ, odd, r.nudge)
	x = r.weave(r.do(r.VPSRLQ, even, op.U8(31)), r.do(r.VPADDQ, odd, odd))
	rounded := r.do(r.VPSUBD, r.do(r.VPADDD, x, s("Half")), r.do(r.VPSRLVD, x, s("Sign")))
	return r.do(r.VPSRAVD, rounded, s("Right"))
}

func (r rescaler) settle(x op.Op, s scale) op.Op {
	return r.do(r.VPMINSD, r.do(r.VPMAXSD, r.do(r.VPADDD, x, s("Zero")), s("Lo")), s("Hi"))
}

// storeBytes stores the low byte of each lane.
func (g *generator) storeBytes(x op.Op, at op.Mem) {
	if g.wide() {
		g.VPMOVDB(x, at)
		return
	}
	all, packed := g.do(g.VANDPS, x, g.bits(0xFF)).(reg.VecVirtual), g.XMM()
	g.VEXTRACTI128(op.U8(1), all, packed)
	g.VPACKUSDW(packed, all.AsX(), packed)
	g.VPACKUSWB(packed, packed, packed)
	g.VMOVQ(packed, at)
}

// storeShorts stores lanes that fit in int16.
func (g *generator) storeShorts(x op.Op, at op.Mem) {
	if g.wide() {
		g.VPMOVDW(x, at)
		return
	}
	packed := g.XMM()
	g.VEXTRACTI128(op.U8(1), x, packed)
	g.VPACKSSDW(packed, x.(reg.VecVirtual).AsX(), packed)
	g.VMOVDQU(packed, at)
}

// loadSteps widens integers of 1 or 2 bytes, which a mask of 255 makes unsigned and one of -1 leaves signed.
func (g *generator) loadSteps(base, i reg.Register, size uint8, mask op.Op) op.Op {
	widen := g.VPMOVSXBD
	if size == 2 {
		widen = g.VPMOVSXWD
	}
	return g.do(g.VANDPS, g.do1(widen, op.Mem{Base: base, Index: i, Scale: size}), mask)
}

func (g *generator) integers() {
	g.requantize("Requantize", rescaler.apply, "Bias", "Left", "Half", "Sign", "Right")
	g.requantize("Rectify", rescaler.applyUpward, "Lift", "OddLift", "Rest")
	aligned := func(combine func(...op.Op)) func(r rescaler, x, y op.Op, a, b scale) op.Op {
		return func(r rescaler, x, y op.Op, a, b scale) op.Op { return g.do(combine, r.apply(x, a), r.apply(y, b)) }
	}
	g.combineSteps("AddSteps", aligned(g.VPADDD))
	g.combineSteps("SubSteps", aligned(g.VPSUBD))
	g.combineSteps("SquaredDifferenceSteps", func(r rescaler, x, y op.Op, a, b scale) op.Op {
		d := aligned(g.VPSUBD)(r, x, y, a, b)
		return g.do(g.VPMULLD, d, d)
	})
	g.combineSteps("MulSteps", func(_ rescaler, x, y op.Op, a, b scale) op.Op {
		return g.do(g.VPMULLD, g.do(g.VPADDD, x, a("Bias")), g.do(g.VPADDD, y, b("Bias")))
	})
	g.conversions()
}

// combineSteps writes a binary op for integers of 8 bits, and for those of 16.
func (g *generator) combineSteps(name string, combine func(r rescaler, x, y op.Op, a, b scale) op.Op) {
	var names []string
	for i, store := range []func(op.Op, op.Mem){g.storeBytes, g.storeShorts} {
		size := uint8(i + 1)
		names = append(names, g.begin(fmt.Sprint(name, 8*size), "dst, a, b *byte, n int, scales *[3]Scale, mask int32"))
		dst, a, b, scales, mask, r := g.argument("dst"), g.argument("a"), g.argument("b"), g.argument("scales"), g.splat("mask"), g.newRescaler()
		g.sweep(g.argument("n"), func(i reg.Register) op.Op {
			sum := combine(r, g.loadSteps(a, i, size, mask), g.loadSteps(b, i, size, mask), scaleAt(scales, 0), scaleAt(scales, 1))
			return r.settle(r.apply(sum, scaleAt(scales, 2)), scaleAt(scales, 2))
		}, func(v op.Op, i reg.Register) { store(v, op.Mem{Base: dst, Index: i, Scale: size}) })
	}
	g.field(name, "[2]Combine{"+strings.Join(names, ", ")+"}")
}

// requantize goes down each vector of columns, with its scale in registers.
func (g *generator) requantize(name string, apply func(rescaler, op.Op, scale) op.Op, fields ...string) {
	g.field(name, g.begin(name, "job *Job"))
	job, r := g.argument("job"), g.newRescaler()
	read := func(field string) reg.Register {
		v := g.GP64()
		g.MOVQ(member(job, "Job_"+field), v)
		return v
	}
	scales, from, to, end, column := read("Scales"), read("From"), read("To"), read("Count"), g.GP64()
	g.SHLQ(op.U8(4), end)
	g.XORQ(column, column)

	g.Label("columns")
	loaded := map[string]op.Op{}
	for _, field := range append(fields, "Mantissa", "OddMantissa", "Zero", "Lo", "Hi") {
		loaded[field] = g.inRegister(scaleAt(scales, 0)(field))
	}
	s := func(field string) op.Op { return loaded[field] }
	sums, out, point, offset := read("X"), read("Out"), g.GP64(), g.GP64()
	g.LEAQ(op.Mem{Base: sums, Index: column, Scale: 4}, sums)
	g.ADDQ(column, out)
	g.XORQ(point, point)
	g.Label("rows")
	g.MOVQ(op.Mem{Base: to, Index: point, Scale: 1, Disp: pointY}, offset)
	x := r.settle(apply(r, op.Mem{Base: sums, Index: offset, Scale: 4}, s), s)
	g.MOVQ(op.Mem{Base: from, Index: point, Scale: 1, Disp: pointY}, offset)
	g.storeBytes(x, op.Mem{Base: out, Index: offset, Scale: 1})
	g.ADDQ(op.U8(pointSize), point)
	g.CMPQ(point, end)
	g.JLT(op.LabelRef("rows"))
	g.ADDQ(op.U32(scaleSize), scales)
	g.nextVector(column, offset, member(job, "Job_Cols"), "columns")
	g.end()
}
