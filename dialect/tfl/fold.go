package tfl

import (
	"math"
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// maxGrowingOperands is the most bytes of operands that are folded into a still larger result.
const maxGrowingOperands = 200 << 20

// fold finds an op's result without running the program. Only the ops and
// types that TFLite's converter folds are folded, since checks are written for that.
func fold(op *ir.Op) []ir.Folded {
	if op.NumIn() == 0 || op.NumOut() != 1 {
		return nil
	}
	if same := foldIdentity(op); same != nil {
		return same
	}
	switch input := op.In(0).Type; op.Def {
	case Rank:
		if input.Ranked() && op.Type().Len() == 1 {
			return ir.FoldToAttr(ir.Splat(op.Type(), float64(input.Rank())))
		}
	case Shape:
		if input.Static() && op.Type().Holds(ir.IsI32|ir.IsI64) {
			return foldToFitting(op, ir.DenseInts(op.Type().Elem, input.Shape...))
		}
	case Mul:
		for _, factor := range op.Ins() {
			if factor.IsAll(0) && plainArithmetic(op) && op.Type().Static() {
				return ir.FoldToAttr(ir.Splat(op.Type(), 0))
			}
		}
	}
	if op.In(0).Constant() == nil || !plainArithmetic(op) || !foldsConstants(op) || bloats(op) {
		return nil
	}
	return foldConstants(op)
}

// plainArithmetic reports whether op is neither quantized nor followed by a fused activation.
func plainArithmetic(op *ir.Op) bool {
	return !op.Type().Holds(ir.IsQuant) && !op.In(0).Type.Holds(ir.IsQuant) && Activation(op) == "NONE"
}

func foldsConstants(op *ir.Op) bool {
	switch t := op.Type(); op.Def {
	case Abs, Neg, Sin, Cos, Log, Sqrt, Square, Tanh, Logistic, Ceil, Floor, Exp, FullyConnected:
		return t.Holds(ir.IsF32)
	case Rsqrt:
		return t.Holds(ir.IsF32 | ir.IsBF16 | ir.IsF16)
	case Concatenation:
		return t.Static()
	case Add, Sub, Mul, Div, Pow, Maximum, Minimum, Relu, Sum, Cumsum,
		Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, LogicalAnd, LogicalOr, LogicalNot, BitwiseXor, Select,
		Cast, Bitcast, Range, Reshape, Transpose, Slice, ReverseV2, Gather, GatherND, EmbeddingLookup:
		return true
	}
	return false
}

func bloats(op *ir.Op) bool {
	bytes := func(t *ir.Type) float64 { return float64(max(t.Len(), 0)) * float64(t.Element().Width) / 8 }
	operands := 0.0
	for i := range op.NumIn() {
		operands += bytes(op.In(i).Type)
	}
	return operands > maxGrowingOperands && bytes(op.Type()) > operands
}

func foldConstants(op *ir.Op) []ir.Folded {
	first, _ := op.In(0).Constant().(*ir.DenseAttr)
	switch t := op.Type(); {
	case first == nil:
		return nil
	case op.Is(Reshape) && t.Static() && t.Len() == first.Type.Len() && t.Elem == first.Type.Elem:
		return ir.FoldToAttr(first.WithType(t))
	case op.Is(Transpose, Slice, ReverseV2) && first.Splat && t.Static() && t.Elem == first.Type.Elem:
		return ir.FoldToAttr(ir.SplatOf(t, first.Compact()))
	case op.Is(FullyConnected):
		return foldFullyConnected(op, first)
	case op.Is(Pow) && t.Holds(ir.IsInt) && op.In(1).Dense() != nil:
		// The runtime refuses a negative exponent; the converter rounds toward zero.
		return foldComputed(op, func(k *kernels.Context) *tensor.Tensor {
			return k.Binary(kernels.PowXLA, first.Tensor(), op.In(1).Dense().Tensor())
		})
	}
	return ir.FoldByEval(op)
}

func foldFullyConnected(op *ir.Op, x *ir.DenseAttr) []ir.Folded {
	weights, bias := op.In(1).Dense(), op.In(2).Dense()
	if weights == nil || bias == nil && !op.In(2).IsNone() || op.Str("weights_format") != "DEFAULT" || !op.Type().Static() {
		return nil
	}
	return foldComputed(op, func(k *kernels.Context) *tensor.Tensor {
		var b *tensor.Tensor
		if bias != nil {
			b = bias.Tensor()
		}
		return k.CompensatedDense(x.Tensor(), weights.Tensor(), b).Reshaped(op.Type().Shape...)
	})
}

func foldComputed(op *ir.Op, compute func(*kernels.Context) *tensor.Tensor) []ir.Folded {
	t := ir.Compute(compute)
	if t == nil || t.DType != op.Type().Elem.DType {
		return nil
	}
	return foldToFitting(op, ir.DenseOf(op.Type().Elem, t))
}

func foldToFitting(op *ir.Op, a *ir.DenseAttr) []ir.Folded {
	if !ir.CompatibleShapes(a.Type, op.Type()) {
		return nil
	}
	return ir.FoldToAttr(a)
}

// foldIdentity finds an operand that op merely passes on.
func foldIdentity(op *ir.Op) []ir.Folded {
	t, passes := op.Type(), false
	switch op.Def {
	case Add, Sub:
		return foldNeutral(op, 0)
	case Mul, Div:
		return foldNeutral(op, 1)
	case Maximum:
		return foldExtreme(op, -1)
	case Minimum:
		return foldExtreme(op, 1)
	case DynamicUpdateSlice:
		return foldWholeUpdate(op)
	case Cast, Bitcast:
		passes = true
	case Squeeze:
		passes = t.Ranked()
	case Reshape, Slice:
		passes = t.Static()
	case Pad, PadV2:
		passes = op.In(1).IsAll(0)
	case StridedSlice:
		passes = t.Static() && op.In(1).IsAll(0) && op.In(3).IsAll(1)
	}
	if !passes {
		return nil
	}
	return ir.FoldTo(op, op.In(0))
}

func foldNeutral(op *ir.Op, neutral float64) []ir.Folded {
	if !plainArithmetic(op) {
		return nil
	}
	return tf.FoldNeutral(op, neutral)
}

// foldExtreme drops a bound that lies at or past the end of the float type, on the given side.
func foldExtreme(op *ir.Op, side float64) []ir.Folded {
	end := math.MaxFloat64
	if op.Type().Holds(ir.IsF32) {
		end = math.MaxFloat32
	}
	if same := foldNeutral(op, side*end); same != nil {
		return same
	}
	return foldNeutral(op, math.Inf(int(side)))
}

// foldWholeUpdate passes on an update that covers its operand. An update from
// an argument to a result stays, since the runtime may do that one in place.
func foldWholeUpdate(op *ir.Op) []ir.Folded {
	returned := slices.ContainsFunc(op.Out(0).Users(), func(user *ir.Op) bool { return user.Has(ir.ReturnLike) })
	if !op.Type().Static() || op.In(0).Type != op.Type() || op.In(0).Op() == nil && returned {
		return nil
	}
	return ir.FoldTo(op, op.In(1))
}
