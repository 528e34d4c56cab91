package lit

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/assay/assay/lit/internal/excerpt"
	"github.com/assay/assay/lit/internal/script"
)

// MaxTestSize is the size in bytes of the largest test file.
const MaxTestSize = 256 << 20

var errTooLarge = errors.New("the test is larger than 256 MiB")

// Test is a file with RUN lines.
type Test struct {
	Runner *Runner
	Suite  *Suite
	Config *Config
	Name   string // its path in the suite, with slashes
	Path   string // absolute

	// While it runs:

	Source         []byte // the text that runs; under Function, other functions are blank lines
	SourcePath     string // what %s is: Path, or a copy that holds Source
	ExpectedToFail bool

	xfail, xfailNot, excludeXFail bool    // from the command line
	urgency                       float64 // the most urgent run first
}

func (r *Runner) newTest(suite *Suite, config *Config, rel string) *Test {
	return &Test{Runner: r, Suite: suite, Config: config, Name: filepath.ToSlash(rel), Path: filepath.Join(suite.SourceRoot, rel)}
}

// FullName is the name that reports use: "suite :: path".
func (t *Test) FullName() string { return t.Suite.Name + " :: " + t.Name }

func (t *Test) read() ([]byte, error) {
	f, err := openForReading(t.Path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("the test is not a regular file")
	case info.Size() > MaxTestSize:
		return nil, errTooLarge
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(f)
	return data.Bytes(), err
}

// openForReading does not wait for a writer if the file is a named pipe.
func openForReading(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (t *Test) hasFunction(name string) bool {
	data, err := t.read()
	return err == nil && excerpt.Function(data, name) != nil
}

// Run runs the test under the runner's observers. Many tests may run at once.
func (t *Test) Run(ctx context.Context) *Result {
	return t.RunAgain(ctx, nil, t.Runner.Observers...)
}

// RunAgain runs the test under the given observers alone; a [Watcher] may call
// it from Finish. If source is not nil, it runs in place of the file's text:
// %s is then a copy that holds it, and the file is left as it is.
func (t *Test) RunAgain(ctx context.Context, source []byte, observers ...Observer) *Result {
	run := &testRun{Test: *t, observers: observers}
	result := &Result{Test: t, Code: Pass, Start: time.Now()}
	run.nested = t.Source != nil
	if err := run.run(ctx, source, result); err != nil {
		line := 0
		if fault, ok := errors.AsType[*script.Error](err); ok {
			line = fault.Line
		}
		result.end(Unresolved, line, "%v", err)
	}
	if run.scratch != "" && !result.Code.Failed() && !t.Runner.KeepOutput {
		_ = os.RemoveAll(run.scratch) // what is left is pruned by a later run
	}
	result.Test, result.Elapsed = t, time.Since(result.Start)
	return result
}

// testRun is one run of a test, with its own copy of the Test for watchers to see.
type testRun struct {
	Test
	observers []Observer
	nested    bool   // a watcher of another run of this test started it
	scratch   string // its temporary folder, once it has one
	tempPath  string // %t, once it is used
}

// run fills in the result, or returns why the test is unresolved.
func (t *testRun) run(ctx context.Context, source []byte, result *Result) error {
	if t.Config.unsupported {
		result.end(Unsupported, 0, "its folder's config says that it is unsupported")
		return nil
	}
	if format := t.Config.foreignFormat; format != "" {
		return fmt.Errorf("the suite's test format is %s, and only lit.formats.ShTest can be run", format)
	}
	if err := t.load(source); err != nil {
		return err
	}
	if !t.Config.Python && bytes.IndexByte(t.Source, '\n') < 0 && bytes.Contains(bytes.TrimSpace(t.Source), []byte("\r")) {
		return errors.New("the test's lines end in CR alone; save it with LF or CRLF")
	}
	parsed, err := script.Parse(t.Source)
	if err != nil && (len(t.Config.preamble) == 0 || !errors.Is(err, script.ErrNoRunLine)) {
		return err
	}
	if why := t.whyUnsupported(parsed); why.Message != "" {
		result.Code, result.Failures = Unsupported, []Finding{why}
		return nil
	}
	xfail := script.First(parsed.XFail, t.Config.Features, true)
	t.ExpectedToFail = (xfail != nil || t.xfail) && !t.xfailNot
	if t.ExpectedToFail && t.excludeXFail {
		result.Code = Excluded
		return nil
	}
	if !t.Runner.NoExecute {
		if err := t.attempts(ctx, parsed, result); err != nil {
			return err
		}
	}
	switch {
	case t.ExpectedToFail && result.Code == Fail:
		result.Code = XFail
	case t.ExpectedToFail && result.Code == Pass:
		result.end(XPass, cmp.Or(xfail, &script.Condition{}).Line, "the test passed, but is expected to fail")
	}
	return nil
}

// load sets Source and SourcePath.
func (t *testRun) load(source []byte) (err error) {
	t.Source, t.SourcePath = source, t.Path
	if source == nil {
		if t.Source, err = t.read(); err != nil || t.Runner.Function == "" {
			return err
		}
	}
	if name := t.Runner.Function; name != "" {
		if t.Source = excerpt.Function(t.Source, name); t.Source == nil {
			return fmt.Errorf("the test has no function named %s", name)
		}
	}
	dir, err := t.scratchDir()
	if err != nil {
		return err
	}
	t.SourcePath = filepath.Join(dir, filepath.Base(t.Path))
	return os.WriteFile(t.SourcePath, t.Source, 0o666)
}

func (t *testRun) whyUnsupported(s *script.Script) Finding {
	features := t.Config.Features
	if c := script.First(s.Requires, features, false); c != nil {
		return Finding{Line: c.Line, Message: "the test requires " + c.Text}
	}
	if c := script.First(s.Unsupported, features, true); c != nil {
		return Finding{Line: c.Line, Message: "the test does not support " + c.Text}
	}
	if limit := t.Config.limitTo; len(limit) > 0 {
		others := slices.DeleteFunc(slices.Clone(features), func(f string) bool { return slices.Contains(limit, f) })
		if script.First(s.Requires, others, false) == nil {
			return Finding{Message: "the suite is limited to tests that require " + strings.Join(limit, " or ")}
		}
	}
	return Finding{}
}

// attempts runs the script until it passes or the retries are spent.
func (t *testRun) attempts(ctx context.Context, parsed *script.Script, result *Result) error {
	lines, err := t.expand(parsed)
	if err != nil {
		return err
	}
	if turns := t.Config.turns; turns != nil && !t.nested {
		turns <- struct{}{}
		defer func() { <-turns }()
	}
	retries := parsed.Retries
	if retries < 0 {
		retries = t.Config.retries
	}
	for attempt := 1; ; attempt++ {
		*result = Result{Test: &t.Test, Code: Pass, Start: result.Start, Attempts: attempt}
		a := attemptRun{testRun: t, result: result, watchers: watch(&t.Test, t.observers)}
		if err := a.execute(ctx, lines); err != nil {
			return err
		}
		if result.Code == Fail && attempt <= retries {
			continue
		}
		if result.Code == Pass && attempt > 1 {
			result.Code = FlakyPass
		}
		a.finish(ctx)
		return nil
	}
}
