package tool

import (
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"
)

func TestFlags(t *testing.T) {
	for line, want := range map[string]string{
		"a -o x b":               "o=x j=0 s=false v=false [a b] []",
		"--o=x=y -s=false -v":    "o=x=y j=0 s=false v=true [] []",
		"-sv -j4 -":              "o= j=4 s=true v=true [-] []",
		"-svj 3":                 "o= j=3 s=true v=true [] []",
		"-DA=1 -D B -- -s":       "o= j=0 s=false v=false [-s] [A=1 B]",
		"--output y":             "o=y j=0 s=false v=false [] []",
		"-o":                     "option -o needs a value",
		"-j=many":                `bad value "many" for -j: parse error`,
		"--outptu=x":             "unknown option --outptu=x; did you mean --output?",
		"--nothing-like-any":     "unknown option --nothing-like-any",
		"-=":                     "unknown option -=",
		"a --help --nothing-too": flag.ErrHelp.Error(),
	} {
		f := NewFlags("")
		f.Glued, f.Combined = "jD", true
		o, j, s, v := f.String("o", "", ""), f.Int("j", 0, ""), f.Bool("s", false, ""), f.Bool("v", false, "")
		var defines []string
		f.Strings(&defines, "D", "")
		f.Alias("o", "output")
		err := f.Parse(strings.Fields(line))
		got := fmt.Sprintf("o=%s j=%d s=%t v=%t %v %v", *o, *j, *s, *v, f.Rest, defines)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestOtherFlags(t *testing.T) {
	f := NewFlags("")
	var seen []string
	f.Other = func(name, value string) error {
		if name != "cse" {
			return ErrUnknownOption
		}
		seen = append(seen, value)
		return nil
	}
	if err := f.Parse([]string{"-cse", "--cse=a b"}); err != nil || fmt.Sprintf("%q", seen) != `["" "a b"]` {
		t.Errorf("got %q, %v", seen, err)
	}
	if err := f.Parse([]string{"-dce"}); !errors.Is(err, ErrUnknownOption) {
		t.Errorf("got %v", err)
	}
}

func TestEditDistance(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want int
	}{{"", "abc", 3}, {"check", "chekc", 2}, {"fold", "fold", 0}, {"inline", "outline", 3}} {
		if got := EditDistance(c.a, c.b); got != c.want || EditDistance(c.b, c.a) != got {
			t.Errorf("%q to %q: got %d, want %d", c.a, c.b, got, c.want)
		}
	}
}
