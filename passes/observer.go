package passes

import (
	"context"
	"slices"

	"github.com/assay/assay/ir"
)

// Observer watches pipelines run. Any of its fields may be nil.
type Observer struct {
	// Pipeline and Pass are called before a whole pipeline, and before each of
	// its steps. What they return, unless nil, is called once that has
	// succeeded, and may fail it.
	Pipeline func(m *Manager, steps []Step, module *ir.Op) (after func() error)
	Pass     func(m *Manager, step Step, module *ir.Op) (after func() error)

	// Rules is told the names of the rules that a driver is about to try, and
	// Rewrote of each rule or fold that fired within scope. Both may be called
	// from several goroutines, unless the Manager is Serial.
	Rules   func(names []string)
	Rewrote func(rule string, scope *ir.Op)
}

type observersKey struct{}

// Observe returns a context under which every pipeline is watched by o too. It
// travels with the context so that it reaches tools that lit runs in-process.
func Observe(ctx context.Context, o *Observer) context.Context {
	return context.WithValue(ctx, observersKey{}, append(slices.Clip(observersOf(ctx)), o))
}

func observersOf(ctx context.Context) []*Observer {
	observers, _ := ctx.Value(observersKey{}).([]*Observer)
	return observers
}

// WillTry tells the observers which rules a driver has.
func (c *Context) WillTry(rules []string) {
	for _, o := range c.run.observers {
		if o.Rules != nil {
			o.Rules(rules)
		}
	}
}

// Rewrote tells the observers that a rule fired within scope.
func (c *Context) Rewrote(rule string, scope *ir.Op) {
	for _, o := range c.run.observers {
		if o.Rewrote != nil {
			o.Rewrote(rule, scope)
		}
	}
}

// observed runs do between the calls that begin asks of each observer.
func (r *run) observed(begin func(*Observer) func() error, do func() error) error {
	var afters []func() error
	for _, o := range r.observers {
		if after := begin(o); after != nil {
			afters = append(afters, after)
		}
	}
	if err := do(); err != nil {
		return err
	}
	for _, after := range slices.Backward(afters) {
		if err := after(); err != nil {
			return err
		}
	}
	return nil
}

// Unobserved returns a context under which no pipeline is watched, for an observer's own runs.
func Unobserved(ctx context.Context) context.Context {
	return context.WithValue(ctx, observersKey{}, nil)
}
