package legalize

import (
	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
)

// counterpart is a tf op and the tfl op that computes the same from the same
// operands and from attributes of the same names.
type counterpart struct {
	tf, tfl *ir.OpDef
	// narrowed lists the operands that the runtime takes only as i32.
	narrowed []int
	// when, if set, says which ops are meant.
	when func(op *ir.Op) bool
	// more, if set, gives the attributes that have no namesake.
	more func(op *ir.Op) ir.Dict
}

var second, secondAndThird = []int{1}, []int{1, 2}

var counterpartTable = []counterpart{
	{tf: tf.Abs, tfl: tfl.Abs},
	{tf: tf.Ceil, tfl: tfl.Ceil},
	{tf: tf.ComplexAbs, tfl: tfl.ComplexAbs},
	{tf: tf.Cos, tfl: tfl.Cos},
	{tf: tf.Exp, tfl: tfl.Exp},
	{tf: tf.Floor, tfl: tfl.Floor},
	{tf: tf.Imag, tfl: tfl.Imag},
	{tf: tf.Log, tfl: tfl.Log},
	{tf: tf.LogicalNot, tfl: tfl.LogicalNot},
	{tf: tf.Neg, tfl: tfl.Neg},
	{tf: tf.Real, tfl: tfl.Real},
	{tf: tf.Rint, tfl: tfl.Round},
	{tf: tf.Round, tfl: tfl.Round},
	{tf: tf.Rsqrt, tfl: tfl.Rsqrt},
	{tf: tf.Sign, tfl: tfl.Sign},
	{tf: tf.Sin, tfl: tfl.Sin},
	{tf: tf.Sqrt, tfl: tfl.Sqrt},
	{tf: tf.Square, tfl: tfl.Square},
	{tf: tf.Bitcast, tfl: tfl.Bitcast},
	{tf: tf.Bucketize, tfl: tfl.Bucketize},
	{tf: tf.Cast, tfl: tfl.Cast, when: rounds},

	{tf: tf.Add, tfl: tfl.Add},
	{tf: tf.AddV2, tfl: tfl.Add},
	{tf: tf.AddN, tfl: tfl.AddN},
	{tf: tf.Atan2, tfl: tfl.Atan2},
	{tf: tf.BiasAdd, tfl: tfl.Add, when: floatsChannelsLast},
	{tf: tf.BiasAddV1, tfl: tfl.Add, when: floatsChannelsLast},
	{tf: tf.BitwiseXor, tfl: tfl.BitwiseXor},
	{tf: tf.Div, tfl: tfl.Div},
	{tf: tf.RealDiv, tfl: tfl.Div},
	{tf: tf.TruncateDiv, tfl: tfl.Div, when: ofIntegers},
	{tf: tf.FloorDiv, tfl: tfl.FloorDiv},
	{tf: tf.FloorMod, tfl: tfl.FloorMod},
	{tf: tf.LogicalAnd, tfl: tfl.LogicalAnd},
	{tf: tf.LogicalOr, tfl: tfl.LogicalOr},
	{tf: tf.Maximum, tfl: tfl.Maximum},
	{tf: tf.Minimum, tfl: tfl.Minimum},
	{tf: tf.Mul, tfl: tfl.Mul},
	{tf: tf.Pow, tfl: tfl.Pow},
	{tf: tf.RightShift, tfl: tfl.RightShift},
	{tf: tf.SquaredDifference, tfl: tfl.SquaredDifference},
	{tf: tf.Sub, tfl: tfl.Sub},

	{tf: tf.Equal, tfl: tfl.Equal, when: mustBroadcast},
	{tf: tf.NotEqual, tfl: tfl.NotEqual, when: mustBroadcast},
	{tf: tf.Greater, tfl: tfl.Greater},
	{tf: tf.GreaterEqual, tfl: tfl.GreaterEqual},
	{tf: tf.Less, tfl: tfl.Less},
	{tf: tf.LessEqual, tfl: tfl.LessEqual},
	{tf: tf.Select, tfl: tfl.Select},
	{tf: tf.SelectV2, tfl: tfl.Select, when: oneStaticShape},
	{tf: tf.SelectV2, tfl: tfl.SelectV2},
	{tf: tf.Where, tfl: tfl.Where},

	{tf: tf.Elu, tfl: tfl.Elu},
	{tf: tf.LeakyRelu, tfl: tfl.LeakyRelu},
	{tf: tf.LogSoftmax, tfl: tfl.LogSoftmax},
	{tf: tf.Relu, tfl: tfl.Relu, when: ofFloats},
	{tf: tf.Relu6, tfl: tfl.Relu6, when: ofFloats},
	{tf: tf.Sigmoid, tfl: tfl.Logistic},
	{tf: tf.Softmax, tfl: tfl.Softmax, more: func(*ir.Op) ir.Dict { return ir.Dict{ir.Named("beta", ir.F32Attr(1))} }},
	{tf: tf.Tanh, tfl: tfl.Tanh},
	{tf: tf.LRN, tfl: tfl.LocalResponseNormalization, more: func(op *ir.Op) ir.Dict { return intAttr("radius", op.Int("depth_radius")) }},

	{tf: tf.All, tfl: tfl.ReduceAll, narrowed: second},
	{tf: tf.Any, tfl: tfl.ReduceAny, narrowed: second},
	{tf: tf.Max, tfl: tfl.ReduceMax, narrowed: second},
	{tf: tf.Mean, tfl: tfl.Mean, narrowed: second},
	{tf: tf.Min, tfl: tfl.ReduceMin, narrowed: second},
	{tf: tf.Prod, tfl: tfl.ReduceProd, narrowed: second},
	{tf: tf.Sum, tfl: tfl.Sum, narrowed: second},
	{tf: tf.ArgMax, tfl: tfl.ArgMax},
	{tf: tf.ArgMin, tfl: tfl.ArgMin},
	{tf: tf.Cumsum, tfl: tfl.Cumsum, narrowed: second},
	{tf: tf.SegmentSum, tfl: tfl.SegmentSum, narrowed: second},
	{tf: tf.UnsortedSegmentMax, tfl: tfl.UnsortedSegmentMax, narrowed: secondAndThird},
	{tf: tf.UnsortedSegmentMin, tfl: tfl.UnsortedSegmentMin, narrowed: secondAndThird},
	{tf: tf.UnsortedSegmentProd, tfl: tfl.UnsortedSegmentProd, narrowed: secondAndThird},
	{tf: tf.UnsortedSegmentSum, tfl: tfl.UnsortedSegmentSum, narrowed: secondAndThird},
	{tf: tf.TopKV2, tfl: tfl.TopKV2},
	{tf: tf.Unique, tfl: tfl.Unique},

	{tf: tf.BroadcastArgs, tfl: tfl.BroadcastArgs},
	{tf: tf.BroadcastTo, tfl: tfl.BroadcastTo},
	{tf: tf.ExpandDims, tfl: tfl.ExpandDims},
	{tf: tf.Fill, tfl: tfl.Fill},
	{tf: tf.OneHot, tfl: tfl.OneHot},
	{tf: tf.Range, tfl: tfl.Range},
	{tf: tf.Rank, tfl: tfl.Rank},
	{tf: tf.Reshape, tfl: tfl.Reshape, narrowed: second},
	{tf: tf.Shape, tfl: tfl.Shape},
	{tf: tf.Squeeze, tfl: tfl.Squeeze},
	{tf: tf.ZerosLike, tfl: tfl.ZerosLike},

	{tf: tf.BatchToSpaceND, tfl: tfl.BatchToSpaceND, narrowed: secondAndThird, when: blocksAllOfSpace},
	{tf: tf.SpaceToBatchND, tfl: tfl.SpaceToBatchND, narrowed: secondAndThird, when: blocksAllOfSpace},
	{tf: tf.DepthToSpace, tfl: tfl.DepthToSpace, when: channelsLast},
	{tf: tf.SpaceToDepth, tfl: tfl.SpaceToDepth, when: channelsLast},
	{tf: tf.MirrorPad, tfl: tfl.MirrorPad, more: func(op *ir.Op) ir.Dict { return ir.Dict{ir.Named("mode", tfl.MirrorMode(op.Str("mode")))} }},
	{tf: tf.Pad, tfl: tfl.Pad},
	{tf: tf.PadV2, tfl: tfl.PadV2},
	{tf: tf.Pack, tfl: tfl.Pack, more: func(op *ir.Op) ir.Dict { return intAttr("values_count", op.NumIn()) }},
	{tf: tf.Unpack, tfl: tfl.Unpack, more: func(op *ir.Op) ir.Dict { return intAttr("num", op.NumOut()) }},
	{tf: tf.Split, tfl: tfl.Split, more: countSplits},
	{tf: tf.SplitV, tfl: tfl.SplitV, narrowed: second, more: countSplits},
	{tf: tf.ReverseSequence, tfl: tfl.ReverseSequence},
	{tf: tf.Slice, tfl: tfl.Slice},
	{tf: tf.StridedSlice, tfl: tfl.StridedSlice, narrowed: []int{1, 2, 3}, more: sliceMasks},
	{tf: tf.Tile, tfl: tfl.Tile},
	{tf: tf.Transpose, tfl: tfl.Transpose, narrowed: second},
	{tf: tf.XlaDynamicUpdateSlice, tfl: tfl.DynamicUpdateSlice},

	{tf: tf.Gather, tfl: tfl.Gather, more: func(*ir.Op) ir.Dict { return intAttr("axis", 0).With("batch_dims", i32(0)) }},
	{tf: tf.GatherNd, tfl: tfl.GatherND},
	{tf: tf.MatrixDiag, tfl: tfl.MatrixDiag},
	{tf: tf.MatrixSetDiag, tfl: tfl.MatrixSetDiag},
	{tf: tf.ScatterNd, tfl: tfl.ScatterND, narrowed: []int{0, 2}},
	{tf: tf.SparseToDense, tfl: tfl.SparseToDense},

	{tf: tf.RFFT2D, tfl: tfl.RFFT2D},
	{tf: tf.ResizeNearestNeighbor, tfl: tfl.ResizeNearestNeighbor},
	{tf: tf.Multinomial, tfl: tfl.Multinomial},
	{tf: tf.RandomStandardNormal, tfl: tfl.RandomStandardNormal},
	{tf: tf.RandomUniform, tfl: tfl.RandomUniform},
}

func counterparts() []conversion { return conversionsOf(counterpartTable) }

func conversionsOf(table []counterpart) []conversion {
	all := make([]conversion, len(table))
	for i := range table {
		c := &table[i]
		all[i] = conversion{c.tf.Name + "-to-" + c.tfl.Name, c.tf, c.build}
	}
	return all
}

func (c *counterpart) build(b builder, op *ir.Op) []*ir.Value {
	if c.when != nil && !c.when(op) {
		return nil
	}
	operands := op.Ins()
	for _, i := range c.narrowed {
		operands[i] = b.narrow(operands[i])
	}
	var more ir.Dict
	if c.more != nil {
		more = c.more(op)
	}
	return b.like(op, c.tfl, more, operands...)
}

func countSplits(op *ir.Op) ir.Dict { return intAttr("num_splits", op.NumOut()) }

// sliceMasks unmasks the entries that are single indices: TensorFlow ignores their masks, and TFLite does not.
func sliceMasks(op *ir.Op) ir.Dict {
	single := op.Int("shrink_axis_mask") &^ op.Int("new_axis_mask") &^ op.Int("ellipsis_mask")
	return ir.Dict{
		ir.Named("begin_mask", i32(op.Int("begin_mask")&^single)),
		ir.Named("end_mask", i32(op.Int("end_mask")&^single)),
		ir.Named("offset", ir.BoolAttr(false)),
	}
}

func ofFloats(op *ir.Op) bool { return op.Type().Holds(ir.IsFloat) }

func ofIntegers(op *ir.Op) bool { return op.Type().Holds(ir.IsInt) }

func channelsLast(op *ir.Op) bool { return !tf.ChannelsFirst(op) }

func floatsChannelsLast(op *ir.Op) bool { return ofFloats(op) && channelsLast(op) }

// blocksAllOfSpace is false unless just one axis of channels can follow those that are cut into blocks.
func blocksAllOfSpace(op *ir.Op) bool {
	rank, blocks := op.In(0).Type.Rank(), op.In(1).Type.Len()
	return rank < 0 || blocks < 0 || blocks == rank-2
}

// rounds is false for a cast that cuts off a float's mantissa, which TFLite's cannot.
func rounds(op *ir.Op) bool {
	from, to := op.In(0).Type.Element(), op.Type().Element()
	return !op.Bool("Truncate") || from.Kind != ir.KindFloat || to.Kind != ir.KindFloat || to.Width > from.Width
}

// mustBroadcast is false for a comparison that may answer for shapes that do not broadcast.
func mustBroadcast(op *ir.Op) bool {
	return op.Bool("incompatible_shape_error") || tf.AlwaysBroadcast(op.In(0).Type, op.In(1).Type)
}

func oneStaticShape(op *ir.Op) bool {
	first := op.In(0).Type
	for i := range op.NumIn() {
		if t := op.In(i).Type; !t.Static() || !ir.CompatibleShapes(t, first) {
			return false
		}
	}
	return true
}
