// DEFINE: %{int8} = assay opt %s -tfl-prepare-quantize-dynamic-range="min-elements-for-weights=4"
// RUN: %{int8} -tfl-quantize="enable-dynamic-range-quantization" | FileCheck %s --check-prefixes=CHECK,HYBRID
// RUN: %{int8} -tfl-quantize="enable-dynamic-range-quantization enable-weight-only-quantization" | FileCheck %s --check-prefixes=CHECK,STORED
// RUN: %{int8} -tfl-quantize="enable-dynamic-range-quantization" -tfl-decompose-hybrid-quantization | FileCheck %s --check-prefixes=CHECK,STORED
// RUN: assay opt %s -tfl-prepare-quantize-dynamic-range="enable-float16-quantization" | FileCheck %s --check-prefixes=CHECK,HALF

// CHECK-LABEL: func @dense
// HYBRID{LITERAL}: value = dense<[[127, -64], [42, 127]]>
// HYBRID: "tfl.fully_connected"(%arg0, {{.*}}asymmetric_quantize_inputs = true{{.*}} : (tensor<1x2xf32>, tensor<2x2x!quant.uniform<i8<-127:127>:f32:0,
// STORED: %[[Q:.*]] = "tfl.pseudo_qconst"
// STORED: %[[W:.*]] = "tfl.dequantize"(%[[Q]])
// STORED: "tfl.fully_connected"(%arg0, %[[W]],
// HALF-COUNT-2: "tfl.dequantize"{{.*}}xf16>) ->
// HALF-NEXT: "tfl.fully_connected"(%arg0,
func.func @dense(%input: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %x = "quantfork.stats"(%input) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %w = arith.constant dense<[[0.5, -0.25], [0.125, 0.375]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.125, -0.25]> : tensor<2xf32>
  %y = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}

// CHECK-LABEL: func @embedding
// HYBRID: %[[Q:.*]] = "tfl.pseudo_qconst"
// HYBRID-NEXT: "tfl.embedding_lookup"(%arg0, %[[Q]])
func.func @embedding(%ids: tensor<3xi32>) -> tensor<3x2xf32> {
  %table = arith.constant dense<[[0.5, -0.25], [0.125, 0.375]]> : tensor<2x2xf32>
  %y = "tfl.embedding_lookup"(%ids, %table) : (tensor<3xi32>, tensor<2x2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// A state starts at zero, whatever its constant holds.
// CHECK-LABEL: func @state
// HALF-NOT: dense<1.000000e+00>
// HALF: "tfl.unidirectional_sequence_lstm"
func.func @state(%x: tensor<1x3x2xf32>) -> tensor<1x3x2xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %w = arith.constant dense<[[0.5, -0.25], [0.125, 0.375]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.125, -0.25]> : tensor<2xf32>
  %h = arith.constant dense<0.0> : tensor<1x2xf32>
  %c = arith.constant dense<1.0> : tensor<1x2xf32>
  %y = "tfl.unidirectional_sequence_lstm"(%x, %w, %w, %w, %w, %w, %w, %w, %w, %none, %none, %none, %b, %b, %b, %b, %none, %none, %h, %c, %none, %none, %none, %none) {
    cell_clip = 10.0 : f32, fused_activation_function = "TANH", proj_clip = 0.0 : f32, time_major = false
  } : (tensor<1x3x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, none, none, none, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, none, none, tensor<1x2xf32>, tensor<1x2xf32>, none, none, none, none) -> tensor<1x3x2xf32>
  return %y : tensor<1x3x2xf32>
}
