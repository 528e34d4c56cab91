package script

import (
	"fmt"
	"strings"
	"testing"
)

func expand(text string) (string, error) {
	s, err := Parse([]byte(text))
	if err != nil {
		return "", err
	}
	steps, err := Expander{
		Substitutions: []Substitution{{Pattern: "%cc", Literal: "%cc", Replacement: "cc %s"}},
		Features:      []string{"yes"},
		Rounds:        -1,
		Builtin: func(text string) (string, int, error) {
			if strings.HasPrefix(text, "s") {
				return "a b%s", 1, nil
			}
			return "", 0, nil
		},
	}.Expand(s.Steps)
	var lines []string
	for _, step := range steps {
		lines = append(lines, fmt.Sprint(step.Line, " ", step.Text))
	}
	return strings.Join(lines, "\n"), err
}

func TestExpand(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeff// RUN: a \\\r\nx\r\n// RUN: b\r\n; RUN: c":                              "1 a  b\n4 c",
		"RUN: a XFAIL: b\nEND.\nRUN: c":                                                 "1 a XFAIL: b",
		`RUN: %cc "%s" '%s' %%s`:                                                        `1 cc 'a b%s' "a b%s" 'a b%s' %s`,
		"\nRUN: %(line) %(line+3) %(line - 1) %(lines)":                                 "2 2 5 1 %(lines)",
		"RUN: %if yes %{%if no %{a%} %else %{b%}%} %else %{c%} d":                       "1 b d",
		"DEFINE: %{a} = 1\nDEFINE: %{b} = %{a}\nRUN: %{b}\nREDEFINE: %{a}=2\nRUN: %{b}": "3 1\n5 2",
	} {
		if got, err := expand(text); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestErrors(t *testing.T) {
	doubling := "DEFINE: %{a0} = x\n"
	for i := range 60 {
		doubling += fmt.Sprintf("DEFINE: %%{a%d} = %%{a%d}%%{a%[2]d}\n", i+1, i)
	}
	for text, want := range map[string]string{
		"text":                                        "no RUN: line",
		"\xff\xfeR\x00U\x00N\x00:\x00":                "UTF-16",
		strings.Repeat("RUN: a\n", 1e5):               "directives",
		"RUN: a \\":                                   "backslash",
		"RUN: a\nREQUIRES: a b":                       "expected && or ||",
		"RUN: a\nREQUIRES: *":                         "expected a feature",
		"RUN: a\nALLOW_RETRIES: x":                    "needs a number",
		"RUN: %if yes %{ a":                           "no %}",
		"REDEFINE: %{a} = 1\nRUN: a":                  "not defined",
		doubling + "RUN: %{a60}":                      "longer than",
		"RUN: " + strings.Repeat("%if yes %{", 1e5):   "nested",
		"RUN: a\nXFAIL: " + strings.Repeat("(!", 1e6): "nested",
	} {
		if _, err := expand(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60q: got %v; want %q", text, err, want)
		}
	}
}

func TestEvaluate(t *testing.T) {
	for expression, want := range map[string]bool{
		"a || b && b": true, "(a || b) && b": false, "!!a": true, "true": true, "false": false,
		"target={{.*}}-linux": true, "{{linux}}": false, "c++17": true,
	} {
		if got, err := Evaluate(expression, []string{"a", "c++17", "target=x86-linux"}); got != want || err != nil {
			t.Errorf("%s: got %v, %v", expression, got, err)
		}
	}
}

func TestHasRunLine(t *testing.T) {
	for text, want := range map[string]bool{
		"x\n  // RUN: a": true, "\ufeff; RUN: a": true, "Write a RUN: line": false, "`RUN:` runs": false, "\x00RUN: a": false,
		"// RUN opt %s": true, "# run: opt %s": true, "RUN make %s": false, "// Run the %s": false,
	} {
		if HasRunLine([]byte(text)) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func FuzzScript(f *testing.F) {
	f.Add("DEFINE: %{a} = b \\\nDEFINE: c\nRUN: %if yes && !{{n.}} %{ %{a} %} %else %{ '%s' %(line+1) %}\nXFAIL: *, a\nEND.")
	f.Fuzz(func(t *testing.T, text string) {
		HasRunLine([]byte(text))
		lf, lfErr := expand(text)
		crlf, crlfErr := expand(strings.ReplaceAll(text, "\n", "\r\n"))
		if lf != crlf || (lfErr == nil) != (crlfErr == nil) {
			t.Fatalf("with LF %q, %v; with CRLF %q, %v", lf, lfErr, crlf, crlfErr)
		}
	})
}
