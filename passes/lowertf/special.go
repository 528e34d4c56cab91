package lowertf

import (
	"math"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
)

var special = []Lowering{{"lower-lgamma", tf.Lgamma, lgamma}}

// The approximation of Lanczos (1964), with g = 7 and nine terms.
const (
	lanczosShift = 7.5 // g + 1/2
	lanczosFirst = 0.99999999999980993
)

var lanczosRest = [...]float64{
	676.5203681218851, -1259.1392167224028, 771.32342877765313, -176.61502916214059,
	12.507343278686905, -0.13857109526572012, 9.9843695780195716e-6, 1.5056327351493116e-7,
}

// lgamma works in at least 32 bits. Below 1/2 it uses Γ(x) Γ(1-x) = π / sin(πx).
func lgamma(b tf.Builder, op *ir.Op) *ir.Value {
	x := op.In(0)
	narrow := x.Type.Element().Width < 32
	if narrow {
		x = b.Cast(x, x.Type.WithElement(ir.F32))
	}
	number := func(n float64) *ir.Value { return b.Scalar(x, n) }
	reflected := b.Compare(tf.Less, x, number(0.5))
	direct := logFactorial(b, b.Call(tf.SelectV2, reflected, b.Call(tf.Neg, x), b.Call(tf.Sub, x, number(1))))

	// The distance to the nearest integer gives |sin(πx)| without the error of a large argument.
	size := b.Call(tf.Abs, x)
	fraction := b.Call(tf.Sub, size, b.Call(tf.Floor, size))
	distance := b.Call(tf.Minimum, fraction, b.Call(tf.Sub, number(1), fraction))
	logSine := b.Call(tf.Log, b.Call(tf.Sin, b.Call(tf.Mul, distance, number(math.Pi))))
	mirrored := b.Call(tf.Sub, b.Call(tf.Sub, number(math.Log(math.Pi)), logSine), direct)

	infinite := b.Call(tf.LogicalOr, b.Compare(tf.Equal, size, number(math.Inf(1))),
		b.Call(tf.LogicalAnd, reflected, b.Compare(tf.Equal, distance, number(0))))
	y := b.Call(tf.SelectV2, infinite, number(math.Inf(1)), b.Call(tf.SelectV2, reflected, mirrored, direct))
	if narrow {
		return b.Cast(y, op.Type())
	}
	return y
}

// logFactorial is log Γ(z+1), for z of at least -1/2.
func logFactorial(b tf.Builder, z *ir.Value) *ir.Value {
	plus := func(v *ir.Value, n float64) *ir.Value { return b.Call(tf.AddV2, v, b.Scalar(z, n)) }
	series := b.Scalar(z, lanczosFirst)
	for i, c := range lanczosRest {
		series = b.Call(tf.AddV2, series, b.Call(tf.Div, b.Scalar(z, c), plus(z, float64(i+1))))
	}
	// (z + 1/2) log t - t, with log t factored out so that nothing overflows before the result does.
	t := plus(z, lanczosShift)
	logT := b.Call(tf.Log, t)
	power := b.Call(tf.Mul, b.Call(tf.Sub, plus(z, 0.5), b.Call(tf.Div, t, logT)), logT)
	return b.Call(tf.AddV2, plus(power, math.Log(2*math.Pi)/2), b.Call(tf.Log, series))
}
