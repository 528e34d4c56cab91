package legalize

import (
	"slices"
	"strconv"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// A flatbuffer has no regions, so each must become one call of a function, which becomes a subgraph.

// OutlineWhile is -tfl-while-loop-outline.
var OutlineWhile = &passes.Pass{
	Name:  "tfl-while-loop-outline",
	Doc:   "move the regions of each tfl.while into functions",
	Scope: passes.WholeModule,
	Run:   func(_ *passes.Context, module *ir.Op) error { return outlineAll(module, tfl.While, (*outliner).loop) },
}

// OutlineIf is -tfl-if-outline.
var OutlineIf = &passes.Pass{
	Name:  "tfl-if-outline",
	Doc:   "move the regions of each tfl.if into functions",
	Scope: passes.WholeModule,
	Run:   func(_ *passes.Context, module *ir.Op) error { return outlineAll(module, tfl.If, (*outliner).branches) },
}

type outliner struct {
	ir.Builder
	symbols map[*ir.Op]ir.Symbols // by module
	uses    map[string]int        // of each name
}

func outlineAll(module *ir.Op, def *ir.OpDef, outline func(*outliner, *ir.Op)) error {
	var found []*ir.Op
	module.WalkPost(func(op *ir.Op) {
		if op.Is(def) {
			found = append(found, op)
		}
	})
	o := &outliner{symbols: map[*ir.Op]ir.Symbols{}, uses: map[string]int{}}
	for _, op := range found {
		if slices.ContainsFunc(op.Regions, func(r *ir.Region) bool { return len(r.Blocks) != 1 }) {
			return op.Errorf("cannot be outlined: each region must be one block")
		}
		outline(o, op)
	}
	return nil
}

// captured returns the values from outside that op's regions use, in the order of their first use.
func captured(op *ir.Op) []*ir.Value {
	var values []*ir.Value
	seen := map[*ir.Value]bool{}
	for inner := range op.Walk() {
		for i := 0; inner != op && i < inner.NumIn(); i++ {
			v := inner.In(i)
			if !seen[v] && !op.Regions[0].Contains(v.Block()) && !op.Regions[1].Contains(v.Block()) {
				values = append(values, v)
			}
			seen[v] = true
		}
	}
	return values
}

// redirect changes the operands within a region as m says.
func redirect(r *ir.Region, m ir.Mapping) {
	for op := range r.Entry().Ops() {
		m.Redirect(op)
	}
}

// passesOn reports whether each of op's regions only calls a function on args(block), and yields its results.
func passesOn(op *ir.Op, args func(*ir.Block) []*ir.Value) bool {
	return !slices.ContainsFunc(op.Regions, func(r *ir.Region) bool {
		call, yield := r.Entry().First(), r.Entry().Last()
		return !call.Is(std.Call) || call.Next() != yield || !slices.Equal(call.Ins(), args(r.Entry())) || !slices.Equal(call.Outs(), yield.Ins())
	})
}

// name returns what the names of op's functions start with: its location's name, or its own.
func (o *outliner) name(op *ir.Op) string {
	name := op.Name()
	if at := op.Loc.Given; at != nil && at.Kind == ir.NameLocation {
		name = at.Name
	}
	if o.uses[name]++; o.uses[name] > 1 {
		return name + strconv.Itoa(o.uses[name]-1)
	}
	return name
}

// function moves a region into a new function, which takes outside as further arguments.
// It returns the function, whose block still ends in the region's yield.
func (o *outliner) function(r *ir.Region, name string, outside []*ir.Value) *ir.Op {
	m := ir.Mapping{}
	for _, v := range outside {
		m[v] = r.Entry().AddArg(v.Type, v.Loc())
	}
	redirect(r, m)
	module := r.Op().Enclosing(ir.SymbolTable)
	if o.symbols[module] == nil {
		o.symbols[module] = module.Symbols()
	}
	o.Loc = r.Op().Loc
	f := o.AtEnd(module.Body()).Op(std.Func, nil, nil, ir.NewDict(
		ir.Named("sym_name", ir.StringAttr(name)),
		ir.Named("sym_visibility", ir.StringAttr("private")),
		ir.Named("function_type", ir.TypeAttr{Type: ir.Function(nil, nil)})))
	o.symbols[module].Add(f)
	f.Regions[0].Take(r)
	return f
}

// finish makes a function return results in place of its yield.
func (o *outliner) finish(f *ir.Op, results []*ir.Value) {
	yield := f.Body().Last()
	o.Before(yield).Op(std.Return, nil, results, nil)
	yield.Erase()
	f.SyncSignature()
}

func (o *outliner) branches(op *ir.Op) {
	outside := captured(op)
	if passesOn(op, func(*ir.Block) []*ir.Value { return outside }) {
		return
	}
	name := o.name(op)
	for i, role := range [...]string{"_then", "_else"} {
		f := o.function(op.Regions[i], name+role, outside)
		o.finish(f, f.Body().Last().Ins())
		yieldCall(o.AtEnd(op.Regions[i].NewBlock()), f, outside)
	}
}

// loop copies the constants that the regions use into them, and threads all else through the loop.
func (o *outliner) loop(op *ir.Op) {
	if passesOn(op, func(b *ir.Block) []*ir.Value { return b.Args }) {
		return
	}
	outside := o.sinkConstants(op)
	carried := op.Regions[1].Entry().Args
	operands := slices.Concat(op.Ins(), outside)
	types := slices.Concat(ir.TypesOf(op.Outs()), ir.TypesOf(operands[op.NumOut():]))
	loop := o.Before(op).Op(tfl.While, types, operands, op.Attrs)
	name := o.name(op)
	for i, role := range [...]string{"_cond", "_body"} {
		f := o.function(op.Regions[i], name+role, outside)
		yield := f.Body().Last()
		results := yield.Ins()
		if role == "_body" {
			results = append(results, f.Body().Args[min(len(results), len(carried)):]...)
			for n, v := range results[:min(len(results), len(carried))] {
				results[n] = o.cast(yield, v, carried[n].Type)
			}
		}
		o.finish(f, results)
		block := loop.Regions[i].NewBlock(f.Signature().In...)
		yieldCall(o.AtEnd(block), f, block.Args)
	}
	op.ReplaceWith(loop.Outs()...)
}

// sinkConstants returns the captured values that remain.
func (o *outliner) sinkConstants(op *ir.Op) []*ir.Value {
	outside := captured(op)
	isConstant := func(v *ir.Value) bool {
		return v.Op() != nil && v.Op().Has(ir.ConstantLike) || v.From(tfl.QConst) != nil
	}
	for _, r := range op.Regions {
		copies := ir.Mapping{}
		for _, v := range outside {
			if isConstant(v) {
				o.AtStart(r.Entry()).Clone(v.Op(), copies)
			}
		}
		redirect(r, copies)
		for _, v := range copies {
			if v.Unused() {
				v.Op().Erase()
			}
		}
	}
	return slices.DeleteFunc(outside, isConstant)
}

// cast gives what the body yields the type that it takes.
func (o *outliner) cast(yield *ir.Op, v *ir.Value, t *ir.Type) *ir.Value {
	switch {
	case v.Type == t:
		return v
	case tfl.Cast.In[0].Runtime.Accepts(t):
		return o.Before(yield).New(tfl.Cast, t, v)
	}
	return tf.Builder{Builder: o.Before(yield)}.Cast(v, t)
}
