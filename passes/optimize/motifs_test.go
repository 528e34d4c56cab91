package optimize_test

import (
	"math"
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// A motif is something that rules look for, or nearly that.
type motif func(g *graph, x *ir.Value) *ir.Value

var motifs = []motif{
	arithmetic, arithmetic, layered, layered, layered, paddedConv, clamped, hardSwish, gelu, selected, rectified,
	normalized, softmax, reduced, moved, movedTwice, product, product, flatProduct, flatProduct, broadcast, broadcast,
	chosen, masked, gathered, sliced,
}

func arithmetic(g *graph, x *ir.Value) *ir.Value {
	def := pick(g, tfl.Add, tfl.Add, tfl.Sub, tfl.Mul, tfl.Mul, tfl.Div)
	switch g.IntN(8) {
	case 0:
		return g.with(def, x, pick(g, 1.0, 2))
	case 1:
		return g.with(tfl.Pow, x, pick(g, 1, 2, 0.5, -0.5))
	case 2:
		return g.binary(pick(g, tfl.Add, tfl.Sub), x, g.unary(tfl.ZerosLike, g.input(g.shapeLike(x)...)))
	}
	return g.binary(def, x, g.weights(g.shapeLike(x)...))
}

func (g *graph) bias(n int) *ir.Value {
	if g.chance(25) {
		return tfl.None(&g.Builder)
	}
	return pick(g, g.weights, g.weights, g.weights, g.input)(n)
}

func (g *graph) dense(x *ir.Value) *ir.Value {
	shape, units := g.shapeOf(x), g.shape(1)[0]
	depth := shape[len(shape)-1]
	if g.chance(10) {
		depth = tensor.Count(shape[g.IntN(len(shape)):])
	}
	w := pick(g, g.weights, g.weights, g.input)(units, depth)
	return g.op(tfl.FullyConnected, of(x, w, g.bias(units)), "keep_num_dims", g.chance(50), "weights_format", "DEFAULT")
}

func (g *graph) conv(x *ir.Value, padding string) *ir.Value {
	in, out, h, w := g.shapeOf(x), g.shape(1)[0], 1+g.IntN(3), 1+g.IntN(2)
	attrs := []any{"padding", padding, "stride_h", pick(g, 1, 1, 2), "stride_w", 1}
	dilations := []any{"dilation_h_factor", 1, "dilation_w_factor", pick(g, 1, 1, 2)}
	switch g.IntN(4) {
	case 0:
		return g.op(tfl.TransposeConv, of(g.ints(in[0], in[1], in[2], out), g.weights(out, h, w, in[3]), x, g.bias(out)),
			"padding", "SAME", "stride_h", 1, "stride_w", 1)
	case 1:
		attrs = slices.Concat(attrs, dilations, []any{"depth_multiplier", out})
		return g.op(tfl.DepthwiseConv2D, of(x, g.weights(1, h, w, in[3]*out), g.weights(in[3]*out)), attrs...)
	}
	return g.op(tfl.Conv2D, of(x, g.weights(out, h, w, in[3]), g.weights(out)), append(attrs, dilations...)...)
}

func layered(g *graph, x *ir.Value) *ir.Value {
	if g.chance(50) {
		x = arithmetic(g, x)
	}
	if len(g.shapeOf(x)) == 4 {
		x = g.conv(x, pick(g, "SAME", "VALID"))
	} else {
		x = g.dense(x)
	}
	if g.chance(30) {
		x = g.move(x)
	}
	return pick(g, arithmetic, arithmetic, clamped)(g, x)
}

func paddedConv(g *graph, x *ir.Value) *ir.Value {
	sizes := tensor.FromInts(tensor.I32, []int{0, 0, g.IntN(2), g.IntN(2), pick(g, 0, 0, 1), g.IntN(2), 0, 0}, 4, 2)
	return g.conv(g.op(tfl.Pad, of(x, g.constant(sizes))), "VALID")
}

func clamped(g *graph, x *ir.Value) *ir.Value {
	for range 1 + g.IntN(2) {
		switch g.IntN(3) {
		case 0:
			x = g.with(tfl.Maximum, x, pick(g, 0, 0, -1.0))
		case 1:
			x = g.with(tfl.Minimum, x, pick(g, 6, 1.0))
		default:
			x = g.unary(pick(g, tfl.Relu, tfl.Relu6, tfl.ReluN1To1), x)
		}
	}
	return x
}

// scaled is a * b * c, grouped in some way.
func (g *graph) scaled(a, b *ir.Value, c float64) *ir.Value {
	switch g.IntN(3) {
	case 0:
		return g.with(tfl.Mul, g.binary(tfl.Mul, a, b), c)
	case 1:
		return g.binary(tfl.Mul, a, g.with(tfl.Div, b, 1/c))
	}
	return g.binary(tfl.Mul, g.with(tfl.Mul, a, c), b)
}

func hardSwish(g *graph, x *ir.Value) *ir.Value {
	return g.scaled(x, g.unary(pick(g, tfl.Relu6, tfl.Relu6, tfl.Relu), g.with(tfl.Add, x, 3)), 1.0/6)
}

func gelu(g *graph, x *ir.Value) *ir.Value {
	cube := g.binary(tfl.Mul, g.binary(tfl.Mul, x, x), x)
	odd := g.unary(tfl.Tanh, g.with(tfl.Mul, g.binary(tfl.Add, x, g.with(tfl.Mul, cube, 0.044715)), math.Sqrt(2/math.Pi)))
	return g.scaled(x, g.with(tfl.Add, odd, 1), 0.5)
}

func selected(g *graph, x *ir.Value) *ir.Value {
	negative := g.with(tfl.Mul, x, pick(g, 0.25, -2))
	if g.chance(50) {
		negative = g.with(tfl.Sub, g.unary(tfl.Exp, x), 1)
	}
	return g.choose(g.with(pick(g, tfl.Greater, tfl.GreaterEqual, tfl.Less), x, 0), x, negative)
}

func rectified(g *graph, x *ir.Value) *ir.Value {
	switch g.IntN(3) {
	case 0:
		return g.binary(tfl.Maximum, g.with(tfl.Mul, x, pick(g, 0.25, -2, 1.5)), x)
	case 1:
		return g.binary(tfl.Div, g.about(1, x), g.with(tfl.Add, g.unary(tfl.Exp, g.unary(tfl.Neg, x)), 1))
	}
	negative := g.unary(tfl.Relu, g.unary(tfl.Neg, x))
	return g.binary(tfl.Add, g.unary(tfl.Relu, x), g.binary(tfl.Mul, negative, g.weights(g.shapeLike(x)...)))
}

func normalized(g *graph, x *ir.Value) *ir.Value {
	sum := g.with(tfl.Maximum, g.reduce(tfl.Sum, g.unary(tfl.Square, x)), pick(g, 1e-12, 1e-12, 1e-4))
	if g.chance(50) {
		return g.binary(tfl.Div, x, g.unary(tfl.Sqrt, sum))
	}
	scale := g.unary(tfl.Rsqrt, sum)
	if g.chance(30) {
		scale = g.reshapeTo(scale, append(g.shapeOf(scale), 1)...)
	}
	return g.binary(tfl.Mul, x, scale)
}

func softmax(g *graph, x *ir.Value) *ir.Value {
	x = g.binary(tfl.Sub, x, g.reduce(tfl.ReduceMax, x))
	exp := g.unary(tfl.Exp, x)
	if g.chance(50) {
		return g.binary(tfl.Sub, x, g.unary(tfl.Log, g.reduce(tfl.Sum, exp)))
	}
	return g.binary(tfl.Div, exp, g.reduce(tfl.Sum, exp))
}

func reduced(g *graph, x *ir.Value) *ir.Value {
	y := g.reduce(pick(g, tfl.Sum, tfl.Mean, tfl.ReduceMin), x)
	return g.reshapeTo(y, slices.Insert(g.shapeOf(y), g.IntN(len(g.shapeOf(y))+1), 1)...)
}

func moved(g *graph, x *ir.Value) *ir.Value {
	y := g.move(x)
	if move := y.Op(); y != x && g.chance(40) {
		return g.binary(pick(g, tfl.Add, tfl.Sub, tfl.Less), y, g.op(move.Def, of(g.input(g.shapeOf(move.In(0))...), move.In(1))))
	}
	if g.chance(25) {
		return g.binary(tfl.Mul, y, g.input(g.shapeLike(y)...))
	}
	return pick(g, arithmetic, clamped)(g, y)
}

func movedTwice(g *graph, x *ir.Value) *ir.Value {
	if g.chance(25) {
		return g.unary(tfl.Squeeze, g.transpose(x))
	}
	return g.transpose(g.move(x))
}

func product(g *graph, x *ir.Value) *ir.Value {
	x = g.move(x)
	shape, adjX, adjY := g.shapeOf(x), g.chance(25), g.chance(25)
	operand := g.move(pick(g, g.input, g.input, g.weights)(g.shape(2 + g.IntN(2))...))
	if g.chance(50) {
		operand = pick(g, g.input, g.weights)(shape[len(shape)-1], g.shape(1)[0])
	}
	if g.chance(30) {
		x, operand = operand, x
	}
	return g.move(g.op(tfl.BatchMatMul, of(x, operand), "adj_x", adjX, "adj_y", adjY))
}

func flatProduct(g *graph, x *ir.Value) *ir.Value {
	shape := g.shapeOf(x)
	batch, depth := shape[:len(shape)-1], shape[len(shape)-1]
	if x = g.reshapeTo(x, pick(g, []int{-1, depth}, []int{1, -1, depth}, []int{-1, 2})...); g.chance(50) {
		x = g.dense(x)
	} else {
		x = g.op(tfl.BatchMatMul, of(x, g.input(pick(g, []int{depth, 2}, []int{1, depth, 3})...)))
	}
	if g.chance(30) {
		return g.reshape(x)
	}
	return g.reshapeTo(x, append(batch, -1)...)
}

// repeated is a value of x's shape, or a wider one, that a smaller value is repeated to make.
func (g *graph) repeated(elem *ir.Type, x *ir.Value) *ir.Value {
	small := g.inputOf(elem, g.shapeLike(x)...)
	wide, _ := ir.BroadcastShapes(g.shapeOf(small), g.shapeOf(x))
	if multiples := g.shapeOf(small); g.chance(25) {
		for i, d := range multiples {
			multiples[i] = wide[len(wide)-len(multiples)+i] / d
		}
		return g.op(tfl.Tile, of(small, g.ints(multiples...)))
	}
	return g.op(tfl.BroadcastTo, of(small, g.ints(wide...)))
}

func broadcast(g *graph, x *ir.Value) *ir.Value {
	y := g.repeated(ir.F32, x)
	switch g.IntN(5) {
	case 0:
		y = g.unary(tfl.Floor, y)
	case 1:
		return g.reduce(tfl.Sum, y)
	case 2:
		y = g.binary(tfl.Mul, y, g.input(g.shapeLike(x)...))
	case 3:
		return g.op(tfl.BatchMatMul, of(x, y), "adj_y", true)
	}
	return g.binary(pick(g, tfl.Add, tfl.Sub, tfl.Minimum), pick(g, x, g.input(g.shapeLike(x)...)), y)
}

func chosen(g *graph, x *ir.Value) *ir.Value {
	var condition *ir.Value
	switch g.IntN(4) {
	case 0:
		condition = g.constant(tensor.New(tensor.Bool, g.shapeLike(x)...))
	case 1:
		condition = g.repeated(ir.I1, x)
	case 2:
		condition = g.unary(tfl.LogicalNot, g.inputOf(ir.I1, g.shapeOf(x)[:1]...))
	default:
		condition = g.binary(pick(g, tfl.LogicalAnd, tfl.LogicalOr), g.inputOf(ir.I1, g.shapeLike(x)...), g.constant(tensor.New(tensor.Bool, g.shapeLike(x)...)))
	}
	branches := of(x, pick(g, g.about(2, x), g.repeated(ir.F32, x)))
	first := g.IntN(2)
	return g.choose(condition, branches[first], branches[1-first])
}

func (g *graph) choose(condition, a, b *ir.Value) *ir.Value {
	if a.Type == b.Type && g.chance(50) {
		return g.op(tfl.Select, of(condition, a, b))
	}
	return g.op(tfl.SelectV2, of(condition, a, b))
}

func masked(g *graph, x *ir.Value) *ir.Value {
	shape := g.shapeOf(x)
	if g.chance(80) {
		shape[len(shape)-1] = 1
	}
	condition := g.inputOf(ir.I1, shape...)
	y := g.dense(g.op(tfl.SelectV2, of(condition, x, g.about(0, x))))
	return g.op(tfl.SelectV2, of(condition, y, g.about(0, y)))
}

func gathered(g *graph, x *ir.Value) *ir.Value {
	shape := append(g.shape(1+g.IntN(2)), 1)
	rows, first := tensor.New(tensor.I32, shape...), g.IntN(2)
	for i := range rows.Len() {
		rows.SetInt(i, int64(first+i/shape[1]+i%shape[1]+g.IntN(12)/11))
	}
	return g.op(tfl.GatherND, of(x, g.constant(rows)))
}

func sliced(g *graph, x *ir.Value) *ir.Value {
	var begin, end, strides []int
	for _, d := range g.shapeOf(x) {
		begin, end, strides = append(begin, pick(g, 0, 0, 0, 1, -1)), append(end, pick(g, d, d, d, d-1, d+1, -1)), append(strides, pick(g, 1, 1, 1, 1, 2))
	}
	if g.chance(30) {
		return g.op(tfl.Slice, of(x, g.ints(begin...), g.ints(end...)))
	}
	return g.op(tfl.StridedSlice, of(x, g.ints(begin...), g.ints(end...), g.ints(strides...)),
		"begin_mask", pick(g, 0, 0, 0, 1), "end_mask", 0, "ellipsis_mask", 0, "new_axis_mask", 0, "shrink_axis_mask", 0, "offset", false)
}
