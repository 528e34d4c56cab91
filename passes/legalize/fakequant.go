package legalize

import (
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
)

var fakeQuant = []conversion{
	{"legalize-fake-quant-args", tf.FakeQuantWithMinMaxArgs, fakeQuantArgs},
	{"legalize-fake-quant-vars", tf.FakeQuantWithMinMaxVars, fakeQuantVars},
	{"legalize-quantize-and-dequantize-v2", tf.QuantizeAndDequantizeV2, quantizeAndDequantize},
	{"legalize-quantize-and-dequantize-v4", tf.QuantizeAndDequantizeV4, quantizeAndDequantize},
}

func (b builder) roundTrip(op *ir.Op, q ir.Quant) []*ir.Value {
	return one(tfl.RoundTrip(b.Builder.Builder, op.In(0), op.In(0).Type.WithElement(q.Type()), op.Type()))
}

// overRange quantizes to the whole of the narrowest storage that has op's bits.
func (b builder) overRange(op *ir.Op, lo, hi float64) []*ir.Value {
	if !(lo < hi) {
		return nil
	}
	return b.roundTrip(op, ir.UniformOver(op.Int("num_bits"), false, op.Bool("narrow_range"), ir.F32, []float64{lo}, []float64{hi}, -1))
}

func fakeQuantArgs(b builder, op *ir.Op) []*ir.Value {
	return b.overRange(op, op.Float("min"), op.Float("max"))
}

// constantRange returns op's second and third operands, if they are constant scalars.
func constantRange(op *ir.Op) (lo, hi float64, ok bool) {
	least, greatest := op.In(1).Dense(), op.In(2).Dense()
	if least == nil || greatest == nil || least.Type.Len() != 1 || greatest.Type.Len() != 1 {
		return 0, 0, false
	}
	return least.Tensor().Float(0), greatest.Tensor().Float(0), true
}

func fakeQuantVars(b builder, op *ir.Op) []*ir.Value {
	lo, hi, _ := constantRange(op)
	return b.overRange(op, lo, hi)
}

// quantizeAndDequantize needs range_given: without it, the op ignores its
// range operands and measures its input.
func quantizeAndDequantize(b builder, op *ir.Op) []*ir.Value {
	lo, hi, ok := constantRange(op)
	bits := op.Int("num_bits")
	if !ok || !op.Bool("range_given") || op.Int("axis") != -1 || bits != 8 && bits != 16 || !op.Type().Holds(ir.IsF32) {
		return nil
	}
	level, end := tf.SymmetricGrid(op, lo, hi)
	q := ir.Uniform(bits, op.Bool("signed_input"), ir.F32, end/level, 0)
	if q.Signed && op.Bool("narrow_range") {
		q.Min++
	}
	return b.roundTrip(op, q)
}
