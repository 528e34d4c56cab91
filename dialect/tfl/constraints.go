package tfl

import "github.com/assay/assay/ir"

type elements = []*ir.Elements

// Element types, under the names that messages give them. A quantized type is
// tested by its width alone, so qi8 and qui8 accept the same.
var (
	i1       = &ir.Elements{Set: ir.IsI1, Summary: "1-bit signless integer"}
	i2       = &ir.Elements{Set: ir.IsI2, Summary: "2-bit signless integer"}
	i4       = &ir.Elements{Set: ir.IsI4, Summary: "4-bit signless integer"}
	i8       = &ir.Elements{Set: ir.IsI8, Summary: "8-bit signless integer"}
	i16      = &ir.Elements{Set: ir.IsI16, Summary: "16-bit signless integer"}
	i32      = &ir.Elements{Set: ir.IsI32, Summary: "32-bit signless integer"}
	i64      = &ir.Elements{Set: ir.IsI64, Summary: "64-bit signless integer"}
	ui4      = &ir.Elements{Set: ir.IsUI4, Summary: "4-bit unsigned integer"}
	ui8      = &ir.Elements{Set: ir.IsUI8, Summary: "8-bit unsigned integer"}
	ui16     = &ir.Elements{Set: ir.IsUI16, Summary: "16-bit unsigned integer"}
	ui32     = &ir.Elements{Set: ir.IsUI32, Summary: "32-bit unsigned integer"}
	ui64     = &ir.Elements{Set: ir.IsUI64, Summary: "64-bit unsigned integer"}
	f16      = &ir.Elements{Set: ir.IsF16, Summary: "16-bit float"}
	f32      = &ir.Elements{Set: ir.IsF32, Summary: "32-bit float"}
	f64      = &ir.Elements{Set: ir.IsF64, Summary: "64-bit float"}
	qi2      = &ir.Elements{Set: ir.IsQ2, Summary: "QI2 type"}
	qi4      = &ir.Elements{Set: ir.IsQ4, Summary: "QI4 type"}
	qi8      = &ir.Elements{Set: ir.IsQ8, Summary: "QI8 type"}
	qi16     = &ir.Elements{Set: ir.IsQ16, Summary: "QI16 type"}
	qi32     = &ir.Elements{Set: ir.IsQ32, Summary: "QI32 type"}
	qui4     = &ir.Elements{Set: ir.IsQ4, Summary: "QUI4 type"}
	qui8     = &ir.Elements{Set: ir.IsQ8, Summary: "QUI8 type"}
	qui16    = &ir.Elements{Set: ir.IsQ16, Summary: "QUI16 type"}
	i32or64  = &ir.Elements{Set: ir.IsI32 | ir.IsI64, Summary: "32/64-bit signless integer"}
	bf16     = &ir.Elements{Set: ir.IsBF16, Summary: "bfloat16 type"}
	f8E4M3FN = &ir.Elements{Set: ir.IsOtherFloat, Summary: "f8E4M3FN type"}
	f8E5M2   = &ir.Elements{Set: ir.IsOtherFloat, Summary: "f8E5M2 type"}
	c64      = &ir.Elements{Set: ir.IsC64, Summary: "complex type with 32-bit float elements"}
	c128     = &ir.Elements{Set: ir.IsC128, Summary: "complex type with 64-bit float elements"}
	str      = &ir.Elements{Set: ir.IsString, Summary: "TFLite string type"}
	tfQUInt8 = &ir.Elements{Set: ir.IsQUInt8, Summary: "TFLite quint8 type"}
	resource = &ir.Elements{Set: ir.IsResource, Summary: "resource"}
)

// The short lists of element types. The longer ones stand beside their ops.
var (
	onlyC64      = &ir.Constraint{OneOf: elements{c64}}
	onlyF32      = &ir.Constraint{OneOf: elements{f32}}
	onlyI1       = &ir.Constraint{OneOf: elements{i1}}
	onlyI32      = &ir.Constraint{OneOf: elements{i32}}
	indexTypes   = &ir.Constraint{OneOf: elements{i32or64}}
	onlyI64      = &ir.Constraint{OneOf: elements{i64}}
	onlyResource = &ir.Constraint{OneOf: elements{resource}}
	c64OrC128    = &ir.Constraint{OneOf: elements{c64, c128}}
	f32OrF16     = &ir.Constraint{OneOf: elements{f32, f16}}
	f32OrF64     = &ir.Constraint{OneOf: elements{f32, f64}}
	f32OrI32     = &ir.Constraint{OneOf: elements{f32, i32}}
	f32OrI8      = &ir.Constraint{OneOf: elements{f32, i8}}
	f32OrQI16    = &ir.Constraint{OneOf: elements{f32, qi16}}
	f32OrQI32    = &ir.Constraint{OneOf: elements{f32, qi32}}
	f32OrQI8     = &ir.Constraint{OneOf: elements{f32, qi8}}
	f32OrQUI16   = &ir.Constraint{OneOf: elements{f32, qui16}}
	f32OrQUI8    = &ir.Constraint{OneOf: elements{f32, qui8}}
	i16OrI32     = &ir.Constraint{OneOf: elements{i16, i32}}
	i32OrI64     = &ir.Constraint{OneOf: elements{i32, i64}}
)

// Constraints that are not about elements alone.
var (
	anyTensor      = &ir.Constraint{Summary: "tensor of any type values"}
	statefulTensor = &ir.Constraint{Summary: "stateful tensor"}
	optionalTensor = &ir.Constraint{None: true, Summary: "tensor of any type values or none type"}
	optionalVector = &ir.Constraint{None: true, Ranks: 1 << 1, Summary: "1D tensor of any type values or none type"}
	anyScalar      = &ir.Constraint{Ranks: 1 << 0, Summary: "0D tensor of any type values"}
	anyVector      = &ir.Constraint{Ranks: 1 << 1, Summary: "1D tensor of any type values"}
	anyMatrix      = &ir.Constraint{Ranks: 1 << 2, Summary: "2D tensor of any type values"}
	i32Scalar      = &ir.Constraint{Elems: ir.IsI32, Ranks: 1 << 0, Summary: "0D tensor of 32-bit signless integer values"}
	i32Vector      = &ir.Constraint{Elems: ir.IsI32, Ranks: 1 << 1, Summary: "1D tensor of 32-bit signless integer values"}
	onlyNone       = &ir.Constraint{Test: func(t *ir.Type) bool { return t == ir.None }, Summary: "none type"}
	controlToken   = &ir.Constraint{Test: func(t *ir.Type) bool { return t.Name == controlName }, Summary: "control"}
)

// Kinds of attribute.
var (
	activation = &ir.AttrKind{
		Enum:    []string{"NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT"},
		Summary: "string attribute whose value is NONE, or RELU, or RELU_N1_TO_1, or RELU6, or TANH, or SIGN_BIT",
	}
	padding       = &ir.AttrKind{Enum: []string{"SAME", "VALID"}, Summary: "string attribute whose value is SAME, or VALID"}
	weightsFormat = &ir.AttrKind{
		Enum:    []string{"DEFAULT", "SHUFFLED4x16INT8"},
		Summary: "string attribute whose value is DEFAULT, or SHUFFLED4x16INT8",
	}
	mirrorMode = &ir.AttrKind{Enum: []string{"REFLECT", "SYMMETRIC"}, Test: ir.IsA[ir.EnumAttr], Summary: "mirror_pad_enum"}
	fullKernel = &ir.AttrKind{
		Enum: []string{"FULL"}, Test: ir.IsA[ir.EnumAttr],
		Summary: "lstm_kernel_type whose value is mlir::TFL::LSTMKernelType::FULL",
	}
	basicKernel = &ir.AttrKind{
		Enum: []string{"BASIC"}, Test: ir.IsA[ir.EnumAttr],
		Summary: "lstm_kernel_type whose value is mlir::TFL::LSTMKernelType::BASIC",
	}
	positiveI32 = &ir.AttrKind{
		Test:    func(a ir.Attr) bool { return isI32Within(a, 1, 1<<31-1) },
		Summary: "32-bit signless integer attribute whose value is positive",
	}
	nonNegativeI32 = &ir.AttrKind{
		Test:    func(a ir.Attr) bool { return isI32Within(a, 0, 1<<31-1) },
		Summary: "32-bit signless integer attribute whose value is non-negative",
	}
	bitCount = &ir.AttrKind{
		Test:    func(a ir.Attr) bool { return isI32Within(a, 2, 16) },
		Summary: "32-bit signless integer attribute whose minimum value is 2 whose maximum value is 16",
	}
	nonNegativeF32 = &ir.AttrKind{
		Test:    func(a ir.Attr) bool { f, ok := a.(ir.FloatAttr); return ok && f.Type == ir.F32 && f.Value >= 0 },
		Summary: "32-bit float attribute whose value is non-negative",
	}
	falseBool = &ir.AttrKind{
		Test:    func(a ir.Attr) bool { b, ok := a.(ir.BoolAttr); return ok && !bool(b) },
		Summary: "bool attribute whose value is false",
	}
	upTo8Dims = &ir.AttrKind{
		Test:    func(a ir.Attr) bool { return ir.IsArrayOf(a, ir.I64) && len(a.(ir.ArrayAttr)) <= 8 },
		Summary: "64-bit integer array attribute whose size is at most 8",
	}
	tensorType = &ir.AttrKind{
		Test:    func(a ir.Attr) bool { t, ok := a.(ir.TypeAttr); return ok && t.Type.IsTensor() },
		Summary: "Tensor type attribute",
	}
	constBytes     = &ir.AttrKind{Test: ir.IsA[ConstBytes], Summary: "A string attribute representation of compiled bytes"}
	externalBuffer = &ir.AttrKind{Test: ir.IsA[ExternalBuffer], Summary: "Flatbuffer external buffer metadata."}
	sparsity       = &ir.AttrKind{Test: ir.IsA[*Sparsity], Summary: "Sparsity parameter."}
)

var onlyActivation = []ir.AttrDef{{Name: ActivationAttr, Kind: activation}}

func isI32Within(a ir.Attr, lo, hi int64) bool {
	n, ok := a.(ir.IntAttr)
	return ok && n.Type == ir.I32 && lo <= n.Value && n.Value <= hi
}
