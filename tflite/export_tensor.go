package tflite

import (
	"math"
	"slices"

	"github.com/assay/assay/dialect/quantfork"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/dialect/vhlo"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tflmodel"
)

// addTensor adds the tensor and the buffer of v, which belongs to op.
func (g *graphExporter) addTensor(op *ir.Op, v *ir.Value, name string) {
	if v.ID = -1; v.IsNone() {
		return
	}
	if !v.Type.IsTensor() {
		failOp(op, "has a value of type %v, but a model holds only tensors", v.Type)
	}
	var value ir.Attr
	if v.Op() == op && isConstant(op) {
		value = vhlo.Plain(op.Attr("value"))
	}
	r := newTensor(op, v.Type, name)
	if stored := ir.AttrType(value); stored != nil && !v.Type.Static() {
		r.Set(tflmodel.TensorShape, dimensions(op, stored, 1)).Set(tflmodel.TensorShapeSignature, flatbuf.Value{})
	}
	r.Set(tflmodel.TensorQuantization, flatbuf.RecordValue(quantizationOf(v.Type, statsOf(v))))
	if s, ok := op.Attrs.Get("s_param").(*tfl.Sparsity); ok && value != nil {
		r.Set(tflmodel.TensorSparsity, flatbuf.RecordValue(exportSparsity(s)))
		value = op.Attr("compressed_data")
	}
	variable := v.Op() != nil && op.Attrs.Get(variableAttr) != nil || isState(v)
	switch external, isExternal := op.Attrs.Get("external_buffer").(tfl.ExternalBuffer); {
	case op.Def == tfl.ExternalConst && !isExternal:
		failOp(op, "has no data to export: it refers to a buffer of another model")
	case op.Def == tfl.ExternalConst:
		r.SetInt(tflmodel.TensorExternalBuffer, g.addExternal(external))
	case value != nil:
		r.SetInt(tflmodel.TensorBuffer, g.addConstant(op, v, value))
	default:
		r.SetInt(tflmodel.TensorBuffer, g.addBuffer(nil))
	}
	if variable {
		r.SetBool(tflmodel.TensorIsVariable, true).SetInt(tflmodel.TensorBuffer, 0)
	}
	v.ID, g.tensors = int32(len(g.tensors)), append(g.tensors, r)
}

func newTensor(op *ir.Op, t *ir.Type, name string) *flatbuf.Record {
	r := flatbuf.NewRecord(tflmodel.TensorTable).Set(tflmodel.TensorShape, dimensions(op, t, 1)).
		SetInt(tflmodel.TensorType, typeCode(op, t)).Set(tflmodel.TensorName, flatbuf.StringValue(name)).SetBool(tflmodel.TensorHasRank, t.Ranked())
	if t.Ranked() && !t.Static() {
		r.Set(tflmodel.TensorShapeSignature, dimensions(op, t, ir.Dynamic))
	}
	switch held := t.Elem.In; {
	case !t.Holds(ir.IsVariant) || len(held) == 0:
	case len(held) > 1:
		failOp(op, "has a variant of %d types, but a model's hold one", len(held))
	default:
		r.Set(tflmodel.TensorVariantTensors, records([]*flatbuf.Record{flatbuf.NewRecord(tflmodel.VariantSubTypeTable).
			Set(tflmodel.VariantSubTypeShape, dimensions(op, held[0], ir.Dynamic)).
			SetInt(tflmodel.VariantSubTypeType, typeCode(op, held[0])).SetBool(tflmodel.VariantSubTypeHasRank, held[0].Ranked())}))
	}
	return r
}

// dimensions returns t's shape, with a number in place of each size that is not known.
func dimensions(op *ir.Op, t *ir.Type, unknown int) flatbuf.Value {
	dims := make([]int32, len(t.Shape))
	for i, d := range t.Shape {
		if d > math.MaxInt32 {
			failOp(op, "has a result shape with a dimension out of the int32 range: %v", t)
		} else if d == ir.Dynamic {
			d = unknown
		}
		dims[i] = int32(d)
	}
	return flatbuf.VectorValue(dims)
}

// isState reports whether an op keeps its state in v's tensor.
func isState(v *ir.Value) bool {
	for use := range v.Uses() {
		user := use.User()
		if stateful := tfl.InfoOf(user.Def).Stateful; stateful != nil && slices.Contains(stateful, use.Index()) ||
			user.Def == quantfork.Stats && isState(user.Out(0)) {
			return true
		}
	}
	return false
}

// statsOf returns the stats op that is v's only use, or nil.
func statsOf(v *ir.Value) *ir.Op {
	for use := range v.Uses() {
		if v.HasOneUse() && use.User().Def == quantfork.Stats {
			return use.User()
		}
		break
	}
	return nil
}

func quantizationOf(t *ir.Type, stats *ir.Op) *flatbuf.Record {
	r := flatbuf.NewRecord(tflmodel.QuantizationParametersTable)
	if q := t.Quantization(); q != nil {
		scales := make([]float32, len(q.Scales))
		for i, scale := range q.Scales {
			scales[i] = float32(scale)
		}
		return r.Set(tflmodel.QuantizationParametersScale, flatbuf.VectorValue(scales)).
			Set(tflmodel.QuantizationParametersZeroPoint, flatbuf.VectorValue(q.ZeroPoints)).
			SetInt(tflmodel.QuantizationParametersQuantizedDimension, int64(max(q.Axis, 0)))
	}
	var pairs []float64
	if lo, hi, ok := t.CalibratedRange(); ok {
		pairs = []float64{lo, hi}
	} else if stats == nil {
		return r
	} else if byAxis := stats.Attr("axisStats"); byAxis != nil {
		pairs = ir.ConstantTensor(byAxis).Floats()
		r.SetInt(tflmodel.QuantizationParametersQuantizedDimension, int64(stats.Int("axis")))
	} else {
		pairs = ir.ConstantTensor(stats.Attr("layerStats")).Floats()
	}
	var limits [2][]float32
	for i, x := range pairs {
		limits[i%2] = append(limits[i%2], float32(x))
	}
	return r.Set(tflmodel.QuantizationParametersMin, flatbuf.VectorValue(limits[0])).Set(tflmodel.QuantizationParametersMax, flatbuf.VectorValue(limits[1]))
}

// addIntermediates adds the tensors that an LSTM's attributes describe.
func (g *graphExporter) addIntermediates(op *ir.Op) []int32 {
	if !op.Is(tfl.LSTM, tfl.BasicLSTM, tfl.UnidirectionalSequenceLSTM, tfl.BidirectionalSequenceLSTM) {
		return nil
	}
	indices := []int32{}
	for _, name := range intermediateAttrs {
		t := op.TypeOf(name)
		if t == nil || !t.IsTensor() || t.Ranked() && !t.Static() {
			continue
		}
		r := newTensor(op, t, g.names.unique(name))
		if _, _, calibrated := t.CalibratedRange(); calibrated || t.Quantization() != nil {
			r.Set(tflmodel.TensorQuantization, flatbuf.RecordValue(quantizationOf(t, nil)))
		}
		indices, g.tensors = append(indices, int32(len(g.tensors))), append(g.tensors, r)
	}
	return indices
}
