// RUN: assay opt %s | FileCheck %s --match-full-lines
// RUN: assay opt %s -mlir-print-op-generic | assay opt | FileCheck %s --match-full-lines
//
// Each custom form prints as it is written, and survives the generic form.

func.func @forms(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<f32>, %arg3: tensor<i32>, %arg4: tensor<1x4x2xf32>, %arg5: tensor<2x2x3xf32>, %arg6: tensor<2xui64>) {
  // CHECK: %c = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  %c = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  // CHECK: %0 = stablehlo.dot %arg0, %arg1, precision = [DEFAULT, HIGH] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %0 = stablehlo.dot %arg0, %arg1, precision = [DEFAULT, HIGH] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  // CHECK: %1 = stablehlo.dot_general %arg0, %arg0, batching_dims = [0] x [0], contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
  %1 = stablehlo.dot_general %arg0, %arg0, batching_dims = [0] x [0], contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
  // CHECK: %2 = stablehlo.slice %arg0 [0:2, 0:3:2] : (tensor<2x3xf32>) -> tensor<2x2xf32>
  %2 = stablehlo.slice %arg0 [0:2, 0:3:2] : (tensor<2x3xf32>) -> tensor<2x2xf32>
  // CHECK: %3 = stablehlo.pad %arg0, %arg2, low = [0, -1], high = [1, 0], interior = [0, 1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3x4xf32>
  %3 = stablehlo.pad %arg0, %arg2, low = [0, -1], high = [1, 0], interior = [0, 1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3x4xf32>
  // CHECK: %4 = stablehlo.dynamic_slice %arg0, %arg3, %arg3, sizes = [1, 2] : (tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
  %4 = stablehlo.dynamic_slice %arg0, %arg3, %arg3, sizes = [1, 2] : (tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
  // CHECK: %5 = stablehlo.concatenate %arg0, %arg0, dim = 1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>
  %5 = stablehlo.concatenate %arg0, %arg0, dim = 1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>
  // CHECK: %6 = stablehlo.dynamic_broadcast_in_dim %arg2, %c, dims = [] : (tensor<f32>, tensor<2xi64>) -> tensor<?x?xf32>
  %6 = stablehlo.dynamic_broadcast_in_dim %arg2, %c, dims = [] : (tensor<f32>, tensor<2xi64>) -> tensor<?x?xf32>
  // CHECK: %7 = stablehlo.dynamic_iota %c, dim = 0 : (tensor<2xi64>) -> tensor<?x?xi32>
  %7 = stablehlo.dynamic_iota %c, dim = 0 : (tensor<2xi64>) -> tensor<?x?xi32>
  // CHECK: %8 = stablehlo.convolution(%arg4, %arg5) dim_numbers = [b, 0, f]x[0, i, o]->[f, b, 0], window = {stride = [2], pad = {{\[\[}}1, 0]], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<2x2x3xf32>) -> tensor<3x1x2xf32>
  %8 = stablehlo.convolution(%arg4, %arg5) dim_numbers = [b, 0, f]x[0, i, o]->[f, b, 0], window = {stride = [2], pad = [[1, 0]], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<2x2x3xf32>) -> tensor<3x1x2xf32>
  // CHECK: %9 = mhlo.convolution(%arg4, %arg5) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {reverse = [1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<2x2x3xf32>) -> tensor<1x3x3xf32>
  %9 = mhlo.convolution(%arg4, %arg5) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {reverse = [1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<2x2x3xf32>) -> tensor<1x3x3xf32>
  // CHECK: %10 = stablehlo.reduce(%arg0 init: %arg2) applies stablehlo.maximum across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
  %10 = stablehlo.reduce(%arg0 init: %arg2) applies stablehlo.maximum across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
  // CHECK: %11 = stablehlo.compare  LT, %arg0, %arg0,  TOTALORDER : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %11 = stablehlo.compare  LT, %arg0, %arg0,  TOTALORDER : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  // CHECK: %12 = stablehlo.select %11, %arg0, %6 : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<?x?xf32>) -> tensor<2x3xf32>
  %12 = stablehlo.select %11, %arg0, %6 : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<?x?xf32>) -> tensor<2x3xf32>
  // CHECK: %13 = stablehlo.complex %arg0, %arg0 : tensor<2x3xcomplex<f32>>
  %13 = stablehlo.complex %arg0, %arg0 : tensor<2x3xcomplex<f32>>
  // CHECK: %14 = stablehlo.fft %13, type =  IFFT, length = [3] : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xcomplex<f32>>
  %14 = stablehlo.fft %13, type =  IFFT, length = [3] : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xcomplex<f32>>
  // CHECK: %15 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<2x3xf32>
  %15 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<2x3xf32>
  // CHECK: %16 = stablehlo.tuple %arg0, %arg2 : tuple<tensor<2x3xf32>, tensor<f32>>
  %16 = stablehlo.tuple %arg0, %arg2 : tuple<tensor<2x3xf32>, tensor<f32>>
  // CHECK: %17 = stablehlo.get_tuple_element %16[1] : (tuple<tensor<2x3xf32>, tensor<f32>>) -> tensor<f32>
  %17 = stablehlo.get_tuple_element %16[1] : (tuple<tensor<2x3xf32>, tensor<f32>>) -> tensor<f32>
  // CHECK: %18:2 = stablehlo.optimization_barrier %arg0, %arg2 : tensor<2x3xf32>, tensor<f32>
  %18:2 = stablehlo.optimization_barrier %arg0, %arg2 : tensor<2x3xf32>, tensor<f32>
  // CHECK: %19 = stablehlo.custom_call @kernel(%arg0) {has_side_effect = true} : (tensor<2x3xf32>) -> tensor<f32>
  %19 = stablehlo.custom_call @kernel(%arg0) {has_side_effect = true} : (tensor<2x3xf32>) -> tensor<f32>
  // CHECK: %20 = stablehlo.composite "my.negate" %arg2 {composite_attributes = {n = 1 : i64}, decomposition = @negate, version = 2 : i32} : (tensor<f32>) -> tensor<f32>
  %20 = stablehlo.composite "my.negate" %arg2 {composite_attributes = {n = 1 : i64}, decomposition = @negate, version = 2 : i32} : (tensor<f32>) -> tensor<f32>
  // CHECK: %21 = stablehlo.rng %arg2, %arg2, %c, distribution =  NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<2x3xf32>
  %21 = stablehlo.rng %arg2, %arg2, %c, distribution =  NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<2x3xf32>
  // CHECK: %output_state, %output = stablehlo.rng_bit_generator %arg6, algorithm =  PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>)
  %output_state, %output = stablehlo.rng_bit_generator %arg6, algorithm =  PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>)
  // CHECK: %22 = stablehlo.create_token : !stablehlo.token
  %22 = stablehlo.create_token : !stablehlo.token
  // CHECK: %23 = stablehlo.after_all %22, %22 : !stablehlo.token
  %23 = stablehlo.after_all %22, %22 : !stablehlo.token
  // CHECK: %24 = stablehlo.einsum %arg0, %arg1, config = "ij,jk->ik" : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %24 = stablehlo.einsum %arg0, %arg1, config = "ij,jk->ik" : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  // CHECK: %25 = stablehlo.cholesky %2, lower = true : tensor<2x2xf32>
  %25 = stablehlo.cholesky %2, lower = true : tensor<2x2xf32>
  // CHECK: %26 = stablehlo.get_dimension_size %6, dim = 1 : (tensor<?x?xf32>) -> tensor<i32>
  %26 = stablehlo.get_dimension_size %6, dim = 1 : (tensor<?x?xf32>) -> tensor<i32>
  // CHECK: %27 = stablehlo.broadcast %arg2, sizes = [4] : (tensor<f32>) -> tensor<4xf32>
  %27 = stablehlo.broadcast %arg2, sizes = [4] : (tensor<f32>) -> tensor<4xf32>
  // CHECK: %values, %indices = mhlo.topk(%arg0, k = 2, largest = false) : tensor<2x3xf32> -> (tensor<2x2xf32>, tensor<2x2xi32>)
  %values, %indices = mhlo.topk(%arg0, k = 2, largest = false) : tensor<2x3xf32> -> (tensor<2x2xf32>, tensor<2x2xi32>)
  // CHECK: %28 = chlo.zeta %arg2, %arg2 : tensor<f32>, tensor<f32> -> tensor<f32>
  %28 = chlo.zeta %arg2, %arg2 : tensor<f32>, tensor<f32> -> tensor<f32>
  // CHECK: %29 = chlo.broadcast_add %arg0, %1 {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  %29 = chlo.broadcast_add %arg0, %1 {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  // CHECK: %30 = chlo.constant dense<1> : tensor<i8>
  %30 = chlo.constant dense<1> : tensor<i8>
  return
}

func.func private @negate(%arg0: tensor<f32>) -> tensor<f32> {
  // CHECK: %0 = stablehlo.negate %arg0 : tensor<f32>
  %0 = stablehlo.negate %arg0 : tensor<f32>
  return %0 : tensor<f32>
}
