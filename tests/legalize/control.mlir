// RUN: assay opt %s -split-input-file -tfl-legalize-tf-while -tfl-legalize-tf-regions -tfl-legalize-tf -tfl-while-loop-outline -tfl-if-outline -o %t
// RUN: FileCheck %s < %t

// Outlining again changes nothing.
// RUN: assay opt %t -split-input-file -tfl-while-loop-outline -tfl-if-outline | diff %t -

// CHECK-LABEL: func @power(
// CHECK: "tfl.while"
// CHECK: call @below_three(
// CHECK: call @double(
// CHECK: func private @below_three(
// CHECK: func private @double(
func.func @power(%x: tensor<2xf32>) -> tensor<2xf32> {
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.While"(%zero, %x) {cond = @below_three, body = @double, is_stateless = true} : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
  return %0#1 : tensor<2xf32>
}
func.func private @below_three(%i: tensor<i32>, %x: tensor<2xf32>) -> tensor<i1> {
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Less"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %0 : tensor<i1>
}
func.func private @double(%i: tensor<i32>, %x: tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>) {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = "tf.AddV2"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<i32>, tensor<2xf32>
}

// -----

// A value from outside is carried by the loop, and a constant is copied into it.
// CHECK-LABEL: func @captures(
// CHECK: :3 = "tfl.while"(%{{.*}}, %arg0, %arg1)
// CHECK: call @tfl.while_cond(
// CHECK: call @tfl.while_body(
// CHECK: func private @tfl.while_body(
// CHECK-NEXT: arith.constant dense<1>
// CHECK: return %{{.*}}, %{{.*}}, %arg2
func.func @captures(%x: tensor<2xf32>, %step: tensor<2xf32>) -> tensor<2xf32> {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %four = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.WhileRegion"(%one, %x) ({
  ^bb0(%i: tensor<i32>, %sum: tensor<2xf32>):
    %go = "tf.Less"(%i, %four) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %sum: tensor<2xf32>):
    %next = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %more = "tf.AddV2"(%sum, %step) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    "tf.Yield"(%next, %more) : (tensor<i32>, tensor<2xf32>) -> ()
  }) {is_stateless = true} : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
  return %0#1 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func @branches(
// CHECK: "tfl.if"(%arg0)
// CHECK: call @tfl.if_then(%arg1, %arg2)
// CHECK: call @tfl.if_else(%arg1, %arg2)
func.func @branches(%c: tensor<i1>, %x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.IfRegion"(%c) ({
    %1 = "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    "tf.Yield"(%1) : (tensor<2xf32>) -> ()
  }, {
    "tf.Yield"(%y) : (tensor<2xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
