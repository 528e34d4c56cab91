// RUN: assay opt %s -tfl-raise-custom-ops=test-raise-tf-targets=tf.FakeQuantWithMinMaxVars -canonicalize -o %t
// RUN: FileCheck %s --check-prefix=RAISED < %t
// RUN: assay opt %t -tfl-prepare-tf=use-fake-quant-num-bits | FileCheck %s --check-prefix=PREPARED
// RUN: assay opt %s -tfl-trim-funcs-tf=trim-funcs-allowlist=weights | FileCheck %s --check-prefix=TRIMMED --implicit-check-not=func.func

// RAISED-LABEL: func @undeclared(
// RAISED-NEXT: "tfl.custom_tf"(%arg0)
// RAISED: "tf.Mystery"(%arg1) {level = 3 : i32}
// PREPARED-LABEL: func @undeclared(
// PREPARED-NEXT: "tfl.custom_tf"
func.func @undeclared(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Mystery"(%x) {level = 3 : i32} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// Wrapped, the op is not folded before its range is recorded.
// RAISED-LABEL: func @weights(
// RAISED: "tf.FakeQuantWithMinMaxVars"
// PREPARED-LABEL: func @weights(
// PREPARED-NEXT: dense<[0.000000e+00, 4.000000e+00]>
// PREPARED-NEXT: !quant.uniform<u4<0:7>:f32, 2.000000e+00>
// TRIMMED: func.func @main() -> tensor<2xf32>
func.func @weights() -> tensor<2xf32> {
  %w = arith.constant dense<[0.5, 3.5]> : tensor<2xf32>
  %lo = arith.constant dense<0.0> : tensor<f32>
  %hi = arith.constant dense<14.0> : tensor<f32>
  %0 = "tf.FakeQuantWithMinMaxVars"(%w, %lo, %hi) {num_bits = 3} : (tensor<2xf32>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
