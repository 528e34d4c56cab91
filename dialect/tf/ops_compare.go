package tf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/tensor"
)

// Comparisons and choices.
var compareOps = []*ir.OpDef{
	ApproximateEqual, Equal, Greater, GreaterEqual, Less, LessEqual, NotEqual, Select, SelectV2, ToBool, Where,
}

var equalityAttrs = []ir.AttrDef{{Name: "incompatible_shape_error", Kind: ir.AnyBool, Optional: true, Default: yes}}

// ApproximateEqual is |x - y| < tolerance.
var ApproximateEqual = &ir.OpDef{
	Name:   "tf.ApproximateEqual",
	Traits: ir.Pure | ir.Commutative | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: numbers}, {Name: "y", Type: numbers}},
	Out:    zBools,
	Attrs:  []ir.AttrDef{{Name: "tolerance", Kind: ir.AnyF32, Optional: true, Default: ir.F32Attr(1e-05)}},
	Infer:  inferPredicate,
	Eval:   evalApproximateEqual,
	Ext:    typedT,
}

// Equal is x == y.
var Equal = &ir.OpDef{
	Name:   "tf.Equal",
	Traits: ir.Pure | ir.Commutative | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: anyData}, {Name: "y", Type: anyData}},
	Out:    zBools,
	Attrs:  equalityAttrs,
	Infer:  inferEquality,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return equality(f, kernels.Equal) },
	Ext:    typedT,
}

// Greater is x > y.
var Greater = &ir.OpDef{
	Name:   "tf.Greater",
	Traits: broadcasting | ir.Exact,
	In:     xYReals,
	Out:    zBools,
	Infer:  inferPredicate,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return compare(f, kernels.Greater) },
	Ext:    typedT,
}

// GreaterEqual is x >= y.
var GreaterEqual = &ir.OpDef{
	Name:   "tf.GreaterEqual",
	Traits: broadcasting | ir.Exact,
	In:     xYReals,
	Out:    zBools,
	Infer:  inferPredicate,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return compare(f, kernels.GreaterEqual) },
	Ext:    typedT,
}

// Less is x < y.
var Less = &ir.OpDef{
	Name:   "tf.Less",
	Traits: broadcasting | ir.Exact,
	In:     xYReals,
	Out:    zBools,
	Infer:  inferPredicate,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return compare(f, kernels.Less) },
	Ext:    typedT,
}

// LessEqual is x <= y.
var LessEqual = &ir.OpDef{
	Name:   "tf.LessEqual",
	Traits: broadcasting | ir.Exact,
	In:     xYReals,
	Out:    zBools,
	Infer:  inferPredicate,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return compare(f, kernels.LessEqual) },
	Ext:    typedT,
}

// NotEqual is x != y.
var NotEqual = &ir.OpDef{
	Name:   "tf.NotEqual",
	Traits: ir.Pure | ir.Commutative | ir.Elementwise | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: anyData}, {Name: "y", Type: anyData}},
	Out:    zBools,
	Attrs:  equalityAttrs,
	Infer:  inferEquality,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return equality(f, kernels.NotEqual) },
	Ext:    typedT,
}

// Select chooses by element; a condition of rank 1 chooses whole rows.
var Select = &ir.OpDef{
	Name:   "tf.Select",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "condition", Type: bools},
		{Name: "then_value", Type: anyData},
		{Name: "else_value", Type: anyData},
	},
	Out:   outputAnyData,
	Infer: inferSelect,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return f.SelectRows(f.In[0], f.In[1], f.In[2]) },
	Ext:   &Info{Derived: []Derived{{Name: "T", Port: 1}}},
}

// SelectV2 chooses by element, and broadcasts all three operands.
var SelectV2 = &ir.OpDef{
	Name:   "tf.SelectV2",
	Traits: broadcasting | ir.Exact,
	In: []ir.Port{
		{Name: "condition", Type: bools},
		{Name: "then_value", Type: anyData},
		{Name: "else_value", Type: anyData},
	},
	Out:   outputAnyData,
	Infer: inferBroadcast,
	Eval:  func(f *ir.Frame) *tensor.Tensor { return f.Select(f.In[0], f.In[1], f.In[2]) },
	Ext:   &Info{Derived: []Derived{{Name: "T", Port: 1}}},
}

// ToBool is whether a scalar is not zero, or any other tensor not empty.
var ToBool = &ir.OpDef{
	Name:   "tf.ToBool",
	Traits: ir.Pure | ir.Exact,
	In:     inputAnyData,
	Out:    outputBools,
	Infer:  inferScalar,
	Fold:   foldToBool,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return tensor.Of([]bool{truth(f.In[0])}) },
	Ext:    typedT,
}

// Where lists the coordinates of the elements that are not zero.
var Where = &ir.OpDef{
	Name:   "tf.Where",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: numbersOrBools}},
	Out:    []ir.Port{{Name: "index", Type: i64s}},
	Infer:  inferWhere,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Where(f.In[0]) },
	Ext:    typedT,
}
