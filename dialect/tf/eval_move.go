package tf

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// This file evaluates the ops that make or rearrange elements.

func evalIdentity(f *ir.Frame) *tensor.Tensor { return f.Results(f.In...) }

func evalShapes(f *ir.Frame) *tensor.Tensor {
	results := make([]*tensor.Tensor, len(f.In))
	for i, x := range f.In {
		results[i] = f.Shape(x, resultType(f, i))
	}
	return f.Results(results...)
}

// integer returns n as a scalar of the result's type.
func integer(f *ir.Frame, n int) *tensor.Tensor { return tensor.FromInts(resultType(f, 0), []int{n}) }

// vector returns a list as a tensor of the first result's type.
func vector(f *ir.Frame, list []int) *tensor.Tensor {
	return tensor.FromInts(resultType(f, 0), list, len(list))
}

func evalFill(f *ir.Frame) *tensor.Tensor {
	if f.In[0].Rank() > 1 || f.In[1].Rank() > 0 {
		tensor.Failf("expected a vector of sizes and a scalar, but got shapes %v and %v", f.In[0].Shape, f.In[1].Shape)
	}
	return f.Fill(f.In[0].Ints(), f.In[1])
}

func evalEnsureShape(f *ir.Frame) *tensor.Tensor {
	if want := f.Op.Attr("shape").(ShapeAttr); !want.Unranked {
		must(shapes.Merge(f.In[0].Shape, want.Shape))
	}
	return f.In[0]
}

func evalBroadcastGradientArgs(f *ir.Frame) *tensor.Tensor {
	a, b := f.In[0].Ints(), f.In[1].Ints()
	whole := must(shapes.Broadcast(a, b))
	stretched := func(shape []int) *tensor.Tensor {
		var axes []int
		for i := range whole {
			if j := i - len(whole) + len(shape); !slices.Equal(a, b) && (j < 0 || shape[j] == 1) {
				axes = append(axes, i)
			}
		}
		return vector(f, axes)
	}
	return f.Results(stretched(a), stretched(b))
}

func evalInvertPermutation(f *ir.Frame) *tensor.Tensor {
	return vector(f, shapes.Inverse(must(shapes.Permutation(f.In[0].Ints(), f.In[0].Len()))))
}

func evalLinSpace(f *ir.Frame) *tensor.Tensor {
	start, stop, n := only(f.In[0]), only(f.In[1]), scalar(f.In[2])
	if n < 1 {
		tensor.Failf("num must be positive, but is %d", n)
	} else if n == 1 {
		return start.Reshaped(1)
	}
	step := f.Binary(kernels.Div, f.Binary(kernels.Sub, stop, start), number(start, float64(n-1)))
	steps := f.Binary(kernels.Mul, f.Iota(start.DType, []int{n - 1}, 0), step)
	return f.Concat([]*tensor.Tensor{f.Binary(kernels.Add, start, steps), stop.Reshaped(1)}, 0)
}

// squareBlock is the block of the ops that take its size as an attribute.
func squareBlock(op *ir.Op) []int { return []int{op.Int("block_size"), op.Int("block_size")} }

func evalConcatV2(f *ir.Frame) *tensor.Tensor {
	last := len(f.In) - 1
	return f.Concat(f.In[:last], scalar(f.In[last]))
}

func evalPad(f *ir.Frame) *tensor.Tensor {
	table := f.In[1].Ints()
	if slices.ContainsFunc(table, func(n int) bool { return n < 0 }) {
		tensor.Failf("paddings %v must not be negative", table)
	}
	low, high := shapes.Paddings(table)
	switch {
	case f.Op.Attr("mode") != nil:
		return f.MirrorPad(f.In[0], low, high, f.Op.Str("mode") == "SYMMETRIC")
	case len(f.In) > 2:
		return f.Pad(f.In[0], low, high, nil, only(f.In[2]))
	}
	return f.Pad(f.In[0], low, high, nil, nil)
}

// SliceSpec returns the subscript of a StridedSlice, given the values of its operands.
func SliceSpec(op *ir.Op, begin, end, strides []int) shapes.SliceSpec {
	return shapes.SliceSpec{
		Begin: begin, End: end, Strides: strides,
		BeginMask: op.Int("begin_mask"), EndMask: op.Int("end_mask"), EllipsisMask: op.Int("ellipsis_mask"),
		NewAxisMask: op.Int("new_axis_mask"), ShrinkAxisMask: op.Int("shrink_axis_mask"),
	}
}

func evalStridedSlice(f *ir.Frame) *tensor.Tensor {
	s := SliceSpec(f.Op, f.In[1].Ints(), f.In[2].Ints(), f.In[3].Ints())
	for i, stride := range s.Strides {
		if stride < 0 && (s.ShrinkAxisMask&^s.NewAxisMask&^s.EllipsisMask)>>i&1 != 0 {
			tensor.Failf("entry %d is a single index, so its stride must be positive", i)
		}
	}
	return f.StridedSlice(f.In[0], s)
}

// band is the diagonals of a matrix from the low one to the high one; the main one is 0.
type band struct{ low, high int }

func bandOf(k *tensor.Tensor) band {
	if n := k.Len(); n < 1 || n > 2 || k.Int(0) > k.Int(n-1) {
		tensor.Failf("k must be one diagonal, or the lowest and the highest, but is %v", k)
	}
	return band{int(k.Int(0)), int(k.Int(k.Len() - 1))}
}

// batchOf returns the leading axes of the tensor that holds the band's diagonals.
func (b band) batchOf(diagonals *tensor.Tensor) []int {
	own := min(b.high-b.low, 1) + 1
	if diagonals.Rank() < own {
		tensor.Failf("diagonals of shape %v have too few axes", diagonals.Shape)
	}
	return diagonals.Shape[:diagonals.Rank()-own]
}

// set returns matrices of the given size that hold diagonals on the band, and base elsewhere.
func (b band) set(f *ir.Frame, base, diagonals *tensor.Tensor, rows, columns int) *tensor.Tensor {
	length := func(d int) int { return min(rows+min(d, 0), columns-max(d, 0)) }
	longest := min(rows+min(b.high, 0), columns-max(b.low, 0))
	if lastAxes(diagonals, 1)[0] != longest {
		tensor.Failf("diagonals of shape %v do not fit a matrix of %d by %d", diagonals.Shape, rows, columns)
	}
	align := f.Op.Str("align")
	rightAbove, rightBelow := align == "RIGHT_LEFT" || align == "RIGHT_RIGHT", align == "LEFT_RIGHT" || align == "RIGHT_RIGHT"
	within, from := f.Zeros(tensor.Bool, rows, columns), f.Zeros(tensor.I64, rows, columns)
	for i := range within.Len() {
		column := i % columns
		d := column - i/columns
		if d < b.low || d > b.high {
			continue
		}
		place := (b.high-d)*longest + column - max(d, 0)
		if d > 0 && rightAbove || d < 0 && rightBelow {
			place += longest - length(d)
		}
		within.SetInt(i, 1)
		from.SetInt(i, int64(place))
	}
	flat := diagonals.Reshaped(append(slices.Clip(b.batchOf(diagonals)), (b.high-b.low+1)*longest)...)
	return f.Select(within, f.Gather(flat, from, -1, 0), base)
}

func evalMatrixDiag(f *ir.Frame) *tensor.Tensor {
	diagonals, b, rows, columns := f.In[0], bandOf(f.In[1]), scalar(f.In[2]), scalar(f.In[3])
	longest := lastAxes(diagonals, 1)[0]
	leastRows, leastColumns := longest-min(b.high, 0), longest+max(b.low, 0)
	switch {
	case rows < 0 && columns < 0:
		rows = max(leastRows, leastColumns)
		columns = rows
	case rows < 0:
		rows = leastRows
	case columns < 0:
		columns = leastColumns
	}
	return b.set(f, only(f.In[4]), diagonals, rows, columns)
}

func evalMatrixSetDiag(f *ir.Frame) *tensor.Tensor {
	matrix := lastAxes(f.In[0], 2)
	return bandOf(f.In[2]).set(f, f.In[0], f.In[1], matrix[0], matrix[1])
}
