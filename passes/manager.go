package passes

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Manager runs pipelines.
type Manager struct {
	Dialects ir.Dialects
	Passes   List
	// VerifyLast verifies the module once, at the end, instead of after each pass.
	VerifyLast bool
	// Serial runs one function at a time.
	Serial bool
	// Report, if set, gets the warnings and remarks, in the order of their places.
	Report func(*ir.Diagnostic)
}

// Run applies steps to a module that has been verified. The error holds
// diagnostics; see [ir.Diagnostics]. To watch, see [Observe].
func (m *Manager) Run(ctx context.Context, module *ir.Op, steps ...Step) error {
	r := &run{Manager: m, observers: observersOf(ctx)}
	begin := func(o *Observer) func() error {
		if o.Pipeline == nil {
			return nil
		}
		return o.Pipeline(m, steps, module)
	}
	return r.observed(begin, func() error {
		for i, step := range steps {
			if err := r.topStep(ctx, step, module, !m.VerifyLast || i == len(steps)-1); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *run) topStep(ctx context.Context, step Step, module *ir.Op, verify bool) error {
	begin := func(o *Observer) func() error {
		if o.Pass == nil {
			return nil
		}
		return o.Pass(r.Manager, step, module)
	}
	return r.observed(begin, func() error {
		err := r.step(ctx, step, module)
		r.flushReports()
		if err != nil || !verify {
			return err
		}
		return r.verifyAfter(step, module)
	})
}

// verifyAfter says who made an invalid op, since the line that it points to may show another.
func (r *run) verifyAfter(step Step, module *ir.Op) error {
	err := ir.Verify(module)
	maker := "-" + step.Pass.Name
	if r.VerifyLast {
		maker = "the passes"
	}
	for _, d := range ir.Diagnostics(err) {
		d.Message += " (in the output of " + maker + ")"
	}
	return err
}

func (r *run) step(ctx context.Context, step Step, op *ir.Op) error {
	c := &Context{Context: ctx, Step: step, Dialects: r.Dialects, Passes: r.Passes, run: r}
	targets := targetsOf(step.Pass.Scope, op)
	apply := func(i int) (err error) {
		if ctx.Err() != nil {
			return nil
		}
		if failed := tensor.Try(func() { err = step.Pass.Run(c, targets[i]) }); failed != nil {
			return targets[i].Loc.Errorf("-%s failed: %v", step.Pass.Name, failed)
		}
		return err
	}
	var err error
	if r.Serial {
		for i := range targets {
			err = errors.Join(err, apply(i))
		}
	} else {
		err = parallel.Each(len(targets), apply)
	}
	return cmp.Or(ctx.Err(), err)
}

func targetsOf(scope Scope, op *ir.Op) []*ir.Op {
	if scope == WholeModule || scope == AnyOp && holdsLooseOps(op) {
		return []*ir.Op{op}
	}
	return op.Functions()
}

func holdsLooseOps(op *ir.Op) bool {
	if op.Has(ir.FunctionLike) || op.Body() == nil {
		return false
	}
	for inner := range op.Body().Ops() {
		if !inner.Has(ir.FunctionLike) {
			return true
		}
	}
	return false
}

func (r *run) flushReports() {
	slices.SortStableFunc(r.reports, func(a, b *ir.Diagnostic) int { return a.Loc.Offset - b.Loc.Offset })
	for _, d := range r.reports {
		if r.Report != nil {
			r.Report(d)
		}
	}
	r.reports = nil
}
