// Package std declares the dialects that come with MLIR itself: builtin, func,
// cf and quant, and the ops of arith, tensor and shape that converters meet.
package std

import "github.com/assay/assay/ir"

// Dialects returns the standard dialects. Every tool needs at least these.
func Dialects() ir.Dialects {
	return ir.Dialects{Builtin, FuncDialect, Arith, Quant, TensorDialect, Shape, ControlFlow}
}

// Ports that many ops share.
var (
	anyOperands = []ir.Port{{Name: "operands", Arity: ir.Variadic}}
	anyResults  = []ir.Port{{Name: "results", Arity: ir.Variadic}}
	anyResult   = []ir.Port{{Name: "result"}}
	anyTensor   = &ir.Constraint{Summary: "tensor of any type values"}
	indexType   = &ir.Constraint{Test: func(t *ir.Type) bool { return t == ir.Index }, Summary: "index"}
)

// foldIdentity folds a cast to the type that its operand already has.
func foldIdentity(op *ir.Op) []ir.Folded { return ir.FoldTo(op, op.In(0)) }
