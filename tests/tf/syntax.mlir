// RUN: assay opt %s -split-input-file -verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @types(
// CHECK-SAME: tensor<!tf_type.resource<tensor<2xf32>, tensor<*xi32>>>
// CHECK-SAME: tensor<2x!tf_type.quint8>
// CHECK-SAME: tensor<!tf_type.f32ref>
// CHECK-SAME: f = #tf_type.func<@types, {n = 1 : i64}>
// CHECK-SAME: shapes = [#tf_type.shape<0x4x?>, #tf_type.shape<*>, #tf_type.shape<>]
func.func @types(%a: tensor<!tf_type.resource<tensor<2xf32>, tensor<*xi32>>>, %b: tensor<2x!tf_type.quint8>, %c: tensor<!tf_type.f32ref>)
    attributes {shapes = [#tf_type.shape<0x4x?>, #tf_type.shape<*>, #tf_type.shape<>], f = #tf_type.func<@types, {n = 1}>} {
  return
}

// -----

// CHECK-LABEL: func @islands(
// CHECK: %outputs, %control = tf_executor.island wraps "tf.Abs"(%arg0)
// CHECK: %outputs_0:2, %control_1 = tf_executor.island(%control) {
// CHECK: tf_executor.fetch %outputs_0#1 : tensor<2xf32>
func.func @islands(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tf_executor.graph {
    %a, %done = tf_executor.island wraps "tf.Abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
    %b:3 = tf_executor.island(%done) {
      %1 = "tf.Neg"(%a) : (tensor<2xf32>) -> tensor<2xf32>
      tf_executor.yield %a, %1 : tensor<2xf32>, tensor<2xf32>
    }
    tf_executor.fetch %b#1 : tensor<2xf32>
  }
  return %0 : tensor<2xf32>
}

// -----

func.func @wrong_type(%x: tensor<2xi32>) {
  // expected-error @+1 {{'tf.Elu' op operand #0 must be tensor of floating-point values}}
  %0 = "tf.Elu"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

// expected-error @+1 {{expected a size or '?' in a shape}}
func.func private @wrong_shape() attributes {shape = #tf_type.shape<2x>}

// -----

func.func @missing_body(%x: tensor<i32>) {
  // expected-error @+1 {{cond refers to an undefined function : nowhere}}
  %0 = "tf.While"(%x) {cond = @nowhere, body = @nowhere, is_stateless = true} : (tensor<i32>) -> tensor<i32>
  return
}

// -----

func.func @branch_of_another_shape(%c: tensor<i1>, %x: tensor<2xf32>, %y: tensor<3xf32>) {
  // expected-error @+1 {{branch result type tensor<3xf32> is incompatible with result type tensor<2xf32> at index 0}}
  %0 = "tf.IfRegion"(%c) ({
    "tf.Yield"(%x) : (tensor<2xf32>) -> ()
  }, {
    "tf.Yield"(%y) : (tensor<3xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<2xf32>
  return
}
