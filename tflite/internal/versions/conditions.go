package versions

import (
	"slices"
	"strings"

	"github.com/assay/assay/flatbuf"
	tfl "github.com/assay/assay/tflmodel"
)

// missing stands for a tensor that is left out, and has no fields.
var missing tfl.Tensor

func at(tensors []*tfl.Tensor, i int) *tfl.Tensor {
	if i < len(tensors) && tensors[i] != nil {
		return tensors[i]
	}
	return &missing
}

func dim(t *tfl.Tensor, axis int) int {
	if shape := t.Shape(); 0 <= axis && axis < len(shape) {
		return int(shape[axis])
	}
	return -1
}

func scales(t *tfl.Tensor) []float32 {
	return flatbuf.Vector[float32](t.Get(tfl.TensorQuantization).Record().Get(tfl.QuantizationParametersScale))
}

func option(op *tfl.Op, name string) int64 {
	if options := tfl.Options(op.Record); options != nil {
		return options.Int(options.Object.FieldID(name))
	}
	return 0
}

// parseCondition reads a word of the table, whose head explains them.
func parseCondition(word string) condition {
	if rest, ok := strings.CutPrefix(word, "!"); ok {
		holds := parseCondition(rest)
		return func(op *tfl.Op) bool { return !holds(op) }
	}
	if name, ok := strings.CutPrefix(word, "opt."); ok {
		return func(op *tfl.Op) bool { return option(op, name) != 0 }
	}
	split := strings.IndexAny(word, "=>")
	if split < 0 {
		return namedCondition(word)
	}
	subject := strings.TrimRight(word[:split], "0123456789")
	index, value := number(word[len(subject):split]), strings.TrimLeft(word[split:], "=>")
	n := number(value)
	switch {
	case subject == "inputs":
		return func(op *tfl.Op) bool { return len(op.Inputs) == n }
	case subject == "rank" && word[split] == '>':
		return func(op *tfl.Op) bool { return len(at(op.Inputs, index).Shape()) > n }
	case subject == "rank":
		return func(op *tfl.Op) bool { return len(at(op.Inputs, index).Shape()) == n }
	case value == "ABSENT":
		return func(op *tfl.Op) bool { return at(op.Inputs, index) == &missing }
	}
	var types uint64
	for name := range strings.SplitSeq(value, "|") {
		types |= 1 << tfl.TensorTypeEnum.ByName(name).Value
	}
	return func(op *tfl.Op) bool {
		t := at(op.Inputs, index)
		if subject == "out" {
			t = at(op.Outputs, index)
		}
		return t != &missing && types>>t.Int(tfl.TensorType)&1 != 0
	}
}

func namedCondition(name string) condition {
	switch name {
	case "per_channel":
		return perChannel
	case "grouped":
		return func(op *tfl.Op) bool {
			return len(at(op.Inputs, 0).Shape()) > 0 && dim(at(op.Inputs, 0), 3) != dim(at(op.Inputs, 1), 3)
		}
	case "dilated":
		return func(op *tfl.Op) bool {
			return option(op, "dilation_w_factor") != 1 || option(op, "dilation_h_factor") != 1
		}
	case "sparse_weights":
		return func(op *tfl.Op) bool { return at(op.Inputs, 1).Get(tfl.TensorSparsity).Present() }
	case "has_quantization":
		return func(op *tfl.Op) bool { return at(op.Inputs, 0).Get(tfl.TensorQuantization).Present() }
	case "rescale_at_least_one":
		return func(op *tfl.Op) bool {
			a, b, out := scales(at(op.Inputs, 0)), scales(at(op.Inputs, 1)), scales(at(op.Outputs, 0))
			return len(a) > 0 && len(b) > 0 && len(out) > 0 && out[0] != 0 && a[0]*b[0]/out[0] >= 1
		}
	case "broadcast_above_4d":
		return func(op *tfl.Op) bool {
			return !slices.Equal(at(op.Inputs, 0).Shape(), at(op.Inputs, 1).Shape()) &&
				slices.ContainsFunc(op.Inputs, func(t *tfl.Tensor) bool { return t != nil && len(t.Shape()) > 4 })
		}
	}
	panic("versions.txt has the unknown condition " + name)
}

func perChannel(op *tfl.Op) bool {
	t, axis, least := at(op.Inputs, 1), 0, 1
	switch code := tfl.BuiltinCode(op.Code); code {
	case tfl.OpDepthwiseConv2d:
		axis = 3
	case tfl.OpEmbeddingLookup:
		least = 2
	case tfl.OpDequantize, tfl.OpQuantize:
		if t = at(op.Inputs, 0); code == tfl.OpQuantize {
			t = at(op.Outputs, 0)
		}
		axis, least = int(t.Get(tfl.TensorQuantization).Record().Int(tfl.QuantizationParametersQuantizedDimension)), 2
	}
	n := len(scales(t))
	return n >= least && n == dim(t, axis)
}
