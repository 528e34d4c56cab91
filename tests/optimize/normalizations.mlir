// RUN: assay opt %s -tfl-optimize | FileCheck %s --implicit-check-not=tfl.
//
// Rows that are scaled by their own sum become one op.

// CHECK-LABEL: func @l2(
// CHECK: tfl.l2_normalization
func.func @l2(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.square"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %1 = "tfl.sum"(%0, %c0) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %c1 = arith.constant dense<1.0e-12> : tensor<f32>
  %2 = "tfl.maximum"(%1, %c1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "tfl.rsqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %4 = "tfl.mul"(%x, %3) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}

// CHECK-LABEL: func @l2_by_division(
// CHECK: tfl.l2_normalization
func.func @l2_by_division(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.mul"(%x, %x) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %c0 = arith.constant dense<[-1]> : tensor<1xi32>
  %1 = "tfl.sum"(%0, %c0) {keep_dims = false} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xf32>
  %c1 = arith.constant dense<1.0e-12> : tensor<f32>
  %2 = "tfl.maximum"(%1, %c1) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %3 = "tfl.sqrt"(%2) : (tensor<2xf32>) -> tensor<2xf32>
  %c2 = arith.constant dense<[2, 1]> : tensor<2xi32>
  %4 = "tfl.reshape"(%3, %c2) : (tensor<2xf32>, tensor<2xi32>) -> tensor<2x1xf32>
  %5 = "tfl.div"(%x, %4) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %5 : tensor<2x3xf32>
}

// The kernel has its own epsilon, so short rows would change.
// CHECK-LABEL: func @l2_with_large_epsilon(
// CHECK: tfl.square
// CHECK: tfl.sum
// CHECK: tfl.maximum
// CHECK: tfl.rsqrt
// CHECK: tfl.mul
func.func @l2_with_large_epsilon(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.square"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %1 = "tfl.sum"(%0, %c0) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %c1 = arith.constant dense<0.0001> : tensor<f32>
  %2 = "tfl.maximum"(%1, %c1) : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %3 = "tfl.rsqrt"(%2) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %4 = "tfl.mul"(%x, %3) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}

// CHECK-LABEL: func @l2_of_all_axes(
// CHECK: tfl.square
// CHECK: tfl.sum
// CHECK: tfl.maximum
// CHECK: tfl.rsqrt
// CHECK: tfl.mul
func.func @l2_of_all_axes(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = "tfl.square"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %c0 = arith.constant dense<[0, 1]> : tensor<2xi32>
  %1 = "tfl.sum"(%0, %c0) {keep_dims = true} : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<1x1xf32>
  %c1 = arith.constant dense<1.0e-12> : tensor<f32>
  %2 = "tfl.maximum"(%1, %c1) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>
  %3 = "tfl.rsqrt"(%2) : (tensor<1x1xf32>) -> tensor<1x1xf32>
  %4 = "tfl.mul"(%x, %3) {fused_activation_function = "NONE"} : (tensor<2x2xf32>, tensor<1x1xf32>) -> tensor<2x2xf32>
  return %4 : tensor<2x2xf32>
}

// CHECK-LABEL: func @l2_without_epsilon(
// CHECK: tfl.square
// CHECK: tfl.sum
// CHECK: tfl.rsqrt
// CHECK: tfl.mul
func.func @l2_without_epsilon(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.square"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %1 = "tfl.sum"(%0, %c0) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %2 = "tfl.rsqrt"(%1) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %3 = "tfl.mul"(%x, %2) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

// Without keep_dims each row's norm scales a column.
// CHECK-LABEL: func @l2_across_rows(
// CHECK: tfl.square
// CHECK: tfl.sum
// CHECK: tfl.maximum
// CHECK: tfl.rsqrt
// CHECK: tfl.mul
func.func @l2_across_rows(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = "tfl.square"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %1 = "tfl.sum"(%0, %c0) {keep_dims = false} : (tensor<2x2xf32>, tensor<1xi32>) -> tensor<2xf32>
  %c1 = arith.constant dense<1.0e-12> : tensor<f32>
  %2 = "tfl.maximum"(%1, %c1) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %3 = "tfl.rsqrt"(%2) : (tensor<2xf32>) -> tensor<2xf32>
  %4 = "tfl.mul"(%x, %3) {fused_activation_function = "NONE"} : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %4 : tensor<2x2xf32>
}

// CHECK-LABEL: func @softmax(
// CHECK: tfl.softmax"(%arg0)
func.func @softmax(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %0 = "tfl.reduce_max"(%x, %c0) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %1 = "tfl.sub"(%x, %0) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  %2 = "tfl.exp"(%1) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = "tfl.sum"(%2, %c0) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %4 = "tfl.div"(%2, %3) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}

// CHECK-LABEL: func @softmax_of_columns(
// CHECK: tfl.exp
// CHECK: tfl.sum
// CHECK: tfl.div
func.func @softmax_of_columns(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.exp"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c0 = arith.constant dense<[0]> : tensor<1xi32>
  %1 = "tfl.sum"(%0, %c0) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<1x3xf32>
  %2 = "tfl.div"(%0, %1) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func @log_softmax(
// CHECK: tfl.log_softmax"(%arg0)
func.func @log_softmax(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[-1]> : tensor<1xi32>
  %0 = "tfl.reduce_max"(%x, %c0) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %1 = "tfl.sub"(%x, %0) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  %2 = "tfl.exp"(%1) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = "tfl.sum"(%2, %c0) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %4 = "tfl.log"(%3) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %5 = "tfl.sub"(%1, %4) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %5 : tensor<2x3xf32>
}

// CHECK-LABEL: func @shifted_by_columns(
// CHECK: tfl.reduce_max
// CHECK: tfl.sub
// CHECK: tfl.softmax
func.func @shifted_by_columns(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[0]> : tensor<1xi32>
  %0 = "tfl.reduce_max"(%x, %c0) {keep_dims = true} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<1x3xf32>
  %1 = "tfl.sub"(%x, %0) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %2 = "tfl.softmax"(%1) {beta = 1.0 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}
