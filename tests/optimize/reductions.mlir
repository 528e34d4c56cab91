// RUN: assay opt %s -tfl-optimize | FileCheck %s --implicit-check-not=tfl.
//
// Reductions that do nothing, or more than is used.

// CHECK-LABEL: func @over_one_element(
// CHECK: return %arg0
func.func @over_one_element(%x: tensor<2x1x3xf32>) -> tensor<2x1x3xf32> {
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %0 = "tfl.sum"(%x, %c0) {keep_dims = true} : (tensor<2x1x3xf32>, tensor<1xi32>) -> tensor<2x1x3xf32>
  return %0 : tensor<2x1x3xf32>
}

// CHECK-LABEL: func @over_unknown_size(
// CHECK: tfl.sum
func.func @over_unknown_size(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant dense<[0]> : tensor<1xi32>
  %0 = "tfl.sum"(%x, %c0) {keep_dims = true} : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @dims_put_back(
// CHECK: tfl.reduce_max{{.*}}keep_dims = true
func.func @dims_put_back(%x: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %c0 = arith.constant dense<[-1]> : tensor<1xi32>
  %0 = "tfl.reduce_max"(%x, %c0) {keep_dims = false} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xf32>
  %c1 = arith.constant dense<[2, 1]> : tensor<2xi32>
  %1 = "tfl.reshape"(%0, %c1) : (tensor<2xf32>, tensor<2xi32>) -> tensor<2x1xf32>
  return %1 : tensor<2x1xf32>
}

// CHECK-LABEL: func @dims_put_elsewhere(
// CHECK: tfl.reduce_max{{.*}}keep_dims = false
// CHECK: tfl.reshape
func.func @dims_put_elsewhere(%x: tensor<2x3xf32>) -> tensor<1x2xf32> {
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %0 = "tfl.reduce_max"(%x, %c0) {keep_dims = false} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xf32>
  %c1 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %1 = "tfl.reshape"(%0, %c1) : (tensor<2xf32>, tensor<2xi32>) -> tensor<1x2xf32>
  return %1 : tensor<1x2xf32>
}

// CHECK-LABEL: func @running_sums(
// CHECK: tfl.cumsum
// CHECK: tfl.cumsum
// CHECK: return %arg0
func.func @running_sums(%x: tensor<2x1xf32>) -> (tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>) {
  %c0 = arith.constant dense<-1> : tensor<i32>
  %0 = "tfl.cumsum"(%x, %c0) {exclusive = false, reverse = false} : (tensor<2x1xf32>, tensor<i32>) -> tensor<2x1xf32>
  %1 = "tfl.cumsum"(%x, %c0) {exclusive = true, reverse = false} : (tensor<2x1xf32>, tensor<i32>) -> tensor<2x1xf32>
  %c1 = arith.constant dense<0> : tensor<i32>
  %2 = "tfl.cumsum"(%x, %c1) {exclusive = false, reverse = false} : (tensor<2x1xf32>, tensor<i32>) -> tensor<2x1xf32>
  return %0, %1, %2 : tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>
}

// CHECK-LABEL: func @arg_max_of_softmax(
// CHECK: tfl.arg_max"(%arg0
func.func @arg_max_of_softmax(%x: tensor<2x3xf32>) -> tensor<2xi32> {
  %0 = "tfl.softmax"(%x) {beta = 1.0 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %1 = "tfl.arg_max"(%0, %c0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: func @arg_max_across_softmax(
// CHECK: tfl.softmax
// CHECK: tfl.arg_max
func.func @arg_max_across_softmax(%x: tensor<2x3xf32>) -> tensor<3xi32> {
  %0 = "tfl.softmax"(%x) {beta = 1.0 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c0 = arith.constant dense<[0]> : tensor<1xi32>
  %1 = "tfl.arg_max"(%0, %c0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<3xi32>
  return %1 : tensor<3xi32>
}

// CHECK-LABEL: func @arg_max_of_reversed_softmax(
// CHECK: tfl.softmax
// CHECK: tfl.arg_max
func.func @arg_max_of_reversed_softmax(%x: tensor<2x3xf32>) -> tensor<2xi32> {
  %0 = "tfl.softmax"(%x) {beta = -1.0 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %1 = "tfl.arg_max"(%0, %c0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: func @top_two(
// CHECK: dense<2> : tensor<i32>
// CHECK: tfl.topk_v2
func.func @top_two(%x: tensor<2x5xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>) {
  %c0 = arith.constant dense<4> : tensor<i32>
  %0:2 = "tfl.topk_v2"(%x, %c0) : (tensor<2x5xf32>, tensor<i32>) -> (tensor<2x4xf32>, tensor<2x4xi32>)
  %c1 = arith.constant dense<[0, 0]> : tensor<2xi32>
  %c2 = arith.constant dense<[2, 2]> : tensor<2xi32>
  %1 = "tfl.slice"(%0#0, %c1, %c2) : (tensor<2x4xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  %2 = "tfl.slice"(%0#1, %c1, %c2) : (tensor<2x4xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %1, %2 : tensor<2x2xf32>, tensor<2x2xi32>
}

// CHECK-LABEL: func @top_two_and_three(
// CHECK: tfl.topk_v2
// CHECK: tfl.slice
// CHECK: tfl.slice
func.func @top_two_and_three(%x: tensor<2x5xf32>) -> (tensor<2x2xf32>, tensor<2x3xi32>) {
  %c0 = arith.constant dense<4> : tensor<i32>
  %0:2 = "tfl.topk_v2"(%x, %c0) : (tensor<2x5xf32>, tensor<i32>) -> (tensor<2x4xf32>, tensor<2x4xi32>)
  %c1 = arith.constant dense<[0, 0]> : tensor<2xi32>
  %c2 = arith.constant dense<[2, 2]> : tensor<2xi32>
  %1 = "tfl.slice"(%0#0, %c1, %c2) : (tensor<2x4xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  %c3 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %2 = "tfl.slice"(%0#1, %c1, %c3) : (tensor<2x4xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3xi32>
  return %1, %2 : tensor<2x2xf32>, tensor<2x3xi32>
}
