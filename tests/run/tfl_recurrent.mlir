// The expected results are those of TFLite 2.19's reference kernels.

!x = !quant.uniform<i8:f32, 0.05:-10>
!w = !quant.uniform<i8<-127:127>:f32, 0.01>
!s = !quant.uniform<i16:f32, 0.00048828125>
!b = !quant.uniform<i32:f32, 0.0005>
!h = !quant.uniform<i8:f32, 0.005:3>

// The input gate is coupled to the forget gate, and both memories start at zero.
// RUN: assay run %s --function lstm | FileCheck %s --check-prefix LSTM
// LSTM: out0: float32[1, 3, 2] = {{\[+}}0.1812{{[0-9]*}}, 0.0767{{[0-9]*}}], [-0.1758{{[0-9]*}}, 0.1763{{[0-9]*}}], [-0.0393{{[0-9]*}}, 0.0263{{[0-9]*}}]]]
func.func @lstm() -> tensor<1x3x2xf32> {
  %x = arith.constant dense<[[[1.0], [-2.0], [0.5]]]> : tensor<1x3x1xf32>
  %u = arith.constant dense<[[0.5], [-1.0]]> : tensor<2x1xf32>
  %v = arith.constant dense<[[1.25], [0.75]]> : tensor<2x1xf32>
  %r = arith.constant dense<[[0.25, -0.5], [1.0, 0.5]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.5, -0.25]> : tensor<2xf32>
  %h = arith.constant dense<[[0.0, 0.0]]> : tensor<1x2xf32>
  %c = arith.constant dense<[[0.0, 0.0]]> : tensor<1x2xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %y = "tfl.unidirectional_sequence_lstm"(%x, %none, %u, %v, %u, %none, %r, %r, %r, %none, %none, %none, %none, %b, %b, %b, %none, %none, %h, %c, %none, %none, %none, %none) {fused_activation_function = "TANH", cell_clip = 0.0 : f32, proj_clip = 0.0 : f32, time_major = false} : (tensor<1x3x1xf32>, none, tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>, none, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, none, none, none, none, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, none, none, tensor<1x2xf32>, tensor<1x2xf32>, none, none, none, none) -> tensor<1x3x2xf32>
  return %y : tensor<1x3x2xf32>
}

// RUN: assay run %s --function integer_lstm | FileCheck %s --check-prefix INTEGER-LSTM
// INTEGER-LSTM{LITERAL}: out0: int8[1, 3, 2] = [[[37, 19], [-30, 55], [3, 20]]]
func.func @integer_lstm() -> tensor<1x3x2x!h> {
  %x = "tfl.pseudo_qconst"() {qtype = tensor<1x3x1x!x>, value = dense<[[[20], [-40], [10]]]> : tensor<1x3x1xi8>} : () -> tensor<1x3x1x!x>
  %u = "tfl.pseudo_qconst"() {qtype = tensor<2x1x!w>, value = dense<[[50], [-100]]> : tensor<2x1xi8>} : () -> tensor<2x1x!w>
  %v = "tfl.pseudo_qconst"() {qtype = tensor<2x1x!w>, value = dense<[[125], [75]]> : tensor<2x1xi8>} : () -> tensor<2x1x!w>
  %r = "tfl.pseudo_qconst"() {qtype = tensor<2x2x!w>, value = dense<[[25, -50], [100, 50]]> : tensor<2x2xi8>} : () -> tensor<2x2x!w>
  %b = "tfl.pseudo_qconst"() {qtype = tensor<2x!b>, value = dense<[1000, -500]> : tensor<2xi32>} : () -> tensor<2x!b>
  %h = "tfl.pseudo_qconst"() {qtype = tensor<1x2x!h>, value = dense<[[0, 0]]> : tensor<1x2xi8>} : () -> tensor<1x2x!h>
  %c = "tfl.pseudo_qconst"() {qtype = tensor<1x2x!s>, value = dense<[[0, 0]]> : tensor<1x2xi16>} : () -> tensor<1x2x!s>
  %none = "tfl.no_value"() {value} : () -> none
  %y = "tfl.unidirectional_sequence_lstm"(%x, %none, %u, %v, %u, %none, %r, %r, %r, %none, %none, %none, %none, %b, %b, %b, %none, %none, %h, %c, %none, %none, %none, %none) {fused_activation_function = "TANH", cell_clip = 0.0 : f32, proj_clip = 0.0 : f32, time_major = false,
    input_to_input_intermediate = tensor<0x!s>,
    input_to_forget_intermediate = tensor<0x!s>,
    input_to_cell_intermediate = tensor<0x!s>,
    input_to_output_intermediate = tensor<0x!s>,
    effective_hidden_scale_intermediate = tensor<0x!h>} : (tensor<1x3x1x!x>, none, tensor<2x1x!w>, tensor<2x1x!w>, tensor<2x1x!w>, none, tensor<2x2x!w>, tensor<2x2x!w>, tensor<2x2x!w>, none, none, none, none, tensor<2x!b>, tensor<2x!b>, tensor<2x!b>, none, none, tensor<1x2x!h>, tensor<1x2x!s>, none, none, none, none) -> tensor<1x3x2x!h>
  return %y : tensor<1x3x2x!h>
}

// RUN: assay run %s --function svdf_and_rnn | FileCheck %s --check-prefix SVDF-AND-RNN
// SVDF-AND-RNN{LITERAL}: out0: float32[1, 2] = [[1.25, 0]]
// SVDF-AND-RNN-NEXT{LITERAL}: out1: float32[1, 2, 2] = [[[2.25, 0], [2.5, 0]]]
func.func @svdf_and_rnn() -> (tensor<1x2xf32>, tensor<1x2x2xf32>) {
  %x = arith.constant dense<[[1.0, 2.0]]> : tensor<1x2xf32>
  %steps = arith.constant dense<[[[1.0, 2.0], [0.5, -1.0]]]> : tensor<1x2x2xf32>
  %w = arith.constant dense<[[1.0, 0.5], [-1.0, 2.0]]> : tensor<2x2xf32>
  %bias = arith.constant dense<[0.25, -8.0]> : tensor<2xf32>
  %history = arith.constant dense<[[0.0, 0.0, 0.0, 0.0]]> : tensor<1x4xf32>
  %hidden = arith.constant dense<[[0.0, 0.0]]> : tensor<1x2xf32>
  %svdf = "tfl.svdf"(%x, %w, %w, %bias, %history) {rank = 1 : i32, fused_activation_function = "RELU"} : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x4xf32>) -> tensor<1x2xf32>
  %rnn = "tfl.unidirectional_sequence_rnn"(%steps, %w, %w, %bias, %hidden) {time_major = false, fused_activation_function = "RELU6"} : (tensor<1x2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> tensor<1x2x2xf32>
  return %svdf, %rnn : tensor<1x2xf32>, tensor<1x2x2xf32>
}
