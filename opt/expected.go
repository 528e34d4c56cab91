package opt

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"github.com/assay/assay/ir"
)

// This file is -verify-diagnostics.

// expectation is a comment such as "expected-error @+1 {{text}}".
type expectation struct {
	severity ir.Severity
	line     int // of the diagnostic; 0 for one that has no place
	at       ir.Loc
	text     string
	isRegexp bool // as in expected-error-re
	pattern  *regexp.Regexp
	met      bool
}

func (e *expectation) matches(message string) bool {
	if e.pattern != nil {
		return e.pattern.MatchString(message)
	}
	return strings.Contains(message, e.text)
}

// unmet returns an error for each diagnostic that a chunk does not expect, and each that it expects in vain.
func unmet(source *ir.Source, start, end int, reports []*ir.Diagnostic) []*ir.Diagnostic {
	expected, faults := expectations(source, start, end)
	byLine := map[int][]*expectation{}
	for _, e := range expected {
		byLine[e.line] = append(byLine[e.line], e)
	}
	for _, report := range reports {
		for _, d := range append([]*ir.Diagnostic{report}, report.Notes...) {
			line := 0
			if d.Loc.Source == source {
				line, _ = source.Position(d.Loc.Offset)
			}
			if fault := meet(d, byLine[line]); fault != nil {
				faults = append(faults, fault)
			}
		}
	}
	for _, e := range expected {
		if !e.met {
			faults = append(faults, e.at.Errorf("expected %v \"%s\" was not produced", e.severity, e.text))
		}
	}
	return faults
}

func meet(d *ir.Diagnostic, candidates []*expectation) *ir.Diagnostic {
	fault := d.Loc.Errorf("unexpected %v: %s", d.Severity, d.Message)
	for _, e := range candidates {
		if !e.matches(d.Message) {
			continue
		}
		if e.severity != d.Severity {
			fault = e.at.Errorf("'%v' diagnostic emitted when expecting a '%v'", d.Severity, e.severity)
		} else if fault = nil; !e.met {
			e.met = true
			break
		}
	}
	return fault
}

func expectations(source *ir.Source, start, end int) (all []*expectation, faults []*ir.Diagnostic) {
	line, _ := source.Position(start)
	lastPlain := line - 1
	var below []*expectation
	for text := range bytes.Lines(source.Text[start:end]) {
		e, where := readExpectation(text, ir.Loc{Source: source, Offset: start})
		if e == nil {
			for _, waiting := range below {
				waiting.line = line
			}
			below, lastPlain = nil, line
		} else {
			offset, err := strconv.Atoi(where)
			switch e.line = line + offset; {
			case where == "above":
				e.line = lastPlain
			case where == "below":
				below = append(below, e)
			case where == "unknown":
				e.line = 0
			case where != "" && err != nil:
				faults = append(faults, e.at.Errorf("expected @+N, @-N, @above, @below or @unknown"))
			}
			if e.isRegexp {
				if e.pattern, err = compilePattern(e.text); err != nil {
					faults = append(faults, e.at.Errorf("invalid regex: %v", err))
				}
			}
			all = append(all, e)
		}
		start, line = start+len(text), line+1
	}
	return all, faults
}

// readExpectation returns the expectation that ends a line, if any, and what follows its @.
func readExpectation(line []byte, at ir.Loc) (e *expectation, where string) {
	const prefix = "expected-"
	if !bytes.Contains(line, []byte(prefix)) {
		return nil, ""
	}
	text, closed := strings.CutSuffix(strings.TrimRight(string(line), " \t\r\n"), "}}")
	for rest, found := text, closed; found; {
		_, rest, found = strings.Cut(rest, prefix)
		head, message, opened := strings.Cut(rest, "{{")
		head, where, _ = strings.Cut(strings.ReplaceAll(head, " ", ""), "@")
		head, isRegexp := strings.CutSuffix(head, "-re")
		for severity := ir.Error; opened && severity <= ir.Note; severity++ {
			if head == severity.String() {
				at.Offset += len(text) - len(rest) - len(prefix)
				return &expectation{severity: severity, at: at, text: message, isRegexp: isRegexp}, where
			}
		}
	}
	return nil, ""
}

// compilePattern reads text in which {{...}} holds regular expressions.
func compilePattern(text string) (*regexp.Regexp, error) {
	var pattern strings.Builder
	for text != "" {
		literal, rest, found := strings.Cut(text, "{{")
		if pattern.WriteString(regexp.QuoteMeta(literal)); !found {
			break
		}
		var inner string
		inner, text, _ = strings.Cut(rest, "}}")
		pattern.WriteString("(" + inner + ")")
	}
	return regexp.Compile(pattern.String())
}
