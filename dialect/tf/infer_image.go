package tf

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// shapeOfRank returns the shape of operand i, which must have the given rank.
func shapeOfRank(op *ir.Op, i, rank int) []int {
	t := op.In(i).Type
	if !t.Ranked() {
		return dynamic(rank)
	} else if t.Rank() != rank {
		tensor.Failf("requires operands to be %dD tensor", rank)
	}
	return t.Shape
}

// imageOf returns the shape of operand i with the channels last.
func imageOf(op *ir.Op, i, rank int) []int {
	return shapes.Pick(shapeOfRank(op, i, rank), ToChannelsLast(op, rank))
}

// image gives the result a shape that is stated with the channels last.
func image(op *ir.Op, operand int, shape []int) []*ir.Type {
	if op.Str("data_format") == "NCHW_VECT_C" {
		return nil
	}
	return shapedLike(op, operand, shapes.Pick(shape, shapes.Inverse(ToChannelsLast(op, len(shape)))))
}

// product multiplies sizes that may be dynamic.
func product(sizes ...int) int { return shapes.Count(sizes) }

// slid returns the shape of what a window gives for an image.
func slid(in, size []int, w kernels.Window, channels int) []int {
	out := slices.Clone(in)
	for i, taps := range size {
		n, stride, dilation := in[i+1], w.Strides[i], 1
		if w.Dilations != nil {
			dilation = w.Dilations[i]
		}
		if stride < 1 || dilation < 1 {
			tensor.Failf("requires positive strides and dilations")
		}
		if n == ir.Dynamic || taps == ir.Dynamic {
			out[i+1] = ir.Dynamic
			continue
		}
		if w.Padding != nil {
			n += w.Padding[i][0] + w.Padding[i][1]
		}
		if !w.Same {
			n -= (taps - 1) * dilation
		}
		if n < 0 {
			tensor.Failf("a window of %d does not fit an axis of %d", taps, in[i+1])
		}
		out[i+1] = shapes.Steps(0, n, stride)
	}
	out[len(out)-1] = channels
	return out
}

func convolution(op *ir.Op, channels func(filter []int) int) []*ir.Type {
	strides := op.Ints("strides")
	rank := len(strides)
	filter := shapeOfRank(op, 1, rank)
	return image(op, 0, slid(imageOf(op, 0, rank), filter[:rank-2], Window(op, strides), channels(filter)))
}

func inferConv(op *ir.Op) []*ir.Type {
	return convolution(op, func(filter []int) int { return filter[len(filter)-1] })
}

func inferDepthwiseConv(op *ir.Op) []*ir.Type {
	return convolution(op, func(filter []int) int { return product(filter[2:]...) })
}

func inferTransposeConv(op *ir.Op) []*ir.Type {
	rank := len(op.Ints("strides"))
	return image(op, 2, transposeConvShape(op, sizesOf(op, 0), shapeOfRank(op, 1, rank), op.In(2).Type.Dim(0)))
}

func inferPool(op *ir.Op) []*ir.Type {
	size, strides := op.Ints("ksize"), op.Ints("strides")
	if op.NumIn() > 1 {
		size, strides = intsOf(op, 1), intsOf(op, 2)
	}
	in := imageOf(op, 0, len(size))
	return image(op, 0, slid(in, Spatial(op, size), Window(op, strides), in[len(in)-1]))
}

func quotient(size, by int) int {
	if size == ir.Dynamic {
		return size
	}
	return size / by
}

func inferSpaceToDepth(op *ir.Op) []*ir.Type {
	in, n := imageOf(op, 0, 4), op.Int("block_size")
	return image(op, 0, []int{in[0], quotient(in[1], n), quotient(in[2], n), product(in[3], n, n)})
}

func inferDepthToSpace(op *ir.Op) []*ir.Type {
	in, n := imageOf(op, 0, 4), op.Int("block_size")
	return image(op, 0, []int{in[0], product(in[1], n), product(in[2], n), quotient(in[3], n*n)})
}

func inferResize(op *ir.Op) []*ir.Type {
	in, size := shapeOfRank(op, 0, 4), sizesOf(op, 1)
	return shaped(op, in[0], size[0], size[1], in[3])
}

func inferBatchNorm(op *ir.Op) []*ir.Type {
	channels := op.In(1).Type
	types := []*ir.Type{op.In(0).Type, channels, channels, channels, channels, ir.UnrankedTensor(channels.Element())}
	return types[:op.NumOut()]
}

func multiplied(op *ir.Op, a, b []int, transposeA, transposeB bool) []*ir.Type {
	rows, columns := a[len(a)-2], b[len(b)-1]
	if transposeA {
		rows = a[len(a)-1]
	}
	if transposeB {
		columns = b[len(b)-2]
	}
	batch := must(shapes.Broadcast(a[:len(a)-2], b[:len(b)-2]))
	return shaped(op, append(slices.Clip(batch), rows, columns)...)
}

func inferMatMul(op *ir.Op) []*ir.Type {
	return multiplied(op, shapeOfRank(op, 0, 2), shapeOfRank(op, 1, 2), op.Bool("transpose_a"), op.Bool("transpose_b"))
}

func inferBatchMatMul(op *ir.Op) []*ir.Type {
	return multiplied(op, shapeOf(op, 0), shapeOf(op, 1), op.Bool("adj_x"), op.Bool("adj_y"))
}

func inferRFFT(op *ir.Op) []*ir.Type {
	shape, lengths := slices.Clone(shapeOf(op, 0)), sizesOf(op, 1)
	if last := &lengths[len(lengths)-1]; *last > 0 {
		*last = *last/2 + 1
	}
	copy(shape[len(shape)-len(lengths):], lengths)
	return shaped(op, shape...)
}

func inferEinsum(op *ir.Op) []*ir.Type {
	ranks := make([]int, op.NumIn())
	for i := range ranks {
		ranks[i] = len(shapeOf(op, i))
	}
	labels, result, err := shapes.Einsum(op.Str("equation"), ranks...)
	if err != nil {
		return nil
	}
	shape := slices.Repeat([]int{1}, len(result))
	for i := range labels {
		for axis, place := range shapes.Places(result, labels[i]) {
			if place >= 0 {
				shape[place] = must(shapes.Broadcast(shape[place:place+1], shapeOf(op, i)[axis:axis+1]))[0]
			}
		}
	}
	return shaped(op, shape...)
}
