// Package all lists the dialects that assay's own commands know.
package all

import (
	"slices"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/quantfork"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
)

// Dialects returns every built-in dialect.
func Dialects() ir.Dialects {
	return slices.Concat(
		ir.Dialects{tfl.Dialect, quantfork.Dialect},
		std.Dialects(),
		tf.Dialects(),
		hlo.Dialects(),
	)
}
