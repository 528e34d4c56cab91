package generic

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// maxInlinedOps bounds what inlining may add to a module, which calls within calls make exponential.
const maxInlinedOps = 5_000_000

// maxBottomUp is how deep calls are inlined callees first. That copies and simplifies an op once for
// each call above it, so a function that is deeper, and has only one caller, goes in as it is.
const maxBottomUp = 16

// Inline is -inline.
var Inline = &passes.Pass{
	Name:  "inline",
	Doc:   "replace calls by the bodies of their functions",
	Scope: passes.WholeModule,
	Options: []passes.Option{
		{Name: "default-pipeline", Default: "canonicalize", Doc: "the passes to run on each function once its calls are inlined"},
		{Name: "max-iterations", Default: 4, Doc: "accepted; every call that is not recursive is inlined"},
	},
	Run: inlineCalls,
}

type inliner struct {
	*passes.Context
	cleanup []passes.Step
	symbols ir.Symbols
	done    map[*ir.Op]bool // false while a function's own calls are being inlined
	cyclic  map[*ir.Op]bool
	uses    map[string]int // of each symbol, before inlining
	depth   int
	added   int
}

func inlineCalls(c *passes.Context, module *ir.Op) error {
	cleanup, err := c.Passes.Parse(c.Str("default-pipeline"))
	if err != nil {
		return err
	}
	in := inliner{Context: c, cleanup: cleanup, symbols: module.Symbols(), done: map[*ir.Op]bool{}, cyclic: map[*ir.Op]bool{}, uses: map[string]int{}}
	for op := range module.Walk() {
		op.SymbolUses(func(name string) { in.uses[name]++ })
	}
	// A function with one caller waits for it.
	for _, waiting := range [...]bool{false, true} {
		for op := range module.Body().Ops() {
			switch {
			case op.Body() == nil || in.hasOneUse(op) != waiting:
			case op.Has(ir.FunctionLike):
				err = in.function(op)
			case op.Has(ir.SymbolTable):
				err = inlineCalls(c, op)
			}
			if err != nil {
				return err
			}
		}
		KeepReachable(module, func(sym *ir.Op) bool { return sym.Public() || sym.Body() == nil || !sym.Has(ir.FunctionLike) })
	}
	return nil
}

func (in *inliner) hasOneUse(fn *ir.Op) bool { return !fn.Public() && in.uses[fn.Symbol()] == 1 }

// function inlines fn's calls, callees first.
func (in *inliner) function(fn *ir.Op) error {
	if done, seen := in.done[fn]; seen {
		in.cyclic[fn] = in.cyclic[fn] || !done
		return nil
	}
	in.done[fn] = false
	in.depth++
	defer func() { in.depth-- }()
	// Simplifying may turn an op, such as an if on a constant, into a call.
	for round := 0; ; round++ {
		inlined, err := in.callsOf(fn)
		if err != nil || !inlined && round > 0 {
			in.done[fn] = true
			return err
		}
		if err := in.Apply(fn, in.cleanup...); err != nil {
			return err
		}
	}
}

func (in *inliner) callsOf(fn *ir.Op) (inlined bool, err error) {
	calls := appendCalls(nil, fn)
	for i := 0; i < len(calls); i++ {
		call := calls[i]
		callee := in.symbols[call.Callee()]
		if callee == nil || callee.Body() == nil || callee.Bool("tf._noinline") || callee.Bool("no_inline") || call.Bool("no_inline") {
			continue
		}
		_, seen := in.done[callee]
		asItIs := !seen && in.depth >= maxBottomUp && in.hasOneUse(callee)
		if !asItIs {
			if err := in.function(callee); err != nil {
				return false, err
			}
		}
		block, mark, next := call.Block(), call.Prev(), call.Next()
		if in.cyclic[callee] || !InlineCall(in.Dialects, call, callee.Regions[0]) {
			continue
		}
		inlined = true
		if asItIs {
			op := block.First()
			if mark != nil {
				op = mark.Next()
			}
			for ; op != next; op = op.Next() {
				calls = appendCalls(calls, op)
			}
		}
		for range callee.Walk() {
			in.added++
		}
		if in.added > maxInlinedOps {
			return false, fn.Loc.Errorf("inlining would add more than %d ops", maxInlinedOps)
		}
	}
	return inlined, in.Err()
}

func appendCalls(calls []*ir.Op, within *ir.Op) []*ir.Op {
	for op := range within.Walk() {
		if op.Has(ir.CallLike) {
			calls = append(calls, op)
		}
	}
	return calls
}

// InlineCall replaces call by a copy of a region of one block, applied to the
// call's operands. It reports false, and changes nothing, if the types differ
// and the call's dialect has no cast.
func InlineCall(dialects ir.Dialects, call *ir.Op, body *ir.Region) bool {
	entry := body.Entry()
	if len(body.Blocks) != 1 || len(entry.Args) != call.NumIn() || entry.Last().NumIn() != call.NumOut() {
		return false
	}
	b := new(ir.Builder).Before(call)
	mark, ok := call.Prev(), true
	cast := func(v *ir.Value, t *ir.Type) *ir.Value {
		if v.Type == t {
			return v
		}
		if d := dialects.Of(call.Name()); d != nil && d.Cast != nil {
			if converted := d.Cast(b, v, t); converted != nil {
				return converted
			}
		}
		ok = false
		return v
	}
	mapping := ir.Mapping{}
	for i, arg := range entry.Args {
		mapping[arg] = cast(call.In(i), arg.Type)
	}
	for op := entry.First(); op != entry.Last(); op = op.Next() {
		b.Clone(op, mapping)
	}
	results := entry.Last().Ins()
	for i, v := range results {
		results[i] = cast(mapping.Lookup(v), call.Out(i).Type)
	}
	if ok {
		call.ReplaceWith(results...)
		return true
	}
	for call.Prev() != mark {
		call.Prev().Erase()
	}
	return false
}
