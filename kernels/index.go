package kernels

import (
	"slices"

	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// Gather returns the slices along an axis that indices pick. The first batch axes of the two are shared.
func (c *Context) Gather(x, indices *tensor.Tensor, axis, batch int) *tensor.Tensor {
	out := c.like(x, must(shapes.Gather(x.Shape, indices.Shape, axis, batch))...)
	if batch < 0 {
		batch += indices.Rank()
	}
	axis = axisOf(x, axis)
	outer, n, inner := around(x, axis)
	list, perBatch, outerPerBatch := indices.Ints(), tensor.Count(indices.Shape[batch:]), tensor.Count(x.Shape[batch:axis])
	for _, i := range list {
		inRange(i, n)
	}
	if out.Len() == 0 {
		return out
	}
	for o := range outer {
		for k, i := range list[o/outerPerBatch*perBatch:][:perBatch] {
			copyRun(out, (o*perBatch+k)*inner, x, (o*n+i)*inner, inner)
		}
	}
	if q := x.Quant; q != nil && q.PerAxis() && q.Axis > axis {
		out.Quant = alongAxis(q, q.Axis+out.Rank()-x.Rank())
	}
	return out
}

// sliceStarts returns where the slices begin whose coordinates lie along the last axis of indices, and their length.
func sliceStarts(shape []int, indices *tensor.Tensor) (starts []int, length int) {
	depth := indices.Shape[indices.Rank()-1]
	starts, length = make([]int, tensor.Count(indices.Shape[:indices.Rank()-1])), tensor.Count(shape[depth:])
	for i := range starts {
		at := 0
		for k, d := range shape[:depth] {
			at = at*d + inRange(int(indices.Int(i*depth+k)), d)
		}
		starts[i] = at * length
	}
	return starts, length
}

// GatherND returns the slices whose coordinates lie along the last axis of indices.
func (c *Context) GatherND(x, indices *tensor.Tensor) *tensor.Tensor {
	out := c.like(x, must(shapes.GatherND(x.Shape, indices.Shape))...)
	starts, n := sliceStarts(x.Shape, indices)
	for i, from := range starts {
		copyRun(out, i*n, x, from, n)
	}
	return out
}

// ScatterND sums updates into zeros of the given shape, where [Context.GatherND] would read them.
func (c *Context) ScatterND(indices, updates *tensor.Tensor, shape []int) *tensor.Tensor {
	return c.ScatterCombine(Add, c.Zeros(updates.DType, shape...).WithQuant(updates.Quant), indices, updates)
}

// ScatterUpdate returns x with updates where [Context.GatherND] would read them. Of repeats, the last wins.
func (c *Context) ScatterUpdate(x, indices, updates *tensor.Tensor) *tensor.Tensor {
	out := c.copyOf(x)
	starts, n := scatterStarts(x, indices, updates)
	for i, to := range starts {
		copyRun(out, to, updates, i*n, n)
	}
	return out
}

// ScatterCombine is [Context.ScatterUpdate], but stores op of the old element and the update.
func (c *Context) ScatterCombine(op BinaryOp, x, indices, updates *tensor.Tensor) *tensor.Tensor {
	if isHalf(x.DType) {
		return c.Cast(c.ScatterCombine(op, c.widen(x), indices, c.widen(updates)), x.DType)
	}
	out, loop, size := c.copyOf(x), c.binaryLoop(op, x.DType, 0), x.DType.Size()
	starts, n := scatterStarts(x, indices, updates)
	for i, to := range starts {
		acc := out.Bytes[to*size:][:n*size]
		loop(acc, acc, updates.Bytes[i*n*size:][:n*size])
	}
	return out
}

func scatterStarts(x, indices, updates *tensor.Tensor) (starts []int, length int) {
	sameDType(x, updates)
	if indices.Rank() == 1 && updates.Rank() == x.Rank() {
		indices = indices.Reshaped(indices.Len(), 1) // TensorFlow reads a vector as one coordinate each
	}
	if want := must(shapes.GatherND(x.Shape, indices.Shape)); !slices.Equal(want, updates.Shape) {
		tensor.Failf("expected updates of shape %v, but got %v", want, updates.Shape)
	}
	return sliceStarts(x.Shape, indices)
}

// SparseToDense returns a tensor of fill, with values, or the one value, at indices.
func (c *Context) SparseToDense(indices *tensor.Tensor, shape []int, values, fill *tensor.Tensor) *tensor.Tensor {
	if indices.Rank() < 2 {
		indices = indices.Reshaped(indices.Len(), 1)
	}
	return c.ScatterUpdate(c.Fill(shape, fill), indices, c.BroadcastTo(values, indices.Shape[:1]))
}

// OneHot adds an axis of size depth, which holds on at each index and off elsewhere.
func (c *Context) OneHot(indices *tensor.Tensor, depth int, on, off *tensor.Tensor, axis int) *tensor.Tensor {
	sameDType(on, off)
	out := c.Fill(must(shapes.Pack(indices.Shape, depth, axis)), off)
	_, _, inner := around(out, axisOf(out, axis))
	for i, hot := range indices.Ints() {
		if 0 <= hot && hot < depth {
			copyRun(out, (i/inner*depth+hot)*inner+i%inner, on, 0, 1)
		}
	}
	return out
}

// Where returns the coordinates of the elements that are not zero, one row of int64 each.
func (c *Context) Where(x *tensor.Tensor) *tensor.Tensor {
	mask, n := c.Compare(NotEqual, x, tensor.New(x.DType)).Bytes, 0
	for _, m := range mask {
		n += int(m)
	}
	out := c.New(tensor.I64, n, x.Rank())
	rows := tensor.As[int64](out.Bytes)
	for i, m := range mask {
		if m != 0 {
			for a := x.Rank() - 1; a >= 0; a-- {
				rows[a], i = int64(i%x.Shape[a]), i/x.Shape[a]
			}
			rows = rows[x.Rank():]
		}
	}
	return out
}
