package xla

import (
	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
)

func reduceRules() []rewrite.Rule {
	return []rewrite.Rule{
		tableRule("lower-reduction", twins{
			tf.Sum: hlo.Add, tf.Mean: hlo.Add, tf.Prod: hlo.Multiply, tf.Max: hlo.Maximum, tf.Min: hlo.Minimum, tf.All: hlo.And, tf.Any: hlo.Or,
		}, lowerReduction),
		tableRule("lower-arg-reduction", twins{tf.ArgMax: hlo.Maximum, tf.ArgMin: hlo.Minimum}, func(l lowering, def *ir.OpDef) value {
			_, where := l.best(def, l.in(0), l.axis(1, l.in(0)), l.op.Type().Elem)
			return where
		}),
		tableRule("lower-scan", twins{tf.Cumsum: hlo.Add, tf.Cumprod: hlo.Multiply}, lowerScan),
		rule("lower-l2-loss", lowerL2Loss, tf.L2Loss),
		ruleOfMany("lower-top-k", lowerTopK, tf.TopKV2),
	}
}

func lowerReduction(l lowering, def *ir.OpDef) value {
	x, elem, rank := l.in(0), l.in(0).Type.Elem, l.in(0).Type.Rank()
	axes, wide := must(shapes.Axes(l.ints(1), rank)), elem
	switch {
	case l.op.Is(tf.Mean) && elem.Holds(ir.IsInt) && elem.Width < 64:
		wide = ir.I64
	case def == hlo.Add || def == hlo.Multiply:
		wide = accumulator(elem)
	}
	out := l.reduce(def, l.convert(x, wide), axes)
	if l.op.Is(tf.Mean) {
		out = l.div(out, l.count(x, axes, wide))
	}
	if out = l.convert(out, elem); l.op.Bool("keep_dims") {
		return l.withAxes(out, placed(allAxes(out), shapes.Others(rank, axes), rank, newAxis))
	}
	return out
}

// best returns the greatest or the least element along an axis, and the first index that has it.
func (l lowering) best(def *ir.OpDef, x value, axis int, index *ir.Type) (best, where value) {
	direction := "GE"
	if def == hlo.Minimum {
		direction = "LE"
	}
	init, first := l.identity(def, x.Type.Elem), l.scalar(index, 0)
	places := l.NewWith(hlo.DynamicIota, x.Type.WithElement(index), attr("iota_dimension", ir.I64Attr(axis)), l.shapeOf(x))
	t := x.Type.WithShape(must(shapes.Reduce(x.Type.Shape, []int{axis}, false))...)
	op := l.Op(hlo.Reduce, []*ir.Type{t, t.WithElement(index)}, []value{x, places, init, first}, ir.Dict{hlo.IntsAttr("dimensions", []int{axis})})
	l.region(op.Regions[0], []*ir.Type{init.Type, first.Type, init.Type, first.Type}, func(args []value) []value {
		a, i, b, j := args[0], args[1], args[2], args[3]
		stays := l.compareAs("NOTYPE", a, direction, b)
		winner, tie := l.apply(hlo.Select, stays, a, b), l.compareAs("NOTYPE", a, "EQ", b)
		return []value{winner, l.apply(hlo.Select, tie, l.apply(hlo.Minimum, i, j), l.apply(hlo.Select, stays, i, j))}
	})
	return op.Out(0), op.Out(1)
}

// lowerScan slides a window as long as the axis, over padding on one side.
func lowerScan(l lowering, def *ir.OpDef) value {
	elem, rank, axis := l.in(0).Type.Elem, l.in(0).Type.Rank(), l.axis(1, l.in(0))
	n := size(l.in(0), axis)
	if n == 0 {
		return l.in(0)
	}
	along := func(entry, others int) []int { return placed([]int{entry}, []int{axis}, rank, others) }
	ends := func(before, after int) (low, high []int) {
		if l.op.Bool("reverse") {
			before, after = after, before
		}
		return along(before, 0), along(after, 0)
	}
	w := shapes.Window{Sizes: along(n, 1)}
	w.Low, w.High = ends(n-1, 0)
	out := l.pool(def, l.cast(l.in(0), accumulator(elem)), w)
	if l.op.Bool("exclusive") {
		low, high := ends(1, -1)
		out = l.pad(out, l.identity(def, out.Type.Elem), low, high)
	}
	return l.cast(out, elem)
}

func lowerL2Loss(l lowering) value {
	x := l.cast(l.in(0), accumulator(l.in(0).Type.Elem))
	return l.cast(l.times(l.reduce(hlo.Add, l.apply(hlo.Multiply, x, x), allAxes(x)), 0.5), l.in(0).Type.Elem)
}

func lowerTopK(l lowering) []value {
	x, k := l.in(0), l.int(1)
	need(x.Type.Rank() > 0 && k >= 0 && k <= size(x, -1))
	t := x.Type.WithShape(append(x.Type.Shape[:x.Type.Rank()-1:x.Type.Rank()-1], k)...)
	op := l.Op(hlo.ChloTopK, []*ir.Type{t, t.WithElement(ir.I32)}, []value{x}, attr("k", ir.I64Attr(k)))
	return []value{op.Out(0), l.cast(op.Out(1), l.op.Out(1).Type.Elem)}
}
