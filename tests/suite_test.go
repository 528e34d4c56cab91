// Package tests runs the project's own suite, as "assay lit tests" does.
package tests

import (
	"testing"

	"github.com/assay/assay/gotest"
	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/lit"
)

func TestSuite(t *testing.T) {
	assay := cli.LitOptions()
	gotest.Lit(t, ".", func(o *lit.Options) {
		o.Tools, o.Compiler = assay.Tools, assay.Compiler
		o.Observers = append(o.Observers, assay.Observers...)
	})
}
