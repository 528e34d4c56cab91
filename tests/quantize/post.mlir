// RUN: assay opt %s -tfl-post-quantize | FileCheck %s
// RUN: assay opt %s -tfl-post-quantize-remove-qdq | FileCheck %s --check-prefix=ALL

!fine = !quant.uniform<i8:f32, 0.25>
!coarse = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: func @narrower
// CHECK-NEXT: tfl.add(%arg0, %arg0){{.*}} -> tensor<2x!quant.uniform<i8:f32, 2.500000e-01>>
// CHECK-NEXT: return
func.func @narrower(%a: tensor<2x!coarse>) -> tensor<2x!fine> {
  %sum = tfl.add %a, %a {fused_activation_function = "NONE"} : tensor<2x!coarse>
  %q = "tfl.quantize"(%sum) {qtype = tensor<2x!fine>} : (tensor<2x!coarse>) -> tensor<2x!fine>
  return %q : tensor<2x!fine>
}

// The sum clips at 31.75, and must still.
// CHECK-LABEL: func @wider
// CHECK: "tfl.quantize"
func.func @wider(%a: tensor<2x!fine>) -> tensor<2x!coarse> {
  %sum = tfl.add %a, %a {fused_activation_function = "NONE"} : tensor<2x!fine>
  %q = "tfl.quantize"(%sum) {qtype = tensor<2x!coarse>} : (tensor<2x!fine>) -> tensor<2x!coarse>
  return %q : tensor<2x!coarse>
}

// CHECK-LABEL: func @between_float_ops
// CHECK-NEXT: "tfl.sin"
// CHECK-NEXT: "tfl.cos"
// ALL-LABEL: func @between_float_ops
// ALL-NOT: quantize
// ALL: return
func.func @between_float_ops(%x: tensor<2xf32>) -> tensor<2xf32> {
  %s = "tfl.sin"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %q = "tfl.quantize"(%s) {qtype = tensor<2x!fine>, volatile} : (tensor<2xf32>) -> tensor<2x!fine>
  %d = "tfl.dequantize"(%q) : (tensor<2x!fine>) -> tensor<2xf32>
  %y = "tfl.cos"(%d) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func @transposed_constant
// CHECK-NEXT{LITERAL}: dense<[[1, 3], [2, 4]]>
// CHECK-NEXT: return
func.func @transposed_constant() -> tensor<2x2x!fine> {
  %perm = arith.constant dense<[1, 0]> : tensor<2xi32>
  %c = "tfl.pseudo_qconst"() {qtype = tensor<2x2x!fine>, value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>} : () -> tensor<2x2x!fine>
  %t = "tfl.transpose"(%c, %perm) : (tensor<2x2x!fine>, tensor<2xi32>) -> tensor<2x2x!fine>
  return %t : tensor<2x2x!fine>
}

// A function that has callers keeps its signature.
// CHECK-LABEL: func @callee(%arg0: tensor<2xf32>) -> tensor<2xf32>
func.func @callee(%x: tensor<2xf32>) -> tensor<2xf32> {
  %q = "tfl.quantize"(%x) {qtype = tensor<2x!fine>} : (tensor<2xf32>) -> tensor<2x!fine>
  %y = "tfl.dequantize"(%q) : (tensor<2x!fine>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

func.func @caller(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = call @callee(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
