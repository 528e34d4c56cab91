// RUN: assay opt %s -xla-legalize-tf | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false | FileCheck %s --check-prefix=CHLO --implicit-check-not='"tf.'
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false -xla-legalize-tf -canonicalize | FileCheck %s --check-prefix=CHLO --implicit-check-not=chlo.
// CHLO: module
//
// Products, convolutions and Fourier transforms.

// CHECK-LABEL: func @matmul(
// CHECK: mhlo.transpose
// CHECK: mhlo.dot
func.func @matmul(%x: tensor<3x2xf32>, %y: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = "tf.MatMul"(%x, %y) {transpose_a = true} : (tensor<3x2xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: func @batch_matmul(
// CHECK: mhlo.broadcast_in_dim
// CHECK: rhs_contracting_dimensions = [3]
func.func @batch_matmul(%x: tensor<2x1x3x4xf32>, %y: tensor<5x2x4xf32>) -> tensor<2x5x3x2xf32> {
  %0 = "tf.BatchMatMulV2"(%x, %y) {adj_y = true} : (tensor<2x1x3x4xf32>, tensor<5x2x4xf32>) -> tensor<2x5x3x2xf32>
  return %0 : tensor<2x5x3x2xf32>
}

// CHECK-LABEL: func @batch_matmul_dynamic(
// CHECK: mhlo.dynamic_broadcast_in_dim
// CHECK: mhlo.dot_general
func.func @batch_matmul_dynamic(%x: tensor<?x?x4xf32>, %y: tensor<4x2xf32>) -> tensor<?x?x2xf32> {
  %0 = "tf.BatchMatMulV2"(%x, %y) : (tensor<?x?x4xf32>, tensor<4x2xf32>) -> tensor<?x?x2xf32>
  return %0 : tensor<?x?x2xf32>
}

// CHECK-LABEL: func @einsum(
// CHECK: mhlo.einsum
func.func @einsum(%x: tensor<2x3x4xf32>, %y: tensor<4x5xf32>) -> tensor<2x5x3xf32> {
  %0 = "tf.Einsum"(%x, %y) {equation = "...ij,jk->...ki"} : (tensor<2x3x4xf32>, tensor<4x5xf32>) -> tensor<2x5x3xf32>
  return %0 : tensor<2x5x3xf32>
}

// CHECK-LABEL: func @trace(
// CHECK: einsum_config = ",ii->"
func.func @trace(%x: tensor<3x3xf32>) -> tensor<f32> {
  %0 = "tf.Einsum"(%x) {equation = "ii->"} : (tensor<3x3xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @conv_same(
// CHECK: stride = [2, 1], pad = {{\[\[}}0, 1], [1, 1]]
// CHECK-SAME: feature_group_count = 2
func.func @conv_same(%x: tensor<?x5x6x4xf32>, %y: tensor<2x3x2x6xf32>) -> tensor<?x3x6x6xf32> {
  %0 = "tf.Conv2D"(%x, %y) {strides = [1, 2, 1, 1], padding = "SAME"} : (tensor<?x5x6x4xf32>, tensor<2x3x2x6xf32>) -> tensor<?x3x6x6xf32>
  return %0 : tensor<?x3x6x6xf32>
}

// CHECK-LABEL: func @conv_channels_first(
// CHECK: [b, f, 0, 1]x[0, 1, i, o]->[b, f, 0, 1]
func.func @conv_channels_first(%x: tensor<1x2x5x6xf32>, %y: tensor<2x2x2x3xf32>) -> tensor<1x3x4x7xf32> {
  %0 = "tf.Conv2D"(%x, %y) {strides = [1, 1, 1, 1], dilations = [1, 1, 2, 1], padding = "EXPLICIT", explicit_paddings = [0, 0, 0, 0, 1, 0, 0, 2], data_format = "NCHW"} : (tensor<1x2x5x6xf32>, tensor<2x2x2x3xf32>) -> tensor<1x3x4x7xf32>
  return %0 : tensor<1x3x4x7xf32>
}

// CHECK-LABEL: func @conv_3d(
// CHECK: [b, 0, 1, 2, f]
func.func @conv_3d(%x: tensor<1x3x3x3x2xf32>, %y: tensor<2x2x2x2x1xf32>) -> tensor<1x2x2x2x1xf32> {
  %0 = "tf.Conv3D"(%x, %y) {strides = [1, 1, 1, 1, 1], padding = "VALID"} : (tensor<1x3x3x3x2xf32>, tensor<2x2x2x2x1xf32>) -> tensor<1x2x2x2x1xf32>
  return %0 : tensor<1x2x2x2x1xf32>
}

// CHECK-LABEL: func @depthwise(
// CHECK: tensor<2x2x1x6xf32>
// CHECK: feature_group_count = 3
func.func @depthwise(%x: tensor<1x?x4x3xf32>, %y: tensor<2x2x3x2xf32>) -> tensor<1x?x4x6xf32> {
  %0 = "tf.DepthwiseConv2dNative"(%x, %y) {strides = [1, 1, 1, 1], padding = "SAME"} : (tensor<1x?x4x3xf32>, tensor<2x2x3x2xf32>) -> tensor<1x?x4x6xf32>
  return %0 : tensor<1x?x4x6xf32>
}

// CHECK-LABEL: func @transposed_conv(
// CHECK: mhlo.reverse
// CHECK: lhs_dilate = [2, 2]
func.func @transposed_conv(%x: tensor<3x2x2x4xf32>, %y: tensor<1x3x3x4xf32>) -> tensor<1x5x6x2xf32> {
  %c0 = "tf.Const"() {value = dense<[1, 5, 6, 2]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%c0, %x, %y) {strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<4xi32>, tensor<3x2x2x4xf32>, tensor<1x3x3x4xf32>) -> tensor<1x5x6x2xf32>
  return %0 : tensor<1x5x6x2xf32>
}

// CHECK-LABEL: func @transposed_conv_valid(
// CHECK: rhs_dilate = [1, 2]
func.func @transposed_conv_valid(%x: tensor<3x2x2x4xf32>, %y: tensor<1x2x3x4xf32>) -> tensor<1x6x5x2xf32> {
  %c0 = "tf.Const"() {value = dense<[1, 6, 5, 2]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%c0, %x, %y) {strides = [1, 2, 1, 1], dilations = [1, 1, 2, 1], padding = "VALID"} : (tensor<4xi32>, tensor<3x2x2x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x6x5x2xf32>
  return %0 : tensor<1x6x5x2xf32>
}

// CHECK-LABEL: func @ifft(
// CHECK: fft_type IFFT
func.func @ifft(%x: tensor<2x6xcomplex<f32>>) -> tensor<2x6xcomplex<f32>> {
  %0 = "tf.IFFT"(%x) : (tensor<2x6xcomplex<f32>>) -> tensor<2x6xcomplex<f32>>
  return %0 : tensor<2x6xcomplex<f32>>
}

// CHECK-LABEL: func @rfft2d(
// CHECK: mhlo.pad
// CHECK: fft_type RFFT
func.func @rfft2d(%x: tensor<3x5xf32>) -> tensor<4x3xcomplex<f32>> {
  %c0 = "tf.Const"() {value = dense<[4, 4]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.RFFT2D"(%x, %c0) : (tensor<3x5xf32>, tensor<2xi32>) -> tensor<4x3xcomplex<f32>>
  return %0 : tensor<4x3xcomplex<f32>>
}
