package xla_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/xla"
)

// network returns a chain of residual layers that share one constant.
func network(layers int) []byte {
	var b strings.Builder
	b.WriteString(`!t = tensor<1x8x8x4xf32>
func.func @main(%x0: !t, %w: tensor<3x3x4x4xf32>) -> !t {
%bias = "tf.Const"() {value = dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>} : () -> tensor<4xf32>`)
	for i := range layers {
		fmt.Fprintf(&b, `
%%c%[1]d = "tf.Conv2D"(%%x%[1]d, %%w) {strides = [1, 1, 1, 1], padding = "SAME"} : (!t, tensor<3x3x4x4xf32>) -> !t
%%b%[1]d = "tf.BiasAdd"(%%c%[1]d, %%bias) : (!t, tensor<4xf32>) -> !t
%%r%[1]d = "tf.Relu"(%%b%[1]d) : (!t) -> !t
%%x%[2]d = "tf.AddV2"(%%r%[1]d, %%x%[1]d) : (!t, !t) -> !t`, i, i+1)
	}
	return fmt.Appendf([]byte(b.String()), "\nreturn %%x%d : !t\n}", layers)
}

func BenchmarkPasses(b *testing.B) {
	manager := passes.Manager{Dialects: all.Dialects()}
	for _, step := range []passes.Step{{Pass: xla.Legalize}, passes.Step{Pass: xla.Cluster}.Set("ops", "FUSIBLE")} {
		for _, layers := range []int{2000, 16000} {
			b.Run(fmt.Sprint(step.Pass.Name, "/", layers), func(b *testing.B) {
				module, err := irparse.Parse(&ir.Source{Text: network(layers)}, irparse.Options{Dialects: manager.Dialects})
				for b.Loop() && err == nil {
					err = manager.Run(context.Background(), module.Clone(), step)
				}
				if err != nil {
					b.Fatal(err)
				}
			})
		}
	}
}
