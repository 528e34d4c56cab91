package ir

import "strconv"

// Spelling lets a printer respell attributes at any depth, as aliases for instance.
// It appends a and returns true, or returns false to leave a as it is. It may be nil.
type Spelling func(b []byte, a Attr) ([]byte, bool)

// Append appends an attribute.
func (s Spelling) Append(b []byte, a Attr) []byte {
	if s != nil {
		if b, done := s(b, a); done {
			return b
		}
	}
	switch a := a.(type) {
	case ArrayAttr:
		return s.appendArray(b, a)
	case Dict:
		return s.AppendDict(b, a)
	}
	return a.AppendTo(b)
}

// AppendElement is like Append, but leaves out the type of an i64 or an f64, as an array does.
func (s Spelling) AppendElement(b []byte, a Attr) []byte {
	switch a := a.(type) {
	case IntAttr:
		if a.Type == I64 {
			return strconv.AppendInt(b, a.Value, 10)
		}
	case FloatAttr:
		if a.Type == F64 {
			if b, hex := appendFloat(b, a.Value, F64); !hex {
				return b
			}
		}
	}
	return s.Append(b, a)
}

func (s Spelling) appendArray(b []byte, a ArrayAttr) []byte {
	b = append(b, '[')
	for i, e := range a {
		b = s.AppendElement(appendComma(b, i), e)
	}
	return append(b, ']')
}

// AppendDict appends a dictionary.
func (s Spelling) AppendDict(b []byte, d Dict) []byte {
	b = append(b, '{')
	for i, e := range d {
		b = AppendName(appendComma(b, i), e.Name)
		if !IsA[UnitAttr](e.Value) {
			b = s.Append(append(b, " = "...), e.Value)
		}
	}
	return append(b, '}')
}

func appendComma(b []byte, i int) []byte {
	if i == 0 {
		return b
	}
	return append(b, ',', ' ')
}

const upperHex = "0123456789ABCDEF"

// AppendString appends a string literal.
func AppendString(b []byte, s string) []byte {
	b = append(b, '"')
	plain := 0
	for i := range len(s) {
		switch c := s[i]; {
		case c == '\\':
			b, plain = append(append(b, s[plain:i]...), c, c), i+1
		case c < ' ' || c > '~' || c == '"':
			b, plain = append(append(b, s[plain:i]...), '\\', upperHex[c>>4], upperHex[c&15]), i+1
		}
	}
	return append(append(b, s[plain:]...), '"')
}

// AppendName appends a name, in quotes unless it is a bare identifier.
func AppendName(b []byte, name string) []byte {
	bare := name != ""
	for i := 0; bare && i < len(name); i++ {
		c := name[i]
		bare = c|0x20-'a' < 26 || c == '_' || i > 0 && (c-'0' < 10 || c == '.' || c == '$')
	}
	if bare {
		return append(b, name...)
	}
	return AppendString(b, name)
}

// AppendInt appends v, an integer of type t, without the type.
func AppendInt(b []byte, v int64, t *Type) []byte {
	switch {
	case t == I1:
		return strconv.AppendBool(b, v != 0)
	case t.Sign == Unsigned:
		return strconv.AppendUint(b, uint64(v), 10)
	}
	return strconv.AppendInt(b, v, 10)
}

func appendTypeSuffix(b []byte, t *Type) []byte { return append(append(b, " : "...), t.text...) }

// AppendTo implements Attr.
func (a StringAttr) AppendTo(b []byte) []byte { return AppendString(b, string(a)) }

// AppendTo implements Attr.
func (a BoolAttr) AppendTo(b []byte) []byte { return strconv.AppendBool(b, bool(a)) }

// AppendTo implements Attr.
func (UnitAttr) AppendTo(b []byte) []byte { return append(b, "unit"...) }

// AppendTo implements Attr.
func (a TypeAttr) AppendTo(b []byte) []byte { return append(b, a.Type.text...) }

// AppendTo implements Attr.
func (a SymbolAttr) AppendTo(b []byte) []byte { return AppendName(append(b, '@'), string(a)) }

// AppendTo implements Attr.
func (a OpaqueAttr) AppendTo(b []byte) []byte { return append(b, a...) }

// AppendTo implements Attr.
func (a EnumAttr) AppendTo(b []byte) []byte {
	b = append(append(append(b, '#'), a.Dialect...), '<')
	return append(append(append(append(b, a.Name...), ' '), a.Value...), '>')
}

// AppendTo implements Attr.
func (a IntAttr) AppendTo(b []byte) []byte {
	if b = AppendInt(b, a.Value, a.Type); a.Type == I1 {
		return b
	}
	return appendTypeSuffix(b, a.Type)
}

// AppendTo implements Attr.
func (a FloatAttr) AppendTo(b []byte) []byte {
	return appendTypeSuffix(AppendFloat(b, a.Value, a.Type), a.Type)
}

// AppendTo implements Attr.
func (a ArrayAttr) AppendTo(b []byte) []byte { return Spelling(nil).appendArray(b, a) }

// AppendTo implements Attr.
func (d Dict) AppendTo(b []byte) []byte { return Spelling(nil).AppendDict(b, d) }

// AppendTo implements Attr.
func (a DenseArrayAttr) AppendTo(b []byte) []byte {
	b = append(append(b, "array<"...), a.Elem.text...)
	if len(a.Ints)+len(a.Floats) > 0 {
		b = a.AppendElements(append(b, ": "...))
	}
	return append(b, '>')
}

// AppendElements appends the elements with commas between them.
func (a DenseArrayAttr) AppendElements(b []byte) []byte {
	for i, v := range a.Ints {
		b = AppendInt(appendComma(b, i), v, a.Elem)
	}
	for i, v := range a.Floats {
		b = AppendFloat(appendComma(b, i), v, a.Elem)
	}
	return b
}

// AppendInts appends a list of integers in square brackets.
func AppendInts(b []byte, list []int) []byte {
	b = append(b, '[')
	for i, n := range list {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = strconv.AppendInt(b, int64(n), 10)
	}
	return append(b, ']')
}
