package tf

import "github.com/assay/assay/ir"

// Lists of tensors.
var listOps = []*ir.OpDef{
	EmptyTensorList, TensorListConcatV2, TensorListElementShape, TensorListFromTensor, TensorListGetItem,
	TensorListLength, TensorListPopBack, TensorListPushBack, TensorListReserve, TensorListResize,
	TensorListSetItem, TensorListStack,
}

// EmptyTensorList is a list of nothing.
var EmptyTensorList = &ir.OpDef{
	Name:   "tf.EmptyTensorList",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "element_shape", Type: indices}, {Name: "max_num_elements", Type: i32s}},
	Out:    handleVariants,
	Ext:    &Info{Derived: []Derived{{Name: "element_dtype", Is: isHeldType, Result: true}, {Name: "shape_type"}}},
}

// TensorListConcatV2 joins a list's tensors along axis 0.
var TensorListConcatV2 = &ir.OpDef{
	Name:   "tf.TensorListConcatV2",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "input_handle", Type: variants},
		{Name: "element_shape", Type: indices},
		{Name: "leading_dims", Type: i64s},
	},
	Out: []ir.Port{{Name: "tensor", Type: anyData}, {Name: "lengths", Type: i64s}},
	Ext: &Info{Derived: []Derived{{Name: "element_dtype", Result: true}, {Name: "shape_type", Port: 1}}},
}

// TensorListElementShape is the shape of a list's tensors.
var TensorListElementShape = &ir.OpDef{
	Name:   "tf.TensorListElementShape",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input_handle", Type: variants}},
	Out:    []ir.Port{{Name: "element_shape", Type: indices}},
	Ext:    &Info{Derived: []Derived{{Name: "shape_type", Result: true}}},
}

// TensorListFromTensor lists a tensor's rows.
var TensorListFromTensor = &ir.OpDef{
	Name:   "tf.TensorListFromTensor",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "tensor", Type: anyData}, {Name: "element_shape", Type: indices}},
	Out:    outputHandleVariants,
	Ext:    &Info{Derived: []Derived{{Name: "element_dtype"}, {Name: "shape_type", Port: 1}}},
}

// TensorListGetItem is one tensor of a list.
var TensorListGetItem = &ir.OpDef{
	Name:   "tf.TensorListGetItem",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "input_handle", Type: variants},
		{Name: "index", Type: i32s},
		{Name: "element_shape", Type: i32s},
	},
	Out: []ir.Port{{Name: "item", Type: anyData}},
	Ext: &Info{Derived: []Derived{{Name: "element_dtype", Result: true}}},
}

// TensorListLength counts a list's tensors.
var TensorListLength = &ir.OpDef{
	Name:   "tf.TensorListLength",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input_handle", Type: variants}},
	Out:    []ir.Port{{Name: "length", Type: i32s}},
}

// TensorListPopBack takes the last tensor off a list.
var TensorListPopBack = &ir.OpDef{
	Name:   "tf.TensorListPopBack",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input_handle", Type: variants}, {Name: "element_shape", Type: i32s}},
	Out:    []ir.Port{{Name: "output_handle", Type: variants}, {Name: "tensor", Type: anyData}},
	Ext:    &Info{Derived: []Derived{{Name: "element_dtype", Result: true, Port: 1}}},
}

// TensorListPushBack appends to a list.
var TensorListPushBack = &ir.OpDef{
	Name:   "tf.TensorListPushBack",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input_handle", Type: variants}, {Name: "tensor", Type: anyData}},
	Out:    outputHandleVariants,
	Ext:    &Info{Derived: []Derived{{Name: "element_dtype", Port: 1}}},
}

// TensorListReserve is a list of a given length.
var TensorListReserve = &ir.OpDef{
	Name:   "tf.TensorListReserve",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "element_shape", Type: indices}, {Name: "num_elements", Type: i32s}},
	Out:    handleVariants,
	Ext:    &Info{Derived: []Derived{{Name: "element_dtype", Is: isHeldType, Result: true}, {Name: "shape_type"}}},
}

// TensorListResize changes a list's length.
var TensorListResize = &ir.OpDef{
	Name:   "tf.TensorListResize",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input_handle", Type: variants}, {Name: "size", Type: i32s}},
	Out:    outputHandleVariants,
}

// TensorListSetItem replaces one tensor of a list.
var TensorListSetItem = &ir.OpDef{
	Name:   "tf.TensorListSetItem",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input_handle", Type: variants}, {Name: "index", Type: i32s}, {Name: "item", Type: anyData}},
	Out:    outputHandleVariants,
	Attrs:  []ir.AttrDef{{Name: "resize_if_index_out_of_bounds", Kind: ir.AnyBool, Optional: true, Default: no}},
	Ext:    &Info{Derived: []Derived{{Name: "element_dtype", Port: 2}}},
}

// TensorListStack stacks a list's tensors along a new axis 0.
var TensorListStack = &ir.OpDef{
	Name:   "tf.TensorListStack",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input_handle", Type: variants}, {Name: "element_shape", Type: i32s}},
	Out:    []ir.Port{{Name: "tensor", Type: anyData}},
	Attrs:  []ir.AttrDef{{Name: "num_elements", Kind: ir.AnyI64, Optional: true, Default: minusOne}},
	Ext:    &Info{Derived: []Derived{{Name: "element_dtype", Result: true}}},
}
