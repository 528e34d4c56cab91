package flatbuf

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Load reads the scalar at the start of b, as [ScalarValue] takes it.
func (k Kind) Load(b []byte) uint64 {
	switch k {
	case Bool, Uint8:
		return uint64(b[0])
	case Int8:
		return uint64(int8(b[0]))
	case Uint16:
		return uint64(binary.LittleEndian.Uint16(b))
	case Int16:
		return uint64(int16(binary.LittleEndian.Uint16(b)))
	case Uint32, Float32:
		return uint64(binary.LittleEndian.Uint32(b))
	case Int32:
		return uint64(int32(binary.LittleEndian.Uint32(b)))
	}
	return binary.LittleEndian.Uint64(b)
}

// Append adds a scalar to a vector's bytes.
func (k Kind) Append(b []byte, bits uint64) []byte {
	return binary.LittleEndian.AppendUint64(b, bits)[:len(b)+k.Size()]
}

// Float returns the number that a scalar's bits stand for.
func (k Kind) Float(bits uint64) float64 {
	switch {
	case k == Float32:
		return float64(math.Float32frombits(uint32(bits)))
	case k == Float64:
		return math.Float64frombits(bits)
	case k.IsSigned():
		return float64(int64(bits))
	}
	return float64(bits)
}

// floatMasks returns the sign bit of a float, the bits of infinity, and those of the usual NaN.
func (k Kind) floatMasks() (sign, inf, nan uint64) {
	if k == Float32 {
		return 1 << 31, 0xFF << 23, 0x1FF << 22
	}
	return 1 << 63, 0x7FF << 52, 0xFFF << 51
}

// Format returns a scalar as JSON shows it, without quotes.
func (t Type) Format(bits uint64) string {
	return strings.Trim(string(t.appendJSON(nil, bits)), `"`)
}

func (t *Type) appendJSON(b []byte, bits uint64) []byte {
	if t.Enum != nil {
		if name := t.Enum.spell(int64(bits)); name != "" {
			return append(append(append(b, '"'), name...), '"')
		}
	}
	if !t.Kind.IsFloat() {
		return t.Kind.appendInt(b, bits)
	}
	sign, inf, nan := t.Kind.floatMasks()
	size := bits &^ sign
	if size < inf {
		start := len(b)
		b = strconv.AppendFloat(b, t.Kind.Float(bits), 'g', -1, 8*t.Kind.Size())
		if !bytes.ContainsAny(b[start:], ".e") {
			b = append(b, ".0"...)
		}
		return b
	}
	if b = append(b, '"'); bits&sign != 0 {
		b = append(b, '-')
	}
	switch size {
	case inf:
		return append(b, `inf"`...)
	case nan:
		return append(b, `nan"`...)
	}
	return fmt.Appendf(b, `nan(%#x)"`, size&^inf)
}

func (k Kind) appendInt(b []byte, bits uint64) []byte {
	switch {
	case k == Bool && bits <= 1:
		return strconv.AppendBool(b, bits == 1)
	case k.IsSigned():
		return strconv.AppendInt(b, int64(bits), 10)
	}
	return strconv.AppendUint(b, bits, 10)
}

// appendFixed writes a float as FlatBuffers' own tools do: six decimals, or twelve for a double.
func (k Kind) appendFixed(b []byte, bits uint64) []byte {
	if sign, inf, _ := k.floatMasks(); bits&^sign >= inf {
		if bits&sign != 0 {
			b = append(b, '-')
		}
		if bits&^sign == inf {
			return append(b, "inf"...)
		}
		return append(b, "nan"...)
	}
	b = strconv.AppendFloat(b, k.Float(bits), 'f', k.Size()*3/2, 64)
	for b[len(b)-1] == '0' && b[len(b)-2] != '.' {
		b = b[:len(b)-1]
	}
	return b
}

// AsFlatcPrints returns what is left of a float once flatc has written it as JSON.
func (k Kind) AsFlatcPrints(bits uint64) uint64 {
	rounded, _ := k.parseFloat(string(k.appendFixed(nil, bits)))
	return rounded
}

// hash returns the number that a string stands for in a field marked hash: FNV, with FlatBuffers' own 64-bit basis.
func (f *Field) hash(text string) uint64 {
	h, prime := uint64(0x811C9DC5), uint64(0x01000193)
	if f.Kind.Size() == 8 {
		h, prime = 0xCBF29CE484222645, 0x100000001B3
	}
	for _, c := range []byte(text) {
		if strings.HasPrefix(f.Hash, "fnv1a") {
			h = (h ^ uint64(c)) * prime
		} else {
			h = h*prime ^ uint64(c)
		}
	}
	if f.Kind.Size() == 2 {
		h ^= h >> 16
	}
	return f.Kind.Load(f.Kind.Append(nil, h))
}

// spell returns the name of a value, or the names of its flags, or "".
func (e *Enum) spell(v int64) string {
	if m := e.ByValue(v); m != nil {
		return m.Name
	}
	var names []string
	for _, m := range e.Values {
		if e.Flags && v&m.Value != 0 {
			names, v = append(names, m.Name), v&^m.Value
		}
	}
	if v != 0 {
		return ""
	}
	return strings.Join(names, " ")
}

// parseScalar reads a number, a bool or the names of an enum.
func (t *Type) parseScalar(text string) (uint64, error) {
	text = strings.TrimSpace(text)
	if t.Kind.IsFloat() {
		return t.Kind.parseFloat(text)
	}
	switch {
	case text == "true":
		return 1, nil
	case text == "false":
		return 0, nil
	case t.Enum == nil || text == "" || !isLetter(text[0]):
		return t.Kind.parseInt(text)
	}
	var bits uint64
	for name := range strings.FieldsSeq(text) {
		m := t.Enum.ByName(name[strings.LastIndexByte(name, '.')+1:])
		if m == nil || name != text && !t.Enum.Flags {
			return 0, fmt.Errorf("%s has no value %q", t.Enum.Name, text)
		}
		bits |= uint64(m.Value)
	}
	return bits, nil
}

func (k Kind) parseInt(text string) (uint64, error) {
	base := 10
	if strings.ContainsAny(text, "xX") {
		base = 0
	}
	var bits uint64
	var err error
	if k.IsSigned() {
		var v int64
		v, err = strconv.ParseInt(text, base, 8*k.Size())
		bits = uint64(v)
	} else {
		bits, err = strconv.ParseUint(strings.TrimPrefix(text, "+"), base, 8*k.Size())
	}
	if err != nil {
		return 0, fmt.Errorf("%.40q does not fit the type %v", text, k)
	}
	return bits, nil
}

func (k Kind) parseFloat(text string) (uint64, error) {
	sign, inf, nan := k.floatMasks()
	if !strings.HasPrefix(text, "-") {
		sign = 0
	}
	if rest, ok := strings.CutPrefix(strings.ToLower(strings.TrimLeft(text, "+-")), "nan"); ok {
		if rest == "" {
			return sign | nan, nil
		}
		if payload, err := strconv.ParseUint(strings.Trim(rest, "()"), 0, 64); err == nil && payload != 0 && payload < inf&-inf {
			return sign | inf | payload, nil
		}
	}
	x, err := strconv.ParseFloat(text, 8*k.Size())
	switch {
	case err != nil:
		return 0, fmt.Errorf("%.40q does not fit the type %v", text, k)
	case k == Float32:
		return uint64(math.Float32bits(float32(x))), nil
	}
	return math.Float64bits(x), nil
}
