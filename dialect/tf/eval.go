package tf

import (
	"math"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// This file evaluates the elementwise ops and the reductions that take more than one kernel.

func unary(f *ir.Frame, op kernels.UnaryOp) *tensor.Tensor { return f.Unary(op, f.In[0]) }

func binary(f *ir.Frame, op kernels.BinaryOp) *tensor.Tensor { return f.Binary(op, f.In[0], f.In[1]) }

func compare(f *ir.Frame, op kernels.CompareOp) *tensor.Tensor {
	return f.Compare(op, f.In[0], f.In[1])
}

func reduce(f *ir.Frame, op kernels.BinaryOp) *tensor.Tensor {
	return f.Reduce(op, f.In[0], f.In[1].Ints(), f.Op.Bool("keep_dims"))
}

func scan(f *ir.Frame, op kernels.BinaryOp) *tensor.Tensor {
	return f.Scan(op, f.In[0], scalar(f.In[1]), f.Op.Bool("exclusive"), f.Op.Bool("reverse"))
}

func segments(f *ir.Frame, op kernels.BinaryOp) *tensor.Tensor {
	return f.SegmentReduce(op, f.In[0], f.In[1], scalar(f.In[2]))
}

// scalar reads an operand that holds one integer.
func scalar(t *tensor.Tensor) int { return int(only(t).Int(0)) }

// lastAxes returns the sizes of the last n axes.
func lastAxes(t *tensor.Tensor, n int) []int {
	if t.Rank() < n {
		tensor.Failf("expected a rank of at least %d, but got %s", n, t.Describe())
	}
	return t.Shape[t.Rank()-n:]
}

// only returns a tensor of one element as a scalar.
func only(t *tensor.Tensor) *tensor.Tensor {
	if t.Len() != 1 {
		tensor.Failf("expected one element, but got %s", t.Describe())
	}
	return t.Reshaped()
}

// number returns a scalar of x's type.
func number(x *tensor.Tensor, value float64) *tensor.Tensor { return tensor.Scalar(x.DType, value) }

// resultType is how the elements of result i are stored.
func resultType(f *ir.Frame, i int) tensor.DType { return f.Op.Out(i).Type.Element().DType }

func must[T any](value T, err error) T {
	if err != nil {
		tensor.Fail(err)
	}
	return value
}

func evalAdd(f *ir.Frame) *tensor.Tensor {
	x, y := f.In[0], f.In[1]
	if x.DType != tensor.String {
		return f.Binary(kernels.Add, x, y)
	}
	shape := must(shapes.Broadcast(x.Shape, y.Shape))
	x, y = f.BroadcastTo(x, shape), f.BroadcastTo(y, shape)
	joined := f.New(tensor.String, shape...)
	for i := range joined.Strings {
		f.Spend(len(x.Strings[i]) + len(y.Strings[i]))
		joined.Strings[i] = x.Strings[i] + y.Strings[i]
	}
	return joined
}

func evalAddN(f *ir.Frame) *tensor.Tensor {
	sum := f.In[0]
	for _, x := range f.In[1:] {
		must(shapes.Merge(sum.Shape, x.Shape))
		sum = f.Binary(kernels.Add, sum, x)
	}
	return sum
}

func evalRound(f *ir.Frame) *tensor.Tensor {
	if f.In[0].DType.IsInt() {
		return f.In[0]
	}
	return unary(f, kernels.RoundEven)
}

func evalReciprocal(f *ir.Frame) *tensor.Tensor {
	return f.Binary(kernels.Div, number(f.In[0], 1), f.In[0])
}

func evalCast(f *ir.Frame) *tensor.Tensor {
	x, d := f.In[0], resultType(f, 0)
	switch {
	case f.Op.In(0).Type.Element() == f.Op.Type().Element() || f.Op.Type().Holds(ir.IsResource|ir.IsVariant):
		return x
	case f.Op.Bool("Truncate") && x.DType.IsFloat() && d.IsFloat() && d.Size() <= x.DType.Size():
		kernels.Unsupported("a cast that truncates the mantissa")
	}
	return f.Cast(x, d)
}

func evalBucketize(f *ir.Frame) *tensor.Tensor {
	var boundaries []float64
	for _, b := range f.Op.Attr("boundaries").(ir.ArrayAttr) {
		boundaries = append(boundaries, b.(ir.FloatAttr).Value)
	}
	return f.Bucketize(f.In[0], boundaries)
}

// evalClipByValue refuses bounds that cross: TensorFlow leaves that undefined, and its CPU kernels and XLA differ on it.
func evalClipByValue(f *ir.Frame) *tensor.Tensor {
	if slices.Contains(f.Compare(kernels.Greater, f.In[1], f.In[2]).Bytes, 1) {
		tensor.Failf("clip_value_min is above clip_value_max")
	}
	return f.Binary(kernels.Max, f.Binary(kernels.Min, f.In[0], f.In[2]), f.In[1])
}

// equality may answer, with a scalar, for operands that do not broadcast.
func equality(f *ir.Frame, op kernels.CompareOp) *tensor.Tensor {
	if _, err := shapes.Broadcast(f.In[0].Shape, f.In[1].Shape); err != nil && !f.Op.Bool("incompatible_shape_error") {
		return tensor.Of([]bool{op == kernels.NotEqual})
	}
	return compare(f, op)
}

func evalApproximateEqual(f *ir.Frame) *tensor.Tensor {
	gap := f.Unary(kernels.Abs, binary(f, kernels.Sub))
	return f.Compare(kernels.Less, gap, number(gap, f.Op.Float("tolerance")))
}

// truth is how TensorFlow reads a condition.
func truth(t *tensor.Tensor) bool {
	switch {
	case t.Rank() > 0:
		return t.Len() > 0
	case t.DType == tensor.String:
		return t.Strings[0] != ""
	}
	return t.Complex(0) != 0
}

// wherePositive takes from a where x is above zero, and from b elsewhere.
func wherePositive(f *ir.Frame, x, a, b *tensor.Tensor) *tensor.Tensor {
	return f.Select(f.Compare(kernels.Greater, x, number(x, 0)), a, b)
}

func evalEluGrad(f *ir.Frame) *tensor.Tensor {
	dy, y := f.In[0], f.In[1]
	return wherePositive(f, y, dy, f.Binary(kernels.Mul, dy, f.Binary(kernels.Add, y, number(y, 1))))
}

func evalLeakyReluGrad(f *ir.Frame) *tensor.Tensor {
	dy := f.In[0]
	return wherePositive(f, f.In[1], dy, f.Binary(kernels.Mul, dy, number(dy, f.Op.Float("alpha"))))
}

func evalRelu6Grad(f *ir.Frame) *tensor.Tensor {
	dy, x := f.In[0], f.In[1]
	none := number(dy, 0)
	return wherePositive(f, x, f.Select(f.Compare(kernels.Less, x, number(x, 6)), dy, none), none)
}

// chain returns the gradient dy times a derivative, which is a function of the result y.
func chain(f *ir.Frame, derivative func(y *tensor.Tensor) *tensor.Tensor) *tensor.Tensor {
	return f.Binary(kernels.Mul, f.In[1], derivative(conjugate(f, f.In[0], true)))
}

func evalSigmoidGrad(f *ir.Frame) *tensor.Tensor {
	return chain(f, func(y *tensor.Tensor) *tensor.Tensor {
		return f.Binary(kernels.Mul, y, f.Binary(kernels.Sub, number(y, 1), y))
	})
}

func evalTanhGrad(f *ir.Frame) *tensor.Tensor {
	return chain(f, func(y *tensor.Tensor) *tensor.Tensor {
		return f.Binary(kernels.Sub, number(y, 1), f.Unary(kernels.Square, y))
	})
}

func evalSqrtGrad(f *ir.Frame) *tensor.Tensor {
	return chain(f, func(y *tensor.Tensor) *tensor.Tensor { return f.Binary(kernels.Div, number(y, 0.5), y) })
}

func evalRsqrtGrad(f *ir.Frame) *tensor.Tensor {
	return chain(f, func(y *tensor.Tensor) *tensor.Tensor {
		return f.Binary(kernels.Mul, f.Unary(kernels.Square, y), f.Binary(kernels.Mul, y, number(y, -0.5)))
	})
}

func conjugate(f *ir.Frame, x *tensor.Tensor, wanted bool) *tensor.Tensor {
	if wanted && x.DType.IsComplex() {
		return f.Unary(kernels.Conj, x)
	}
	return x
}

func evalL2Loss(f *ir.Frame) *tensor.Tensor {
	x := f.In[0]
	sum := f.Reduce(kernels.Add, f.Unary(kernels.Square, x), shapes.Iota(x.Rank()), false)
	return f.Binary(kernels.Mul, sum, number(x, 0.5))
}

// evalApproxTopK gives the exact answer, as TensorFlow does on a CPU.
func evalApproxTopK(f *ir.Frame) *tensor.Tensor {
	x := f.In[0]
	if !f.Op.Bool("aggregate_to_topk") {
		kernels.Unsupported("partial results")
	}
	swap, last := shapes.Iota(x.Rank()), x.Rank()-1
	axis := must(shapes.Axis(f.Op.Int("reduction_dimension"), x.Rank()))
	swap[axis], swap[last] = last, axis
	sign := number(x, -1)
	if f.Op.Bool("is_max_k") {
		sign = number(x, 1)
	}
	values, places := f.TopK(f.Binary(kernels.Mul, f.Transpose(x, swap), sign), f.Op.Int("k"), tensor.I32)
	return f.Results(f.Binary(kernels.Mul, f.Transpose(values, swap), sign), f.Transpose(places, swap))
}

func evalCheckNumerics(f *ir.Frame) *tensor.Tensor {
	if slices.Contains(tensor.Values[bool](unary(f, kernels.IsFinite)), false) {
		tensor.Failf("%s: the tensor has an infinity or NaN", f.Op.Str("message"))
	}
	return f.In[0]
}

func fakeQuant(f *ir.Frame, lo, hi []float64) *tensor.Tensor {
	return f.FakeQuant(f.In[0], lo, hi, f.Op.Int("num_bits"), f.Op.Bool("narrow_range"))
}

func evalFakeQuantArgs(f *ir.Frame) *tensor.Tensor {
	return fakeQuant(f, []float64{f.Op.Float("min")}, []float64{f.Op.Float("max")})
}

// levelsOf returns the least and the greatest integer that a QuantizeAndDequantize op rounds to.
func levelsOf(op *ir.Op) (first, last float64) {
	count := math.Ldexp(1, op.Int("num_bits"))
	switch {
	case !op.Bool("signed_input"):
		return 0, count - 1
	case op.Bool("narrow_range"):
		return 1 - count/2, count/2 - 1
	}
	return -count / 2, count/2 - 1
}

// SymmetricGrid picks, for a QuantizeAndDequantize op, the finest grid through zero that
// covers a range. It returns an integer and the number that it stands for, and fails through [tensor.Fail].
func SymmetricGrid(op *ir.Op, lo, hi float64) (level, end float64) {
	first, last := levelsOf(op)
	switch {
	case first*lo > 0 && (last*hi <= 0 || first/lo < last/hi):
		return first, lo
	case last*hi <= 0:
		kernels.Unsupported("a range that holds no integer but zero")
	}
	return last, hi
}

func evalQuantizeAndDequantize(f *ir.Frame) *tensor.Tensor {
	op, x, lo, hi := f.Op, f.In[0], f.In[1], f.In[2]
	shared, perAxis := shapes.Iota(x.Rank()), slices.Repeat([]int{1}, x.Rank())
	if axis := op.Int("axis"); axis != -1 {
		axis = must(shapes.Axis(axis, x.Rank()))
		shared, perAxis[axis] = slices.Delete(shared, axis, axis+1), x.Shape[axis]
	}
	if !op.Bool("range_given") {
		lo, hi = f.Reduce(kernels.Min, x, shared, true), f.Reduce(kernels.Max, x, shared, true)
	}
	lo, hi = lo.Reshaped(perAxis...), hi.Reshaped(perAxis...)
	scale, step := f.New(x.DType, perAxis...), f.New(x.DType, perAxis...)
	for i := range scale.Len() {
		level, end := SymmetricGrid(op, lo.Float(i), hi.Float(i))
		scale.SetFloat(i, level/end)
		step.SetFloat(i, end/level)
	}
	first, last := levelsOf(op)
	levels := f.Clip(f.Binary(kernels.Mul, x, scale), first, last)
	if op.Str("round_mode") == "HALF_UP" {
		levels = f.Unary(kernels.Floor, f.Binary(kernels.Add, levels, number(x, 0.5)))
	}
	return f.Binary(kernels.Mul, f.Unary(kernels.RoundEven, levels), step)
}
