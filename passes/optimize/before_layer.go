package optimize

import (
	"slices"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
)

// beforeLayers move an op into the layer after it.
var beforeLayers = []rewrite.Rule{
	{Name: "fold-scalar-into-layer", Roots: []*ir.OpDef{tfl.Conv2D, tfl.DepthwiseConv2D, tfl.FullyConnected}, Apply: foldScalarIntoLayer},
	{Name: "fold-pad-into-conv", Roots: []*ir.OpDef{tfl.Conv2D, tfl.DepthwiseConv2D, tfl.Conv3D}, Apply: foldPadIntoConv},
}

// foldScalarIntoLayer moves the addition, subtraction, multiplication or division
// of a layer's input by one number into its bias or weights. A shift cannot pass
// through padding, which would not have been shifted.
func foldScalarIntoLayer(r *rewrite.Rewriter, op *ir.Op) bool {
	before := plain(op.In(0), tfl.Add, tfl.Sub, tfl.Mul, tfl.Div)
	l, ok := layerOf(op)
	if before == nil || !ok {
		return false
	}
	x, c := before.In(0), floats(before.In(1))
	if c == nil || c.Type.Len() != 1 || !fits(c.Type, x.Type) {
		return false
	}
	constant := func(a ir.Attr) *ir.Value { return r.Constant(tfl.Const, a) }
	if before.Is(tfl.Mul, tfl.Div) {
		weights := scaleWeights(r, constant, op.In(1), l.axis, kernelOf(before), reshaped(c, 1))
		return weights != nil && replaceOperands(r, op, x, weights, op.In(2))
	}
	bias, ok := l.constantBias()
	if !ok || op.Str("padding") == "SAME" {
		return false
	}
	shift := l.response(reshaped(c))
	return shift != nil && replaceOperands(r, op, x, op.In(1), constant(l.shiftedBias(bias, kernelOf(before), shift)))
}

// response is what each channel gives, without the bias, for an input c that is a
// scalar, or one row of a fully_connected. It is nil unless the weights are known.
func (l layer) response(c *ir.DenseAttr) *ir.DenseAttr {
	w := weightValues(l.In(1))
	if w == nil || w.Type.Rank() <= l.axis {
		return nil
	}
	terms := combine(kernels.Mul, w, c)
	return compute(w.Type.Elem, func(k *kernels.Context) *tensor.Tensor {
		return k.Reduce(kernels.Add, terms.Tensor(), shapes.Others(w.Type.Rank(), []int{l.axis}), false)
	})
}

// foldPadIntoConv turns a VALID convolution of an input that is padded just as SAME would pad it into a SAME one.
func foldPadIntoConv(r *rewrite.Rewriter, conv *ir.Op) bool {
	pad := conv.In(0).From(tfl.Pad)
	if pad == nil || conv.Str("padding") != "VALID" {
		return false
	}
	x, filter := pad.In(0).Type, conv.In(1).Type
	axes, window := "hw", 1
	if conv.Is(tfl.Conv3D) {
		axes, window = "dhw", 0
	}
	same := []int{0, 0}
	for i, axis := range axes {
		size, taps, stride := x.Dim(i+1), filter.Dim(i+window), conv.Int("stride_"+string(axis))
		if size <= 0 || taps <= 0 || stride <= 0 {
			return false
		}
		reach := (taps-1)*conv.Int("dilation_"+string(axis)+"_factor") + 1
		total := max(0, (size-1)/stride*stride+reach-size)
		same = append(same, total/2, total-total/2)
	}
	given, _ := pad.In(1).Ints()
	return slices.Equal(given, append(same, 0, 0)) &&
		r.ReplaceOp(conv, conv.Def, conv.Attrs.With("padding", ir.StringAttr("SAME")), pad.In(0), conv.In(1), conv.In(2))
}
