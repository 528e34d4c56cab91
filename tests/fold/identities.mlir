// RUN: assay opt %s -canonicalize | FileCheck %s

// CHECK-LABEL: func @neutral_operands
// CHECK-NEXT: return %arg0
func.func @neutral_operands(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %zero = arith.constant dense<0.0> : tensor<3xf32>
  %one = arith.constant dense<1.0> : tensor<f32>
  %floor = arith.constant dense<0xFF800000> : tensor<f32>
  %0 = "tfl.add"(%zero, %x) {fused_activation_function = "NONE"} : (tensor<3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %1 = "tfl.div"(%0, %one) {fused_activation_function = "NONE"} : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %2 = "tfl.maximum"(%1, %floor) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  return %2 : tensor<?x3xf32>
}

// If the unknown size is 1, the zeros stretch it to 4.
// CHECK-LABEL: func @zeros_that_may_broadcast
// CHECK: tfl.add
func.func @zeros_that_may_broadcast(%x: tensor<?xf32>) -> tensor<?xf32> {
  %zero = arith.constant dense<0.0> : tensor<4xf32>
  %0 = "tfl.add"(%x, %zero) {fused_activation_function = "NONE"} : (tensor<?xf32>, tensor<4xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @activation_is_not_neutral
// CHECK: tfl.mul
func.func @activation_is_not_neutral(%x: tensor<2xf32>) -> tensor<2xf32> {
  %one = arith.constant dense<1.0> : tensor<2xf32>
  %0 = tfl.mul %x, %one {fused_activation_function = "RELU6"} : tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @times_zero
// CHECK-NEXT: dense<0> : tensor<2x3xi32>
// CHECK-NEXT: return
func.func @times_zero(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %zero = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.mul"(%x, %zero) {fused_activation_function = "NONE"} : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// CHECK-LABEL: func @whole_slice_but_not_a_reversal
// CHECK: %[[R:.*]] = "tfl.strided_slice"(%arg0
// CHECK-NEXT: return %arg0, %[[R]]
func.func @whole_slice_but_not_a_reversal(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %zero = arith.constant dense<0> : tensor<1xi32>
  %up = arith.constant dense<1> : tensor<1xi32>
  %down = arith.constant dense<-1> : tensor<1xi32>
  %0 = "tfl.strided_slice"(%x, %zero, %zero, %up) {begin_mask = 1 : i32, end_mask = 1 : i32, ellipsis_mask = 0 : i32, new_axis_mask = 0 : i32, shrink_axis_mask = 0 : i32, offset = false} : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
  %1 = "tfl.strided_slice"(%x, %zero, %zero, %down) {begin_mask = 1 : i32, end_mask = 1 : i32, ellipsis_mask = 0 : i32, new_axis_mask = 0 : i32, shrink_axis_mask = 0 : i32, offset = false} : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @update_of_everything
// CHECK-NEXT: "tfl.abs"(%arg1)
func.func @update_of_everything(%x: tensor<3xf32>, %new: tensor<3xf32>, %at: tensor<1xi32>) -> tensor<3xf32> {
  %0 = "tfl.dynamic_update_slice"(%x, %new, %at) : (tensor<3xf32>, tensor<3xf32>, tensor<1xi32>) -> tensor<3xf32>
  %1 = "tfl.abs"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}
