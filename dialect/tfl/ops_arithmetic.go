package tfl

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

var arithmeticOps = []*ir.OpDef{
	Add, Sub, Mul, Div, AddN, FloorDiv, FloorMod,
	Pow, SquaredDifference, Maximum, Minimum, Atan2, BitwiseXor, RightShift,
}

// Add is lhs + rhs, then the fused activation.
var Add = &ir.OpDef{
	Name:   "tfl.add",
	Traits: ir.Pure | ir.Broadcasts | ir.Commutative | ir.Elementwise,
	In:     []ir.Port{{Name: "lhs", Runtime: addTypes}, {Name: "rhs", Runtime: addTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: addTypes}},
	Attrs:  onlyActivation,
	Syntax: oneResultSyntax,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return arithmetic(f, kernels.Add) },
	Ext: &Info{
		Builtin: "ADD", Code: 0, Options: "AddOptions",
		Quant:         Quantizable,
		count:         perElement(1),
		runtimeChecks: []check{addOperands},
	},
}

// Sub is lhs - rhs, then the fused activation.
var Sub = &ir.OpDef{
	Name:   "tfl.sub",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise,
	In:     []ir.Port{{Name: "lhs", Runtime: subTypes}, {Name: "rhs", Runtime: subTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: subTypes}},
	Attrs:  onlyActivation,
	Syntax: oneResultSyntax,
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return arithmetic(f, kernels.Sub) },
	Ext: &Info{
		Builtin: "SUB", Code: 41, Options: "SubOptions",
		Quant:         Quantizable,
		count:         perElement(1),
		checks:        []check{binaryOperandsAlike},
		runtimeChecks: []check{subOperands},
	},
}

// Mul is lhs * rhs, then the fused activation.
var Mul = &ir.OpDef{
	Name:   "tfl.mul",
	Traits: ir.Pure | ir.Broadcasts | ir.Commutative | ir.Elementwise,
	In:     []ir.Port{{Name: "lhs", Runtime: mulTypes}, {Name: "rhs", Runtime: mulTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: mulTypes}},
	Attrs:  onlyActivation,
	Syntax: oneResultSyntax,
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return arithmetic(f, kernels.Mul) },
	Ext: &Info{
		Builtin: "MUL", Code: 18, Options: "MulOptions",
		Quant:         Quantizable,
		count:         perElement(1),
		checks:        []check{binaryOperandsAlike},
		runtimeChecks: []check{mulOperands},
	},
}

// Div is lhs / rhs, then the fused activation.
var Div = &ir.OpDef{
	Name:   "tfl.div",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise,
	In:     []ir.Port{{Name: "lhs", Runtime: divTypes}, {Name: "rhs", Runtime: divTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: divTypes}},
	Attrs:  onlyActivation,
	Syntax: oneResultSyntax,
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return arithmetic(f, kernels.Div) },
	Ext: &Info{
		Builtin: "DIV", Code: 42, Options: "DivOptions",
		Quant:         Quantizable,
		count:         perElement(1),
		checks:        []check{binaryOperandsAlike},
		runtimeChecks: []check{broadcastsWithin(6)},
	},
}

// AddN is the sum of tensors of one shape.
var AddN = &ir.OpDef{
	Name:   "tfl.add_n",
	Traits: ir.Pure | ir.Commutative,
	In:     []ir.Port{{Name: "inputs", Arity: ir.Variadic, NotEmpty: true, Runtime: f32OrI32}},
	Out:    []ir.Port{{Name: "sum", Runtime: f32OrI32}},
	Verify: verify,
	Eval:   evalAddN,
	Ext:    &Info{Builtin: "ADD_N", Code: 106, Quant: SameScale, count: countFunc(countAddN)},
}

// FloorDiv is lhs / rhs, rounded down.
var FloorDiv = &ir.OpDef{
	Name:   "tfl.floor_div",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise,
	In:     []ir.Port{{Name: "lhs", Runtime: floorDivTypes}, {Name: "rhs", Runtime: floorDivTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: floorDivTypes}},
	Syntax: oneResultSyntax,
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.FloorDivTFLite) },
	Ext: &Info{
		Builtin: "FLOOR_DIV", Code: 90,
		checks:        []check{binaryOperandsAlike, likeResult{0, "lhs and output must have same element type"}},
		runtimeChecks: []check{broadcastsWithin(4)},
	},
}

// FloorMod is the remainder of FloorDiv, which has the sign of rhs.
var FloorMod = &ir.OpDef{
	Name:   "tfl.floor_mod",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise,
	In:     []ir.Port{{Name: "lhs", Runtime: floorModTypes}, {Name: "rhs", Runtime: floorModTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: floorModTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.FloorMod) },
	Ext: &Info{
		Builtin: "FLOOR_MOD", Code: 95,
		checks:        []check{binaryOperandsAlike, likeResult{0, "lhs and output must have same element type"}},
		runtimeChecks: []check{broadcastsWithin(4)},
	},
}

// Pow is lhs to the power rhs.
var Pow = &ir.OpDef{
	Name:   "tfl.pow",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise,
	In:     []ir.Port{{Name: "lhs", Runtime: f32OrI32}, {Name: "rhs", Runtime: f32OrI32}},
	Out:    []ir.Port{{Name: "output", Runtime: f32OrI32}},
	Syntax: oneResultSyntax,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Pow) },
	Ext:    &Info{Builtin: "POW", Code: 78, runtimeChecks: []check{broadcastsWithin(4)}},
}

// SquaredDifference is (lhs - rhs) squared.
var SquaredDifference = &ir.OpDef{
	Name:   "tfl.squared_difference",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise,
	In: []ir.Port{
		{Name: "lhs", Runtime: squaredDifferenceTypes},
		{Name: "rhs", Runtime: squaredDifferenceTypes},
	},
	Out:    []ir.Port{{Name: "output", Runtime: squaredDifferenceTypes}},
	Syntax: oneResultSyntax,
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.SquaredDifference) },
	Ext: &Info{
		Builtin: "SQUARED_DIFFERENCE", Code: 99,
		Quant:         Quantizable,
		checks:        []check{binaryOperandsAlike, likeResult{0, "values and output must have same element type"}},
		runtimeChecks: []check{broadcastsWithin(4)},
	},
}

// Maximum is the greater of lhs and rhs.
var Maximum = &ir.OpDef{
	Name:   "tfl.maximum",
	Traits: ir.Pure | ir.Broadcasts | ir.Commutative | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "lhs", Runtime: maximumTypes}, {Name: "rhs", Runtime: maximumTypes}},
	Out:    []ir.Port{{Name: "max", Runtime: maximumTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return extreme(f, kernels.MaxTFLite) },
	Ext: &Info{
		Builtin: "MAXIMUM", Code: 55,
		Quant:         Quantizable | SameScale,
		runtimeChecks: []check{broadcastsWithin(5)},
	},
}

// Minimum is the lesser of lhs and rhs.
var Minimum = &ir.OpDef{
	Name:   "tfl.minimum",
	Traits: ir.Pure | ir.Broadcasts | ir.Commutative | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "lhs", Runtime: minimumTypes}, {Name: "rhs", Runtime: minimumTypes}},
	Out:    []ir.Port{{Name: "min", Runtime: minimumTypes}},
	Verify: verify,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return extreme(f, kernels.MinTFLite) },
	Ext: &Info{
		Builtin: "MINIMUM", Code: 57,
		Quant:         Quantizable | SameScale,
		runtimeChecks: []check{broadcastsWithin(5)},
	},
}

// Atan2 is the angle of the point (x, y).
var Atan2 = &ir.OpDef{
	Name:   "tfl.atan2",
	Traits: ir.Pure | ir.SameType | ir.Elementwise,
	In:     []ir.Port{{Name: "y", Runtime: f32OrF64}, {Name: "x", Runtime: f32OrF64}},
	Out:    []ir.Port{{Name: "output", Runtime: f32OrF64}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Atan2) },
	Ext:    &Info{Builtin: "ATAN2", Code: 156},
}

// BitwiseXor sets the bits in which lhs and rhs differ.
var BitwiseXor = &ir.OpDef{
	Name:   "tfl.bitwise_xor",
	Traits: ir.Pure | ir.Broadcasts | ir.Commutative | ir.SameElementType | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "lhs", Runtime: bitwiseXorTypes}, {Name: "rhs", Runtime: bitwiseXorTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: bitwiseXorTypes}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Xor) },
	Ext:    &Info{Builtin: "BITWISE_XOR", Code: 160},
}

// RightShift shifts lhs right by rhs bits, keeping its sign.
var RightShift = &ir.OpDef{
	Name:   "tfl.right_shift",
	Traits: ir.Pure | ir.SameElementType | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "lhs", Runtime: bitwiseXorTypes}, {Name: "rhs", Runtime: bitwiseXorTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: bitwiseXorTypes}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.ShiftRight) },
	Ext:    &Info{Builtin: "RIGHT_SHIFT", Code: 161},
}

// The element types that the runtime's kernels take, in the order that messages list them.
var (
	addTypes               = &ir.Constraint{OneOf: elements{f32, f16, i16, i32, i64, qi8, qui8, qi16}}
	subTypes               = &ir.Constraint{OneOf: elements{f32, f16, i32, i64, qi8, qui8, qi16}}
	mulTypes               = &ir.Constraint{OneOf: elements{f32, f16, i32, ui32, i64, qi8, qui8, qi16, i16, c64}}
	divTypes               = &ir.Constraint{OneOf: elements{f32, f16, i32, qui8, qi8, qi16}}
	floorDivTypes          = &ir.Constraint{OneOf: elements{f32, i8, i16, i32}}
	floorModTypes          = &ir.Constraint{OneOf: elements{i8, i16, i32, i64, f32}}
	squaredDifferenceTypes = &ir.Constraint{OneOf: elements{f32, i32, qi8}}
	maximumTypes           = &ir.Constraint{OneOf: elements{f32, f16, i32or64, qi8, qui8, qi16}}
	minimumTypes           = &ir.Constraint{OneOf: elements{f32, i32or64, qi8, qui8, qi16}}
	bitwiseXorTypes        = &ir.Constraint{OneOf: elements{i8, ui8, i16, ui16, i32, ui32}}
)
