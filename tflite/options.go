package tflite

import (
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tflmodel"
)

// importOptions returns the attributes that an op of kind def takes from its options.
func importOptions(def *ir.OpDef, options *flatbuf.Record) []ir.NamedAttr {
	if options == nil {
		return nil
	}
	attrs := make([]ir.NamedAttr, 0, len(options.Object.Fields))
	for id := range options.Object.Fields {
		if f := &options.Object.Fields[id]; def.AttrDef(f.Name) != nil || def == tfl.BasicLSTM {
			attrs = append(attrs, ir.Named(f.Name, optionAttr(f, options.Effective(id))))
		}
	}
	return attrs
}

func optionAttr(f *flatbuf.Field, v flatbuf.Value) ir.Attr {
	switch {
	case f.Kind == flatbuf.String:
		return ir.StringAttr(v.Text())
	case f.Vector && f.Kind == flatbuf.Float32:
		list := ir.ArrayAttr{}
		for _, x := range flatbuf.Vector[float32](v) {
			list = append(list, ir.F32Attr(float64(x)))
		}
		return list
	case f.Vector:
		return ir.IntsAttr(ir.I64, int32s(v)...)
	case f.Enum == tflmodel.TensorTypeEnum:
		return ir.TypeAttr{Type: elementType(int64(v.Bits()))}
	case f.Enum == tflmodel.MirrorPadModeEnum:
		return tfl.MirrorMode(enumName(f, v.Bits()))
	case f.Enum == tflmodel.LSTMKernelTypeEnum:
		return tfl.KernelType(enumName(f, v.Bits()))
	case f.Enum != nil:
		return ir.StringAttr(enumName(f, v.Bits()))
	case f.Kind == flatbuf.Bool:
		return ir.BoolAttr(v.Bits() != 0)
	case f.Kind == flatbuf.Float32:
		return ir.F32Attr(f.Kind.Float(v.Bits()))
	case f.Kind == flatbuf.Int64:
		return ir.IntAttr{Type: ir.I64, Value: int64(v.Bits())}
	}
	return ir.I32Attr(int(v.Bits()))
}

func enumName(f *flatbuf.Field, bits uint64) string {
	m := f.Enum.ByValue(int64(bits))
	if m == nil {
		tensor.Failf("%s: %s has no value %d", f.Name, f.Enum.Name, int64(bits))
	}
	return m.Name
}

// exportOptions fills an options table from op's attributes.
func exportOptions(op *ir.Op, options *flatbuf.Record) {
	derived := tfl.InfoOf(op.Def).Derived
	for id := range options.Object.Fields {
		switch f := &options.Object.Fields[id]; {
		case f.Name == derived.Name:
			options.SetInt(id, typeCode(op, op.Out(derived.Result).Type))
		case f.Name == "quantized_bias_type" && hasNarrowBias(op):
			options.SetInt(id, tflmodel.TypeInt32)
		case op.Def.AttrDef(f.Name) == nil:
		case f.Kind == flatbuf.String:
			options.Set(id, flatbuf.StringValue(op.Str(f.Name)))
		case f.Vector && f.Kind == flatbuf.Float32:
			options.Set(id, flatbuf.VectorValue(floats32(op.Attr(f.Name))))
		case f.Vector:
			options.Set(id, int32Vector(op.Ints(f.Name)))
		case f.Kind == flatbuf.Bool:
			options.SetBool(id, op.Bool(f.Name))
		case op.Attr(f.Name) == nil:
		case f.Enum == tflmodel.TensorTypeEnum:
			options.SetInt(id, typeCode(op, op.TypeOf(f.Name)))
		case f.Enum != nil:
			m := f.Enum.ByName(op.Str(f.Name))
			if m == nil {
				failOp(op, "has a %s that a model cannot hold: %s", f.Name, ir.AttrString(op.Attr(f.Name)))
			}
			options.SetInt(id, m.Value)
		case f.Kind.IsFloat():
			options.SetFloat(id, op.Float(f.Name))
		default:
			options.SetInt(id, int64(op.Int(f.Name)))
		}
	}
}

// hasNarrowBias reports whether op has 16-bit inputs and a 32-bit bias, which the runtime reads as 64-bit unless it is told.
func hasNarrowBias(op *ir.Op) bool {
	bias := tfl.InfoOf(op.Def).Bias
	return bias != nil && op.In(bias.Operand).Type.Holds(ir.IsQ32) &&
		(op.In(bias.Factors[0]).Type.Holds(ir.IsQ16) || op.In(bias.Factors[1]).Type.Holds(ir.IsQ16))
}

func floats32(a ir.Attr) []float32 {
	list, _ := a.(ir.ArrayAttr)
	values := make([]float32, len(list))
	for i, e := range list {
		x, _ := e.(ir.FloatAttr)
		values[i] = float32(x.Value)
	}
	return values
}

// typeCode returns the TensorType of t's elements; op is blamed if there is none.
func typeCode(op *ir.Op, t *ir.Type) int64 {
	code, ok := tensorTypeCode(t.Element())
	if !ok {
		failOp(op, "uses the element type %v, which a model cannot hold", t.Element())
	}
	return code
}

func failOp(op *ir.Op, format string, args ...any) { tensor.Fail(op.Errorf(format, args...)) }
