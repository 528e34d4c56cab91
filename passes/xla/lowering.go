package xla

import (
	"errors"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

type value = *ir.Value

// lowering is one op on its way to XLA. A method that does not find what it
// needs, such as a constant or a static shape, abandons the rule, and the op stays.
type lowering struct {
	*rewrite.Rewriter
	op *ir.Op
}

// rule makes a rule from a function that computes an op's one result.
func rule(name string, lower func(lowering) value, roots ...*ir.OpDef) rewrite.Rule {
	return rewrite.Rule{Name: name, Roots: roots, Apply: func(r *rewrite.Rewriter, op *ir.Op) bool {
		l := lowering{r, op}
		return l.expressible() && r.ReplaceWith(op, l.as(lower(l), op.Type()))
	}}
}

// ruleOfMany is rule for any number of results. Those that are unused may be nil.
func ruleOfMany(name string, lower func(lowering) []value, roots ...*ir.OpDef) rewrite.Rule {
	return rewrite.Rule{Name: name, Roots: roots, Apply: func(r *rewrite.Rewriter, op *ir.Op) bool {
		l := lowering{r, op}
		return l.expressible() && l.finish(lower(l))
	}}
}

func (l lowering) finish(results []value) bool {
	need(len(results) >= l.op.NumOut())
	for i, old := range l.op.Outs() {
		if !old.Unused() {
			results[i] = l.as(results[i], old.Type)
		}
	}
	return l.ReplaceWith(l.op, results...)
}

const xlaElements = ir.IsI1 | ir.IsInt | ir.IsFloat | ir.IsComplex

func isXLATensor(t *ir.Type) bool {
	return t.IsTensor() && t.Holds(xlaElements) && t.Elem.Kind != ir.KindDialect
}

// expressible reports whether mhlo has the op's types. Results may be unranked, for a cast makes them so.
func (l lowering) expressible() bool {
	for i := range l.op.NumIn() {
		if t := l.in(i).Type; !isXLATensor(t) || !t.Ranked() {
			return false
		}
	}
	for i := range l.op.NumOut() {
		if !isXLATensor(l.op.Out(i).Type) {
			return false
		}
	}
	return true
}

var errNoFit = errors.New("the rule does not fit")

// need abandons the rule unless ok.
func need(ok bool) {
	if !ok {
		tensor.Fail(errNoFit)
	}
}

func must[T any](v T, err error) T {
	need(err == nil)
	return v
}

// as gives v a type that says more or less of its shape.
func (l lowering) as(v value, t *ir.Type) value {
	if v.Type == t {
		return v
	}
	need(ir.CompatibleShapes(v.Type, t) && v.Type.Element() == t.Element())
	return l.New(std.TensorCast, t, v)
}

func (l lowering) in(i int) value { return l.op.In(i) }

// ints returns a constant operand.
func (l lowering) ints(i int) []int {
	list, ok := l.in(i).Ints()
	need(ok)
	return list
}

// int returns a constant operand of one element.
func (l lowering) int(i int) int {
	list := l.ints(i)
	need(len(list) == 1)
	return list[0]
}

// axis returns a constant operand as an axis of x.
func (l lowering) axis(i int, x value) int { return must(shapes.Axis(l.int(i), x.Type.Rank())) }

// result returns all that is known of the first result's type, which must be ranked.
func (l lowering) result() *ir.Type {
	t := l.op.Type()
	if !t.Static() {
		if inferred := l.op.InferTypes(); inferred != nil {
			t = ir.Refine(t, inferred[0])
		}
	}
	need(t != nil && t.Ranked())
	return t
}

func static(t *ir.Type) []int {
	need(t.Static())
	return t.Shape
}

func size(x value, axis int) int {
	n := x.Type.Dim(axis)
	need(n >= 0)
	return n
}

func attr(name string, value ir.Attr) ir.Dict { return ir.Dict{{Name: name, Value: value}} }

// make makes an op whose result type follows from its operands.
func (l lowering) make(def *ir.OpDef, attrs ir.Dict, operands ...value) value {
	need(len(operands) > 0 && def.In[0].Type.Accepts(operands[0].Type))
	v := l.NewWith(def, nil, attrs, operands...)
	need(v.Type.Ranked()) // else the operands do not fit
	return v
}

// valid abandons the rule if op does not verify: tf's verifier lets through shapes that mhlo's does not.
func valid(op *ir.Op) *ir.Op {
	need(ir.VerifyOp(op) == nil)
	return op
}

func (l lowering) apply(def *ir.OpDef, operands ...value) value { return l.make(def, nil, operands...) }

// region fills r with a block, whose results build makes.
func (l lowering) region(r *ir.Region, args []*ir.Type, build func(args []value) []value) {
	defer l.SetPoint(l.Point())
	block := r.NewBlock(args...)
	l.AtEnd(block)
	l.Op(hlo.Return, nil, build(block.Args), nil)
}

// combining fills r with one binary op on scalars. A nil def yields the second.
func (l lowering) combining(r *ir.Region, def *ir.OpDef, elem *ir.Type) {
	scalar := ir.Tensor(elem)
	l.region(r, []*ir.Type{scalar, scalar}, func(args []value) []value {
		if def == nil {
			return args[1:]
		}
		return []value{l.apply(def, args...)}
	})
}
