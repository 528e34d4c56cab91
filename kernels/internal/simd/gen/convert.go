package main

import (
	"fmt"

	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// isNaN sets the sign bit of each lane that is not a number.
func (g *generator) isNaN(x op.Op) op.Op {
	return g.do(g.VPSUBD, g.bits(0x7F800000), g.do(g.VANDPS, x, g.bits(signBit-1)))
}

// round goes to the nearest whole number, down, up or toward zero, for modes 0 to 3.
func (g *generator) round(x op.Op, mode int) op.Op {
	whole := g.vector()
	if g.wide() {
		g.VRNDSCALEPS(op.U8(mode), x, whole)
	} else {
		g.VROUNDPS(op.U8(mode), x, whole)
	}
	return whole
}

// roundAway rounds halves away from zero, and NaN to 0. It adds the float just below a half, and truncates.
func (g *generator) roundAway(x op.Op) op.Op {
	nudged := g.add(x, g.do(g.VORPS, g.do(g.VANDPS, x, g.bits(signBit)), g.bits(0x3EFFFFFF)))
	return g.bySign(g.isNaN(x), g.float(0), g.round(nudged, 3))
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

	var scale, zero, lo, hi op.Op
	for i, store := range []func(op.Op, reg.Register){toBytes, toShorts} {
		start(fmt.Sprint("Quantize", 8<<i), "dst *byte, x *float32, n int, scale, zero, lo, hi float32")
		scale, zero, lo, hi = g.splat("scale"), g.splat("zero"), g.splat("lo"), g.splat("hi")
		g.sweep(g.argument("n"), func(i reg.Register) op.Op {
			return g.do1(g.VCVTPS2DQ, g.atMost(g.atLeast(g.add(g.roundAway(g.div(floatAt(x, i), scale)), zero), lo), hi))
		}, store)
	}

	start("Steps", "dst *int16, x *float32, n int, inverse, zero, lo, hi float32")
	scale, zero, lo, hi = g.splat("inverse"), g.splat("zero"), g.splat("lo"), g.splat("hi")
	g.sweep(g.argument("n"), func(i reg.Register) op.Op {
		return g.do1(g.VCVTPS2DQ, g.sub(g.atMost(g.atLeast(g.roundAway(g.add(g.mul(scale, floatAt(x, i)), zero)), lo), hi), zero))
	}, toShorts)

	var mask op.Op
	for _, size := range []uint8{1, 2} {
		start(fmt.Sprint("Dequantize", 8*size), "dst *float32, x *byte, n int, mask, zero int32, scale float32")
		mask, zero, scale = g.splat("mask"), g.splat("zero"), g.splat("scale")
		g.sweep(g.argument("n"), func(i reg.Register) op.Op {
			return g.mul(g.do1(g.VCVTDQ2PS, g.do(g.VPSUBD, g.loadSteps(x, i, size, mask), zero)), scale)
		}, toFloats)
	}

	start("Center", "dst *int16, x *byte, n int, mask, zero int32")
	mask, zero = g.splat("mask"), g.splat("zero")
	g.sweep(g.argument("n"), func(i reg.Register) op.Op { return g.do(g.VPSUBD, g.loadSteps(x, i, 1, mask), zero) }, toShorts)

	start("ScaleSums", "dst *float32, x *int32, scales, bias *float32, n int, scale, lo, hi float32")
	scales, bias := g.argument("scales"), g.argument("bias")
	scale, lo, hi = g.splat("scale"), g.splat("lo"), g.splat("hi")
	g.sweep(g.argument("n"), func(i reg.Register) op.Op {
		scaled := g.mul(g.do1(g.VCVTDQ2PS, floatAt(x, i)), g.mul(scale, floatAt(scales, i)))
		return g.atMost(g.atLeast(g.add(scaled, floatAt(bias, i)), lo), hi)
	}, toFloats)
}
