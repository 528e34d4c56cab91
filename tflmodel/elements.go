package tflmodel

// ElementBits is the width of an element of a TensorType in a buffer, or 0 if that is not fixed or not known.
func ElementBits(tensorType int64) int {
	switch tensorType {
	case TypeInt2:
		return 2
	case TypeInt4, TypeUint4:
		return 4
	case TypeBool, TypeInt8, TypeUint8, TypeFloat8E4m3fn, TypeFloat8E5m2:
		return 8
	case TypeInt16, TypeUint16, TypeFloat16, TypeBfloat16:
		return 16
	case TypeInt32, TypeUint32, TypeFloat32:
		return 32
	case TypeInt64, TypeUint64, TypeFloat64, TypeComplex64:
		return 64
	case TypeComplex128:
		return 128
	}
	return 0
}

// Unpack gives a byte to each 2-bit or 4-bit element of a buffer.
func Unpack(packed []byte, tensorType int64) []byte {
	bits := ElementBits(tensorType)
	out := make([]byte, 0, len(packed)*8/bits)
	for _, b := range packed {
		for above := 8 - bits; above >= 0; above -= bits {
			if tensorType == TypeUint4 {
				out = append(out, b<<above>>(8-bits))
			} else {
				out = append(out, byte(int8(b<<above)>>(8-bits)))
			}
		}
	}
	return out
}

// Pack is the inverse of [Unpack]: the first element goes in the low bits.
func Pack(elements []byte, tensorType int64) []byte {
	bits := ElementBits(tensorType)
	out := make([]byte, (len(elements)*bits+7)/8)
	for i, e := range elements {
		out[i*bits/8] |= e & (1<<bits - 1) << (i * bits % 8)
	}
	return out
}
