// RUN: assay opt %s -tfl-device-transform-nnapi | FileCheck %s

!in = tensor<?x2x3x4x!quant.uniform<i8:f32, 0.5:-3>>
!out = tensor<?x4x!quant.uniform<i8:f32, 0.75:2>>

// CHECK-LABEL: func @mean_of_an_image(
// CHECK: "tfl.average_pool_2d"{{.*}}filter_height = 2 : i32, filter_width = 3 : i32
// CHECK-NEXT: "tfl.reshape"
// CHECK-NEXT: "tfl.quantize"
func.func @mean_of_an_image(%x: !in) -> !out {
  %axes = arith.constant dense<[2, 1]> : tensor<2xi32>
  %0 = "tfl.mean"(%x, %axes) {keep_dims = false} : (!in, tensor<2xi32>) -> !out
  return %0 : !out
}

// CHECK-LABEL: func @mean_of_other_axes(
// CHECK: "tfl.mean"
func.func @mean_of_other_axes(%x: tensor<1x2x2x2xf32>) -> tensor<1x2x1x1xf32> {
  %axes = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.mean"(%x, %axes) {keep_dims = true} : (tensor<1x2x2x2xf32>, tensor<2xi32>) -> tensor<1x2x1x1xf32>
  return %0 : tensor<1x2x1x1xf32>
}

// CHECK-LABEL: func @pack_and_square(
// CHECK: "tf.Mul"
// CHECK: "tfl.concatenation"{{.*}} -> tensor<6xf32>
func.func @pack_and_square(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = tfl.squared_difference %x, %y : tensor<3xf32>
  %1 = "tfl.pack"(%0, %y) {axis = 0 : i32, values_count = 2 : i32} : (tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}
