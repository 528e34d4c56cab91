// RUN: assay opt %s -tfl-legalize-tf -tfl-split-merged-operands | FileCheck %s

!sequence = tensor<3x1x2xf32>
!matrix = tensor<2x2xf32>
!bias = tensor<2xf32>
!state = tensor<1x2xf32>

// The operands that the hint does not list are left out, and the two states get a constant each.
// CHECK-LABEL: func @lstm(
// CHECK: %[[OUTPUT:.*]] = arith.constant
// CHECK: %[[NONE:.*]] = "tfl.no_value"
// CHECK: %[[CELL:.*]] = arith.constant
// CHECK: "tfl.unidirectional_sequence_lstm"
// CHECK-SAME: %arg1, %[[NONE]], %[[NONE]], %[[NONE]], %arg2
// CHECK-SAME: %[[OUTPUT]], %[[CELL]], %[[NONE]]
func.func @lstm(%x: !sequence, %w: !matrix, %b: !bias) -> !sequence {
  %s = arith.constant dense<0.0> : !state
  %0:3 = "tf.UnidirectionalSequenceLstm"(%x, %w, %w, %w, %w, %w, %w, %w, %w, %b, %b, %b, %b, %b, %b, %b, %b, %b, %s, %s)
      {_tflite_input_indices = [0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 13, 14, 15, 18, 19]}
      : (!sequence, !matrix, !matrix, !matrix, !matrix, !matrix, !matrix, !matrix, !matrix,
         !bias, !bias, !bias, !bias, !bias, !bias, !bias, !bias, !bias, !state, !state) -> (!state, !state, !sequence)
  return %0#2 : !sequence
}

// CHECK-LABEL: func @rnn(
// CHECK: "tfl.unidirectional_sequence_rnn"(%arg0, %arg1, %arg1, %arg2, %cst)
func.func @rnn(%x: !sequence, %w: !matrix, %b: !bias) -> !sequence {
  %s = arith.constant dense<0.0> : !state
  %0:2 = "tf.UnidirectionalSequenceRnn"(%x, %w, %w, %b, %s) {_tflite_input_indices = [0, 1, 2, 3, 4]}
      : (!sequence, !matrix, !matrix, !bias, !state) -> (!state, !sequence)
  return %0#1 : !sequence
}

// The tfl op has no result for the state.
// CHECK-LABEL: func @rnn_whose_state_is_used(
// CHECK: "tf.UnidirectionalSequenceRnn"
func.func @rnn_whose_state_is_used(%x: !sequence, %w: !matrix, %b: !bias) -> !state {
  %s = arith.constant dense<0.0> : !state
  %0:2 = "tf.UnidirectionalSequenceRnn"(%x, %w, %w, %b, %s) {_tflite_input_indices = [0, 1, 2, 3, 4]}
      : (!sequence, !matrix, !matrix, !bias, !state) -> (!state, !sequence)
  return %0#0 : !state
}
