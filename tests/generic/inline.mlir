// RUN: assay opt %s -inline | FileCheck %s --check-prefixes=CHECK,FOLDED --implicit-check-not=@magnitude
// RUN: assay opt %s -inline=default-pipeline= | FileCheck %s --check-prefixes=CHECK,AS-IS

func.func private @magnitude(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @distance(
// CHECK-NEXT: %[[GAP:.*]] = tfl.sub %arg0, %arg1
// CHECK-NEXT: "tfl.abs"(%[[GAP]])
func.func @distance(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tfl.sub %a, %b {fused_activation_function = "NONE"} : tensor<2xf32>
  %1 = call @magnitude(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func @of_constants(
// FOLDED-NEXT: dense<3.000000e+00>
// AS-IS: tfl.abs
// CHECK-NEXT: return
func.func @of_constants() -> tensor<2xf32> {
  %a = arith.constant dense<1.0> : tensor<2xf32>
  %b = arith.constant dense<4.0> : tensor<2xf32>
  %0 = call @distance(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @ping(
// CHECK-NEXT: call @ping
func.func @ping() {
  call @pong() : () -> ()
  return
}

func.func private @pong() {
  call @ping() : () -> ()
  return
}
