package tac_test

import (
	"context"
	"fmt"
	"log"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/tac"
)

func Example() {
	manager := passes.Manager{Dialects: all.Dialects()}
	module, err := irparse.Parse(&ir.Source{Text: []byte(`
func.func @main(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tfl.sub %x, %y {fused_activation_function = "NONE"} : tensor<4xf32>
  return %0 : tensor<4xf32>
}`)}, irparse.Options{Dialects: manager.Dialects})
	if err == nil {
		err = manager.Run(context.Background(), module, passes.Step{Pass: tac.TransformGPU})
	}
	if err != nil {
		log.Fatal(err)
	}
	for op := range module.Functions()[0].Body().Ops() {
		fmt.Println(op.Name())
	}
	// Output:
	// arith.constant
	// tfl.mul
	// tfl.add
	// func.return
}
