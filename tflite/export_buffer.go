package tflite

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tf/nodedef"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/dialect/vhlo"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tflmodel"
)

// isConstant reports whether op gives a tensor and no operator.
func isConstant(op *ir.Op) bool {
	return op.Has(ir.ConstantLike) || op.Is(tfl.QConst, tfl.SparseConst, tfl.SparseQConst, tfl.ExternalConst, vhlo.Constant)
}

// addBuffer adds a buffer, which is empty if data is nil, and returns its index.
func (ex *exporter) addBuffer(data []byte) int64 {
	r := flatbuf.NewRecord(tflmodel.BufferTable)
	if data != nil {
		r.Set(tflmodel.BufferData, flatbuf.BytesValue(data))
	}
	ex.buffers, ex.dataSize = append(ex.buffers, r), ex.dataSize+len(data)
	return int64(len(ex.buffers) - 1)
}

type sharedBuffer struct {
	value ir.Attr
	bits  int // which decide how it is packed
	index int64
}

// addConstant adds the buffer of v, and returns the index of the one that holds its data.
func (ex *exporter) addConstant(op *ir.Op, v *ir.Value, value ir.Attr) int64 {
	if a, ok := value.(*ir.DenseAttr); ok && a.Splat && a.Type.Rank() == 0 && v.Type.Static() {
		value = a.WithType(v.Type.WithElement(a.Type.Elem))
	}
	code := typeCode(op, v.Type)
	if a, ok := value.(*ir.DenseAttr); ok && op.Attrs.Get("s_param") == nil && !fills(a, v.Type) {
		failOp(op, "has a value of type %v, which does not fill its result of type %v", a.Type, v.Type)
	}
	if ex.NoSharing || isReturned(v) {
		return ex.addBuffer(ex.encodeElements(op, value, code))
	}
	hash, bits := ir.HashAttr(value), tflmodel.ElementBits(code)
	for _, s := range ex.shared[hash] {
		if s.bits == bits && ir.AttrEqual(s.value, value) {
			ex.addBuffer(nil)
			return s.index
		}
	}
	index := ex.addBuffer(ex.encodeElements(op, value, code))
	ex.shared[hash] = append(ex.shared[hash], sharedBuffer{value, bits, index})
	return index
}

// fills reports whether a has the data of a tensor of type t. A model with less would have the runtime read past the buffer.
func fills(a *ir.DenseAttr, t *ir.Type) bool {
	return (!t.Static() || a.Type.Len() >= t.Len()) && a.Type.Elem.DType.Size() >= t.Elem.DType.Size()
}

func isReturned(v *ir.Value) bool {
	for use := range v.Uses() {
		if use.User().Def == std.Return {
			return true
		}
	}
	return false
}

func (ex *exporter) encodeElements(op *ir.Op, value ir.Attr, code int64) []byte {
	var t *tensor.Tensor
	if a, ok := value.(*ir.DenseAttr); ok {
		t = ex.expand(op, a)
	} else if err := tensor.Try(func() {
		if proto, ok := value.(tf.ProtoAttr); ok && proto.Type != nil && proto.Type.Element().DType == tensor.Invalid {
			value = proto.WithType(nodedef.TypeOfTensorText(proto.Text))
		}
		t = ir.ConstantTensor(value)
	}); err != nil {
		failOp(op, "has a value that cannot be read: %v", err)
	}
	switch bits := tflmodel.ElementBits(code); {
	case code == tflmodel.TypeString:
		return encodeStrings(t.Strings)
	case 0 < bits && bits < 8:
		return tflmodel.Pack(t.Bytes, code)
	case t.Bytes == nil:
		return []byte{}
	}
	return t.Bytes
}

// expand returns all of an attribute's elements, whatever their type.
func (ex *exporter) expand(op *ir.Op, a *ir.DenseAttr) *tensor.Tensor {
	n := 1
	if a.Splat {
		size := len(a.Bytes)
		for _, s := range a.Strings {
			size += 16 + len(s)
		}
		if n = a.Type.Len(); n > (ir.MaxSplatBytes-ex.expanded)/max(size, 1) {
			failOp(op, "is a splat that brings those of the model past the limit of %d bytes", ir.MaxSplatBytes)
		}
		ex.expanded += n * size
	}
	if n == 1 {
		return &tensor.Tensor{Bytes: a.Bytes, Strings: a.Strings}
	}
	return &tensor.Tensor{Bytes: bytes.Repeat(a.Bytes, n), Strings: slices.Repeat(a.Strings, n)}
}

func encodeStrings(texts []string) []byte {
	b, at := binary.LittleEndian.AppendUint32(nil, uint32(len(texts))), 4*(len(texts)+2)
	for _, s := range texts {
		b, at = binary.LittleEndian.AppendUint32(b, uint32(at)), at+len(s)
	}
	b = binary.LittleEndian.AppendUint32(b, uint32(at))
	for _, s := range texts {
		b = append(b, s...)
	}
	return b
}

// addExternal adds a reference to data in another file, and returns its id.
func (ex *exporter) addExternal(a tfl.ExternalBuffer) int64 {
	group := slices.IndexFunc(ex.externalGroups, func(r *flatbuf.Record) bool { return r.Get(tflmodel.ExternalBufferGroupName).Text() == a.Group })
	if group < 0 {
		group = len(ex.externalGroups)
		ex.externalGroups = append(ex.externalGroups, flatbuf.NewRecord(tflmodel.ExternalBufferGroupTable).Set(tflmodel.ExternalBufferGroupName, flatbuf.StringValue(a.Group)))
	}
	id := 1<<31 + int64(len(ex.externalBuffers))
	ex.externalBuffers = append(ex.externalBuffers, flatbuf.NewRecord(tflmodel.ExternalBufferTable).
		SetInt(tflmodel.ExternalBufferId, id).SetInt(tflmodel.ExternalBufferGroup, int64(group)).
		SetInt(tflmodel.ExternalBufferOffset, int64(a.Offset)).SetInt(tflmodel.ExternalBufferLength, int64(a.Length)).
		Set(tflmodel.ExternalBufferPacking, flatbuf.StringValue(a.Packing)))
	return id
}
