// Package filecheck matches text against CHECK lines, with the verdicts of
// LLVM 22's FileCheck.
//
// [Compile] reads the checks once, and [Checks.Match] runs them over any number
// of inputs, from any number of goroutines. [Main] is the FileCheck command.
package filecheck

import (
	"context"
	"errors"

	"github.com/assay/assay/filecheck/internal/match"
	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
)

// Options are FileCheck's options. The zero value gives its defaults.
type Options struct {
	Prefixes            []string // of checks; CHECK if there are none
	CommentPrefixes     []string // COM and RUN if there are none
	ImplicitCheckNot    []string // patterns that must not occur between any two matches
	Defines             []string // as after -D: "NAME=text" or "#NAME=expression"
	StrictWhitespace    bool     // runs of spaces and tabs must match exactly
	MatchFullLines      bool     // a match must cover its whole line
	IgnoreCase          bool
	EnableVarScope      bool // each CHECK-LABEL forgets the variables that lack a "$"
	AllowEmpty          bool // the input may be empty
	AllowUnusedPrefixes bool
	AllowDAGOverlap     bool // matches of one CHECK-DAG group may overlap
}

// ErrEmptyInput is the result of matching no text at all without [Options.AllowEmpty].
var ErrEmptyInput = errors.New("the input is empty")

// Checks is a compiled check file. It is safe for concurrent use.
type Checks struct{ program *syntax.Program }

// Compile reads the directives in checks; name is the file's name in messages.
// The error is a [*SyntaxError].
func Compile(name, checks string, opts Options) (*Checks, error) {
	file := syntax.Source{Name: name, Text: text.Canonical([]byte(checks), opts.StrictWhitespace)}
	program, err := syntax.Parse(file, syntax.Options(opts))
	if err == nil && len(program.Ignored) > 0 {
		err = program.Ignored[0]
	}
	if err != nil {
		return nil, newSyntaxError(err)
	}
	return &Checks{program}, nil
}

// Match runs the checks over an input. The error is nil, [ErrEmptyInput] or [Failures].
func (c *Checks) Match(input string) error { return c.MatchContext(context.Background(), input) }

// MatchContext is [Checks.Match], but stops with the context's error when that ends.
func (c *Checks) MatchContext(ctx context.Context, input string) error {
	if input == "" && !c.program.AllowEmpty {
		return ErrEmptyInput
	}
	m := match.NewMatcher(c.program, text.Canonical([]byte(input), c.program.StrictWhitespace))
	events := m.Run(ctx, match.Failures)
	if err := ctx.Err(); err != nil {
		return err
	}
	if len(events) == 0 {
		return nil
	}
	return explainAll(m, "input", events)
}

// Match compiles checks with the default options, and runs them over input.
func Match(checks, input string) error {
	c, err := Compile("checks", checks, Options{})
	if err != nil {
		return err
	}
	return c.Match(input)
}
