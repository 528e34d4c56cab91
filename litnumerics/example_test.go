package litnumerics_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/lit"
	"github.com/assay/assay/litnumerics"
	"github.com/assay/assay/opt"
	"github.com/assay/assay/passes/builtin"
	"github.com/assay/assay/tool"
)

// Under go test, gotest.Observe(new(litnumerics.Observer)) does the same.
func Example() {
	dir, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(dir)
	_ = os.WriteFile(filepath.Join(dir, "fold.mlir"), []byte(`// RUN: my-opt %s -canonicalize
func.func @f() -> tensor<f32> {
  %c = arith.constant dense<-2.0> : tensor<f32>
  %0 = "tfl.abs"(%c) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}`), 0o666)

	check := new(litnumerics.Observer)
	lit.Main(context.Background(), &tool.Env{Args: []string{"lit", "-q", dir}, Stdout: os.Stderr, Stderr: os.Stderr}, lit.Options{
		Tools:     map[string]tool.Func{"my-opt": opt.Tool{Dialects: all.Dialects(), Passes: builtin.Passes()}.Main},
		Observers: []lit.Observer{check},
		CacheDir:  dir,
	})
	fmt.Println(check.Summary()[0])
	// Output: Numerics: 1 agree, 0 differ, 0 unchecked; 0 unchanged
}
