// The expected results are those of TFLite 2.19's reference kernels.

!x = !quant.uniform<i8:f32, 0.05:-10>
!y = !quant.uniform<i8:f32, 0.11:7>
!w = !quant.uniform<i8<-127:127>:f32, 0.01>
!p = !quant.uniform<i8:f32, 0.00390625:-128>
!b = !quant.uniform<i32:f32, 0.0005>

// RUN: assay run %s --function elementwise | FileCheck %s --check-prefix ELEMENTWISE
// ELEMENTWISE{LITERAL}: out0: int8[1, 4] = [[46, 7, 14, 42]]
// ELEMENTWISE-NEXT{LITERAL}: out1: int8[1, 4] = [[-128, 8, 8, -128]]
// ELEMENTWISE-NEXT{LITERAL}: out2: int8[1, 4] = [[7, 7, 11, 69]]
// ELEMENTWISE-NEXT{LITERAL}: out3: int8[1, 4] = [[-127, -3, 40, 127]]
// ELEMENTWISE-NEXT{LITERAL}: out4: int8[1, 4] = [[-121, -96, -90, 51]]
// ELEMENTWISE-NEXT: out5: int8[1] = [11]
// ELEMENTWISE-NEXT{LITERAL}: out6: bool[1, 4] = [[true, false, false, false]]
func.func @elementwise() -> (tensor<1x4x!y>, tensor<1x4x!y>, tensor<1x4x!y>, tensor<1x4x!p>, tensor<1x4x!p>, tensor<1x!y>, tensor<1x4xi1>) {
  %a = "tfl.pseudo_qconst"() {qtype = tensor<1x4x!x>, value = dense<[[-128, -11, 3, 127]]> : tensor<1x4xi8>} : () -> tensor<1x4x!x>
  %b = "tfl.pseudo_qconst"() {qtype = tensor<1x4x!y>, value = dense<[[100, -3, 8, -20]]> : tensor<1x4xi8>} : () -> tensor<1x4x!y>
  %axis = arith.constant dense<[1]> : tensor<1xi32>
  %sum = "tfl.add"(%a, %b) {fused_activation_function = "RELU"} : (tensor<1x4x!x>, tensor<1x4x!y>) -> tensor<1x4x!y>
  %product = "tfl.mul"(%a, %b) {fused_activation_function = "NONE"} : (tensor<1x4x!x>, tensor<1x4x!y>) -> tensor<1x4x!y>
  %swish = "tfl.hard_swish"(%a) : (tensor<1x4x!x>) -> tensor<1x4x!y>
  %logistic = "tfl.logistic"(%a) : (tensor<1x4x!x>) -> tensor<1x4x!p>
  %softmax = "tfl.softmax"(%a) {beta = 0.25 : f32} : (tensor<1x4x!x>) -> tensor<1x4x!p>
  %mean = "tfl.mean"(%a, %axis) {keep_dims = false} : (tensor<1x4x!x>, tensor<1xi32>) -> tensor<1x!y>
  %less = "tfl.less"(%a, %b) : (tensor<1x4x!x>, tensor<1x4x!y>) -> tensor<1x4xi1>
  return %sum, %product, %swish, %logistic, %softmax, %mean, %less : tensor<1x4x!y>, tensor<1x4x!y>, tensor<1x4x!y>, tensor<1x4x!p>, tensor<1x4x!p>, tensor<1x!y>, tensor<1x4xi1>
}

// The second layer quantizes its float input as it runs.
// RUN: assay run %s --function layers | FileCheck %s --check-prefix LAYERS
// LAYERS{LITERAL}: out0: int8[1, 2] = [[-42, 63]]
// LAYERS-NEXT: out1: float32[1, 2] = {{\[+}}-0.7639{{[0-9]*}}, 1.7949{{[0-9]*}}]]
func.func @layers() -> (tensor<1x2x!y>, tensor<1x2xf32>) {
  %x = "tfl.pseudo_qconst"() {qtype = tensor<1x3x!x>, value = dense<[[-128, 40, 127]]> : tensor<1x3xi8>} : () -> tensor<1x3x!x>
  %real = arith.constant dense<[[-1.0, 0.25, 2.0]]> : tensor<1x3xf32>
  %w = "tfl.pseudo_qconst"() {qtype = tensor<2x3x!w>, value = dense<[[50, -127, 3], [1, 2, 90]]> : tensor<2x3xi8>} : () -> tensor<2x3x!w>
  %bias = "tfl.pseudo_qconst"() {qtype = tensor<2x!b>, value = dense<[1000, -77]> : tensor<2xi32>} : () -> tensor<2x!b>
  %y = "tfl.fully_connected"(%x, %w, %bias) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x3x!x>, tensor<2x3x!w>, tensor<2x!b>) -> tensor<1x2x!y>
  %none = "tfl.no_value"() {value} : () -> none
  %hybrid = "tfl.fully_connected"(%real, %w, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x3xf32>, tensor<2x3x!w>, none) -> tensor<1x2xf32>
  return %y, %hybrid : tensor<1x2x!y>, tensor<1x2xf32>
}

// Halves round away from zero.
// RUN: assay run %s --function halves | FileCheck %s --check-prefix HALVES
// HALVES: out0: int8[3] = [-11, -9, 127]
// HALVES-NEXT: out1: int8[3] = [6, 8, 70]
func.func @halves() -> (tensor<3x!x>, tensor<3x!y>) {
  %x = arith.constant dense<[-0.025, 0.025, 100.0]> : tensor<3xf32>
  %q = "tfl.quantize"(%x) {qtype = tensor<3x!x>} : (tensor<3xf32>) -> tensor<3x!x>
  %again = "tfl.quantize"(%q) {qtype = tensor<3x!y>} : (tensor<3x!x>) -> tensor<3x!y>
  return %q, %again : tensor<3x!x>, tensor<3x!y>
}
