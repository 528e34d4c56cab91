// Package cli is assay's table of commands, which main and lit's shell share,
// and the flags and output of the commands that no public package provides.
package cli

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/assay/assay/tool"
)

// Commands returns every command, in the order that help lists them.
func Commands() tool.Table {
	return slices.Concat(litCommands(), checkCommands(), optCommands(), modelCommands(), runCommands(), equivCommands(), versionCommands())
}

// Main is the assay command. Called by another program's name, it is that program.
func Main(ctx context.Context, env *tool.Env) int {
	if env.Name() == "not" || len(env.Args) > 1 && env.Args[1] == "not" {
		return dispatch(ctx, env) // its child must inherit the very streams
	}
	out := &checkedOutput{Writer: env.Stdout}
	checked := *env
	checked.Stdout = out
	status := dispatch(ctx, &checked)
	// A closed pipe never gets this far: it ends the process by SIGPIPE, quietly.
	if err := out.failure.Load(); err != nil && status == tool.ExitOK {
		return env.Failf(tool.ExitUsage, "%v", *err)
	}
	return status
}

func dispatch(ctx context.Context, env *tool.Env) int {
	commands := Commands()
	if run := commands.Aliased(env.Name()); run != nil {
		return run(ctx, env)
	}
	if len(env.Args) < 2 {
		printUsage(env.Stderr, commands)
		return tool.ExitUsage
	}
	name, args := env.Args[1], env.Args[2:]
	switch name {
	case "help", "-h", "-help", "--help":
		if len(args) == 0 {
			printUsage(env.Stdout, commands)
			return tool.ExitOK
		}
		name, args = args[0], []string{"--help"}
	case "-version", "--version":
		name = "version"
	}
	if run := commands.Named(name); run != nil {
		return run(ctx, env.WithArgs(append([]string{"assay " + name}, args...)...))
	}
	var names []string
	for _, c := range commands {
		names = append(names, c.Name)
	}
	if near := tool.Nearest(name, names); near != "" {
		return env.Failf(tool.ExitUsage, "unknown command %q; did you mean %q?", name, near)
	}
	return env.Failf(tool.ExitUsage, "unknown command %q (see assay help)", name)
}

func printUsage(w io.Writer, commands tool.Table) {
	fmt.Fprint(w, "Usage: assay COMMAND [ARGUMENTS]\n\nCommands:\n")
	for _, c := range commands {
		if c.Name != "" {
			fmt.Fprintf(w, "  %-11s %s\n", c.Name, c.Summary)
		}
	}
	fmt.Fprint(w, "\nExample:\n  assay lit tests\n\n\"assay help COMMAND\" describes a command.\n")
}
