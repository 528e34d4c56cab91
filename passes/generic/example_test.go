package generic_test

import (
	"fmt"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/passes/generic"
)

func ExampleKeepReachable() {
	module, _ := irparse.Parse(&ir.Source{Text: []byte(`
func.func private @used()
func.func private @unused()
func.func @main() {
  call @used() : () -> ()
  return
}`)}, irparse.Options{Dialects: std.Dialects()})
	generic.KeepReachable(module, (*ir.Op).Public)
	for op := range module.Body().Ops() {
		fmt.Println(op.Symbol())
	}
	// Output:
	// used
	// main
}
