package opt_test

import (
	"context"
	"os"
	"strings"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/opt"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/generic"
	"github.com/assay/assay/tool"
)

func Example() {
	myOpt := opt.Tool{Dialects: std.Dialects(), Passes: passes.List{generic.SymbolDCE}}
	myOpt.Main(context.Background(), &tool.Env{
		Args:   []string{"my-opt", "-symbol-dce"},
		Stdin:  strings.NewReader("func.func private @unused() func.func @main() { return }"),
		Stdout: os.Stdout,
		Stderr: os.Stderr,
	})
	// Output:
	// module {
	//   func.func @main() {
	//     return
	//   }
	// }
}
