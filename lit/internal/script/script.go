// Package script reads the directives of a test file, and expands its RUN lines.
package script

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Script is what a test file asks for.
type Script struct {
	Steps       []Step // RUN, DEFINE and REDEFINE, in order
	XFail       []Condition
	Requires    []Condition
	Unsupported []Condition
	Retries     int // -1 unless the file has ALLOW_RETRIES
}

// Step is a directive with its continuation lines joined.
type Step struct {
	Keyword string
	Line    int // where it starts
	Text    string
}

// Condition is a boolean expression over features.
type Condition struct {
	Line int
	Text string
}

// Error is a fault at a line of a test file; line 0 is the whole file.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return e.Message }

func errorf(line int, format string, args ...any) error {
	return &Error{line, fmt.Sprintf(format, args...)}
}

// ErrNoRunLine comes with a script that is sound, but runs nothing.
var ErrNoRunLine = errors.New("the test has no RUN: line")

// maxDirectives bounds the lines with a keyword.
const maxDirectives = 20_000

// The keywords of steps.
const (
	Run      = "RUN:"
	define   = "DEFINE:"
	redefine = "REDEFINE:"
)

// Parse reads a test file. A keyword counts anywhere on a line, and only the first on each.
func Parse(data []byte) (*Script, error) {
	s := &Script{Retries: -1}
	for i, d := range directives(data) {
		if i == maxDirectives {
			return nil, errorf(d.Line, "the test has more than %d directives", maxDirectives)
		}
		var err error
		switch d.Keyword {
		case "END.":
			if d.Text == "" {
				return s, s.check(data)
			}
		case "XFAIL:":
			s.XFail = addConditions(s.XFail, d)
		case "REQUIRES:":
			s.Requires = addConditions(s.Requires, d)
		case "UNSUPPORTED:":
			s.Unsupported = addConditions(s.Unsupported, d)
		case "ALLOW_RETRIES:":
			if s.Retries >= 0 {
				return nil, errorf(d.Line, "the test has more than one ALLOW_RETRIES line")
			}
			if s.Retries, err = strconv.Atoi(d.Text); err != nil || s.Retries < 0 {
				return nil, errorf(d.Line, "ALLOW_RETRIES needs a number, not %q", d.Text)
			}
		default:
			d.Text = replaceLineNumbers(d.Text, d.Line)
			s.Steps = append(s.Steps, d)
		}
	}
	return s, s.check(data)
}

// directives finds the lines that hold a keyword. A search of the whole file
// for each keyword is far quicker than a look at each line.
func directives(data []byte) []Step {
	type hit struct {
		at      int
		keyword string
	}
	var hits []hit
	for _, keyword := range [...]string{Run, define, redefine, "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "ALLOW_RETRIES:", "END."} {
		for at, count := 0, 0; count <= maxDirectives; count++ {
			i := bytes.Index(data[at:], []byte(keyword))
			if i < 0 {
				break
			}
			hits = append(hits, hit{at + i, keyword})
			rest, _, _ := bytes.Cut(data[at+i:], []byte("\n"))
			at += i + len(rest)
		}
	}
	slices.SortFunc(hits, func(a, b hit) int { return cmp.Compare(a.at, b.at) })
	var found []Step
	line, end := 1, 0
	for _, h := range hits {
		if h.at < end {
			continue
		}
		line += bytes.Count(data[end:h.at], []byte("\n"))
		text, _, _ := bytes.Cut(data[h.at+len(h.keyword):], []byte("\n"))
		end = h.at + len(h.keyword) + len(text)
		found = append(found, Step{h.keyword, line, string(bytes.TrimSpace(text))})
	}
	return found
}

func addConditions(list []Condition, d Step) []Condition {
	for text := range strings.SplitSeq(d.Text, ",") {
		text = strings.TrimSpace(text)
		switch last := len(list) - 1; {
		case text == "":
		case last >= 0 && strings.HasSuffix(list[last].Text, `\`):
			list[last].Text = strings.TrimSuffix(list[last].Text, `\`) + text
		default:
			list = append(list, Condition{d.Line, text})
		}
	}
	return list
}

// check joins continuation lines, and finds what makes the whole file unusable.
func (s *Script) check(data []byte) error {
	if !slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Keyword == Run }) {
		if bytes.Contains(data, []byte("R\x00U\x00N\x00:")) {
			return errorf(0, "the test is saved as UTF-16; save it as UTF-8")
		}
		return ErrNoRunLine
	}
	joined := s.Steps[:0]
	for i := 0; i < len(s.Steps); i++ {
		step := s.Steps[i]
		var parts []string
		for strings.HasSuffix(s.Steps[i].Text, `\`) {
			part := strings.TrimSuffix(s.Steps[i].Text, `\`)
			if i++; i == len(s.Steps) || s.Steps[i].Keyword != step.Keyword {
				return errorf(step.Line, "this %s line ends with a backslash, but the next directive is no %[1]s line", step.Keyword)
			}
			if step.Keyword != Run {
				if part = strings.TrimSpace(part); s.Steps[i].Text == "" {
					return errorf(s.Steps[i].Line, "the continuation of a %s line is empty", step.Keyword)
				}
			}
			parts = append(parts, part)
		}
		step.Text = strings.Join(append(parts, s.Steps[i].Text), " ")
		joined = append(joined, step)
	}
	s.Steps = joined
	for i, c := range slices.Concat(s.XFail, s.Requires, s.Unsupported) {
		if c.Text == "*" && i < len(s.XFail) {
			continue
		}
		if _, err := Evaluate(c.Text, nil); err != nil {
			return errorf(c.Line, "%v", err)
		}
	}
	return nil
}

// replaceLineNumbers expands %(line), %(line+N) and %(line-N).
func replaceLineNumbers(text string, line int) string {
	var done strings.Builder
	for {
		before, rest, found := strings.Cut(text, "%(line")
		inside, after, closed := strings.Cut(rest[:min(len(rest), 32)], ")")
		if !found {
			return done.String() + text
		}
		offset, err := strconv.Atoi(strings.ReplaceAll(inside, " ", ""))
		if closed && (inside == "" || err == nil && strings.ContainsAny(inside, "+-")) {
			done.WriteString(before + strconv.Itoa(line+offset))
			text = rest[min(len(rest), 32)-len(after):]
		} else {
			done.WriteString(before + "%(line")
			text = rest
		}
	}
}

// HasRunLine reports whether a file is text with a line that starts, but for
// comment marks, with RUN:. A RUN line that is misspelt, or saved as UTF-16,
// counts too, so that its test fails and is not passed over.
func HasRunLine(data []byte) bool {
	if bytes.IndexByte(data[:min(len(data), 512)], 0) >= 0 {
		return bytes.Contains(data, []byte("R\x00U\x00N\x00:"))
	}
	for line := range bytes.Lines(data) {
		text := bytes.TrimLeftFunc(line, func(r rune) bool { return r != '`' && (r >= 0x80 || !isAlphanumeric(byte(r))) })
		if bytes.HasPrefix(text, []byte(Run)) {
			return true
		}
		commented := len(bytes.TrimSpace(line[:len(line)-len(text)])) > 0
		if commented && len(text) > len(Run) && bytes.Contains(text, []byte(" %s")) &&
			(bytes.EqualFold(text[:len(Run)], []byte(Run)) || bytes.HasPrefix(text, []byte("RUN")) && !isAlphanumeric(text[3])) {
			return true
		}
	}
	return false
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}
