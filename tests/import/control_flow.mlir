// RUN: assay translate %s -serialize-debug-metadata -o %t.tflite
// RUN: assay translate %t.tflite -mlir-print-debuginfo -mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: func.func @main
// CHECK:       %[[A:.*]], %[[TOKEN:.*]] = tfl.control_node controls "tfl.neg"(%arg0)
// CHECK:       tfl.control_node(%[[TOKEN]]) controls "tfl.abs"(%arg0)
// CHECK:       "tfl.while"
// CHECK:       func.call @small(
// CHECK:       func.call @double(
// CHECK-LABEL: func.func private @double
// CHECK:       tfl.add {{.*}} loc(fused<"tflite.subgraph=2.op=0:ADD_fused_RELU">[fused<"tflite.importer_wrapper">["twice"("net.py":7:3)]])

func.func @main(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %a, %first = tfl.control_node controls "tfl.neg"(%x) : (tensor<f32>) -> tensor<f32>
  %b, %second = tfl.control_node(%first) controls "tfl.abs"(%x) : (tensor<f32>) -> tensor<f32>
  %0 = "tfl.while"(%b) ({
  ^bb0(%v: tensor<f32>):
    %c = func.call @small(%v) : (tensor<f32>) -> tensor<i1>
    "tfl.yield"(%c) : (tensor<i1>) -> ()
  }, {
  ^bb0(%v: tensor<f32>):
    %w = func.call @double(%v) : (tensor<f32>) -> tensor<f32>
    "tfl.yield"(%w) : (tensor<f32>) -> ()
  }) : (tensor<f32>) -> tensor<f32>
  return %a, %0 : tensor<f32>, tensor<f32>
}

func.func private @small(%x: tensor<f32>) -> tensor<i1> {
  %limit = arith.constant dense<10.0> : tensor<f32>
  %0 = tfl.less(%x, %limit) : (tensor<f32>, tensor<f32>) -> tensor<i1>
  return %0 : tensor<i1>
}

func.func private @double(%x: tensor<f32>) -> tensor<f32> {
  %0 = tfl.add %x, %x {fused_activation_function = "RELU"} : tensor<f32> loc("twice"("net.py":7:3))
  return %0 : tensor<f32>
}
