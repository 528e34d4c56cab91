package tac

import (
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
)

// expansions give tf ops, which no device runs, so only the transform passes apply them.
var expansions = []rewrite.Rule{{Name: "expand-squared-difference", Root: tfl.SquaredDifference, Apply: expandSquaredDifference}}

func expandSquaredDifference(r *rewrite.Rewriter, op *ir.Op) bool {
	if op.Type().Holds(ir.IsQuant) {
		return false
	}
	difference := r.New(tf.Sub, op.Type(), op.Ins()...)
	return r.Replace(op, tf.Mul, difference, difference)
}

func list(r *rewrite.Rewriter, entries []int) *ir.Value {
	return r.Constant(tfl.Const, tfl.I32s(entries))
}

func reshape(r *rewrite.Rewriter, x *ir.Value, shape ...int) *ir.Value {
	return tfl.NewReshape(&r.Builder, x, shape, tfl.Const)
}

// replaceByReshape needs a result with at most one unknown size.
func replaceByReshape(r *rewrite.Rewriter, op *ir.Op, x *ir.Value) bool {
	return r.Replace(op, tfl.Reshape, x, list(r, op.Type().Shape))
}

// reshapable reports whether all of op's operands and its result are static, and have no axis of scales to keep track of.
func reshapable(op *ir.Op) bool {
	return !slices.ContainsFunc(append(op.Ins(), op.Out(0)), func(v *ir.Value) bool {
		q := v.Type.Quantization()
		return !v.Type.Static() || q != nil && q.PerAxis()
	})
}

func packToConcatenation(r *rewrite.Rewriter, op *ir.Op) bool {
	parts, t := op.Ins(), op.Type()
	axis, err := shapes.Axis(op.Int("axis"), t.Rank())
	if !reshapable(op) || err != nil || t.Rank() != parts[0].Type.Rank()+1 {
		return false
	}
	// Along a new last axis there is nothing to join yet.
	if axis == parts[0].Type.Rank() {
		for i, x := range parts {
			parts[i] = reshape(r, x, append(slices.Clone(x.Type.Shape), 1)...)
		}
	}
	shape := slices.Clone(parts[0].Type.Shape)
	shape[axis] *= len(parts)
	return replaceByReshape(r, op, r.NewWith(tfl.Concatenation, t.WithShape(shape...), tfl.Fused("NONE").With("axis", ir.I32Attr(axis)), parts...))
}

// splitToSlices tells the axis by where the results' shape differs from the operand's.
func splitToSlices(r *rewrite.Rewriter, op *ir.Op) bool {
	x := op.In(0)
	if op.Is(tfl.Split) {
		x = op.In(1)
	}
	rank, axis := x.Type.Rank(), -1
	for a := range rank {
		if part := op.Type().Dim(a); part >= 0 && part < x.Type.Dim(a) {
			axis = a
		}
	}
	if axis < 0 || slices.ContainsFunc(op.Outs(), func(v *ir.Value) bool { return v.Type.Rank() != rank || v.Type.Dim(axis) < 0 }) {
		return false
	}
	parts, begin, size := op.Outs(), make([]int, rank), slices.Repeat([]int{-1}, rank)
	for i, part := range parts {
		size[axis] = part.Type.Dim(axis)
		parts[i] = r.New(tfl.Slice, part.Type, x, list(r, begin), list(r, size))
		begin[axis] += size[axis]
	}
	return r.ReplaceWith(op, parts...)
}

func subToAdd(r *rewrite.Rewriter, op *ir.Op) bool {
	y := op.In(1)
	if !y.Type.Holds(ir.IsF32) {
		return false
	}
	negated := r.NewWith(tfl.Mul, y.Type, tfl.Fused("NONE"), y, r.Const(ir.Splat(ir.Tensor(ir.F32), -1)))
	return r.ReplaceOp(op, tfl.Add, tfl.Fused(tfl.Activation(op)), op.In(0), negated)
}

func giveConvBias(r *rewrite.Rewriter, op *ir.Op) bool {
	channels := op.In(1).Type.Dim(0)
	return op.In(2).IsNone() && op.Type().Holds(ir.IsF32) && channels >= 0 &&
		r.SetIn(op, 2, r.Constant(tfl.Const, ir.Splat(ir.Tensor(ir.F32, channels), 0)))
}

// padTo4 puts copies of fill before a list that is shorter than four.
func padTo4(entries []int, fill int) []int {
	return append(slices.Repeat([]int{fill}, 4-len(entries)), entries...)
}

func sliceIn4D(r *rewrite.Rewriter, op *ir.Op) bool {
	x := op.In(0)
	begin, knownBegin := op.In(1).Ints()
	size, knownSize := op.In(2).Ints()
	if !reshapable(op) || !knownBegin || !knownSize || x.Type.Rank() >= 4 || len(begin) != x.Type.Rank() || len(size) != len(begin) {
		return false
	}
	// These two are tf constants because upstream's are, and its users' tests look for that.
	padded := func(entries []int, fill int) *ir.Value {
		return r.Constant(tf.Const, ir.DenseInts(ir.I32, padTo4(entries, fill)...))
	}
	x = reshape(r, x, padTo4(x.Type.Shape, 1)...)
	return replaceByReshape(r, op, r.New(tfl.Slice, op.Type().WithShape(padTo4(op.Type().Shape, 1)...), x, padded(begin, 0), padded(size, 1)))
}

func concatenateIn4D(r *rewrite.Rewriter, op *ir.Op) bool {
	t := op.Type()
	axis, err := shapes.Axis(op.Int("axis"), t.Rank())
	if !reshapable(op) || t.Rank() >= 4 || err != nil {
		return false
	}
	parts := op.Ins()
	for i, x := range parts {
		parts[i] = reshape(r, x, padTo4(x.Type.Shape, 1)...)
	}
	attrs := tfl.Fused(tfl.Activation(op)).With("axis", ir.I32Attr(axis+4-t.Rank()))
	return replaceByReshape(r, op, r.NewWith(tfl.Concatenation, t.WithShape(padTo4(t.Shape, 1)...), attrs, parts...))
}

// fullyConnectedToConv leaves a hybrid layer, which quantizes each row of its operand by itself.
func fullyConnectedToConv(r *rewrite.Rewriter, op *ir.Op) bool {
	x, weights := op.In(0), op.In(1)
	if op.NumOut() != 1 || op.Str("weights_format") != "DEFAULT" || x.Type.Holds(ir.IsQuant) != weights.Type.Holds(ir.IsQuant) ||
		!x.Type.Static() || !weights.Type.Static() || !op.Type().Static() ||
		x.Type.Rank() != 2 || weights.Type.Rank() != 2 || x.Type.Dim(1) != weights.Type.Dim(1) {
		return false
	}
	rows, depth, units := x.Type.Dim(0), x.Type.Dim(1), weights.Type.Dim(0)
	attrs := tfl.WindowAttrs(kernels.Window{Strides: []int{1, 1}, Dilations: []int{1, 1}}).With(tfl.ActivationAttr, op.Attr(tfl.ActivationAttr))
	image, filter := reshape(r, x, 1, 1, rows, depth), reshape(r, weights, units, 1, 1, depth)
	return replaceByReshape(r, op, r.NewWith(tfl.Conv2D, op.Type().WithShape(1, 1, rows, units), attrs, image, filter, op.In(2)))
}

// requantizeAfterMean leaves the mean with its operand's scale.
func requantizeAfterMean(r *rewrite.Rewriter, op *ir.Op) bool {
	from, to := op.In(0).Type, op.Type()
	if !from.Holds(ir.IsQuant) || !to.Holds(ir.IsQuant) || from.Elem == to.Elem {
		return false
	}
	mean := r.NewWith(tfl.Mean, to.WithElement(from.Elem), op.Attrs, op.Ins()...)
	return r.ReplaceOp(op, tfl.Quantize, ir.Dict{ir.Named("qtype", ir.TypeAttr{Type: to})}, mean)
}

func meanToAveragePool(r *rewrite.Rewriter, op *ir.Op) bool {
	x, t := op.In(0), op.In(0).Type
	given, _ := op.In(1).Ints()
	axes, _ := shapes.Axes(given, 4)
	if t.Rank() != 4 || !slices.Equal(axes, []int{1, 2}) || t.Elem != op.Type().Elem || !t.Holds(ir.IsF32|ir.IsQ8|ir.IsQ16) ||
		min(t.Dim(1), t.Dim(2)) < 1 || max(t.Dim(0), t.Dim(3)) < 0 {
		return false
	}
	attrs := tfl.WindowAttrs(kernels.Window{Strides: []int{1, 1}}).With(tfl.ActivationAttr, ir.StringAttr("NONE")).
		With("filter_height", ir.I32Attr(t.Dim(1))).With("filter_width", ir.I32Attr(t.Dim(2)))
	if op.Bool("keep_dims") {
		return r.ReplaceOp(op, tfl.AveragePool2D, attrs, x)
	}
	pooled := r.NewWith(tfl.AveragePool2D, t.WithShape(t.Dim(0), 1, 1, t.Dim(3)), attrs, x)
	return r.Replace(op, tfl.Reshape, pooled, list(r, []int{t.Dim(0), t.Dim(3)}))
}
