// Package numerics decides whether two programs compute the same.
//
// It runs each function of both on seeded inputs. Where results are not equal,
// it measures how far rounding alone moves them, and reports a difference only
// if the gap is wider. "Agrees" is evidence, not proof.
package numerics

import (
	"context"
	"slices"

	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Defaults of [Options].
const (
	DefaultTrials = 48
	DefaultBudget = 2_000_000_000
)

// Options tunes a comparison. Equal options and programs give equal results.
type Options struct {
	Seed uint64
	// Trials is how many inputs a small function gets; 0 means DefaultTrials. A large one gets fewer.
	Trials int
	// Budget is how many operations one run of a function may take; 0 means DefaultBudget.
	Budget int64
	// Function, if set, is the only one compared.
	Function string
	// Inputs, if set, are the only arguments tried.
	Inputs []*tensor.Tensor
	// MayChangeResults is for the output of passes, some of which change how many results there are, or
	// of what type, on purpose. Such a function is then unchecked; otherwise it differs.
	MayChangeResults bool
	// Hints are what a test's comments say of its functions; see [ReadHints].
	Hints map[string]Hint
}

// Outcome is the verdict on a function.
type Outcome uint8

// The outcomes, from best to worst.
const (
	// Unchanged functions, and all that they call, are the same on both sides, and were not run.
	Unchanged Outcome = iota
	Agrees
	// Unchecked never counts as agreeing.
	Unchecked
	Differs
)

func (o Outcome) String() string {
	return [...]string{"unchanged", "agrees", "unchecked", "differs"}[o]
}

// Result is what was found of one function.
type Result struct {
	Function string
	Loc      ir.Loc // of the original
	Outcome  Outcome
	Trials   int // the inputs on which it was compared

	// Reason says why a function is unchecked, in words that many share, and Detail gives the particulars.
	Reason, Detail string
	// Difference is set if the function differs.
	Difference *Difference
}

// Difference is an input on which two functions part.
type Difference struct {
	Inputs        []*tensor.Tensor
	Before, After []*tensor.Tensor // After is nil if the rewritten function failed
	Failure       error            // how it did
	// Result and Element say where the results first part. Element is -1 if their shapes do.
	Result, Element int
	// Pass and Rule are to blame, where that is known.
	Pass, Rule string

	original, rewritten *ir.Op
}

// Worst returns the worst outcome. With no results nothing was checked.
func Worst(results []Result) Outcome {
	if len(results) == 0 {
		return Unchecked
	}
	return slices.MaxFunc(results, func(a, b Result) int { return int(a.Outcome) - int(b.Outcome) }).Outcome
}

// Compare checks each function of one verified module against its namesake in another.
func Compare(ctx context.Context, before, after *ir.Op, opts Options) []Result {
	if opts.Trials == 0 {
		opts.Trials = DefaultTrials
	}
	if opts.Budget == 0 {
		opts.Budget = DefaultBudget
	}
	pairs := pairUp(before, after, opts.Function)
	results := make([]Result, len(pairs))
	_ = parallel.Each(len(pairs), func(i int) error { // verdicts are results, never errors
		p := pairs[i]
		results[i] = p.check(ctx, &opts)
		results[i].Function, results[i].Loc = p.before.Symbol(), p.before.Loc
		return nil
	})
	return results
}

func unchecked(reason, detail string) Result {
	return Result{Outcome: Unchecked, Reason: reason, Detail: detail}
}

func (p pairing) check(ctx context.Context, opts *Options) (result Result) {
	hint := opts.Hints[p.before.Symbol()]
	switch {
	case p.after == nil:
		return unchecked("the function is gone", "")
	case p.unchanged():
		return Result{Outcome: Unchanged}
	case hint.Skip:
		return unchecked(Exempt, hint.Reason)
	}
	if err := tensor.Try(func() { result = compareFunctions(ctx, p, opts, hint) }); err != nil {
		return obstacle(err, "the original")
	}
	if result.Outcome == Differs && !p.before.Public() && p.called()[p.before.Symbol()] {
		// A pass may fit such a function to its callers, and it is checked through those.
		return unchecked("a private function that may be fitted to its callers", "")
	}
	return result
}
