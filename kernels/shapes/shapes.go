// Package shapes works out the shape of an operation's result from those of its operands.
//
// A size may be [Unknown], so kernels and type inference share this arithmetic.
// No function changes its arguments. Axes may be negative, and then count from the end.
package shapes

import (
	"fmt"
	"slices"

	"github.com/assay/assay/tensor"
)

// Unknown is a size that is not known until the program runs.
const Unknown = -1

// Static reports whether every size is known.
func Static(shape []int) bool { return !slices.ContainsFunc(shape, func(d int) bool { return d < 0 }) }

// Count returns the number of elements, or Unknown.
func Count(shape []int) int {
	switch {
	case Static(shape):
		return tensor.Count(shape)
	case slices.Contains(shape, 0):
		return 0
	}
	return Unknown
}

// Strides returns how many elements apart the neighbours along each axis are.
func Strides(shape []int) []int {
	strides, n := make([]int, len(shape)), 1
	for i := len(shape) - 1; i >= 0; i-- {
		strides[i] = n
		n *= shape[i]
	}
	return strides
}

// Iota returns 0, 1, ..., n-1.
func Iota(n int) []int {
	s := make([]int, n)
	for i := range s {
		s[i] = i
	}
	return s
}

// Pick returns the sizes along the given axes, which must be in range and not negative.
func Pick(shape, axes []int) []int {
	s := make([]int, len(axes))
	for i, a := range axes {
		s[i] = shape[a]
	}
	return s
}

// Others returns, in order, the axes below rank that are in none of the lists.
func Others(rank int, lists ...[]int) []int {
	rest := make([]int, 0, rank)
	for a := range rank {
		if !slices.ContainsFunc(lists, func(l []int) bool { return slices.Contains(l, a) }) {
			rest = append(rest, a)
		}
	}
	return rest
}

// Axis checks an axis, and returns it counted from the front.
func Axis(axis, rank int) (int, error) {
	if axis < -rank || axis >= rank {
		return 0, fmt.Errorf("axis %d is out of range for rank %d", axis, rank)
	}
	if axis < 0 {
		axis += rank
	}
	return axis, nil
}

// Axes checks axes, and returns them counted from the front, sorted and without repeats.
func Axes(axes []int, rank int) ([]int, error) {
	out := make([]int, len(axes))
	for i, a := range axes {
		var err error
		if out[i], err = Axis(a, rank); err != nil {
			return nil, err
		}
	}
	slices.Sort(out)
	return slices.Compact(out), nil
}

// Merge returns all that two descriptions of one shape say.
func Merge(a, b []int) ([]int, error) {
	if len(a) != len(b) {
		return nil, fmt.Errorf("shapes %v and %v differ in rank", a, b)
	}
	out := slices.Clone(a)
	for i, d := range b {
		if a[i] < 0 {
			out[i] = d
		} else if d >= 0 && d != a[i] {
			return nil, fmt.Errorf("shapes %v and %v differ", a, b)
		}
	}
	return out, nil
}

// Broadcast returns the shape that a and b stretch to, by numpy's rule.
func Broadcast(a, b []int) ([]int, error) {
	long, short := a, b
	if len(a) < len(b) {
		long, short = b, a
	}
	out := slices.Clone(long)
	tail := out[len(long)-len(short):]
	for i, d := range short {
		switch e := tail[i]; {
		case d == 1 || d == e:
		case e == 1 || e < 0:
			tail[i] = d
		case d >= 0:
			return nil, fmt.Errorf("shapes %v and %v do not broadcast", a, b)
		}
	}
	return out, nil
}

// Reduce drops axes, or with keep makes their size 1.
func Reduce(shape, axes []int, keep bool) ([]int, error) {
	axes, err := Axes(axes, len(shape))
	if err != nil {
		return nil, err
	}
	if !keep {
		return Pick(shape, Others(len(shape), axes)), nil
	}
	out := slices.Clone(shape)
	for _, a := range axes {
		out[a] = 1
	}
	return out, nil
}

// Reshape returns target, with its -1, if it has one, worked out where shape allows.
func Reshape(shape, target []int) ([]int, error) {
	out, n := slices.Clone(target), Count(shape)
	free := slices.Index(out, -1)
	if free >= 0 {
		out[free] = 1
	}
	if !Static(out) {
		return nil, fmt.Errorf("shape %v has a negative size other than one -1", target)
	}
	rest := Count(out)
	switch {
	case free < 0 && (n < 0 || n == rest):
	case free >= 0 && n < 0:
		out[free] = Unknown
	case free >= 0 && rest > 0 && n%rest == 0:
		out[free] = n / rest
	case free >= 0 && rest == 0 && n == 0:
		// As TensorFlow does, leave the zeros out of both products.
		out[free] = Count(without(shape, 0))
		if out[free] > 0 {
			out[free] /= Count(without(without(target, 0), -1))
		}
	default:
		return nil, fmt.Errorf("cannot reshape %v to %v", shape, target)
	}
	return out, nil
}

func without(shape []int, size int) []int {
	return slices.DeleteFunc(slices.Clone(shape), func(d int) bool { return d == size })
}

// ExpandDims inserts an axis of size 1.
func ExpandDims(shape []int, axis int) ([]int, error) { return Pack(shape, 1, axis) }

// Pack returns the shape of n tensors stacked along a new axis.
func Pack(shape []int, n, axis int) ([]int, error) {
	axis, err := Axis(axis, len(shape)+1)
	if err != nil {
		return nil, err
	}
	return slices.Concat(shape[:axis], []int{n}, shape[axis:]), nil
}

// Squeeze drops axes of size 1: those given, or else all. The latter needs a static shape.
func Squeeze(shape, axes []int) ([]int, error) {
	if len(axes) == 0 {
		if !Static(shape) {
			return nil, fmt.Errorf("the rank of %v, squeezed, is unknown", shape)
		}
		return without(shape, 1), nil
	}
	axes, err := Axes(axes, len(shape))
	if err != nil {
		return nil, err
	}
	for _, a := range axes {
		if shape[a] >= 0 && shape[a] != 1 {
			return nil, fmt.Errorf("cannot squeeze axis %d of shape %v", a, shape)
		}
	}
	return Reduce(shape, axes, false)
}

// Permutation checks that perm names each axis once, and returns it counted from the front.
func Permutation(perm []int, rank int) ([]int, error) {
	if sorted, err := Axes(perm, rank); err != nil || len(sorted) != rank || len(perm) != rank {
		return nil, fmt.Errorf("%v is not a permutation of %d axes", perm, rank)
	}
	out := make([]int, rank)
	for i, a := range perm {
		out[i] = (a + rank) % rank
	}
	return out, nil
}

// Inverse returns the permutation that undoes perm.
func Inverse(perm []int) []int {
	out := make([]int, len(perm))
	for i, a := range perm {
		out[a] = i
	}
	return out
}

// Transpose returns the shape whose axis i is axis perm[i] of shape.
func Transpose(shape, perm []int) ([]int, error) {
	perm, err := Permutation(perm, len(shape))
	if err != nil {
		return nil, err
	}
	return Pick(shape, perm), nil
}

// Concat returns the shape of tensors joined along an axis.
func Concat(parts [][]int, axis int) ([]int, error) {
	if len(parts) == 0 {
		return nil, fmt.Errorf("there is nothing to concatenate")
	}
	axis, err := Axis(axis, len(parts[0]))
	if err != nil {
		return nil, err
	}
	out, total := slices.Clone(parts[0]), 0
	for _, p := range parts {
		out[axis] = Unknown
		if out, err = Merge(out, p); err != nil {
			return nil, fmt.Errorf("cannot concatenate %v and %v along axis %d", parts[0], p, axis)
		}
		if total >= 0 && p[axis] >= 0 {
			total += p[axis]
		} else {
			total = Unknown
		}
	}
	out[axis] = total
	return out, nil
}

// SplitEvenly returns n equal sizes that add up to size.
func SplitEvenly(size, n int) ([]int, error) {
	switch {
	case n <= 0 || size >= 0 && size%n != 0:
		return nil, fmt.Errorf("cannot split %d into %d equal parts", size, n)
	case size < 0:
		return slices.Repeat([]int{Unknown}, n), nil
	}
	return slices.Repeat([]int{size / n}, n), nil
}

// SplitSizes returns parts, which add up to size, with its -1, if it has one, worked out.
func SplitSizes(size int, parts []int) ([]int, error) {
	out, free, rest := slices.Clone(parts), slices.Index(parts, -1), size
	for i, p := range parts {
		if i == free {
			continue
		}
		if rest -= p; p < 0 || size >= 0 && rest < 0 {
			return nil, fmt.Errorf("cannot split %d into %v", size, parts)
		}
	}
	switch {
	case size >= 0 && free >= 0:
		out[free] = rest
	case size >= 0 && rest != 0:
		return nil, fmt.Errorf("cannot split %d into %v", size, parts)
	}
	return out, nil
}

// Tile returns the shape repeated multiples[i] times along each axis i.
func Tile(shape, multiples []int) ([]int, error) {
	if len(multiples) != len(shape) || !Static(multiples) {
		return nil, fmt.Errorf("cannot tile %v by %v", shape, multiples)
	}
	out := make([]int, len(shape))
	for i, d := range shape {
		out[i] = Count([]int{d, multiples[i]})
	}
	return out, nil
}

// Pad returns the shape with low and high elements added at the ends of each axis,
// and interior between neighbours. Low and high may be negative, and interior nil.
func Pad(shape, low, high, interior []int) ([]int, error) {
	if n := len(shape); len(low) != n || len(high) != n || interior != nil && len(interior) != n || !Static(interior) {
		return nil, fmt.Errorf("paddings %v and %v do not fit shape %v", low, high, shape)
	}
	out := slices.Clone(shape)
	for i, d := range shape {
		if d < 0 {
			continue
		}
		if out[i] += low[i] + high[i]; interior != nil && d > 0 {
			out[i] += (d - 1) * interior[i]
		}
		if out[i] < 0 {
			return nil, fmt.Errorf("paddings %v and %v remove more than shape %v has", low, high, shape)
		}
	}
	return out, nil
}

// Paddings splits the elements of an n by 2 table into its columns.
func Paddings(table []int) (low, high []int) {
	low, high = make([]int, len(table)/2), make([]int, len(table)/2)
	for i := range low {
		low[i], high[i] = table[2*i], table[2*i+1]
	}
	return low, high
}

// Gather returns the shape of the slices along an axis that indices pick.
// The first batch axes of the two shapes are shared; a negative batch counts from the end of indices.
func Gather(shape, indices []int, axis, batch int) ([]int, error) {
	axis, err := Axis(axis, len(shape))
	if err != nil {
		return nil, err
	}
	if batch < 0 {
		batch += len(indices)
	}
	if batch < 0 || batch > axis || batch > len(indices) {
		return nil, fmt.Errorf("%d batch axes do not fit axis %d and indices of shape %v", batch, axis, indices)
	}
	shared, err := Merge(shape[:batch], indices[:batch])
	if err != nil {
		return nil, err
	}
	return slices.Concat(shared, shape[batch:axis], indices[batch:], shape[axis+1:]), nil
}

// GatherND returns the shape of the slices whose coordinates lie along the last axis of indices.
func GatherND(shape, indices []int) ([]int, error) {
	last := len(indices) - 1
	if last < 0 || indices[last] < 0 || indices[last] > len(shape) {
		return nil, fmt.Errorf("indices of shape %v do not fit shape %v", indices, shape)
	}
	return slices.Concat(indices[:last], shape[indices[last]:]), nil
}
