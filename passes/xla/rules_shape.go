package xla

import (
	"slices"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
)

func shapeRules() []rewrite.Rule {
	return []rewrite.Rule{
		rule("lower-const", lowerConst, tf.Const),
		rule("lower-shape", func(l lowering) value { return l.sizesOf(l.in(0), l.op.Type().Elem) }, tf.Shape),
		rule("lower-size", func(l lowering) value { return l.count(l.in(0), allAxes(l.in(0)), l.op.Type().Elem) }, tf.Size),
		rule("lower-broadcast-args", lowerBroadcastArgs, tf.BroadcastArgs),
		rule("lower-reshape", lowerReshape, tf.Reshape, tf.ExpandDims, tf.Squeeze),
		rule("lower-transpose", lowerTranspose, tf.Transpose, tf.ConjugateTranspose),
		rule("lower-reverse", lowerReverse, tf.ReverseV2),
		rule("lower-broadcast-to", func(l lowering) value { return l.stretchedTo(l.in(0), l.in(1)) }, tf.BroadcastTo),
		rule("lower-fill", func(l lowering) value { return l.stretchedTo(l.in(1), l.in(0)) }, tf.Fill),
		rule("lower-tile", lowerTile, tf.Tile),
		rule("lower-concat", lowerConcat, tf.ConcatV2, tf.Concat),
		rule("lower-pack", lowerPack, tf.Pack),
		rule("lower-pad", lowerPad, tf.Pad, tf.PadV2),
		rule("lower-mirror-pad", lowerMirrorPad, tf.MirrorPad),
		rule("lower-space-to-batch", lowerSpaceToBatch, tf.SpaceToBatchND),
		rule("lower-batch-to-space", lowerBatchToSpace, tf.BatchToSpaceND),
		rule("lower-depth-blocks", lowerDepthBlocks, tf.SpaceToDepth, tf.DepthToSpace),
		rule("lower-range", lowerRange, tf.Range),
		rule("lower-lin-space", lowerLinSpace, tf.LinSpace),
	}
}

func lowerConst(l lowering) value {
	a := l.op.Attr("value")
	if proto, ok := a.(tf.ProtoAttr); ok {
		return l.constant(l.op.Type().Elem, proto.Tensor())
	}
	need(ir.AnyElements.Accepts(a))
	return l.Constant(hlo.Constant, a)
}

func lowerBroadcastArgs(l lowering) value {
	n := max(size(l.in(0), 0), size(l.in(1), 0))
	full := func(v value) value { return l.pad(v, l.num(v, 1), []int{n - size(v, 0)}, []int{0}) }
	a := full(l.in(0))
	return l.apply(hlo.Select, l.is(a, "EQ", 1), full(l.in(1)), a)
}

func lowerReshape(l lowering) value {
	x, t := l.in(0), l.result()
	switch {
	case t.Static():
		return l.reshape(x, t.Shape...)
	case l.op.Is(tf.ExpandDims):
		return l.expand(x, l.int(1))
	case l.op.Is(tf.Squeeze):
		axes := must(shapes.Axes(l.op.Ints("squeeze_dims"), x.Type.Rank()))
		need(len(axes) > 0)
		return l.withAxes(x, shapes.Others(x.Type.Rank(), axes))
	}
	shape := l.cast(l.in(1), ir.I64)
	need(shape.Type.Rank() == 1)
	free := l.is(shape, "EQ", -1)
	rest := l.reduce(hlo.Multiply, l.apply(hlo.Abs, shape), []int{0})
	return l.New(hlo.DynamicReshape, t, x, l.choose(free, l.div(l.count(x, allAxes(x), ir.I64), rest), shape))
}

func lowerTranspose(l lowering) value {
	x := l.transpose(l.in(0), l.ints(1))
	if l.op.Is(tf.ConjugateTranspose) {
		return l.conjugate(x)
	}
	return x
}

func lowerReverse(l lowering) value {
	return l.reverse(l.in(0), must(shapes.Axes(l.ints(1), l.in(0).Type.Rank()))...)
}

func (l lowering) stretchedTo(x, shape value) value {
	t := l.result()
	need(x.Type.Rank() <= t.Rank() && shape.Type.Rank() == 1)
	return l.broadcastTo(x, shapes.Iota(t.Rank())[t.Rank()-x.Type.Rank():], t.Shape, shape)
}

// lowerTile puts an axis for the repeats before each that has them, and then merges the two.
func lowerTile(l lowering) value {
	x, multiples := l.in(0), l.ints(1)
	result := must(shapes.Tile(static(x.Type), multiples))
	var shape, places []int
	for i, d := range x.Type.Shape {
		if d == 1 {
			d = multiples[i]
		} else if multiples[i] != 1 {
			shape = append(shape, multiples[i])
		}
		places, shape = append(places, len(shape)), append(shape, d)
	}
	if x = l.broadcast(x, places, shape); len(shape) == len(result) {
		return x
	}
	return l.reshape(x, result...)
}

func lowerConcat(l lowering) value {
	parts, last := l.op.Ins(), l.op.NumIn()-1
	if l.op.Is(tf.Concat) {
		return l.concat(l.axis(0, parts[1]), parts[1:]...)
	}
	return l.concat(l.axis(last, parts[0]), parts[:last]...)
}

func lowerPack(l lowering) value {
	parts, axis := l.op.Ins(), must(shapes.Axis(l.op.Int("axis"), l.in(0).Type.Rank()+1))
	for i, x := range parts {
		parts[i] = l.expand(x, axis)
	}
	return l.concat(axis, parts...)
}

func lowerPad(l lowering) value {
	x := l.in(0)
	var fill value
	if l.op.NumIn() > 2 {
		fill = l.in(2)
	} else {
		fill = l.num(x, 0)
	}
	if table, ok := l.in(1).Ints(); ok {
		low, high := shapes.Paddings(table)
		return l.pad(x, fill, low, high)
	}
	rank := x.Type.Rank()
	need(l.in(1).Type.Rank() == 2)
	column := func(i int) value { return l.reshape(l.cut(l.in(1), 1, i, 1), rank) }
	low := column(0)
	return l.New(hlo.DynamicPad, l.result(), x, fill, low, column(1), l.spread(l.num(l.in(1), 0), low))
}

func lowerMirrorPad(l lowering) value {
	x, skip := l.in(0), 0
	if l.op.Str("mode") == "REFLECT" {
		skip = 1
	}
	low, high := shapes.Paddings(l.ints(1))
	need(len(low) == x.Type.Rank())
	for a := range low {
		parts := []value{x}
		if low[a] > 0 {
			parts = slices.Insert(parts, 0, l.reverse(l.cut(x, a, skip, low[a]), a))
		}
		if high[a] > 0 {
			parts = append(parts, l.reverse(l.cut(x, a, size(x, a)-skip-high[a], high[a]), a))
		}
		if len(parts) > 1 {
			x = l.concat(a, parts...)
		}
	}
	return x
}

func lowerSpaceToBatch(l lowering) value {
	x := l.in(0)
	b := must(shapes.SpaceToBatch(static(x.Type), l.ints(1), l.ints(2)))
	return l.reshape(l.transpose(l.reshape(l.pad(x, l.num(x, 0), b.Low, b.High), b.Split...), b.Perm), b.Batched...)
}

func lowerBatchToSpace(l lowering) value {
	x := l.in(0)
	b := must(shapes.BatchToSpace(static(x.Type), l.ints(1), l.ints(2)))
	split := l.transpose(l.reshape(x, shapes.Pick(b.Split, b.Perm)...), shapes.Inverse(b.Perm))
	return l.slice(l.reshape(split, b.Padded...), b.Low, b.Space, nil)
}

func lowerDepthBlocks(l lowering) value {
	need(l.in(0).Type.Rank() == 4 && l.result().Rank() == 4 && l.op.Str("data_format") != "NCHW_VECT_C")
	perm, block := tf.ToChannelsLast(l.op, 4), l.op.Int("block_size")
	x := l.transpose(l.in(0), perm)
	from, to := static(x.Type), shapes.Pick(static(l.result()), perm)
	split := []int{from[0], to[1], block, to[2], block, from[3]}
	if l.op.Is(tf.DepthToSpace) {
		split = []int{from[0], from[1], from[2], block, block, to[3]}
	}
	return l.transpose(l.reshape(l.transpose(l.reshape(x, split...), []int{0, 1, 3, 2, 4, 5}), to...), shapes.Inverse(perm))
}

// lowerRange is iota * delta + start. A computed length is ceil(|(limit - start) / delta|), so a range may count down.
func lowerRange(l lowering) value {
	start, limit, delta, t := l.in(0), l.in(1), l.in(2), l.result()
	need(start.Type.Rank()+limit.Type.Rank()+delta.Type.Rank() == 0 && t.Rank() == 1)
	if t.Static() {
		return l.add(l.mul(l.iota(t.Elem, 0, t.Shape...), delta), start)
	}
	wide := accumulator(t.Elem)
	if t.Holds(ir.IsInt) {
		wide = ir.F64
	}
	steps := l.apply(hlo.Divide, l.apply(hlo.Subtract, l.cast(limit, wide), l.cast(start, wide)), l.cast(delta, wide))
	length := l.reshape(l.convert(l.apply(hlo.Ceil, l.apply(hlo.Abs, steps)), ir.I64), 1)
	return l.add(l.mul(l.NewWith(hlo.DynamicIota, t, attr("iota_dimension", ir.I64Attr(0)), length), delta), start)
}

func lowerLinSpace(l lowering) value {
	start, stop, n := l.in(0), l.in(1), l.int(2)
	need(n > 0 && start.Type.Rank()+stop.Type.Rank()+l.in(2).Type.Rank() == 0)
	if n == 1 {
		return l.reshape(start, 1)
	}
	step := l.div(l.sub(stop, start), l.sub(l.convert(l.in(2), start.Type.Elem), l.num(start, 1)))
	return l.add(l.mul(l.iota(start.Type.Elem, 0, n), step), start)
}
