package optimize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

// A layer is an op that multiplies its input by weights and adds a bias to each channel of the result.
type layer struct {
	*ir.Op
	input, bias int // operands; the weights are operand 1
	axis        int // of the weights, along which the result's channels lie
}

var layers = []*ir.OpDef{tfl.Conv2D, tfl.DepthwiseConv2D, tfl.TransposeConv, tfl.FullyConnected}

// layerOf reports whether op, one of layers or nil, has one result, of floats, and weights in their natural order.
func layerOf(op *ir.Op) (layer, bool) {
	if op == nil || op.NumOut() != 1 || !isFloat(op.Out(0)) || op.Is(tfl.FullyConnected) && !isDense(op) {
		return layer{}, false
	}
	info := tfl.InfoOf(op.Def)
	l := layer{Op: op, bias: info.Bias.Operand, axis: info.Weights.Axis}
	if op.Is(tfl.TransposeConv) {
		l.input = 2
	}
	return l, true
}

// isDense reports whether op is a fully_connected with one result and unshuffled weights.
func isDense(op *ir.Op) bool {
	return op.Is(tfl.FullyConnected) && op.NumOut() == 1 && op.Str("weights_format") == "DEFAULT"
}

func (l layer) channels() int {
	if n := l.Type().Dim(-1); n != ir.Dynamic {
		return n
	}
	return l.In(1).Type.Dim(l.axis)
}

// leastRank is a rank that the result is sure to reach.
func (l layer) leastRank() int {
	if l.Is(tfl.FullyConnected) {
		return max(1, l.Type().Rank())
	}
	return 4
}

// perChannel returns c as a vector if it has one element, or one for each channel, and else nil.
func (l layer) perChannel(c *ir.DenseAttr) *ir.DenseAttr {
	if c == nil {
		return nil
	}
	if n := c.Type.Len(); n != 1 && (n == 0 || n != c.Type.Dim(-1) || n != l.channels()) {
		return nil
	}
	return reshaped(c, c.Type.Len())
}

// constantBias returns the bias as a vector, or nil if it is none. It reports false if it is neither.
func (l layer) constantBias() (*ir.DenseAttr, bool) {
	bias := floats(l.In(l.bias))
	if bias == nil {
		return nil, l.In(l.bias).IsNone()
	}
	if !bias.Splat && bias.Type.Len() != bias.Type.Dim(-1) {
		return nil, false
	}
	return reshaped(bias, max(1, bias.Type.Dim(-1))), true
}

// shiftedBias is the bias, which may be nil, plus or minus a vector.
func (l layer) shiftedBias(bias *ir.DenseAttr, op kernels.BinaryOp, shift *ir.DenseAttr) *ir.DenseAttr {
	if bias == nil {
		bias = reshaped(scalar(shift.Type.Elem, 0), l.channels())
	}
	return combine(op, bias, shift)
}

// fakeQuantized returns the quantize op if v is dequantize(quantize(c)) of a constant c.
func fakeQuantized(v *ir.Value) *ir.Op {
	q := plain(argument(v, tfl.Dequantize), tfl.Quantize)
	if q == nil || floats(q.In(0)) == nil || q.Type().Quantization() == nil || q.In(0).Type.Element() != v.Type.Element() {
		return nil
	}
	return q
}

// weightValues returns the numbers that constant weights, fake-quantized or not, stand for.
func weightValues(v *ir.Value) *ir.DenseAttr {
	q := fakeQuantized(v)
	if q == nil {
		return floats(v)
	}
	stored := q.Type().Element()
	return compute(v.Type.Element(), func(k *kernels.Context) *tensor.Tensor {
		return k.Dequantize(k.Quantize(floats(q.In(0)).Tensor(), stored.DType, &stored.Quant.Quant).WithQuant(&stored.Quant.Quant), v.Type.Element().DType)
	})
}

// maxScaledWeights is the most elements that a rule copies in order to scale them.
const maxScaledWeights = 32 << 20

// scaleWeights makes weights times, or over, a vector that lies along an axis.
// It returns nil unless they are constant, or a fake-quantized constant that may be transposed.
func scaleWeights(r *rewrite.Rewriter, constant func(ir.Attr) *ir.Value, weights *ir.Value, axis int, op kernels.BinaryOp, by *ir.DenseAttr) *ir.Value {
	t := weights.Type
	if !t.Static() || axis >= t.Rank() || t.Len() > maxScaledWeights || by.Type.Len() != 1 && by.Type.Len() != t.Dim(axis) {
		return nil
	}
	if w := floats(weights); w != nil {
		return constant(combine(op, w, along(by, axis, t.Rank())))
	}
	if perm := permutation(plain(weights, tfl.Transpose)); perm != nil && fakeQuantized(weights.Op().In(0)) != nil {
		if inner := scaleWeights(r, constant, weights.Op().In(0), perm[axis], op, by); inner != nil {
			return copyOf(r, weights.Op(), t, inner, weights.Op().In(1))
		}
	}
	quantize := fakeQuantized(weights)
	if quantize == nil {
		return nil
	}
	elem := scaleQuantization(*quantize.Type().Quantization(), axis, op, by)
	if elem == nil {
		return nil
	}
	scaled := scaleWeights(r, constant, quantize.In(0), axis, op, by)
	if scaled == nil {
		return nil
	}
	return fakeQuantize(r, quantize, scaled, elem)
}

// fakeQuantize makes dequantize(quantize(x)), in the manner of another quantize op but to elem.
func fakeQuantize(r *rewrite.Rewriter, like *ir.Op, x *ir.Value, elem *ir.Type) *ir.Value {
	stored := x.Type.WithElement(elem)
	return r.New(tfl.Dequantize, x.Type, r.NewWith(tfl.Quantize, stored, like.Attrs.With("qtype", ir.TypeAttr{Type: stored}), x))
}

// scaleQuantization returns the type under which scaled weights are stored as the
// same integers as before. There is none if a factor is not positive, or if factors that share a scale differ.
func scaleQuantization(q ir.Quant, axis int, op kernels.BinaryOp, by *ir.DenseAttr) *ir.Type {
	factors := by.Compact().Floats()
	if !by.Splat && (q.Axis != axis || len(q.Scales) != len(factors)) || slices.Min(factors) <= 0 {
		return nil
	}
	q.Scales = slices.Clone(q.Scales)
	for i := range q.Scales {
		if factor := factors[i%len(factors)]; op == kernels.Div {
			q.Scales[i] /= factor
		} else {
			q.Scales[i] *= factor
		}
	}
	return q.Type()
}

// kernelOf is the arithmetic of an add, a sub, a mul or a div.
func kernelOf(op *ir.Op) kernels.BinaryOp {
	switch op.Def {
	case tfl.Add:
		return kernels.Add
	case tfl.Sub:
		return kernels.Sub
	case tfl.Mul:
		return kernels.Mul
	}
	return kernels.Div
}
