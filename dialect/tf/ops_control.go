package tf

import "github.com/assay/assay/ir"

// Calls, branches and loops.
var controlOps = []*ir.OpDef{
	Assert, Case, If, IfRegion, LegacyCall, NoOp, PartitionedCall, StatefulPartitionedCall, While, WhileRegion,
	Yield,
}

// Assert fails unless its condition holds.
var Assert = &ir.OpDef{
	Name:   "tf.Assert",
	Traits: ir.Exact,
	In:     []ir.Port{{Name: "condition", Type: bools}, {Name: "data", Type: anyData, Arity: ir.Variadic}},
	Attrs:  []ir.AttrDef{{Name: "summarize", Kind: ir.AnyI64, Optional: true, Default: ir.I64Attr(3)}},
	Eval:   evalAssert,
	Ext:    &Info{Derived: []Derived{{Name: "T", Is: isElementTypes, Port: 1}}},
}

// Case calls the function at an index, or the last one.
var Case = &ir.OpDef{
	Name:   "tf.Case",
	Traits: ir.Exact,
	In:     []ir.Port{{Name: "branch_index", Type: i32s}, {Name: "input", Type: anyData, Arity: ir.Variadic}},
	Out:    []ir.Port{{Name: "output", Type: anyData, Arity: ir.Variadic}},
	Attrs:  []ir.AttrDef{{Name: "branches", Kind: symbolList}, {Name: "is_stateless", Kind: ir.AnyBool}},
	Eval:   evalCase,
	Ext: &Info{Derived: []Derived{
		{Name: "Tin", Is: isElementTypes, Port: 1},
		{Name: "Tout", Is: isElementTypes, Result: true},
		{Name: "output_shapes", Is: isShapes, Result: true},
	}},
}

// If calls one of two functions.
var If = &ir.OpDef{
	Name:   "tf.If",
	Traits: ir.Exact,
	In:     []ir.Port{{Name: "cond", Type: anyData}, {Name: "input", Type: anyData, Arity: ir.Variadic}},
	Out:    []ir.Port{{Name: "output", Type: anyData, Arity: ir.Variadic}},
	Attrs: []ir.AttrDef{
		{Name: "then_branch", Kind: ir.AnySymbol},
		{Name: "else_branch", Kind: ir.AnySymbol},
		{Name: "is_stateless", Kind: ir.AnyBool},
	},
	VerifySymbols: verifyIf,
	Eval:          evalIf,
	Ext: &Info{Derived: []Derived{
		{Name: "Tcond"},
		{Name: "Tin", Is: isElementTypes, Port: 1},
		{Name: "Tout", Is: isElementTypes, Result: true},
		{Name: "output_shapes", Is: isShapes, Result: true},
	}},
}

// IfRegion runs one of two regions.
var IfRegion = &ir.OpDef{
	Name:   "tf.IfRegion",
	Traits: ir.Exact | ir.PureIfBodyIs,
	In:     []ir.Port{{Name: "cond", Type: boolScalar}},
	Out:    []ir.Port{{Name: "output", Type: anyData, Arity: ir.Variadic}},
	Attrs: []ir.AttrDef{
		{Name: "is_stateless", Kind: ir.AnyBool},
		{Name: "_then_func_name", Kind: ir.AnyString, Optional: true},
		{Name: "_else_func_name", Kind: ir.AnyString, Optional: true},
	},
	Regions: 2,
	Verify:  verifyIfRegion,
	Eval:    evalIfRegion,
}

// LegacyCall calls a function.
var LegacyCall = &ir.OpDef{
	Name:   "tf.LegacyCall",
	Traits: ir.Pure | ir.Exact | ir.CallLike,
	In:     argsAnyData,
	Out:    []ir.Port{{Name: "output", Type: anyData, Arity: ir.Variadic}},
	Attrs: []ir.AttrDef{
		{Name: "arg_attrs", Kind: ir.AnyArray, Optional: true},
		{Name: "res_attrs", Kind: ir.AnyArray, Optional: true},
		{Name: "f", Kind: ir.AnySymbol},
		{Name: "_disable_call_shape_inference", Kind: ir.AnyBool, Optional: true, Default: no},
	},
	Eval: evalCall,
}

// NoOp does nothing.
var NoOp = &ir.OpDef{
	Name:   "tf.NoOp",
	Traits: ir.Pure | ir.Exact,
	Eval:   evalIdentity,
}

// PartitionedCall calls a function that has no effects.
var PartitionedCall = &ir.OpDef{
	Name:   "tf.PartitionedCall",
	Traits: ir.Pure | ir.Exact | ir.CallLike,
	In:     argsAnyData,
	Out:    []ir.Port{{Name: "output", Type: anyData, Arity: ir.Variadic}},
	Attrs: []ir.AttrDef{
		{Name: "arg_attrs", Kind: ir.AnyArray, Optional: true},
		{Name: "res_attrs", Kind: ir.AnyArray, Optional: true},
		{Name: "f", Kind: ir.AnySymbol},
		{Name: "config", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")},
		{Name: "config_proto", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")},
		{Name: "executor_type", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")},
	},
	Eval: evalCall,
	Ext:  &Info{Derived: []Derived{{Name: "Tin", Is: isElementTypes}, {Name: "Tout", Is: isElementTypes, Result: true}}},
}

// StatefulPartitionedCall calls a function.
var StatefulPartitionedCall = &ir.OpDef{
	Name:   "tf.StatefulPartitionedCall",
	Traits: ir.Exact | ir.CallLike,
	In:     argsAnyData,
	Out:    []ir.Port{{Name: "output", Type: anyData, Arity: ir.Variadic}},
	Attrs: []ir.AttrDef{
		{Name: "arg_attrs", Kind: ir.AnyArray, Optional: true},
		{Name: "res_attrs", Kind: ir.AnyArray, Optional: true},
		{Name: "f", Kind: ir.AnySymbol},
		{Name: "config", Kind: ir.AnyString},
		{Name: "config_proto", Kind: ir.AnyString},
		{Name: "executor_type", Kind: ir.AnyString},
	},
	Eval: evalCall,
	Ext:  &Info{Derived: []Derived{{Name: "Tin", Is: isElementTypes}, {Name: "Tout", Is: isElementTypes, Result: true}}},
}

// While calls body for as long as cond holds.
var While = &ir.OpDef{
	Name:   "tf.While",
	Traits: ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData, Arity: ir.Variadic}},
	Out:    []ir.Port{{Name: "output", Type: anyData, Arity: ir.Variadic}},
	Attrs: []ir.AttrDef{
		{Name: "cond", Kind: ir.AnySymbol},
		{Name: "body", Kind: ir.AnySymbol},
		{Name: "parallel_iterations", Kind: atLeast1, Optional: true, Default: ir.I64Attr(10)},
		{Name: "is_stateless", Kind: ir.AnyBool},
		{Name: "shape_invariant", Kind: ir.AnyUnit, Optional: true},
	},
	VerifySymbols: verifyWhile,
	Eval:          evalWhile,
	Ext:           &Info{Derived: []Derived{{Name: "T", Is: isElementTypes}, {Name: "output_shapes", Is: isShapes, Result: true}}},
}

// WhileRegion is While with regions for functions.
var WhileRegion = &ir.OpDef{
	Name:   "tf.WhileRegion",
	Traits: ir.Exact | ir.PureIfBodyIs,
	In:     []ir.Port{{Name: "input", Type: anyTensor, Arity: ir.Variadic}},
	Out:    []ir.Port{{Name: "output", Type: anyTensor, Arity: ir.Variadic}},
	Attrs: []ir.AttrDef{
		{Name: "parallel_iterations", Kind: atLeast1, Optional: true, Default: ir.I64Attr(10)},
		{Name: "is_stateless", Kind: ir.AnyBool},
		{Name: "shape_invariant", Kind: ir.AnyUnit, Optional: true},
	},
	Regions: 2,
	Verify:  verifyWhileRegion,
	Eval:    evalWhileRegion,
}

// Yield ends a region.
var Yield = &ir.OpDef{
	Name:   "tf.Yield",
	Traits: ir.Pure | ir.Terminator | ir.ReturnLike | ir.Exact,
	In:     []ir.Port{{Name: "", Arity: ir.Variadic}},
}
