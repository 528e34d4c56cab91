package quantfork_test

import (
	"fmt"

	"github.com/assay/assay/dialect/quantfork"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

func Example() {
	var b ir.Builder
	x := b.Constant(std.Constant, ir.Splat(ir.Tensor(ir.F32, 4), 0.5))
	seen := ir.Dense(tensor.Of([]float32{-1, 1}, 2))
	stats := b.NewWith(quantfork.Stats, nil, ir.Dict{ir.Named("layerStats", seen)}, x)
	fmt.Println(stats.Type, ir.VerifyOp(stats.Op()))
	// Output: tensor<4xf32> <nil>
}
