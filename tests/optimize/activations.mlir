// RUN: assay opt %s -tfl-optimize | FileCheck %s --implicit-check-not=tfl.
//
// Activations that are spelt out become one op.

// CHECK-LABEL: func @elu(
// CHECK: tfl.elu
func.func @elu(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.greater"(%x, %c0) : (tensor<8xf32>, tensor<f32>) -> tensor<8xi1>
  %1 = "tfl.exp"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  %c1 = arith.constant dense<1.0> : tensor<f32>
  %2 = "tfl.sub"(%1, %c1) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %3 = "tfl.select_v2"(%0, %x, %2) : (tensor<8xi1>, tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %3 : tensor<8xf32>
}

// CHECK-LABEL: func @guarded_elu(
// CHECK: tfl.elu
func.func @guarded_elu(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.greater"(%x, %c0) : (tensor<8xf32>, tensor<f32>) -> tensor<8xi1>
  %1 = "tfl.select_v2"(%0, %c0, %x) : (tensor<8xi1>, tensor<f32>, tensor<8xf32>) -> tensor<8xf32>
  %2 = "tfl.exp"(%1) : (tensor<8xf32>) -> tensor<8xf32>
  %c1 = arith.constant dense<1.0> : tensor<f32>
  %3 = "tfl.sub"(%2, %c1) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %4 = "tfl.select_v2"(%0, %x, %3) : (tensor<8xi1>, tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %4 : tensor<8xf32>
}

// CHECK-LABEL: func @elu_of_other_threshold(
// CHECK: tfl.greater
// CHECK: tfl.exp
// CHECK: tfl.sub
// CHECK: tfl.select_v2
func.func @elu_of_other_threshold(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<1.0> : tensor<f32>
  %0 = "tfl.greater"(%x, %c0) : (tensor<8xf32>, tensor<f32>) -> tensor<8xi1>
  %1 = "tfl.exp"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  %2 = "tfl.sub"(%1, %c0) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %3 = "tfl.select_v2"(%0, %x, %2) : (tensor<8xi1>, tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %3 : tensor<8xf32>
}

// The zeros give the result a second dimension.
// CHECK-LABEL: func @elu_that_widens(
// CHECK: tfl.greater
// CHECK: tfl.exp
// CHECK: tfl.sub
// CHECK: tfl.select_v2
func.func @elu_that_widens(%x: tensor<4xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant dense<0.0> : tensor<2x4xf32>
  %0 = "tfl.greater"(%x, %c0) : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<2x4xi1>
  %1 = "tfl.exp"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %c1 = arith.constant dense<1.0> : tensor<f32>
  %2 = "tfl.sub"(%1, %c1) {fused_activation_function = "NONE"} : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %3 = "tfl.select_v2"(%0, %x, %2) : (tensor<2x4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %3 : tensor<2x4xf32>
}

// CHECK-LABEL: func @elu_with_activation(
// CHECK: tfl.greater
// CHECK: tfl.exp
// CHECK: tfl.sub
// CHECK: tfl.select_v2
func.func @elu_with_activation(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.greater"(%x, %c0) : (tensor<8xf32>, tensor<f32>) -> tensor<8xi1>
  %1 = "tfl.exp"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  %c1 = arith.constant dense<1.0> : tensor<f32>
  %2 = "tfl.sub"(%1, %c1) {fused_activation_function = "RELU"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %3 = "tfl.select_v2"(%0, %x, %2) : (tensor<8xi1>, tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %3 : tensor<8xf32>
}

// CHECK-LABEL: func @hard_swish(
// CHECK: tfl.hard_swish
func.func @hard_swish(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<3.0> : tensor<f32>
  %0 = "tfl.add"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %1 = "tfl.relu6"(%0) : (tensor<8xf32>) -> tensor<8xf32>
  %2 = "tfl.mul"(%x, %1) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  %c1 = arith.constant dense<0.16666667> : tensor<f32>
  %3 = "tfl.mul"(%2, %c1) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  return %3 : tensor<8xf32>
}

// CHECK-LABEL: func @hard_swish_by_division(
// CHECK: tfl.hard_swish
func.func @hard_swish_by_division(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<3.0> : tensor<f32>
  %0 = "tfl.add"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %1 = "tfl.relu"(%0) : (tensor<8xf32>) -> tensor<8xf32>
  %c1 = arith.constant dense<6.0> : tensor<f32>
  %2 = "tfl.minimum"(%1, %c1) : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %3 = "tfl.div"(%2, %c1) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %4 = "tfl.mul"(%x, %3) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %4 : tensor<8xf32>
}

// CHECK-LABEL: func @nearly_hard_swish(
// CHECK: tfl.add
// CHECK: tfl.mul
// CHECK: tfl.mul
func.func @nearly_hard_swish(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<3.0> : tensor<f32>
  %0 = "tfl.add"(%x, %c0) {fused_activation_function = "RELU6"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %1 = "tfl.mul"(%x, %0) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  %c1 = arith.constant dense<0.1666> : tensor<f32>
  %2 = "tfl.mul"(%1, %c1) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  return %2 : tensor<8xf32>
}

// CHECK-LABEL: func @gelu(
// CHECK: tfl.gelu{{.*}}approximate = false
func.func @gelu(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<0.5> : tensor<f32>
  %0 = "tfl.mul"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %c1 = arith.constant dense<0.70710678> : tensor<f32>
  %1 = "tfl.mul"(%x, %c1) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %2 = "tf.Erf"(%1) : (tensor<8xf32>) -> tensor<8xf32>
  %c2 = arith.constant dense<1.0> : tensor<f32>
  %3 = "tfl.add"(%2, %c2) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %4 = "tfl.mul"(%0, %3) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %4 : tensor<8xf32>
}

// CHECK-LABEL: func @gelu_by_erfc(
// CHECK: tfl.gelu{{.*}}approximate = false
func.func @gelu_by_erfc(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<0.5> : tensor<f32>
  %0 = "tfl.mul"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %1 = "tfl.neg"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  %c1 = arith.constant dense<0.70710678> : tensor<f32>
  %2 = "tfl.mul"(%1, %c1) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %3 = "tf.Erfc"(%2) : (tensor<8xf32>) -> tensor<8xf32>
  %4 = "tfl.mul"(%0, %3) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %4 : tensor<8xf32>
}

// CHECK-LABEL: func @gelu_by_tanh(
// CHECK: tfl.gelu{{.*}}approximate = true
func.func @gelu_by_tanh(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<3.0> : tensor<f32>
  %0 = "tfl.pow"(%x, %c0) : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %c1 = arith.constant dense<0.044715> : tensor<f32>
  %1 = "tfl.mul"(%0, %c1) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %2 = "tfl.add"(%x, %1) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  %c2 = arith.constant dense<0.79788456> : tensor<f32>
  %3 = "tfl.mul"(%2, %c2) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %4 = "tfl.tanh"(%3) : (tensor<8xf32>) -> tensor<8xf32>
  %c3 = arith.constant dense<1.0> : tensor<f32>
  %5 = "tfl.add"(%4, %c3) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %c4 = arith.constant dense<0.5> : tensor<f32>
  %6 = "tfl.mul"(%5, %c4) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %7 = "tfl.mul"(%x, %6) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %7 : tensor<8xf32>
}

// CHECK-LABEL: func @gelu_of_two_values(
// CHECK: tfl.mul
// CHECK: tfl.mul
// CHECK: tfl.add
// CHECK: tfl.mul
func.func @gelu_of_two_values(%x: tensor<8xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<0.5> : tensor<f32>
  %0 = "tfl.mul"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %c1 = arith.constant dense<0.70710678> : tensor<f32>
  %1 = "tfl.mul"(%y, %c1) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %2 = "tf.Erf"(%1) : (tensor<8xf32>) -> tensor<8xf32>
  %c2 = arith.constant dense<1.0> : tensor<f32>
  %3 = "tfl.add"(%2, %c2) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %4 = "tfl.mul"(%0, %3) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %4 : tensor<8xf32>
}

// CHECK-LABEL: func @logistic(
// CHECK: tfl.logistic
func.func @logistic(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tfl.neg"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  %1 = "tfl.exp"(%0) : (tensor<8xf32>) -> tensor<8xf32>
  %c0 = arith.constant dense<1.0> : tensor<f32>
  %2 = "tfl.add"(%1, %c0) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %3 = "tfl.div"(%c0, %2) {fused_activation_function = "NONE"} : (tensor<f32>, tensor<8xf32>) -> tensor<8xf32>
  return %3 : tensor<8xf32>
}

// CHECK-LABEL: func @twice_logistic(
// CHECK: tfl.neg
// CHECK: tfl.exp
// CHECK: tfl.add
// CHECK: tfl.div
func.func @twice_logistic(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tfl.neg"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  %1 = "tfl.exp"(%0) : (tensor<8xf32>) -> tensor<8xf32>
  %c0 = arith.constant dense<1.0> : tensor<f32>
  %2 = "tfl.add"(%1, %c0) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %c1 = arith.constant dense<2.0> : tensor<f32>
  %3 = "tfl.div"(%c1, %2) {fused_activation_function = "NONE"} : (tensor<f32>, tensor<8xf32>) -> tensor<8xf32>
  return %3 : tensor<8xf32>
}

// CHECK-LABEL: func @leaky_relu_by_select(
// CHECK: tfl.leaky_relu{{.*}}alpha = 2.500000e-01
func.func @leaky_relu_by_select(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.greater_equal"(%x, %c0) : (tensor<8xf32>, tensor<f32>) -> tensor<8xi1>
  %c1 = arith.constant dense<0.25> : tensor<f32>
  %1 = "tfl.mul"(%x, %c1) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %2 = "tfl.select"(%0, %x, %1) : (tensor<8xi1>, tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %2 : tensor<8xf32>
}

// CHECK-LABEL: func @leaky_relu_by_maximum(
// CHECK: tfl.leaky_relu{{.*}}alpha = 2.500000e-01
func.func @leaky_relu_by_maximum(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<0.25> : tensor<f32>
  %0 = "tfl.mul"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %1 = "tfl.maximum"(%0, %x) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// With a slope past 1 it is the positive side that is scaled.
// CHECK-LABEL: func @steep_maximum(
// CHECK: tfl.mul
// CHECK: tfl.maximum
func.func @steep_maximum(%x: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant dense<1.5> : tensor<f32>
  %0 = "tfl.mul"(%x, %c0) {fused_activation_function = "NONE"} : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %1 = "tfl.maximum"(%0, %x) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: func @prelu(
// CHECK: dense<[5.000000e-01, -2.500000e-01, -2.000000e+00]>
// CHECK: tfl.prelu
func.func @prelu(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.relu"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.neg"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = "tfl.relu"(%1) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c0 = arith.constant dense<[-0.5, 0.25, 2.0]> : tensor<3xf32>
  %3 = "tfl.mul"(%2, %c0) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %4 = "tfl.add"(%0, %3) {fused_activation_function = "NONE"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}

// CHECK-LABEL: func @prelu_that_widens(
// CHECK: tfl.relu{{[" (]}}
// CHECK: tfl.neg
// CHECK: tfl.relu{{[" (]}}
// CHECK: tfl.mul
// CHECK: tfl.add
func.func @prelu_that_widens(%x: tensor<2x1xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.relu"(%x) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %1 = "tfl.neg"(%x) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %2 = "tfl.relu"(%1) : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %c0 = arith.constant dense<[-0.5, 0.25, 2.0]> : tensor<3xf32>
  %3 = "tfl.mul"(%2, %c0) {fused_activation_function = "NONE"} : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %4 = "tfl.add"(%0, %3) {fused_activation_function = "NONE"} : (tensor<2x1xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %4 : tensor<2x3xf32>
}
