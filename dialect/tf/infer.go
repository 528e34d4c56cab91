package tf

import (
	"errors"
	"slices"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/tensor"
)

// The Infer hooks give up by failing, which the IR takes for "cannot say".

var errNotKnown = errors.New("not known until the program runs")

// maxRank is TensorFlow's limit on the number of axes.
const maxRank = 254

// shapeOf returns the shape of operand i.
func shapeOf(op *ir.Op, i int) []int {
	if !op.In(i).Type.Ranked() {
		tensor.Fail(errNotKnown)
	}
	return op.In(i).Type.Shape
}

// intsOf returns the elements of operand i.
func intsOf(op *ir.Op, i int) []int {
	list, ok := KnownInts(op.In(i))
	if !ok {
		tensor.Fail(errNotKnown)
	}
	return list
}

// sizesOf reads operand i as a shape, in which what is not known is dynamic.
func sizesOf(op *ir.Op, i int) []int {
	sizes := partlyKnown(op.In(i))
	if sizes == nil {
		tensor.Fail(errNotKnown)
	}
	for axis, size := range sizes {
		sizes[axis] = max(size, ir.Dynamic)
	}
	return sizes
}

func dynamic(rank int) []int {
	if rank < 0 || rank > maxRank {
		tensor.Fail(errNotKnown)
	}
	return slices.Repeat([]int{ir.Dynamic}, rank)
}

// element returns the element type that result i has, or if it has none yet, that of an operand.
func element(op *ir.Op, i, operand int) *ir.Type {
	if t := op.Out(i).Type; t != nil {
		return t.Element()
	}
	return op.In(operand).Type.Element()
}

// shaped gives every result one shape.
func shaped(op *ir.Op, shape ...int) []*ir.Type { return shapedLike(op, 0, shape) }

func shapedLike(op *ir.Op, operand int, shape []int) []*ir.Type {
	types := make([]*ir.Type, op.NumOut())
	for i := range types {
		types[i] = ir.Tensor(element(op, i, operand), shape...)
	}
	return types
}

func inferConst(op *ir.Op) []*ir.Type { return []*ir.Type{ir.AttrType(op.Attr("value"))} }

func inferIdentity(op *ir.Op) []*ir.Type { return ir.TypesOf(op.Ins()) }

func inferLikeFirst(op *ir.Op) []*ir.Type {
	return []*ir.Type{op.In(0).Type.WithElement(element(op, 0, 0))}
}

func inferScalar(op *ir.Op) []*ir.Type { return shaped(op) }

func broadcastAll(op *ir.Op, elem *ir.Type) []*ir.Type {
	t := op.In(0).Type
	for i := 1; i < op.NumIn(); i++ {
		if t = ir.Broadcast(t, op.In(i).Type); t == nil {
			return nil
		}
	}
	return []*ir.Type{t.WithElement(elem)}
}

func inferBroadcast(op *ir.Op) []*ir.Type { return broadcastAll(op, element(op, 0, op.NumIn()-1)) }

func inferPredicate(op *ir.Op) []*ir.Type { return broadcastAll(op, ir.I1) }

func inferEquality(op *ir.Op) []*ir.Type {
	if !op.Bool("incompatible_shape_error") && !AlwaysBroadcast(op.In(0).Type, op.In(1).Type) {
		return []*ir.Type{ir.UnrankedTensor(ir.I1)}
	}
	return inferPredicate(op)
}

// AlwaysBroadcast reports whether tensors of two types broadcast whatever their dynamic sizes turn out to be.
func AlwaysBroadcast(a, b *ir.Type) bool {
	if a.Rank() == 0 || b.Rank() == 0 {
		return true
	}
	for i := 1; i <= min(a.Rank(), b.Rank()); i++ {
		if d, e := a.Dim(-i), b.Dim(-i); d != 1 && e != 1 && (d != e || d == ir.Dynamic) {
			return false
		}
	}
	return a.Ranked() && b.Ranked()
}

// mergeFrom returns all that the operands from first on say of the one shape that they have.
func mergeFrom(op *ir.Op, first int) *ir.Type {
	t := op.In(first).Type
	for _, v := range op.Ins()[first:] {
		if t = ir.Refine(t, v.Type); t == nil {
			tensor.Failf("requires operands of one shape")
		}
	}
	return t
}

func inferAddN(op *ir.Op) []*ir.Type { return []*ir.Type{mergeFrom(op, 0)} }

func inferSelect(op *ir.Op) []*ir.Type { return []*ir.Type{mergeFrom(op, 1)} }

func inferWhere(op *ir.Op) []*ir.Type {
	return []*ir.Type{ir.Tensor(ir.I64, ir.Dynamic, op.In(0).Type.Rank())}
}

func inferReduce(op *ir.Op) []*ir.Type {
	shape, keep := shapeOf(op, 0), op.Bool("keep_dims")
	axes, known := KnownInts(op.In(1))
	switch {
	case known:
		return shaped(op, must(shapes.Reduce(shape, axes, keep))...)
	case keep:
		return shaped(op, dynamic(len(shape))...)
	case op.In(1).Type.Len() == 1:
		return shaped(op, dynamic(len(shape)-1)...)
	}
	return nil
}

func inferTopK(op *ir.Op) []*ir.Type {
	shape := slices.Clone(shapeOf(op, 0))
	shape[len(shape)-1] = sizesOf(op, 1)[0]
	return shaped(op, shape...)
}

func inferUnique(op *ir.Op) []*ir.Type {
	return []*ir.Type{op.In(0).Type.WithShape(ir.Dynamic), op.In(0).Type.WithElement(element(op, 1, 0))}
}

func inferSegments(op *ir.Op) []*ir.Type {
	count := ir.Dynamic
	if op.NumIn() > 2 {
		count = sizesOf(op, 2)[0]
	}
	return shaped(op, append([]int{count}, shapeOf(op, 0)[len(shapeOf(op, 1)):]...)...)
}

func inferShapes(op *ir.Op) []*ir.Type {
	types := make([]*ir.Type, op.NumOut())
	for i := range types {
		types[i] = ir.Tensor(op.Out(i).Type.Element(), op.In(i).Type.Rank())
	}
	return types
}

func inferBitcast(op *ir.Op) []*ir.Type {
	shape := shapeOf(op, 0)
	switch from, to := op.In(0).Type.Element().DType.Size(), op.Type().Element().DType.Size(); {
	case from > to:
		shape = append(slices.Clip(shape), from/to)
	case from < to:
		shape = shape[:len(shape)-1]
	}
	return shaped(op, shape...)
}

func inferBroadcastArgs(op *ir.Op) []*ir.Type {
	a, b := shapeOf(op, 0)[0], shapeOf(op, 1)[0]
	if min(a, b) == ir.Dynamic {
		return shaped(op, ir.Dynamic)
	}
	return shaped(op, max(a, b))
}

// inferSizedByFirst and inferSizedBySecond are for the ops that take their result's shape as an operand.
func inferSizedByFirst(op *ir.Op) []*ir.Type { return shapedLike(op, op.NumIn()-1, sizesOf(op, 0)) }

func inferSizedBySecond(op *ir.Op) []*ir.Type { return shaped(op, sizesOf(op, 1)...) }

func inferScatterNd(op *ir.Op) []*ir.Type { return shapedLike(op, 1, sizesOf(op, 2)) }

func inferEnsureShape(op *ir.Op) []*ir.Type {
	x := op.In(0).Type
	if t := ir.Refine(x, op.Attr("shape").(ShapeAttr).TensorOf(x.Element())); t != nil {
		return []*ir.Type{t}
	}
	return nil
}

func inferExpandDims(op *ir.Op) []*ir.Type {
	if axis, ok := KnownInts(op.In(1)); ok {
		return shaped(op, must(shapes.ExpandDims(shapeOf(op, 0), axis[0]))...)
	}
	return shaped(op, dynamic(len(shapeOf(op, 0))+1)...)
}

func inferSqueeze(op *ir.Op) []*ir.Type {
	return shaped(op, must(shapes.Squeeze(shapeOf(op, 0), op.Ints("squeeze_dims")))...)
}

func inferReshape(op *ir.Op) []*ir.Type {
	sizes, x := sizesOf(op, 1), op.In(0).Type
	if whole, err := shapes.Reshape(x.Shape, sizes); x.Static() && err == nil {
		sizes = whole
	}
	return shaped(op, sizes...)
}

func inferLinSpace(op *ir.Op) []*ir.Type { return shaped(op, sizesOf(op, 2)[0]) }

func inferRange(op *ir.Op) []*ir.Type {
	var ends [3]*tensor.Tensor
	for i := range ends {
		if a := op.In(i).Dense(); a != nil {
			ends[i] = a.Tensor()
		} else if list, ok := KnownInts(op.In(i)); ok {
			ends[i] = tensor.FromInts(op.In(i).Type.Elem.DType, list[:1])
		} else {
			return shaped(op, ir.Dynamic)
		}
	}
	return shaped(op, kernels.RangeLen(ends[0], ends[1], ends[2]))
}

func inferOneHot(op *ir.Op) []*ir.Type {
	return shapedLike(op, 2, must(shapes.Pack(shapeOf(op, 0), sizesOf(op, 1)[0], op.Int("axis"))))
}

func inferPack(op *ir.Op) []*ir.Type {
	if t := mergeFrom(op, 0); t.Ranked() {
		return shaped(op, must(shapes.Pack(t.Shape, op.NumIn(), op.Int("axis")))...)
	}
	return nil
}

func inferUnpack(op *ir.Op) []*ir.Type {
	return shaped(op, must(shapes.Reduce(shapeOf(op, 0), []int{op.Int("axis")}, false))...)
}

func inferConcat(op *ir.Op) []*ir.Type { return concatenated(op, op.Ins()[1:], 0) }

func inferConcatV2(op *ir.Op) []*ir.Type {
	return concatenated(op, op.Ins()[:op.NumIn()-1], op.NumIn()-1)
}

func concatenated(op *ir.Op, values []*ir.Value, axisOperand int) []*ir.Type {
	rank := -1
	for _, v := range values {
		rank = max(rank, v.Type.Rank())
	}
	shape := dynamic(rank)
	if axis, ok := KnownInts(op.In(axisOperand)); ok {
		parts := make([][]int, len(values))
		for i, v := range values {
			if parts[i] = v.Type.Shape; !v.Type.Ranked() {
				parts[i] = shape
			}
		}
		shape = must(shapes.Concat(parts, axis[0]))
	}
	return []*ir.Type{values[0].Type.WithShape(shape...)}
}

func inferSplit(op *ir.Op) []*ir.Type {
	return splitInto(op, 1, 0, func(size int) []int { return must(shapes.SplitEvenly(size, op.NumOut())) })
}

func inferSplitV(op *ir.Op) []*ir.Type {
	return splitInto(op, 0, 2, func(size int) []int {
		if sizes, ok := KnownInts(op.In(1)); ok {
			return must(shapes.SplitSizes(size, sizes))
		}
		return slices.Repeat([]int{ir.Dynamic}, op.NumOut())
	})
}

func splitInto(op *ir.Op, value, axisOperand int, sizes func(whole int) []int) []*ir.Type {
	shape := slices.Clone(shapeOf(op, value))
	given, ok := KnownInts(op.In(axisOperand))
	if !ok {
		return shapedLike(op, value, dynamic(len(shape)))
	}
	axis := must(shapes.Axis(given[0], len(shape)))
	var types []*ir.Type
	for _, shape[axis] = range sizes(shape[axis])[:op.NumOut()] {
		types = append(types, op.In(value).Type.WithShape(shape...))
	}
	return types
}

// sameRank is for the ops that keep their first operand's rank, and whose other
// operands decide the sizes. Where those are known, compute is given them.
func sameRank(op *ir.Op, operands int, compute func(shape []int, given [][]int) []int) []*ir.Type {
	shape, given := shapeOf(op, 0), make([][]int, operands)
	for i := range given {
		var ok bool
		if given[i], ok = KnownInts(op.In(i + 1)); !ok {
			return shaped(op, dynamic(len(shape))...)
		}
	}
	return shaped(op, compute(shape, given)...)
}

func inferPad(op *ir.Op) []*ir.Type {
	return sameRank(op, 1, func(shape []int, given [][]int) []int {
		low, high := shapes.Paddings(given[0])
		return must(shapes.Pad(shape, low, high, nil))
	})
}

func inferTile(op *ir.Op) []*ir.Type {
	return sameRank(op, 1, func(shape []int, given [][]int) []int { return must(shapes.Tile(shape, given[0])) })
}

func inferTranspose(op *ir.Op) []*ir.Type {
	if !op.In(0).Type.Ranked() {
		return shaped(op, dynamic(op.In(1).Type.Len())...)
	}
	return sameRank(op, 1, func(shape []int, given [][]int) []int { return must(shapes.Transpose(shape, given[0])) })
}

func inferSlice(op *ir.Op) []*ir.Type {
	if _, ok := KnownInts(op.In(1)); !ok || !op.In(0).Type.Ranked() {
		return shaped(op, sizesOf(op, 2)...)
	}
	return sameRank(op, 2, func(shape []int, given [][]int) []int { return must(shapes.Slice(shape, given[0], given[1])) })
}

func inferStridedSlice(op *ir.Op) []*ir.Type {
	spec := SliceSpec(op, intsOf(op, 1), intsOf(op, 2), intsOf(op, 3))
	return shaped(op, must(shapes.StridedSlice(shapeOf(op, 0), spec)).Shape...)
}

func inferSpaceToBatch(op *ir.Op) []*ir.Type {
	return sameRank(op, 2, func(shape []int, given [][]int) []int {
		return must(shapes.SpaceToBatch(shape, given[0], given[1])).Batched
	})
}

func inferBatchToSpace(op *ir.Op) []*ir.Type {
	return sameRank(op, 2, func(shape []int, given [][]int) []int {
		return must(shapes.BatchToSpace(shape, given[0], given[1])).Space
	})
}

func inferGather(op *ir.Op) []*ir.Type {
	axis := 0
	if op.NumIn() > 2 {
		axis = intsOf(op, 2)[0]
	}
	return shaped(op, must(shapes.Gather(shapeOf(op, 0), shapeOf(op, 1), axis, op.Int("batch_dims")))...)
}

func inferGatherNd(op *ir.Op) []*ir.Type {
	return shaped(op, must(shapes.GatherND(shapeOf(op, 0), shapeOf(op, 1)))...)
}

func inferMatrixDiag(op *ir.Op) []*ir.Type {
	return shaped(op, append(slices.Clip(shapeOf(op, 0)), op.In(0).Type.Dim(-1))...)
}

func inferRead(op *ir.Op) []*ir.Type {
	if held := Held(op.In(0).Type); held != nil {
		return []*ir.Type{held}
	}
	return nil
}
