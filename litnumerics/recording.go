package litnumerics

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/internal/program"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/numerics"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/builtin"
)

// recording is what a compiler that we cannot see inside read and wrote.
type recording struct {
	invocation
	input, output *ir.Source
}

// Ran implements [lit.Watcher]. Files are read now, since a later command may change them.
func (w *watcher) Ran(c *shell.Command) {
	inv := invocationOf(c)
	// A compiler that fails on one part of a split file still writes the others.
	if _, inParts := inv.option("split-input-file"); w.wasSeen(c) || c.Crashed || c.Status != 0 && !inParts {
		return
	}
	name, input, output, err := inv.streams()
	switch {
	case err != nil:
		w.record(c.Line, unchecked("the files of "+inv.name+" cannot be read", err.Error()))
	case c.Truncated:
		w.record(c.Line, unchecked("the output of "+inv.name+" is too large", ""))
	default:
		w.recordings = append(w.recordings, recording{inv, &ir.Source{Name: name, Text: input}, &ir.Source{Name: "<output>", Text: output}})
	}
}

func (w *watcher) wasSeen(c *shell.Command) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.seen[c]
}

const splitMarker = "// -----"

// part is the piece of a source that holds one program.
type part struct {
	source     *ir.Source
	start, end int
}

func (p part) text() []byte { return p.source.Text[p.start:p.end] }

// split cuts a source before each marker, which the next part then reads as a comment.
func split(source *ir.Source, atMarkers bool) []part {
	parts := []part{{source, 0, len(source.Text)}}
	for from := 0; atMarkers && !program.IsModel("", source.Text); from += len(splitMarker) {
		n := bytes.Index(source.Text[from:], []byte(splitMarker))
		if n < 0 {
			break
		}
		from += n
		parts[len(parts)-1].end = from
		parts = append(parts, part{source, from, len(source.Text)})
	}
	return parts
}

// load reads a part. It takes out the functions that are not valid, and says why of each.
func (p part) load() (module *ir.Op, invalid map[string]error, err error) {
	if program.IsModel("", p.source.Text) {
		module, err = program.Load(p.source.Name, p.source.Text)
		return module, nil, err
	}
	module, err = irparse.ParseRange(p.source, p.start, p.end, irparse.Options{Dialects: all.Dialects(), AllowUnregistered: true})
	if err != nil || ir.Verify(module) == nil {
		return module, nil, err
	}
	invalid = map[string]error{}
	for _, fn := range module.Functions() {
		if err := ir.Verify(fn); err != nil {
			invalid[fn.Symbol()], fn.Regions[0].Blocks = err, nil
		}
	}
	return module, invalid, nil
}

func (w *watcher) compare(ctx context.Context, rec recording) {
	_, atMarkers := rec.option("split-input-file")
	inputs, outputs := split(rec.input, atMarkers), split(rec.output, atMarkers)
	if len(inputs) != len(outputs) {
		if rec.Status == 0 {
			w.record(rec.Line, unchecked("the output of "+rec.name+" has other parts than its input", ""))
		}
		return
	}
	_, expectsErrors := rec.option("verify-diagnostics")
	for i, input := range inputs {
		refused := rec.Status != 0 || expectsErrors && bytes.Contains(input.text(), []byte("expected-error"))
		if !refused || bytes.Contains(outputs[i].text(), []byte("{")) {
			w.record(rec.Line, w.compareParts(ctx, rec, input, outputs[i])...)
		}
	}
}

func (w *watcher) compareParts(ctx context.Context, rec recording, input, output part) []numerics.Result {
	badInput, badOutput := "the input of "+rec.name+" cannot be read", "the output of "+rec.name+" cannot be read"
	before, invalidBefore, err := input.load()
	if err != nil {
		return []numerics.Result{unchecked(badInput, err.Error())}
	}
	after, invalidAfter, err := output.load()
	if err != nil {
		return []numerics.Result{unchecked(badOutput, err.Error())}
	}
	results := numerics.Compare(ctx, before, after, w.options(before))
	for i, r := range results {
		if err := invalidAfter[r.Function]; err != nil {
			results[i].Reason, results[i].Detail = badOutput, err.Error()
		} else if r.Outcome == numerics.Differs {
			results[i] = rec.explain(r)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(invalidBefore)) {
		r := unchecked(badInput, invalidBefore[name].Error())
		r.Function = name
		results = append(results, r)
	}
	return results
}

// explain blames a difference on the command, unless one of its options alters programs on purpose.
func (rec recording) explain(r numerics.Result) numerics.Result {
	flags := rec.passFlags()
	r.Difference.Pass = strings.Join(append([]string{rec.name}, flags...), " ")
	for _, flag := range flags {
		// A name may stand alone, or anywhere in a -pass-pipeline.
		for _, word := range strings.FieldsFunc(flag, func(c rune) bool { return strings.ContainsRune("=(){}, ", c) }) {
			if pass := altering(strings.TrimLeft(word, "-")); pass != nil {
				r = r.ExcusedBy(pass)
			}
		}
	}
	return r
}

// othersThatAlter are options of upstream's tools that change what a program computes on purpose, and are no passes of ours.
var othersThatAlter = passes.List{
	{Name: "input-arrays", Alters: "cuts the graph"},
	{Name: "output-arrays", Alters: "cuts the graph"},
}

func altering(name string) *passes.Pass {
	return cmp.Or(othersThatAlter.Lookup(name), builtin.Passes().Lookup(name))
}
