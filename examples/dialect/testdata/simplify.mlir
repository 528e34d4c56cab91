// RUN: toy-opt %s -toy-simplify -split-input-file -verify-diagnostics | FileCheck %s

// CHECK-LABEL: @merged
// CHECK-NEXT: %[[Y:.*]] = toy.scale %arg0 by 6.000000e+00 : tensor<4xf32>
// CHECK-NEXT: return %[[Y]]
func.func @merged(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = toy.scale %x by 2.0 : tensor<4xf32>
  %1 = toy.scale %0 by 3.0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @cancelled
// CHECK-NEXT: return %arg0
func.func @cancelled(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = toy.scale %x by 2.0 : tensor<4xf32>
  %1 = toy.scale %0 by 0.5 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

func.func @integers(%x: tensor<4xi32>) {
  // expected-error @+1 {{operand #0 must be tensor of 32-bit floats}}
  %0 = toy.scale %x by 2.0 : tensor<4xi32>
  return
}
