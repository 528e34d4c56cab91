// Package options reads FileCheck's command line.
package options

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/tool"
)

const help = `Usage: FileCheck [OPTIONS] CHECK-FILE

Matches standard input against the CHECK lines of CHECK-FILE, with the verdicts
of LLVM's FileCheck. Exits with 0 if all hold, 1 if one fails, and 2 if the
checks are malformed or the input is empty. Options are also read from the
environment variable FILECHECK_OPTS.

Example:
  mycc -O2 test.c | FileCheck test.c --check-prefixes=CHECK,OPT`

// Dump says when the input is dumped. Of several, the greatest counts.
type Dump uint8

// The values of --dump-input.
const (
	DumpUnset Dump = iota
	DumpNever
	DumpOnFailure
	DumpAlways
	DumpHelp
)

// Filter says which lines a dump shows. Of several, the greatest counts.
type Filter uint8

// The values of --dump-input-filter.
const (
	FilterUnset Filter = iota
	Errors
	Annotation
	AnnotationFull
	All
)

// Command is a parsed command line.
type Command struct {
	syntax.Options
	CheckFile, InputFile string
	Verbose, VeryVerbose bool
	Dump                 Dump
	DumpFilter           Filter
	DumpContext          uint
	Color                *bool // nil leaves it to the terminal
	Version              bool

	Flags *tool.Flags
}

// InputName is the input's name in messages.
func (c *Command) InputName() string { return DisplayName(c.InputFile) }

// DisplayName is a file's name in messages.
func DisplayName(file string) string {
	if file == "-" {
		return "<stdin>"
	}
	return file
}

// Parse reads FILECHECK_OPTS and the arguments. The error is [flag.ErrHelp], or
// in LLVM's words.
func Parse(env *tool.Env) (*Command, error) {
	c := &Command{Flags: tool.NewFlags(help)}
	contextSet := c.declare()
	args, err := expandResponseFiles(env, append(Split(env.Getenv("FILECHECK_OPTS")), env.Args[1:]...), 0)
	if err == nil {
		err = c.read(args, env.Name())
	}
	if c.Dump == DumpUnset && (c.Verbose || c.VeryVerbose || c.DumpFilter != FilterUnset || *contextSet) {
		c.Dump = DumpOnFailure
	}
	if c.DumpFilter == FilterUnset {
		if c.DumpFilter = Errors; c.Dump == DumpAlways {
			c.DumpFilter = All
		}
	}
	if !*contextSet {
		c.DumpContext = 5
	}
	return c, err
}

// Lenient returns what it can make of arguments that may hold a shell's words.
func Lenient(args []string) (opts syntax.Options, checkFile string) {
	c := &Command{Flags: tool.NewFlags("")}
	c.declare()
	_ = c.read(args, "") // whatever it did not understand is no prefix
	return c.Options, c.CheckFile
}

func (c *Command) declare() (contextSet *bool) {
	f, contextSet := c.Flags, new(bool)
	list := func(dst *[]string) func(string) error {
		return func(s string) error {
			*dst = append(*dst, strings.Split(s, ",")...)
			return nil
		}
	}
	f.StringVar(&c.InputFile, "input-file", "-", "the `file` to check; - is standard input")
	f.Strings(&c.Prefixes, "check-prefix", "a `prefix` of directives, in place of CHECK")
	f.Func("check-prefixes", "a `list` of such prefixes, with commas", list(&c.Prefixes))
	f.Func("comment-prefixes", "a `list` of prefixes that comment out a line, in place of COM,RUN", list(&c.CommentPrefixes))
	f.Strings(&c.ImplicitCheckNot, "implicit-check-not", "a `pattern` that must not occur between any two matches")
	f.Strings(&c.Defines, "D", "a `definition`, with no space before it: -DNAME=text or -D#NAME=expression")
	f.BoolVar(&c.StrictWhitespace, "strict-whitespace", false, "match spaces and tabs exactly")
	f.BoolVar(&c.MatchFullLines, "match-full-lines", false, "make each match cover its whole line")
	f.BoolVar(&c.IgnoreCase, "ignore-case", false, "match letters of either case")
	f.BoolVar(&c.EnableVarScope, "enable-var-scope", false, "forget variables without a $ at each CHECK-LABEL")
	f.BoolVar(&c.AllowEmpty, "allow-empty", false, "accept an empty input")
	f.BoolVar(&c.AllowUnusedPrefixes, "allow-unused-prefixes", false, "accept a prefix that no directive has")
	f.BoolVar(&c.AllowDAGOverlap, "allow-deprecated-dag-overlap", false, "let the matches of a CHECK-DAG group overlap")
	f.BoolVar(&c.Verbose, "v", false, "dump the input on failure, with the matches marked")
	f.BoolVar(&c.VeryVerbose, "vv", false, "as -v, and mark every search")
	f.BoolVar(&c.Version, "version", false, "print which FileCheck this stands in for")
	f.BoolFunc("color", "use colours, even if this is no terminal or NO_COLOR is set", func(s string) error {
		c.Color = new(s == "true")
		return nil
	})
	f.Func("dump-input", "`when` to dump the annotated input: always, fail, never or help", choice(&c.Dump, "never", "fail", "always", "help"))
	f.Func("dump-input-filter", "which `lines` to dump: all, annotation-full, annotation or error",
		choice(&c.DumpFilter, "error", "annotation", "annotation-full", "all"))
	f.Func("dump-input-context", "also dump `n` lines around those (default 5)", func(s string) error {
		n, err := strconv.ParseUint(s, 0, 32)
		if err != nil {
			return fmt.Errorf("'%s' value invalid for uint argument!", s) //nolint:staticcheck // LLVM's words
		}
		c.DumpContext, *contextSet = max(c.DumpContext, uint(n)), true
		return nil
	})
	return contextSet
}

func choice[T ~uint8](dst *T, names ...string) func(string) error {
	return func(s string) error {
		i := slices.Index(names, s)
		if i < 0 {
			return fmt.Errorf("Cannot find option named '%s'!", s) //nolint:staticcheck // LLVM's words
		}
		*dst = max(*dst, T(i+1))
		return nil
	}
}

// read is stricter than [tool.Flags.Parse] where LLVM is, since a wrong command
// line is a verdict too.
func (c *Command) read(args []string, program string) error {
	var files, faults []string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg == "--" {
			files = append(files, args[i+1:]...)
			break
		}
		if len(arg) < 2 || arg[0] != '-' {
			files = append(files, arg)
			continue
		}
		text := strings.TrimPrefix(arg[1:], "-")
		name, value, hasValue := strings.Cut(text, "=")
		if strings.HasPrefix(text, "D") {
			name, value, hasValue = "D", text[1:], len(text) > 1
		}
		if len(name) > 2 && strings.Trim(name, "v") == "" { // one-letter switches may share a dash
			name = "v"
		}
		opt := c.lookUp(name)
		if opt == nil {
			if name == "h" || slices.Contains([]string{"help", "help-hidden", "help-list", "help-list-hidden"}, name) {
				return flag.ErrHelp
			}
			faults = append(faults, c.unknown(arg, name, program))
			continue
		}
		var err error
		switch _, isSwitch := opt.Value.(interface{ IsBoolFlag() bool }); {
		case isSwitch:
			err = setSwitch(opt, value)
		case hasValue:
			err = opt.Value.Set(value)
		case i+1 == len(args) || name == "D":
			err = errors.New("requires a value!") //nolint:staticcheck // LLVM's words
		default:
			i++
			err = opt.Value.Set(args[i])
		}
		if err != nil {
			faults = append(faults, fmt.Sprintf("for the %s%s option: %v", "--"[:min(len(name), 2)], name, err))
		}
	}
	if len(files) > 1 {
		faults = append(faults, "Too many positional arguments specified!")
	}
	if len(files) > 0 {
		c.CheckFile = files[0]
	}
	if faults != nil {
		return errors.New(program + ": " + strings.Join(faults, "\n"+program+": "))
	}
	return nil
}

// lookUp also knows the options that every LLVM tool has, which do nothing here.
func (c *Command) lookUp(name string) *flag.Flag {
	if opt := c.Flags.Lookup(name); opt != nil {
		return opt
	}
	var ignored flag.FlagSet
	switch name {
	case "crash-diagnostics-dir", "debug-counter", "info-output-file", "rng-seed":
		ignored.String(name, "", "")
	case "debug-counter-break-on-last", "disable-symbolication", "print-debug-counter", "print-debug-counter-queries",
		"sort-timers", "stats", "stats-json", "track-memory", "print-all-options", "print-options":
		ignored.Bool(name, false, "")
	}
	return ignored.Lookup(name)
}

func (c *Command) unknown(arg, name, program string) string {
	message := fmt.Sprintf("Unknown command line argument '%s'.  Try: '%s --help'", arg, program)
	var names []string
	c.Flags.VisitAll(func(opt *flag.Flag) { names = append(names, opt.Name) })
	if near := tool.Nearest(name, names); near != "" {
		message += fmt.Sprintf("\n%s: Did you mean '--%s'?", program, near)
	}
	return message
}

func setSwitch(opt *flag.Flag, value string) error {
	switch value {
	case "", "true", "TRUE", "True", "1":
		return opt.Value.Set("true")
	case "false", "FALSE", "False", "0":
		return opt.Value.Set("false")
	}
	return fmt.Errorf("'%s' is invalid value for boolean argument! Try 0 or 1", value)
}
