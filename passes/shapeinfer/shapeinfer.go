// Package shapeinfer is -tf-shape-inference: it carries what is known of shapes
// forward through ops, into the functions and regions of tf's control flow, and out again.
package shapeinfer

import (
	"slices"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// Pass is -tf-shape-inference.
var Pass = &passes.Pass{
	Name:  "tf-shape-inference",
	Doc:   "refine the types of results, and of the functions that control flow calls",
	Scope: passes.WholeModule,
	Run:   run,
}

type inference struct {
	ctx     *passes.Context
	symbols ir.Symbols
	users   map[*ir.Op][]*ir.Op // of each function
	seen    map[*ir.Op]bool
	warned  map[*ir.Op]bool
	// trial is set while a copy of a loop's body is being tried; nothing outside that may change.
	trial bool
}

func run(c *passes.Context, module *ir.Op) error {
	in := &inference{ctx: c, symbols: module.Symbols(), users: map[*ir.Op][]*ir.Op{}, seen: map[*ir.Op]bool{}, warned: map[*ir.Op]bool{}}
	for op := range module.Walk() {
		op.SymbolUses(func(name string) { in.users[in.symbols[name]] = append(in.users[in.symbols[name]], op) })
	}
	// A function that has users waits for them, since they may refine its arguments.
	for _, used := range [...]bool{false, true} {
		for _, f := range module.Functions() {
			if used == (len(in.users[f]) > 0) {
				in.function(f)
			}
		}
	}
	return nil
}

// pinned reports whether some user of f needs its signature as it is.
func (in *inference) pinned(f *ir.Op) bool {
	for _, user := range in.users[f] {
		if user.Def.Dialect() != "tf" || user.Has(ir.Undeclared) {
			return true
		}
	}
	return len(f.Regions[0].Blocks) > 1
}

func (in *inference) function(f *ir.Op) {
	if in.seen[f] || f.Body() == nil {
		return
	}
	in.seen[f] = true
	in.region(f.Regions[0])
	if !in.pinned(f) {
		f.SyncSignature()
	}
}

func (in *inference) region(r *ir.Region) {
	for _, block := range r.Blocks {
		for op := range block.Ops() {
			if op.Has(ir.FunctionLike | ir.SymbolTable) {
				continue
			}
			types := in.results(op)
			for i := 0; len(types) == op.NumOut() && i < len(types); i++ {
				in.refine(op.Out(i), types[i])
			}
			switch {
			case op.Is(tf.ZerosLike) && op.In(0).Type.Ranked():
				in.retype(op.Out(0), op.In(0).Type)
			case op.Is(tf.Cast) && op.In(0).Type == op.Type():
				op.ReplaceWith(op.In(0))
			}
		}
	}
}

// results returns what can be said of the types of op's results; nil for nothing.
func (in *inference) results(op *ir.Op) []*ir.Type {
	switch {
	case op.Is(tf.While, tf.WhileRegion):
		return in.loop(op)
	case op.Is(tf.If, tf.Case):
		return in.calls(op, ir.TypesOf(op.Ins()[1:]))
	case op.Has(ir.CallLike) && op.Def.Dialect() == "tf":
		return in.calls(op, ir.TypesOf(op.Ins()))
	}
	for _, r := range op.Regions {
		in.region(r)
	}
	if op.Is(tf.IfRegion) {
		return joinAll(op.Regions[0].Yields(), op.Regions[1].Yields())
	}
	if !op.Has(ir.ConstantLike) || op.Is(tf.Const) {
		return op.InferTypes()
	}
	return nil
}

// calls returns the types that cover the results of all the functions that op may call.
func (in *inference) calls(op *ir.Op, args []*ir.Type) (results []*ir.Type) {
	first := true
	op.SymbolUses(func(name string) {
		out := in.call(op, in.symbols[name], args)
		if first {
			results, first = out, false
		}
		results = joinAll(results, out)
	})
	return results
}

// call refines a function for its only user, and returns its result types.
func (in *inference) call(op, f *ir.Op, args []*ir.Type) []*ir.Type {
	if f == nil || !f.Has(ir.FunctionLike) {
		return nil
	}
	if in.trial || f.Body() == nil {
		return f.Signature().Out
	}
	if n := len(in.users[f]); n == 1 && !in.seen[f] && !in.pinned(f) {
		in.arguments(f.Regions[0], args)
	} else if n > 1 && !op.Has(ir.CallLike) && !in.warned[f] {
		in.warned[f] = true
		warning := f.Loc.Errorf("expected control flow function @%s to have exactly 1 use, found %d.", f.Symbol(), n)
		warning.Severity = ir.Warning
		in.ctx.Report(warning)
	}
	in.function(f)
	return f.Signature().Out
}

func (in *inference) arguments(r *ir.Region, types []*ir.Type) {
	for i := 0; r.Entry() != nil && len(r.Entry().Args) == len(types) && i < len(types); i++ {
		in.refine(r.Entry().Args[i], types[i])
	}
}

// refine adds to v's type what another type, which may be nil, says of its shape.
func (in *inference) refine(v *ir.Value, known *ir.Type) {
	if known == nil || !known.IsTensor() || !v.Type.IsTensor() {
		return
	}
	t := ir.Refine(v.Type, known)
	if t == nil {
		return
	}
	if t.Elem.Name == known.Elem.Name && tf.Held(t) == nil && tf.Held(known) != nil && t.Holds(ir.IsResource) {
		t = t.WithElement(known.Elem)
	}
	in.retype(v, t)
}

// retype changes v's type, and casts it back for the users that need the old one.
func (in *inference) retype(v *ir.Value, t *ir.Type) {
	old := v.Type
	if t == old || v.From(tfl.Quantize) != nil { // its type is also an attribute
		return
	}
	if !tf.Cast.In[0].Type.Accepts(t) && slices.ContainsFunc(v.Users(), func(user *ir.Op) bool { return !in.tolerant(user) }) {
		return
	}
	v.Type = t
	for use := range v.Uses() {
		if user := use.User(); !in.tolerant(user) {
			use.Set(tf.Builder{Builder: new(ir.Builder).Before(user)}.Cast(v, old))
		}
	}
}

// tolerant reports whether op stays valid when an operand's shape becomes better known.
func (in *inference) tolerant(op *ir.Op) bool {
	if op.Is(std.Return) {
		return in.trial || !in.pinned(op.Parent())
	}
	return op.Def.Dialect() == "tf" || tfl.Owns(op) && !op.Has(ir.Terminator)
}
