// RUN: assay opt %s -tfl-get-arithmetic-count | FileCheck %s

// CHECK-LABEL: func @elementwise(
// CHECK: tfl.add {{.*}}_arithmetic_count = 6 :
// CHECK: "tfl.add_n"{{.*}}_arithmetic_count = 12 :
// CHECK: "tfl.tanh"{{.*}}_arithmetic_count = 384 :
// CHECK: "tfl.abs"(%{{.*}}) : (
// CHECK: tfl.mul {{.*}}_arithmetic_count = -1 :
func.func @elementwise(%x: tensor<2x3xf32>, %y: tensor<?xf32>) {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<2x3xf32>
  %1 = "tfl.add_n"(%x, %x, %x) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = "tfl.tanh"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = "tfl.abs"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %4 = tfl.mul %y, %y {fused_activation_function = "NONE"} : tensor<?xf32>
  return
}

// CHECK-LABEL: func @layers(
// CHECK: "tfl.conv_2d"{{.*}}_arithmetic_count = 765 :
// CHECK: "tfl.conv_2d"{{.*}}_arithmetic_count = 720 :
// CHECK: "tfl.transpose_conv"{{.*}}_arithmetic_count = 1280 :
// CHECK: "tfl.max_pool_2d"{{.*}}_arithmetic_count = 32 :
func.func @layers(%x: tensor<1x4x4x2xf32>, %w: tensor<5x2x2x2xf32>, %b: tensor<5xf32>, %none: none, %shape: tensor<4xi32>) {
  %0 = "tfl.conv_2d"(%x, %w, %b) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x4x4x2xf32>, tensor<5x2x2x2xf32>, tensor<5xf32>) -> tensor<1x3x3x5xf32>
  %1 = "tfl.conv_2d"(%x, %w, %none) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x4x4x2xf32>, tensor<5x2x2x2xf32>, none) -> tensor<1x3x3x5xf32>
  %2 = "tfl.transpose_conv"(%shape, %w, %x, %none) {fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<4xi32>, tensor<5x2x2x2xf32>, tensor<1x4x4x2xf32>, none) -> tensor<1x8x8x5xf32>
  %3 = "tfl.max_pool_2d"(%x) {filter_height = 2 : i32, filter_width = 2 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<1x4x4x2xf32>) -> tensor<1x2x2x2xf32>
  return
}
