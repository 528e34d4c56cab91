package canonical_test

import (
	"context"
	"os"
	"strings"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/opt"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/canonical"
	"github.com/assay/assay/tool"
)

func Example() {
	const text = `func.func @f() -> tensor<i32> {
  %c = arith.constant dense<6> : tensor<i32>
  %0 = tfl.mul %c, %c {fused_activation_function = "NONE"} : tensor<i32>
  return %0 : tensor<i32>
}`
	myOpt := opt.Tool{Dialects: all.Dialects(), Passes: passes.List{canonical.Pass}}
	myOpt.Main(context.Background(), &tool.Env{Args: []string{"my-opt", "-canonicalize"}, Stdin: strings.NewReader(text), Stdout: os.Stdout, Stderr: os.Stderr})
	// Output:
	// module {
	//   func.func @f() -> tensor<i32> {
	//     %cst = arith.constant dense<36> : tensor<i32>
	//     return %cst : tensor<i32>
	//   }
	// }
}
