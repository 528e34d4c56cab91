// RUN: assay opt %s -tfl-optimize | FileCheck %s --implicit-check-not=tfl.
//
// Arithmetic and padding move into the layer after them.

// CHECK-LABEL: func @shift(
// CHECK: tfl.conv_2d"(%arg0
func.func @shift(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<0.5> : tensor<f32>
  %0 = "tfl.sub"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<1x3x3x2xf32>, tensor<f32>) -> tensor<1x3x3x2xf32>
  %c1 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c2 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %1 = "tfl.conv_2d"(%0, %c1, %c2) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// The padding would not be shifted.
// CHECK-LABEL: func @shift_before_padding(
// CHECK: tfl.add
// CHECK: tfl.conv_2d
func.func @shift_before_padding(%x: tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32> {
  %c0 = arith.constant dense<0.5> : tensor<f32>
  %0 = "tfl.add"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<1x3x3x2xf32>, tensor<f32>) -> tensor<1x3x3x2xf32>
  %c1 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c2 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %1 = "tfl.conv_2d"(%0, %c1, %c2) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  return %1 : tensor<1x3x3x2xf32>
}

// CHECK-LABEL: func @scale_before_padding(
// CHECK: tfl.conv_2d"(%arg0
func.func @scale_before_padding(%x: tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32> {
  %c0 = arith.constant dense<0.5> : tensor<f32>
  %0 = "tfl.mul"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<1x3x3x2xf32>, tensor<f32>) -> tensor<1x3x3x2xf32>
  %c1 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c2 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %1 = "tfl.conv_2d"(%0, %c1, %c2) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  return %1 : tensor<1x3x3x2xf32>
}

// CHECK-LABEL: func @activated_shift(
// CHECK: tfl.add
// CHECK: tfl.conv_2d
func.func @activated_shift(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<0.5> : tensor<f32>
  %0 = "tfl.add"(%x, %c0) {fused_activation_function = "RELU"} : (tensor<1x3x3x2xf32>, tensor<f32>) -> tensor<1x3x3x2xf32>
  %c1 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c2 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %1 = "tfl.conv_2d"(%0, %c1, %c2) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @shift_into_depthwise(
// CHECK: tfl.depthwise_conv_2d"(%arg0
func.func @shift_into_depthwise(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<0.5> : tensor<f32>
  %0 = "tfl.add"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<1x3x3x2xf32>, tensor<f32>) -> tensor<1x3x3x2xf32>
  %c1 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]]]> : tensor<1x2x2x2xf32>
  %c2 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %1 = "tfl.depthwise_conv_2d"(%0, %c1, %c2) {depth_multiplier = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// The weights stand for 0.5 and 63.5.
// CHECK-LABEL: func @shift_into_fake_quantized(
// CHECK: dense<1.290000e+02>
// CHECK: tfl.quantize
// CHECK: tfl.dequantize
// CHECK: tfl.fully_connected"(%arg0
func.func @shift_into_fake_quantized(%x: tensor<1x2xf32>) -> tensor<1x1xf32> {
  %c0 = arith.constant dense<2.0> : tensor<f32>
  %0 = "tfl.add"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<1x2xf32>, tensor<f32>) -> tensor<1x2xf32>
  %c1 = arith.constant dense<[[0.7, 100.0]]> : tensor<1x2xf32>
  %1 = "tfl.quantize"(%c1) {qtype = tensor<1x2x!quant.uniform<i8:f32, 0.5>>} : (tensor<1x2xf32>) -> tensor<1x2x!quant.uniform<i8:f32, 0.5>>
  %2 = "tfl.dequantize"(%1) : (tensor<1x2x!quant.uniform<i8:f32, 0.5>>) -> tensor<1x2xf32>
  %c2 = arith.constant dense<[1.0]> : tensor<1xf32>
  %3 = "tfl.fully_connected"(%0, %2, %c2) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<1x2xf32>, tensor<1xf32>) -> tensor<1x1xf32>
  return %3 : tensor<1x1xf32>
}

// CHECK-LABEL: func @one_element_addend(
// CHECK: dense<1.700000e+01>
// CHECK: tfl.fully_connected"(%arg0
func.func @one_element_addend(%x: tensor<1x2xf32>) -> tensor<1x1xf32> {
  %c0 = arith.constant dense<[2.0]> : tensor<1xf32>
  %0 = "tfl.add"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<1x2xf32>, tensor<1xf32>) -> tensor<1x2xf32>
  %c1 = arith.constant dense<[[5.0, 3.0]]> : tensor<1x2xf32>
  %c2 = arith.constant dense<[1.0]> : tensor<1xf32>
  %1 = "tfl.fully_connected"(%0, %c1, %c2) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<1x2xf32>, tensor<1xf32>) -> tensor<1x1xf32>
  return %1 : tensor<1x1xf32>
}

// CHECK-LABEL: func @vector_addend(
// CHECK: tfl.fully_connected"(%arg0
func.func @vector_addend(%x: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant dense<[2.0, -1.0, 0.5]> : tensor<3xf32>
  %0 = "tfl.add"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %c1 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %c2 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %1 = "tfl.fully_connected"(%0, %c1, %c2) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func @addend_that_widens(
// CHECK: tfl.add
// CHECK: tfl.fully_connected
func.func @addend_that_widens(%x: tensor<2x1xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant dense<[2.0, -1.0, 0.5]> : tensor<3xf32>
  %0 = "tfl.add"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %c1 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %c2 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %1 = "tfl.fully_connected"(%0, %c1, %c2) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func @addend_shorter_than_rows(
// CHECK: tfl.add
// CHECK: tfl.fully_connected
func.func @addend_shorter_than_rows(%x: tensor<4x2xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant dense<[2.0, -1.0]> : tensor<2xf32>
  %0 = "tfl.add"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<4x2xf32>, tensor<2xf32>) -> tensor<4x2xf32>
  %c1 = arith.constant dense<[[0.5, -1.5, 2.0, 3.0], [-2.0, 1.5, -0.5, -2.5]]> : tensor<2x4xf32>
  %c2 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %1 = "tfl.fully_connected"(%0, %c1, %c2) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<4x2xf32>, tensor<2x4xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func @vector_factor(
// CHECK: tfl.fully_connected"(%arg0
func.func @vector_factor(%x: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant dense<[2.0, -1.0, 0.5]> : tensor<3xf32>
  %0 = "tfl.mul"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %c1 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %c2 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %1 = "tfl.fully_connected"(%0, %c1, %c2) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func @same_padding(
// CHECK: tfl.conv_2d"(%arg0{{.*}}"SAME"
func.func @same_padding(%x: tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32> {
  %c0 = arith.constant dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi32>
  %0 = "tfl.pad"(%x, %c0) : (tensor<1x3x3x2xf32>, tensor<4x2xi32>) -> tensor<1x4x4x2xf32>
  %c1 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c2 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %1 = "tfl.conv_2d"(%0, %c1, %c2) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x4x4x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  return %1 : tensor<1x3x3x2xf32>
}

// CHECK-LABEL: func @strided_same_padding(
// CHECK: tfl.conv_2d"(%arg0{{.*}}"SAME"
func.func @strided_same_padding(%x: tensor<1x3x4x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<[[0, 0], [0, 1], [0, 0], [0, 0]]> : tensor<4x2xi32>
  %0 = "tfl.pad"(%x, %c0) : (tensor<1x3x4x2xf32>, tensor<4x2xi32>) -> tensor<1x4x4x2xf32>
  %c1 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c2 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %1 = "tfl.conv_2d"(%0, %c1, %c2) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<1x4x4x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @padding_in_front(
// CHECK: tfl.pad
// CHECK: tfl.conv_2d{{.*}}"VALID"
func.func @padding_in_front(%x: tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32> {
  %c0 = arith.constant dense<[[0, 0], [1, 0], [1, 0], [0, 0]]> : tensor<4x2xi32>
  %0 = "tfl.pad"(%x, %c0) : (tensor<1x3x3x2xf32>, tensor<4x2xi32>) -> tensor<1x4x4x2xf32>
  %c1 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c2 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %1 = "tfl.conv_2d"(%0, %c1, %c2) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x4x4x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  return %1 : tensor<1x3x3x2xf32>
}
