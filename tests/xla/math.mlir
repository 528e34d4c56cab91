// RUN: assay opt %s -xla-legalize-tf | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false | FileCheck %s --check-prefix=CHLO --implicit-check-not='"tf.'
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false -xla-legalize-tf -canonicalize | FileCheck %s --check-prefix=CHLO --implicit-check-not=chlo.
// CHLO: module
//
// Elementwise arithmetic.

// CHECK-LABEL: func @exp(
// CHECK: mhlo.exponential %arg0
func.func @exp(%x: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %0 = "tf.Exp"(%x) : (tensor<2x?xf32>) -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

// CHECK-LABEL: func @complex_abs(
// CHECK: mhlo.abs
func.func @complex_abs(%x: tensor<3xcomplex<f32>>) -> tensor<3xf32> {
  %0 = "tf.ComplexAbs"(%x) : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @add_same(
// CHECK: mhlo.add %arg0, %arg1
func.func @add_same(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.AddV2"(%x, %y) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @sub_both_stretch(
// CHECK: mhlo.broadcast_in_dim
// CHECK: mhlo.broadcast_in_dim
// CHECK: mhlo.subtract
func.func @sub_both_stretch(%x: tensor<2x1xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Sub"(%x, %y) : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @mul_dynamic(
// CHECK: shape.broadcast
// CHECK: mhlo.dynamic_broadcast_in_dim
// CHECK: mhlo.multiply
func.func @mul_dynamic(%x: tensor<?x1xf32>, %y: tensor<?xf32>) -> tensor<?x?xf32> {
  %0 = "tf.Mul"(%x, %y) : (tensor<?x1xf32>, tensor<?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func @div_by_scalar(
// CHECK: mhlo.dynamic_broadcast_in_dim"(%arg1
// CHECK: mhlo.divide %arg0
func.func @div_by_scalar(%x: tensor<?xf32>, %y: tensor<f32>) -> tensor<?xf32> {
  %0 = "tf.RealDiv"(%x, %y) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @unranked_result(
// CHECK: mhlo.maximum
// CHECK: tensor.cast
func.func @unranked_result(%x: tensor<3xi32>, %y: tensor<3xi32>) -> tensor<*xi32> {
  %0 = "tf.Maximum"(%x, %y) : (tensor<3xi32>, tensor<3xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: func @less(
// CHECK: mhlo.compare LT
func.func @less(%x: tensor<2x3xi32>, %y: tensor<3xi32>) -> tensor<2x3xi1> {
  %0 = "tf.Less"(%x, %y) : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}

// CHECK-LABEL: func @equal_that_cannot_fail(
// CHECK: mhlo.compare EQ
func.func @equal_that_cannot_fail(%x: tensor<2x3xi32>, %y: tensor<3xi32>) -> tensor<2x3xi1> {
  %0 = "tf.Equal"(%x, %y) {incompatible_shape_error = false} : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}

// CHECK-LABEL: func @signed_shift(
// CHECK: mhlo.shift_right_arithmetic
func.func @signed_shift(%x: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = "tf.Const"() {value = dense<[0, 1, 5, 31]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.RightShift"(%x, %c0) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @unsigned_shift(
// CHECK: mhlo.shift_right_logical
func.func @unsigned_shift(%x: tensor<4xui8>) -> tensor<4xui8> {
  %c0 = "tf.Const"() {value = dense<[0, 1, 5, 7]> : tensor<4xui8>} : () -> tensor<4xui8>
  %0 = "tf.RightShift"(%x, %c0) : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xui8>
  return %0 : tensor<4xui8>
}

// CHECK-LABEL: func @floor_div_int(
// CHECK: mhlo.divide
// CHECK: mhlo.remainder
// CHECK: mhlo.select
func.func @floor_div_int(%x: tensor<2x3xi32>, %y: tensor<3xi32>) -> tensor<2x3xi32> {
  %0 = "tf.FloorDiv"(%x, %y) : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// CHECK-LABEL: func @floor_div_float(
// CHECK: mhlo.divide
// CHECK: mhlo.floor
func.func @floor_div_float(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.FloorDiv"(%x, %y) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @floor_mod_int(
// CHECK: mhlo.remainder
// CHECK: mhlo.select
func.func @floor_mod_int(%x: tensor<2x3xi32>, %y: tensor<3xi32>) -> tensor<2x3xi32> {
  %0 = "tf.FloorMod"(%x, %y) : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// CHECK-LABEL: func @floor_mod_float(
// CHECK: mhlo.remainder
// CHECK: mhlo.select
func.func @floor_mod_float(%x: tensor<?xf32>, %y: tensor<f32>) -> tensor<?xf32> {
  %0 = "tf.FloorMod"(%x, %y) : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @truncate_div(
// CHECK: mhlo.ceil
// CHECK: mhlo.floor
func.func @truncate_div(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.TruncateDiv"(%x, %y) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @div_no_nan(
// CHECK: mhlo.compare EQ
// CHECK: mhlo.select
func.func @div_no_nan(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.DivNoNan"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @mul_no_nan(
// CHECK: mhlo.compare EQ
// CHECK: mhlo.select
func.func @mul_no_nan(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.MulNoNan"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @xdivy(
// CHECK: mhlo.compare EQ
// CHECK: mhlo.select
func.func @xdivy(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Xdivy"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @xlogy(
// CHECK: mhlo.compare EQ
// CHECK: mhlo.select
func.func @xlogy(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Xlogy"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @xlog1py(
// CHECK: mhlo.compare EQ
// CHECK: mhlo.select
func.func @xlog1py(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Xlog1py"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @add_n(
// CHECK: mhlo.add
// CHECK: mhlo.add
func.func @add_n(%x: tensor<3xf32>, %y: tensor<3xf32>, %z: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.AddN"(%x, %y, %z) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @square(
// CHECK: mhlo.multiply %arg0, %arg0
func.func @square(%x: tensor<3xi32>) -> tensor<3xi32> {
  %0 = "tf.Square"(%x) : (tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func @squared_difference(
// CHECK: mhlo.subtract
// CHECK: mhlo.negate
// CHECK: mhlo.multiply
func.func @squared_difference(%x: tensor<3xcomplex<f32>>, %y: tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>> {
  %0 = "tf.SquaredDifference"(%x, %y) : (tensor<3xcomplex<f32>>, tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  return %0 : tensor<3xcomplex<f32>>
}

// CHECK-LABEL: func @reciprocal(
// CHECK: mhlo.divide
func.func @reciprocal(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Reciprocal"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @round(
// CHECK: mhlo.round_nearest_even
func.func @round(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Round"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @is_nan(
// CHECK: mhlo.compare NE, %arg0, %arg0
func.func @is_nan(%x: tensor<3xf32>) -> tensor<3xi1> {
  %0 = "tf.IsNan"(%x) : (tensor<3xf32>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// CHECK-LABEL: func @angle(
// CHECK: mhlo.atan2
func.func @angle(%x: tensor<3xcomplex<f32>>) -> tensor<3xf32> {
  %0 = "tf.Angle"(%x) : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @cast(
// CHECK: mhlo.convert
func.func @cast(%x: tensor<3xf32>) -> tensor<3xi1> {
  %0 = "tf.Cast"(%x) : (tensor<3xf32>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// CHECK-LABEL: func @bitcast(
// CHECK: mhlo.bitcast_convert
func.func @bitcast(%x: tensor<3xi32>) -> tensor<3x4xui8> {
  %0 = "tf.Bitcast"(%x) : (tensor<3xi32>) -> tensor<3x4xui8>
  return %0 : tensor<3x4xui8>
}

// CHECK-LABEL: func @to_bool(
// CHECK: tensor.dim
// CHECK: mhlo.convert
func.func @to_bool(%x: tensor<?xf32>) -> tensor<i1> {
  %0 = "tf.ToBool"(%x) : (tensor<?xf32>) -> tensor<i1>
  return %0 : tensor<i1>
}

// CHECK-LABEL: func @clip(
// CHECK: mhlo.clamp %arg1, %arg0, %arg2
func.func @clip(%x: tensor<4xf32>, %y: tensor<f32>, %z: tensor<f32>) -> tensor<4xf32> {
  %0 = "tf.ClipByValue"(%x, %y, %z) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @select_rows(
// CHECK: broadcast_dimensions = dense<0>
// CHECK: mhlo.select
func.func @select_rows(%x: tensor<2xi1>, %y: tensor<2x3xf32>, %z: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Select"(%x, %y, %z) : (tensor<2xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @select_v2(
// CHECK: shape.broadcast
// CHECK: mhlo.select
func.func @select_v2(%x: tensor<?xi1>, %y: tensor<2x?xf32>, %z: tensor<f32>) -> tensor<2x?xf32> {
  %0 = "tf.SelectV2"(%x, %y, %z) : (tensor<?xi1>, tensor<2x?xf32>, tensor<f32>) -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

// CHECK-LABEL: func @bias_add(
// CHECK: broadcast_dimensions = dense<1>
// CHECK: mhlo.add
func.func @bias_add(%x: tensor<?x3x2x2xf32>, %y: tensor<3xf32>) -> tensor<?x3x2x2xf32> {
  %0 = "tf.BiasAdd"(%x, %y) {data_format = "NCHW"} : (tensor<?x3x2x2xf32>, tensor<3xf32>) -> tensor<?x3x2x2xf32>
  return %0 : tensor<?x3x2x2xf32>
}

// CHECK-LABEL: func @zeros_like(
// CHECK: mhlo.constant dense<0>
// CHECK: mhlo.dynamic_broadcast_in_dim
func.func @zeros_like(%x: tensor<?xi32>) -> tensor<?xi32> {
  %0 = "tf.ZerosLike"(%x) : (tensor<?xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: func @ones_like(
// CHECK: mhlo.constant dense<1.0
func.func @ones_like(%x: tensor<2xf16>) -> tensor<2xf16> {
  %0 = "tf.OnesLike"(%x) : (tensor<2xf16>) -> tensor<2xf16>
  return %0 : tensor<2xf16>
}

// CHECK-LABEL: func @bucketize(
// CHECK: mhlo.compare LT
// CHECK: applies mhlo.add
func.func @bucketize(%x: tensor<5xi32>) -> tensor<5xi32> {
  %0 = "tf.Bucketize"(%x) {boundaries = [-1.5 : f32, 0.0 : f32, 2.0 : f32]} : (tensor<5xi32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}
