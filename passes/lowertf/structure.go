package lowertf

import (
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
)

var structure = []Lowering{
	{"lower-pack", tf.Pack, pack},
	{"lower-pad", tf.Pad, pad},
	{"lower-fill", tf.Fill, fill},
	{"lower-empty", tf.Empty, empty},
	{"lower-zeros-like", tf.ZerosLike, zerosLike},
	{"lower-ones-like", tf.OnesLike, onesLike},
	{"lower-size", tf.Size, size},
	{"lower-space-to-batch", tf.SpaceToBatch, spaceToBatch},
	{"lower-batch-to-space", tf.BatchToSpace, batchToSpace},
	{"lower-tensor-scatter-update", tf.TensorScatterUpdate, scatterUpdate},
}

const countable = numeric | ir.IsI1

func pack(b tf.Builder, op *ir.Op) *ir.Value {
	axis := b.Int(ir.I64, op.Int("axis"))
	parts := op.Ins()
	for i, v := range parts {
		parts[i] = b.Call(tf.ExpandDims, v, axis)
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return b.Call(tf.ConcatV2, append(parts, axis)...)
}

func pad(b tf.Builder, op *ir.Op) *ir.Value {
	if !op.Type().Holds(countable) {
		return nil
	}
	return b.Call(tf.PadV2, op.In(0), op.In(1), b.Scalar(op.In(0), 0))
}

func fill(b tf.Builder, op *ir.Op) *ir.Value { return b.Call(tf.BroadcastTo, op.In(1), op.In(0)) }

func empty(b tf.Builder, op *ir.Op) *ir.Value {
	if !op.Type().Holds(countable) {
		return nil
	}
	return b.Call(tf.BroadcastTo, b.Scalar(op.Out(0), 0), op.In(0))
}

func filledLike(b tf.Builder, x *ir.Value, value float64) *ir.Value {
	if !x.Type.Holds(countable) {
		return nil
	}
	return b.Call(tf.BroadcastTo, b.Scalar(x, value), b.Shape(x, ir.I64))
}

func zerosLike(b tf.Builder, op *ir.Op) *ir.Value { return filledLike(b, op.In(0), 0) }

func onesLike(b tf.Builder, op *ir.Op) *ir.Value { return filledLike(b, op.In(0), 1) }

func size(b tf.Builder, op *ir.Op) *ir.Value {
	elem := op.Type().Element()
	return b.Reduce(tf.Prod, b.Shape(op.In(0), elem), b.Int(elem, 0), false)
}

func withSquareBlock(b tf.Builder, op *ir.Op, def *ir.OpDef) *ir.Value {
	n := op.Int("block_size")
	return b.Call(def, op.In(0), b.Ints(op.In(1).Type.Element(), n, n), op.In(1))
}

func spaceToBatch(b tf.Builder, op *ir.Op) *ir.Value {
	return withSquareBlock(b, op, tf.SpaceToBatchND)
}

func batchToSpace(b tf.Builder, op *ir.Op) *ir.Value {
	return withSquareBlock(b, op, tf.BatchToSpaceND)
}

// scatterUpdate needs places that differ, since ScatterNd adds up the updates of one place.
func scatterUpdate(b tf.Builder, op *ir.Op) *ir.Value {
	x, places, updates := op.In(0), op.In(1), op.In(2)
	if !DistinctPlaces(places) || !x.Type.Holds(numeric) {
		return nil
	}
	shape := b.Shape(x, places.Type.Element())
	marks := b.Call(tf.BroadcastTo, b.Int(ir.I32, 1), b.Shape(updates, ir.I32))
	untouched := b.Compare(tf.Equal, b.Call(tf.ScatterNd, places, marks, shape), b.Int(ir.I32, 0))
	return b.Call(tf.SelectV2, untouched, x, b.Call(tf.ScatterNd, places, updates, shape))
}

// DistinctPlaces reports whether no two of the coordinates along the last axis of indices can be equal.
func DistinctPlaces(indices *ir.Value) bool {
	depth := indices.Type.Dim(-1)
	if indices.Type.Rank() == 1 {
		depth = 1 // TensorFlow's scatters read a vector as that many places
	}
	if n := indices.Type.Len(); depth < 1 || n == ir.Dynamic || n <= depth {
		return depth > 0 && n != ir.Dynamic
	}
	list, known := tf.KnownInts(indices)
	seen := map[string]bool{}
	for place := range slices.Chunk(list, depth) {
		seen[fmt.Sprint(place)] = true
	}
	return known && len(seen) == len(list)/depth
}
