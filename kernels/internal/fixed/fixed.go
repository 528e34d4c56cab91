// Package fixed is the fixed-point arithmetic of TFLite's integer kernels,
// whose roundings decide the last step of every quantized result.
package fixed

import "math"

// Multiplier is a real number as Mantissa * 2^(Shift-31), with Mantissa in [2^30, 2^31).
type Multiplier struct{ Mantissa, Shift int32 }

// NewMultiplier rounds x to a Multiplier.
func NewMultiplier(x float64) Multiplier {
	fraction, shift := math.Frexp(x)
	mantissa := int64(math.Round(fraction * (1 << 31)))
	if mantissa == 1<<31 {
		mantissa, shift = 1<<30, shift+1
	}
	if shift < -31 {
		return Multiplier{}
	}
	return Multiplier{int32(mantissa), int32(shift)}
}

// Apply returns x*m, rounded once after the multiplication and again after the shift.
func (m Multiplier) Apply(x int32) int32 {
	return RoundShift(Mul(x<<max(m.Shift, 0), m.Mantissa), max(-m.Shift, 0))
}

// ApplyWide is Apply for 64-bit sums, which keeps 16 bits of the mantissa and rounds once.
func (m Multiplier) ApplyWide(x int64) int32 {
	shift := max(15-m.Shift, 1)
	return int32((x*int64(m.NarrowMantissa()) + 1<<(shift-1)) >> shift)
}

// NarrowMantissa is the mantissa as a fraction of 16 bits.
func (m Multiplier) NarrowMantissa() int32 { return Narrow.saturate((int64(m.Mantissa) + 1<<15) >> 16) }

// Mul multiplies two fractions of 31 bits. Halves round up, and -1 * -1 saturates.
func Mul(a, b int32) int32 {
	return int32(min((int64(a)*int64(b)+1<<30)>>31, math.MaxInt32))
}

// RoundShift divides by 2^n. Halves round away from zero.
func RoundShift(x, n int32) int32 {
	if n <= 0 {
		return x
	}
	n = min(n, 62)
	return int32((int64(x) + 1<<(n-1) + int64(x>>31)) >> n)
}

// RoundDiv divides by a positive n. Halves round away from zero.
func RoundDiv(x, n int64) int64 {
	sign := x >> 63
	return (x + ((n/2 ^ sign) - sign)) / n
}
