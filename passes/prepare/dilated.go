package prepare

import (
	"slices"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/kernels/shapes"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/rewrite"
)

// DilatedConv is -tfl-identify-dilated-conv.
var DilatedConv = &passes.Pass{
	Name: "tfl-identify-dilated-conv",
	Doc:  "turn a convolution between SpaceToBatchND and BatchToSpaceND into a dilated one",
	Run:  (&rewrite.Set{Rules: [][]rewrite.Rule{dilated}}).Greedily,
}

var dilated = []rewrite.Rule{{Name: "identify-dilated-conv", Root: tf.BatchToSpaceND, Apply: identifyDilatedConv}}

// sandwich is how TensorFlow spells a dilated convolution, from first op to last.
// Expand and squeeze, which come together, bias and pad may be nil.
type sandwich struct {
	toBatch, expand, conv, squeeze, bias, pad, toSpace *ir.Op

	added int // the axis that expand adds, or else one past the last
}

func findSandwich(toSpace *ir.Op) (s sandwich, ok bool) {
	v := toSpace.In(0)
	step := func(defs ...*ir.OpDef) *ir.Op {
		op := v.From(defs...)
		if op == nil || !v.HasOneUse() {
			return nil
		}
		v = op.In(0)
		return op
	}
	s.toSpace, s.pad, s.bias, s.squeeze = toSpace, step(tf.Pad), step(tf.BiasAdd), step(tf.Squeeze)
	s.conv, s.expand, s.toBatch = step(tf.Conv2D, tf.DepthwiseConv2dNative), step(tf.ExpandDims), step(tf.SpaceToBatchND)
	if s.conv == nil || s.toBatch == nil || (s.expand == nil) != (s.squeeze == nil) ||
		!v.Type.Static() || !v.Type.Holds(ir.IsF32|ir.IsF16) || !isPlain(s.conv) {
		return s, false
	}
	if s.added = 4; s.expand == nil {
		return s, v.Type.Rank() == 4
	}
	axis, _ := tf.KnownInts(s.expand.In(1))
	both, err := shapes.Axes(append(axis, s.squeeze.Ints("squeeze_dims")...), 4)
	if len(axis) != 1 || len(s.squeeze.Ints("squeeze_dims")) == 0 || err != nil || len(both) != 1 {
		return s, false
	}
	s.added = both[0]
	return s, s.added > 0 && v.Type.Rank() == 3
}

// isPlain reports whether a convolution has no padding, strides or dilations of its own.
func isPlain(conv *ir.Op) bool {
	ones := []int{1, 1, 1, 1}
	return conv.Str("padding") == "VALID" && !tf.ChannelsFirst(conv) &&
		slices.Equal(conv.Ints("strides"), ones) && slices.Equal(conv.Ints("dilations"), ones)
}

// window returns how the one convolution must slide.
func (s *sandwich) window() (w kernels.Window, ok bool) {
	block, _ := tf.KnownInts(s.toBatch.In(1))
	again, _ := tf.KnownInts(s.toSpace.In(1))
	paddings, okPaddings := tf.KnownInts(s.toBatch.In(2))
	crops, okCrops := tf.KnownInts(s.toSpace.In(2))
	n, rank := len(block), s.toBatch.In(0).Type.Rank()
	if n == 0 || slices.Min(block) < 1 || !slices.Equal(block, again) || !okPaddings || !okCrops || len(paddings) != 2*n || len(crops) != 2*n {
		return w, false
	}
	// A bias along an axis that was cut into blocks does not fit that axis made whole.
	if s.bias != nil && (n >= rank-1 || tf.ChannelsFirst(s.bias)) {
		return w, false
	}
	zeros := make([]int, 2*rank)
	if s.pad != nil {
		if zeros, ok = tf.KnownInts(s.pad.In(1)); !ok || len(zeros) != 2*rank {
			return w, false
		}
	}
	w = kernels.Window{Strides: []int{1, 1}, Dilations: []int{1, 1}, Padding: make([][2]int, 2)}
	for i, size := range block {
		axis := i
		if i+1 >= s.added {
			axis++
		}
		if axis > 1 {
			return w, false
		}
		w.Dilations[axis] = size
		for side := range 2 {
			// Zeros put around the result are no convolution's, so they must all be cropped again.
			cropped := crops[2*i+side] - size*zeros[2*i+2+side]
			if cropped < 0 || cropped > paddings[2*i+side] {
				return w, false
			}
			w.Padding[axis][side], zeros[2*i+2+side] = paddings[2*i+side]-cropped, 0
		}
	}
	return w, slices.Max(zeros) == 0
}

func identifyDilatedConv(r *rewrite.Rewriter, op *ir.Op) bool {
	s, ok := findSandwich(op)
	if !ok {
		return false
	}
	w, ok := s.window()
	if !ok {
		return false
	}
	x, filter, result := s.toBatch.In(0), s.conv.In(1), op.Type()
	if s.expand != nil {
		x = r.NewWith(tf.ExpandDims, nil, s.expand.Attrs, x, s.expand.In(1))
		if result.Rank() == 3 {
			result = result.WithShape(slices.Insert(slices.Clone(result.Shape), s.added, 1)...)
		}
	}
	attrs := withPadding(s.conv.Attrs.With("dilations", perAxis(w.Dilations)), w, x.Type, filter.Type)
	y := r.NewWith(s.conv.Def, result, attrs, x, filter)
	if s.squeeze != nil {
		y = r.NewWith(tf.Squeeze, op.Type(), s.squeeze.Attrs, y)
	}
	if s.bias != nil {
		y = r.NewWith(tf.BiasAdd, op.Type(), s.bias.Attrs, y, s.bias.In(1))
	}
	return r.ReplaceWith(op, y)
}
