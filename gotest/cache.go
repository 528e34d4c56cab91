package gotest

import (
	"bytes"
	"context"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/assay/assay/lit"
	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/tool"
)

// inputs keeps go test from reusing a pass after something that a suite reads has changed.
//
// The test binary logs the files that it opens or stats and the variables that
// it reads, and go test keys its cache on them. But it misses what a child
// process reads, so the whole module is touched here; and it ignores files outside the
// module, so a run that uses one spoils the log, and is not cached.
type inputs struct {
	log         string // the log's file; empty if go test is not going to cache
	module      string
	pythonSuite bool // a Python config may read anything
	outside     atomic.Bool
	touched     sync.Once
}

func trackInputs() *inputs {
	in := &inputs{}
	if f := flag.Lookup("test.testlogfile"); f != nil {
		in.log = f.Value.String()
	}
	in.module, _ = os.Getwd() // if it fails, every file counts as outside
	for in.module != filepath.Dir(in.module) {
		if _, err := os.Stat(filepath.Join(in.module, "go.mod")); err == nil {
			break
		}
		in.module = filepath.Dir(in.module)
	}
	// Tools get a copy of the environment, which the log does not see.
	for _, kv := range append(os.Environ(), "FILECHECK_OPTS", "ASSAY_UPDATE") {
		if name, _, _ := strings.Cut(kv, "="); name != "_" && name != "OLDPWD" && name != "SHLVL" {
			os.Getenv(name)
		}
	}
	return in
}

func (in *inputs) inModule(path string) bool {
	return strings.HasPrefix(filepath.Clean(path)+string(filepath.Separator), in.module+string(filepath.Separator))
}

func (in *inputs) Summary() []string { return nil }

func (in *inputs) Watch(t *lit.Test) lit.Watcher {
	if in.log == "" {
		return nil
	}
	return children{in, t}
}

// children watches one test for child processes.
type children struct {
	*inputs
	test *lit.Test
}

func (children) Ran(*shell.Command)                  {}
func (children) Finish(context.Context, *lit.Result) {}

func (w children) Want(c *shell.Command) bool {
	if c.InProcess() || w.outside.Load() {
		return false
	}
	if !w.inModule(c.Path) || isScript(c.Path) {
		w.outside.Store(true)
		return false
	}
	w.touched.Do(func() { touch(w.module) })
	for _, arg := range c.Args[1:] {
		_, value, _ := strings.Cut(arg, "=")
		for _, name := range []string{arg, value, strings.TrimPrefix(arg, "-I")} {
			path := filepath.Clean((&tool.Env{Dir: c.Dir}).Path(name))
			if w.inModule(path) || w.test.Runner.IsTemporary(path) {
				continue
			}
			if info, err := os.Stat(path); err == nil && (info.IsDir() || info.Mode().IsRegular()) {
				w.outside.Store(true)
			}
		}
	}
	return false
}

// isScript reports whether a program needs an interpreter, which lies outside the module.
func isScript(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return true
	}
	defer f.Close()
	var start [2]byte
	_, err = f.Read(start[:])
	return err != nil || string(start[:]) == "#!"
}

// touch stats every file at or under a path.
func touch(root string) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		_, _ = os.Stat(path) // for the log's sake alone
		return nil
	})
}

// settle spoils the log if the run used anything outside the module.
func (in *inputs) settle(runner *lit.Runner) {
	if in.log == "" || !in.pythonSuite && !in.outside.Load() && !in.openedOutside(runner) {
		return
	}
	if os.Remove(in.log) != nil {
		// Windows removes no open file, but a log that ends in no newline is refused too.
		_ = os.Truncate(in.log, 32<<20)
	}
}

// openedOutside reads the log for files outside the module that this process opened.
func (in *inputs) openedOutside(runner *lit.Runner) bool {
	os.Getenv(strings.Repeat("_", 8<<10)) // pushes the lines before it out of the log's buffer
	log, err := os.ReadFile(in.log)
	if err != nil || !bytes.HasPrefix(log, []byte("# test log\n")) {
		return true
	}
	for line := range strings.Lines(string(log)) {
		name, opened := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "open ")
		path := filepath.Clean((&tool.Env{Dir: runner.Dir}).Path(name))
		if !opened || in.inModule(path) || runner.IsTemporary(path) || name == in.log {
			continue
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return true
		}
	}
	return false
}
