package irparse

import (
	"math"
	"math/big"
	"strconv"

	"github.com/assay/assay/ir"
)

// number is a literal whose type is not known yet.
type number struct {
	at       int    // with the sign
	digits   string // without it
	negative bool
	form     numberForm
	long     bool   // too many digits for mantissa
	mantissa uint64 // the digits, without the point
	exp      int
}

type numberForm uint8

const (
	decimalForm numberForm = iota
	hexForm
	floatForm
)

// number reads a literal into n, which is too big to return cheaply.
func (p *parser) number(n *number) {
	c := p.Peek()
	n.at, n.negative, n.form, n.exp = p.pos, c == '-', decimalForm, 0
	if n.negative {
		if p.pos++; !isDigit(p.byteAt(p.pos)) {
			p.Peek()
		}
	}
	text, start := p.text, p.pos
	i, m := start, uint64(0)
	for ; i < len(text) && isDigit(text[i]); i++ {
		m = m*10 + uint64(text[i]-'0')
	}
	count := i - start
	switch next := p.byteAt(i); {
	case count == 0:
		p.Failf("expected constant integer or floating point value")
	case next == '.':
		point := i + 1
		for i = point; i < len(text) && isDigit(text[i]); i++ {
			m = m*10 + uint64(text[i]-'0')
		}
		n.form, n.exp, count = floatForm, point-i, count+i-point
		i = p.exponent(n, i)
	case next == 'x' && count == 1 && m == 0 && isHexDigit(p.byteAt(i+1)):
		for i++; i < len(text) && isHexDigit(text[i]); i++ {
			m = m<<4 | uint64(hexValue(text[i]))
		}
		n.form, count = hexForm, i-start+1 // 16 digits count as 19
	}
	n.digits, n.mantissa, n.long, p.pos = text[start:i], m, count > 19, i
}

// exponent reads the e+12 at i, if there is one, and returns its end.
func (p *parser) exponent(n *number, i int) int {
	if p.byteAt(i)|0x20 != 'e' {
		return i
	}
	end, sign, exp := i+1, 1, 0
	switch p.byteAt(end) {
	case '-':
		end, sign = end+1, -1
	case '+':
		end++
	}
	if !isDigit(p.byteAt(end)) {
		return i
	}
	for ; isDigit(p.byteAt(end)); end++ {
		exp = min(exp*10+int(p.text[end]-'0'), 1<<20)
	}
	n.exp += sign * exp
	return end
}

// float returns the magnitude of a decimal literal.
func (n *number) float() float64 {
	// Both operands are exact here, so the one rounding is the right one.
	if !n.long && n.mantissa < 1<<53 && -22 <= n.exp && n.exp <= 22 {
		if n.exp < 0 {
			return float64(int64(n.mantissa)) / math.Pow10(-n.exp)
		}
		return float64(int64(n.mantissa)) * math.Pow10(n.exp)
	}
	x, _ := strconv.ParseFloat(n.digits, 64) // out of range is infinity, as in MLIR
	return x
}

// floatBits returns n as the bits of the float type t.
func (p *parser) floatBits(n *number, t *ir.Type) uint64 {
	switch {
	case n.form == floatForm && n.negative:
		return ir.FloatBits(-n.float(), t)
	case n.form == floatForm:
		return ir.FloatBits(n.float(), t)
	case n.form == decimalForm:
		p.FailAt(n.at, "unexpected decimal integer literal for a floating point value; add a trailing dot to make the literal a float")
	case n.negative:
		p.FailAt(n.at, "hexadecimal float literal should not have a leading minus")
	case t.Width > 64:
		return math.Float64bits(p.wideFloat(n, t))
	}
	bits, fits := p.magnitude(n)
	if !fits || t.Width < 64 && bits>>t.Width != 0 {
		p.FailAt(n.at, "hexadecimal float constant out of range for type")
	}
	return bits
}

// wideFloat reads the bits of an f80 or an f128, whose values are held as f64.
func (p *parser) wideFloat(n *number, t *ir.Type) float64 {
	bits, below := p.bigMagnitude(n), uint(t.Width-16)
	top := new(big.Int).Rsh(bits, below).Uint64()
	spare := 112 - 52
	if t.Width == 80 {
		spare = 63 - 52
	}
	fraction := new(big.Int).Rsh(bits, uint(spare))
	exp := int(top&0x7FFF) - 16383 + 1023
	switch top & 0x7FFF {
	case 0x7FFF:
		exp = 0x7FF
	case 0:
		exp = 0
	}
	if bits.BitLen() > t.Width || bits.Sign() != 0 && (int(bits.TrailingZeroBits()) < spare || exp < 0 || exp > 0x7FF) {
		p.FailAt(n.at, "a value of type %v must be one that f64 can hold", t)
	}
	return math.Float64frombits(top>>15<<63 | uint64(exp)<<52 | fraction.And(fraction, big.NewInt(1<<52-1)).Uint64())
}

func (p *parser) magnitude(n *number) (m uint64, fits bool) {
	if !n.long {
		return n.mantissa, true
	}
	wide := p.bigMagnitude(n)
	return wide.Uint64(), wide.IsUint64()
}

func (p *parser) bigMagnitude(n *number) *big.Int {
	if len(n.digits) > MaxIntWidth {
		p.FailAt(n.at, "integer constant out of range for attribute")
	}
	digits, base := n.digits, 10
	if n.form == hexForm {
		digits, base = digits[2:], 16
	}
	wide, _ := new(big.Int).SetString(digits, base)
	return wide
}

func (p *parser) checkInteger(n *number, t *ir.Type) {
	switch {
	case n.form == floatForm:
		p.FailAt(n.at, "floating point value not valid for specified type")
	case n.negative && t.Sign == ir.Unsigned:
		p.FailAt(n.at, "negative integer literal not valid for unsigned integer type")
	case t.Width > MaxIntWidth:
		p.FailAt(n.at, "integers wider than %d bits cannot have values", MaxIntWidth)
	}
}

// integer returns n as a value of the integer type t, which is at most 64 bits wide.
func (p *parser) integer(n *number, t *ir.Type) int64 {
	p.checkInteger(n, t)
	m, fits := p.magnitude(n)
	spare := 64 - t.Width
	limit := uint64(math.MaxUint64) >> spare
	if n.negative {
		limit = limit/2 + 1
	} else if t.Sign == ir.Signed || t == ir.Index {
		limit /= 2
	}
	if !fits || m > limit {
		p.FailAt(n.at, "integer constant out of range for attribute")
	}
	if n.negative {
		m = -m
	}
	return extend(m, t)
}

// extend widens the bits of an integer of type t to 64, as kernels store them.
func extend(bits uint64, t *ir.Type) int64 {
	spare := 64 - t.Width
	if t == ir.I1 || t.Sign == ir.Unsigned || t.DType.IsUnsigned() {
		return int64(bits << spare >> spare)
	}
	return int64(bits<<spare) >> spare
}

// bigInteger is integer for the wider types.
func (p *parser) bigInteger(n *number, t *ir.Type) *big.Int {
	p.checkInteger(n, t)
	v := p.bigMagnitude(n)
	if n.negative {
		v.Neg(v)
	}
	wrapped := ir.WrapBig(v, t)
	if v.BitLen() > t.Width || (n.negative || t.Sign == ir.Signed) && wrapped.Cmp(v) != 0 {
		p.FailAt(n.at, "integer constant out of range for attribute")
	}
	return wrapped
}

// numberAttr gives n a type.
func (p *parser) numberAttr(n *number, t *ir.Type) ir.Attr {
	switch {
	case t.Kind == ir.KindFloat:
		return ir.FloatAttr{Type: t, Value: ir.FloatFromBits(p.floatBits(n, t), t)}
	case t.Kind != ir.KindInt && t != ir.Index:
		p.checkInteger(n, ir.I64)
		p.FailAt(n.at, "integer literal not valid for specified type")
	case t == ir.I1:
		return ir.BoolAttr(p.integer(n, t) != 0)
	case t.Width > 64:
		return ir.BigIntAttr{Type: t, Value: p.bigInteger(n, t)}
	}
	return ir.IntAttr{Type: t, Value: p.integer(n, t)}
}

func (p *parser) Int() int {
	if c := p.Peek(); c != '-' && !isDigit(c) {
		p.Failf("expected integer value")
	}
	var n number
	if p.number(&n); n.form == floatForm {
		p.FailAt(n.at, "expected integer value")
	}
	return int(p.integer(&n, ir.Index))
}

func (p *parser) Ints() []int {
	list := []int{}
	p.List("[", "]", func() { list = append(list, p.Int()) })
	return list
}

func (p *parser) Float() float64 {
	var n number
	p.number(&n)
	return math.Float64frombits(p.floatBits(&n, ir.F64))
}
