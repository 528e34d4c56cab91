// RUN: assay opt %s -tfl-optimize | FileCheck %s --implicit-check-not=tfl.
//
// Bounds become the relu family, which is fused into the op before.

// CHECK-LABEL: func @relu(
// CHECK: tfl.relu{{[" (]}}
func.func @relu(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.maximum"(%x, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @relu_that_widens(
// CHECK: tfl.maximum
func.func @relu_that_widens(%x: tensor<4xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant dense<0.0> : tensor<2x4xf32>
  %0 = "tfl.maximum"(%x, %c0) : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// The input may have one element.
// CHECK-LABEL: func @relu_of_unknown_size(
// CHECK: tfl.maximum
func.func @relu_of_unknown_size(%x: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = arith.constant dense<0.0> : tensor<4xf32>
  %0 = "tfl.maximum"(%x, %c0) : (tensor<?xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @relu_of_integers(
// CHECK: tfl.maximum
func.func @relu_of_integers(%x: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.maximum"(%x, %c0) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @relu6(
// CHECK: tfl.relu6
func.func @relu6(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant dense<6.0> : tensor<f32>
  %0 = "tfl.minimum"(%x, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = "tfl.relu"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func @unit_range(
// CHECK: tfl.relu_0_to_1
func.func @unit_range(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.maximum"(%x, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %c1 = arith.constant dense<1.0> : tensor<f32>
  %1 = "tfl.minimum"(%0, %c1) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func @signed_unit_range(
// CHECK: tfl.relu_n1_to_1
func.func @signed_unit_range(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant dense<1.0> : tensor<f32>
  %0 = "tfl.minimum"(%x, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %c1 = arith.constant dense<-1.0> : tensor<f32>
  %1 = "tfl.maximum"(%0, %c1) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func @crossed_bounds(
// CHECK: tfl.minimum
// CHECK: tfl.maximum
func.func @crossed_bounds(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant dense<-1.0> : tensor<f32>
  %0 = "tfl.minimum"(%x, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %c1 = arith.constant dense<1.0> : tensor<f32>
  %1 = "tfl.maximum"(%0, %c1) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func @fused_relu_narrowed(
// CHECK: tfl.add{{.*}}"RELU6"
func.func @fused_relu_narrowed(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.add"(%x, %y) {fused_activation_function = "RELU"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %c0 = arith.constant dense<6.0> : tensor<f32>
  %1 = "tfl.minimum"(%0, %c0) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func @relu_of_square(
// CHECK: tfl.squared_difference
func.func @relu_of_square(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.squared_difference"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.relu"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func @into_conv(
// CHECK: tfl.conv_2d{{.*}}"RELU6"
func.func @into_conv(%x: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %c0 = arith.constant dense<[[[[-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5]]], [[[-1.5, 2.0], [3.0, -2.0]], [[1.5, -0.5], [-2.5, 1.0]]]]> : tensor<2x2x2x2xf32>
  %c1 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %c0, %c1) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %1 = "tfl.relu6"(%0) : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @into_sub(
// CHECK: tfl.sub{{.*}}"RELU_N1_TO_1"
func.func @into_sub(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.sub"(%x, %y) {fused_activation_function = "NONE"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.relu_n1_to_1"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func @already_activated(
// CHECK: tfl.add{{.*}}"RELU_N1_TO_1"
// CHECK: tfl.relu{{[" (]}}
func.func @already_activated(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.add"(%x, %y) {fused_activation_function = "RELU_N1_TO_1"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.relu"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func @shared(
// CHECK: tfl.add{{.*}}"NONE"
// CHECK: tfl.relu{{[" (]}}
func.func @shared(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = "tfl.add"(%x, %y) {fused_activation_function = "NONE"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.relu"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1, %0 : tensor<4xf32>, tensor<4xf32>
}
