// RUN: assay opt %s -tfl-quantize | FileCheck %s
// RUN: assay opt %s -tfl-quantize="locs-blocklist=sensitive" | FileCheck %s --check-prefix=BLOCKED
// RUN: assay opt %s -tfl-quantize="numeric-verify whole-model-verify" | FileCheck %s --check-prefix=VERIFIED

!fine = !quant.uniform<i8:f32, 0.25>
!coarse = !quant.uniform<i8:f32, 0.5>
!nibble = !quant.uniform<u4:f32, 0.5:8>

// CHECK-LABEL: func @chain
// CHECK-NEXT: %[[SUM:.*]] = tfl.add(%arg0, %arg0)
// CHECK-NEXT: %[[Y:.*]] = "tfl.relu"(%[[SUM]])
// CHECK-NEXT: return %[[Y]]
// BLOCKED-LABEL: func @chain
// BLOCKED: tfl.add %{{.*}} : tensor<2xf32>
// VERIFIED-LABEL: func @chain
// VERIFIED: %[[FLOAT:.*]] = tfl.add %{{.*}} : tensor<2xf32>
// VERIFIED-NEXT: %[[SUM:.*]] = tfl.add(%arg0, %arg0)
// VERIFIED-NEXT: "tfl.NumericVerify"(%[[SUM]], %[[FLOAT]])
// VERIFIED-NEXT: "tfl.relu"(%[[FLOAT]])
func.func @chain(%a: tensor<2x!fine>) -> tensor<2x!coarse> {
  %x = "tfl.dequantize"(%a) : (tensor<2x!fine>) -> tensor<2xf32>
  %sum = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<2xf32> loc("sensitive")
  %q = "tfl.quantize"(%sum) {qtype = tensor<2x!coarse>} : (tensor<2xf32>) -> tensor<2x!coarse>
  %s = "tfl.dequantize"(%q) : (tensor<2x!coarse>) -> tensor<2xf32>
  %y = "tfl.relu"(%s) : (tensor<2xf32>) -> tensor<2xf32>
  %r = "tfl.quantize"(%y) {qtype = tensor<2x!coarse>} : (tensor<2xf32>) -> tensor<2x!coarse>
  return %r : tensor<2x!coarse>
}

// CHECK-LABEL: func @round_trip
// CHECK-NEXT: return %arg0
func.func @round_trip(%a: tensor<2x!fine>) -> tensor<2x!fine> {
  %x = "tfl.dequantize"(%a) : (tensor<2x!fine>) -> tensor<2xf32>
  %q = "tfl.quantize"(%x) {qtype = tensor<2x!fine>} : (tensor<2xf32>) -> tensor<2x!fine>
  return %q : tensor<2x!fine>
}

// This kernel cannot rescale, so it stays float between two scales.
// CHECK-LABEL: func @cannot_rescale
// CHECK: "tfl.reverse_v2"{{.*}} -> tensor<2xf32>
func.func @cannot_rescale(%a: tensor<2x!fine>) -> tensor<2x!coarse> {
  %axis = arith.constant dense<0> : tensor<1xi32>
  %x = "tfl.dequantize"(%a) : (tensor<2x!fine>) -> tensor<2xf32>
  %y = "tfl.reverse_v2"(%x, %axis) : (tensor<2xf32>, tensor<1xi32>) -> tensor<2xf32>
  %q = "tfl.quantize"(%y) {qtype = tensor<2x!coarse>} : (tensor<2xf32>) -> tensor<2x!coarse>
  return %q : tensor<2x!coarse>
}

// CHECK-LABEL: func @constant
// CHECK-NEXT: value = dense<[0, 7, -7, -1]> : tensor<4xi4>
func.func @constant() -> tensor<4x!nibble> {
  %c = arith.constant dense<[-9.0, -0.5, 0.4, 9.0]> : tensor<4xf32>
  %q = "tfl.quantize"(%c) {qtype = tensor<4x!nibble>} : (tensor<4xf32>) -> tensor<4x!nibble>
  return %q : tensor<4x!nibble>
}

// A pair that only rounds is dropped. One that clips is kept.
// CHECK-LABEL: func @unclaimed_constants
// CHECK-NEXT: %[[EXACT:.*]] = "tfl.pseudo_const"() <{value = dense<[1.100000e+00, 2.000000e+00]>
// CHECK-NEXT: "tfl.pseudo_qconst"{{.*}}dense<[4, 127]>
// CHECK-NEXT: %[[CLIPPED:.*]] = "tfl.dequantize"
// CHECK-NEXT: return %[[EXACT]], %[[CLIPPED]]
func.func @unclaimed_constants() -> (tensor<2xf32>, tensor<2xf32>) {
  %small = arith.constant dense<[1.1, 2.0]> : tensor<2xf32>
  %p = "tfl.quantize"(%small) {qtype = tensor<2x!fine>} : (tensor<2xf32>) -> tensor<2x!fine>
  %x = "tfl.dequantize"(%p) : (tensor<2x!fine>) -> tensor<2xf32>
  %large = arith.constant dense<[1.1, 99.0]> : tensor<2xf32>
  %q = "tfl.quantize"(%large) {qtype = tensor<2x!fine>} : (tensor<2xf32>) -> tensor<2x!fine>
  %y = "tfl.dequantize"(%q) : (tensor<2x!fine>) -> tensor<2xf32>
  return %x, %y : tensor<2xf32>, tensor<2xf32>
}
