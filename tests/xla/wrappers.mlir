// RUN: assay opt %s -xla-legalize-tf | FileCheck %s --implicit-check-not='"tf.' --implicit-check-not=chlo.
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false | FileCheck %s --check-prefix=CHLO --implicit-check-not='"tf.'
// RUN: assay opt %s -xla-legalize-tf=legalize-chlo=false -xla-legalize-tf -canonicalize | FileCheck %s --check-prefix=CHLO --implicit-check-not=chlo.
// CHLO: module
//
// The tf ops that stand for XLA's own.

// CHECK-LABEL: func @dot(
// CHECK: lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2]
func.func @dot(%x: tensor<2x3x4xi8>, %y: tensor<2x4x5xi8>) -> tensor<2x3x5xi32> {
  %0 = "tf.XlaDotV2"(%x, %y) {dimension_numbers = "\0A\01\02\12\01\01\1A\01\00\22\01\00", precision_config = ""} : (tensor<2x3x4xi8>, tensor<2x4x5xi8>) -> tensor<2x3x5xi32>
  return %0 : tensor<2x3x5xi32>
}

// CHECK-LABEL: func @conv(
// CHECK: [b, 0, f]x[0, i, o]->[b, 0, f]
func.func @conv(%x: tensor<1x4x2xf32>, %y: tensor<2x2x3xf32>) -> tensor<1x7x3xf32> {
  %c0 = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c1 = "tf.Const"() {value = dense<[[1, 0]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %c2 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c3 = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c4 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.XlaConvV2"(%x, %y, %c0, %c1, %c2, %c3, %c4) {dimension_numbers = "\18\01\20\02\32\01\00\40\02\50\02\5A\01\01\62\01\01", precision_config = ""} : (tensor<1x4x2xf32>, tensor<2x2x3xf32>, tensor<1xi32>, tensor<1x2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> tensor<1x7x3xf32>
  return %0 : tensor<1x7x3xf32>
}

// CHECK-LABEL: func @gather(
// CHECK: offset_dims = [1], collapsed_slice_dims = [0]
func.func @gather(%x: tensor<4x3xf32>, %y: tensor<2x1xi32>) -> tensor<2x2xf32> {
  %c0 = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.XlaGather"(%x, %y, %c0) {dimension_numbers = "\0A\01\01\12\01\00\1A\01\00\20\01", indices_are_sorted = false} : (tensor<4x3xf32>, tensor<2x1xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func @dynamic_slice(
// CHECK: mhlo.dynamic_slice
func.func @dynamic_slice(%x: tensor<4x3xf32>, %y: tensor<2xi32>) -> tensor<2x2xf32> {
  %c0 = "tf.Const"() {value = dense<[2, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.XlaDynamicSlice"(%x, %y, %c0) : (tensor<4x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func @dynamic_update_slice(
// CHECK: mhlo.dynamic_update_slice
func.func @dynamic_update_slice(%x: tensor<4x3xf32>, %y: tensor<2x2xf32>, %z: tensor<2xi32>) -> tensor<4x3xf32> {
  %0 = "tf.XlaDynamicUpdateSlice"(%x, %y, %z) : (tensor<4x3xf32>, tensor<2x2xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func @reduce_window(
// CHECK: mhlo.reduce_window
// CHECK: call @sum
func.func @reduce_window(%x: tensor<5xf32>) -> tensor<2xf32> {
  %c0 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %c1 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c2 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c3 = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c4 = "tf.Const"() {value = dense<[2]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c5 = "tf.Const"() {value = dense<[[1, 0]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %0 = "tf.XlaReduceWindow"(%x, %c0, %c1, %c2, %c3, %c4, %c5) {computation = @sum} : (tensor<5xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @reduce(
// CHECK: mhlo.reduce
// CHECK: call @sum
func.func @reduce(%x: tensor<2x3xf32>) -> tensor<2xf32> {
  %c0 = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.XlaVariadicReduceV2"(%x, %c0) {dimensions_to_reduce = [1], reducer = @sum, operandSegmentSizes = array<i32: 1, 1>} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @sort(
// CHECK: mhlo.sort
// CHECK: TOTALORDER
func.func @sort(%x: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %0 = "tf.XlaSort"(%x) : (tensor<2x5xf32>) -> tensor<2x5xf32>
  return %0 : tensor<2x5xf32>
}

// CHECK-LABEL: func @sort_by_key(
// CHECK: mhlo.sort
// CHECK: call @greater
func.func @sort_by_key(%x: tensor<4x2xi32>, %y: tensor<4x2xf32>) -> (tensor<4x2xi32>, tensor<4x2xf32>) {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.XlaVariadicSort"(%x, %y, %c0) {comparator = @greater, is_stable = true} : (tensor<4x2xi32>, tensor<4x2xf32>, tensor<i32>) -> (tensor<4x2xi32>, tensor<4x2xf32>)
  return %0#0, %0#1 : tensor<4x2xi32>, tensor<4x2xf32>
}

// CHECK-LABEL: func @replica_id(
// CHECK: mhlo.replica_id
func.func @replica_id() -> tensor<i32> {
  %0 = "tf.XlaReplicaId"() : () -> tensor<i32>
  return %0 : tensor<i32>
}

// numerics: skip -- there is no kernel for random bits
// CHECK-LABEL: func @random_bits(
// CHECK: #mhlo.rng_algorithm<PHILOX>
func.func @random_bits(%x: tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>) {
  %c0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %c1 = "tf.Const"() {value = dense<[3]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0:2 = "tf.XlaRngBitGenerator"(%c0, %x, %c1) : (tensor<i32>, tensor<2xui64>, tensor<1xi32>) -> (tensor<2xui64>, tensor<3xui32>)
  return %0#0, %0#1 : tensor<2xui64>, tensor<3xui32>
}

// CHECK-LABEL: func @sharding(
// CHECK: mhlo.custom_call @Sharding
func.func @sharding(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.XlaSharding"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

func.func private @sum(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %0 = "tf.AddV2"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func private @greater(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<f32>, %d: tensor<f32>) -> tensor<i1> {
  %0 = "tf.Greater"(%a, %b) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  return %0 : tensor<i1>
}
