package optimize_test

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
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/numerics"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/optimize"
)

var (
	graphs    = flag.Uint64("graphs", 260, "how many random functions to try")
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

// chain returns a function that repeats some lines, in which %in is the result of the repeat before and %out its own.
func chain(tb testing.TB, typ, lines string, repeats int) *ir.Op {
	var text strings.Builder
	fmt.Fprintf(&text, "!t = %s\nfunc.func @main(%%v0_out: !t) -> !t {\n", typ)
	for i := range repeats {
		own := strings.ReplaceAll(lines, "%", fmt.Sprintf("%%v%d_", i+1))
		text.WriteString(strings.ReplaceAll(own, fmt.Sprintf("%%v%d_in", i+1), fmt.Sprintf("%%v%d_out", i)))
	}
	fmt.Fprintf(&text, "return %%v%d_out : !t\n}", repeats)
	module, err := irparse.Parse(&ir.Source{Text: []byte(text.String())}, irparse.Options{Dialects: all.Dialects()})
	if err != nil {
		tb.Fatal(err)
	}
	return module
}

// TestLongChainsConverge has every elementwise op able to overtake every move before it.
func TestLongChainsConverge(t *testing.T) {
	const lines = `
  %perm = arith.constant dense<[1, 0]> : tensor<2xi32>
  %shape = arith.constant dense<[2, 3]> : tensor<2xi32>
  %c = arith.constant dense<0.5> : tensor<f32>
  %0 = "tfl.transpose"(%in, %perm) : (!t, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = tfl.mul(%0, %c) {fused_activation_function = "NONE"} : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  %2 = "tfl.reshape"(%1, %shape) : (tensor<3x2xf32>, tensor<2xi32>) -> !t
  %out = "tfl.tanh"(%2) : (!t) -> !t
`
	for name, lines := range map[string]string{"with mul": lines, "without": strings.Replace(lines, "(%1, ", "(%0, ", 1)} {
		manager := passes.Manager{Dialects: all.Dialects()}
		module := chain(t, "tensor<2x3xf32>", lines, 1000)
		if err := manager.Run(t.Context(), module, passes.Step{Pass: optimize.PushTranspose}, passes.Step{Pass: optimize.Pass}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func BenchmarkOptimize(b *testing.B) {
	module := chain(b, "tensor<1x8xf32>", `
  %w = arith.constant dense<0.25> : tensor<8x8xf32>
  %c = arith.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]> : tensor<8xf32>
  %0 = "tfl.fully_connected"(%in, %w, %c) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!t, tensor<8x8xf32>, tensor<8xf32>) -> !t
  %1 = tfl.mul(%0, %c) {fused_activation_function = "NONE"} : (!t, tensor<8xf32>) -> !t
  %2 = tfl.add(%1, %c) {fused_activation_function = "NONE"} : (!t, tensor<8xf32>) -> !t
  %out = "tfl.relu"(%2) : (!t) -> !t
`, 1000)
	manager := passes.Manager{Dialects: all.Dialects()}
	for b.Loop() {
		if err := manager.Run(b.Context(), module.Clone(), passes.Step{Pass: optimize.Pass}); err != nil {
			b.Fatal(err)
		}
	}
}
