// RUN: assay opt %s -tfl-optimize-batch-matmul | FileCheck %s --implicit-check-not=tfl.
//
// Products with weights are fully_connected, and the others batch_matmul.

// CHECK-LABEL: func @weights(
// CHECK: tfl.no_value
// CHECK: tfl.transpose
// CHECK: tfl.fully_connected
func.func @weights(%x: tensor<2x3x4xf32>) -> tensor<2x4x2xf32> {
  %c0 = arith.constant dense<[[0.5, -1.5], [2.0, 3.0], [-2.0, 1.5]]> : tensor<3x2xf32>
  %0 = "tfl.batch_matmul"(%x, %c0) {adj_x = true, adj_y = false} : (tensor<2x3x4xf32>, tensor<3x2xf32>) -> tensor<2x4x2xf32>
  return %0 : tensor<2x4x2xf32>
}

// CHECK-LABEL: func @batch_of_weights(
// CHECK: tfl.batch_matmul
func.func @batch_of_weights(%x: tensor<2x2x3xf32>) -> tensor<2x2x2xf32> {
  %c0 = arith.constant dense<[[[2.0, 3.0], [-2.0, 1.5], [-0.5, -2.5]], [[1.0, -1.0], [2.5, 0.5], [-1.5, 2.0]]]> : tensor<2x3x2xf32>
  %0 = "tfl.batch_matmul"(%x, %c0) {adj_x = false, adj_y = false} : (tensor<2x2x3xf32>, tensor<2x3x2xf32>) -> tensor<2x2x2xf32>
  return %0 : tensor<2x2x2xf32>
}

// CHECK-LABEL: func @ones(
// CHECK: tfl.pseudo_const
// CHECK: tfl.sum
func.func @ones(%x: tensor<2x3x4xf32>) -> tensor<2x1x4xf32> {
  %c0 = arith.constant dense<1.0> : tensor<1x3xf32>
  %0 = "tfl.batch_matmul"(%c0, %x) {adj_x = false, adj_y = false} : (tensor<1x3xf32>, tensor<2x3x4xf32>) -> tensor<2x1x4xf32>
  return %0 : tensor<2x1x4xf32>
}

// CHECK-LABEL: func @two_rows_of_ones(
// CHECK: tfl.batch_matmul
func.func @two_rows_of_ones(%x: tensor<2x3x4xf32>) -> tensor<2x2x4xf32> {
  %c0 = arith.constant dense<1.0> : tensor<2x3xf32>
  %0 = "tfl.batch_matmul"(%c0, %x) {adj_x = false, adj_y = false} : (tensor<2x3xf32>, tensor<2x3x4xf32>) -> tensor<2x2x4xf32>
  return %0 : tensor<2x2x4xf32>
}

// CHECK-LABEL: func @no_weights(
// CHECK: tfl.batch_matmul"(%arg0, %arg1)
func.func @no_weights(%x: tensor<2x3xf32>, %y: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%y, %c0) : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %1 = "tfl.fully_connected"(%x, %0, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3xf32>, tensor<4x3xf32>, none) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: func @no_weights_but_a_bias(
// CHECK: tfl.transpose
// CHECK: tfl.fully_connected
func.func @no_weights_but_a_bias(%x: tensor<2x3xf32>, %y: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%y, %c0) : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %c1 = arith.constant dense<[-1.0, 2.5, 0.5, -1.5]> : tensor<4xf32>
  %1 = "tfl.fully_connected"(%x, %0, %c1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3xf32>, tensor<4x3xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: func @transposed_twice(
// CHECK: tfl.batch_matmul"(%arg1, %arg0)
// CHECK: tfl.batch_matmul{{.*}}adj_x = false
func.func @transposed_twice(%x: tensor<3x2xf32>, %y: tensor<4x3xf32>, %z: tensor<2x5xf32>) -> tensor<4x5xf32> {
  %c0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %1 = "tfl.fully_connected"(%0, %y, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3xf32>, tensor<4x3xf32>, none) -> tensor<2x4xf32>
  %2 = "tfl.batch_matmul"(%1, %z) {adj_x = true, adj_y = false} : (tensor<2x4xf32>, tensor<2x5xf32>) -> tensor<4x5xf32>
  return %2 : tensor<4x5xf32>
}
