// RUN: assay opt %s -tfl-optimize-op-order | FileCheck %s --implicit-check-not=tfl.
//
// Elements are picked before they are dequantized.

// CHECK-LABEL: func @fewer(
// CHECK: tfl.gather{{[" (]}}
// CHECK: tfl.dequantize
func.func @fewer(%x: tensor<4x2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x2xf32> {
  %0 = "tfl.dequantize"(%x) : (tensor<4x2x!quant.uniform<i8:f32, 0.5>>) -> tensor<4x2xf32>
  %c0 = arith.constant dense<[3, 0]> : tensor<2xi32>
  %1 = "tfl.gather"(%0, %c0) {axis = 0 : i32, batch_dims = 0 : i32} : (tensor<4x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func @more(
// CHECK: tfl.dequantize
// CHECK: tfl.gather{{[" (]}}
func.func @more(%x: tensor<2x2x!quant.uniform<i8:f32, 0.5>>) -> tensor<3x2xf32> {
  %0 = "tfl.dequantize"(%x) : (tensor<2x2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x2xf32>
  %c0 = arith.constant dense<[1, 0, 1]> : tensor<3xi32>
  %1 = "tfl.gather"(%0, %c0) {axis = 0 : i32, batch_dims = 0 : i32} : (tensor<2x2xf32>, tensor<3xi32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func @scale_per_row(
// CHECK: tfl.dequantize
// CHECK: tfl.gather{{[" (]}}
func.func @scale_per_row(%x: tensor<2x2x!quant.uniform<i8:f32:0, {0.5,0.25}>>) -> tensor<1x2xf32> {
  %0 = "tfl.dequantize"(%x) : (tensor<2x2x!quant.uniform<i8:f32:0, {0.5,0.25}>>) -> tensor<2x2xf32>
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %1 = "tfl.gather"(%0, %c0) {axis = 0 : i32, batch_dims = 0 : i32} : (tensor<2x2xf32>, tensor<1xi32>) -> tensor<1x2xf32>
  return %1 : tensor<1x2xf32>
}
