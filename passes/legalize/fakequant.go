package legalize

import (
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
)

var fakeQuant = []conversion{
	{"legalize-fake-quant-args", tf.FakeQuantWithMinMaxArgs, fakeQuantArgs},
	{"legalize-fake-quant-vars", tf.FakeQuantWithMinMaxVars, fakeQuantVars},
	{"legalize-fake-quant-per-channel", tf.FakeQuantWithMinMaxVarsPerChannel, fakeQuantVars},
	{"legalize-quantize-and-dequantize-v2", tf.QuantizeAndDequantizeV2, quantizeAndDequantize},
	{"legalize-quantize-and-dequantize-v4", tf.QuantizeAndDequantizeV4, quantizeAndDequantize},
}

// roundTrip rounds op's operand to a grid, unless its users do that anyway.
func (b builder) roundTrip(op *ir.Op, q ir.Quant) []*ir.Value {
	x, quantized := op.In(0), op.In(0).Type.WithElement(q.Type())
	if slices.ContainsFunc(op.Out(0).Users(), func(user *ir.Op) bool { return !user.Is(tfl.Quantize) || user.Type() != quantized }) {
		x = tfl.RoundTrip(b.Builder.Builder, x, quantized, op.Type())
	}
	return one(x)
}

// overRanges quantizes to the whole of the narrowest storage that has op's bits.
// With several ranges, each is for an index of the last axis.
func (b builder) overRanges(op *ir.Op, mins, maxs []float64) []*ir.Value {
	x, axis := op.In(0).Type, -1
	if len(mins) > 1 {
		axis = x.Rank() - 1
	}
	if len(mins) == 0 || len(mins) != len(maxs) || len(mins) > 1 && len(mins) != x.Dim(-1) {
		return nil
	}
	for i := range mins {
		if !(mins[i] < maxs[i]) {
			return nil
		}
	}
	return b.roundTrip(op, ir.UniformOver(op.Int("num_bits"), false, op.Bool("narrow_range"), ir.F32, mins, maxs, axis))
}

func fakeQuantArgs(b builder, op *ir.Op) []*ir.Value {
	return b.overRanges(op, []float64{op.Float("min")}, []float64{op.Float("max")})
}

func fakeQuantVars(b builder, op *ir.Op) []*ir.Value {
	return b.overRanges(op, constantFloats(op.In(1)), constantFloats(op.In(2)))
}

// constantFloats returns v's elements, or none if it is not a constant.
func constantFloats(v *ir.Value) []float64 {
	if a := v.Dense(); a != nil {
		return a.Tensor().Floats()
	}
	return nil
}

// quantizeAndDequantize needs range_given: without it, the op ignores its
// range operands and measures its input.
func quantizeAndDequantize(b builder, op *ir.Op) []*ir.Value {
	lo, hi, bits := constantFloats(op.In(1)), constantFloats(op.In(2)), op.Int("num_bits")
	if len(lo) != 1 || len(hi) != 1 || !op.Bool("range_given") || op.Int("axis") != -1 ||
		bits != 8 && bits != 16 || !op.Type().Holds(ir.IsF32) {
		return nil
	}
	level, end := tf.SymmetricGrid(op, lo[0], hi[0])
	q := ir.Uniform(bits, op.Bool("signed_input"), ir.F32, end/level, 0)
	if q.Signed && op.Bool("narrow_range") {
		q.Min++
	}
	return b.roundTrip(op, q)
}
