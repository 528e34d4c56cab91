package xla

import (
	"maps"
	"slices"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

// tableRule makes one rule for all the ops that a table has an entry for.
func tableRule[T any](name string, table map[*ir.OpDef]T, lower func(lowering, T) value) rewrite.Rule {
	return rule(name, func(l lowering) value { return lower(l, table[l.op.Def]) }, slices.Collect(maps.Keys(table))...)
}

type twins = map[*ir.OpDef]*ir.OpDef

func mathRules() []rewrite.Rule {
	return []rewrite.Rule{
		tableRule("lower-unary", twins{
			tf.Abs: hlo.Abs, tf.ComplexAbs: hlo.Abs, tf.Ceil: hlo.Ceil, tf.Cos: hlo.Cosine, tf.Exp: hlo.Exp, tf.Expm1: hlo.Expm1,
			tf.Floor: hlo.Floor, tf.Imag: hlo.Imag, tf.Invert: hlo.Not, tf.IsFinite: hlo.IsFinite, tf.Log: hlo.Log, tf.Log1p: hlo.Log1p,
			tf.LogicalNot: hlo.Not, tf.Neg: hlo.Negate, tf.Real: hlo.Real, tf.Rsqrt: hlo.Rsqrt, tf.Sigmoid: hlo.Logistic, tf.Sign: hlo.Sign,
			tf.Sin: hlo.Sine, tf.Sqrt: hlo.Sqrt, tf.Tan: hlo.Tan, tf.Tanh: hlo.Tanh,
			tf.Acos: hlo.Acos, tf.Acosh: hlo.Acosh, tf.Asin: hlo.Asin, tf.Asinh: hlo.Asinh, tf.Atan: hlo.Atan, tf.Atanh: hlo.Atanh,
			tf.Conj: hlo.Conj, tf.Cosh: hlo.Cosh, tf.Digamma: hlo.Digamma, tf.Erf: hlo.ChloErf, tf.Erfc: hlo.Erfc, tf.IsInf: hlo.IsInf,
			tf.Lgamma: hlo.Lgamma, tf.Sinh: hlo.Sinh,
		}, func(l lowering, def *ir.OpDef) value { return l.apply(def, l.in(0)) }),
		tableRule("lower-binary", twins{
			tf.Add: hlo.BroadcastAdd, tf.AddV2: hlo.BroadcastAdd, tf.RiscAdd: hlo.BroadcastAdd, tf.Sub: hlo.BroadcastSubtract,
			tf.Mul: hlo.BroadcastMultiply, tf.Div: hlo.BroadcastDivide, tf.RealDiv: hlo.BroadcastDivide, tf.Pow: hlo.BroadcastPower,
			tf.Mod: hlo.BroadcastRemainder, tf.TruncateMod: hlo.BroadcastRemainder, tf.Atan2: hlo.BroadcastAtan2,
			tf.Maximum: hlo.BroadcastMaximum, tf.Minimum: hlo.BroadcastMinimum, tf.Complex: hlo.BroadcastComplex,
			tf.LogicalAnd: hlo.BroadcastAnd, tf.LogicalOr: hlo.BroadcastOr, tf.BitwiseAnd: hlo.BroadcastAnd, tf.BitwiseOr: hlo.BroadcastOr,
			tf.BitwiseXor: hlo.BroadcastXor, tf.LeftShift: hlo.BroadcastShiftLeft,
		}, func(l lowering, def *ir.OpDef) value { return l.binary(def, l.in(0), l.in(1)) }),
		tableRule("lower-comparison", map[*ir.OpDef]string{
			tf.Equal: "EQ", tf.NotEqual: "NE", tf.Greater: "GT", tf.GreaterEqual: "GE", tf.Less: "LT", tf.LessEqual: "LE",
		}, lowerComparison),
		rule("lower-right-shift", lowerRightShift, tf.RightShift),
		rule("lower-floor-div", lowerFloorDiv, tf.FloorDiv),
		rule("lower-floor-mod", lowerFloorMod, tf.FloorMod),
		rule("lower-truncate-div", lowerTruncateDiv, tf.TruncateDiv),
		rule("lower-zero-guarded", lowerGuarded, tf.DivNoNan, tf.MulNoNan, tf.Xdivy, tf.Xlogy, tf.Xlog1py),
		rule("lower-add-n", lowerAddN, tf.AddN),
		rule("lower-square", func(l lowering) value { return l.apply(hlo.Multiply, l.in(0), l.in(0)) }, tf.Square),
		rule("lower-squared-difference", lowerSquaredDifference, tf.SquaredDifference),
		rule("lower-reciprocal", func(l lowering) value { return l.div(l.num(l.in(0), 1), l.in(0)) }, tf.Reciprocal, tf.Inv),
		rule("lower-round", lowerRound, tf.Round, tf.Rint),
		rule("lower-is-nan", func(l lowering) value { return l.compareAs("NOTYPE", l.in(0), "NE", l.in(0)) }, tf.IsNan),
		rule("lower-angle", lowerAngle, tf.Angle),
		rule("lower-cast", lowerCast, tf.Cast),
		rule("lower-bitcast", lowerBitcast, tf.Bitcast),
		rule("lower-to-bool", func(l lowering) value { return l.truth(l.in(0)) }, tf.ToBool),
		rule("lower-clip", lowerClip, tf.ClipByValue),
		rule("lower-select", lowerSelect, tf.Select),
		rule("lower-select-v2", func(l lowering) value { return l.choose(l.in(0), l.in(1), l.in(2)) }, tf.SelectV2),
		rule("lower-bias-add", lowerBiasAdd, tf.BiasAdd, tf.BiasAddV1),
		rule("lower-zeros-like", func(l lowering) value { return l.full(l.in(0), 0) }, tf.ZerosLike),
		rule("lower-ones-like", func(l lowering) value { return l.full(l.in(0), 1) }, tf.OnesLike),
		rule("lower-bucketize", lowerBucketize, tf.Bucketize),
	}
}

// lowerComparison leaves a test that gives a scalar, not an error, for shapes that do not broadcast.
func lowerComparison(l lowering, direction string) value {
	a, b := l.in(0), l.in(1)
	need(l.op.Attr("incompatible_shape_error") != ir.BoolAttr(false) || tf.AlwaysBroadcast(a.Type, b.Type))
	return l.compare(a, direction, b)
}

func isUnsigned(x value) bool { return x.Type.Elem.Sign == ir.Unsigned }

func lowerRightShift(l lowering) value {
	if isUnsigned(l.in(0)) {
		return l.binary(hlo.BroadcastShiftRightLogical, l.in(0), l.in(1))
	}
	return l.binary(hlo.BroadcastShiftRightArithmetic, l.in(0), l.in(1))
}

// overshot returns the remainder of x / y, and where the quotient, rounded toward zero, is above its floor.
func (l lowering) overshot(x, y value) (remainder, where value) {
	remainder = l.binary(hlo.BroadcastRemainder, x, y)
	return remainder, l.and(l.is(remainder, "NE", 0), l.compare(l.is(remainder, "LT", 0), "NE", l.is(y, "LT", 0)))
}

func lowerFloorDiv(l lowering) value {
	x, y := l.in(0), l.in(1)
	quotient := l.div(x, y)
	switch {
	case isUnsigned(x):
		return quotient
	case !x.Type.Holds(ir.IsInt):
		return l.apply(hlo.Floor, quotient)
	}
	_, over := l.overshot(x, y)
	return l.apply(hlo.Select, over, l.sub(quotient, l.num(x, 1)), quotient)
}

func lowerFloorMod(l lowering) value {
	x, y := l.in(0), l.in(1)
	if isUnsigned(x) {
		return l.binary(hlo.BroadcastRemainder, x, y)
	}
	remainder, over := l.overshot(x, y)
	return l.apply(hlo.Select, over, l.add(y, remainder), remainder)
}

func lowerTruncateDiv(l lowering) value {
	q := l.div(l.in(0), l.in(1))
	if !q.Type.Holds(ir.IsFloat) {
		return q
	}
	return l.apply(hlo.Select, l.is(q, "LT", 0), l.apply(hlo.Ceil, q), l.apply(hlo.Floor, q))
}

// lowerGuarded handles the ops that give 0 where one operand is 0, whatever the other is.
func lowerGuarded(l lowering) value {
	x, y := l.in(0), l.in(1)
	guard, def := x, hlo.BroadcastMultiply
	switch l.op.Def {
	case tf.DivNoNan:
		guard, def = y, hlo.BroadcastDivide
	case tf.MulNoNan:
		guard = y
	case tf.Xdivy:
		def = hlo.BroadcastDivide
	case tf.Xlogy:
		y = l.apply(hlo.Log, y)
	case tf.Xlog1py:
		y = l.apply(hlo.Log1p, y)
	}
	return l.choose(l.is(guard, "EQ", 0), l.num(x, 0), l.binary(def, x, y))
}

func lowerAddN(l lowering) value {
	sum := l.in(0)
	for _, term := range l.op.Ins()[1:] {
		sum = l.apply(hlo.Add, sum, term)
	}
	return sum
}

func lowerSquaredDifference(l lowering) value {
	d := l.sub(l.in(0), l.in(1))
	return l.apply(hlo.Multiply, l.conjugate(d), d)
}

func (l lowering) conjugate(x value) value {
	if x.Type.Holds(ir.IsComplex) {
		return l.apply(hlo.Conj, x)
	}
	return x
}

func lowerRound(l lowering) value {
	if l.in(0).Type.Holds(ir.IsInt) {
		return l.in(0)
	}
	return l.apply(hlo.RoundEven, l.in(0))
}

func lowerAngle(l lowering) value {
	return l.apply(hlo.Atan2, l.apply(hlo.Imag, l.in(0)), l.apply(hlo.Real, l.in(0)))
}

// lowerCast leaves a cast that truncates a float's mantissa, which convert would round.
func lowerCast(l lowering) value {
	x, to := l.in(0), l.op.Type().Elem
	need(!l.op.Bool("Truncate") || !to.Holds(ir.IsFloat|ir.IsComplex) || !x.Type.Holds(ir.IsFloat|ir.IsComplex))
	return l.convert(x, to)
}

func lowerBitcast(l lowering) value {
	x, t := l.in(0), l.result()
	need(!x.Type.Holds(ir.IsI1|ir.IsComplex) && !t.Holds(ir.IsI1|ir.IsComplex))
	return valid(l.New(hlo.BitcastConvert, t, x).Op()).Out(0)
}

// truth is how TensorFlow reads a condition: a scalar is true unless 0, and any other tensor unless empty.
func (l lowering) truth(x value) value {
	if rank := x.Type.Rank(); rank > 0 {
		x = l.count(x, allAxes(x), ir.I64)
	}
	return l.cast(x, ir.I1)
}

func lowerClip(l lowering) value {
	return l.apply(hlo.Clamp, l.in(1), l.in(0), l.in(2))
}

func lowerSelect(l lowering) value {
	cond, a, b := l.in(0), l.in(1), l.in(2)
	if cond.Type.Rank() == 1 && a.Type.Rank() > 1 {
		cond = l.broadcastTo(cond, []int{0}, a.Type.Shape, l.shapeOf(a))
	}
	return l.apply(hlo.Select, cond, a, b)
}

func channelAxis(op *ir.Op, x value) int {
	need(x.Type.Rank() >= 2 && op.Str("data_format") != "NCHW_VECT_C")
	if tf.ChannelsFirst(op) {
		return 1
	}
	return x.Type.Rank() - 1
}

func lowerBiasAdd(l lowering) value {
	x := l.in(0)
	need(l.in(1).Type.Rank() == 1)
	shape := l.shapeOf(x)
	extents := l.New(std.ToExtentTensor, shape.Type, shape)
	return l.New(hlo.Add, x.Type, x, l.broadcastTo(l.in(1), []int{channelAxis(l.op, x)}, x.Type.Shape, extents))
}

// lowerBucketize counts the boundaries that each element is not below. It compares in f64, which holds both exactly.
func lowerBucketize(l lowering) value {
	x := l.in(0)
	if x.Type.Elem != ir.F32 {
		x = l.cast(x, ir.F64)
	}
	var list []float64
	for _, a := range l.op.Attr("boundaries").(ir.ArrayAttr) {
		list = append(list, a.(ir.FloatAttr).Value)
	}
	below := l.compare(l.expand(x, -1), "LT", l.floats(x.Type.Elem, list))
	return l.reduce(hlo.Add, l.convert(l.apply(hlo.Not, below), ir.I32), []int{x.Type.Rank()})
}
