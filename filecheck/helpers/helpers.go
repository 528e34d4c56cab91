// Package helpers has the small commands that LLVM's tests use beside
// FileCheck: not, count and split-file. Each is a [tool.Func].
package helpers

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/assay/assay/tool"
)

const notHelp = `Usage: not [--crash] PROGRAM [ARGUMENTS]

Runs a program, and succeeds if it exits with a status other than 0. A crash is
a failure. With --crash, succeeds only if the program is killed by a signal.

Example:
  not mycc bad.c 2>&1 | FileCheck bad.c
`

func wantsHelp(args []string) bool { return len(args) == 1 && args[0] == "--help" }

// Not runs a program and inverts its exit status.
func Not(ctx context.Context, env *tool.Env) int {
	args, environ := env.Args[1:], env.Environ
	if wantsHelp(args) {
		fmt.Fprint(env.Stdout, notHelp)
		return tool.ExitOK
	}
	wantCrash := len(args) > 0 && args[0] == "--crash"
	if wantCrash {
		// An expected crash needs no report.
		args, environ = args[1:], append([]string{"LLVM_DISABLE_CRASH_REPORT=1", "LLVM_DISABLE_SYMBOLIZATION=1"}, environ...)
	}
	if len(args) == 0 {
		return env.Failf(tool.ExitFailed, "no program to run (see --help)")
	}
	path, err := findProgram(env, args[0])
	if err != nil {
		fmt.Fprintf(env.Stderr, "error: unable to find `%s' in PATH: No such file or directory\n", args[0])
		return tool.ExitFailed
	}
	cmd := exec.CommandContext(ctx, path)
	cmd.Args, cmd.Dir, cmd.Env = args, env.Dir, append([]string{}, environ...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = env.Stdin, env.Stdout, env.Stderr
	err = cmd.Run()
	if cmd.ProcessState == nil || ctx.Err() != nil {
		return env.Failf(tool.ExitFailed, "%v", errors.Join(err, ctx.Err()))
	}
	// LLVM takes the statuses of a shell that could not run a program for crashes.
	status := cmd.ProcessState.ExitCode()
	crashed := status < 0 || status == 126 || status == 127 || uint32(status) >= 0xC0000000
	if crashed {
		fmt.Fprintf(env.Stderr, "error: %v\n", err)
	}
	if crashed == wantCrash && status != 0 {
		return tool.ExitOK
	}
	return tool.ExitFailed
}

// findProgram searches the command's own PATH, which need not be the process's.
func findProgram(env *tool.Env, name string) (string, error) {
	dirs := filepath.SplitList(env.Getenv("PATH"))
	if filepath.Base(name) != name {
		dirs = []string{""}
	}
	for _, dir := range dirs {
		if path, err := filepath.Abs(env.Path(filepath.Join(dir, name))); err == nil {
			if path, err = exec.LookPath(path); err == nil {
				return path, nil
			}
		}
	}
	return "", exec.ErrNotFound
}

const countHelp = `Usage: count N

Succeeds if standard input has exactly N newlines.

Example:
  mycc -Wall clean.c 2>&1 | count 0
`

// Count checks the number of lines in its input.
func Count(_ context.Context, env *tool.Env) int {
	if wantsHelp(env.Args[1:]) {
		fmt.Fprint(env.Stdout, countHelp)
		return tool.ExitOK
	}
	if len(env.Args) != 2 {
		fmt.Fprintf(env.Stderr, "usage: %s <expected line count>\n", env.Name())
		return tool.ExitUsage
	}
	// Like C's strtol, this reads a word without digits as 0.
	word := strings.TrimSpace(env.Args[1])
	want, err := strconv.ParseInt(word, 10, 64)
	if err != nil && strings.ContainsAny(word[:min(len(word), 1)], "0123456789") {
		fmt.Fprintf(env.Stderr, "%s: invalid count argument '%s'\n", env.Name(), env.Args[1])
		return tool.ExitUsage
	}
	var got lineCounter
	if _, err := io.Copy(&got, env.Stdin); err != nil {
		return env.Failf(3, "reading standard input: %v", err)
	}
	if int64(got) != want {
		fmt.Fprintf(env.Stderr, "Expected %d lines, got %d.\n", want, got)
		return tool.ExitFailed
	}
	return tool.ExitOK
}

type lineCounter int64

func (c *lineCounter) Write(p []byte) (int, error) {
	*c += lineCounter(bytes.Count(p, []byte{'\n'}))
	return len(p), nil
}
