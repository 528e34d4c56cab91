package tfl

import "github.com/assay/assay/ir"

// Info is what the dialect knows of an op beyond its ports and attributes.
// Operands are given by position.
type Info struct {
	// Builtin and Code are the schema's operator. Builtin is "" if there is none.
	Builtin string
	Code    int
	// Options is the operator's table in builtin_options, or "". Each of its
	// fields is filled from the attribute of the same name, or from Derived.
	Options string
	Derived Derived
	// Special ops are exported by code of their own.
	Special bool
	// MinOperands, if not 0, is how few operands a file may give; the rest are none.
	MinOperands int
	// Stateful operands are variable tensors, which the op overwrites.
	Stateful []int
	Sparse   *Sparse

	Quant      QuantTrait
	Bias       *Bias
	Weights    *Weights
	FixedRange *FixedRange
	// DynamicRange lists the weights that dynamic-range quantization takes.
	DynamicRange []int

	count         counter
	checks        []check // for the ordinary verifier
	runtimeChecks []check
}

var noInfo Info

// InfoOf returns what is known of a kind of op. For one of another dialect that is nothing, but not nil.
func InfoOf(def *ir.OpDef) *Info {
	if info, ok := def.Ext.(*Info); ok {
		return info
	}
	return &noInfo
}

// Owns reports whether op, which may be nil, is a declared op of this dialect.
func Owns(op *ir.Op) bool { return op != nil && InfoOf(op.Def) != &noInfo }

// Derived is an option that is no attribute, but the element type of a result.
type Derived struct {
	Name   string
	Result int
}

// Sparse is an operand that the runtime can read compressed, and the block shapes that it is fast with.
type Sparse struct {
	Operand                    int
	FloatBlock, QuantizedBlock []int
}

// QuantTrait is a set of facts about how an op is quantized.
type QuantTrait uint8

// The facts.
const (
	// Quantizable ops have a kernel that gives a quantized result.
	Quantizable QuantTrait = 1 << iota
	// SameScale ops have one quantized type for all operands and results.
	SameScale
	// AnyAxis lets a SameScale op's per-axis types differ in their axis.
	AnyAxis
	// RescalesUint8 lets a SameScale op's unsigned 8-bit types differ.
	RescalesUint8
	// HybridKernel ops read their DynamicRange operands quantized; others need a dequantize in front.
	HybridKernel
	// AsymmetricInputs ops get asymmetric_quantize_inputs set by dynamic-range quantization.
	AsymmetricInputs
)

// Has reports whether q has any of the traits.
func (q QuantTrait) Has(traits QuantTrait) bool { return q&traits != 0 }

// Bias is an operand that is added to an accumulator: its scale is the product of those of two others.
type Bias struct {
	Operand int
	Factors [2]int
}

// Weights is the operand that an op is linear in. It is quantized to a narrow range.
type Weights struct {
	Operand int
	Axis    int // along which each channel may have its own scale; -1 if none
	// Coefficient weights multiply the input; others, as an embedding's, are only looked up.
	Coefficient bool
}

// Scale is a scale and a zero point.
type Scale struct {
	Scale     float64
	ZeroPoint int64
}

// FixedRange is the quantization that the kernel dictates for its result, by storage type.
type FixedRange struct{ I8, U8, I16 Scale }

// For returns the scale for a storage type, if it has one.
func (r *FixedRange) For(bits int, signed bool) (Scale, bool) {
	switch {
	case bits == 8 && signed:
		return r.I8, true
	case bits == 8:
		return r.U8, true
	}
	return r.I16, bits == 16 && signed
}
