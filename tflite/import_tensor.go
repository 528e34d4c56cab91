package tflite

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"github.com/assay/assay/dialect/quantfork"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tf/nodedef"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tflmodel"
)

// role is what a tensor is to an op, which its type depends on.
type role int

const (
	computed     role = iota
	intermediate      // a range without a scale makes it calibrated
	constant          // no shape makes it a scalar
	weights           // a constant whose 8-bit range leaves out its lowest value
)

func quantization(t *tflmodel.Tensor) *flatbuf.Record {
	return t.Get(tflmodel.TensorQuantization).Record()
}

func isQuantized(t *tflmodel.Tensor) bool {
	q := quantization(t)
	return len(q.Get(tflmodel.QuantizationParametersScale).Bytes()) > 0 && len(q.Get(tflmodel.QuantizationParametersZeroPoint).Bytes()) > 0
}

func hasNarrowForm(t *tflmodel.Tensor) bool {
	return tflmodel.ElementBits(t.Int(tflmodel.TensorType)) == 8 && isQuantized(t) && t.Int(tflmodel.TensorIsVariable) == 0
}

// measuredRange returns a tensor's min and max, if it has as many of each.
func measuredRange(t *tflmodel.Tensor) (lo, hi []float32) {
	q := quantization(t)
	lo, hi = flatbuf.Vector[float32](q.Get(tflmodel.QuantizationParametersMin)), flatbuf.Vector[float32](q.Get(tflmodel.QuantizationParametersMax))
	if len(lo) != len(hi) {
		return nil, nil
	}
	return lo, hi
}

func (f *functionImporter) typeOf(t *tflmodel.Tensor, as role) *ir.Type {
	outer := f.tensor
	f.tensor = t
	elem := elementType(t.Int(tflmodel.TensorType))
	shape := int32s(t.Get(tflmodel.TensorShape))
	if signature := int32s(t.Get(tflmodel.TensorShapeSignature)); len(signature) > 0 && as < constant {
		shape = signature
	}
	if quantization(t).Int(tflmodel.QuantizationParametersDetailsType) != 0 {
		tensor.Failf("quantization.details: the tfl dialect has no type for blockwise or custom quantization")
	}
	switch lo, hi := measuredRange(t); {
	case isQuantized(t) && elem.Holds(ir.IsInt):
		elem = f.quantized(quantization(t), elem, as == weights, shape)
	case as == intermediate && len(lo) > 0 && elem.Kind == ir.KindFloat:
		elem = ir.Calibrated(elem, float64(lo[0]), float64(hi[0]))
	case elem.Holds(ir.IsVariant):
		var held []*ir.Type
		for _, v := range t.Get(tflmodel.TensorVariantTensors).List() {
			r := v.Record()
			held = append(held, shaped(elementType(r.Int(tflmodel.VariantSubTypeType)), int32s(r.Get(tflmodel.VariantSubTypeShape)), r.Int(tflmodel.VariantSubTypeHasRank) != 0))
		}
		elem = tf.Variant(held...)
	}
	typ := shaped(elem, shape, as >= constant || t.Int(tflmodel.TensorHasRank) != 0)
	f.tensor = outer
	return typ
}

func shaped(elem *ir.Type, shape []int, ranked bool) *ir.Type {
	if len(shape) > 0 && slices.Min(shape) < ir.Dynamic {
		tensor.Failf("shape: it has the dimension %d", slices.Min(shape))
	}
	return ir.Shaped(ir.KindTensor, elem, shape, !ranked && len(shape) == 0)
}

func (f *functionImporter) quantized(params *flatbuf.Record, storage *ir.Type, narrow bool, shape []int) *ir.Type {
	q := ir.Uniform(storage.Width, storage.Sign != ir.Unsigned, ir.F32, 0, 0)
	if narrow {
		q.Min++
	}
	q.Scales, q.ZeroPoints = q.Scales[:0], flatbuf.Vector[int64](params.Get(tflmodel.QuantizationParametersZeroPoint))
	for _, scale := range flatbuf.Vector[float32](params.Get(tflmodel.QuantizationParametersScale)) {
		if !f.SkipVerify && !(scale > 0 && scale <= math.MaxFloat32) {
			tensor.Failf("quantization.scale: illegal scale: %v", scale)
		}
		q.Scales = append(q.Scales, float64(scale))
	}
	if len(q.ZeroPoints) == 1 && len(q.Scales) > 1 {
		q.ZeroPoints = slices.Repeat(q.ZeroPoints, len(q.Scales))
	} else if len(q.ZeroPoints) != len(q.Scales) {
		tensor.Failf("quantization: %d scales have %d zero points", len(q.Scales), len(q.ZeroPoints))
	}
	if len(q.Scales) > 1 {
		if q.Axis = int(params.Int(tflmodel.QuantizationParametersQuantizedDimension)); q.Axis < 0 {
			tensor.Failf("quantization.quantized_dimension: it is %d", q.Axis)
		}
		if f.SkipVerify && len(shape) == 1 { // old converters gave a bias its filter's axis
			q.Axis = 0
		}
	}
	return q.Type()
}

// withStats returns v, through a stats op if its tensor holds floats whose range was measured.
func (f *functionImporter) withStats(t *tflmodel.Tensor, v *ir.Value) *ir.Value {
	lo, hi := measuredRange(t)
	if len(lo) == 0 || v.Type.Element().Kind != ir.KindFloat {
		return v
	}
	attrs := ir.Dict{ir.Named("layerStats", ir.Dense(tensor.Of([]float32{slices.Min(lo), slices.Max(hi)}, 2)))}
	if len(lo) > 1 {
		var pairs []float32
		for i := range lo {
			pairs = append(pairs, lo[i], hi[i])
		}
		attrs = attrs.With("axisStats", ir.Dense(tensor.Of(pairs, len(lo), 2))).
			With("axis", ir.I64Attr(int(quantization(t).Int(tflmodel.QuantizationParametersQuantizedDimension))))
	}
	return f.b.NewWith(quantfork.Stats, v.Type, attrs, v)
}

func (f *functionImporter) constant(t *tflmodel.Tensor, as role) *ir.Value {
	f.tensor = t
	typ := f.typeOf(t, as)
	if !typ.Static() {
		tensor.Failf("shape: a constant cannot have a dimension of -1")
	}
	stored, def, attrs := typ, tfl.Const, ir.Dict(nil)
	if q := typ.Quantization(); q != nil {
		stored, def, attrs = typ.WithElement(q.Storage()), tfl.QConst, ir.Dict{ir.Named("qtype", ir.TypeAttr{Type: typ})}
	}
	variable := t.Int(tflmodel.TensorIsVariable) != 0
	switch sparsity := t.Get(tflmodel.TensorSparsity).Record(); {
	case t.Int(tflmodel.TensorExternalBuffer) != 0:
		def, attrs = tfl.ExternalConst, ir.Dict{ir.Named("external_buffer", f.externalBuffer(t.Int(tflmodel.TensorExternalBuffer)))}
	case variable:
		// The runtime starts it at zero whatever this says. A number of its own keeps passes from merging two.
		attrs = attrs.With("value", filled(stored, f.variables)).With(variableAttr, ir.UnitAttr{})
		f.variables++
	case f.ExternalConstants:
		def, attrs = tfl.ExternalConst, ir.Dict{ir.Named("buffer_index", ir.I32Attr(int(t.Int(tflmodel.TensorBuffer))))}
	case sparsity != nil:
		if def = tfl.SparseConst; stored != typ {
			def = tfl.SparseQConst
		}
		count := len(t.Data().Bytes()) * 8 / max(tflmodel.ElementBits(t.Int(tflmodel.TensorType)), 1)
		attrs = attrs.With("value", filled(stored, 0)).With("s_param", importSparsity(sparsity)).With("compressed_data", f.elements(t, stored.WithShape(count)))
	case f.keepHLO && stored == typ:
		def, attrs = f.hloConstant(f.elements(t, stored))
	default:
		attrs = attrs.With("value", f.elements(t, stored))
	}
	f.tensor = nil
	v := f.b.NewWith(def, typ, attrs)
	if variable {
		return f.withStats(t, v)
	}
	return v
}

func filled(typ *ir.Type, x int) *ir.DenseAttr {
	if d := typ.Elem.DType; d == tensor.Invalid || d == tensor.String {
		tensor.Failf("type: it cannot hold %v here", typ.Elem)
	}
	return ir.Splat(typ, float64(x))
}

func (im *importer) externalBuffer(id int64) ir.Attr {
	if im.external == nil {
		im.external = map[int64]*flatbuf.Record{}
		for _, v := range im.root.Get(tflmodel.ModelExternalBuffers).List() {
			im.external[v.Record().Int(tflmodel.ExternalBufferId)] = v.Record()
		}
	}
	r := im.external[id]
	if r == nil {
		tensor.Failf("external_buffer: the model has none with the id %d", id)
	}
	group, err := tflmodel.Follow(r, tflmodel.ExternalBufferGroup, im.root, tflmodel.ModelExternalBufferGroups)
	if err != nil {
		tensor.Failf("external_buffer.%w", err)
	}
	return tfl.ExternalBuffer{
		Group: group.Get(tflmodel.ExternalBufferGroupName).Text(), Packing: r.Get(tflmodel.ExternalBufferPacking).Text(),
		Offset: int(r.Int(tflmodel.ExternalBufferOffset)), Length: int(r.Int(tflmodel.ExternalBufferLength)),
	}
}

// decodedKey lets the tensors that share a buffer share the work of reading it.
type decodedKey struct {
	buffer *flatbuf.Record
	typ    *ir.Type
}

// elements returns a tensor's data as an attribute of a static type.
func (im *importer) elements(t *tflmodel.Tensor, typ *ir.Type) ir.Attr {
	key := decodedKey{t.Buffer, typ}
	if im.decoded[key] == nil {
		if im.budget -= len(t.Data().Bytes()); im.budget < 0 {
			tensor.Failf("buffer: shared data unfolds to over %d times the file's size", tflmodel.MaxSharing)
		}
		im.decoded[key] = decodeElements(t.Data().Bytes(), t.Int(tflmodel.TensorType), typ)
	}
	return im.decoded[key]
}

func decodeElements(data []byte, code int64, typ *ir.Type) ir.Attr {
	n, bits := typ.Len(), tflmodel.ElementBits(code)
	switch {
	case n == 0:
		return ir.DenseRaw(typ, nil, nil)
	case len(data) == 0:
		tensor.Failf("it is read before any operator writes it, and its buffer is empty")
	case code == tflmodel.TypeString:
		return ir.DenseRaw(typ, nil, decodeStrings(data, n))
	case bits == 0:
		tensor.Failf("type: a constant cannot hold %v", typ.Elem)
	case n > len(data)*8/bits:
		tensor.Failf("buffer: its %d bytes do not fill %v", len(data), typ)
	}
	switch data = data[:(n*bits+7)/8]; {
	case bits < 8:
		data = tflmodel.Unpack(data, code)[:n]
	case code == tflmodel.TypeBool && slices.Max(data) > 1:
		data = bytes.Clone(data)
		for i, b := range data {
			data[i] = min(b, 1)
		}
	case typ.Elem.Kind == ir.KindComplex: // upstream prints these so
		return tf.ProtoAttr{Type: typ, Text: nodedef.TensorText(typ, data)}
	case uintptr(unsafe.Pointer(&data[0]))%uintptr(bits/8) != 0:
		data = bytes.Clone(data)
	}
	return ir.DenseRaw(typ, slices.Clip(data), nil)
}

// decodeStrings reads a count, an offset for each string and for the end, and the bytes.
func decodeStrings(data []byte, n int) []string {
	word := func(i int) int { return int(binary.LittleEndian.Uint32(data[4*i:])) }
	if n > len(data)/4-2 || word(0) != n {
		tensor.Failf("buffer: it does not hold %d strings", n)
	}
	texts := make([]string, n)
	for i := range texts {
		start, end := word(i+1), word(i+2)
		if start > end || end > len(data) {
			tensor.Failf("buffer: string %d lies outside it", i)
		}
		texts[i] = flatbuf.BytesValue(data[start:end]).Text()
	}
	return texts
}
