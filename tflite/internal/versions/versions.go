// Package versions works out which version of each builtin operator a model
// needs, and from those, the oldest runtime that can run it.
package versions

import (
	_ "embed" // for the table
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/flatbuf"
	tfl "github.com/assay/assay/tflmodel"
)

//go:embed versions.txt
var table string

// builtin is an operator's part of the table.
type builtin struct {
	runtimes []string // VERSION:RUNTIME
	rules    []rule
}

type rule struct {
	version int
	when    []condition
}

type condition func(*tfl.Op) bool

// Assign sets the version of each of a model's builtin operator codes, and returns the runtime version that it needs.
func Assign(model *flatbuf.Record) (runtime string, err error) {
	graphs, err := tfl.Graphs(model)
	builtins := map[*flatbuf.Record]*builtin{}
	for _, g := range graphs {
		for _, op := range g.Ops {
			if tfl.BuiltinCode(op.Code) == tfl.OpCustom {
				continue
			}
			if builtins[op.Code] == nil {
				builtins[op.Code] = lookup(tfl.CodeName(op.Code))
			}
			version := max(int64(builtins[op.Code].version(op)), op.Code.Int(tfl.OperatorCodeVersion))
			op.Code.Set(tfl.OperatorCodeVersion, flatbuf.ScalarValue(uint64(version)))
		}
	}
	for code, b := range builtins {
		prefix := strconv.FormatInt(code.Int(tfl.OperatorCodeVersion), 10) + ":"
		for _, entry := range b.runtimes {
			if needed, ok := strings.CutPrefix(entry, prefix); ok && slices.Compare(numbers(needed), numbers(runtime)) > 0 {
				runtime = needed
			}
		}
	}
	return runtime, err
}

func numbers(version string) (parts []int) {
	for part := range strings.SplitSeq(version, ".") {
		parts = append(parts, number(part))
	}
	return parts
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func lookup(name string) *builtin {
	_, rest, _ := strings.Cut(table, "\n"+name+" ")
	first, rest, _ := strings.Cut(rest, "\n")
	b := &builtin{runtimes: strings.Fields(first)}
	for line := range strings.Lines(rest) {
		if line[0] != ' ' {
			break
		}
		words := strings.Fields(line)
		r := rule{version: number(words[0])}
		for _, word := range words[1:] {
			r.when = append(r.when, parseCondition(word))
		}
		b.rules = append(b.rules, r)
	}
	return b
}

func (b *builtin) version(op *tfl.Op) int {
	for _, r := range b.rules {
		if !slices.ContainsFunc(r.when, func(holds condition) bool { return !holds(op) }) {
			return r.version
		}
	}
	return 1
}
