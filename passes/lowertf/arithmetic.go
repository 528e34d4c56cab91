package lowertf

import (
	"math"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
)

var arithmetic = []Lowering{
	{"lower-add", tf.Add, add},
	{"lower-add-n", tf.AddN, addN},
	{"lower-square", tf.Square, square},
	{"lower-squared-difference", tf.SquaredDifference, squaredDifference},
	{"lower-reciprocal", tf.Reciprocal, reciprocal},
	{"lower-inv", tf.Inv, reciprocal},
	{"lower-div-no-nan", tf.DivNoNan, divNoNan},
	{"lower-mul-no-nan", tf.MulNoNan, mulNoNan},
	{"lower-xdivy", tf.Xdivy, xdivy},
	{"lower-xlogy", tf.Xlogy, xlogy},
	{"lower-xlog1py", tf.Xlog1py, xlog1py},
	{"lower-expm1", tf.Expm1, expm1},
	{"lower-round-of-integers", tf.Round, roundIntegers},
	{"lower-clip-by-value", tf.ClipByValue, clipByValue},
	{"lower-l2-loss", tf.L2Loss, l2Loss},
	{"lower-is-inf", tf.IsInf, isInf},
	{"lower-is-nan", tf.IsNan, isNan},
	{"lower-is-finite", tf.IsFinite, isFinite},
}

// add leaves strings alone, which AddV2 does not take.
func add(b tf.Builder, op *ir.Op) *ir.Value {
	if !tf.AddV2.Out[0].Type.Accepts(op.Type()) {
		return nil
	}
	return b.Call(tf.AddV2, op.In(0), op.In(1))
}

// addN adds in a balanced tree, which is shallower and rounds less than a chain.
func addN(b tf.Builder, op *ir.Op) *ir.Value {
	if !op.Type().Holds(numeric) || op.NumIn() == 0 {
		return nil
	}
	terms := op.Ins()
	for len(terms) > 1 {
		sums := terms[:0]
		for ; len(terms) > 1; terms = terms[2:] {
			sums = append(sums, b.Call(tf.AddV2, terms[0], terms[1]))
		}
		terms = append(sums, terms...)
	}
	return terms[0]
}

func square(b tf.Builder, op *ir.Op) *ir.Value { return b.Call(tf.Mul, op.In(0), op.In(0)) }

func squaredDifference(b tf.Builder, op *ir.Op) *ir.Value {
	gap := b.Call(tf.Sub, op.In(0), op.In(1))
	if op.Type().Holds(ir.IsComplex) {
		return b.Call(tf.Mul, gap, b.Call(tf.Conj, gap))
	}
	return b.Call(tf.Mul, gap, gap)
}

func reciprocal(b tf.Builder, op *ir.Op) *ir.Value {
	return b.Call(tf.Div, b.Scalar(op.In(0), 1), op.In(0))
}

// unlessSecondIsZero gives zero where op's second operand is, and elsewhere what def gives.
func unlessSecondIsZero(b tf.Builder, op *ir.Op, def *ir.OpDef) *ir.Value {
	zero := b.Scalar(op.In(1), 0)
	return b.Call(tf.SelectV2, b.Compare(tf.Equal, op.In(1), zero), zero, b.Call(def, op.In(0), op.In(1)))
}

func divNoNan(b tf.Builder, op *ir.Op) *ir.Value { return unlessSecondIsZero(b, op, tf.Div) }

func mulNoNan(b tf.Builder, op *ir.Op) *ir.Value { return unlessSecondIsZero(b, op, tf.Mul) }

// unlessFirstIsZero gives x where that is zero, and elsewhere combine(x, of(y)). Of may be nil.
func unlessFirstIsZero(b tf.Builder, op *ir.Op, combine, of *ir.OpDef) *ir.Value {
	x, y := op.In(0), op.In(1)
	isZero := b.Compare(tf.Equal, x, b.Scalar(x, 0))
	if of != nil {
		y = b.Call(of, y)
	}
	return b.Call(tf.SelectV2, isZero, x, b.Call(combine, x, y))
}

func xdivy(b tf.Builder, op *ir.Op) *ir.Value { return unlessFirstIsZero(b, op, tf.Div, nil) }

func xlogy(b tf.Builder, op *ir.Op) *ir.Value { return unlessFirstIsZero(b, op, tf.Mul, tf.Log) }

func xlog1py(b tf.Builder, op *ir.Op) *ir.Value { return unlessFirstIsZero(b, op, tf.Mul, tf.Log1p) }

func expm1(b tf.Builder, op *ir.Op) *ir.Value {
	return b.Call(tf.Sub, b.Call(tf.Exp, op.In(0)), b.Scalar(op.In(0), 1))
}

func roundIntegers(b tf.Builder, op *ir.Op) *ir.Value {
	if !op.Type().Holds(ir.IsInt) {
		return nil
	}
	return b.Call(tf.Identity, op.In(0))
}

func clipByValue(b tf.Builder, op *ir.Op) *ir.Value {
	if !op.Type().Holds(ir.IsInt | ir.IsFloat) {
		return nil
	}
	return b.Call(tf.Maximum, b.Call(tf.Minimum, op.In(0), op.In(2)), op.In(1))
}

func l2Loss(b tf.Builder, op *ir.Op) *ir.Value {
	x := op.In(0)
	flat := b.Call(tf.Reshape, b.Call(tf.Mul, x, x), b.Ints(ir.I32, -1))
	return b.Call(tf.Mul, b.Reduce(tf.Sum, flat, b.Int(ir.I32, 0), false), b.Scalar(x, 0.5))
}

func isInf(b tf.Builder, op *ir.Op) *ir.Value {
	return b.Compare(tf.Equal, b.Call(tf.Abs, op.In(0)), b.Scalar(op.In(0), math.Inf(1)))
}

func isNan(b tf.Builder, op *ir.Op) *ir.Value { return b.Compare(tf.NotEqual, op.In(0), op.In(0)) }

// isFinite relies on x - x being NaN for an infinity as for NaN.
func isFinite(b tf.Builder, op *ir.Op) *ir.Value {
	x := op.In(0)
	return b.Compare(tf.Equal, b.Call(tf.Sub, x, x), b.Scalar(x, 0))
}
