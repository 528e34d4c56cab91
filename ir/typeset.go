package ir

// TypeSet is a set of element types.
type TypeSet uint64

// The smallest sets. Each scalar type is in one.
const (
	IsI1 TypeSet = 1 << iota
	IsI2
	IsI4
	IsI8
	IsI16
	IsI32
	IsI64
	IsUI4
	IsUI8
	IsUI16
	IsUI32
	IsUI64
	IsOtherInt
	IsIndex
	IsF16
	IsBF16
	IsF32
	IsF64
	IsOtherFloat
	IsC64
	IsC128
	IsQ2 // !quant types, by the width of their storage, signed or not
	IsQ4
	IsQ8
	IsQ16
	IsQ32
	IsOtherQuant
	IsString // the rest are !tf_type types; a ref type is in the set of its twin
	IsResource
	IsVariant
	IsQInt8
	IsQInt16
	IsQInt32
	IsQUInt8
	IsQUInt16
	IsNone
	IsOther
)

// Common unions. IsInt leaves out i1.
const (
	IsSignedInt   = IsI2 | IsI4 | IsI8 | IsI16 | IsI32 | IsI64
	IsUnsignedInt = IsUI4 | IsUI8 | IsUI16 | IsUI32 | IsUI64
	IsInt         = IsSignedInt | IsUnsignedInt | IsOtherInt
	IsFloat       = IsF16 | IsBF16 | IsF32 | IsF64 | IsOtherFloat
	IsComplex     = IsC64 | IsC128
	IsQuant       = IsQ2 | IsQ4 | IsQ8 | IsQ16 | IsQ32 | IsOtherQuant
	IsAny         = ^TypeSet(0)
)
