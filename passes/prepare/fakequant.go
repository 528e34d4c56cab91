package prepare

import (
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

var fakeQuantOps = []*ir.OpDef{tf.FakeQuantWithMinMaxVars, tf.FakeQuantWithMinMaxVarsPerChannel, tf.FakeQuantWithMinMaxArgs}

// These rules write down, as a quantize and a dequantize, the ranges that a model was trained with.
var fakeQuant = []rewrite.Rule{
	{Name: "unwrap-fake-quant", Root: tfl.CustomTF, Apply: unwrapFakeQuant},
	{Name: "record-fake-quant", Roots: fakeQuantOps, Apply: recordFakeQuant},
	{Name: "extend-fake-quant", Roots: []*ir.OpDef{tf.Mean, tf.ConcatV2}, Apply: extendFakeQuant},
}

// unwrapFakeQuant undoes -tfl-raise-custom-ops, which kept the op from being folded until now.
func unwrapFakeQuant(r *rewrite.Rewriter, op *ir.Op) bool {
	body := op.Body()
	if body == nil || !body.First().Is(fakeQuantOps...) {
		return false
	}
	fake, yield := body.First(), body.Last()
	return fake.Next() == yield && slices.Equal(fake.Ins(), body.Args) && slices.Equal(yield.Ins(), fake.Outs()) &&
		op.NumIn() == fake.NumIn() && op.NumOut() == 1 && r.ReplaceOp(op, fake.Def, fake.Attrs, op.Ins()...)
}

// trainedRange returns the ends of a fake quantization's ranges, if they follow from constants.
func trainedRange(fake *ir.Op) (mins, maxs []float64, ok bool) {
	if fake.Is(tf.FakeQuantWithMinMaxArgs) {
		return []float64{fake.Float("min")}, []float64{fake.Float("max")}, true
	}
	lo, hi := tf.Evaluate(fake.In(1)), tf.Evaluate(fake.In(2))
	if lo == nil || hi == nil || lo.Len() != hi.Len() || lo.Len() == 0 {
		return nil, nil, false
	}
	return lo.Floats(), hi.Floats(), true
}

func usedBy(v *ir.Value, defs ...*ir.OpDef) bool {
	return slices.ContainsFunc(v.Users(), func(user *ir.Op) bool { return user.Is(defs...) })
}

// interpose gives v's users what build makes of v instead.
func interpose(r *rewrite.Rewriter, v *ir.Value, build func() *ir.Value) bool {
	r.After(v.Op())
	v.Interpose(build)
	return true
}

// recordFakeQuant keeps the op itself, which folds if it is of weights.
func recordFakeQuant(r *rewrite.Rewriter, op *ir.Op) bool {
	y, bits, axis := op.Out(0), op.Int("num_bits"), -1
	mins, maxs, ok := trainedRange(op)
	if !ok || y.Unused() || usedBy(y, tfl.Quantize) || bits < 2 || bits > 16 {
		return false
	}
	if op.Is(tf.FakeQuantWithMinMaxVarsPerChannel) {
		if axis = y.Type.Rank() - 1; y.Type.Dim(-1) != len(mins) {
			return false
		}
	} else if len(mins) != 1 {
		return false
	}
	q := ir.UniformOver(bits, false, op.Bool("narrow_range"), ir.F32, mins, maxs, axis)
	if r.Ctx.Bool("use-fake-quant-num-bits") {
		q.Max = 1<<bits - 1
		q.Cover(mins, maxs)
	}
	return interpose(r, y, func() *ir.Value { return tfl.RoundTrip(&r.Builder, y, y.Type.WithElement(q.Type()), y.Type) })
}

// fakeQuantOf returns the per-tensor fake quantization that v comes from, through the record of it; or nil.
func fakeQuantOf(v *ir.Value) *ir.Op {
	if dequantize := v.From(tfl.Dequantize); dequantize != nil && dequantize.In(0).From(tfl.Quantize) != nil {
		v = dequantize.In(0).Op().In(0)
	}
	return v.From(tf.FakeQuantWithMinMaxVars)
}

// extendFakeQuant gives a mean or a concatenation of quantized values a range
// that covers theirs, unless it has one, so that it can be quantized too.
func extendFakeQuant(r *rewrite.Rewriter, op *ir.Op) bool {
	y := op.Out(0)
	var first *ir.Op
	var lo, hi *ir.Value
	var least, greatest float64
	for _, v := range op.Ins()[:op.NumIn()-1] {
		fake := fakeQuantOf(v)
		if fake == nil || first != nil && (fake.Int("num_bits") != first.Int("num_bits") || fake.Bool("narrow_range") != first.Bool("narrow_range")) {
			return false
		}
		mins, maxs, ok := trainedRange(fake)
		if !ok {
			return false
		}
		if first == nil || mins[0] < least {
			lo, least = fake.In(1), mins[0]
		}
		if first == nil || maxs[0] > greatest {
			hi, greatest = fake.In(2), maxs[0]
		}
		first = fake
	}
	if first == nil || y.Unused() || usedBy(y, fakeQuantOps...) || usedBy(y, tfl.CustomTF, tfl.Quantize) {
		return false
	}
	return interpose(r, y, func() *ir.Value { return r.NewWith(first.Def, y.Type, first.Attrs, y, lo, hi) })
}
