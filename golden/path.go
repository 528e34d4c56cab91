package golden

import (
	"slices"
	"strconv"
	"strings"
)

// step is a field, and for an element of it, a name or an index.
type step struct{ field, key string }

// path is the way to a part of a file: subgraphs[main].tensors[bias].shape.
type path []step

func (p path) field(name string) path     { return p.item(name, "") }
func (p path) item(name, key string) path { return append(slices.Clip(p), step{name, key}) }

func (p path) String() string {
	var b strings.Builder
	for i, s := range p {
		if i > 0 {
			b.WriteByte('.')
		}
		if b.WriteString(s.field); s.key != "" {
			b.WriteString("[" + shown(s.key) + "]")
		}
	}
	return b.String()
}

// shown returns a name as a report prints it: on one line, and not too long.
// Converters join the names of all that they fused, so the middle is cut.
func shown(name string) string {
	const keep = 32
	if runes := []rune(name); len(runes) > 2*keep+8 {
		name = string(runes[:keep]) + "*" + string(runes[len(runes)-keep:])
	}
	quoted := strconv.Quote(name)
	return quoted[1 : len(quoted)-1]
}

func parsePath(text string) path {
	var p path
	for text != "" {
		end := strings.IndexAny(text+".", ".[")
		s := step{field: text[:end]}
		if text = text[end:]; strings.HasPrefix(text, "[") {
			// A name may hold dots and brackets, so a key ends only at "]." or at the end.
			s.key, text, _ = strings.Cut(text[1:]+".", "].")
			text = strings.TrimSuffix(text, ".")
		}
		p, text = append(p, s), strings.TrimPrefix(text, ".")
	}
	return p
}

// patterns are the paths to ignore.
type patterns []path

func parsePatterns(texts []string) patterns {
	var all patterns
	for _, text := range texts {
		if p := parsePath(text); len(p) > 0 {
			all = append(all, p)
		}
	}
	return all
}

// match reports whether some pattern matches a run of p's steps. A step without a key matches any key.
func (all patterns) match(p path) bool {
	for _, pattern := range all {
		for start := 0; start+len(pattern) <= len(p); start++ {
			if slices.EqualFunc(pattern, p[start:start+len(pattern)], func(want, s step) bool {
				return glob(want.field, s.field) && (want.key == "" || glob(want.key, s.key))
			}) {
				return true
			}
		}
	}
	return false
}

// glob matches text against a pattern in which only * is special: path.Match would stop it at a name's slashes.
func glob(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	text, ok := strings.CutPrefix(text, parts[0])
	if len(parts) == 1 {
		return ok && text == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, text, ok = strings.Cut(text, part)
		}
	}
	return ok && strings.HasSuffix(text, parts[len(parts)-1])
}
