// Package canonical is -canonicalize: folding, and each dialect's rules for its simplest form.
package canonical

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// Rules is every family of canonicalization rules, for passes that apply them beside their own.
var Rules = [][]rewrite.Rule{PlainConstants, TFL, TF, HLO}

var (
	topDown  = &rewrite.Set{Rules: Rules, TopDown: true}
	bottomUp = &rewrite.Set{Rules: Rules}
)

// Pass is -canonicalize.
var Pass = &passes.Pass{
	Name:  "canonicalize",
	Doc:   "fold constants, delete dead ops and simplify",
	Scope: passes.AnyOp,
	Options: []passes.Option{
		{Name: "top-down", Default: true, Doc: "visit ops from first to last"},
		{Name: "test-convergence", Default: false, Doc: "accepted; failing to converge is always an error"},
		{Name: "max-iterations", Default: 10, Doc: "accepted; rewriting goes on until nothing changes"},
		{Name: "region-simplify", Default: "normal", Doc: "accepted; blocks are not merged"},
	},
	Run: func(c *passes.Context, op *ir.Op) error {
		if c.Bool("top-down") {
			return topDown.Greedily(c, op)
		}
		return bottomUp.Greedily(c, op)
	},
}
