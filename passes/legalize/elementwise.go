package legalize

import (
	"slices"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/lowertf"
)

var elementwise = []conversion{
	{"legalize-constant", tf.Const, constant},
	{"drop-assert", tf.Assert, dropAssert},
	{"drop-identity", tf.Identity, dropIdentity},
}

// approximations spell the functions that TFLite lacks in those that it has.
// Other targets have kernels for them, or better ways.
var approximations = []lowertf.Lowering{
	{Name: "relu-of-integers", Root: tf.Relu, Make: relu},
	{Name: "relu6-of-integers", Root: tf.Relu6, Make: relu6},
	{Name: "expand-softplus", Root: tf.Softplus, Make: softplus},
	{Name: "expand-log1p", Root: tf.Log1p, Make: log1p},
	{Name: "expand-tan", Root: tf.Tan, Make: tan},
	{Name: "expand-mod", Root: tf.Mod, Make: remainder},
	{Name: "expand-truncate-mod", Root: tf.TruncateMod, Make: remainder},
	{Name: "expand-tensor-scatter-add", Root: tf.TensorScatterAdd, Make: scatterAdd},
	{Name: "expand-einsum", Root: tf.Einsum, Make: einsum},
}

func constant(b builder, op *ir.Op) []*ir.Value {
	value := op.Attr("value")
	if a, ok := value.(*ir.DenseAttr); ok && a.Type == op.Type() {
		return one(b.Constant(std.Constant, a))
	}
	return b.like(op, tfl.Const, nil)
}

func dropAssert(b builder, _ *ir.Op) []*ir.Value {
	if b.pass.Bool("preserve-assert-op") {
		return nil
	}
	return []*ir.Value{}
}

func dropIdentity(_ builder, op *ir.Op) []*ir.Value {
	if op.In(0).Type != op.Type() {
		return nil
	}
	return op.Ins()
}

func relu(b tf.Builder, op *ir.Op) *ir.Value {
	return b.Call(tf.Maximum, op.In(0), b.Scalar(op.In(0), 0))
}

func relu6(b tf.Builder, op *ir.Op) *ir.Value {
	return b.Call(tf.Minimum, relu(b, op), b.Scalar(op.In(0), 6))
}

// softplusIsLinearFrom is where exp(-x) is lost in rounding x, well before exp(x) overflows.
const softplusIsLinearFrom = 20

func softplus(b tf.Builder, op *ir.Op) *ir.Value {
	x := op.In(0)
	if !x.Type.Holds(ir.IsF32) {
		return nil
	}
	curve := b.Call(tf.Log, b.Call(tf.AddV2, b.Call(tf.Exp, x), b.Scalar(x, 1)))
	return b.Call(tf.SelectV2, b.Compare(tf.Greater, x, b.Scalar(x, softplusIsLinearFrom)), x, curve)
}

func log1p(b tf.Builder, op *ir.Op) *ir.Value {
	return b.Call(tf.Log, b.Call(tf.AddV2, op.In(0), b.Scalar(op.In(0), 1)))
}

func tan(b tf.Builder, op *ir.Op) *ir.Value {
	return b.Call(tf.Div, b.Call(tf.Sin, op.In(0)), b.Call(tf.Cos, op.In(0)))
}

// remainder has the dividend's sign, where floor_mod has the divisor's.
func remainder(b tf.Builder, op *ir.Op) *ir.Value {
	x, y := op.In(0), op.In(1)
	if ofIntegers(op) {
		return b.Call(tf.Sub, x, b.Call(tf.Mul, b.Call(tf.Div, x, y), y))
	}
	return b.Call(tf.Mul, b.Call(tf.FloorMod, b.Call(tf.Abs, x), b.Call(tf.Abs, y)), b.Call(tf.Sign, x))
}

func scatterAdd(b tf.Builder, op *ir.Op) *ir.Value {
	x, places := op.In(0), op.In(1)
	return b.Call(tf.AddV2, x, b.Call(tf.ScatterNd, places, op.In(2), b.Shape(x, places.Type.Element())))
}

// broadcasting is the last resort for operands of more axes than a kernel broadcasts.
func broadcasting() []conversion {
	roots := []*ir.OpDef{
		tf.Add, tf.AddV2, tf.Sub, tf.Mul, tf.Div, tf.RealDiv, tf.FloorDiv, tf.FloorMod, tf.Pow, tf.Maximum, tf.Minimum,
		tf.SquaredDifference, tf.Equal, tf.NotEqual, tf.Less, tf.LessEqual, tf.Greater, tf.GreaterEqual, tf.SelectV2,
	}
	all := make([]conversion, len(roots))
	for i, root := range roots {
		all[i] = conversion{"broadcast-explicitly", root, broadcastExplicitly}
	}
	return all
}

// implicitRank is the rank up to which every kernel broadcasts.
const implicitRank = 4

func broadcastExplicitly(b builder, op *ir.Op) []*ir.Value {
	operands := op.Ins()
	whole := op.In(0).Type
	for _, v := range operands {
		if whole = ir.Broadcast(whole, v.Type); whole == nil || !v.Type.Ranked() {
			return nil
		}
	}
	stretched := !slices.ContainsFunc(operands, func(v *ir.Value) bool { return v.From(tfl.BroadcastTo) == nil })
	if whole.Rank() <= implicitRank || oneStaticShape(op) || stretched || op.Is(tf.Equal, tf.NotEqual) && !mustBroadcast(op) {
		return nil
	}
	// A select's branches come before its condition.
	last := len(operands) - 1
	shape := b.Shape(operands[last-1], ir.I64)
	for _, v := range slices.Concat(operands[last:], operands[:last-1]) {
		shape = b.Call(tf.BroadcastArgs, shape, b.Shape(v, ir.I64))
	}
	for i, v := range operands {
		operands[i] = b.New(tf.BroadcastTo, whole.WithElement(v.Type.Element()), v, shape)
	}
	return one(b.NewWith(op.Def, op.Type(), op.Attrs, operands...))
}
