package legalize

import (
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels/shapes"
)

// term is an operand of an einsum, with a label for each of its axes.
type term struct {
	value  *ir.Value
	labels []int
}

// einsum is a batch of matrix products between transposes. It is for one or two
// ranked operands, neither of which repeats a label.
func einsum(b tf.Builder, op *ir.Op) *ir.Value {
	ranks := make([]int, op.NumIn())
	for i := range ranks {
		ranks[i] = op.In(i).Type.Rank()
	}
	labels, result, err := shapes.Einsum(op.Str("equation"), ranks...)
	if err != nil || len(ranks) > 2 || slices.ContainsFunc(labels, repeats) {
		return nil
	}
	x := term{op.In(0), labels[0]}
	if len(labels) == 1 {
		return x.keep(b, result).arranged(b, result)
	}
	x, y := x.keep(b, slices.Concat(labels[1], result)), term{op.In(1), labels[1]}.keep(b, slices.Concat(labels[0], result))
	shared := among(x.labels, y.labels, true)
	batch, summed := among(shared, result, true), among(shared, result, false)
	rows, columns := among(x.labels, shared, false), among(y.labels, shared, false)

	product := term{b.Call(tf.BatchMatMulV2, x.matrices(b, batch, rows, summed), y.matrices(b, batch, summed, columns)), slices.Concat(batch, rows, columns)}
	shape := b.Call(tf.ConcatV2, product.sizes(b, batch), x.sizes(b, rows), y.sizes(b, columns), b.Int(ir.I32, 0))
	product.value = b.Call(tf.Reshape, product.value, shape)
	return product.arranged(b, result)
}

func repeats(labels []int) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(labels)))) < len(labels)
}

// among returns the labels that are, or are not, in a set.
func among(labels, set []int, are bool) []int {
	return slices.DeleteFunc(slices.Clone(labels), func(l int) bool { return slices.Contains(set, l) != are })
}

// keep sums over the axes whose labels are not wanted.
func (t term) keep(b tf.Builder, wanted []int) term {
	gone := among(t.labels, wanted, false)
	if len(gone) == 0 {
		return t
	}
	return term{b.Reduce(tf.Sum, t.value, b.Ints(ir.I32, shapes.Places(t.labels, gone)...), false), among(t.labels, wanted, true)}
}

func (t term) arranged(b tf.Builder, labels []int) *ir.Value {
	if slices.Equal(t.labels, labels) {
		return t.value
	}
	return b.Transpose(t.value, shapes.Places(t.labels, labels)...)
}

func (t term) sizes(b tf.Builder, labels []int) *ir.Value {
	axes := shapes.Places(t.labels, labels)
	if known := shapes.Pick(t.value.Type.Shape, axes); shapes.Static(known) {
		return b.Ints(ir.I32, known...)
	}
	return b.Call(tf.Gather, b.Shape(t.value, ir.I32), b.Ints(ir.I32, axes...))
}

// matrices merges the axes of the rows into one, and those of the columns into another.
func (t term) matrices(b tf.Builder, batch, rows, columns []int) *ir.Value {
	x := t.arranged(b, slices.Concat(batch, rows, columns))
	if len(rows) == 1 && len(columns) == 1 {
		return x
	}
	first := b.Int(ir.I32, 0)
	merged := func(labels []int) *ir.Value { return b.Reduce(tf.Prod, t.sizes(b, labels), first, true) }
	return b.Call(tf.Reshape, x, b.Call(tf.ConcatV2, t.sizes(b, batch), merged(rows), merged(columns), first))
}
