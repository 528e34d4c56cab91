package optimize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

var reductions = []rewrite.Rule{
	{Name: "drop-idle-reduction", Roots: reducers, Apply: dropIdleReduction},
	{Name: "keep-reduced-dims", Root: tfl.Reshape, Apply: keepReducedDims},
	{Name: "drop-idle-cumsum", Root: tfl.Cumsum, Apply: dropIdleCumsum},
	{Name: "drop-softmax-before-arg", Roots: []*ir.OpDef{tfl.ArgMax, tfl.ArgMin}, Apply: dropSoftmaxBeforeArg},
	{Name: "narrow-top-k", Root: tfl.TopKV2, Apply: narrowTopK},
}

var reducers = []*ir.OpDef{tfl.Sum, tfl.Mean, tfl.ReduceProd, tfl.ReduceMax, tfl.ReduceMin, tfl.ReduceAll, tfl.ReduceAny}

// dropIdleReduction drops a reduction that leaves a static shape as it is, and so has one element to reduce.
func dropIdleReduction(r *rewrite.Rewriter, op *ir.Op) bool {
	return op.Type().Static() && forward(r, op, op.In(0))
}

// keepReducedDims sets keep_dims in place of a reshape that puts the reduced dimensions back.
func keepReducedDims(r *rewrite.Rewriter, op *ir.Op) bool {
	reduce := sole(op.In(0), reducers...)
	if reduce == nil || reduce.Bool("keep_dims") || !op.Type().Static() {
		return false
	}
	axes, ok := axesOf(reduce.In(1), reduce.In(0).Type)
	kept := slices.Clone(reduce.In(0).Type.Shape)
	for _, axis := range axes {
		kept[axis] = 1
	}
	return ok && slices.Equal(kept, op.Type().Shape) &&
		become(r, op, reduce.Def, reduce.Attrs.With("keep_dims", ir.BoolAttr(true)), reduce.Ins()...)
}

// dropIdleCumsum drops an inclusive running sum along a dimension of 1.
func dropIdleCumsum(r *rewrite.Rewriter, op *ir.Op) bool {
	x := op.In(0)
	axes, _ := axesOf(op.In(1), x.Type)
	return len(axes) == 1 && x.Type.Dim(axes[0]) == 1 && !op.Bool("exclusive") && forward(r, op, x)
}

// dropSoftmaxBeforeArg drops a softmax before an arg_max or arg_min along the same axis, whose order it keeps.
// In a type narrower than f32 it would round ordinary values into ties.
func dropSoftmaxBeforeArg(r *rewrite.Rewriter, op *ir.Op) bool {
	softmax := sole(op.In(0), tfl.Softmax, tfl.LogSoftmax)
	return softmax != nil && softmax.Type().Holds(ir.IsF32) && (softmax.Is(tfl.LogSoftmax) || softmax.Float("beta") > 0) &&
		isLastAxis(op.In(1), softmax.Type()) && replaceOperand(r, op, 0, softmax.In(0))
}

// narrowTopK lowers k when the only uses of the results are slices that take the same first few of each row.
func narrowTopK(r *rewrite.Rewriter, top *ir.Op) bool {
	users, k := slices.Concat(top.Out(0).Users(), top.Out(1).Users()), 0
	for _, slice := range users {
		n := rowPrefix(slice, top)
		if n <= 0 || k != 0 && n != k {
			return false
		}
		k = n
	}
	if k == 0 {
		return false
	}
	shape := append(leading(users[0].Type(), 1), k)
	count := r.Constant(tfl.Const, scalar(top.In(1).Type.Element(), float64(k)))
	narrow := r.Op(top.Def, []*ir.Type{top.Out(0).Type.WithShape(shape...), top.Out(1).Type.WithShape(shape...)}, []*ir.Value{top.In(0), count}, top.Attrs)
	for _, slice := range users {
		r.ReplaceWith(slice, narrow.Out(slice.In(0).Index()))
	}
	return r.Erase(top)
}

// rowPrefix returns n if op is a slice of the first n elements of every row of a result of top.
func rowPrefix(op, top *ir.Op) int {
	if !op.Is(tfl.Slice) || op.In(0).Op() != top || !op.In(1).IsAll(0) {
		return 0
	}
	whole := op.In(0).Type
	sizes, _ := op.In(2).Ints()
	if len(sizes) == 0 || len(sizes) != whole.Rank() || !takesWhole(sizes[:len(sizes)-1], whole) {
		return 0
	}
	n := sizes[len(sizes)-1]
	if op.Type() != whole.WithShape(append(leading(whole, 1), n)...) {
		return 0
	}
	return n
}
