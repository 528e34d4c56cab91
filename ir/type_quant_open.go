package ir

import "bytes"

// The !quant types that fix no scale. They are of KindDialect, and have no Quant.

// AnyQuant returns !quant.any<...>, of q's storage and, if it has one, expressed type.
func AnyQuant(q Quant) *Type {
	expressed := q.Expressed
	q.Expressed, q.Axis, q.Scales, q.ZeroPoints = F32, -1, []float64{1}, []int64{0}
	storage, _, _ := bytes.Cut(bytes.TrimPrefix(q.appendText(nil), []byte("!quant.uniform")), []byte(":f32"))
	text := "!quant.any" + string(storage)
	if expressed != nil {
		text += ":" + expressed.text
	}
	return Spelt(text+">", Type{Kind: KindDialect, Name: "quant.any", Width: q.Bits, Elem: expressed, Class: q.class()})
}

// Calibrated returns !quant.calibrated<expressed<lo:hi>>: floats whose range has been measured.
func Calibrated(expressed *Type, lo, hi float64) *Type {
	text := AppendFloat([]byte("!quant.calibrated<"+expressed.text+"<"), lo, F64)
	text = append(AppendFloat(append(text, ':'), hi, F64), ">>"...)
	return Spelt(string(text), Type{
		Kind: KindDialect, Name: "quant.calibrated", Elem: expressed, Class: IsOtherQuant,
		Attrs: []Attr{FloatAttr{F64, lo}, FloatAttr{F64, hi}},
	})
}

// CalibratedRange returns the range of a type whose elements are !quant.calibrated.
func (t *Type) CalibratedRange() (lo, hi float64, ok bool) {
	if t = t.Element(); t.Name != "quant.calibrated" || len(t.Attrs) != 2 {
		return 0, 0, false
	}
	return t.Attrs[0].(FloatAttr).Value, t.Attrs[1].(FloatAttr).Value, true
}
