package tf

import (
	wire "encoding/binary"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// XLA's ops keep their dimension numbers as serialized protobuf messages, whose fields are all integers.
// The functions here fail through [tensor.Fail].

// fields holds the integers of each field, by its number.
type fields map[int][]int

func dimensionNumbers(op *ir.Op) fields {
	all, rest := fields{}, []byte(op.Str("dimension_numbers"))
	next := func(from *[]byte) int {
		v, n := wire.Uvarint(*from)
		if n <= 0 {
			tensor.Failf("dimension_numbers is cut short")
		}
		*from = (*from)[n:]
		return int(v)
	}
	for len(rest) > 0 {
		const varint, packed = 0, 2
		switch key, v := next(&rest), next(&rest); {
		case key&7 == varint:
			all[key>>3] = append(all[key>>3], v)
		case key&7 == packed && 0 <= v && v <= len(rest):
			list := rest[:v]
			for rest = rest[v:]; len(list) > 0; {
				all[key>>3] = append(all[key>>3], next(&list))
			}
		default:
			tensor.Failf("dimension_numbers is not a message of integers")
		}
	}
	return all
}

// one returns a field that is a single integer, as a list. Protobuf leaves out a zero.
func (f fields) one(number int) []int { return append(f[number], 0)[:1] }

// DotAxes returns the dimension numbers of an XlaDot or an XlaDotV2.
func DotAxes(op *ir.Op) shapes.DotAxes {
	f := dimensionNumbers(op)
	return shapes.DotAxes{LeftContract: f[1], RightContract: f[2], LeftBatch: f[3], RightBatch: f[4]}
}

// GatherAxes returns the dimension numbers of an XlaGather.
func GatherAxes(op *ir.Op) shapes.BlockAxes {
	f := dimensionNumbers(op)
	return shapes.BlockAxes{Within: f[1], Collapsed: f[2], IndexMap: f[3], IndexVector: f.one(4)[0], OperandBatch: f[5], IndexBatch: f[6]}
}

// XlaConv describes an XlaConvV2, given the values of its operands by position.
func XlaConv(op *ir.Op, operand func(i int) []int) shapes.Conv {
	f := dimensionNumbers(op)
	c := shapes.Conv{
		Image: slices.Concat(f.one(7), f[11], f.one(8)), Filter: slices.Concat(f[6], f.one(3), f.one(4)), Result: slices.Concat(f.one(9), f[12], f.one(10)),
		Window:        shapes.Window{Strides: operand(2), Spread: operand(4), Dilations: operand(5)},
		FeatureGroups: append(operand(6), 0)[0], BatchGroups: op.Int("batch_group_count"),
	}
	c.Low, c.High = shapes.Paddings(operand(3))
	return c
}

// XlaWindow describes the window of an XlaReduceWindow, given the values of its operands by position.
func XlaWindow(operand func(i int) []int) shapes.Window {
	w := shapes.Window{Sizes: operand(2), Strides: operand(3), Spread: operand(4), Dilations: operand(5)}
	w.Low, w.High = shapes.Paddings(operand(6))
	return w
}
