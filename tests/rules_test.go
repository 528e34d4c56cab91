package tests

import (
	"maps"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/lit"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/builtin"
)

// discover returns the suite's tests, to be run under no observer of lit's.
func discover(t testing.TB) []*lit.Test {
	opts := cli.LitOptions()
	opts.Observers, opts.Environ, opts.CacheDir = nil, os.Environ(), t.TempDir()
	runner, err := lit.NewRunner(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(runner.Close)
	tests, err := runner.Discover(t.Context(), ".")
	if err != nil {
		t.Fatal(err)
	}
	return tests
}

func TestEveryPassRunsAndEveryRuleFires(t *testing.T) {
	var mu sync.Mutex
	wanted, seen := map[string]bool{}, map[string]bool{}
	mark := func(set map[string]bool, names ...string) {
		mu.Lock()
		defer mu.Unlock()
		for _, name := range names {
			set[name] = true
		}
	}
	for _, pass := range builtin.Passes() {
		mark(wanted, "-"+pass.Name)
	}
	ctx := passes.Observe(t.Context(), &passes.Observer{
		Pass: func(_ *passes.Manager, step passes.Step, _ *ir.Op) func() error {
			mark(seen, "-"+step.Pass.Name)
			return nil
		},
		Rules:   func(names []string) { mark(wanted, names...) },
		Rewrote: func(rule string, _ *ir.Op) { mark(seen, rule) },
	})
	for _, test := range discover(t) {
		test.Run(ctx)
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if !seen[name] {
			t.Errorf("no test exercises %s", name)
		}
	}
}
