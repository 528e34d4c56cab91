package hlo

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Most of these have no kernel, and are declared for their custom forms and attributes.
var otherOps = []*ir.OpDef{
	Tuple, GetTupleElement, CustomCall, Rng, RngBitGenerator, ReplicaID, Cholesky,
	{Name: "mhlo.partition_id", Traits: ir.Pure, Out: result, Syntax: &resultType},
	{Name: "mhlo.create_token", Traits: ir.Pure, Out: anyResult, Syntax: &resultType},
	{Name: "mhlo.after_all", Traits: ir.Pure, In: values, Out: anyResult, Syntax: &oneType},
	{Name: "mhlo.infeed", In: values, Out: anyResults, Attrs: []ir.AttrDef{{Name: "infeed_config", Default: ir.StringAttr("")}, {Name: "layout", Optional: true}}},
	{Name: "mhlo.outfeed", In: values, Out: anyResult, Attrs: []ir.AttrDef{{Name: "outfeed_config", Default: ir.StringAttr("")}}},
	{
		Name: "mhlo.batch_norm_grad", Traits: ir.Pure, In: tensors, Attrs: normAttrs, Syntax: &namedResults,
		Out: []ir.Port{{Name: "grad_operand"}, {Name: "grad_scale"}, {Name: "grad_offset"}},
	},
	{
		Name: "mhlo.triangular_solve", Traits: ir.Pure, In: inexactPair, Out: result,
		Attrs: []ir.AttrDef{{Name: "left_side"}, {Name: "lower"}, {Name: "unit_diagonal"}, {Name: "transpose_a"}},
	},
}

var mhloOnlyOps = []*ir.OpDef{
	Erf, TopK,
	{
		Name: "mhlo.copy", Traits: moving, In: operand, Out: result, Syntax: &oneType, Verify: verifyCompatible,
		Attrs: []ir.AttrDef{{Name: "cross_program_prefetch_index", Optional: true}},
		Eval:  func(f *ir.Frame) *tensor.Tensor { return f.In[0] },
	},
}

var anyResult = []ir.Port{{Name: "result"}}

// Tuple bundles values.
var Tuple = &ir.OpDef{
	Name: "mhlo.tuple", Traits: moving, In: values, Out: anyResult, Verify: verifyInferred,
	Syntax: &ir.Syntax{Format: "inputs ATTRS ':' @tuple_op_type", Parts: parts},
	Infer:  func(op *ir.Op) []*ir.Type { return []*ir.Type{ir.Tuple(ir.TypesOf(op.Ins())...)} },
}

// GetTupleElement takes one value from a tuple.
var GetTupleElement = &ir.OpDef{
	Name: "mhlo.get_tuple_element", Traits: moving, In: []ir.Port{{Name: "operand"}}, Out: anyResult, Verify: verifyInferred,
	Attrs:  []ir.AttrDef{{Name: "index", Kind: ir.AnyI32}},
	Syntax: &ir.Syntax{Format: "operand '[' index ']' ATTRS ':' FUNCTYPE"},
	Infer: func(op *ir.Op) []*ir.Type {
		t, i := op.In(0).Type, op.Int("index")
		require(t.Kind == ir.KindTuple && 0 <= i && i < len(t.In), "index %d is out of bounds of operand with type %v", i, t)
		return []*ir.Type{t.In[i]}
	},
	Fold: func(op *ir.Op) []ir.Folded {
		if tuple := op.In(0).From(Tuple); tuple != nil {
			return ir.FoldTo(op, tuple.In(op.Int("index")))
		}
		return nil
	},
}

// CustomCall runs code that the compiler does not know.
var CustomCall = &ir.OpDef{
	Name: "mhlo.custom_call", In: values, Out: anyResults,
	Attrs: []ir.AttrDef{
		{Name: "call_target_name", Kind: ir.AnyString},
		{Name: "has_side_effect", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)},
		{Name: "backend_config", Optional: true},
		{Name: "api_version", Optional: true, Default: ir.IntAttr{Type: ir.I32, Value: 1}},
		{Name: "called_computations", Kind: ir.AnyArray, Optional: true},
		{Name: "custom_call_schedule", Optional: true},
		{Name: "operand_layouts", Kind: ir.AnyArray, Optional: true},
		{Name: "result_layouts", Kind: ir.AnyArray, Optional: true},
		{Name: "output_operand_aliases", Kind: ir.AnyArray, Optional: true},
	},
	Syntax: &ir.Syntax{Format: "@custom_call_target(call_target_name) '(' inputs ')' ATTRS ':' FUNCTYPE", Parts: parts},
	Eval:   evalCustomCall,
}

// evalCustomCall knows the calls that stand, in stablehlo, for the ops that only mhlo has, and the one that only annotates.
func evalCustomCall(f *ir.Frame) *tensor.Tensor {
	target := f.Op.Str("call_target_name")
	switch target {
	case "mhlo.topk":
		attrs, _ := f.Op.Attr("mhlo.attributes").(ir.Dict)
		return topK(f, attrs)
	case "mhlo.erf":
		return f.Unary(kernels.Erf, f.In[0])
	case "mhlo.tan":
		return f.Unary(kernels.Tan, f.In[0])
	case "Sharding":
		return f.In[0]
	}
	kernels.Unsupported("a custom call of %s", target)
	return nil
}

// Rng draws random numbers.
var Rng = &ir.OpDef{
	Name: "mhlo.rng", Traits: ir.ReadOnly | ir.Random, Out: result, Attrs: []ir.AttrDef{{Name: "rng_distribution"}},
	In: []ir.Port{{Name: "a", Type: &rankedTensor}, {Name: "b", Type: &rankedTensor}, {Name: "shape", Type: &sizesTensor}},
}

// RngBitGenerator makes random bits from a state.
var RngBitGenerator = &ir.OpDef{
	Name: "mhlo.rng_bit_generator", Traits: ir.Pure, In: operand, Attrs: []ir.AttrDef{{Name: "rng_algorithm"}}, Syntax: &namedResults,
	Out: []ir.Port{{Name: "output_state", Type: &numberTensor}, {Name: "output", Type: &staticTensor}},
}

// ReplicaID numbers the copy of the program that runs. Here there is one.
var ReplicaID = &ir.OpDef{
	Name: "mhlo.replica_id", Traits: moving, Out: result, Syntax: &resultType,
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.Zeros(tensor.U32) },
}

// Cholesky factors matrices.
var Cholesky = &ir.OpDef{
	Name: "mhlo.cholesky", Traits: ir.Pure, In: inexactOperand, Out: result, Verify: verifyCompatible,
	Attrs: []ir.AttrDef{{Name: "lower", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(false)}},
}
