// Package all lists the dialects that assay's own commands know.
package all

import (
	"slices"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/quantfork"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/dialect/vhlo"
	"github.com/assay/assay/ir"
)

// passedThrough are dialects that the real tools know, and whose ops are kept here unread.
var passedThrough = ir.Dialects{{Name: "vhlo", Open: true}, {Name: "scf", Open: true}, {Name: "math", Open: true}, {Name: "ub", Open: true}}

// Dialects returns every built-in dialect.
func Dialects() ir.Dialects {
	return slices.Concat(
		ir.Dialects{tfl.Dialect, quantfork.Dialect, vhlo.Dialect},
		std.Dialects(),
		tf.Dialects(),
		hlo.Dialects(),
		passedThrough,
	)
}
