package nodedef

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Protobuf's wire types.
const (
	varint    = 0
	delimited = 2
	fixed32   = 5
)

// The fields of an AttrValue, and but for function, of a list in one.
const (
	listField      = 1
	stringField    = 2
	intField       = 3
	floatField     = 4
	boolField      = 5
	typeField      = 6
	shapeField     = 7
	tensorField    = 8
	functionsField = 9
	functionField  = 10
)

// field is a protobuf field that has no tag yet.
type field struct {
	number, wire int
	data         []byte
}

func number(n int, v int64) field { return field{n, varint, binary.AppendUvarint(nil, uint64(v))} }

func text(n int, s string) field { return field{n, delimited, []byte(s)} }

func message(n int, fields ...field) field {
	m := field{number: n, wire: delimited}
	for _, f := range fields {
		if m.data = append(m.data, byte(f.number<<3|f.wire)); f.wire == delimited {
			m.data = binary.AppendUvarint(m.data, uint64(len(f.data)))
		}
		m.data = append(m.data, f.data...)
	}
	return m
}

// Marshal returns the node in protobuf's binary format.
func (n Node) Marshal() (data []byte, err error) {
	fields := []field{text(2, n.Op)}
	for range n.Inputs {
		fields = append(fields, text(3, ""))
	}
	if n.Device != "" {
		fields = append(fields, text(4, n.Device))
	}
	err = tensor.Try(func() { fields = append(fields, entries(5, n.Attrs)...) })
	return message(0, append(fields, message(6))...).data, err // 6 is its debug info
}

func entries(n int, attrs ir.Dict) (fields []field) {
	for _, a := range attrs {
		var value []field
		if _, unit := a.Value.(ir.UnitAttr); !unit {
			value = append(value, attribute(a.Value))
		}
		fields = append(fields, message(n, text(1, a.Name), message(2, value...)))
	}
	return fields
}

func attribute(a ir.Attr) field {
	switch a := a.(type) {
	case ir.StringAttr:
		if name, mangled := strings.CutPrefix(string(a), "tfdtype$"); mangled {
			return number(typeField, dataType(typeNamed(name)))
		}
		return text(stringField, string(a))
	case ir.IntAttr:
		return number(intField, a.Value)
	case ir.FloatAttr:
		return field{floatField, fixed32, binary.LittleEndian.AppendUint32(nil, math.Float32bits(float32(a.Value)))}
	case ir.BoolAttr:
		v, _ := ir.AsInt(a)
		return number(boolField, int64(v))
	case ir.TypeAttr:
		return number(typeField, dataType(a.Type.Element()))
	case tf.ShapeAttr:
		return shape(shapeField, a)
	case ir.SymbolAttr:
		return message(functionField, text(1, string(a)))
	case tf.FuncAttr:
		name, _ := a.Name.(ir.SymbolAttr)
		return message(functionField, append([]field{text(1, string(name))}, entries(2, a.Attrs)...)...)
	case ir.ArrayAttr:
		return list(a)
	case ir.DenseArrayAttr:
		if values, ok := ir.AsInts(a); ok {
			return list(ir.IntsAttr(ir.I64, values...))
		}
	}
	t := ir.AttrType(a)
	if t == nil {
		tensor.Failf("TensorFlow has no attribute like %.60s", ir.AttrString(a))
	}
	value := ir.ConstantTensor(a)
	fields := []field{number(1, dataType(t.Element())), shape(2, tf.ShapeAttr{Shape: value.Shape})}
	if len(value.Bytes) > 0 {
		fields = append(fields, field{4, delimited, value.Bytes})
	}
	for _, s := range value.Strings {
		fields = append(fields, text(8, s))
	}
	return message(tensorField, fields...)
}

// list packs numbers into one field, and repeats the field of anything else.
func list(items ir.ArrayAttr) field {
	var fields []field
	for _, item := range items {
		f := attribute(item)
		switch last := len(fields) - 1; {
		case f.number == listField:
			tensor.Failf("TensorFlow has no lists of lists")
		case f.number == functionField:
			fields = append(fields, field{functionsField, f.wire, f.data})
		case f.wire != delimited && last >= 0 && fields[last].number == f.number:
			fields[last].data = append(fields[last].data, f.data...)
		default:
			fields = append(fields, field{f.number, delimited, f.data})
		}
	}
	return message(listField, fields...)
}

func shape(n int, a tf.ShapeAttr) field {
	if a.Unranked {
		return message(n, number(3, 1))
	}
	var dims []field
	for _, size := range a.Shape {
		if dims = append(dims, message(2)); size != 0 {
			dims[len(dims)-1] = message(2, number(1, int64(size)))
		}
	}
	return message(n, dims...)
}

// dataTypes holds TensorFlow's DataType names at their numbers, with MLIR's spelling.
var dataTypes = [...]struct{ name, mlir string }{
	1: {"FLOAT", "f32"}, {"DOUBLE", "f64"}, {"INT32", "i32"}, {"UINT8", "ui8"}, {"INT16", "i16"}, {"INT8", "i8"},
	{"STRING", "!tf_type.string"}, {"COMPLEX64", "complex<f32>"}, {"INT64", "i64"}, {"BOOL", "i1"},
	{"QINT8", "!tf_type.qint8"}, {"QUINT8", "!tf_type.quint8"}, {"QINT32", "!tf_type.qint32"}, {"BFLOAT16", "bf16"},
	{"QINT16", "!tf_type.qint16"}, {"QUINT16", "!tf_type.quint16"}, {"UINT16", "ui16"}, {"COMPLEX128", "complex<f64>"},
	{"HALF", "f16"}, {"RESOURCE", "!tf_type.resource"}, {"VARIANT", "!tf_type.variant"}, {"UINT32", "ui32"}, {"UINT64", "ui64"},
	{"FLOAT8_E5M2", "f8E5M2"}, {"FLOAT8_E4M3FN", "f8E4M3FN"}, 29: {"INT4", "i4"}, {"UINT4", "ui4"},
}

func dataType(t *ir.Type) int64 {
	spelling := t.String()
	if t.Kind == ir.KindDialect {
		spelling = "!" + t.Name // without what a resource or variant holds
	}
	for code, d := range dataTypes {
		if d.mlir == spelling {
			return int64(code)
		}
	}
	tensor.Fail(fmt.Errorf("TensorFlow has no data type for %v", t))
	return 0
}
