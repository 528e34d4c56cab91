// RUN: assay opt %s -tfl-target-annotation=device-specs=gpu -tfl-get-op-cost | FileCheck %s --check-prefix=OPS
// RUN: assay opt %s -tfl-target-annotation=device-specs=GPU -tfl-raise-target-subgraphs -o %t.raised.mlir
// RUN: FileCheck %s --check-prefix=RAISED --input-file=%t.raised.mlir
// RUN: assay opt %t.raised.mlir -tfl-fold-constants-to-subgraph -tfl-get-alternative-subgraph=device-specs=GPU -tfl-compute-cost -tfl-pick-subgraphs -symbol-dce -o %t.picked.mlir
// RUN: FileCheck %s --check-prefix=PICKED --input-file=%t.picked.mlir
// RUN: assay equiv %s %t.picked.mlir --function=small
// RUN: assay opt %s -tfl-tac-filter="skip-functions=^(small|large) include-functions=large skip-ops=^late" -tfl-target-annotation=device-specs=NNAPI 2>%t.remarks | FileCheck %s --check-prefix=FILTERED --implicit-check-not=tac.skip
// RUN: FileCheck %s --check-prefix=REMARKS --input-file=%t.remarks
// RUN: not assay opt %s -tfl-target-annotation=device-specs=TPU 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// UNKNOWN: unknown device 'TPU'; the devices are CPU, GPU, NNAPI
// REMARKS: remark: filtered by tac filter (0)
// REMARKS: remark: all ops filtered by tac filter (2): "tfl.mul"

// The last add needs the pack, which needs the first add, so the GPU gets two subgraphs.
// Moving so few elements costs more than the GPU saves, and so all end up on one device.
// OPS-LABEL: func @small(
// OPS: tfl.add{{.*}}tac.cost = 8.000000e-01 : f32, tac.device = "GPU", tac.inference_type = "FLOAT"
// OPS: tfl.pack{{.*}}tac.cost = 4.000000e+00 : f32, tac.device = "CPU"
// RAISED-LABEL: func @small(
// RAISED: %[[FIRST:.*]]:2 = call @func_0_GPU_FLOAT(%arg0, %arg1)
// RAISED-NEXT: %[[PACKED:.*]] = call @func_2_CPU_FLOAT(%[[FIRST]]#0, %arg1)
// RAISED-NEXT: call @func_1_GPU_FLOAT(%[[PACKED]], %[[FIRST]]#1, %cst)
// PICKED-LABEL: func @small(
// PICKED-COUNT-3: call @func_{{.}}_GPU_FLOAT
// FILTERED-LABEL: func @small(
// FILTERED-COUNT-5: tac.skip_target_annotation
func.func @small(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<8xf32> {
  %shape = arith.constant dense<8> : tensor<1xi32>
  %0 = tfl.add %x, %y {fused_activation_function = "NONE"} : tensor<4xf32>
  %1 = "tfl.pack"(%0, %y) {axis = 0 : i32, values_count = 2 : i32} : (tensor<4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %2 = "tfl.tanh"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %3 = tfl.add(%1, %2) {fused_activation_function = "NONE"} : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %4 = "tfl.reshape"(%3, %shape) : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<8xf32>
  return %4 : tensor<8xf32>
}

!q = tensor<100x!quant.uniform<i8:f32, 0.05>>

// The GPU runs no quantized op, but is cheaper even in floats.
// OPS-LABEL: func @large(
// OPS: tfl.add{{.*}}tac.cost = 30.0000019 : f32, tac.device = "CPU", tac.inference_type = "QUANTIZED_INT8"
// RAISED-LABEL: func @large(
// RAISED-NEXT: call @func_3_CPU_QUANTIZED_INT8(%arg0, %arg1)
// PICKED-LABEL: func @large(
// PICKED-NEXT: call @func_3_GPU_FLOAT
// FILTERED-LABEL: func @large(
// FILTERED: tfl.add{{.*}}tac.device = "NNAPI"
// FILTERED: tfl.mul{{.*}}tac.skip_target_annotation
func.func @large(%x: !q, %y: !q) -> !q {
  %0 = tfl.add %x, %y {fused_activation_function = "NONE"} : !q
  %1 = tfl.mul %0, %y {fused_activation_function = "NONE"} : !q loc("late_mul")
  return %1 : !q
}

// The shape has become a constant of the subgraph.
// PICKED: func private @func_1_GPU_FLOAT
// PICKED-NEXT: dense<8> : tensor<1xi32>
// PICKED: func private @func_3_GPU_FLOAT{{.*}}tac.cost = 4.000000e+01
// PICKED: "tfl.dequantize"
// PICKED: tfl.add{{.*}}tensor<100xf32>
// PICKED-NOT: "tfl.quantize"
// PICKED: tfl.mul{{.*}}tensor<100xf32>
// PICKED-NEXT: "tfl.quantize"
