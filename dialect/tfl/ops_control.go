package tfl

import "github.com/assay/assay/ir"

var controlOps = []*ir.OpDef{
	If, While, Yield, CallOnce, PolyCall, ControlNode, Custom,
	CustomTF,
}

// If runs one of two regions.
var If = &ir.OpDef{
	Name:    "tfl.if",
	Traits:  ir.PureIfBodyIs | ir.Exact,
	In:      []ir.Port{{Name: "cond", Runtime: onlyI1}},
	Out:     []ir.Port{{Name: "results", Type: anyTensor, Arity: ir.Variadic}},
	Regions: 2,
	Verify:  verify,
	Eval:    evalIf,
	Ext: &Info{
		Builtin: "IF", Code: 118, Options: "IfOptions",
		Special: true,
		checks:  []check{verifier(verifyIf)},
	},
}

// While runs its body for as long as its condition holds.
var While = &ir.OpDef{
	Name:    "tfl.while",
	Traits:  ir.Exact | ir.KeepsConstants,
	In:      []ir.Port{{Name: "input", Type: anyTensor, Arity: ir.Variadic}},
	Out:     []ir.Port{{Name: "output", Type: anyTensor, Arity: ir.Variadic}},
	Attrs:   []ir.AttrDef{{Name: "is_stateless", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)}},
	Regions: 2,
	Verify:  verify,
	Eval:    evalWhile,
	Ext: &Info{
		Builtin: "WHILE", Code: 119, Options: "WhileOptions",
		Special: true,
		checks:  []check{verifier(verifyWhile)},
	},
}

// Yield ends a region, and gives its results.
var Yield = &ir.OpDef{
	Name:   "tfl.yield",
	Traits: ir.Pure | ir.Terminator | ir.ReturnLike | ir.Exact,
	In:     []ir.Port{{Name: "values", Arity: ir.Variadic}},
	Ext:    &Info{Quant: Quantizable},
}

// CallOnce runs a function the first time that it is reached.
var CallOnce = &ir.OpDef{
	Name:   "tfl.call_once",
	Traits: ir.Exact,
	Attrs:  []ir.AttrDef{{Name: "session_init_function", Kind: ir.AnyString}},
	Eval:   evalCallOnce,
	Ext:    &Info{Builtin: "CALL_ONCE", Code: 129, Options: "CallOnceOptions", Special: true},
}

// PolyCall holds several regions that compute the same; any one may run.
var PolyCall = &ir.OpDef{
	Name:   "tfl.poly_call",
	Traits: ir.Exact | ir.VariadicRegions,
	In:     []ir.Port{{Name: "input", Type: anyTensor, Arity: ir.Variadic}},
	Out:    []ir.Port{{Name: "output", Type: anyTensor, Arity: ir.Variadic}},
	Eval:   evalBody,
	Ext:    &Info{},
}

// ControlNode runs the op that it wraps after those that it has tokens from.
var ControlNode = &ir.OpDef{
	Name:   "tfl.control_node",
	Traits: ir.PureIfBodyIs | ir.Exact,
	In:     []ir.Port{{Name: "controlInputs", Type: controlToken, Arity: ir.Variadic}},
	Out: []ir.Port{
		{Name: "outputs", Type: anyTensor, Arity: ir.Variadic},
		{Name: "control", Type: controlToken},
	},
	Regions: 1,
	Syntax:  controlNodeSyntax,
	Verify:  verify,
	Eval:    evalControlNode,
	Ext:     &Info{checks: []check{verifier(verifyControlNode)}},
}

// Custom is an op that the application registers with the runtime.
var Custom = &ir.OpDef{
	Name:  "tfl.custom",
	In:    []ir.Port{{Name: "input", Type: optionalTensor, Arity: ir.Variadic}},
	Out:   []ir.Port{{Name: "output", Type: anyTensor, Arity: ir.Variadic}},
	Attrs: []ir.AttrDef{{Name: "custom_code", Kind: ir.AnyString}, {Name: "custom_option", Kind: constBytes}},
	Eval:  evalCustom,
	Ext:   &Info{Builtin: "CUSTOM", Code: 32, Special: true},
}

// CustomTF wraps a TensorFlow op that is to be exported as a custom one.
var CustomTF = &ir.OpDef{
	Name:    "tfl.custom_tf",
	Traits:  ir.PureIfBodyIs | ir.Isolated | ir.Exact,
	In:      []ir.Port{{Name: "input", Type: optionalTensor, Arity: ir.Variadic}},
	Out:     []ir.Port{{Name: "output", Type: anyTensor, Arity: ir.Variadic}},
	Regions: 1,
	Eval:    evalBody,
	Ext:     &Info{},
}
