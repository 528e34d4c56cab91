package xla

import (
	"slices"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
)

func sliceRules() []rewrite.Rule {
	return []rewrite.Rule{
		rule("lower-slice", lowerSlice, tf.Slice),
		rule("lower-slice-of-computed-size", lowerComputedSlice, tf.Slice),
		rule("lower-strided-slice", lowerStridedSlice, tf.StridedSlice),
		rule("lower-computed-subscript", lowerSubscript, tf.StridedSlice),
		ruleOfMany("lower-split", lowerSplit, tf.Split, tf.SplitV),
		ruleOfMany("lower-unpack", lowerUnpack, tf.Unpack),
	}
}

func lowerSlice(l lowering) value {
	x, sizes := l.in(0), l.ints(2)
	if !shapes.Static(sizes) {
		sizes = must(shapes.Slice(x.Type.Shape, l.ints(1), sizes))
	}
	return l.dynamicSlice(x, l.scalars(l.in(1)), sizes)
}

func lowerComputedSlice(l lowering) value {
	x, begin, sizes := l.in(0), l.in(1), l.in(2)
	need(begin.Type.Rank() == 1 && sizes.Type.Rank() == 1)
	limit := l.apply(hlo.Select, l.is(sizes, "EQ", -1), l.sizesOf(x, sizes.Type.Elem), l.apply(hlo.Add, begin, sizes))
	ones := l.Constant(hlo.Constant, ir.Splat(ir.Tensor(sizes.Type.Elem, x.Type.Rank()), 1))
	return l.New(hlo.RealDynamicSlice, l.result(), x, begin, limit, ones)
}

// lowerStridedSlice reverses the axes that are walked backward, and slices. An axis of unknown size must be taken whole.
func lowerStridedSlice(l lowering) value {
	x, spec := l.in(0), tf.SliceSpec(l.op, l.ints(1), l.ints(2), l.ints(3))
	s := must(shapes.StridedSlice(x.Type.Shape, spec))
	// An axis is taken whole if it is so at the greatest size that it could have.
	const huge = 1 << 40
	largest := slices.Clone(x.Type.Shape)
	for a, d := range largest {
		if d < 0 {
			largest[a] = huge
		}
	}
	most := must(shapes.StridedSlice(largest, spec))
	var backward []int
	for a, d := range x.Type.Shape {
		switch {
		case d < 0 && s.Sizes[a] == 1:
			need(s.Begin[a] >= 0)
		case d < 0:
			need(most.Sizes[a] == huge && most.Strides[a] == 1)
			s.Begin[a] = 0
		case s.Sizes[a] == 0:
			s.Begin[a], s.Strides[a] = 0, 1
		case s.Strides[a] < 0:
			backward, s.Begin[a], s.Strides[a] = append(backward, a), d-1-s.Begin[a], -s.Strides[a]
		}
	}
	if backward != nil {
		x = l.reverse(x, backward...)
	}
	return l.squeezedTo(l.slice(x, s.Begin, s.Sizes, s.Strides), s.Shape)
}

// squeezedTo gives x a shape that differs from its own only by axes of size 1.
func (l lowering) squeezedTo(x value, shape []int) value {
	axes, rest := make([]int, len(shape)), slices.DeleteFunc(allAxes(x), func(a int) bool { return x.Type.Dim(a) == 1 })
	for i, d := range shape {
		if axes[i] = newAxis; d != 1 {
			axes[i], rest = rest[0], rest[1:]
		}
	}
	return l.withAxes(x, axes)
}

// lowerSubscript handles x[i, :, j], whose indices are computed, and may count from the end.
func lowerSubscript(l lowering) value {
	x, op := l.in(0), l.op
	sizes, begin, strides := slices.Clone(static(x.Type)), l.scalars(l.in(1)), l.ints(3)
	need(op.Int("ellipsis_mask")|op.Int("new_axis_mask") == 0 && len(begin) <= len(sizes) && len(strides) == len(begin))
	starts := slices.Repeat([]value{l.num(l.in(1), 0)}, len(sizes))
	for a, i := range begin {
		if op.Int("shrink_axis_mask")>>a&1 == 0 {
			need((op.Int("begin_mask")&op.Int("end_mask"))>>a&1 != 0 && strides[a] == 1)
			continue
		}
		starts[a], sizes[a] = l.apply(hlo.Select, l.is(i, "LT", 0), l.plus(i, float64(sizes[a])), i), 1
	}
	shrunk := slices.DeleteFunc(shapes.Iota(len(begin)), func(a int) bool { return op.Int("shrink_axis_mask")>>a&1 == 0 })
	return l.withAxes(l.dynamicSlice(x, starts, sizes), shapes.Others(len(sizes), shrunk))
}

func lowerSplit(l lowering) []value {
	var x value
	var axis int
	var sizes []int
	if l.op.Is(tf.Split) {
		x, axis = l.in(1), l.axis(0, l.in(1))
		sizes = must(shapes.SplitEvenly(size(x, axis), l.op.NumOut()))
	} else {
		x, axis = l.in(0), l.axis(2, l.in(0))
		sizes = must(shapes.SplitSizes(size(x, axis), l.ints(1)))
	}
	parts, start := make([]value, len(sizes)), 0
	for i, n := range sizes {
		parts[i] = l.cut(x, axis, start, n)
		start += n
	}
	return parts
}

func lowerUnpack(l lowering) []value {
	x := l.in(0)
	axis, parts := must(shapes.Axis(l.op.Int("axis"), x.Type.Rank())), make([]value, l.op.NumOut())
	for i := range parts {
		parts[i] = l.withAxes(l.cut(x, axis, i, 1), shapes.Others(x.Type.Rank(), []int{axis}))
	}
	return parts
}
