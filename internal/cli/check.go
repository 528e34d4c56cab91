package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/assay/assay/filecheck"
	"github.com/assay/assay/filecheck/helpers"
	"github.com/assay/assay/litcheck"
	"github.com/assay/assay/tool"
)

func checkCommands() tool.Table {
	return tool.Table{
		{Name: "filecheck", Aliases: []string{"FileCheck"}, Summary: "match input against CHECK lines", Run: filecheck.Main},
		{Name: "lint", Summary: "find checks that check nothing", Run: litcheck.Lint},
		{Name: "not", Aliases: []string{"not"}, Summary: "run a program that should fail", Run: helpers.Not},
		{Name: "count", Aliases: []string{"count"}, Summary: "check how many lines the input has", Run: helpers.Count},
		{Name: "split-file", Aliases: []string{"split-file"}, Summary: "write the parts of a test to files of their own", Run: helpers.SplitFile},
		{Name: "links", Summary: "make links by which assay stands in for other tools", Run: links},
	}
}

const linksHelp = `Usage: assay links DIRECTORY

Makes a link to assay in DIRECTORY for each tool that it can stand in for, such
as FileCheck and lit. Called through a link, assay acts as that tool.

Example:
  assay links ~/assay-tools && PATH=~/assay-tools:$PATH make check`

func links(_ context.Context, env *tool.Env) int {
	flags := tool.NewFlags(linksHelp)
	force := flags.Bool("force", false, "replace other programs of those names")
	if status, done := flags.ParseEnv(env); done {
		return status
	}
	if len(flags.Rest) != 1 {
		return env.Failf(tool.ExitUsage, "expected one directory (see --help)")
	}
	dir := flags.Rest[0]
	self, err := os.Executable()
	if err == nil {
		err = os.MkdirAll(env.Path(dir), 0o777)
	}
	if err != nil {
		return env.Failf(tool.ExitUsage, "%v", err)
	}
	status := tool.ExitOK
	for _, c := range Commands() {
		for _, alias := range c.Aliases {
			path, err := link(self, env.Path(filepath.Join(dir, alias)), *force)
			if err != nil {
				status = env.Failf(tool.ExitFailed, "%v", err)
				continue
			}
			fmt.Fprintln(env.Stdout, filepath.Join(dir, filepath.Base(path)))
		}
	}
	return status
}

// link makes path a link to self. Windows lets few users make symbolic ones.
func link(self, path string, force bool) (string, error) {
	makeLink := os.Symlink
	if runtime.GOOS == "windows" {
		makeLink, path = os.Link, path+".exe"
	}
	err := makeLink(self, path)
	if !errors.Is(err, fs.ErrExist) {
		return path, err
	}
	old, err := os.Stat(path)
	if ours, _ := os.Stat(self); err == nil && os.SameFile(old, ours) {
		return path, nil
	}
	if err == nil && !force {
		return path, fmt.Errorf("%s is another program, and is left alone (see --force)", path)
	}
	if err := os.Remove(path); err != nil {
		return path, err
	}
	return path, makeLink(self, path)
}
