// Package tac is target-aware conversion: it decides which parts of a tfl model run on which hardware.
//
// The passes run in the order of [Passes], and speak to each other through tac.* attributes.
// A kind of hardware is a table in a file of its own.
package tac

import (
	"strings"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// Passes is the passes of this package. The last three are for looking at one step alone.
var Passes = passes.List{Filter, Annotate, Raise, FoldConstants, Alternatives, FunctionCost, Pick, OpCost, TransformGPU, TransformNNAPI}

const (
	deviceAttr    = "tac.device"
	inferenceAttr = "tac.inference_type"
	interfaceAttr = "tac.interface_name" // shared by the functions that compute one subgraph
	costAttr      = "tac.cost"
	skipAttr      = "tac.skip_target_annotation"
	versionAttr   = "tac.delegate_compiler_version"
)

// inference is the kind of arithmetic that an op or a subgraph does.
type inference = string

const (
	float   inference = "FLOAT"
	int8s   inference = "QUANTIZED_INT8"
	uint8s  inference = "QUANTIZED_UINT8"
	hybrid  inference = "HYBRID"
	unknown inference = "UNKNOWN"
)

func isQuantized(kind inference) bool { return kind == int8s || kind == uint8s }

// inferenceOf tells an op's arithmetic by its operands.
func inferenceOf(op *ir.Op) inference {
	var floats, signed, unsigned bool
	for i := range op.NumIn() {
		switch t := op.In(i).Type; {
		case t.Holds(ir.IsQ8) && t.Element().DType.IsUnsigned():
			unsigned = true
		case t.Holds(ir.IsQ8):
			signed = true
		case t.Holds(ir.IsF32):
			floats = true
		}
	}
	switch {
	case signed && unsigned:
		return unknown
	case floats && (signed || unsigned):
		return hybrid
	case signed:
		return int8s
	case unsigned:
		return uint8s
	}
	return float
}

// target is where, and how, something runs.
type target struct {
	device    string
	inference inference
}

// targetOf returns the zero target for what is not annotated.
func targetOf(op *ir.Op) target {
	t := target{strings.ToUpper(op.Str(deviceAttr)), op.Str(inferenceAttr)}
	if t.device == "" || t.inference == "" {
		return target{}
	}
	return t
}

func (t target) mark(op *ir.Op) {
	op.SetAttr(deviceAttr, ir.StringAttr(t.device))
	op.SetAttr(inferenceAttr, ir.StringAttr(t.inference))
}

// functionName is that of the function that computes a subgraph on t.
func (t target) functionName(subgraph string) string {
	return subgraph + "_" + t.device + "_" + t.inference
}

// isConstant reports whether op, which may be nil, only gives what its attributes hold.
func isConstant(op *ir.Op) bool {
	return op.Is(tfl.QConst, tfl.SparseConst, tfl.SparseQConst, tfl.NoValue) || op != nil && op.Has(ir.ConstantLike)
}

// computes reports whether op is work for a device.
func computes(op *ir.Op) bool {
	return !isConstant(op) && !op.Has(ir.Terminator|ir.CallLike|ir.FunctionLike)
}
