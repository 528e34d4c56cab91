package optimize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/passes/rewrite"
)

// afterLayers move arithmetic with a constant into the layer before it.
var afterLayers = []rewrite.Rule{
	{Name: "fuse-shift-into-bias", Roots: []*ir.OpDef{tfl.Add, tfl.Sub}, Apply: fuseShiftIntoBias},
	{Name: "fuse-quantized-bias", Root: tfl.Add, Apply: fuseQuantizedBias},
	{Name: "fuse-scale-into-weights", Roots: []*ir.OpDef{tfl.Mul, tfl.Div}, Apply: fuseScaleIntoWeights},
	{Name: "add-before-channels-first", Root: tfl.Add, Apply: addBeforeChannelsFirst},
}

// layerBefore returns the layer that op's first operand comes from, and its bias, if op may be moved into it.
// As upstream does, it leaves alone a forward convolution that has no bias.
func layerBefore(op *ir.Op) (l layer, bias *ir.DenseAttr, ok bool) {
	if l, ok = layerOf(sole(op.In(0), layers...)); !ok || l.Type().Element() != op.Type().Element() {
		return l, nil, false
	}
	bias, ok = l.constantBias()
	return l, bias, ok && (bias != nil || l.Is(tfl.FullyConnected, tfl.TransposeConv))
}

// absorb replaces op, whose constant has the given rank, by l with other operands and op's activation.
// A constant of more dimensions than l's result adds them to it, so a reshape must follow.
func (l layer) absorb(r *rewrite.Rewriter, op *ir.Op, rank int, operands []*ir.Value) bool {
	attrs := withActivation(l.Attrs, tfl.Activation(op))
	r.Loc = ir.Fuse(op.Loc, l.Loc)
	if rank <= l.leastRank() {
		return r.ReplaceOp(op, l.Def, attrs, operands...)
	}
	return l.Type().Ranked() && isReshapeTarget(op.Type()) && replaceByReshape(r, op, r.NewWith(l.Def, l.Type(), attrs, operands...))
}

// fuseShiftIntoBias turns layer(x, w, b) + c into layer(x, w, b + c), and likewise
// a convolution minus c, for a c that varies along the channels alone.
func fuseShiftIntoBias(r *rewrite.Rewriter, op *ir.Op) bool {
	l, bias, ok := layerBefore(op)
	if !ok || op.Is(tfl.Sub) && l.Is(tfl.FullyConnected) {
		return false
	}
	c := floats(op.In(1))
	shift := l.perChannel(c)
	if shift == nil {
		return false
	}
	operands := l.Ins()
	operands[l.bias] = r.Const(l.shiftedBias(bias, kernelOf(op), shift))
	return l.absorb(r, op, c.Type.Rank(), operands)
}

// fuseQuantizedBias makes a fake-quantized addend the bias of a fully_connected that has none. It stays fake-quantized.
func fuseQuantizedBias(r *rewrite.Rewriter, add *ir.Op) bool {
	quantize := fakeQuantized(add.In(1))
	if quantize == nil || perAxis(quantize.Type()) {
		return false
	}
	l, bias, ok := layerBefore(add)
	if !ok || bias != nil || !l.Is(tfl.FullyConnected) {
		return false
	}
	c := l.perChannel(floats(quantize.In(0)))
	return c != nil && c.Type.Len() == l.channels() &&
		l.absorb(r, add, quantize.Type().Rank(), []*ir.Value{l.In(0), l.In(1), fakeQuantize(r, quantize, r.Const(c), quantize.Type().Element())})
}

// fuseScaleIntoWeights turns layer(x, w, b) * c into layer(x, w * c, b * c), and
// likewise a division, for a c that varies along the channels alone.
func fuseScaleIntoWeights(r *rewrite.Rewriter, op *ir.Op) bool {
	l, bias, ok := layerBefore(op)
	if !ok {
		return false
	}
	factor := l.perChannel(floats(op.In(1)))
	if factor == nil {
		return false
	}
	operands := l.Ins()
	if operands[1] = scaleWeights(r, r.Const, l.In(1), l.axis, kernelOf(op), factor); operands[1] == nil {
		return false
	}
	if bias != nil {
		operands[l.bias] = r.Const(combine(kernelOf(op), bias, factor))
	}
	return l.absorb(r, op, op.In(1).Type.Rank(), operands)
}

// addBeforeChannelsFirst moves the addition of a bias from after a convolution's
// transposition to NCHW to before it, where it can be fused.
func addBeforeChannelsFirst(r *rewrite.Rewriter, add *ir.Op) bool {
	toNCHW, c := sole(add.In(0), tfl.Transpose), floats(add.In(1))
	if c == nil || !slices.Equal(permutation(toNCHW), []int{0, 3, 1, 2}) {
		return false
	}
	y := toNCHW.In(0)
	if y.From(tfl.Conv2D, tfl.DepthwiseConv2D) == nil || !slices.Equal(c.Type.Shape, []int{1, y.Type.Dim(3), 1, 1}) {
		return false
	}
	sum := copyOf(r, add, y.Type, y, r.Const(reshaped(c, c.Type.Len())))
	return r.Replace(add, tfl.Transpose, sum, toNCHW.In(1))
}
