package shapes

import (
	"fmt"
	"slices"
	"strings"
)

// distinct reports whether the lists, together, name axes below rank and none twice.
func distinct(rank int, lists ...[]int) bool {
	all := slices.Concat(lists...)
	return len(Others(rank, all)) == rank-len(all)
}

// DotAxes pairs the axes of a general matrix product.
type DotAxes struct{ LeftBatch, RightBatch, LeftContract, RightContract []int }

// Dot returns the shape of a general product: the batch axes, then the free ones of each side.
func Dot(left, right []int, d DotAxes) ([]int, error) {
	if !distinct(len(left), d.LeftBatch, d.LeftContract) || !distinct(len(right), d.RightBatch, d.RightContract) {
		return nil, fmt.Errorf("the batching and contracting axes do not fit shapes %v and %v", left, right)
	}
	batch, err := Merge(Pick(left, d.LeftBatch), Pick(right, d.RightBatch))
	if err != nil {
		return nil, fmt.Errorf("batching dimension sizes must match: %w", err)
	}
	if _, err = Merge(Pick(left, d.LeftContract), Pick(right, d.RightContract)); err != nil {
		return nil, fmt.Errorf("contracting dimension sizes must match: %w", err)
	}
	return slices.Concat(batch,
		Pick(left, Others(len(left), d.LeftBatch, d.LeftContract)),
		Pick(right, Others(len(right), d.RightBatch, d.RightContract))), nil
}

// Window is how a block slides, as XLA describes it. Every list has an entry for each axis.
type Window struct {
	Sizes, Strides []int
	Low, High      []int // padding
	Spread         []int // the step at which the operand's elements are laid out
	Dilations      []int // the step between the window's own elements
}

// Gaps returns the padding between the operand's elements.
func (w Window) Gaps() []int {
	gaps := slices.Clone(w.Spread)
	for i := range gaps {
		gaps[i]--
	}
	return gaps
}

// Slide returns at how many places along each axis the window fits.
func (w Window) Slide(shape []int) ([]int, error) {
	for _, steps := range [][]int{w.Strides, w.Spread, w.Dilations} {
		if len(steps) != len(shape) || len(w.Sizes) != len(shape) || Count(steps) <= 0 {
			return nil, fmt.Errorf("a window of %v, with strides %v and dilations %v and %v, does not fit shape %v",
				w.Sizes, w.Strides, w.Spread, w.Dilations, shape)
		}
	}
	out, err := Pad(shape, w.Low, w.High, w.Gaps())
	for i, d := range out {
		if out[i] = Unknown; d >= 0 && w.Sizes[i] >= 0 {
			out[i] = Steps(0, d-(w.Sizes[i]-1)*w.Dilations[i], w.Strides[i])
		}
	}
	return out, err
}

// SamePadding returns TensorFlow's padding of an axis, which makes room for ceil(size/stride) windows.
func SamePadding(size, window, stride, dilation int) (low, high int) {
	total := max(0, (Steps(0, size, stride)-1)*stride+(window-1)*dilation+1-size)
	return total / 2, total - total/2
}

// Conv describes a general convolution.
type Conv struct {
	// Image and Result list their axes as batch, spatial ones, channels; Filter as spatial ones, input, output.
	Image, Filter, Result []int
	// Window is over the spatial axes. Its Sizes are taken from the filter.
	Window
	Reversed                   []int // the spatial axes along which the filter is turned round
	FeatureGroups, BatchGroups int
}

// Shape returns the shape of the convolution's result.
func (c Conv) Shape(image, filter []int) ([]int, error) {
	n := len(image) - 2
	for _, order := range [][]int{c.Image, c.Filter, c.Result} {
		if n < 0 || len(filter) != n+2 || len(order) != n+2 || !distinct(n+2, order) {
			return nil, fmt.Errorf("the dimension numbers do not fit shapes %v and %v", image, filter)
		}
	}
	x, f := Pick(image, c.Image), Pick(filter, c.Filter)
	groups := c.FeatureGroups * c.BatchGroups
	if min(c.FeatureGroups, c.BatchGroups) != 1 {
		return nil, fmt.Errorf("of the group counts %d and %d, one must be 1 and the other positive", c.FeatureGroups, c.BatchGroups)
	}
	batch, evenBatch := divide(x[0], c.BatchGroups)
	if _, evenOut := divide(f[n+1], groups); !evenBatch || !evenOut || min(x[n+1], f[n]) >= 0 && x[n+1] != f[n]*c.FeatureGroups {
		return nil, fmt.Errorf("an image of shape %v and a filter of shape %v do not make %d groups", image, filter, groups)
	}
	c.Sizes = f[:n]
	space, err := c.Slide(x[1 : n+1])
	if err != nil {
		return nil, err
	}
	return Pick(slices.Concat([]int{batch}, space, f[n+1:]), Inverse(c.Result)), nil
}

// BlockAxes says how a general gather or scatter finds blocks of an operand.
type BlockAxes struct {
	Within       []int // the axes of the gathered tensor that run within a block
	Collapsed    []int // the operand's axes that a block leaves out
	OperandBatch []int // the operand's axes that are paired with IndexBatch
	IndexBatch   []int
	IndexMap     []int // the operand's axis for each entry of an index vector
	IndexVector  int   // the axis of the indices along which a vector lies; their rank if each has one entry
}

// Kept returns the operand's axes that Within stand for.
func (b BlockAxes) Kept(rank int) []int { return Others(rank, b.Collapsed, b.OperandBatch) }

// Gather returns the shape of all the blocks of the given sizes that indices pick.
func (b BlockAxes) Gather(shape, indices, sizes []int) ([]int, error) {
	rank, starts, entries := len(shape), Others(len(indices), []int{b.IndexVector}), 1
	if len(starts) < len(indices) {
		entries = indices[b.IndexVector]
	}
	out := make([]int, len(starts)+len(b.Within))
	if len(sizes) != rank || b.IndexVector < 0 || b.IndexVector > len(indices) || entries >= 0 && entries != len(b.IndexMap) ||
		!distinct(rank, b.Collapsed, b.OperandBatch) || !distinct(rank, b.IndexMap, b.OperandBatch) ||
		!distinct(len(indices)+1, b.IndexBatch, []int{b.IndexVector}) || slices.Contains(b.IndexBatch, len(indices)) ||
		!distinct(len(out), b.Within) || !slices.IsSorted(b.Within) || len(b.Kept(rank)) != len(b.Within) {
		return nil, fmt.Errorf("the dimension numbers do not fit shape %v, indices of shape %v and blocks of %v", shape, indices, sizes)
	}
	if _, err := Merge(Pick(shape, b.OperandBatch), Pick(indices, b.IndexBatch)); err != nil {
		return nil, fmt.Errorf("batching dimension sizes must match: %w", err)
	}
	kept := b.Kept(rank)
	for a, n := range sizes {
		if shape[a] >= 0 && n > shape[a] || n > 1 && !slices.Contains(kept, a) {
			return nil, fmt.Errorf("blocks of %v do not fit shape %v", sizes, shape)
		}
	}
	for i, a := range b.Within {
		out[a] = sizes[kept[i]]
	}
	for i, a := range Others(len(out), b.Within) {
		out[a] = indices[starts[i]]
	}
	return out, nil
}

// ScatterSizes returns the sizes of the blocks that updates of the given shape hold.
func (b BlockAxes) ScatterSizes(shape, updates []int) ([]int, error) {
	kept := b.Kept(len(shape))
	if len(kept) != len(b.Within) || !distinct(len(updates), b.Within) {
		return nil, fmt.Errorf("the dimension numbers do not fit shape %v and updates of shape %v", shape, updates)
	}
	sizes := make([]int, len(shape))
	for a, d := range shape {
		if d != 0 {
			sizes[a] = 1
		}
	}
	for i, a := range kept {
		sizes[a] = updates[b.Within[i]]
	}
	return sizes, nil
}

// Einsum reads an equation such as "...ij,jk->...ik", for operands of the given ranks. It returns
// a label for each axis of each operand, and of the result. Those of an ellipsis are negative.
func Einsum(equation string, ranks ...int) (operands [][]int, result []int, err error) {
	bad := fmt.Errorf("equation %q does not fit operands of ranks %v", equation, ranks)
	left, right, explicit := strings.Cut(strings.ReplaceAll(equation, " ", ""), "->")
	terms := strings.Split(left, ",")
	if !explicit || len(terms) != len(ranks) {
		return nil, nil, bad
	}
	longest := 0
	for i, term := range terms {
		spare := ranks[i] - len(strings.Replace(term, "...", "", 1))
		if operands = append(operands, einsumLabels(term, spare)); len(operands[i]) != ranks[i] {
			return nil, nil, bad
		}
		longest = max(longest, spare)
	}
	result = einsumLabels(right, longest)
	known := slices.Concat(operands...)
	for i, label := range result {
		if !slices.Contains(known, label) || slices.Index(result, label) != i {
			return nil, nil, bad
		}
	}
	return operands, result, nil
}

func einsumLabels(term string, ellipsis int) []int {
	var labels []int
	for ; term != ""; term = term[1:] {
		if !strings.HasPrefix(term, "...") {
			labels = append(labels, int(term[0]))
			continue
		}
		for term = term[2:]; ellipsis > 0; ellipsis-- {
			labels = append(labels, -ellipsis)
		}
	}
	return labels
}

// Places returns where in labels each of wanted is.
func Places(labels, wanted []int) []int {
	places := make([]int, len(wanted))
	for i, label := range wanted {
		places[i] = slices.Index(labels, label)
	}
	return places
}

// EinsumDot returns the product that sums over the labels that two operands share and
// the result lacks, and the labels of that product's axes. Neither operand may repeat a label.
func EinsumDot(left, right, result []int) (d DotAxes, labels []int) {
	for i, label := range left {
		switch j := slices.Index(right, label); {
		case j >= 0 && slices.Contains(result, label):
			d.LeftBatch, d.RightBatch = append(d.LeftBatch, i), append(d.RightBatch, j)
		case j >= 0:
			d.LeftContract, d.RightContract = append(d.LeftContract, i), append(d.RightContract, j)
		}
	}
	return d, slices.Concat(Pick(left, d.LeftBatch),
		Pick(left, Others(len(left), d.LeftBatch, d.LeftContract)),
		Pick(right, Others(len(right), d.RightBatch, d.RightContract)))
}
