package main

import (
	"log"
	"math"

	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const signBit = 1 << 31

func (g *generator) add(a, b op.Op) op.Op { return g.do(g.VADDPS, a, b) }
func (g *generator) sub(a, b op.Op) op.Op { return g.do(g.VSUBPS, a, b) }
func (g *generator) mul(a, b op.Op) op.Op { return g.do(g.VMULPS, a, b) }
func (g *generator) div(a, b op.Op) op.Op { return g.do(g.VDIVPS, a, b) }

// mulAdd returns a*b + c, rounded once.
func (g *generator) mulAdd(a, b, c op.Op) op.Op {
	out := g.do1(g.VMOVUPS, a)
	g.VFMADD213PS(c, g.inRegister(b), out)
	return out
}

// polynomial takes its coefficients from the highest power down. Unless said, each is a least-squares fit on Chebyshev's points.
func (g *generator) polynomial(x op.Op, coefficients ...float64) op.Op {
	y := g.do1(g.VMOVUPS, g.float(coefficients[0]))
	for _, c := range coefficients[1:] {
		g.VFMADD213PS(g.float(c), x, y)
	}
	return y
}

// ln 2 in two parts, the first of which can be multiplied by an exponent without rounding.
const (
	ln2High = 0.693359375
	ln2Low  = math.Ln2 - ln2High
)

// splitExp returns a whole number n and a small p, with e^x = 2^n * (1+p).
// The low bits of biased hold n+127, the exponent field of 2^n.
func (g *generator) splitExp(x op.Op) (n, biased, p op.Op) {
	const rounder = 3<<22 + 127
	biased = g.mulAdd(g.float(math.Log2E), x, g.float(rounder))
	n = g.sub(biased, g.float(rounder))
	r := g.mulAdd(g.float(-ln2Low), n, g.mulAdd(g.float(-ln2High), n, x))
	curve := g.polynomial(r, 0.00139336762, 0.00836319738, 0.0416664647, 0.166665769, 0.5)
	return n, biased, g.mulAdd(curve, g.mul(r, r), r)
}

func (g *generator) exp(x op.Op) op.Op {
	n, _, p := g.splitExp(g.atMost(g.atLeast(x, g.float(-104)), g.float(89)))
	y := g.add(p, g.float(1))
	if g.wide() {
		return g.do(g.VSCALEFPS, y, n)
	}
	// Two factors, because 2^n alone may not be a normal float.
	whole := g.do1(g.VCVTPS2DQ, n)
	half := g.do(g.VPSRAD, whole, op.U8(1))
	for _, e := range []op.Op{half, g.do(g.VPSUBD, whole, half)} {
		y = g.mul(y, g.do(g.VPSLLD, g.do(g.VPADDD, e, g.bits(127)), op.U8(23)))
	}
	return y
}

// expm1 is e^x - 1 for an x that is not positive.
func (g *generator) expm1(x op.Op) op.Op {
	_, biased, p := g.splitExp(g.atLeast(x, g.float(-87)))
	power := g.do(g.VPSLLD, biased, op.U8(23))
	return g.mulAdd(p, power, g.sub(power, g.float(1)))
}

func (g *generator) minusAbs(x op.Op) op.Op { return g.do(g.VORPS, x, g.bits(signBit)) }

func (g *generator) logistic(x op.Op) op.Op {
	e := g.exp(g.minusAbs(x))
	return g.div(g.bySign(x, e, g.float(1)), g.add(e, g.float(1)))
}

func (g *generator) tanh(x op.Op) op.Op {
	e := g.expm1(g.minusAbs(g.add(x, x)))
	size := g.do(g.VANDPS, g.div(e, g.add(e, g.float(2))), g.bits(signBit-1))
	return g.do(g.VORPS, size, g.do(g.VANDPS, x, g.bits(signBit)))
}

// gelu finds the normal distribution's tail beyond |x| as exp(-x²/2) times a polynomial in 1/(1+|x|/4).
func (g *generator) gelu(x op.Op) op.Op {
	t := g.div(g.float(1), g.mulAdd(g.minusAbs(x), g.float(-0.25), g.float(1)))
	ratio := g.polynomial(t, 0.0277956545, -0.162594502, 0.315688367, -0.227356719, 0.216058515, 0.0271102647, 0.105161273, 0.0983292856, 0.0998078506)
	tail := g.mul(g.mul(ratio, t), g.exp(g.mul(g.mul(x, x), g.float(-0.5))))
	return g.mul(x, g.bySign(x, tail, g.sub(g.float(1), tail)))
}

// log splits x into 2^e * (1+r), with 1+r within a factor √2 of 1.
func (g *generator) log(x op.Op) op.Op {
	subnormal := g.do(g.VPSUBD, x, g.bits(1<<23))
	normal := g.bySign(subnormal, g.mul(x, g.float(1<<23)), x)
	exponent := g.do(g.VPSRAD, g.do(g.VPSUBD, normal, g.float(math.Sqrt2/2)), op.U8(23))
	r := g.sub(g.do(g.VPSUBD, normal, g.do(g.VPSLLD, exponent, op.U8(23))), g.float(1))
	e := g.do1(g.VCVTDQ2PS, exponent)
	e = g.bySign(subnormal, g.sub(e, g.float(23)), e)
	curve := g.polynomial(r, -0.078666676, 0.128217494, -0.131016338, 0.141890003, -0.166276, 0.200019689, -0.250007722, 0.333333215, -0.5)
	y := g.mulAdd(e, g.float(ln2High), g.mulAdd(e, g.float(ln2Low), g.mulAdd(curve, g.mul(r, r), r)))
	size := g.do(g.VANDPS, x, g.bits(signBit-1))
	y = g.bySign(g.do(g.VPSUBD, g.float(math.MaxFloat32), size), x, y) // infinity and NaN
	y = g.bySign(x, g.float(math.NaN()), y)
	return g.bySign(g.do(g.VPSUBD, size, g.bits(1)), g.float(math.Inf(-1)), y)
}

// sine is sin(x + turn*π). It takes off the nearest multiple of π, in three parts, and an odd one flips the sign.
func (g *generator) sine(x op.Op, turn float64) op.Op {
	const (
		rounder  = 3 << 22
		piHigh   = 0x1.921fb6p1
		piMiddle = -0x1.777a5cp-24
	)
	biased := g.add(g.mulAdd(g.float(1/math.Pi), x, g.float(turn)), g.float(rounder))
	n, r := g.sub(g.sub(biased, g.float(rounder)), g.float(turn)), x
	for _, part := range []float64{piHigh, piMiddle, math.Pi - piHigh - piMiddle} {
		r = g.mulAdd(g.float(-part), n, r)
	}
	r = g.do(g.VXORPS, r, g.do(g.VPSLLD, biased, op.U8(31)))
	square := g.mul(r, r)
	curve := g.polynomial(square, 1.0/6227020800, -1.0/39916800, 1.0/362880, -1.0/5040, 1.0/120, -1.0/6) // Taylor's
	return g.mul(r, g.mulAdd(curve, square, g.float(1)))
}

func (g *generator) maps() {
	only := func(f func(op.Op) op.Op) func(x, _, _ op.Op) op.Op { return func(x, _, _ op.Op) op.Op { return f(x) } }
	g.unary("Clamp", func(x, p, q op.Op) op.Op { return g.atMost(g.atLeast(x, p), q) })
	g.unary("Affine", g.mulAdd)
	g.unary("ExpAbout", func(x, p, q op.Op) op.Op { return g.exp(g.mul(g.sub(x, p), q)) })
	g.unary("Exp", only(g.exp))
	g.unary("Log", only(g.log))
	g.unary("Tanh", only(g.tanh))
	g.unary("Logistic", only(g.logistic))
	g.unary("Elu", only(func(x op.Op) op.Op { return g.bySign(x, g.expm1(g.minusAbs(x)), x) }))
	g.unary("Gelu", only(g.gelu))
	g.unary("GeluTanh", only(func(x op.Op) op.Op {
		slope := 2 * math.Sqrt(2/math.Pi)
		return g.mul(x, g.logistic(g.mul(x, g.polynomial(g.mul(x, x), 0.044715*slope, slope))))
	}))
	g.unary("HardSwish", only(func(x op.Op) op.Op {
		return g.div(g.mul(x, g.atMost(g.atLeast(g.add(x, g.float(3)), g.float(0)), g.float(6))), g.float(6))
	}))
	g.unary("Sqrt", only(func(x op.Op) op.Op { return g.do1(g.VSQRTPS, x) }))
	g.unary("Rsqrt", only(func(x op.Op) op.Op { return g.div(g.float(1), g.do1(g.VSQRTPS, x)) }))

	g.unary("Abs", only(func(x op.Op) op.Op { return g.do(g.VANDPS, x, g.bits(signBit-1)) }))
	g.unary("Square", only(func(x op.Op) op.Op { return g.mul(x, x) }))
	g.unary("ClampNumber", func(x, p, q op.Op) op.Op { return g.atMost(g.do(g.VMAXPS, x, p), q) })
	for mode, name := range []string{"RoundEven", "Floor", "Ceil"} {
		g.unary(name, only(func(x op.Op) op.Op { return g.round(x, mode) }))
	}
	g.unary("Sin", only(func(x op.Op) op.Op { return g.sine(x, 0) }))
	g.unary("Cos", only(func(x op.Op) op.Op { return g.sine(x, 0.5) }))

	g.binary("Add", g.add)
	g.binary("Sub", g.sub)
	g.binary("Mul", g.mul)
	g.binary("Div", g.div)
	g.binary("Max", func(a, b op.Op) op.Op { return g.do(g.VMAXPS, a, b) })
	g.binary("Min", func(a, b op.Op) op.Op { return g.do(g.VMINPS, a, b) })
	g.binary("MaxNum", func(a, b op.Op) op.Op { return g.bySign(g.isNaN(a), b, g.do(g.VMAXPS, b, a)) })
	g.binary("MinNum", func(a, b op.Op) op.Op { return g.bySign(g.isNaN(a), b, g.do(g.VMINPS, b, a)) })
	g.binary("MaxNaN", func(a, b op.Op) op.Op { return g.bySign(g.isNaN(a), a, g.do(g.VMAXPS, a, b)) })
	g.binary("MinNaN", func(a, b op.Op) op.Op { return g.bySign(g.isNaN(a), a, g.do(g.VMINPS, a, b)) })
	g.binary("SquaredDifference", func(a, b op.Op) op.Op { d := g.sub(a, b); return g.mul(d, d) })
	g.binary("Prelu", func(a, b op.Op) op.Op { return g.bySign(g.add(a, g.float(0)), g.mul(a, b), a) }) // adding 0 makes -0 positive

	g.fold("Sum", 0, g.VADDPS)
	g.fold("Smallest", math.Inf(1), g.VMINPS)
	g.fold("Largest", math.Inf(-1), g.VMAXPS)
}

func floatAt(base, i reg.Register) op.Mem { return op.Mem{Base: base, Index: i, Scale: 4} }

// splat fills a vector with a parameter of 32 bits.
func (g *generator) splat(parameter string) op.Op {
	at, err := g.Param(parameter).Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return g.do1(g.VBROADCASTSS, at.Addr)
}

func (g *generator) unary(name string, f func(x, p, q op.Op) op.Op) {
	g.field(name, g.begin(name, "dst, x *float32, n int, p, q float32"))
	p, q, dst, x := g.splat("p"), g.splat("q"), g.argument("dst"), g.argument("x")
	g.sweep(g.argument("n"),
		func(i reg.Register) op.Op { return f(g.inRegister(floatAt(x, i)), p, q) },
		func(v op.Op, i reg.Register) { g.VMOVUPS(v, floatAt(dst, i)) })
}

func (g *generator) binary(name string, f func(a, b op.Op) op.Op) {
	g.field(name, g.begin(name, "dst, a, b *float32, n int, p, q float32"))
	p, q, dst, a, b := g.splat("p"), g.splat("q"), g.argument("dst"), g.argument("a"), g.argument("b")
	g.sweep(g.argument("n"),
		func(i reg.Register) op.Op {
			return g.atMost(g.atLeast(f(g.inRegister(floatAt(a, i)), floatAt(b, i)), p), q)
		},
		func(v op.Op, i reg.Register) { g.VMOVUPS(v, floatAt(dst, i)) })
}

// fold combines vectors. The running result is the second source, so an extreme skips NaN.
func (g *generator) fold(name string, start float64, combine func(...op.Op)) {
	g.field(name, g.begin(name, "lanes *[MaxLanes]float32, x *float32, n int"))
	total, x, n := g.do1(g.VMOVUPS, g.float(start)), g.argument("x"), g.argument("n")
	g.Label("next")
	combine(total, g.inRegister(op.Mem{Base: x}), total)
	g.ADDQ(op.U8(g.bytes()), x)
	g.SUBQ(op.U8(g.lanes), n)
	g.JGT(op.LabelRef("next"))
	g.VMOVUPS(total, op.Mem{Base: g.argument("lanes")})
	g.end()
}
