// Package excerpt cuts one function, with its checks, out of a test in MLIR's
// syntax. It reads lines and braces, and knows no dialect.
package excerpt

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

type patterns struct{ header, symbol, directive, label, prefix, script *regexp.Regexp }

var compiled = sync.OnceValue(func() patterns {
	const symbol = `@("[^"]*"|[\w$.\-]+)`
	return patterns{
		header:    regexp.MustCompile(`^\s*(?:\w+\.)?func\s+(?:\w+\s+)?` + symbol),
		symbol:    regexp.MustCompile(symbol),
		directive: regexp.MustCompile(`^\s*//.*?\b(?:[A-Z][\w-]*(?:\{\w+\})?:|expected-\w+)`),
		label:     regexp.MustCompile(`^\s*//.*?([\w-]*)-LABEL(?:\{\w+\})?:(.*)`),
		prefix:    regexp.MustCompile(`^\s*//\W*([\w-]+?)(?:-(?:NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-\d+))?(?:\{\w+\})?:`),
		script:    regexp.MustCompile(`RUN:|DEFINE:|XFAIL:|REQUIRES:|UNSUPPORTED:|ALLOW_RETRIES:|END\.`),
	}
})

// function is a range of lines, and the chunk of a split input that it is in.
type function struct {
	name        string
	first, last int
	chunk       int
	labels      []string // the prefixes that have labelled it
}

// Function returns the file with every other function and its checks made
// blank, so that line numbers hold. Functions that the named one refers to
// stay. It returns nil if there is no such function.
func Function(data []byte, name string) []byte {
	name = strings.TrimPrefix(name, "@")
	if !bytes.Contains(data, []byte(name)) {
		return nil
	}
	lines := strings.SplitAfter(string(data), "\n")
	functions := findFunctions(lines)
	kept := reachable(lines, functions, name)
	if len(kept) == 0 {
		return nil
	}
	var script strings.Builder
	for _, line := range lines {
		if isScript(line) {
			script.WriteString(line)
		}
	}
	if strings.Contains(script.String(), "flatbuffer") { // an exporter needs its entry point
		maps.Copy(kept, reachable(lines, functions, "main"))
	}
	alive, dropped := map[string]bool{}, map[string]int{}
	for i, owner := range owners(lines, functions) {
		prefix := prefixOf(lines[i])
		if owner == nil || kept[owner] || isScript(lines[i]) {
			alive[prefix] = true
			continue
		}
		lines[i], dropped[prefix] = lines[i][len(strings.TrimSuffix(lines[i], "\n")):], i
	}
	// FileCheck refuses a prefix that has no check, so each keeps one that holds.
	words := strings.FieldsFunc(script.String(), func(r rune) bool { return strings.ContainsRune(" \t\r\n=,\"'", r) })
	for prefix, i := range dropped {
		if !alive[prefix] && (prefix == "CHECK" || slices.Contains(words, prefix)) {
			lines[i] = "// " + prefix + "-NOT: " + placeholder + lines[i]
		}
	}
	return []byte(strings.Join(lines, ""))
}

const placeholder = "(the checks of other functions)"

func isScript(line string) bool { return isComment(line) && compiled().script.MatchString(line) }

func prefixOf(line string) string {
	if m := compiled().prefix.FindStringSubmatch(line); m != nil {
		return m[1]
	}
	return ""
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "//") }

func isSplit(line string) bool { return strings.TrimSpace(line) == "// -----" }

func findFunctions(lines []string) []*function {
	var functions []*function
	chunk := 0
	for i := 0; i < len(lines); i++ {
		if isSplit(lines[i]) {
			chunk++
		}
		if !strings.Contains(lines[i], "func") {
			continue
		}
		if m := compiled().header.FindStringSubmatch(strings.TrimPrefix(lines[i], "\ufeff")); m != nil {
			f := &function{name: strings.Trim(m[1], `"`), first: i, last: lastLine(lines, i), chunk: chunk}
			functions, i = append(functions, f), f.last
		}
	}
	return functions
}

// lastLine finds where the function that starts on a line ends: where its
// brackets balance, unless more of its header follows.
func lastLine(lines []string, first int) int {
	depth, last := 0, first
	for i := first; i < len(lines) && !isSplit(lines[i]); i++ {
		code, change := scan(lines[i])
		if code == "" {
			continue
		}
		if i > first && depth == 0 && !strings.HasPrefix(code, "{") && !strings.HasPrefix(code, "->") &&
			!strings.HasPrefix(code, "attributes") && !continues(lines[last]) {
			break
		}
		depth, last = depth+change, i
	}
	return last
}

func continues(line string) bool {
	code, _ := scan(line)
	return strings.HasSuffix(code, "->") || strings.HasSuffix(code, "attributes")
}

// scan returns a line without its comment, and how many more brackets it opens than closes.
func scan(line string) (code string, change int) {
	quoted := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '{' || c == '(':
			change++
		case c == '}' || c == ')':
			change--
		case strings.HasPrefix(line[i:], "//"):
			return strings.TrimSpace(line[:i]), change
		}
	}
	return strings.TrimSpace(line), change
}

// reachable returns the functions of that name, and those of their chunks that they refer to.
func reachable(lines []string, functions []*function, name string) map[*function]bool {
	type key struct {
		name  string
		chunk int
	}
	named := map[key][]*function{}
	var queue []*function
	for _, f := range functions {
		named[key{f.name, f.chunk}] = append(named[key{f.name, f.chunk}], f)
		if f.name == name {
			queue = append(queue, f)
		}
	}
	kept := map[*function]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		if kept[f] {
			continue
		}
		kept[f] = true
		for _, line := range lines[f.first : f.last+1] {
			code, _ := scan(line)
			for _, m := range compiled().symbol.FindAllStringSubmatch(code, -1) {
				callee := key{strings.Trim(m[1], `"`), f.chunk}
				queue = append(queue, named[callee]...)
				delete(named, callee)
			}
		}
	}
	return kept
}

// owners gives each line its function, or nil if all share it. A check goes
// with the function that the label before it names; in a file without labels,
// with the function that holds it, that it follows at once, or that comes next.
func owners(lines []string, functions []*function) []*function {
	owner := make([]*function, len(lines))
	var labelled, previous *function
	next, adjoins := 0, false
	for i, line := range lines {
		if next < len(functions) && i > functions[next].last {
			previous, adjoins = functions[next], true
			next++
		}
		var coming *function
		if next < len(functions) {
			coming = functions[next]
		}
		inside := coming != nil && i >= coming.first
		switch {
		case isSplit(line):
			labelled, previous, adjoins = nil, nil, false
		case !isComment(line) || !compiled().directive.MatchString(line):
			if adjoins = adjoins && isComment(line); inside {
				owner[i] = coming
			}
		case strings.Contains(line, "expected-"):
			if owner[i] = coming; adjoins && !inside && (strings.Contains(line, "@-") || strings.Contains(line, "@above")) {
				owner[i] = previous
			}
		default:
			if m := compiled().label.FindStringSubmatch(line); m != nil {
				// A second label of one prefix is a loose one, meant for the function at hand.
				if labelled = namedBy(m[2], functions, next); labelled != nil && slices.Contains(labelled.labels, m[1]) {
					labelled = coming
				} else if labelled != nil {
					labelled.labels = append(labelled.labels, m[1])
				}
			} else if _, header, found := strings.Cut(line, "func "); found && !inside { // as good as a label
				name, _, _ := strings.Cut(header, "(")
				labelled = cmp.Or(namedBy(name, functions, next), labelled)
			}
			switch {
			case inside && labelled != nil && labelled.first > coming.last:
				owner[i] = labelled
			case inside && (labelled == nil || labelled == previous || labelled == coming):
				owner[i] = coming
			case labelled != nil:
				owner[i] = labelled
			case previous != nil && (adjoins || coming == nil || coming.chunk != previous.chunk):
				owner[i] = previous
			default:
				owner[i] = coming
			}
		}
	}
	return owner
}

// labelReach is how many functions away from a label its function may be.
const labelReach = 64

// namedBy returns the nearest function that a label names, or nil.
func namedBy(label string, functions []*function, next int) *function {
	words := strings.FieldsFunc(label, func(r rune) bool { return strings.ContainsRune(" \t\r@(){}\":", r) })
	for distance := range labelReach {
		for _, i := range [...]int{next + distance, next - 1 - distance} {
			if i < 0 || i >= len(functions) {
				continue
			}
			for _, word := range words {
				if word == functions[i].name {
					return functions[i]
				}
			}
		}
	}
	return nil
}
