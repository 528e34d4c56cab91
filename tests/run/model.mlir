// In a model, an op's place is its number and the name of its result.
// RUN: assay translate %s -o %t.tflite
// RUN: not assay run %t.tflite --trace 2>&1 | FileCheck %s
// CHECK: subgraph=0.op=0: 'tfl.neg' op "negated": int32[1] = [-5]
// CHECK: error: tflite.subgraph=0.op=1: 'tfl.gather' op "picked": index -5 is out of range for size 1
func.func @main() -> tensor<1xi32> {
  %five = arith.constant dense<5> : tensor<1xi32>
  %0 = "tfl.neg"(%five) : (tensor<1xi32>) -> tensor<1xi32> loc("negated")
  %1 = "tfl.gather"(%five, %0) {axis = 0 : i32} : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32> loc("picked")
  return %1 : tensor<1xi32>
}
