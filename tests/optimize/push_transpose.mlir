// RUN: assay opt %s -tfl-push-transpose-through-ewise | FileCheck %s --implicit-check-not=tfl.
//
// Transposes move after elementwise ops.

// CHECK-LABEL: func @both(
// CHECK: tfl.sub(%arg0, %arg1)
// CHECK: tfl.transpose
func.func @both(%x: tensor<2x3x4xf32>, %y: tensor<2x1x4xf32>) -> tensor<4x2x3xf32> {
  %c0 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %1 = "tfl.transpose"(%y, %c0) : (tensor<2x1x4xf32>, tensor<3xi32>) -> tensor<4x2x1xf32>
  %2 = "tfl.sub"(%0, %1) {fused_activation_function = "NONE"} : (tensor<4x2x3xf32>, tensor<4x2x1xf32>) -> tensor<4x2x3xf32>
  return %2 : tensor<4x2x3xf32>
}

// CHECK-LABEL: func @different_orders(
// CHECK: tfl.transpose
// CHECK: tfl.transpose
// CHECK: tfl.sub
func.func @different_orders(%x: tensor<2x2x2xf32>, %y: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %c0 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<2x2x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>
  %c1 = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %1 = "tfl.transpose"(%y, %c1) : (tensor<2x2x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>
  %2 = "tfl.sub"(%0, %1) {fused_activation_function = "NONE"} : (tensor<2x2x2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %2 : tensor<2x2x2xf32>
}

// CHECK-LABEL: func @constant(
// CHECK: tensor<1x3x1xf32>
// CHECK: tfl.sub
// CHECK: tfl.transpose
func.func @constant(%x: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %c0 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %c1 = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %1 = "tfl.sub"(%c1, %0) {fused_activation_function = "NONE"} : (tensor<3xf32>, tensor<4x2x3xf32>) -> tensor<4x2x3xf32>
  return %1 : tensor<4x2x3xf32>
}

// CHECK-LABEL: func @constant_that_widens(
// CHECK: tfl.transpose
// CHECK: tfl.add
func.func @constant_that_widens(%x: tensor<1x3xf32>) -> tensor<3x2xf32> {
  %c0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<3x1xf32>
  %c1 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %1 = "tfl.add"(%0, %c1) {fused_activation_function = "NONE"} : (tensor<3x1xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}
