package optimize

import (
	"errors"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// RuntimeVerify is -tfl-runtime-verify.
var RuntimeVerify = &passes.Pass{
	Name: "tfl-runtime-verify",
	Doc:  "check that the TFLite runtime has a kernel for each op's types and shapes",
	Run: func(_ *passes.Context, fn *ir.Op) error {
		var errs []error
		for op := range fn.Walk() {
			if err := tfl.VerifyRuntime(op); err != nil {
				errs = append(errs, err)
			}
		}
		return errors.Join(errs...)
	},
}

// ArithmeticCount is -tfl-get-arithmetic-count.
var ArithmeticCount = &passes.Pass{
	Name: "tfl-get-arithmetic-count",
	Doc:  "record in _arithmetic_count how many operations each op takes",
	Run: func(_ *passes.Context, fn *ir.Op) error {
		for op := range fn.Walk() {
			if n, ok := tfl.ArithmeticCount(op); ok {
				op.SetAttr("_arithmetic_count", ir.I64Attr(n))
			}
		}
		return nil
	},
}
