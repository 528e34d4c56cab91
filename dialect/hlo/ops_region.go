package hlo

import (
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// These apply a region of scalars to the elements of tensors.
var regionOps = []*ir.OpDef{Reduce, ReduceWindow, Scatter, SelectAndScatter, Sort, Map}

var (
	reduced = []ir.Port{{Name: "inputs", Type: &rankedTensor, Arity: ir.Variadic}, {Name: "init_values", Type: &rankedTensor, Arity: ir.Variadic}}
	results = []ir.Port{{Type: &rankedTensor, Arity: ir.Variadic}}
)

// yielded returns the types that a region of one block gives, having checked how many it takes.
func yielded(op *ir.Op, region, args int) []*ir.Type {
	blocks := op.Regions[region].Blocks
	require(len(blocks) == 1 && blocks[0].Last() != nil, "region #%d must have one block", region)
	require(len(blocks[0].Args) == args, "region #%d must take %d parameters, but takes %d", region, args, len(blocks[0].Args))
	return op.Regions[region].Yields()
}

// commonShape returns the shape that n operands, from the given one on, share.
func commonShape(op *ir.Op, from, n int) []int {
	require(n > 0, "expected 1 or more inputs")
	shape := shapeOf(op, from)
	for i := 1; i < n; i++ {
		shape = must(shapes.Merge(shape, shapeOf(op, from+i)))
	}
	return shape
}

// combined returns the result types of an op whose first region combines n pairs of scalars.
func combined(op *ir.Op, n int, shape []int) []*ir.Type {
	types := yielded(op, 0, 2*n)
	require(len(types) == n, "the region must produce %d tensors, but produces %d", n, len(types))
	for i, t := range types {
		args := op.Body().Args
		require(t.Rank() == 0 && compatible(t, args[i].Type) && compatible(t, args[n+i].Type),
			"the region's result %d must be a scalar, of the type of its parameters", i)
		types[i] = ir.Tensor(t.Element(), shape...)
	}
	return types
}

// accumulated returns the inputs and the initial values, in the types that the region takes.
func accumulated(f *ir.Frame) (inputs, inits []*tensor.Tensor) {
	all, n := slices.Clone(f.In), len(f.In)/2
	for i, x := range all {
		if x.Quant == nil {
			all[i] = f.Cast(x, f.Op.Out(i%n).Type.Element().DType)
		}
	}
	return all[:n], all[n:]
}

func filled(f *ir.Frame, shape []int, inits []*tensor.Tensor) []*tensor.Tensor {
	outs := make([]*tensor.Tensor, len(inits))
	for i, init := range inits {
		outs[i] = f.Fill(shape, init)
	}
	return outs
}

// Reduce combines the elements along some axes.
var Reduce = &ir.OpDef{
	Name: "mhlo.reduce", Traits: ir.PureIfBodyIs, In: reduced, Out: results, Attrs: dimensions, Regions: 1,
	Syntax: &ir.Syntax{Parse: parseReduce, Print: printReduce}, Verify: verifyInferred, Eval: evalReduce,
	Infer: func(op *ir.Op) []*ir.Type {
		shape := commonShape(op, 0, op.NumIn()/2)
		return combined(op, op.NumIn()/2, must(shapes.Reduce(shape, axesOf(op, "dimensions", len(shape)), false)))
	},
}

func evalReduce(f *ir.Frame) *tensor.Tensor {
	inputs, inits := accumulated(f)
	refuseBroadcast(inputs)
	b, rank := bodyOf(f, 0), inputs[0].Rank()
	axes := must(shapes.Axes(f.Op.Ints("dimensions"), rank))
	if op, ok := b.combiner(); ok {
		return f.Binary(op, inits[0], f.Reduce(op, inputs[0], axes, false))
	}
	kept := shapes.Others(rank, axes)
	shape, steps := shapes.Pick(inputs[0].Shape, kept), tensor.Count(shapes.Pick(inputs[0].Shape, axes))
	rows := make([]*tensor.Tensor, len(inputs))
	for i, x := range inputs {
		rows[i] = f.Transpose(x, slices.Concat(axes, kept))
	}
	outs := filled(f, shape, inits)
	for step := 0; step < steps && tensor.Count(shape) > 0; step++ {
		for _, x := range rows {
			width := len(x.Bytes) / steps
			outs = append(outs, &tensor.Tensor{DType: x.DType, Shape: shape, Bytes: x.Bytes[step*width:][:width]})
		}
		outs = b.apply(outs...)
	}
	return f.Results(outs...)
}

var windowAttrs = [...]ir.AttrDef{
	{Name: "window_dimensions", Kind: &intList, Optional: true},
	{Name: "window_strides", Kind: &intList, Optional: true},
	{Name: "padding", Kind: &intTable, Optional: true},
	{Name: "base_dilations", Kind: &intList, Optional: true},
	{Name: "window_dilations", Kind: &intList, Optional: true},
}

func poolWindow(op *ir.Op) shapes.Window {
	rank := len(shapeOf(op, 0))
	w := windowOf(op, rank, "base_dilations", "window_dilations")
	w.Sizes = listOr(op, "window_dimensions", rank, 1)
	require(shapes.Count(w.Sizes) > 0, "window_dimensions must be positive")
	return w
}

// ReduceWindow combines the elements within each place of a sliding window.
var ReduceWindow = &ir.OpDef{
	Name: "mhlo.reduce_window", Traits: ir.PureIfBodyIs, In: reduced, Out: results, Attrs: windowAttrs[:], Regions: 1, Verify: verifyInferred,
	Infer: func(op *ir.Op) []*ir.Type {
		shape := commonShape(op, 0, op.NumIn()/2)
		return combined(op, op.NumIn()/2, must(poolWindow(op).Slide(shape)))
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		inputs, inits := accumulated(f)
		b, w := bodyOf(f, 0), poolWindow(f.Op)
		outs := filled(f, must(w.Slide(inputs[0].Shape)), inits)
		f.Taps(inputs, inits, w, func(taps []*tensor.Tensor) { outs = b.apply(slices.Concat(outs, taps)...) })
		return f.Results(outs...)
	},
}

// Scatter combines updates into the blocks that Gather would take. A block that does not fit is skipped.
var Scatter = &ir.OpDef{
	Name: "mhlo.scatter", Traits: ir.PureIfBodyIs, Out: results, Regions: 1, Verify: verifyInferred,
	In: []ir.Port{
		{Name: "inputs", Type: &rankedTensor, Arity: ir.Variadic}, {Name: "scatter_indices"},
		{Name: "updates", Type: &rankedTensor, Arity: ir.Variadic},
	},
	Attrs: []ir.AttrDef{
		{Name: "scatter_dimension_numbers", Kind: &scatterDims},
		{Name: "indices_are_sorted", Kind: ir.AnyBool, Optional: true},
		{Name: "unique_indices", Kind: ir.AnyBool, Optional: true},
	},
	Infer: func(op *ir.Op) []*ir.Type {
		n, axes := op.NumIn()/2, dimsOf(op, "scatter_dimension_numbers").blocks()
		shape, updates := commonShape(op, 0, n), commonShape(op, n+1, n)
		must(shapes.Merge(updates, must(axes.Gather(shape, shapeOf(op, n), must(axes.ScatterSizes(shape, updates))))))
		return combined(op, n, shape)
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		n, axes := len(f.In)/2, dimsOf(f.Op, "scatter_dimension_numbers").blocks()
		shape, updates := f.In[0].Shape, f.In[n+1].Shape
		targets := f.GatherBlocks(positions(f, shape), f.In[n], axes, must(axes.ScatterSizes(shape, updates)), nowhere())
		must(shapes.Merge(targets.Shape, updates))
		return f.Results(scatter(bodyOf(f, 0), f.In[:n], f.In[n+1:], targets)...)
	},
}

// positions returns the tensor whose elements are their own places.
func positions(f *ir.Frame, shape []int) *tensor.Tensor {
	return f.Iota(tensor.I64, []int{tensor.Count(shape)}, 0).Reshaped(shape...)
}

func nowhere() *tensor.Tensor { return tensor.Scalar(tensor.I64, -1) }

// scatter combines each element of updates into the place of inputs that targets gives, if any.
// It goes in rounds, within which no place comes twice.
func scatter(b *body, inputs, updates []*tensor.Tensor, targets *tensor.Tensor) []*tensor.Tensor {
	f := b.frame
	var from, to [][]int64
	op, simple := b.combiner()
	visits := tensor.Values[int64](f.Zeros(tensor.I64, inputs[0].Len()))
	for i, at := range tensor.Values[int64](targets) {
		if at < 0 {
			continue
		}
		round := visits[at]
		if int(round) == len(from) {
			from, to = append(from, nil), append(to, nil)
		}
		if from[round], to[round] = append(from[round], int64(i)), append(to[round], at); !simple {
			visits[at]++
		}
	}
	flat := func(x *tensor.Tensor, places []int64) *tensor.Tensor {
		return f.Gather(x.Reshaped(x.Len()), tensor.Of(places, len(places)), 0, 0)
	}
	outs := slices.Clone(inputs)
	for round, places := range to {
		var args []*tensor.Tensor
		for _, x := range outs {
			args = append(args, flat(x, places))
		}
		for _, x := range updates {
			args = append(args, flat(x, from[round]))
		}
		indices := tensor.Of(places, len(places), 1)
		if x := outs[0]; simple {
			return []*tensor.Tensor{f.ScatterCombine(op, x.Reshaped(x.Len()), indices, args[1]).Reshaped(x.Shape...)}
		}
		for i, y := range b.apply(args...) {
			outs[i] = f.ScatterUpdate(outs[i].Reshaped(outs[i].Len()), indices, y).Reshaped(outs[i].Shape...)
		}
	}
	return outs
}

// SelectAndScatter picks an element of each window, and combines an element of source into its place.
var SelectAndScatter = &ir.OpDef{
	Name: "mhlo.select_and_scatter", Traits: ir.PureIfBodyIs, Out: result, Attrs: windowAttrs[:3], Regions: 2, Verify: verifyInferred,
	In: []ir.Port{{Name: "operand", Type: &rankedTensor}, {Name: "source", Type: &rankedTensor}, {Name: "init_value", Type: &rankedTensor}},
	Infer: func(op *ir.Op) []*ir.Type {
		requirePredicate(yielded(op, 0, 2))
		types := yielded(op, 1, 2)
		require(len(types) == 1, "the scatter region must produce one tensor")
		must(shapes.Merge(shapeOf(op, 1), must(poolWindow(op).Slide(shapeOf(op, 0)))))
		return []*ir.Type{ir.Tensor(types[0].Element(), shapeOf(op, 0)...)}
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		x, prefers := f.In[0], bodyOf(f, 0)
		best, where := f.In[1], f.Fill(f.In[1].Shape, nowhere())
		f.Taps([]*tensor.Tensor{x, positions(f, x.Shape)}, []*tensor.Tensor{nil, nowhere()}, poolWindow(f.Op), func(taps []*tensor.Tensor) {
			stays := f.Binary(kernels.And, f.Compare(kernels.NotEqual, where, nowhere()), prefers.apply(best, taps[0])[0])
			stays = f.Binary(kernels.Or, stays, f.Compare(kernels.Equal, taps[1], nowhere()))
			best, where = f.Select(stays, best, taps[0]), f.Select(stays, where, taps[1])
		})
		return scatter(bodyOf(f, 1), filled(f, x.Shape, f.In[2:]), f.In[1:2], where)[0]
	},
}

func requirePredicate(types []*ir.Type) {
	require(len(types) == 1 && types[0] == ir.Tensor(ir.I1), "the region must produce one tensor<i1>")
}

// Sort reorders its operands together, along one axis, by a comparator.
var Sort = &ir.OpDef{
	Name: "mhlo.sort", Traits: ir.PureIfBodyIs | ir.Exact, In: tensors, Out: results, Regions: 1, Verify: verifyInferred,
	Attrs: []ir.AttrDef{
		{Name: "dimension", Kind: ir.AnyI64, Optional: true, Default: ir.IntAttr{Type: ir.I64, Value: -1}},
		{Name: "is_stable", Kind: ir.AnyBool, Optional: true},
	},
	Infer: func(op *ir.Op) []*ir.Type {
		must(shapes.Axis(op.Int("dimension"), len(commonShape(op, 0, op.NumIn()))))
		requirePredicate(yielded(op, 0, 2*op.NumIn()))
		return ir.TypesOf(op.Ins())
	},
	Eval: func(f *ir.Frame) *tensor.Tensor {
		return f.Results(f.Sort(f.In, f.Op.Int("dimension"), comparator(f))...)
	},
}

func comparator(f *ir.Frame) func(i, j int) bool {
	if op := onlyOp(f.Op.Body()); op != nil && f.In[0].Quant == nil && !f.In[0].DType.IsComplex() {
		keys := f.In[0]
		if op.Str("compare_type") == "TOTALORDER" {
			keys = f.TotalOrder(keys)
		}
		switch less := f.Less(keys); op.Str("comparison_direction") {
		case "LT":
			return less
		case "GT":
			return func(i, j int) bool { return less(j, i) }
		}
	}
	b, args := bodyOf(f, 0), make([]*tensor.Tensor, 2*len(f.In))
	return func(i, j int) bool {
		for k, x := range f.In {
			args[2*k], args[2*k+1] = element(x, i), element(x, j)
		}
		return b.apply(args...)[0].Int(0) != 0
	}
}

// Map applies its region at every index.
var Map = &ir.OpDef{
	Name: "mhlo.map", Traits: ir.PureIfBodyIs, In: tensors, Out: result, Attrs: dimensions, Regions: 1, Verify: verifyInferred,
	Infer: func(op *ir.Op) []*ir.Type {
		types := yielded(op, 0, op.NumIn())
		require(len(types) == 1, "the region must produce one tensor")
		return []*ir.Type{ir.Tensor(types[0].Element(), commonShape(op, 0, op.NumIn())...)}
	},
	Eval: func(f *ir.Frame) *tensor.Tensor { return bodyOf(f, 0).apply(f.In...)[0] },
}

// TopK is the k largest elements along the last axis, or the smallest, and their indices.
var TopK = &ir.OpDef{
	Name: "mhlo.topk", Traits: moving, In: operand, Out: valuesAndIndices, Infer: inferTopK, Verify: verifyInferred, Eval: evalTopK,
	Attrs:  []ir.AttrDef{{Name: "k", Kind: ir.AnyI64}, {Name: "largest", Kind: ir.AnyBool, Optional: true, Default: ir.BoolAttr(true)}},
	Syntax: &ir.Syntax{Format: "'(' operand ',' 'k' '=' k ( ',' 'largest' '=' largest!)? ')' " + topKTypes, ResultName: portName},
}

const topKTypes = "ATTRS ':' TYPE(operand) '->' '(' TYPE(values) ',' TYPE(indices) ')'"

var valuesAndIndices = []ir.Port{{Name: "values", Type: &anyTensor}, {Name: "indices", Type: &anyTensor}}

func inferTopK(op *ir.Op) []*ir.Type {
	t, k := op.In(0).Type, op.Int("k")
	if t.Ranked() {
		last := t.Rank() - 1
		require(last >= 0 && k >= 0 && (t.Dim(last) < 0 || k <= t.Dim(last)), "cannot take the top %d of %v", k, t)
		t = t.WithShape(append(slices.Clone(t.Shape[:last]), k)...)
	}
	return []*ir.Type{t, t.WithElement(ir.I32)}
}

func evalTopK(f *ir.Frame) *tensor.Tensor { return topK(f, f.Op.Attrs) }

func topK(f *ir.Frame, attrs ir.Dict) *tensor.Tensor {
	k, _ := ir.AsInt(attrs.Get("k"))
	keys := f.TotalOrder(f.In[0])
	if attrs.Get("largest") == ir.BoolAttr(false) {
		keys = f.Unary(kernels.Not, keys)
	}
	_, indices := f.TopK(keys, k, tensor.I32)
	return f.Results(f.Gather(f.In[0], indices, -1, -1), indices)
}
