// Package tfl declares the ops of TensorFlow Lite's dialect, one family a file.
//
// Beyond its ports and attributes, each op has an [Info]: how it is exported,
// how it is quantized, and what the runtime's kernel for it accepts. The
// ordinary verifier takes a tensor of any elements at most ports; it is
// [VerifyRuntime] that holds an op to what the runtime can run.
package tfl

import (
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
)

// Dialect is tfl.
var Dialect = &ir.Dialect{
	Name: "tfl",
	Ops: [][]*ir.OpDef{
		arithmeticOps, mathOps, logicOps, activationOps, convOps, imageOps, reduceOps,
		shapeOps, indexOps, constantOps, convertOps, recurrentOps, controlOps, resourceOps,
	},
	ParseType: parseType,
	ParseAttr: parseAttr,
	Constant:  materialize,
	Fold:      fold,
}

// ActivationAttr names the attribute that holds an op's fused activation.
const ActivationAttr = "fused_activation_function"

// Activation returns op's fused activation, which is "NONE" if it cannot have one.
func Activation(op *ir.Op) string {
	if name := op.Str(ActivationAttr); name != "" {
		return name
	}
	return "NONE"
}

// Fused returns the attributes of an op, such as Add, that has only a fused activation.
func Fused(activation string) ir.Dict {
	return ir.Dict{ir.Named(ActivationAttr, ir.StringAttr(activation))}
}

// None makes a value for an operand that is left out.
func None(b *ir.Builder) *ir.Value {
	return b.NewWith(NoValue, ir.None, ir.Dict{ir.Named("value", ir.UnitAttr{})})
}

func materialize(b *ir.Builder, value ir.Attr, t *ir.Type) *ir.Value {
	if t == ir.None {
		return None(b)
	}
	if v := std.MakeConstant(b, value, t); v != nil {
		return v
	}
	return b.NewWith(Const, t, ir.Dict{ir.Named("value", value)})
}
