// The main job: TensorFlow ops become a TFLite model, and each step is checked by text and by numbers.

// RUN: assay opt %s -tfl-legalize-tf -canonicalize -cse -tfl-optimize -tfl-get-arithmetic-count -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: assay translate -mlir-to-tflite-flatbuffer %t.mlir -o %t.tflite
// RUN: assay golden %t.tflite %S/upsample.json
// RUN: assay equiv %s %t.tflite
// RUN: assay run %t.tflite | FileCheck %s --check-prefix=RESULT

// CHECK-LABEL: func @main
// The filter is doubled, and the bias is |-0.75| * 2.
// CHECK-DAG{LITERAL}: dense<[[[[1.000000e+00], [-2.000000e+00]], [[5.000000e-01], [4.000000e+00]]]]>
// CHECK-DAG: %[[BIAS:.*]] = arith.constant dense<1.500000e+00> : tensor<1xf32>
// CHECK: %[[ABS:.*]] = "tfl.abs"(%arg0)
// CHECK-NEXT: %[[CONV:.*]] = "tfl.transpose_conv"({{.*}}, %[[ABS]], %[[BIAS]]) {{.*}} {_arithmetic_count = 32 : i64}
// CHECK-NEXT: %[[ELU:.*]] = "tfl.elu"(%[[CONV]])
// CHECK-NEXT: return %[[ELU]]

// RESULT: float32[1, 4, 4, 1]

!image = tensor<1x4x4x1xf32>

func.func @main(%x: tensor<1x2x2x1xf32>) -> !image {
  %shape = "tf.Const"() {value = dense<[1, 4, 4, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %filter = "tf.Const"() {value = dense<[[[[0.5]], [[-1.0]]], [[[0.25]], [[2.0]]]]> : tensor<2x2x1x1xf32>} : () -> tensor<2x2x1x1xf32>
  %offset = "tf.Const"() {value = dense<-0.75> : tensor<1xf32>} : () -> tensor<1xf32>
  %zero = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %two = "tf.Const"() {value = dense<2.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %size = "tf.Abs"(%x) : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  %bias = "tf.Abs"(%offset) : (tensor<1xf32>) -> tensor<1xf32>
  %up = "tf.Conv2DBackpropInput"(%shape, %filter, %size) {padding = "VALID", strides = [1, 2, 2, 1]} : (tensor<4xi32>, tensor<2x2x1x1xf32>, tensor<1x2x2x1xf32>) -> !image
  %shifted = "tf.AddV2"(%up, %bias) : (!image, tensor<1xf32>) -> !image
  %y = "tf.Mul"(%shifted, %two) : (!image, tensor<1xf32>) -> !image
  %positive = "tf.Greater"(%y, %zero) : (!image, tensor<f32>) -> tensor<1x4x4x1xi1>
  %exp = "tf.Exp"(%y) : (!image) -> !image
  %below = "tf.Sub"(%exp, %one) : (!image, tensor<f32>) -> !image
  %elu = "tf.SelectV2"(%positive, %y, %below) : (tensor<1x4x4x1xi1>, !image, !image) -> !image
  return %elu : !image
}
