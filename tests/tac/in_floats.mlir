// RUN: assay opt %s -tfl-get-alternative-subgraph=device-specs=GPU | FileCheck %s

!any = tensor<4x!quant.uniform<i8:f32, 0.1>>
!positive = tensor<4x!quant.uniform<i8:f32, 0.1:-128>>

// The sum's type holds nothing negative, which is a ReLU that floats would lose.
// CHECK-LABEL: func private @f_GPU_FLOAT(
// CHECK: %[[SUM:.*]] = tfl.add
// CHECK-NEXT: %[[HELD:.*]] = "tfl.quantize"(%[[SUM]])
// CHECK-NEXT: "tfl.dequantize"(%[[HELD]])
// CHECK: tfl.mul
func.func @f_CPU_QUANTIZED_INT8(%x: !any, %y: !any) -> !any attributes {tac.device = "CPU", tac.inference_type = "QUANTIZED_INT8", tac.interface_name = "f"} {
  %0 = tfl.add(%x, %y) {fused_activation_function = "NONE"} : (!any, !any) -> !positive
  %1 = tfl.mul(%0, %y) {fused_activation_function = "NONE"} : (!positive, !any) -> !any
  return %1 : !any
}
