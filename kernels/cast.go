package kernels

import (
	"math"
	"slices"

	"github.com/assay/assay/tensor"
)

// Cast converts each element to d, and drops any quantization. Integers wrap. A float
// becomes an integer by truncation, saturating, with 0 for NaN. A complex number loses
// its imaginary part.
func (c *Context) Cast(x *tensor.Tensor, d tensor.DType) *tensor.Tensor {
	switch from := x.DType; {
	case from == d && x.Quant == nil:
		return x
	case from == d:
		return x.WithQuant(nil)
	case from == tensor.String || d == tensor.String:
		Unsupported("a cast from %v to %v", from, d)
	case from.IsComplex() && !d.IsComplex():
		return c.Cast(c.Unary(Real, x), d)
	case isHalf(from) && d != tensor.F32:
		return c.Cast(c.widen(x), d)
	}
	out := c.New(d, x.Shape...)
	switch {
	case d.IsComplex():
		for i := range x.Len() {
			out.SetComplex(i, x.Complex(i))
		}
	case x.DType == tensor.F16:
		dst := tensor.As[float32](out.Bytes)
		for i, v := range tensor.As[tensor.Float16](x.Bytes) {
			dst[i] = v.Float32()
		}
	case x.DType == tensor.BF16:
		dst := tensor.As[float32](out.Bytes)
		for i, v := range tensor.As[tensor.BFloat16](x.Bytes) {
			dst[i] = v.Float32()
		}
	default:
		loopsOf(x.DType).cast(out, x.Bytes)
	}
	return out
}

func (numberLoops[T]) cast(dst *tensor.Tensor, bytes []byte) {
	x := tensor.As[T](bytes)
	switch dst.DType {
	case tensor.Bool:
		for i, v := range x {
			dst.Bytes[i] = oneIf(v != 0)
		}
	case tensor.F32:
		castPlain[float32](dst.Bytes, x)
	case tensor.F64:
		castPlain[float64](dst.Bytes, x)
	case tensor.I8:
		castToInt[int8](dst.Bytes, x)
	case tensor.I16:
		castToInt[int16](dst.Bytes, x)
	case tensor.I32:
		castToInt[int32](dst.Bytes, x)
	case tensor.I64:
		castToInt[int64](dst.Bytes, x)
	case tensor.U8:
		castToInt[uint8](dst.Bytes, x)
	case tensor.U16:
		castToInt[uint16](dst.Bytes, x)
	case tensor.U32:
		castToInt[uint32](dst.Bytes, x)
	case tensor.U64:
		castToInt[uint64](dst.Bytes, x)
	default:
		for i, v := range x {
			dst.SetFloat(i, float64(v))
		}
	}
}

func castPlain[D, S number](bytes []byte, x []S) {
	dst := tensor.As[D](bytes)[:len(x)]
	for i, v := range x {
		dst[i] = D(v)
	}
}

func castToInt[D integer, S number](bytes []byte, x []S) {
	if isInteger := S(1)/2 == 0; isInteger {
		castPlain[D](bytes, x)
		return
	}
	dst := tensor.As[D](bytes)[:len(x)]
	least, most := intEnds[D]()
	for i, v := range x {
		dst[i] = truncate(float64(v), least, most)
	}
}

// Bitcast reads x's bytes as elements of d. A narrower type adds a last axis, and a wider one consumes it.
func (c *Context) Bitcast(x *tensor.Tensor, d tensor.DType) *tensor.Tensor {
	if x.DType == tensor.String || d == tensor.String || d == tensor.Bool && x.DType != d {
		Unsupported("a bitcast from %v to %v", x.DType, d)
	}
	shape := x.Shape
	switch from, to := x.DType.Size(), d.Size(); {
	case from > to:
		shape = append(slices.Clip(shape), from/to)
	case from < to:
		if len(shape) == 0 || shape[len(shape)-1] != to/from {
			tensor.Failf("cannot bitcast %s to %v", x.Describe(), d)
		}
		shape = shape[:len(shape)-1]
	}
	out := c.New(d, shape...)
	copy(out.Bytes, x.Bytes)
	return out
}

// ReducePrecision rounds x as if it were stored with so many bits of exponent and of mantissa.
func (c *Context) ReducePrecision(x *tensor.Tensor, exponentBits, mantissaBits int) *tensor.Tensor {
	out := c.New(x.DType, x.Shape...)
	top := 1 << (min(exponentBits, 12) - 1)
	mantissaBits = min(mantissaBits, 52)
	for i := range x.Len() {
		fraction, e := math.Frexp(x.Float(i))
		v := math.Ldexp(math.RoundToEven(math.Ldexp(fraction, mantissaBits+1)), e-mantissaBits-1)
		if _, e = math.Frexp(v); e > top {
			v = math.Copysign(math.Inf(1), v)
		} else if e < 3-top {
			v = math.Copysign(0, v)
		}
		out.SetFloat(i, v)
	}
	return out
}
