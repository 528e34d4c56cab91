// RUN: assay opt %s -tfl-optimize | FileCheck %s --implicit-check-not=tfl.
//
// Reshapes and transposes merge, or move after elementwise ops.

// CHECK-LABEL: func @squeeze(
// CHECK: dense<[-1, 3]>
// CHECK: tfl.reshape
func.func @squeeze(%x: tensor<?x1x3xf32>) -> tensor<?x3xf32> {
  %0 = "tfl.squeeze"(%x) {squeeze_dims = [1]} : (tensor<?x1x3xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// CHECK-LABEL: func @squeeze_of_unknown_sizes(
// CHECK: tfl.squeeze
func.func @squeeze_of_unknown_sizes(%x: tensor<?x1x?xf32>) -> tensor<?x?xf32> {
  %0 = "tfl.squeeze"(%x) {squeeze_dims = [1]} : (tensor<?x1x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func @leading_ones(
// CHECK: tfl.mul(%arg0, %arg1)
func.func @leading_ones(%x: tensor<3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[1, 3]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<3xf32>, tensor<2xi32>) -> tensor<1x3xf32>
  %1 = "tfl.mul"(%0, %y) {fused_activation_function = "NONE"} : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func @leading_ones_that_widen(
// CHECK: tfl.reshape
// CHECK: tfl.mul
func.func @leading_ones_that_widen(%x: tensor<3xf32>, %y: tensor<2x3xf32>) -> tensor<1x2x3xf32> {
  %c0 = arith.constant dense<[1, 1, 3]> : tensor<3xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<3xf32>, tensor<3xi32>) -> tensor<1x1x3xf32>
  %1 = "tfl.mul"(%0, %y) {fused_activation_function = "NONE"} : (tensor<1x1x3xf32>, tensor<2x3xf32>) -> tensor<1x2x3xf32>
  return %1 : tensor<1x2x3xf32>
}

// CHECK-LABEL: func @trailing_one(
// CHECK: tfl.reshape
// CHECK: tfl.mul
func.func @trailing_one(%x: tensor<3xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = arith.constant dense<[3, 1]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<3xf32>, tensor<2xi32>) -> tensor<3x1xf32>
  %1 = "tfl.mul"(%0, %y) {fused_activation_function = "NONE"} : (tensor<3x1xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %1 : tensor<3x3xf32>
}

// CHECK-LABEL: func @tile_of_ones(
// CHECK: tfl.sub(%arg0, %arg1)
func.func @tile_of_ones(%x: tensor<2x3xf32>, %y: tensor<2x1xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[1, 3]> : tensor<2xi32>
  %0 = "tfl.tile"(%y, %c0) : (tensor<2x1xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tfl.sub"(%x, %0) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func @tile_of_pairs(
// CHECK: tfl.tile
// CHECK: tfl.sub
func.func @tile_of_pairs(%x: tensor<2x4xf32>, %y: tensor<2x2xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = "tfl.tile"(%y, %c0) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<2x4xf32>
  %1 = "tfl.sub"(%x, %0) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: func @constant_on_kept_axis(
// CHECK: tfl.add(%arg0
// CHECK: tfl.reshape
func.func @constant_on_kept_axis(%x: tensor<2x2x3xf32>) -> tensor<4x3xf32> {
  %c0 = arith.constant dense<[4, 3]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<2x2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %c1 = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %1 = "tfl.add"(%0, %c1) {fused_activation_function = "NONE"} : (tensor<4x3xf32>, tensor<3xf32>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// CHECK-LABEL: func @constant_on_new_axis(
// CHECK: tfl.reshape
// CHECK: tfl.add
func.func @constant_on_new_axis(%x: tensor<3x2xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c1 = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %1 = "tfl.add"(%0, %c1) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func @bias_of_split_channels(
// CHECK: tfl.fully_connected
// CHECK: tfl.reshape
func.func @bias_of_split_channels(%x: tensor<3x2xf32>) -> tensor<3x2x2xf32> {
  %c0 = arith.constant dense<[[0.5, -1.5], [2.0, 3.0], [-2.0, 1.5], [-0.5, -2.5]]> : tensor<4x2xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %c0, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, tensor<4x2xf32>, none) -> tensor<3x4xf32>
  %c2 = arith.constant dense<[3, 2, 2]> : tensor<3xi32>
  %1 = "tfl.reshape"(%0, %c2) : (tensor<3x4xf32>, tensor<3xi32>) -> tensor<3x2x2xf32>
  %c3 = arith.constant dense<[[0.5, -1.5], [2.0, 3.0]]> : tensor<2x2xf32>
  %2 = "tfl.add"(%1, %c3) {fused_activation_function = "NONE"} : (tensor<3x2x2xf32>, tensor<2x2xf32>) -> tensor<3x2x2xf32>
  return %2 : tensor<3x2x2xf32>
}

// CHECK-LABEL: func @two_reshapes(
// CHECK: tfl.add %arg0, %arg1
// CHECK: tfl.reshape
func.func @two_reshapes(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<6xf32> {
  %c0 = arith.constant dense<[6]> : tensor<1xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %1 = "tfl.reshape"(%y, %c0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %2 = "tfl.add"(%0, %1) {fused_activation_function = "NONE"} : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}

// CHECK-LABEL: func @two_reshapes_that_broadcast(
// CHECK: tfl.reshape
// CHECK: tfl.reshape
// CHECK: tfl.add
func.func @two_reshapes_that_broadcast(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<6x6xf32> {
  %c0 = arith.constant dense<[6, 1]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<6x1xf32>
  %c1 = arith.constant dense<[1, 6]> : tensor<2xi32>
  %1 = "tfl.reshape"(%y, %c1) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<1x6xf32>
  %2 = "tfl.add"(%0, %1) {fused_activation_function = "NONE"} : (tensor<6x1xf32>, tensor<1x6xf32>) -> tensor<6x6xf32>
  return %2 : tensor<6x6xf32>
}

// CHECK-LABEL: func @relu_before_transpose(
// CHECK: tfl.add{{.*}}"RELU"
// CHECK: tfl.transpose
func.func @relu_before_transpose(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = "tfl.add"(%x, %y) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %c0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %1 = "tfl.transpose"(%0, %c0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %2 = "tfl.relu"(%1) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  return %2 : tensor<3x2xf32>
}

// CHECK-LABEL: func @split_between_transposes(
// CHECK: tfl.reshape
// CHECK: tfl.transpose
func.func @split_between_transposes(%x: tensor<3x4xf32>) -> tensor<2x3x2xf32> {
  %c0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %c1 = arith.constant dense<[2, 2, 3]> : tensor<3xi32>
  %1 = "tfl.reshape"(%0, %c1) : (tensor<4x3xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
  %c2 = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %2 = "tfl.transpose"(%1, %c2) : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  return %2 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func @merge_between_transposes(
// CHECK: tfl.transpose
// CHECK: tfl.reshape
// CHECK: tfl.transpose
func.func @merge_between_transposes(%x: tensor<3x4xf32>) -> tensor<6x2xf32> {
  %c0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %c1 = arith.constant dense<[2, 6]> : tensor<2xi32>
  %1 = "tfl.reshape"(%0, %c1) : (tensor<4x3xf32>, tensor<2xi32>) -> tensor<2x6xf32>
  %2 = "tfl.transpose"(%1, %c0) : (tensor<2x6xf32>, tensor<2xi32>) -> tensor<6x2xf32>
  return %2 : tensor<6x2xf32>
}

// CHECK-LABEL: func @squeezed_transpose(
// CHECK: tfl.reshape
// CHECK: tfl.transpose
func.func @squeezed_transpose(%x: tensor<1x2x3xf32>) -> tensor<3x2xf32> {
  %c0 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<1x2x3xf32>, tensor<3xi32>) -> tensor<3x1x2xf32>
  %1 = "tfl.squeeze"(%0) : (tensor<3x1x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func @unpack_and_join(
// CHECK: tfl.reshape
func.func @unpack_and_join(%x: tensor<2x2x3xf32>) -> tensor<2x6xf32> {
  %0:2 = "tfl.unpack"(%x) {axis = 1 : i32, num = 2 : i32} : (tensor<2x2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>)
  %1 = "tfl.concatenation"(%0#0, %0#1) {axis = -1 : i32, fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>
  return %1 : tensor<2x6xf32>
}

// CHECK-LABEL: func @unpack_and_join_across(
// CHECK: tfl.unpack
// CHECK: tfl.concatenation
func.func @unpack_and_join_across(%x: tensor<2x2x3xf32>) -> tensor<4x3xf32> {
  %0:2 = "tfl.unpack"(%x) {axis = 1 : i32, num = 2 : i32} : (tensor<2x2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>)
  %1 = "tfl.concatenation"(%0#0, %0#1) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

// CHECK-LABEL: func @broadcast_of_high_rank(
// CHECK: tfl.reshape
// CHECK: tfl.broadcast_to{{.*}}-> tensor<2x3xf32>
// CHECK: tfl.reshape
func.func @broadcast_of_high_rank(%x: tensor<2xf32>) -> tensor<6xf32> {
  %c0 = arith.constant dense<[1, 1, 2, 1, 1]> : tensor<5xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<2xf32>, tensor<5xi32>) -> tensor<1x1x2x1x1xf32>
  %c1 = arith.constant dense<[1, 1, 2, 3, 1]> : tensor<5xi32>
  %1 = "tfl.broadcast_to"(%0, %c1) : (tensor<1x1x2x1x1xf32>, tensor<5xi32>) -> tensor<1x1x2x3x1xf32>
  %c2 = arith.constant dense<[6]> : tensor<1xi32>
  %2 = "tfl.reshape"(%1, %c2) : (tensor<1x1x2x3x1xf32>, tensor<1xi32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}
