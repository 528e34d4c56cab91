// RUN: assay opt %s -canonicalize | FileCheck %s

// CHECK-LABEL: func @abs
// CHECK-NEXT: %[[C:.*]] = arith.constant dense<[1.500000e+00, 0.000000e+00, 2.000000e+00]>
// CHECK-NEXT: return %[[C]]
func.func @abs() -> tensor<3xf32> {
  %c = arith.constant dense<[-1.5, -0.0, 2.0]> : tensor<3xf32>
  %0 = "tfl.abs"(%c) : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @chain_with_broadcast
// CHECK-NEXT{LITERAL}: dense<[[11, 12], [21, 22]]>
// CHECK-NEXT: return
func.func @chain_with_broadcast() -> tensor<2x2xi32> {
  %row = "tfl.pseudo_const"() {value = dense<[[10, 20]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %perm = arith.constant dense<[1, 0]> : tensor<2xi32>
  %ones = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = "tfl.transpose"(%row, %perm) : (tensor<1x2xi32>, tensor<2xi32>) -> tensor<2x1xi32>
  %1 = "tfl.add"(%0, %ones) {fused_activation_function = "NONE"} : (tensor<2x1xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %1 : tensor<2x2xi32>
}

// CHECK-LABEL: func @fused_activation_stays
// CHECK: tfl.sub
func.func @fused_activation_stays() -> tensor<2xf32> {
  %a = arith.constant dense<[1.0, 5.0]> : tensor<2xf32>
  %b = arith.constant dense<3.0> : tensor<2xf32>
  %0 = tfl.sub %a, %b {fused_activation_function = "RELU"} : tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @huge_splat
// CHECK-NEXT: dense<9.000000e+00> : tensor<1000000x1000000xf32>
// CHECK-NEXT: return
// numerics: skip -- the tensors would not fit in memory
func.func @huge_splat() -> tensor<1000000x1000000xf32> {
  %c = arith.constant dense<3.0> : tensor<1000000x1000000xf32>
  %0 = "tfl.square"(%c) : (tensor<1000000x1000000xf32>) -> tensor<1000000x1000000xf32>
  return %0 : tensor<1000000x1000000xf32>
}

// CHECK-LABEL: func @dynamic_result_keeps_its_type
// CHECK-NEXT: value = dense<[9, 6, 3]> : tensor<3xi32>}> : () -> tensor<?xi32>
func.func @dynamic_result_keeps_its_type() -> tensor<?xi32> {
  %start = arith.constant dense<9> : tensor<i32>
  %limit = arith.constant dense<1> : tensor<i32>
  %step = arith.constant dense<-3> : tensor<i32>
  %0 = "tfl.range"(%start, %limit, %step) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: func @small_terms_survive_cancelling_ones
// CHECK-NEXT: dense<7.000000e+00> : tensor<1x1xf32>
func.func @small_terms_survive_cancelling_ones() -> tensor<1x1xf32> {
  %x = arith.constant dense<[[1.0e30, 3.0, -1.0e30]]> : tensor<1x3xf32>
  %w = arith.constant dense<2.0> : tensor<1x3xf32>
  %b = arith.constant dense<1.0> : tensor<1xf32>
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x3xf32>, tensor<1x3xf32>, tensor<1xf32>) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

// CHECK-LABEL: func @static_shape
// CHECK-DAG: %[[SHAPE:.*]] = arith.constant dense<[5, 3]> : tensor<2xi64>
// CHECK-DAG: %[[RANK:.*]] = arith.constant dense<2> : tensor<i32>
// CHECK: %[[UNKNOWN:.*]] = "tfl.shape"(%arg1)
// CHECK: return %[[SHAPE]], %[[RANK]], %[[UNKNOWN]]
func.func @static_shape(%x: tensor<5x3xf32>, %y: tensor<?x3xf32>) -> (tensor<2xi64>, tensor<i32>, tensor<2xi32>) {
  %0 = "tfl.shape"(%x) : (tensor<5x3xf32>) -> tensor<2xi64>
  %1 = "tfl.rank"(%y) : (tensor<?x3xf32>) -> tensor<i32>
  %2 = "tfl.shape"(%y) : (tensor<?x3xf32>) -> tensor<2xi32>
  return %0, %1, %2 : tensor<2xi64>, tensor<i32>, tensor<2xi32>
}

// CHECK-LABEL: func @index_out_of_range_is_left_to_run_time
// CHECK: tfl.gather
func.func @index_out_of_range_is_left_to_run_time() -> tensor<1xf32> {
  %table = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %index = arith.constant dense<7> : tensor<1xi32>
  %0 = "tfl.gather"(%table, %index) {axis = 0 : i32} : (tensor<2xf32>, tensor<1xi32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
