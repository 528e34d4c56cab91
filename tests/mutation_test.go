package tests

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/assay/assay/internal/program"
	"github.com/assay/assay/interp"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/lit"
	"github.com/assay/assay/numerics"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/tensor"
)

// mutations each plant one fault in an op, and report whether they could.
var mutations = map[string]func(op *ir.Op) bool{
	"swap operands": func(op *ir.Op) bool {
		if op.NumIn() != 2 || op.Has(ir.Commutative|ir.Terminator) || op.In(0) == op.In(1) || op.In(0).Type.Element() != op.In(1).Type.Element() {
			return false
		}
		op.SetIns(op.In(1), op.In(0))
		return true
	},
	"drop an activation": func(op *ir.Op) bool {
		if slices.Contains([]string{"tfl.relu", "tfl.relu6", "tfl.relu_n1_to_1", "tfl.elu", "tfl.leaky_relu"}, op.Name()) && op.In(0).Type == op.Type() {
			op.ReplaceWith(op.In(0))
			return true
		}
		return change(op, "fused_activation_function", ir.StringAttr("NONE"))
	},
	"nudge a constant": func(op *ir.Op) bool {
		a, ok := op.Attrs.Get("value").(*ir.DenseAttr)
		if !ok || !op.Has(ir.ConstantLike) || !a.Type.Holds(ir.IsF32|ir.IsI32|ir.IsI64) || a.Type.Len() == 0 || a.Type.Len() > 1<<16 {
			return false
		}
		t := a.Tensor().Clone()
		if i := t.Len() / 2; t.DType.IsInt() {
			t.SetInt(i, t.Int(i)+1)
		} else {
			t.SetFloat(i, t.Float(i)+max(0.01*math.Abs(t.Float(i)), 0.001))
		}
		return change(op, "value", ir.Dense(t))
	},
	"change an axis": func(op *ir.Op) bool {
		a, ok := op.Attrs.Get("axis").(ir.IntAttr)
		return ok && change(op, "axis", ir.IntAttr{Type: a.Type, Value: a.Value ^ 1})
	},
	"change padding": func(op *ir.Op) bool {
		return change(op, "padding", ir.StringAttr("SAME")) || change(op, "padding", ir.StringAttr("VALID"))
	},
}

func change(op *ir.Op, name string, value ir.Attr) bool {
	if old := op.Attrs.Get(name); old == nil || ir.AttrEqual(old, value) {
		return false
	}
	op.SetAttr(name, value)
	return true
}

// site is an op in the output of one of a test's pipelines, and what to do to it.
type site struct {
	pipeline, op int
	mutation     string
}

// plant mutates a module, and returns the function that it changed.
func (s site) plant(module *ir.Op) *ir.Op {
	op := slices.Collect(module.Walk())[s.op]
	if fn := op.Enclosing(ir.FunctionLike); fn != nil && mutations[s.mutation](op) && ir.Verify(fn) == nil {
		return fn
	}
	return nil
}

// afterPipelines runs a test, and calls visit with the input and the output of each of its pipelines.
func afterPipelines(ctx context.Context, test *lit.Test, visit func(n int, before, after *ir.Op)) *lit.Result {
	n := -1
	return test.Run(passes.Observe(ctx, &passes.Observer{Pipeline: func(_ *passes.Manager, _ []passes.Step, module *ir.Op) func() error {
		before := module.Clone()
		return func() error {
			n++
			visit(n, before, module)
			return nil
		}
	}}))
}

// sameResults is a second opinion on whether a mutant is equivalent: it uses no tolerance, and inputs of its own.
func sameResults(ctx context.Context, a, b *ir.Op) bool {
	for seed := range uint64(60) {
		args, err := program.RandomInputs(new(kernels.Context), a, seed)
		if err != nil {
			return false
		}
		for _, t := range args {
			for i := 0; t != nil && t.DType.IsFloat() && i < t.Len(); i++ {
				t.SetFloat(i, t.Float(i)*[...]float64{1, 10, 0.01, 1000}[seed%4])
			}
		}
		want, errA := interp.New(a).Run(ctx, args...)
		got, errB := interp.New(b).Run(ctx, args...)
		if errA == nil && (errB != nil || !slices.EqualFunc(want, got, tensor.Identical)) {
			return false
		}
	}
	return true
}

// BenchmarkMutants plants faults in the outputs of this suite, one at a time,
// and reports the share that its CHECK lines catch and the share that numerics
// does. It leaves out functions that numerics cannot check, and mutants that
// fail the verifier or are equivalent. With -v it names those missed.
func BenchmarkMutants(b *testing.B) {
	ctx := b.Context()
	var mutants, equivalent, byChecks, byNumerics float64
	for _, test := range discover(b) {
		caught := map[site]bool{}
		afterPipelines(ctx, test, func(n int, before, after *ir.Op) {
			agree := map[string]bool{}
			hints, _ := numerics.ReadHints(before)
			for _, r := range numerics.Compare(ctx, before, after, numerics.Options{Hints: hints}) {
				agree[r.Function] = r.Outcome == numerics.Agrees
			}
			for i, op := range slices.Collect(after.Walk()) {
				original := op.Enclosing(ir.FunctionLike)
				if original == nil || !agree[original.Symbol()] {
					continue
				}
				for name := range mutations {
					s, module := site{n, i, name}, after.Clone()
					mutant := s.plant(module)
					if mutant == nil {
						continue
					}
					opts := numerics.Options{Hints: hints, MayChangeResults: true}
					if mutant.Public() { // a private one is checked through its callers
						opts.Function = mutant.Symbol()
					}
					differs := numerics.Worst(numerics.Compare(ctx, before, module, opts)) == numerics.Differs
					if !differs && sameResults(ctx, original, mutant) {
						equivalent++
						continue
					}
					if caught[s] = differs; !differs && testing.Verbose() {
						b.Logf("missed: %s @%s: %s, at %s", test.Name, mutant.Symbol(), name, op.Name())
					}
				}
			}
		})
		for s, differs := range caught {
			result := afterPipelines(ctx, test, func(n int, _, after *ir.Op) {
				if n == s.pipeline {
					s.plant(after)
				}
			})
			if mutants++; result.Code.Failed() {
				byChecks++
			}
			if differs {
				byNumerics++
			}
		}
	}
	b.ReportMetric(mutants, "mutants")
	b.ReportMetric(equivalent, "equivalent")
	b.ReportMetric(100*byChecks/mutants, "%checks")
	b.ReportMetric(100*byNumerics/mutants, "%numerics")
}
