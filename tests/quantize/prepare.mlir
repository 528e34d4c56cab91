// RUN: assay opt %s -tfl-prepare-quantize="quantize-signed=true quantize-allowlist=pixels" | FileCheck %s

!unsigned = !quant.uniform<u8:f32, 0.5:100>
!fine = !quant.uniform<i8:f32, 0.25>
!coarse = !quant.uniform<i8:f32, 0.5>
!positive = !quant.uniform<i8:f32, 0.25:-128>
!columns = !quant.uniform<i8:f32:1, {0.5, 0.25, 0.125}>
!tiny = !quant.uniform<i8:f32, 1.0e-06>

// CHECK-LABEL: func @pixels
// CHECK-NEXT: "tfl.quantize"(%arg0) <{qtype = tensor<2x!quant.uniform<i8:f32, 1.000000e+00:-128>>}> :
func.func @pixels(%x: tensor<2xf32>) -> tensor<2xf32> {
  return %x : tensor<2xf32>
}

// CHECK-LABEL: func @unsigned_becomes_signed
// CHECK-NEXT: !quant.uniform<i8:f32, 5.000000e-01:-28>
func.func @unsigned_becomes_signed(%x: tensor<2xf32>) -> tensor<2xf32> {
  %q = "tfl.quantize"(%x) {qtype = tensor<2x!unsigned>} : (tensor<2xf32>) -> tensor<2x!unsigned>
  %y = "tfl.dequantize"(%q) : (tensor<2x!unsigned>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// The result's scale reaches the operand that has none; the other is requantized.
// CHECK-LABEL: func @result_leads
// CHECK-DAG: "tfl.quantize"(%arg1) <{qtype = tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>}> {volatile}
// CHECK-DAG: "tfl.quantize"(%arg0) <{qtype = tensor<2x!quant.uniform<i8:f32, 5.000000e-01>>}> :
func.func @result_leads(%a: tensor<2x!fine>, %y: tensor<2xf32>) -> tensor<4x!coarse> {
  %x = "tfl.dequantize"(%a) : (tensor<2x!fine>) -> tensor<2xf32>
  %both = "tfl.concatenation"(%x, %y) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %q = "tfl.quantize"(%both) {qtype = tensor<4x!coarse>} : (tensor<4xf32>) -> tensor<4x!coarse>
  return %q : tensor<4x!coarse>
}

// Neither [-32, 31.75] nor [0, 63.75] holds the other.
// CHECK-LABEL: func @no_operand_is_clipped
// CHECK: %[[BOTH:.*]] = "tfl.concatenation"
// CHECK-NEXT: "tfl.quantize"(%[[BOTH]]) <{qtype = tensor<4x!quant.uniform<i8:f32, 0.375490{{[0-9]*}}:-43>>}>
func.func @no_operand_is_clipped(%a: tensor<2x!fine>, %b: tensor<2x!positive>) -> tensor<4xf32> {
  %x = "tfl.dequantize"(%a) : (tensor<2x!fine>) -> tensor<2xf32>
  %y = "tfl.dequantize"(%b) : (tensor<2x!positive>) -> tensor<2xf32>
  %both = "tfl.concatenation"(%x, %y) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %both : tensor<4xf32>
}

// CHECK-LABEL: func @axis_follows_transpose
// CHECK: %[[T:.*]] = "tfl.transpose"
// CHECK-NEXT: "tfl.quantize"(%[[T]]) <{qtype = tensor<3x2x!quant.uniform<i8:f32:0,
func.func @axis_follows_transpose(%a: tensor<2x3x!columns>) -> tensor<3x2xf32> {
  %perm = arith.constant dense<[1, 0]> : tensor<2xi32>
  %x = "tfl.dequantize"(%a) : (tensor<2x3x!columns>) -> tensor<2x3xf32>
  %t = "tfl.transpose"(%x, %perm) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %t : tensor<3x2xf32>
}

// CHECK-LABEL: func @axis_lost_in_reshape
// CHECK: %[[R:.*]] = "tfl.reshape"
// CHECK-NEXT: return %[[R]]
func.func @axis_lost_in_reshape(%a: tensor<2x3x!columns>) -> tensor<3x2xf32> {
  %shape = arith.constant dense<[3, 2]> : tensor<2xi32>
  %x = "tfl.dequantize"(%a) : (tensor<2x3x!columns>) -> tensor<2x3xf32>
  %r = "tfl.reshape"(%x, %shape) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// The second channel's weights are coarsened until its bias fits the accumulator.
// CHECK-LABEL: func @large_bias
// CHECK-DAG: qtype = tensor<2x1x!quant.uniform<i8<-127:127>:f32:0, {0.0078740157480314959,0.93132{{[0-9]*}}}>>
// CHECK-DAG: qtype = tensor<2x!quant.uniform<i32:f32:0, {7.874{{.*}}E-9,9.3132{{.*}}E-7}>>
func.func @large_bias(%a: tensor<1x1x!tiny>) -> tensor<1x2xf32> {
  %x = "tfl.dequantize"(%a) : (tensor<1x1x!tiny>) -> tensor<1x1xf32>
  %w = arith.constant dense<1.0> : tensor<2x1xf32>
  %b = arith.constant dense<[0.5, 1000.0]> : tensor<2xf32>
  %y = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x1xf32>, tensor<2x1xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}

// Weights whose scale is given cannot make room, so the bias stays float.
// CHECK-LABEL: func @bias_too_large
// CHECK: %[[B:.*]] = arith.constant
// CHECK: "tfl.fully_connected"(%{{.*}}, %{{.*}}, %[[B]])
func.func @bias_too_large(%a: tensor<1x1x!tiny>, %v: tensor<1x1x!fine>) -> tensor<1x1xf32> {
  %b = arith.constant dense<1000.0> : tensor<1xf32>
  %x = "tfl.dequantize"(%a) : (tensor<1x1x!tiny>) -> tensor<1x1xf32>
  %w = "tfl.dequantize"(%v) : (tensor<1x1x!fine>) -> tensor<1x1xf32>
  %y = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
  return %y : tensor<1x1xf32>
}

// A filter that is computed needs a zero point of 0, as a constant one does.
// CHECK-LABEL: func @computed_weights
// CHECK-NEXT: qtype = tensor<2x2x!quant.uniform<i8<-127:127>:f32, 0.023622047244094488>>
func.func @computed_weights(%x: tensor<1x2xf32>, %v: tensor<2x2xf32>, %none: none) -> tensor<1x2xf32> {
  %w = "quantfork.stats"(%v) {layerStats = dense<[-1.0, 3.0]> : tensor<2xf32>} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = "tfl.fully_connected"(%x, %w, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x2xf32>, tensor<2x2xf32>, none) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}
