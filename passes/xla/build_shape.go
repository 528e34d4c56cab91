package xla

import (
	"slices"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
)

// This file builds data movement, in its static form where the shapes allow.

func (l lowering) index(n int) value { return l.Const(ir.IntAttr{Type: ir.Index, Value: int64(n)}) }

// dim returns the size of an axis, as an index.
func (l lowering) dim(x value, axis int) value {
	if n := x.Type.Dim(axis); n >= 0 {
		return l.index(n)
	}
	return l.New(std.Dim, ir.Index, x, l.index(axis))
}

func (l lowering) shapeOf(x value) value {
	return l.New(std.ShapeOf, ir.Tensor(ir.Index, x.Type.Rank()), x)
}

// sizesOf returns x's shape as integers.
func (l lowering) sizesOf(x value, elem *ir.Type) value {
	return l.New(std.IndexCast, ir.Tensor(elem, x.Type.Rank()), l.shapeOf(x))
}

func (l lowering) extents(dims []value) value {
	return l.New(std.FromElements, ir.Tensor(ir.Index, len(dims)), dims...)
}

// newAxis stands, in a list of axes, for one of size 1.
const newAxis = -1

func (l lowering) extentsOf(x value, axes []int) value {
	dims := make([]value, len(axes))
	for i, a := range axes {
		if a == newAxis {
			dims[i] = l.index(1)
		} else {
			dims[i] = l.dim(x, a)
		}
	}
	return l.extents(dims)
}

// count returns, as a scalar, how many elements some axes of x span.
func (l lowering) count(x value, axes []int, elem *ir.Type) value {
	if n := shapes.Count(shapes.Pick(x.Type.Shape, axes)); n >= 0 {
		return l.scalar(elem, float64(n))
	}
	sizes := l.New(std.IndexCast, ir.Tensor(ir.I64, len(axes)), l.extentsOf(x, axes))
	return l.cast(l.reduce(hlo.Multiply, sizes, []int{0}), elem)
}

func (l lowering) reshape(x value, shape ...int) value {
	need(shapes.Static(shape) && (!x.Type.Static() || x.Type.Len() == shapes.Count(shape)))
	return l.New(hlo.Reshape, x.Type.WithShape(shape...), x)
}

// withAxes adds and drops axes of size 1: the result has those listed, in their order.
func (l lowering) withAxes(x value, axes []int) value {
	shape := make([]int, len(axes))
	for i, a := range axes {
		if shape[i] = 1; a != newAxis {
			shape[i] = x.Type.Dim(a)
		}
	}
	if shapes.Static(shape) {
		return l.reshape(x, shape...)
	}
	return l.New(hlo.DynamicReshape, x.Type.WithShape(shape...), x, l.extentsOf(x, axes))
}

func (l lowering) expand(x value, axis int) value {
	rank := x.Type.Rank()
	return l.withAxes(x, slices.Insert(shapes.Iota(rank), must(shapes.Axis(axis, rank+1)), newAxis))
}

func (l lowering) transpose(x value, perm []int) value {
	if perm = must(shapes.Permutation(perm, x.Type.Rank())); slices.IsSorted(perm) {
		return x
	}
	return l.make(hlo.Transpose, ir.Dict{hlo.IntsAttr("permutation", perm)}, x)
}

func (l lowering) reverse(x value, axes ...int) value {
	return l.make(hlo.Reverse, ir.Dict{hlo.IntsAttr("dimensions", axes)}, x)
}

func (l lowering) concat(axis int, parts ...value) value {
	return l.make(hlo.Concatenate, attr("dimension", ir.I64Attr(axis)), parts...)
}

func (l lowering) iota(elem *ir.Type, axis int, shape ...int) value {
	need(shapes.Static(shape))
	return l.NewWith(hlo.Iota, ir.Tensor(elem, shape...), attr("iota_dimension", ir.I64Attr(axis)))
}

// broadcast stretches x to a static shape, within which its axes go at places.
func (l lowering) broadcast(x value, places, shape []int) value {
	need(shapes.Static(shape))
	if a := x.Dense(); a != nil && a.Splat {
		return l.Constant(hlo.Constant, ir.SplatOf(x.Type.WithShape(shape...), a.Compact()))
	}
	return l.NewWith(hlo.BroadcastInDim, x.Type.WithShape(shape...), ir.Dict{hlo.IntsAttr("broadcast_dimensions", places)}, x)
}

// broadcastTo stretches x to computed extents, of which shape is what is known.
func (l lowering) broadcastTo(x value, places, shape []int, extents value) value {
	out := l.NewWith(hlo.DynamicBroadcastInDim, x.Type.WithShape(shape...), ir.Dict{hlo.IntsAttr("broadcast_dimensions", places)}, x, extents)
	return valid(out.Op()).Out(0)
}

// spread stretches x to the shape of like. Its axes, if it has any, go at places.
func (l lowering) spread(x, like value, places ...int) value {
	switch t := like.Type; {
	case t.Rank() == 0:
		return x
	case t.Static():
		return l.broadcast(x, places, t.Shape)
	}
	return l.broadcastTo(x, places, like.Type.Shape, l.shapeOf(like))
}

// slice takes sizes[i] elements along each axis, strides[i] apart; nil strides are ones. An unknown size runs to the end.
func (l lowering) slice(x value, start, sizes, strides []int) value {
	if strides == nil {
		strides = slices.Repeat([]int{1}, len(start))
	}
	limit := slices.Clone(start)
	for i, n := range sizes {
		if n > 0 {
			limit[i] += (n-1)*strides[i] + 1
		}
	}
	if shapes.Static(sizes) {
		return l.make(hlo.Slice, ir.Dict{hlo.IntsAttr("limit_indices", limit), hlo.IntsAttr("start_indices", start), hlo.IntsAttr("strides", strides)}, x)
	}
	limits := make([]value, len(sizes))
	for i, n := range sizes {
		if n < 0 {
			limits[i] = l.dim(x, i)
		} else {
			limits[i] = l.index(limit[i])
		}
	}
	indices := func(list []int) value { return l.Const(ir.DenseInts(ir.Index, list...)) }
	return l.New(hlo.RealDynamicSlice, x.Type.WithShape(sizes...), x, indices(start), l.extents(limits), indices(strides))
}

// cut takes n elements along one axis.
func (l lowering) cut(x value, axis, start, n int) value {
	sizes := slices.Clone(x.Type.Shape)
	sizes[axis] = n
	return l.slice(x, placed([]int{start}, []int{axis}, len(sizes), 0), sizes, nil)
}

// scalars returns the elements of a vector.
func (l lowering) scalars(v value) []value {
	const most = 1024 // they stand for axes, and a declared size costs nothing to write
	need(v.Type.Rank() == 1 && v.Type.Len() <= most)
	parts := make([]value, size(v, 0))
	list, known := v.Ints()
	for i := range parts {
		if known {
			parts[i] = l.num(v, float64(list[i]))
		} else {
			parts[i] = l.reshape(l.cut(v, 0, i, 1))
		}
	}
	return parts
}

func (l lowering) dynamicSlice(x value, starts []value, sizes []int) value {
	return l.make(hlo.DynamicSlice, ir.Dict{hlo.IntsAttr("slice_sizes", sizes)}, append([]value{x}, starts...)...)
}

func (l lowering) pad(x, fill value, low, high []int) value {
	return l.make(hlo.Pad, ir.Dict{
		hlo.IntsAttr("edge_padding_high", high), hlo.IntsAttr("edge_padding_low", low), hlo.IntsAttr("interior_padding", make([]int, len(low))),
	}, x, fill)
}

// take picks slices along an axis. The first batch axes of x and indices are shared.
func (l lowering) take(x, indices value, axis, batch int) value {
	return l.make(hlo.TorchIndexSelect, ir.Dict{ir.Named("batch_dims", ir.I64Attr(batch)), ir.Named("dim", ir.I64Attr(axis))}, x, indices)
}

func (l lowering) reduce(def *ir.OpDef, x value, axes []int) value {
	t := x.Type.WithShape(must(shapes.Reduce(x.Type.Shape, axes, false))...)
	out := l.NewWith(hlo.Reduce, t, ir.Dict{hlo.IntsAttr("dimensions", axes)}, x, l.identity(def, t.Elem))
	l.combining(out.Op().Regions[0], def, t.Elem)
	return out
}

func paddingAttr(low, high []int) ir.Attr {
	var table []int
	for i := range low {
		table = append(table, low[i], high[i])
	}
	return ir.DenseInts(ir.I64, table...).WithType(ir.Tensor(ir.I64, len(low), 2))
}

// window makes a ReduceWindow with an empty region. Of w, only Sizes need be set.
func (l lowering) window(x, init value, w shapes.Window) value {
	attrs := ir.Dict{hlo.IntsAttr("window_dimensions", w.Sizes)}
	for name, list := range map[string]*[]int{"window_strides": &w.Strides, "base_dilations": &w.Spread, "window_dilations": &w.Dilations} {
		if *list == nil {
			*list = slices.Repeat([]int{1}, len(w.Sizes))
		} else {
			attrs = attrs.With(name, ir.DenseInts(ir.I64, *list...))
		}
	}
	if w.Low == nil {
		w.Low, w.High = make([]int, len(w.Sizes)), make([]int, len(w.Sizes))
	} else {
		attrs = attrs.With("padding", paddingAttr(w.Low, w.High))
	}
	need(shapes.Count(w.Sizes) > 0)
	return l.NewWith(hlo.ReduceWindow, x.Type.WithShape(must(w.Slide(x.Type.Shape))...), attrs, x, init)
}

func (l lowering) pool(def *ir.OpDef, x value, w shapes.Window) value {
	out := l.window(x, l.identity(def, x.Type.Elem), w)
	l.combining(out.Op().Regions[0], def, x.Type.Elem)
	return out
}

func allAxes(x value) []int { return shapes.Iota(x.Type.Rank()) }
