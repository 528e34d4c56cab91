// RUN: assay opt %s -canonicalize | FileCheck %s --implicit-check-not=mhlo.
//
// mhlo's simplest forms.

// CHECK-LABEL: func @static_forms(
// CHECK: "mhlo.broadcast_in_dim"(%arg0)
// CHECK: tensor.cast
// CHECK: mhlo.iota
// CHECK: mhlo.reshape
func.func @static_forms(%x: tensor<3xf32>, %y: tensor<6xf32>) -> (tensor<?x3xf32>, tensor<2x3xi32>, tensor<2x3xf32>) {
  %shape = mhlo.constant dense<[2, 3]> : tensor<2xi64>
  %0 = "mhlo.dynamic_broadcast_in_dim"(%x, %shape) {broadcast_dimensions = dense<1> : tensor<1xi64>} : (tensor<3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
  %1 = "mhlo.dynamic_iota"(%shape) {iota_dimension = 1} : (tensor<2xi64>) -> tensor<2x3xi32>
  %2 = mhlo.dynamic_reshape %y, %shape : (tensor<6xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  return %0, %1, %2 : tensor<?x3xf32>, tensor<2x3xi32>, tensor<2x3xf32>
}

// CHECK-LABEL: func @unknown_shape(
// CHECK: mhlo.dynamic_broadcast_in_dim
func.func @unknown_shape(%x: tensor<f32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %shape = shape.shape_of %y : tensor<?xf32> -> tensor<1xindex>
  %0 = "mhlo.dynamic_broadcast_in_dim"(%x, %shape) {broadcast_dimensions = dense<> : tensor<0xi64>} : (tensor<f32>, tensor<1xindex>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @constant_amounts(
// CHECK: mhlo.pad
// CHECK-SAME: -> tensor<11xf32>
// CHECK: mhlo.slice
// CHECK-SAME: -> tensor<2xf32>
func.func @constant_amounts(%x: tensor<3xf32>, %fill: tensor<f32>) -> (tensor<?xf32>, tensor<2xf32>) {
  %one = mhlo.constant dense<1> : tensor<1xi32>
  %three = mhlo.constant dense<3> : tensor<1xi32>
  %0 = mhlo.dynamic_pad %x, %fill, %one, %one, %three : (tensor<3xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  %1 = mhlo.real_dynamic_slice %x, %one, %three, %one : (tensor<3xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  return %0, %1 : tensor<?xf32>, tensor<2xf32>
}

// CHECK-LABEL: func @start_is_moved_to_fit(
// CHECK: mhlo.slice
// CHECK-SAME: start_indices = dense<3>
func.func @start_is_moved_to_fit(%x: tensor<5xf32>) -> tensor<2xf32> {
  %at = mhlo.constant dense<9> : tensor<i32>
  %0 = "mhlo.dynamic_slice"(%x, %at) {slice_sizes = dense<2> : tensor<1xi64>} : (tensor<5xf32>, tensor<i32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @two_broadcasts(
// CHECK: "mhlo.broadcast_in_dim"(%arg0) <{broadcast_dimensions = dense<2>
func.func @two_broadcasts(%x: tensor<3xf32>) -> tensor<2x4x3xf32> {
  %0 = "mhlo.broadcast_in_dim"(%x) {broadcast_dimensions = dense<1> : tensor<1xi64>} : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = "mhlo.broadcast_in_dim"(%0) {broadcast_dimensions = dense<[0, 2]> : tensor<2xi64>} : (tensor<2x3xf32>) -> tensor<2x4x3xf32>
  return %1 : tensor<2x4x3xf32>
}

// The second one also transposes.
// CHECK-LABEL: func @broadcast_that_adds_nothing(
// CHECK: mhlo.reshape
// CHECK: mhlo.broadcast_in_dim
func.func @broadcast_that_adds_nothing(%x: tensor<2x2xf32>) -> (tensor<2x1x2xf32>, tensor<2x1x2xf32>) {
  %0 = "mhlo.broadcast_in_dim"(%x) {broadcast_dimensions = dense<[0, 2]> : tensor<2xi64>} : (tensor<2x2xf32>) -> tensor<2x1x2xf32>
  %1 = "mhlo.broadcast_in_dim"(%x) {broadcast_dimensions = dense<[2, 0]> : tensor<2xi64>} : (tensor<2x2xf32>) -> tensor<2x1x2xf32>
  return %0, %1 : tensor<2x1x2xf32>, tensor<2x1x2xf32>
}

// CHECK-LABEL: func @two_transposes(
// CHECK: "mhlo.transpose"(%arg0) <{permutation = dense<[1, 2, 0]>
func.func @two_transposes(%x: tensor<2x3x4xf32>) -> tensor<3x4x2xf32> {
  %0 = "mhlo.transpose"(%x) {permutation = dense<[1, 0, 2]> : tensor<3xi64>} : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %1 = "mhlo.transpose"(%0) {permutation = dense<[0, 2, 1]> : tensor<3xi64>} : (tensor<3x2x4xf32>) -> tensor<3x4x2xf32>
  return %1 : tensor<3x4x2xf32>
}

// CHECK-LABEL: func @ops_that_do_nothing(
// CHECK-NEXT: return %arg0
func.func @ops_that_do_nothing(%x: tensor<1x3xi32>, %none: tensor<0x3xi32>) -> tensor<1x3xi32> {
  %ones = mhlo.constant dense<1> : tensor<1x3xi32>
  %yes = mhlo.constant dense<true> : tensor<i1>
  %0 = "mhlo.concatenate"(%none, %x) {dimension = 0} : (tensor<0x3xi32>, tensor<1x3xi32>) -> tensor<1x3xi32>
  %1 = mhlo.multiply %ones, %0 : tensor<1x3xi32>
  %2 = "mhlo.reverse"(%1) {dimensions = dense<0> : tensor<1xi64>} : (tensor<1x3xi32>) -> tensor<1x3xi32>
  %3 = mhlo.reshape %2 : (tensor<1x3xi32>) -> tensor<3xi32>
  %4 = mhlo.reshape %3 : (tensor<3xi32>) -> tensor<1x3xi32>
  %5 = mhlo.select %yes, %4, %ones : tensor<i1>, tensor<1x3xi32>
  %6 = mhlo.convert %5 : tensor<1x3xi32>
  return %6 : tensor<1x3xi32>
}

// CHECK-LABEL: func @constants(
// CHECK: mhlo.constant dense<[-1, 3]>
func.func @constants() -> tensor<2xi32> {
  %a = mhlo.constant dense<7> : tensor<2xi32>
  %b = mhlo.constant dense<[0, 2]> : tensor<2xi32>
  %0 = mhlo.divide %a, %b : tensor<2xi32>
  return %0 : tensor<2xi32>
}

// An index out of range takes the last branch.
// CHECK-LABEL: func @known_branch(
// CHECK-NEXT: mhlo.abs
func.func @known_branch(%x: tensor<3xf32>) -> tensor<3xf32> {
  %i = mhlo.constant dense<-1> : tensor<i32>
  %0 = "mhlo.case"(%i) ({
    mhlo.return %x : tensor<3xf32>
  }, {
    %1 = mhlo.abs %x : tensor<3xf32>
    mhlo.return %1 : tensor<3xf32>
  }) : (tensor<i32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
