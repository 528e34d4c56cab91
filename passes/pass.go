// Package passes declares transformations of IR and runs pipelines of them.
// A pass is a struct literal and a function.
package passes

import (
	"context"
	"fmt"
	"sync"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tool"
)

// Pass is a transformation.
type Pass struct {
	Name    string // its flag, without the dash
	Doc     string // one line, in lower case
	Scope   Scope
	Options []Option
	// Alters says how the pass changes what a program computes or takes, if it
	// does so on purpose, in words that follow its name: "clips values". The numerics check gives that as its reason for not comparing.
	// Quantizing is no such reason: the check allows for that itself.
	Alters string
	Run    func(c *Context, op *ir.Op) error
}

// Scope is what a pass's Run is given.
type Scope uint8

// The scopes.
const (
	// EachFunction passes get each function that has a body, several at a time.
	// They must neither read nor change anything outside it.
	EachFunction Scope = iota
	// WholeModule passes get the module.
	WholeModule
	// AnyOp passes work on any op's regions. They get each function, unless the module holds loose ops.
	AnyOp
)

// List is the passes that a tool knows.
type List []*Pass

// Lookup returns the pass of that name, or nil.
func (l List) Lookup(name string) *Pass {
	for _, p := range l {
		if p.Name == name {
			return p
		}
	}
	return nil
}

// Step returns the named pass with options such as "a=1 b". An unknown name gets the nearest known one.
func (l List) Step(name, options string) (Step, error) {
	if p := l.Lookup(name); p != nil {
		return p.With(options)
	}
	names := make([]string, len(l))
	for i, p := range l {
		names[i] = p.Name
	}
	return Step{}, fmt.Errorf("'%s' does not refer to a registered pass%s", name, suggestion(name, names))
}

func suggestion(word string, known []string) string {
	if near := tool.Nearest(word, known); near != "" {
		return "; did you mean '" + near + "'?"
	}
	return ""
}

// Context is what a running pass can ask.
type Context struct {
	context.Context
	Step     // the pass, and its options
	Dialects ir.Dialects
	Passes   List // all that the tool knows

	run *run
}

// run is what the steps of one pipeline share.
type run struct {
	*Manager
	observers []*Observer
	mu        sync.Mutex
	reports   []*ir.Diagnostic
}

// Report records a warning or a remark. Errors are returned instead.
func (c *Context) Report(d *ir.Diagnostic) {
	c.run.mu.Lock()
	defer c.run.mu.Unlock()
	c.run.reports = append(c.run.reports, d)
}

// Apply runs other passes on a module or a function, as part of this one.
func (c *Context) Apply(op *ir.Op, steps ...Step) error {
	for _, step := range steps {
		if err := c.run.step(c.Context, step, op); err != nil {
			return err
		}
	}
	return nil
}
