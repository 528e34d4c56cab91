package convert_test

import (
	"math/rand/v2"
	"slices"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// A chain builds a random tf function. Its types are the inferred ones, so that running it tests those too.
type chain struct {
	tf.Builder
	random *rand.Rand
	body   *ir.Block
}

// randomModule returns a function of a few links, which may well be unable to run.
func randomModule(seed uint64) *ir.Op {
	for random := rand.New(rand.NewPCG(seed, 1)); ; {
		module, b := std.NewModule(ir.Loc{}), new(ir.Builder)
		f := std.NewFunc(b.AtEnd(module.Body()), "main", nil, nil)
		c := &chain{tf.Builder{Builder: b.AtEnd(f.Body())}, random, f.Body()}
		failed := tensor.Try(func() {
			x := links[seed%uint64(len(links))](c, c.argument(c.ints(c.between(2, 4), 1, 5)...))
			for range c.between(0, 2) {
				x = links[random.IntN(len(links))](c, x)
			}
			c.Op(std.Return, nil, []*ir.Value{x}, nil)
			f.SyncSignature()
		})
		if failed == nil && f.Signature().Out[0].Ranked() && ir.Verify(module) == nil {
			return module
		}
	}
}

func (c *chain) between(lo, hi int) int { return lo + c.random.IntN(hi-lo+1) }

func (c *chain) sometimes() bool { return c.between(0, 3) == 0 }

func (c *chain) flag() ir.Attr { return ir.BoolAttr(c.between(0, 1) == 0) }

func (c *chain) ints(n, lo, hi int) []int {
	list := make([]int, n)
	for i := range list {
		list[i] = c.between(lo, hi)
	}
	return list
}

func (c *chain) argument(shape ...int) *ir.Value {
	if len(shape) > 0 && c.sometimes() {
		shape = slices.Concat([]int{ir.Dynamic}, shape[1:])
	}
	return c.body.AddArg(ir.Tensor(ir.F32, shape...), ir.Loc{})
}

// operand is usually a constant, and sometimes one of zeros or ones.
func (c *chain) operand(shape ...int) *ir.Value {
	switch t := ir.Tensor(ir.F32, shape...); {
	case c.sometimes() || !t.Static():
		return c.body.AddArg(t, ir.Loc{})
	case c.sometimes():
		return c.Const(ir.Splat(t, float64(c.between(0, 1))))
	}
	return c.Const(ir.Dense(tensor.FromInts(tensor.F32, c.ints(tensor.Count(shape), -3, 3), shape...)))
}

func (c *chain) table(list []int) *ir.Value {
	return c.Const(ir.Dense(tensor.FromInts(tensor.I32, list, len(list)/2, 2)))
}

func (c *chain) with(def *ir.OpDef, attrs []ir.NamedAttr, operands ...*ir.Value) *ir.Value {
	y := c.NewWith(def, nil, ir.NewDict(attrs...), operands...)
	if !y.Type.Ranked() {
		tensor.Failf("%s refuses its operands", def.Name)
	}
	return y
}

// ofRank returns x if it has the rank, and else a new argument that has.
func (c *chain) ofRank(x *ir.Value, rank int) *ir.Value {
	if x.Type.Rank() == rank {
		return x
	}
	return c.argument(c.ints(rank, 1, 6)...)
}

func (c *chain) oneOf(defs ...*ir.OpDef) *ir.OpDef { return defs[c.random.IntN(len(defs))] }

var links = []func(*chain, *ir.Value) *ir.Value{
	(*chain).elementwise, (*chain).slice, (*chain).rearrange, (*chain).window, (*chain).dilated,
	(*chain).batchNorm, (*chain).product, (*chain).einsum, (*chain).reduce,
}

func (c *chain) elementwise(x *ir.Value) *ir.Value {
	shape := slices.Concat(c.ints(c.between(0, 3), 1, 2), x.Type.Shape)
	shape = shape[c.between(0, len(shape)):]
	for i := range shape {
		if c.sometimes() {
			shape[i] = 1
		}
	}
	x = c.Call(c.oneOf(tf.Identity, tf.Neg, tf.Softsign, tf.Selu, tf.Square, tf.Softplus), x)
	y := c.Call(c.oneOf(tf.Add, tf.AddV2, tf.Sub, tf.Mul, tf.Maximum, tf.Minimum, tf.DivNoNan, tf.RealDiv), x, c.operand(shape...))
	return c.Call(c.oneOf(tf.Identity, tf.Relu, tf.Square), y)
}

func (c *chain) slice(x *ir.Value) *ir.Value {
	x = c.ofRank(x, max(x.Type.Rank(), 1))
	n := c.between(1, x.Type.Rank()+1)
	sparse := func() ir.Attr {
		masks := c.ints(2, 0, 1<<n)
		return ir.I64Attr(masks[0] & masks[1])
	}
	strides := c.ints(n, 1, 2)
	if c.sometimes() {
		strides[c.between(0, n-1)] *= -1
	}
	return c.with(tf.StridedSlice, []ir.NamedAttr{
		{Name: "begin_mask", Value: sparse()}, {Name: "end_mask", Value: sparse()},
		{Name: "new_axis_mask", Value: sparse()}, {Name: "shrink_axis_mask", Value: sparse()},
		{Name: "ellipsis_mask", Value: ir.I64Attr(1 << c.between(0, n+1))},
	}, x, c.Ints(ir.I32, c.ints(n, -1, 1)...), c.Ints(ir.I32, c.ints(n, -2, 5)...), c.Ints(ir.I32, strides...))
}

func (c *chain) rearrange(x *ir.Value) *ir.Value {
	x = c.ofRank(x, max(x.Type.Rank(), 1))
	for range c.between(1, 3) {
		switch perm := c.random.Perm(x.Type.Rank()); c.between(0, 4) {
		case 0, 1:
			x = c.Transpose(x, perm...)
		case 2:
			x = c.Call(tf.ReverseV2, x, c.Ints(ir.I32, perm[:c.between(0, len(perm))]...))
		default:
			x = c.Call(tf.Reshape, x, c.Ints(ir.I32, shapes.Pick(x.Type.Shape, perm)...))
		}
	}
	return x
}

// perAxis spreads values for the batch, two axes of space and the channels over the axes of a format.
func perAxis(format string, batch, h, w, channels []int) ir.Attr {
	if format == "NCHW" {
		return ir.IntsAttr(ir.I64, slices.Concat(batch, channels, h, w)...)
	}
	return ir.IntsAttr(ir.I64, slices.Concat(batch, h, w, channels)...)
}

func (c *chain) format() (name string, channelAxis int) {
	if c.sometimes() {
		return "NCHW", 1
	}
	return "NHWC", 3
}

func (c *chain) window(x *ir.Value) *ir.Value {
	x = c.ofRank(x, 4)
	format, axis := c.format()
	spatial := func(hi int) ir.Attr { return perAxis(format, []int{1}, c.ints(1, 1, hi), c.ints(1, 1, hi), []int{1}) }
	padding := []string{"SAME", "VALID", "EXPLICIT"}[c.between(0, 2)]
	attrs := []ir.NamedAttr{
		{Name: "data_format", Value: ir.StringAttr(format)}, {Name: "padding", Value: ir.StringAttr(padding)}, {Name: "strides", Value: spatial(2)},
	}
	if padding == "EXPLICIT" {
		attrs = append(attrs, ir.Named("explicit_paddings", perAxis(format, []int{0, 0}, c.ints(2, 0, 2), c.ints(2, 0, 2), []int{0, 0})))
	} else if c.sometimes() {
		return c.with(c.oneOf(tf.AvgPool, tf.MaxPool), append(attrs, ir.Named("ksize", spatial(3))), x)
	}
	filter := c.operand(c.between(1, 3), c.between(1, 3), x.Type.Dim(axis), c.between(1, 3))
	y := c.with(c.oneOf(tf.Conv2D, tf.DepthwiseConv2dNative), append(attrs, ir.Named("dilations", spatial(2))), x, filter)
	return c.with(tf.BiasAdd, attrs[:1], y, c.operand(y.Type.Dim(axis)))
}

func (c *chain) dilated(x *ir.Value) *ir.Value {
	rank := c.between(3, 4)
	x = c.ofRank(x, rank)
	block, added := c.ints(c.between(1, 2), 1, 3), c.between(1, 3)
	var paddings []int
	for i, size := range block {
		low, high := c.between(0, 3), c.between(0, 3)
		paddings = append(paddings, low, high+(size-(x.Type.Dim(i+1)+low+high)%size)%size)
	}
	y := c.Call(tf.SpaceToBatchND, x, c.Ints(ir.I32, block...), c.table(paddings))
	taps := c.ints(2, 1, 2)
	if rank == 3 {
		if y = c.Call(tf.ExpandDims, y, c.Int(ir.I32, added)); added < 3 {
			taps[added-1] = 1
		}
	}
	y = c.with(c.oneOf(tf.Conv2D, tf.DepthwiseConv2dNative), []ir.NamedAttr{
		{Name: "padding", Value: ir.StringAttr("VALID")}, {Name: "strides", Value: ir.IntsAttr(ir.I64, 1, 1, 1, 1)},
	}, y, c.operand(taps[0], taps[1], y.Type.Dim(3), 1))
	if rank == 3 {
		y = c.with(tf.Squeeze, []ir.NamedAttr{{Name: "squeeze_dims", Value: ir.IntsAttr(ir.I64, added)}}, y)
	}
	if c.sometimes() {
		y = c.Call(tf.BiasAdd, y, c.operand(y.Type.Dim(-1)))
	}
	if c.sometimes() {
		y = c.Call(tf.Pad, y, c.table(slices.Concat([]int{0, 0}, c.ints(2, 0, 1), make([]int, 2*rank-4))))
	}
	return c.Call(tf.BatchToSpaceND, y, c.Ints(ir.I32, block...), c.table(c.ints(len(paddings), 0, 1)))
}

func (c *chain) batchNorm(x *ir.Value) *ir.Value {
	x = c.ofRank(x, 4)
	format, axis := c.format()
	vector := func() *ir.Value { return c.operand(x.Type.Dim(axis)) }
	operands := []*ir.Value{x, vector(), vector(), vector(), c.Call(tf.Abs, vector())}
	types := append([]*ir.Type{x.Type}, slices.Repeat([]*ir.Type{ir.UnrankedTensor(ir.F32)}, 5)...)
	attrs := ir.NewDict(ir.Named("data_format", ir.StringAttr(format)), ir.Named("is_training", c.flag()), ir.Named("epsilon", ir.F32Attr(0.25)))
	return c.Op(tf.FusedBatchNormV3, types, operands, attrs).Out(0)
}

func (c *chain) product(x *ir.Value) *ir.Value {
	x = c.ofRank(x, max(x.Type.Rank(), 2))
	flipX, flipY := c.flag(), c.flag()
	depth := x.Type.Dim(-1)
	if flipX == ir.BoolAttr(true) {
		depth = x.Type.Dim(-2)
	}
	shape := []int{depth, c.between(1, 3)}
	if flipY == ir.BoolAttr(true) {
		slices.Reverse(shape)
	}
	if x.Type.Rank() == 2 && !c.sometimes() {
		return c.with(tf.MatMul, []ir.NamedAttr{{Name: "transpose_a", Value: flipX}, {Name: "transpose_b", Value: flipY}}, x, c.operand(shape...))
	}
	shape = append(c.ints(c.between(0, 1), 1, 1), shape...)
	return c.with(tf.BatchMatMulV2, []ir.NamedAttr{{Name: "adj_x", Value: flipX}, {Name: "adj_y", Value: flipY}}, x, c.operand(shape...))
}

func (c *chain) einsum(x *ir.Value) *ir.Value {
	x = c.ofRank(x, min(max(x.Type.Rank(), 1), 4))
	sizes := slices.Concat(x.Type.Shape, c.ints(2, 1, 3))
	some := func(from []int) []int {
		return shapes.Pick(from, c.random.Perm(len(from))[:c.between(0, min(len(from), 4))])
	}
	spell := func(labels []int) (text string) {
		for _, l := range labels {
			text += string(rune('a' + l))
		}
		return text
	}
	left, right := shapes.Iota(x.Type.Rank()), some(shapes.Iota(len(sizes)))
	result := some(slices.Compact(slices.Sorted(slices.Values(slices.Concat(left, right)))))
	equation := ir.StringAttr(spell(left) + "," + spell(right) + "->" + spell(result))
	return c.with(tf.Einsum, []ir.NamedAttr{{Name: "equation", Value: equation}}, x, c.operand(shapes.Pick(sizes, right)...))
}

func (c *chain) reduce(x *ir.Value) *ir.Value {
	x = c.ofRank(x, max(x.Type.Rank(), 1))
	rank := x.Type.Rank()
	return c.Reduce(c.oneOf(tf.Sum, tf.Mean, tf.Max), x, c.Ints(ir.I32, c.ints(c.between(0, 2), -rank, rank-1)...), c.sometimes())
}
