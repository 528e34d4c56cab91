package passes

import (
	"errors"
	"fmt"
	"strings"
)

// maxPipelineNesting is how deep brackets may go in a pipeline's text.
const maxPipelineNesting = 64

// Parse reads a pipeline in MLIR's form, such as
// "builtin.module(func.func(canonicalize{top-down=false}),inline)".
// Each pass knows its own scope, so the op names around passes are only grouping.
func (l List) Parse(pipeline string) ([]Step, error) {
	items, err := splitOutside(pipeline, ",")
	if err != nil {
		return nil, fmt.Errorf("pass pipeline: %w", err)
	}
	var steps []Step
	for _, item := range items {
		name, inside := item, ""
		if i := strings.IndexAny(item, "({"); i >= 0 {
			name, inside = strings.TrimSpace(item[:i]), item[i:]
		}
		if inside != "" && unwrap(inside) == inside {
			return nil, fmt.Errorf("pass pipeline: unexpected text after '%s'", item[:1+strings.LastIndexAny(item, ")}")])
		}
		if strings.HasPrefix(inside, "(") {
			nested, err := l.Parse(unwrap(inside))
			if err != nil {
				return nil, err
			}
			steps = append(steps, nested...)
			continue
		}
		step, err := l.Step(name, unwrap(inside))
		if err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	return steps, nil
}

const openers, closers = "({\"'", ")}\"'"

// splitOutside cuts text at the separators that are within no brackets or quotes, and drops empty parts.
func splitOutside(text, separators string) ([]string, error) {
	var parts []string
	var awaited []byte
	start := 0
	cut := func(end int) {
		if part := strings.TrimSpace(text[start:end]); part != "" {
			parts = append(parts, part)
		}
		start = end + 1
	}
	for i := range len(text) {
		c, last := text[i], len(awaited)-1
		switch opener := strings.IndexByte(openers, c); {
		case last >= 0 && c == awaited[last]:
			awaited = awaited[:last]
		case last >= 0 && (awaited[last] == '"' || awaited[last] == '\''):
		case opener >= 0:
			if awaited = append(awaited, closers[opener]); len(awaited) > maxPipelineNesting {
				return nil, fmt.Errorf("nested deeper than %d", maxPipelineNesting)
			}
		case c == ')' || c == '}':
			return nil, fmt.Errorf("unexpected '%c'", c)
		case last < 0 && strings.IndexByte(separators, c) >= 0:
			cut(i)
		}
	}
	if len(awaited) > 0 {
		return nil, errors.New("missing " + string(awaited[len(awaited)-1]))
	}
	cut(len(text))
	return parts, nil
}

// unwrap removes one pair of brackets or quotes.
func unwrap(text string) string {
	if n := len(text); n >= 2 {
		if i := strings.IndexByte(openers, text[0]); i >= 0 && text[n-1] == closers[i] {
			return text[1 : n-1]
		}
	}
	return text
}
