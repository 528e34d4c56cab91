package tflite

import (
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tflmodel"
)

// elementType returns the type that a TensorType stands for.
func elementType(code int64) *ir.Type {
	switch code {
	case tflmodel.TypeResource:
		return tf.Resource()
	case tflmodel.TypeVariant:
		return tf.Variant()
	case tflmodel.TypeFloat8E4m3fn:
		return ir.FloatNamed("f8E4M3FN")
	case tflmodel.TypeFloat8E5m2:
		return ir.FloatNamed("f8E5M2")
	}
	if code < 0 || code >= int64(len(plainTypes)) {
		tensor.Failf("the tensor type %d is not known", code)
	}
	return *plainTypes[code]
}

var plainTypes = [...]**ir.Type{
	tflmodel.TypeBool: &ir.I1, tflmodel.TypeString: &ir.String,
	tflmodel.TypeFloat16: &ir.F16, tflmodel.TypeBfloat16: &ir.BF16, tflmodel.TypeFloat32: &ir.F32, tflmodel.TypeFloat64: &ir.F64,
	tflmodel.TypeComplex64: &ir.C64, tflmodel.TypeComplex128: &ir.C128,
	tflmodel.TypeInt2: &ir.I2, tflmodel.TypeInt4: &ir.I4, tflmodel.TypeInt8: &ir.I8,
	tflmodel.TypeInt16: &ir.I16, tflmodel.TypeInt32: &ir.I32, tflmodel.TypeInt64: &ir.I64,
	tflmodel.TypeUint4: &ir.UI4, tflmodel.TypeUint8: &ir.UI8,
	tflmodel.TypeUint16: &ir.UI16, tflmodel.TypeUint32: &ir.UI32, tflmodel.TypeUint64: &ir.UI64,
}

// tensorTypeCode returns the TensorType that stores elements of type elem, if there is one.
func tensorTypeCode(elem *ir.Type) (int64, bool) {
	_, _, calibrated := elem.CalibratedRange()
	switch {
	case elem.Holds(ir.IsResource):
		return tflmodel.TypeResource, true
	case elem.Holds(ir.IsVariant):
		return tflmodel.TypeVariant, true
	case calibrated:
		elem = elem.Elem
	case elem.Quant != nil && !elem.Quant.Signed:
		elem = ir.Int(elem.Width, ir.Unsigned)
	case elem.Quant != nil || elem.Sign == ir.Signed:
		elem = ir.Int(elem.Width, ir.Signless)
	case elem.Kind == ir.KindDialect && elem.DType != tensor.Invalid: // such as !tf_type.quint8
		elem = ir.Stored(elem.DType)
	}
	for code, t := range plainTypes {
		if t != nil && *t == elem {
			return int64(code), true
		}
	}
	for _, code := range []int64{tflmodel.TypeFloat8E4m3fn, tflmodel.TypeFloat8E5m2} {
		if elementType(code) == elem {
			return code, true
		}
	}
	return 0, false
}
