// A calibrated float network becomes int8 from end to end, and stays within the error that its scales allow.
// RUN: assay opt %s -tfl-prepare-quantize="quantize-signed=true post-training-quantize=true" -tfl-quantize -o %t.mlir
// RUN: assay opt %t.mlir -tfl-post-quantize | FileCheck %s
// RUN: assay translate -mlir-to-tflite-flatbuffer %t.mlir -o %t.tflite
// RUN: assay equiv %s %t.tflite

// CHECK: func @main(%arg0: tensor<1x2x2x2x!quant.uniform<i8:f32, 0.0078431372549019607:-1>>)
// CHECK-SAME: -> tensor<1x2x!quant.uniform<i8:f32, 3.906250e-03:-128>>
// CHECK-NOT: quantize"
// CHECK: "tfl.conv_2d"{{.*}}x!quant.uniform<i8<-127:127>:f32:0, {0.007874015748031495{{.*}},9.8425196850393699E-4}>>, tensor<2x!quant.uniform<i32:f32:0, {
// CHECK-NOT: quantize"
// CHECK: "tfl.transpose_conv"{{.*}}x!quant.uniform<i8<-127:127>:f32:0, {
// CHECK-NOT: quantize"
// CHECK: "tfl.reshape"{{.*}} : (tensor<1x2x2x2x[[SCALE:!quant[^>]*>]]>, tensor<2xi32>) -> tensor<1x8x[[SCALE]]>
// CHECK-NOT: quantize"
// CHECK: return
func.func @main(%image: tensor<1x2x2x2xf32>) -> tensor<1x2xf32> {
  %x = "quantfork.stats"(%image) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %filter = "tfl.pseudo_const"() {value = dense<[[[[1.0, -0.5]]], [[[0.125, 0.0625]]]]> : tensor<2x1x1x2xf32>} : () -> tensor<2x1x1x2xf32>
  %bias = arith.constant dense<[0.25, -0.125]> : tensor<2xf32>
  %conv = "tfl.conv_2d"(%x, %filter, %bias) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x2x2x2xf32>, tensor<2x1x1x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %a = "quantfork.stats"(%conv) {layerStats = dense<[-1.25, 1.75]> : tensor<2xf32>} : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %size = arith.constant dense<[1, 2, 2, 2]> : tensor<4xi32>
  %up = "tfl.transpose_conv"(%size, %filter, %a, %bias) {fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<4xi32>, tensor<2x1x1x2xf32>, tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %b = "quantfork.stats"(%up) {layerStats = dense<[-1.25, 2.25]> : tensor<2xf32>} : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %shape = arith.constant dense<[1, 8]> : tensor<2xi32>
  %flat = "tfl.reshape"(%b, %shape) : (tensor<1x2x2x2xf32>, tensor<2xi32>) -> tensor<1x8xf32>
  %c = "quantfork.stats"(%flat) {layerStats = dense<[-1.5, 2.5]> : tensor<2xf32>} : (tensor<1x8xf32>) -> tensor<1x8xf32>
  %weights = arith.constant dense<[[0.5, 0.0, -0.25, 0.5, 0.0, 0.125, 0.25, -0.5], [-0.125, 0.25, 0.0, 0.0, 0.25, 0.0, -0.125, 0.125]]> : tensor<2x8xf32>
  %dense = "tfl.fully_connected"(%c, %weights, %bias) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x8xf32>, tensor<2x8xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  %d = "quantfork.stats"(%dense) {layerStats = dense<[-2.0, 2.5]> : tensor<2xf32>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %scores = "tfl.softmax"(%d) {beta = 1.0 : f32} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %e = "quantfork.stats"(%scores) {layerStats = dense<[0.0, 1.0]> : tensor<2xf32>} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  return %e : tensor<1x2xf32>
}
