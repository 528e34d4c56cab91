package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/assay/assay/tool"
)

func versionCommands() tool.Table {
	return tool.Table{{Name: "version", Summary: "print assay's version", Run: runVersion}}
}

const versionHelp = `Usage: assay version

Prints the version of assay, and the Go release and system it was built for.

Example:
  assay version`

func runVersion(_ context.Context, env *tool.Env) int {
	if status, done := tool.NewFlags(versionHelp).ParseEnv(env); done {
		return status
	}
	// The go command stamps a build with the tag or commit that it was made from.
	var version string
	if build, ok := debug.ReadBuildInfo(); ok {
		version = build.Main.Version
	}
	fmt.Fprintf(env.Stdout, "assay %s %s %s/%s\n", cmp.Or(version, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return tool.ExitOK
}
