package std

import (
	"slices"
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
)

// Arith is MLIR's arithmetic. The ops not declared here are read in the generic form.
var Arith = &ir.Dialect{
	Name: "arith",
	Open: true,
	Ops: [][]*ir.OpDef{
		{Constant, Select, CmpI, CmpF},
		{AddF, SubF, MulF, DivF, RemF, MaximumF, MinimumF, MaxNumF, MinNumF, NegF},
		{AddI, SubI, MulI, DivSI, DivUI, FloorDivSI, CeilDivSI, RemSI, RemUI, MaxSI, MinSI, MaxUI, MinUI, AndI, OrI, XorI, ShLI, ShRSI, ShRUI},
		{IndexCast, ExtSI, ExtUI, TruncI, ExtF, TruncF, SIToFP, UIToFP, FPToSI},
	},
	Constant: MakeConstant,
	Fold:     ir.FoldByEval,
}

const (
	elementwise = ir.Pure | ir.Elementwise
	arithmetic  = elementwise | ir.SameType
	commutes    = arithmetic | ir.Commutative
	conversion  = elementwise | ir.SameShape
)

var (
	floatLike = &ir.Constraint{Elems: ir.IsFloat, Scalar: true, Summary: "floating-point-like"}
	intLike   = &ir.Constraint{Elems: ir.IsI1 | ir.IsSignedInt | ir.IsOtherInt | ir.IsIndex, Scalar: true, Summary: "signless-integer-like"}
	boolLike  = &ir.Constraint{Elems: ir.IsI1, Scalar: true, Summary: "bool-like"}

	oneFloat  = []ir.Port{{Name: "in", Type: floatLike}}
	oneInt    = []ir.Port{{Name: "in", Type: intLike}}
	twoFloats = []ir.Port{{Name: "lhs", Type: floatLike}, {Name: "rhs", Type: floatLike}}
	twoInts   = []ir.Port{{Name: "lhs", Type: intLike}, {Name: "rhs", Type: intLike}}
	aFloat    = []ir.Port{{Name: "result", Type: floatLike}}
	anInt     = []ir.Port{{Name: "result", Type: intLike}}
	aBool     = []ir.Port{{Name: "result", Type: boolLike}}

	fastMath = []ir.AttrDef{{Name: "fastmath", Default: ir.OpaqueAttr("#arith.fastmath<none>")}}
	overflow = []ir.AttrDef{{Name: "overflowFlags", Default: ir.OpaqueAttr("#arith.overflow<none>")}}

	plainSyntax    = &ir.Syntax{Format: "OPERANDS ATTRS ':' @same_operands_and_result_type"}
	fastMathSyntax = &ir.Syntax{Format: "OPERANDS ('fastmath' ~ @flags(fastmath)!)? ATTRS ':' @same_operands_and_result_type", Parts: arithParts}
	overflowSyntax = &ir.Syntax{Format: "OPERANDS ('overflow' ~ @flags(overflowFlags)!)? ATTRS ':' @same_operands_and_result_type", Parts: arithParts}
	castSyntax     = &ir.Syntax{Format: "OPERANDS ATTRS ':' TYPE(OPERANDS) 'to' TYPE(RESULTS)"}
)

// Arithmetic on floats.
var (
	AddF     = &ir.OpDef{Name: "arith.addf", Traits: commutes, In: twoFloats, Out: aFloat, Attrs: fastMath, Syntax: fastMathSyntax, Eval: evalArithmetic, Ext: kernels.Add}
	SubF     = &ir.OpDef{Name: "arith.subf", Traits: arithmetic, In: twoFloats, Out: aFloat, Attrs: fastMath, Syntax: fastMathSyntax, Eval: evalArithmetic, Ext: kernels.Sub}
	MulF     = &ir.OpDef{Name: "arith.mulf", Traits: commutes, In: twoFloats, Out: aFloat, Attrs: fastMath, Syntax: fastMathSyntax, Eval: evalArithmetic, Ext: kernels.Mul}
	DivF     = &ir.OpDef{Name: "arith.divf", Traits: arithmetic, In: twoFloats, Out: aFloat, Attrs: fastMath, Syntax: fastMathSyntax, Eval: evalArithmetic, Ext: kernels.Div}
	RemF     = &ir.OpDef{Name: "arith.remf", Traits: arithmetic, In: twoFloats, Out: aFloat, Attrs: fastMath, Syntax: fastMathSyntax, Eval: evalArithmetic, Ext: kernels.Rem}
	MaximumF = &ir.OpDef{Name: "arith.maximumf", Traits: commutes | ir.Exact, In: twoFloats, Out: aFloat, Attrs: fastMath, Syntax: fastMathSyntax, Eval: evalArithmetic, Ext: kernels.Max}
	MinimumF = &ir.OpDef{Name: "arith.minimumf", Traits: commutes | ir.Exact, In: twoFloats, Out: aFloat, Attrs: fastMath, Syntax: fastMathSyntax, Eval: evalArithmetic, Ext: kernels.Min}
	MaxNumF  = &ir.OpDef{Name: "arith.maxnumf", Traits: commutes | ir.Exact, In: twoFloats, Out: aFloat, Attrs: fastMath, Syntax: fastMathSyntax, Eval: evalArithmetic, Ext: kernels.MaxNum}
	MinNumF  = &ir.OpDef{Name: "arith.minnumf", Traits: commutes | ir.Exact, In: twoFloats, Out: aFloat, Attrs: fastMath, Syntax: fastMathSyntax, Eval: evalArithmetic, Ext: kernels.MinNum}
	NegF     = &ir.OpDef{Name: "arith.negf", Traits: arithmetic | ir.Exact, In: oneFloat, Out: aFloat, Attrs: fastMath, Syntax: fastMathSyntax, Eval: evalNeg}
)

// Arithmetic on integers.
var (
	AddI       = &ir.OpDef{Name: "arith.addi", Traits: commutes, In: twoInts, Out: anInt, Attrs: overflow, Syntax: overflowSyntax, Eval: evalArithmetic, Ext: kernels.Add}
	SubI       = &ir.OpDef{Name: "arith.subi", Traits: arithmetic, In: twoInts, Out: anInt, Attrs: overflow, Syntax: overflowSyntax, Eval: evalArithmetic, Ext: kernels.Sub}
	MulI       = &ir.OpDef{Name: "arith.muli", Traits: commutes, In: twoInts, Out: anInt, Attrs: overflow, Syntax: overflowSyntax, Eval: evalArithmetic, Ext: kernels.Mul}
	DivSI      = &ir.OpDef{Name: "arith.divsi", Traits: arithmetic, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalArithmetic, Ext: kernels.Div}
	DivUI      = &ir.OpDef{Name: "arith.divui", Traits: arithmetic, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalArithmetic, Ext: unsigned(kernels.Div)}
	FloorDivSI = &ir.OpDef{Name: "arith.floordivsi", Traits: arithmetic, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalArithmetic, Ext: kernels.FloorDiv}
	CeilDivSI  = &ir.OpDef{Name: "arith.ceildivsi", Traits: arithmetic, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalArithmetic, Ext: kernels.CeilDiv}
	RemSI      = &ir.OpDef{Name: "arith.remsi", Traits: arithmetic, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalArithmetic, Ext: kernels.Rem}
	RemUI      = &ir.OpDef{Name: "arith.remui", Traits: arithmetic, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalArithmetic, Ext: unsigned(kernels.Rem)}
	MaxSI      = &ir.OpDef{Name: "arith.maxsi", Traits: commutes, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalArithmetic, Ext: kernels.Max}
	MinSI      = &ir.OpDef{Name: "arith.minsi", Traits: commutes, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalArithmetic, Ext: kernels.Min}
	MaxUI      = &ir.OpDef{Name: "arith.maxui", Traits: commutes, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalArithmetic, Ext: unsigned(kernels.Max)}
	MinUI      = &ir.OpDef{Name: "arith.minui", Traits: commutes, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalArithmetic, Ext: unsigned(kernels.Min)}
	AndI       = &ir.OpDef{Name: "arith.andi", Traits: commutes, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalArithmetic, Ext: kernels.And}
	OrI        = &ir.OpDef{Name: "arith.ori", Traits: commutes, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalArithmetic, Ext: kernels.Or}
	XorI       = &ir.OpDef{Name: "arith.xori", Traits: commutes, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalArithmetic, Ext: kernels.Xor}
	ShLI       = &ir.OpDef{Name: "arith.shli", Traits: arithmetic, In: twoInts, Out: anInt, Attrs: overflow, Syntax: overflowSyntax, Eval: evalShift, Ext: kernels.ShiftLeft}
	ShRSI      = &ir.OpDef{Name: "arith.shrsi", Traits: arithmetic, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalShift, Ext: kernels.ShiftRight}
	ShRUI      = &ir.OpDef{Name: "arith.shrui", Traits: arithmetic, In: twoInts, Out: anInt, Syntax: plainSyntax, Eval: evalShift, Ext: unsigned(kernels.ShiftRight)}
)

// Conversions.
var (
	IndexCast = &ir.OpDef{Name: "arith.index_cast", Traits: conversion, In: oneInt, Out: anInt, Syntax: castSyntax, Eval: evalSignedCast}
	ExtSI     = &ir.OpDef{Name: "arith.extsi", Traits: conversion, In: oneInt, Out: anInt, Syntax: castSyntax, Eval: evalSignedCast}
	ExtUI     = &ir.OpDef{Name: "arith.extui", Traits: conversion, In: oneInt, Out: anInt, Syntax: castSyntax, Eval: evalUnsignedCast}
	TruncI    = &ir.OpDef{Name: "arith.trunci", Traits: conversion, In: oneInt, Out: anInt, Attrs: overflow, Syntax: castSyntax, Eval: evalSignedCast}
	ExtF      = &ir.OpDef{Name: "arith.extf", Traits: conversion | ir.Exact, In: oneFloat, Out: aFloat, Syntax: castSyntax, Eval: evalSignedCast}
	TruncF    = &ir.OpDef{Name: "arith.truncf", Traits: conversion, In: oneFloat, Out: aFloat, Syntax: castSyntax, Eval: evalSignedCast}
	SIToFP    = &ir.OpDef{Name: "arith.sitofp", Traits: conversion, In: oneInt, Out: aFloat, Syntax: castSyntax, Eval: evalSignedCast}
	UIToFP    = &ir.OpDef{Name: "arith.uitofp", Traits: conversion, In: oneInt, Out: aFloat, Syntax: castSyntax, Eval: evalUnsignedCast}
	FPToSI    = &ir.OpDef{Name: "arith.fptosi", Traits: conversion | ir.Exact, In: oneFloat, Out: anInt, Syntax: castSyntax, Eval: evalSignedCast}
)

// CmpI compares integers. Its predicate is an index into [IntPredicates].
var CmpI = &ir.OpDef{
	Name:   "arith.cmpi",
	Traits: conversion | ir.SameOperandTypes | ir.Exact,
	In:     twoInts,
	Out:    aBool,
	Attrs:  []ir.AttrDef{{Name: "predicate", Kind: ir.AnyI64}},
	Syntax: &ir.Syntax{Format: "@predicate(predicate) ',' OPERANDS ATTRS ':' @compared_type", Parts: arithParts},
	Verify: verifyPredicate,
	Eval:   evalCmpI,
}

// CmpF compares floats. Its predicate is an index into [FloatPredicates].
var CmpF = &ir.OpDef{
	Name:   "arith.cmpf",
	Traits: conversion | ir.SameOperandTypes | ir.Exact,
	In:     twoFloats,
	Out:    aBool,
	Attrs:  []ir.AttrDef{{Name: "predicate", Kind: ir.AnyI64}, {Name: "fastmath", Default: ir.OpaqueAttr("#arith.fastmath<none>")}},
	Syntax: &ir.Syntax{Format: "@predicate(predicate) ',' OPERANDS ('fastmath' ~ @flags(fastmath)!)? ATTRS ':' @compared_type", Parts: arithParts},
	Verify: verifyPredicate,
	Eval:   evalCmpF,
}

// The predicates, by their codes.
var (
	IntPredicates   = []string{"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"}
	FloatPredicates = []string{"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"}
)

func predicatesOf(def *ir.OpDef) []string {
	if def.In[0].Type == floatLike {
		return FloatPredicates
	}
	return IntPredicates
}

func verifyPredicate(op *ir.Op) error {
	if known := predicatesOf(op.Def); uint(op.Int("predicate")) >= uint(len(known)) {
		return op.Errorf("attribute 'predicate' failed to satisfy constraint: allowed 64-bit signless integer cases: 0 to %d", len(known)-1)
	}
	return nil
}

// Select is its second operand where the first is true, and else its third.
var Select = &ir.OpDef{
	Name:   "arith.select",
	Traits: elementwise | ir.Exact,
	In:     []ir.Port{{Name: "condition", Type: boolLike}, {Name: "true_value"}, {Name: "false_value"}},
	Out:    anyResult,
	Syntax: &ir.Syntax{Format: "OPERANDS ATTRS ':' @select_types", Parts: arithParts},
	Verify: func(op *ir.Op) error {
		if op.In(1).Type != op.Type() || op.In(2).Type != op.Type() {
			return op.Errorf("failed to verify that all of {true_value, false_value, result} have same type")
		}
		return nil
	},
	Eval: evalSelect,
}

var arithParts = []ir.Part{{
	Name: "flags",
	Parse: func(p ir.Parser, s *ir.OpState, args []string) {
		var flags []string
		p.List("<", ">", func() { flags = append(flags, p.Word()) })
		name, _, _ := strings.Cut(ir.AttrString(s.Def.AttrDef(args[0]).Default), "<")
		separator := ","
		if args[0] == "overflowFlags" {
			separator = ", "
		}
		s.Set(args[0], ir.OpaqueAttr(name+"<"+strings.Join(flags, separator)+">"))
	},
	Print: func(p ir.Printer, op *ir.Op, args []string) {
		_, flags, _ := strings.Cut(ir.AttrString(op.Attr(args[0])), "<")
		p.Text("<" + flags)
	},
}, {
	Name: "predicate",
	Parse: func(p ir.Parser, s *ir.OpState, _ []string) {
		known, at := predicatesOf(s.Def), p.Offset()
		word, _ := p.AttrLike(ir.EnumAttr{}).(ir.EnumAttr)
		if !slices.Contains(known, word.Value) {
			p.FailAt(at, "expected one of the predicates %s", strings.Join(known, ", "))
		}
		s.Set("predicate", ir.I64Attr(slices.Index(known, word.Value)))
	},
	Print: func(p ir.Printer, op *ir.Op, _ []string) { p.Text(predicatesOf(op.Def)[op.Int("predicate")]) },
}, {
	Name: "compared_type",
	Parse: func(p ir.Parser, s *ir.OpState, _ []string) {
		t := p.Type()
		s.OperandTypes, s.Results = []*ir.Type{t, t}, []*ir.Type{ir.I1}
		if t.IsShaped() {
			s.Results[0] = ir.Shaped(t.Kind, ir.I1, t.Shape, t.Unranked)
		}
	},
	Print: func(p ir.Printer, op *ir.Op, _ []string) { p.Type(op.In(0).Type) },
}, {
	Name: "select_types",
	Parse: func(p ir.Parser, s *ir.OpState, _ []string) {
		condition, t := ir.I1, p.Type()
		if p.Accept(",") {
			condition, t = t, p.Type()
		}
		s.OperandTypes, s.Results = []*ir.Type{condition, t, t}, []*ir.Type{t}
	},
	Print: func(p ir.Printer, op *ir.Op, _ []string) {
		if condition := op.In(0).Type; condition.IsShaped() {
			p.Type(condition)
			p.Text(", ")
		}
		p.Type(op.Type())
	},
}}
