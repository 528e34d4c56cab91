// RUN: assay opt %s -cse -allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func @same_sum_either_way
// CHECK-NEXT: %[[SUM:.*]] = tfl.add
// CHECK-NEXT: return %[[SUM]], %[[SUM]]
func.func @same_sum_either_way(%a: tensor<2xf32>, %b: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = tfl.add %a, %b {fused_activation_function = "NONE"} : tensor<2xf32>
  %1 = tfl.add %b, %a {fused_activation_function = "NONE"} : tensor<2xf32>
  %unused = "tfl.abs"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func @order_and_attributes_count
// CHECK-COUNT-3: tfl.sub
func.func @order_and_attributes_count(%a: tensor<2xf32>, %b: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %0 = tfl.sub %a, %b {fused_activation_function = "NONE"} : tensor<2xf32>
  %1 = tfl.sub %b, %a {fused_activation_function = "NONE"} : tensor<2xf32>
  %2 = tfl.sub %a, %b {fused_activation_function = "RELU"} : tensor<2xf32>
  return %0, %1, %2 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func @signed_zeros_differ
// CHECK-COUNT-2: arith.constant
func.func @signed_zeros_differ() -> (f32, f32) {
  %0 = arith.constant 0.0 : f32
  %1 = arith.constant -0.0 : f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: func @unknown_ops_may_have_effects
// CHECK-COUNT-2: toy.tick
func.func @unknown_ops_may_have_effects() {
  %0 = "toy.tick"() : () -> i32
  %1 = "toy.tick"() : () -> i32
  return
}

// Neither branch runs before the other.
// CHECK-LABEL: func @sibling_blocks
// CHECK-COUNT-2: arith.constant 7
func.func @sibling_blocks(%c: i1) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = arith.constant 7 : i32
  return %0 : i32
^right:
  %1 = arith.constant 7 : i32
  return %1 : i32
}
