package kernels

import (
	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/tensor"
)

// MatMul multiplies the matrices in the last two axes of a and b, each
// transposed if asked (never conjugated). The other axes broadcast.
func (c *Context) MatMul(a, b *tensor.Tensor, transposeA, transposeB bool, o Output) *tensor.Tensor {
	if a.Rank() < 2 || b.Rank() < 2 {
		tensor.Failf("cannot multiply shapes %v and %v: both need rank 2 or more", a.Shape, b.Shape)
	}
	rows, depthA := matrixAxes(a, transposeA)
	depthB, cols := matrixAxes(b, transposeB)
	if depthA.N != depthB.N {
		tensor.Failf("cannot multiply shapes %v and %v: the inner dimensions are %d and %d", a.Shape, b.Shape, depthA.N, depthB.N)
	}
	rank := max(a.Rank(), b.Rank())
	shape := make([]int, rank)
	var batches grid.Grid
	for d := range rank - 2 {
		m, strideA := batchAxis(a, d-rank)
		n, strideB := batchAxis(b, d-rank)
		if shape[d] = m; m == 1 {
			shape[d] = n
		} else if n != 1 && n != m {
			tensor.Failf("cannot multiply shapes %v and %v: their batches do not broadcast", a.Shape, b.Shape)
		}
		batches.Add(shape[d], strideA, strideB)
	}
	shape[rank-2], shape[rank-1] = rows.N, cols.N
	l := c.newLayer(a, b, nil, o, shape)
	l.coarse = true
	if l.out.Len() == 0 {
		return l.multiply(nil)
	}
	if !transposeA && a.Len()/max(depthA.N, 1)*cols.N == l.out.Len() {
		l.rowSize = depthA.N
	} else if a.Quant == nil && b.Quant != nil {
		Unsupported("a transposed or broadcast float operand that meets quantized weights")
	}
	p := grid.Product{Cols: cols.N, ColStride: cols.X}
	each := rows.N * cols.N
	if inner := batches.Inner(); inner.Y == 0 { // these batches share their b, so they are just more rows
		p.Rows.Add(inner.N, inner.X, each)
		each, batches.Axes = each*inner.N, batches.Axes[:len(batches.Axes)-1]
	}
	p.Rows.Add(rows.N, rows.X, cols.N)
	p.Depth.Add(depthA.N, depthA.X, depthB.X)
	c.admit(batches.Len(), 128)
	products := make([]grid.Product, batches.Len())
	for i := range products {
		p.Rows.X, p.Depth.Y = batches.At(i)
		p.Rows.Y = i * each
		products[i] = p
	}
	return l.multiply(products)
}

// matrixAxes returns the sizes and strides of the rows and columns of t's matrices.
func matrixAxes(t *tensor.Tensor, transposed bool) (rows, cols grid.Axis) {
	m, n := t.Shape[t.Rank()-2], t.Shape[t.Rank()-1]
	if transposed {
		return grid.Axis{N: n, X: 1}, grid.Axis{N: m, X: n}
	}
	return grid.Axis{N: m, X: n}, grid.Axis{N: n, X: 1}
}

// batchAxis returns the size and broadcast stride of an axis counted from the end.
func batchAxis(t *tensor.Tensor, fromEnd int) (n, stride int) {
	if d := t.Rank() + fromEnd; d >= 0 && t.Shape[d] != 1 {
		return t.Shape[d], tensor.Count(t.Shape[d+1:])
	}
	return 1, 0
}

// FullyConnected returns x times the transpose of weights, which are [units, depth],
// plus a bias, which may be nil. x is read as rows of that depth, and the result is
// [rows, units], or if keepDims, x's shape with units in place of its last dimension.
func (c *Context) FullyConnected(x, weights, bias *tensor.Tensor, keepDims bool, o Output) *tensor.Tensor {
	if weights.Rank() != 2 {
		tensor.Failf("weights must have rank 2, but their shape is %v", weights.Shape)
	}
	units, depth, last := weights.Shape[0], weights.Shape[1], x.Rank()-1
	if depth == 0 || x.Len()%depth != 0 || keepDims && (last < 0 || x.Shape[last] != depth) {
		tensor.Failf("weights of shape %v do not fit an input of shape %v", weights.Shape, x.Shape)
	}
	shape := []int{x.Len() / depth, units}
	if keepDims {
		shape = append(x.Shape[:last:last], units)
	}
	l := c.newLayer(x, weights, bias, o, shape)
	l.rowSize, l.coarse = depth, true
	loops := []grid.Axis{{N: x.Len() / depth, X: depth, Y: units}, {N: depth, X: 1, Y: 1}}
	return l.multiply([]grid.Product{{Rows: grid.Grid{Axes: loops[:1]}, Depth: grid.Grid{Axes: loops[1:]}, Cols: units, ColStride: depth}})
}
