// RUN: assay translate %s | assay dump - | FileCheck %s

// With 16-bit inputs the runtime takes a bias for 64-bit, unless the options say otherwise.
// CHECK: "version": 11,
// CHECK: "quantized_bias_type": "INT32"

!x = tensor<1x2x!quant.uniform<i16:f32, 0.5>>
!w = tensor<2x2x!quant.uniform<i8<-127:127>:f32, 0.25>>
!b = tensor<2x!quant.uniform<i32:f32, 0.125>>
func.func @main(%x: !x) -> !x {
  %w = "tfl.pseudo_qconst"() {qtype = !w, value = dense<[[4, 8], [-4, 0]]> : tensor<2x2xi8>} : () -> !w
  %b = "tfl.pseudo_qconst"() {qtype = !b, value = dense<[40, -80]> : tensor<2xi32>} : () -> !b
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (!x, !w, !b) -> !x
  return %0 : !x
}
