package versions

import (
	"fmt"
	"testing"

	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/tflmodel"
)

func TestEveryRuleParses(t *testing.T) {
	rules := 0
	for _, builtin := range tflmodel.BuiltinOperatorEnum.Values {
		rules += len(lookup(builtin.Name).rules)
	}
	if rules < 200 {
		t.Errorf("only %d rules were found", rules)
	}
}

func TestVersions(t *testing.T) {
	for _, c := range []struct{ code, tensors, want string }{
		{"ABS", "{}, {}, {}", "1 1.13.0"},
		{"ABS", "{type: INT32}, {}, {}", "5 2.12.0"},
		{"CONV_2D", "{}, {type: INT8, shape: [2], quantization: {scale: [1]}}, {}", "2 1.14.0"},
		{"CONV_2D", "{}, {type: INT8, shape: [2], quantization: {scale: [1, 1]}}, {}", "5 2.4.0"},
		{"CONV_2D", "{shape: [1, 1, 1, 4]}, {shape: [2, 1, 1, 2]}, {}", "6 2.9.0"},
	} {
		doc, err := flatbuf.ParseJSON(tflmodel.Schema, "", fmt.Appendf(nil,
			"{operator_codes: [{builtin_code: %s}], subgraphs: [{tensors: [%s], operators: [{inputs: [0, 1], outputs: [2]}]}]}", c.code, c.tensors))
		if err != nil {
			t.Fatal(err)
		}
		runtime, err := Assign(doc.Root)
		version := doc.Root.Get(tflmodel.ModelOperatorCodes).List()[0].Record().Int(tflmodel.OperatorCodeVersion)
		if got := fmt.Sprint(version, " ", runtime); err != nil || got != c.want {
			t.Errorf("%s of %s: got %s (%v), want %s", c.code, c.tensors, got, err, c.want)
		}
	}
}
