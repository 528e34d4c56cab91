package update

import (
	"strconv"
	"strings"

	"github.com/assay/assay/filecheck/internal/align"
	"github.com/assay/assay/filecheck/internal/regex"
	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
)

// namer turns a compiler's output into patterns, with variables for its %values.
type namer struct {
	values   map[string]string // "%0" to the pattern that uses its variable
	defined  map[string]bool   // values whose definition has been seen, not just a use
	reserved map[string]bool   // names that belong to others
	used     map[string]bool
	counts   map[string]int

	onLine map[string]int // the group of each value that the present check captures
}

// know notes a variable that holds a value, with its "%" or after it. The first for a value stays.
func (n *namer) know(name, value string, afterPercent bool) {
	use := "[[" + name + "]]"
	if afterPercent {
		value, use = "%"+value, "%"+use
	}
	if n.values[value] == "" && strings.HasPrefix(value, "%") {
		n.values[value], n.defined[value] = use, true
	}
}

func inValue(c byte) bool { return text.IsWord(c) || c == '.' || c == '$' || c == '-' }

// valueEnd returns the end of the %value at s[i]; a number has digits alone.
func valueEnd(s string, i int) int {
	j := i + 1
	for j < len(s) && inValue(s[j]) && (text.IsDigit(s[j]) || !text.IsDigit(s[i+1])) {
		j++
	}
	return j
}

// describe returns the checks for a whole line: one, unless LLVM's limit on back-references splits it.
func (n *namer) describe(line string, like check, opts syntax.Options) []check {
	if line == "" {
		return []check{{suffix: "-EMPTY"}}
	}
	if opts.StrictWhitespace && opts.MatchFullLines {
		like.gap = ""
	} else if line = strings.Trim(line, " \t"); line == "" {
		like.pattern = "{{^[[:blank:]]+$}}"
		return []check{like}
	}
	pattern := n.abstract(line, true)
	if strings.HasSuffix(pattern, "]]") && !strings.HasSuffix(line, "]") && !opts.MatchFullLines {
		pattern += "{{ *$}}" // or %1 would match %10
	}
	var checks []check
	for part := range strings.SplitSeq(pattern, "\n") {
		like.pattern = part
		checks, like = append(checks, like), like.withSuffix("-SAME", false)
	}
	return checks
}

// abstract escapes text, and puts variables in place of the values that have
// one. With capture it defines the others; a newline then asks for a CHECK-SAME.
func (n *namer) abstract(s string, capture bool) string {
	var b strings.Builder
	n.onLine = map[string]int{}
	done, quoted, groups := 0, false, 0
	for i := 0; i < len(s); i++ {
		switch {
		case s[i] == '\\' && quoted:
			i++
		case s[i] == '"':
			quoted = !quoted && capture // a few words may start inside quotes
		case s[i] == '%' && !quoted && valueEnd(s, i) > i+1:
			end := valueEnd(s, i)
			value := s[i:end]
			defines := isDefinition(s, i, end)
			use := n.values[value]
			if use == "" && !capture {
				continue
			}
			b.WriteString(escape(s[done:i]))
			if done, i = end, end-1; capture && (use == "" || defines && n.defined[value]) {
				groups++
				use, n.onLine[value] = n.capture(value, s), groups
			} else if n.onLine[value] > regex.MaxBackref {
				use, n.onLine, groups = "\n"+use, map[string]int{}, 0
			}
			n.defined[value] = n.defined[value] || defines
			b.WriteString(use)
		}
	}
	return b.String() + escape(s[done:])
}

// isDefinition reports whether a value is a result, a parameter or a loop's variable.
func isDefinition(s string, start, end int) bool {
	results, _, assigns := strings.Cut(s, " = ")
	return strings.HasPrefix(s[end:], ": ") || strings.HasPrefix(s[end:], " = ") ||
		assigns && start < len(results) && strings.HasPrefix(strings.TrimSpace(results), "%")
}

// capture names a value after itself, or if it is a number, after the op on its line.
func (n *namer) capture(value, line string) string {
	base := value[1:]
	if text.IsDigit(base[0]) {
		base = "V"
		if results, op, ok := strings.Cut(line, " = "); ok && strings.HasPrefix(strings.TrimSpace(results), "%") && strings.Contains(results, value) {
			op = strings.TrimPrefix(op, `"`)
			op = op[:valueEnd("%"+op, 0)-1]
			if op = op[strings.LastIndexByte(op, '.')+1:]; op != "" && text.IsLetter(op[0]) {
				base = op
			}
		}
	}
	base = strings.Map(func(r rune) rune {
		if !text.IsWord(byte(r)) {
			return '_'
		}
		return r
	}, strings.ToUpper(base))
	if n.counts == nil {
		n.counts = map[string]int{}
	}
	name := base
	for n.reserved[name] || n.used[name] {
		n.counts[base]++
		name = base + "_" + strconv.Itoa(n.counts[base])
	}
	n.used[name], n.values[value] = true, "%[["+name+"]]"
	class := "[a-z0-9_]+"
	if strings.ContainsAny(value, ".$-") || value != strings.ToLower(value) {
		class = "[-a-zA-Z0-9_$.]+"
	}
	return "%[[" + name + ":" + class + "]]"
}

func escapeByte(c byte) string {
	switch c {
	case '[':
		return `{{\[}}`
	case '\r':
		return "{{.}}"
	}
	return "{{[" + string(c) + "]}}"
}

// A word longer than maxWord, such as a tensor in hex, is checked by its start alone.
const (
	maxWord    = 4096
	keptOfBlob = 64
)

// escape makes text match itself, and hides from other tools the words that they would obey.
func escape(s string) string {
	var b strings.Builder
	for i, word := 0, 0; i < len(s); i++ {
		c := s[i]
		if word++; !text.IsWord(c) {
			word = 0
		} else if word == keptOfBlob {
			if end := align.WordEnd(s, i); end-i > maxWord && !strings.ContainsFunc(s[i:end], func(r rune) bool { return r >= 0x80 }) {
				b.WriteString("{{[[:alnum:]_]+}}")
				i = end - 1
				continue
			}
		}
		special := c == '\r' || (c == '[' || c == '{') && i+1 < len(s) && s[i+1] == c
		special = special || c == '{' && i+1 < len(s) && (s[i+1] == '\r' || strings.HasPrefix(s[i+1:], "[["))
		for _, k := range keywords {
			special = special || c == k[len(k)-1] && strings.HasSuffix(s[:i+1], k)
		}
		if special {
			b.WriteString(escapeByte(c))
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}
