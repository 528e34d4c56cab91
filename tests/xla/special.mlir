// RUN: assay opt %s -xla-legalize-tf | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false | FileCheck %s --check-prefix=CHLO --implicit-check-not='"tf.'
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false -xla-legalize-tf -canonicalize | FileCheck %s --check-prefix=CHLO --implicit-check-not=chlo.
// CHLO: module
//
// Functions that mhlo lacks are written in terms of those it has.

// CHECK-LABEL: func @acos(
// CHECK: mhlo.atan2
func.func @acos(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Acos"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @asin(
// CHECK: mhlo.atan2
func.func @asin(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Asin"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @atan(
// CHECK: mhlo.atan2
func.func @atan(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Atan"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @cosh(
// CHECK: mhlo.exponential
func.func @cosh(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Cosh"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @sinh(
// CHECK: mhlo.tanh
func.func @sinh(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Sinh"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @acosh(
// CHECK: mhlo.log_plus_one
func.func @acosh(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Acosh"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @asinh(
// CHECK: mhlo.log_plus_one
func.func @asinh(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Asinh"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @atanh(
// CHECK: mhlo.log_plus_one
func.func @atanh(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Atanh"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @erf(
// CHECK: mhlo.erf
func.func @erf(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Erf"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @erfc(
// CHECK: mhlo.exponential
func.func @erfc(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Erfc"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @lgamma(
// CHECK: mhlo.sine
func.func @lgamma(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Lgamma"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @digamma(
// CHECK: mhlo.tan
func.func @digamma(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Digamma"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @erfc_f64(
// CHECK: mhlo.exponential
func.func @erfc_f64(%x: tensor<?xf64>) -> tensor<?xf64> {
  %0 = "tf.Erfc"(%x) : (tensor<?xf64>) -> tensor<?xf64>
  return %0 : tensor<?xf64>
}

// CHECK-LABEL: func @lgamma_f64(
// CHECK: mhlo.sine
func.func @lgamma_f64(%x: tensor<8xf64>) -> tensor<8xf64> {
  %0 = "tf.Lgamma"(%x) : (tensor<8xf64>) -> tensor<8xf64>
  return %0 : tensor<8xf64>
}

// CHECK-LABEL: func @is_inf(
// CHECK: mhlo.abs
// CHECK: mhlo.compare EQ
func.func @is_inf(%x: tensor<3xf32>) -> tensor<3xi1> {
  %0 = "tf.IsInf"(%x) : (tensor<3xf32>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// CHECK-LABEL: func @conj(
// CHECK: mhlo.complex
func.func @conj(%x: tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>> {
  %0 = "tf.Conj"(%x) : (tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  return %0 : tensor<3xcomplex<f32>>
}

// CHECK-LABEL: func @chlo_square(
// CHECK: mhlo.multiply
func.func @chlo_square(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "chlo.square"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @is_neg_inf(
// CHECK: mhlo.negate
// CHECK: mhlo.compare EQ
func.func @is_neg_inf(%x: tensor<3xf32>) -> tensor<3xi1> {
  %0 = "chlo.is_neg_inf"(%x) : (tensor<3xf32>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// CHECK-LABEL: func @placed(
// CHECK: broadcast_dimensions = dense<0>
// CHECK: mhlo.add
func.func @placed(%x: tensor<?x3xf32>, %y: tensor<?xf32>) -> tensor<?x3xf32> {
  %0 = "chlo.broadcast_add"(%x, %y) {broadcast_dimensions = array<i64: 0>} : (tensor<?x3xf32>, tensor<?xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// CHECK-LABEL: func @constant_like(
// CHECK: mhlo.constant dense<7> : tensor<2xi32>
func.func @constant_like(%x: tensor<2xf32>) -> tensor<2xi32> {
  %0 = "chlo.constant_like"(%x) {value = 7 : i32} : (tensor<2xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func @chlo_constant(
// CHECK: mhlo.constant dense<[1, 2]>
func.func @chlo_constant() -> tensor<2xi32> {
  %0 = chlo.constant dense<[1, 2]> : tensor<2xi32>
  return %0 : tensor<2xi32>
}
