package hlo

import "github.com/assay/assay/ir"

const (
	floats   = ir.IsFloat | ir.IsQuant
	elements = floats | ir.IsI1 | ir.IsInt | ir.IsComplex

	floatText    = "4/6/8/16/32/64-bit float"
	intText      = "2/4/8/16/32/64-bit integer"
	complexText  = "complex type with 32/64-bit float elements"
	elementsText = floatText + " or bool or " + intText + " or " + complexText +
		" or per-tensor integer quantized or per-axis integer quantized values"
)

var (
	anyTensor     = ir.Constraint{Elems: elements, Summary: "tensor of " + elementsText}
	rankedTensor  = ir.Constraint{Elems: elements, Ranked: true, Summary: "ranked tensor of " + elementsText}
	staticTensor  = ir.Constraint{Test: isStaticOrBounded, Summary: "statically shaped tensor of " + elementsText}
	numberTensor  = ir.Constraint{Elems: elements &^ ir.IsI1, Ranked: true, Summary: "ranked tensor of " + intText + " or " + floatText + " or " + complexText + " or quantized values"}
	inexactTensor = ir.Constraint{Elems: floats | ir.IsComplex, Ranked: true, Summary: "ranked tensor of " + floatText + " or " + complexText + " or per-tensor integer quantized values"}
	floatTensor   = ir.Constraint{Elems: floats, Ranked: true, Summary: "ranked tensor of " + floatText + " or per-tensor integer quantized values"}
	intTensor     = ir.Constraint{Elems: ir.IsInt, Ranked: true, Summary: "ranked tensor of " + intText + " values"}
	bitsTensor    = ir.Constraint{Elems: ir.IsInt | ir.IsI1, Ranked: true, Summary: "ranked tensor of bool or " + intText + " values"}
	boolTensor    = ir.Constraint{Elems: ir.IsI1, Ranked: true, Summary: "ranked tensor of bool values"}
	intScalar     = ir.Constraint{Elems: ir.IsInt, Ranks: 1 << 0, Summary: "0D tensor of " + intText + " values"}
	sizesTensor   = ir.Constraint{Elems: ir.IsInt | ir.IsIndex, Ranks: 1 << 1, Summary: "1D tensor of index or " + intText + " values"}
)

// isStaticOrBounded takes any encoding for bounds.
func isStaticOrBounded(t *ir.Type) bool {
	return t.IsTensor() && t.Holds(elements) && (t.Static() || len(t.Attrs) > 0)
}

var (
	operand        = []ir.Port{{Name: "operand", Type: &rankedTensor}}
	numberOperand  = []ir.Port{{Name: "operand", Type: &numberTensor}}
	inexactOperand = []ir.Port{{Name: "operand", Type: &inexactTensor}}
	floatOperand   = []ir.Port{{Name: "operand", Type: &floatTensor}}
	intOperand     = []ir.Port{{Name: "operand", Type: &intTensor}}
	bitsOperand    = []ir.Port{{Name: "operand", Type: &bitsTensor}}

	pair        = []ir.Port{{Name: "lhs", Type: &rankedTensor}, {Name: "rhs", Type: &rankedTensor}}
	numberPair  = []ir.Port{{Name: "lhs", Type: &numberTensor}, {Name: "rhs", Type: &numberTensor}}
	inexactPair = []ir.Port{{Name: "lhs", Type: &inexactTensor}, {Name: "rhs", Type: &inexactTensor}}
	intPair     = []ir.Port{{Name: "lhs", Type: &intTensor}, {Name: "rhs", Type: &intTensor}}
	bitsPair    = []ir.Port{{Name: "lhs", Type: &bitsTensor}, {Name: "rhs", Type: &bitsTensor}}

	result       = []ir.Port{{Name: "result", Type: &rankedTensor}}
	staticResult = []ir.Port{{Name: "result", Type: &staticTensor}}
	boolResult   = []ir.Port{{Name: "result", Type: &boolTensor}}

	tensors = []ir.Port{{Name: "inputs", Type: &rankedTensor, Arity: ir.Variadic}}
	values  = []ir.Port{{Name: "inputs", Arity: ir.Variadic}} // tokens and tuples too
)

// A list is dense<...> in mhlo, and array<...> in stablehlo. A table is dense<...> in both.
var (
	intList  = ir.AttrKind{Test: isDenseI64, Summary: "64-bit signless integer elements attribute"}
	intTable = ir.AttrKind{Test: isDenseI64, Summary: "64-bit signless integer elements attribute"}
	boolList = ir.AttrKind{Test: func(a ir.Attr) bool { return isDense(a, ir.I1) }, Summary: "constant boolean vector/tensor attribute"}
	intArray = ir.AttrKind{
		Test:    func(a ir.Attr) bool { return isDenseArray(a, ir.I64) },
		Summary: "i64 dense array attribute", Like: ir.DenseArrayAttr{Elem: ir.I64},
	}
	boolArray = ir.AttrKind{Test: func(a ir.Attr) bool { return isDenseArray(a, ir.I1) }, Summary: "i1 dense array attribute"}

	directions      = []string{"EQ", "NE", "GE", "GT", "LE", "LT"}
	comparisonTypes = []string{"NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"}

	direction = ir.AttrKind{
		Test: ir.IsA[ir.EnumAttr], Enum: directions, Summary: "Which comparison operation to perform.",
		Like: ir.EnumAttr{Dialect: "mhlo", Name: "comparison_direction"},
	}
	comparisonType = ir.AttrKind{
		Test: ir.IsA[ir.EnumAttr], Enum: comparisonTypes, Summary: "Which comparison type to use.",
		Like: ir.EnumAttr{Dialect: "mhlo", Name: "comparison_type"},
	}
	fftType = ir.AttrKind{
		Test: ir.IsA[ir.EnumAttr], Enum: []string{"FFT", "IFFT", "RFFT", "IRFFT"}, Summary: "XLA fast fourier transform type.",
		Like: ir.EnumAttr{Dialect: "mhlo", Name: "fft_type"},
	}
)

func isDenseI64(a ir.Attr) bool { return isDense(a, ir.I64) }

// maxList is far above any rank, and keeps a splat from being expanded into a huge list.
const maxList = 1 << 16

func isDense(a ir.Attr, elem *ir.Type) bool {
	d, ok := a.(*ir.DenseAttr)
	return ok && d.Type.Elem == elem && d.Type.Len() <= maxList
}

func isDenseArray(a ir.Attr, elem *ir.Type) bool {
	d, ok := a.(ir.DenseArrayAttr)
	return ok && d.Elem == elem
}
