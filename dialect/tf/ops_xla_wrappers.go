package tf

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// More ops that only -xla-legalize-tf rewrites.
var xlaWrapperOps = []*ir.OpDef{
	XlaDot, XlaDotV2, XlaDynamicSlice, XlaEinsum, XlaReduceWindow, XlaReplicaID, XlaRngBitGenerator, XlaSort,
	XlaVariadicReduceV2, XlaVariadicSort, RiscAdd, RiscDot, CaseRegion,
}

var (
	xlaFactors  = []ir.Port{{Name: "lhs", Type: numbers}, {Name: "rhs", Type: numbers}}
	xlaDotAttrs = []ir.AttrDef{{Name: "dimension_numbers", Kind: ir.AnyString}, {Name: "precision_config", Kind: ir.AnyString}}
	xlaOutputs  = []ir.Port{{Name: "outputs", Type: anyData, Arity: ir.Variadic}}
	unfoldedT   = Info{Laws: NoFold, Derived: onlyT}
)

// XlaDot is XLA's general product.
var XlaDot = &ir.OpDef{Name: "tf.XlaDot", Traits: ir.Pure, In: xlaFactors, Out: outputNumbers, Attrs: xlaDotAttrs, Eval: evalXlaDot, Ext: &unfoldedT}

// XlaDotV2 is XlaDot with a result of any element type.
var XlaDotV2 = &ir.OpDef{
	Name: "tf.XlaDotV2", Traits: ir.Pure, In: xlaFactors, Out: outputNumbers, Attrs: xlaDotAttrs, Eval: evalXlaDot,
	Ext: &Info{Laws: NoFold, Derived: []Derived{{Name: "LhsT"}, {Name: "RhsT", Port: 1}, {Name: "preferred_element_type", Result: true}}},
}

func evalXlaDot(f *ir.Frame) *tensor.Tensor {
	d := resultType(f, 0)
	return f.DotGeneral(f.Cast(f.In[0], d), f.Cast(f.In[1], d), DotAxes(f.Op))
}

func evalXlaConv(f *ir.Frame) *tensor.Tensor {
	d := resultType(f, 0)
	return f.ConvGeneral(f.Cast(f.In[0], d), f.Cast(f.In[1], d), XlaConv(f.Op, func(i int) []int { return f.In[i].Ints() }))
}

func evalXlaGather(f *ir.Frame) *tensor.Tensor {
	return f.GatherBlocks(f.In[0], f.In[1], GatherAxes(f.Op), f.In[2].Ints(), nil)
}

func evalEinsum(f *ir.Frame) *tensor.Tensor { return f.Einsum(f.Op.Str("equation"), f.In...) }

// XlaEinsum is Einsum of two operands.
var XlaEinsum = &ir.OpDef{
	Name: "tf.XlaEinsum", Traits: ir.Pure, In: xlaFactors, Out: outputNumbers, Eval: evalEinsum, Ext: &unfoldedT,
	Attrs: []ir.AttrDef{{Name: "equation", Kind: ir.AnyString}},
}

// XlaDynamicSlice takes a box, moved if need be to fit.
var XlaDynamicSlice = &ir.OpDef{
	Name: "tf.XlaDynamicSlice", Traits: ir.Pure | ir.Exact, Out: outputAnyData,
	In:   []ir.Port{{Name: "input", Type: anyData}, {Name: "start_indices", Type: indices}, {Name: "size_indices", Type: indices}},
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.DynamicSlice(f.In[0], f.In[1].Ints(), f.In[2].Ints()) },
	Ext:  &Info{Laws: NoFold, Derived: []Derived{{Name: "T"}, {Name: "Tindices", Port: 1}}},
}

// XlaReduceWindow combines, by a function of scalars, the elements within each place of a sliding window.
var XlaReduceWindow = &ir.OpDef{
	Name: "tf.XlaReduceWindow", Traits: ir.Pure, Out: outputAnyData, Attrs: []ir.AttrDef{{Name: "computation", Kind: ir.AnySymbol}},
	In: []ir.Port{
		{Name: "input", Type: anyData}, {Name: "init_value", Type: anyData},
		{Name: "window_dimensions", Type: indices}, {Name: "window_strides", Type: indices},
		{Name: "base_dilations", Type: indices}, {Name: "window_dilations", Type: indices}, {Name: "padding", Type: indices},
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		w := XlaWindow(func(i int) []int { return f.In[i].Ints() })
		out := f.Fill(must(w.Slide(f.In[0].Shape)), f.In[1])
		f.Taps(f.In[:1], f.In[1:2], w, func(taps []*tensor.Tensor) { out = callOnEach(f, "computation", out, taps[0])[0] })
		return out
	},
	Ext: &Info{Laws: NoFold, Derived: []Derived{{Name: "T"}, {Name: "Tindices", Port: 2}}},
}

// elementOf returns one of x's elements as a scalar.
func elementOf(f *ir.Frame, x *tensor.Tensor, i int) *tensor.Tensor {
	return f.Slice(x.Reshaped(x.Len()), []int{i}, []int{1}).Reshaped()
}

// callOnEach calls a function that combines pairs of scalars at every index of args, which have one shape.
func callOnEach(f *ir.Frame, function string, args ...*tensor.Tensor) []*tensor.Tensor {
	outs, scalars := make([]*tensor.Tensor, len(args)/2), make([]*tensor.Tensor, len(args))
	for i := range outs {
		outs[i] = f.New(args[i].DType, args[i].Shape...)
	}
	for at := range args[0].Len() {
		for i, x := range args {
			scalars[i] = elementOf(f, x, at)
		}
		for i, y := range f.Host.Call(f.Op.Str(function), scalars...) {
			copy(outs[i].Bytes[at*len(y.Bytes):], y.Bytes)
		}
	}
	return outs
}

// XlaVariadicReduceV2 reduces several tensors together, by a function of scalars.
var XlaVariadicReduceV2 = &ir.OpDef{
	Name: "tf.XlaVariadicReduceV2", Traits: ir.Pure | ir.SegmentedIn, Out: xlaOutputs,
	In:    []ir.Port{{Name: "inputs", Type: anyData, Arity: ir.Variadic, NotEmpty: true}, {Name: "init_values", Type: anyData, Arity: ir.Variadic}},
	Attrs: []ir.AttrDef{{Name: "dimensions_to_reduce", Kind: ir.AnyI64Array}, {Name: "reducer", Kind: ir.AnySymbol}, {Name: "operandSegmentSizes"}},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		n, shape := len(f.In)/2, f.In[0].Shape
		axes := must(shapes.Axes(f.Op.Ints("dimensions_to_reduce"), len(shape)))
		kept := shapes.Others(len(shape), axes)
		outs, rows := make([]*tensor.Tensor, n), make([][]*tensor.Tensor, n)
		for i := range n {
			outs[i] = f.Fill(shapes.Pick(shape, kept), f.In[n+i])
			steps := append([]int{tensor.Count(shapes.Pick(shape, axes))}, outs[i].Shape...)
			rows[i] = f.Unpack(f.Transpose(f.In[i], slices.Concat(axes, kept)).Reshaped(steps...), 0)
		}
		for step := range rows[0] {
			for _, row := range rows {
				outs = append(outs, row[step])
			}
			outs = callOnEach(f, "reducer", outs...)
		}
		return f.Results(outs...)
	},
	Ext: &Info{Laws: NoFold, Derived: []Derived{{Name: "T", Is: isElementTypes}}},
}

// XlaSort sorts along the last axis, the least first.
var XlaSort = &ir.OpDef{
	Name: "tf.XlaSort", Traits: ir.Pure | ir.Exact, In: inputAnyData, Out: outputAnyData, Infer: inferLikeFirst, Ext: &unfoldedT,
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.Sort(f.In, -1, f.Less(f.TotalOrder(f.In[0])))[0] },
}

// XlaVariadicSort sorts several tensors together, by a function that compares scalars.
var XlaVariadicSort = &ir.OpDef{
	Name: "tf.XlaVariadicSort", Traits: ir.Pure | ir.Exact, Out: xlaOutputs,
	In:    []ir.Port{{Name: "inputs", Type: anyData, Arity: ir.Variadic, NotEmpty: true}, {Name: "dimension", Type: i32s}},
	Attrs: []ir.AttrDef{{Name: "comparator", Kind: ir.AnySymbol}, {Name: "is_stable", Kind: ir.AnyBool}},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		inputs := f.In[:len(f.In)-1]
		return f.Results(f.Sort(inputs, scalar(f.In[len(inputs)]), func(i, j int) bool {
			var args []*tensor.Tensor
			for _, x := range inputs {
				args = append(args, elementOf(f, x, i), elementOf(f, x, j))
			}
			return truth(f.Host.Call(f.Op.Str("comparator"), args...)[0])
		})...)
	},
	Ext: &Info{Laws: NoFold, Derived: []Derived{{Name: "T", Is: isElementTypes}}},
}

// XlaReplicaID numbers the copy of the program that runs. Here there is one.
var XlaReplicaID = &ir.OpDef{
	Name: "tf.XlaReplicaId", Traits: ir.Pure | ir.Exact, Out: []ir.Port{{Name: "id", Type: i32s}}, Ext: &Info{Laws: NoFold},
	Eval: func(f *ir.Frame) *tensor.Tensor { return f.Zeros(tensor.I32) },
}

// XlaRngBitGenerator makes random bits from a state.
var XlaRngBitGenerator = &ir.OpDef{
	Name: "tf.XlaRngBitGenerator", Traits: ir.Pure,
	In:  []ir.Port{{Name: "algorithm", Type: i32s}, {Name: "initial_state", Type: integers}, {Name: "shape", Type: indices}},
	Out: []ir.Port{{Name: "output_key", Type: integers}, {Name: "output", Type: integers}},
	Ext: &Info{Laws: NoFold, Derived: []Derived{{Name: "Tshape", Port: 2}, {Name: "dtype", Result: true, Port: 1}}},
}

// RiscAdd is AddV2 of operands that have one shape.
var RiscAdd = &ir.OpDef{
	Name: "tf.RiscAdd", Traits: ir.Pure | ir.Commutative | ir.SameElementType, In: xYReals, Out: zReals, Ext: typedT,
	Eval: func(f *ir.Frame) *tensor.Tensor { return binary(f, kernels.Add) },
}

// RiscDot is MatMul of floats.
var RiscDot = &ir.OpDef{
	Name: "tf.RiscDot", Traits: ir.Pure | ir.SameElementType, Infer: inferMatMul, Eval: evalMatMul, Ext: typedT,
	In: []ir.Port{{Name: "a", Type: floats}, {Name: "b", Type: floats}}, Out: []ir.Port{{Name: "product", Type: floats}},
	Attrs: []ir.AttrDef{
		{Name: "transpose_a", Kind: ir.AnyBool, Optional: true, Default: no},
		{Name: "transpose_b", Kind: ir.AnyBool, Optional: true, Default: no},
	},
}

// CaseRegion runs the region that its operand numbers, or the last if there is no such.
var CaseRegion = &ir.OpDef{
	Name: "tf.CaseRegion", Traits: ir.Exact | ir.PureIfBodyIs | ir.VariadicRegions, Regions: 1,
	In: []ir.Port{{Name: "branch_index", Type: i32s}}, Out: []ir.Port{{Name: "output", Type: anyData, Arity: ir.Variadic}},
	Attrs: []ir.AttrDef{{Name: "is_stateless", Kind: ir.AnyBool}},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		last := uint(len(f.Op.Regions) - 1)
		return f.Results(f.Host.Region(f.Op.Regions[min(uint(scalar(f.In[0])), last)])...)
	},
}
