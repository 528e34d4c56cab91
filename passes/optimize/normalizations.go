package optimize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

// normalizations recognize ops that scale each row of the last dimension.
var normalizations = []rewrite.Rule{
	{Name: "fuse-l2-normalization", Roots: []*ir.OpDef{tfl.Mul, tfl.Div}, Apply: fuseL2Normalization},
	{Name: "fuse-softmax", Root: tfl.Div, Apply: fuseSoftmax},
	{Name: "fuse-log-softmax", Root: tfl.Sub, Apply: fuseLogSoftmax},
	{Name: "drop-softmax-shift", Roots: []*ir.OpDef{tfl.Softmax, tfl.LogSoftmax}, Apply: dropSoftmaxShift},
}

// rowsReduced returns x if v is def over the last dimension of x, shaped so that
// each result broadcasts against its own row.
func rowsReduced(v *ir.Value, def *ir.OpDef) *ir.Value {
	op := plain(v, def)
	if op == nil || !isLastAxis(op.In(1), op.In(0).Type) || !op.Bool("keep_dims") && op.In(0).Type.Rank() != 1 {
		return nil
	}
	return op.In(0)
}

// l2Floor is the square of the least norm that the l2_normalization kernel divides by.
const l2Floor = 1e-12

// fuseL2Normalization turns x * rsqrt(s) and x / sqrt(s) into l2_normalization(x), where s
// is the sum of each row's squares, but at least l2Floor. With any other floor, or none, short rows would change.
func fuseL2Normalization(r *rewrite.Rewriter, op *ir.Op) bool {
	isNorm := func(x, norm *ir.Value, root *ir.OpDef) bool {
		restored := staticReshape(norm)
		if restored != nil {
			norm = restored.In(0)
		}
		sum := plain(applied(argument(norm, root), tfl.Maximum, l2Floor), tfl.Sum)
		switch {
		case sum == nil || squared(sum.In(0)) != x:
			return false
		case restored != nil:
			return isLastAxis(sum.In(1), x.Type) && slices.Equal(restored.Type().Shape, append(leading(x.Type, 1), 1))
		}
		return rowsReduced(sum.Out(0), tfl.Sum) != nil
	}
	x, y := op.In(0), op.In(1)
	switch {
	case op.Is(tfl.Div) && isNorm(x, y, tfl.Sqrt), op.Is(tfl.Mul) && isNorm(x, y, tfl.Rsqrt):
	case op.Is(tfl.Mul) && isNorm(y, x, tfl.Rsqrt):
		x = y
	default:
		return false
	}
	return isPlainFloat(op) && x.Type.Rank() <= 4 && become(r, op, tfl.L2Normalization, tfl.Fused("NONE"), x)
}

// fuseSoftmax turns exp(x) / sum(exp(x)) into softmax(x).
func fuseSoftmax(r *rewrite.Rewriter, div *ir.Op) bool {
	x := argument(div.In(0), tfl.Exp)
	return x != nil && isPlainFloat(div) && rowsReduced(private(div.In(1)), tfl.Sum) == div.In(0) &&
		become(r, div, tfl.Softmax, ir.Dict{ir.Named("beta", ir.F32Attr(1))}, x)
}

// fuseLogSoftmax turns x - log(sum(exp(x))) into log_softmax(x).
func fuseLogSoftmax(r *rewrite.Rewriter, sub *ir.Op) bool {
	x := argument(rowsReduced(argument(sub.In(1), tfl.Log), tfl.Sum), tfl.Exp)
	return x == sub.In(0) && isPlainFloat(sub) && become(r, sub, tfl.LogSoftmax, nil, x)
}

// dropSoftmaxShift turns softmax(x - max(x)) into softmax(x): the kernel does that itself.
func dropSoftmaxShift(r *rewrite.Rewriter, op *ir.Op) bool {
	sub := plain(op.In(0), tfl.Sub)
	return sub != nil && isPlainFloat(sub) && rowsReduced(sub.In(1), tfl.ReduceMax) == sub.In(0) && replaceOperands(r, op, sub.In(0))
}
