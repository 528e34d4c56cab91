// Package optimize fuses and simplifies tfl ops: -tfl-optimize and the passes beside it.
//
// Every rule keeps a result's shape and, rounding aside, its values. Rules do
// arithmetic on floats only: a quantized op rounds to its own scale, so no two
// can be merged.
package optimize

import (
	"slices"
	"sync"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/canonical"
	"github.com/assay/assay/passes/rewrite"
)

// Passes is the passes of this package.
var Passes = passes.List{Pass, BatchMatMul, BroadcastLike, OpOrder, PushTranspose, RuntimeVerify, ArithmeticCount}

// Pass is -tfl-optimize.
var Pass = &passes.Pass{
	Name: "tfl-optimize",
	Doc:  "fuse and simplify tfl ops",
	Options: []passes.Option{
		{Name: "enable-canonicalization", Default: true, Doc: "apply the rules of -canonicalize too"},
		{Name: keepMulBeforeFC, Default: false, Doc: "leave a multiplication by a vector in front of a fully_connected"},
	},
	Run: run,
}

const keepMulBeforeFC = "disable-fuse-mul-and-fc"

var (
	rounds          = sync.OnceValue(func() []*rewrite.Set { return newRounds(nil) })
	canonicalRounds = sync.OnceValue(func() []*rewrite.Set { return newRounds(canonical.Rules) })
)

// newRounds orders the rules so that none breaks up what another looks for.
// First reshapes around matrix products go, before other rules move them. Then
// activations are recognized, while their arithmetic is still there. Last, the
// arithmetic that is left is absorbed by the layer after it.
func newRounds(more [][]rewrite.Rule) []*rewrite.Set {
	general := [][]rewrite.Rule{
		activations, clamps, normalizations, afterLayers, arithmetic, logic, reductions,
		indexing, gathers, matMuls, transposes, reshapes, fullyConnecteds,
	}
	late := [][]rewrite.Rule{beforeLayers, lateShapes, wrappedProducts, lateProducts}
	return []*rewrite.Set{
		{Rules: [][]rewrite.Rule{wrappedProducts}},
		{Rules: slices.Concat(general, more)},
		{Rules: slices.Concat(general, late, more)},
	}
}

func run(c *passes.Context, fn *ir.Op) error {
	sets := rounds()
	if c.Bool("enable-canonicalization") {
		sets = canonicalRounds()
	}
	for _, set := range sets {
		if err := set.Greedily(c, fn); err != nil {
			return err
		}
	}
	return nil
}
