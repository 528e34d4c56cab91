package xla

import (
	"slices"
	"strings"

	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
)

func indexRules() []rewrite.Rule {
	return []rewrite.Rule{
		rule("lower-gather", lowerGather, tf.GatherV2, tf.Gather),
		rule("lower-gather-nd", lowerGatherNd, tf.GatherNd),
		rule("lower-scatter-nd", lowerScatterNd, tf.ScatterNd),
		tableRule("lower-tensor-scatter", twins{
			tf.TensorScatterUpdate: nil, tf.TensorScatterAdd: hlo.Add, tf.TensorScatterSub: hlo.Subtract,
			tf.TensorScatterMax: hlo.Maximum, tf.TensorScatterMin: hlo.Minimum,
		}, func(l lowering, def *ir.OpDef) value { return l.scatter(def, l.in(0), l.in(1), l.in(2)) }),
		tableRule("lower-segment-reduction", twins{
			tf.UnsortedSegmentSum: hlo.Add, tf.UnsortedSegmentProd: hlo.Multiply, tf.UnsortedSegmentMax: hlo.Maximum, tf.UnsortedSegmentMin: hlo.Minimum,
		}, lowerSegments),
		rule("lower-sparse-to-dense", lowerSparseToDense, tf.SparseToDense),
		rule("lower-one-hot", lowerOneHot, tf.OneHot),
		rule("lower-reverse-sequence", lowerReverseSequence, tf.ReverseSequence),
		rule("lower-band-part", lowerBandPart, tf.MatrixBandPart),
		rule("lower-set-diagonals", lowerSetDiagonals, tf.MatrixDiag, tf.MatrixDiagV2, tf.MatrixDiagV3, tf.MatrixSetDiag, tf.MatrixSetDiagV2, tf.MatrixSetDiagV3),
		rule("lower-matrix-diag-part", lowerMatrixDiagPart, tf.MatrixDiagPartV3),
		rule("lower-diag-part", lowerDiagPart, tf.DiagPart),
	}
}

func lowerGather(l lowering) value {
	x, indices, axis, batch := l.in(0), l.in(1), 0, l.op.Int("batch_dims")
	if l.op.Is(tf.GatherV2) {
		axis = l.axis(2, x)
	}
	if batch < 0 {
		batch += indices.Type.Rank()
	}
	return l.take(x, indices, axis, batch)
}

// slicesAt describes the slices of x whose coordinates lie along the last axis of indices.
func slicesAt(x, indices value) shapes.BlockAxes {
	last := indices.Type.Rank() - 1
	need(last >= 0)
	depth := size(indices, last)
	need(depth <= x.Type.Rank())
	return shapes.BlockAxes{
		Within: shapes.Iota(last + x.Type.Rank() - depth)[last:], Collapsed: shapes.Iota(depth), IndexMap: shapes.Iota(depth), IndexVector: last,
	}
}

func (l lowering) gather(x, indices value, axes shapes.BlockAxes, sizes []int) value {
	need(shapes.Static(sizes))
	return l.make(hlo.Gather, ir.Dict{
		ir.Named("dimension_numbers", hlo.BlockDims("gather", axes)), ir.Named("indices_are_sorted", ir.BoolAttr(false)), hlo.IntsAttr("slice_sizes", sizes),
	}, x, indices)
}

func lowerGatherNd(l lowering) value {
	x, axes := l.in(0), slicesAt(l.in(0), l.in(1))
	depth := len(axes.IndexMap)
	return l.gather(x, l.in(1), axes, append(slices.Repeat([]int{1}, depth), x.Type.Shape[depth:]...))
}

func (l lowering) scatter(def *ir.OpDef, x, indices, updates value) value {
	if indices.Type.Rank() == 1 && updates.Type.Rank() == x.Type.Rank() {
		indices = l.expand(indices, 1)
	}
	axes := slicesAt(x, indices)
	must(shapes.Merge(updates.Type.Shape, must(shapes.GatherND(x.Type.Shape, indices.Type.Shape))))
	out := l.NewWith(hlo.Scatter, x.Type, ir.Dict{
		ir.Named("indices_are_sorted", ir.BoolAttr(false)), ir.Named("scatter_dimension_numbers", hlo.BlockDims("scatter", axes)),
		ir.Named("unique_indices", ir.BoolAttr(false)),
	}, x, indices, updates)
	l.combining(out.Op().Regions[0], def, x.Type.Elem)
	return out
}

// filled returns a tensor of the result's type, whose shape is also given as a value.
func (l lowering) filled(x, shape value) value {
	if t := l.result(); t.Static() {
		return l.broadcast(x, nil, t.Shape)
	}
	return l.stretchedTo(x, shape)
}

func lowerScatterNd(l lowering) value {
	return l.scatter(hlo.Add, l.filled(l.num(l.in(1), 0), l.in(2)), l.in(0), l.in(1))
}

// lowerSegments relies on a scatter's skipping the negative ids. An empty segment's maximum or minimum is finite.
func lowerSegments(l lowering, def *ir.OpDef) value {
	start, elem := def.Ext.(kernels.BinaryOp), l.in(0).Type.Elem
	switch start {
	case kernels.Max:
		start = kernels.MaxTFLite
	case kernels.Min:
		start = kernels.MinTFLite
	}
	base := l.broadcast(l.constant(elem, kernels.Identity(start, elem.DType)), nil, l.result().Shape)
	return l.scatter(def, base, l.expand(l.in(1), -1), l.in(0))
}

func lowerSparseToDense(l lowering) value {
	indices, values := l.in(0), l.in(2)
	for indices.Type.Rank() < 2 {
		indices = l.expand(indices, -1)
	}
	if values.Type.Rank() == 0 {
		values = l.broadcast(values, nil, indices.Type.Shape[:1])
	}
	need(l.in(3).Type.Rank() == 0)
	return l.scatter(nil, l.filled(l.in(3), l.in(1)), indices, values)
}

func lowerOneHot(l lowering) value {
	indices := l.in(0)
	if indices.Type.Elem.Width < 32 {
		indices = l.convert(indices, ir.I32)
	}
	rank := indices.Type.Rank() + 1
	axis := must(shapes.Axis(l.op.Int("axis"), rank))
	places := l.iota(indices.Type.Elem, axis, placed([]int{l.int(1)}, []int{axis}, rank, 1)...)
	return l.choose(l.compare(l.expand(indices, axis), "EQ", places), l.in(2), l.in(3))
}

func lowerReverseSequence(l lowering) value {
	x, lengths, rank := l.in(0), l.in(1), l.in(0).Type.Rank()
	front := []int{must(shapes.Axis(l.op.Int("batch_dim"), rank)), must(shapes.Axis(l.op.Int("seq_dim"), rank))}
	perm := append(front, shapes.Others(rank, front)...)
	steps := l.iota(lengths.Type.Elem, 0, size(x, front[1]))
	mirrored := l.sub(l.expand(l.plus(lengths, -1), 1), steps)
	from := l.choose(l.is(mirrored, "GE", 0), mirrored, steps)
	return l.transpose(l.take(l.transpose(x, perm), from, 1, 1), shapes.Inverse(perm))
}

// matrixOf returns the sizes of x's last two axes.
func matrixOf(t *ir.Type) (rows, columns int) {
	need(t.Rank() >= 2 && t.Dim(-2) >= 0 && t.Dim(-1) >= 0)
	return t.Dim(-2), t.Dim(-1)
}

// diagonals returns, for each place in a matrix, its column and the number of its diagonal; the main one is 0.
func (l lowering) diagonals(elem *ir.Type, rows, columns int) (column, diagonal value) {
	column = l.iota(elem, 1, rows, columns)
	return column, l.apply(hlo.Subtract, column, l.iota(elem, 0, rows, columns))
}

func lowerBandPart(l lowering) value {
	x := l.in(0)
	rows, columns := matrixOf(x.Type)
	_, above := l.diagonals(l.in(1).Type.Elem, rows, columns)
	within := func(distance, most value) value {
		return l.binary(hlo.BroadcastOr, l.compare(distance, "LE", most), l.is(most, "LT", 0))
	}
	return l.choose(l.and(within(l.apply(hlo.Negate, above), l.in(1)), within(above, l.in(2))), x, l.num(x, 0))
}

// band is the diagonals of a matrix from low to high, packed as rows of one length, the highest first.
type band struct {
	rows, columns, low, high int
	align                    string
}

func (l lowering) band(t *ir.Type, k int) band {
	b := band{align: l.op.Str("align")}
	if b.rows, b.columns = matrixOf(t); k < l.op.NumIn() {
		list := l.ints(k)
		need(len(list) > 0)
		b.low, b.high = list[0], list[len(list)-1]
	}
	need(-b.rows < b.low && b.low <= b.high && b.high < b.columns)
	return b
}

func (b band) longest() int { return min(b.rows+min(b.high, 0), b.columns-max(b.low, 0)) }

// packed returns, for each diagonal from the highest, its length and the place in the packed rows of its first element.
func (b band) packed() (lengths, firsts []int) {
	for d := b.high; d >= b.low; d-- {
		length, first := min(b.rows+min(d, 0), b.columns-max(d, 0)), (b.high-d)*b.longest()
		if d > 0 && strings.HasPrefix(b.align, "RIGHT") || d < 0 && strings.HasSuffix(b.align, "RIGHT") {
			first += b.longest() - length
		}
		lengths, firsts = append(lengths, length), append(firsts, first)
	}
	return lengths, firsts
}

// flatten merges x's last n axes.
func (l lowering) flatten(x value, n int) value {
	keep := x.Type.Rank() - n
	if need(keep >= 0); n == 1 {
		return x
	}
	return l.reshape(x, append(slices.Clone(x.Type.Shape[:keep]), shapes.Count(x.Type.Shape[keep:]))...)
}

func lowerSetDiagonals(l lowering) value {
	var b band
	var base, values value
	switch {
	case l.op.Is(tf.MatrixDiag):
		b, base, values = l.band(l.result(), 1), l.num(l.in(0), 0), l.in(0)
	case l.op.Is(tf.MatrixDiagV2, tf.MatrixDiagV3):
		b, base, values = l.band(l.result(), 1), l.in(4), l.in(0)
	default:
		b, base, values = l.band(l.in(0).Type, 2), l.in(0), l.in(1)
	}
	_, firsts := b.packed()
	column, d := l.diagonals(ir.I64, b.rows, b.columns)
	first := l.take(l.vector(firsts), l.sub(l.num(d, float64(b.high)), d), 0, 0)
	flat := l.flatten(values, min(len(firsts), 2))
	taken := l.take(flat, l.add(first, l.sub(column, l.max(d, l.num(d, 0)))), flat.Type.Rank()-1, 0)
	return l.choose(l.and(l.is(d, "GE", float64(b.low)), l.is(d, "LE", float64(b.high))), taken, base)
}

func lowerMatrixDiagPart(l lowering) value {
	b := l.band(l.in(0).Type, 1)
	lengths, firsts := b.packed()
	n, corners := len(firsts), make([]int, len(firsts))
	for i := range corners {
		d := b.high - i
		corners[i] = max(-d, 0)*b.columns + max(d, 0)
	}
	column := func(list []int) value { return l.reshape(l.vector(list), n, 1) }
	along := l.sub(l.reshape(l.iota(ir.I64, 0, n*b.longest()), n, b.longest()), column(firsts))
	flat := l.flatten(l.in(0), 2)
	taken := l.take(flat, l.add(l.times(along, float64(b.columns+1)), column(corners)), flat.Type.Rank()-1, 0)
	out := l.choose(l.and(l.is(along, "GE", 0), l.compare(along, "LT", column(lengths))), taken, l.in(2))
	if n == 1 {
		return l.flatten(out, 2)
	}
	return out
}

func lowerDiagPart(l lowering) value {
	x := l.in(0)
	half := static(x.Type)[:x.Type.Rank()/2]
	n := shapes.Count(half)
	return l.reshape(l.slice(l.reshape(x, n*n), []int{0}, []int{n}, []int{n + 1}), half...)
}
