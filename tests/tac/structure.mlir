// RUN: assay opt %s -tfl-raise-target-subgraphs=skip-raise-cpu-ops | FileCheck %s
// RUN: assay opt %s -tfl-fold-constants-to-subgraph=fold-all-constants | FileCheck %s --check-prefix=FOLD

// A loop stays on the CPU, and what it holds goes to the GPU.
// CHECK-LABEL: func @loop(
// CHECK: "tfl.while"
// CHECK: tfl.less
// CHECK: call @func_0_GPU_FLOAT
func.func @loop(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tfl.while"(%x) ({
  ^bb0(%a: tensor<f32>):
    %zero = arith.constant dense<0.0> : tensor<f32>
    %1 = tfl.less(%a, %zero) {tac.device = "CPU", tac.inference_type = "FLOAT"} : (tensor<f32>, tensor<f32>) -> tensor<i1>
    "tfl.yield"(%1) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<f32>):
    %1 = "tfl.abs"(%a) {tac.device = "GPU", tac.inference_type = "FLOAT"} : (tensor<f32>) -> tensor<f32>
    "tfl.yield"(%1) : (tensor<f32>) -> ()
  }) {tac.device = "CPU", tac.inference_type = "FLOAT"} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @two_calls() -> tensor<f32> {
  %two = arith.constant dense<2.0> : tensor<f32>
  %three = arith.constant dense<3.0> : tensor<f32>
  %0 = call @difference(%two, %two) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %1 = call @difference(%three, %two) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// Only the second argument is the same in both calls.
// FOLD-LABEL: func private @difference(
// FOLD-NEXT: %[[TWO:.*]] = arith.constant dense<2.0
// FOLD-NEXT: tfl.sub %arg0, %[[TWO]]
func.func private @difference(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %0 = tfl.sub %a, %b {fused_activation_function = "NONE"} : tensor<f32>
  return %0 : tensor<f32>
}
