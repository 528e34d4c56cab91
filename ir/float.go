package ir

import (
	"math"

	"github.com/assay/assay/tensor"
)

// floatFormat is how a float type lays out its bits.
type floatFormat struct {
	name            string
	width           int
	expBits, stored int // stored is the bits of the fraction
	bias            int
	specials        specials
}

// specials says which encodings are not finite numbers.
type specials uint8

const (
	ieee         specials = iota // the top exponent holds infinities and NaNs
	nanAllOnes                   // no infinity; one NaN of each sign
	nanMinusZero                 // no infinity; NaN takes the place of -0
	allFinite
)

var floatFormats = [...]floatFormat{
	{"f32", 32, 8, 23, 127, ieee},
	{"f64", 64, 11, 52, 1023, ieee},
	{"f16", 16, 5, 10, 15, ieee},
	{"bf16", 16, 8, 7, 127, ieee},
	{"tf32", 19, 8, 10, 127, ieee},
	{"f80", 80, 15, 63, 16383, ieee},
	{"f128", 128, 15, 112, 16383, ieee},
	{"f8E5M2", 8, 5, 2, 15, ieee},
	{"f8E4M3", 8, 4, 3, 7, ieee},
	{"f8E3M4", 8, 3, 4, 3, ieee},
	{"f8E4M3FN", 8, 4, 3, 7, nanAllOnes},
	{"f8E8M0FNU", 8, 8, 0, 127, nanAllOnes},
	{"f8E5M2FNUZ", 8, 5, 2, 16, nanMinusZero},
	{"f8E4M3FNUZ", 8, 4, 3, 8, nanMinusZero},
	{"f8E4M3B11FNUZ", 8, 4, 3, 11, nanMinusZero},
	{"f6E2M3FN", 6, 2, 3, 1, allFinite},
	{"f6E3M2FN", 6, 3, 2, 3, allFinite},
	{"f4E2M1FN", 4, 2, 1, 1, allFinite},
}

func formatNamed(name string) *floatFormat {
	for i := range floatFormats {
		if floatFormats[i].name == name {
			return &floatFormats[i]
		}
	}
	return nil
}

func (t *Type) format() *floatFormat {
	if t == F32 {
		return &floatFormats[0]
	}
	return formatNamed(t.text)
}

// FloatNamed returns the float type that MLIR spells so, such as f8E4M3FN, or nil.
func FloatNamed(name string) *Type {
	for _, t := range [...]*Type{F32, F64, F16, BF16} {
		if t.text == name {
			return t
		}
	}
	f := formatNamed(name)
	if f == nil {
		return nil
	}
	return Spelt(f.name, Type{Kind: KindFloat, Width: f.width, Class: IsOtherFloat})
}

// FloatBits returns the encoding of x, rounded to the float type t. Values of
// the types wider than f64 are held as f64.
func FloatBits(x float64, t *Type) uint64 {
	if t == F32 && x == x {
		return uint64(math.Float32bits(float32(x)))
	}
	return t.format().encode(x)
}

// FloatFromBits is the inverse of [FloatBits]. A NaN keeps its payload.
func FloatFromBits(bits uint64, t *Type) float64 {
	if x := math.Float32frombits(uint32(bits)); t == F32 && x == x {
		return float64(x)
	}
	return t.format().decode(bits)
}

func (f *floatFormat) encode(x float64) uint64 {
	if f.width >= 64 {
		return math.Float64bits(x)
	}
	signBit := uint64(1) << (f.expBits + f.stored)
	sign := math.Float64bits(x) >> 63 * signBit
	topExponent := signBit - 1<<f.stored
	var magnitude uint64
	switch {
	case x != x && f.specials == ieee:
		payload := math.Float64bits(x) >> (52 - f.stored) & (1<<f.stored - 1)
		return sign | topExponent | max(payload, 1)
	case x != x || math.IsInf(x, 0):
		magnitude = signBit
	case f.stored == 0: // only powers of two, with no sign and no zero
		fraction, exp := math.Frexp(x)
		if x <= 0 {
			return 0
		}
		return uint64(min(max(exp-2+int(math.Round(2*fraction))+f.bias, 0), 255))
	case x != 0:
		exp := max(math.Ilogb(x), 1-f.bias)
		units := math.RoundToEven(math.Ldexp(math.Abs(x), f.stored-exp))
		magnitude = uint64(exp+f.bias-1)<<f.stored + uint64(units)
	}
	switch {
	case f.specials == ieee:
		magnitude = min(magnitude, topExponent)
	case f.specials != nanMinusZero:
		magnitude = min(magnitude, signBit-1)
	case magnitude >= signBit:
		return signBit
	case magnitude == 0:
		return 0
	}
	return sign | magnitude
}

func (f *floatFormat) decode(bits uint64) float64 {
	if f.width >= 64 {
		return math.Float64frombits(bits)
	}
	signBit := uint64(1) << (f.expBits + f.stored)
	magnitude, fraction := bits&(signBit-1), bits&(1<<f.stored-1)
	exp := int(magnitude >> f.stored)
	var x float64
	switch {
	case f.specials == ieee && exp == 1<<f.expBits-1:
		x = math.Float64frombits(0x7FF<<52 | fraction<<(52-f.stored))
	case f.specials == nanAllOnes && magnitude == signBit-1, f.specials == nanMinusZero && bits == signBit:
		x = math.NaN()
	case exp == 0 && f.stored > 0:
		x = math.Ldexp(float64(fraction), 1-f.bias-f.stored)
	default:
		x = math.Ldexp(float64(fraction|1<<f.stored), exp-f.bias-f.stored)
	}
	if bits&signBit != 0 {
		x = math.Copysign(x, -1)
	}
	return x
}

// ElementSize returns how many of a [DenseAttr]'s Bytes an element of type t takes; 0 if it is no number.
func ElementSize(t *Type) int {
	switch {
	case t.Kind == KindComplex:
		return 2 * ElementSize(t.Elem)
	case t.DType != tensor.Invalid && t.DType != tensor.String:
		return t.DType.Size()
	case t.Kind == KindInt:
		return (t.Width + 7) / 8
	case t.Kind != KindFloat:
		return 0
	case t.Width <= 8:
		return 1
	case t.Width <= 32:
		return 4
	}
	return 8
}
