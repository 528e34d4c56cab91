// RUN: not assay translate %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: assay translate %s -emit-select-tf-ops -emit-custom-ops | assay dump --text - | FileCheck %s

// REFUSED: tensorflow.mlir:[[@LINE+13]]:8: error: 'tf.Erf' op is neither a custom op nor a flex op
// REFUSED: error: 'tf.Sharpen' op is neither a custom op nor a flex op
// REFUSED: -emit-select-tf-ops
// REFUSED-NEXT: tf.Erf(tensor<2xf32>) -> (tensor<2xf32>)
// REFUSED-NEXT: -emit-custom-ops
// REFUSED-NEXT: tf.Sharpen(tensor<2xf32>) -> (tensor<2xf32>) : {by = 3 : i64}

// CHECK: custom_code: "FlexErf",
// CHECK: custom_code: "Sharpen",
// CHECK: custom_options: [ 3, 69, 114, 102, 0, 18, 18, 3, 69, 114, 102, 26, 0, 42, 7, 10, 1, 84, 18, 2, 48, 1, 50, 0, 0, 2, 25, 21, 20, 20, 4, 40, 1 ]
// CHECK: custom_options: [ 98, 121, 0, 1, 4, 1, 1, 1, 3, 4, 2, 36, 1 ]

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Erf"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Sharpen"(%0) {by = 3} : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
