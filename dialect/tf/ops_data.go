package tf

import "github.com/assay/assay/ir"

// Data sets, strings and ragged tensors.
var dataOps = []*ir.OpDef{
	MapDataset, ParseExample, RaggedGather, RaggedRange, ReduceDataset, ReduceJoin, RepeatDataset,
	StringToHashBucketFast, TakeWhileDataset,
}

// MapDataset applies a function to each element of a data set.
var MapDataset = &ir.OpDef{
	Name:   "tf.MapDataset",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "input_dataset", Type: variants},
		{Name: "other_arguments", Type: anyData, Arity: ir.Variadic},
	},
	Out: handleVariants,
	Attrs: []ir.AttrDef{
		{Name: "f", Kind: ir.AnySymbol},
		{Name: "output_types", Kind: typeList},
		{Name: "output_shapes", Kind: shapeList},
		{Name: "use_inter_op_parallelism", Kind: ir.AnyBool, Optional: true, Default: yes},
		{Name: "preserve_cardinality", Kind: ir.AnyBool, Optional: true, Default: no},
		{Name: "force_synchronous", Kind: ir.AnyBool, Optional: true, Default: no},
		{Name: "metadata", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")},
	},
	Ext: &Info{Derived: []Derived{{Name: "Targuments", Is: isElementTypes, Port: 1}}},
}

// ParseExample reads serialized examples into tensors.
var ParseExample = &ir.OpDef{
	Name:   "tf.ParseExample",
	Traits: ir.Pure | ir.SegmentedIn | ir.SegmentedOut,
	In: []ir.Port{
		{Name: "serialized", Type: texts},
		{Name: "names", Type: texts},
		{Name: "sparse_keys", Type: texts, Arity: ir.Variadic},
		{Name: "dense_keys", Type: texts, Arity: ir.Variadic},
		{Name: "dense_defaults", Type: features, Arity: ir.Variadic},
	},
	Out: []ir.Port{
		{Name: "sparse_indices", Type: i64s, Arity: ir.Variadic},
		{Name: "sparse_values", Type: features, Arity: ir.Variadic},
		{Name: "sparse_shapes", Type: i64s, Arity: ir.Variadic},
		{Name: "dense_values", Type: features, Arity: ir.Variadic},
	},
	Attrs: []ir.AttrDef{
		{Name: "dense_shapes", Kind: shapeList},
		{Name: "operandSegmentSizes"},
		{Name: "resultSegmentSizes"},
	},
	Ext: &Info{Derived: []Derived{
		{Name: "Ndense", Is: isCount, Port: 3},
		{Name: "Nsparse", Is: isCount, Port: 2},
		{Name: "Tdense", Is: isElementTypes, Port: 4},
		{Name: "sparse_types", Is: isElementTypes, Result: true, Port: 1},
	}},
}

// RaggedGather picks rows of a ragged tensor.
var RaggedGather = &ir.OpDef{
	Name:   "tf.RaggedGather",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "params_nested_splits", Type: indices, Arity: ir.Variadic},
		{Name: "params_dense_values", Type: anyData},
		{Name: "indices", Type: indices},
	},
	Out: []ir.Port{
		{Name: "output_nested_splits", Type: indices, Arity: ir.Variadic},
		{Name: "output_dense_values", Type: anyData},
	},
	Ext: &Info{Derived: []Derived{
		{Name: "OUTPUT_RAGGED_RANK", Is: isCount, Result: true},
		{Name: "PARAMS_RAGGED_RANK", Is: isCount},
		{Name: "Tindices", Port: 2},
		{Name: "Tsplits"},
		{Name: "Tvalues", Port: 1},
	}},
}

// RaggedRange makes a ragged tensor of ranges.
var RaggedRange = &ir.OpDef{
	Name:   "tf.RaggedRange",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "starts", Type: raggedCounters},
		{Name: "limits", Type: raggedCounters},
		{Name: "deltas", Type: raggedCounters},
	},
	Out: []ir.Port{{Name: "rt_nested_splits", Type: indices}, {Name: "rt_dense_values", Type: raggedCounters}},
	Ext: &Info{Derived: []Derived{{Name: "T"}, {Name: "Tsplits", Result: true}}},
}

// ReduceDataset folds a data set with a function.
var ReduceDataset = &ir.OpDef{
	Name: "tf.ReduceDataset",
	In: []ir.Port{
		{Name: "input_dataset", Type: variants},
		{Name: "initial_state", Type: anyData, Arity: ir.Variadic},
		{Name: "other_arguments", Type: anyData, Arity: ir.Variadic},
	},
	Out: []ir.Port{{Name: "components", Type: anyData, Arity: ir.Variadic}},
	Attrs: []ir.AttrDef{
		{Name: "f", Kind: ir.AnySymbol},
		{Name: "Tstate", Kind: typeList},
		{Name: "Targuments", Kind: typeList},
		{Name: "output_types", Kind: typeList},
		{Name: "output_shapes", Kind: shapeList},
		{Name: "use_inter_op_parallelism", Kind: ir.AnyBool, Optional: true, Default: yes},
	},
}

// ReduceJoin joins strings over some axes.
var ReduceJoin = &ir.OpDef{
	Name:   "tf.ReduceJoin",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "inputs", Type: texts}, {Name: "reduction_indices", Type: i32s}},
	Out:    []ir.Port{{Name: "output", Type: texts}},
	Attrs: []ir.AttrDef{
		{Name: "keep_dims", Kind: ir.AnyBool, Optional: true, Default: no},
		{Name: "separator", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")},
	},
}

// RepeatDataset repeats a data set.
var RepeatDataset = &ir.OpDef{
	Name:   "tf.RepeatDataset",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input_dataset", Type: variants}, {Name: "count", Type: i64s}},
	Out:    handleVariants,
	Attrs: []ir.AttrDef{
		{Name: "output_types", Kind: typeList},
		{Name: "output_shapes", Kind: shapeList},
		{Name: "metadata", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")},
	},
}

// StringToHashBucketFast hashes strings into buckets.
var StringToHashBucketFast = &ir.OpDef{
	Name:   "tf.StringToHashBucketFast",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "input", Type: texts}},
	Out:    []ir.Port{{Name: "output", Type: i64s}},
	Attrs:  []ir.AttrDef{{Name: "num_buckets", Kind: atLeast1}},
}

// TakeWhileDataset ends a data set where a function first gives false.
var TakeWhileDataset = &ir.OpDef{
	Name:   "tf.TakeWhileDataset",
	Traits: ir.Pure,
	In: []ir.Port{
		{Name: "input_dataset", Type: variants},
		{Name: "other_arguments", Type: anyData, Arity: ir.Variadic},
	},
	Out: handleVariants,
	Attrs: []ir.AttrDef{
		{Name: "predicate", Kind: ir.AnySymbol},
		{Name: "output_types", Kind: typeList},
		{Name: "output_shapes", Kind: shapeList},
		{Name: "metadata", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")},
	},
	Ext: &Info{Derived: []Derived{{Name: "Targuments", Is: isElementTypes, Port: 1}}},
}
