package xla

import (
	"math"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/passes/rewrite"
)

type formula = func(l lowering, x value) value

// specialRules write chlo's functions in terms of mhlo's.
func specialRules() []rewrite.Rule {
	return []rewrite.Rule{
		tableRule("expand-renamed", twins{hlo.ChloErf: hlo.Erf, hlo.ChloTan: hlo.Tan}, func(l lowering, def *ir.OpDef) value { return l.apply(def, l.in(0)) }),
		rule("expand-square", func(l lowering) value { return l.mul(l.in(0), l.in(0)) }, hlo.Square),
		rule("expand-conj", expandConj, hlo.Conj),
		tableRule("expand-is-inf", twins{hlo.IsInf: hlo.Abs, hlo.IsNegInf: hlo.Negate, hlo.IsPosInf: hlo.Real},
			func(l lowering, def *ir.OpDef) value { return l.is(l.apply(def, l.in(0)), "EQ", math.Inf(1)) }),
		tableRule("expand-elementary", map[*ir.OpDef]formula{
			hlo.Acos: acos, hlo.Asin: asin, hlo.Atan: atan, hlo.Cosh: cosh, hlo.Sinh: sinh, hlo.Acosh: acosh, hlo.Asinh: asinh, hlo.Atanh: atanh,
		}, func(l lowering, f formula) value { return l.inFloats(accumulator(l.in(0).Type.Elem), f) }),
		rule("expand-erfc", func(l lowering) value { return l.inFloats(accumulator(l.in(0).Type.Elem), erfc) }, hlo.Erfc),
		// These cancel near their zeros, which only a wider type hides.
		tableRule("expand-gamma", map[*ir.OpDef]formula{hlo.Lgamma: lgamma, hlo.Digamma: digamma},
			func(l lowering, f formula) value { return l.inFloats(ir.F64, f) }),
	}
}

func expandConj(l lowering) value {
	z := l.in(0)
	if !z.Type.Holds(ir.IsComplex) {
		return z
	}
	return l.apply(hlo.Complex, l.apply(hlo.Real, z), l.apply(hlo.Negate, l.apply(hlo.Imag, z)))
}

// inFloats applies a formula for real numbers to the operand, in the given type.
func (l lowering) inFloats(wide *ir.Type, f formula) value {
	x := l.in(0)
	need(x.Type.Holds(ir.IsFloat))
	return l.cast(f(l, l.cast(x, wide)), x.Type.Elem)
}

// cathetus is √(1 - x²).
func cathetus(l lowering, x value) value {
	return l.apply(hlo.Sqrt, l.apply(hlo.Multiply, l.sub(l.num(x, 1), x), l.plus(x, 1)))
}

func acos(l lowering, x value) value { return l.apply(hlo.Atan2, cathetus(l, x), x) }
func asin(l lowering, x value) value { return l.apply(hlo.Atan2, x, cathetus(l, x)) }
func atan(l lowering, x value) value { return l.apply(hlo.Atan2, x, l.full(x, 1)) }

// halfExp is exp(x) / 2, which does not overflow before that does.
func halfExp(l lowering, x value) value {
	root := l.apply(hlo.Exp, l.times(x, 0.5))
	return l.apply(hlo.Multiply, l.times(root, 0.5), root)
}

func cosh(l lowering, x value) value {
	return l.apply(hlo.Add, halfExp(l, x), halfExp(l, l.apply(hlo.Negate, x)))
}

func sinh(l lowering, x value) value { return l.apply(hlo.Multiply, l.apply(hlo.Tanh, x), cosh(l, x)) }

// beyondSquares returns log(2x) where x is too large to square, and near elsewhere.
func beyondSquares(l lowering, x, near value) value {
	return l.apply(hlo.Select, l.is(x, "GT", 1e9), l.plus(l.apply(hlo.Log, x), math.Ln2), near)
}

func acosh(l lowering, x value) value {
	over := l.plus(x, -1)
	root := l.apply(hlo.Multiply, l.apply(hlo.Sqrt, over), l.apply(hlo.Sqrt, l.plus(x, 1)))
	return beyondSquares(l, x, l.apply(hlo.Log1p, l.apply(hlo.Add, over, root)))
}

func asinh(l lowering, x value) value {
	a, square := l.apply(hlo.Abs, x), l.apply(hlo.Multiply, x, x)
	excess := l.apply(hlo.Divide, square, l.plus(l.apply(hlo.Sqrt, l.plus(square, 1)), 1))
	return l.apply(hlo.Multiply, l.apply(hlo.Sign, x), beyondSquares(l, a, l.apply(hlo.Log1p, l.apply(hlo.Add, a, excess))))
}

func atanh(l lowering, x value) value {
	return l.times(l.apply(hlo.Subtract, l.apply(hlo.Log1p, x), l.apply(hlo.Log1p, l.apply(hlo.Negate, x))), 0.5)
}

// erfc is t·exp(-x²)·g(t) for x ≥ 0 and t = 2 / (2 + x). The smooth g is taken from its Chebyshev series.
func erfc(l lowering, x value) value {
	const largest = 26 // beyond it, exp(x²) overflows
	const least, half = 2.0 / (2 + largest), (1 - 2.0/(2+largest)) / 2
	terms := 12
	if x.Type.Elem == ir.F64 {
		terms = 28
	}
	series := chebyshev(terms, func(u float64) float64 {
		t := least + (u+1)*half
		x := 2/t - 2
		return math.Erfc(x) * math.Exp(x*x) / t
	})
	t := l.div(l.num(x, 2), l.plus(l.apply(hlo.Abs, x), 2))
	twice := l.plus(l.times(t, 2/half), -2*(least/half+1))
	next, after := l.full(x, series[terms-1]), l.full(x, 0)
	for k := terms - 2; k >= 0; k-- {
		if k == 0 {
			twice = l.times(twice, 0.5)
		}
		next, after = l.plus(l.apply(hlo.Subtract, l.apply(hlo.Multiply, twice, next), after), series[k]), next
	}
	tail := l.apply(hlo.Multiply, l.apply(hlo.Multiply, t, next), l.apply(hlo.Exp, l.apply(hlo.Negate, l.apply(hlo.Multiply, x, x))))
	return l.apply(hlo.Select, l.is(x, "LT", 0), l.sub(l.num(x, 2), tail), tail)
}

// chebyshev returns the first n coefficients of a function on [-1, 1].
func chebyshev(n int, f func(float64) float64) []float64 {
	series := make([]float64, n)
	for j := range n {
		angle := math.Pi * (float64(j) + 0.5) / float64(n)
		for k := range series {
			series[k] += float64(f(math.Cos(angle)) * math.Cos(float64(k)*angle) * 2 / float64(n))
		}
	}
	series[0] /= 2
	return series
}

// The gamma functions reflect x to at least 1/2, and move it this far up, to where Stirling's series is exact enough.
const stirlingShift = 10

// reflected returns where x is reflected, what it becomes, and π times its distance from the nearest integer.
func reflected(l lowering, x value) (where, z, angle value) {
	where = l.is(x, "LT", 0.5)
	return where, l.apply(hlo.Select, where, l.sub(l.num(x, 1), x), x), l.times(l.apply(hlo.Subtract, x, l.apply(hlo.RoundEven, x)), math.Pi)
}

// stirling returns the sum of B(2k) / divisor(2k) / z^(2k-2), for k from 1, where B are the Bernoulli numbers.
func stirling(l lowering, z value, divisor func(n float64) float64) value {
	inverse, sum := l.div(l.num(z, 1), l.apply(hlo.Multiply, z, z)), l.full(z, 0)
	for k := len(kernels.Bernoulli); k > 0; k-- {
		sum = l.plus(l.apply(hlo.Multiply, sum, inverse), kernels.Bernoulli[k-1]/divisor(float64(2*k)))
	}
	return sum
}

func lgamma(l lowering, x value) value {
	where, z, angle := reflected(l, x)
	far := l.plus(z, stirlingShift)
	// The factors are taken relative to far, so that their product cannot overflow.
	product := l.apply(hlo.Divide, z, far)
	for k := 1; k < stirlingShift; k++ {
		product = l.apply(hlo.Multiply, product, l.apply(hlo.Divide, l.plus(z, float64(k)), far))
	}
	y := l.apply(hlo.Subtract, l.apply(hlo.Multiply, l.plus(z, -0.5), l.apply(hlo.Log, far)), l.apply(hlo.Add, far, l.apply(hlo.Log, product)))
	y = l.apply(hlo.Add, y, l.plus(l.apply(hlo.Divide, stirling(l, far, func(n float64) float64 { return n * (n - 1) }), far), math.Log(2*math.Pi)/2))
	mirror := l.apply(hlo.Subtract, l.sub(l.num(x, math.Log(math.Pi)), l.apply(hlo.Log, l.apply(hlo.Abs, l.apply(hlo.Sine, angle)))), y)
	y = l.apply(hlo.Select, where, mirror, y)
	y = l.apply(hlo.Select, l.apply(hlo.Or, l.is(x, "EQ", 1), l.is(x, "EQ", 2)), l.full(x, 0), y)
	return l.apply(hlo.Select, l.apply(hlo.IsInf, x), l.full(x, math.Inf(1)), y)
}

func digamma(l lowering, x value) value {
	where, z, angle := reflected(l, x)
	far := l.plus(z, stirlingShift)
	series := l.apply(hlo.Divide, stirling(l, far, func(n float64) float64 { return n }), far)
	y := l.apply(hlo.Subtract, l.apply(hlo.Log, far), l.apply(hlo.Divide, l.plus(series, 0.5), far))
	for k := range stirlingShift {
		y = l.apply(hlo.Subtract, y, l.div(l.num(z, 1), l.plus(z, float64(k))))
	}
	mirror := l.apply(hlo.Subtract, y, l.div(l.num(x, math.Pi), l.apply(hlo.Tan, angle)))
	return l.apply(hlo.Select, where, l.apply(hlo.Select, l.is(angle, "EQ", 0), l.full(x, math.NaN()), mirror), y)
}
