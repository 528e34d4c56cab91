// Package builtin lists the passes of the built-in compiler.
package builtin

import (
	"slices"

	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/canonical"
	"github.com/assay/assay/passes/convert"
	"github.com/assay/assay/passes/flexfallback"
	"github.com/assay/assay/passes/generic"
	"github.com/assay/assay/passes/legalize"
	"github.com/assay/assay/passes/lowertf"
	"github.com/assay/assay/passes/optimize"
	"github.com/assay/assay/passes/prepare"
	"github.com/assay/assay/passes/quantize"
	"github.com/assay/assay/passes/shapeinfer"
	"github.com/assay/assay/passes/tac"
	"github.com/assay/assay/passes/xla"
)

// Passes returns every built-in pass.
func Passes() passes.List {
	return slices.Concat(
		passes.List{canonical.Pass, generic.CSE, generic.Inline, generic.SymbolDCE},
		passes.List{lowertf.Pass, shapeinfer.Pass, convert.Pass},
		prepare.Passes,
		legalize.Passes,
		optimize.Passes,
		quantize.Passes,
		xla.Passes,
		tac.Passes,
		passes.List{flexfallback.Pass},
	)
}
