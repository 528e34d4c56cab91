package lit

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/assay/assay/lit/internal/script"
	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/tool"
)

// display prints a run. The lines that CI systems look for are spelt as lit spells them.
type display struct {
	*commandLine
	out     io.Writer
	runner  *Runner
	program string // how this command was called

	total, done, failed int
	missing             map[string]int // how many tests failed for want of each program

	bar   bool
	drawn time.Time // when the bar was last drawn; zero if it is not showing
}

func newDisplay(env *tool.Env, c *commandLine, runner *Runner, selected, discovered int) *display {
	d := &display{commandLine: c, out: env.Stdout, runner: runner, program: env.Name(), total: selected, missing: map[string]int{}}
	if file, ok := env.Stdout.(interface{ Fd() uintptr }); ok && (c.progress == nil || *c.progress) {
		d.bar = term.IsTerminal(int(file.Fd())) && env.Getenv("TERM") != "dumb"
	}
	if c.results == "" && d.bar && c.output != "all" {
		c.results = "failed"
	}
	if !c.terse {
		of := ""
		if selected != discovered {
			of = fmt.Sprintf(" of %d", discovered)
		}
		fmt.Fprintf(d.out, "-- Testing: %d%s tests, %d workers --\n", selected, of, min(c.workers, selected))
	}
	return d
}

func (d *display) name(t *Test) string {
	if d.relative {
		return d.runner.Rel(t.Path)
	}
	return t.FullName()
}

func (d *display) result(r *Result) {
	if r.Code == Skipped {
		return
	}
	d.done++
	failed := r.Code.Failed()
	if failed {
		d.failed++
	}
	var b strings.Builder
	if d.results == "" || d.results == "all" || d.results == "failed" && failed {
		attempts := ""
		if r.Attempts > 1 {
			attempts = fmt.Sprintf(", %d attempts", r.Attempts)
		}
		fmt.Fprintf(&b, "%s: %s (%d of %d%s)\n", r.Code, d.name(r.Test), d.done, d.total, attempts)
	}
	if failed && r.Missing != "" {
		d.missing[r.Missing]++
	}
	if d.results != "off" && d.output != "off" {
		d.explain(&b, r)
	}
	d.print(b.String())
}

// explain writes what there is to say of a result: the output if it was asked
// for, the warnings, why it failed, and how to run it again.
func (d *display) explain(b *strings.Builder, r *Result) {
	failed, file := r.Code.Failed(), d.runner.Rel(r.Test.Path)
	if r.Output != "" && (d.output == "all" || d.output == "failed" && failed) {
		const stars = "********************"
		heading := "RESULTS"
		if failed {
			heading = "FAILED"
		}
		fmt.Fprintf(b, "%s TEST '%s' %s %s\n%s%s\n", stars, d.name(r.Test), heading, stars, r.Output, stars)
	}
	for _, w := range r.Warnings {
		w.Message = "warning: " + w.Message
		fmt.Fprintln(b, w.At(file))
	}
	if !failed && d.output != "all" || d.output == "" && d.missing[r.Missing] > 1 {
		return
	}
	function := d.runner.Function
	for _, f := range r.Failures {
		fmt.Fprintln(b, f.At(file))
		function = cmp.Or(function, f.Function)
	}
	if failed {
		// In a build tree, the path that finds the config is not that of the source.
		args := append([]string{d.runner.Rel(filepath.Join(r.Test.Suite.dir, r.Test.Name))}, d.rerun...)
		if strings.HasPrefix(args[0], "-") {
			args[0] = "./" + args[0]
		}
		if function != "" {
			args = append(args, "--function", function)
		}
		fmt.Fprintf(b, "  rerun: %s %s\n\n", d.program, shell.Join(args))
	}
}

// print writes text above the progress bar.
func (d *display) print(text string) {
	const width, interval = 30, 50 * time.Millisecond
	if text == "" && (!d.bar || time.Since(d.drawn) < interval && d.done < d.total) {
		return
	}
	if !d.drawn.IsZero() {
		text, d.drawn = "\r\x1b[K"+text, time.Time{}
	}
	if d.bar && d.done < d.total {
		text += fmt.Sprintf("[%-*s] %d/%d", width, strings.Repeat("=", d.done*width/d.total), d.done, d.total)
		if d.drawn = time.Now(); d.failed > 0 {
			text += fmt.Sprintf(", %d failed", d.failed)
		}
	}
	fmt.Fprint(d.out, text)
}

// verdicts are the codes in the summary's order, with their labels.
var verdicts = [...]struct {
	code  Code
	label string
}{
	{Excluded, "Excluded"}, {Skipped, "Skipped"}, {Unsupported, "Unsupported"}, {Pass, "Passed"},
	{FlakyPass, "Passed With Retry"}, {XFail, "Expectedly Failed"}, {Unresolved, "Unresolved"},
	{Timeout, "Timed Out"}, {Fail, "Failed"}, {XPass, "Unexpectedly Passed"},
}

func (d *display) summary(results []*Result, elapsed time.Duration) {
	var b, counts strings.Builder
	byCode, width := map[Code][]*Result{}, 0
	for _, r := range results {
		byCode[r.Code] = append(byCode[r.Code], r)
	}
	for _, v := range verdicts {
		if byCode[v.code] != nil && (!d.terse || v.code.Failed()) {
			width = max(width, len(v.label))
		}
	}
	for _, v := range verdicts {
		group := byCode[v.code]
		if group != nil && (v.code.Failed() || slices.Contains(d.listed, v.code)) {
			fmt.Fprintf(&b, "********************\n%s Tests (%d):\n", v.label, len(group))
			d.list(&b, group)
		}
		if group != nil && (!d.terse || v.code.Failed()) {
			fmt.Fprintf(&counts, "  %-*s: %d (%.2f%%)\n", width, v.label, len(group), 100*float64(len(group))/float64(len(results)))
		}
	}
	if d.times {
		d.slowest(&b, executed(results))
	}
	if !d.terse {
		fmt.Fprintf(&b, "\nTesting Time: %.2fs\n", elapsed.Seconds())
	}
	fmt.Fprintf(&b, "\nTotal Discovered Tests: %d\n%s", len(results), &counts)
	for _, o := range d.runner.Observers {
		for _, line := range o.Summary() {
			fmt.Fprintln(&b, line)
		}
	}
	d.bar = false
	d.print(b.String())
}

// list names tests, and puts those that lack the same program together.
func (d *display) list(b *strings.Builder, results []*Result) {
	slices.SortStableFunc(results, func(a, b *Result) int { return cmp.Compare(a.Missing, b.Missing) })
	for i, r := range results {
		if r.Missing == "" || !r.Code.Failed() {
			fmt.Fprintf(b, "  %s\n", d.name(r.Test))
			continue
		}
		if i == 0 || results[i-1].Missing != r.Missing {
			advice := "--path adds a folder to search"
			if d.runner.Compiler[r.Missing] != nil {
				advice += ", and --builtin-compiler runs assay's own"
			}
			fmt.Fprintf(b, "  %d for want of %s (%s):\n", d.missing[r.Missing], r.Missing, advice)
		}
		fmt.Fprintf(b, "    %s\n", d.name(r.Test))
	}
}

func (d *display) slowest(b *strings.Builder, results []*Result) {
	slices.SortStableFunc(results, func(a, b *Result) int { return cmp.Compare(b.Elapsed, a.Elapsed) })
	b.WriteString("Slowest Tests:\n")
	for _, r := range results[:min(len(results), 20)] {
		fmt.Fprintf(b, "%9.4fs: %s\n", r.Elapsed.Seconds(), d.name(r.Test))
	}
}

// describe answers --show-suites, --show-tests and --show-used-features.
func (c *commandLine) describe(w io.Writer, tests []*Test) {
	var b strings.Builder
	if c.showSuites {
		b.WriteString("-- Test Suites --\n")
		for _, group := range bySuite(tests, func(t *Test) *Test { return t }) {
			suite := group[0].Suite
			config := suite.configs["."]
			fmt.Fprintf(&b, "  %s - %d tests\n    Source Root: %s\n    Exec Root  : %s\n    Available Features: %s\n    Available Substitutions:\n",
				suite.Name, len(group), suite.SourceRoot, cmp.Or(suite.ExecRoot, suite.SourceRoot), strings.Join(config.Features, " "))
			for _, s := range config.substitutions {
				fmt.Fprintf(&b, "      %s => %s\n", s.Pattern, s.Replacement)
			}
		}
	}
	if c.showTests {
		b.WriteString("-- Available Tests --\n")
		for _, t := range tests {
			fmt.Fprintf(&b, "  %s\n", t.FullName())
		}
	}
	if c.showFeatures {
		fmt.Fprintln(&b, strings.Join(usedFeatures(tests), " "))
	}
	fmt.Fprint(w, b.String())
}

func usedFeatures(tests []*Test) []string {
	used := map[string]bool{}
	for _, t := range tests {
		data, _ := t.read() // a test that cannot be read or parsed mentions none
		if parsed, _ := script.Parse(data); parsed != nil {
			for _, c := range slices.Concat(parsed.XFail, parsed.Requires, parsed.Unsupported) {
				for _, name := range script.Features(c.Text) {
					used[name] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(used))
}

// bySuite splits a list into its suites, keeping its order.
func bySuite[T any](list []T, test func(T) *Test) (groups [][]T) {
	index := map[*Suite]int{}
	for _, item := range list {
		i, seen := index[test(item).Suite]
		if !seen {
			i, index[test(item).Suite], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}
