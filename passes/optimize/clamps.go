package optimize

import (
	"math"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

// clamps turn maximum and minimum into the relu family, and fuse that into the op before.
var clamps = []rewrite.Rule{
	{Name: "merge-clamps", Roots: []*ir.OpDef{tfl.Maximum, tfl.Minimum, tfl.Relu}, Apply: mergeClamps},
	{Name: "narrow-fused-relu", Root: tfl.Minimum, Apply: narrowFusedRelu},
	{Name: "maximum-to-relu", Root: tfl.Maximum, Apply: maximumToRelu},
	{Name: "drop-relu-of-square", Root: tfl.Relu, Apply: dropReluOfSquare},
	{Name: "fuse-activation", Roots: []*ir.OpDef{tfl.Relu, tfl.Relu6, tfl.ReluN1To1}, Apply: fuseActivation},
}

// bounded returns x and the ends of the range if op clamps floats x at one end.
func bounded(op *ir.Op) (x *ir.Value, lo, hi float64) {
	switch {
	case op == nil || !isPlainFloat(op):
		return nil, 0, 0
	case op.Is(tfl.Relu):
		return op.In(0), 0, math.Inf(1)
	}
	x, c := withScalar(op)
	if op.Is(tfl.Maximum) {
		return x, c, math.Inf(1)
	}
	return x, math.Inf(-1), c
}

// mergeClamps turns a lower and an upper bound, in either order, into the op that has both.
func mergeClamps(r *rewrite.Rewriter, op *ir.Op) bool {
	inner, lo, hi := bounded(op)
	x, innerLo, innerHi := bounded(plain(inner, tfl.Maximum, tfl.Minimum, tfl.Relu))
	if x == nil {
		return false
	}
	switch [2]float64{max(lo, innerLo), min(hi, innerHi)} {
	case [2]float64{0, 6}:
		return become(r, op, tfl.Relu6, nil, x)
	case [2]float64{0, 1}:
		return become(r, op, tfl.Relu0To1, nil, x)
	case [2]float64{-1, 1}:
		return become(r, op, tfl.ReluN1To1, nil, x)
	}
	return false
}

// narrowFusedRelu turns minimum(y, 6), where y has a fused relu, into y with a fused relu6.
func narrowFusedRelu(r *rewrite.Rewriter, op *ir.Op) bool {
	y, _, hi := bounded(op)
	return y != nil && hi == 6 && y.Op().Is(hosts...) && tfl.Activation(y.Op()) == "RELU" && absorbActivation(r, op, y, "RELU6")
}

// maximumToRelu turns maximum(x, 0) into relu(x).
func maximumToRelu(r *rewrite.Rewriter, op *ir.Op) bool {
	x, lo, _ := bounded(op)
	return x != nil && lo == 0 && become(r, op, tfl.Relu, nil, x)
}

// dropReluOfSquare drops the relu of a squared difference. Integers could have wrapped to below zero.
func dropReluOfSquare(r *rewrite.Rewriter, relu *ir.Op) bool {
	x := relu.In(0)
	return x.From(tfl.SquaredDifference) != nil && isFloat(x) && forward(r, relu, x)
}

// hosts are the ops that an activation is fused into.
var hosts = []*ir.OpDef{
	tfl.Conv2D, tfl.DepthwiseConv2D, tfl.FullyConnected, tfl.AveragePool2D, tfl.MaxPool2D, tfl.Add, tfl.Sub, tfl.Mul, tfl.Div,
}

// fuseActivation moves a relu, relu6 or relu_n1_to_1 into the op before it.
func fuseActivation(r *rewrite.Rewriter, op *ir.Op) bool {
	name := "RELU"
	switch op.Def {
	case tfl.Relu6:
		name = "RELU6"
	case tfl.ReluN1To1:
		name = "RELU_N1_TO_1"
	}
	return plain(op.In(0), hosts...) != nil && absorbActivation(r, op, op.In(0), name)
}

// absorbActivation replaces op by the op that made y, with an activation.
// Nothing else may use y, and op must not change its quantization.
func absorbActivation(r *rewrite.Rewriter, op *ir.Op, y *ir.Value, name string) bool {
	host := y.Op()
	if !y.HasOneUse() || host.NumOut() != 1 || y.Type.Element() != op.Type().Element() {
		return false
	}
	r.Loc = ir.Fuse(op.Loc, host.Loc)
	return r.ReplaceOp(op, host.Def, withActivation(host.Attrs, name), host.Ins()...)
}
