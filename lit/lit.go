// Package lit finds and runs tests that are driven by RUN lines, as LLVM's lit does.
//
// [Main] is the command. For other uses, make a [Runner], let it
// [Runner.Discover] tests, and [Test.Run] each. An [Observer] sees the commands
// that tests run, and may fail a test for reasons of its own.
package lit

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/assay/assay/lit/internal/pyconfig"
	"github.com/assay/assay/tool"
)

// Options are the settings of a run. Where one has a counterpart in a suite's
// config, a value that is set here wins.
type Options struct {
	Dir     string    // relative paths start here; empty means the process's own
	Environ []string  // what tests inherit; a Python config passes on only part
	Stderr  io.Writer // for warnings, and what a config prints; nil drops them

	// Tools run in-process when a RUN line names them without a path.
	Tools map[string]tool.Func
	// Compiler holds more tools, which serve only under BuiltinCompiler.
	Compiler map[string]tool.Func
	// Executable is a program that acts as each tool when called by its name.
	// Bash scripts and Isolate need it to reach the tools.
	Executable string
	Observers  []Observer

	BuiltinCompiler  bool // let Compiler stand in for the programs of those names
	BuiltinFileCheck bool // run Tools["FileCheck"] for any path that ends in FileCheck
	Isolate          bool // run the tools as child processes
	Strict           bool // let what observers find fail a suite that has a Python config too

	ConfigPrefix string            // "lit" if empty
	Params       map[string]string // for Python configs
	Path         []string          // folders to search before PATH
	Timeout      time.Duration     // for each test
	Retries      int               // for tests whose file and config name no number
	Function     string            // run only this function of each test, with its checks
	Numerics     Numerics
	Lint         Lint
	Compilers    []string // more programs whose input and output are IR

	NoExecute  bool   // read the tests, and let them pass
	Coverage   bool   // give each test an LLVM_PROFILE_FILE
	KeepOutput bool   // keep the Output and the %t files of tests that pass
	Quiet      bool   // drop warnings and notes
	CacheDir   string // for %t and timings; "assay" in the user's cache folder if empty
}

// Runner finds tests, and holds what they share while they run.
type Runner struct {
	Options

	python   *pyconfig.Interpreter
	suites   map[string]*Suite        // by a folder at or below their config; nil if it has none
	groups   map[string]chan struct{} // parallelism groups, by name
	scratch  scratch
	links    func() (string, error)
	warnings sync.Mutex
}

// NewRunner returns a runner, which the caller must close.
func NewRunner(opts Options) (*Runner, error) {
	var err error
	if opts.Dir, err = filepath.Abs(opts.Dir); err != nil {
		return nil, err
	}
	opts.ConfigPrefix = cmp.Or(opts.ConfigPrefix, "lit")
	if opts.Stderr == nil {
		opts.Stderr = io.Discard
	}
	r := &Runner{Options: opts, suites: map[string]*Suite{}, groups: map[string]chan struct{}{}}
	if r.CacheDir == "" {
		r.CacheDir = r.defaultCacheDir()
	}
	r.links = sync.OnceValues(r.makeLinks)
	return r, nil
}

// Close ends the Python process, if any, and removes the temporary files of tests that passed.
func (r *Runner) Close() {
	if r.python != nil {
		r.python.Close()
	}
	r.scratch.clean()
}

func (r *Runner) getenv(name string) string { return (&tool.Env{Environ: r.Environ}).Getenv(name) }

func (r *Runner) abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(r.Dir, path)
}

// Rel returns a path as messages show it: relative, if it is under the run's directory.
func (r *Runner) Rel(path string) string {
	if rel, err := filepath.Rel(r.Dir, path); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return path
}

func (r *Runner) warn(message string) {
	if !r.Quiet {
		r.warnings.Lock()
		defer r.warnings.Unlock()
		_, _ = io.WriteString(r.Stderr, "lit: warning: "+message+"\n") // nowhere left to report it
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
