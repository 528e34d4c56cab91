package optimize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

var transposes = []rewrite.Rule{
	{Name: "merge-transposes", Root: tfl.Transpose, Apply: mergeTransposes},
	{Name: "merge-transposes-across-reshape", Root: tfl.Transpose, Apply: mergeTransposesAcrossReshape},
	{Name: "squeeze-before-transpose", Root: tfl.Squeeze, Apply: squeezeBeforeTranspose},
}

// maxTransposeRank is the greatest rank that a rule gives a transpose.
const maxTransposeRank = 6

// replaceByTranspose replaces op by a transpose of x, or by x itself if perm moves nothing.
func replaceByTranspose(r *rewrite.Rewriter, op *ir.Op, x *ir.Value, perm []int) bool {
	return isRun(perm, 0) && forward(r, op, x) || r.Replace(op, tfl.Transpose, x, i32s(r, perm...))
}

// mergeTransposes turns two transposes into one.
func mergeTransposes(r *rewrite.Rewriter, op *ir.Op) bool {
	inner := op.In(0).From(tfl.Transpose)
	first := permutation(inner)
	if first == nil {
		return false
	}
	second := permutation(op)
	return len(second) == len(first) && replaceByTranspose(r, op, inner.In(0), shapes.Pick(first, second))
}

// reshapeFirst finds how to reshape a transpose's input so that transposing that
// gives shape, as reshaping its result would. That takes a reshape which only
// splits dimensions, and adds or drops those of size 1.
func reshapeFirst(transpose *ir.Op, shape []int) (split, perm []int) {
	order, x := permutation(transpose), transpose.In(0).Type
	if order == nil || x.Len() <= 1 || perAxis(x) || len(shape) > maxTransposeRank {
		return nil, nil
	}
	parts := make([][]int, len(order)) // for each dimension of x, the axes of shape that it becomes
	next := 0
	for _, axis := range order {
		size := 1
		for x.Shape[axis] > 1 && next < len(shape) && (size < x.Shape[axis] || shape[next] == 1) {
			size *= shape[next]
			parts[axis] = append(parts[axis], next)
			next++
		}
		if size != x.Shape[axis] {
			return nil, nil
		}
	}
	if next != len(shape) {
		return nil, nil
	}
	axes := slices.Concat(parts...)
	return shapes.Pick(shape, axes), shapes.Inverse(axes)
}

// mergeTransposesAcrossReshape turns transpose(reshape(transpose(x))) into transpose(reshape(x)).
func mergeTransposesAcrossReshape(r *rewrite.Rewriter, op *ir.Op) bool {
	between := staticReshape(private(op.In(0)))
	if between == nil {
		return false
	}
	inner, second := sole(between.In(0), tfl.Transpose), permutation(op)
	if inner == nil || second == nil {
		return false
	}
	split, first := reshapeFirst(inner, between.Type().Shape)
	return first != nil && replaceByTranspose(r, op, reshape(r, inner.In(0), split...), shapes.Pick(first, second))
}

// squeezeBeforeTranspose turns squeeze(transpose(x)) into a transpose of fewer dimensions.
func squeezeBeforeTranspose(r *rewrite.Rewriter, op *ir.Op) bool {
	inner := sole(op.In(0), tfl.Transpose)
	if inner == nil || !op.Type().Static() {
		return false
	}
	split, perm := reshapeFirst(inner, op.Type().Shape)
	return perm != nil && replaceByTranspose(r, op, reshape(r, inner.In(0), split...), perm)
}

// transposeToReshape turns a transpose that moves only dimensions of size 1 into a reshape.
func transposeToReshape(r *rewrite.Rewriter, op *ir.Op) bool {
	x, perm := op.In(0), permutation(op)
	return perm != nil && x.Type.Static() && op.Type().Static() && !perAxis(x.Type) &&
		slices.IsSorted(slices.DeleteFunc(perm, func(axis int) bool { return x.Type.Shape[axis] == 1 })) && replaceByReshape(r, op, x)
}

// PushTranspose is -tfl-push-transpose-through-ewise.
var PushTranspose = &passes.Pass{
	Name: "tfl-push-transpose-through-ewise",
	Doc:  "move transposes after the elementwise ops that use them, where they may meet and cancel",
	Run:  func(c *passes.Context, fn *ir.Op) error { return pushTransposeRules.Greedily(c, fn) },
}

var pushTransposeRules = &rewrite.Set{Rules: [][]rewrite.Rule{{
	{Name: "push-transposes-of-both-operands", Roots: binaries, Apply: pushBothTransposes},
	{Name: "push-transpose-past-constant", Roots: binaries, Apply: pushTransposePastConstant},
}}}

// replaceByUntransposed computes op on operands in the layout before a transpose, and transposes the result.
func replaceByUntransposed(r *rewrite.Rewriter, op, transpose *ir.Op, operands ...*ir.Value) bool {
	perm := permutation(transpose)
	return op.Type().Rank() == len(perm) && mayOvertake(transpose) &&
		r.Replace(op, tfl.Transpose, copyOf(r, op, transposedType(op.Type(), shapes.Inverse(perm)), operands...), transpose.In(1))
}

// pushBothTransposes turns op(transpose(x), transpose(y)), of one permutation, into transpose(op(x, y)).
func pushBothTransposes(r *rewrite.Rewriter, op *ir.Op) bool {
	a, b := op.In(0).From(tfl.Transpose), op.In(1).From(tfl.Transpose)
	perm := permutation(a)
	return perm != nil && slices.Equal(perm, permutation(b)) && replaceByUntransposed(r, op, a, a.In(0), b.In(0))
}

// pushTransposePastConstant turns op(transpose(x), c) into transpose(op(x, c')), unless c widens x.
func pushTransposePastConstant(r *rewrite.Rewriter, op *ir.Op) bool {
	for side := range 2 {
		inner, c := sole(op.In(side), tfl.Transpose), op.In(1-side).Dense()
		perm := permutation(inner)
		if perm == nil || c == nil || !fits(c.Type, inner.Type()) || isQuantized(op.In(1-side)) {
			continue
		}
		operands := op.Ins()
		operands[side] = inner.In(0)
		if c.Type.Rank() > 0 {
			full := reshaped(c, append(slices.Repeat([]int{1}, len(perm)-c.Type.Rank()), c.Type.Shape...)...)
			operands[1-side] = r.Const(transposed(full, shapes.Inverse(perm)))
		}
		return replaceByUntransposed(r, op, inner, operands...)
	}
	return false
}
