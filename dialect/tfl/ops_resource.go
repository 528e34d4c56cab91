package tfl

import "github.com/assay/assay/ir"

var resourceOps = []*ir.OpDef{
	VarHandle, ReadVariable, AssignVariable, Hashtable, HashtableImport, HashtableFind, HashtableSize,
}

// VarHandle names a variable.
var VarHandle = &ir.OpDef{
	Name:   "tfl.var_handle",
	Traits: ir.Exact,
	Out:    []ir.Port{{Name: "resource_handle", Runtime: onlyResource}},
	Attrs: []ir.AttrDef{
		{Name: "container", Kind: ir.AnyString, Default: ir.StringAttr("")},
		{Name: "shared_name", Kind: ir.AnyString, Default: ir.StringAttr("")},
	},
	Eval: evalVarHandle,
	Ext:  &Info{Builtin: "VAR_HANDLE", Code: 142, Options: "VarHandleOptions"},
}

// ReadVariable gives a variable's value.
var ReadVariable = &ir.OpDef{
	Name:   "tfl.read_variable",
	Traits: ir.Exact,
	In:     []ir.Port{{Name: "resource_id", Runtime: onlyResource}},
	Out:    []ir.Port{{Name: "result", Runtime: readVariableTypes}},
	Eval:   evalReadVariable,
	Ext:    &Info{Builtin: "READ_VARIABLE", Code: 143},
}

// AssignVariable sets a variable's value.
var AssignVariable = &ir.OpDef{
	Name:   "tfl.assign_variable",
	Traits: ir.Exact,
	In:     []ir.Port{{Name: "resource_id", Runtime: onlyResource}, {Name: "value", Runtime: readVariableTypes}},
	Eval:   evalAssignVariable,
	Ext:    &Info{Builtin: "ASSIGN_VARIABLE", Code: 144},
}

// Hashtable names a table.
var Hashtable = &ir.OpDef{
	Name:   "tfl.hashtable",
	Traits: ir.Exact,
	Out:    []ir.Port{{Name: "out", Runtime: onlyResource}},
	Attrs: []ir.AttrDef{
		{Name: "table_id", Kind: ir.AnyI32},
		{Name: "key_dtype", Kind: ir.AnyType},
		{Name: "value_dtype", Kind: ir.AnyType},
	},
	Eval: evalHashtable,
	Ext:  &Info{Builtin: "HASHTABLE", Code: 136, Options: "HashtableOptions"},
}

// HashtableImport fills a table, if it has not been filled.
var HashtableImport = &ir.OpDef{
	Name:   "tfl.hashtable_import",
	Traits: ir.Exact,
	In: []ir.Port{
		{Name: "hash_table", Runtime: onlyResource},
		{Name: "keys", Runtime: hashtableImportTypes},
		{Name: "values", Runtime: hashtableImportValuesTypes},
	},
	Eval: evalHashtableImport,
	Ext:  &Info{Builtin: "HASHTABLE_IMPORT", Code: 138},
}

// HashtableFind looks keys up, and gives a default for those that are absent.
var HashtableFind = &ir.OpDef{
	Name:   "tfl.hashtable_find",
	Traits: ir.Exact,
	In: []ir.Port{
		{Name: "hash_table", Runtime: onlyResource},
		{Name: "keys", Runtime: hashtableImportTypes},
		{Name: "default_value", Runtime: hashtableImportValuesTypes},
	},
	Out:  []ir.Port{{Name: "out", Runtime: hashtableImportValuesTypes}},
	Eval: evalHashtableFind,
	Ext:  &Info{Builtin: "HASHTABLE_FIND", Code: 137},
}

// HashtableSize counts a table's entries.
var HashtableSize = &ir.OpDef{
	Name:   "tfl.hashtable_size",
	Traits: ir.Exact,
	In:     []ir.Port{{Name: "hash_table", Runtime: onlyResource}},
	Out:    []ir.Port{{Name: "out", Runtime: onlyI64}},
	Eval:   evalHashtableSize,
	Ext:    &Info{Builtin: "HASHTABLE_SIZE", Code: 139},
}

// The element types that the runtime's kernels take, in the order that messages list them.
var (
	readVariableTypes          = &ir.Constraint{OneOf: elements{f32, f64, i1, ui8, i8, qi8, qui8, i32, i64, qi16, c64, c128}}
	hashtableImportTypes       = &ir.Constraint{OneOf: elements{i32, str, i64}}
	hashtableImportValuesTypes = &ir.Constraint{OneOf: elements{f32, i32, str, i64}}
)
