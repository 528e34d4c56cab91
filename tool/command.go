package tool

import (
	"context"
	"os"
	"slices"
)

// Command is a row of a program's table of commands.
type Command struct {
	Name    string   // as a subcommand; empty if it answers to its aliases alone
	Aliases []string // names of the programs it stands in for
	Summary string
	Run     Func
}

// Table is a program's commands.
type Table []Command

// Named returns the subcommand of that name, or nil.
func (t Table) Named(name string) Func {
	for _, c := range t {
		if c.Name == name && name != "" {
			return c.Run
		}
	}
	return nil
}

// Aliased returns the command that stands in for a program, or nil.
func (t Table) Aliased(program string) Func {
	for _, c := range t {
		if slices.Contains(c.Aliases, program) {
			return c.Run
		}
	}
	return nil
}

// Main runs f as the whole process, and exits with its status.
func Main(f Func) {
	os.Exit(f(context.Background(), &Env{
		Args:    os.Args,
		Environ: os.Environ(),
		Stdin:   os.Stdin,
		Stdout:  os.Stdout,
		Stderr:  os.Stderr,
	}))
}
