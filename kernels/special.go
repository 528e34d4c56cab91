package kernels

import "math"

// The constants of SELU (Klambauer et al., 2017).
const (
	SeluScale = 1.0507009873554804934193349852946
	SeluAlpha = 1.6732632423543772848170429916717
)

// realFunctions are those too costly for a call to matter.
var realFunctions = [IsFinite + 1]func(float64) float64{
	Cbrt: math.Cbrt, Exp: math.Exp, Expm1: math.Expm1, Log: math.Log, Log1p: math.Log1p,
	Sin: math.Sin, Cos: math.Cos, Tan: math.Tan, Asin: math.Asin, Acos: math.Acos, Atan: math.Atan,
	Sinh: math.Sinh, Cosh: math.Cosh, Tanh: math.Tanh, Asinh: math.Asinh, Acosh: math.Acosh, Atanh: math.Atanh,
	Erf: math.Erf, Erfc: math.Erfc, ErfInv: math.Erfinv, RoundEven: math.RoundToEven, RoundAway: math.Round,
	Lgamma: lgamma, Digamma: digamma, Logistic: logistic, Elu: elu, Selu: selu,
	Softplus: softplus, Softsign: softsign, Gelu: gelu, GeluTanh: geluTanh, Angle: angle,
}

func angle(x float64) float64    { return math.Atan2(0, x) }
func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
func softplus(x float64) float64 { return max(x, 0) + math.Log1p(math.Exp(-math.Abs(x))) }
func softsign(x float64) float64 { return x / (1 + math.Abs(x)) }
func gelu(x float64) float64     { return 0.5 * x * math.Erfc(-x/math.Sqrt2) }

func geluTanh(x float64) float64 {
	// (1 + tanh(u)) / 2 is logistic(2u), which does not cancel in the left tail.
	return x * logistic(2*math.Sqrt2/math.SqrtPi*(x+float64(0.044715*x*x*x)))
}

func elu(x float64) float64 {
	if x < 0 {
		return math.Expm1(x)
	}
	return x
}

func selu(x float64) float64 {
	if x < 0 {
		return SeluScale * SeluAlpha * math.Expm1(x)
	}
	return SeluScale * x
}

func lgamma(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.Inf(1)
	}
	y, _ := math.Lgamma(x)
	return y
}

// Bernoulli holds the numbers B(2), B(4), ..., which the asymptotic series of the gamma functions need.
var Bernoulli = [...]float64{1. / 6, -1. / 30, 1. / 42, -1. / 30, 5. / 66, -691. / 2730, 7. / 6}

func digamma(x float64) float64 {
	if x <= 0 {
		if x == math.Floor(x) {
			return math.NaN()
		}
		return digamma(1-x) - math.Pi/math.Tan(math.Pi*(x-math.Round(x)))
	}
	sum := 0.0
	for ; x < 12; x++ {
		sum -= 1 / x
	}
	power := 1.0
	for k, b := range Bernoulli {
		power /= x * x
		sum -= b * power / float64(2*k+2)
	}
	return sum + math.Log(x) - 0.5/x
}

// zeta is Hurwitz's: the sum of (q+k)^-s over all k, by the Euler-Maclaurin formula.
func zeta(s, q float64) float64 {
	switch {
	case s == 1:
		return math.Inf(1)
	case s < 1 || q <= 0 && s != math.Floor(s) || q < -1e6:
		return math.NaN()
	case q <= 0 && q == math.Floor(q):
		return math.Inf(1)
	}
	sum := 0.0
	for k := 0; k < 12 || q < 12; k, q = k+1, q+1 {
		sum += math.Pow(q, -s)
	}
	term := math.Pow(q, -s)
	sum += term*q/(s-1) + float64(term/2)
	term *= s / (2 * q)
	for k, b := range Bernoulli {
		sum += float64(b * term)
		n := float64(2*k + 2)
		term *= (s + n - 1) * (s + n) / ((n + 1) * (n + 2) * q * q)
	}
	return sum
}

func polygamma(n, x float64) float64 {
	switch {
	case n == 0:
		return digamma(x)
	case n < 0 || n != math.Floor(n):
		return math.NaN()
	}
	return math.Pow(-1, n+1) * math.Gamma(n+1) * zeta(n+1, x)
}
