// Package shell is lit's portable shell: pipes, redirections, "&&", "||", ";",
// globs and a few built-in commands. It has no variables and no subshells.
//
// A command that is a [tool.Func] runs inside this process, joined to the
// others by pipes like any program.
package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/assay/assay/tool"
)

// Shell runs the lines of one script, which share a directory and an environment.
type Shell struct {
	Dir      string   // absolute
	Environ  []string // KEY=value; never changed in place
	Pipefail bool     // a pipeline fails if any of its commands does

	// NoBuiltins leaves every command but env and not to programs, as bash would.
	NoBuiltins bool
	// Resolve, if set, says how to run a command by setting its Run or its Path.
	// One that it leaves alone is looked for on PATH.
	Resolve func(*Command)
	// Want, if set, is told of each command before its pipeline starts, and says
	// whether to record its Stdin and Stdout. It may replace the command's Run.
	Want func(*Command) bool
	// Ran, if set, is told of each command, in order, once its pipeline has ended.
	Ran func(*Command)

	misuse    error // of one of its own commands
	moved     bool  // Dir may not exist
	dirStack  []string
	umask     fs.FileMode
	prelude   string // umask and ulimit commands, for child processes
	survivors []int  // process groups that outlived their command
}

// Command is one command of a pipeline, with its globs expanded and any "env"
// and "not" before it taken off.
type Command struct {
	Args       []string
	Dir        string
	Environ    []string
	Line       int       // as given to [Shell.Run]
	Run        tool.Func // the command, if it runs in this process
	Path       string    // otherwise its program; empty if there is none
	Negated    bool      // it is under "not"
	Piped      bool      // it reads the output of the command before it
	InputFile  string    // the file after "<"
	OutputFile string    // the file after ">"

	// Once it has run:

	Status  int    // its own exit status, before any "not"
	Crashed bool   // a signal or a panic ended it
	Failed  bool   // after any "not"
	Output  string // the two ends of what it printed to no pipe or file
	Errors  string // likewise, of its standard error

	// If it was wanted:

	Wanted    bool
	Stdin     []byte
	Stdout    []byte // wherever it went; without standard error, even under 2>&1
	Truncated bool   // one of the two was longer than MaxRecorded

	nots []bool // outermost first; true for "not --crash"
}

// InProcess reports whether the command runs without a child process.
func (c *Command) InProcess() bool { return c.Run != nil }

// NotFoundError reports a command that names no program.
type NotFoundError struct{ Name string }

func (e *NotFoundError) Error() string { return e.Name + ": command not found" }

// RedirectError reports a file that a redirection could not open.
type RedirectError struct{ error }

// Run runs a line and reports whether it succeeded. An error ends the line
// whatever "||" follows: a command that cannot start, or the context's end.
func (s *Shell) Run(ctx context.Context, list *List, line int) (ok bool, err error) {
	ok = true
	for _, p := range list.pipelines {
		if p.joiner == "&&" && !ok || p.joiner == "||" && ok {
			continue
		}
		if err = ctx.Err(); err == nil {
			ok, err = s.runPipeline(ctx, p, line)
		}
		if ctx.Err() != nil {
			for _, group := range s.survivors {
				killGroup(group)
			}
			return false, ctx.Err()
		}
		if err, s.misuse = cmp.Or(err, s.misuse), nil; err != nil {
			return false, err
		}
	}
	return ok, nil
}

func (s *Shell) path(name string) string { return (&tool.Env{Dir: s.Dir}).Path(name) }

// prepare turns a command's words into something to run.
func (s *Shell) prepare(simple *simpleCommand, alone bool, line int) (*Command, error) {
	c := &Command{Dir: s.Dir, Environ: s.Environ, Line: line, Args: make([]string, 0, len(simple.words))}
	for _, w := range simple.words {
		var err error
		if c.Args, err = s.expand(c.Args, w); err != nil {
			return nil, err
		}
	}
	underEnv, err := c.stripPrefixes()
	if err != nil || c.Run != nil {
		return c, err
	}
	name := c.Args[0]
	if own := s.ownCommand(name, alone); own != nil {
		switch {
		case !alone:
			return nil, fmt.Errorf("%s cannot be part of a pipeline", name)
		case underEnv:
			return nil, fmt.Errorf("env cannot call %s", name)
		case slices.Contains(c.nots, true):
			return nil, fmt.Errorf("not --crash cannot call %s", name)
		case strings.HasSuffix(name, "echo") && slices.ContainsFunc(simple.redirects, func(r redirect) bool { return r.op != ">" && r.op != ">>" }):
			return nil, errors.New("echo can redirect only its standard output")
		case !strings.HasSuffix(name, "echo"):
			simple.redirects = nil // as in lit
		}
		c.Run = own
		return c, nil
	}
	if s.moved {
		if _, err := os.Stat(s.Dir); err != nil {
			return nil, fmt.Errorf("cannot run %s: %w", name, err)
		}
	}
	if s.Resolve != nil {
		s.Resolve(c)
	}
	if c.Run == nil && c.Path == "" {
		if c.Run = s.utility(name); c.Run == nil {
			c.Path = LookPath(name, c.Dir, c.Environ)
		}
	}
	return c, nil
}

// stripPrefixes takes "env" and "not" off the front of a command.
func (c *Command) stripPrefixes() (underEnv bool, err error) {
	for {
		switch name := c.Args[0]; name {
		case "env":
			underEnv = true
			if c.Args, c.Environ = applyEnv(c.Args[1:], c.Environ); len(c.Args) == 0 {
				c.Args, c.Run = []string{"env"}, printEnv
				return underEnv, nil
			}
		case "not", "!":
			crash := name == "not" && len(c.Args) > 1 && c.Args[1] == "--crash"
			if c.Args = c.Args[1:]; crash {
				c.Args = c.Args[1:]
			}
			if len(c.Args) == 0 {
				return underEnv, fmt.Errorf("%s needs a command", name)
			}
			c.nots, c.Negated = append(c.nots, crash), true
		default:
			return underEnv, nil
		}
	}
}

// judge sets Failed. A crash is not the failure that a plain "not" expects.
func (c *Command) judge() {
	failed, crashed := c.Status != 0, c.Crashed
	for _, wantCrash := range slices.Backward(c.nots) {
		if wantCrash {
			failed = !crashed
		} else {
			failed = crashed || !failed
		}
		crashed = false
	}
	c.Failed = failed
}
