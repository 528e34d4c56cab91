// RUN: assay opt %s -canonicalize | FileCheck %s

// CHECK-LABEL: func @two_reshapes
// CHECK: %[[R:.*]] = "tfl.reshape"(%arg0, {{.*}} -> tensor<3x2xf32>
// CHECK-NEXT: return %[[R]]
func.func @two_reshapes(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %flat = arith.constant dense<6> : tensor<1xi32>
  %tall = arith.constant dense<[3, 2]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %flat) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %1 = "tfl.reshape"(%0, %tall) : (tensor<6xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func @repack
// CHECK: %[[SWAPPED:.*]] = "tfl.pack"
// CHECK: %[[TURNED:.*]] = "tfl.pack"
// CHECK: return %arg0, %[[SWAPPED]], %[[TURNED]]
func.func @repack(%x: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) {
  %p:2 = "tfl.unpack"(%x) {axis = 1 : i32, num = 2 : i32} : (tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %0 = "tfl.pack"(%p#0, %p#1) {axis = -1 : i32, values_count = 2 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %1 = "tfl.pack"(%p#1, %p#0) {axis = 1 : i32, values_count = 2 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %2 = "tfl.pack"(%p#0, %p#1) {axis = 0 : i32, values_count = 2 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0, %1, %2 : tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func @only_new_axes
// CHECK-COUNT-2: tfl.reshape
// CHECK-NEXT: tfl.broadcast_to
func.func @only_new_axes(%x: tensor<3xf32>) -> (tensor<3x1xf32>, tensor<1x3xf32>, tensor<2x3xf32>) {
  %once = arith.constant dense<[1, 3]> : tensor<2xi64>
  %twice = arith.constant dense<[2, 3]> : tensor<2xi64>
  %0 = "tfl.pack"(%x) {axis = 1 : i32, values_count = 1 : i32} : (tensor<3xf32>) -> tensor<3x1xf32>
  %1 = "tfl.broadcast_to"(%x, %once) : (tensor<3xf32>, tensor<2xi64>) -> tensor<1x3xf32>
  %2 = "tfl.broadcast_to"(%x, %twice) : (tensor<3xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  return %0, %1, %2 : tensor<3x1xf32>, tensor<1x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func @empty_part
// CHECK-NEXT: "tfl.concatenation"(%arg0, %arg0)
func.func @empty_part(%x: tensor<2x1xf32>, %nothing: tensor<2x0xf32>) -> tensor<2x2xf32> {
  %0 = "tfl.concatenation"(%x, %nothing, %x) {axis = -1 : i32, fused_activation_function = "RELU"} : (tensor<2x1xf32>, tensor<2x0xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func @wide_indices
// CHECK: "tfl.slice"{{.*}}tensor<1xi32>, tensor<1xi32>)
// CHECK: "tfl.slice"{{.*}}tensor<1xi64>, tensor<1xi64>)
func.func @wide_indices(%x: tensor<5xf32>, %from: tensor<1xi64>) -> (tensor<2xf32>, tensor<2xf32>) {
  %two = arith.constant dense<2> : tensor<1xi64>
  %0 = "tfl.slice"(%x, %two, %two) : (tensor<5xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  %1 = "tfl.slice"(%x, %from, %two) : (tensor<5xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func @square_transposes
// CHECK: %[[T:.*]] = "tfl.transpose"
// CHECK-NEXT: return %arg0, %[[T]]
func.func @square_transposes(%x: tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3x3xf32>) {
  %keep = arith.constant dense<[0, 1]> : tensor<2xi32>
  %swap = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %keep) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %1 = "tfl.transpose"(%x, %swap) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  return %0, %1 : tensor<3x3xf32>, tensor<3x3xf32>
}

// CHECK-LABEL: func @seven_axes
// CHECK: "tfl.transpose"{{.*}} : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
func.func @seven_axes(%x: tensor<1x2x1x3x1x4x1xf32>) -> tensor<4x1x1x2x1x1x3xf32> {
  %perm = arith.constant dense<[5, 6, 0, 1, 4, 2, 3]> : tensor<7xi32>
  %0 = "tfl.transpose"(%x, %perm) : (tensor<1x2x1x3x1x4x1xf32>, tensor<7xi32>) -> tensor<4x1x1x2x1x1x3xf32>
  return %0 : tensor<4x1x1x2x1x1x3xf32>
}

// CHECK-LABEL: func @biases
// CHECK: "tfl.fully_connected"{{.*}}, none) ->
// CHECK: "tfl.fully_connected"{{.*}}, tensor<2xf32>) ->
func.func @biases(%x: tensor<1x3xf32>, %w: tensor<2x3xf32>) -> (tensor<1x2xf32>, tensor<1x2xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %some = arith.constant dense<[0.0, 1.0]> : tensor<2xf32>
  %0 = "tfl.fully_connected"(%x, %w, %zeros) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  %1 = "tfl.fully_connected"(%x, %w, %some) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %0, %1 : tensor<1x2xf32>, tensor<1x2xf32>
}

// CHECK-LABEL: func @first_of_several_ways
// CHECK-NEXT: "tfl.square"(%arg0)
// CHECK-NEXT: return
func.func @first_of_several_ways(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.poly_call"(%x) ({
  ^bb0(%a: tensor<2xf32>):
    %1 = "tfl.square"(%a) : (tensor<2xf32>) -> tensor<2xf32>
    "tfl.yield"(%1) : (tensor<2xf32>) -> ()
  }, {
  ^bb0(%a: tensor<2xf32>):
    %1 = tfl.mul %a, %a {fused_activation_function = "NONE"} : tensor<2xf32>
    "tfl.yield"(%1) : (tensor<2xf32>) -> ()
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// The factor never changes and the spare is never read, but the product is both.
// CHECK-LABEL: func @loop
// CHECK: %[[LOOP:.*]]:2 = "tfl.while"
// CHECK: tfl.mul %{{.*}}, %arg1
// CHECK: return %[[LOOP]]#1, %arg1
func.func @loop(%x: tensor<f32>, %factor: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %zero = arith.constant dense<0> : tensor<i32>
  %r:4 = "tfl.while"(%zero, %factor, %x, %x) ({
  ^bb0(%i: tensor<i32>, %f: tensor<f32>, %spare: tensor<f32>, %product: tensor<f32>):
    %three = arith.constant dense<3> : tensor<i32>
    %go = "tfl.less"(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %f: tensor<f32>, %spare: tensor<f32>, %product: tensor<f32>):
    %one = arith.constant dense<1> : tensor<i32>
    %next = tfl.add %i, %one {fused_activation_function = "NONE"} : tensor<i32>
    %more = tfl.mul %product, %f {fused_activation_function = "NONE"} : tensor<f32>
    "tfl.yield"(%next, %f, %more, %more) : (tensor<i32>, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  }) : (tensor<i32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<i32>, tensor<f32>, tensor<f32>, tensor<f32>)
  return %r#3, %r#1 : tensor<f32>, tensor<f32>
}
