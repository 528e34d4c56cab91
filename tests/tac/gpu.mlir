// RUN: assay opt %s -tfl-device-transform-gpu | FileCheck %s

// CHECK-LABEL: func @pack_in_the_middle(
// CHECK: "tfl.concatenation"{{.*}}axis = 3{{.*}} -> tensor<1x1x2x6xf32>
// CHECK: "tfl.reshape"{{.*}} -> tensor<2x2x3xf32>
func.func @pack_in_the_middle(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x2x3xf32> {
  %0 = "tfl.pack"(%x, %y) {axis = 1 : i32, values_count = 2 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2x3xf32>
  return %0 : tensor<2x2x3xf32>
}

// CHECK-LABEL: func @pack_last(
// CHECK: "tfl.concatenation"{{.*}} -> tensor<1x1x3x2xf32>
func.func @pack_last(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3x2xf32> {
  %0 = "tfl.pack"(%x, %y) {axis = -1 : i32, values_count = 2 : i32} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @pack_of_unknown_size(
// CHECK: "tfl.pack"
func.func @pack_of_unknown_size(%x: tensor<?xf32>) -> tensor<2x?xf32> {
  %0 = "tfl.pack"(%x, %x) {axis = 0 : i32, values_count = 2 : i32} : (tensor<?xf32>, tensor<?xf32>) -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

// CHECK-LABEL: func @split(
// CHECK: "tfl.slice"{{.*}} -> tensor<1x1x2x1xf32>
// CHECK: "tfl.slice"{{.*}} -> tensor<1x1x2x4xf32>
func.func @split(%x: tensor<2x5xf32>) -> (tensor<2x1xf32>, tensor<2x4xf32>) {
  %sizes = arith.constant dense<[1, -1]> : tensor<2xi32>
  %axis = arith.constant dense<1> : tensor<i32>
  %0:2 = "tfl.split_v"(%x, %sizes, %axis) {num_splits = 2 : i32} : (tensor<2x5xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<2x1xf32>, tensor<2x4xf32>)
  return %0#0, %0#1 : tensor<2x1xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: func @split_of_unknown_size(
// CHECK: "tfl.split"
func.func @split_of_unknown_size(%x: tensor<?xf32>) -> tensor<?xf32> {
  %axis = arith.constant dense<0> : tensor<i32>
  %0:2 = "tfl.split"(%axis, %x) {num_splits = 2 : i32} : (tensor<i32>, tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  return %0#1 : tensor<?xf32>
}

// CHECK-LABEL: func @sub(
// CHECK: tfl.mul
// CHECK: tfl.add{{.*}}"RELU"
// CHECK: tfl.sub{{.*}}tensor<3xi32>
func.func @sub(%x: tensor<3xf32>, %y: tensor<3xf32>, %i: tensor<3xi32>, %j: tensor<3xi32>) -> (tensor<3xf32>, tensor<3xi32>) {
  %0 = tfl.sub %x, %y {fused_activation_function = "RELU"} : tensor<3xf32>
  %1 = tfl.sub %i, %j {fused_activation_function = "NONE"} : tensor<3xi32>
  return %0, %1 : tensor<3xf32>, tensor<3xi32>
}

// CHECK-LABEL: func @squared_difference(
// CHECK: "tf.Sub"
// CHECK: "tf.Mul"
func.func @squared_difference(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tfl.squared_difference %x, %y : tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @fully_connected(
// CHECK: "tfl.conv_2d"{{.*}}"RELU6"{{.*}}(tensor<1x1x2x3xf32>, tensor<4x1x1x3xf32>, tensor<4xf32>)
func.func @fully_connected(%x: tensor<2x3xf32>, %w: tensor<4x3xf32>) -> tensor<2x4xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %none) {fused_activation_function = "RELU6", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3xf32>, tensor<4x3xf32>, none) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: func @fully_connected_that_regroups_its_rows(
// CHECK: "tfl.fully_connected"
func.func @fully_connected_that_regroups_its_rows(%x: tensor<1x6xf32>, %w: tensor<4x3xf32>, %b: tensor<4xf32>) -> tensor<2x4xf32> {
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x6xf32>, tensor<4x3xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
