package xla

import (
	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
)

// wrapperRules unwrap the tf ops that stand for XLA's own.
func wrapperRules() []rewrite.Rule {
	return []rewrite.Rule{
		rule("unwrap-dot", func(l lowering) value { return l.dot(l.in(0), l.in(1), tf.DotAxes(l.op)) }, tf.XlaDot, tf.XlaDotV2),
		rule("unwrap-conv", func(l lowering) value { return l.conv(l.in(0), l.in(1), tf.XlaConv(l.op, l.ints)) }, tf.XlaConvV2),
		rule("unwrap-gather", func(l lowering) value { return l.gather(l.in(0), l.in(1), tf.GatherAxes(l.op), l.ints(2)) }, tf.XlaGather),
		rule("unwrap-dynamic-slice", func(l lowering) value { return l.dynamicSlice(l.in(0), l.scalars(l.in(1)), l.ints(2)) }, tf.XlaDynamicSlice),
		rule("unwrap-dynamic-update-slice", unwrapUpdateSlice, tf.XlaDynamicUpdateSlice),
		rule("unwrap-reduce-window", unwrapReduceWindow, tf.XlaReduceWindow),
		ruleOfMany("unwrap-reduce", unwrapReduce, tf.XlaVariadicReduceV2),
		ruleOfMany("unwrap-sort", unwrapSort, tf.XlaSort, tf.XlaVariadicSort),
		rule("unwrap-replica-id", func(l lowering) value { return l.convert(l.New(hlo.ReplicaID, ir.Tensor(ir.UI32)), ir.I32) }, tf.XlaReplicaID),
		ruleOfMany("unwrap-rng-bit-generator", unwrapRng, tf.XlaRngBitGenerator),
		rule("unwrap-sharding", unwrapSharding, tf.XlaSharding),
	}
}

func unwrapUpdateSlice(l lowering) value {
	return l.apply(hlo.DynamicUpdateSlice, append(l.op.Ins()[:2], l.scalars(l.in(2))...)...)
}

// calling fills r with a call of the function that an attribute names, on scalars with the elements of some values.
func (l lowering) calling(r *ir.Region, function string, values ...value) {
	types := make([]*ir.Type, len(values))
	for i, v := range values {
		types[i] = v.Type.WithShape()
	}
	l.region(r, types, func(args []value) []value {
		results := l.call(l.op.Attr(function), args)
		for i, v := range results {
			results[i] = l.as(v, v.Type.WithShape())
		}
		return results
	})
}

func unwrapReduceWindow(l lowering) value {
	out := l.window(l.in(0), l.in(1), tf.XlaWindow(l.ints))
	l.calling(out.Op().Regions[0], "computation", l.in(0), l.in(1))
	return valid(out.Op()).Out(0)
}

func unwrapReduce(l lowering) []value {
	axes := must(shapes.Axes(l.op.Ints("dimensions_to_reduce"), l.in(0).Type.Rank()))
	types := ir.TypesOf(l.op.Group(0))
	for i, t := range types {
		types[i] = t.WithShape(must(shapes.Reduce(t.Shape, axes, false))...)
	}
	op := l.Op(hlo.Reduce, types, l.op.Ins(), ir.Dict{hlo.IntsAttr("dimensions", axes)})
	l.calling(op.Regions[0], "reducer", l.op.Ins()...)
	return valid(op).Outs()
}

func unwrapSort(l lowering) []value {
	inputs, axis := l.op.Ins(), l.in(0).Type.Rank()-1
	if last := len(inputs) - 1; l.op.Is(tf.XlaVariadicSort) {
		inputs, axis = inputs[:last], l.axis(last, inputs[0])
	}
	need(axis >= 0)
	op := l.Op(hlo.Sort, ir.TypesOf(inputs), inputs, ir.Dict{ir.Named("dimension", ir.I64Attr(axis)), ir.Named("is_stable", ir.BoolAttr(l.op.Bool("is_stable")))})
	if l.op.Is(tf.XlaSort) {
		kind, scalar := "NOTYPE", inputs[0].Type.WithShape()
		if scalar.Holds(ir.IsFloat) {
			kind = "TOTALORDER"
		}
		l.region(op.Regions[0], []*ir.Type{scalar, scalar}, func(args []value) []value { return []value{l.compareAs(kind, args[0], "LT", args[1])} })
		return op.Outs()
	}
	var pairs []value
	for _, x := range inputs {
		pairs = append(pairs, x, x)
	}
	l.calling(op.Regions[0], "comparator", pairs...)
	return valid(op).Outs()
}

func unwrapRng(l lowering) []value {
	name := map[int]string{1: "PHILOX", 2: "THREE_FRY", 3: "DEFAULT"}[l.int(0)]
	need(name != "" && shapes.Static(l.ints(2)))
	types := []*ir.Type{l.in(1).Type, l.op.Out(1).Type.WithShape(l.ints(2)...)}
	return l.Op(hlo.RngBitGenerator, types, []value{l.in(1)}, attr("rng_algorithm", ir.OpaqueAttr("#mhlo.rng_algorithm<"+name+">"))).Outs()
}

func unwrapSharding(l lowering) value {
	sharding := l.op.Attr("_XlaSharding")
	if sharding == nil {
		sharding = l.op.Attr("sharding")
	}
	return l.NewWith(hlo.CustomCall, l.in(0).Type, ir.Dict{ir.Named("call_target_name", ir.StringAttr("Sharding")), ir.Named("mhlo.sharding", sharding)}, l.in(0))
}
