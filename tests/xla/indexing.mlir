// RUN: assay opt %s -xla-legalize-tf | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false | FileCheck %s --check-prefix=CHLO --implicit-check-not='"tf.'
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false -xla-legalize-tf -canonicalize | FileCheck %s --check-prefix=CHLO --implicit-check-not=chlo.
// CHLO: module
//
// Gathers, scatters and diagonals.

// CHECK-LABEL: func @gather(
// CHECK: batch_dims = 1 : i64, dim = 1
func.func @gather(%x: tensor<2x4x3xf32>, %y: tensor<2x2xi32>) -> tensor<2x2x3xf32> {
  %c0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.GatherV2"(%x, %y, %c0) {batch_dims = -1} : (tensor<2x4x3xf32>, tensor<2x2xi32>, tensor<i32>) -> tensor<2x2x3xf32>
  return %0 : tensor<2x2x3xf32>
}

// CHECK-LABEL: func @gather_nd(
// CHECK: offset_dims = [1], collapsed_slice_dims = [0, 1]
func.func @gather_nd(%x: tensor<4x5x3xf32>, %y: tensor<2x2xi32>) -> tensor<2x3xf32> {
  %0 = "tf.GatherNd"(%x, %y) : (tensor<4x5x3xf32>, tensor<2x2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @scatter_nd(
// CHECK: mhlo.scatter
// CHECK: mhlo.add
func.func @scatter_nd(%x: tensor<3x1xi32>, %y: tensor<3x2xf32>) -> tensor<4x2xf32> {
  %c0 = "tf.Const"() {value = dense<[4, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ScatterNd"(%x, %y, %c0) : (tensor<3x1xi32>, tensor<3x2xf32>, tensor<2xi32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// CHECK-LABEL: func @scatter_update(
// CHECK: mhlo.scatter
// CHECK: mhlo.return %arg3
func.func @scatter_update(%x: tensor<4x2xf32>, %y: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %c0 = "tf.Const"() {value = dense<[[3], [0]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
  %0 = "tf.TensorScatterUpdate"(%x, %c0, %y) : (tensor<4x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// CHECK-LABEL: func @scatter_sub(
// CHECK: mhlo.scatter
// CHECK: mhlo.subtract
func.func @scatter_sub(%x: tensor<4x2xf32>, %y: tensor<3xf32>) -> tensor<4x2xf32> {
  %c0 = "tf.Const"() {value = dense<[[3, 1], [0, 0], [3, 1]]> : tensor<3x2xi32>} : () -> tensor<3x2xi32>
  %0 = "tf.TensorScatterSub"(%x, %c0, %y) : (tensor<4x2xf32>, tensor<3x2xi32>, tensor<3xf32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// CHECK-LABEL: func @segment_max(
// CHECK: dense<-3.40282347E+38>
// CHECK: mhlo.maximum
func.func @segment_max(%x: tensor<4x2xf32>) -> tensor<3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[2, -1, 2, 0]> : tensor<4xi32>} : () -> tensor<4xi32>
  %c1 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.UnsortedSegmentMax"(%x, %c0, %c1) : (tensor<4x2xf32>, tensor<4xi32>, tensor<i32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @segment_sum(
// CHECK: mhlo.scatter
// CHECK: mhlo.add
func.func @segment_sum(%x: tensor<4x2xi32>, %y: tensor<4xi32>) -> tensor<3x2xi32> {
  %c0 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.UnsortedSegmentSum"(%x, %y, %c0) : (tensor<4x2xi32>, tensor<4xi32>, tensor<i32>) -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

// CHECK-LABEL: func @sparse_to_dense(
// CHECK: mhlo.scatter
func.func @sparse_to_dense(%x: tensor<f32>, %y: tensor<f32>) -> tensor<5xf32> {
  %c0 = "tf.Const"() {value = dense<[1, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c1 = "tf.Const"() {value = dense<[5]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.SparseToDense"(%c0, %c1, %x, %y) : (tensor<2xi32>, tensor<1xi32>, tensor<f32>, tensor<f32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// CHECK-LABEL: func @one_hot(
// CHECK: mhlo.iota
// CHECK: mhlo.compare EQ
// CHECK: mhlo.select
func.func @one_hot(%x: tensor<?x2xi32>, %y: tensor<f32>, %z: tensor<f32>) -> tensor<?x3x2xf32> {
  %c0 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.OneHot"(%x, %c0, %y, %z) {axis = 1} : (tensor<?x2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<?x3x2xf32>
  return %0 : tensor<?x3x2xf32>
}

// CHECK-LABEL: func @reverse_sequence(
// CHECK: mhlo.torch_index_select
func.func @reverse_sequence(%x: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %c0 = "tf.Const"() {value = dense<[0, 4, 2]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0 = "tf.ReverseSequence"(%x, %c0) {seq_dim = 0, batch_dim = 2} : (tensor<4x2x3xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  return %0 : tensor<4x2x3xf32>
}

// CHECK-LABEL: func @band_part(
// CHECK: mhlo.iota
// CHECK: mhlo.select
func.func @band_part(%x: tensor<2x3x4xf32>, %y: tensor<i32>, %z: tensor<i32>) -> tensor<2x3x4xf32> {
  %0 = "tf.MatrixBandPart"(%x, %y, %z) : (tensor<2x3x4xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @matrix_diag(
// CHECK: mhlo.torch_index_select
// CHECK: mhlo.select
func.func @matrix_diag(%x: tensor<2x3xf32>) -> tensor<2x3x3xf32> {
  %0 = "tf.MatrixDiag"(%x) : (tensor<2x3xf32>) -> tensor<2x3x3xf32>
  return %0 : tensor<2x3x3xf32>
}

// CHECK-LABEL: func @matrix_of_band(
// CHECK: mhlo.torch_index_select
// CHECK: mhlo.select
func.func @matrix_of_band(%x: tensor<2x4x3xf32>, %y: tensor<f32>) -> tensor<2x3x4xf32> {
  %c0 = "tf.Const"() {value = dense<[-1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c1 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %c2 = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.MatrixDiagV3"(%x, %c0, %c1, %c2, %y) {align = "RIGHT_LEFT"} : (tensor<2x4x3xf32>, tensor<2xi32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @set_band(
// CHECK: mhlo.torch_index_select
// CHECK: mhlo.select
func.func @set_band(%x: tensor<4x3xf32>, %y: tensor<3x3xf32>) -> tensor<4x3xf32> {
  %c0 = "tf.Const"() {value = dense<[-2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.MatrixSetDiagV3"(%x, %y, %c0) {align = "LEFT_RIGHT"} : (tensor<4x3xf32>, tensor<3x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func @take_band(
// CHECK: mhlo.torch_index_select
// CHECK: mhlo.select
func.func @take_band(%x: tensor<2x3x4xf32>, %y: tensor<f32>) -> tensor<2x4x3xf32> {
  %c0 = "tf.Const"() {value = dense<[-1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.MatrixDiagPartV3"(%x, %c0, %y) {align = "RIGHT_RIGHT"} : (tensor<2x3x4xf32>, tensor<2xi32>, tensor<f32>) -> tensor<2x4x3xf32>
  return %0 : tensor<2x4x3xf32>
}

// CHECK-LABEL: func @take_one_diagonal(
// CHECK: mhlo.torch_index_select
func.func @take_one_diagonal(%x: tensor<3x4xf32>, %y: tensor<f32>) -> tensor<2xf32> {
  %c0 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.MatrixDiagPartV3"(%x, %c0, %y) : (tensor<3x4xf32>, tensor<i32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @diag_part(
// CHECK: strides = dense<7>
func.func @diag_part(%x: tensor<2x3x2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.DiagPart"(%x) : (tensor<2x3x2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
