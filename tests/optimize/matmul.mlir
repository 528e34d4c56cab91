// RUN: assay opt %s -tfl-optimize | FileCheck %s --implicit-check-not=tfl.
//
// A batch_matmul takes over the transposes and reshapes around it.

// CHECK-LABEL: func @transposed_weights(
// CHECK: tfl.no_value
// CHECK: tfl.fully_connected"(%arg0, %arg1
func.func @transposed_weights(%x: tensor<2x3xf32>, %y: tensor<4x3xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%y, %c0) : (tensor<4x3xf32>, tensor<2xi32>) -> tensor<3x4xf32>
  %1 = "tfl.batch_matmul"(%x, %0) {adj_x = false, adj_y = false} : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: func @transposed_operands(
// CHECK: tfl.batch_matmul"(%arg0, %arg1) <{adj_x = true, adj_y = false}>
func.func @transposed_operands(%x: tensor<2x3x4xf32>, %y: tensor<2x3x5xf32>) -> tensor<2x4x5xf32> {
  %c0 = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<2x4x3xf32>
  %1 = "tfl.transpose"(%y, %c0) : (tensor<2x3x5xf32>, tensor<3xi32>) -> tensor<2x5x3xf32>
  %2 = "tfl.batch_matmul"(%0, %1) {adj_x = false, adj_y = true} : (tensor<2x4x3xf32>, tensor<2x5x3xf32>) -> tensor<2x4x5xf32>
  return %2 : tensor<2x4x5xf32>
}

// CHECK-LABEL: func @transposed_batch(
// CHECK: tfl.transpose
// CHECK: tfl.batch_matmul
func.func @transposed_batch(%x: tensor<2x2x2xf32>, %y: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %c0 = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<2x2x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>
  %1 = "tfl.batch_matmul"(%0, %y) {adj_x = false, adj_y = false} : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %1 : tensor<2x2x2xf32>
}

// CHECK-LABEL: func @transposed_result(
// CHECK: tfl.batch_matmul"(%arg1, %arg0) <{adj_x = true, adj_y = true}>
func.func @transposed_result(%x: tensor<2x3xf32>, %y: tensor<3x4xf32>) -> tensor<4x2xf32> {
  %0 = "tfl.batch_matmul"(%x, %y) {adj_x = false, adj_y = false} : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %c0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %1 = "tfl.transpose"(%0, %c0) : (tensor<2x4xf32>, tensor<2xi32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func @constant_on_the_left(
// CHECK: tfl.batch_matmul"(%arg0
// CHECK: tfl.transpose
func.func @constant_on_the_left(%x: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %0 = "tfl.batch_matmul"(%c0, %x) {adj_x = false, adj_y = false} : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: func @flatten_and_restore(
// CHECK: tfl.batch_matmul"(%arg0, %arg1)
func.func @flatten_and_restore(%x: tensor<2x2x3xf32>, %y: tensor<3x5xf32>) -> tensor<2x2x5xf32> {
  %c0 = arith.constant dense<[4, 3]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<2x2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %1 = "tfl.batch_matmul"(%0, %y) {adj_x = false, adj_y = false} : (tensor<4x3xf32>, tensor<3x5xf32>) -> tensor<4x5xf32>
  %c1 = arith.constant dense<[2, 2, 5]> : tensor<3xi32>
  %2 = "tfl.reshape"(%1, %c1) : (tensor<4x5xf32>, tensor<3xi32>) -> tensor<2x2x5xf32>
  return %2 : tensor<2x2x5xf32>
}

// CHECK-LABEL: func @other_batch_restored(
// CHECK: tfl.reshape
// CHECK: tfl.batch_matmul
// CHECK: tfl.reshape
func.func @other_batch_restored(%x: tensor<2x3x3xf32>, %y: tensor<3x5xf32>) -> tensor<3x2x5xf32> {
  %c0 = arith.constant dense<[6, 3]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<2x3x3xf32>, tensor<2xi32>) -> tensor<6x3xf32>
  %1 = "tfl.batch_matmul"(%0, %y) {adj_x = false, adj_y = false} : (tensor<6x3xf32>, tensor<3x5xf32>) -> tensor<6x5xf32>
  %c1 = arith.constant dense<[3, 2, 5]> : tensor<3xi32>
  %2 = "tfl.reshape"(%1, %c1) : (tensor<6x5xf32>, tensor<3xi32>) -> tensor<3x2x5xf32>
  return %2 : tensor<3x2x5xf32>
}

// CHECK-LABEL: func @batch_of_matrices(
// CHECK: tfl.reshape
// CHECK: tfl.batch_matmul
// CHECK: tfl.reshape
func.func @batch_of_matrices(%x: tensor<2x2x2x3xf32>, %y: tensor<2x3x5xf32>) -> tensor<2x2x2x5xf32> {
  %c0 = arith.constant dense<[2, 4, 3]> : tensor<3xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<2x2x2x3xf32>, tensor<3xi32>) -> tensor<2x4x3xf32>
  %1 = "tfl.batch_matmul"(%0, %y) {adj_x = false, adj_y = false} : (tensor<2x4x3xf32>, tensor<2x3x5xf32>) -> tensor<2x4x5xf32>
  %c1 = arith.constant dense<[2, 2, 2, 5]> : tensor<4xi32>
  %2 = "tfl.reshape"(%1, %c1) : (tensor<2x4x5xf32>, tensor<4xi32>) -> tensor<2x2x2x5xf32>
  return %2 : tensor<2x2x2x5xf32>
}

// CHECK-LABEL: func @expanded_result(
// CHECK: tfl.reshape
// CHECK: tfl.batch_matmul
func.func @expanded_result(%x: tensor<4x2x3xf32>, %y: tensor<6x5xf32>) -> tensor<1x4x5xf32> {
  %c0 = arith.constant dense<[4, 6]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<4x2x3xf32>, tensor<2xi32>) -> tensor<4x6xf32>
  %1 = "tfl.batch_matmul"(%0, %y) {adj_x = false, adj_y = false} : (tensor<4x6xf32>, tensor<6x5xf32>) -> tensor<4x5xf32>
  %c1 = arith.constant dense<[1, 4, 5]> : tensor<3xi32>
  %2 = "tfl.reshape"(%1, %c1) : (tensor<4x5xf32>, tensor<3xi32>) -> tensor<1x4x5xf32>
  return %2 : tensor<1x4x5xf32>
}

// CHECK-LABEL: func @squeezed_operand(
// CHECK: tfl.batch_matmul"(%arg0, %arg1)
// CHECK: tfl.reshape
func.func @squeezed_operand(%x: tensor<1x2x3xf32>, %y: tensor<3x4xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<1x2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tfl.batch_matmul"(%0, %y) {adj_x = false, adj_y = false} : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %c1 = arith.constant dense<[8]> : tensor<1xi32>
  %2 = "tfl.reshape"(%1, %c1) : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<8xf32>
  return %2 : tensor<8xf32>
}

// CHECK-LABEL: func @rotated_operand(
// CHECK: tfl.reshape
// CHECK: tfl.batch_matmul{{.*}}adj_y = true
func.func @rotated_operand(%x: tensor<2x6xf32>, %y: tensor<4x2x3xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %0 = "tfl.transpose"(%y, %c0) : (tensor<4x2x3xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  %c1 = arith.constant dense<[6, 4]> : tensor<2xi32>
  %1 = "tfl.reshape"(%0, %c1) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %2 = "tfl.batch_matmul"(%x, %1) {adj_x = false, adj_y = false} : (tensor<2x6xf32>, tensor<6x4xf32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// CHECK-LABEL: func @rotation_cut_elsewhere(
// CHECK: tfl.transpose
// CHECK: tfl.reshape
// CHECK: tfl.batch_matmul
func.func @rotation_cut_elsewhere(%x: tensor<2x2xf32>, %y: tensor<4x2x3xf32>) -> tensor<2x12xf32> {
  %c0 = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %0 = "tfl.transpose"(%y, %c0) : (tensor<4x2x3xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  %c1 = arith.constant dense<[2, 12]> : tensor<2xi32>
  %1 = "tfl.reshape"(%0, %c1) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<2x12xf32>
  %2 = "tfl.batch_matmul"(%x, %1) {adj_x = false, adj_y = false} : (tensor<2x2xf32>, tensor<2x12xf32>) -> tensor<2x12xf32>
  return %2 : tensor<2x12xf32>
}

// CHECK-LABEL: func @rotated_twice(
// CHECK: tfl.batch_matmul"(%arg1, %arg0) <{adj_x = false, adj_y = true}>
func.func @rotated_twice(%x: tensor<5x4xf32>, %y: tensor<2x3x4xf32>) -> tensor<2x3x5xf32> {
  %c0 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %0 = "tfl.transpose"(%y, %c0) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %c1 = arith.constant dense<[4, 6]> : tensor<2xi32>
  %1 = "tfl.reshape"(%0, %c1) : (tensor<4x2x3xf32>, tensor<2xi32>) -> tensor<4x6xf32>
  %2 = "tfl.batch_matmul"(%x, %1) {adj_x = false, adj_y = false} : (tensor<5x4xf32>, tensor<4x6xf32>) -> tensor<5x6xf32>
  %c2 = arith.constant dense<[5, 2, 3]> : tensor<3xi32>
  %3 = "tfl.reshape"(%2, %c2) : (tensor<5x6xf32>, tensor<3xi32>) -> tensor<5x2x3xf32>
  %c3 = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %4 = "tfl.transpose"(%3, %c3) : (tensor<5x2x3xf32>, tensor<3xi32>) -> tensor<2x3x5xf32>
  return %4 : tensor<2x3x5xf32>
}
