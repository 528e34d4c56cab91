package numerics_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/numerics"
)

func ExampleCompare() {
	const text = `func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tfl.abs"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}`
	read := func(text string) *ir.Op {
		module, _ := irparse.Parse(&ir.Source{Text: []byte(text)}, irparse.Options{Dialects: all.Dialects()})
		return module
	}
	before, after := read(text), read(strings.Replace(text, "abs", "relu", 1))
	for _, result := range numerics.Compare(context.Background(), before, after, numerics.Options{}) {
		fmt.Println(result)
	}
	// Output:
	// @main computes something else
	//   input     %x = -1
	//   before    1
	//   after     0
}
