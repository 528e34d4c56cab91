// Package update mends failing checks with the smallest edit, and writes checks
// for functions that have none. It works on text, and runs nothing.
package update

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/filecheck"
	"github.com/assay/assay/filecheck/internal/match"
	"github.com/assay/assay/filecheck/internal/options"
	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
	"github.com/assay/assay/tool"
)

// Call is one run of FileCheck over a check file.
type Call struct {
	Options filecheck.Options
	Input   string
}

// ReadCall takes what FileCheck would from its command line and input. It also
// returns the path of the check file.
func ReadCall(env *tool.Env) (call Call, checkFile string, err error) {
	cmd, err := options.Parse(env)
	if err != nil {
		return call, "", err
	}
	if cmd.CheckFile == "" || cmd.CheckFile == "-" {
		return call, "", errors.New("FileCheck was given no check file")
	}
	input, err := env.ReadFile(cmd.InputFile)
	return Call{filecheck.Options(cmd.Options), string(input)}, env.Path(cmd.CheckFile), err
}

// Refusal says why the checks were left alone.
type Refusal struct {
	Line   int // of the check file, or 0
	Reason string
}

func (r *Refusal) Error() string {
	if r.Line == 0 {
		return r.Reason
	}
	return fmt.Sprintf("line %d: %s", r.Line, r.Reason)
}

func refuse(d *syntax.Directive, format string, args ...any) *Refusal {
	return &Refusal{int(d.Line), fmt.Sprintf(format, args...)}
}

// maxRounds bounds the passes over a file: one mends labels, the next what is under them.
const maxRounds = 5

// Mend returns checks that all the calls pass, and that differ from the given
// ones as little as it can find. It rewrites words, adds CHECK-NEXT lines and
// reorders lines; it never deletes or weakens a check. The error is a [*Refusal],
// or the context's.
func Mend(ctx context.Context, checks string, calls []Call) (string, error) {
	for round := 0; ; round++ {
		file := newFile(checks)
		var plans []*plan
		var failure *Refusal
		for _, call := range calls {
			p, err := newPlan(ctx, file, call)
			if err != nil {
				return "", err
			}
			if events := p.Run(ctx, match.Failures); len(events) > 0 {
				failure = p.whyNot(&events[0])
				if err := p.mend(events); err != nil {
					return "", err
				}
			}
			plans = append(plans, p)
		}
		if err := ctx.Err(); err != nil || failure == nil {
			return checks, err
		}
		mended, err := file.merge(plans)
		if err != nil {
			return "", err
		}
		if mended == checks || round == maxRounds {
			return "", failure
		}
		checks = mended
	}
}

func parse(checks string, call Call) (*syntax.Program, *syntax.Error) {
	opts := syntax.Options(call.Options)
	return syntax.Parse(syntax.Source{Text: text.Canonical([]byte(checks), opts.StrictWhitespace)}, opts)
}

func malformed(p *syntax.Program, err *syntax.Error) *Refusal {
	r := &Refusal{Reason: strings.TrimPrefix(err.Message, "error: ")}
	if err.Source == &p.File {
		r.Line = p.File.LineNumber(err.Offset)
	}
	return r
}

// keywords are what lit and MLIR's tools obey wherever they stand in a test.
var keywords = [...]string{"RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "DEFINE:", "ALLOW_RETRIES:", "END.", "expected-", "// -----"}

// SameScript reports whether an edit to a test leaves alone its RUN lines and their kin.
func SameScript(before, after string) bool {
	script := func(s string) (lines []string) {
		for line := range strings.Lines(s) {
			if slices.ContainsFunc(keywords[:7], func(k string) bool { return strings.Contains(line, k) }) {
				lines = append(lines, text.TrimEOL(line))
			}
		}
		return lines
	}
	return slices.Equal(script(before), script(after))
}
