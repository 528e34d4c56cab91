package kernels

import (
	"math"
	"slices"

	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// Identity returns the scalar that a reduction by op starts from. MaxTFLite and
// MinTFLite start from the largest finite numbers, and the others of their kind from the infinities.
func Identity(op BinaryOp, d tensor.DType) *tensor.Tensor {
	t := tensor.New(d)
	switch op {
	case Add, Or, Xor:
	case Mul:
		t.SetInt(0, 1)
	case And:
		t.SetInt(0, -1)
	case Max, MaxNum, MaxTFLite:
		setEnd(t, -1, op == MaxTFLite)
	case Min, MinNum, MinTFLite:
		setEnd(t, 1, op == MinTFLite)
	default:
		Unsupported("a reduction by this operation")
	}
	return t
}

func setEnd(t *tensor.Tensor, sign int, finite bool) {
	switch d := t.DType; {
	case d.IsFloat() && finite:
		largest := [...]float64{tensor.F16: 65504, tensor.BF16: 0x1.FEp127, tensor.F32: math.MaxFloat32, tensor.F64: math.MaxFloat64}
		t.SetFloat(0, float64(sign)*largest[d])
	case d.IsFloat():
		t.SetFloat(0, math.Inf(sign))
	case sign > 0 && d.IsUnsigned():
		t.SetInt(0, -1)
	default:
		lo, hi := d.IntRange()
		t.SetInt(0, [2]int64{lo, hi}[oneIf(sign > 0)])
	}
}

// accumulating returns the operation that takes the next element into a running result.
// TFLite's reductions skip NaN, whichever side it is on.
func accumulating(op BinaryOp, d tensor.DType) BinaryOp {
	switch {
	case d == tensor.Bool:
		return logical(op)
	case op == MaxTFLite:
		return MaxNum
	case op == MinTFLite:
		return MinNum
	}
	return op
}

// Reduce combines the elements along axes, which may repeat, by Add, Mul, And, Or, Xor or
// a kind of Max or Min. With keep, those axes stay, with size 1.
func (c *Context) Reduce(op BinaryOp, x *tensor.Tensor, axes []int, keep bool) *tensor.Tensor {
	if isHalf(x.DType) {
		return c.Cast(c.Reduce(op, c.widen(x), axes, keep), x.DType)
	}
	kept := must(shapes.Reduce(x.Shape, axes, true))
	out := c.Fill(must(shapes.Reduce(x.Shape, axes, keep)), Identity(op, x.DType))
	if out.Quant = x.Quant; x.Len() == 0 {
		return out
	}
	c.Spend(x.Len())
	op = accumulating(op, x.DType)
	order := coalesce(x.Shape, stretched(kept, x.Shape), shapes.Strides(x.Shape))
	rows, cols := order[len(order)-2], order[len(order)-1]
	loop, size, set := c.binaryLoop(op, x.DType, cols.n), x.DType.Size(), c.vectors(cols.n/4)
	walk(order[:len(order)-2], 0, 0, func(to, from int) {
		dst, src := out.Bytes[to*size:], x.Bytes[from*size:][:rows.n*cols.n*size]
		switch width := cols.n * size; {
		case cols.a != 0:
			for ; len(src) > 0; src = src[width:] {
				loop(dst[:width], dst[:width], src[:width])
			}
		case set != nil && x.DType == tensor.F32 && foldRowsFast(set, op, tensor.As[float32](dst), tensor.As[float32](src), cols.n):
		case x.DType.IsComplex() || !loopsOf(x.DType).foldRows(op, dst, src, cols.n):
			for i := range rows.n * cols.n {
				acc := dst[i/cols.n*size:][:size]
				loop(acc, acc, src[i*size:][:size])
			}
		}
	})
	return out
}

func (numberLoops[T]) foldRows(op BinaryOp, dstBytes, bytes []byte, n int) bool {
	dst, x := tensor.As[T](dstBytes), tensor.As[T](bytes)
	for i := range len(x) / n {
		acc, row := dst[i], x[i*n:][:n]
		switch op {
		case Add:
			acc += sumRow(row)
		case Mul:
			for _, v := range row {
				acc *= v
			}
		case Max, MaxNum:
			for _, v := range row {
				if v > acc || v != v && op == Max {
					acc = v
				}
			}
		case Min, MinNum:
			for _, v := range row {
				if v < acc || v != v && op == Min {
					acc = v
				}
			}
		default:
			return false
		}
		dst[i] = acc
	}
	return true
}

// sumRow adds a short row in order, as the reference kernels do, and a long one in four chains that overlap in time.
func sumRow[T number](row []T) T {
	var a, b, c, d T
	if len(row) >= 32 {
		for ; len(row) >= 4; row = row[4:] {
			a, b, c, d = a+row[0], b+row[1], c+row[2], d+row[3]
		}
		a = (a + b) + (c + d)
	}
	for _, v := range row {
		a += v
	}
	return a
}

// Mean averages along axes. Integers are summed in 64 bits, and round toward zero.
func (c *Context) Mean(x *tensor.Tensor, axes []int, keep bool) *tensor.Tensor {
	wide := c.widen(x)
	n := tensor.Count(shapes.Pick(x.Shape, must(shapes.Axes(axes, x.Rank()))))
	if x.DType.IsInt() {
		if n = max(n, 1); x.DType.Size() < 8 {
			wide = c.Cast(x, tensor.I64)
		}
	}
	return c.Cast(c.Binary(Div, c.Reduce(Add, wide, axes, keep), tensor.Scalar(wide.DType, float64(n))), x.DType)
}

// Scan returns the running results of op along an axis: with Add, the cumulative sum.
// With exclusive each leaves out its own element, and with reverse they run from the end.
func (c *Context) Scan(op BinaryOp, x *tensor.Tensor, axis int, exclusive, reverse bool) *tensor.Tensor {
	if isHalf(x.DType) {
		return c.Cast(c.Scan(op, c.widen(x), axis, exclusive, reverse), x.DType)
	}
	outer, n, inner := around(x, axisOf(x, axis))
	if x.Len() == 0 {
		return x
	}
	// With the axis in front, each step is one long loop.
	swap := []int{1, 0, 2}
	rows := c.Transpose(x.Reshaped(outer, n, inner), swap)
	out, loop := c.Fill(rows.Shape, Identity(op, x.DType)), c.binaryLoop(op, x.DType, outer*inner)
	row := func(t *tensor.Tensor, i int) []byte {
		if reverse {
			i = n - 1 - i
		}
		width := len(t.Bytes) / n
		return t.Bytes[i*width:][:width]
	}
	if !exclusive {
		copy(row(out, 0), row(rows, 0))
	}
	for i := 1; i < n; i++ {
		loop(row(out, i), row(out, i-1), row(rows, i-int(oneIf(exclusive))))
	}
	return c.Transpose(out, swap).Reshaped(x.Shape...)
}

// ArgMax returns where along an axis the first greatest element is, as integers of type d.
// A NaN counts only in the first place.
func (c *Context) ArgMax(x *tensor.Tensor, axis int, d tensor.DType) *tensor.Tensor {
	return c.argBest(x, axis, d, true)
}

// ArgMin is [Context.ArgMax] for the least element.
func (c *Context) ArgMin(x *tensor.Tensor, axis int, d tensor.DType) *tensor.Tensor {
	return c.argBest(x, axis, d, false)
}

func (c *Context) argBest(x *tensor.Tensor, axis int, d tensor.DType, greatest bool) *tensor.Tensor {
	x, axis = c.widen(x), axisOf(x, axis)
	_, n, inner := around(x, axis)
	if n == 0 {
		tensor.Failf("axis %d of shape %v is empty", axis, x.Shape)
	}
	c.Spend(x.Len())
	out := c.New(tensor.I64, slices.Concat(x.Shape[:axis], x.Shape[axis+1:])...)
	loopsOf(x.DType).argBest(tensor.As[int64](out.Bytes), x.Bytes, n, inner, greatest)
	return c.Cast(out, d)
}

func (numberLoops[T]) argBest(dst []int64, bytes []byte, n, inner int, greatest bool) {
	x := tensor.As[T](bytes)
	for i := range dst {
		row := x[i/inner*n*inner+i%inner:]
		best, where := row[0], 0
		for k := 1; k < n; k++ {
			if v := row[k*inner]; greatest && v > best || !greatest && v < best {
				best, where = v, k
			}
		}
		dst[i] = int64(where)
	}
}

// SegmentReduce combines, by op, the slices of x that have the same id, and returns n results.
// The shape of ids is a prefix of that of x. A negative id drops its slice. As in TensorFlow,
// an empty segment's maximum or minimum is finite.
func (c *Context) SegmentReduce(op BinaryOp, x, ids *tensor.Tensor, n int) *tensor.Tensor {
	if isHalf(x.DType) {
		return c.Cast(c.SegmentReduce(op, c.widen(x), ids, n), x.DType)
	}
	if ids.Rank() > x.Rank() || !slices.Equal(ids.Shape, x.Shape[:ids.Rank()]) {
		tensor.Failf("segment ids of shape %v do not fit shape %v", ids.Shape, x.Shape)
	}
	start := op
	switch op {
	case Max:
		start = MaxTFLite
	case Min:
		start = MinTFLite
	}
	slice := x.Shape[ids.Rank():]
	out := c.Fill(slices.Concat([]int{n}, slice), Identity(start, x.DType))
	loop, width := c.binaryLoop(accumulating(op, x.DType), x.DType, tensor.Count(slice)), tensor.Count(slice)*x.DType.Size()
	for i, id := range ids.Ints() {
		if id >= 0 {
			acc := out.Bytes[inRange(id, n)*width:][:width]
			loop(acc, acc, x.Bytes[i*width:][:width])
		}
	}
	return out
}

// SegmentSum adds the rows of x that have the same id. The ids are sorted, and the last gives the number of results.
func (c *Context) SegmentSum(x, ids *tensor.Tensor) *tensor.Tensor {
	list, n := ids.Ints(), 0
	if ids.Rank() != 1 || !slices.IsSorted(list) || !shapes.Static(list) {
		tensor.Failf("segment ids must be a sorted vector, and not negative")
	}
	if len(list) > 0 {
		n = list[len(list)-1] + 1
	}
	return c.SegmentReduce(Add, x, ids, n)
}

func inRange(index, size int) int {
	if index < 0 || index >= size {
		tensor.Failf("index %d is out of range for size %d", index, size)
	}
	return index
}
