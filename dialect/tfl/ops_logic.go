package tfl

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

var logicOps = []*ir.OpDef{
	Equal, NotEqual, Greater, GreaterEqual, Less, LessEqual, LogicalAnd,
	LogicalOr, LogicalNot, Select, SelectV2, Where,
}

// Equal is x == y.
var Equal = &ir.OpDef{
	Name:   "tfl.equal",
	Traits: ir.Pure | ir.Commutative | ir.Broadcasts | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Runtime: equalTypes}, {Name: "y", Runtime: equalTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyI1}},
	Verify: verify,
	Infer:  inferComparison,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return compare(f, kernels.Equal) },
	Ext: &Info{
		Builtin: "EQUAL", Code: 71,
		Quant:         Quantizable,
		checks:        []check{comparedOperandsAlike},
		runtimeChecks: []check{broadcastsWithin(4)},
	},
}

// NotEqual is lhs != rhs.
var NotEqual = &ir.OpDef{
	Name:   "tfl.not_equal",
	Traits: ir.Pure | ir.Broadcasts | ir.Commutative | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "lhs", Runtime: notEqualTypes}, {Name: "rhs", Runtime: notEqualTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyI1}},
	Syntax: oneResultSyntax,
	Verify: verify,
	Infer:  inferComparison,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return compare(f, kernels.NotEqual) },
	Ext: &Info{
		Builtin: "NOT_EQUAL", Code: 72,
		checks:        []check{comparedOperandsAlike},
		runtimeChecks: []check{broadcastsWithin(4)},
	},
}

// Greater is lhs > rhs.
var Greater = &ir.OpDef{
	Name:   "tfl.greater",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "lhs", Runtime: greaterTypes}, {Name: "rhs", Runtime: greaterTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyI1}},
	Syntax: oneResultSyntax,
	Verify: verify,
	Infer:  inferComparison,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return compare(f, kernels.Greater) },
	Ext: &Info{
		Builtin: "GREATER", Code: 61,
		Quant:         Quantizable,
		checks:        []check{comparedOperandsAlike},
		runtimeChecks: []check{broadcastsWithin(4)},
	},
}

// GreaterEqual is lhs >= rhs.
var GreaterEqual = &ir.OpDef{
	Name:   "tfl.greater_equal",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "lhs", Runtime: greaterEqualTypes}, {Name: "rhs", Runtime: greaterEqualTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyI1}},
	Syntax: oneResultSyntax,
	Verify: verify,
	Infer:  inferComparison,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return compare(f, kernels.GreaterEqual) },
	Ext: &Info{
		Builtin: "GREATER_EQUAL", Code: 62,
		Quant:         Quantizable,
		checks:        []check{comparedOperandsAlike},
		runtimeChecks: []check{broadcastsWithin(4)},
	},
}

// Less is lhs < rhs.
var Less = &ir.OpDef{
	Name:   "tfl.less",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "lhs", Runtime: lessTypes}, {Name: "rhs", Runtime: lessTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyI1}},
	Syntax: oneResultSyntax,
	Verify: verify,
	Infer:  inferComparison,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return compare(f, kernels.Less) },
	Ext: &Info{
		Builtin: "LESS", Code: 58,
		Quant:         Quantizable,
		checks:        []check{comparedOperandsAlike},
		runtimeChecks: []check{broadcastsWithin(4)},
	},
}

// LessEqual is lhs <= rhs.
var LessEqual = &ir.OpDef{
	Name:   "tfl.less_equal",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "lhs", Runtime: lessEqualTypes}, {Name: "rhs", Runtime: lessEqualTypes}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyI1}},
	Syntax: oneResultSyntax,
	Verify: verify,
	Infer:  inferComparison,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return compare(f, kernels.LessEqual) },
	Ext: &Info{
		Builtin: "LESS_EQUAL", Code: 63,
		Quant:         Quantizable,
		checks:        []check{comparedOperandsAlike},
		runtimeChecks: []check{broadcastsWithin(4)},
	},
}

// LogicalAnd is true where both operands are.
var LogicalAnd = &ir.OpDef{
	Name:   "tfl.logical_and",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "lhs", Runtime: onlyI1}, {Name: "rhs", Runtime: onlyI1}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyI1}},
	Syntax: oneResultSyntax,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.And) },
	Ext:    &Info{Builtin: "LOGICAL_AND", Code: 86},
}

// LogicalOr is true where either operand is.
var LogicalOr = &ir.OpDef{
	Name:   "tfl.logical_or",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "lhs", Runtime: onlyI1}, {Name: "rhs", Runtime: onlyI1}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyI1}},
	Syntax: oneResultSyntax,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Or) },
	Ext:    &Info{Builtin: "LOGICAL_OR", Code: 84},
}

// LogicalNot is true where its operand is not.
var LogicalNot = &ir.OpDef{
	Name:   "tfl.logical_not",
	Traits: ir.Pure | ir.SameType | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "lhs", Runtime: onlyI1}},
	Out:    []ir.Port{{Name: "output", Runtime: onlyI1}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return unary(f, kernels.Not) },
	Ext:    &Info{Builtin: "LOGICAL_NOT", Code: 87},
}

// Select takes x where the condition holds, else y. A condition of rank 1 chooses whole rows.
var Select = &ir.OpDef{
	Name:   "tfl.select",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "condition", Runtime: onlyI1},
		{Name: "x", Runtime: selectTypes},
		{Name: "y", Runtime: selectTypes},
	},
	Out:    []ir.Port{{Name: "output", Runtime: selectTypes}},
	Verify: verify,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.SelectRows(f.In[0], inResultSteps(f, f.In[1]), inResultSteps(f, f.In[2]))
	},
	Ext: &Info{
		Builtin: "SELECT", Code: 64, Options: "SelectOptions",
		Quant: Quantizable | SameScale,
		checks: []check{
			alike{2, 1, "operands have same element type"},
			likeResult{1, "operands and result have same element type"},
		},
	},
}

// SelectV2 is Select with all three operands broadcast.
var SelectV2 = &ir.OpDef{
	Name:   "tfl.select_v2",
	Traits: ir.Pure | ir.Broadcasts | ir.Elementwise | ir.Exact,
	In: []ir.Port{
		{Name: "condition", Runtime: onlyI1},
		{Name: "x", Runtime: selectV2Types},
		{Name: "y", Runtime: selectV2Types},
	},
	Out:    []ir.Port{{Name: "output", Runtime: selectV2Types}},
	Verify: verify,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Select(f.In[0], inResultSteps(f, f.In[1]), inResultSteps(f, f.In[2]))
	},
	Ext: &Info{
		Builtin: "SELECT_V2", Code: 123, Options: "SelectV2Options",
		Quant: Quantizable | SameScale,
		checks: []check{
			alike{2, 1, "operands have same element type"},
			likeResult{1, "operands and result have same element type"},
		},
		runtimeChecks: []check{broadcastsWithin(5)},
	},
}

// Where lists the coordinates of the elements that are not zero.
var Where = &ir.OpDef{
	Name:   "tfl.where",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "condition", Runtime: whereTypes}},
	Out:    []ir.Port{{Name: "index", Runtime: onlyI64}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Where(f.In[0]) },
	Ext:    &Info{Builtin: "WHERE", Code: 109},
}

// The element types that the runtime's kernels take, in the order that messages list them.
var (
	equalTypes        = &ir.Constraint{OneOf: elements{i1, f32, i16, i32, i64, qi8, qui8, qi16, ui8, str}}
	notEqualTypes     = &ir.Constraint{OneOf: elements{i1, f32, i32, i64, qui8, qi8, qi16, tfQUInt8, str}}
	greaterTypes      = &ir.Constraint{OneOf: elements{f32, i32, i64, qui8, qi8, tfQUInt8}}
	greaterEqualTypes = &ir.Constraint{OneOf: elements{f32, i16, i32, i64, qui8, qi8}}
	lessTypes         = &ir.Constraint{OneOf: elements{f32, i16, i32, i64, qui8, qi8, tfQUInt8}}
	lessEqualTypes    = &ir.Constraint{OneOf: elements{f32, i32, i64, qi8, qui8}}
	selectTypes       = &ir.Constraint{OneOf: elements{f32, i1, i8, i16, i32, i64, ui32, qi8, qui8, qi16, tfQUInt8}}
	selectV2Types     = &ir.Constraint{OneOf: elements{f32, f16, i1, i8, i16, i32, i64, ui32, qi8, qui8, qi16, tfQUInt8}}
	whereTypes        = &ir.Constraint{OneOf: elements{i1, f32, i32or64, i8, ui8, ui32}}
)
