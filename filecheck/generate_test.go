package filecheck_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// generator makes an input, derives checks from it, and then damages both.
type generator struct {
	*rand.Rand
	values map[string]string // what the checks so far are meant to have captured
}

type call struct {
	checks, input string
	args          []string
}

func (g *generator) pick(from ...string) string { return from[g.IntN(len(from))] }
func (g *generator) oneIn(n int) bool           { return g.IntN(n) == 0 }

func (g *generator) word() string {
	return g.pick("a", "b", "ab", "aab", "abab", "ba", "A", "Ab", "x", "%0", "%1", "%10", "=", ",", "(", ")", "f32",
		"0", "1", "2", "7", "10", "-3", "007", "0x1f", "FF", "ff", "18446744073709551616", "[", "]", "{", "}", ".", "*", "é", "\\", "a_b")
}

func (g *generator) line() []string {
	words := make([]string, g.IntN(6))
	for i := range words {
		words[i] = g.word()
	}
	return words
}

func (g *generator) regex(depth int) string {
	var b strings.Builder
	for range 1 + g.IntN(3) {
		switch {
		case depth > 0 && g.oneIn(4):
			b.WriteString("(" + g.regex(depth-1) + ")")
		case g.oneIn(12):
			b.WriteString(g.pick("^", "$", "[[:<:]]", "[[:>:]]", "^.", ".$", "()"))
			continue
		default:
			b.WriteString(g.pick("a", "b", "a", "b", "ab", ".", ".", " ", "[ab]", "[^ ]", "[^a]", "[0-9]", "[[:space:]]", "[[:alnum:]]", "[A-Z]", "%", `\.`, "1"))
		}
		b.WriteString(g.pick("", "", "", "*", "*", "+", "?", "{2} ?", "{0,2}b?", "{1,3}a?", "{2,}x?"))
	}
	if g.oneIn(4) {
		b.WriteString("|" + g.regex(max(depth-1, 0)))
	}
	return b.String()
}

// edgy returns a regex thick with anchors and with branches that can be empty.
func (g *generator) edgy(depth int) (re string) {
	for range 1 + g.IntN(3) {
		switch {
		case depth > 0 && g.oneIn(3):
			re += "(" + g.edgy(depth-1) + ")" + g.pick("", "", "?", "*", "+", "{2}", "{1,2}")
		case g.oneIn(3):
			re += g.pick("^", "$", "[[:<:]]", "[[:>:]]")
		default:
			re += g.pick("a", "b", ".", " ", "[[:space:]]") + g.pick("", "", "*", "?", "?", "{1,2}", "{0,}")
		}
	}
	if g.oneIn(2) {
		re += "|" + g.edgy(max(depth-1, 0))
	}
	return re
}

// hole returns a regex that has a fair chance of matching word.
func (g *generator) hole(word string) string {
	quoted := regexp.QuoteMeta(word)
	switch g.IntN(8) {
	case 0:
		return g.regex(2)
	case 1:
		return "(" + g.regex(1) + ")*"
	case 2:
		return g.regex(1) + "|" + quoted
	case 3:
		return "(" + quoted + "|" + g.regex(1) + ")" + g.pick("", "+", "?", "{1,2}a?")
	}
	return g.pick(".*", ".*", ".+", "[^ ]*", "[^ ]+", "[^,]+", ".?.*")
}

func (g *generator) expression(depth int) string {
	switch {
	case depth > 0 && g.oneIn(3):
		return g.expression(depth-1) + g.pick("+", "-", " + ") + g.expression(depth-1)
	case depth > 0 && g.oneIn(4):
		return g.pick("add", "sub", "mul", "div", "min", "max") + "(" + g.expression(depth-1) + ", " + g.expression(depth-1) + ")"
	case depth > 0 && g.oneIn(8):
		return "(" + g.expression(depth-1) + ")"
	}
	return g.pick("N", "N", "$M", "1", "2", "0", "-1", "0x10", "010", "@LINE")
}

func (g *generator) pattern(words []string, plain bool) string {
	var parts []string
	for _, w := range words {
		name := g.pick("X", "Y", "$Z")
		switch k := g.IntN(16); {
		case k < 3:
			w = "{{" + g.hole(w) + "}}"
		case plain:
		case k < 5:
			g.values[name] = w
			w = "[[" + name + ":" + g.hole(w) + "]]"
		case k < 9 && g.values[name] != "" && (g.values[name] == w || g.oneIn(4)):
			w = "[[" + name + "]]"
		case k < 12 && strings.ContainsAny(w[len(w)-1:], "0123456789fF") && w[0] != '%':
			w = "[[#" + g.pick("", "", "", "", "%d,", "%x,", "%X,", "%#x,", "%.3u,", "%.2d,") + g.pick("", "", "N:", "N:", "$M:", "K:")
			if g.oneIn(3) {
				w += g.pick("", "", "==") + g.expression(2)
			}
			w += "]]"
		}
		parts = append(parts, w)
	}
	return strings.Join(parts, g.pick(" ", " ", " ", " ", " ", " ", "  ", "{{ *}}", "{{.*}}"))
}

func (g *generator) damage(s string) string {
	i := g.IntN(len(s) + 1)
	if g.oneIn(2) && i < len(s) {
		return s[:i] + s[i+1:]
	}
	return s[:i] + g.pick("[[", "]]", "{{", "}}", "[", "]", "(", ")", "{", "\\", `\1`, ":", "#", ",", "-", "_", "*", "|", "^", "$", "@", " ", "\t", "\r", "\n", "\x00", "\xff", "0", "a") + s[i:]
}

// regexCall tries the choice of sub-matches, on a text of few letters.
func (g *generator) regexCall() (c call) {
	for range 1 + g.IntN(40) {
		c.input += g.pick("a", "a", "a", "b", "b", "ab", " ", "\n", "A")
	}
	c.checks = "CHECK: "
	regex, depth := g.regex, 2
	if g.oneIn(2) {
		regex, depth = g.edgy, g.IntN(3)
	}
	for i := range 1 + g.IntN(4) {
		switch re := regex(depth); g.IntN(8) {
		case 0:
			c.checks += g.pick("a", "b", "[[V0]]", "[[V0]]", `{{(a|b)\1}}`)
		case 1, 2:
			c.checks += "{{" + re + "}}"
		default:
			c.checks += fmt.Sprintf("[[V%d:%s]]", i, re)
		}
	}
	c.checks += "\n"
	return c
}

func (g *generator) linesCall() (c call) {
	var lines [][]string
	var checks []string
	for range 1 + g.IntN(9) {
		words := g.line()
		if len(lines) > 0 && g.oneIn(3) {
			words = lines[g.IntN(len(lines))]
		}
		lines = append(lines, words)
		c.input += g.pick("", "", "  ", "\t") + strings.Join(words, g.pick(" ", " ", " ", "  ")) + g.pick("\n", "\n", "\n", "\n", " \n", "\r\n")
	}
	dags := g.oneIn(4)
	for _, words := range lines {
		kind := g.pick("", "", "", "-NEXT", "-NEXT", "-DAG", "-DAG", "-LABEL", "-COUNT-1", "-COUNT-2", "{LITERAL}")
		if dags && !g.oneIn(6) {
			kind = "-DAG"
		}
		if len(checks) == 0 && kind == "-NEXT" {
			kind = ""
		}
		if len(words) == 0 {
			if len(checks) > 0 {
				checks = append(checks, "CHECK-EMPTY:")
			}
			continue
		}
		if g.oneIn(6) {
			checks = append(checks, g.pick("CHECK-NOT: ", "CHECK-NOT: ", "COM: CHECK: ", "B: ")+g.pattern([]string{g.word(), g.word()}[g.IntN(2):], false))
		}
		lo, hi := 0, len(words)
		if g.oneIn(2) {
			lo = g.IntN(len(words))
			hi = lo + 1 + g.IntN(len(words)-lo)
		}
		checks = append(checks, "// CHECK"+kind+": "+g.pattern(words[lo:hi], kind == "-LABEL"))
		if hi < len(words) && g.oneIn(2) {
			checks = append(checks, "CHECK-SAME: "+g.pattern(words[hi:], false))
		}
	}
	if n := len(checks); n > 1 && (dags || g.oneIn(8)) {
		i, j := g.IntN(n), g.IntN(n)
		if checks[i], checks[j] = checks[j], checks[i]; g.oneIn(3) {
			checks = slices.Insert(checks, i, checks[j])
		}
	}
	c.checks = strings.Join(checks, g.pick("\n", "\n", "\r\n")) + g.pick("\n", "\n", "")
	return c
}

func generate(seed uint64) (c call) {
	g := generator{rand.New(rand.NewPCG(seed, 0)), map[string]string{}}
	if g.oneIn(3) {
		c = g.regexCall()
	} else {
		c = g.linesCall()
	}
	for g.oneIn(6) {
		c.checks = g.damage(c.checks)
	}
	for g.oneIn(8) {
		c.input = g.damage(c.input)
	}
	for g.oneIn(2) {
		c.args = append(c.args, g.pick("--strict-whitespace", "--match-full-lines", "--ignore-case", "--enable-var-scope", "--allow-empty",
			"--allow-deprecated-dag-overlap", "--implicit-check-not="+g.pattern([]string{g.word()}, false), "-DX=a", "-DY=", "-D#N=2", "-D#N=7", "-D#%x,$M=10",
			"--check-prefixes=CHECK,B", "--allow-unused-prefixes"))
	}
	return c
}
