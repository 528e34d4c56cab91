package tf

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

// Ops that make tensors, read shapes or change them.
var shapeOps = []*ir.OpDef{
	Const, Bitcast, BroadcastArgs, BroadcastGradientArgs, BroadcastTo, CheckNumerics, Empty, EnsureShape,
	ExpandDims, Fill, Identity, IdentityN, InvertPermutation, LinSpace, OneHot, Placeholder,
	PlaceholderWithDefault, PreventGradient, Range, Rank, Reshape, Shape, ShapeN, Size, Snapshot, Squeeze,
	StopGradient,
}

// Const is a constant.
var Const = &ir.OpDef{
	Name:   "tf.Const",
	Traits: ir.Pure | ir.ConstantLike | ir.Exact,
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "value", Kind: ir.AnyElements}},
	Syntax: constSyntax,
	Infer:  inferConst,
	Eval:   ir.EvalConstant,
	Ext:    &Info{Derived: []Derived{{Name: "dtype", Result: true}}},
}

// Bitcast reads the same bytes as another element type.
var Bitcast = &ir.OpDef{
	Name:   "tf.Bitcast",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: numbers}},
	Out:    outputNumbers,
	Infer:  inferBitcast,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Bitcast(f.In[0], resultType(f, 0)) },
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "type", Result: true}}},
}

// BroadcastArgs is the shape that two shapes broadcast to.
var BroadcastArgs = &ir.OpDef{
	Name:   "tf.BroadcastArgs",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "s0", Type: indices}, {Name: "s1", Type: indices}},
	Out:    []ir.Port{{Name: "r0", Type: indices}},
	Infer:  inferBroadcastArgs,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.BroadcastArgs(f.In[0], f.In[1]) },
	Ext:    typedT,
}

// BroadcastGradientArgs gives the axes along which each of two shapes is broadcast.
var BroadcastGradientArgs = &ir.OpDef{
	Name:   "tf.BroadcastGradientArgs",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "s0", Type: indices}, {Name: "s1", Type: indices}},
	Out:    []ir.Port{{Name: "r0", Type: indices}, {Name: "r1", Type: indices}},
	Eval:   evalBroadcastGradientArgs,
	Ext:    typedT,
}

// BroadcastTo repeats a tensor to fill a shape.
var BroadcastTo = &ir.OpDef{
	Name:   "tf.BroadcastTo",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "shape", Type: indices}},
	Out:    outputAnyData,
	Infer:  inferSizedBySecond,
	Fold:   foldBroadcastTo,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.BroadcastTo(f.In[0], f.In[1].Ints()) },
	Ext:    typedTidx,
}

// CheckNumerics gives its operand, and fails on an infinity or NaN.
var CheckNumerics = &ir.OpDef{
	Name:   "tf.CheckNumerics",
	Traits: ir.SameType | ir.Exact,
	In:     []ir.Port{{Name: "tensor", Type: floats}},
	Out:    outputFloats,
	Attrs:  []ir.AttrDef{{Name: "message", Kind: ir.AnyString}},
	Eval:   evalCheckNumerics,
	Ext:    &Info{Laws: NoFold, Derived: onlyT},
}

// Empty is a tensor of a given shape, of zeros if init is set.
var Empty = &ir.OpDef{
	Name:   "tf.Empty",
	Traits: ir.Exact,
	In:     []ir.Port{{Name: "shape", Type: i32s}},
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "init", Kind: ir.AnyBool, Optional: true, Default: no}},
	Infer:  inferSizedByFirst,
	Fold:   foldEmpty,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Zeros(resultType(f, 0), f.In[0].Ints()...) },
	Ext:    &Info{Derived: []Derived{{Name: "dtype", Result: true}}},
}

// EnsureShape gives its operand, and fails if that has another shape.
var EnsureShape = &ir.OpDef{
	Name:   "tf.EnsureShape",
	Traits: ir.Pure | ir.Exact,
	In:     inputAnyData,
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "shape", Kind: anyShape}},
	Infer:  inferEnsureShape,
	Fold:   foldEnsureShape,
	Eval:   evalEnsureShape,
	Ext:    typedT,
}

// ExpandDims adds an axis of size 1.
var ExpandDims = &ir.OpDef{
	Name:   "tf.ExpandDims",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData}, {Name: "dim", Type: indices}},
	Out:    outputAnyData,
	Infer:  inferExpandDims,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.ExpandDims(f.In[0], scalar(f.In[1])) },
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "Tdim", Port: 1}}},
}

// Fill repeats a scalar to fill a shape.
var Fill = &ir.OpDef{
	Name:   "tf.Fill",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "dims", Type: indices}, {Name: "value", Type: anyData}},
	Out:    outputAnyData,
	Infer:  inferSizedByFirst,
	Fold:   foldFill,
	Eval:   evalFill,
	Ext:    &Info{Derived: []Derived{{Name: "T", Port: 1}, {Name: "index_type"}}},
}

// Identity gives its operand.
var Identity = &ir.OpDef{
	Name:   "tf.Identity",
	Traits: ir.Pure | ir.Exact,
	In:     inputAnyData,
	Out:    outputAnyData,
	Infer:  inferIdentity,
	Eval:   evalIdentity,
	Ext:    &Info{Laws: NoFold, Derived: onlyT},
}

// IdentityN gives its operands.
var IdentityN = &ir.OpDef{
	Name:   "tf.IdentityN",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData, Arity: ir.Variadic}},
	Out:    []ir.Port{{Name: "output", Type: anyData, Arity: ir.Variadic}},
	Verify: verifyOneEach,
	Infer:  inferIdentity,
	Eval:   evalIdentity,
	Ext:    &Info{Derived: []Derived{{Name: "T", Is: isElementTypes}}},
}

// InvertPermutation is the permutation that undoes x.
var InvertPermutation = &ir.OpDef{
	Name:   "tf.InvertPermutation",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "x", Type: indices}},
	Out:    []ir.Port{{Name: "y", Type: indices}},
	Infer:  inferLikeFirst,
	Eval:   evalInvertPermutation,
	Ext:    typedT,
}

// LinSpace is num evenly spaced values from start to stop.
var LinSpace = &ir.OpDef{
	Name:   "tf.LinSpace",
	Traits: ir.Pure,
	In:     []ir.Port{{Name: "start", Type: floats}, {Name: "stop", Type: floats}, {Name: "num", Type: indices}},
	Out:    outputFloats,
	Infer:  inferLinSpace,
	Eval:   evalLinSpace,
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "Tidx", Port: 2}}},
}

// OneHot adds an axis that holds on_value at each index and off_value elsewhere.
var OneHot = &ir.OpDef{
	Name:   "tf.OneHot",
	Traits: ir.Pure | ir.Exact,
	In: []ir.Port{
		{Name: "indices", Type: hotIndices},
		{Name: "depth", Type: i32s},
		{Name: "on_value", Type: anyData},
		{Name: "off_value", Type: anyData},
	},
	Out:   outputAnyData,
	Attrs: []ir.AttrDef{{Name: "axis", Kind: ir.AnyI64, Optional: true, Default: minusOne}},
	Infer: inferOneHot,
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.OneHot(f.In[0], scalar(f.In[1]), only(f.In[2]), only(f.In[3]), f.Op.Int("axis"))
	},
	Ext: &Info{Derived: []Derived{{Name: "T", Port: 2}, {Name: "TI"}}},
}

// Placeholder stands for an input of a graph.
var Placeholder = &ir.OpDef{
	Name:   "tf.Placeholder",
	Traits: ir.Pure | ir.Exact,
	Out:    outputAnyData,
	Ext:    &Info{Derived: []Derived{{Name: "dtype", Result: true}}},
}

// PlaceholderWithDefault gives its operand, unless it is fed.
var PlaceholderWithDefault = &ir.OpDef{
	Name:   "tf.PlaceholderWithDefault",
	Traits: ir.Pure | ir.Exact,
	In:     inputAnyData,
	Out:    outputAnyData,
	Infer:  inferIdentity,
	Eval:   evalIdentity,
	Ext:    &Info{Derived: []Derived{{Name: "dtype", Result: true}, {Name: "shape", Is: isFirstShape, Result: true}}},
}

// PreventGradient gives its operand, and cannot be differentiated.
var PreventGradient = &ir.OpDef{
	Name:   "tf.PreventGradient",
	Traits: ir.Pure | ir.SameType | ir.Exact,
	In:     inputAnyData,
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "message", Kind: ir.AnyString, Optional: true, Default: ir.StringAttr("")}},
	Infer:  inferIdentity,
	Eval:   evalIdentity,
	Ext:    typedT,
}

// Range counts from start by delta, and stops short of limit.
var Range = &ir.OpDef{
	Name:   "tf.Range",
	Traits: ir.Pure | ir.SameElementType,
	In:     []ir.Port{{Name: "start", Type: counters}, {Name: "limit", Type: counters}, {Name: "delta", Type: counters}},
	Out:    []ir.Port{{Name: "output", Type: counters}},
	Infer:  inferRange,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Range(f.In[0], f.In[1], f.In[2]) },
	Ext:    &Info{Derived: []Derived{{Name: "Tidx"}}},
}

// Rank is the number of axes.
var Rank = &ir.OpDef{
	Name:   "tf.Rank",
	Traits: ir.Pure | ir.Exact,
	In:     inputAnyData,
	Out:    []ir.Port{{Name: "output", Type: i32s}},
	Infer:  inferScalar,
	Fold:   foldKnown,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return integer(f, f.In[0].Rank()) },
	Ext:    typedT,
}

// Reshape gives the elements another shape; one size may be -1.
var Reshape = &ir.OpDef{
	Name:   "tf.Reshape",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "tensor", Type: anyData}, {Name: "shape", Type: indices}},
	Out:    outputAnyData,
	Infer:  inferReshape,
	Fold:   foldSameShape,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Reshape(f.In[0], f.In[1].Ints()) },
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "Tshape", Port: 1}}},
}

// Shape lists the sizes of the axes.
var Shape = &ir.OpDef{
	Name:   "tf.Shape",
	Traits: ir.Pure | ir.Exact,
	In:     inputAnyData,
	Out:    outputIndices,
	Infer:  inferShapes,
	Fold:   foldKnown,
	Eval:   evalShapes,
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "out_type", Result: true}}},
}

// ShapeN is Shape of each operand.
var ShapeN = &ir.OpDef{
	Name:   "tf.ShapeN",
	Traits: ir.Pure | ir.Exact,
	In:     []ir.Port{{Name: "input", Type: anyData, Arity: ir.Variadic}},
	Out:    []ir.Port{{Name: "output", Type: indices, Arity: ir.Variadic}},
	Verify: verifyOneEach,
	Infer:  inferShapes,
	Fold:   foldKnown,
	Eval:   evalShapes,
	Ext:    &Info{Derived: []Derived{{Name: "N", Is: isCount}, {Name: "T"}, {Name: "out_type", Result: true}}},
}

// Size is the number of elements.
var Size = &ir.OpDef{
	Name:   "tf.Size",
	Traits: ir.Pure | ir.Exact,
	In:     inputAnyData,
	Out:    outputIndices,
	Infer:  inferScalar,
	Fold:   foldKnown,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return integer(f, f.In[0].Len()) },
	Ext:    &Info{Derived: []Derived{{Name: "T"}, {Name: "out_type", Result: true}}},
}

// Snapshot gives a copy of its operand.
var Snapshot = &ir.OpDef{
	Name:   "tf.Snapshot",
	Traits: ir.Pure | ir.SameType | ir.Exact,
	In:     inputAnyData,
	Out:    outputAnyData,
	Infer:  inferIdentity,
	Eval:   evalIdentity,
	Ext:    typedT,
}

// Squeeze removes the listed axes of size 1, or all such.
var Squeeze = &ir.OpDef{
	Name:   "tf.Squeeze",
	Traits: ir.Pure | ir.Exact,
	In:     inputAnyData,
	Out:    outputAnyData,
	Attrs:  []ir.AttrDef{{Name: "squeeze_dims", Kind: ir.AnyI64Array, Optional: true, Default: ir.ArrayAttr{}}},
	Infer:  inferSqueeze,
	Eval:   func(f *ir.Frame) *tensor.Tensor { return f.Squeeze(f.In[0], f.Op.Ints("squeeze_dims")) },
	Ext:    typedT,
}

// StopGradient gives its operand, and has a gradient of zero.
var StopGradient = &ir.OpDef{
	Name:   "tf.StopGradient",
	Traits: ir.Pure | ir.Exact,
	In:     inputAnyData,
	Out:    outputAnyData,
	Infer:  inferIdentity,
	Eval:   evalIdentity,
	Ext:    typedT,
}
