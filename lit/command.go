package lit

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/assay/assay/tool"
)

// exitInterrupted is the shell's status for a command that Ctrl-C ended.
const exitInterrupted = 130

// Main is the lit command. The caller's options supply the tools and the
// observers; the command line and env supply the rest. If the context ends, so
// do the tests, and the reports are still written.
func Main(ctx context.Context, env *tool.Env, opts Options) int {
	var c commandLine
	if status, done := c.parse(env, &opts); done {
		return status
	}
	opts.Dir, opts.Environ, opts.Stderr = env.Dir, withoutOwnVariables(env.Environ), env.Stderr
	runner, err := NewRunner(opts)
	if err != nil {
		return env.Failf(tool.ExitUsage, "%v", err)
	}
	defer runner.Close()
	status, err := c.run(ctx, env, runner)
	if err != nil {
		return env.Failf(tool.ExitUsage, "%v", err)
	}
	return status
}

func (c *commandLine) run(ctx context.Context, env *tool.Env, runner *Runner) (int, error) {
	if file := env.Getenv("TEST_SHARD_STATUS_FILE"); file != "" {
		if err := os.WriteFile(env.Path(file), nil, 0o666); err != nil {
			return 0, err
		}
	}
	tests, err := runner.Discover(ctx, c.paths...)
	switch {
	case err != nil:
		return 0, err
	case len(tests) == 0:
		return 0, errors.New("found no tests")
	case c.showSuites || c.showTests || c.showFeatures:
		c.describe(env.Stdout, tests)
		return tool.ExitOK, nil
	}
	history := readHistory(runner, tests)
	selected, err := c.choose(tests, history)
	if err != nil {
		return 0, err
	}
	start := time.Now()
	display := newDisplay(env, c, runner, len(selected), len(tests))
	ran := c.runAll(ctx, selected, display)
	elapsed := time.Since(start)

	results := make([]*Result, len(tests))
	for i, t := range tests {
		if results[i] = ran[t]; results[i] == nil {
			results[i] = &Result{Test: t, Code: Excluded}
		}
	}
	if !c.skipTimes && !runner.NoExecute && runner.Function == "" {
		writeHistory(runner, results)
	}
	err = c.writeReports(env, results, start, elapsed)
	display.summary(results, elapsed)
	switch {
	case ctx.Err() != nil:
		return exitInterrupted, err
	case !c.ignoreFail && slices.ContainsFunc(results, func(r *Result) bool { return r.Code.Failed() }):
		return tool.ExitFailed, err
	}
	return tool.ExitOK, err
}

// choose returns the tests to run, in order. Shards are dealt from the sorted
// names, so that machines with different histories agree on them.
func (c *commandLine) choose(tests []*Test, past history) ([]*Test, error) {
	var chosen []*Test
	for _, t := range tests {
		if c.filter != nil && !c.filter.MatchString(t.FullName()) || c.filterOut != nil && c.filterOut.MatchString(t.FullName()) {
			continue
		}
		named := func(name string) bool { return name == t.Name || name == t.FullName() }
		t.xfail, t.xfailNot, t.excludeXFail = slices.ContainsFunc(c.xfail, named), slices.ContainsFunc(c.xfailNot, named), c.excludeXFail
		chosen = append(chosen, t)
	}
	passed := func(t *Test) bool { return c.filterFailed && !math.Signbit(past[t.Suite][t.Name]) }
	if !c.allowEmpty && !slices.ContainsFunc(chosen, func(t *Test) bool { return !passed(t) }) {
		return nil, errors.New("the filters leave no test; --allow-empty-runs accepts that")
	}
	if c.shards > 0 {
		var shard []*Test
		for i := c.shard - 1; i < len(chosen); i += min(c.shards, len(chosen)) {
			shard = append(shard, chosen[i])
		}
		chosen = shard
	}
	chosen = slices.DeleteFunc(chosen, passed)
	switch c.order {
	case "random":
		rand.Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
	case "smart":
		for _, t := range chosen {
			t.urgency = past.urgency(t)
		}
		slices.SortStableFunc(chosen, func(a, b *Test) int { return cmp.Compare(b.urgency, a.urgency) })
	}
	if c.maxTests > 0 {
		chosen = chosen[:min(c.maxTests, len(chosen))]
	}
	return chosen, nil
}

// runAll runs the tests on the workers. Those that the run's end forestalls are skipped.
func (c *commandLine) runAll(ctx context.Context, tests []*Test, display *display) map[*Test]*Result {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if c.maxTime > 0 {
		defer time.AfterFunc(c.maxTime, stop).Stop()
	}
	results := make(map[*Test]*Result, len(tests))
	var next atomic.Int64
	var mu sync.Mutex
	var workers sync.WaitGroup
	failures, kept := 0, 0
	for worker := range min(c.workers, len(tests)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(tests)); i = next.Add(1) - 1 {
				result := &Result{Test: tests[i], Code: Skipped}
				if ctx.Err() == nil {
					result = tests[i].Run(ctx)
				}
				mu.Lock()
				result.worker, results[tests[i]] = worker, result
				display.result(result)
				if result.Code.Failed() {
					if failures++; failures == c.maxFailures {
						stop()
					}
				}
				if kept += len(result.Output); kept > maxKeptOutput {
					result.Output = ""
				}
				mu.Unlock()
			}
		})
	}
	workers.Wait()
	return results
}

// maxKeptOutput bounds the output held for the reports. Past it, they get only the reasons for failures.
const maxKeptOutput = 256 << 20
