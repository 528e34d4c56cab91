package kernels

import (
	"slices"

	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// zipRun is how many elements an inner loop gets at once: few enough to stay in the first cache.
const zipRun = 1024

func broadcastShape(a, b *tensor.Tensor) []int {
	switch {
	case b.Rank() <= a.Rank() && slices.Equal(a.Shape[a.Rank()-b.Rank():], b.Shape):
		return a.Shape
	case a.Rank() == 0:
		return b.Shape
	}
	return must(shapes.Broadcast(a.Shape, b.Shape))
}

// stretched returns the strides that read from as if it had shape to.
func stretched(from, to []int) []int {
	lead := len(to) - len(from)
	if lead < 0 {
		tensor.Failf("cannot broadcast %v to %v", from, to)
	}
	strides, n := make([]int, len(to)), 1
	for i := len(from) - 1; i >= 0; i-- {
		if d := from[i]; d != 1 {
			if d != to[lead+i] {
				tensor.Failf("cannot broadcast %v to %v", from, to)
			}
			strides[lead+i] = n
			n *= d
		}
	}
	return strides
}

// zip fills out by calling loop on equally long runs of it and of a and b, broadcast.
// An operand that repeats is written out into a small buffer, so one loop serves every layout.
func (c *Context) zip(out, a, b *tensor.Tensor, loop func(dst, a, b []byte)) {
	switch n := out.Len(); {
	case n == 0:
	case c.threadsFor(n) == 1:
		zipPart(out, a, b, loop, 0, n)
	default:
		c.parallel(n, n, func(_, lo, hi int) { zipPart(out, a, b, loop, lo, hi) })
	}
}

// zipPart does the runs that start from element lo of out up to element hi.
func zipPart(out, a, b *tensor.Tensor, loop func(dst, a, b []byte), lo, hi int) {
	size, outSize := a.DType.Size(), out.DType.Size()
	if n := len(out.Bytes) / outSize; len(a.Bytes) == n*size && len(b.Bytes) == n*size {
		for i := ceilDiv(lo, zipRun) * zipRun; i < hi; i += zipRun {
			end := min(i+zipRun, n)
			loop(out.Bytes[i*outSize:end*outSize], a.Bytes[i*size:end*size], b.Bytes[i*size:end*size])
		}
		return
	}
	// Each call of loop gets some rows of the last axis, or part of a long row.
	axes := coalesce(out.Shape, stretched(a.Shape, out.Shape), stretched(b.Shape, out.Shape))
	rows, cols := axes[len(axes)-2], axes[len(axes)-1]
	ra := runReader{bytes: a.Bytes, size: size, rowStep: rows.a, colStep: cols.a}
	rb := runReader{bytes: b.Bytes, size: size, rowStep: rows.b, colStep: cols.b}
	base, rowsAtOnce := 0, max(1, zipRun/cols.n)
	walk(axes[:len(axes)-2], 0, 0, func(atA, atB int) {
		for i := max(lo-base, 0) / cols.n / rowsAtOnce * rowsAtOnce; i < rows.n && base+i*cols.n < hi; i += rowsAtOnce {
			for j := 0; j < cols.n; j += zipRun {
				if at, h, w := base+i*cols.n+j, min(rowsAtOnce, rows.n-i), min(zipRun, cols.n-j); lo <= at && at < hi {
					loop(out.Bytes[at*outSize:][:h*w*outSize], ra.read(atA, i, j, h, w), rb.read(atB, i, j, h, w))
				}
			}
		}
		base += rows.n * cols.n
	})
}

// runReader yields blocks of a broadcast operand as contiguous runs.
type runReader struct {
	bytes            []byte
	size             int
	rowStep, colStep int // colStep is 0 or 1
	buffer           []byte
	at, width        int // the block in buffer
}

// read returns the h by w block at row i and column j of the matrix that starts at element base.
func (r *runReader) read(base, i, j, h, w int) []byte {
	at, n := base+i*r.rowStep+j*r.colStep, h*w*r.size
	if r.colStep == 1 && (h == 1 || r.rowStep == w) {
		return r.bytes[at*r.size:][:n]
	}
	if at == r.at && w == r.width && n <= len(r.buffer) {
		return r.buffer[:n]
	}
	r.buffer, r.at, r.width = slices.Grow(r.buffer[:0], n)[:n], at, w
	copyBytes(r.size, r.buffer, r.bytes, 0, at, []stride{{h, w, r.rowStep}, {w, 1, r.colStep}})
	return r.buffer
}

// BroadcastTo stretches x to a shape, by numpy's rule.
func (c *Context) BroadcastTo(x *tensor.Tensor, shape []int) *tensor.Tensor {
	if slices.Equal(x.Shape, shape) {
		return x
	}
	out := c.read(view{x, 0, stretched(x.Shape, shape)}, shape)
	if q := x.Quant; q != nil && q.PerAxis() {
		out.Quant = alongAxis(q, q.Axis+len(shape)-x.Rank())
	}
	return out
}

// BroadcastInDim stretches x to a shape, of which axis dims[i] is axis i of x.
func (c *Context) BroadcastInDim(x *tensor.Tensor, shape, dims []int) *tensor.Tensor {
	if len(dims) != x.Rank() || len(must(shapes.Axes(dims, len(shape)))) != len(dims) || !shapes.Static(dims) {
		tensor.Failf("axes %v cannot place shape %v within %v", dims, x.Shape, shape)
	}
	strides := make([]int, len(shape))
	for i, s := range stretched(x.Shape, shapes.Pick(shape, dims)) {
		strides[dims[i]] = s
	}
	out := c.read(view{x, 0, strides}, shape)
	if q := x.Quant; q != nil && q.PerAxis() {
		out.Quant = alongAxis(q, dims[q.Axis])
	}
	return out
}

// Fill returns a tensor of the given shape, each of whose elements is the one that value has.
func (c *Context) Fill(shape []int, value *tensor.Tensor) *tensor.Tensor {
	if value.Len() != 1 {
		tensor.Failf("expected one value to fill with, but got shape %v", value.Shape)
	}
	return c.read(view{value, 0, make([]int, len(shape))}, shape)
}
