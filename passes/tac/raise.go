package tac

import (
	"slices"
	"strconv"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
)

// Raise is -tfl-raise-target-subgraphs.
var Raise = &passes.Pass{
	Name:  "tfl-raise-target-subgraphs",
	Doc:   "move each group of ops that share a device into a function",
	Scope: passes.WholeModule,
	Options: []passes.Option{
		{Name: "skip-raise-cpu-ops", Default: false, Doc: "leave the CPU's ops where they are"},
		{Name: "ignore-inference-type", Default: false, Doc: "group float and quantized ops together"},
	},
	Run: func(c *passes.Context, module *ir.Op) error {
		r := raiser{byDevice: c.Bool("ignore-inference-type"), taken: map[string]bool{}}
		functions := module.Functions()
		for _, fn := range functions {
			r.taken[fn.Str(interfaceAttr)] = true
		}
		for _, fn := range functions {
			if fn.Parent() != r.module {
				r.module, r.symbols = fn.Parent(), fn.Symbols()
			}
			if fn.Str(interfaceAttr) == "" {
				r.regions(fn, c.Bool("skip-raise-cpu-ops"))
			}
		}
		return nil
	},
}

type raiser struct {
	ir.Builder
	byDevice bool
	module   *ir.Op
	symbols  ir.Symbols
	taken    map[string]bool // the names of subgraphs raised before
	next     int
}

func onCPU(op *ir.Op) bool { return targetOf(op).device == cpu.name }

func (r *raiser) regions(op *ir.Op, skipCPU bool) {
	for _, region := range op.Regions {
		for _, block := range region.Blocks {
			r.block(block, skipCPU)
		}
	}
}

// block raises the other devices' ops before the CPU's. What a loop on the CPU holds may go to other devices in turn.
func (r *raiser) block(block *ir.Block, skipCPU bool) {
	parts := slices.Concat(partition(block, func(op *ir.Op) string {
		switch t := targetOf(op); {
		case !computes(op) || skipCPU && onCPU(op):
			return ""
		case r.byDevice:
			return t.device
		default:
			return t.device + t.inference
		}
	})...)
	hosts := slices.DeleteFunc(slices.Collect(block.Ops()), func(op *ir.Op) bool { return len(op.Regions) == 0 || !onCPU(op) })
	for _, wantCPU := range []bool{false, true} {
		for _, p := range parts {
			if onCPU(p.ops[0]) == wantCPU {
				r.extract(p.ops)
			}
		}
	}
	for _, op := range hosts {
		r.regions(op, true)
	}
}

// boundary returns the values that ops take from outside, and those of their results that are used outside.
func boundary(ops []*ir.Op) (inputs, outputs []*ir.Value) {
	inside, seen := map[*ir.Op]bool{}, map[*ir.Value]bool{}
	var all []*ir.Op
	for _, op := range ops {
		all = slices.AppendSeq(all, op.Walk())
	}
	for _, op := range all {
		inside[op] = true
	}
	for _, op := range all {
		for _, v := range op.Ins() {
			if !seen[v] && !inside[v.Op()] && !inside[v.Block().Parent()] {
				seen[v], inputs = true, append(inputs, v)
			}
		}
	}
	for _, op := range ops {
		for _, v := range op.Outs() {
			if slices.ContainsFunc(v.Users(), func(user *ir.Op) bool { return !inside[user] }) {
				outputs = append(outputs, v)
			}
		}
	}
	return inputs, outputs
}

func (r *raiser) newName() string {
	for {
		name := "func_" + strconv.Itoa(r.next)
		if r.next++; !r.taken[name] {
			return name
		}
	}
}

// extract replaces ops, which are contiguous, by a call.
func (r *raiser) extract(ops []*ir.Op) {
	inputs, outputs := boundary(ops)
	t, name := targetOf(ops[0]), r.newName()
	r.Loc = ops[0].Loc
	fn := std.NewFunc(r.AtEnd(r.module.Body()), t.functionName(name), ir.TypesOf(inputs), ir.TypesOf(outputs))
	fn.SetAttr("sym_visibility", ir.StringAttr("private"))
	r.symbols.Add(fn)
	call := r.Before(ops[0]).Op(std.Call, ir.TypesOf(outputs), inputs, ir.Dict{ir.Named("callee", ir.SymbolAttr(fn.Symbol()))})
	for _, op := range []*ir.Op{fn, call} {
		t.mark(op)
		op.SetAttr(interfaceAttr, ir.StringAttr(name))
	}
	body, copies := fn.Body(), ir.Mapping{}
	for i, v := range outputs {
		v.ReplaceUses(call.Out(i))
		copies[call.Out(i)] = v // but not for the ops that move
	}
	for i, v := range inputs {
		copies[v] = body.Args[i]
	}
	for _, op := range ops {
		body.Insert(op, nil)
		copies.Redirect(op)
		if version := op.Attr(versionAttr); version != nil && fn.Attr(versionAttr) == nil {
			fn.SetAttr(versionAttr, version)
		}
	}
	r.AtEnd(body).Op(std.Return, nil, outputs, nil)
}
