// RUN: assay opt %s -tfl-prepare-tf | FileCheck %s

// CHECK-LABEL: func @identities(
// CHECK: return %arg0
func.func @identities(%arg0: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Identity"(%arg0) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.StopGradient"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  %2 = "tf.Snapshot"(%1) : (tensor<3xf32>) -> tensor<3xf32>
  %3 = "tf.CheckNumerics"(%2) <{message = ""}> : (tensor<3xf32>) -> tensor<3xf32>
  return %3 : tensor<3xf32>
}

// CHECK-LABEL: func @conv(
// CHECK: "tfl.conv_2d"{{.*}}dilation_w_factor = 2 : i32{{.*}}padding = "SAME"{{.*}}stride_h = 2 : i32{{.*}}stride_w = 1 : i32
// CHECK: return
func.func @conv(%arg0: tensor<1x5x6x2xf32>) -> tensor<1x3x6x3xf32> {
  %cst = "tf.Const"() <{value = dense<[[[[7.500000e-01, 2.000000e+00, 1.000000e+00], [1.750000e+00, -1.750000e+00, -1.750000e+00]], [[1.250000e+00, 0.000000e+00, 1.750000e+00], [2.000000e+00, -1.750000e+00, -2.500000e-01]]], [[[7.500000e-01, 7.500000e-01, -1.500000e+00], [1.250000e+00, -5.000000e-01, -1.000000e+00]], [[-2.500000e-01, 2.000000e+00, -7.500000e-01], [2.500000e-01, -1.750000e+00, -5.000000e-01]]]]> : tensor<2x2x2x3xf32>}> : () -> tensor<2x2x2x3xf32>
  %0 = "tf.Conv2D"(%arg0, %cst) <{dilations = [1, 1, 2, 1], padding = "SAME", strides = [1, 2, 1, 1]}> : (tensor<1x5x6x2xf32>, tensor<2x2x2x3xf32>) -> tensor<1x3x6x3xf32>
  return %0 : tensor<1x3x6x3xf32>
}

// CHECK-LABEL: func @grouped_conv(
// CHECK: "tf.Transpose"
// CHECK: "tfl.conv_2d"{{.*}}padding = "VALID"{{.*}}stride_h = 1 : i32{{.*}}stride_w = 1 : i32
// CHECK: return
func.func @grouped_conv(%arg0: tensor<1x3x3x4xf32>, %arg1: tensor<2x2x2x6xf32>) -> tensor<1x2x2x6xf32> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x3x3x4xf32>, tensor<2x2x2x6xf32>) -> tensor<1x2x2x6xf32>
  return %0 : tensor<1x2x2x6xf32>
}

// CHECK-LABEL: func @padded_depthwise_conv(
// CHECK: "tf.Pad"
// CHECK: "tf.Reshape"
// CHECK: "tfl.depthwise_conv_2d"{{.*}}depth_multiplier = 2 : i32{{.*}}padding = "VALID"{{.*}}stride_h = 1 : i32{{.*}}stride_w = 1 : i32
// CHECK: return
func.func @padded_depthwise_conv(%arg0: tensor<1x3x3x2xf32>, %arg1: tensor<2x2x2x2xf32>) -> tensor<1x3x4x4xf32> {
  %0 = "tf.DepthwiseConv2dNative"(%arg0, %arg1) <{explicit_paddings = [0, 0, 1, 0, 0, 2, 0, 0], padding = "EXPLICIT", strides = [1, 1, 1, 1]}> : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>) -> tensor<1x3x4x4xf32>
  return %0 : tensor<1x3x4x4xf32>
}

// CHECK-LABEL: func @conv_of_channels_first(
// CHECK: "tf.Conv2D"{{.*}}data_format = "NCHW"{{.*}}padding = "VALID"{{.*}}strides = [1, 1, 1, 1]
// CHECK: return
func.func @conv_of_channels_first(%arg0: tensor<1x2x3x3xf32>, %arg1: tensor<2x2x2x1xf32>) -> tensor<1x1x2x2xf32> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{data_format = "NCHW", padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x2x3x3xf32>, tensor<2x2x2x1xf32>) -> tensor<1x1x2x2xf32>
  return %0 : tensor<1x1x2x2xf32>
}

// CHECK-LABEL: func @conv_of_halves(
// CHECK: "tf.Conv2D"{{.*}}padding = "VALID"{{.*}}strides = [1, 1, 1, 1]
// CHECK: return
func.func @conv_of_halves(%arg0: tensor<1x3x3x2xf16>, %arg1: tensor<2x2x2x1xf16>) -> tensor<1x2x2x1xf16> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x3x3x2xf16>, tensor<2x2x2x1xf16>) -> tensor<1x2x2x1xf16>
  return %0 : tensor<1x2x2x1xf16>
}

// CHECK-LABEL: func @xla_conv(
// CHECK: "tf.Transpose"
// CHECK: "tfl.conv_2d"{{.*}}padding = "SAME"{{.*}}stride_h = 1 : i32{{.*}}stride_w = 1 : i32
// CHECK: return
func.func @xla_conv(%arg0: tensor<1x4x4x2xf32>, %arg1: tensor<3x3x2x1xf32>) -> tensor<1x4x4x1xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_2 = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_3 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.XlaConvV2"(%arg0, %arg1, %cst, %cst_0, %cst_1, %cst_2, %cst_3) <{dimension_numbers = "\18\02 \032\02\00\01@\03P\03Z\02\01\02b\02\01\02", precision_config = ""}> : (tensor<1x4x4x2xf32>, tensor<3x3x2x1xf32>, tensor<2xi32>, tensor<2x2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<i32>) -> tensor<1x4x4x1xf32>
  return %0 : tensor<1x4x4x1xf32>
}

// CHECK-LABEL: func @xla_gather(
// CHECK: "tf.StridedSlice"{{.*}}begin_mask = 0 : i64{{.*}}ellipsis_mask = 0 : i64{{.*}}end_mask = 0 : i64{{.*}}new_axis_mask = 0 : i64{{.*}}shrink_axis_mask = 0 : i64
// CHECK: return
func.func @xla_gather(%arg0: tensor<4x5xf32>) -> tensor<4x2xf32> {
  %cst = "tf.Const"() <{value = dense<9> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_0 = "tf.Const"() <{value = dense<[4, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.XlaGather"(%arg0, %cst, %cst_0) <{dimension_numbers = "\0A\02\00\01\1A\01\01", indices_are_sorted = false}> : (tensor<4x5xf32>, tensor<1xi32>, tensor<2xi32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// CHECK-LABEL: func @batch_norm(
// CHECK: "tf.Mul"
// CHECK: "tf.Add"
// CHECK: return
func.func @batch_norm(%arg0: tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32> {
  %cst = "tf.Const"() <{value = dense<[2.000000e+00, -1.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cst_0 = "tf.Const"() <{value = dense<[5.000000e-01, 1.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cst_1 = "tf.Const"() <{value = dense<[1.000000e+00, -3.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cst_2 = "tf.Const"() <{value = dense<[4.000000e+00, 2.500000e-01]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2, %reserve_space_3 = "tf.FusedBatchNormV3"(%arg0, %cst, %cst_0, %cst_1, %cst_2) <{is_training = false}> : (tensor<2x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<*xf32>)
  return %y : tensor<2x2x2x2xf32>
}

// CHECK-LABEL: func @batch_norm_in_training(
// CHECK: "tf.Mean"
// CHECK: "tf.SquaredDifference"
// CHECK: "tf.Mean"
// CHECK: "tf.Add"
// CHECK: "tf.Rsqrt"
// CHECK: "tf.Mul"
// CHECK: "tf.Mul"
// CHECK: "tf.Mul"
// CHECK: "tf.Sub"
// CHECK: "tf.Add"
// CHECK: return
func.func @batch_norm_in_training(%arg0: tensor<2x2x2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<3xf32>) -> tensor<2x2x2x3xf32> {
  %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2, %reserve_space_3 = "tf.FusedBatchNormV3"(%arg0, %arg1, %arg2, %arg1, %arg1) : (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<*xf32>)
  return %y : tensor<2x2x2x3xf32>
}

// CHECK-LABEL: func @batch_norm_whose_mean_is_used(
// CHECK: "tf.FusedBatchNormV3"
// CHECK: return
func.func @batch_norm_whose_mean_is_used(%arg0: tensor<2x2x2x3xf32>, %arg1: tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>) {
  %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2, %reserve_space_3 = "tf.FusedBatchNormV3"(%arg0, %arg1, %arg1, %arg1, %arg1) : (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<*xf32>)
  return %y, %batch_mean : tensor<2x2x2x3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func @batch_norm_of_channels_first(
// CHECK: "tf.FusedBatchNormV3"{{.*}}data_format = "NCHW"
// CHECK: return
func.func @batch_norm_of_channels_first(%arg0: tensor<2x2x2x2xf32>, %arg1: tensor<2xf32>) -> tensor<2x2x2x2xf32> {
  %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2, %reserve_space_3 = "tf.FusedBatchNormV3"(%arg0, %arg1, %arg1, %arg1, %arg1) <{data_format = "NCHW"}> : (tensor<2x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<*xf32>)
  return %y : tensor<2x2x2x2xf32>
}

// CHECK-LABEL: func @global_normalization(
// CHECK: "tf.Mul"
// CHECK: "tf.Mul"
// CHECK: "tf.Mul"
// CHECK: "tf.Sub"
// CHECK: "tf.Add"
// CHECK: return
func.func @global_normalization(%arg0: tensor<1x2x2x2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %cst = "tf.Const"() <{value = dense<[4.000000e+00, 2.500000e-01]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tf.BatchNormWithGlobalNormalization"(%arg0, %arg1, %cst, %arg1, %arg2) <{scale_after_normalization = true, variance_epsilon = 1.000000e-03 : f32}> : (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @slice_with_new_axis_and_ellipsis(
// CHECK: "tf.Reshape"
// CHECK: "tf.StridedSlice"{{.*}}begin_mask = 6 : i64{{.*}}ellipsis_mask = 0 : i64{{.*}}end_mask = 6 : i64{{.*}}new_axis_mask = 0 : i64{{.*}}shrink_axis_mask = 1 : i64
// CHECK: return
func.func @slice_with_new_axis_and_ellipsis(%arg0: tensor<3x4x5xf32>) -> tensor<4x1x2xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 0, 0, -1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %cst_0 = "tf.Const"() <{value = dense<[2, 0, 0, 0]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %cst_1 = "tf.Const"() <{value = dense<[1, 1, 1, -2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) <{ellipsis_mask = 2 : i64, new_axis_mask = 4 : i64, shrink_axis_mask = 1 : i64}> : (tensor<3x4x5xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<4x1x2xf32>
  return %0 : tensor<4x1x2xf32>
}

// An entry that adds an axis does not also drop one.
// CHECK-LABEL: func @slice_that_adds_and_shrinks(
// CHECK: "tf.Reshape"
// CHECK: "tf.StridedSlice"{{.*}}begin_mask = 5 : i64{{.*}}ellipsis_mask = 0 : i64{{.*}}end_mask = 5 : i64{{.*}}new_axis_mask = 0 : i64{{.*}}shrink_axis_mask = 0 : i64
// CHECK: return
func.func @slice_that_adds_and_shrinks(%arg0: tensor<3x4xf32>) -> tensor<1x2x4xf32> {
  %cst = "tf.Const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) <{new_axis_mask = 1 : i64, shrink_axis_mask = 1 : i64}> : (tensor<3x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x2x4xf32>
  return %0 : tensor<1x2x4xf32>
}

// CHECK-LABEL: func @slice_with_empty_ellipsis(
// CHECK: "tf.StridedSlice"{{.*}}begin_mask = 1 : i64{{.*}}ellipsis_mask = 0 : i64{{.*}}end_mask = 1 : i64{{.*}}new_axis_mask = 0 : i64{{.*}}shrink_axis_mask = 0 : i64
// CHECK: return
func.func @slice_with_empty_ellipsis(%arg0: tensor<?x4xf32>) -> tensor<?x2xf32> {
  %cst = "tf.Const"() <{value = dense<[0, 0, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %cst_0 = "tf.Const"() <{value = dense<[0, 0, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) <{begin_mask = 1 : i64, ellipsis_mask = 2 : i64, end_mask = 1 : i64}> : (tensor<?x4xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: func @slice_of_two_dynamic_sizes(
// CHECK: "tf.StridedSlice"{{.*}}new_axis_mask = 1 : i64
// CHECK: return
func.func @slice_of_two_dynamic_sizes(%arg0: tensor<?x?xf32>) -> tensor<1x?x?xf32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) <{new_axis_mask = 1 : i64}> : (tensor<?x?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1x?x?xf32>
  return %0 : tensor<1x?x?xf32>
}

// CHECK-LABEL: func @transposes(
// CHECK: "tf.Transpose"
// CHECK: return
func.func @transposes(%arg0: tensor<2x3x4xf32>) -> tensor<3x4x2xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 0, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tf.Transpose"(%arg0, %cst) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x2x4xf32>
  %cst_0 = "tf.Const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %1 = "tf.Transpose"(%0, %cst_0) : (tensor<3x2x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
  return %1 : tensor<3x4x2xf32>
}

// CHECK-LABEL: func @reshape_of_units(
// CHECK: "tf.Transpose"
// CHECK: return
func.func @reshape_of_units(%arg0: tensor<2x1x3xf32>) -> tensor<1x3x2xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 0, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tf.Transpose"(%arg0, %cst) : (tensor<2x1x3xf32>, tensor<3xi32>) -> tensor<3x2x1xf32>
  %cst_0 = "tf.Const"() <{value = dense<[1, 3, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %1 = "tf.Reshape"(%0, %cst_0) : (tensor<3x2x1xf32>, tensor<3xi32>) -> tensor<1x3x2xf32>
  return %1 : tensor<1x3x2xf32>
}

// CHECK-LABEL: func @reshape_that_reorders(
// CHECK: "tf.Transpose"
// CHECK: "tf.Reshape"
// CHECK: return
func.func @reshape_that_reorders(%arg0: tensor<2x1x3xf32>) -> tensor<1x2x3xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 0, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tf.Transpose"(%arg0, %cst) : (tensor<2x1x3xf32>, tensor<3xi32>) -> tensor<3x2x1xf32>
  %cst_0 = "tf.Const"() <{value = dense<[1, 2, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %1 = "tf.Reshape"(%0, %cst_0) : (tensor<3x2x1xf32>, tensor<3xi32>) -> tensor<1x2x3xf32>
  return %1 : tensor<1x2x3xf32>
}

// CHECK-LABEL: func @matmul(
// CHECK: "tf.Transpose"
// CHECK: "tf.MatMul"{{.*}}transpose_b = true
// CHECK: return
func.func @matmul(%arg0: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %cst = "tf.Const"() <{value = dense<[[-1.500000e+00, 0.000000e+00], [-2.500000e-01, -5.000000e-01], [-1.000000e+00, 1.000000e+00]]> : tensor<3x2xf32>}> : () -> tensor<3x2xf32>
  %0 = "tf.MatMul"(%arg0, %cst) <{transpose_a = true}> : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func @rfft(
// CHECK: "tf.ExpandDims"
// CHECK: "tf.RFFT2D"
// CHECK: "tf.Squeeze"{{.*}}squeeze_dims = [-2]
// CHECK: return
func.func @rfft(%arg0: tensor<2x8xf32>) -> tensor<2x5xcomplex<f32>> {
  %cst = "tf.Const"() <{value = dense<8> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.RFFT"(%arg0, %cst) : (tensor<2x8xf32>, tensor<1xi32>) -> tensor<2x5xcomplex<f32>>
  return %0 : tensor<2x5xcomplex<f32>>
}

// CHECK-LABEL: func @scatter_add(
// CHECK: "tf.GatherNd"
// CHECK: "tf.Add"
// CHECK: "tf.TensorScatterUpdate"
// CHECK: return
func.func @scatter_add(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>) -> tensor<4xf32> {
  %cst = "tf.Const"() <{value = dense<[[3], [1]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %0 = "tf.TensorScatterAdd"(%arg0, %cst, %arg1) : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @scatter_add_twice(
// CHECK: "tf.TensorScatterAdd"
// CHECK: return
func.func @scatter_add_twice(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>) -> tensor<4xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %0 = "tf.TensorScatterAdd"(%arg0, %cst, %arg1) : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @unsigned_add(
// CHECK: "tf.Cast"
// CHECK: "tf.Cast"
// CHECK: "tf.AddV2"
// CHECK: "tf.Cast"
// CHECK: return
func.func @unsigned_add(%arg0: tensor<3xui32>, %arg1: tensor<3xui32>) -> tensor<3xui32> {
  %0 = "tf.AddV2"(%arg0, %arg1) : (tensor<3xui32>, tensor<3xui32>) -> tensor<3xui32>
  return %0 : tensor<3xui32>
}

// CHECK-LABEL: func @shape_of_fill(
// CHECK: return %arg0
func.func @shape_of_fill(%arg0: tensor<2xi32>) -> tensor<2xi32> {
  %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.Fill"(%arg0, %cst) : (tensor<2xi32>, tensor<f32>) -> tensor<?x?xf32>
  %1 = "tf.Shape"(%0) : (tensor<?x?xf32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: func @fake_quant(
// CHECK: "tf.FakeQuantWithMinMaxVars"
// CHECK: "tfl.quantize"{{.*}}qtype = tensor<4x!quant.uniform<u8:f32, 0.015686274509803921:64>>
// CHECK: "tfl.dequantize"
// CHECK: return
func.func @fake_quant(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %cst = "tf.Const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.FakeQuantWithMinMaxVars"(%arg0, %cst, %cst_0) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @fake_quant_of_unknown_range(
// CHECK: "tf.Transpose"
// CHECK: "tf.FakeQuantWithMinMaxVars"
// CHECK: return
func.func @fake_quant_of_unknown_range(%arg0: tensor<2x3xf32>, %arg1: tensor<f32>) -> tensor<3x2xf32> {
  %cst = "tf.Const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.FakeQuantWithMinMaxVars"(%arg0, %cst, %arg1) : (tensor<2x3xf32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
  %cst_0 = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tf.Transpose"(%0, %cst_0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func @fake_quant_of_filter(
// CHECK: "tfl.quantize"{{.*}}qtype = tensor<2x2x2x2x!quant.uniform<u8:f32:0, {0.015686274509803921:128,0.015686274509803921:64}>>
// CHECK: "tfl.dequantize"
// CHECK: "tfl.conv_2d"{{.*}}padding = "VALID"{{.*}}stride_h = 1 : i32{{.*}}stride_w = 1 : i32
// CHECK: return
func.func @fake_quant_of_filter(%arg0: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %cst = "tf.Const"() <{value = dense<[[[[-1.000000e+00, -1.750000e+00], [1.000000e+00, 2.000000e+00]], [[-1.750000e+00, 1.750000e+00], [-2.000000e+00, 1.750000e+00]]], [[[-2.500000e-01, 0.000000e+00], [-5.000000e-01, -1.250000e+00]], [[1.000000e+00, -1.000000e+00], [-1.750000e+00, 1.000000e+00]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %cst_0 = "tf.Const"() <{value = dense<[-2.000000e+00, -1.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cst_1 = "tf.Const"() <{value = dense<[2.000000e+00, 3.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%cst, %cst_0, %cst_1) : (tensor<2x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2x2x2xf32>
  %1 = "tf.Conv2D"(%arg0, %0) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @fake_quant_of_depthwise_filter(
// CHECK: "tfl.quantize"{{.*}}qtype = tensor<1x2x2x4x!quant.uniform<u8:f32:3, {0.015686274509803921:128,0.015686274509803921:64,0.015686274509803921:128,0.015686274509803921:64}>>
// CHECK: "tfl.dequantize"
// CHECK: "tfl.depthwise_conv_2d"{{.*}}depth_multiplier = 2 : i32{{.*}}padding = "VALID"{{.*}}stride_h = 1 : i32{{.*}}stride_w = 1 : i32
// CHECK: return
func.func @fake_quant_of_depthwise_filter(%arg0: tensor<1x3x3x2xf32>) -> tensor<1x2x2x4xf32> {
  %cst = "tf.Const"() <{value = dense<[[[[-1.750000e+00, 5.000000e-01], [7.500000e-01, -1.500000e+00]], [[5.000000e-01, 1.500000e+00], [-1.750000e+00, 1.500000e+00]]], [[[7.500000e-01, 2.500000e-01], [-2.500000e-01, 1.000000e+00]], [[-2.000000e+00, 5.000000e-01], [-1.250000e+00, 1.250000e+00]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %cst_0 = "tf.Const"() <{value = dense<[-2.000000e+00, -1.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cst_1 = "tf.Const"() <{value = dense<[2.000000e+00, 3.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%cst, %cst_0, %cst_1) : (tensor<2x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2x2x2xf32>
  %1 = "tf.DepthwiseConv2dNative"(%arg0, %0) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>) -> tensor<1x2x2x4xf32>
  return %1 : tensor<1x2x2x4xf32>
}

// CHECK-LABEL: func @fake_quant_of_concatenation(
// CHECK: "tf.FakeQuantWithMinMaxVars"
// CHECK: "tfl.quantize"{{.*}}qtype = tensor<2x!quant.uniform<u8:f32, 0.015686274509803921:64>>
// CHECK: "tfl.dequantize"
// CHECK: "tf.FakeQuantWithMinMaxVars"
// CHECK: "tfl.quantize"{{.*}}qtype = tensor<3x!quant.uniform<u8:f32, 0.011764705882352941:170>>
// CHECK: "tfl.dequantize"
// CHECK: "tf.ConcatV2"
// CHECK: "tf.FakeQuantWithMinMaxVars"
// CHECK: "tfl.quantize"{{.*}}qtype = tensor<5x!quant.uniform<u8:f32, 0.019607843137254902:102>>
// CHECK: "tfl.dequantize"
// CHECK: return
func.func @fake_quant_of_concatenation(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>) -> tensor<5xf32> {
  %cst = "tf.Const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.FakeQuantWithMinMaxVars"(%arg0, %cst, %cst_0) : (tensor<2xf32>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
  %cst_1 = "tf.Const"() <{value = dense<-2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_2 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %1 = "tf.FakeQuantWithMinMaxVars"(%arg1, %cst_1, %cst_2) : (tensor<3xf32>, tensor<f32>, tensor<f32>) -> tensor<3xf32>
  %cst_3 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tf.ConcatV2"(%0, %1, %cst_3) : (tensor<2xf32>, tensor<3xf32>, tensor<i32>) -> tensor<5xf32>
  return %2 : tensor<5xf32>
}
