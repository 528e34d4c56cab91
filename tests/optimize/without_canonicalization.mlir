// RUN: assay opt %s -tfl-optimize=enable-canonicalization=false | FileCheck %s --implicit-check-not=tfl.
//
// Some simplifications do not wait for -canonicalize.

// CHECK-LABEL: func @whole_slice(
// CHECK: return %arg0
func.func @whole_slice(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %c0 = arith.constant dense<[0, 0]> : tensor<2xi32>
  %c1 = arith.constant dense<[-1, 3]> : tensor<2xi32>
  %0 = "tfl.slice"(%x, %c0, %c1) : (tensor<?x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// CHECK-LABEL: func @slice_of_unknown_size(
// CHECK: tfl.slice
func.func @slice_of_unknown_size(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant dense<[0]> : tensor<1xi32>
  %c1 = arith.constant dense<[2]> : tensor<1xi32>
  %0 = "tfl.slice"(%x, %c0, %c1) : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @two_transposes(
// CHECK: dense<[1, 2, 0]>
// CHECK: tfl.transpose"(%arg0
func.func @two_transposes(%x: tensor<2x3x4xf32>) -> tensor<3x4x2xf32> {
  %c0 = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x2x4xf32>
  %c1 = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %1 = "tfl.transpose"(%0, %c1) : (tensor<3x2x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
  return %1 : tensor<3x4x2xf32>
}

// CHECK-LABEL: func @transposes_cancel(
// CHECK: return %arg0
func.func @transposes_cancel(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %c0 = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
  %c1 = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %1 = "tfl.transpose"(%0, %c1) : (tensor<3x4x2xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %1 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @transpose_of_ones(
// CHECK: tfl.reshape
func.func @transpose_of_ones(%x: tensor<2x1x3xf32>) -> tensor<1x2x3xf32> {
  %c0 = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<2x1x3xf32>, tensor<3xi32>) -> tensor<1x2x3xf32>
  return %0 : tensor<1x2x3xf32>
}

// CHECK-LABEL: func @idle_cast(
// CHECK: return %arg0
func.func @idle_cast(%x: tensor<2xui32>) -> tensor<2xui32> {
  %0 = "tfl.cast"(%x) : (tensor<2xui32>) -> tensor<2xui32>
  return %0 : tensor<2xui32>
}
