package lit

import (
	"context"

	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/tool"
)

// An Observer adds checks of its own to a run. Watch is called from many goroutines at once.
//
// An observer that has a method Flags(*tool.Flags) may declare options of the command with it.
type Observer interface {
	// Watch is called before each attempt at a test that is going to run. It
	// returns nil if it has no interest in that test.
	Watch(t *Test) Watcher
	// Summary returns lines for the end of the run.
	Summary() []string
}

type flagObserver interface{ Flags(*tool.Flags) }

// A Watcher follows one attempt at a test. Its methods are called one at a time.
type Watcher interface {
	// Want is told of each command before its pipeline starts, and says whether
	// Ran should get it. It may set or wrap the command's Run.
	Want(c *shell.Command) bool
	// Ran gets each wanted command, in order, with its streams and status, as soon
	// as its pipeline has ended: the files that it read and wrote are still there.
	Ran(c *shell.Command)
	// Finish is called after the last attempt, unless time ran out. The result's
	// Code is Pass, FlakyPass or Fail; XFAIL is applied afterwards.
	Finish(ctx context.Context, r *Result)
}

// Numerics says whether to check that compilers keep what programs compute.
// lit only carries the setting to its observers.
type Numerics string

// The settings of [Numerics].
const (
	NumericsUnset  Numerics = ""
	NumericsOff    Numerics = "off"
	NumericsOn     Numerics = "on"
	NumericsStrict Numerics = "strict" // what cannot be checked fails too
)

// watchers are the watchers of one attempt.
type watchers struct {
	all    []Watcher
	wanted map[*shell.Command][]Watcher
}

func watch(t *Test, observers []Observer) *watchers {
	w := &watchers{}
	for _, o := range observers {
		if watcher := o.Watch(t); watcher != nil {
			w.all = append(w.all, watcher)
		}
	}
	return w
}

func (w *watchers) want(c *shell.Command) bool {
	for _, watcher := range w.all {
		if watcher.Want(c) {
			if w.wanted == nil {
				w.wanted = map[*shell.Command][]Watcher{}
			}
			w.wanted[c] = append(w.wanted[c], watcher)
		}
	}
	return w.wanted[c] != nil
}

func (w *watchers) ran(c *shell.Command) {
	for _, watcher := range w.wanted[c] {
		watcher.Ran(c)
	}
	delete(w.wanted, c)
}
