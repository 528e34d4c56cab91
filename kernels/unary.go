package kernels

import (
	"math"
	"math/bits"
	"math/cmplx"
	"unsafe"

	"github.com/assay/assay/tensor"
)

// UnaryOp is a function that [Context.Unary] applies to each element.
type UnaryOp uint8

// The functions of one element. Those whose comment names no result keep the element type.
const (
	Abs UnaryOp = iota // of a complex number, a real one
	Neg
	Sign       // NaN stays
	SignTFLite // NaN gives 0
	Square
	Reciprocal
	Sqrt
	Rsqrt
	Cbrt
	Exp
	Expm1
	Log
	Log1p
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Sinh
	Cosh
	Tanh
	Asinh
	Acosh
	Atanh
	Erf
	Erfc
	ErfInv
	Lgamma
	Digamma
	Logistic
	Elu
	Selu
	Softplus
	Softsign
	Gelu
	GeluTanh // the approximation by tanh
	HardSwish
	Relu
	Relu6       // NaN stays
	Relu6TFLite // NaN gives 0
	Floor
	Ceil
	RoundEven // halves go to the even neighbour
	RoundAway // halves go away from zero
	Not       // logical or bitwise
	PopCount
	LeadingZeros
	Conj
	Real     // a real number
	Imag     // a real number
	Angle    // a real number
	IsNaN    // a bool
	IsInf    // a bool
	IsFinite // a bool
)

// Unary applies op to each element of x.
func (c *Context) Unary(op UnaryOp, x *tensor.Tensor) *tensor.Tensor {
	switch {
	case op >= IsNaN:
		return c.classify(op, x)
	case x.DType.IsComplex():
		return c.unaryComplex(op, x)
	case op == Conj || op == Real:
		return x
	case op == Imag:
		return c.Zeros(x.DType, x.Shape...)
	case isHalf(x.DType):
		return c.Cast(c.Unary(op, c.widen(x)), x.DType)
	}
	out, ok := c.New(x.DType, x.Shape...), false
	switch x.DType {
	case tensor.F32:
		ok = c.unaryFast(op, out, x) || unaryFloat(op, tensor.As[float32](out.Bytes), tensor.As[float32](x.Bytes))
	case tensor.F64:
		ok = unaryFloat(op, tensor.As[float64](out.Bytes), tensor.As[float64](x.Bytes))
	case tensor.Bool:
		for i, v := range x.Bytes {
			out.Bytes[i] = v ^ 1
		}
		ok = op == Not
	case tensor.String:
	default:
		ok = loopsOf(x.DType).unary(op, out.Bytes, x.Bytes)
	}
	if !ok {
		Unsupported("this function of %v elements", x.DType)
	}
	return out
}

func unaryNumber[T number](op UnaryOp, dst, x []T) bool {
	dst = dst[:len(x)]
	switch op {
	case Neg:
		for i, v := range x {
			dst[i] = -v
		}
	case Square:
		for i, v := range x {
			dst[i] = v * v
		}
	case Sign, SignTFLite:
		for i, v := range x {
			if op == Sign && (v != v || v == 0) {
				dst[i] = v
			} else {
				dst[i] = T(oneIf(v > 0)) - T(oneIf(v < 0))
			}
		}
	case Relu:
		for i, v := range x {
			dst[i] = max(v, 0)
		}
	case Relu6:
		clip(dst, x, 0, 6)
	case Relu6TFLite:
		for i, v := range x {
			if v != v {
				v = 0
			}
			dst[i] = min(max(v, 0), 6)
		}
	default:
		return false
	}
	return true
}

func unaryInt[T integer](op UnaryOp, dst, x []T) bool {
	width := 8 * int(unsafe.Sizeof(T(0)))
	switch op {
	case Abs:
		for i, v := range x {
			if v < 0 {
				v = -v
			}
			dst[i] = v
		}
	case Not:
		for i, v := range x {
			dst[i] = ^v
		}
	case PopCount:
		for i, v := range x {
			dst[i] = T(bits.OnesCount64(uint64(v) << (64 - width)))
		}
	case LeadingZeros:
		for i, v := range x {
			dst[i] = T(min(width, bits.LeadingZeros64(uint64(v)<<(64-width))))
		}
	case Floor, Ceil, RoundEven, RoundAway:
		copy(dst, x)
	default:
		return unaryNumber(op, dst, x)
	}
	return true
}

// unaryFloat works in float64, so a float32 result is rounded once.
func unaryFloat[T float](op UnaryOp, dst, x []T) bool {
	dst = dst[:len(x)]
	switch op {
	case Abs:
		for i, v := range x {
			dst[i] = T(math.Abs(float64(v)))
		}
	case Reciprocal:
		for i, v := range x {
			dst[i] = 1 / v
		}
	case Sqrt:
		for i, v := range x {
			dst[i] = T(math.Sqrt(float64(v)))
		}
	case Rsqrt:
		for i, v := range x {
			dst[i] = T(1 / math.Sqrt(float64(v)))
		}
	case Floor:
		for i, v := range x {
			dst[i] = T(math.Floor(float64(v)))
		}
	case Ceil:
		for i, v := range x {
			dst[i] = T(math.Ceil(float64(v)))
		}
	case HardSwish:
		for i, v := range x {
			dst[i] = v * min(max(v+3, 0), 6) / 6
		}
	default:
		f := realFunctions[op]
		if f == nil {
			return unaryNumber(op, dst, x)
		}
		for i, v := range x {
			dst[i] = T(f(float64(v)))
		}
	}
	return true
}

func (c *Context) classify(op UnaryOp, x *tensor.Tensor) *tensor.Tensor {
	out := c.New(tensor.Bool, x.Shape...)
	for i := range out.Bytes {
		v := x.Float(i)
		nan, inf := v != v, math.IsInf(v, 0)
		out.Bytes[i] = oneIf(op == IsNaN && nan || op == IsInf && inf || op == IsFinite && !nan && !inf)
	}
	return out
}

func (c *Context) unaryComplex(op UnaryOp, x *tensor.Tensor) *tensor.Tensor {
	f, d := complexFunction(op), x.DType
	if f == nil {
		Unsupported("this function of %v elements", d)
	}
	if op == Abs || op == Real || op == Imag || op == Angle {
		d = partType(d)
	}
	out := c.New(d, x.Shape...)
	for i := range x.Len() {
		out.SetComplex(i, f(x.Complex(i)))
	}
	return out
}

func partType(d tensor.DType) tensor.DType {
	if d == tensor.C128 {
		return tensor.F64
	}
	return tensor.F32
}

func complexType(d tensor.DType) tensor.DType {
	if d == tensor.F64 || d == tensor.C128 {
		return tensor.C128
	}
	return tensor.C64
}

// Complex pairs real and imaginary parts, which broadcast.
func (c *Context) Complex(re, im *tensor.Tensor) *tensor.Tensor {
	sameDType(re, im)
	shape := broadcastShape(re, im)
	re, im = c.BroadcastTo(re, shape), c.BroadcastTo(im, shape)
	out := c.New(complexType(re.DType), shape...)
	for i := range out.Len() {
		out.SetComplex(i, complex(re.Float(i), im.Float(i)))
	}
	return out
}

func complexFunction(op UnaryOp) func(complex128) complex128 {
	switch op {
	case Abs:
		return func(z complex128) complex128 { return complex(cmplx.Abs(z), 0) }
	case Real:
		return func(z complex128) complex128 { return z }
	case Imag:
		return func(z complex128) complex128 { return complex(imag(z), 0) }
	case Angle:
		return func(z complex128) complex128 { return complex(cmplx.Phase(z), 0) }
	case Neg:
		return func(z complex128) complex128 { return -z }
	case Sign:
		return func(z complex128) complex128 {
			if z == 0 {
				return 0
			}
			return z / complex(cmplx.Abs(z), 0)
		}
	case Square:
		return func(z complex128) complex128 { return mulComplex(z, z) }
	case Reciprocal:
		return func(z complex128) complex128 { return 1 / z }
	case Rsqrt:
		return func(z complex128) complex128 { return 1 / cmplx.Sqrt(z) }
	case Expm1:
		return func(z complex128) complex128 { return 2 * cmplx.Exp(z/2) * cmplx.Sinh(z/2) }
	case Log1p:
		return func(z complex128) complex128 { return 2 * cmplx.Atanh(z/(2+z)) }
	case Logistic:
		return func(z complex128) complex128 { return 1 / (1 + cmplx.Exp(-z)) }
	}
	return complexLibrary[op]
}

var complexLibrary = [IsFinite + 1]func(complex128) complex128{
	Conj: cmplx.Conj, Sqrt: cmplx.Sqrt, Exp: cmplx.Exp, Log: cmplx.Log,
	Sin: cmplx.Sin, Cos: cmplx.Cos, Tan: cmplx.Tan, Asin: cmplx.Asin, Acos: cmplx.Acos, Atan: cmplx.Atan,
	Sinh: cmplx.Sinh, Cosh: cmplx.Cosh, Tanh: cmplx.Tanh, Asinh: cmplx.Asinh, Acosh: cmplx.Acosh, Atanh: cmplx.Atanh,
}

// Clip holds each element within lo and hi, which for integers are cut to the type's range. NaN stays.
func (c *Context) Clip(x *tensor.Tensor, lo, hi float64) *tensor.Tensor {
	if isHalf(x.DType) {
		return c.Cast(c.Clip(c.widen(x), lo, hi), x.DType)
	}
	out := c.like(x, x.Shape...)
	if set := c.vectors(len(x.Bytes) / 4); set != nil && x.DType == tensor.F32 {
		c.mapFloats(set.Clamp, out, x, float32(lo), float32(hi))
	} else {
		loopsOf(x.DType).clip(out.Bytes, x.Bytes, lo, hi)
	}
	return out
}

func clip[T number](dst, x []T, lo, hi T) {
	dst = dst[:len(x)]
	for i, v := range x {
		dst[i] = min(max(v, lo), hi)
	}
}

// LeakyRelu is x where that is positive, and alpha * x elsewhere.
func (c *Context) LeakyRelu(x *tensor.Tensor, alpha float64) *tensor.Tensor {
	return c.Binary(Prelu, x, tensor.Scalar(x.DType, alpha))
}
