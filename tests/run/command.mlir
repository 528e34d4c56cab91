// Results written by one run are the inputs of the next: an archive in order, or one array a file.
// RUN: assay run %s --function pair --output %t.npz
// RUN: assay run %s --function pick --inputs %t.npz --trace --repeat 3 | FileCheck %s --check-prefix TRACE
// TRACE: command.mlir:{{[0-9]+}}:8: 'tfl.gather' op: float32[1] = [30]
// TRACE-NEXT: out0: float32[1] = [30]
// TRACE-NEXT: median {{[0-9.]+}} ms, min {{[0-9.]+}} ms

// RUN: assay run %s --function pick --inputs %t.npz -o %t.value.npy
// RUN: assay run %s --function one -o %t.index.npy
// RUN: not assay run %s --function pick --inputs %t.value.npy --inputs %t.index.npy 2>&1 | FileCheck %s --check-prefix RANGE
// RANGE: command.mlir:{{[0-9]+}}:8: error: 'tfl.gather' op: index 1 is out of range for size 1
// RANGE-NEXT: "tfl.gather"

// RUN: not assay run %s --function pick --inputs %t.index.npy --inputs %t.value.npy 2>&1 | FileCheck %s --check-prefix TYPE
// TYPE: argument 0 of @pick has type tensor<?xf32>, but got int32[1]
// RUN: not assay run %s --function pick --inputs %t.index.npy 2>&1 | FileCheck %s --check-prefix FEW
// FEW: @pick takes 2 arguments, but there are 1 arrays
// RUN: not assay run %s --function pick --inputs %s 2>&1 | FileCheck %s --check-prefix TEXT
// TEXT: command.mlir: not a .npy array or a .npz archive
// RUN: not assay run %s --function pair -o %t.npy 2>&1 | FileCheck %s --check-prefix NPY
// NPY: @pair has 2 results, but a .npy file holds one
// RUN: not assay run %s 2>&1 | FileCheck %s --check-prefix WHICH
// WHICH: choose one with --function: pair, one, pick, large
// RUN: not assay run %s --function picks 2>&1 | FileCheck %s --check-prefix NEAR
// NEAR: did you mean "pick"?

// RUN: assay run %s --function large --seed 5 > %t.first
// RUN: assay run %s --function large --seed 5 --threads 1 | diff - %t.first
// RUN: assay run %s --function large --seed 6 | not diff - %t.first
// RUN: FileCheck %s --check-prefix SUMMARY < %t.first
// SUMMARY: out0: float32[1000, 1000] = {{.*}}...]] min {{.*}}, mean 0.79{{.*}}, max
// RUN: not assay run %s --function large --max-memory 1 2>&1 | FileCheck %s --check-prefix MEMORY
// MEMORY: a float32 tensor of shape [1000 1000] is past the memory limit of 1048576 bytes (see --max-memory)

func.func @pair() -> (tensor<3xf32>, tensor<1xi32>) {
  %values = arith.constant dense<[10.0, 20.0, 30.0]> : tensor<3xf32>
  %index = arith.constant dense<2> : tensor<1xi32>
  return %values, %index : tensor<3xf32>, tensor<1xi32>
}

func.func @one() -> tensor<1xi32> {
  %index = arith.constant dense<1> : tensor<1xi32>
  return %index : tensor<1xi32>
}

func.func @pick(%values: tensor<?xf32>, %index: tensor<1xi32>) -> tensor<1xf32> {
  %y = "tfl.gather"(%values, %index) {axis = 0 : i32} : (tensor<?xf32>, tensor<1xi32>) -> tensor<1xf32>
  return %y : tensor<1xf32>
}

func.func @large(%x: tensor<1000x1000xf32>) -> tensor<1000x1000xf32> {
  %y = "tfl.abs"(%x) : (tensor<1000x1000xf32>) -> tensor<1000x1000xf32>
  return %y : tensor<1000x1000xf32>
}
