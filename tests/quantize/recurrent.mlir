// RUN: assay opt %s -tfl-prepare-quantize="quantize-signed=true post-training-quantize=true" -tfl-quantize | FileCheck %s
// RUN: assay opt %s -tfl-post-quantize | FileCheck %s --check-prefix=PRUNED

// The output shares its range with the state that it becomes; the cell's scale is a power of two.
// CHECK-LABEL: func @lstm
// CHECK: "tfl.unidirectional_sequence_lstm"
// CHECK-SAME: effective_hidden_scale_intermediate = tensor<0x!quant.uniform<i8:f32,
// CHECK-SAME: tensor<2x2x!quant.uniform<i8<-127:127>:f32, 0.003937007874015748>>
// CHECK-SAME: tensor<2x!quant.uniform<i32:f32,
// CHECK-SAME: tensor<1x2x[[H:!quant.uniform<i8[^>]*>]]>, tensor<1x2x!quant.uniform<i16:f32, 1.220703125E-4>>
// CHECK-SAME: -> tensor<1x3x2x[[H]]>
func.func @lstm(%input: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
  %x = "quantfork.stats"(%input) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %w = arith.constant dense<[[0.5, -0.25], [0.125, 0.375]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.125, -0.25]> : tensor<2xf32>
  %zero = arith.constant dense<0.0> : tensor<1x2xf32>
  %h = "quantfork.stats"(%zero) {layerStats = dense<[-1.0, 0.5]> : tensor<2xf32>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %c = "quantfork.stats"(%zero) {layerStats = dense<[-3.0, 3.0]> : tensor<2xf32>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %y = "tfl.unidirectional_sequence_lstm"(%x, %w, %w, %w, %w, %w, %w, %w, %w, %none, %none, %none, %b, %b, %b, %b, %none, %none, %h, %c, %none, %none, %none, %none) {
    cell_clip = 10.0 : f32, fused_activation_function = "TANH", proj_clip = 0.0 : f32, time_major = false,
    effective_hidden_scale_intermediate = tensor<0x!quant.calibrated<f32<-1.0:1.0>>>,
    input_to_input_intermediate = tensor<0xf32>,
    input_to_forget_intermediate = tensor<0xf32>,
    input_to_cell_intermediate = tensor<0xf32>,
    input_to_output_intermediate = tensor<0xf32>
  } : (tensor<1x3x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, none, none, none, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, none, none, tensor<1x2xf32>, tensor<1x2xf32>, none, none, none, none) -> tensor<1x3x2xf32>
  %out = "quantfork.stats"(%y) {layerStats = dense<[-0.5, 1.0]> : tensor<2xf32>} : (tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  return %out : tensor<1x3x2xf32>
}

// CHECK-LABEL: func @svdf
// CHECK: "tfl.svdf"
// CHECK-SAME: tensor<2x2x!quant.uniform<i8<-127:127>:f32, {{.*}}>>, tensor<2x2x!quant.uniform<i16<-512:512>:f32, 9.765625E-4>>
// CHECK-SAME: tensor<2x!quant.uniform<i32:f32, {{.*}}>>, tensor<1x4x!quant.uniform<i16<-32767:32767>:f32,
func.func @svdf(%input: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %x = "quantfork.stats"(%input) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %w = arith.constant dense<[[0.5, -0.25], [0.125, 0.375]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.125, -0.25]> : tensor<2xf32>
  %zero = arith.constant dense<0.0> : tensor<1x4xf32>
  %state = "quantfork.stats"(%zero) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %y = "tfl.svdf"(%x, %w, %w, %b, %state) {fused_activation_function = "RELU", rank = 1 : i32} : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x4xf32>) -> tensor<1x2xf32>
  %out = "quantfork.stats"(%y) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  return %out : tensor<1x2xf32>
}

// PRUNED-LABEL: func @unused
// PRUNED-NEXT: return %arg0
func.func @unused(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = arith.constant dense<0.5> : tensor<2x2xf32>
  %b = arith.constant dense<0.5> : tensor<2xf32>
  %state = arith.constant dense<0.0> : tensor<1x4xf32>
  %y = "tfl.svdf"(%x, %w, %w, %b, %state) {fused_activation_function = "RELU", rank = 1 : i32} : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x4xf32>) -> tensor<1x2xf32>
  return %x : tensor<1x2xf32>
}
