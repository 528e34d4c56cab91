// RUN: assay opt %s -tfl-optimize-broadcast-like | FileCheck %s --implicit-check-not=tfl.
//
// Ops that broadcast by themselves need no broadcast in front.

// CHECK-LABEL: func @operand(
// CHECK: tfl.sub(%arg0, %arg1)
func.func @operand(%x: tensor<3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.broadcast_to"(%x, %c0) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tfl.sub"(%0, %y) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func @operand_gives_shape(
// CHECK: tfl.broadcast_to
// CHECK: tfl.sub
func.func @operand_gives_shape(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.broadcast_to"(%x, %c0) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tfl.sub"(%0, %y) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func @rank_past_the_kernel(
// CHECK: tfl.broadcast_to
// CHECK: tfl.less
func.func @rank_past_the_kernel(%x: tensor<2xf32>, %y: tensor<1x1x1x2x2xf32>) -> tensor<1x1x1x2x2xi1> {
  %c0 = arith.constant dense<[1, 1, 1, 2, 2]> : tensor<5xi32>
  %0 = "tfl.broadcast_to"(%x, %c0) : (tensor<2xf32>, tensor<5xi32>) -> tensor<1x1x1x2x2xf32>
  %1 = "tfl.less"(%0, %y) : (tensor<1x1x1x2x2xf32>, tensor<1x1x1x2x2xf32>) -> tensor<1x1x1x2x2xi1>
  return %1 : tensor<1x1x1x2x2xi1>
}

// The other operand may have one row.
// CHECK-LABEL: func @unknown_size(
// CHECK: tfl.broadcast_to
// CHECK: tfl.mul
func.func @unknown_size(%x: tensor<1x3xf32>, %y: tensor<2xi32>, %z: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = "tfl.broadcast_to"(%x, %y) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  %1 = "tfl.mul"(%0, %z) {fused_activation_function = "NONE"} : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// CHECK-LABEL: func @fill(
// CHECK: tfl.div(%arg0, %arg1)
func.func @fill(%x: tensor<2x3xf32>, %y: tensor<f32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.fill"(%c0, %y) : (tensor<2xi32>, tensor<f32>) -> tensor<2x3xf32>
  %1 = "tfl.div"(%x, %0) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func @two_ops_up(
// CHECK: tfl.mul(%arg0, %arg1)
// CHECK: tfl.add
func.func @two_ops_up(%x: tensor<3xf32>, %y: tensor<f32>, %z: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.broadcast_to"(%x, %c0) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tfl.mul"(%0, %y) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %2 = "tfl.add"(%1, %z) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func @two_ops_up_gives_shape(
// CHECK: tfl.broadcast_to
// CHECK: tfl.mul
// CHECK: tfl.add
func.func @two_ops_up_gives_shape(%x: tensor<3xf32>, %y: tensor<f32>, %z: tensor<3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.broadcast_to"(%x, %c0) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tfl.mul"(%0, %y) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %2 = "tfl.add"(%1, %z) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func @batch(
// CHECK: tfl.batch_matmul"(%arg0, %arg1)
func.func @batch(%x: tensor<2x2x3xf32>, %y: tensor<3x4xf32>) -> tensor<2x2x4xf32> {
  %c0 = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  %0 = "tfl.broadcast_to"(%y, %c0) : (tensor<3x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  %1 = "tfl.batch_matmul"(%x, %0) {adj_x = false, adj_y = false} : (tensor<2x2x3xf32>, tensor<2x3x4xf32>) -> tensor<2x2x4xf32>
  return %1 : tensor<2x2x4xf32>
}

// CHECK-LABEL: func @rows_of_a_product(
// CHECK: tfl.broadcast_to
// CHECK: tfl.batch_matmul
func.func @rows_of_a_product(%x: tensor<2x2x3xf32>, %y: tensor<1x4xf32>) -> tensor<2x2x4xf32> {
  %c0 = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  %0 = "tfl.broadcast_to"(%y, %c0) : (tensor<1x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  %1 = "tfl.batch_matmul"(%x, %0) {adj_x = false, adj_y = false} : (tensor<2x2x3xf32>, tensor<2x3x4xf32>) -> tensor<2x2x4xf32>
  return %1 : tensor<2x2x4xf32>
}

// CHECK-LABEL: func @splat(
// CHECK: tfl.pseudo_const{{.*}}tensor<f32>
// CHECK: tfl.minimum
func.func @splat(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<2.0> : tensor<2x3xf32>
  %0 = "tfl.minimum"(%x, %c0) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @splat_gives_shape(
// CHECK: tfl.minimum{{.*}}tensor<2x3xf32>)
func.func @splat_gives_shape(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<2.0> : tensor<2x3xf32>
  %0 = "tfl.minimum"(%x, %c0) : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @select(
// CHECK: tfl.select_v2{{.*}}(tensor<3xi1>, tensor<2x3xf32>, tensor<f32>)
func.func @select(%x: tensor<3xi1>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.broadcast_to"(%x, %c0) : (tensor<3xi1>, tensor<2xi32>) -> tensor<2x3xi1>
  %c1 = arith.constant dense<0.0> : tensor<2x3xf32>
  %1 = "tfl.select"(%0, %y, %c1) : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// A select_v2 would choose columns.
// CHECK-LABEL: func @select_of_rows(
// CHECK: tfl.select{{[" (]}}
func.func @select_of_rows(%x: tensor<2xi1>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant dense<0.0> : tensor<2x2xf32>
  %0 = "tfl.select"(%x, %y, %c0) : (tensor<2xi1>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func @unary(
// CHECK: tfl.floor
// CHECK: tfl.broadcast_to
func.func @unary(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.broadcast_to"(%x, %c0) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %1 = "tfl.floor"(%0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func @sum(
// CHECK: tfl.sum
// CHECK: tfl.broadcast_to
func.func @sum(%x: tensor<1x3xf32>) -> tensor<2xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.broadcast_to"(%x, %c0) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c1 = arith.constant dense<[1]> : tensor<1xi32>
  %1 = "tfl.sum"(%0, %c1) {keep_dims = false} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func @sum_of_copies(
// CHECK: tfl.broadcast_to
// CHECK: tfl.sum
func.func @sum_of_copies(%x: tensor<1x3xf32>) -> tensor<3xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.broadcast_to"(%x, %c0) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c1 = arith.constant dense<[0]> : tensor<1xi32>
  %1 = "tfl.sum"(%0, %c1) {keep_dims = false} : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}
