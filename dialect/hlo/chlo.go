package hlo

import (
	"math"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

var chloOps = []*ir.OpDef{
	BroadcastAdd, BroadcastAnd, BroadcastAtan2, BroadcastDivide, BroadcastMaximum, BroadcastMinimum, BroadcastMultiply,
	BroadcastNextAfter, BroadcastOr, BroadcastPolygamma, BroadcastPower, BroadcastRemainder, BroadcastShiftLeft,
	BroadcastShiftRightArithmetic, BroadcastShiftRightLogical, BroadcastSubtract, BroadcastXor, BroadcastZeta,
	BroadcastCompare, BroadcastComplex, BroadcastSelect,
	Acos, Acosh, Asin, Asinh, Atan, Atanh, Conj, Cosh, Digamma, ChloErf, ErfInv, Erfc, Lgamma, Sinh, Square, ChloTan,
	IsInf, IsNegInf, IsPosInf, NextAfter, Polygamma, Zeta, ChloConstant, ConstantLike, ChloTopK,
	{Name: "chlo.bessel_i1e", Traits: mapping | ir.SameElementType, In: anyOperand, Out: looseResult, Syntax: &arrowType},
}

// chlo takes unranked tensors too.
var (
	anyOperand  = []ir.Port{{Name: "operand", Type: &anyTensor}}
	anyPair     = []ir.Port{{Name: "lhs", Type: &anyTensor}, {Name: "rhs", Type: &anyTensor}}
	looseResult = []ir.Port{{Name: "result", Type: &anyTensor}}

	placement = []ir.AttrDef{{Name: "broadcast_dimensions", Kind: &intArray, Optional: true}}
	arrowType = ir.Syntax{Format: "OPERANDS ATTRS ':' TYPE(OPERANDS) '->' TYPE(RESULTS)"}
)

const (
	stretching      = ir.Pure | ir.Elementwise | ir.SameOperandElementTypes
	exactStretching = stretching | ir.Exact
	special         = mapping | ir.SameElementType
)

// The functions of two elements whose operands broadcast: by numpy's rule, or with
// the axes of the lower rank placed at broadcast_dimensions. Each has its kernel as Ext.
var (
	BroadcastAdd                  = &ir.OpDef{Name: "chlo.broadcast_add", Ext: kernels.Add, Traits: stretching | ir.Commutative, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastAnd                  = &ir.OpDef{Name: "chlo.broadcast_and", Ext: kernels.And, Traits: exactStretching | ir.Commutative, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastAtan2                = &ir.OpDef{Name: "chlo.broadcast_atan2", Ext: kernels.Atan2, Traits: stretching, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastDivide               = &ir.OpDef{Name: "chlo.broadcast_divide", Ext: kernels.DivXLA, Traits: stretching, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastMaximum              = &ir.OpDef{Name: "chlo.broadcast_maximum", Ext: kernels.Max, Traits: exactStretching | ir.Commutative, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastMinimum              = &ir.OpDef{Name: "chlo.broadcast_minimum", Ext: kernels.Min, Traits: exactStretching | ir.Commutative, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastMultiply             = &ir.OpDef{Name: "chlo.broadcast_multiply", Ext: kernels.Mul, Traits: stretching | ir.Commutative, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastNextAfter            = &ir.OpDef{Name: "chlo.broadcast_next_after", Ext: kernels.NextAfter, Traits: exactStretching, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastOr                   = &ir.OpDef{Name: "chlo.broadcast_or", Ext: kernels.Or, Traits: exactStretching | ir.Commutative, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastPolygamma            = &ir.OpDef{Name: "chlo.broadcast_polygamma", Ext: kernels.Polygamma, Traits: stretching, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastPower                = &ir.OpDef{Name: "chlo.broadcast_power", Ext: kernels.PowXLA, Traits: stretching, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastRemainder            = &ir.OpDef{Name: "chlo.broadcast_remainder", Ext: kernels.RemXLA, Traits: exactStretching, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastShiftLeft            = &ir.OpDef{Name: "chlo.broadcast_shift_left", Ext: kernels.ShiftLeftXLA, Traits: exactStretching, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastShiftRightArithmetic = &ir.OpDef{Name: "chlo.broadcast_shift_right_arithmetic", Ext: kernels.ShiftRightArithmetic, Traits: exactStretching, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastShiftRightLogical    = &ir.OpDef{Name: "chlo.broadcast_shift_right_logical", Ext: kernels.ShiftRightLogical, Traits: exactStretching, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastSubtract             = &ir.OpDef{Name: "chlo.broadcast_subtract", Ext: kernels.Sub, Traits: stretching, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastXor                  = &ir.OpDef{Name: "chlo.broadcast_xor", Ext: kernels.Xor, Traits: exactStretching | ir.Commutative, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
	BroadcastZeta                 = &ir.OpDef{Name: "chlo.broadcast_zeta", Ext: kernels.Zeta, Traits: stretching, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred, Eval: evalStretched}
)

// Placement returns the axes of a broadcasting op's result, of the given rank, that those of an operand become.
func Placement(op *ir.Op, operandRank, rank int) []int {
	if op.Attrs.Get("broadcast_dimensions") == nil || operandRank == rank {
		return shapes.Iota(rank)[rank-operandRank:]
	}
	axes := axesOf(op, "broadcast_dimensions", rank)
	if len(axes) != operandRank || !slices.IsSorted(axes) {
		tensor.Failf("broadcast_dimensions %v do not fit an operand of rank %d", axes, operandRank)
	}
	return axes
}

// placed returns an operand's shape, with sizes of 1 added up to the given rank.
func placed(op *ir.Op, shape []int, rank int) []int {
	if len(shape) == rank || len(shape) == 0 {
		return shape
	}
	out := slices.Repeat([]int{1}, rank)
	for i, a := range Placement(op, len(shape), rank) {
		out[a] = shape[i]
	}
	return out
}

func stretchedType(op *ir.Op, elem *ir.Type) []*ir.Type {
	rank := 0
	for i := range op.NumIn() {
		if !op.In(i).Type.Ranked() {
			return []*ir.Type{ir.UnrankedTensor(elem)}
		}
		rank = max(rank, op.In(i).Type.Rank())
	}
	var shape []int
	for i := range op.NumIn() {
		shape = must(shapes.Broadcast(shape, placed(op, op.In(i).Type.Shape, rank)))
	}
	return []*ir.Type{ir.Tensor(elem, shape...)}
}

func inferStretched(op *ir.Op) []*ir.Type { return stretchedType(op, op.In(1).Type.Element()) }

func placedOperands(f *ir.Frame) (a, b *tensor.Tensor) {
	a, b = realOperand(f, 0), realOperand(f, 1)
	rank := max(a.Rank(), b.Rank())
	return a.Reshaped(placed(f.Op, a.Shape, rank)...), b.Reshaped(placed(f.Op, b.Shape, rank)...)
}

func evalStretched(f *ir.Frame) *tensor.Tensor {
	a, b := placedOperands(f)
	return stored(f, f.Binary(f.Op.Def.Ext.(kernels.BinaryOp), a, b))
}

// BroadcastCompare is Compare with operands that broadcast.
var BroadcastCompare = &ir.OpDef{
	Name: "chlo.broadcast_compare", Traits: exactStretching, In: anyPair, Out: looseResult, Syntax: &functionType, Verify: verifyInferred,
	Attrs: []ir.AttrDef{
		{Name: "broadcast_dimensions", Kind: &intArray, Optional: true},
		{Name: "comparison_direction", Kind: &direction},
		{Name: "compare_type", Kind: &comparisonType, Optional: true},
	},
	Infer: func(op *ir.Op) []*ir.Type { return stretchedType(op, ir.I1) },
	Eval: func(f *ir.Frame) *tensor.Tensor {
		a, b := placedOperands(f)
		return compare(f, a, b)
	},
}

// BroadcastComplex is Complex with operands that broadcast.
var BroadcastComplex = &ir.OpDef{
	Name: "chlo.broadcast_complex", Traits: exactStretching, In: anyPair, Out: looseResult, Attrs: placement, Syntax: &functionType, Verify: verifyInferred,
	Infer: func(op *ir.Op) []*ir.Type { return stretchedType(op, ir.Complex(op.In(0).Type.Element())) },
	Eval:  func(f *ir.Frame) *tensor.Tensor { return f.Complex(placedOperands(f)) },
}

// BroadcastSelect is Select with operands that broadcast.
var BroadcastSelect = &ir.OpDef{
	Name: "chlo.broadcast_select", Traits: moving | ir.Elementwise, Out: looseResult, Syntax: &functionType, Infer: inferStretched, Verify: verifyInferred,
	In:   []ir.Port{{Name: "pred", Type: &anyTensor}, {Name: "on_true", Type: &anyTensor}, {Name: "on_false", Type: &anyTensor}},
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.Select(f.In[0], f.In[1], f.In[2]) },
}

// The functions that mhlo lacks. Each has its kernel as Ext.
var (
	Acos      = &ir.OpDef{Name: "chlo.acos", Ext: kernels.Acos, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	Acosh     = &ir.OpDef{Name: "chlo.acosh", Ext: kernels.Acosh, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	Asin      = &ir.OpDef{Name: "chlo.asin", Ext: kernels.Asin, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	Asinh     = &ir.OpDef{Name: "chlo.asinh", Ext: kernels.Asinh, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	Atan      = &ir.OpDef{Name: "chlo.atan", Ext: kernels.Atan, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	Atanh     = &ir.OpDef{Name: "chlo.atanh", Ext: kernels.Atanh, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	Conj      = &ir.OpDef{Name: "chlo.conj", Ext: kernels.Conj, Traits: special | ir.Exact, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	Cosh      = &ir.OpDef{Name: "chlo.cosh", Ext: kernels.Cosh, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	Digamma   = &ir.OpDef{Name: "chlo.digamma", Ext: kernels.Digamma, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	ChloErf   = &ir.OpDef{Name: "chlo.erf", Ext: kernels.Erf, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	ErfInv    = &ir.OpDef{Name: "chlo.erf_inv", Ext: kernels.ErfInv, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	Erfc      = &ir.OpDef{Name: "chlo.erfc", Ext: kernels.Erfc, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	Lgamma    = &ir.OpDef{Name: "chlo.lgamma", Ext: kernels.Lgamma, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	Sinh      = &ir.OpDef{Name: "chlo.sinh", Ext: kernels.Sinh, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	Square    = &ir.OpDef{Name: "chlo.square", Ext: kernels.Square, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	ChloTan   = &ir.OpDef{Name: "chlo.tan", Ext: kernels.Tan, Traits: special, In: anyOperand, Out: looseResult, Syntax: &arrowType, Eval: evalUnary}
	IsInf     = &ir.OpDef{Name: "chlo.is_inf", Ext: kernels.IsInf, Traits: exactMapping, In: anyOperand, Out: looseResult, Syntax: &arrowType, Infer: inferBool, Verify: verifyInferred, Eval: evalUnary}
	NextAfter = &ir.OpDef{Name: "chlo.next_after", Ext: kernels.NextAfter, Traits: special | ir.Exact, In: anyPair, Out: looseResult, Syntax: &arrowType, Eval: evalBinary}
	Polygamma = &ir.OpDef{Name: "chlo.polygamma", Ext: kernels.Polygamma, Traits: special, In: anyPair, Out: looseResult, Syntax: &arrowType, Eval: evalBinary}
	Zeta      = &ir.OpDef{Name: "chlo.zeta", Ext: kernels.Zeta, Traits: special, In: anyPair, Out: looseResult, Syntax: &arrowType, Eval: evalBinary}
)

// The tests for one infinity. Each has its sign as Ext.
var (
	IsNegInf = &ir.OpDef{Name: "chlo.is_neg_inf", Ext: -1, Traits: exactMapping, In: anyOperand, Out: looseResult, Syntax: &arrowType, Infer: inferBool, Verify: verifyInferred, Eval: evalIsInf}
	IsPosInf = &ir.OpDef{Name: "chlo.is_pos_inf", Ext: 1, Traits: exactMapping, In: anyOperand, Out: looseResult, Syntax: &arrowType, Infer: inferBool, Verify: verifyInferred, Eval: evalIsInf}
)

func evalIsInf(f *ir.Frame) *tensor.Tensor {
	return f.Compare(kernels.Equal, f.In[0], tensor.Scalar(f.In[0].DType, math.Inf(f.Op.Def.Ext.(int))))
}

// ChloConstant is its value.
var ChloConstant = &ir.OpDef{
	Name: "chlo.constant", Traits: moving | ir.ConstantLike, Out: staticResult, Attrs: constantValue,
	Syntax: &ir.Syntax{Format: "ATTRS value"}, Infer: inferConstant, Verify: verifyInferred, Eval: ir.EvalConstant,
}

// ConstantLike is one value, in the shape of its operand.
var ConstantLike = &ir.OpDef{
	Name: "chlo.constant_like", Traits: moving | ir.SameShape, In: anyOperand, Out: looseResult, Verify: verifyInferred,
	Attrs: []ir.AttrDef{{Name: "value"}},
	Infer: func(op *ir.Op) []*ir.Type {
		elem := ir.AttrType(op.Attr("value"))
		if elem == nil || elem.IsShaped() {
			return nil
		}
		return []*ir.Type{op.In(0).Type.WithElement(elem)}
	},
	Fold: func(op *ir.Op) []ir.Folded {
		if !op.Type().Static() {
			return nil
		}
		return ir.FoldToAttr(ir.SplatOf(op.Type(), ir.ConstantTensor(op.Attr("value"))))
	},
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.Fill(f.In[0].Shape, ir.ConstantTensor(f.Op.Attr("value"))) },
}

// ChloTopK is TopK of the largest.
var ChloTopK = &ir.OpDef{
	Name: "chlo.top_k", Traits: moving, In: anyOperand, Out: valuesAndIndices, Infer: inferTopK, Verify: verifyInferred, Eval: evalTopK,
	Attrs:  []ir.AttrDef{{Name: "k", Kind: ir.AnyI64}, {Name: "is_stable", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(true)}},
	Syntax: &ir.Syntax{Format: "'(' operand ',' 'k' '=' k ( ',' 'is_stable' '=' is_stable!)? ')' " + topKTypes, ResultName: portName},
}
