package litnumerics

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/lit/shell"
	"github.com/assay/assay/tool"
)

// invocation is a command, read as a compiler's.
type invocation struct {
	*shell.Command
	name string   // "litert-opt", or "assay opt"
	args []string // after the name
}

func invocationOf(c *shell.Command) invocation {
	inv := invocation{c, strings.TrimSuffix(filepath.Base(c.Args[0]), ".exe"), c.Args[1:]}
	if inv.name == "assay" && len(inv.args) > 0 {
		inv.name, inv.args = "assay "+inv.args[0], inv.args[1:]
	}
	return inv
}

func (inv invocation) translates() bool {
	return inv.name == "assay translate" || inv.name == "flatbuffer_translate"
}

func (inv invocation) isCompiler(others []string) bool {
	return strings.HasSuffix(inv.name, "-opt") || inv.name == "assay opt" || inv.name == "tac-opt-all-backends" || inv.translates() ||
		slices.ContainsFunc(others, func(other string) bool { return filepath.Base(other) == inv.name })
}

// isOurs reports whether the command is the built-in compiler, or one that a Go test links in.
func (inv invocation) isOurs() bool { return inv.InProcess() || strings.HasPrefix(inv.name, "assay ") }

// option returns the value of an option, and whether it is there. Only -o may have its value after a space.
func (inv invocation) option(name string) (string, bool) {
	for i, arg := range inv.args {
		switch given, value, glued := strings.Cut(strings.TrimLeft(arg, "-"), "="); {
		case given != name || arg[0] != '-':
		case !glued && name == "o" && i+1 < len(inv.args):
			return inv.args[i+1], true
		default:
			return value, true
		}
	}
	return "", false
}

// passFlags returns the options that may name passes.
func (inv invocation) passFlags() []string {
	return slices.DeleteFunc(slices.Clone(inv.args), func(arg string) bool {
		name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		return !strings.HasPrefix(arg, "-") || strings.HasPrefix(name, "verify-") ||
			strings.HasPrefix(name, "mlir-") && !inv.translates() ||
			slices.Contains([]string{"", "o", "split-input-file", "allow-unregistered-dialect"}, name)
	})
}

// streams returns what the command read, with its name, and what it wrote.
func (inv invocation) streams() (name string, input, output []byte, err error) {
	env := tool.Env{Dir: inv.Dir}
	name, input, output = "<stdin>", inv.Stdin, inv.Stdout
	if file, ok := inv.option("o"); ok && file != "-" {
		if output, err = env.ReadFile(file); err != nil {
			return "", nil, nil, err
		}
	}
	for i, arg := range inv.args {
		if strings.HasPrefix(arg, "-") || i > 0 && strings.TrimLeft(inv.args[i-1], "-") == "o" {
			continue
		}
		if info, err := os.Stat(env.Path(arg)); err == nil && info.Mode().IsRegular() {
			input, err = env.ReadFile(arg)
			return arg, input, output, err
		}
	}
	if inv.InputFile != "" {
		name = inv.InputFile
		input, err = env.ReadFile(name)
	}
	return name, input, output, err
}
