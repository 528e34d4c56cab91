// RUN: assay opt %s -tfl-legalize-tf | FileCheck %s

// Without range_given, the op measures its input and ignores the range.
// CHECK-LABEL: func @measured_range(
// CHECK: "tf.QuantizeAndDequantizeV4"
// CHECK: return
func.func @measured_range(%arg0: tensor<8xf32>) -> tensor<8xf32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<4.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.QuantizeAndDequantizeV4"(%arg0, %cst, %cst_0) : (tensor<8xf32>, tensor<f32>, tensor<f32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @range_not_constant(
// CHECK: "tf.FakeQuantWithMinMaxVars"
// CHECK: return
func.func @range_not_constant(%arg0: tensor<8xf32>, %arg1: tensor<f32>) -> tensor<8xf32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.FakeQuantWithMinMaxVars"(%arg0, %cst, %arg1) : (tensor<8xf32>, tensor<f32>, tensor<f32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @no_kernel_for_the_type(
// CHECK: "tf.Exp"
// CHECK: return
func.func @no_kernel_for_the_type(%arg0: tensor<3xf64>) -> tensor<3xf64> {
  %0 = "tf.Exp"(%arg0) : (tensor<3xf64>) -> tensor<3xf64>
  return %0 : tensor<3xf64>
}

// Nothing of a lowering is left behind if its last op has no kernel.
// CHECK-LABEL: func @lowering_that_fails(
// CHECK: "tf.Selu"
// CHECK: return
func.func @lowering_that_fails(%arg0: tensor<3xf64>) -> tensor<3xf64> {
  %0 = "tf.Selu"(%arg0) : (tensor<3xf64>) -> tensor<3xf64>
  return %0 : tensor<3xf64>
}

// CHECK-LABEL: func @truncating_cast(
// CHECK: "tf.Cast"{{.*}}Truncate = true
// CHECK: return
func.func @truncating_cast(%arg0: tensor<3xf32>) -> tensor<3xf16> {
  %0 = "tf.Cast"(%arg0) <{Truncate = true}> : (tensor<3xf32>) -> tensor<3xf16>
  return %0 : tensor<3xf16>
}

// CHECK-LABEL: func @shapes_may_not_broadcast(
// CHECK: "tf.Equal"
// CHECK: return
func.func @shapes_may_not_broadcast(%arg0: tensor<?xi32>, %arg1: tensor<?xi32>) -> tensor<*xi1> {
  %0 = "tf.Equal"(%arg0, %arg1) <{incompatible_shape_error = false}> : (tensor<?xi32>, tensor<?xi32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: func @bias_of_channels_first(
// CHECK: "tf.BiasAdd"{{.*}}data_format = "NCHW"
// CHECK: return
func.func @bias_of_channels_first(%arg0: tensor<1x2x2x2xf32>, %arg1: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tf.BiasAdd"(%arg0, %arg1) <{data_format = "NCHW"}> : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @depth_of_channels_first(
// CHECK: "tf.DepthToSpace"{{.*}}block_size = 2 : i64{{.*}}data_format = "NCHW"
// CHECK: return
func.func @depth_of_channels_first(%arg0: tensor<1x4x2x2xf32>) -> tensor<1x1x4x4xf32> {
  %0 = "tf.DepthToSpace"(%arg0) <{block_size = 2 : i64, data_format = "NCHW"}> : (tensor<1x4x2x2xf32>) -> tensor<1x1x4x4xf32>
  return %0 : tensor<1x1x4x4xf32>
}

// CHECK-LABEL: func @axis_not_constant(
// CHECK: "tf.ConcatV2"
// CHECK: return
func.func @axis_not_constant(%arg0: tensor<2x2xf32>, %arg1: tensor<i32>) -> tensor<?x?xf32> {
  %0 = "tf.ConcatV2"(%arg0, %arg0, %arg1) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<i32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func @other_diagonal(
// CHECK: "tf.MatrixDiagV3"
// CHECK: return
func.func @other_diagonal(%arg0: tensor<3xf32>) -> tensor<4x4xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %cst_2 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.MatrixDiagV3"(%arg0, %cst, %cst_0, %cst_1, %cst_2) : (tensor<3xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}

// CHECK-LABEL: func @diagonal_among_ones(
// CHECK: "tf.MatrixDiagV3"
// CHECK: return
func.func @diagonal_among_ones(%arg0: tensor<3xf32>) -> tensor<3x3xf32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %cst_2 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.MatrixDiagV3"(%arg0, %cst, %cst_0, %cst_1, %cst_2) : (tensor<3xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

// CHECK-LABEL: func @diagonal_of_oblong(
// CHECK: "tf.MatrixDiagV3"
// CHECK: return
func.func @diagonal_of_oblong(%arg0: tensor<3xf32>) -> tensor<3x5xf32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<5> : tensor<i32>}> : () -> tensor<i32>
  %cst_2 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.MatrixDiagV3"(%arg0, %cst, %cst_0, %cst_1, %cst_2) : (tensor<3xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<3x5xf32>
  return %0 : tensor<3x5xf32>
}

// CHECK-LABEL: func @dilated_transpose_conv(
// CHECK: "tf.Conv2DBackpropInput"{{.*}}dilations = [1, 2, 2, 1]{{.*}}padding = "VALID"{{.*}}strides = [1, 1, 1, 1]
// CHECK: return
func.func @dilated_transpose_conv(%arg0: tensor<1x3x3x2xf32>, %arg1: tensor<2x2x1x2xf32>) -> tensor<1x5x5x1xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 5, 5, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%cst, %arg1, %arg0) <{dilations = [1, 2, 2, 1], padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4xi32>, tensor<2x2x1x2xf32>, tensor<1x3x3x2xf32>) -> tensor<1x5x5x1xf32>
  return %0 : tensor<1x5x5x1xf32>
}

// CHECK-LABEL: func @explicitly_padded_pool(
// CHECK: "tf.MaxPool"{{.*}}explicit_paddings = [0, 0, 1, 0, 1, 0, 0, 0]{{.*}}ksize = [1, 2, 2, 1]{{.*}}padding = "EXPLICIT"{{.*}}strides = [1, 1, 1, 1]
// CHECK: return
func.func @explicitly_padded_pool(%arg0: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32> {
  %0 = "tf.MaxPool"(%arg0) <{explicit_paddings = [0, 0, 1, 0, 1, 0, 0, 0], ksize = [1, 2, 2, 1], padding = "EXPLICIT", strides = [1, 1, 1, 1]}> : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  return %0 : tensor<1x4x4x1xf32>
}

// Two updates of one place must not be added up.
// CHECK-LABEL: func @update_of_unknown_places(
// CHECK: "tf.TensorScatterUpdate"
// CHECK: return
func.func @update_of_unknown_places(%arg0: tensor<4xf32>, %arg1: tensor<2x1xi32>, %arg2: tensor<2xf32>) -> tensor<4xf32> {
  %0 = "tf.TensorScatterUpdate"(%arg0, %arg1, %arg2) : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @least_k(
// CHECK: "tf.ApproxTopK"{{.*}}k = 2 : i64
// CHECK: return
func.func @least_k(%arg0: tensor<2x5xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>) {
  %values, %indices = "tf.ApproxTopK"(%arg0) <{is_max_k = false, k = 2 : i64}> : (tensor<2x5xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>)
  return %values, %indices : tensor<2x2xf32>, tensor<2x2xi32>
}

// CHECK-LABEL: func @diagonal_einsum(
// CHECK: "tf.Einsum"{{.*}}equation = "ii->i"
// CHECK: return
func.func @diagonal_einsum(%arg0: tensor<3x3xf32>) -> tensor<3xf32> {
  %0 = "tf.Einsum"(%arg0) <{equation = "ii->i"}> : (tensor<3x3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
