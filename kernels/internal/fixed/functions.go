package fixed

import (
	"math"
	"math/bits"
)

// Width is the number of bits, 16 or 32, in a fixed-point number. Unless a
// function says otherwise, its numbers are fractions: all bits but the sign follow the point.
type Width int32

// The widths.
const (
	Narrow Width = 16
	Wide   Width = 32
)

// one is the nearest that a fraction comes to 1.
func (w Width) one() int32 { return int32(int64(1)<<(w-1) - 1) }

func (w Width) saturate(x int64) int32 {
	return int32(min(max(x, -int64(w.one())-1), int64(w.one())))
}

// Mul multiplies two fractions. Halves round up.
func (w Width) Mul(a, b int32) int32 { return w.saturate((int64(a)*int64(b) + 1<<(w-2)) >> (w - 1)) }

// Shift multiplies by 2^n, and saturates.
func (w Width) Shift(x, n int32) int32 { return w.saturate(int64(x) << min(n, 31)) }

// fraction rounds x, first to 32 bits.
func (w Width) fraction(x float64) int32 {
	return RoundShift(int32(math.Round(x*(1<<31))), int32(32-w))
}

// Exp returns e^x for an x that is not positive and has so many bits before the point.
func (w Width) Exp(x, intBits int32) int32 {
	point := int32(w) - 1 - intBits
	if x == 0 {
		return w.one()
	}
	if intBits > 5 && x < -1<<(point+5) {
		return 0
	}
	// x is a whole number of quarters and a rest in [-1/4, 0), which a Taylor series about -1/8 covers.
	quarter := int32(1) << (point - 2)
	rest := x&(quarter-1) - quarter
	t := w.Shift(rest, intBits) + 1<<(w-4)
	t2 := w.Mul(t, t)
	series := t + RoundShift(w.Mul(RoundShift(w.Mul(t2, t2), 2)+w.Mul(t2, t), w.fraction(1.0/3))+t2, 1)
	centre := w.fraction(0.8824969025845955) // e^(-1/8)
	y := w.saturate(int64(centre) + int64(w.Mul(centre, series)))
	for bit, factor := range expOfQuarters[:min(intBits+2, 7)] {
		if (rest-x)>>(point-2+int32(bit))&1 != 0 {
			y = w.Mul(y, w.fraction(factor))
		}
	}
	return y
}

// expOfQuarters is e^(-2^i / 4).
var expOfQuarters = [...]float64{
	0.7788007830714049, 0.6065306597126334, 0.36787944117144233, 0.1353352832366127,
	0.01831563888873418, 0.00033546262790251185, 1.1253517471925912e-07,
}

// twoOverOnePlus returns 2/(1+x), with two bits before the point, by three of Newton's steps.
func (w Width) twoOverOnePlus(x int32) int32 {
	half := int32((int64(x) + int64(w.one()) + 1) / 2)
	y := w.fraction(12.0/17) + w.Mul(half, w.fraction(-8.0/17))
	for range 3 {
		y += w.Shift(w.Mul(y, 1<<(w-3)-w.Mul(half, y)), 2)
	}
	return y
}

// OneOverOnePlus returns 1/(1+x) for an x that is not negative.
func (w Width) OneOverOnePlus(x int32) int32 { return w.Shift(w.twoOverOnePlus(x), 1) }

// Logistic returns 1/(1+e^-x) for an x that has so many bits before the point.
func (w Width) Logistic(x, intBits int32) int32 {
	switch {
	case x > 0:
		return w.OneOverOnePlus(w.Exp(-x, intBits))
	case x < 0:
		return w.one() - w.OneOverOnePlus(w.Exp(x, intBits))
	}
	return 1 << (w - 2)
}

// Tanh returns the hyperbolic tangent of an x that has so many bits before the point.
func (w Width) Tanh(x, intBits int32) int32 {
	switch {
	case x > 0:
		return -w.Tanh(-x, intBits)
	case x < 0:
		return -w.Shift(w.twoOverOnePlus(w.Exp(x, intBits+1))-1<<(w-3), 2)
	}
	return 0
}

// InvSqrt returns 1/sqrt(x), by five of Newton's steps. For an x below 2 it is 1.
func InvSqrt(x int32) Multiplier {
	if x <= 1 {
		return Multiplier{math.MaxInt32, 0}
	}
	// Powers of four bring x into [2^27, 2^29).
	fours := int32(bits.LeadingZeros32(uint32(x))-1)/2 - 1
	if fours < 0 {
		x >>= 2
	} else {
		x <<= 2 * fours
	}
	half, y := RoundShift(x>>1, 1), int32(1<<28)
	for range 5 {
		y = Wide.Shift(Mul(3<<27, y)-Mul(half, Wide.Shift(Mul(Mul(y, y), y), 6)), 3)
	}
	y = Mul(y, Wide.fraction(math.Sqrt2/2))
	return Multiplier{y << max(fours-11, 0), min(fours-11, 0)}
}

// Shifted returns m * 2^n.
func (m Multiplier) Shifted(n int32) Multiplier { return Multiplier{m.Mantissa, m.Shift + n} }
