package kernels

import (
	"github.com/assay/assay/kernels/internal/simd"
	"github.com/assay/assay/tensor"
)

// stepVectors returns the loops for a tensor of 8 or 16 bits with one scale, or nil, and the mask that widens it.
func (c *Context) stepVectors(t *tensor.Tensor) (set *simd.Set, mask int32) {
	switch {
	case !oneScale(t.Quant):
	case t.DType == tensor.I8 || t.DType == tensor.I16:
		return c.vectors(t.Len()), -1
	case t.DType == tensor.U8:
		return c.vectors(t.Len()), 255
	}
	return nil, 0
}

// bySize picks a loop for t's integers.
func bySize[F any](t *tensor.Tensor, bytes, shorts F) F {
	if t.DType.Size() == 1 {
		return bytes
	}
	return shorts
}

func (c *Context) quantizeFast(out, x *tensor.Tensor) bool {
	set, _ := c.stepVectors(out)
	if set == nil {
		return false
	}
	scale, zero := perTensor(out)
	bySize(out, set.Quantize8, set.Quantize16)(&out.Bytes[0], firstFloat(x.Bytes[:4*out.Len()]), out.Len(), scale, float32(zero), float32(out.Quant.Min), float32(out.Quant.Max))
	return true
}

func (c *Context) dequantizeFast(x *tensor.Tensor, d tensor.DType) *tensor.Tensor {
	set, mask := c.stepVectors(x)
	if set == nil || d != tensor.F32 {
		return nil
	}
	out, n := c.New(d, x.Shape...), x.Len()
	scale, zero := perTensor(x)
	bySize(x, set.Dequantize8, set.Dequantize16)(firstFloat(out.Bytes), &x.Bytes[:n*x.DType.Size()][0], n, mask, zero, scale)
	return out
}

func (c *Context) centerFast(out, x *tensor.Tensor) bool {
	set, mask := c.stepVectors(x)
	if set == nil || x.DType.Size() > 1 || out.DType != tensor.I16 {
		return false
	}
	_, zero := perTensor(x)
	set.Center(&tensor.Values[int16](out)[:len(x.Bytes)][0], &x.Bytes[0], len(x.Bytes), mask, zero)
	return true
}

// scaleSumsFast finishes a hybrid layer, given the scale of each of its batches.
func (l *layer) scaleSumsFast(weighed *tensor.Tensor, batches []float32) bool {
	n := l.out.Shape[l.out.Rank()-1]
	set := l.c.vectors(n)
	if set == nil || weighed.DType != tensor.I32 {
		return false
	}
	scales, bias := make([]float32, n), make([]float32, n)
	castPlain[float32](bytesOf(scales), l.weightScales())
	if l.bias != nil {
		copy(bias, tensor.Values[float32](l.bias))
	}
	out, sums := tensor.Values[float32](l.out), tensor.Values[int32](weighed)
	lo, hi := l.o.bounds()
	for row, each := 0, len(out)/len(batches); row < len(out); row += n {
		set.ScaleSums(&out[row], &sums[row], &scales[0], &bias[0], n, batches[row/each], float32(lo), float32(hi))
	}
	return true
}

// combineFast returns the fastest loop for a binary op on quantized tensors, which may be the plain one.
func (c *Context) combineFast(s *stepPair, out *tensor.Tensor, plain func(dst, a, b []byte)) func(dst, a, b []byte) {
	set, mask := c.stepVectors(out)
	if set == nil || len(out.Bytes) < 64 {
		return plain
	}
	var loops [2]simd.Combine
	switch s.op {
	case Add:
		loops = set.AddSteps
	case Sub:
		loops = set.SubSteps
	case Mul:
		loops = set.MulSteps
	case SquaredDifference:
		loops = set.SquaredDifferenceSteps
	default:
		return plain
	}
	scales := new([3]simd.Scale)
	for lane := range set.Lanes {
		scales[0].SetLane(lane, s.a.Mantissa, s.a.Shift, -s.zeroA, 0, 0, 0)
		scales[1].SetLane(lane, s.b.Mantissa, s.b.Shift, -s.zeroB, 0, 0, 0)
		scales[2].SetLane(lane, s.out.Mantissa, s.out.Shift, 0, s.zeroOut, s.lo, s.hi)
		scales[0].Left[lane], scales[1].Left[lane] = s.shift, s.shift
	}
	return func(dst, a, b []byte) {
		if size := out.DType.Size(); len(dst) >= size*set.Lanes {
			loops[size-1](&dst[0], &a[:len(dst)][0], &b[:len(dst)][0], len(dst)/size, scales, mask)
		} else {
			plain(dst, a, b)
		}
	}
}
