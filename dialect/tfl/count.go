package tfl

import "github.com/assay/assay/ir"

// Unknown is the arithmetic count of an op whose shapes are not static.
const Unknown = -1

// ArithmeticCount returns how many arithmetic operations op takes, or Unknown.
// It reports false for the kinds of op that have no count.
func ArithmeticCount(op *ir.Op) (int, bool) {
	c := InfoOf(op.Def).count
	if c == nil {
		return 0, false
	}
	if op.NumOut() == 0 {
		return Unknown, true
	}
	return c.of(op), true
}

type counter interface{ of(op *ir.Op) int }

// perElement is a fixed count for each element of the result.
type perElement int

func (n perElement) of(op *ir.Op) int { return product(int(n), op.Type().Len()) }

type countFunc func(op *ir.Op) int

func (f countFunc) of(op *ir.Op) int { return f(op) }

func countAddN(op *ir.Op) int { return product(op.NumIn()-1, op.Type().Len()) }

func countPool(op *ir.Op) int {
	return product(op.Int("filter_height"), op.Int("filter_width"), op.Type().Len())
}

// countConv is a multiply and an add for each weight at each output position, and an add for the bias.
func countConv(op *ir.Op) int {
	out := op.Type()
	if !out.Static() {
		return Unknown
	}
	n := product(2, op.In(1).Type.Len(), product(out.Shape[:max(0, out.Rank()-1)]...))
	if n != Unknown && op.In(2).Type.Static() {
		n += out.Len()
	}
	return max(n, Unknown)
}

func countTransposeConv(op *ir.Op) int {
	weights := op.In(1).Type
	if !weights.Static() {
		return Unknown
	}
	return product(2, op.In(2).Type.Len(), weights.Dim(0), weights.Dim(1), weights.Dim(2))
}

// product is Unknown if a factor is, or if it overflows.
func product(factors ...int) int {
	n := 1
	for _, f := range factors {
		if f < 0 || f > 0 && n*f/f != n {
			return Unknown
		}
		n *= f
	}
	return n
}
