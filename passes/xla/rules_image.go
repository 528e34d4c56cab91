package xla

import (
	"math"
	"slices"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
)

func imageRules() []rewrite.Rule {
	return []rewrite.Rule{
		rule("lower-max-pool", func(l lowering) value { return l.pool(hlo.Maximum, l.in(0), l.poolWindow()) }, tf.MaxPool, tf.MaxPool3D),
		rule("lower-average-pool", lowerAveragePool, tf.AvgPool, tf.AvgPool3D),
		ruleOfMany("lower-batch-norm", lowerBatchNorm, tf.FusedBatchNorm, tf.FusedBatchNormV2, tf.FusedBatchNormV3),
		rule("lower-lrn", lowerLRN, tf.LRN),
		rule("lower-resize-nearest", lowerResizeNearest, tf.ResizeNearestNeighbor),
		rule("lower-resize-bilinear", lowerResizeBilinear, tf.ResizeBilinear),
		ruleOfMany("lower-non-max-suppression", lowerSuppression, tf.NonMaxSuppressionV4),
	}
}

func (l lowering) poolWindow() shapes.Window {
	image, sizes := l.in(0).Type.Shape, l.op.Ints("ksize")
	rank := len(image)
	need(len(sizes) == rank && rank > 2)
	space := tf.ToChannelsLast(l.op, rank)[1 : rank-1]
	need(shapes.Count(shapes.Pick(sizes, space)) == shapes.Count(sizes))
	_, slide := l.slidingOver(image, shapes.Pick(sizes, space))
	w := shapes.Window{Sizes: sizes, Strides: l.op.Ints("strides")}
	if l.op.Str("padding") != "VALID" {
		w.Low, w.High = placed(slide.Low, space, rank, 0), placed(slide.High, space, rank, 0)
	}
	return w
}

// lowerAveragePool divides each window's sum by how many of its elements are not padding.
func lowerAveragePool(l lowering) value {
	elem, w := l.in(0).Type.Elem, l.poolWindow()
	x := l.cast(l.in(0), accumulator(elem))
	sums := l.pool(hlo.Add, x, w)
	if w.Low == nil {
		return l.cast(l.div(sums, l.num(x, float64(shapes.Count(w.Sizes)))), elem)
	}
	return l.cast(l.apply(hlo.Divide, sums, l.pool(hlo.Add, l.spread(l.num(x, 1), x), w)), elem)
}

func lowerBatchNorm(l lowering) []value {
	scale, offset, mean, variance := l.in(1), l.in(2), l.in(3), l.in(4)
	x, axis := l.cast(l.in(0), scale.Type.Elem), channelAxis(l.op, l.in(0))
	attrs := ir.Dict{ir.Named("epsilon", ir.F32Attr(l.op.Float("epsilon"))), ir.Named("feature_index", ir.I64Attr(axis))}
	results := []value{nil, mean, variance, mean, variance, nil}
	if l.op.Bool("is_training") {
		op := valid(l.Op(hlo.BatchNormTraining, []*ir.Type{x.Type, scale.Type, scale.Type}, []value{x, scale, offset}, attrs))
		n := l.count(x, shapes.Others(x.Type.Rank(), []int{axis}), x.Type.Elem)
		unbiased := l.mul(op.Out(2), l.div(n, l.max(l.plus(n, -1), l.num(n, 1))))
		results = []value{op.Out(0), l.movingAverage(mean, op.Out(1)), l.movingAverage(variance, unbiased), op.Out(1), op.Out(2), nil}
	} else {
		results[0] = l.make(hlo.BatchNormInference, attrs, x, scale, offset, mean, variance)
	}
	results[0] = l.cast(results[0], l.in(0).Type.Elem)
	if l.op.NumOut() > 5 && !l.op.Out(5).Unused() {
		// Scratch space for a GPU: zeros, and none along an axis of unknown size.
		shape := slices.Clone(l.op.Out(5).Type.Shape)
		for i, d := range shape {
			shape[i] = max(d, 0)
		}
		results[5] = l.Constant(hlo.Constant, ir.Splat(scale.Type.WithShape(shape...), 0))
	}
	return results
}

func (l lowering) movingAverage(old, now value) value {
	weight := l.op.Float("exponential_avg_factor")
	if weight == 1 {
		return now
	}
	return l.add(l.times(old, 1-weight), l.times(now, weight))
}

func lowerLRN(l lowering) value {
	x, radius := l.cast(l.in(0), ir.F32), l.op.Int("depth_radius")
	need(x.Type.Rank() == 4 && radius >= 0)
	margin := []int{0, 0, 0, radius}
	sums := l.pool(hlo.Add, l.apply(hlo.Multiply, x, x), shapes.Window{Sizes: []int{1, 1, 1, 2*radius + 1}, Low: margin, High: margin})
	norm := l.binary(hlo.BroadcastPower, l.plus(l.times(sums, l.op.Float("alpha")), l.op.Float("bias")), l.num(x, -l.op.Float("beta")))
	return l.cast(l.apply(hlo.Multiply, x, norm), l.in(0).Type.Elem)
}

// maxResized bounds the tables of pixel positions that a resize puts in the program.
const maxResized = 1 << 20

// pixels returns where each new pixel along an axis lies among the old ones, in float32 as TensorFlow has it.
func (l lowering) pixels(axis int) []float32 {
	sizes := l.ints(1)
	need(l.in(0).Type.Rank() == 4 && len(sizes) == 2)
	from, to := size(l.in(0), axis), sizes[axis-1]
	need(from > 0 && to > 0 && to <= maxResized)
	scale, centre := float32(from)/float32(to), float32(0)
	if l.op.Bool("align_corners") && to > 1 {
		scale = float32(from-1) / float32(to-1)
	}
	if l.op.Bool("half_pixel_centers") {
		centre = 0.5
	}
	all := make([]float32, to)
	for i := range all {
		all[i] = (float32(i) + centre) * scale
	}
	return all
}

// The resizes rely on take's holding indices within range.
func lowerResizeNearest(l lowering) value {
	x, round := l.in(0), math.Floor
	if l.op.Bool("align_corners") {
		round = math.Round
	}
	for axis := 1; axis <= 2; axis++ {
		var nearest []int
		for _, at := range l.pixels(axis) {
			nearest = append(nearest, int(round(float64(at))))
		}
		x = l.take(x, l.vector(nearest), axis, 0)
	}
	return x
}

func lowerResizeBilinear(l lowering) value {
	x := l.cast(l.in(0), ir.F32)
	for axis := 2; axis >= 1; axis-- {
		var before, after []int
		var weights []float64
		for _, at := range l.pixels(axis) {
			if l.op.Bool("half_pixel_centers") {
				at -= 0.5
			}
			floor := math.Floor(float64(at))
			before, after, weights = append(before, int(floor)), append(after, int(math.Ceil(float64(at)))), append(weights, float64(at)-floor)
		}
		low := l.take(x, l.vector(before), axis, 0)
		rise := l.apply(hlo.Subtract, l.take(x, l.vector(after), axis, 0), low)
		x = l.apply(hlo.Add, low, l.apply(hlo.Multiply, rise, l.spread(l.floats(ir.F32, weights), low, axis)))
	}
	return x
}

// lowerSuppression needs a padded result. Each turn of a loop picks the best box left, and drops those that overlap it.
func lowerSuppression(l lowering) []value {
	boxes, scores, most := l.cast(l.in(0), ir.F32), l.cast(l.in(1), ir.F32), l.int(2)
	n := size(scores, 0)
	need(l.op.Bool("pad_to_max_output_size") && slices.Equal(boxes.Type.Shape, []int{n, 4}) && most >= 0)
	none := []value{l.broadcast(l.scalar(ir.I32, 0), nil, []int{most}), l.scalar(ir.I32, 0)}
	if n == 0 || most == 0 {
		return none
	}
	a, b := l.cut(boxes, 1, 0, 2), l.cut(boxes, 1, 2, 2)
	low, high := l.min(a, b), l.max(a, b)
	area := l.reduce(hlo.Multiply, l.sub(high, low), []int{1})
	limit, left := l.cast(l.in(3), ir.F32), l.compare(scores, "GT", l.cast(l.in(4), ir.F32))
	state := append(none, left)
	loop := l.Op(hlo.While, ir.TypesOf(state), state, nil)
	l.region(loop.Regions[0], ir.TypesOf(state), func(args []value) []value {
		return []value{l.and(l.is(args[1], "LT", float64(most)), l.reduce(hlo.Or, args[2], []int{0}))}
	})
	l.region(loop.Regions[1], ir.TypesOf(state), func(args []value) []value {
		picked, count, left := args[0], args[1], args[2]
		_, best := l.best(hlo.Maximum, l.choose(left, scores, l.num(scores, math.Inf(-1))), 0, ir.I32)
		sides := l.sub(l.min(high, l.take(high, best, 0, 0)), l.max(low, l.take(low, best, 0, 0)))
		shared := l.reduce(hlo.Multiply, l.max(sides, l.num(sides, 0)), []int{1})
		overlap := l.div(shared, l.sub(l.add(l.take(area, best, 0, 0), area), shared))
		overlap = l.choose(l.is(shared, "GT", 0), overlap, l.num(overlap, 0))
		stays := l.and(l.apply(hlo.Not, l.compare(overlap, "GT", limit)), l.compare(l.iota(ir.I32, 0, n), "NE", best))
		return []value{l.apply(hlo.DynamicUpdateSlice, picked, l.reshape(best, 1), count), l.plus(count, 1), l.and(left, stays)}
	})
	return loop.Outs()
}
