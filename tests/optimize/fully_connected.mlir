// RUN: assay opt %s -tfl-optimize | FileCheck %s --implicit-check-not=tfl.
//
// What a fully_connected turns into, and the reshapes around it.

// CHECK-LABEL: func @lookup(
// CHECK: tfl.arg_max
// CHECK: tfl.embedding_lookup
func.func @lookup(%x: tensor<4x3xf32>) -> tensor<4x2xf32> {
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %0 = "tfl.arg_max"(%x, %c0) : (tensor<4x3xf32>, tensor<1xi32>) -> tensor<4xi32>
  %c1 = arith.constant dense<1.0> : tensor<f32>
  %c2 = arith.constant dense<3> : tensor<i32>
  %c3 = arith.constant dense<0.0> : tensor<f32>
  %1 = "tfl.one_hot"(%0, %c2, %c1, %c3) {axis = -1 : i32} : (tensor<4xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<4x3xf32>
  %c4 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %2 = "tfl.fully_connected"(%1, %c4, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<4x3xf32>, tensor<2x3xf32>, none) -> tensor<4x2xf32>
  return %2 : tensor<4x2xf32>
}

// CHECK-LABEL: func @lookup_of_matrix(
// CHECK: tfl.arg_max
// CHECK: tfl.reshape
// CHECK: tfl.embedding_lookup
// CHECK: tfl.reshape
func.func @lookup_of_matrix(%x: tensor<2x2x3xf32>) -> tensor<2x2x2xf32> {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  %0 = "tfl.arg_max"(%x, %c0) : (tensor<2x2x3xf32>, tensor<1xi32>) -> tensor<2x2xi32>
  %c1 = arith.constant dense<1.0> : tensor<f32>
  %c2 = arith.constant dense<3> : tensor<i32>
  %c3 = arith.constant dense<0.0> : tensor<f32>
  %1 = "tfl.one_hot"(%0, %c2, %c1, %c3) {axis = -1 : i32} : (tensor<2x2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<2x2x3xf32>
  %c4 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %2 = "tfl.fully_connected"(%1, %c4, %none) {fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"} : (tensor<2x2x3xf32>, tensor<2x3xf32>, none) -> tensor<2x2x2xf32>
  return %2 : tensor<2x2x2xf32>
}

// For an index out of range one_hot gives zeros, and a lookup fails.
// CHECK-LABEL: func @index_of_any_size(
// CHECK: tfl.no_value
// CHECK: tfl.one_hot
// CHECK: tfl.fully_connected
func.func @index_of_any_size(%x: tensor<4xi32>) -> tensor<4x2xf32> {
  %c0 = arith.constant dense<1.0> : tensor<f32>
  %c1 = arith.constant dense<3> : tensor<i32>
  %c2 = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.one_hot"(%x, %c1, %c0, %c2) {axis = -1 : i32} : (tensor<4xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<4x3xf32>
  %c3 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %1 = "tfl.fully_connected"(%0, %c3, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<4x3xf32>, tensor<2x3xf32>, none) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func @outer_product(
// CHECK: tfl.mul
func.func @outer_product(%x: tensor<2x3x1xf32>) -> tensor<2x3x2xf32> {
  %c0 = arith.constant dense<[[0.5], [-1.5]]> : tensor<2x1xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %c0, %none) {fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"} : (tensor<2x3x1xf32>, tensor<2x1xf32>, none) -> tensor<2x3x2xf32>
  return %0 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func @flattened_outer_product(
// CHECK: tfl.no_value
// CHECK: tfl.fully_connected
func.func @flattened_outer_product(%x: tensor<2x3x1xf32>) -> tensor<6x2xf32> {
  %c0 = arith.constant dense<[[0.5], [-1.5]]> : tensor<2x1xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %c0, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3x1xf32>, tensor<2x1xf32>, none) -> tensor<6x2xf32>
  return %0 : tensor<6x2xf32>
}

// CHECK-LABEL: func @masked_rows(
// CHECK: tfl.fully_connected"(%arg1
// CHECK: tfl.select_v2
func.func @masked_rows(%x: tensor<4x1xi1>, %y: tensor<4x3xf32>) -> tensor<4x2xf32> {
  %c0 = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.select_v2"(%x, %y, %c0) : (tensor<4x1xi1>, tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %c1 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %c2 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %1 = "tfl.fully_connected"(%0, %c1, %c2) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<4x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<4x2xf32>
  %2 = "tfl.select_v2"(%x, %1, %c0) : (tensor<4x1xi1>, tensor<4x2xf32>, tensor<f32>) -> tensor<4x2xf32>
  return %2 : tensor<4x2xf32>
}

// CHECK-LABEL: func @masked_other_rows(
// CHECK: tfl.select_v2
// CHECK: tfl.fully_connected
// CHECK: tfl.select_v2
func.func @masked_other_rows(%x: tensor<4x1xi1>, %y: tensor<4x3xf32>) -> tensor<4x2xf32> {
  %c0 = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.select_v2"(%x, %y, %c0) : (tensor<4x1xi1>, tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %c1 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %c2 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %1 = "tfl.fully_connected"(%0, %c1, %c2) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<4x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<4x2xf32>
  %2 = "tfl.select_v2"(%x, %c0, %1) : (tensor<4x1xi1>, tensor<f32>, tensor<4x2xf32>) -> tensor<4x2xf32>
  return %2 : tensor<4x2xf32>
}

// CHECK-LABEL: func @flatten_and_restore(
// CHECK: tfl.fully_connected"(%arg0{{.*}}keep_num_dims = true
func.func @flatten_and_restore(%x: tensor<2x2x3xf32>) -> tensor<2x2x2xf32> {
  %c0 = arith.constant dense<[4, 3]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<2x2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %c1 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %c2 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %1 = "tfl.fully_connected"(%0, %c1, %c2) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<4x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<4x2xf32>
  %c3 = arith.constant dense<[2, 2, 2]> : tensor<3xi32>
  %2 = "tfl.reshape"(%1, %c3) : (tensor<4x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>
  return %2 : tensor<2x2x2xf32>
}

// CHECK-LABEL: func @rows_regrouped(
// CHECK: tfl.reshape
// CHECK: tfl.fully_connected
func.func @rows_regrouped(%x: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c1 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %c2 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %1 = "tfl.fully_connected"(%0, %c1, %c2) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func @leading_one(
// CHECK: tfl.fully_connected"(%arg0{{.*}}keep_num_dims = false
func.func @leading_one(%x: tensor<1x4x3xf32>) -> tensor<4x2xf32> {
  %c0 = arith.constant dense<[4, 3]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<1x4x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %c1 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %c2 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %1 = "tfl.fully_connected"(%0, %c1, %c2) {fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"} : (tensor<4x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func @reshapes_meet(
// CHECK: tfl.reshape
// CHECK: tfl.fully_connected
func.func @reshapes_meet(%x: tensor<12xf32>) -> tensor<4x2xf32> {
  %c0 = arith.constant dense<[2, 2, 3]> : tensor<3xi32>
  %0 = "tfl.reshape"(%x, %c0) : (tensor<12xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
  %c1 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %c2 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %1 = "tfl.fully_connected"(%0, %c1, %c2) {fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"} : (tensor<2x2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2x2xf32>
  %c3 = arith.constant dense<[4, 2]> : tensor<2xi32>
  %2 = "tfl.reshape"(%1, %c3) : (tensor<2x2x2xf32>, tensor<2xi32>) -> tensor<4x2xf32>
  return %2 : tensor<4x2xf32>
}

// CHECK-LABEL: func @reshape_follows(
// CHECK: tfl.fully_connected{{.*}}keep_num_dims = true
// CHECK: tfl.reshape
func.func @reshape_follows(%x: tensor<2x2x3xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %c1 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %0 = "tfl.fully_connected"(%x, %c0, %c1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<4x2xf32>
  %c2 = arith.constant dense<[8]> : tensor<1xi32>
  %1 = "tfl.reshape"(%0, %c2) : (tensor<4x2xf32>, tensor<1xi32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: func @constant_input(
// CHECK: tfl.no_value
// CHECK: tfl.fully_connected"(%arg0
// CHECK: tfl.transpose
func.func @constant_input(%x: tensor<4x3xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%c0, %x, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3xf32>, tensor<4x3xf32>, none) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: func @constant_input_with_bias(
// CHECK: tfl.fully_connected"(%cst
func.func @constant_input_with_bias(%x: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %c1 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %0 = "tfl.fully_connected"(%c0, %x, %c1) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
