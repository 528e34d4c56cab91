package std

import "github.com/assay/assay/ir"

// Shape is MLIR's shape dialect. The ops not declared here are read in the generic form.
var Shape = &ir.Dialect{
	Name: "shape",
	Open: true,
	Ops: [][]*ir.OpDef{
		{ShapeOf, ConstShape, ToExtentTensor, BroadcastShapes, NumElements, GetExtent, ConcatShapes, SplitAt, ShapeRank, AnyShape, ShapeEq},
		{CstrBroadcastable, CstrEq, CstrRequire, ConstWitness, AssumingAll, Assuming, AssumingYield},
	},
	Constant: func(b *ir.Builder, value ir.Attr, t *ir.Type) *ir.Value {
		if t.Rank() == 1 && t.Elem == ir.Index {
			return b.NewWith(ConstShape, t, ir.Dict{ir.Named("shape", value)})
		}
		return MakeConstant(b, value, t)
	},
}

const shapeTraits = ir.Pure | ir.Exact

var (
	oneShape    = []ir.Port{{Name: "shape"}}
	arrowSyntax = &ir.Syntax{Format: "OPERANDS ATTRS ':' TYPE(OPERANDS) '->' TYPE(RESULTS)"}
	cstrSyntax  = &ir.Syntax{Format: "OPERANDS ATTRS ':' TYPE(OPERANDS)"}
)

// Computing with shapes, which are tensors of indices.
var (
	ShapeOf         = &ir.OpDef{Name: "shape.shape_of", Traits: shapeTraits, In: []ir.Port{{Name: "arg"}}, Out: anyResult, Syntax: arrowSyntax, Eval: evalShapeOf, Fold: foldShapeOf}
	ToExtentTensor  = &ir.OpDef{Name: "shape.to_extent_tensor", Traits: shapeTraits, In: oneShape, Out: anyResult, Syntax: arrowSyntax, Fold: foldIdentity, Eval: evalFirst}
	BroadcastShapes = &ir.OpDef{Name: "shape.broadcast", Traits: shapeTraits | ir.Commutative, In: anyOperands, Out: anyResult, Syntax: arrowSyntax, Eval: evalBroadcastShapes}
	NumElements     = &ir.OpDef{Name: "shape.num_elements", Traits: shapeTraits, In: oneShape, Out: anyResult, Syntax: arrowSyntax, Eval: evalNumElements}
	GetExtent       = &ir.OpDef{Name: "shape.get_extent", Traits: shapeTraits, In: []ir.Port{{Name: "shape"}, {Name: "dim"}}, Out: anyResult, Syntax: arrowSyntax, Eval: evalGetExtent}
	ConcatShapes    = &ir.OpDef{Name: "shape.concat", Traits: shapeTraits, In: []ir.Port{{Name: "lhs"}, {Name: "rhs"}}, Out: anyResult, Syntax: arrowSyntax, Eval: evalConcatShapes}
	ShapeRank       = &ir.OpDef{Name: "shape.rank", Traits: shapeTraits, In: oneShape, Out: anyResult, Syntax: arrowSyntax, Eval: evalShapeRank}
	AnyShape        = &ir.OpDef{Name: "shape.any", Traits: shapeTraits, In: anyOperands, Out: anyResult, Syntax: arrowSyntax, Eval: evalFirst}
	ShapeEq         = &ir.OpDef{Name: "shape.shape_eq", Traits: shapeTraits, In: anyOperands, Out: anyResult, Syntax: cstrSyntax, Infer: inferI1, Eval: evalShapeEq}
	SplitAt         = &ir.OpDef{Name: "shape.split_at", Traits: shapeTraits, In: []ir.Port{{Name: "operand"}, {Name: "index"}}, Out: []ir.Port{{Name: "head"}, {Name: "tail"}}, Eval: evalSplitAt}
)

// ConstShape is a shape that is known.
var ConstShape = &ir.OpDef{
	Name:   "shape.const_shape",
	Traits: shapeTraits,
	Out:    anyResult,
	Attrs:  []ir.AttrDef{{Name: "shape", Kind: ir.AnyElements}},
	Syntax: &ir.Syntax{Format: "ATTRS @extents(shape) ':' TYPE(result)", Parts: []ir.Part{{
		Name:  "extents",
		Parse: func(p ir.Parser, s *ir.OpState, _ []string) { s.Set("shape", ir.DenseInts(ir.Index, p.Ints()...)) },
		Print: func(p ir.Printer, op *ir.Op, _ []string) { p.Ints(op.Ints("shape")) },
	}}},
	Eval: evalConstShape,
}

// Witness returns the type of the proof that a constraint holds.
func Witness() *ir.Type {
	return ir.Spelt("!shape.witness", ir.Type{Kind: ir.KindDialect, Name: "shape.witness"})
}

func inferI1(*ir.Op) []*ir.Type { return []*ir.Type{ir.I1} }

func inferWitness(*ir.Op) []*ir.Type { return []*ir.Type{Witness()} }

// Constraints, which stop the program if they do not hold.
var (
	CstrBroadcastable = &ir.OpDef{Name: "shape.cstr_broadcastable", Traits: ir.Exact, In: anyOperands, Out: anyResult, Syntax: cstrSyntax, Infer: inferWitness, Eval: evalCstrBroadcastable}
	CstrEq            = &ir.OpDef{Name: "shape.cstr_eq", Traits: ir.Exact, In: anyOperands, Out: anyResult, Syntax: cstrSyntax, Infer: inferWitness, Eval: evalCstrEq}
	CstrRequire       = &ir.OpDef{
		Name: "shape.cstr_require", Traits: ir.Exact, In: []ir.Port{{Name: "pred", Type: condition}}, Out: anyResult,
		Attrs: []ir.AttrDef{{Name: "msg", Kind: ir.AnyString}}, Syntax: &ir.Syntax{Format: "pred ',' msg ATTRS"}, Infer: inferWitness,
		Eval: evalCstrRequire,
	}
	AssumingAll = &ir.OpDef{
		Name: "shape.assuming_all", Traits: shapeTraits, In: anyOperands, Out: anyResult,
		Syntax: &ir.Syntax{Format: "OPERANDS ATTRS"}, Infer: inferWitness, Eval: evalFirst,
	}
	ConstWitness = &ir.OpDef{
		Name: "shape.const_witness", Traits: shapeTraits, Out: anyResult,
		Attrs: []ir.AttrDef{{Name: "passing", Kind: ir.AnyBool}}, Syntax: &ir.Syntax{Format: "passing ATTRS"}, Infer: inferWitness,
		Eval: evalConstWitness,
	}
)

// Assuming runs its region once a constraint has been checked.
var Assuming = &ir.OpDef{
	Name:    "shape.assuming",
	Traits:  ir.PureIfBodyIs | ir.Exact,
	In:      []ir.Port{{Name: "witness"}},
	Out:     anyResults,
	Regions: 1,
	Syntax:  &ir.Syntax{Format: "witness ('->' _ '(' TYPE(results)! ')')? REGIONS ATTRS"},
	Eval:    evalAssuming,
}

// AssumingYield ends the region of an [Assuming].
var AssumingYield = &ir.OpDef{
	Name:   "shape.assuming_yield",
	Traits: ir.Pure | ir.Terminator | ir.ReturnLike,
	In:     anyOperands,
	Syntax: &ir.Syntax{Format: "ATTRS (OPERANDS! ':' TYPE(OPERANDS))?"},
}
