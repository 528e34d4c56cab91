package kernels

import (
	"math"
	"unsafe"

	"github.com/assay/assay/tensor"
)

// alongLastAxis maps each row of a float tensor, in float64, and rounds once.
func (c *Context) alongLastAxis(x *tensor.Tensor, what string, f func(out, row []float64)) *tensor.Tensor {
	if !x.DType.IsFloat() {
		Unsupported("%s of %v elements", what, x.DType)
	}
	if x.Rank() == 0 {
		tensor.Failf("%s needs an input of rank 1 or more", what)
	}
	out := c.New(x.DType, x.Shape...)
	n := x.Shape[x.Rank()-1]
	if out.Len() == 0 {
		return out
	}
	wide := c.widen(x)
	c.parallel(out.Len()/n, 16*out.Len(), func(_, lo, hi int) {
		buf, size := make([]float64, 2*n), wide.DType.Size()
		row, mapped := tensor.Tensor{DType: tensor.F64, Bytes: bytesOf(buf[:n])}, tensor.Tensor{DType: out.DType}
		for r := lo; r < hi; r++ {
			loopsOf(wide.DType).cast(&row, wide.Bytes[r*n*size:][:n*size])
			f(buf[n:], buf[:n])
			mapped.Bytes = out.Bytes[r*n*out.DType.Size():]
			floatLoops[float64]{}.cast(&mapped, bytesOf(buf[n:]))
		}
	})
	return out
}

// bytesOf views numbers as their bytes.
func bytesOf[T number](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(T(0))))
}

// power is math.Pow, to within an error far below float32's, and several times faster for a positive x.
func power(x, y float64) float64 {
	switch {
	case !(x > 0 && x <= math.MaxFloat64 && math.Abs(y) <= math.MaxFloat64):
		return math.Pow(x, y)
	case y == 2:
		return x * x
	}
	return math.Exp(y * math.Log(x))
}

// exponentials writes exp(beta * (x - top)) for the row's largest value top, and returns that and their sum.
func exponentials(out, row []float64, beta float64) (top, sum float64) {
	top = math.Inf(-1)
	for _, v := range row {
		top = max(top, v)
	}
	for i, v := range row {
		out[i] = math.Exp((v - top) * beta)
		sum += out[i]
	}
	return top, sum
}

// Softmax returns exp(beta*x), scaled to sum to one along the last axis.
func (c *Context) Softmax(x *tensor.Tensor, beta float64) *tensor.Tensor {
	if out := c.softmaxFast(x, beta, false); out != nil {
		return out
	}
	return c.alongLastAxis(x, "softmax", func(out, row []float64) {
		_, sum := exponentials(out, row, beta)
		for i := range out {
			out[i] /= sum
		}
	})
}

// LogSoftmax returns the logarithm of the softmax along the last axis.
func (c *Context) LogSoftmax(x *tensor.Tensor) *tensor.Tensor {
	if out := c.softmaxFast(x, 1, true); out != nil {
		return out
	}
	return c.alongLastAxis(x, "log softmax", func(out, row []float64) {
		top, sum := exponentials(out, row, 1)
		logSum := math.Log(sum)
		for i, v := range row {
			out[i] = v - top - logSum
		}
	})
}

func sumOfSquares(row []float64) (sum float64) {
	for _, v := range row {
		sum += float64(v * v)
	}
	return sum
}

// L2Normalize divides each row along the last axis by its length, or by epsilon if that is more.
func (c *Context) L2Normalize(x *tensor.Tensor, epsilon float64) *tensor.Tensor {
	if out := c.l2NormalizeFast(x, epsilon); out != nil {
		return out
	}
	return c.alongLastAxis(x, "L2 normalization", func(out, row []float64) {
		length := max(math.Sqrt(sumOfSquares(row)), epsilon)
		for i, v := range row {
			out[i] = v / length
		}
	})
}

// Standardize shifts and scales each row along the last axis to a mean of zero and a variance of one.
// Epsilon is added to the variance.
func (c *Context) Standardize(x *tensor.Tensor, epsilon float64) *tensor.Tensor {
	return c.alongLastAxis(x, "layer normalization", func(out, row []float64) {
		var sum float64
		for _, v := range row {
			sum += v
		}
		for i, v := range row {
			out[i] = v - sum/float64(len(row))
		}
		deviation := math.Sqrt(sumOfSquares(out)/float64(len(row)) + epsilon)
		for i := range out {
			out[i] /= deviation
		}
	})
}

// LocalResponseNorm divides each element by (bias + alpha*s)^beta, where s sums
// the squares of the elements within radius of it along the last axis.
func (c *Context) LocalResponseNorm(x *tensor.Tensor, radius int, bias, alpha, beta float64) *tensor.Tensor {
	if radius < 0 {
		tensor.Failf("the radius must not be negative, but is %d", radius)
	}
	if x.Rank() > 0 {
		radius = min(radius, x.Shape[x.Rank()-1])
	}
	c.Spend(x.Len() * radius)
	return c.alongLastAxis(x, "local response normalization", func(out, row []float64) {
		for i, v := range row {
			near := row[max(i-radius, 0):min(i+radius+1, len(row))]
			// The real kernels sum in float32, which can overflow.
			out[i] = v * power(bias+float64(alpha*float64(float32(sumOfSquares(near)))), -beta)
		}
	})
}
