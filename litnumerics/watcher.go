package litnumerics

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/lit"
	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/numerics"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/tool"
)

// watcher follows one test.
type watcher struct {
	*Observer
	test  *lit.Test
	asked bool // the check is on by a flag or a config, and not just by default

	firstTool   string
	sawCompiler bool
	recordings  []recording

	// Tools of one pipeline run at once.
	mu       sync.Mutex
	seen     map[*shell.Command]bool // the commands whose passes were watched from inside
	hints    map[string]numerics.Hint
	findings []finding
	faults   []lit.Finding
	saved    int
}

// finding is a result, as far as lit needs it once the programs are gone.
type finding struct {
	outcome numerics.Outcome
	reason  string
	lit.Finding
}

// Want implements [lit.Watcher].
func (w *watcher) Want(c *shell.Command) bool {
	inv := invocationOf(c)
	w.firstTool = cmp.Or(w.firstTool, inv.name)
	if !inv.isCompiler(w.test.Config.Compilers) {
		return false
	}
	w.sawCompiler = true
	switch {
	case c.Negated || !w.asked && !inv.isOurs():
		return false
	case !c.InProcess() || inv.translates():
		return true
	}
	run := c.Run
	c.Run = func(ctx context.Context, env *tool.Env) int { return run(passes.Observe(ctx, w.inside(ctx, c)), env) }
	// A Go program's own compiler may not be built on our passes.
	return w.asked && inv.name != "assay opt" && w.test.Runner.Compiler[inv.name] == nil
}

// inside returns an observer that checks each pipeline that a command runs.
func (w *watcher) inside(ctx context.Context, c *shell.Command) *passes.Observer {
	return &passes.Observer{Pipeline: func(m *passes.Manager, steps []passes.Step, module *ir.Op) func() error {
		if c.Wanted {
			w.markSeen(c)
		}
		if len(steps) == 0 {
			return nil
		}
		opts, before := w.options(module), numerics.Record(m, steps, module)
		return func() error {
			w.record(c.Line, before.Compare(ctx, module, opts)...)
			return nil
		}
	}}
}

func (w *watcher) markSeen(c *shell.Command) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.seen == nil {
		w.seen = map[*shell.Command]bool{}
	}
	w.seen[c] = true
}

// options returns how to check a module. A tool further down a pipeline is
// given no comments, so the hints that the test's own text gave are kept for it.
func (w *watcher) options(module *ir.Op) numerics.Options {
	opts := w.Options
	opts.MayChangeResults = true
	if !bytes.Contains(w.test.Source, []byte("numerics:")) {
		return opts
	}
	hints, err := numerics.ReadHints(module)
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, d := range ir.Diagnostics(err) {
		line, _ := d.Loc.Source.Position(d.Loc.Offset)
		w.faults = append(w.faults, lit.Finding{Line: line, Message: d.Message})
	}
	if functions := module.Functions(); len(functions) > 0 && !w.isTest(functions[0].Loc) && hints == nil {
		hints = maps.Clone(w.hints)
	} else if w.hints == nil {
		w.hints = maps.Clone(hints)
	} else {
		maps.Copy(w.hints, hints)
	}
	opts.Hints = hints
	return opts
}

func (w *watcher) isTest(at ir.Loc) bool {
	return at.Source != nil && bytes.Equal(at.Source.Text, w.test.Source)
}

// record keeps the results of the RUN line on the given line.
func (w *watcher) record(runLine int, results ...numerics.Result) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, r := range results {
		f := finding{outcome: r.Outcome, reason: r.Reason}
		if r.Outcome == numerics.Differs || r.Outcome == numerics.Unchecked && (w.Verbose || w.strict()) {
			f.Finding = w.place(r, runLine)
		}
		if r.Outcome == numerics.Differs && w.ReproDir != "" {
			f.Message += w.save(r)
		}
		w.findings = append(w.findings, f)
	}
}

func (w *watcher) strict() bool { return w.test.Config.Numerics == lit.NumericsStrict }

// place puts a result at its function in the test's text, or else at the RUN line.
func (w *watcher) place(r numerics.Result, runLine int) lit.Finding {
	f := lit.Finding{Line: runLine, Message: r.String()}
	if r.Function == "" {
		f.Message = strings.TrimSuffix(fmt.Sprintf("numerics are unchecked: %s (%s)", r.Reason, r.Detail), " ()")
	} else if w.isTest(r.Loc) {
		f.Line, f.Function = r.Line(), r.Function
	} else if at := definitionOf(w.test.Source, r.Function); at >= 0 {
		f.Line, f.Function = 1+bytes.Count(w.test.Source[:at], []byte("\n")), r.Function
	}
	return f
}

// definitionOf returns the offset of the first line that defines a function, or -1.
func definitionOf(text []byte, function string) int {
	at := 0
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte("func.func ")) && bytes.Contains(line, []byte("@"+function+"(")) {
			return at
		}
		at += len(line)
	}
	return -1
}

// save writes a difference's programs and inputs, and returns a line that says so.
func (w *watcher) save(r numerics.Result) string {
	w.saved++
	dir := filepath.Join(w.ReproDir, filepath.FromSlash(w.test.Name), strconv.Itoa(w.saved)+"-"+r.FolderName())
	if err := r.Difference.Save((&tool.Env{Dir: w.test.Runner.Dir}).Path(dir)); err != nil {
		return "\n  repro     not saved: " + err.Error()
	}
	return "\n  repro     " + dir
}

// Finish implements [lit.Watcher].
func (w *watcher) Finish(ctx context.Context, result *lit.Result) {
	for _, rec := range w.recordings {
		w.compare(ctx, rec)
	}
	if w.asked && result.Opaque {
		w.record(0, unchecked("bash ran the test, and its commands cannot be watched", ""))
	} else if w.asked && !w.sawCompiler {
		w.record(0, unchecked("no compiler that we know: "+cmp.Or(w.firstTool, "none at all"), ""))
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.count(w.findings)
	fail := result.Fail
	if w.test.Config.Python && !w.asked && !w.test.Runner.Strict {
		fail = result.Excuse // such a suite gets lit's verdicts, unless it asks for more
	}
	for _, fault := range w.faults {
		fail(fault)
	}
	for _, f := range w.findings {
		switch unchecked := f.outcome == numerics.Unchecked; {
		case f.outcome == numerics.Differs, unchecked && w.strict() && f.reason != numerics.Exempt:
			fail(f.Finding)
		case unchecked && w.Verbose:
			result.Warn(lit.Finding{Line: f.Line, Message: f.Message}) // a warning with a Function would stop --update-tests
		}
	}
}

func unchecked(reason, detail string) numerics.Result {
	return numerics.Result{Outcome: numerics.Unchecked, Reason: reason, Detail: detail}
}
