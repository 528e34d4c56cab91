package tensor

// DType is how an element is stored. Narrower integers, such as 4-bit ones,
// take a whole byte each.
type DType uint8

// The element types.
const (
	Invalid DType = iota
	Bool
	I8
	I16
	I32
	I64
	U8
	U16
	U32
	U64
	F16
	BF16
	F32
	F64
	C64
	C128
	String
)

var dtypes = [...]struct {
	name string
	size int
}{
	Invalid: {"invalid", 0}, Bool: {"bool", 1},
	I8: {"int8", 1}, I16: {"int16", 2}, I32: {"int32", 4}, I64: {"int64", 8},
	U8: {"uint8", 1}, U16: {"uint16", 2}, U32: {"uint32", 4}, U64: {"uint64", 8},
	F16: {"float16", 2}, BF16: {"bfloat16", 2}, F32: {"float32", 4}, F64: {"float64", 8},
	C64: {"complex64", 8}, C128: {"complex128", 16}, String: {"string", 16},
}

// String returns numpy's name for the type.
func (d DType) String() string { return dtypes[d].name }

// Size is the bytes an element takes; for a string, those of its header.
func (d DType) Size() int { return dtypes[d].size }

// IsInt reports whether d is a signed or unsigned integer. Bool is not.
func (d DType) IsInt() bool { return I8 <= d && d <= U64 }

// IsUnsigned reports whether d is an unsigned integer.
func (d DType) IsUnsigned() bool { return U8 <= d && d <= U64 }

// IsFloat reports whether d is a real floating-point type.
func (d DType) IsFloat() bool { return F16 <= d && d <= F64 }

// IsComplex reports whether d is a complex type.
func (d DType) IsComplex() bool { return d == C64 || d == C128 }

// IntRange returns the ends of an integer type. U64's top is cut to int64's.
func (d DType) IntRange() (lo, hi int64) {
	bits := 8 * d.Size()
	switch {
	case d == Bool:
		return 0, 1
	case d.IsUnsigned():
		return 0, int64(uint64(1)<<min(bits, 63) - 1)
	}
	return -1 << (bits - 1), int64(uint64(1)<<(bits-1) - 1)
}

// Element is a Go type that a tensor's elements can be read as.
type Element interface {
	bool | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 |
		Float16 | BFloat16 | float32 | float64 | complex64 | complex128 | string
}

// DTypeOf returns the element type that T stands for.
func DTypeOf[T Element]() DType {
	switch any((*T)(nil)).(type) {
	case *bool:
		return Bool
	case *int8:
		return I8
	case *int16:
		return I16
	case *int32:
		return I32
	case *int64:
		return I64
	case *uint8:
		return U8
	case *uint16:
		return U16
	case *uint32:
		return U32
	case *uint64:
		return U64
	case *Float16:
		return F16
	case *BFloat16:
		return BF16
	case *float32:
		return F32
	case *float64:
		return F64
	case *complex64:
		return C64
	case *complex128:
		return C128
	}
	return String
}
