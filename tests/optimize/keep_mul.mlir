// RUN: assay opt %s -tfl-optimize=disable-fuse-mul-and-fc | FileCheck %s --implicit-check-not=tfl.
//
// The option leaves a vector of factors out of the weights.

// CHECK-LABEL: func @vector_factor(
// CHECK: tfl.mul
// CHECK: tfl.fully_connected
func.func @vector_factor(%x: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant dense<[2.0, -1.0, 0.5]> : tensor<3xf32>
  %0 = "tfl.mul"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %c1 = arith.constant dense<[[0.5, -1.5, 2.0], [3.0, -2.0, 1.5]]> : tensor<2x3xf32>
  %c2 = arith.constant dense<[-1.0, 2.5]> : tensor<2xf32>
  %1 = "tfl.fully_connected"(%0, %c1, %c2) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}
