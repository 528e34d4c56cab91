package tfl

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// evalSparseConst expands the compressed data: the attribute "value" may be only a placeholder.
func evalSparseConst(f *ir.Frame) *tensor.Tensor {
	s, _ := f.Op.Attr("s_param").(*Sparsity)
	data, shape := ir.ConstantTensor(f.Op.Attr("compressed_data")), f.Op.Type().Shape
	e := expansion{levels: s.Dimensions, data: data.Bytes, size: data.DType.Size(), steps: s.steps(shape)}
	out := f.Zeros(data.DType, shape...)
	e.out = out.Bytes
	if tensor.Try(func() { e.fill(0, 0, 0) }) != nil {
		tensor.Failf("the sparsity's indices do not fit shape %v and %d stored elements", shape, data.Len())
	}
	return out
}

// steps returns how far one index of each level moves in the dense tensor.
// The levels are its axes, counted in blocks, and then the axes of a block, in their order of traversal.
func (s *Sparsity) steps(shape []int) []int {
	rank := len(shape) + len(s.BlockMap)
	_, err := shapes.Permutation(s.TraversalOrder, rank)
	if axes, _ := shapes.Axes(s.BlockMap, len(shape)); err != nil || len(s.Dimensions) != rank ||
		len(axes) != len(s.BlockMap) || !shapes.Static(slices.Concat(s.BlockMap, s.TraversalOrder)) {
		tensor.Failf("the sparsity does not fit shape %v", shape)
	}
	strides := shapes.Strides(shape)
	for i, axis := range s.BlockMap {
		strides = append(strides, strides[axis])
		strides[axis] *= s.Dimensions[slices.Index(s.TraversalOrder, len(shape)+i)].DenseSize
	}
	return shapes.Pick(strides, s.TraversalOrder)
}

type expansion struct {
	levels    []Dimension
	steps     []int
	out, data []byte
	size      int
	visits    int
}

// fill copies the elements under one node of the tree of indices.
func (e *expansion) fill(level, node, offset int) {
	if e.visits++; e.visits > (len(e.out)+1)*(len(e.levels)+1) {
		tensor.Failf("the sparsity has more indices than the tensor has elements")
	}
	if level == len(e.levels) {
		copy(e.out[offset*e.size:][:e.size], e.data[node*e.size:][:e.size])
		return
	}
	d := &e.levels[level]
	if d.Format == "DENSE" {
		for i := range d.DenseSize {
			e.fill(level+1, node*d.DenseSize+i, offset+i*e.steps[level])
		}
		return
	}
	for child := d.Segments[node]; child < d.Segments[node+1]; child++ {
		e.fill(level+1, child, offset+d.Indices[child]*e.steps[level])
	}
}
