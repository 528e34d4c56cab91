// Package simd holds the inner loops that are written in assembly, for AVX2 and
// AVX-512. Package kernels has a plain Go twin of each, and checks every bound
// before it calls one. The build tag purego leaves the assembly out.
//
// No loop uses masks. Each needs at least one whole vector, and covers a ragged
// end with a last vector that overlaps the one before it.
package simd

import (
	"unsafe"

	"github.com/assay/assay/kernels/internal/grid"
)

//go:generate go run -C gen . ..

// MaxLanes is the most 32-bit numbers that a vector holds.
const MaxLanes = 16

// MaxAngle is the largest size of an argument of Sin and Cos.
const MaxAngle = 1 << 13

// Set is the loops for one family of processors.
type Set struct {
	Name  string
	Lanes int

	// The products, by the number of vectors in a panel, less one. Each step multiplies one
	// 32-bit word of X by one of W: a float, a pair of int16, or four bytes. Quads may be nil.
	Floats, Pairs, Quads []Tile

	// The stencils. Those of int8 give int32.
	WeighFloats, MaxFloats, WeighBytes, MaxBytes Tile

	// Requantize turns Count rows of Cols sums, from X by the points To, into bytes, to Out by the points From.
	// Rectify does the same with half the work, if every scale is rectifying.
	Requantize, Rectify func(*Job)

	// The binary ops on quantized integers, of 8 bits and of 16.
	AddSteps, SubSteps, MulSteps, SquaredDifferenceSteps [2]Combine

	// Quantize stores round(x/scale) + zero, and Steps round(x*inverse + zero) - zero.
	// Both clamp the value that has the zero in it, and take NaN for 0.
	Quantize8, Quantize16 func(dst *byte, x *float32, n int, scale, zero, lo, hi float32)
	Steps                 func(dst *int16, x *float32, n int, inverse, zero, lo, hi float32)
	// Dequantize stores (x - zero) * scale, and Center x - zero.
	Dequantize8, Dequantize16 func(dst *float32, x *byte, n int, mask, zero int32, scale float32)
	Center                    func(dst *int16, x *byte, n int, mask, zero int32)
	// ScaleSums stores sums * (scale*scales) + bias, clamped.
	ScaleSums func(dst *float32, sums *int32, scales, bias *float32, n int, scale, lo, hi float32)

	Add, Sub, Mul, Div, Max, Min, SquaredDifference, Prelu Binary // clamped to p and q
	// Of a number and NaN, Max and Min give the second, these the number, and those NaN.
	MaxNum, MinNum, MaxNaN, MinNaN Binary

	Clamp                                                                 Unary // to p and q
	Affine                                                                Unary // x*p + q
	ExpAbout                                                              Unary // exp((x-p) * q)
	Exp, Log, Tanh, Logistic, Elu, Gelu, GeluTanh, HardSwish, Sqrt, Rsqrt Unary
	Abs, Square, RoundEven, Floor, Ceil                                   Unary
	ClampNumber                                                           Unary // like Clamp, but NaN gives p
	Sin, Cos                                                              Unary // up to MaxAngle

	// The folds leave one partial result in each lane. Their n is a whole number of vectors.
	Sum, Smallest, Largest Fold
}

// Fold combines floats.
type Fold func(lanes *[MaxLanes]float32, x *float32, n int)

// Combine combines n pairs of quantized integers. The scales are the two operands' and the result's.
// Here and elsewhere, a mask of 255 makes bytes unsigned, and one of -1 signed.
type Combine func(dst, a, b *byte, n int, scales *[3]Scale, mask int32)

// Unary maps n floats; dst may be x.
type Unary func(dst, x *float32, n int, p, q float32)

// Binary combines n pairs of floats; dst may be either operand.
type Binary func(dst, a, b *float32, n int, p, q float32)

// Tile is a loop that keeps the results of several rows in registers, and its twin for single rows.
type Tile struct {
	Rows      int
	Many, One func(*Job)
}

// Job is the arguments of a [Tile]. Offsets count elements, unless they are said to be in bytes.
type Job struct {
	X, W, Out unsafe.Pointer
	// Start holds a first value for each column. If it is nil, a product adds to Out.
	Start unsafe.Pointer
	// From[i].X is where row i is in X, and To[i].Y where it is in Out.
	From, To *grid.Point
	Count    int // of rows: a multiple of the tile's
	// Steps are the offsets in X from a row's start, and for a stencil, those in W too. There is at least one.
	Steps    *grid.Point
	NumSteps int
	Cols     int // at least a vector's worth
	// A product fetches the weights that come next into the cache, from Ahead on, so many bytes a step.
	Ahead, Pace uintptr
	Scales      *Scale // for each vector of columns
	Lo, Hi      float32
	Zero        int32 // of X, in a stencil of bytes
}

// Scale takes a vector of sums to another scale, as fixed.Multiplier does:
// Bias is added before, and Zero after, and the result is held between Lo and Hi.
type Scale struct {
	Bias, Left, Mantissa, Half, Sign, Right, Zero, Lo, Hi [MaxLanes]int32

	OddMantissa, Rest [MaxLanes]int32
	Lift, OddLift     [MaxLanes / 2]int64
}

// Rectifying reports whether a lane shifts right and clamps every negative value away, so that it may round halves up.
func (s *Scale) Rectifying(i int) bool { return s.Right[i] > 0 && s.Lo[i] >= s.Zero[i] }

// SetLane fills one lane from a multiplier's mantissa and shift.
func (s *Scale) SetLane(i int, mantissa, shift, bias, zero, lo, hi int32) {
	right := max(-shift, 0)
	s.Bias[i], s.Left[i], s.Mantissa[i], s.Right[i] = bias, max(shift, 0), mantissa, right
	s.Zero[i], s.Lo[i], s.Hi[i] = zero, lo, hi
	// A negative half rounds down: the sign bit, shifted by Sign, is taken off before the shift.
	if s.Half[i], s.Sign[i] = 0, 32; right > 0 {
		s.Half[i], s.Sign[i] = 1<<(right-1), 31
	}
	s.Rest[i] = right - 1
	if lift := int64(bias)*int64(mantissa) + 1<<30 + 1<<(30+right); i%2 == 0 {
		s.Lift[i/2] = lift
	} else {
		s.OddLift[i/2], s.OddMantissa[i-1] = lift, mantissa
	}
}

// CacheLine is the size of the widest vector too.
const CacheLine = 4 * MaxLanes

// Aligned returns n zeros that start on a cache line, with a line of capacity to spare.
func Aligned(n int) []byte {
	b := make([]byte, n+2*CacheLine)
	return b[-uintptr(unsafe.Pointer(&b[0]))%CacheLine:][:n]
}
