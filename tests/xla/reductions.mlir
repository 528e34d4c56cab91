// RUN: assay opt %s -xla-legalize-tf | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false | FileCheck %s --check-prefix=CHLO --implicit-check-not='"tf.'
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false -xla-legalize-tf -canonicalize | FileCheck %s --check-prefix=CHLO --implicit-check-not=chlo.
// CHLO: module
//
// Reductions and scans.

// CHECK-LABEL: func @sum_of_halves(
// CHECK: applies mhlo.add across dimensions = [1] : (tensor<?x4xf32>
// CHECK: mhlo.dynamic_reshape
func.func @sum_of_halves(%x: tensor<?x4xf16>) -> tensor<?x1xf16> {
  %c0 = "tf.Const"() {value = dense<[-1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.Sum"(%x, %c0) {keep_dims = true} : (tensor<?x4xf16>, tensor<1xi32>) -> tensor<?x1xf16>
  return %0 : tensor<?x1xf16>
}

// CHECK-LABEL: func @mean_of_unknown_count(
// CHECK: applies mhlo.add
// CHECK: tensor.dim
// CHECK: mhlo.divide
func.func @mean_of_unknown_count(%x: tensor<?x4xf32>) -> tensor<4xf32> {
  %c0 = "tf.Const"() {value = dense<[0, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Mean"(%x, %c0) : (tensor<?x4xf32>, tensor<2xi32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @mean_does_not_wrap(
// CHECK: (tensor<4xi64>, tensor<i64>)
func.func @mean_does_not_wrap(%x: tensor<4xi32>) -> tensor<i32> {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Mean"(%x, %c0) : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-LABEL: func @max(
// CHECK: dense<-2147483648>
// CHECK: applies mhlo.maximum
func.func @max(%x: tensor<2x4xi32>) -> tensor<4xi32> {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Max"(%x, %c0) : (tensor<2x4xi32>, tensor<i32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @all(
// CHECK: applies mhlo.and
func.func @all(%x: tensor<2x4xi1>) -> tensor<2xi1> {
  %c0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.All"(%x, %c0) : (tensor<2x4xi1>, tensor<i32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK-LABEL: func @arg_max(
// CHECK: mhlo.dynamic_iota
// CHECK: mhlo.compare GE
func.func @arg_max(%x: tensor<?x4xf32>) -> tensor<?xi64> {
  %c0 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.ArgMax"(%x, %c0) : (tensor<?x4xf32>, tensor<i32>) -> tensor<?xi64>
  return %0 : tensor<?xi64>
}

// CHECK-LABEL: func @arg_min(
// CHECK: mhlo.compare LE
func.func @arg_min(%x: tensor<3x4xi32>) -> tensor<4xi32> {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.ArgMin"(%x, %c0) : (tensor<3x4xi32>, tensor<i32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @cumsum(
// CHECK: padding = dense<{{\[\[}}0, 0], [3, 0]]>
func.func @cumsum(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %c0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Cumsum"(%x, %c0) : (tensor<2x4xf32>, tensor<i32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: func @cumprod_backward(
// CHECK: padding = dense<{{\[\[}}0, 3], [0, 0]]>
// CHECK: mhlo.pad
func.func @cumprod_backward(%x: tensor<4x2xi32>) -> tensor<4x2xi32> {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Cumprod"(%x, %c0) {exclusive = true, reverse = true} : (tensor<4x2xi32>, tensor<i32>) -> tensor<4x2xi32>
  return %0 : tensor<4x2xi32>
}

// CHECK-LABEL: func @l2_loss(
// CHECK: applies mhlo.add
func.func @l2_loss(%x: tensor<2x3xf32>) -> tensor<f32> {
  %0 = "tf.L2Loss"(%x) : (tensor<2x3xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @top_k(
// CHECK: mhlo.topk(%arg0, k = 2)
func.func @top_k(%x: tensor<2x5xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>) {
  %c0 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.TopKV2"(%x, %c0) : (tensor<2x5xf32>, tensor<i32>) -> (tensor<2x2xf32>, tensor<2x2xi32>)
  return %0#0, %0#1 : tensor<2x2xf32>, tensor<2x2xi32>
}
