package shapes_test

import (
	"fmt"
	"testing"

	"github.com/assay/assay/kernels/shapes"
)

func ExampleBroadcast() {
	fmt.Println(shapes.Broadcast([]int{shapes.Unknown, 1, 3}, []int{5, 1}))
	fmt.Println(shapes.Broadcast([]int{2}, []int{3}))
	// Output:
	// [-1 5 3] <nil>
	// [] shapes [2] and [3] do not broadcast
}

func TestUnknownSizesAndRefusals(t *testing.T) {
	type s = []int
	text := func(shape s, err error) string {
		if err != nil {
			return "error"
		}
		return fmt.Sprint(shape)
	}
	selected := func(sel shapes.Selection, err error) string { return text(sel.Shape, err) }
	batched := func(b shapes.Blocks, err error) string { return text(b.Batched, err) }
	for i, test := range [][2]string{
		{text(shapes.Broadcast(s{-1, -1}, s{1, 4})), "[-1 4]"},
		{text(shapes.Reshape(s{2, 6}, s{-1, 4})), "[3 4]"},
		{text(shapes.Reshape(s{-1, 6}, s{-1, 4})), "[-1 4]"},
		{text(shapes.Reshape(s{0, 6}, s{0, -1, 2})), "[0 3 2]"},
		{text(shapes.Reshape(s{2, 6}, s{-1, -1})), "error"},
		{text(shapes.Reduce(s{2, -1, 4}, s{-1, 2}, true)), "[2 -1 1]"},
		{text(shapes.Concat([][]int{{-1, 2}, {3, 5}}, -1)), "[3 7]"},
		{text(shapes.Concat([][]int{{2, 2}, {3}}, 1)), "error"},
		{text(shapes.Squeeze(s{-1, 1}, nil)), "error"},
		{text(shapes.SplitSizes(7, s{2, -1, 1})), "[2 4 1]"},
		{text(shapes.Pad(s{3, -1}, s{-1, 1}, s{2, 1}, s{1, 0})), "[6 -1]"},
		{text(shapes.Gather(s{-1, 4, 5}, s{2, 3}, 1, 1)), "[2 3 5]"},
		{text(shapes.Dot(s{-1, 2, 3}, s{4, 3, 5}, shapes.DotAxes{LeftBatch: s{0}, RightBatch: s{0}, LeftContract: s{2}, RightContract: s{1}})), "[4 2 5]"},
		{batched(shapes.SpaceToBatch(s{-1, 5, 3}, s{2}, s{1, 0})), "[-1 3 3]"},
		{selected(shapes.StridedSlice(s{-1, 4, 9}, shapes.SliceSpec{Begin: s{0, 0, 7}, End: s{0, 0, -20}, Strides: s{1, 1, -3}, EllipsisMask: 1, NewAxisMask: 2})), "[-1 4 1 3]"},
		{selected(shapes.StridedSlice(s{4}, shapes.SliceSpec{Begin: s{4}, End: s{5}, Strides: s{1}, ShrinkAxisMask: 1})), "error"},
	} {
		if test[0] != test[1] {
			t.Errorf("case %d gives %s, want %s", i, test[0], test[1])
		}
	}
}

func FuzzEinsum(f *testing.F) {
	f.Add("...ij,jk->...ik", uint8(3), uint8(2))
	f.Fuzz(func(t *testing.T, equation string, left, right uint8) {
		operands, _, err := shapes.Einsum(equation, int(left), int(right))
		if err == nil && (len(operands[0]) != int(left) || len(operands[1]) != int(right)) {
			t.Errorf("labels %v do not fit ranks %d and %d", operands, left, right)
		}
	})
}
