package tf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// XLA's own ops, as TensorFlow wraps them.
var xlaOps = []*ir.OpDef{
	XlaConvV2, XlaDynamicUpdateSlice, XlaGather, XlaSharding,
}

// XlaConvV2 is XLA's general convolution.
var XlaConvV2 = &ir.OpDef{
	Name:   "tf.XlaConvV2",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "lhs", Type: numbers},
		{Name: "rhs", Type: numbers},
		{Name: "window_strides", Type: indices},
		{Name: "padding", Type: indices},
		{Name: "lhs_dilation", Type: indices},
		{Name: "rhs_dilation", Type: indices},
		{Name: "feature_group_count", Type: indices},
	},
	Out:  outputNumbers,
	Eval: evalXlaConv,
	Attrs: []ir.AttrDef{
		{Name: "dimension_numbers", Kind: ir.AnyString},
		{Name: "precision_config", Kind: ir.AnyString},
		{Name: "batch_group_count", Kind: ir.AnyI64, Optional: true, Default: one},
	},
	Ext: &Info{Laws: NoFold, Derived: []Derived{
		{Name: "LhsT"},
		{Name: "RhsT", Port: 1},
		{Name: "Tindices", Port: 2},
		{Name: "preferred_element_type", Result: true},
	}},
}

// XlaDynamicUpdateSlice replaces a box, moved if need be to fit.
var XlaDynamicUpdateSlice = &ir.OpDef{
	Name:   "tf.XlaDynamicUpdateSlice",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "update", Type: anyData}, {Name: "indices", Type: indices}},
	Out:    outputAnyData,
	Infer:  inferLikeFirst,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.DynamicUpdateSlice(f.In[0], f.In[1], f.In[2].Ints()) },
	Ext:    &Info{Laws: NoFold, Derived: []Derived{{Name: "T"}, {Name: "Tindices", Port: 2}}},
}

// XlaGather is XLA's general gather.
var XlaGather = &ir.OpDef{
	Name:   "tf.XlaGather",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "operand", Type: numbersOrBools},
		{Name: "start_indices", Type: indices},
		{Name: "slice_sizes", Type: indices},
	},
	Out:   []ir.Port{{Name: "output", Type: numbersOrBools}},
	Attrs: []ir.AttrDef{{Name: "dimension_numbers", Kind: ir.AnyString}, {Name: "indices_are_sorted", Kind: ir.AnyBool}},
	Eval:  evalXlaGather,
	Ext:   &Info{Laws: NoFold, Derived: []Derived{{Name: "T"}, {Name: "Tindices", Port: 1}}},
}

// XlaSharding gives its operand, and says how to spread it over devices.
var XlaSharding = &ir.OpDef{
	Name:   "tf.XlaSharding",
	Traits: ir.Pure | ir.Exact,
	In:     inputAnyData,
	Out:    outputAnyData,
	Attrs: []ir.AttrDef{
		{Name: "sharding", Kind: ir.AnyString, Default: ir.StringAttr("")},
		{Name: "_XlaSharding", Kind: ir.AnyString, Optional: true},
		{Name: "_XlaShardingV2", Kind: ir.AnyString, Optional: true},
	},
	Infer: inferIdentity,
	Eval:  evalIdentity,
	Ext:   &Info{Laws: NoFold, Derived: onlyT},
}
