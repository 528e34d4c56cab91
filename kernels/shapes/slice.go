package shapes

import (
	"fmt"
	"slices"
)

// Slice checks a block that starts at begin, and returns its shape. A size of -1 runs to the end.
func Slice(shape, begin, size []int) ([]int, error) {
	if len(begin) != len(shape) || len(size) != len(shape) {
		return nil, fmt.Errorf("begin %v and size %v do not fit shape %v", begin, size, shape)
	}
	out := slices.Clone(size)
	for i, d := range shape {
		if begin[i] < 0 || size[i] < -1 || d >= 0 && max(size[i], 0) > d-begin[i] {
			return nil, fmt.Errorf("a slice of size %v at %v is out of range for shape %v", size, begin, shape)
		}
		if size[i] == -1 && d >= 0 {
			out[i] = d - begin[i]
		}
	}
	return out, nil
}

// Steps returns how many of begin, begin+step, ... come before end.
func Steps(begin, end, step int) int {
	switch {
	case step > 0 && end > begin:
		return (end-begin-1)/step + 1
	case step < 0 && end < begin:
		return (end-begin+1)/step + 1
	}
	return 0
}

// SliceSpec is a Python subscript, as TensorFlow encodes it: bit i of a mask speaks of entry i.
type SliceSpec struct {
	Begin, End, Strides                                           []int
	BeginMask, EndMask, EllipsisMask, NewAxisMask, ShrinkAxisMask int
	// Offset, which only TFLite has, says that End counts from Begin.
	Offset bool
}

// Selection is the elements that a SliceSpec picks.
type Selection struct {
	// Along each axis of the operand: the first index, the step, and how many.
	// Where the operand's size is unknown, Begin is as given, and may count from the end.
	Begin, Strides, Sizes []int
	// Shape is Sizes with the new axes, and without the shrunk ones.
	Shape []int
}

// StridedSlice resolves a subscript against a shape.
func StridedSlice(shape []int, s SliceSpec) (Selection, error) {
	n := len(s.Begin)
	if len(s.End) != n || len(s.Strides) != n {
		return Selection{}, fmt.Errorf("begin %v, end %v and strides %v differ in length", s.Begin, s.End, s.Strides)
	}
	ellipses, spare := 0, len(shape)
	for i := range n {
		if bit(s.EllipsisMask, i) {
			ellipses++
		} else if !bit(s.NewAxisMask, i) {
			spare--
		}
	}
	if ellipses > 1 || spare < 0 {
		return Selection{}, fmt.Errorf("a subscript of %d entries, %d of them ellipses, does not fit shape %v", n, ellipses, shape)
	}
	sel := Selection{Shape: make([]int, 0, len(shape))}
	whole := func(count int) {
		for _, d := range shape[len(sel.Sizes):][:count] {
			sel.add(0, 1, d)
			sel.Shape = append(sel.Shape, d)
		}
	}
	for i := range n {
		switch {
		case bit(s.EllipsisMask, i):
			whole(spare)
		case bit(s.NewAxisMask, i):
			sel.Shape = append(sel.Shape, 1)
		default:
			if err := sel.addEntry(&s, i, shape[len(sel.Sizes)]); err != nil {
				return Selection{}, err
			}
		}
	}
	whole(len(shape) - len(sel.Sizes))
	return sel, nil
}

func bit(mask, i int) bool { return mask>>i&1 != 0 }

func (sel *Selection) add(begin, stride, size int) {
	sel.Begin, sel.Strides, sel.Sizes = append(sel.Begin, begin), append(sel.Strides, stride), append(sel.Sizes, size)
}

// addEntry applies entry i of s to an axis of size d.
func (sel *Selection) addEntry(s *SliceSpec, i, d int) error {
	begin, end, stride := s.Begin[i], s.End[i], s.Strides[i]
	if stride == 0 {
		return fmt.Errorf("stride %d is zero", i)
	}
	if bit(s.ShrinkAxisMask, i) {
		if d >= 0 && (begin < -d || begin >= d) {
			return fmt.Errorf("index %d is out of range for size %d", begin, d)
		}
		if begin < 0 && d >= 0 {
			begin += d
		}
		sel.add(begin, 1, 1)
		return nil
	}
	size := Unknown
	if d >= 0 {
		first, last := 0, d // where a masked begin and end lie
		if stride < 0 {
			first, last = d-1, -1
		}
		place := func(x int, masked bool, edge int) int {
			if masked {
				return edge
			}
			if x < 0 {
				x += d
			}
			return min(max(x, min(first, last)), max(first, last))
		}
		if begin = place(begin, bit(s.BeginMask, i), first); s.Offset {
			end += begin
		}
		size = Steps(begin, place(end, bit(s.EndMask, i), last), stride)
	}
	sel.add(begin, stride, size)
	sel.Shape = append(sel.Shape, size)
	return nil
}
