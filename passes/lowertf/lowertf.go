// Package lowertf spells tf ops in simpler tf ops. Legalizations fall back on
// these rules for the ops that their target lacks.
package lowertf

import (
	"sync"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// Lowering is a way to compute the one result of a kind of op.
type Lowering struct {
	Name string
	Root *ir.OpDef
	// Make builds the ops and returns the result, or nil if the lowering does
	// not apply. It changes nothing that is there, so that a caller can discard what it made.
	Make func(b tf.Builder, op *ir.Op) *ir.Value
}

// Build calls Make, and gives a result that it made the type of op's.
func (l *Lowering) Build(b *ir.Builder, op *ir.Op) *ir.Value {
	before := op.Prev()
	v := l.Make(tf.Builder{Builder: b}, op)
	switch {
	case v == nil || v.Type == op.Type():
		return v
	case op.Prev() != before && v.Op() == op.Prev():
		v.Type = op.Type()
		return v
	}
	return tf.Builder{Builder: b}.Cast(v, op.Type())
}

// Rules returns lowerings as rules for the greedy driver.
func Rules(families ...[]Lowering) []rewrite.Rule {
	var rules []rewrite.Rule
	for _, family := range families {
		for i := range family {
			l := &family[i]
			rules = append(rules, rewrite.Rule{Name: l.Name, Root: l.Root, Apply: func(r *rewrite.Rewriter, op *ir.Op) bool {
				v := l.Build(&r.Builder, op)
				return v != nil && r.ReplaceWith(op, v)
			}})
		}
	}
	return rules
}

// All is every family of lowerings.
var All = [][]Lowering{arithmetic, activations, special, structure}

var set = sync.OnceValue(func() *rewrite.Set { return &rewrite.Set{Rules: [][]rewrite.Rule{Rules(All...)}} })

// Pass is -test-tf-lower-tf.
var Pass = &passes.Pass{
	Name: "test-tf-lower-tf",
	Doc:  "spell tf ops in simpler tf ops",
	Run:  func(c *passes.Context, op *ir.Op) error { return set().Greedily(c, op) },
}

const numeric = ir.IsInt | ir.IsFloat | ir.IsComplex
