package tensor

import (
	"math"

	"github.com/x448/float16"
)

// Float16 is an IEEE half-precision number.
type Float16 = float16.Float16

// BFloat16 is the upper half of a float32.
type BFloat16 uint16

// Float32 widens b, exactly.
func (b BFloat16) Float32() float32 { return math.Float32frombits(uint32(b) << 16) }

// ToFloat16 rounds x to the nearest half-precision number, ties to even.
func ToFloat16(x float64) Float16 { return float16.Fromfloat32(roundToOdd(x)) }

// ToBFloat16 rounds x to the nearest BFloat16, ties to even.
func ToBFloat16(x float64) BFloat16 {
	bits := math.Float32bits(roundToOdd(x))
	if x != x {
		return BFloat16(bits>>16 | 0x40)
	}
	return BFloat16((bits + 0x7FFF + bits>>16&1) >> 16)
}

// roundToOdd narrows x so that rounding the result again gives what rounding x
// once would: an inexact result is made odd, and so cannot pass for a tie.
func roundToOdd(x float64) float32 {
	f := float32(x)
	bits := math.Float32bits(f)
	switch {
	case float64(f) == x || x != x || bits&1 == 1:
		return f
	case math.Abs(float64(f)) > math.Abs(x):
		return math.Float32frombits(bits - 1)
	}
	return math.Float32frombits(bits + 1)
}
