package builtin_test

import (
	"context"
	"fmt"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/builtin"
)

func ExamplePasses() {
	m := passes.Manager{Dialects: all.Dialects(), Passes: builtin.Passes()}
	module, _ := irparse.Parse(&ir.Source{Text: []byte(`func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Elu"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}`)}, irparse.Options{Dialects: m.Dialects})
	steps, _ := m.Passes.Parse("tfl-legalize-tf,cse")
	fmt.Println(m.Run(context.Background(), module, steps...), module.Functions()[0].Body().First().Name())
	// Output: <nil> tfl.elu
}
