package legalize

import (
	"hash/fnv"
	"sync"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// TFLite and TensorFlow keep their resources apart, so that a resource which
// both touched would be two. These passes therefore convert all or nothing.

// Variables is -tfl-legalize-variables-tf.
var Variables = &passes.Pass{
	Name:  "tfl-legalize-variables-tf",
	Doc:   "replace tf's variables by tfl's, if all of them can be",
	Scope: passes.WholeModule,
	Run: func(c *passes.Context, module *ir.Op) error {
		if module.Attrs.Get("tfl._legalize_tfl_variables") == ir.BoolAttr(false) || !all(module, fitsVariables) {
			return nil
		}
		return variableRules().Greedily(c, module)
	},
}

// Hashtables is -tfl-legalize-hashtables-tf.
var Hashtables = &passes.Pass{
	Name:  "tfl-legalize-hashtables-tf",
	Doc:   "replace tf's hash tables by tfl's, if all of them can be",
	Scope: passes.WholeModule,
	Run: func(c *passes.Context, module *ir.Op) error {
		ids := map[ir.Attr]string{}
		if !all(module, func(op *ir.Op) bool { return fitsHashtables(op, ids) }) {
			return nil
		}
		return hashtableRules().Convert(c, module)
	},
}

var variableRules = sync.OnceValue(func() *rewrite.Set {
	return &newConverter(conversionsOf([]counterpart{
		{tf: tf.VarHandleOp, tfl: tfl.VarHandle},
		{tf: tf.ReadVariableOp, tfl: tfl.ReadVariable},
		{tf: tf.AssignVariableOp, tfl: tfl.AssignVariable},
	})).set
})

var hashtableRules = sync.OnceValue(func() *rewrite.Set {
	return &newConverter([]conversion{
		{"legalize-hashtable", tf.HashTableV2, hashtable},
		{"legalize-hashtable-size", tf.LookupTableSizeV2, hashtableSize},
	}, conversionsOf([]counterpart{
		{tf: tf.LookupTableFindV2, tfl: tfl.HashtableFind},
		{tf: tf.LookupTableImportV2, tfl: tfl.HashtableImport},
	})).set
})

func all(module *ir.Op, fits func(*ir.Op) bool) bool {
	for op := range module.Walk() {
		if !fits(op) {
			return false
		}
	}
	return true
}

// usedOnlyBy reports whether every user of a handle is one of defs.
func usedOnlyBy(handle *ir.Value, defs ...*ir.OpDef) bool {
	for use := range handle.Uses() {
		if !use.User().Is(defs...) {
			return false
		}
	}
	return true
}

// fitsVariables is false for an op that stands in the way of converting the variables.
func fitsVariables(op *ir.Op) bool {
	takes := tfl.ReadVariable.Out[0].Runtime.Accepts
	switch {
	case op.Is(tf.ReadVariableOp):
		return takes(op.Type())
	case op.Is(tf.AssignVariableOp):
		return takes(op.In(1).Type)
	case op.Is(tf.VarHandleOp):
		return op.Str("shared_name") != ""
	case !isTF(op) || op.Is(tf.Identity, tf.While, tf.WhileRegion, tf.If, tf.Yield) || op.Has(ir.CallLike):
		return true
	}
	// Only the handle of a variable says what it holds.
	for _, v := range op.Ins() {
		if v.From(tf.VarHandleOp) != nil || v.Type.Holds(ir.IsResource) && tf.Held(v.Type) != nil {
			return false
		}
	}
	return true
}

// fitsHashtables is false for an op that stands in the way of converting the tables.
// It records the name behind each id, to tell when two names share one.
func fitsHashtables(op *ir.Op, ids map[ir.Attr]string) bool {
	readers := []*ir.OpDef{tf.LookupTableFindV2, tf.LookupTableImportV2, tf.LookupTableSizeV2}
	if !op.Is(tf.HashTableV2) {
		return !op.Is(readers...) || op.In(0).From(tf.HashTableV2) != nil
	}
	name, id := tableName(op), tableID(op)
	if other, taken := ids[id]; taken && (other != name || op.Str("shared_name") == "") {
		return false
	}
	ids[id] = name
	key, value := op.TypeOf("key_dtype"), op.TypeOf("value_dtype")
	return (key == ir.String && value == ir.I64 || key == ir.I64 && value == ir.String) && usedOnlyBy(op.Out(0), readers...)
}

func tableName(op *ir.Op) string { return op.Str("container") + "/" + op.Str("shared_name") }

func tableID(op *ir.Op) ir.Attr {
	h := fnv.New32a()
	_, _ = h.Write([]byte(tableName(op))) // a hash takes any bytes
	return ir.I32Attr(int(h.Sum32() >> 1))
}

func hashtable(b builder, op *ir.Op) []*ir.Value {
	attrs := translate(op, tfl.Hashtable, ir.Dict{ir.Named("table_id", tableID(op))})
	return one(b.NewWith(tfl.Hashtable, ir.Tensor(tf.Resource(), 1), attrs))
}

// hashtableSize reshapes the kernel's vector of one number, unless the type says that it is a scalar.
func hashtableSize(b builder, op *ir.Op) []*ir.Value {
	size := b.like(op, tfl.HashtableSize, nil, op.In(0))
	if op.Type().Rank() == 0 {
		return size
	}
	return b.like(op, tfl.Reshape, nil, size[0], b.Constant(std.Constant, ir.DenseInts(ir.I32)))
}
