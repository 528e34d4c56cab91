package tflite

import (
	"slices"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/flatbuf/flex"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tflmodel"
)

// codeKey tells operator codes apart: builtins by their op, and custom ones by name.
type codeKey struct {
	def    *ir.OpDef
	custom string
}

func (ex *exporter) setCode(r *flatbuf.Record, key codeKey, builtin int) {
	index, ok := ex.codeIndex[key]
	if !ok {
		code := flatbuf.NewRecord(tflmodel.OperatorCodeTable).SetInt(tflmodel.OperatorCodeBuiltinCode, int64(builtin)).
			SetInt(tflmodel.OperatorCodeDeprecatedBuiltinCode, int64(min(builtin, tflmodel.OpPlaceholderForGreaterOpCodes)))
		if builtin == tflmodel.OpCustom {
			code.Set(tflmodel.OperatorCodeCustomCode, flatbuf.StringValue(key.custom))
		}
		index = len(ex.codes)
		ex.codes, ex.codeIndex[key] = append(ex.codes, code), index
	}
	r.SetInt(tflmodel.OperatorOpcodeIndex, int64(index))
}

func (ex *exporter) setCustom(r *flatbuf.Record, code string, options []byte) {
	ex.setCode(r, codeKey{custom: code}, tflmodel.OpCustom)
	r.Set(tflmodel.OperatorCustomOptions, flatbuf.BytesValue(options))
}

// operator returns op's operator, but for its outputs.
func (g *graphExporter) operator(op *ir.Op) *flatbuf.Record {
	r, inputs := flatbuf.NewRecord(tflmodel.OperatorTable), op.Ins()
	switch {
	case op.Def == tfl.CustomTF:
		if op.Body() == nil || op.Body().First().Def.Dialect() != "tf" {
			failOp(op, "must hold a tf op")
		}
		g.tensorflow(r, op.Body().First())
	case op.Def == tf.If:
		g.setBuiltin(r, op, tfl.If, g.subgraphOf(op, op.Str("then_branch")), g.subgraphOf(op, op.Str("else_branch")))
	case tfl.InfoOf(op.Def).Builtin != "":
		inputs = g.builtin(r, op, inputs)
	case op.Def.Dialect() == "tf":
		g.tensorflow(r, op)
	case op.Def.Dialect() == "stablehlo" || op.Def.Dialect() == "vhlo":
		g.stablehlo(r, op)
	default:
		g.refuse(op, "is not any of a builtin TFLite op, a flex TensorFlow op or a custom TensorFlow op")
	}
	return r.Set(tflmodel.OperatorInputs, g.indices(op, inputs))
}

// builtin fills in the operator of a tfl op, and returns its inputs.
func (g *graphExporter) builtin(r *flatbuf.Record, op *ir.Op, inputs []*ir.Value) []*ir.Value {
	if g.NoBuiltinOps {
		g.refuse(op, "is a TFLite builtin op but builtin emission is not enabled")
		return inputs
	}
	switch op.Def {
	case tfl.Custom:
		options, _ := op.Attr("custom_option").(tfl.ConstBytes)
		g.setCustom(r, op.Str("custom_code"), []byte(options))
		g.customOps = append(g.customOps, r)
	case tfl.NumericVerify:
		g.setCustom(r, "NumericVerify", flex.Marshal(flex.Map{
			{Key: "tolerance", Value: float32(op.Float("tolerance"))}, {Key: "log_if_failed", Value: op.Bool("log_if_failed")},
		}))
	case tfl.CallOnce:
		g.setBuiltin(r, op, op.Def, g.subgraphOf(op, op.Str("session_init_function")))
	case tfl.While:
		cond, body := outlined(op, "-tfl-while-loop-outline")
		switch {
		case !slices.Equal(cond.Ins(), cond.Block().Args) || !slices.Equal(body.Ins(), body.Block().Args):
			failOp(op, "must pass its regions' arguments on as they are; -tfl-while-loop-outline makes it so")
		case op.NumIn() != op.NumOut():
			failOp(op, "has %d operands but %d results", op.NumIn(), op.NumOut())
		}
		g.setBuiltin(r, op, op.Def, g.subgraphOf(op, cond.Callee()), g.subgraphOf(op, body.Callee()))
	case tfl.If:
		then, otherwise := outlined(op, "-tfl-if-outline")
		if !slices.Equal(then.Ins(), otherwise.Ins()) {
			failOp(op, "must pass the same operands to both branches; -tfl-if-outline makes it so")
		}
		g.setBuiltin(r, op, op.Def, g.subgraphOf(op, then.Callee()), g.subgraphOf(op, otherwise.Callee()))
		inputs = append(inputs, then.Ins()...)
	default:
		if last := len(inputs) - 1; op.Def == tfl.TransposeConv && inputs[last].IsNone() {
			inputs = inputs[:last]
		}
		g.setBuiltin(r, op, op.Def)
	}
	return inputs
}

// setBuiltin makes r the operator of ops of kind def. Its options are op's attributes, or some subgraphs.
func (g *graphExporter) setBuiltin(r *flatbuf.Record, op *ir.Op, def *ir.OpDef, subgraphs ...int) {
	info := tfl.InfoOf(def)
	g.setCode(r, codeKey{def: op.Def}, info.Code)
	if info.Options == "" {
		return
	}
	options := newOptions(r, info.Options)
	for id, index := range subgraphs {
		options.SetInt(id, int64(index))
	}
	exportOptions(op, options)
}

// newOptions gives an operator an empty table of options, in whichever union has it.
func newOptions(r *flatbuf.Record, table string) *flatbuf.Record {
	id, member := tflmodel.OperatorBuiltinOptions, tflmodel.BuiltinOptionsEnum.ByName(table)
	if member == nil {
		id, member = tflmodel.OperatorBuiltinOptions2, tflmodel.BuiltinOptions2Enum.ByName(table)
	}
	options := flatbuf.NewRecord(member.Type.Object)
	r.SetInt(id-1, member.Value).Set(id, flatbuf.RecordValue(options))
	return options
}

func (ex *exporter) subgraphOf(op *ir.Op, function string) int {
	index, ok := ex.subgraphIndex[function]
	if !ok {
		failOp(op, "refers to @%s, which is not a function of the module", function)
	}
	return index
}

// soleCall returns the call whose results are all that a block computes, or nil.
func soleCall(block *ir.Block) *ir.Op {
	if block == nil || !block.First().Is(std.Call) || block.First().Next() != block.Last() || !slices.Equal(block.First().Outs(), block.Last().Ins()) {
		return nil
	}
	return block.First()
}

// outlined returns the call in each of op's two regions, which a pass puts there.
func outlined(op *ir.Op, pass string) (first, second *ir.Op) {
	if first, second = soleCall(op.Regions[0].Entry()), soleCall(op.Regions[1].Entry()); first == nil || second == nil {
		failOp(op, "must have in each region one func.call, and yield its results; %s makes it so", pass)
	}
	return first, second
}
