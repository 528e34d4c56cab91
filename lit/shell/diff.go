package shell

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"

	"github.com/assay/assay/tool"
)

// maxDiffLines bounds the files whose differences are all listed, as that takes quadratic time at worst.
const maxDiffLines = 20000

// differ is the built-in diff, which takes lit's options and prints Python's formats.
type differ struct {
	env                                   *tool.Env
	unified, recursive                    bool
	ignoreAllSpace, ignoreAmount, stripCR bool
	context                               int
	ignored                               *regexp.Regexp
}

// Diff is the built-in diff command.
func Diff(_ context.Context, env *tool.Env) int {
	d := differ{env: env}
	flags := tool.NewFlags("Usage: diff [OPTIONS] FILE FILE")
	flags.Combined, flags.Glued, flags.BadUsage = true, "UI", tool.ExitFailed
	flags.BoolVar(&d.unified, "u", false, "print a unified diff")
	flags.IntVar(&d.context, "U", -1, "print a unified diff with `n` lines of context")
	flags.BoolVar(&d.recursive, "r", false, "compare folders")
	flags.BoolVar(&d.ignoreAllSpace, "w", false, "ignore white space")
	flags.BoolVar(&d.ignoreAmount, "b", false, "ignore the amount of white space")
	flags.BoolVar(&d.stripCR, "strip-trailing-cr", false, "ignore a carriage return at the end of a line")
	flags.Func("I", "ignore lines that start with a match of `regex`", func(s string) (err error) {
		d.ignored, err = regexp.Compile("^(?:" + s + ")")
		return err
	})
	if status, done := flags.ParseEnv(env); done {
		return status
	}
	if d.unified = d.unified || d.context >= 0; d.context < 0 {
		d.context = 3
	}
	if len(flags.Rest) != 2 || d.recursive && slices.Contains(flags.Rest, "-") {
		return env.Failf(tool.ExitFailed, "expected two files, or two folders after -r")
	}
	for i, name := range flags.Rest {
		if name != "-" {
			flags.Rest[i] = env.Path(name) // lit prints whole paths
		}
	}
	switch err := d.compare(flags.Rest[0], flags.Rest[1]); {
	case err == nil:
		return tool.ExitOK
	case errors.Is(err, errDiffer):
		return tool.ExitFailed
	default:
		return env.Failf(tool.ExitFailed, "%v", err)
	}
}

var errDiffer = errors.New("they differ")

func (d *differ) report(format string, args ...any) error {
	fmt.Fprintf(d.env.Stdout, format, args...)
	return errDiffer
}

func (d *differ) compare(a, b string) error {
	if !d.recursive {
		return d.files(a, b)
	}
	inA, errA := os.ReadDir(d.env.Path(a))
	inB, errB := os.ReadDir(d.env.Path(b))
	switch {
	case errA != nil && errB != nil:
		return d.files(a, b)
	case errA != nil:
		return d.report("File %s is a regular file while file %s is a directory\n", a, b)
	case errB != nil:
		return d.report("File %s is a directory while file %s is a regular file\n", a, b)
	}
	var result error
	for len(inA)+len(inB) > 0 {
		var err error
		switch {
		case len(inB) == 0 || len(inA) > 0 && inA[0].Name() < inB[0].Name():
			err, inA = d.report("Only in %s: %s\n", a, inA[0].Name()), inA[1:]
		case len(inA) == 0 || inB[0].Name() < inA[0].Name():
			err, inB = d.report("Only in %s: %s\n", b, inB[0].Name()), inB[1:]
		default:
			err = d.compare(filepath.Join(a, inA[0].Name()), filepath.Join(b, inB[0].Name()))
			inA, inB = inA[1:], inB[1:]
		}
		if result == nil {
			result = err
		}
	}
	return result
}

func (d *differ) files(a, b string) error {
	dataA, errA := d.env.ReadFile(a)
	dataB, errB := d.env.ReadFile(b)
	if err := errors.Join(errA, errB); err != nil || bytes.Equal(dataA, dataB) {
		return err
	}
	linesA, linesB := d.lines(dataA), d.lines(dataB)
	same := 0
	for same < min(len(linesA), len(linesB)) && linesA[same] == linesB[same] {
		same++
	}
	if same == max(len(linesA), len(linesB)) {
		return nil
	}
	if max(len(linesA), len(linesB)) > maxDiffLines {
		return d.report("Files %s and %s differ, first on line %d\n", a, b, same+1)
	}
	changes := difflib.UnifiedDiff{A: linesA, B: linesB, FromFile: a, ToFile: b, Context: d.context}
	if d.unified {
		return errors.Join(difflib.WriteUnifiedDiff(d.env.Stdout, changes), errDiffer)
	}
	return errors.Join(difflib.WriteContextDiff(d.env.Stdout, difflib.ContextDiff(changes)), errDiffer)
}

// lines returns a file's lines without what the options ignore.
func (d *differ) lines(data []byte) []string {
	var lines []string
	for line := range strings.Lines(string(data)) {
		if d.stripCR && strings.HasSuffix(line, "\r\n") {
			line = line[:len(line)-2] + "\n"
		}
		if d.ignoreAllSpace {
			line = strings.Join(strings.Fields(line), "") + "\n"
		} else if d.ignoreAmount {
			line = strings.Join(strings.Fields(line), " ") + "\n"
		}
		if d.ignored == nil || !d.ignored.MatchString(line) {
			lines = append(lines, line)
		}
	}
	return lines
}
