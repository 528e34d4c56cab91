package litcheck

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/assay/assay/filecheck/update"
	"github.com/assay/assay/golden"
	"github.com/assay/assay/lit"
	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/tool"
)

// Updater is a [lit.Observer] that rewrites what tests expect: checks, goldens
// and the reference files of diff. It does nothing until one of its fields is
// set, or the run's environment has ASSAY_UPDATE=1.
//
// It reruns a test under the run's other observers, and refuses to touch it if
// they object or a command fails. An edit is written only once the test passes with it.
type Updater struct {
	Update   bool // mend the tests that fail
	Generate bool // write checks for functions that have none
	DryRun   bool // show the edits, and write nothing

	mu       sync.Mutex
	diffs    map[string]string // by file
	refused  int
	unusable []string // updaters of Python configs
}

// Flags declares the options of the lit command that set the fields.
func (u *Updater) Flags(f *tool.Flags) {
	f.BoolVar(&u.Update, "update-tests", u.Update, "mend the checks, goldens and diff references of tests that fail")
	f.BoolVar(&u.Generate, "generate-checks", u.Generate, "write checks for functions that have none")
	f.BoolVar(&u.DryRun, "dry-run", u.DryRun, "show what --update-tests or --generate-checks would change, and write nothing")
}

// Watch implements [lit.Observer].
func (u *Updater) Watch(t *lit.Test) lit.Watcher {
	w := &updateWatcher{Updater: u, test: t, mend: u.Update || golden.UpdateRequestedIn(&tool.Env{Environ: t.Runner.Environ})}
	if !w.mend && !u.Generate {
		return nil
	}
	return w
}

// Summary implements [lit.Observer].
func (u *Updater) Summary() (lines []string) {
	for _, file := range slices.Sorted(maps.Keys(u.diffs)) {
		lines = append(lines, strings.TrimSuffix(u.diffs[file], "\n"))
	}
	switch n := len(u.diffs); {
	case n > 0 && u.DryRun:
		lines = append(lines, "Would update "+count(n, "file")+".")
	case n > 0:
		lines = append(lines, "Updated "+count(n, "file")+".")
	case u.refused == 0 && (u.Update || u.Generate):
		lines = append(lines, "Nothing to update.")
	}
	if u.refused > 0 {
		lines = append(lines, "Refused to update "+count(u.refused, "test")+".")
	}
	if u.unusable != nil {
		lines = append(lines, "The config's own updaters are Python, and were not run: "+strings.Join(u.unusable, ", ")+".")
	}
	return lines
}

type updateWatcher struct {
	*Updater
	test *lit.Test
	mend bool
}

func (w *updateWatcher) Want(c *shell.Command) bool {
	forbidSelfUpdate(c)
	return false
}

// forbidSelfUpdate keeps "assay golden" from writing before the test has been judged.
func forbidSelfUpdate(c *shell.Command) {
	if golden.UpdateRequestedIn(&tool.Env{Environ: c.Environ}) {
		c.Environ = shell.Setenv(c.Environ, golden.UpdateVariable, "0")
	}
}

func (w *updateWatcher) Ran(*shell.Command) {}

func (w *updateWatcher) Finish(ctx context.Context, r *lit.Result) {
	if w.test.ExpectedToFail || r.Code != lit.Fail && !w.Generate {
		return
	}
	edits, err := w.plan(ctx, r.Code == lit.Fail)
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, name := range w.test.Config.Updaters() {
		if r.Code == lit.Fail && !slices.Contains(w.unusable, name) {
			w.unusable = append(w.unusable, name)
		}
	}
	if err == nil {
		err = w.write(edits)
	}
	switch {
	case err != nil:
		w.refused++
		r.Fail(lit.Finding{Message: "not updated: " + err.Error()})
	case len(edits.new) > 0 && !w.DryRun:
		r.Code, r.Failures = lit.Pass, nil
	}
}

// maxTrials bounds the reruns of a test: an edit can change what its commands print.
const maxTrials = 4

// plan returns edits with which the test has passed.
func (w *updateWatcher) plan(ctx context.Context, failed bool) (*edits, error) {
	t := w.test
	dir, err := os.MkdirTemp("", "assay-update-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	e := &edits{old: map[string]string{}, new: map[string]string{}, missing: map[string]bool{}, dir: dir}
	observers := others(t.Runner.Observers)
	for i, o := range observers {
		if counts, ok := o.(interface{ Uncounted() lit.Observer }); ok {
			observers[i] = counts.Uncounted()
		}
	}
	for round := 0; ; round++ {
		trial := &trial{edits: e, parts: map[string]string{}, used: map[string]bool{}}
		var source []byte
		if text, ok := e.new[t.Path]; ok {
			source = []byte(text)
		}
		result := t.RunAgain(ctx, source, append(observers, trial)...)
		if err := objection(result); err != nil {
			return nil, err
		}
		before := maps.Clone(e.new)
		if err := trial.revise(ctx, w.mend, w.Generate && round == 0); err != nil {
			return nil, err
		}
		switch {
		case !maps.Equal(before, e.new) && round < maxTrials:
			observers = nil // they have judged the output already
		case !maps.Equal(before, e.new):
			return nil, errors.New("its output changes on every run")
		case len(e.new) == 0 && failed && !trial.expected:
			return nil, errors.New("it has no check, golden or diff to mend")
		default:
			return e, nil
		}
	}
}

// objection returns why a test is wrong even though all its expectations were waived.
func objection(r *lit.Result) error {
	findings := slices.Concat(r.Failures, slices.DeleteFunc(r.Warnings, func(f lit.Finding) bool { return !f.Excused }))
	switch {
	case r.Opaque:
		return errors.New("bash runs its script, so its commands cannot be seen")
	case len(findings) > 0:
		first, _, _ := strings.Cut(findings[0].Message, "\n")
		return &update.Refusal{Line: findings[0].Line, Reason: first}
	case r.Code != lit.Pass && r.Code != lit.FlakyPass:
		return fmt.Errorf("a second run ended as %s", r.Code)
	}
	return nil
}

// write replaces the files, unless something else has changed one meanwhile.
func (w *updateWatcher) write(e *edits) error {
	paths := slices.Sorted(maps.Keys(e.new))
	for _, path := range paths {
		now, err := os.ReadFile(path)
		if err != nil && (!errors.Is(err, fs.ErrNotExist) || !e.missing[path]) {
			return err
		}
		if string(now) != e.old[path] && string(now) != e.new[path] {
			return fmt.Errorf("%s changed while the test ran", w.test.Runner.Rel(path))
		}
	}
	if w.diffs == nil {
		w.diffs = map[string]string{}
	}
	for _, path := range paths {
		if !w.DryRun {
			if err := tool.ReplaceFile(path, []byte(e.new[path])); err != nil {
				return err
			}
		}
		name := w.test.Runner.Rel(path)
		w.diffs[name] = describeEdit(name, e.old[path], e.new[path])
	}
	return nil
}

func describeEdit(name, before, after string) string {
	if strings.Contains(before+after, "\x00") {
		return fmt.Sprintf("%s: %d bytes, then %d", name, len(before), len(after))
	}
	_, hunks, _ := strings.Cut(string(diff.Diff(name, []byte(before), name, []byte(after))), "\n")
	return hunks
}
