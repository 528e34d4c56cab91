// RUN: assay opt %s -xla-legalize-tf="use-tf2xla-fallback=true prefer-tf2xla=true device-type=XLA_CPU_JIT" | FileCheck %s
//
// An op stays where no lowering would compute the same.

// CHECK-LABEL: func @unranked(
// CHECK: "tf.Exp"
func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.Exp"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func @strings(
// CHECK: "tf.Equal"
func.func @strings(%x: tensor<2x!tf_type.string>, %y: tensor<2x!tf_type.string>) -> tensor<2xi1> {
  %0 = "tf.Equal"(%x, %y) : (tensor<2x!tf_type.string>, tensor<2x!tf_type.string>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK-LABEL: func @equal_that_may_give_a_scalar(
// CHECK: "tf.Equal"
func.func @equal_that_may_give_a_scalar(%x: tensor<?xi32>, %y: tensor<?xi32>) -> tensor<*xi1> {
  %0 = "tf.Equal"(%x, %y) {incompatible_shape_error = false} : (tensor<?xi32>, tensor<?xi32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: func @truncating_cast(
// CHECK: "tf.Cast"
func.func @truncating_cast(%x: tensor<3xf32>) -> tensor<3xbf16> {
  %0 = "tf.Cast"(%x) {Truncate = true} : (tensor<3xf32>) -> tensor<3xbf16>
  return %0 : tensor<3xbf16>
}

// CHECK-LABEL: func @computed_axis(
// CHECK: "tf.Sum"
func.func @computed_axis(%x: tensor<2x2xf32>, %y: tensor<i32>) -> tensor<2xf32> {
  %0 = "tf.Sum"(%x, %y) : (tensor<2x2xf32>, tensor<i32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @computed_range(
// CHECK: "tf.FakeQuantWithMinMaxVars"
func.func @computed_range(%x: tensor<3xf32>, %y: tensor<f32>, %z: tensor<f32>) -> tensor<3xf32> {
  %0 = "tf.FakeQuantWithMinMaxVars"(%x, %y, %z) : (tensor<3xf32>, tensor<f32>, tensor<f32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @same_padding_of_unknown_size(
// CHECK: "tf.Conv2D"
func.func @same_padding_of_unknown_size(%x: tensor<1x?x4x1xf32>, %y: tensor<3x3x1x1xf32>) -> tensor<1x?x2x1xf32> {
  %0 = "tf.Conv2D"(%x, %y) {strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<1x?x4x1xf32>, tensor<3x3x1x1xf32>) -> tensor<1x?x2x1xf32>
  return %0 : tensor<1x?x2x1xf32>
}

// CHECK-LABEL: func @part_of_unknown_axis(
// CHECK: "tf.StridedSlice"
func.func @part_of_unknown_axis(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c1 = "tf.Const"() {value = dense<[3]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c2 = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.StridedSlice"(%x, %c0, %c1, %c2) : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @computed_stretch(
// CHECK: "tf.StridedSlice"
func.func @computed_stretch(%x: tensor<4xf32>, %y: tensor<1xi32>, %z: tensor<1xi32>) -> tensor<?xf32> {
  %c0 = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.StridedSlice"(%x, %y, %z, %c0) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @split_of_unknown_axis(
// CHECK: "tf.Split"
func.func @split_of_unknown_axis(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.Split"(%c0, %x) : (tensor<i32>, tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  return %0#0, %0#1 : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: func @tile_of_unknown_shape(
// CHECK: "tf.Tile"
func.func @tile_of_unknown_shape(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.Tile"(%x, %c0) : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @scan_of_unknown_length(
// CHECK: "tf.Cumsum"
func.func @scan_of_unknown_length(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Cumsum"(%x, %c0) : (tensor<?xf32>, tensor<i32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @boxes_unpadded(
// CHECK: "tf.NonMaxSuppressionV4"
func.func @boxes_unpadded(%x: tensor<3x4xf32>, %y: tensor<3xf32>) -> (tensor<?xi32>, tensor<i32>) {
  %c0 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %c1 = "tf.Const"() {value = dense<0.5> : tensor<f32>} : () -> tensor<f32>
  %c2 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %0:2 = "tf.NonMaxSuppressionV4"(%x, %y, %c0, %c1, %c2) : (tensor<3x4xf32>, tensor<3xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<?xi32>, tensor<i32>)
  return %0#0, %0#1 : tensor<?xi32>, tensor<i32>
}

// CHECK-LABEL: func @data_dependent_shape(
// CHECK: "tf.Where"
func.func @data_dependent_shape(%x: tensor<3xi1>) -> tensor<?x1xi64> {
  %0 = "tf.Where"(%x) : (tensor<3xi1>) -> tensor<?x1xi64>
  return %0 : tensor<?x1xi64>
}
