// Package opt is MLIR's opt command, over any dialects and passes: it parses,
// verifies, transforms and prints.
package opt

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/tool"
)

// Tool is an opt command.
type Tool struct {
	Dialects ir.Dialects // with those of std.Dialects
	Passes   passes.List

	// Extend, if set, declares more flags. Once they are parsed, what it returns
	// makes the context that the passes run under; see [passes.Observe].
	Extend func(flags *tool.Flags) func(ctx context.Context, env *tool.Env) context.Context
}

// Main runs the command. As mlir-opt does, it returns 1 for any failure.
func (t Tool) Main(ctx context.Context, env *tool.Env) int {
	j := &job{Tool: t, env: env}
	flags := j.declareFlags()
	var extend func(context.Context, *tool.Env) context.Context
	if t.Extend != nil {
		extend = t.Extend(flags)
	}
	if status, done := j.parseFlags(flags); done {
		return status
	}
	if extend != nil {
		ctx = extend(ctx, env)
	}
	text, err := env.ReadFile(j.input)
	if err != nil {
		return env.Failf(tool.ExitFailed, "%v", err)
	}
	j.source = &ir.Source{Name: j.input, Text: text}
	if j.input == "-" {
		j.source.Name = "<stdin>"
	}
	ok, err := j.run(j.watched(ctx))
	if j.timer != nil {
		j.timer.print(env.Stderr)
	}
	if err != nil {
		return env.Failf(tool.ExitFailed, "%v", err)
	}
	if !ok {
		return tool.ExitFailed
	}
	return tool.ExitOK
}

// job is one run of the command.
type job struct {
	Tool
	settings
	env    *tool.Env
	source *ir.Source
	timer  *timer
	out    *bufio.Writer // it keeps the first error for Flush
}

func (j *job) run(ctx context.Context) (ok bool, err error) {
	var file bytes.Buffer
	if j.out = bufio.NewWriterSize(j.env.Stdout, 8<<10); j.output != "-" {
		file.Grow(len(j.source.Text) * 5 / 4)
		j.out.Reset(&file)
	}
	ok = j.runChunks(ctx)
	// A file is replaced only by a whole result.
	if err = cmp.Or(j.out.Flush(), ctx.Err()); err == nil && ok && j.output != "-" {
		err = j.env.WriteFile(j.output, file.Bytes())
	}
	return ok, err
}

func (j *job) runChunks(ctx context.Context) (ok bool) {
	text := j.source.Text
	ok = true
	for start := 0; ctx.Err() == nil; {
		end := len(text)
		if j.splitAt != "" {
			if n := bytes.Index(text[start:], []byte(j.splitAt)); n >= 0 {
				end = start + n
			}
		}
		if ok = j.runChunk(ctx, start, end) && ok; end == len(text) {
			break
		}
		if start = end + len(j.splitAt); j.outputMarker != "" {
			fmt.Fprintln(j.out, j.outputMarker)
		}
	}
	return ok
}

func (j *job) runChunk(ctx context.Context, start, end int) (ok bool) {
	var reports []*ir.Diagnostic
	module, err := j.transform(ctx, start, end, func(d *ir.Diagnostic) { reports = append(reports, d) })
	if err == nil {
		j.timer.measure("Output", func() {
			if _ = j.style.Write(j.out, module); !j.style.LocalScope {
				fmt.Fprintln(j.out)
			}
		})
	}
	reports = append(reports, ir.Diagnostics(err)...)
	if ok = err == nil; j.verifyDiagnostics {
		reports = unmet(j.source, start, end, reports)
		ok = len(reports) == 0
	}
	for _, d := range reports {
		fmt.Fprint(j.env.Stderr, irparse.Explain(d))
	}
	return ok
}

func (j *job) transform(ctx context.Context, start, end int, report func(*ir.Diagnostic)) (module *ir.Op, err error) {
	j.timer.measure("Parser", func() {
		module, err = irparse.ParseRange(j.source, start, end, irparse.Options{Dialects: j.Dialects, AllowUnregistered: j.allowUnregistered})
		if err == nil {
			err = ir.Verify(module)
		}
	})
	if err != nil {
		return nil, err
	}
	m := passes.Manager{Dialects: j.Dialects, Passes: j.Passes, VerifyLast: !j.verifyEach, Serial: j.serial, Report: report}
	return module, m.Run(ctx, module, j.steps...)
}
