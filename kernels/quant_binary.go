package kernels

import (
	"github.com/assay/assay/kernels/internal/fixed"
	"github.com/assay/assay/tensor"
)

// QuantizedBinary is [Context.Binary] of quantized tensors. TFLite has integer
// kernels for Add, Sub, Mul, SquaredDifference and Prelu; the others go through floats.
func (c *Context) QuantizedBinary(op BinaryOp, a, b *tensor.Tensor, o Output) *tensor.Tensor {
	integral := op == Add || op == Sub || op == Mul || op == Prelu || op == SquaredDifference && a.DType.Size() == 1
	if !integral || a.DType != b.DType || a.DType != o.DType || a.DType.Size() > 2 || a.DType == tensor.U16 || !oneScale(a.Quant) || !oneScale(b.Quant) {
		lo, hi := o.bounds()
		return c.Requantize(c.BinaryClipped(op, c.Dequantize(a, tensor.F32), c.Dequantize(b, tensor.F32), lo, hi), o)
	}
	out := c.quantizedLike(&o, broadcastShape(a, b))
	s := newStepPair(op, a, b, out, &o)
	var loop func(dst, a, b []byte)
	switch a.DType {
	case tensor.I8:
		loop = func(dst, a, b []byte) { combineSteps[int8](&s, dst, a, b) }
	case tensor.U8:
		loop = func(dst, a, b []byte) { combineSteps[uint8](&s, dst, a, b) }
	default:
		loop = func(dst, a, b []byte) { combineSteps[int16](&s, dst, a, b) }
	}
	c.zip(out, a, b, c.combineFast(&s, out, loop))
	return out
}

func oneScale(q *tensor.Quant) bool { return q != nil && len(q.Scales) == 1 }

// Requantize stores real numbers as o says: in its steps if it has any, else as they are.
func (c *Context) Requantize(x *tensor.Tensor, o Output) *tensor.Tensor {
	if o.Quant == nil {
		return x
	}
	return c.Quantize(x, o.DType, o.Quant)
}

// stepPair is how a binary op combines stored integers.
type stepPair struct {
	op                    BinaryOp
	zeroA, zeroB, zeroOut int32
	lo, hi                int32
	// Sums and differences are taken on a common, finer scale: each operand is shifted up, then scaled by a or b.
	shift     int32
	a, b, out fixed.Multiplier
}

func newStepPair(op BinaryOp, a, b, out *tensor.Tensor, o *Output) stepPair {
	s := stepPair{op: op, shift: 20}
	var scaleA, scaleB, scaleOut float32
	scaleA, s.zeroA = perTensor(a)
	scaleB, s.zeroB = perTensor(b)
	scaleOut, s.zeroOut = perTensor(out)
	lo, hi := o.storedBounds(out)
	s.lo, s.hi = int32(lo), int32(hi)
	if op == Mul || op == Prelu {
		s.a, s.out = fixed.NewMultiplier(float64(scaleA/scaleOut)), fixed.NewMultiplier(float64(scaleA*scaleB/scaleOut))
		return s
	}
	common := 2 * float64(max(scaleA, scaleB))
	s.a, s.b = fixed.NewMultiplier(float64(scaleA)/common), fixed.NewMultiplier(float64(scaleB)/common)
	if op == SquaredDifference {
		s.shift, common = 7, common*common/(1<<7)
	} else if a.DType.Size() == 2 {
		s.shift = 15
	}
	s.out = fixed.NewMultiplier(common / float64(int(1)<<s.shift) / float64(scaleOut))
	return s
}

func combineSteps[T int8 | uint8 | int16](s *stepPair, dst, aBytes, bBytes []byte) {
	out, a, b := tensor.As[T](dst), tensor.As[T](aBytes), tensor.As[T](bBytes)
	for i := range out {
		x, y, m := int32(a[i])-s.zeroA, int32(b[i])-s.zeroB, s.out
		switch {
		case s.op == Prelu && x >= 0:
			m = s.a
		case s.op == Prelu || s.op == Mul:
			x *= y
		case s.op == Add:
			x = s.a.Apply(x<<s.shift) + s.b.Apply(y<<s.shift)
		default:
			if x = s.a.Apply(x<<s.shift) - s.b.Apply(y<<s.shift); s.op == SquaredDifference {
				x *= x
			}
		}
		out[i] = T(min(max(m.Apply(x)+s.zeroOut, s.lo), s.hi))
	}
}

// QuantizedCompare is [Context.Compare] of quantized tensors, as in TFLite:
// bytes are told apart to 1/256, and int16 are compared as they are stored, whatever their scales.
func (c *Context) QuantizedCompare(op CompareOp, a, b *tensor.Tensor) *tensor.Tensor {
	fine := func(x *tensor.Tensor) *tensor.Tensor {
		scale, _ := perTensor(x)
		o := Output{DType: tensor.I32, Quant: &tensor.Quant{Scales: []float64{1}, ZeroPoints: []int64{0}, Axis: -1}}
		m := fixed.NewMultiplier(float64(scale))
		return c.mapSteps(c.quantizedLike(&o, x.Shape), x, &o, func(v int32) int32 { return m.Apply(v << 8) })
	}
	if a.DType == tensor.I16 && b.DType == tensor.I16 {
		return c.Compare(op, a, b)
	}
	if a.DType.Size() > 1 || !oneScale(a.Quant) || !oneScale(b.Quant) {
		return c.Compare(op, c.Dequantize(a, tensor.F64), c.Dequantize(b, tensor.F64))
	}
	return c.Compare(op, fine(a), fine(b))
}
