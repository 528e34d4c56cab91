// RUN: assay opt %s -tfl-optimize | FileCheck %s --implicit-check-not=tfl.
//
// Selections and comparisons whose outcome is known.

// CHECK-LABEL: func @constant_condition(
// CHECK: return %arg1
func.func @constant_condition(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant dense<false> : tensor<2xi1>
  %0 = "tfl.select_v2"(%c0, %x, %y) : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @constant_condition_that_widens(
// CHECK: tfl.select_v2
func.func @constant_condition_that_widens(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant dense<true> : tensor<2x2xi1>
  %0 = "tfl.select_v2"(%c0, %x, %y) : (tensor<2x2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func @dropped_branch_may_widen(
// CHECK: tfl.select_v2
func.func @dropped_branch_may_widen(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant dense<true> : tensor<i1>
  %0 = "tfl.select_v2"(%c0, %x, %y) : (tensor<i1>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @truths(
// CHECK: tfl.logical_not
// CHECK: return %arg0
func.func @truths(%x: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>) {
  %c0 = arith.constant dense<true> : tensor<i1>
  %c1 = arith.constant dense<false> : tensor<i1>
  %0 = "tfl.select_v2"(%x, %c0, %c1) : (tensor<4xi1>, tensor<i1>, tensor<i1>) -> tensor<4xi1>
  %1 = "tfl.select_v2"(%x, %c1, %c0) : (tensor<4xi1>, tensor<i1>, tensor<i1>) -> tensor<4xi1>
  return %0, %1 : tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: func @negated_condition(
// CHECK: tfl.select"(%arg0, %arg2, %arg1)
func.func @negated_condition(%x: tensor<4xi1>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.logical_not"(%x) : (tensor<4xi1>) -> tensor<4xi1>
  %1 = "tfl.select"(%0, %y, %z) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func @neutral(
// CHECK: return %arg0
func.func @neutral(%x: tensor<4xi1>) -> tensor<4xi1> {
  %c0 = arith.constant dense<true> : tensor<i1>
  %0 = "tfl.logical_and"(%x, %c0) : (tensor<4xi1>, tensor<i1>) -> tensor<4xi1>
  %c1 = arith.constant dense<false> : tensor<i1>
  %1 = "tfl.logical_or"(%0, %c1) : (tensor<4xi1>, tensor<i1>) -> tensor<4xi1>
  return %1 : tensor<4xi1>
}

// CHECK-LABEL: func @absorbing(
// CHECK: return %cst
func.func @absorbing(%x: tensor<4xi1>) -> tensor<4xi1> {
  %c0 = arith.constant dense<false> : tensor<4xi1>
  %0 = "tfl.logical_and"(%x, %c0) : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func @absorbing_scalar(
// CHECK: tfl.logical_and
func.func @absorbing_scalar(%x: tensor<4xi1>) -> tensor<4xi1> {
  %c0 = arith.constant dense<false> : tensor<i1>
  %0 = "tfl.logical_and"(%x, %c0) : (tensor<4xi1>, tensor<i1>) -> tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func @cast_truth(
// CHECK: tfl.logical_not
// CHECK: tfl.zeros_like
// CHECK: tfl.logical_not
// CHECK: return %arg0
func.func @cast_truth(%x: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %0 = "tfl.cast"(%x) : (tensor<4xi1>) -> tensor<4xi32>
  %c0 = arith.constant dense<0> : tensor<i32>
  %1 = "tfl.greater"(%0, %c0) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi1>
  %2 = "tfl.equal"(%c0, %0) : (tensor<i32>, tensor<4xi32>) -> tensor<4xi1>
  %c1 = arith.constant dense<2> : tensor<i32>
  %3 = "tfl.less"(%0, %c1) : (tensor<4xi32>, tensor<i32>) -> tensor<4xi1>
  return %1, %2, %3 : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// CHECK-LABEL: func @one_hot(
// CHECK: tfl.reshape
// CHECK: tfl.one_hot{{.*}}-> tensor<4x3xf32>
func.func @one_hot(%x: tensor<4x1xi32>) -> tensor<4x3xf32> {
  %c0 = arith.constant dense<[0, 1, 2]> : tensor<3xi32>
  %0 = "tfl.equal"(%x, %c0) : (tensor<4x1xi32>, tensor<3xi32>) -> tensor<4x3xi1>
  %1 = "tfl.cast"(%0) : (tensor<4x3xi1>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// CHECK-LABEL: func @classes_from_one(
// CHECK: tfl.equal
func.func @classes_from_one(%x: tensor<4x1xi32>) -> tensor<4x3xi1> {
  %c0 = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %0 = "tfl.equal"(%x, %c0) : (tensor<4x1xi32>, tensor<3xi32>) -> tensor<4x3xi1>
  return %0 : tensor<4x3xi1>
}
