package opt

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/assay/assay/irparse"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/tool"
)

const defaultMarker = "// -----"

// settings is what the command line asks for.
type settings struct {
	input, output         string
	steps                 []passes.Step
	splitAt, outputMarker string
	allowUnregistered     bool
	verifyDiagnostics     bool
	verifyEach            bool
	serial, timing        bool
	style                 irparse.Style
	before, after         dumps
}

// dumps says around which passes the module is shown.
type dumps struct {
	all   bool
	names []string
}

func (d dumps) has(pass string) bool { return d.all || slices.Contains(d.names, pass) }

const help = `[FILE] [-PASS[=OPTIONS]]... [OPTIONS]

Parses MLIR from FILE or standard input, verifies it, runs the passes in order, and prints it.`

func (j *job) declareFlags() *tool.Flags {
	f := tool.NewFlags("Usage: " + j.env.Name() + " " + help + "\n\nExample:\n  " + j.env.Name() + " model.mlir -canonicalize -cse")
	f.BadUsage = tool.ExitFailed
	f.StringVar(&j.output, "o", "-", "write to this `file`")
	f.Func("pass-pipeline", "run a `pipeline`, such as 'builtin.module(func.func(cse))'", func(text string) error {
		steps, err := j.Passes.Parse(text)
		j.steps = append(j.steps, steps...)
		return err
	})
	f.Alias("pass-pipeline", "p")
	f.BoolFunc("split-input-file", "treat each part between '"+defaultMarker+"' lines, or =MARKER, as a file", func(marker string) error {
		if j.splitAt = marker; marker == "true" {
			j.splitAt = defaultMarker
		}
		return nil
	})
	f.StringVar(&j.outputMarker, "output-split-marker", defaultMarker, "the `line` between the parts of the output")
	f.BoolVar(&j.verifyDiagnostics, "verify-diagnostics", false, "succeed if the diagnostics are those of the expected-error comments and their kin")
	f.BoolVar(&j.verifyEach, "verify-each", true, "verify after each pass, and not only the last")
	f.BoolVar(&j.allowUnregistered, "allow-unregistered-dialect", false, "accept ops of unknown dialects, in the generic form")
	j.style.DeclareFlags(f.FlagSet)
	j.declareDumps(f, "before", &j.before)
	j.declareDumps(f, "after", &j.after)
	f.BoolVar(&j.timing, "mlir-timing", false, "show the time that each pass takes")
	f.BoolVar(&j.serial, "mlir-disable-threading", false, "transform one function at a time")
	f.Other = func(name, options string) error {
		step, err := j.Passes.Step(name, options)
		if j.Passes.Lookup(name) == nil && !strings.Contains(err.Error(), "did you mean") {
			return tool.ErrUnknownOption
		}
		j.steps = append(j.steps, step)
		return err
	}
	return f
}

func (j *job) declareDumps(f *tool.Flags, when string, d *dumps) {
	f.BoolVar(&d.all, "mlir-print-ir-"+when+"-all", false, "show the module "+when+" each pass, on standard error")
	f.Func("mlir-print-ir-"+when, "show the module "+when+" these `passes`", func(list string) error {
		for name := range strings.SplitSeq(list, ",") {
			if _, err := j.Passes.Step(name, ""); err != nil {
				return err
			}
			d.names = append(d.names, name)
		}
		return nil
	})
}

func (j *job) parseFlags(f *tool.Flags) (status int, done bool) {
	switch err := f.Parse(j.env.Args[1:]); {
	case errors.Is(err, flag.ErrHelp):
		f.PrintHelp(j.env.Stdout)
		j.listPasses(j.env.Stdout)
		return tool.ExitOK, true
	case errors.Is(err, tool.ErrUnknownOption):
		return j.env.Failf(f.BadUsage, "%v (--help lists the options and the passes)", err), true
	case err != nil:
		return j.env.Failf(f.BadUsage, "%v (see --help)", err), true
	case len(f.Rest) > 1:
		return j.env.Failf(f.BadUsage, "expected one input, but got %s", strings.Join(f.Rest, " and ")), true
	}
	j.input = append(f.Rest, "-")[0]
	return tool.ExitOK, false
}

func (j *job) listPasses(w io.Writer) {
	fmt.Fprint(w, "\nPasses, and their options (-PASS='a=1 b=2'):\n")
	for _, p := range slices.SortedFunc(slices.Values(j.Passes), func(a, b *passes.Pass) int { return strings.Compare(a.Name, b.Name) }) {
		fmt.Fprintf(w, "  %-42s %s\n", "-"+p.Name, p.Doc)
		for _, o := range p.Options {
			fmt.Fprintf(w, "      %-40s %s\n", fmt.Sprintf("%s=%v", o.Name, o.Default), o.Doc)
		}
	}
}
