package xla

import (
	"math"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/passes/rewrite"
)

func activationRules() []rewrite.Rule {
	return []rewrite.Rule{
		rule("lower-relu", func(l lowering) value { return l.max(l.num(l.in(0), 0), l.in(0)) }, tf.Relu),
		rule("lower-relu6", func(l lowering) value { return l.clamp(l.in(0), 0, 6) }, tf.Relu6),
		rule("lower-leaky-relu", lowerLeakyRelu, tf.LeakyRelu),
		rule("lower-elu", lowerElu, tf.Elu),
		rule("lower-selu", lowerSelu, tf.Selu),
		rule("lower-softplus", lowerSoftplus, tf.Softplus),
		rule("lower-softsign", func(l lowering) value { return l.div(l.in(0), l.plus(l.apply(hlo.Abs, l.in(0)), 1)) }, tf.Softsign),
		rule("lower-softmax", lowerSoftmax, tf.Softmax, tf.LogSoftmax),
		rule("lower-elu-grad", lowerEluGrad, tf.EluGrad),
		rule("lower-relu-grad", lowerReluGrad, tf.ReluGrad, tf.Relu6Grad, tf.LeakyReluGrad),
		rule("lower-fake-quant", lowerFakeQuant, tf.FakeQuantWithMinMaxArgs, tf.FakeQuantWithMinMaxVars),
	}
}

func (l lowering) clamp(x value, lo, hi float64) value {
	return l.apply(hlo.Clamp, l.num(x, lo), x, l.num(x, hi))
}

func lowerLeakyRelu(l lowering) value {
	x := l.in(0)
	alpha, zero := l.full(x, l.op.Float("alpha")), l.full(x, 0)
	leak := l.apply(hlo.Multiply, x, alpha)
	return l.apply(hlo.Select, l.compareAs("NOTYPE", x, "GT", zero), x, leak)
}

func lowerElu(l lowering) value {
	x := l.in(0)
	return l.apply(hlo.Select, l.make(hlo.Compare, relation("mhlo", "GT"), x, l.full(x, 0)), x, l.apply(hlo.Expm1, x))
}

func lowerSelu(l lowering) value {
	x := l.in(0)
	negative := l.times(l.apply(hlo.Expm1, x), kernels.SeluScale*kernels.SeluAlpha)
	return l.apply(hlo.Select, l.is(x, "GT", 0), l.times(x, kernels.SeluScale), negative)
}

// epsilon returns the gap between 1 and the next float.
func epsilon(elem *ir.Type) float64 {
	bits := map[*ir.Type]int{ir.BF16: 7, ir.F16: 10, ir.F32: 23, ir.F64: 52}[elem]
	need(bits > 0)
	return math.Ldexp(1, -bits)
}

// lowerSoftplus is log1p(exp(x)), but x where that would overflow, and exp(x) where that is as good.
func lowerSoftplus(l lowering) value {
	x := l.in(0)
	exp := l.apply(hlo.Exp, x)
	threshold := l.add(l.apply(hlo.Log, l.num(x, epsilon(x.Type.Elem))), l.num(x, 2))
	large := l.broadcasting(hlo.BroadcastCompare, relation("chlo", "GT"), nil, x, l.apply(hlo.Negate, threshold))
	small := l.broadcasting(hlo.BroadcastCompare, relation("chlo", "LT"), nil, x, threshold)
	return l.apply(hlo.Select, large, x, l.apply(hlo.Select, small, exp, l.apply(hlo.Log1p, exp)))
}

func lowerSoftmax(l lowering) value {
	x := l.cast(l.in(0), accumulator(l.in(0).Type.Elem))
	need(x.Type.Rank() > 0)
	rows, last := allAxes(x)[:x.Type.Rank()-1], allAxes(x)[x.Type.Rank()-1:]
	shifted := l.apply(hlo.Subtract, x, l.spread(l.reduce(hlo.Maximum, x, last), x, rows...))
	exp := l.apply(hlo.Exp, shifted)
	sum := l.reduce(hlo.Add, exp, last)
	if l.op.Is(tf.LogSoftmax) {
		return l.cast(l.apply(hlo.Subtract, shifted, l.spread(l.apply(hlo.Log, sum), x, rows...)), l.in(0).Type.Elem)
	}
	return l.cast(l.apply(hlo.Divide, exp, l.spread(sum, x, rows...)), l.in(0).Type.Elem)
}

func lowerEluGrad(l lowering) value {
	gradients, y := l.in(0), l.in(1)
	return l.apply(hlo.Select, l.is(y, "GT", 0), gradients, l.apply(hlo.Multiply, gradients, l.plus(y, 1)))
}

func lowerReluGrad(l lowering) value {
	gradients, x := l.in(0), l.in(1)
	passes := l.is(x, "GT", 0)
	switch l.op.Def {
	case tf.LeakyReluGrad:
		return l.apply(hlo.Select, passes, gradients, l.times(gradients, l.op.Float("alpha")))
	case tf.Relu6Grad:
		passes = l.apply(hlo.And, passes, l.is(x, "LT", 6))
	}
	return l.apply(hlo.Select, passes, gradients, l.full(gradients, 0))
}

// lowerFakeQuant needs a constant range.
func lowerFakeQuant(l lowering) value {
	x, bounds := l.in(0), [2]float64{l.op.Float("min"), l.op.Float("max")}
	for i, v := range l.op.Ins()[1:] {
		need(v.Dense() != nil && v.Type.Len() == 1)
		bounds[i] = v.Dense().Tensor().Float(0)
	}
	s := kernels.FakeQuantSteps(bounds[0], bounds[1], l.op.Int("num_bits"), l.op.Bool("narrow_range"))
	if s.Scale == 0 {
		return l.full(x, 0)
	}
	shifted := l.plus(l.clamp(x, float64(s.Least), float64(s.Most)), -float64(s.Least))
	steps := l.plus(l.plus(l.times(shifted, float64(s.Inverse)), -float64(s.Offset)), 0.5)
	return l.times(l.apply(hlo.Floor, steps), float64(s.Scale))
}
