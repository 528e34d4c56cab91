package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/internal/program"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/numerics"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/tool"
)

const equivHelp = `Usage: assay equiv BEFORE AFTER [OPTIONS]

Runs each function of two programs, .mlir or .tflite, on the same inputs and
compares the results. The exit status is 0 if they agree, 1 if they differ,
2 for bad input, and 3 if a function could not be checked.

Example:
  assay equiv model.mlir model.tflite`

const (
	exitUnchecked = 3
	// One pair of programs can afford more than each test of a suite.
	equivTrials = 256
	equivBudget = 50 * numerics.DefaultBudget
)

func equivCommands() tool.Table {
	return tool.Table{{Name: "equiv", Summary: "check that two programs compute the same", Run: runEquiv}}
}

func runEquiv(ctx context.Context, env *tool.Env) int {
	var opts numerics.Options
	var inputs []string
	flags := tool.NewFlags(equivHelp)
	flags.Uint64Var(&opts.Seed, "seed", 0, "the `seed` of the inputs")
	flags.IntVar(&opts.Trials, "trials", equivTrials, "try a small function on `n` inputs")
	flags.Int64Var(&opts.Budget, "budget", equivBudget, "let one run of a function take `n` operations")
	flags.StringVar(&opts.Function, "function", "", "compare only the function of this `name`")
	flags.Strings(&inputs, "inputs", "try only the arguments in this .npz or .npy `file`")
	asJSON := flags.Bool("json", false, "print the results as JSON")
	reproDir := flags.String("save-repro", "", "write the programs and inputs of each difference under this `dir`")
	if status, done := flags.ParseEnv(env); done {
		return status
	}
	if len(flags.Rest) != 2 {
		return env.Failf(tool.ExitUsage, "expected two programs, but got %d (see --help)", len(flags.Rest))
	}
	if opts.Trials < 1 || opts.Budget < 1 {
		return env.Failf(tool.ExitUsage, "--trials and --budget must be at least 1")
	}
	results, err := compareFiles(ctx, env, flags.Rest, inputs, opts)
	if err != nil {
		return failWithSource(env, err)
	}
	for _, r := range results {
		if r.Outcome == numerics.Differs && *reproDir != "" {
			err = errors.Join(err, r.Difference.Save(env.Path(filepath.Join(*reproDir, r.FolderName()))))
		}
	}
	if err = errors.Join(err, printResults(env.Stdout, results, *asJSON)); err != nil {
		return env.Failf(tool.ExitUsage, "%v", err)
	}
	switch numerics.Worst(results) {
	case numerics.Differs:
		return tool.ExitFailed
	case numerics.Unchecked:
		return exitUnchecked
	}
	return tool.ExitOK
}

func compareFiles(ctx context.Context, env *tool.Env, files, inputs []string, opts numerics.Options) ([]numerics.Result, error) {
	before, err := program.Read(env, files[0])
	if err != nil {
		return nil, err
	}
	after, err := program.Read(env, files[1])
	if err != nil {
		return nil, err
	}
	if opts.Hints, err = numerics.ReadHints(before); err != nil {
		return nil, err
	}
	if opts.Function != "" || inputs != nil {
		fn, err := program.Function(before, opts.Function)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", files[0], err)
		}
		opts.Function = fn.Symbol()
		if inputs != nil {
			if opts.Inputs, err = program.ReadInputs(env, fn, kernels.DefaultMaxBytes, inputs...); err != nil {
				return nil, err
			}
		}
	}
	return numerics.Compare(ctx, before, after, opts), nil
}

// failWithSource reports bad input, with the source line of each fault that has one.
func failWithSource(env *tool.Env, err error) int {
	diagnostics := ir.Diagnostics(err)
	if !slices.ContainsFunc(diagnostics, func(d *ir.Diagnostic) bool { return d.Loc.Source != nil }) {
		return env.Failf(tool.ExitUsage, "%v", err)
	}
	for _, d := range diagnostics {
		fmt.Fprint(env.Stderr, irparse.Explain(d))
	}
	return tool.ExitUsage
}

func printResults(w io.Writer, results []numerics.Result, asJSON bool) error {
	if asJSON {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(map[string]any{"outcome": numerics.Worst(results).String(), "functions": results})
	}
	var text strings.Builder
	for _, r := range results {
		if r.Line() > 0 {
			fmt.Fprintf(&text, "%s:%d: ", r.Loc.Source.Name, r.Line())
		}
		fmt.Fprintln(&text, r)
	}
	if len(results) == 0 {
		text.WriteString("unchecked: the programs have no function to compare\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// verifyNumerics gives opt its -verify-numerics.
func verifyNumerics(flags *tool.Flags) func(context.Context, *tool.Env) context.Context {
	var opts numerics.Options
	on := flags.Bool("verify-numerics", false, "fail a pass that changes what a function computes")
	flags.Uint64Var(&opts.Seed, "numerics-seed", 0, "the `seed` of -verify-numerics' inputs")
	return func(ctx context.Context, _ *tool.Env) context.Context {
		if !*on {
			return ctx
		}
		return passes.Observe(ctx, numerics.EachPass(ctx, opts))
	}
}
