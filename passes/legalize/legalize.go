// Package legalize turns tf ops into tfl ops: the arithmetic, the control flow,
// the variables and the tables. It also holds the small passes that ready the result for export.
package legalize

import (
	"slices"
	"sync"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/lowertf"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

// Passes is all the passes of this package.
var Passes = passes.List{
	TF, While, Regions, Variables, Hashtables, CallOnce,
	OutlineWhile, OutlineIf, RaiseCustomOps, SplitMergedOperands, TrimFunctions,
}

// TF is -tfl-legalize-tf.
var TF = &passes.Pass{
	Name: "tfl-legalize-tf",
	Doc:  "replace tf ops by tfl ops, where the runtime has kernels for them",
	Options: []passes.Option{
		{Name: "run-tfl-runtime-verification", Default: true, Doc: "make only ops whose types and ranks the runtime takes"},
		{Name: "preserve-assert-op", Default: false, Doc: "keep tf.Assert"},
	},
	Run: func(c *passes.Context, op *ir.Op) error { return tfConverter().set.Convert(c, op) },
}

// For each kind of op, the first conversion that ends in nothing but valid tfl ops wins.
var tfConverter = sync.OnceValue(func() *converter {
	return newConverter(counterparts(), elementwise, layers, movement, fakeQuant, recurrent,
		lowered(lowertf.All...), lowered(approximations), broadcasting())
})

// conversion is a way to replace an op. It may make tf ops, which are converted in turn.
type conversion struct {
	name string
	root *ir.OpDef
	// build returns the results, or nil if it does not apply. It changes nothing that is there.
	build func(b builder, op *ir.Op) []*ir.Value
}

func lowered(families ...[]lowertf.Lowering) []conversion {
	var all []conversion
	for _, l := range slices.Concat(families...) {
		all = append(all, conversion{l.Name, l.Root, func(b builder, op *ir.Op) []*ir.Value { return one(l.Build(b.Builder.Builder, op)) }})
	}
	return all
}

// one returns a single result, or nil for none.
func one(v *ir.Value) []*ir.Value {
	if v == nil {
		return nil
	}
	return []*ir.Value{v}
}

// A converter applies conversions whole or not at all.
type converter struct {
	set    rewrite.Set
	byRoot map[*ir.OpDef][]conversion
}

// maxDepth is how many conversions may stand between an op and the tfl ops that replace it.
const maxDepth = 8

func newConverter(families ...[]conversion) *converter {
	c := &converter{byRoot: map[*ir.OpDef][]conversion{}}
	var rules []rewrite.Rule
	for _, way := range slices.Concat(families...) {
		if way.root == nil {
			way.root = ir.UndeclaredOp(way.name)
		}
		c.byRoot[way.root] = append(c.byRoot[way.root], way)
		rules = append(rules, rewrite.Rule{Name: way.name, Root: way.root, Apply: func(r *rewrite.Rewriter, op *ir.Op) bool {
			return c.try(r, op, way, 0)
		}})
	}
	c.set.Rules = [][]rewrite.Rule{rules}
	return c
}

func (c *converter) try(r *rewrite.Rewriter, op *ir.Op, way conversion, depth int) bool {
	before := op.Prev()
	r.Before(op)
	var results []*ir.Value
	// An op so malformed that it cannot be read stays as it is.
	if tensor.Try(func() { results = way.build(builder{tf.Builder{Builder: &r.Builder}, r.Ctx}, op) }) == nil && results != nil {
		if results = c.settle(r, before, op, results, depth); results != nil {
			return r.ReplaceWith(op, results...)
		}
	}
	for op.Prev() != before {
		r.Erase(op.Prev())
	}
	return false
}

// settle makes all the ops between two others legal, and returns what has
// become of results; nil if it cannot.
func (c *converter) settle(r *rewrite.Rewriter, before, end *ir.Op, results []*ir.Value, depth int) []*ir.Value {
	var holder *ir.Op // uses the results, and so follows them as they are replaced
	for op := following(before, end); op != end; op = following(before, end) {
		if !isTF(op) {
			if verify(r.Ctx, op) != nil {
				results = nil
				break
			}
			before = op
			continue
		}
		if holder == nil {
			holder = new(ir.Builder).Bare(tf.NoOp, nil, results, nil)
		}
		converted := func(way conversion) bool { return c.try(r, op, way, depth+1) }
		if depth == maxDepth || !r.Fold(op) && !slices.ContainsFunc(c.byRoot[op.Def], converted) {
			results = nil
			break
		}
	}
	if holder != nil {
		if results != nil {
			results = holder.Ins()
		}
		holder.Erase()
	}
	return results
}

// following returns the op after before, or if that is nil, the first of end's block.
func following(before, end *ir.Op) *ir.Op {
	if before == nil {
		return end.Block().First()
	}
	return before.Next()
}

func isTF(op *ir.Op) bool { return op.Def.Dialect() == "tf" }

func verify(c *passes.Context, op *ir.Op) error {
	const option = "run-tfl-runtime-verification"
	if c.Given(option) && !c.Bool(option) {
		return ir.VerifyOp(op)
	}
	return tfl.VerifyRuntime(op)
}
