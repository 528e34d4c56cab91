package tf

import "github.com/assay/assay/ir"

const (
	isIEEE      = ir.IsF16 | ir.IsBF16 | ir.IsF32 | ir.IsF64
	isSigned    = ir.IsI8 | ir.IsI16 | ir.IsI32 | ir.IsI64
	isUnsigned  = ir.IsUI8 | ir.IsUI16 | ir.IsUI32 | ir.IsUI64
	isQuantized = ir.IsQInt8 | ir.IsQInt16 | ir.IsQInt32 | ir.IsQUInt8 | ir.IsQUInt16
)

// Phrases that the diagnostics share.
const (
	orComplex   = " or 128-bit complex or 64-bit complex"
	orFloats    = " or 16-bit float or 32-bit float or 64-bit float"
	orSigned    = " or 16-bit integer or 32-bit integer or 64-bit integer or 8-bit integer"
	orQuantized = " or 16-bit quantized integer or 32-bit quantized integer or 8-bit quantized integer or 16-bit quantized unsigned integer or 8-bit quantized unsigned integer"
	orUnsigned  = " or 16-bit unsigned integer or 32-bit unsigned integer or 64-bit unsigned integer or 8-bit unsigned integer"
)

// The sets of tensors that ports take.
var (
	anyData      = &ir.Constraint{Elems: ir.IsAny &^ (ir.IsQuant | ir.IsIndex | ir.IsNone), Summary: "tensor of tf.dtype values"}
	anyTensor    = &ir.Constraint{Summary: "tensor of any type values"}
	bools        = &ir.Constraint{Elems: ir.IsI1, Summary: "tensor of bool values"}
	boxFloats    = &ir.Constraint{Elems: ir.IsF16 | ir.IsF32, Summary: "tensor of 16-bit float or 32-bit float values"}
	complexes    = &ir.Constraint{Elems: ir.IsComplex, Summary: "tensor of 128-bit complex or 64-bit complex values"}
	f32s         = &ir.Constraint{Elems: ir.IsF32, Summary: "tensor of 32-bit float values"}
	features     = &ir.Constraint{Elems: ir.IsF32 | ir.IsI64 | ir.IsString, Summary: "tensor of 32-bit float or 64-bit integer or string values"}
	floats       = &ir.Constraint{Elems: ir.IsFloat, Summary: "tensor of floating-point values"}
	i32s         = &ir.Constraint{Elems: ir.IsI32, Summary: "tensor of 32-bit integer values"}
	i64s         = &ir.Constraint{Elems: ir.IsI64, Summary: "tensor of 64-bit integer values"}
	indices      = &ir.Constraint{Elems: ir.IsI32 | ir.IsI64, Summary: "tensor of 32/64-bit signed integer values"}
	inexact      = &ir.Constraint{Elems: ir.IsComplex | ir.IsFloat, Summary: "tensor of floating-point or complex values"}
	integers     = &ir.Constraint{Elems: isSigned | isUnsigned | ir.IsOtherInt | ir.IsUI4, Summary: "tensor of integer values"}
	narrowFloats = &ir.Constraint{Elems: ir.IsBF16 | ir.IsF16 | ir.IsF32, Summary: "tensor of bfloat16 or 16-bit float or 32-bit float values"}
	numbers      = &ir.Constraint{Elems: isQuantized | isSigned | isUnsigned | ir.IsComplex | ir.IsFloat | ir.IsOtherInt | ir.IsUI4, Summary: "tensor of number values"}
	reals        = &ir.Constraint{Elems: isSigned | isUnsigned | ir.IsFloat | ir.IsOtherInt | ir.IsUI4, Summary: "tensor of integer or floating-point values"}
	resources    = &ir.Constraint{Elems: ir.IsResource, Summary: "tensor of resource values"}
	statistics   = &ir.Constraint{Elems: ir.IsBF16 | ir.IsF32, Summary: "tensor of bfloat16 or 32-bit float values"}
	texts        = &ir.Constraint{Elems: ir.IsString, Summary: "tensor of string values"}
	variants     = &ir.Constraint{Elems: ir.IsVariant, Summary: "tensor of variant values"}
	wideFloats   = &ir.Constraint{Elems: ir.IsF32 | ir.IsF64, Summary: "tensor of 32/64-bit float values"}
	addends      = &ir.Constraint{
		Elems:   isSigned | ir.IsComplex | ir.IsFloat | ir.IsOtherInt | ir.IsString | ir.IsUI8,
		Summary: "tensor of floating-point or signed integer or complex or 8-bit unsigned integer or string values",
	}
	argIndices = &ir.Constraint{
		Elems:   ir.IsI16 | ir.IsI32 | ir.IsI64 | ir.IsUI16,
		Summary: "tensor of 16-bit integer or 32-bit integer or 64-bit integer or 16-bit unsigned integer values",
	}
	batchFactors = &ir.Constraint{
		Elems:   isIEEE | isUnsigned | ir.IsComplex | ir.IsI16 | ir.IsI32 | ir.IsI64,
		Summary: "tensor of bfloat16" + orComplex + orFloats + " or 16-bit integer or 32-bit integer or 64-bit integer" + orUnsigned + " values",
	}
	bucketed = &ir.Constraint{
		Elems:   ir.IsF32 | ir.IsF64 | ir.IsI32 | ir.IsI64,
		Summary: "tensor of 32-bit float or 64-bit float or 32-bit integer or 64-bit integer values",
	}
	complexOrVariant = &ir.Constraint{
		Elems:   ir.IsComplex | ir.IsVariant,
		Summary: "tensor of 128-bit complex or 64-bit complex or variant values",
	}
	convolved = &ir.Constraint{
		Elems:   isIEEE | ir.IsI32,
		Summary: "tensor of bfloat16" + orFloats + " or 32-bit integer values",
	}
	counters = &ir.Constraint{
		Elems:   isIEEE | isSigned | ir.IsUI16 | ir.IsUI32 | ir.IsUI64,
		Summary: "tensor of bfloat16" + orFloats + orSigned + " or 16-bit unsigned integer or 32-bit unsigned integer or 64-bit unsigned integer values",
	}
	floatsOrIndices = &ir.Constraint{
		Elems:   ir.IsFloat | ir.IsI32 | ir.IsI64,
		Summary: "tensor of floating-point or 32/64-bit signed integer values",
	}
	hotIndices = &ir.Constraint{
		Elems:   ir.IsI32 | ir.IsI64 | ir.IsI8 | ir.IsUI8,
		Summary: "tensor of 32-bit integer or 64-bit integer or 8-bit integer or 8-bit unsigned integer values",
	}
	i16Indices = &ir.Constraint{
		Elems:   ir.IsI16 | ir.IsI32 | ir.IsI64,
		Summary: "tensor of 16-bit integer or 32-bit integer or 64-bit integer values",
	}
	matrixFactors = &ir.Constraint{
		Elems:   isIEEE | isUnsigned | ir.IsComplex | ir.IsI32 | ir.IsI64,
		Summary: "tensor of bfloat16" + orComplex + orFloats + " or 32-bit integer or 64-bit integer" + orUnsigned + " values",
	}
	numbersOrBools = &ir.Constraint{
		Elems:   isIEEE | isQuantized | isSigned | isUnsigned | ir.IsComplex | ir.IsI1,
		Summary: "tensor of bfloat16 or bool" + orComplex + orFloats + orSigned + orQuantized + orUnsigned + " values",
	}
	orderedNumbers = &ir.Constraint{
		Elems:   isIEEE | isQuantized | isSigned | isUnsigned,
		Summary: "tensor of bfloat16" + orFloats + orSigned + orQuantized + orUnsigned + " values",
	}
	orderedOrBools = &ir.Constraint{
		Elems:   isIEEE | isQuantized | isSigned | isUnsigned | ir.IsI1,
		Summary: "tensor of bfloat16 or bool" + orFloats + orSigned + orQuantized + orUnsigned + " values",
	}
	pixels = &ir.Constraint{
		Elems:   isIEEE | isSigned | ir.IsUI16 | ir.IsUI8,
		Summary: "tensor of bfloat16" + orFloats + orSigned + " or 16-bit unsigned integer or 8-bit unsigned integer values",
	}
	plainNumbers = &ir.Constraint{
		Elems:   isIEEE | isSigned | isUnsigned | ir.IsComplex,
		Summary: "tensor of bfloat16" + orComplex + orFloats + orSigned + orUnsigned + " values",
	}
	plainOrBools = &ir.Constraint{
		Elems:   isIEEE | isSigned | isUnsigned | ir.IsComplex | ir.IsI1,
		Summary: "tensor of bfloat16 or bool" + orComplex + orFloats + orSigned + orUnsigned + " values",
	}
	pooled = &ir.Constraint{
		Elems:   isIEEE | isSigned | ir.IsQInt8 | ir.IsUI16 | ir.IsUI8,
		Summary: "tensor of bfloat16" + orFloats + orSigned + " or 8-bit quantized integer or 16-bit unsigned integer or 8-bit unsigned integer values",
	}
	productFactors = &ir.Constraint{
		Elems:   isIEEE | isSigned | ir.IsComplex | ir.IsUI8,
		Summary: "tensor of bfloat16" + orComplex + orFloats + orSigned + " or 8-bit unsigned integer values",
	}
	quantizedOrNumbers = &ir.Constraint{
		Elems:   isIEEE | isQuantized | isSigned | isUnsigned | ir.IsComplex,
		Summary: "tensor of bfloat16" + orComplex + orFloats + orSigned + orQuantized + orUnsigned + " values",
	}
	raggedCounters = &ir.Constraint{
		Elems:   ir.IsBF16 | ir.IsF32 | ir.IsF64 | ir.IsI32 | ir.IsI64,
		Summary: "tensor of bfloat16 or 32-bit float or 64-bit float or 32-bit integer or 64-bit integer values",
	}
	rectified = &ir.Constraint{
		Elems:   isIEEE | isSigned | isUnsigned | ir.IsQInt8,
		Summary: "tensor of bfloat16" + orFloats + orSigned + " or 8-bit quantized integer" + orUnsigned + " values",
	}
	reversible = &ir.Constraint{
		Elems:   isIEEE | isSigned | isUnsigned | ir.IsComplex | ir.IsI1 | ir.IsString,
		Summary: "tensor of bfloat16 or bool" + orComplex + orFloats + orSigned + " or string" + orUnsigned + " values",
	}
	signedNumbers = &ir.Constraint{
		Elems:   isIEEE | isSigned | ir.IsComplex,
		Summary: "tensor of bfloat16" + orComplex + orFloats + orSigned + " values",
	}
	signedReals = &ir.Constraint{
		Elems:   isIEEE | isSigned,
		Summary: "tensor of bfloat16" + orFloats + orSigned + " values",
	}
	splitSizes = &ir.Constraint{
		Elems:   ir.IsI32 | ir.IsI64 | ir.IsI8,
		Summary: "tensor of 32-bit integer or 64-bit integer or 8-bit integer values",
	}
	summands = &ir.Constraint{
		Elems:   isIEEE | isQuantized | isSigned | isUnsigned | ir.IsComplex | ir.IsVariant,
		Summary: "tensor of bfloat16" + orComplex + orFloats + orSigned + orQuantized + orUnsigned + " or variant values",
	}
	wideSigned = &ir.Constraint{
		Elems:   isIEEE | ir.IsComplex | ir.IsI32 | ir.IsI64,
		Summary: "tensor of bfloat16" + orComplex + orFloats + " or 32-bit integer or 64-bit integer values",
	}
	widenedProducts = &ir.Constraint{
		Elems:   isIEEE | ir.IsComplex | ir.IsI16 | ir.IsI32 | ir.IsI64,
		Summary: "tensor of bfloat16" + orComplex + orFloats + " or 16-bit integer or 32-bit integer or 64-bit integer values",
	}
	boolScalar = &ir.Constraint{Elems: ir.IsI1, Ranks: 1, Summary: "0D tensor of 1-bit signless integer values"}
)
