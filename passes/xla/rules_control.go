package xla

import (
	"slices"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

func controlRules() []rewrite.Rule {
	return []rewrite.Rule{
		{Name: "drop-identity", Apply: dropIdentity, Roots: []*ir.OpDef{
			tf.Identity, tf.IdentityN, tf.StopGradient, tf.PreventGradient, tf.Snapshot, tf.CheckNumerics, tf.EnsureShape, tf.PlaceholderWithDefault,
		}},
		// XLA has no way to stop a program.
		{Name: "drop-assert", Roots: []*ir.OpDef{tf.Assert, tf.NoOp}, Apply: (*rewrite.Rewriter).Erase},
		{Name: "lower-call", Roots: []*ir.OpDef{tf.PartitionedCall, tf.StatefulPartitionedCall, tf.LegacyCall}, Apply: lowerCall},
		ruleOfMany("lower-branches", lowerBranches, tf.If, tf.Case),
		ruleOfMany("lower-while", lowerWhile, tf.While),
		ruleOfMany("lower-branch-regions", lowerBranchRegions, tf.IfRegion, tf.CaseRegion),
		ruleOfMany("lower-while-region", lowerWhileRegion, tf.WhileRegion),
	}
}

func dropIdentity(r *rewrite.Rewriter, op *ir.Op) bool { return lowering{r, op}.finish(op.Ins()) }

func lowerCall(r *rewrite.Rewriter, op *ir.Op) bool {
	l := lowering{r, op}
	return l.finish(l.call(op.Attr("f"), op.Ins()))
}

// call calls the function that an attribute names, with casts to the types that it takes.
func (l lowering) call(name ir.Attr, args []value) []value {
	symbol, _ := name.(ir.SymbolAttr)
	fn := l.Ctx.Value(symbolsKey{}).(ir.Symbols)[string(symbol)]
	need(fn != nil && fn.Has(ir.FunctionLike))
	return l.Op(std.Call, fn.Signature().Out, l.allAs(args, fn.Signature().In), attr("callee", symbol)).Outs()
}

func (l lowering) allAs(values []value, types []*ir.Type) []value {
	need(len(values) == len(types))
	out := make([]value, len(values))
	for i, v := range values {
		out[i] = l.as(v, types[i])
	}
	return out
}

// carried returns the types of the op's results, which mhlo needs ranked.
func (l lowering) carried() []*ir.Type {
	types := ir.TypesOf(l.op.Outs())
	need(!slices.ContainsFunc(types, func(t *ir.Type) bool { return !t.Ranked() }))
	return types
}

// branching makes an If or a Case of n empty regions.
func (l lowering) branching(n int) *ir.Op {
	if l.op.Is(tf.If, tf.IfRegion) {
		return l.Op(hlo.If, l.carried(), []value{l.truth(l.in(0))}, nil)
	}
	need(l.in(0).Type.Rank() == 0 && n > 0)
	op := l.Op(hlo.Case, l.carried(), []value{l.in(0)}, nil)
	for len(op.Regions) < n {
		op.AddRegion(nil)
	}
	return op
}

func lowerBranches(l lowering) []value {
	names, ok := l.op.Attr("branches").(ir.ArrayAttr)
	if !ok {
		names = ir.ArrayAttr{l.op.Attr("then_branch"), l.op.Attr("else_branch")}
	}
	op := l.branching(len(names))
	for i, name := range names {
		l.region(op.Regions[i], nil, func([]value) []value { return l.allAs(l.call(name, l.op.Ins()[1:]), l.carried()) })
	}
	return op.Outs()
}

// loopTypes returns the types that a loop's state has at every turn, given those that its body takes.
func (l lowering) loopTypes(taken []*ir.Type) []*ir.Type {
	types := slices.Clone(taken)
	need(len(types) == l.op.NumIn())
	for i, t := range types {
		// Unless the op says that shapes may vary, they stay as they start.
		if !l.op.Bool("shape_invariant") && l.op.Out(i).Type == l.in(i).Type {
			t = l.in(i).Type
		}
		types[i] = t
		need(t.Ranked())
	}
	return types
}

func lowerWhile(l lowering) []value {
	body := l.Ctx.Value(symbolsKey{}).(ir.Symbols)[l.op.Str("body")]
	need(body != nil && body.Has(ir.FunctionLike))
	types := l.loopTypes(body.Signature().In)
	op := l.Op(hlo.While, types, l.allAs(l.op.Ins(), types), nil)
	l.region(op.Regions[0], types, func(args []value) []value {
		holds := l.call(l.op.Attr("cond"), args)
		need(len(holds) == 1 && isXLATensor(holds[0].Type) && holds[0].Type.Ranked())
		return []value{l.truth(holds[0])}
	})
	l.region(op.Regions[1], types, func(args []value) []value { return l.allAs(l.call(l.op.Attr("body"), args), types) })
	return op.Outs()
}

// needYields checks that a region gives values that can be cast to types.
func needYields(r *ir.Region, types []*ir.Type) {
	need(len(r.Blocks) == 1 && r.Entry().Last().Is(tf.Yield))
	need(slices.EqualFunc(r.Entry().Last().Ins(), types, func(v value, t *ir.Type) bool {
		return ir.CompatibleShapes(v.Type, t) && v.Type.Element() == t.Element()
	}))
}

// adopt moves a region that needYields has passed. Nothing may abandon the rule after it.
func (l lowering) adopt(to, from *ir.Region, types []*ir.Type) {
	defer l.SetPoint(l.Point())
	yield := from.Entry().Last()
	to.Take(from)
	l.Before(yield)
	l.Op(hlo.Return, nil, l.allAs(yield.Ins()[:len(types)], types), nil)
	l.Erase(yield)
}

func lowerBranchRegions(l lowering) []value {
	for _, r := range l.op.Regions {
		needYields(r, l.carried())
	}
	op := l.branching(len(l.op.Regions))
	for i, r := range l.op.Regions {
		l.adopt(op.Regions[i], r, l.carried())
	}
	return op.Outs()
}

func lowerWhileRegion(l lowering) []value {
	cond, body := l.op.Regions[0], l.op.Regions[1]
	need(len(cond.Blocks) == 1 && len(body.Blocks) == 1)
	types, holds := ir.TypesOf(body.Entry().Args), []*ir.Type{ir.Tensor(ir.I1)}
	need(slices.Equal(types, ir.TypesOf(cond.Entry().Args)) && slices.Equal(types, l.loopTypes(types)))
	if yielded := cond.Entry().Last().Ins(); len(yielded) > 1 {
		need(slices.Equal(yielded[1:], cond.Entry().Args))
		needYields(cond, slices.Concat(holds, types))
	} else {
		needYields(cond, holds)
	}
	needYields(body, types)
	op := l.Op(hlo.While, types, l.allAs(l.op.Ins(), types), nil)
	results := l.allAs(op.Outs(), ir.TypesOf(l.op.Outs()))
	l.adopt(op.Regions[0], cond, holds)
	l.adopt(op.Regions[1], body, types)
	return results
}
