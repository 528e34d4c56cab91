// RUN: assay opt %s -tfl-optimize | FileCheck %s --implicit-check-not=tfl.
//
// Arithmetic that does nothing, or has a cheaper form.

// CHECK-LABEL: func @times_one(
// CHECK: return %arg0
func.func @times_one(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<1.0> : tensor<3xf32>
  %0 = "tfl.mul"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @times_one_that_widens(
// CHECK: tfl.mul
func.func @times_one_that_widens(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<1.0> : tensor<2x3xf32>
  %0 = "tfl.mul"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @times_one_activated(
// CHECK: tfl.mul
func.func @times_one_activated(%x: tensor<3xf32>) -> tensor<3xf32> {
  %c0 = arith.constant dense<1.0> : tensor<f32>
  %0 = "tfl.mul"(%x, %c0) {fused_activation_function = "RELU"} : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @plus_zeros(
// CHECK: return %arg1
func.func @plus_zeros(%x: tensor<3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.zeros_like"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tfl.add"(%0, %y) {fused_activation_function = "NONE"} : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func @from_zeros(
// CHECK: tfl.neg"(%arg1)
func.func @from_zeros(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tfl.sub"(%x, %x) {fused_activation_function = "NONE"} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %1 = "tfl.sub"(%0, %y) {fused_activation_function = "NONE"} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func @zeros_that_widen(
// CHECK: tfl.zeros_like
// CHECK: tfl.add
func.func @zeros_that_widen(%x: tensor<3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.zeros_like"(%y) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.add"(%x, %0) {fused_activation_function = "NONE"} : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func @two_addends(
// CHECK: dense<[1.500000e+00, 2.500000e+00]>
// CHECK: tfl.add{{.*}}"RELU"
func.func @two_addends(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tfl.add"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %c1 = arith.constant dense<0.5> : tensor<f32>
  %1 = "tfl.add"(%0, %c1) {fused_activation_function = "RELU"} : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func @activation_between_addends(
// CHECK: tfl.add
// CHECK: tfl.add
func.func @activation_between_addends(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant dense<1.0> : tensor<f32>
  %0 = "tfl.add"(%x, %c0) {fused_activation_function = "RELU"} : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %c1 = arith.constant dense<0.5> : tensor<f32>
  %1 = "tfl.add"(%0, %c1) {fused_activation_function = "NONE"} : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func @division(
// CHECK: dense<[2.500000e-01, -2.000000e+00]>
// CHECK: tfl.mul
func.func @division(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant dense<[4.0, -0.5]> : tensor<2xf32>
  %0 = "tfl.div"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// The reciprocal would be subnormal.
// CHECK-LABEL: func @division_by_huge(
// CHECK: tfl.div
func.func @division_by_huge(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant dense<3.0e+38> : tensor<f32>
  %0 = "tfl.div"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @division_of_integers(
// CHECK: tfl.div
func.func @division_of_integers(%x: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant dense<4> : tensor<i32>
  %0 = "tfl.div"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func @powers(
// CHECK: tfl.mul
// CHECK: tfl.sqrt
// CHECK: tfl.rsqrt
// CHECK: tfl.pow
func.func @powers(%x: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %c0 = arith.constant dense<1.0> : tensor<f32>
  %0 = "tfl.pow"(%x, %c0) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  %c1 = arith.constant dense<2.0> : tensor<f32>
  %1 = "tfl.pow"(%x, %c1) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  %c2 = arith.constant dense<0.5> : tensor<f32>
  %2 = "tfl.pow"(%x, %c2) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  %c3 = arith.constant dense<-0.5> : tensor<f32>
  %3 = "tfl.pow"(%x, %c3) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  %c4 = arith.constant dense<3.0> : tensor<f32>
  %4 = "tfl.pow"(%x, %c4) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return %0, %1, %2, %3, %4 : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func @power_that_widens(
// CHECK: tfl.pow
func.func @power_that_widens(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<2.0> : tensor<2x3xf32>
  %0 = "tfl.pow"(%x, %c0) : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
