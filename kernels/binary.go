package kernels

import (
	"math"
	"math/cmplx"
	"slices"
	"unsafe"

	"github.com/assay/assay/tensor"
)

// BinaryOp is a function that [Context.Binary] applies to pairs of elements.
type BinaryOp uint8

// The functions of two elements. Integers wrap.
const (
	Add BinaryOp = iota // of bools, Or
	Sub
	Mul    // of bools, And
	Div    // integers round toward zero, and a zero divisor is an error
	DivXLA // an integer over zero has all bits set
	TruncDiv
	FloorDiv
	FloorDivTFLite // a zero divisor is an error for floats too
	CeilDiv
	Rem      // has the dividend's sign
	RemXLA   // an integer modulo zero is itself
	FloorMod // has the divisor's sign
	Pow      // a negative integer exponent is an error
	PowXLA   // a negative integer exponent rounds toward zero
	Max      // NaN wins
	Min
	MaxTFLite // if either is NaN, the second
	MinTFLite
	MaxNum // NaN loses
	MinNum
	SquaredDifference
	Prelu // a where it is not negative, else a * b
	Atan2
	DivNoNaN // 0 where b is 0
	MulNoNaN // 0 where b is 0
	Xdivy    // 0 where a is 0
	Xlogy
	Xlog1py
	NextAfter
	Zeta
	Polygamma
	And // logical or bitwise
	Or
	Xor
	ShiftLeft  // the count is held below the width, as in TensorFlow
	ShiftRight // likewise; arithmetic for signed types
	// In XLA the count is unsigned, and may shift everything out.
	ShiftLeftXLA
	ShiftRightArithmetic
	ShiftRightLogical
)

// Binary applies op to the elements of a and b, which broadcast and have one type.
func (c *Context) Binary(op BinaryOp, a, b *tensor.Tensor) *tensor.Tensor {
	sameDType(a, b)
	if isHalf(a.DType) {
		if op == NextAfter {
			Unsupported("the next %v", a.DType)
		}
		return c.Cast(c.Binary(op, c.widen(a), c.widen(b)), a.DType)
	}
	out := c.New(a.DType, broadcastShape(a, b)...)
	if !binaryTiny(op, out, a, b) {
		c.zip(out, a, b, c.binaryLoop(op, a.DType, out.Len()))
	}
	return out
}

// BinaryClipped is [Context.Binary] and then [Context.Clip] in one pass, as TFLite's fused activations are.
func (c *Context) BinaryClipped(op BinaryOp, a, b *tensor.Tensor, lo, hi float64) *tensor.Tensor {
	switch d := a.DType; {
	case isHalf(d):
		return c.Clip(c.Binary(op, a, b), lo, hi)
	case d.IsComplex():
		return c.Binary(op, a, b)
	}
	sameDType(a, b)
	out := c.New(a.DType, broadcastShape(a, b)...)
	if binaryTiny(op, out, a, b) {
		loopsOf(a.DType).clip(out.Bytes, out.Bytes, lo, hi)
		return out
	}
	clipped := c.binaryFast(op, a.DType, out.Len(), lo, hi)
	if clipped == nil {
		loop, loops := c.binaryLoop(op, a.DType, 0), loopsOf(a.DType)
		clipped = func(dst, a, b []byte) {
			loop(dst, a, b)
			loops.clip(dst, dst, lo, hi)
		}
	}
	c.zip(out, a, b, clipped)
	return out
}

// binaryTiny computes a few real numbers, for which setting up [Context.zip] would take longer than
// the work. It declines unless each operand is whole, or b's shape ends the result's, as a bias's does.
func binaryTiny(op BinaryOp, out, a, b *tensor.Tensor) bool {
	size, run := len(out.Bytes), len(b.Bytes)
	if size == 0 || size > 64 || len(a.Bytes) != size || !out.DType.IsInt() && !out.DType.IsFloat() ||
		run != size && !slices.Equal(b.Shape, out.Shape[out.Rank()-b.Rank():]) {
		return false
	}
	loops := loopsOf(out.DType)
	for at := 0; at < size; at += run {
		if !loops.binary(op, out.Bytes[at:at+run], a.Bytes[at:at+run], b.Bytes) {
			return false
		}
	}
	return true
}

// binaryLoop returns the loop for op over equally long runs of up to n elements. Its dst may be its a.
func (c *Context) binaryLoop(op BinaryOp, d tensor.DType, n int) func(dst, a, b []byte) {
	if fast := c.binaryFast(op, d, n, math.Inf(-1), math.Inf(1)); fast != nil {
		return fast
	}
	var loop func(op BinaryOp, dst, a, b []byte) bool
	switch d {
	case tensor.C64:
		loop = binaryComplex[complex64]
	case tensor.C128:
		loop = binaryComplex[complex128]
	case tensor.Bool:
		op = logical(op)
		fallthrough
	default:
		loop = loopsOf(d).binary
	}
	return func(dst, a, b []byte) {
		if !loop(op, dst, a, b) {
			Unsupported("this operation on %v elements", d)
		}
	}
}

// logical returns what op does to bools, as a function of the bytes 0 and 1.
func logical(op BinaryOp) BinaryOp {
	switch op {
	case Add, Max, MaxTFLite, MaxNum, Or:
		return Or
	case Mul, Min, MinTFLite, MinNum, And:
		return And
	case Sub, Xor:
		return Xor
	}
	Unsupported("this operation on bool elements")
	return op
}

func binaryNumber[T number](op BinaryOp, dst, a, b []T) bool {
	a, b = a[:len(dst)], b[:len(dst)]
	switch op {
	case Add:
		for i := range dst {
			dst[i] = a[i] + b[i]
		}
	case Sub:
		for i := range dst {
			dst[i] = a[i] - b[i]
		}
	case Mul:
		for i := range dst {
			dst[i] = a[i] * b[i]
		}
	case Max:
		for i := range dst {
			dst[i] = max(a[i], b[i])
		}
	case Min:
		for i := range dst {
			dst[i] = min(a[i], b[i])
		}
	case MaxTFLite, MaxNum:
		for i, x := range a {
			if y := b[i]; x == x && y == y {
				dst[i] = max(x, y)
			} else {
				dst[i] = besideNaN(x, y, op == MaxNum)
			}
		}
	case MinTFLite, MinNum:
		for i, x := range a {
			if y := b[i]; x == x && y == y {
				dst[i] = min(x, y)
			} else {
				dst[i] = besideNaN(x, y, op == MinNum)
			}
		}
	case SquaredDifference:
		for i := range dst {
			d := a[i] - b[i]
			dst[i] = d * d
		}
	case Prelu:
		for i, x := range a {
			dst[i] = [2]T{x * b[i], x}[oneIf(x >= 0)&1]
		}
	default:
		return false
	}
	return true
}

func besideNaN[T number](x, y T, nanLoses bool) T {
	if nanLoses && y != y {
		return x
	}
	return y
}

func binaryInt[T integer](op BinaryOp, dst, a, b []T) bool {
	a, b = a[:len(dst)], b[:len(dst)]
	switch op {
	case And:
		for i := range dst {
			dst[i] = a[i] & b[i]
		}
	case Or:
		for i := range dst {
			dst[i] = a[i] | b[i]
		}
	case Xor:
		for i := range dst {
			dst[i] = a[i] ^ b[i]
		}
	case Div, DivXLA, TruncDiv, FloorDiv, FloorDivTFLite, CeilDiv, Rem, RemXLA, FloorMod:
		for i := range dst {
			dst[i] = divideInt(op, a[i], b[i])
		}
	case Pow, PowXLA:
		for i := range dst {
			dst[i] = powInt(op, a[i], b[i])
		}
	case ShiftLeft, ShiftRight, ShiftLeftXLA, ShiftRightArithmetic, ShiftRightLogical:
		for i := range dst {
			dst[i] = shiftInt(op, a[i], b[i])
		}
	default:
		return binaryNumber(op, dst, a, b)
	}
	return true
}

func divideInt[T integer](op BinaryOp, x, y T) T {
	switch {
	case y != 0:
	case op == DivXLA:
		return ^T(0)
	case op == RemXLA:
		return x
	default:
		tensor.Failf("integer division by zero")
	}
	q, r := x/y, x%y
	below := r != 0 && (r < 0) != (y < 0) // the exact quotient lies below q
	switch op {
	case FloorDiv, FloorDivTFLite:
		return q - T(oneIf(below))
	case CeilDiv:
		return q + T(oneIf(r != 0 && !below))
	case FloorMod:
		return r + y*T(oneIf(below))
	case Rem, RemXLA:
		return r
	}
	return q
}

func powInt[T integer](op BinaryOp, x, y T) T {
	if y < 0 {
		if op == Pow {
			tensor.Failf("an integer cannot be raised to the negative power %d", y)
		}
		if x != 1 && x+1 != 0 {
			return 0
		}
		y &= 1
	}
	p := T(1)
	for ; y > 0; x, y = x*x, y>>1 {
		if y&1 == 1 {
			p *= x
		}
	}
	return p
}

func shiftInt[T integer](op BinaryOp, x, y T) T {
	width := 8 * uint64(unsafe.Sizeof(x))
	held, top := min(uint64(max(y, 0)), width-1), uint64(x)<<(64-width)
	switch op {
	case ShiftLeft:
		return x << held
	case ShiftRight:
		return x >> held
	case ShiftLeftXLA:
		return x << uint64(y)
	case ShiftRightArithmetic:
		return T(int64(top) >> (64 - width) >> uint64(y))
	}
	return T(top >> (64 - width) >> uint64(y))
}

func binaryFloat[T float](op BinaryOp, dst, a, b []T) bool {
	a, b = a[:len(dst)], b[:len(dst)]
	switch op {
	case Div, DivXLA:
		for i := range dst {
			dst[i] = a[i] / b[i]
		}
	case TruncDiv, FloorDiv, FloorDivTFLite, CeilDiv, Rem, RemXLA, FloorMod, Pow, PowXLA,
		Atan2, DivNoNaN, MulNoNaN, Xdivy, Xlogy, Xlog1py, NextAfter, Zeta, Polygamma:
		for i := range dst {
			dst[i] = costlyFloat(op, a[i], b[i])
		}
	default:
		return binaryNumber(op, dst, a, b)
	}
	return true
}

func costlyFloat[T float](op BinaryOp, a, b T) T {
	x, y := float64(a), float64(b)
	if y == 0 && (op == DivNoNaN || op == MulNoNaN) || x == 0 && (op == Xdivy || op == Xlogy || op == Xlog1py) {
		return 0
	}
	switch op {
	case TruncDiv:
		return T(math.Trunc(float64(a / b)))
	case FloorDivTFLite:
		if y == 0 {
			tensor.Failf("division by zero")
		}
		return T(math.Floor(x / y))
	case FloorDiv:
		return T(math.Floor(float64(a / b)))
	case CeilDiv:
		return T(math.Ceil(float64(a / b)))
	case Rem, RemXLA:
		return T(math.Mod(x, y))
	case FloorMod:
		r := T(math.Mod(x, y))
		if r != 0 && (r < 0) != (b < 0) {
			r += b
		}
		return r
	case Pow, PowXLA:
		if unsafe.Sizeof(a) == 4 {
			return T(power(x, y))
		}
		return T(math.Pow(x, y))
	case Atan2:
		return T(math.Atan2(x, y))
	case MulNoNaN:
		return a * b
	case Xlogy:
		return T(x * math.Log(y))
	case Xlog1py:
		return T(x * math.Log1p(y))
	case NextAfter:
		if unsafe.Sizeof(a) == 4 {
			return T(math.Nextafter32(float32(a), float32(b)))
		}
		return T(math.Nextafter(x, y))
	case Zeta:
		return T(zeta(x, y))
	case Polygamma:
		return T(polygamma(x, y))
	}
	return a / b
}

func binaryComplex[T complexNum](op BinaryOp, dst, a, b []byte) bool {
	out, as, bs := tensor.As[T](dst), tensor.As[T](a), tensor.As[T](b)
	for i := range out {
		x, y, z := complex128(as[i]), complex128(bs[i]), complex128(0)
		switch {
		case y == 0 && (op == DivNoNaN || op == MulNoNaN), x == 0 && (op == Xdivy || op == Xlogy):
		case op == Add:
			z = x + y
		case op == Sub:
			z = x - y
		case op == Mul || op == MulNoNaN:
			z = mulComplex(x, y)
		case op == Div || op == DivXLA || op == DivNoNaN || op == Xdivy:
			z = x / y
		case op == Pow || op == PowXLA:
			z = cmplx.Pow(x, y)
		case op == Xlogy:
			z = mulComplex(x, cmplx.Log(y))
		case op == SquaredDifference:
			z = mulComplex(x-y, cmplx.Conj(x-y))
		default:
			return false
		}
		out[i] = T(z)
	}
	return true
}

// mulComplex is x * y with no fused multiply-add.
func mulComplex(x, y complex128) complex128 {
	a, b, c, d := real(x), imag(x), real(y), imag(y)
	return complex(float64(a*c)-float64(b*d), float64(a*d)+float64(b*c))
}
