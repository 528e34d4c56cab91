// Package script adds filecheck and golden to the commands of testscript.
//
// It is apart from gotest because testscript registers a flag when imported.
package script

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/assay/assay/filecheck"
	"github.com/assay/assay/golden"
	"github.com/assay/assay/tool"
)

// Command is the type of testscript's commands.
type Command = func(ts *testscript.TestScript, neg bool, args []string)

// Commands returns a new map for [testscript.Params].Cmds:
//
//	[!] filecheck CHECKS [OPTIONS]
//	[!] golden FILE GOLDEN [OPTIONS]
//
// filecheck reads the last command's output. As FILE, or after --input-file,
// "stdout" and "stderr" name that command's streams, as they do for cmp.
//
// Under [golden.UpdateRequested], golden rewrites a GOLDEN that lies outside the
// script's own folder. One inside it is part of the script, and is only compared.
func Commands() map[string]Command {
	return map[string]Command{"filecheck": checker("filecheck", filecheck.Main), "golden": goldenCommand}
}

func goldenCommand(ts *testscript.TestScript, neg bool, args []string) {
	lasting := func(arg string) bool { return !strings.HasPrefix(ts.MkAbs(arg), ts.Getenv("WORK")) }
	if golden.UpdateRequested() && !neg && len(args) > 1 && lasting(args[1]) {
		args = append([]string{"--update"}, args...)
	}
	checker("golden", golden.Command(nil))(ts, neg, args)
}

// checker makes a command of a tool that exits with status 1 when its check fails.
// It leaves the last command's output in place, for further checks.
func checker(name string, run tool.Func) Command {
	return func(ts *testscript.TestScript, neg bool, args []string) {
		args, input := slices.Clone(args), "stdout"
		for i, arg := range args {
			stream := strings.TrimPrefix(strings.TrimLeft(arg, "-"), "input-file=")
			if stream == "stdout" || stream == "stderr" {
				args[i], input = strings.TrimSuffix(arg, stream)+"-", stream
			}
		}
		var output bytes.Buffer
		status := run(context.Background(), &tool.Env{
			Args: append([]string{name}, args...), Dir: ts.MkAbs("."),
			Environ: []string{"FILECHECK_OPTS=" + ts.Getenv("FILECHECK_OPTS")},
			Stdin:   strings.NewReader(ts.ReadFile(input)), Stdout: &output, Stderr: &output,
		})
		if output.Len() > 0 {
			ts.Logf("%s", &output)
		}
		switch {
		case status == tool.ExitOK && neg:
			ts.Fatalf("%s passed, but was expected to fail", name)
		case status == tool.ExitFailed && !neg:
			ts.Fatalf("%s failed", name)
		case status > tool.ExitFailed: // a check that could not be made is not the failure that "!" expects
			ts.Fatalf("%s could not make its check", name)
		}
	}
}
