package tensor

// These accessors convert, and suit small tensors and cold code. Loops that
// matter use Values.

// Float returns element i as a float64; of a complex number, the real part.
func (t *Tensor) Float(i int) float64 {
	switch t.DType {
	case F32:
		return float64(As[float32](t.Bytes)[i])
	case F64:
		return As[float64](t.Bytes)[i]
	case F16:
		return float64(As[Float16](t.Bytes)[i].Float32())
	case BF16:
		return float64(As[BFloat16](t.Bytes)[i].Float32())
	case C64, C128:
		return real(t.Complex(i))
	case U64:
		return float64(As[uint64](t.Bytes)[i])
	}
	return float64(t.Int(i))
}

// Complex returns element i as a complex128.
func (t *Tensor) Complex(i int) complex128 {
	switch t.DType {
	case C64:
		return complex128(As[complex64](t.Bytes)[i])
	case C128:
		return As[complex128](t.Bytes)[i]
	}
	return complex(t.Float(i), 0)
}

// Int returns element i as an int64. A float is truncated.
func (t *Tensor) Int(i int) int64 {
	switch t.DType {
	case Bool, U8:
		return int64(t.Bytes[i])
	case I8:
		return int64(int8(t.Bytes[i]))
	case I16:
		return int64(As[int16](t.Bytes)[i])
	case U16:
		return int64(As[uint16](t.Bytes)[i])
	case I32:
		return int64(As[int32](t.Bytes)[i])
	case U32:
		return int64(As[uint32](t.Bytes)[i])
	case I64, U64:
		return As[int64](t.Bytes)[i]
	case String, Invalid:
		Failf("expected numbers, but got %v elements", t.DType)
	}
	return int64(t.Float(i))
}

// Ints returns a copy of the elements as ints: a shape, axes or indices.
func (t *Tensor) Ints() []int {
	out := make([]int, t.Len())
	for i := range out {
		out[i] = int(t.Int(i))
	}
	return out
}

// Floats returns a copy of the elements as float64s.
func (t *Tensor) Floats() []float64 {
	out := make([]float64, t.Len())
	for i := range out {
		out[i] = t.Float(i)
	}
	return out
}

// SetFloat stores x at i, rounded to a float type or truncated to an integer one.
func (t *Tensor) SetFloat(i int, x float64) {
	switch t.DType {
	case F32:
		As[float32](t.Bytes)[i] = float32(x)
	case F64:
		As[float64](t.Bytes)[i] = x
	case F16:
		As[Float16](t.Bytes)[i] = ToFloat16(x)
	case BF16:
		As[BFloat16](t.Bytes)[i] = ToBFloat16(x)
	case C64, C128:
		t.SetComplex(i, complex(x, 0))
	case Bool:
		As[bool](t.Bytes)[i] = x != 0
	default:
		t.SetInt(i, int64(x))
	}
}

// SetComplex stores z at i; a real tensor takes the real part.
func (t *Tensor) SetComplex(i int, z complex128) {
	switch t.DType {
	case C64:
		As[complex64](t.Bytes)[i] = complex64(z)
	case C128:
		As[complex128](t.Bytes)[i] = z
	default:
		t.SetFloat(i, real(z))
	}
}

// SetInt stores x at i. An integer too wide for the type wraps.
func (t *Tensor) SetInt(i int, x int64) {
	switch t.DType {
	case I8, U8:
		t.Bytes[i] = byte(x)
	case I16, U16:
		As[int16](t.Bytes)[i] = int16(x)
	case I32, U32:
		As[int32](t.Bytes)[i] = int32(x)
	case I64, U64:
		As[int64](t.Bytes)[i] = x
	case String, Invalid:
		Failf("cannot store a number among %v elements", t.DType)
	default:
		t.SetFloat(i, float64(x))
	}
}
