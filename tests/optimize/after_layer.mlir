// RUN: assay opt %s -tfl-optimize | FileCheck %s --implicit-check-not=tfl.
//
// Arithmetic with a constant moves into the layer before it.

// CHECK-LABEL: func @add_into_transpose_conv(
// CHECK: dense<[1.500000e+00, 6.000000e+00]>
// CHECK: tfl.transpose_conv{{.*}}"RELU"
func.func @add_into_transpose_conv(%x: tensor<1x2x2x1xf32>) -> tensor<1x4x4x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0], [1.5]], [[-0.5], [-2.5]]], [[[1.0], [-1.0]], [[2.5], [0.5]]]]> : tensor<2x2x2x1xf32>
  %c1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %c2 = arith.constant dense<[1, 4, 4, 2]> : tensor<4xi32>
  %0 = "tfl.transpose_conv"(%c2, %c0, %x, %c1) {fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<4xi32>, tensor<2x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  %c3 = arith.constant dense<[0.5, 4.0]> : tensor<2xf32>
  %1 = "tfl.add"(%0, %c3) {fused_activation_function = "RELU"} : (tensor<1x4x4x2xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  return %1 : tensor<1x4x4x2xf32>
}

// CHECK-LABEL: func @sub_into_transpose_conv(
// CHECK: dense<[-5.000000e-01, -4.000000e+00]>
// CHECK: tfl.transpose_conv
func.func @sub_into_transpose_conv(%x: tensor<1x2x2x1xf32>) -> tensor<1x4x4x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0], [1.5]], [[-0.5], [-2.5]]], [[[1.0], [-1.0]], [[2.5], [0.5]]]]> : tensor<2x2x2x1xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %c2 = arith.constant dense<[1, 4, 4, 2]> : tensor<4xi32>
  %0 = "tfl.transpose_conv"(%c2, %c0, %x, %none) {fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<4xi32>, tensor<2x2x2x1xf32>, tensor<1x2x2x1xf32>, none) -> tensor<1x4x4x2xf32>
  %c3 = arith.constant dense<[0.5, 4.0]> : tensor<2xf32>
  %1 = "tfl.sub"(%0, %c3) {fused_activation_function = "NONE"} : (tensor<1x4x4x2xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  return %1 : tensor<1x4x4x2xf32>
}

// CHECK-LABEL: func @mul_into_transpose_conv(
// CHECK: dense<[5.000000e-01, 8.000000e+00]>
// CHECK: tfl.transpose_conv
func.func @mul_into_transpose_conv(%x: tensor<1x2x2x1xf32>) -> tensor<1x4x4x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0], [1.5]], [[-0.5], [-2.5]]], [[[1.0], [-1.0]], [[2.5], [0.5]]]]> : tensor<2x2x2x1xf32>
  %c1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %c2 = arith.constant dense<[1, 4, 4, 2]> : tensor<4xi32>
  %0 = "tfl.transpose_conv"(%c2, %c0, %x, %c1) {fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<4xi32>, tensor<2x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  %c3 = arith.constant dense<[0.5, 4.0]> : tensor<2xf32>
  %1 = "tfl.mul"(%0, %c3) {fused_activation_function = "NONE"} : (tensor<1x4x4x2xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  return %1 : tensor<1x4x4x2xf32>
}

// CHECK-LABEL: func @after_activation(
// CHECK: tfl.transpose_conv
// CHECK: tfl.add
func.func @after_activation(%x: tensor<1x2x2x1xf32>) -> tensor<1x4x4x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0], [1.5]], [[-0.5], [-2.5]]], [[[1.0], [-1.0]], [[2.5], [0.5]]]]> : tensor<2x2x2x1xf32>
  %c1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %c2 = arith.constant dense<[1, 4, 4, 2]> : tensor<4xi32>
  %0 = "tfl.transpose_conv"(%c2, %c0, %x, %c1) {fused_activation_function = "RELU", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<4xi32>, tensor<2x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  %c3 = arith.constant dense<[0.5, 4.0]> : tensor<2xf32>
  %1 = "tfl.add"(%0, %c3) {fused_activation_function = "NONE"} : (tensor<1x4x4x2xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  return %1 : tensor<1x4x4x2xf32>
}

// CHECK-LABEL: func @batch_norm(
// CHECK: dense<[3.500000e+00, -3.500000e+00]>
// CHECK: tfl.conv_2d
func.func @batch_norm(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %c0, %c1) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c2 = arith.constant dense<[[[[3.0, -2.0]]]]> : tensor<1x1x1x2xf32>
  %1 = "tfl.mul"(%0, %c2) {fused_activation_function = "NONE"} : (tensor<1x2x2x2xf32>, tensor<1x1x1x2xf32>) -> tensor<1x2x2x2xf32>
  %c3 = arith.constant dense<0.5> : tensor<f32>
  %2 = "tfl.add"(%1, %c3) {fused_activation_function = "NONE"} : (tensor<1x2x2x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
  return %2 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @div_into_depthwise(
// CHECK: dense<[2.500000e-01, -1.000000e+00]>
// CHECK: tfl.depthwise_conv_2d
func.func @div_into_depthwise(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]]]> : tensor<1x2x2x2xf32>
  %c1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.depthwise_conv_2d"(%x, %c0, %c1) {depth_multiplier = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c2 = arith.constant dense<[4.0, -2.0]> : tensor<2xf32>
  %1 = "tfl.div"(%0, %c2) {fused_activation_function = "NONE"} : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// numerics: skip -- every input overflows
// CHECK-LABEL: func @div_by_zero(
// CHECK: tfl.conv_2d
// CHECK: tfl.div
func.func @div_by_zero(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %c0, %c1) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c2 = arith.constant dense<[4.0, 0.0]> : tensor<2xf32>
  %1 = "tfl.div"(%0, %c2) {fused_activation_function = "NONE"} : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @subtracted_from_constant(
// CHECK: tfl.conv_2d
// CHECK: tfl.sub
func.func @subtracted_from_constant(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %c0, %c1) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c2 = arith.constant dense<[0.5, 4.0]> : tensor<2xf32>
  %1 = "tfl.sub"(%c2, %0) {fused_activation_function = "NONE"} : (tensor<2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// There are as many addends as channels, but on another axis.
// CHECK-LABEL: func @along_width(
// CHECK: tfl.conv_2d
// CHECK: tfl.add
func.func @along_width(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %c0, %c1) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c2 = arith.constant dense<[[0.5], [4.0]]> : tensor<2x1xf32>
  %1 = "tfl.add"(%0, %c2) {fused_activation_function = "NONE"} : (tensor<1x2x2x2xf32>, tensor<2x1xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @more_channels(
// CHECK: tfl.conv_2d
// CHECK: tfl.mul
func.func @more_channels(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]]]> : tensor<1x2x2x2xf32>
  %c1 = arith.constant dense<[1.0]> : tensor<1xf32>
  %0 = "tfl.conv_2d"(%x, %c0, %c1) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<1x2x2x2xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %c2 = arith.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %1 = "tfl.mul"(%0, %c2) {fused_activation_function = "NONE"} : (tensor<1x2x2x1xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @shared(
// CHECK: tfl.conv_2d
// CHECK: tfl.add
func.func @shared(%x: tensor<1x3x3x2xf32>) -> (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) {
  %c0 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %c0, %c1) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c2 = arith.constant dense<0.5> : tensor<f32>
  %1 = "tfl.add"(%0, %c2) {fused_activation_function = "NONE"} : (tensor<1x2x2x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
  return %1, %0 : tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @bias_that_widens(
// CHECK: tfl.fully_connected{{.*}}-> tensor<1x2xf32>
// CHECK: tfl.reshape
func.func @bias_that_widens(%x: tensor<1x3xf32>) -> tensor<1x1x2xf32> {
  %c0 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %c0, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x3xf32>, tensor<2x3xf32>, none) -> tensor<1x2xf32>
  %c2 = arith.constant dense<[[[0.5, -0.5]]]> : tensor<1x1x2xf32>
  %1 = "tfl.add"(%0, %c2) {fused_activation_function = "NONE"} : (tensor<1x2xf32>, tensor<1x1x2xf32>) -> tensor<1x1x2xf32>
  return %1 : tensor<1x1x2xf32>
}

// CHECK-LABEL: func @mul_into_fake_quantized(
// CHECK: tfl.quantize{{.*}}{1.000000e+00,7.500000e-01}
// CHECK: tfl.dequantize
// CHECK: tfl.conv_2d
func.func @mul_into_fake_quantized(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %0 = "tfl.quantize"(%c0) {qtype = tensor<2x2x2x2x!quant.uniform<i8:f32:0, {0.5,0.25}>>} : (tensor<2x2x2x2xf32>) -> tensor<2x2x2x2x!quant.uniform<i8:f32:0, {0.5,0.25}>>
  %1 = "tfl.dequantize"(%0) : (tensor<2x2x2x2x!quant.uniform<i8:f32:0, {0.5,0.25}>>) -> tensor<2x2x2x2xf32>
  %c1 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %2 = "tfl.conv_2d"(%x, %1, %c1) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c2 = arith.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %3 = "tfl.mul"(%2, %c2) {fused_activation_function = "NONE"} : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %3 : tensor<1x2x2x2xf32>
}

// A scale cannot be negative.
// CHECK-LABEL: func @negative_into_fake_quantized(
// CHECK: tfl.quantize
// CHECK: tfl.dequantize
// CHECK: tfl.conv_2d
// CHECK: tfl.mul
func.func @negative_into_fake_quantized(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %0 = "tfl.quantize"(%c0) {qtype = tensor<2x2x2x2x!quant.uniform<i8:f32, 0.5>>} : (tensor<2x2x2x2xf32>) -> tensor<2x2x2x2x!quant.uniform<i8:f32, 0.5>>
  %1 = "tfl.dequantize"(%0) : (tensor<2x2x2x2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x2x2x2xf32>
  %c1 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %2 = "tfl.conv_2d"(%x, %1, %c1) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c2 = arith.constant dense<-2.0> : tensor<f32>
  %3 = "tfl.mul"(%2, %c2) {fused_activation_function = "NONE"} : (tensor<1x2x2x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
  return %3 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @vector_into_one_scale(
// CHECK: tfl.quantize
// CHECK: tfl.dequantize
// CHECK: tfl.conv_2d
// CHECK: tfl.mul
func.func @vector_into_one_scale(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %0 = "tfl.quantize"(%c0) {qtype = tensor<2x2x2x2x!quant.uniform<i8:f32, 0.5>>} : (tensor<2x2x2x2xf32>) -> tensor<2x2x2x2x!quant.uniform<i8:f32, 0.5>>
  %1 = "tfl.dequantize"(%0) : (tensor<2x2x2x2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x2x2x2xf32>
  %c1 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %2 = "tfl.conv_2d"(%x, %1, %c1) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c2 = arith.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %3 = "tfl.mul"(%2, %c2) {fused_activation_function = "NONE"} : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %3 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @fake_quantized_bias(
// CHECK: tfl.quantize
// CHECK: tfl.dequantize
// CHECK: tfl.fully_connected
func.func @fake_quantized_bias(%x: tensor<1x3xf32>) -> tensor<1x2xf32> {
  %c0 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %c0, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x3xf32>, tensor<2x3xf32>, none) -> tensor<1x2xf32>
  %c2 = arith.constant dense<[0.7, 100.0]> : tensor<2xf32>
  %1 = "tfl.quantize"(%c2) {qtype = tensor<2x!quant.uniform<i8:f32, 0.5>>} : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  %2 = "tfl.dequantize"(%1) : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2xf32>
  %3 = "tfl.add"(%0, %2) {fused_activation_function = "NONE"} : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %3 : tensor<1x2xf32>
}

// CHECK-LABEL: func @channels_first(
// CHECK: tfl.conv_2d
// CHECK: tfl.transpose
func.func @channels_first(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %c0, %c1) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c2 = arith.constant dense<[0, 3, 1, 2]> : tensor<4xi32>
  %1 = "tfl.transpose"(%0, %c2) : (tensor<1x2x2x2xf32>, tensor<4xi32>) -> tensor<1x2x2x2xf32>
  %c3 = arith.constant dense<[[[[0.5]], [[4.0]]]]> : tensor<1x2x1x1xf32>
  %2 = "tfl.add"(%1, %c3) {fused_activation_function = "NONE"} : (tensor<1x2x2x2xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x2x2xf32>
  return %2 : tensor<1x2x2x2xf32>
}
