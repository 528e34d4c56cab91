package kernels

import (
	"math"

	"github.com/assay/assay/tensor"
)

// typedLoops are the inner loops for one real element type. They take elements
// as bytes, so that the code that walks shapes is compiled once, not per type.
// Those that return a bool report whether they know the operation.
type typedLoops interface {
	unary(op UnaryOp, dst, x []byte) bool
	binary(op BinaryOp, dst, a, b []byte) bool
	compare(op CompareOp, dst, a, b []byte)
	clip(dst, x []byte, lo, hi float64)
	cast(dst *tensor.Tensor, x []byte)
	// foldRows combines each run of n elements of x into the next element of dst.
	foldRows(op BinaryOp, dst, x []byte, n int) bool
	// argBest stores in dst where the greatest, or least, of n elements that lie inner apart is.
	argBest(dst []int64, x []byte, n, inner int, greatest bool)
}

func loopsOf(d tensor.DType) typedLoops {
	switch d {
	case tensor.F32:
		return floatLoops[float32]{}
	case tensor.F64:
		return floatLoops[float64]{}
	case tensor.I8:
		return intLoops[int8]{}
	case tensor.I16:
		return intLoops[int16]{}
	case tensor.I32:
		return intLoops[int32]{}
	case tensor.I64:
		return intLoops[int64]{}
	case tensor.U8, tensor.Bool:
		return intLoops[uint8]{}
	case tensor.U16:
		return intLoops[uint16]{}
	case tensor.U32:
		return intLoops[uint32]{}
	case tensor.U64:
		return intLoops[uint64]{}
	}
	Unsupported("this operation on %v elements", d)
	return nil
}

type (
	numberLoops[T number] struct{}
	intLoops[T integer]   struct{ numberLoops[T] }
	floatLoops[T float]   struct{ numberLoops[T] }
)

func (intLoops[T]) unary(op UnaryOp, dst, x []byte) bool {
	return unaryInt(op, tensor.As[T](dst), tensor.As[T](x))
}

func (floatLoops[T]) unary(op UnaryOp, dst, x []byte) bool {
	return unaryFloat(op, tensor.As[T](dst), tensor.As[T](x))
}

func (intLoops[T]) binary(op BinaryOp, dst, a, b []byte) bool {
	return binaryInt(op, tensor.As[T](dst), tensor.As[T](a), tensor.As[T](b))
}

func (floatLoops[T]) binary(op BinaryOp, dst, a, b []byte) bool {
	return binaryFloat(op, tensor.As[T](dst), tensor.As[T](a), tensor.As[T](b))
}

func (numberLoops[T]) compare(op CompareOp, dst, a, b []byte) {
	compareOrdered(op, dst, tensor.As[T](a), tensor.As[T](b))
}

func (intLoops[T]) clip(dst, x []byte, lo, hi float64) {
	least, most := intEnds[T]()
	clip(tensor.As[T](dst), tensor.As[T](x), truncate(lo, least, most), truncate(hi, least, most))
}

func (floatLoops[T]) clip(dst, x []byte, lo, hi float64) {
	clip(tensor.As[T](dst), tensor.As[T](x), T(lo), T(hi))
}

func intEnds[T integer]() (least, most T) {
	if ^T(0) > 0 {
		return 0, ^T(0)
	}
	lo, hi := tensor.DTypeOf[T]().IntRange()
	return T(lo), T(hi)
}

// truncate drops a fraction. What is out of range saturates and NaN gives 0,
// as in XLA: Go leaves both to the processor.
func truncate[T integer](x float64, least, most T) T {
	switch {
	case x <= float64(least):
		return least
	case x >= float64(most):
		return most
	case math.IsNaN(x):
		return 0
	}
	return T(x)
}
