// RUN: assay opt %s -xla-legalize-tf | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false | FileCheck %s --check-prefix=CHLO --implicit-check-not='"tf.'
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false -xla-legalize-tf -canonicalize | FileCheck %s --check-prefix=CHLO --implicit-check-not=chlo.
// CHLO: module
//
// Activations and their gradients.

// CHECK-LABEL: func @relu(
// CHECK: mhlo.maximum
func.func @relu(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = "tf.Relu"(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// CHECK-LABEL: func @relu6(
// CHECK: mhlo.clamp
func.func @relu6(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = "tf.Relu6"(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// CHECK-LABEL: func @elu(
// CHECK: mhlo.exponential_minus_one
func.func @elu(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = "tf.Elu"(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// CHECK-LABEL: func @selu(
// CHECK: mhlo.exponential_minus_one
func.func @selu(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = "tf.Selu"(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// CHECK-LABEL: func @softplus(
// CHECK: mhlo.log_plus_one
func.func @softplus(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = "tf.Softplus"(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// CHECK-LABEL: func @softsign(
// CHECK: mhlo.abs
func.func @softsign(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = "tf.Softsign"(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// CHECK-LABEL: func @leaky_relu(
// CHECK: mhlo.multiply
// CHECK: mhlo.select
func.func @leaky_relu(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.LeakyRelu"(%x) {alpha = 1.5 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @softmax(
// CHECK: applies mhlo.maximum
// CHECK: mhlo.exponential
// CHECK: applies mhlo.add
// CHECK: mhlo.divide
func.func @softmax(%x: tensor<?x5xf32>) -> tensor<?x5xf32> {
  %0 = "tf.Softmax"(%x) : (tensor<?x5xf32>) -> tensor<?x5xf32>
  return %0 : tensor<?x5xf32>
}

// CHECK-LABEL: func @log_softmax(
// CHECK: mhlo.convert
// CHECK: mhlo.log
func.func @log_softmax(%x: tensor<5xf16>) -> tensor<5xf16> {
  %0 = "tf.LogSoftmax"(%x) : (tensor<5xf16>) -> tensor<5xf16>
  return %0 : tensor<5xf16>
}

// CHECK-LABEL: func @elu_grad(
// CHECK: mhlo.compare GT, %arg1
// CHECK: mhlo.select
func.func @elu_grad(%x: tensor<6xf32>, %y: tensor<6xf32>) -> tensor<6xf32> {
  %0 = "tf.EluGrad"(%x, %y) : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: func @relu_grad(
// CHECK: mhlo.compare GT, %arg1
// CHECK: mhlo.select
func.func @relu_grad(%x: tensor<6xf32>, %y: tensor<6xf32>) -> tensor<6xf32> {
  %0 = "tf.ReluGrad"(%x, %y) : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: func @relu6_grad(
// CHECK: mhlo.compare GT, %arg1
// CHECK: mhlo.select
func.func @relu6_grad(%x: tensor<6xf32>, %y: tensor<6xf32>) -> tensor<6xf32> {
  %0 = "tf.Relu6Grad"(%x, %y) : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: func @leaky_relu_grad(
// CHECK: mhlo.compare GT, %arg1
// CHECK: mhlo.select
func.func @leaky_relu_grad(%x: tensor<6xf32>, %y: tensor<6xf32>) -> tensor<6xf32> {
  %0 = "tf.LeakyReluGrad"(%x, %y) : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: func @fake_quant(
// CHECK: mhlo.clamp
// CHECK: mhlo.floor
func.func @fake_quant(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) {min = -0.7 : f32, max = 2.0 : f32, num_bits = 4, narrow_range = true} : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @fake_quant_vars(
// CHECK: mhlo.clamp
// CHECK: mhlo.floor
func.func @fake_quant_vars(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = "tf.Const"() {value = dense<-1.0> : tensor<f32>} : () -> tensor<f32>
  %c1 = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.FakeQuantWithMinMaxVars"(%x, %c0, %c1) : (tensor<8xf32>, tensor<f32>, tensor<f32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// A range of one number has no steps, and gives zeros.
// CHECK-LABEL: @fake_quant_point
// CHECK-NOT: mhlo.floor
// CHECK: return
func.func @fake_quant_point(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.FakeQuantWithMinMaxVars"(%x, %c, %c) : (tensor<8xf32>, tensor<f32>, tensor<f32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
