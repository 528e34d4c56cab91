// RUN: assay opt %s -tfl-optimize | FileCheck %s --implicit-check-not=tfl.
//
// Gathers and strided slices that follow a pattern.

// CHECK-LABEL: func @unit_strides(
// CHECK: tfl.slice
func.func @unit_strides(%x: tensor<4x4xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %c1 = arith.constant dense<[3, 2]> : tensor<2xi32>
  %c2 = arith.constant dense<[1, 1]> : tensor<2xi32>
  %0 = "tfl.strided_slice"(%x, %c0, %c1, %c2) {begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32} : (tensor<4x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func @end_clamped(
// CHECK: tfl.strided_slice
func.func @end_clamped(%x: tensor<4x4xf32>) -> tensor<3x2xf32> {
  %c0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %c1 = arith.constant dense<[9, 2]> : tensor<2xi32>
  %c2 = arith.constant dense<[1, 1]> : tensor<2xi32>
  %0 = "tfl.strided_slice"(%x, %c0, %c1, %c2) {begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32} : (tensor<4x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// numerics: range %y 0 6 -- the window lies within the input
// CHECK-LABEL: func @window(
// CHECK: tfl.strided_slice{{.*}}offset = true
func.func @window(%x: tensor<8xf32>, %y: tensor<1xi32>) -> tensor<2xf32> {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  %0 = "tfl.add"(%y, %c0) {fused_activation_function = "NONE"} : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %c1 = arith.constant dense<[1]> : tensor<1xi32>
  %1 = "tfl.strided_slice"(%x, %y, %0, %c1) {begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32} : (tensor<8xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// From -1, the end is 1 and nothing is taken.
// CHECK-LABEL: func @window_that_may_wrap(
// CHECK: tfl.add
// CHECK: tfl.strided_slice{{.*}}offset = false
func.func @window_that_may_wrap(%x: tensor<8xf32>, %y: tensor<1xi32>) -> tensor<?xf32> {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  %0 = "tfl.add"(%y, %c0) {fused_activation_function = "NONE"} : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %c1 = arith.constant dense<[1]> : tensor<1xi32>
  %1 = "tfl.strided_slice"(%x, %y, %0, %c1) {begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32} : (tensor<8xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func @scatter_in_place(
// CHECK: return %arg0
func.func @scatter_in_place(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[[0], [1]]> : tensor<2x1xi32>
  %c1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.scatter_nd"(%c0, %x, %c1) : (tensor<2x1xi32>, tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @scatter_reversed(
// CHECK: tfl.scatter_nd
func.func @scatter_reversed(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[[1], [0]]> : tensor<2x1xi32>
  %c1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.scatter_nd"(%c0, %x, %c1) : (tensor<2x1xi32>, tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @all_rows(
// CHECK: return %arg0
func.func @all_rows(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[[0], [1]]> : tensor<2x1xi32>
  %0 = "tfl.gather_nd"(%x, %c0) : (tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @some_rows(
// CHECK: tfl.slice
func.func @some_rows(%x: tensor<4x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
  %0 = "tfl.gather_nd"(%x, %c0) : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @rows_apart(
// CHECK: tfl.gather_nd
func.func @rows_apart(%x: tensor<4x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[[1], [3]]> : tensor<2x1xi32>
  %0 = "tfl.gather_nd"(%x, %c0) : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @sliding_window(
// CHECK: tfl.slice
// CHECK: tfl.reshape
// CHECK: tfl.slice
// CHECK: tfl.reshape
// CHECK: tfl.concatenation
func.func @sliding_window(%x: tensor<5x2xf32>) -> tensor<3x2x2xf32> {
  %c0 = arith.constant dense<[[[1], [2]], [[2], [3]], [[3], [4]]]> : tensor<3x2x1xi32>
  %0 = "tfl.gather_nd"(%x, %c0) : (tensor<5x2xf32>, tensor<3x2x1xi32>) -> tensor<3x2x2xf32>
  return %0 : tensor<3x2x2xf32>
}

// CHECK-LABEL: func @jumping_window(
// CHECK: tfl.gather_nd
func.func @jumping_window(%x: tensor<5x2xf32>) -> tensor<2x2x2xf32> {
  %c0 = arith.constant dense<[[[0], [1]], [[2], [3]]]> : tensor<2x2x1xi32>
  %0 = "tfl.gather_nd"(%x, %c0) : (tensor<5x2xf32>, tensor<2x2x1xi32>) -> tensor<2x2x2xf32>
  return %0 : tensor<2x2x2xf32>
}

// CHECK-LABEL: func @upscale(
// CHECK: tfl.reshape
// CHECK: tfl.resize_nearest_neighbor
func.func @upscale(%x: tensor<2x1x3x2xf32>) -> tensor<1x4x6x2xf32> {
  %c0 = arith.constant dense<[[0], [0], [1], [1]]> : tensor<4x1xi32>
  %0 = "tfl.gather_nd"(%x, %c0) : (tensor<2x1x3x2xf32>, tensor<4x1xi32>) -> tensor<4x1x3x2xf32>
  %c1 = arith.constant dense<[2, 1, 0, 3]> : tensor<4xi32>
  %1 = "tfl.transpose"(%0, %c1) : (tensor<4x1x3x2xf32>, tensor<4xi32>) -> tensor<3x1x4x2xf32>
  %c2 = arith.constant dense<[[0], [0], [1], [1], [2], [2]]> : tensor<6x1xi32>
  %2 = "tfl.gather_nd"(%1, %c2) : (tensor<3x1x4x2xf32>, tensor<6x1xi32>) -> tensor<6x1x4x2xf32>
  %c3 = arith.constant dense<[1, 2, 0, 3]> : tensor<4xi32>
  %3 = "tfl.transpose"(%2, %c3) : (tensor<6x1x4x2xf32>, tensor<4xi32>) -> tensor<1x4x6x2xf32>
  return %3 : tensor<1x4x6x2xf32>
}

// CHECK-LABEL: func @upscale_turned(
// CHECK: tfl.gather_nd
// CHECK: tfl.transpose
// CHECK: tfl.gather_nd
// CHECK: tfl.reshape
func.func @upscale_turned(%x: tensor<2x1x3x2xf32>) -> tensor<1x6x4x2xf32> {
  %c0 = arith.constant dense<[[0], [0], [1], [1]]> : tensor<4x1xi32>
  %0 = "tfl.gather_nd"(%x, %c0) : (tensor<2x1x3x2xf32>, tensor<4x1xi32>) -> tensor<4x1x3x2xf32>
  %c1 = arith.constant dense<[2, 1, 0, 3]> : tensor<4xi32>
  %1 = "tfl.transpose"(%0, %c1) : (tensor<4x1x3x2xf32>, tensor<4xi32>) -> tensor<3x1x4x2xf32>
  %c2 = arith.constant dense<[[0], [0], [1], [1], [2], [2]]> : tensor<6x1xi32>
  %2 = "tfl.gather_nd"(%1, %c2) : (tensor<3x1x4x2xf32>, tensor<6x1xi32>) -> tensor<6x1x4x2xf32>
  %c3 = arith.constant dense<[1, 0, 2, 3]> : tensor<4xi32>
  %3 = "tfl.transpose"(%2, %c3) : (tensor<6x1x4x2xf32>, tensor<4xi32>) -> tensor<1x6x4x2xf32>
  return %3 : tensor<1x6x4x2xf32>
}

// CHECK-LABEL: func @widened_table(
// CHECK: tfl.gather{{[" (]}}
// CHECK: tfl.cast
func.func @widened_table(%x: tensor<4x2xi8>) -> tensor<2x2xf32> {
  %0 = "tfl.cast"(%x) : (tensor<4x2xi8>) -> tensor<4x2xf32>
  %c0 = arith.constant dense<[3, 0]> : tensor<2xi32>
  %1 = "tfl.gather"(%0, %c0) {axis = 0 : i32, batch_dims = 0 : i32} : (tensor<4x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func @narrowed_table(
// CHECK: tfl.cast
// CHECK: tfl.gather{{[" (]}}
func.func @narrowed_table(%x: tensor<4x2xi32>) -> tensor<2x2xi8> {
  %0 = "tfl.cast"(%x) : (tensor<4x2xi32>) -> tensor<4x2xi8>
  %c0 = arith.constant dense<[3, 0]> : tensor<2xi32>
  %1 = "tfl.gather"(%0, %c0) {axis = 0 : i32, batch_dims = 0 : i32} : (tensor<4x2xi8>, tensor<2xi32>) -> tensor<2x2xi8>
  return %1 : tensor<2x2xi8>
}
