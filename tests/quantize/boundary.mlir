// RUN: assay opt %s -tfl-default-quant="is-signed default-min=-2 default-max=2" -tfl-quantize -o %t
// RUN: assay opt %t -tfl-modify-io-nodes="test-io-types=int8,uint8" | FileCheck %s
// RUN: not assay opt %t -tfl-modify-io-nodes="test-io-types=int16,int8" 2>&1 | FileCheck %s --check-prefix=WIDTH

// CHECK: func @main(%arg0: tensor<1x2x!quant.uniform<i8:f32, 0.015686274509803921:-1>>)
// CHECK-SAME: -> tensor<1x2x!quant.uniform<u8:f32, 0.015686274509803921:127>>
// CHECK: %[[Y:.*]] = "tfl.fully_connected"(%arg0, {{.*}}, tensor<2x!quant.uniform<i32:f32, 2.46059{{[0-9]*}}E-4>>)
// CHECK-NEXT: "tfl.quantize"(%[[Y]])
// WIDTH: cannot be passed as int16
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = arith.constant dense<[[0.5, -0.25], [0.125, 0.375]]> : tensor<2x2xf32>
  %b = arith.constant dense<[0.125, -0.25]> : tensor<2xf32>
  %y = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}
