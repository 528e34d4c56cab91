package kernels

import (
	"math"

	"github.com/assay/assay/kernels/internal/simd"
	"github.com/assay/assay/tensor"
)

// vectors returns the widest assembly loops that can take a run of n numbers, or nil.
func (c *Context) vectors(n int) *simd.Set {
	if c.Plain || n < 8 {
		return nil
	}
	for _, set := range simd.Sets() {
		if set.Lanes <= n && (c.maxLanes == 0 || set.Lanes <= c.maxLanes) {
			return set
		}
	}
	return nil
}

func firstFloat(b []byte) *float32 { return &tensor.As[float32](b)[0] }

// unaryFast computes op of float32 elements, to within a few units in the last place, if there is a loop for it.
func (c *Context) unaryFast(op UnaryOp, out, x *tensor.Tensor) bool {
	set := c.vectors(len(x.Bytes) / 4)
	if set == nil {
		return false
	}
	var loop simd.Unary
	p, q := float32(0), float32(math.Inf(1))
	switch op {
	case Exp:
		loop = set.Exp
	case Log:
		loop = set.Log
	case Tanh:
		loop = set.Tanh
	case Logistic:
		loop = set.Logistic
	case Elu:
		loop = set.Elu
	case Gelu:
		loop = set.Gelu
	case GeluTanh:
		loop = set.GeluTanh
	case HardSwish:
		loop = set.HardSwish
	case Sqrt:
		loop = set.Sqrt
	case Rsqrt:
		loop = set.Rsqrt
	case Relu:
		loop = set.Clamp
	case Relu6:
		loop, q = set.Clamp, 6
	case Relu6TFLite:
		loop, q = set.ClampNumber, 6
	case Abs:
		loop = set.Abs
	case Square:
		loop = set.Square
	case RoundEven:
		loop = set.RoundEven
	case Floor:
		loop = set.Floor
	case Ceil:
		loop = set.Ceil
	case Sin, Cos:
		if f, all := (&folder{Set: set}), tensor.As[float32](x.Bytes); max(f.extreme(all, 1), -f.extreme(all, -1)) > simd.MaxAngle {
			return false
		}
		if loop = set.Sin; op == Cos {
			loop = set.Cos
		}
	case Neg:
		loop, p, q = set.Affine, -1, float32(math.Copysign(0, -1))
	default:
		return false
	}
	c.mapFloats(loop, out, x, p, q)
	return true
}

// mapFloats runs a loop over x, which has at least a vector of elements.
func (c *Context) mapFloats(loop simd.Unary, out, x *tensor.Tensor, p, q float32) {
	n := len(x.Bytes) / 4
	dst, src := tensor.As[float32](out.Bytes)[:n], tensor.As[float32](x.Bytes)
	if c.threadsFor(n) == 1 {
		loop(&dst[0], &src[0], n, p, q)
		return
	}
	runs := n / zipRun
	c.parallel(runs, n, func(_, lo, hi int) {
		from, to := lo*zipRun, hi*zipRun
		if hi == runs {
			to = n
		}
		loop(&dst[from], &src[from], to-from, p, q)
	})
}

// binaryFast returns a loop for op on float32 elements that clamps its results, or nil.
func (c *Context) binaryFast(op BinaryOp, d tensor.DType, n int, lo, hi float64) func(dst, a, b []byte) {
	set := c.vectors(n)
	if set == nil || d != tensor.F32 {
		return nil
	}
	var loop simd.Binary
	switch op {
	case Add:
		loop = set.Add
	case Sub:
		loop = set.Sub
	case Mul:
		loop = set.Mul
	case Div, DivXLA:
		loop = set.Div
	case MaxTFLite:
		loop = set.Max
	case MinTFLite:
		loop = set.Min
	case MaxNum:
		loop = set.MaxNum
	case MinNum:
		loop = set.MinNum
	case Max:
		loop = set.MaxNaN
	case Min:
		loop = set.MinNaN
	case SquaredDifference:
		loop = set.SquaredDifference
	case Prelu:
		loop = set.Prelu
	default:
		return nil
	}
	return func(dst, a, b []byte) {
		if len(dst) >= 4*set.Lanes {
			loop(firstFloat(dst), firstFloat(a[:len(dst)]), firstFloat(b[:len(dst)]), len(dst)/4, float32(lo), float32(hi))
			return
		}
		out := tensor.As[float32](dst)
		binaryFloat(op, out, tensor.As[float32](a), tensor.As[float32](b))
		clip(out, out, float32(lo), float32(hi))
	}
}

// folder reduces rows, each of at least a vector of floats.
type folder struct {
	*simd.Set
	lanes [simd.MaxLanes]float32
}

// fold returns some partial results, and the end of the row that they leave out.
func (f *folder) fold(loop simd.Fold, row []float32) (partial, rest []float32) {
	whole := len(row) &^ (f.Lanes - 1)
	loop(&f.lanes, &row[0], whole)
	return f.lanes[:f.Lanes], row[whole:]
}

func (f *folder) sum(row []float32) float32 {
	partial, rest := f.fold(f.Sum, row)
	return sumRow(partial) + sumRow(rest)
}

// extreme returns the largest number in a row, or for a sign of -1 the smallest. It skips NaN.
func (f *folder) extreme(row []float32, sign float32) float32 {
	loop := f.Largest
	if sign < 0 {
		loop = f.Smallest
	}
	partial, rest := f.fold(loop, row)
	best := partial[0]
	for _, part := range [...][]float32{partial, rest} {
		for _, v := range part {
			if sign*v > sign*best {
				best = v
			}
		}
	}
	return best
}

// foldRowsFast takes each run of n elements of x into the next element of dst, if there is a loop for op.
func foldRowsFast(set *simd.Set, op BinaryOp, dst, x []float32, n int) bool {
	if op != Add && op != MaxNum && op != MinNum {
		return false
	}
	f := &folder{Set: set}
	for i := range len(x) / n {
		switch row := x[i*n:][:n]; op {
		case Add:
			dst[i] += f.sum(row)
		case MaxNum:
			dst[i] = max(dst[i], f.extreme(row, 1))
		default:
			dst[i] = min(dst[i], f.extreme(row, -1))
		}
	}
	return true
}

// softmaxFast returns the softmax of float32 rows, or its logarithm, or nil.
func (c *Context) softmaxFast(x *tensor.Tensor, beta float64, logarithm bool) *tensor.Tensor {
	if x.DType != tensor.F32 || x.Rank() == 0 {
		return nil
	}
	n := x.Shape[x.Rank()-1]
	set := c.vectors(n)
	if set == nil {
		return c.narrowSoftmaxFast(x, beta, logarithm)
	}
	result := c.New(x.DType, x.Shape...)
	in, out := tensor.Values[float32](x), tensor.Values[float32](result)
	c.parallel(len(out)/n, len(out), func(_, lo, hi int) {
		f := &folder{Set: set}
		for r := lo; r < hi; r++ {
			row, dst := in[r*n:][:n], out[r*n:][:n]
			top := f.extreme(row, 1)
			set.ExpAbout(&dst[0], &row[0], n, top, float32(beta))
			if sum := f.sum(dst); logarithm {
				set.Affine(&dst[0], &row[0], n, 1, -top)
				set.Affine(&dst[0], &dst[0], n, 1, -float32(math.Log(float64(sum))))
			} else {
				set.Affine(&dst[0], &dst[0], n, 1/sum, 0)
			}
		}
	})
	return result
}

// narrowSoftmaxFast serves rows that are shorter than a vector, by taking all the exponentials in one run.
func (c *Context) narrowSoftmaxFast(x *tensor.Tensor, beta float64, logarithm bool) *tensor.Tensor {
	if c.vectors(x.Len()/4) == nil {
		return nil
	}
	last := []int{x.Rank() - 1}
	shifted := c.Binary(Mul, c.Binary(Sub, x, c.Reduce(Max, x, last, true)), tensor.Scalar(x.DType, beta))
	exps := c.Unary(Exp, shifted)
	sums := c.Reduce(Add, exps, last, true)
	if logarithm {
		return c.Binary(Sub, shifted, c.Unary(Log, sums))
	}
	return c.Binary(Div, exps, sums)
}

// l2NormalizeFast returns the normalized float32 rows, or nil. It declines if a row's squares leave float32's range.
func (c *Context) l2NormalizeFast(x *tensor.Tensor, epsilon float64) *tensor.Tensor {
	if x.DType != tensor.F32 || x.Rank() == 0 || x.Len() == 0 || c.vectors(x.Shape[x.Rank()-1]) == nil {
		return nil
	}
	lengths := c.Unary(Sqrt, c.Reduce(Add, c.Unary(Square, x), []int{x.Rank() - 1}, true))
	for _, v := range tensor.Values[float32](lengths) {
		if !(v < 1e18 && max(float64(v), epsilon) > 1e-15) {
			return nil
		}
	}
	return c.Binary(Div, x, c.Clip(lengths, epsilon, math.Inf(1)))
}
