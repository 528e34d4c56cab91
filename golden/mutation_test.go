package golden_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay/golden"
)

// everything uses each part of the format. No two tensors, buffers or subgraphs are alike.
const everything = `{"$schema": "assay-flatbuffer/1", version: 3, description: "d0",
	operator_codes: [{builtin_code: 0, version: 2}, {builtin_code: 32, custom_code: "c0"}, {builtin_code: 119}, {builtin_code: 209}, {builtin_code: 150, version: 1}],
	subgraphs: [{name: "s0", debug_metadata_index: 0, inputs: [0], outputs: [4, 2],
		tensors: [
			{name: "a0", shape: [1, 2], shape_signature: [-1, 2], has_rank: 0, type: 0, quantization: {min: [0], max: [1]}},
			{name: "b0", shape: [2], type: 9, buffer: 1, quantization: {scale: [1, 2], zero_point: [0, 3], quantized_dimension: 0}},
			{name: "c0", is_variable: 0, variant_tensors: [{shape: [2], type: 2}]},
			{name: "d0", buffer: 2, sparsity: {traversal_order: [0], dim_metadata: [{dense_size: 1, array_indices_type: UintEightVector, array_indices: {values: [0]}}]}},
			{name: "e0", quantization: {details_type: BlockwiseQuantization, details: {scales: 5, zero_points: 1, block_size: 32}}},
			{name: "f0", buffer: 3}, {name: "g0", external_buffer: 7}, {name: "h0"}],
		operators: [
			{opcode_index: 0, inputs: [0, 1], outputs: [2], intermediates: [6], builtin_options_type: AddOptions, builtin_options: {fused_activation_function: 0}},
			{opcode_index: 1, inputs: [2, -1, 3], outputs: [4], custom_options: [1], mutating_variable_inputs: [0], debug_metadata_index: 1},
			{opcode_index: 2, builtin_options_type: WhileOptions, builtin_options: {cond_subgraph_index: 1, body_subgraph_index: 2}},
			{opcode_index: 3, inputs: [0], builtin_options_Two_type: StablehloCaseOptions, builtin_options_Two: {branch_subgraph_indices: [1, 2]}}]},
		{name: "t0", tensors: [{shape: [1]}, {shape: [2]}], inputs: [0, 1], outputs: [0]}, {name: "u0"}],
	buffers: [{}, {data: [1, 2]}, {data: [3, 0, 0, 0, 9]}, {data: [4]}, {data: [65]}, {data: [6]}, {data: [7]}],
	metadata: [{name: "m0", buffer: 4}], metadata_buffer: [5],
	signature_defs: [{signature_key: "k0", subgraph_index: 0, inputs: [{name: "i0", tensor_index: 0}], outputs: [{name: "o0", tensor_index: 4}]}],
	external_buffer_groups: [{name: "w0"}], external_buffers: [{id: 7, group: 0, offset: 1, length: 2, packing: "p0"}]}`

// TestNoChangeGoesUnseen adds one to each number and name in turn.
func TestNoChangeGoesUnseen(t *testing.T) {
	file := func(text string) golden.File {
		return golden.File{Name: "m.json", Data: []byte(strings.NewReplacer("Eight", "8", "Two", "2").Replace(text))}
	}
	seen := 0
	for _, at := range regexp.MustCompile(`-?\d+`).FindAllStringIndex(everything, -1)[1:] {
		changed := everything[:at[0]] + strconv.Itoa(must(strconv.Atoi(everything[at[0]:at[1]]))+1) + everything[at[1]:]
		for _, pair := range [][2]string{{changed, everything}, {everything, changed}} {
			report, err := golden.Compare(file(pair[0]), file(pair[1]), golden.Options{})
			if err == nil && report.Equal() {
				t.Errorf("no difference after changing the end of %q", everything[at[0]-40:at[1]])
			} else if err == nil {
				seen++
			}
		}
	}
	if seen < 200 {
		t.Errorf("only %d changes were compared", seen)
	}
}
