package helpers

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay/assay/tool"
)

const splitHelp = `Usage: split-file [OPTIONS] FILE DIRECTORY

Writes each part of FILE to its own file in DIRECTORY. A part starts after a
line such as "//--- NAME" or "#--- NAME": any one character may lead it.

Example:
  split-file test.c out && mycc out/main.c`

type part struct {
	name       string
	line       int // of its separator
	start, end int
}

// SplitFile writes the parts of a file into a directory.
func SplitFile(_ context.Context, env *tool.Env) int {
	flags := tool.NewFlags(splitHelp)
	flags.BadUsage = tool.ExitFailed
	leading := flags.Bool("leading-lines", false, "start each part with empty lines, to keep its line numbers")
	flags.Bool("no-leading-lines", false, "do not; this is the default")
	if status, done := flags.ParseEnv(env); done {
		return status
	}
	switch n := len(flags.Rest); {
	case n == 0:
		return env.Failf(tool.ExitFailed, "input filename is not specified")
	case n == 1 || flags.Rest[1] == "":
		return env.Failf(tool.ExitFailed, "output directory is not specified")
	case n > 2:
		return env.Failf(tool.ExitFailed, "too many arguments (see --help)")
	}
	file, dir := flags.Rest[0], flags.Rest[1]
	data, err := env.ReadFile(file)
	if err != nil {
		return env.Failf(tool.ExitFailed, "%v", err)
	}
	text := string(data)
	parts, faults := findParts(text)
	for _, fault := range faults {
		fmt.Fprintf(env.Stderr, "%s:%s\n", file, fault)
	}
	if faults != nil {
		return tool.ExitFailed
	}
	if parts == nil {
		return env.Failf(tool.ExitFailed, "%s: no part separator was found", file)
	}
	// A test's %t may be a file left by an earlier version of the test.
	if info, err := os.Stat(env.Path(dir)); err == nil && !info.IsDir() {
		if !info.Mode().IsRegular() {
			return env.Failf(tool.ExitFailed, "%s: output cannot be a special file", dir)
		}
		_ = os.Remove(env.Path(dir)) // if it stays, MkdirAll says so
	}
	newline := "\n"
	if _, rest, _ := strings.Cut(text, "\r"); strings.HasPrefix(rest, "\n") { // as in LLVM, the first CR decides
		newline = "\r\n"
	}
	for _, p := range parts {
		content := data[p.start:p.end]
		if *leading {
			content = append([]byte(strings.Repeat(newline, p.line)), content...)
		}
		path := env.Path(filepath.Join(dir, p.name))
		if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
			err = tool.ReplaceFile(path, content)
		}
		if err != nil {
			return env.Failf(tool.ExitFailed, "%v", err)
		}
	}
	return tool.ExitOK
}

// FindPart returns the bounds of a part of a text that [SplitFile] would split.
func FindPart(text, name string) (start, end int, ok bool) {
	parts, _ := findParts(text)
	for _, p := range parts {
		if p.name == name {
			return p.start, p.end, true
		}
	}
	return 0, 0, false
}

func findParts(text string) (parts []part, faults []string) {
	seen := map[string]bool{}
	number, pos := 0, 0
	for line := range strings.Lines(text) {
		start := pos
		number, pos = number+1, pos+len(line)
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		lead := min(1, len(line))
		if strings.HasPrefix(line, "//") {
			lead = 2
		}
		name, ok := strings.CutPrefix(line[lead:], "--- ")
		fault := ""
		switch {
		case !ok:
			continue
		case name == "":
			fault = "empty part name"
		case strings.TrimSpace(name) != name:
			fault = "part name cannot have leading or trailing space"
		case seen[name]:
			fault = "'" + line + "' occurs more than once"
		}
		if fault != "" {
			faults = append(faults, fmt.Sprintf("%d: error: %s", number, fault))
			continue
		}
		if seen[name] = true; parts != nil {
			parts[len(parts)-1].end = start
		}
		parts = append(parts, part{name, number, pos, len(text)})
	}
	return parts, faults
}
