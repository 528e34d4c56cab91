// RUN: assay opt %s | assay opt | FileCheck %s
//
// The custom forms and attributes of tfl print as they read.

// CHECK-LABEL: func @one_result(
// CHECK-NEXT: tfl.add %arg0, %arg0 {fused_activation_function = "RELU"} : tensor<2xf32>
// CHECK-NEXT: tfl.mul(%0, %arg1) <{fused_activation_function = "NONE"}> {note} : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
func.func @one_result(%x: tensor<2xf32>, %y: tensor<f32>) -> tensor<2xf32> {
  %0 = "tfl.add"(%x, %x) {fused_activation_function = "RELU"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = tfl.mul(%0, %y) {note, fused_activation_function = "NONE"} : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func @named_results(
// CHECK-NEXT: %values, %indices = "tfl.topk_v2"
func.func @named_results(%x: tensor<4xf32>, %k: tensor<i32>) -> tensor<?xf32> {
  %0:2 = "tfl.topk_v2"(%x, %k) : (tensor<4xf32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xi32>)
  return %0#0 : tensor<?xf32>
}

// CHECK-LABEL: func @control(
// CHECK-NEXT: tfl.control_node controls "tfl.neg"(%arg0)
// CHECK-NEXT: tfl.control_node(%{{.+}}) controls "tfl.abs"(
func.func @control(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0, %first = tfl.control_node controls "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1, %second = tfl.control_node(%first) controls "tfl.abs"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func @attributes(
// CHECK-NEXT: custom_option = #tfl<const_bytes : "0x00AB">
// CHECK-NEXT: #tfl.external_buffer<group_name = "w.bin", offset = 8, length = 16, packing = "unpacked">
// CHECK-NEXT: traversal_order = [0], block_map = [], dim_metadata = <format = SPARSE_CSR, dense_size = 0, segments = [0, 1], indices = [2]>>
func.func @attributes() {
  "tfl.custom"() {custom_code = "Mine", custom_option = #tfl<const_bytes : "0x00ab">} : () -> ()
  %0 = "tfl.external_const"() {external_buffer = #tfl.external_buffer<offset = 8, length = 16, group_name = "w.bin", packing = "unpacked">} : () -> tensor<4xf32>
  %1 = "tfl.pseudo_sparse_const"() {
    value = dense<[0.0, 0.0, 5.0]> : tensor<3xf32>, compressed_data = dense<5.0> : tensor<1xf32>,
    s_param = #tfl.sparsity_parameter<traversal_order = [0], block_map = [],
      dim_metadata = #tfl.dimension_metadata<format = SPARSE_CSR, dense_size = 0, segments = [0, 1], indices = [2]>>
  } : () -> tensor<3xf32>
  return
}

// CHECK-LABEL: func private @blockwise(
// CHECK-SAME: !quant.uniform<i4:f32:{0:1, 1:2}, {{[{][{]}}5.000000e-01, 1.000000e+00:1}, {2.000000e+00, 4.000000e+00}}>
func.func private @blockwise(tensor<2x4x!quant.uniform<i4:f32:{0:1,1:2}, {{0.5,1.0:1},{2.0,4.0}}>>)
