package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/assay/assay/internal/program"
	"github.com/assay/assay/interp"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tensor/npy"
	"github.com/assay/assay/tool"
)

func runCommands() tool.Table {
	return tool.Table{{Name: "run", Summary: "execute a .tflite model or a function of a .mlir file", Run: run}}
}

const runHelp = `Usage: assay run FILE [OPTIONS]

Executes a .tflite model, or a function in the tfl, tf, mhlo, chlo or stablehlo
dialects. Inputs are arrays called arg0, arg1, ... as numpy saves them, or else
seeded random values. Results are written as out0, out1, ..., or else summarized.
The exit status is 1 if an op fails.

Example:
  assay run model.tflite --inputs in.npz --output out.npz`

// runOptions is the command line of assay run.
type runOptions struct {
	inputs           []string
	output, function string
	seed             uint64
	threads, repeat  int
	memory, loops    int
	trace, plain     bool
}

func run(ctx context.Context, env *tool.Env) int {
	var o runOptions
	flags := tool.NewFlags(runHelp)
	flags.Strings(&o.inputs, "inputs", "read the arguments from this .npz or .npy `file`; may be repeated")
	flags.StringVar(&o.output, "output", "", "write the results to this .npz `file`, or the only one to a .npy")
	flags.Alias("output", "o")
	flags.StringVar(&o.function, "function", "", "run the function of this `name`, in place of main or the only public one")
	flags.Uint64Var(&o.seed, "seed", 1, "draw random inputs from seed `n`")
	flags.IntVar(&o.threads, "threads", 0, "share large ops among `n` threads (default: one for each core)")
	flags.IntVar(&o.repeat, "repeat", 0, "run `n` more times, and print how long one run takes")
	flags.BoolVar(&o.trace, "trace", false, "print each op's results")
	flags.BoolVar(&o.plain, "plain", false, "use no assembly, as constant folding does")
	flags.IntVar(&o.memory, "max-memory", kernels.DefaultMaxBytes>>20, "refuse tensors of more than so many `MiB` in all")
	flags.IntVar(&o.loops, "max-iterations", interp.DefaultMaxIterations, "stop a loop after `n` iterations")
	if status, done := flags.ParseEnv(env); done {
		return status
	}
	switch {
	case len(flags.Rest) != 1:
		return env.Failf(tool.ExitUsage, "expected one file, but got %d (see --help)", len(flags.Rest))
	case o.threads < 0 || o.repeat < 0:
		return env.Failf(tool.ExitUsage, "--threads and --repeat must not be negative")
	case o.memory < 1 || o.loops < 1:
		return env.Failf(tool.ExitUsage, "--max-memory and --max-iterations must be positive")
	}
	p, args, err := o.load(env, flags.Rest[0])
	if err == nil {
		err = o.execute(ctx, env, p, args)
	}
	if err != nil {
		return failRun(env, err)
	}
	return tool.ExitOK
}

func (o *runOptions) load(env *tool.Env, file string) (p *interp.Program, args []*tensor.Tensor, err error) {
	module, err := program.Read(env, file)
	if err != nil {
		return nil, nil, err
	}
	fn, err := program.Function(module, o.function)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file, err)
	}
	if n := len(fn.Signature().Out); n != 1 && strings.HasSuffix(o.output, ".npy") {
		return nil, nil, fmt.Errorf("@%s has %d results, but a .npy file holds one; write a .npz", fn.Symbol(), n)
	}
	p = interp.New(fn)
	p.ReuseResults = true
	p.Plain, p.MaxBytes, p.MaxIterations = o.plain, min(o.memory, math.MaxInt>>20)<<20, o.loops
	if p.Threads = runtime.GOMAXPROCS(0); o.threads > 0 {
		p.Threads = min(p.Threads, o.threads) // more would only wait for each other
	}
	if o.inputs == nil {
		args, err = program.RandomInputs(&p.Context, fn, o.seed)
	} else {
		args, err = program.ReadInputs(env, fn, p.MaxBytes, o.inputs...)
	}
	return p, args, err
}

func (o *runOptions) execute(ctx context.Context, env *tool.Env, p *interp.Program, args []*tensor.Tensor) (err error) {
	text := bufio.NewWriter(env.Stdout)
	if o.output == "-" {
		text.Reset(env.Stderr)
	}
	defer func() { err = errors.Join(err, text.Flush()) }()
	if o.trace {
		p.After = func(op *ir.Op, results []*tensor.Tensor) { traceOp(text, op, results) }
	}
	results, err := p.Run(ctx, args...)
	if err != nil {
		return err
	}
	if o.output != "" {
		err = env.Stream(o.output, func(w io.Writer) error { return writeResults(w, o.output, results) })
	} else {
		for i, t := range results {
			fmt.Fprintf(text, "out%d: %s\n", i, summarize(t))
		}
	}
	if err != nil || o.repeat == 0 {
		return err
	}
	p.After = nil
	var times []float64
	for range o.repeat {
		start := time.Now()
		if _, err := p.Run(ctx, args...); err != nil {
			return err
		}
		times = append(times, time.Since(start).Seconds()*1000)
	}
	slices.Sort(times)
	fmt.Fprintf(text, "median %.4f ms, min %.4f ms\n", (times[len(times)/2]+times[(len(times)-1)/2])/2, times[0])
	return nil
}

func writeResults(w io.Writer, name string, results []*tensor.Tensor) error {
	arrays := make([]npy.Array, len(results))
	for i, t := range results {
		if t == nil {
			return fmt.Errorf("result %d is not a tensor", i)
		}
		arrays[i] = npy.Array{Name: "out" + strconv.Itoa(i), Tensor: t}
	}
	if strings.HasSuffix(name, ".npy") {
		return npy.Write(w, results[0])
	}
	return npy.WriteArchive(w, arrays)
}

func traceOp(w io.Writer, op *ir.Op, results []*tensor.Tensor) {
	for _, t := range results {
		if _, err := fmt.Fprintf(w, "%s: %s\n", interp.Place(op), summarize(t)); err != nil {
			tensor.Fail(err)
		}
	}
}

// summarize shows a tensor's type and first elements, and the spread of those that it leaves out.
func summarize(t *tensor.Tensor) string {
	const shown = 16
	if t == nil {
		return "none"
	}
	text := t.Describe() + " = " + t.Format(shown)
	if q := t.Quant; q != nil && len(q.Scales) == 1 {
		text += fmt.Sprintf("  (scale %.6g, zero point %d)", q.Scales[0], q.ZeroPoints[0])
	}
	n := t.Len()
	if n <= shown || t.DType == tensor.String || t.DType.IsComplex() {
		return text
	}
	least, most, sum, nans := math.Inf(1), math.Inf(-1), 0.0, 0
	for i := range n {
		if v := t.Float(i); math.IsNaN(v) {
			nans++
		} else {
			least, most, sum = min(least, v), max(most, v), sum+v
		}
	}
	if nans < n {
		text += fmt.Sprintf("  min %.6g, mean %.6g, max %.6g", least, sum/float64(n-nans), most)
	}
	if nans > 0 {
		text += fmt.Sprintf("  %d NaN", nans)
	}
	return text
}

// failRun shows an error, with its line of source if it has one, and returns the exit status.
func failRun(env *tool.Env, err error) int {
	status, hint := tool.ExitUsage, ""
	if errors.Is(err, kernels.ErrTooLarge) || errors.Is(err, npy.ErrTooLarge) {
		hint = " (see --max-memory)"
	}
	if failed, ok := errors.AsType[*interp.Error](err); ok {
		if status, err = tool.ExitFailed, failed; failed.Op.Loc.Source != nil {
			err = failed.Op.Loc.Errorf("'%s' op: %v%s", failed.Op.Name(), failed.Err, hint)
		}
	}
	if d, ok := errors.AsType[*ir.Diagnostic](err); ok && d.Loc.Source != nil {
		fmt.Fprint(env.Stderr, irparse.Explain(err))
		return status
	}
	return env.Failf(status, "%v%s", err, hint)
}
