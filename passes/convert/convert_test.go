package convert_test

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/interp"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/numerics"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/canonical"
	"github.com/assay/assay/passes/convert"
	"github.com/assay/assay/passes/legalize"
	"github.com/assay/assay/passes/lowertf"
)

var (
	chains = flag.Uint64("chains", 270, "how many random functions to try")
	save   = flag.String("save", "", "a folder to write them to")
)

// TestRandomChains holds the inferred types to what the ops compute, and the passes to the results.
func TestRandomChains(t *testing.T) {
	manager := &passes.Manager{Dialects: all.Dialects(), Serial: true}
	whole := passes.Step{Pass: convert.Pass}.Set("allow-tf-ops", true)
	var agreed uint64
	for seed := range *chains {
		part := []*passes.Pass{legalize.TF, canonical.Pass, lowertf.Pass, legalize.TF}[seed%4]
		for _, step := range []passes.Step{whole, {Pass: part}} {
			module := randomModule(seed)
			text := irparse.Print(module)
			if *save != "" {
				if err := os.WriteFile(filepath.Join(*save, fmt.Sprint(seed, ".mlir")), text, 0o644); err != nil {
					t.Fatal(err)
				}
			}
			original := numerics.Record(manager, []passes.Step{step}, module)
			if err := manager.Run(t.Context(), module, step); err != nil {
				t.Errorf("seed %d: %v\n%s", seed, err, text)
				continue
			}
			result := original.Compare(t.Context(), module, numerics.Options{Seed: seed, Trials: 6})[0]
			if result.Outcome == numerics.Differs || strings.Contains(result.Detail, interp.ErrMismatch.Error()) {
				t.Errorf("seed %d: %v\n%s", seed, result, text)
			} else if result.Outcome == numerics.Agrees {
				agreed++
			}
		}
	}
	if t.Logf("%d comparisons agree", agreed); agreed < *chains {
		t.Error("too few functions could run")
	}
}

func Example() {
	source := &ir.Source{Text: []byte(`
func.func @main(%x: tensor<4xf32>) -> tensor<*xf32> {
  %sum = "tf.AddV2"(%x, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<*xf32>
  %y = "tf.Relu6"(%sum) : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}`)}
	manager := passes.Manager{Dialects: all.Dialects()}
	module, err := irparse.Parse(source, irparse.Options{Dialects: manager.Dialects})
	if err != nil {
		log.Fatal(err)
	}
	if err := manager.Run(context.Background(), module, passes.Step{Pass: convert.Pass}); err != nil {
		log.Fatal(err)
	}
	op := module.Functions()[0].Body().First()
	fmt.Println(op.Name(), op.Str("fused_activation_function"), op.Type())
	// Output: tfl.add RELU6 tensor<4xf32>
}
