package cli

import (
	"context"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/opt"
	"github.com/assay/assay/passes/builtin"
	"github.com/assay/assay/tool"
)

func optCommands() tool.Table {
	return tool.Table{{
		Name:    "opt",
		Aliases: []string{"litert-opt", "tf-opt", "tac-opt-all-backends"},
		Summary: "parse, verify, transform and print MLIR",
		Run:     runOpt,
	}}
}

func runOpt(ctx context.Context, env *tool.Env) int {
	return opt.Tool{Dialects: all.Dialects(), Passes: builtin.Passes(), Extend: verifyNumerics}.Main(ctx, env)
}
