package legalize

import (
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
)

// TensorFlow 1's op hints left these ops in graphs. TensorFlow does not declare
// them, so each conversion is named for its op.
var recurrent = []conversion{
	{name: "tf.UnidirectionalSequenceLstm", build: hintedLSTM},
	{name: "tf.UnidirectionalSequenceRnn", build: hintedRNN},
}

// hinted makes the op, whose one result is the hint's last; the others must be unused.
// The hint lists which of its operands count, by their positions in the tfl op.
func (b builder) hinted(op *ir.Op, def *ir.OpDef, attrs ir.Dict) []*ir.Value {
	results, given := op.Outs(), op.Ints("_tflite_input_indices")
	last := len(results) - 1
	for _, v := range results[:last] {
		if !v.Unused() {
			return nil
		}
	}
	if len(given) == 0 {
		return nil
	}
	operands := make([]*ir.Value, len(def.In))
	for _, i := range given {
		operands[i] = op.In(i)
	}
	var none *ir.Value
	for i, v := range operands {
		if v == nil && none == nil {
			none = b.none()
		}
		if v == nil {
			operands[i] = none
		}
	}
	attrs = attrs.With(tfl.ActivationAttr, ir.StringAttr("TANH")).With("time_major", ir.BoolAttr(true))
	y := b.NewWith(def, results[last].Type, attrs, operands...)
	for i := range results {
		results[i] = y
	}
	return results
}

func hintedLSTM(b builder, op *ir.Op) []*ir.Value {
	noClip := ir.F32Attr(0)
	return b.hinted(op, tfl.UnidirectionalSequenceLSTM, ir.NewDict(ir.Named("cell_clip", noClip), ir.Named("proj_clip", noClip)))
}

func hintedRNN(b builder, op *ir.Op) []*ir.Value {
	return b.hinted(op, tfl.UnidirectionalSequenceRNN, nil)
}
