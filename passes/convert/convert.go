// Package convert is -tfl-convert: the whole way from a tf module to one that is ready for export.
package convert

import (
	"errors"
	"strings"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/canonical"
	"github.com/assay/assay/passes/generic"
	"github.com/assay/assay/passes/legalize"
	"github.com/assay/assay/passes/optimize"
	"github.com/assay/assay/passes/prepare"
	"github.com/assay/assay/passes/shapeinfer"
)

// Pass is -tfl-convert.
var Pass = &passes.Pass{
	Name:  "tfl-convert",
	Doc:   "convert a tf module to an optimized tfl module that is ready for export",
	Scope: passes.WholeModule,
	Options: []passes.Option{
		{Name: "allow-tf-ops", Default: false, Doc: "keep the ops that cannot be converted, for export as Flex or custom ops"},
	},
	Run: run,
}

func steps(list ...*passes.Pass) []passes.Step {
	all := make([]passes.Step, len(list))
	for i, p := range list {
		all[i].Pass = p
	}
	return all
}

func run(c *passes.Context, module *ir.Op) error {
	pipeline := steps(unwrap, generic.Inline, shapeinfer.Pass, prepare.Layout,
		// Preparing comes before any folding, which would lose the ranges of fake-quantized weights.
		// It leaves some shapes open, and can do more once they are known.
		prepare.TF, shapeinfer.Pass, canonical.Pass, generic.CSE, prepare.TF, shapeinfer.Pass,
		legalize.While, legalize.Regions, legalize.Variables, legalize.Hashtables, legalize.TF,
		optimize.Pass, optimize.BatchMatMul, legalize.TF, canonical.Pass, generic.CSE,
		legalize.CallOnce, legalize.OutlineWhile, legalize.OutlineIf, legalize.SplitMergedOperands, generic.SymbolDCE)
	for i, step := range pipeline {
		switch step.Pass {
		case prepare.Layout:
			pipeline[i] = step.Set("force-data-format", "NHWC")
		case generic.Inline:
			pipeline[i] = step.Set("default-pipeline", "")
		}
	}
	if err := c.Apply(module, pipeline...); err != nil || c.Bool("allow-tf-ops") {
		return err
	}
	return leftovers(module)
}

// leftovers returns an error for each tf op that a model cannot hold.
func leftovers(module *ir.Op) error {
	var errs []error
	for op := range module.Walk() {
		if op.Def.Dialect() != "tf" || op.Is(tf.If, tf.Yield) || op.Parent().Is(tfl.CustomTF) {
			continue
		}
		types := make([]string, op.NumIn())
		for i := range types {
			types[i] = op.In(i).Type.String()
		}
		errs = append(errs, op.Errorf("cannot be converted to TFLite ops, given (%s); -tfl-convert=allow-tf-ops keeps it for the Flex runtime",
			strings.Join(types, ", ")))
	}
	return errors.Join(errs...)
}
