// RUN: assay opt %s -xla-legalize-tf | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false | FileCheck %s --check-prefix=CHLO --implicit-check-not='"tf.'
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false -xla-legalize-tf -canonicalize | FileCheck %s --check-prefix=CHLO --implicit-check-not=chlo.
// CHLO: module
//
// Calls, branches and loops.

// CHECK-LABEL: func @identity(
// CHECK: tensor.cast %arg0
func.func @identity(%x: tensor<3xf32>) -> tensor<?xf32> {
  %0 = "tf.Identity"(%x) : (tensor<3xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @call(
// CHECK: tensor.cast
// CHECK: call @negate
// CHECK: tensor.cast
func.func @call(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.PartitionedCall"(%x) {f = @negate, config = "", config_proto = "", executor_type = ""} : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @if_not_zero(
// CHECK: mhlo.convert
// CHECK: mhlo.if
// CHECK: call @negate
// CHECK: call @magnitude
func.func @if_not_zero(%x: tensor<i32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.If"(%x, %y) {then_branch = @negate, else_branch = @magnitude, is_stateless = true} : (tensor<i32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @case(
// CHECK: mhlo.case
// CHECK: call @magnitude
// CHECK: call @negate
func.func @case(%x: tensor<i32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Case"(%x, %y) {branches = [@magnitude, @negate], is_stateless = true} : (tensor<i32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @while(
// CHECK: mhlo.while
// CHECK: call @below_three
// CHECK: call @step
func.func @while(%x: tensor<3xf32>) -> (tensor<i32>, tensor<3xf32>) {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.While"(%c0, %x) {cond = @below_three, body = @step, is_stateless = true} : (tensor<i32>, tensor<3xf32>) -> (tensor<i32>, tensor<3xf32>)
  return %0#0, %0#1 : tensor<i32>, tensor<3xf32>
}

// CHECK-LABEL: func @assertion(
// CHECK-NEXT: return
func.func @assertion(%c: tensor<i1>, %x: tensor<3xf32>) -> tensor<3xf32> {
  "tf.Assert"(%c, %x) : (tensor<i1>, tensor<3xf32>) -> ()
  return %x : tensor<3xf32>
}

// CHECK-LABEL: func @if_region(
// CHECK: mhlo.if
// CHECK: mhlo.negate
// CHECK: tensor.cast
// CHECK: mhlo.return
func.func @if_region(%c: tensor<i1>, %x: tensor<3xf32>) -> tensor<?xf32> {
  %0 = "tf.IfRegion"(%c) ({
    %1 = "tf.Neg"(%x) : (tensor<3xf32>) -> tensor<3xf32>
    "tf.Yield"(%1) : (tensor<3xf32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<3xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @case_region(
// CHECK: mhlo.case
func.func @case_region(%i: tensor<i32>, %x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.CaseRegion"(%i) ({
    "tf.Yield"(%x) : (tensor<3xf32>) -> ()
  }, {
    "tf.Yield"(%y) : (tensor<3xf32>) -> ()
  }) {is_stateless = true} : (tensor<i32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @while_region(
// CHECK: mhlo.while
// CHECK: mhlo.compare GT
// CHECK: mhlo.divide
func.func @while_region(%n: tensor<i32>) -> tensor<i32> {
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.WhileRegion"(%n) ({
  ^bb0(%a: tensor<i32>):
    %1 = "tf.Greater"(%a, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%1, %a) : (tensor<i1>, tensor<i32>) -> ()
  }, {
  ^bb0(%a: tensor<i32>):
    %1 = "tf.Div"(%a, %three) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    "tf.Yield"(%1) : (tensor<i32>) -> ()
  }) {is_stateless = true} : (tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

func.func private @negate(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "tf.Neg"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func private @magnitude(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Abs"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func private @below_three(%i: tensor<i32>, %x: tensor<3xf32>) -> tensor<i1> {
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Less"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %0 : tensor<i1>
}

func.func private @step(%i: tensor<i32>, %x: tensor<3xf32>) -> (tensor<i32>, tensor<3xf32>) {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.AddV2"(%i, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = "tf.Sin"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0, %1 : tensor<i32>, tensor<3xf32>
}
