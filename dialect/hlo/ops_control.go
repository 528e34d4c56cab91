package hlo

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

var controlOps = []*ir.OpDef{Return, If, Case, While, Composite, OptimizationBarrier}

var anyResults = []ir.Port{{Arity: ir.Variadic}}

// Return ends a region.
var Return = &ir.OpDef{
	Name: "mhlo.return", Traits: ir.Pure | ir.Terminator | ir.ReturnLike, In: values,
	Syntax: &ir.Syntax{Format: "inputs ATTRS ( ':' TYPE(inputs)!)?"},
}

// If runs the first of two regions if its operand holds, and else the second.
var If = &ir.OpDef{
	Name: "mhlo.if", Traits: ir.PureIfBodyIs | ir.Exact, Out: anyResults, Regions: 2, Infer: inferBranches, Verify: verifyInferred,
	In:   []ir.Port{{Name: "pred", Type: &boolTensor}},
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.Results(f.Host.Region(Taken(f.Op, f.In[0]))...) },
}

// Case runs the region that its operand numbers, or the last if there is no such.
var Case = &ir.OpDef{
	Name: "mhlo.case", Traits: ir.PureIfBodyIs | ir.Exact | ir.VariadicRegions, Out: anyResults, Regions: 1, Infer: inferBranches, Verify: verifyInferred,
	In:   []ir.Port{{Name: "index", Type: &intScalar}},
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.Results(f.Host.Region(Taken(f.Op, f.In[0]))...) },
}

// Taken returns the region that an If or a Case runs, given its operand.
func Taken(op *ir.Op, selector *tensor.Tensor) *ir.Region {
	i := int(selector.Int(0))
	if selector.DType == tensor.Bool {
		i = 1 - i
	}
	if i < 0 || i >= len(op.Regions) {
		i = len(op.Regions) - 1
	}
	return op.Regions[i]
}

func inferBranches(op *ir.Op) []*ir.Type {
	require(op.In(0).Type.Rank() == 0, "the operand must be a scalar")
	types := yielded(op, 0, 0)
	for i := 1; i < len(op.Regions); i++ {
		others := yielded(op, i, 0)
		require(len(others) == len(types), "branch 0 and branch %d have mismatched return types", i)
		for k, t := range others {
			require(t == types[k] || t.Rank() == types[k].Rank() && compatible(t.Element(), types[k].Element()),
				"branch 0 and branch %d have mismatched return types", i)
			if t != types[k] && t.Ranked() {
				shape := slices.Clone(t.Shape)
				for a, d := range types[k].Shape {
					if d != shape[a] {
						shape[a] = ir.Dynamic
					}
				}
				types[k] = t.WithShape(shape...)
			}
		}
	}
	return types
}

// While runs its second region for as long as its first gives true.
var While = &ir.OpDef{
	Name: "mhlo.while", Traits: ir.PureIfBodyIs | ir.Exact, In: values, Out: anyResults, Regions: 2, Verify: verifyInferred,
	Syntax: &ir.Syntax{Parse: parseWhile, Print: printWhile, ArgName: func(*ir.Value) string { return "iterArg" }},
	Infer: func(op *ir.Op) []*ir.Type {
		types := ir.TypesOf(op.Ins())
		requirePredicate(yielded(op, 0, len(types)))
		for _, others := range [][]*ir.Type{yielded(op, 1, len(types)), ir.TypesOf(op.Regions[0].Entry().Args), ir.TypesOf(op.Regions[1].Entry().Args)} {
			require(slices.EqualFunc(types, others, compatible), "the operands, the regions' arguments and what the body returns must have compatible types")
		}
		return types
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		state := f.In
		for f.Host.Region(f.Op.Regions[0], state...)[0].Int(0) != 0 {
			state = f.Host.Region(f.Op.Regions[1], state...)
		}
		return f.Results(state...)
	},
}

// Composite is a named operation whose meaning is that of a function, its decomposition.
var Composite = &ir.OpDef{
	Name: "mhlo.composite", Traits: ir.Exact | ir.VariadicRegions, In: values, Out: anyResults,
	Attrs: []ir.AttrDef{
		{Name: "name", Kind: ir.AnyString},
		{Name: "composite_attributes", Kind: ir.AnyDict, Optional: true},
		{Name: "decomposition", Kind: ir.AnySymbol},
		{Name: "version", Kind: ir.AnyI32, Optional: true, Default: ir.IntAttr{Type: ir.I32}},
	},
	Syntax: &ir.Syntax{Format: "name inputs ( _ '(' REGIONS! ')' )? ATTRS ':' FUNCTYPE"},
	VerifySymbols: func(op *ir.Op, symbols ir.Symbols) error {
		fn := symbols[op.Str("decomposition")]
		if fn == nil || !fn.Has(ir.FunctionLike) {
			return op.Errorf("'%s' does not reference a valid function", op.Str("decomposition"))
		}
		if own := ir.Function(ir.TypesOf(op.Ins()), ir.TypesOf(op.Outs())); own != fn.Signature() {
			return op.Errorf("has type %v, but its decomposition has type %v", own, fn.Signature())
		}
		return nil
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Results(f.Host.Call(f.Op.Str("decomposition"), f.In...)...)
	},
}

// OptimizationBarrier gives its operands, and keeps rewrites from looking through it.
var OptimizationBarrier = &ir.OpDef{
	Name: "mhlo.optimization_barrier", Traits: moving, In: values, Out: anyResults, Verify: verifyInferred,
	Syntax: &ir.Syntax{Format: "ATTRS (inputs! ':' @pairwise_op_type):( '(' ')' )?", Parts: parts},
	Infer:  func(op *ir.Op) []*ir.Type { return ir.TypesOf(op.Ins()) },
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Results(f.In...) },
}
