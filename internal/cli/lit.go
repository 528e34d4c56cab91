package cli

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"

	"github.com/assay/assay/lit"
	"github.com/assay/assay/litcheck"
	"github.com/assay/assay/litnumerics"
	"github.com/assay/assay/tool"
)

func litCommands() tool.Table {
	return tool.Table{{Name: "lit", Aliases: []string{"lit", "llvm-lit"}, Summary: "find and run tests", Run: runLit}}
}

// LitOptions returns what lit needs of assay: its tools, and fresh observers for one run.
func LitOptions() lit.Options {
	opts := lit.Options{Tools: map[string]tool.Func{"assay": Main}, Compiler: map[string]tool.Func{}}
	opts.Observers = litcheck.Complete([]lit.Observer{new(litnumerics.Observer)}, false, "--lint=warn")
	for _, c := range Commands() {
		for _, alias := range c.Aliases {
			if slices.Contains([]string{"FileCheck", "not", "count", "split-file"}, alias) {
				opts.Tools[alias] = c.Run
			} else if c.Name != "lit" {
				opts.Compiler[alias] = c.Run
			}
		}
	}
	return opts
}

func runLit(ctx context.Context, env *tool.Env) int {
	opts := LitOptions()
	opts.Executable, _ = os.Executable() // without it, only bash scripts miss our tools
	// Children are in process groups of their own, which a terminal's Ctrl-C does not reach.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends us at once
	// Tests make much garbage and keep little. Memory that is never touched
	// costs nothing, and spaces out collections without letting a large heap grow faster.
	defer runtime.KeepAlive(make([]byte, 16<<20))
	return lit.Main(ctx, env, opts)
}
