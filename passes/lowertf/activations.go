package lowertf

import (
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
)

var activations = []Lowering{
	{"lower-softmax", tf.Softmax, softmax},
	{"lower-log-softmax", tf.LogSoftmax, logSoftmax},
	{"lower-selu", tf.Selu, selu},
	{"lower-softsign", tf.Softsign, softsign},
	{"lower-sigmoid-grad", tf.SigmoidGrad, sigmoidGrad},
	{"lower-tanh-grad", tf.TanhGrad, tanhGrad},
	{"lower-sqrt-grad", tf.SqrtGrad, sqrtGrad},
	{"lower-rsqrt-grad", tf.RsqrtGrad, rsqrtGrad},
	{"lower-relu-grad", tf.ReluGrad, reluGrad},
	{"lower-elu-grad", tf.EluGrad, eluGrad},
}

// exponentials subtracts the greatest element of each row first, so that none overflows.
func exponentials(b tf.Builder, x *ir.Value) (shifted, exp, sum *ir.Value) {
	last := b.Ints(ir.I64, -1)
	shifted = b.Call(tf.Sub, x, b.Reduce(tf.Max, x, last, true))
	exp = b.Call(tf.Exp, shifted)
	return shifted, exp, b.Reduce(tf.Sum, exp, last, true)
}

func softmax(b tf.Builder, op *ir.Op) *ir.Value {
	_, exp, sum := exponentials(b, op.In(0))
	return b.Call(tf.Div, exp, sum)
}

func logSoftmax(b tf.Builder, op *ir.Op) *ir.Value {
	shifted, _, sum := exponentials(b, op.In(0))
	return b.Call(tf.Sub, shifted, b.Call(tf.Log, sum))
}

func positive(b tf.Builder, x *ir.Value) *ir.Value { return b.Compare(tf.Greater, x, b.Scalar(x, 0)) }

func selu(b tf.Builder, op *ir.Op) *ir.Value {
	x := op.In(0)
	return b.Call(tf.SelectV2, positive(b, x),
		b.Call(tf.Mul, x, b.Scalar(x, kernels.SeluScale)),
		b.Call(tf.Mul, expm1(b, op), b.Scalar(x, kernels.SeluScale*kernels.SeluAlpha)))
}

func softsign(b tf.Builder, op *ir.Op) *ir.Value {
	x := op.In(0)
	return b.Call(tf.Div, x, b.Call(tf.AddV2, b.Call(tf.Abs, x), b.Scalar(x, 1)))
}

// chain multiplies the gradient by a derivative, which is a function of the
// result y. For complex numbers that is the conjugate's.
func chain(b tf.Builder, op *ir.Op, derivative func(y *ir.Value) *ir.Value) *ir.Value {
	y := op.In(0)
	if y.Type.Holds(ir.IsComplex) {
		y = b.Call(tf.Conj, y)
	}
	return b.Call(tf.Mul, op.In(1), derivative(y))
}

func sigmoidGrad(b tf.Builder, op *ir.Op) *ir.Value {
	return chain(b, op, func(y *ir.Value) *ir.Value { return b.Call(tf.Mul, y, b.Call(tf.Sub, b.Scalar(y, 1), y)) })
}

func tanhGrad(b tf.Builder, op *ir.Op) *ir.Value {
	return chain(b, op, func(y *ir.Value) *ir.Value { return b.Call(tf.Sub, b.Scalar(y, 1), b.Call(tf.Mul, y, y)) })
}

func sqrtGrad(b tf.Builder, op *ir.Op) *ir.Value {
	return chain(b, op, func(y *ir.Value) *ir.Value { return b.Call(tf.Div, b.Scalar(y, 0.5), y) })
}

func rsqrtGrad(b tf.Builder, op *ir.Op) *ir.Value {
	return chain(b, op, func(y *ir.Value) *ir.Value {
		return b.Call(tf.Mul, b.Call(tf.Mul, y, y), b.Call(tf.Mul, y, b.Scalar(y, -0.5)))
	})
}

func reluGrad(b tf.Builder, op *ir.Op) *ir.Value {
	return b.Call(tf.SelectV2, positive(b, op.In(1)), op.In(0), b.Scalar(op.In(0), 0))
}

func eluGrad(b tf.Builder, op *ir.Op) *ir.Value {
	dy, y := op.In(0), op.In(1)
	return b.Call(tf.SelectV2, positive(b, y), dy, b.Call(tf.Mul, dy, b.Call(tf.AddV2, y, b.Scalar(y, 1))))
}
