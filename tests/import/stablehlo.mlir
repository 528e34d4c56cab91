// RUN: assay translate %s -o %t.tflite
// RUN: assay translate %t.tflite | FileCheck %s
// RUN: assay translate %t.tflite -disable-vhlo-to-stablehlo | FileCheck %s --check-prefix=VHLO

// Either spelling exports to the same model.
// RUN: assay translate %t.tflite -disable-vhlo-to-stablehlo | assay translate | assay golden - %t.tflite --ignore name

// CHECK:      stablehlo.composite "acme.scale" %arg0
// CHECK-SAME: composite_attributes = {by = dense<[5.000000e-01, 1.250000e+00]> : tensor<2xf32>, exact = true, modes = ["a", 2]}
// CHECK-SAME: decomposition = @scale, version = 3 : i32
// CHECK:      "stablehlo.reduce_window"
// CHECK-SAME: window_dimensions = array<i64: 2>, window_strides = array<i64: 1>
// CHECK:      stablehlo.maximum
// CHECK-NEXT: stablehlo.return
// CHECK:      "stablehlo.gather"
// CHECK-SAME: #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>
// CHECK-NOT:  STABLEHLO_REDUCE_WINDOW

// VHLO:      "vhlo.composite_v1"
// VHLO-SAME: #vhlo.string_v1<"exact"> = #vhlo.bool_v1<true>
// VHLO-SAME: decomposition = #vhlo.string_v1<"scale">

func.func @main(%x: tensor<4xf32>) -> tensor<2xf32> {
  %0 = stablehlo.composite "acme.scale" %x {
    composite_attributes = {by = dense<[0.5, 1.25]> : tensor<2xf32>, exact = true, modes = ["a", 2]}, decomposition = @scale, version = 3 : i32
  } : (tensor<4xf32>) -> tensor<4xf32>
  %low = stablehlo.constant dense<-1.0> : tensor<f32>
  %1 = "stablehlo.reduce_window"(%0, %low) <{window_dimensions = array<i64: 2>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %max = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %max : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> tensor<3xf32>
  %at = stablehlo.constant dense<[[2], [0]]> : tensor<2x1xi32>
  %2 = "stablehlo.gather"(%1, %at) <{
    dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>
  }> : (tensor<3xf32>, tensor<2x1xi32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}

func.func private @scale(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<4xf32>
  return %0 : tensor<4xf32>
}
