package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/tool"
)

// builtin makes a command of a function that fails with an error.
func builtin(f func(env *tool.Env, args []string) error) tool.Func {
	return func(_ context.Context, env *tool.Env) int {
		if err := f(env, env.Args[1:]); err != nil {
			return env.Failf(tool.ExitFailed, "%v", err)
		}
		return tool.ExitOK
	}
}

// usageError is a wrong use of a command.
type usageError string

func (e usageError) Error() string { return string(e) }

// own is builtin for the shell's own commands, whose wrong use no "not" or "||" excuses.
func (s *Shell) own(f func(env *tool.Env, args []string) error) tool.Func {
	return builtin(func(env *tool.Env, args []string) error {
		err := f(env, args)
		if _, wrong := errors.AsType[usageError](err); wrong {
			s.misuse = fmt.Errorf("%s: %w", env.Args[0], err)
		}
		return err
	})
}

// ownCommand returns a command that the shell itself carries out, and that so
// cannot be part of a pipeline.
func (s *Shell) ownCommand(name string, alone bool) tool.Func {
	if s.NoBuiltins {
		return nil
	}
	switch name {
	case ":":
		return exit(0)
	case "cd":
		return s.own(s.cd)
	case "pushd":
		return s.own(s.pushd)
	case "popd":
		return s.own(s.popd)
	case "export":
		return s.own(s.export)
	case "mkdir":
		return s.own(s.mkdir)
	case "rm":
		return s.own(rm)
	case "umask":
		return s.own(s.setUmask)
	case "ulimit":
		return s.own(s.ulimit)
	case "echo", "@echo":
		if alone {
			return echo(false)
		}
	}
	return nil
}

// utility returns a command that stands in for a program of that name.
func (s *Shell) utility(name string) tool.Func {
	switch {
	case name == "true":
		return exit(0)
	case name == "false":
		return exit(1)
	case s.NoBuiltins:
	case name == "echo":
		return echo(true)
	case name == "cat":
		return builtin(cat)
	case name == "diff":
		return Diff
	}
	return nil
}

func exit(status int) tool.Func { return func(context.Context, *tool.Env) int { return status } }

// switches splits off the leading one-letter options, which must be among those allowed.
func switches(args []string, allowed string) (given string, rest []string, err error) {
	for i, arg := range args {
		if arg == "--" {
			return given, append(rest, args[i+1:]...), nil
		}
		if len(arg) < 2 || arg[0] != '-' {
			rest = append(rest, arg)
			continue
		}
		if strings.Trim(arg[1:], allowed) != "" {
			return "", nil, usageError("the built-in command has no option " + arg)
		}
		given += arg[1:]
	}
	return given, rest, nil
}

// cd accepts a folder that does not exist, as lit's does; the next command then fails.
func (s *Shell) cd(_ *tool.Env, args []string) error {
	if len(args) != 1 {
		return usageError("expected one folder")
	}
	s.Dir, s.moved = filepath.Clean(s.path(args[0])), true
	return nil
}

func (s *Shell) pushd(env *tool.Env, args []string) error {
	s.dirStack = append(s.dirStack, s.Dir)
	return s.cd(env, args)
}

func (s *Shell) popd(_ *tool.Env, args []string) error {
	if len(args) > 0 || len(s.dirStack) == 0 {
		return usageError("expected no argument, and a pushd before it")
	}
	last := len(s.dirStack) - 1
	s.Dir, s.dirStack = s.dirStack[last], s.dirStack[:last]
	return nil
}

func (s *Shell) export(_ *tool.Env, args []string) error {
	if len(args) != 1 {
		return usageError("expected one NAME=VALUE")
	}
	_, s.Environ = applyEnv(args, s.Environ)
	return nil
}

// applyEnv carries out env's -i, -u NAME and NAME=VALUE, and returns the arguments after them.
func applyEnv(args, environ []string) (rest, changed []string) {
	entries := map[string]string{} // by name; empty for one that is unset
options:
	for ; len(args) > 0; args = args[1:] {
		switch name, _, assigns := strings.Cut(args[0], "="); {
		case args[0] == "-i":
			environ = nil
			clear(entries)
		case args[0] == "-u":
			if len(args) > 1 {
				args = args[1:]
				entries[args[0]] = ""
			}
		case assigns:
			entries[name] = args[0]
		default:
			break options
		}
	}
	changed = slices.DeleteFunc(slices.Clone(environ), func(kv string) bool {
		name, _, _ := strings.Cut(kv, "=")
		_, replaced := entries[name]
		return replaced
	})
	for _, kv := range slices.Sorted(maps.Values(entries)) {
		if kv != "" {
			changed = append(changed, kv)
		}
	}
	return args, changed
}

// Setenv returns a copy of environ in which a variable has the given value.
func Setenv(environ []string, name, value string) []string {
	_, environ = applyEnv([]string{name + "=" + value}, environ)
	return environ
}

func printEnv(_ context.Context, env *tool.Env) int {
	for _, kv := range slices.Sorted(slices.Values(env.Environ)) {
		fmt.Fprintln(env.Stdout, kv)
	}
	return tool.ExitOK
}

func (s *Shell) mkdir(env *tool.Env, args []string) error {
	given, dirs, err := switches(args, "p")
	if err != nil {
		return err
	}
	if len(dirs) == 0 {
		return usageError("expected a folder")
	}
	create := os.Mkdir
	if given != "" {
		create = os.MkdirAll
	}
	for _, dir := range dirs {
		if info, missing := os.Stat(env.Path(dir)); missing != nil || !info.IsDir() {
			err = errors.Join(err, create(env.Path(dir), 0o777&^s.umask))
		}
	}
	return err
}

func rm(env *tool.Env, args []string) error {
	given, names, err := switches(args, "frR")
	if err != nil {
		return err
	}
	if len(names) == 0 {
		return usageError("expected a file")
	}
	for _, name := range names {
		info, failure := os.Lstat(env.Path(name))
		switch {
		case name == "": // which would resolve to the working directory
			failure = fs.ErrNotExist
		case failure != nil:
		case info.IsDir() && !strings.ContainsAny(given, "rR"):
			failure = fmt.Errorf("%s is a folder", name)
		default:
			failure = os.RemoveAll(env.Path(name))
		}
		if !errors.Is(failure, fs.ErrNotExist) || !strings.Contains(given, "f") {
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (s *Shell) setUmask(_ *tool.Env, args []string) error {
	mask, err := strconv.ParseUint(strings.Join(args, " "), 8, 9)
	if err != nil {
		return usageError("expected an octal mask")
	}
	s.umask = fs.FileMode(mask)
	s.prelude += fmt.Sprintf("umask %03o && ", mask)
	return nil
}

func (s *Shell) ulimit(_ *tool.Env, args []string) error {
	if len(args) == 2 && slices.Contains([]string{"-v", "-n", "-s", "-f"}, args[0]) {
		if _, err := strconv.ParseUint(args[1], 10, 64); err == nil || args[1] == "unlimited" {
			s.prelude += "ulimit " + args[0] + " " + args[1] + " && "
			return nil
		}
	}
	return usageError("expected -v, -n, -s or -f, and a number")
}

// echo takes combined options (-ne) only in a pipeline, where lit runs the system's.
func echo(combined bool) tool.Func {
	return builtin(func(env *tool.Env, args []string) error {
		given := ""
		for ; len(args) > 0; args = args[1:] {
			letters, isOption := strings.CutPrefix(args[0], "-")
			if !isOption || letters == "" || strings.Trim(letters, "neE") != "" || !combined && letters != "n" && letters != "e" {
				break
			}
			given += letters
		}
		text := strings.Join(args, " ")
		if strings.LastIndex(given, "e") > strings.LastIndex(given, "E") {
			text = unescape(text)
		}
		if !strings.Contains(given, "n") {
			text += "\n"
		}
		_, err := io.WriteString(env.Stdout, text)
		return err
	})
}

func unescape(text string) string {
	var out []byte
	for {
		before, after, found := strings.Cut(text, `\`)
		if out = append(out, before...); !found {
			return string(out)
		}
		octal := after[:min(3, len(after)-len(strings.TrimLeft(after, "01234567")))]
		if n, err := strconv.ParseUint(octal, 8, 8); err == nil {
			out, text = append(out, byte(n)), after[len(octal):]
		} else if r, wide, rest, err := strconv.UnquoteChar(text[len(before):], 0); err != nil {
			out, text = append(out, '\\'), after
		} else if wide {
			out, text = append(out, string(r)...), rest
		} else {
			out, text = append(out, byte(r)), rest
		}
	}
}

func cat(env *tool.Env, args []string) error {
	args = slices.Clone(args)
	if i := slices.Index(args, "--show-nonprinting"); i >= 0 {
		args[i] = "-v"
	}
	given, names, err := switches(args, "v")
	if err != nil {
		return err
	}
	out := env.Stdout
	if given != "" {
		out = caretWriter{out}
	}
	if len(names) == 0 {
		_, err = io.Copy(out, env.Stdin)
	}
	for _, name := range names {
		f, err := os.Open(env.Path(name))
		if err != nil {
			return err
		}
		_, err = io.Copy(out, f)
		if f.Close(); err != nil {
			return err
		}
	}
	return err
}

// caretWriter shows control bytes as ^X, and high bytes as M-X.
type caretWriter struct{ io.Writer }

func (c caretWriter) Write(p []byte) (int, error) {
	var shown []byte
	for _, b := range p {
		low := b & 0x7f
		if b != low {
			shown = append(shown, "M-"...)
		}
		if low == 0x7f || low < ' ' && b != '\t' && b != '\n' {
			shown, low = append(shown, '^'), low^0x40
		}
		shown = append(shown, low)
	}
	_, err := c.Writer.Write(shown)
	return len(p), err
}
