package lit

import (
	"fmt"
	"time"
)

// Code is a test's verdict, in lit's spelling.
type Code string

// The verdicts.
const (
	Excluded    Code = "EXCLUDED" // not selected
	Skipped     Code = "SKIPPED"  // selected, but the run ended first
	Unsupported Code = "UNSUPPORTED"
	Pass        Code = "PASS"
	FlakyPass   Code = "FLAKYPASS"
	XFail       Code = "XFAIL"
	Unresolved  Code = "UNRESOLVED" // the test or its suite is malformed
	Timeout     Code = "TIMEOUT"
	Fail        Code = "FAIL"
	XPass       Code = "XPASS"
)

// Failed reports whether the verdict fails the run.
func (c Code) Failed() bool { return c == Unresolved || c == Timeout || c == Fail || c == XPass }

// Result is what came of a test.
type Result struct {
	Test     *Test
	Code     Code
	Failures []Finding // why it failed, or why it is unsupported
	Warnings []Finding // printed whatever the verdict
	Output   string    // each command and what it printed; for a pass, only under KeepOutput
	Missing  string    // the program that could not be found, if that is why it failed
	Opaque   bool      // bash ran the script, so watchers saw only bash
	Attempts int
	Start    time.Time
	Elapsed  time.Duration

	worker int
}

// Finding is a message about a test.
type Finding struct {
	Line     int    // in the test's file; 0 for the whole file
	Message  string // one line, then any details
	Function string // if set, the command that reruns the test runs this function alone
	Excused  bool   // a warning that would be a failure in a native suite
}

// Fail fails the test, if it had not failed, and says why.
func (r *Result) Fail(f Finding) {
	if !r.Code.Failed() {
		r.Code = Fail
	}
	r.Failures = append(r.Failures, f)
}

// Warn adds a message that does not change the verdict.
func (r *Result) Warn(f Finding) { r.Warnings = append(r.Warnings, f) }

// Excuse adds a failure as a warning, for a suite that must get LLVM's lit's verdicts.
func (r *Result) Excuse(f Finding) {
	f.Excused = true
	r.Warn(f)
}

// At returns the message after its place in the given file.
func (f Finding) At(file string) string {
	if f.Line == 0 {
		return file + ": " + f.Message
	}
	return fmt.Sprintf("%s:%d: %s", file, f.Line, f.Message)
}

func (r *Result) end(code Code, line int, format string, args ...any) {
	r.Code, r.Failures = code, append(r.Failures, Finding{Line: line, Message: fmt.Sprintf(format, args...)})
}
