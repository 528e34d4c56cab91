// Package tool describes a command that can run inside another program.
//
// A [Func] gets everything a process would from its [Env]. It touches no
// global, never calls os.Exit or os.Chdir, and stops when its context ends, so
// that main, lit's shell and testscript can all call it, many at a time.
package tool

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// Exit statuses, for commands that do not take theirs from a tool they replace.
const (
	ExitOK     = 0
	ExitFailed = 1 // the check failed
	ExitUsage  = 2 // bad usage or input
)

// Func runs a command and returns its exit status.
type Func func(ctx context.Context, env *Env) int

// Env is what a process would inherit.
type Env struct {
	Args    []string // Args[0] is the name the command was called by
	Dir     string   // relative paths start here; empty means the process's own
	Environ []string // KEY=value; the last of a key wins
	Stdin   io.Reader
	Stdout  io.Writer
	Stderr  io.Writer
}

// Name is the command's name as messages should show it.
func (e *Env) Name() string {
	return strings.TrimSuffix(filepath.Base(e.Args[0]), ".exe")
}

// WithArgs returns a copy of e that has other arguments.
func (e *Env) WithArgs(args ...string) *Env {
	c := *e
	c.Args = args
	return &c
}

// LookupEnv returns an environment variable, and whether it is set.
func (e *Env) LookupEnv(key string) (string, bool) {
	for _, kv := range slices.Backward(e.Environ) {
		if len(kv) > len(key) && kv[len(key)] == '=' && kv[:len(key)] == key {
			return kv[len(key)+1:], true
		}
	}
	return "", false
}

// Getenv returns an environment variable, or "" if it is not set.
func (e *Env) Getenv(key string) string {
	v, _ := e.LookupEnv(key)
	return v
}

// Path resolves a file name against the command's directory.
func (e *Env) Path(name string) string {
	if e.Dir == "" || filepath.IsAbs(name) {
		return name
	}
	// Not filepath.Join, whose cleaning of ".." is wrong across a symbolic link.
	return e.Dir + string(filepath.Separator) + name
}

// Failf prints "NAME: error: ..." and returns status, for a Func to return.
func (e *Env) Failf(status int, format string, args ...any) int {
	fmt.Fprintf(e.Stderr, "%s: error: %s\n", e.Name(), fmt.Sprintf(format, args...))
	return status
}
