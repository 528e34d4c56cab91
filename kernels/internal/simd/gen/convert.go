package main

import (
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// roundAway rounds halves away from zero, and NaN to 0. It adds the float just below a half, and truncates.
func (g *generator) roundAway(x op.Op) op.Op {
	const truncate = 3
	notNumber := g.do(g.VPSUBD, g.bits(0x7F800000), g.do(g.VANDPS, x, g.bits(signBit-1)))
	nudged, whole := g.add(x, g.do(g.VORPS, g.do(g.VANDPS, x, g.bits(signBit)), g.bits(0x3EFFFFFF))), g.vector()
	if g.wide() {
		g.VRNDSCALEPS(op.U8(truncate), nudged, whole)
	} else {
		g.VROUNDPS(op.U8(truncate), nudged, whole)
	}
	return g.bySign(notNumber, g.float(0), whole)
}

// conversions go between floats and quantized steps.
func (g *generator) conversions() {
	var dst, x reg.Register
	start := func(name, parameters string) {
		g.field(name, g.begin(name, parameters))
		dst, x = g.argument("dst"), g.argument("x")
	}
	toBytes := func(v op.Op, i reg.Register) { g.storeBytes(v, op.Mem{Base: dst, Index: i, Scale: 1}) }
	toShorts := func(v op.Op, i reg.Register) { g.storeShorts(v, op.Mem{Base: dst, Index: i, Scale: 2}) }
	toFloats := func(v op.Op, i reg.Register) { g.VMOVUPS(v, floatAt(dst, i)) }

	start("Quantize", "dst *byte, x *float32, n int, scale, zero, lo, hi float32")
	scale, zero, lo, hi := g.splat("scale"), g.splat("zero"), g.splat("lo"), g.splat("hi")
	g.sweep(g.argument("n"), func(i reg.Register) op.Op {
		return g.do1(g.VCVTPS2DQ, g.atMost(g.atLeast(g.add(g.roundAway(g.div(floatAt(x, i), scale)), zero), lo), hi))
	}, toBytes)

	start("QuantizeShorts", "dst *int16, x *float32, n int, inverse, zero, lo, hi float32")
	scale, zero, lo, hi = g.splat("inverse"), g.splat("zero"), g.splat("lo"), g.splat("hi")
	g.sweep(g.argument("n"), func(i reg.Register) op.Op {
		return g.do1(g.VCVTPS2DQ, g.sub(g.atMost(g.atLeast(g.roundAway(g.add(g.mul(scale, floatAt(x, i)), zero)), lo), hi), zero))
	}, toShorts)

	start("Dequantize", "dst *float32, x *byte, n int, mask, zero int32, scale float32")
	mask := g.splat("mask")
	zero, scale = g.splat("zero"), g.splat("scale")
	centered := func(i reg.Register) op.Op { return g.do(g.VPSUBD, g.loadBytes(x, i, mask), zero) }
	g.sweep(g.argument("n"), func(i reg.Register) op.Op { return g.mul(g.do1(g.VCVTDQ2PS, centered(i)), scale) }, toFloats)

	start("Center", "dst *int16, x *byte, n int, mask, zero int32")
	mask, zero = g.splat("mask"), g.splat("zero")
	g.sweep(g.argument("n"), centered, toShorts)

	start("ScaleSums", "dst *float32, x *int32, scales, bias *float32, n int, scale, lo, hi float32")
	scales, bias := g.argument("scales"), g.argument("bias")
	scale, lo, hi = g.splat("scale"), g.splat("lo"), g.splat("hi")
	g.sweep(g.argument("n"), func(i reg.Register) op.Op {
		scaled := g.mul(g.do1(g.VCVTDQ2PS, floatAt(x, i)), g.mul(scale, floatAt(scales, i)))
		return g.atMost(g.atLeast(g.add(scaled, floatAt(bias, i)), lo), hi)
	}, toFloats)
}
