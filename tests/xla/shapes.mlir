// RUN: assay opt %s -xla-legalize-tf | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false | FileCheck %s --check-prefix=CHLO --implicit-check-not='"tf.'
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false -xla-legalize-tf -canonicalize | FileCheck %s --check-prefix=CHLO --implicit-check-not=chlo.
// CHLO: module
//
// Ops that make, measure or rearrange tensors.

// CHECK-LABEL: func @shape(
// CHECK: shape.shape_of
// CHECK: arith.index_cast
func.func @shape(%x: tensor<?x2xf32>) -> tensor<2xi32> {
  %0 = "tf.Shape"(%x) : (tensor<?x2xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func @size(
// CHECK: applies mhlo.multiply
func.func @size(%x: tensor<?x2xf32>) -> tensor<i32> {
  %0 = "tf.Size"(%x) : (tensor<?x2xf32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-LABEL: func @broadcast_args(
// CHECK: mhlo.pad
// CHECK: mhlo.select
func.func @broadcast_args(%x: tensor<3xi32>, %y: tensor<2xi32>) -> tensor<3xi32> {
  %0 = "tf.BroadcastArgs"(%x, %y) : (tensor<3xi32>, tensor<2xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func @reshape(
// CHECK: mhlo.reshape
func.func @reshape(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %c0 = "tf.Const"() {value = dense<[3, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Reshape"(%x, %c0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @reshape_dynamic(
// CHECK: mhlo.divide
// CHECK: mhlo.dynamic_reshape
func.func @reshape_dynamic(%x: tensor<?x4xf32>) -> tensor<?x2xf32> {
  %c0 = "tf.Const"() {value = dense<[-1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Reshape"(%x, %c0) : (tensor<?x4xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: func @expand_dims(
// CHECK: mhlo.dynamic_reshape
func.func @expand_dims(%x: tensor<?x4xf32>) -> tensor<?x4x1xf32> {
  %c0 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.ExpandDims"(%x, %c0) : (tensor<?x4xf32>, tensor<i32>) -> tensor<?x4x1xf32>
  return %0 : tensor<?x4x1xf32>
}

// CHECK-LABEL: func @squeeze(
// CHECK: mhlo.dynamic_reshape
func.func @squeeze(%x: tensor<?x1x4xf32>) -> tensor<?x4xf32> {
  %0 = "tf.Squeeze"(%x) {squeeze_dims = [-2]} : (tensor<?x1x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// CHECK-LABEL: func @transpose(
// CHECK: permutation = dense<[2, 0, 1]>
func.func @transpose(%x: tensor<2x3x?xf32>) -> tensor<?x2x3xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 0, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0 = "tf.Transpose"(%x, %c0) : (tensor<2x3x?xf32>, tensor<3xi32>) -> tensor<?x2x3xf32>
  return %0 : tensor<?x2x3xf32>
}

// CHECK-LABEL: func @conjugate_transpose(
// CHECK: mhlo.transpose
// CHECK: mhlo.negate
func.func @conjugate_transpose(%x: tensor<2x3xcomplex<f32>>) -> tensor<3x2xcomplex<f32>> {
  %c0 = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.ConjugateTranspose"(%x, %c0) : (tensor<2x3xcomplex<f32>>, tensor<2xi32>) -> tensor<3x2xcomplex<f32>>
  return %0 : tensor<3x2xcomplex<f32>>
}

// CHECK-LABEL: func @reverse(
// CHECK: dimensions = dense<1>
func.func @reverse(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = "tf.Const"() {value = dense<[-1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.ReverseV2"(%x, %c0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @broadcast_to(
// CHECK: broadcast_dimensions = dense<[1, 2]>
func.func @broadcast_to(%x: tensor<1x3xf32>) -> tensor<2x2x3xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 2, 3]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0 = "tf.BroadcastTo"(%x, %c0) : (tensor<1x3xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
  return %0 : tensor<2x2x3xf32>
}

// CHECK-LABEL: func @fill(
// CHECK: mhlo.dynamic_broadcast_in_dim"(%arg1, %arg0)
func.func @fill(%x: tensor<2xi32>, %y: tensor<f32>) -> tensor<?x?xf32> {
  %0 = "tf.Fill"(%x, %y) : (tensor<2xi32>, tensor<f32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func @tile(
// CHECK: tensor<2x2x3x3xf32>
// CHECK: mhlo.reshape
func.func @tile(%x: tensor<2x1x3xf32>) -> tensor<4x3x3xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 3, 1]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0 = "tf.Tile"(%x, %c0) : (tensor<2x1x3xf32>, tensor<3xi32>) -> tensor<4x3x3xf32>
  return %0 : tensor<4x3x3xf32>
}

// CHECK-LABEL: func @concat(
// CHECK: dimension = 1
func.func @concat(%x: tensor<2x?xf32>, %y: tensor<2x3xf32>) -> tensor<2x?xf32> {
  %c0 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.ConcatV2"(%x, %y, %c0) : (tensor<2x?xf32>, tensor<2x3xf32>, tensor<i32>) -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

// CHECK-LABEL: func @pack(
// CHECK: mhlo.dynamic_reshape
// CHECK: dimension = 1
func.func @pack(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?x2xf32> {
  %0 = "tf.Pack"(%x, %y) {axis = -1} : (tensor<?xf32>, tensor<?xf32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: func @pad(
// CHECK: edge_padding_high = dense<[0, 2]>
func.func @pad(%x: tensor<2x3xf32>) -> tensor<3x5xf32> {
  %c0 = "tf.Const"() {value = dense<[[1, 0], [0, 2]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.Pad"(%x, %c0) : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<3x5xf32>
  return %0 : tensor<3x5xf32>
}

// CHECK-LABEL: func @pad_by_computed_amounts(
// CHECK: mhlo.dynamic_pad
func.func @pad_by_computed_amounts(%x: tensor<2xf32>, %y: tensor<1x2xi32>, %z: tensor<f32>) -> tensor<?xf32> {
  %0 = "tf.PadV2"(%x, %y, %z) : (tensor<2xf32>, tensor<1x2xi32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @reflect(
// CHECK: mhlo.reverse
// CHECK: mhlo.concatenate
func.func @reflect(%x: tensor<3x4xf32>) -> tensor<6x7xf32> {
  %c0 = "tf.Const"() {value = dense<[[2, 1], [0, 3]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.MirrorPad"(%x, %c0) {mode = "REFLECT"} : (tensor<3x4xf32>, tensor<2x2xi32>) -> tensor<6x7xf32>
  return %0 : tensor<6x7xf32>
}

// CHECK-LABEL: func @symmetric(
// CHECK: mhlo.reverse
// CHECK: mhlo.concatenate
func.func @symmetric(%x: tensor<3xf32>) -> tensor<7xf32> {
  %c0 = "tf.Const"() {value = dense<[[3, 1]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %0 = "tf.MirrorPad"(%x, %c0) {mode = "SYMMETRIC"} : (tensor<3xf32>, tensor<1x2xi32>) -> tensor<7xf32>
  return %0 : tensor<7xf32>
}

// CHECK-LABEL: func @space_to_batch(
// CHECK: mhlo.pad
// CHECK: mhlo.transpose
func.func @space_to_batch(%x: tensor<2x3x4x1xf32>) -> tensor<12x2x2x1xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c1 = "tf.Const"() {value = dense<[[1, 0], [0, 2]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%x, %c0, %c1) : (tensor<2x3x4x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<12x2x2x1xf32>
  return %0 : tensor<12x2x2x1xf32>
}

// CHECK-LABEL: func @batch_to_space(
// CHECK: mhlo.transpose
// CHECK: mhlo.slice
func.func @batch_to_space(%x: tensor<12x2x2x1xf32>) -> tensor<2x3x4x1xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c1 = "tf.Const"() {value = dense<[[1, 0], [0, 2]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.BatchToSpaceND"(%x, %c0, %c1) : (tensor<12x2x2x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<2x3x4x1xf32>
  return %0 : tensor<2x3x4x1xf32>
}

// CHECK-LABEL: func @space_to_depth(
// CHECK: mhlo.transpose
func.func @space_to_depth(%x: tensor<1x4x2x3xf32>) -> tensor<1x2x1x12xf32> {
  %0 = "tf.SpaceToDepth"(%x) {block_size = 2} : (tensor<1x4x2x3xf32>) -> tensor<1x2x1x12xf32>
  return %0 : tensor<1x2x1x12xf32>
}

// CHECK-LABEL: func @depth_to_space(
// CHECK: mhlo.transpose
func.func @depth_to_space(%x: tensor<1x8x2x3xf32>) -> tensor<1x2x4x6xf32> {
  %0 = "tf.DepthToSpace"(%x) {block_size = 2, data_format = "NCHW"} : (tensor<1x8x2x3xf32>) -> tensor<1x2x4x6xf32>
  return %0 : tensor<1x2x4x6xf32>
}

// numerics: range -8 8 -- longer ranges only take longer
// CHECK-LABEL: func @range(
// CHECK: mhlo.divide
// CHECK: mhlo.abs
// CHECK: mhlo.ceil
// CHECK: mhlo.dynamic_iota
func.func @range(%x: tensor<f32>, %y: tensor<f32>, %z: tensor<f32>) -> tensor<?xf32> {
  %0 = "tf.Range"(%x, %y, %z) : (tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// numerics: range 0 100 -- longer ranges only take longer
// CHECK-LABEL: func @range_down(
// CHECK: tensor<f64>
// CHECK: mhlo.dynamic_iota
func.func @range_down(%x: tensor<i32>) -> tensor<?xi32> {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %c1 = "tf.Const"() {value = dense<-2> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Range"(%x, %c0, %c1) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: func @range_static(
// CHECK: mhlo.iota
func.func @range_static() -> tensor<10000xi32> {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %c1 = "tf.Const"() {value = dense<20000> : tensor<i32>} : () -> tensor<i32>
  %c2 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Range"(%c0, %c1, %c2) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<10000xi32>
  return %0 : tensor<10000xi32>
}

// CHECK-LABEL: func @lin_space(
// CHECK: mhlo.divide
// CHECK: mhlo.iota
func.func @lin_space(%x: tensor<f32>, %y: tensor<f32>) -> tensor<5xf32> {
  %c0 = "tf.Const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.LinSpace"(%x, %y, %c0) : (tensor<f32>, tensor<f32>, tensor<i32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// CHECK-LABEL: func @slice(
// CHECK: slice_sizes = dense<[2, 3]>
func.func @slice(%x: tensor<4x5xf32>) -> tensor<2x3xf32> {
  %c0 = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c1 = "tf.Const"() {value = dense<[2, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Slice"(%x, %c0, %c1) : (tensor<4x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @slice_from_computed(
// CHECK: mhlo.slice
// CHECK: mhlo.dynamic_slice
func.func @slice_from_computed(%x: tensor<4x5xf32>, %y: tensor<2xi32>) -> tensor<2x1xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Slice"(%x, %y, %c0) : (tensor<4x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// CHECK-LABEL: func @slice_to_unknown_end(
// CHECK: mhlo.real_dynamic_slice
func.func @slice_to_unknown_end(%x: tensor<?x5xf32>) -> tensor<?x2xf32> {
  %c0 = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c1 = "tf.Const"() {value = dense<[-1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Slice"(%x, %c0, %c1) : (tensor<?x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: func @strided_backward(
// CHECK: mhlo.reverse
// CHECK: mhlo.slice
// CHECK: mhlo.reshape
func.func @strided_backward(%x: tensor<4x5x6xf32>) -> tensor<1x5x3xf32> {
  %c0 = "tf.Const"() {value = dense<[-1, 0, 0, 4]> : tensor<4xi32>} : () -> tensor<4xi32>
  %c1 = "tf.Const"() {value = dense<[0, 0, 0, 0]> : tensor<4xi32>} : () -> tensor<4xi32>
  %c2 = "tf.Const"() {value = dense<[1, 1, 1, -2]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.StridedSlice"(%x, %c0, %c1, %c2) {shrink_axis_mask = 1, new_axis_mask = 2, ellipsis_mask = 4, end_mask = 8} : (tensor<4x5x6xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x5x3xf32>
  return %0 : tensor<1x5x3xf32>
}

// CHECK-LABEL: func @strided_whole_batch(
// CHECK: mhlo.real_dynamic_slice
// CHECK: mhlo.dynamic_reshape
func.func @strided_whole_batch(%x: tensor<?x5xf32>) -> tensor<?xf32> {
  %c0 = "tf.Const"() {value = dense<[0, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c1 = "tf.Const"() {value = dense<[0, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c2 = "tf.Const"() {value = dense<[1, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.StridedSlice"(%x, %c0, %c1, %c2) {begin_mask = 1, end_mask = 1, shrink_axis_mask = 2} : (tensor<?x5xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @subscript(
// CHECK: mhlo.select
// CHECK: mhlo.dynamic_slice
func.func @subscript(%x: tensor<4x5x2xf32>, %y: tensor<2xi32>, %z: tensor<2xi32>) -> tensor<4x2xf32> {
  %c0 = "tf.Const"() {value = dense<[1, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.StridedSlice"(%x, %y, %z, %c0) {begin_mask = 1, end_mask = 1, shrink_axis_mask = 2} : (tensor<4x5x2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// CHECK-LABEL: func @split(
// CHECK: mhlo.real_dynamic_slice
// CHECK: mhlo.real_dynamic_slice
func.func @split(%x: tensor<?x4xf32>) -> (tensor<?x2xf32>, tensor<?x2xf32>) {
  %c0 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.Split"(%c0, %x) : (tensor<i32>, tensor<?x4xf32>) -> (tensor<?x2xf32>, tensor<?x2xf32>)
  return %0#0, %0#1 : tensor<?x2xf32>, tensor<?x2xf32>
}

// CHECK-LABEL: func @split_v(
// CHECK: limit_indices = dense<3>
// CHECK: start_indices = dense<3>
func.func @split_v(%x: tensor<5xf32>) -> (tensor<3xf32>, tensor<2xf32>) {
  %c0 = "tf.Const"() {value = dense<[-1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c1 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.SplitV"(%x, %c0, %c1) : (tensor<5xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<3xf32>, tensor<2xf32>)
  return %0#0, %0#1 : tensor<3xf32>, tensor<2xf32>
}

// CHECK-LABEL: func @unpack(
// CHECK: mhlo.slice
// CHECK: mhlo.slice
func.func @unpack(%x: tensor<3x2xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0:2 = "tf.Unpack"(%x) {axis = -1} : (tensor<3x2xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  return %0#0, %0#1 : tensor<3xf32>, tensor<3xf32>
}
