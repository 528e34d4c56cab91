package xla

import (
	"math"
	"slices"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// This file builds constants and arithmetic.

func (l lowering) constant(elem *ir.Type, t *tensor.Tensor) value {
	return l.Constant(hlo.Constant, ir.DenseOf(elem, t))
}

func (l lowering) scalar(elem *ir.Type, x float64) value {
	return l.constant(elem, tensor.Scalar(elem.DType, x))
}

// num returns a scalar with the elements of like.
func (l lowering) num(like value, x float64) value { return l.scalar(like.Type.Elem, x) }

func (l lowering) vector(list []int) value {
	return l.Constant(hlo.Constant, ir.DenseInts(ir.I64, list...))
}

// full returns x in the type of like.
func (l lowering) full(like value, x float64) value {
	var number ir.Attr
	switch elem := like.Type.Elem; {
	case like.Type.Static() && l.Ctx.Bool("legalize-chlo"):
		return l.Constant(hlo.Constant, ir.Splat(like.Type, x))
	case elem.Holds(ir.IsComplex) || l.Ctx.Bool("legalize-chlo"):
		return l.spread(l.num(like, x), like)
	case elem == ir.I1:
		number = ir.BoolAttr(x != 0)
	case elem.Holds(ir.IsFloat):
		number = ir.FloatAttr{Type: elem, Value: tensor.Scalar(elem.DType, x).Float(0)}
	default:
		number = ir.IntAttr{Type: elem, Value: int64(x)}
	}
	return l.NewWith(hlo.ConstantLike, like.Type, attr("value", number), like)
}

// identity returns the scalar that a reduction by def starts from.
func (l lowering) identity(def *ir.OpDef, elem *ir.Type) value {
	if def == hlo.Add && elem.Holds(ir.IsFloat) {
		return l.scalar(elem, math.Copysign(0, -1))
	}
	return l.constant(elem, kernels.Identity(def.Ext.(kernels.BinaryOp), elem.DType))
}

// convert always makes an op, and cast only if one is needed.
func (l lowering) convert(x value, elem *ir.Type) value {
	return l.New(hlo.Convert, x.Type.WithElement(elem), x)
}

func (l lowering) cast(x value, elem *ir.Type) value {
	if x.Type.Elem == elem {
		return x
	}
	return l.convert(x, elem)
}

// accumulator returns the type that sums of elem are kept in.
func accumulator(elem *ir.Type) *ir.Type {
	if elem == ir.F16 || elem == ir.BF16 {
		return ir.F32
	}
	return elem
}

// broadcasting makes a chlo op, or with legalize-chlo what that comes to.
// Axes, unless nil, are where those of the operand of lower rank go.
func (l lowering) broadcasting(def *ir.OpDef, attrs ir.Dict, axes []int, operands ...value) value {
	if l.Ctx.Bool("legalize-chlo") {
		return l.make(plainTwin(def), mhloAttrs(attrs), l.stretchAll(def, axes, operands)...)
	}
	if axes != nil {
		attrs = attrs.With("broadcast_dimensions", ir.IntArrayAttr(ir.I64, axes...))
	}
	return l.make(def, attrs, operands...)
}

// trailing returns the axes that numpy's rule gives the operand of lower rank, or nil if the ranks are equal.
func trailing(a, b value) []int {
	low, high := min(a.Type.Rank(), b.Type.Rank()), max(a.Type.Rank(), b.Type.Rank())
	if low == high {
		return nil
	}
	return shapes.Iota(high)[high-low:]
}

func (l lowering) binary(def *ir.OpDef, a, b value) value {
	return l.broadcasting(def, nil, trailing(a, b), a, b)
}

func (l lowering) add(a, b value) value { return l.binary(hlo.BroadcastAdd, a, b) }
func (l lowering) sub(a, b value) value { return l.binary(hlo.BroadcastSubtract, a, b) }
func (l lowering) mul(a, b value) value { return l.binary(hlo.BroadcastMultiply, a, b) }
func (l lowering) div(a, b value) value { return l.binary(hlo.BroadcastDivide, a, b) }
func (l lowering) and(a, b value) value { return l.binary(hlo.BroadcastAnd, a, b) }
func (l lowering) max(a, b value) value { return l.binary(hlo.BroadcastMaximum, a, b) }
func (l lowering) min(a, b value) value { return l.binary(hlo.BroadcastMinimum, a, b) }

func (l lowering) plus(a value, x float64) value  { return l.add(a, l.num(a, x)) }
func (l lowering) times(a value, x float64) value { return l.mul(a, l.num(a, x)) }

func relation(dialect, direction string) ir.Dict {
	return attr("comparison_direction", ir.EnumAttr{Dialect: dialect, Name: "comparison_direction", Value: direction})
}

// compare takes operands that broadcast.
func (l lowering) compare(a value, direction string, b value) value {
	return l.broadcasting(hlo.BroadcastCompare, relation("chlo", direction), trailing(a, b), a, b)
}

func (l lowering) is(a value, direction string, x float64) value {
	return l.compare(a, direction, l.num(a, x))
}

// compareAs takes operands of one shape.
func (l lowering) compareAs(kind string, a value, direction string, b value) value {
	attrs := relation("mhlo", direction).With("compare_type", ir.EnumAttr{Dialect: "mhlo", Name: "comparison_type", Value: kind})
	return l.make(hlo.Compare, attrs, a, b)
}

// choose is a select whose operands broadcast.
func (l lowering) choose(cond, a, b value) value {
	return l.broadcasting(hlo.BroadcastSelect, nil, nil, cond, a, b)
}

// stretchAll gives the operands of a chlo op one shape.
func (l lowering) stretchAll(def *ir.OpDef, axes []int, operands []value) []value {
	rank := 0
	for _, v := range operands {
		rank = max(rank, v.Type.Rank())
	}
	if !slices.ContainsFunc(operands, func(v value) bool { return v.Type != operands[0].Type || !v.Type.Static() }) {
		return operands
	}
	var shape []int
	var leader value // the one operand that is not a scalar, if there is just one
	places, shaped := make([][]int, len(operands)), 0
	for i, v := range operands {
		if places[i] = shapes.Iota(rank)[rank-v.Type.Rank():]; axes != nil && v.Type.Rank() < rank {
			places[i] = axes
		}
		shape = must(shapes.Broadcast(shape, placed(v.Type.Shape, places[i], rank, 1)))
		if v.Type.Rank() > 0 && v != leader {
			leader, shaped = v, shaped+1
		}
	}
	var extents value
	if !shapes.Static(shape) && shaped == 1 {
		extents = l.shapeOf(leader)
	} else if !shapes.Static(shape) {
		extents = l.commonExtents(operands, places, rank)
	}
	out := slices.Clone(operands)
	for i, v := range operands {
		switch {
		case def == hlo.BroadcastSelect && i == 0 && v.Type.Rank() == 0, shaped == 1 && v == leader:
		case extents != nil:
			out[i] = l.broadcastTo(v, places[i], shape, extents)
		case !slices.Equal(v.Type.Shape, shape):
			out[i] = l.broadcast(v, places[i], shape)
		}
	}
	return out
}

// placed returns a list of the given length, with entries at places and fill elsewhere.
func placed(entries, places []int, length, fill int) []int {
	out := slices.Repeat([]int{fill}, length)
	for i, a := range places {
		out[a] = entries[i]
	}
	return out
}

// commonExtents computes the shape that the operands broadcast to.
func (l lowering) commonExtents(operands []value, places [][]int, rank int) value {
	var all []value
	for i, v := range operands {
		if n := len(places[i]); n > 0 && places[i][0] == rank-n {
			all = append(all, l.shapeOf(v))
		} else if n > 0 {
			all = append(all, l.extentsOf(v, placed(shapes.Iota(n), places[i], rank, newAxis)))
		}
	}
	return l.New(std.BroadcastShapes, ir.Tensor(ir.Index, rank), all...)
}

func (l lowering) floats(elem *ir.Type, list []float64) value {
	return l.constant(elem, tensor.FromFloats(elem.DType, list, len(list)))
}
