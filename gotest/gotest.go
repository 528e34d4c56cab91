// Package gotest runs RUN/CHECK suites and inline checks under go test.
//
// It registers no flag, and links no compiler. Package
// [github.com/assay/assay/gotest/script] has commands for testscript.
package gotest

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/assay/assay/filecheck"
	"github.com/assay/assay/filecheck/helpers"
	"github.com/assay/assay/golden"
	"github.com/assay/assay/lit"
	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/litcheck"
	"github.com/assay/assay/tool"
)

// An Option changes how [Lit] runs a suite. Any function of this type will do.
type Option func(*lit.Options)

// Tool runs f inside the test's process wherever a RUN line names it.
func Tool(name string, f tool.Func) Option {
	return func(o *lit.Options) { o.Tools[name] = f }
}

// Observe lets an observer see the tests' commands, and fail tests.
func Observe(observer lit.Observer) Option {
	return func(o *lit.Options) { o.Observers = append(o.Observers, observer) }
}

// Lit runs the tests at or under path as parallel subtests, named by their
// paths in it. They start when t's function returns.
func Lit(t *testing.T, path string, options ...Option) {
	t.Helper()
	inputs := trackInputs()
	opts := lit.Options{
		Environ: os.Environ(),
		Stderr:  t.Output(),
		Tools: map[string]tool.Func{
			"FileCheck": filecheck.Main, "not": helpers.Not, "count": helpers.Count, "split-file": helpers.SplitFile,
		},
		Observers: []lit.Observer{inputs},
	}
	for _, option := range options {
		option(&opts)
	}
	opts.Observers = litcheck.Complete(opts.Observers, golden.UpdateRequested(), `lint = "warn" in lit.toml`)
	runner, err := lit.NewRunner(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for _, observer := range runner.Observers {
			for _, line := range observer.Summary() {
				fmt.Fprintln(t.Output(), line)
			}
		}
		inputs.settle(runner)
		runner.Close()
	})
	ctx := suiteContext(t)
	tests, err := runner.Discover(ctx, path)
	if err != nil {
		t.Fatal(err)
	}
	if len(tests) == 0 {
		t.Fatalf("found no tests in %s", path)
	}
	for _, test := range tests {
		inputs.pythonSuite = inputs.pythonSuite || test.Config.Python
		t.Run(subtestName(test, path), func(t *testing.T) {
			t.Parallel()
			report(t, test.Run(ctx))
		})
	}
}

func subtestName(test *lit.Test, path string) string {
	root, _ := filepath.Abs(path) // if it fails, so does Rel
	if rel, err := filepath.Rel(root, test.Path); err == nil && rel != "." && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return test.Name
}

// suiteContext ends just before go test's own timeout would kill the process,
// and on Ctrl-C: neither would reach the tests' process groups.
func suiteContext(t *testing.T) context.Context {
	const cleanUp = 500 * time.Millisecond
	ctx, cancel := context.WithCancel(context.Background())
	if deadline, ok := t.Deadline(); ok {
		timer := time.AfterFunc(time.Until(deadline)-cleanUp, cancel)
		t.Cleanup(func() { timer.Stop() })
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	t.Cleanup(func() {
		signal.Stop(interrupts)
		close(interrupts)
		cancel()
	})
	go func() {
		if _, interrupted := <-interrupts; interrupted {
			signal.Stop(interrupts)
			cancel()
			time.Sleep(cleanUp / 5)
			if self, err := os.FindProcess(os.Getpid()); err == nil {
				_ = self.Signal(os.Interrupt) // where that is not supported, the tests fail as cancelled
			}
		}
	}()
	return ctx
}

// report writes straight to the test's output, so that messages carry the place in the test file alone.
func report(t *testing.T, result *lit.Result) {
	file := result.Test.Runner.Rel(result.Test.Path)
	for _, warning := range result.Warnings {
		warning.Message = "warning: " + warning.Message
		fmt.Fprintln(t.Output(), warning.At(file))
	}
	if result.Code == lit.Pass || result.Code == lit.FlakyPass || result.Code == lit.XFail {
		return
	}
	if testing.Verbose() {
		fmt.Fprint(t.Output(), result.Output)
	}
	for _, failure := range result.Failures {
		fmt.Fprintln(t.Output(), failure.At(file))
	}
	if result.Code == lit.Unsupported {
		t.SkipNow()
	}
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	fmt.Fprintf(t.Output(), "  rerun: go test -run %s\n", shell.Quote(pattern))
	t.Fail()
}

// Check fails the test unless the input matches the CHECK lines.
func Check[Text ~string | ~[]byte](t testing.TB, input Text, checks string) {
	t.Helper()
	if err := filecheck.Match(checks, string(input)); err != nil {
		t.Errorf("\n%v", err)
	}
}
