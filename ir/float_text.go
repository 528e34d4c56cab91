package ir

import (
	"bytes"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// AppendFloat appends x, a number of type t, as MLIR prints it: with six digits
// if those identify it, else with all the digits that t may need, or else in hexadecimal.
func AppendFloat(b []byte, x float64, t *Type) []byte {
	b, _ = appendFloat(b, x, t)
	return b
}

func appendFloat(b []byte, x float64, t *Type) (_ []byte, hex bool) {
	start := len(b)
	if math.Signbit(x) {
		b = append(b, '-')
	}
	if x == 0 {
		return append(b, "0.000000e+00"...), false
	}
	if size := math.Abs(x); size <= math.MaxFloat64 {
		var room [48]byte
		f, exact := t.format(), expand(size)
		digits, exp := exact.digits(room[:0], 6)
		if f.reads(digits, exp, size) {
			return appendSixDigits(b, digits, exp), false
		}
		precision := 2 + (f.stored+1)*59/196
		digits, exp = exact.digits(room[:0], precision)
		// Without a point, the digits would be read back as an integer.
		if whole := exp >= 0 && exp <= 3 && len(digits)+exp <= precision; !whole {
			return appendAllDigits(b, digits, exp), false
		}
	}
	b = append(b[:start], "0x"...)
	if t.Width > 64 {
		return appendUpper(b, wideBits(x, t.format()).Append(nil, 16)), true
	}
	var room [16]byte
	return appendUpper(b, strconv.AppendUint(room[:0], FloatBits(x, t), 16)), true
}

func appendUpper(b, hex []byte) []byte { return append(b, bytes.ToUpper(hex)...) }

// wideBits encodes x, which is normal or not finite, as an f80 or an f128.
func wideBits(x float64, f *floatFormat) *big.Int {
	raw := math.Float64bits(x)
	exp := min(math.Ilogb(x), f.bias+1) + f.bias
	n := big.NewInt(int64(raw>>63)<<f.expBits | int64(exp))
	if f.width == 80 { // its leading one is stored
		n.SetBit(n.Lsh(n, 1), 0, 1)
	}
	n.Or(n.Lsh(n, 52), big.NewInt(int64(raw&(1<<52-1))))
	return n.Lsh(n, uint(f.stored-52))
}

// reads reports whether digits × 10^exp, read as this format, gives x.
func (f *floatFormat) reads(digits []byte, exp int, x float64) bool {
	n := 0
	for _, d := range digits {
		n = n*10 + int(d-'0')
	}
	var y float64
	switch {
	case f.width > 64:
		wide, _, _ := big.ParseFloat(strconv.Itoa(n)+"e"+strconv.Itoa(exp), 10, uint(f.stored+1), big.ToNearestEven)
		return wide.Cmp(big.NewFloat(x)) == 0
	case -22 <= exp && exp < 0:
		y = float64(n) / math.Pow10(-exp)
	case 0 <= exp && exp <= 22:
		y = float64(n) * math.Pow10(exp)
	default:
		y, _ = strconv.ParseFloat(strconv.Itoa(n)+"e"+strconv.Itoa(exp), 64)
	}
	if f.width == 32 {
		return float64(float32(y)) == x
	}
	return f.decode(f.encode(y)) == x
}

// expansion is a positive number, odd × 2^twos, and the size of the integer
// that its whole decimal expansion spells.
type expansion struct {
	odd    uint64
	twos   int
	bitLen int
}

func expand(x float64) expansion {
	fraction, exp := math.Frexp(x)
	m := uint64(int64(fraction * (1 << 53)))
	zeros := bits.TrailingZeros64(m)
	e := expansion{odd: m >> zeros, twos: exp - 53 + zeros, bitLen: exp}
	if e.twos >= 0 {
		return e
	}
	if places := -e.twos; places < 290 {
		// The rounded product has the right length unless it lies beside a power of two.
		near, length := math.Frexp(float64(int64(e.odd)) * math.Pow10(places))
		if e.bitLen = length - places; 0.5+1e-12 < near && near < 1-1e-12 {
			return e
		}
	}
	e.bitLen = e.scaledBig(-e.twos).BitLen()
	return e
}

// scaledBig returns the whole part of the number times 10^power.
func (e expansion) scaledBig(power int) *big.Int {
	n := new(big.Int).SetUint64(e.odd)
	n.Lsh(n, uint(max(e.twos, 0)))
	ten := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(power, -power))), nil)
	if power >= 0 {
		n.Mul(n, ten)
	} else {
		n.Quo(n, ten)
	}
	return n.Rsh(n, uint(max(-e.twos, 0)))
}

// appendScaled appends the digits of scaledBig, in machine words where they suffice.
func (e expansion) appendScaled(b []byte, power int) []byte {
	if shift := -e.twos - power; 0 <= power && power <= 27 && 0 <= shift && shift < 64 {
		five := uint64(1)
		for square, n := uint64(5), power; n > 0; square, n = square*square, n>>1 {
			if n&1 != 0 {
				five *= square
			}
		}
		if hi, lo := bits.Mul64(e.odd, five); hi>>shift == 0 {
			return strconv.AppendUint(b, hi<<(64-shift)|lo>>shift, 10)
		}
	}
	if power <= 0 && power > -16 && e.twos >= 0 && e.bitLen <= 64 {
		return strconv.AppendUint(b, e.odd<<e.twos/uint64(math.Pow10(-power)), 10)
	}
	return append(b, e.scaledBig(power).String()...)
}

// digits returns at most precision digits, none a trailing zero, and their power of ten.
//
// They are not always the nearest. MLIR first cuts the expansion down by a count
// estimated from its bits, and rounds only what is still left over; so must we.
func (e expansion) digits(room []byte, precision int) ([]byte, int) {
	cut := max(e.bitLen-(precision*196+58)/59, 0) * 59 / 196
	exp := min(e.twos, 0) + cut
	d := e.appendScaled(room, -exp)
	drop, up := byte('0'), false
	if len(d) > precision {
		if up = d[precision] >= '5'; up {
			drop = '9'
		}
		d, exp = d[:precision], exp+len(d)-precision
	}
	for len(d) > 0 && d[len(d)-1] == drop {
		d, exp = d[:len(d)-1], exp+1
	}
	if len(d) == 0 {
		return append(d, '1'), exp
	}
	if up {
		d[len(d)-1]++
	}
	return d, exp
}

func appendSixDigits(b, digits []byte, exp int) []byte {
	b = append(append(append(b, digits[0], '.'), digits[1:]...), "000000e"[len(digits)-1:]...)
	return appendExponent(b, exp+len(digits)-1, true)
}

func appendAllDigits(b, digits []byte, exp int) []byte {
	switch whole := len(digits) + exp; {
	case exp >= 0 || whole < -2:
		b = append(append(b, digits[0], '.'), digits[1:]...)
		if len(digits) == 1 {
			b = append(b, '0')
		}
		return appendExponent(append(b, 'E'), whole-1, false)
	case whole > 0:
		return append(append(append(b, digits[:whole]...), '.'), digits[whole:]...)
	default:
		return append(append(b, "0.00"[:2-whole]...), digits...)
	}
}

func appendExponent(b []byte, exp int, pad bool) []byte {
	sign := byte('+')
	if exp < 0 {
		sign, exp = '-', -exp
	}
	if b = append(b, sign); pad && exp < 10 {
		b = append(b, '0')
	}
	return strconv.AppendInt(b, int64(exp), 10)
}
