package opt

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// watched adds the observers that the flags ask for.
func (j *job) watched(ctx context.Context) context.Context {
	if j.before.all || j.after.all || j.before.names != nil || j.after.names != nil {
		ctx = passes.Observe(ctx, &passes.Observer{Pass: func(_ *passes.Manager, step passes.Step, module *ir.Op) func() error {
			j.dump(j.before, "Before", step, module)
			return func() error {
				j.dump(j.after, "After", step, module)
				return nil
			}
		}})
	}
	if j.timing {
		j.timer = &timer{start: time.Now(), spent: map[string]time.Duration{}}
		ctx = passes.Observe(ctx, &passes.Observer{Pass: func(_ *passes.Manager, step passes.Step, _ *ir.Op) func() error {
			start := time.Now()
			return func() error {
				j.timer.add(step.Pass.Name, start)
				return nil
			}
		}})
	}
	return ctx
}

func (j *job) dump(which dumps, when string, step passes.Step, module *ir.Op) {
	if !which.has(step.Pass.Name) {
		return
	}
	style := j.style
	style.Generic = style.Generic || !j.verifyEach && ir.Verify(module) != nil
	fmt.Fprintf(j.env.Stderr, "// -----// IR Dump %s %s //----- //\n%s\n", when, step.Pass.Name, style.Print(module))
}

// timer sums the time of each stage. A nil one measures nothing.
type timer struct {
	start  time.Time
	stages []string
	spent  map[string]time.Duration
}

func (t *timer) measure(stage string, do func()) {
	if t != nil {
		defer t.add(stage, time.Now())
	}
	do()
}

func (t *timer) add(stage string, start time.Time) {
	if _, seen := t.spent[stage]; !seen {
		t.stages = append(t.stages, stage)
	}
	t.spent[stage] += time.Since(start)
}

func (t *timer) print(w io.Writer) {
	total := time.Since(t.start).Seconds()
	fmt.Fprintf(w, "  Total Execution Time: %.4f seconds\n\n  ----Wall Time----  ----Name----\n", total)
	for _, stage := range t.stages {
		seconds := t.spent[stage].Seconds()
		fmt.Fprintf(w, "  %8.4f (%5.1f%%)  %s\n", seconds, 100*seconds/total, stage)
	}
}
