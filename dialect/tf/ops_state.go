package tf

import (
	"github.com/assay/assay/dialect/internal/resource"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Variables, tables and random numbers.
var stateOps = []*ir.OpDef{
	AssignAddVariableOp, AssignSubVariableOp, AssignVariableOp, HashTableV2, LookupTableFindV2,
	LookupTableImportV2, LookupTableRemoveV2, LookupTableSizeV2, Multinomial, RandomStandardNormal,
	RandomUniform, RandomUniformInt, ReadVariableOp, ResourceGather, StackPushV2, StackV2, TensorArrayV3,
	VarHandleOp,
}

var seedAttrs = []ir.AttrDef{
	{Name: "seed", Kind: ir.AnyI64, Optional: true, Default: zero},
	{Name: "seed2", Kind: ir.AnyI64, Optional: true, Default: zero},
}

// AssignAddVariableOp adds to a variable.
var AssignAddVariableOp = &ir.OpDef{
	Name: "tf.AssignAddVariableOp",
	In:   []ir.Port{{Name: "resource", Type: resources}, {Name: "value", Type: anyData}},
	Eval: func(f *ir.Frame) *tensor.Tensor { return update(f, kernels.Add) },
	Ext:  typedAssignment,
}

// AssignSubVariableOp subtracts from a variable.
var AssignSubVariableOp = &ir.OpDef{
	Name: "tf.AssignSubVariableOp",
	In:   []ir.Port{{Name: "resource", Type: resources}, {Name: "value", Type: anyData}},
	Eval: func(f *ir.Frame) *tensor.Tensor { return update(f, kernels.Sub) },
	Ext:  typedAssignment,
}

// AssignVariableOp sets a variable.
var AssignVariableOp = &ir.OpDef{
	Name:   "tf.AssignVariableOp",
	Traits: ir.Exact,
	In:     []ir.Port{{Name: "resource", Type: resources}, {Name: "value", Type: anyData}},
	Attrs:  []ir.AttrDef{{Name: "validate_shape", Kind: ir.AnyBool, Optional: true, Default: no}},
	Eval:   func(f *ir.Frame) *tensor.Tensor { return resource.Assign(f, f.In[1]) },
	Ext:    typedAssignment,
}

// HashTableV2 is the handle of a table that is filled once.
var HashTableV2 = &ir.OpDef{
	Name:   "tf.HashTableV2",
	Traits: ir.Exact,
	Out:    []ir.Port{{Name: "table_handle", Type: resources}},
	Attrs: []ir.AttrDef{
		{Name: "container", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")},
		{Name: "shared_name", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")},
		{Name: "use_node_name_sharing", Kind: ir.AnyBool, Optional: true, Default: no},
		{Name: "key_dtype", Kind: ir.AnyType},
		{Name: "value_dtype", Kind: ir.AnyType},
	},
	Eval: evalHandle,
}

// LookupTableFindV2 looks up keys in a table.
var LookupTableFindV2 = &ir.OpDef{
	Name:   "tf.LookupTableFindV2",
	Traits: ir.Exact | ir.ReadOnly,
	In: []ir.Port{
		{Name: "table_handle", Type: resources},
		{Name: "keys", Type: anyData},
		{Name: "default_value", Type: anyData},
	},
	Out:  []ir.Port{{Name: "values", Type: anyData}},
	Eval: resource.Find,
	Ext:  &Info{Derived: []Derived{{Name: "Tin", Port: 1}, {Name: "Tout", Port: 2}}},
}

// LookupTableImportV2 fills a table.
var LookupTableImportV2 = &ir.OpDef{
	Name:   "tf.LookupTableImportV2",
	Traits: ir.Exact,
	In: []ir.Port{
		{Name: "table_handle", Type: resources},
		{Name: "keys", Type: anyData},
		{Name: "values", Type: anyData},
	},
	Eval: resource.Import,
	Ext:  &Info{Derived: []Derived{{Name: "Tin", Port: 1}, {Name: "Tout", Port: 2}}},
}

// LookupTableRemoveV2 removes keys from a table.
var LookupTableRemoveV2 = &ir.OpDef{
	Name:   "tf.LookupTableRemoveV2",
	Traits: ir.Exact,
	In:     []ir.Port{{Name: "table_handle", Type: resources}, {Name: "keys", Type: anyData}},
	Ext:    &Info{Derived: []Derived{{Name: "Tin", Port: 1}}},
}

// LookupTableSizeV2 counts a table's keys.
var LookupTableSizeV2 = &ir.OpDef{
	Name:   "tf.LookupTableSizeV2",
	Traits: ir.Exact | ir.ReadOnly,
	In:     []ir.Port{{Name: "table_handle", Type: resources}},
	Out:    []ir.Port{{Name: "size", Type: i64s}},
	Infer:  inferScalar,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return integer(f, resource.Size(f)) },
}

// Multinomial draws classes with the given log-probabilities.
var Multinomial = &ir.OpDef{
	Name:   "tf.Multinomial",
	Traits: ir.Random,
	In:     []ir.Port{{Name: "logits", Type: reals}, {Name: "num_samples", Type: i32s}},
	Out:    outputIndices,
	Attrs:  seedAttrs,
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "output_dtype", Result: true}}},
}

// RandomStandardNormal draws from the normal distribution.
var RandomStandardNormal = &ir.OpDef{
	Name:   "tf.RandomStandardNormal",
	Traits: ir.Random,
	In:     []ir.Port{{Name: "shape", Type: indices}},
	Out:    outputFloats,
	Attrs:  seedAttrs,
	Infer:  inferSizedByFirst,
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "dtype", Result: true}}},
}

// RandomUniform draws from [0, 1).
var RandomUniform = &ir.OpDef{
	Name:   "tf.RandomUniform",
	Traits: ir.Random,
	In:     []ir.Port{{Name: "shape", Type: indices}},
	Out:    outputFloats,
	Attrs:  seedAttrs,
	Infer:  inferSizedByFirst,
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "dtype", Result: true}}},
}

// RandomUniformInt draws integers from [minval, maxval).
var RandomUniformInt = &ir.OpDef{
	Name:   "tf.RandomUniformInt",
	Traits: ir.Random,
	In:     []ir.Port{{Name: "shape", Type: indices}, {Name: "minval", Type: indices}, {Name: "maxval", Type: indices}},
	Out:    outputIndices,
	Attrs:  seedAttrs,
	Infer:  inferSizedByFirst,
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "Tout", Port: 1}}},
}

// ReadVariableOp reads a variable.
var ReadVariableOp = &ir.OpDef{
	Name:   "tf.ReadVariableOp",
	Traits: ir.Exact | ir.ReadOnly,
	In:     []ir.Port{{Name: "resource", Type: resources}},
	Out:    []ir.Port{{Name: "value", Type: anyData}},
	Infer:  inferRead,
	Eval:   resource.Read,
	Ext:    &Info{Derived: []Derived{{Name: "dtype", Result: true}}},
}

// ResourceGather is GatherV2 of a variable.
var ResourceGather = &ir.OpDef{
	Name:   "tf.ResourceGather",
	Traits: ir.Exact | ir.ReadOnly,
	In:     []ir.Port{{Name: "resource", Type: resources}, {Name: "indices", Type: indices}},
	Out:    outputAnyData,
	Attrs: []ir.AttrDef{
		{Name: "batch_dims", Kind: ir.AnyI64, Optional: true, Default: zero},
		{Name: "validate_indices", Kind: ir.AnyBool, Optional: true, Default: yes},
	},
	Eval: evalResourceGather,
	Ext:  &Info{Derived: []Derived{{Name: "Tindices", Port: 1}, {Name: "dtype", Result: true}}},
}

// StackPushV2 pushes onto a stack.
var StackPushV2 = &ir.OpDef{
	Name:   "tf.StackPushV2",
	Traits: ir.Exact,
	In:     []ir.Port{{Name: "handle", Type: resources}, {Name: "elem", Type: anyData}},
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "swap_memory", Kind: ir.AnyBool, Optional: true, Default: no}},
	Ext:    &Info{Derived: []Derived{{Name: "T", Port: 1}}},
}

// StackV2 is the handle of a new stack.
var StackV2 = &ir.OpDef{
	Name:   "tf.StackV2",
	Traits: ir.Exact,
	In:     []ir.Port{{Name: "max_size", Type: i32s}},
	Out:    []ir.Port{{Name: "handle", Type: resources}},
	Attrs: []ir.AttrDef{
		{Name: "elem_type", Kind: ir.AnyType},
		{Name: "stack_name", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")},
	},
}

// TensorArrayV3 is the handle of a new array of tensors.
var TensorArrayV3 = &ir.OpDef{
	Name:   "tf.TensorArrayV3",
	Traits: ir.Exact,
	In:     []ir.Port{{Name: "size", Type: i32s}},
	Out:    []ir.Port{{Name: "handle", Type: resources}, {Name: "flow", Type: f32s}},
	Attrs: []ir.AttrDef{
		{Name: "dtype", Kind: ir.AnyType},
		{Name: "element_shape", Kind: anyShape, Optional: true},
		{Name: "dynamic_size", Kind: ir.AnyBool, Optional: true, Default: no},
		{Name: "clear_after_read", Kind: ir.AnyBool, Optional: true, Default: yes},
		{Name: "identical_element_shapes", Kind: ir.AnyBool, Optional: true, Default: no},
		{Name: "tensor_array_name", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")},
	},
}

// VarHandleOp is the handle of a variable.
var VarHandleOp = &ir.OpDef{
	Name:   "tf.VarHandleOp",
	Traits: ir.Exact | ir.ReadOnly,
	Out:    []ir.Port{{Name: "resource", Type: resources}},
	Attrs: []ir.AttrDef{
		{Name: "container", Kind: ir.AnyString, Default: ir.StringAttr("")},
		{Name: "shared_name", Kind: ir.AnyString, Default: ir.StringAttr("")},
	},
	Eval: evalHandle,
	Ext:  &Info{Derived: []Derived{{Name: "dtype", Is: isHeldType, Result: true}, {Name: "shape", Is: isHeldShape, Result: true}}},
}
