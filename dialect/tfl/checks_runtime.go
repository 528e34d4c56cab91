package tfl

import (
	"math/bits"

	"github.com/assay/assay/ir"
)

// broadcastsWithin is the greatest rank at which an op's kernel can broadcast its operands.
type broadcastsWithin int

func (c broadcastsWithin) on(op *ir.Op) error {
	if c.holds(op) {
		return nil
	}
	return unmet(op, "operands do not have the same shape or broadcastable shapes within the rank %d", int(c))
}

func (c broadcastsWithin) holds(op *ir.Op) bool {
	var shape *ir.Type
	rank, equal, static := 0, true, true
	for i := range op.NumIn() {
		t := op.In(i).Type
		rank = max(rank, t.Rank())
		switch {
		case !t.Static():
			static = false
		case shape == nil:
			shape = t
		default:
			equal = equal && ir.CompatibleShapes(shape, t)
			if shape = ir.Broadcast(shape, t); shape == nil {
				return false
			}
		}
	}
	return rank <= int(c) || static && equal || !static && broadcastTogether(op)
}

// broadcastTogether reports whether all of op's operands were broadcast to the result of one broadcast_args.
func broadcastTogether(op *ir.Op) bool {
	var shape *ir.Value
	for _, v := range op.Ins() {
		if !madeBy(v, "tfl.broadcast_to", "tf.BroadcastTo") || shape != nil && v.Op().In(1) != shape {
			return false
		}
		shape = v.Op().In(1)
	}
	return shape != nil && madeBy(shape, "tfl.broadcast_args", "tf.BroadcastArgs")
}

func madeBy(v *ir.Value, name, otherName string) bool {
	return v.Op() != nil && (v.Op().Name() == name || v.Op().Name() == otherName)
}

func isQI16(t *ir.Type) bool {
	return t.Holds(ir.IsQ16) && (t.Quantization() == nil || t.Quantization().Signed)
}

// arithmeticShapes reports whether a kernel that broadcasts the given element types takes op.
func arithmeticShapes(op *ir.Op, broadcast ir.TypeSet) bool {
	const always = ir.IsF32 | ir.IsF16 | ir.IsI32 | ir.IsI64 | ir.IsQ8
	return (op.Type().Holds(always|broadcast) || isQI16(op.Type())) && broadcastsWithin(6).holds(op)
}

func operandShapesAgree(op *ir.Op) bool { return ir.CompatibleShapes(op.In(0).Type, op.In(1).Type) }

var (
	addOperands = &rule{"Operands should have valid shapes and element type needs to match", func(op *ir.Op) bool {
		if !elementsLike(op.In(1).Type, op.In(0).Type) {
			return false
		}
		if isQI16(op.Type()) {
			return operandShapesAgree(op)
		}
		return arithmeticShapes(op, ir.IsI16)
	}}
	subOperands = &rule{"Operands do not have valid shapes", func(op *ir.Op) bool { return arithmeticShapes(op, 0) }}
	mulOperands = &rule{"Operands do not have valid shapes", func(op *ir.Op) bool {
		if op.Type().Holds(ir.IsQ8) && isQI16(op.In(0).Type) {
			return operandShapesAgree(op)
		}
		return arithmeticShapes(op, ir.IsI16|ir.IsUI32|ir.IsComplex)
	}}

	matMulRanks = &rule{"lhs and rhs of this op must have rank between [2, 5]", func(op *ir.Op) bool {
		return rankWithin(op.In(0), 0, 5) && rankWithin(op.In(1), 0, 5)
	}}
	matMulElements = &rule{"x and output must have same element type or they are int8 and int32", func(op *ir.Op) bool {
		return elementsLike(op.Type(), op.In(0).Type) ||
			op.In(0).Type.Holds(ir.IsI8|ir.IsUI8) && op.In(1).Type.Holds(ir.IsI8|ir.IsUI8) && op.Type().Holds(ir.IsI32|ir.IsUI32)
	}}

	sliceRank        = &rule{"input must have rank at most 6", func(op *ir.Op) bool { return rankWithin(op.In(0), 0, 6) }}
	stridedSliceRank = &rule{"input (with new_axis) must have rank at most 6", func(op *ir.Op) bool {
		added := bits.OnesCount8(uint8(op.Int("new_axis_mask") &^ op.Int("ellipsis_mask")))
		return rankWithin(op.In(0), 0, 6-added)
	}}
)

// Broadcasts reports whether the runtime's kernel for an elementwise op broadcasts operands of that rank.
func Broadcasts(op *ir.Op, rank int) bool {
	for _, c := range InfoOf(op.Def).runtimeChecks {
		if limit, ok := c.(broadcastsWithin); ok {
			return rank <= int(limit)
		}
	}
	return rank <= 6 && !isQI16(op.Type()) && !isQI16(op.In(0).Type)
}
