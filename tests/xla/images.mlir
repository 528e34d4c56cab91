// RUN: assay opt %s -xla-legalize-tf | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false | FileCheck %s --check-prefix=CHLO --implicit-check-not='"tf.'
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false -xla-legalize-tf -canonicalize | FileCheck %s --check-prefix=CHLO --implicit-check-not=chlo.
// CHLO: module
//
// Pools, normalizations, resizes and boxes.

// CHECK-LABEL: func @max_pool(
// CHECK: mhlo.reduce_window
// CHECK: mhlo.maximum
func.func @max_pool(%x: tensor<?x5x4x2xf32>) -> tensor<?x3x2x2xf32> {
  %0 = "tf.MaxPool"(%x) {ksize = [1, 3, 2, 1], strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<?x5x4x2xf32>) -> tensor<?x3x2x2xf32>
  return %0 : tensor<?x3x2x2xf32>
}

// CHECK-LABEL: func @average_pool(
// CHECK: dense<4.0
// CHECK: mhlo.divide
func.func @average_pool(%x: tensor<1x2x4x4xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tf.AvgPool"(%x) {ksize = [1, 1, 2, 2], strides = [1, 1, 2, 2], padding = "VALID", data_format = "NCHW"} : (tensor<1x2x4x4xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @average_leaves_out_padding(
// CHECK: mhlo.reduce_window
// CHECK: mhlo.reduce_window
// CHECK: mhlo.divide
func.func @average_leaves_out_padding(%x: tensor<1x3x3x2x1xf32>) -> tensor<1x2x3x2x1xf32> {
  %0 = "tf.AvgPool3D"(%x) {ksize = [1, 2, 3, 2, 1], strides = [1, 2, 1, 1, 1], padding = "SAME"} : (tensor<1x3x3x2x1xf32>) -> tensor<1x2x3x2x1xf32>
  return %0 : tensor<1x2x3x2x1xf32>
}

// CHECK-LABEL: func @batch_norm(
// CHECK: mhlo.batch_norm_inference
func.func @batch_norm(%x: tensor<2x2x2x3xf32>, %y: tensor<3xf32>, %z: tensor<3xf32>, %u: tensor<3xf32>, %v: tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<?xf32>) {
  %0:6 = "tf.FusedBatchNormV3"(%x, %y, %z, %u, %v) {is_training = false, epsilon = 0.001 : f32} : (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<?xf32>)
  return %0#0, %0#1, %0#2, %0#3, %0#4, %0#5 : tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<?xf32>
}

// CHECK-LABEL: func @batch_norm_training(
// CHECK: mhlo.batch_norm_training
func.func @batch_norm_training(%x: tensor<2x2x2x3xf32>, %y: tensor<3xf32>, %z: tensor<3xf32>, %u: tensor<3xf32>, %v: tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %0:5 = "tf.FusedBatchNorm"(%x, %y, %z, %u, %v) {is_training = true, epsilon = 0.001 : f32, exponential_avg_factor = 0.25 : f32} : (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
  return %0#0, %0#1, %0#2, %0#3, %0#4 : tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func @lrn(
// CHECK: window_dimensions = dense<[1, 1, 1, 3]>
// CHECK: mhlo.power
func.func @lrn(%x: tensor<1x1x2x5xf32>) -> tensor<1x1x2x5xf32> {
  %0 = "tf.LRN"(%x) {depth_radius = 1, alpha = 0.5 : f32} : (tensor<1x1x2x5xf32>) -> tensor<1x1x2x5xf32>
  return %0 : tensor<1x1x2x5xf32>
}

// CHECK-LABEL: func @nearest(
// CHECK: mhlo.torch_index_select
func.func @nearest(%x: tensor<1x3x5x2xf32>) -> tensor<1x7x2x2xf32> {
  %c0 = "tf.Const"() {value = dense<[7, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ResizeNearestNeighbor"(%x, %c0) : (tensor<1x3x5x2xf32>, tensor<2xi32>) -> tensor<1x7x2x2xf32>
  return %0 : tensor<1x7x2x2xf32>
}

// CHECK-LABEL: func @bilinear(
// CHECK: mhlo.torch_index_select
// CHECK: mhlo.multiply
func.func @bilinear(%x: tensor<?x3x5x2xf32>) -> tensor<?x7x2x2xf32> {
  %c0 = "tf.Const"() {value = dense<[7, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ResizeBilinear"(%x, %c0) : (tensor<?x3x5x2xf32>, tensor<2xi32>) -> tensor<?x7x2x2xf32>
  return %0 : tensor<?x7x2x2xf32>
}

// CHECK-LABEL: func @nearest_aligned(
// CHECK: mhlo.torch_index_select
func.func @nearest_aligned(%x: tensor<1x3x5x2xf32>) -> tensor<1x7x2x2xf32> {
  %c0 = "tf.Const"() {value = dense<[7, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ResizeNearestNeighbor"(%x, %c0) {align_corners = true} : (tensor<1x3x5x2xf32>, tensor<2xi32>) -> tensor<1x7x2x2xf32>
  return %0 : tensor<1x7x2x2xf32>
}

// CHECK-LABEL: func @bilinear_aligned(
// CHECK: mhlo.torch_index_select
// CHECK: mhlo.multiply
func.func @bilinear_aligned(%x: tensor<?x3x5x2xf32>) -> tensor<?x7x2x2xf32> {
  %c0 = "tf.Const"() {value = dense<[7, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ResizeBilinear"(%x, %c0) {align_corners = true} : (tensor<?x3x5x2xf32>, tensor<2xi32>) -> tensor<?x7x2x2xf32>
  return %0 : tensor<?x7x2x2xf32>
}

// CHECK-LABEL: func @nearest_centred(
// CHECK: mhlo.torch_index_select
func.func @nearest_centred(%x: tensor<1x3x5x2xf32>) -> tensor<1x7x2x2xf32> {
  %c0 = "tf.Const"() {value = dense<[7, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ResizeNearestNeighbor"(%x, %c0) {half_pixel_centers = true} : (tensor<1x3x5x2xf32>, tensor<2xi32>) -> tensor<1x7x2x2xf32>
  return %0 : tensor<1x7x2x2xf32>
}

// CHECK-LABEL: func @bilinear_centred(
// CHECK: mhlo.torch_index_select
// CHECK: mhlo.multiply
func.func @bilinear_centred(%x: tensor<?x3x5x2xf32>) -> tensor<?x7x2x2xf32> {
  %c0 = "tf.Const"() {value = dense<[7, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ResizeBilinear"(%x, %c0) {half_pixel_centers = true} : (tensor<?x3x5x2xf32>, tensor<2xi32>) -> tensor<?x7x2x2xf32>
  return %0 : tensor<?x7x2x2xf32>
}

// CHECK-LABEL: func @boxes(
// CHECK: mhlo.while
// CHECK: mhlo.dynamic_update_slice
func.func @boxes(%x: tensor<8x4xf32>, %y: tensor<8xf32>) -> (tensor<4xi32>, tensor<i32>) {
  %c0 = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %c1 = "tf.Const"() {value = dense<0.1> : tensor<f32>} : () -> tensor<f32>
  %c2 = "tf.Const"() {value = dense<-0.5> : tensor<f32>} : () -> tensor<f32>
  %0:2 = "tf.NonMaxSuppressionV4"(%x, %y, %c0, %c1, %c2) {pad_to_max_output_size = true} : (tensor<8x4xf32>, tensor<8xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<4xi32>, tensor<i32>)
  return %0#0, %0#1 : tensor<4xi32>, tensor<i32>
}
