// Package builtin lists the passes of the built-in compiler.
package builtin

import (
	"slices"

	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/canonical"
	"github.com/assay/assay/passes/generic"
	"github.com/assay/assay/passes/optimize"
)

// Passes returns every built-in pass.
func Passes() passes.List {
	return slices.Concat(
		passes.List{canonical.Pass, generic.CSE, generic.Inline, generic.SymbolDCE},
		optimize.Passes,
	)
}
