package optimize_test

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"testing"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/numerics"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/optimize"
)

var (
	graphs    = flag.Uint64("graphs", 500, "how many random functions to try")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first")
	keep      = flag.String("keep", "", "a folder to write them to, for trying another compiler on")
)

// TestPassesKeepResults runs each pass on random functions that are, or nearly are, what its rules look for.
// The results must stay, and so must the runtime's having a kernel for each op.
func TestPassesKeepResults(t *testing.T) {
	manager := &passes.Manager{Dialects: all.Dialects(), Passes: optimize.Passes, Serial: true}
	steps := []passes.Step{
		{Pass: optimize.Pass}, passes.Step{Pass: optimize.Pass}.Set("enable-canonicalization", false),
		{Pass: optimize.BatchMatMul}, {Pass: optimize.BroadcastLike}, {Pass: optimize.PushTranspose},
	}
	verify := passes.Step{Pass: optimize.RuntimeVerify}
	outcomes := map[numerics.Outcome]uint64{}
	for seed := *firstSeed; seed < *firstSeed+*graphs; seed++ {
		for i, step := range steps {
			module := randomFunction(seed)
			text := irparse.Print(module)
			if i == 0 && *keep != "" {
				if err := os.WriteFile(filepath.Join(*keep, fmt.Sprint(seed, ".mlir")), text, 0o644); err != nil {
					t.Fatal(err)
				}
			}
			runnable := manager.Run(t.Context(), module, verify) == nil
			pipeline := numerics.Record(manager, steps[i:i+1], module)
			err := manager.Run(t.Context(), module, step)
			if err == nil && runnable {
				err = manager.Run(t.Context(), module, verify)
			}
			if err != nil {
				t.Errorf("seed %d: -%s: %v\n%s", seed, step.Pass.Name, err, text)
				continue
			}
			for _, result := range pipeline.Compare(t.Context(), module, numerics.Options{Seed: seed, Trials: 12}) {
				if outcomes[result.Outcome]++; result.Outcome == numerics.Differs {
					t.Errorf("seed %d: %v\n%s", seed, result, text)
				}
			}
		}
	}
	t.Log(outcomes)
	if outcomes[numerics.Agrees] < *graphs/2 {
		t.Errorf("too few functions were rewritten and compared: %v", outcomes)
	}
}

func Example() {
	const text = `
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %sum = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<4xf32>
  %y = "tfl.relu"(%sum) : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}`
	module, err := irparse.Parse(&ir.Source{Text: []byte(text)}, irparse.Options{Dialects: all.Dialects()})
	if err == nil {
		manager := passes.Manager{Dialects: all.Dialects()}
		err = manager.Run(context.Background(), module, passes.Step{Pass: optimize.Pass})
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", irparse.Print(module))
	// Output:
	// module {
	//   func.func @main(%arg0: tensor<4xf32>) -> tensor<4xf32> {
	//     %0 = tfl.add %arg0, %arg0 {fused_activation_function = "RELU"} : tensor<4xf32>
	//     return %0 : tensor<4xf32>
	//   }
	// }
}
