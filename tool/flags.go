package tool

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
)

// Flags reads a command line in LLVM's style: one or two dashes, a value after
// "=" or a space, and options and other arguments in any order. Options are
// declared through the embedded [flag.FlagSet].
type Flags struct {
	*flag.FlagSet

	// Help is printed before the options: usage, purpose and an example.
	Help string
	// BadUsage is the exit status for a wrong command line; ExitUsage at first.
	BadUsage int
	// Glued lists one-letter options whose value may follow at once, as in -j4.
	Glued string
	// Combined lets one-letter switches share a dash, as in -sv.
	Combined bool
	// Other is offered each undeclared option, with the text after its "=".
	// It returns [ErrUnknownOption] for one that it does not know either.
	Other func(name, value string) error

	// Rest holds the arguments that are not options, after Parse.
	Rest []string
}

// ErrUnknownOption is what [Flags.Other] returns to decline an option.
var ErrUnknownOption = errors.New("unknown option")

// NewFlags returns an empty set of options with the given help text.
func NewFlags(help string) *Flags {
	return &Flags{FlagSet: flag.NewFlagSet("", flag.ContinueOnError), Help: help, BadUsage: ExitUsage}
}

// aliasOf starts the usage text of an alias, which help shows beside its option.
const aliasOf = "alias of "

// Alias gives a declared option more names.
func (f *Flags) Alias(name string, aliases ...string) {
	for _, alias := range aliases {
		f.Var(f.Lookup(name).Value, alias, aliasOf+name)
	}
}

// Strings declares an option that may be repeated, and collects its values.
func (f *Flags) Strings(dst *[]string, name, usage string) {
	f.Func(name, usage, func(s string) error {
		*dst = append(*dst, s)
		return nil
	})
}

// ParseEnv parses the command's arguments. If the command should stop, because
// they are wrong or ask for help, it prints why and returns done and a status.
func (f *Flags) ParseEnv(env *Env) (status int, done bool) {
	switch err := f.Parse(env.Args[1:]); {
	case errors.Is(err, flag.ErrHelp):
		f.PrintHelp(env.Stdout)
		return ExitOK, true
	case err != nil:
		return env.Failf(f.BadUsage, "%v (see --help)", err), true
	}
	return ExitOK, false
}

// Parse reads args. It returns [flag.ErrHelp] if they ask for help.
func (f *Flags) Parse(args []string) error {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		switch {
		case arg == "--":
			f.Rest = append(f.Rest, args...)
			return nil
		case len(arg) < 2 || arg[0] != '-':
			f.Rest = append(f.Rest, arg)
		default:
			var err error
			if args, err = f.option(arg, args); err != nil {
				return err
			}
		}
	}
	return nil
}

// option reads one option, and returns the arguments that it left.
func (f *Flags) option(arg string, rest []string) ([]string, error) {
	text, long := strings.CutPrefix(arg[1:], "-")
	name, value, hasValue := strings.Cut(text, "=")
	opt := f.Lookup(name)
	if opt == nil && (name == "help" || name == "h") {
		return nil, flag.ErrHelp
	}
	if opt == nil && !long {
		switch first := f.Lookup(text[:1]); {
		case first == nil:
		case strings.Contains(f.Glued, first.Name):
			opt, value, hasValue = first, text[1:], true
		case f.Combined && isSwitch(first):
			return append([]string{"-" + text[1:]}, rest...), f.set(first, "true")
		}
	}
	switch {
	case opt == nil:
		return rest, f.undeclared(arg, name, value)
	case hasValue:
	case isSwitch(opt):
		value = "true"
	case len(rest) == 0:
		return nil, fmt.Errorf("option %s needs a value", arg)
	default:
		value, rest = rest[0], rest[1:]
	}
	return rest, f.set(opt, value)
}

func (f *Flags) set(opt *flag.Flag, value string) error {
	if err := f.Set(opt.Name, value); err != nil {
		return fmt.Errorf("bad value %q for %s: %w", value, dashed(opt.Name), err)
	}
	return nil
}

func (f *Flags) undeclared(arg, name, value string) error {
	if f.Other != nil {
		if err := f.Other(name, value); !errors.Is(err, ErrUnknownOption) {
			return err
		}
	}
	var names []string
	f.VisitAll(func(opt *flag.Flag) { names = append(names, opt.Name) })
	if near := Nearest(name, names); near != "" {
		return fmt.Errorf("%w %s; did you mean %s?", ErrUnknownOption, arg, dashed(near))
	}
	return fmt.Errorf("%w %s", ErrUnknownOption, arg)
}

// PrintHelp writes the help text and the options.
func (f *Flags) PrintHelp(w io.Writer) {
	var b strings.Builder
	b.WriteString(strings.TrimSpace(f.Help) + "\n")
	heading := "\nOptions:\n"
	aliases := map[string]string{}
	f.VisitAll(func(opt *flag.Flag) {
		if name, found := strings.CutPrefix(opt.Usage, aliasOf); found {
			aliases[name] += ", " + dashed(opt.Name)
		}
	})
	f.VisitAll(func(opt *flag.Flag) {
		if strings.HasPrefix(opt.Usage, aliasOf) {
			return
		}
		kind, usage := flag.UnquoteUsage(opt)
		spelling := dashed(opt.Name) + aliases[opt.Name]
		if !isSwitch(opt) {
			spelling += " " + strings.ToUpper(kind)
		}
		if d := opt.DefValue; d != "" && d != "0" && d != "false" && d != "0s" {
			usage += " (default " + d + ")"
		}
		const column = 32
		if len(spelling) > column {
			spelling += "\n" + strings.Repeat(" ", column+2)
		}
		fmt.Fprintf(&b, "%s  %-*s %s\n", heading, column, spelling, usage)
		heading = ""
	})
	fmt.Fprint(w, b.String())
}

func isSwitch(opt *flag.Flag) bool {
	b, ok := opt.Value.(interface{ IsBoolFlag() bool })
	return ok && b.IsBoolFlag()
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
