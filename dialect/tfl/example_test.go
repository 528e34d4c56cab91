package tfl_test

import (
	"fmt"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
)

func Example() {
	var b ir.Builder
	x := b.Constant(tfl.Const, ir.DenseInts(ir.I64, 1, 2, 3))
	sum := b.NewWith(tfl.Add, nil, tfl.Fused("RELU"), x, x)
	count, _ := tfl.ArithmeticCount(sum.Op())
	fmt.Println(tfl.InfoOf(tfl.Add).Builtin, sum.Type, count)

	// The op is well formed, but the runtime has no kernel for it.
	root := b.New(tfl.Sqrt, nil, sum).Op()
	fmt.Println(ir.VerifyOp(root), tfl.VerifyRuntime(root) != nil)
	// Output:
	// ADD tensor<3xi64> 3
	// <nil> true
}
