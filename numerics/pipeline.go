package numerics

import (
	"context"
	"errors"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// Pipeline is a module as it was before some of our own passes ran on it.
type Pipeline struct {
	manager  *passes.Manager
	steps    []passes.Step
	original *ir.Op
}

// Record keeps a copy of a module that steps are about to change.
func Record(m *passes.Manager, steps []passes.Step, module *ir.Op) *Pipeline {
	return &Pipeline{m, steps, module.Clone()}
}

// Compare checks what the passes made of the module. For each difference it
// runs them again to find the pass and the rule to blame.
func (p *Pipeline) Compare(ctx context.Context, rewritten *ir.Op, opts Options) []Result {
	opts.MayChangeResults = true
	results := Compare(ctx, p.original, rewritten, opts)
	for i, r := range results {
		if r.Outcome != Differs {
			continue
		}
		opts.Function, opts.Inputs = r.Function, r.Difference.Inputs
		if pass := p.blame(passes.Unobserved(ctx), r.Difference, opts); pass != nil {
			results[i] = r.ExcusedBy(pass)
			continue
		}
		// The function alone does not show it, so a pass fitted it to its callers.
		for _, step := range p.steps {
			results[i] = results[i].ExcusedBy(step.Pass)
		}
	}
	return results
}

// ExcusedBy returns r, or an unchecked result if r is a difference and the pass alters programs on purpose.
func (r Result) ExcusedBy(pass *passes.Pass) Result {
	if r.Outcome == Differs && pass.Alters != "" {
		r.Outcome, r.Difference, r.Reason = Unchecked, nil, "-"+pass.Name+" "+pass.Alters
	}
	return r
}

// blame finds the first pass, and within it a rewrite, after which the input shows a difference.
func (p *Pipeline) blame(ctx context.Context, d *Difference, opts Options) *passes.Pass {
	m := *p.manager
	m.Serial, m.Report = true, nil
	differs := func(module *ir.Op) bool { return Worst(Compare(ctx, p.original, module, opts)) == Differs }
	module := extract(d.original)
	for _, step := range p.steps {
		start := module.Clone()
		var rules []string
		watching := passes.Observe(ctx, &passes.Observer{Rewrote: func(rule string, _ *ir.Op) { rules = append(rules, rule) }})
		if m.Run(watching, module, step) != nil {
			return nil
		}
		if !differs(module) {
			continue
		}
		d.Pass = "-" + step.Pass.Name
		// Halving needs few runs, and finds a rewrite before which the results agree and after which they do not.
		good, bad := -1, len(rules)
		for bad-good > 1 {
			if mid := (good + bad) / 2; differs(snapshot(ctx, &m, step, start, mid)) {
				bad = mid
			} else {
				good = mid
			}
		}
		if bad < len(rules) {
			d.Rule = rules[bad]
		}
		return step.Pass
	}
	return nil
}

// snapshot returns the module as it is just after rewrite n of a pass.
func snapshot(ctx context.Context, m *passes.Manager, step passes.Step, start *ir.Op, n int) *ir.Op {
	module, state := start.Clone(), start
	watching := passes.Observe(ctx, &passes.Observer{Rewrote: func(string, *ir.Op) {
		if n--; n == -1 {
			state = module.Clone()
		}
	}})
	_ = m.Run(watching, module, step) // the same run has already succeeded
	return state
}

// EachPass returns an observer that fails a pass which changes a function's results.
func EachPass(ctx context.Context, opts Options) *passes.Observer {
	return &passes.Observer{
		Pipeline: func(_ *passes.Manager, _ []passes.Step, module *ir.Op) func() error {
			var err error
			opts.Hints, err = ReadHints(module)
			return func() error { return err }
		},
		Pass: func(m *passes.Manager, step passes.Step, module *ir.Op) func() error {
			p := Record(m, []passes.Step{step}, module)
			return func() (err error) {
				for _, r := range p.Compare(ctx, module, opts) {
					if r.Outcome == Differs {
						err = errors.Join(err, r.Loc.Errorf("%v", r))
					}
				}
				return err
			}
		},
	}
}
