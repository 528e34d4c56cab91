package tflite

import (
	"strings"

	"github.com/assay/assay/flatbuf/flex"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// The attributes of a composite or a custom call are a FlexBuffers map. A tensor
// is a map of the three keys below, under its name with tensorPrefix.
const (
	tensorPrefix = "_TENSOR_V1_"
	tensorShape  = "TENSOR_SHAPE"
	tensorType   = "TENSOR_TYPE"
	tensorData   = "TENSOR_DATA"
)

// maxAttrElements bounds a tensor in such a map, which takes many times its own size.
const maxAttrElements = 1 << 24

func encodeAttrs(op *ir.Op, attrs ir.Dict) flex.Map {
	m := flex.Map{}
	for _, a := range attrs {
		if dense, ok := a.Value.(*ir.DenseAttr); ok {
			m = append(m, flex.Entry{Key: tensorPrefix + a.Name, Value: encodeTensor(op, dense)})
		} else {
			m = append(m, flex.Entry{Key: a.Name, Value: encodeAttr(op, a.Value)})
		}
	}
	return m
}

func encodeAttr(op *ir.Op, a ir.Attr) any {
	switch a := a.(type) {
	case ir.Dict:
		return encodeAttrs(op, a)
	case ir.ArrayAttr:
		items := []any{}
		for _, e := range a {
			items = append(items, encodeAttr(op, e))
		}
		return items
	case ir.FloatAttr:
		return a.Value
	case ir.StringAttr, ir.IntAttr, ir.BoolAttr:
		return customOption(a)
	}
	failOp(op, "has an attribute that a model cannot hold: %.60s", ir.AttrString(a))
	return nil
}

func encodeTensor(op *ir.Op, a *ir.DenseAttr) flex.Map {
	if !a.Type.Holds(ir.IsI32|ir.IsI64|ir.IsF32) || a.Type.Len() > maxAttrElements {
		failOp(op, "has an attribute of type %v; a model holds up to %d elements of i32, i64 or f32", a.Type, maxAttrElements)
	}
	t := a.Tensor()
	shape, data := make([]any, t.Rank()), make([]any, t.Len())
	for i, size := range t.Shape {
		shape[i] = int64(size)
	}
	for i := range data {
		if data[i] = t.Int(i); t.DType.IsFloat() {
			data[i] = t.Float(i)
		}
	}
	return flex.Map{{Key: tensorShape, Value: shape}, {Key: tensorType, Value: typeCode(op, a.Type)}, {Key: tensorData, Value: data}}
}

func decodeAttrs(data []byte) ir.Dict {
	if len(data) == 0 {
		return ir.Dict{}
	}
	v, err := flex.Unmarshal(data)
	if err != nil {
		tensor.Failf("its attributes: %w", err)
	}
	attrs, ok := decodeAttr(v).(ir.Dict)
	if !ok {
		tensor.Failf("its attributes are not a map")
	}
	return attrs
}

func decodeAttr(v any) ir.Attr {
	switch v := v.(type) {
	case bool:
		return ir.BoolAttr(v)
	case int64:
		return ir.IntAttr{Type: ir.I64, Value: v}
	case uint64:
		return ir.IntAttr{Type: ir.UI64, Value: int64(v)}
	case float64:
		if float64(float32(v)) == v {
			return ir.F32Attr(v)
		}
		return ir.FloatAttr{Type: ir.F64, Value: v}
	case string:
		return ir.StringAttr(v)
	case []byte:
		return ir.StringAttr(v)
	case flex.Typed:
		return decodeAttr([]any(v))
	case []any:
		items := make(ir.ArrayAttr, len(v))
		for i, e := range v {
			items[i] = decodeAttr(e)
		}
		return items
	case flex.Map:
		var attrs []ir.NamedAttr
		for _, e := range v {
			name, value := e.Key, decodeAttr(e.Value)
			if parts, ok := value.(ir.Dict); ok && strings.HasPrefix(name, tensorPrefix) {
				name, value = name[len(tensorPrefix):], decodeTensor(parts)
			}
			attrs = append(attrs, ir.Named(name, value))
		}
		return sortedDict(attrs)
	}
	return ir.UnitAttr{}
}

func decodeTensor(parts ir.Dict) ir.Attr {
	shape, _ := ir.AsInts(parts.Get(tensorShape))
	code, _ := ir.AsInt(parts.Get(tensorType))
	elem, data := elementType(int64(code)), asList(parts.Get(tensorData))
	if !elem.Holds(ir.IsI32|ir.IsI64|ir.IsF32) || tensor.Count(shape) != len(data) {
		tensor.Failf("an attribute's %d values do not make a tensor of %v in shape %v", len(data), elem, shape)
	}
	t := tensor.New(elem.DType, shape...)
	for i, e := range data {
		if x, ok := e.(ir.FloatAttr); ok {
			t.SetFloat(i, x.Value)
		} else {
			n, _ := ir.AsInt(e)
			t.SetInt(i, int64(n))
		}
	}
	return ir.Dense(t)
}
