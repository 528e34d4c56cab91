package filecheck

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/match"
	"github.com/assay/assay/filecheck/internal/options"
	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
	"github.com/assay/assay/internal/bulk"
	"github.com/assay/assay/tool"
)

// Main is the FileCheck command, a [tool.Func].
func Main(ctx context.Context, env *tool.Env) int {
	cmd, err := options.Parse(env)
	switch {
	case errors.Is(err, flag.ErrHelp):
		cmd.Flags.PrintHelp(env.Stdout)
	case cmd.Version:
		fmt.Fprintln(env.Stdout, "assay's FileCheck, which stands in for that of LLVM version 22.1.8")
	case err != nil:
		fmt.Fprintln(env.Stderr, err)
		return tool.ExitFailed // as LLVM does
	case cmd.Dump == options.DumpHelp:
		fmt.Fprint(env.Stdout, dumpHelp)
	default:
		c := command{Command: cmd, env: env}
		status := c.run(ctx)
		if c.out.Len() > 0 {
			fmt.Fprint(env.Stderr, c.out.String())
		}
		return status
	}
	return tool.ExitOK
}

type command struct {
	*options.Command
	env *tool.Env
	out printer
}

// printer returns the output, in colour if that is wanted.
func (c *command) printer() *printer {
	if c.Color != nil {
		c.out.color = *c.Color
	} else {
		c.out.color = hasMode(c.env.Stderr, fs.ModeCharDevice) && c.env.Getenv("NO_COLOR") == "" && c.env.Getenv("TERM") != "dumb"
	}
	return &c.out
}

func hasMode(stream any, mode fs.FileMode) bool {
	f, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := f.Stat()
	return err == nil && info.Mode()&mode != 0
}

func (c *command) refuse(format string, args ...any) int {
	fmt.Fprintf(&c.out, format+"\n", args...)
	return tool.ExitUsage
}

// loaded is a file in canonical form.
type loaded struct {
	text string
	err  error
}

func (c *command) load(name string) loaded {
	read := c.env.ReadFile
	if name == "-" && c.env.Stdin == os.Stdin && hasMode(os.Stdin, fs.ModeNamedPipe) { // the process is ours alone
		read = func(string) ([]byte, error) { return bulk.ReadPipe(os.Stdin) }
	}
	data, err := read(name)
	return loaded{text.Canonical(data, c.StrictWhitespace), err}
}

// reason gives a failed read in the words of C's strerror.
func reason(err error) string {
	if pe, ok := errors.AsType[*fs.PathError](err); ok {
		err = pe.Err
	}
	s := err.Error()
	return strings.ToUpper(s[:1]) + s[1:]
}

// worthAThread is the size of check file from which the input is read meanwhile.
const worthAThread = 256 << 10

func (c *command) run(ctx context.Context) int {
	if c.CheckFile == "" {
		return c.refuse("<check-file> not specified")
	}
	if err := c.Validate(); err != nil {
		return c.refuse("%s", err.Message)
	}
	inputs := make(chan loaded, 1)
	readInput := func() { inputs <- c.load(c.InputFile) }
	if info, err := os.Stat(c.env.Path(c.CheckFile)); err == nil && info.Size() >= worthAThread && c.InputFile != "-" {
		go readInput()
		readInput = func() {}
	}
	checks := c.load(c.CheckFile)
	if checks.err != nil {
		return c.refuse("Could not open check file '%s': %s", c.CheckFile, reason(checks.err))
	}
	program, fault := syntax.Parse(syntax.Source{Name: options.DisplayName(c.CheckFile), Text: checks.text}, c.Options)
	for _, err := range append(slices.Clip(program.Ignored), fault) {
		if err == nil {
			continue
		}
		if c.printer().syntaxError(newSyntaxError(err)); err.Message == syntax.Refusal {
			return tool.ExitFailed
		}
	}
	if fault != nil {
		return tool.ExitUsage
	}
	readInput()
	input := <-inputs
	if input.err != nil {
		return c.refuse("Could not open input file '%s': %s", c.InputName(), reason(input.err))
	}
	if input.text == "" && !c.AllowEmpty {
		return c.refuse("FileCheck error: '%s' is empty.\n%sthe program before FileCheck printed nothing: it may have failed, or written to standard error; see --allow-empty",
			c.InputName(), label("cause"))
	}
	return c.match(ctx, match.NewMatcher(program, input.text))
}

func (c *command) match(ctx context.Context, m *match.Matcher) int {
	detail := match.Failures
	if c.VeryVerbose {
		detail = match.Everything
	} else if c.Verbose {
		detail = match.Matches
	}
	events := m.Run(ctx, detail)
	if err := ctx.Err(); err != nil {
		return c.refuse("FileCheck error: %v", err)
	}
	if c.Dump == options.DumpNever {
		c.printer().remarks(m, events, c.InputName())
	}
	status := tool.ExitOK
	if failures := explainAll(m, c.InputName(), events); failures != nil {
		c.printer().failures(failures)
		status = tool.ExitFailed
	}
	if c.Dump == options.DumpAlways || c.Dump == options.DumpOnFailure && status != tool.ExitOK {
		c.printer().dump(m, events, c.Command)
	}
	return status
}
