// Package lint finds checks that check nothing: misspelt directives, prefixes
// that no RUN line uses, and patterns that say less than they seem to.
package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/text"
)

// Severity says how sure a finding is.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // the line is dead
	Warning Severity = "warning" // it is alive, but probably not as meant
)

// The rules. Those up to Malformed give errors.
const (
	MisspeltDirective = "misspelt-directive"
	MissingColon      = "missing-colon"
	SpaceBeforeColon  = "space-before-colon"
	WrongSeparator    = "wrong-separator"
	WrongCase         = "wrong-case"
	UnusedPrefix      = "unused-prefix"
	NoFileCheck       = "no-filecheck"
	MisspeltRun       = "misspelt-run"
	Malformed         = "malformed"

	RedefinedVariable = "redefined-variable"
	UnusedVariable    = "unused-variable"
	AmbiguousLabel    = "ambiguous-label"
	OpenNumber        = "open-number"
	VacuousNot        = "vacuous-not"
)

// Finding is a fault at a place in a test. Lines and byte columns count from 1.
type Finding struct {
	Line     int      `json:"line"`
	Column   int      `json:"column"`
	Severity Severity `json:"severity"`
	Rule     string   `json:"rule"`
	Message  string   `json:"message"`
	Fix      *Edit    `json:"fix,omitempty"` // if only one mend is plausible
}

// Edit replaces text at a finding's place.
type Edit struct {
	Old string `json:"old"`
	New string `json:"new"`
}

func (f Finding) String() string {
	return fmt.Sprintf("%d:%d: %s: %s [%s]", f.Line, f.Column, f.Severity, f.Message, f.Rule)
}

// Options are the settings of [Check].
type Options struct {
	// ErrorsOnly leaves out the rules that must parse every pattern: the warnings, and Malformed.
	ErrorsOnly bool
	// Expand returns the RUN lines with the suite's own substitutions made, or
	// nil. It is called only if one of those could hide a call of FileCheck.
	Expand func() []string
	// Shared says that other tests use the file's checks, so that it needs no RUN line.
	Shared bool
}

type linter struct {
	source   string
	lines    []string // without their ends
	runs     runs
	live     []bool // by line, from 0: it has a directive of a prefix in use, or a comment directive
	findings []Finding
}

// Check returns the findings of a test file, in order.
func Check(source string, opts Options) []Finding {
	l := linter{source: source, lines: strings.Split(source, "\n")}
	for i, line := range l.lines {
		l.lines[i] = text.TrimEOL(line)
	}
	if len(l.lines) == 1 && strings.Contains(l.lines[0], "\r") {
		l.report(Error, Malformed, 0, 0, nil, "lines end in a carriage return alone, so lit sees one line; use LF or CRLF")
		return l.findings
	}
	l.readRuns(opts)
	l.checkSpelling()
	if !opts.ErrorsOnly {
		l.checkPatterns()
	}
	slices.SortStableFunc(l.findings, func(a, b Finding) int {
		return cmp.Or(a.Line-b.Line, a.Column-b.Column, strings.Compare(a.Rule, b.Rule))
	})
	same := func(a, b Finding) bool { return a.Line == b.Line && a.Column == b.Column && a.Rule == b.Rule }
	return l.unsilenced(slices.CompactFunc(l.findings, same))
}

// report takes a line and an offset in it, both from 0.
func (l *linter) report(severity Severity, rule string, line, offset int, fix *Edit, format string, args ...any) {
	l.findings = append(l.findings, Finding{line + 1, offset + 1, severity, rule, fmt.Sprintf(format, args...), fix})
}

// unsilenced drops what "lint-ignore: RULE" on the line before, or
// "lint-ignore-file: RULE" anywhere, asks not to hear.
func (l *linter) unsilenced(findings []Finding) []Finding {
	if len(findings) == 0 {
		return nil
	}
	rules := func(line, keyword string) []string {
		_, list, _ := strings.Cut(line, keyword)
		return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' || r == '\t' })
	}
	everywhere := map[string]bool{}
	for _, line := range l.lines {
		for _, rule := range rules(line, "lint-ignore-file:") {
			everywhere[rule] = true
		}
	}
	return slices.DeleteFunc(findings, func(f Finding) bool {
		return everywhere[f.Rule] || f.Line > 1 && slices.Contains(rules(l.lines[f.Line-2], "lint-ignore:"), f.Rule)
	})
}

// Fix applies the edits of findings, which [Check] made of the same source.
func Fix(source string, findings []Finding) string {
	lines := strings.SplitAfter(source, "\n")
	for _, f := range slices.Backward(findings) {
		if f.Fix == nil {
			continue
		}
		line := lines[f.Line-1]
		if rest, ok := strings.CutPrefix(line[f.Column-1:], f.Fix.Old); ok {
			lines[f.Line-1] = line[:f.Column-1] + f.Fix.New + rest
		}
	}
	return strings.Join(lines, "")
}
