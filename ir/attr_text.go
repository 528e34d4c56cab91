package ir

import (
	"strconv"
	"strings"
)

// AppendFloat appends x, a number of type t, as MLIR prints it.
func AppendFloat(b []byte, x float64, t *Type) []byte {
	bits := max(32, t.Width)
	short := strconv.FormatFloat(x, 'e', 6, bits)
	if back, _ := strconv.ParseFloat(short, bits); back == x {
		return append(b, short...)
	}
	return strconv.AppendFloat(b, x, 'E', -1, bits)
}

// AppendTo implements Attr.
func (a StringAttr) AppendTo(b []byte) []byte { return strconv.AppendQuote(b, string(a)) }

// AppendTo implements Attr.
func (a BoolAttr) AppendTo(b []byte) []byte { return strconv.AppendBool(b, bool(a)) }

// AppendTo implements Attr.
func (UnitAttr) AppendTo(b []byte) []byte { return append(b, "unit"...) }

// AppendTo implements Attr.
func (a TypeAttr) AppendTo(b []byte) []byte { return append(b, a.Type.text...) }

// AppendTo implements Attr.
func (a SymbolAttr) AppendTo(b []byte) []byte { return append(append(b, '@'), a...) }

// AppendTo implements Attr.
func (a OpaqueAttr) AppendTo(b []byte) []byte { return append(b, a...) }

// AppendTo implements Attr.
func (a EnumAttr) AppendTo(b []byte) []byte {
	return append(b, "#"+a.Dialect+"<"+a.Name+" "+a.Value+">"...)
}

// AppendTo implements Attr.
func (a IntAttr) AppendTo(b []byte) []byte {
	return append(strconv.AppendInt(b, a.Value, 10), " : "+a.Type.text...)
}

// AppendTo implements Attr.
func (a FloatAttr) AppendTo(b []byte) []byte {
	return append(AppendFloat(b, a.Value, a.Type), " : "+a.Type.text...)
}

// AppendTo implements Attr.
func (a ArrayAttr) AppendTo(b []byte) []byte {
	parts := make([]string, len(a))
	for i, e := range a {
		parts[i] = AttrString(e)
	}
	return append(b, "["+strings.Join(parts, ", ")+"]"...)
}

// AppendTo implements Attr.
func (d Dict) AppendTo(b []byte) []byte {
	parts := make([]string, len(d))
	for i, e := range d {
		parts[i] = e.Name + " = " + AttrString(e.Value)
	}
	return append(b, "{"+strings.Join(parts, ", ")+"}"...)
}

// AppendTo implements Attr.
func (a DenseArrayAttr) AppendTo(b []byte) []byte {
	b = append(b, "array<"+a.Elem.text...)
	sep := ": "
	for _, v := range a.Ints {
		b, sep = strconv.AppendInt(append(b, sep...), v, 10), ", "
	}
	for _, v := range a.Floats {
		b, sep = AppendFloat(append(b, sep...), v, a.Elem), ", "
	}
	return append(b, '>')
}

// AppendTo implements Attr.
func (a *DenseAttr) AppendTo(b []byte) []byte {
	return append(b, "dense<"+a.Compact().Format(100)+"> : "+a.Type.text...)
}
