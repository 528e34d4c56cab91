// RUN: assay translate %s -o %t.tflite
// RUN: assay golden %t.tflite %S/decoder.json
// RUN: assay golden %s %S/decoder.json
// RUN: assay dump --text %t.tflite | FileCheck %s

// CHECK:      builtin_code: ABS
// CHECK:      builtin_code: TRANSPOSE_CONV
// CHECK:      builtin_code: ELU
// The bias that is left out is dropped, not written as -1.
// CHECK:      inputs: [ 1, 2, 3 ],
// CHECK-NEXT: outputs: [ 4 ],
// CHECK-NEXT: builtin_options_type: TransposeConvOptions,
// CHECK-NEXT: builtin_options: {
// CHECK-NEXT:   padding: VALID,
// CHECK-NEXT:   stride_w: 2,
// CHECK-NEXT:   stride_h: 2

func.func @main(%x: tensor<1x2x2x1xf32>) -> tensor<1x4x4x1xf32> {
  %shape = arith.constant dense<[1, 4, 4, 1]> : tensor<4xi32> loc("shape")
  %filter = arith.constant dense<[[[[0.5], [-1.0]], [[0.25], [2.0]]]]> : tensor<1x2x2x1xf32> loc("filter")
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.abs"(%x) : (tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> loc("magnitude")
  %1 = "tfl.transpose_conv"(%shape, %filter, %0, %none) {fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}
    : (tensor<4xi32>, tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>, none) -> tensor<1x4x4x1xf32> loc("upsampled")
  %2 = "tfl.elu"(%1) : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32> loc("image")
  return %2 : tensor<1x4x4x1xf32>
}
