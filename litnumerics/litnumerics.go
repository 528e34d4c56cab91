// Package litnumerics hangs the numerics check on lit: it watches the RUN lines
// that run a compiler, and fails a test whose functions compute something else afterwards.
//
// It sees inside a compiler that is built on package passes and runs
// in-process. Of any other, it reads the input and the output.
package litnumerics

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/assay/assay/lit"
	"github.com/assay/assay/numerics"
	"github.com/assay/assay/tool"
)

// Observer is the check, for one run of lit. The zero value is ready.
type Observer struct {
	// Options holds the seed, the number of trials and the budget.
	Options numerics.Options
	// ReproDir, if set, gets a folder for each difference, with both programs and the input.
	ReproDir string
	// Verbose lists every unchecked function as a warning.
	Verbose bool

	mu      sync.Mutex
	counts  [numerics.Differs + 1]int
	reasons map[string]int
}

// Flags declares the check's options.
func (o *Observer) Flags(f *tool.Flags) {
	f.StringVar(&o.ReproDir, "save-repro", "", "write the programs and inputs of each numerical difference under this `dir`")
	f.Uint64Var(&o.Options.Seed, "numerics-seed", 0, "the `seed` of the numerics check's inputs")
	f.IntVar(&o.Options.Trials, "numerics-trials", numerics.DefaultTrials, "try a small function on `n` inputs")
	f.Int64Var(&o.Options.Budget, "numerics-budget", numerics.DefaultBudget, "let one run of a function take `n` operations")
	f.BoolVar(&o.Verbose, "show-unchecked", false, "name each function that the numerics check could not check")
}

// Uncounted returns a like observer for a test's reruns, which the summary leaves out.
func (o *Observer) Uncounted() lit.Observer { return &Observer{Options: o.Options} }

// Watch implements [lit.Observer].
func (o *Observer) Watch(t *lit.Test) lit.Watcher {
	if t.Config.Numerics == lit.NumericsOff {
		return nil
	}
	return &watcher{Observer: o, test: t, asked: t.Config.Numerics != lit.NumericsUnset}
}

func (o *Observer) count(results []finding) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, r := range results {
		if o.counts[r.outcome]++; r.outcome != numerics.Unchecked {
			continue
		}
		if o.reasons == nil {
			o.reasons = map[string]int{}
		}
		o.reasons[r.reason]++
	}
}

// shownReasons is how many of the commonest reasons the summary gives.
const shownReasons = 6

// Summary implements [lit.Observer].
func (o *Observer) Summary() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	n := o.counts
	if n[numerics.Agrees]+n[numerics.Differs]+n[numerics.Unchecked]+n[numerics.Unchanged] == 0 {
		return nil
	}
	lines := []string{fmt.Sprintf("Numerics: %d agree, %d differ, %d unchecked; %d unchanged",
		n[numerics.Agrees], n[numerics.Differs], n[numerics.Unchecked], n[numerics.Unchanged])}
	reasons := slices.SortedFunc(maps.Keys(o.reasons), func(a, b string) int {
		return cmp.Or(o.reasons[b]-o.reasons[a], cmp.Compare(a, b))
	})
	for i, reason := range reasons {
		if i == shownReasons && !o.Verbose {
			return append(lines, "         and others; --show-unchecked lists all")
		}
		lines = append(lines, fmt.Sprintf("  %6d %s", o.reasons[reason], reason))
	}
	return lines
}
