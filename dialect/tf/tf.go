// Package tf declares TensorFlow's dialects: the tf ops, their !tf_type types and
// #tf_type attributes, and the parts of tf_executor and tf_saved_model that models carry.
//
// Each op's meaning is TensorFlow's own, and never comes from lowering it.
// An op that is not declared here passes through.
package tf

import "github.com/assay/assay/ir"

// Dialect is the tf ops.
var Dialect = &ir.Dialect{
	Name: "tf",
	Open: true,
	Ops: [][]*ir.OpDef{
		unaryOps, binaryOps, compareOps, activationOps, reduceOps, shapeOps, moveOps, indexOps,
		linearOps, imageOps, quantOps, controlOps, stateOps, listOps, dataOps, xlaOps,
		xlaWrapperOps, spectralOps, diagonalOps,
	},
	Constant: constant,
	Fold:     fold,
	Cast:     cast,
}

// Dialects returns tf and the dialects that come with it.
func Dialects() ir.Dialects {
	return ir.Dialects{Dialect, TypeDialect, ExecutorDialect, SavedModelDialect, DeviceDialect}
}

func constant(b *ir.Builder, value ir.Attr, t *ir.Type) *ir.Value {
	if typ := ir.AttrType(value); typ == nil || !typ.IsTensor() || !t.IsTensor() {
		return nil
	}
	return b.NewWith(Const, t, ir.NewDict(ir.Named("value", value)))
}

func cast(b *ir.Builder, v *ir.Value, t *ir.Type) *ir.Value {
	if !v.Type.IsTensor() || !t.IsTensor() {
		return nil
	}
	return Builder{b}.Cast(v, t)
}

var constSyntax = &ir.Syntax{ResultName: func(*ir.Op, int) string { return "cst" }}
