// RUN: assay opt %s -split-input-file -tf-shape-inference -verify-diagnostics | FileCheck %s

// The result covers both branches.
// CHECK-LABEL: func @branches(
// CHECK-SAME: -> tensor<?x3xf32>
// CHECK: func private @same(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32>
// CHECK: func private @twice(%arg0: tensor<2x3xf32>) -> tensor<4x3xf32>
func.func @branches(%c: tensor<i1>, %x: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = "tf.If"(%c, %x) {then_branch = @same, else_branch = @twice, is_stateless = true} : (tensor<i1>, tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func private @same(%x: tensor<*xf32>) -> tensor<*xf32> {
  return %x : tensor<*xf32>
}
func.func private @twice(%x: tensor<*xf32>) -> tensor<*xf32> {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.ConcatV2"(%x, %x, %axis) : (tensor<*xf32>, tensor<*xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// The body changes a size, so that size is not the operand's.
// CHECK-LABEL: func @growing(
// CHECK-SAME: -> tensor<?x3xf32>
func.func @growing(%x: tensor<1x3xf32>) -> tensor<*xf32> {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %limit = "tf.Const"() {value = dense<10> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%rows: tensor<*xf32>):
    %size = "tf.Size"(%rows) : (tensor<*xf32>) -> tensor<i32>
    %go = "tf.Less"(%size, %limit) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%rows: tensor<*xf32>):
    %more = "tf.ConcatV2"(%rows, %x, %axis) : (tensor<*xf32>, tensor<1x3xf32>, tensor<i32>) -> tensor<*xf32>
    "tf.Yield"(%more) : (tensor<*xf32>) -> ()
  }) {is_stateless = true} : (tensor<1x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// func.call needs the types that it has.
// CHECK-LABEL: func @caller(
// CHECK-NEXT: "tf.Abs"{{.*}} -> tensor<2xf32>
// CHECK-NEXT: "tf.Cast"{{.*}} -> tensor<*xf32>
// CHECK-NEXT: call @callee
func.func @caller(%x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<*xf32>
  %1 = call @callee(%0) : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
func.func private @callee(%x: tensor<*xf32>) -> tensor<*xf32> {
  return %x : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @shared_branch(
// CHECK: func private @either(%arg0: tensor<*xf32>)
func.func @shared_branch(%c: tensor<i1>, %x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.If"(%c, %x) {then_branch = @either, else_branch = @either, is_stateless = true} : (tensor<i1>, tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
// expected-warning @+1 {{to have exactly 1 use, found 2}}
func.func private @either(%x: tensor<*xf32>) -> tensor<*xf32> {
  return %x : tensor<*xf32>
}
