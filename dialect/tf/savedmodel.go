package tf

import "github.com/assay/assay/ir"

// SavedModelDialect is what a module keeps of the SavedModel that it came from.
var SavedModelDialect = &ir.Dialect{Name: "tf_saved_model", Open: true, Ops: [][]*ir.OpDef{{GlobalTensor, SessionInitializer}}}

// DeviceDialect places ops on devices. Its ops pass through.
var DeviceDialect = &ir.Dialect{Name: "tf_device", Open: true}

// GlobalTensor is a variable or a constant of the whole model.
var GlobalTensor = &ir.OpDef{
	Name: "tf_saved_model.global_tensor",
	Attrs: []ir.AttrDef{
		{Name: "sym_name", Kind: ir.AnyString},
		{Name: "value", Kind: ir.AnyElements, Optional: true},
		{Name: "type", Kind: ir.AnyType},
		{Name: "is_mutable", Kind: ir.AnyUnit, Optional: true},
	},
}

// SessionInitializer names the functions that run once, before any other.
var SessionInitializer = &ir.OpDef{
	Name:  "tf_saved_model.session_initializer",
	Attrs: []ir.AttrDef{{Name: "initializers", Kind: symbolList}},
}
