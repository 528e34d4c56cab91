// Package litcheck brings the tools for writing checks to lit and go test:
// [Linter] and [Updater] observe a run, and [Lint] is the lint command.
package litcheck

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/assay/assay/filecheck/lint"
	"github.com/assay/assay/lit"
	"github.com/assay/assay/lit/shell"
)

// Complete returns the observers with an [Updater] and then a [Linter] at their
// end, in place of any that they had. A linter's failure is not one to mend, so it comes last.
func Complete(observers []lit.Observer, update bool, howToWarn string) []lit.Observer {
	return append(others(observers), &Updater{Update: update}, &Linter{HowToWarn: howToWarn})
}

// others returns the observers that are not of this package.
func others(observers []lit.Observer) []lit.Observer {
	return slices.DeleteFunc(slices.Clone(observers), func(o lit.Observer) bool {
		_, isLinter := o.(*Linter)
		_, isUpdater := o.(*Updater)
		return isLinter || isUpdater
	})
}

// Linter is a [lit.Observer] that reports the dead directives of each test. They
// fail a native suite, and are warnings in one with a Python config, unless the
// run's Strict or Lint option says otherwise.
type Linter struct {
	// HowToWarn tells the user, in the summary, how to make failures warnings.
	HowToWarn string

	failed, warned atomic.Int64
}

// Watch implements [lit.Observer].
func (l *Linter) Watch(t *lit.Test) lit.Watcher {
	if t.Config.Lint == lit.LintOff || t.Runner.Function != "" { // an excerpt lacks some of the checks
		return nil
	}
	return lintWatcher{l, t}
}

// Summary implements [lit.Observer].
func (l *Linter) Summary() (lines []string) {
	if n := l.failed.Load(); n > 0 {
		lines = append(lines, fmt.Sprintf("Lint: %s failed for checks that check nothing. \"assay lint --fix\" mends what it can; %s makes them warnings.", count(n, "test"), l.HowToWarn))
	}
	if n := l.warned.Load(); n > 0 {
		lines = append(lines, fmt.Sprintf("Lint: checks that check nothing in %s. \"assay lint --fix\" mends what it can.", count(n, "test")))
	}
	return lines
}

func count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

type lintWatcher struct {
	*Linter
	test *lit.Test
}

func (lintWatcher) Want(*shell.Command) bool { return false }
func (lintWatcher) Ran(*shell.Command)       {}

// maxShown bounds the findings that a run prints for one test.
const maxShown = 10

func (w lintWatcher) Finish(_ context.Context, r *lit.Result) {
	t := w.test
	findings := lint.Check(string(t.Source), lint.Options{ErrorsOnly: true, Expand: func() []string {
		commands, _ := t.Commands(t.Source) // a test that runs has been expanded once already
		return commands
	}})
	if len(findings) == 0 {
		return
	}
	fails := t.Config.Lint == lit.LintError || t.Config.Lint == lit.LintUnset && (!t.Config.Python || t.Runner.Strict)
	report, tally := r.Warn, &w.warned
	if fails && !t.ExpectedToFail { // or a dead check could be the failure that is expected
		report, tally = r.Fail, &w.failed
	}
	tally.Add(1)
	for _, f := range findings[:min(len(findings), maxShown)] {
		report(lit.Finding{Line: f.Line, Message: f.Message + " [" + f.Rule + "]"})
	}
	if n := len(findings) - maxShown; n > 0 {
		report(lit.Finding{Message: fmt.Sprintf("and %d more, which \"assay lint\" lists", n)})
	}
}
