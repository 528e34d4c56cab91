package golden

import (
	"context"
	"errors"
	"io"
	"math"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/tool"
)

const help = `Usage: assay golden FILE GOLDEN [OPTIONS]

Compares FILE, which may be - for standard input, with a golden file. Models
(.tflite, JSON dumps and tfl .mlir) are compared by meaning, and other files as
text. Exits with 1 if they differ.

Examples:
  assay golden model.tflite model.golden.json --update
  assay golden model.tflite model.golden.json --ignore description --rtol 1e-6`

// Command returns the golden command. If load is nil, it cannot read .mlir as a model.
func Command(load Loader) tool.Func {
	return func(_ context.Context, env *tool.Env) int {
		opts := Options{LoadMLIR: load}
		flags := tool.NewFlags(help)
		flags.BoolVar(&opts.Update, "update", false, "rewrite GOLDEN to match FILE; so does "+UpdateVariable+"=1")
		flags.BoolVar(&opts.Full, "full", false, "with --update, store large buffers whole, not as digests")
		flags.Float64Var(&opts.AbsTolerance, "atol", 0, "let floats differ by this `amount`")
		flags.Float64Var(&opts.RelTolerance, "rtol", 0, "let floats differ by this `fraction` of the golden value")
		flags.Strings(&opts.Ignore, "ignore", "pass over differences at this `path`, such as tensors.name; may be repeated")
		schema := flatbuf.DeclareSchemaFlags(flags)
		all := flags.Bool("all", false, "list every difference, not just a screenful")
		if status, done := flags.ParseEnv(env); done {
			return status
		}
		switch {
		case len(flags.Rest) != 2:
			return env.Failf(tool.ExitUsage, "expected a file and its golden file (see --help)")
		case !(opts.AbsTolerance >= 0 && opts.RelTolerance >= 0):
			return env.Failf(tool.ExitUsage, "a tolerance must be zero or more")
		}
		opts.Update = opts.Update || UpdateRequestedIn(env)
		report, err := checkFiles(env, flags.Rest[0], flags.Rest[1], schema, opts)
		switch {
		case errors.Is(err, ErrMissing):
			return env.Failf(tool.ExitFailed, "%v; to make it, add --update or set %s=1", err, UpdateVariable)
		case err != nil:
			return env.Failf(tool.ExitUsage, "%v", err)
		}
		text, status := report.String(), tool.ExitOK
		if *all {
			text = report.format(math.MaxInt)
		}
		if !report.Equal() {
			text, status = text+"If that is right, add --update or set "+UpdateVariable+"=1.\n", tool.ExitFailed
		}
		if _, err := io.WriteString(env.Stdout, text); err != nil {
			return env.Failf(tool.ExitUsage, "%v", err)
		}
		return status
	}
}

func checkFiles(env *tool.Env, name, golden string, schema *flatbuf.SchemaFlags, opts Options) (report *Report, err error) {
	if opts.Schema, err = schema.Read(env); err != nil {
		return nil, err
	}
	data, err := env.ReadFile(name)
	if err != nil {
		return nil, err
	}
	if name == "-" {
		name = "<stdin>"
	}
	return check(File{name, data}, golden, env.Path(golden), opts)
}
