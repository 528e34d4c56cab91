package optimize_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// A graph is a random function under construction. Each op is run as it is made,
// on two inputs, which gives its type: a size that differs between them is dynamic.
// An op that cannot run abandons the graph, through tensor.Fail.
type graph struct {
	*rand.Rand
	ir.Builder
	body    *ir.Block
	samples map[*ir.Value][2]*tensor.Tensor
	results []*ir.Value
}

// randomFunction returns a module of one function, made of a few motifs.
func randomFunction(seed uint64) *ir.Op {
	random := rand.New(rand.NewPCG(seed, 0))
	for {
		module := std.NewModule(ir.Loc{})
		g := &graph{Rand: random, samples: map[*ir.Value][2]*tensor.Tensor{}}
		fn := std.NewFunc(g.AtEnd(module.Body()), fmt.Sprint("f", seed), nil, nil)
		g.body = fn.Body()
		g.AtEnd(g.body)
		err := tensor.Try(func() {
			x := motifs[seed%uint64(len(motifs))](g, g.input(g.shape(1+g.IntN(4))...))
			for g.chance(40) && x.Type.Holds(ir.IsF32) {
				x = pick(g, motifs...)(g, x)
			}
			g.results = append(g.results, x)
		})
		g.Op(std.Return, nil, g.results, nil)
		fn.SetAttr("function_type", ir.TypeAttr{Type: ir.Function(ir.TypesOf(g.body.Args), ir.TypesOf(g.results))})
		if err == nil && ir.Verify(module) == nil {
			return module
		}
	}
}

func (g *graph) chance(percent int) bool { return g.IntN(100) < percent }

// IntN abandons the graph if there is nothing to choose from, as among the axes of a scalar.
func (g *graph) IntN(n int) int {
	if n <= 0 {
		tensor.Failf("no choice")
	}
	return g.Rand.IntN(n)
}

func pick[T any](g *graph, choices ...T) T { return choices[g.IntN(len(choices))] }

// shape draws from few sizes, so that different axes are often confusable.
func (g *graph) shape(rank int) []int {
	shape := make([]int, rank)
	for i := range shape {
		shape[i] = pick(g, 1, 2, 2, 3, 4)
	}
	return shape
}

func (g *graph) shapeOf(x *ir.Value) []int { return slices.Clone(g.samples[x][0].Shape) }

func (g *graph) record(v *ir.Value, elem *ir.Type, samples [2]*tensor.Tensor) *ir.Value {
	shape := slices.Clone(samples[0].Shape)
	for i, d := range shape {
		if d != samples[1].Shape[i] {
			shape[i] = ir.Dynamic
		}
	}
	v.Type, g.samples[v] = ir.Tensor(elem, shape...), samples
	return v
}

func (g *graph) input(shape ...int) *ir.Value { return g.inputOf(ir.F32, shape...) }

func (g *graph) inputOf(elem *ir.Type, shape ...int) *ir.Value {
	longer := slices.Clone(shape)
	if len(shape) > 0 && g.chance(8) {
		longer[g.IntN(len(shape))]++
	}
	return g.record(g.body.AddArg(nil, ir.Loc{}), elem, [2]*tensor.Tensor{tensor.New(elem.DType, shape...), tensor.New(elem.DType, longer...)})
}

func (g *graph) constant(t *tensor.Tensor) *ir.Value {
	return g.record(g.Constant(std.Constant, ir.Dense(t)), ir.Stored(t.DType), [2]*tensor.Tensor{t, t})
}

func (g *graph) ints(values ...int) *ir.Value {
	return g.constant(tensor.FromInts(tensor.I32, values, len(values)))
}

func (g *graph) weights(shape ...int) *ir.Value {
	t := tensor.New(tensor.F32, shape...)
	for i := range t.Len() {
		t.SetFloat(i, pick(g, -2, -0.75, -0.5, 0.25, 1, 1.5, 3))
	}
	return g.constant(t)
}

// shapeLike is a shape that broadcasts against x's: along one axis, or the last few, or widening it.
func (g *graph) shapeLike(x *ir.Value) []int {
	shape := g.shapeOf(x)
	ones := slices.Repeat([]int{1}, len(shape))
	switch g.IntN(8) {
	case 0, 1:
		return nil
	case 2:
		return slices.Repeat([]int{1}, 1+g.IntN(len(shape)+1))
	case 3, 4:
		return shape[max(0, len(shape)-1):]
	case 5:
		return shape[g.IntN(len(shape)+1):]
	case 6:
		axis := g.IntN(len(shape))
		ones[axis] = max(2, shape[axis])
		return ones[g.IntN(axis+1):]
	}
	return append([]int{pick(g, 1, 2)}, shape...)
}

// about is a splat that broadcasts against x, and is usually c.
func (g *graph) about(c float64, x *ir.Value) *ir.Value {
	if g.chance(6) {
		c = pick(g, -c, c+1, c*1.01, 0.5)
	}
	var shape []int
	if g.chance(35) {
		shape = g.shapeLike(x)
	}
	return g.constant(tensor.FromFloats(tensor.F32, slices.Repeat([]float64{c}, tensor.Count(shape)), shape...))
}

// op makes an op with one result, which is sometimes returned too. The
// attributes are names and values in turn; a fused activation is added if there is room for one.
func (g *graph) op(def *ir.OpDef, operands []*ir.Value, attrs ...any) *ir.Value {
	var dict ir.Dict
	if def.AttrDef(tfl.ActivationAttr) != nil {
		if dict = tfl.Fused("NONE"); g.chance(8) {
			dict = tfl.Fused(pick(g, "RELU", "RELU6", "RELU_N1_TO_1"))
		}
	}
	for pair := range slices.Chunk(attrs, 2) {
		dict = dict.With(pair[0].(string), attribute(pair[1]))
	}
	elem := ir.F32
	if def == tfl.ArgMax || def == tfl.ArgMin {
		elem = ir.I32
	}
	v := g.NewWith(def, ir.UnrankedTensor(elem), dict, operands...)
	var samples [2]*tensor.Tensor
	for i := range samples {
		f := ir.Frame{Context: &kernels.Context{Plain: true, MaxBytes: 1 << 14, Budget: 1 << 24}, Op: v.Op()}
		for _, operand := range operands {
			f.In = append(f.In, g.samples[operand][i])
		}
		samples[i] = f.Run()[0]
	}
	if g.chance(4) {
		g.results = append(g.results, v)
	}
	return g.record(v, ir.Stored(samples[0].DType), samples)
}

func attribute(value any) ir.Attr {
	switch v := value.(type) {
	case int:
		return ir.I32Attr(v)
	case float64:
		return ir.F32Attr(v)
	case bool:
		return ir.BoolAttr(v)
	}
	return ir.StringAttr(value.(string))
}

func of(operands ...*ir.Value) []*ir.Value { return operands }

func (g *graph) unary(def *ir.OpDef, x *ir.Value) *ir.Value { return g.op(def, of(x)) }

// binary sometimes has its operands the other way round.
func (g *graph) binary(def *ir.OpDef, a, b *ir.Value) *ir.Value {
	if g.chance(10) {
		a, b = b, a
	}
	return g.op(def, of(a, b))
}

func (g *graph) with(def *ir.OpDef, x *ir.Value, c float64) *ir.Value {
	return g.binary(def, x, g.about(c, x))
}

// reduce is usually along the last axis, and keeps it.
func (g *graph) reduce(def *ir.OpDef, x *ir.Value) *ir.Value {
	rank := len(g.shapeOf(x))
	axes := pick(g, []int{-1}, []int{rank - 1}, []int{rank - 1}, []int{g.IntN(rank)}, []int{0, rank - 1})
	return g.op(def, of(x, g.ints(axes...)), "keep_dims", g.chance(75))
}

func (g *graph) reshapeTo(x *ir.Value, shape ...int) *ir.Value {
	return g.op(tfl.Reshape, of(x, g.ints(shape...)))
}

// reshape merges, splits, shuffles, adds or drops dimensions.
func (g *graph) reshape(x *ir.Value) *ir.Value {
	shape := g.shapeOf(x)
	i := g.IntN(len(shape) + 1)
	switch g.IntN(6) {
	case 0:
		shape = slices.Insert(shape, pick(g, 0, i), 1)
	case 1:
		shape = slices.DeleteFunc(shape, func(d int) bool { return d == 1 })
	case 2:
		shape = []int{tensor.Count(shape[:i]), tensor.Count(shape[i:])}
	case 3:
		shape = []int{-1, shape[len(shape)-1]}
	case 4:
		shape = slices.Replace(shape, i, i+1, 2, shape[i]/2)
	default:
		shape = shapes.Pick(shape, g.Perm(len(shape)))
	}
	return g.reshapeTo(x, shape...)
}

func (g *graph) transpose(x *ir.Value) *ir.Value {
	rank := len(g.shapeOf(x))
	perm, cut := shapes.Iota(rank), g.IntN(rank)
	switch g.IntN(3) {
	case 0:
		slices.Reverse(perm[max(0, rank-2):])
	case 1:
		perm = slices.Concat(perm[cut:], perm[:cut])
	default:
		perm = g.Perm(rank)
	}
	return g.op(tfl.Transpose, of(x, g.ints(perm...)))
}

// move rearranges x's elements, or leaves them.
func (g *graph) move(x *ir.Value) *ir.Value {
	switch g.IntN(5) {
	case 0:
		return g.transpose(x)
	case 1:
		return g.reshape(g.transpose(x))
	case 2, 3:
		return g.reshape(x)
	}
	return x
}
