// RUN: assay opt %s -tfl-legalize-tf | FileCheck %s

// CHECK-LABEL: func @matmul(
// CHECK: "tfl.transpose"
// CHECK: "tfl.fully_connected"
// CHECK: return
func.func @matmul(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = "tf.MatMul"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: func @matmul_transposed(
// CHECK: "tfl.transpose"
// CHECK: "tfl.fully_connected"
// CHECK: return
func.func @matmul_transposed(%arg0: tensor<3x2xf32>, %arg1: tensor<4x3xf32>) -> tensor<2x4xf32> {
  %0 = "tf.MatMul"(%arg0, %arg1) <{transpose_a = true, transpose_b = true}> : (tensor<3x2xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: func @batch_matmul(
// CHECK: "tfl.batch_matmul"{{.*}}adj_y = true
// CHECK: return
func.func @batch_matmul(%arg0: tensor<2x3x4xf32>, %arg1: tensor<2x5x4xf32>) -> tensor<2x3x5xf32> {
  %0 = "tf.BatchMatMul"(%arg0, %arg1) <{adj_y = true}> : (tensor<2x3x4xf32>, tensor<2x5x4xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @batch_matmul_by_weights(
// CHECK: "tfl.transpose"
// CHECK: "tfl.fully_connected"{{.*}}keep_num_dims = true
// CHECK: return
func.func @batch_matmul_by_weights(%arg0: tensor<2x3x4xf32>) -> tensor<2x3x2xf32> {
  %cst = "tf.Const"() <{value = dense<[[-1.750000e+00, 1.000000e+00], [-1.000000e+00, -2.000000e+00], [5.000000e-01, -5.000000e-01], [-1.250000e+00, -2.500000e-01]]> : tensor<4x2xf32>}> : () -> tensor<4x2xf32>
  %0 = "tf.BatchMatMulV2"(%arg0, %cst) : (tensor<2x3x4xf32>, tensor<4x2xf32>) -> tensor<2x3x2xf32>
  return %0 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func @batch_matmul_adjoint_by_weights(
// CHECK: "tfl.batch_matmul"{{.*}}adj_x = true
// CHECK: return
func.func @batch_matmul_adjoint_by_weights(%arg0: tensor<2x4x3xf32>) -> tensor<2x3x2xf32> {
  %cst = "tf.Const"() <{value = dense<[[-1.750000e+00, 1.750000e+00], [5.000000e-01, -5.000000e-01], [2.500000e-01, -5.000000e-01], [-1.750000e+00, 1.500000e+00]]> : tensor<4x2xf32>}> : () -> tensor<4x2xf32>
  %0 = "tf.BatchMatMulV2"(%arg0, %cst) <{adj_x = true}> : (tensor<2x4x3xf32>, tensor<4x2xf32>) -> tensor<2x3x2xf32>
  return %0 : tensor<2x3x2xf32>
}

// The runtime's kernel misreads an adjoint whose batch is broadcast over.
// CHECK-LABEL: func @batch_matmul_adjoint_broadcast(
// CHECK: "tfl.transpose"
// CHECK: "tfl.batch_matmul"
// CHECK: return
func.func @batch_matmul_adjoint_broadcast(%arg0: tensor<2x4x3xf32>, %arg1: tensor<1x4x2xf32>) -> tensor<2x3x2xf32> {
  %0 = "tf.BatchMatMulV2"(%arg0, %arg1) <{adj_x = true}> : (tensor<2x4x3xf32>, tensor<1x4x2xf32>) -> tensor<2x3x2xf32>
  return %0 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func @matmul_of_no_depth(
// CHECK: "tfl.batch_matmul"
// CHECK: return
func.func @matmul_of_no_depth(%arg0: tensor<2x0xf32>, %arg1: tensor<0x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.MatMul"(%arg0, %arg1) : (tensor<2x0xf32>, tensor<0x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @batch_matmul_widening(
// CHECK: "tfl.batch_matmul"
// CHECK: return
func.func @batch_matmul_widening(%arg0: tensor<2x3x4xi8>, %arg1: tensor<4x2xi8>) -> tensor<2x3x2xi32> {
  %0 = "tf.BatchMatMulV3"(%arg0, %arg1) : (tensor<2x3x4xi8>, tensor<4x2xi8>) -> tensor<2x3x2xi32>
  return %0 : tensor<2x3x2xi32>
}

// CHECK-LABEL: func @transpose_conv(
// CHECK: "tfl.transpose"
// CHECK: "tfl.transpose_conv"{{.*}}padding = "SAME"{{.*}}stride_h = 2 : i32{{.*}}stride_w = 3 : i32
// CHECK: return
func.func @transpose_conv(%arg0: tensor<1x3x2x2xf32>, %arg1: tensor<3x2x4x2xf32>) -> tensor<1x5x6x4xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 5, 6, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%cst, %arg1, %arg0) <{padding = "SAME", strides = [1, 2, 3, 1]}> : (tensor<4xi32>, tensor<3x2x4x2xf32>, tensor<1x3x2x2xf32>) -> tensor<1x5x6x4xf32>
  return %0 : tensor<1x5x6x4xf32>
}

// CHECK-LABEL: func @conv_3d(
// CHECK: "tfl.conv_3d"{{.*}}dilation_w_factor = 2 : i32{{.*}}padding = "VALID"{{.*}}stride_d = 2 : i32{{.*}}stride_h = 1 : i32{{.*}}stride_w = 1 : i32
// CHECK: return
func.func @conv_3d(%arg0: tensor<1x4x4x5x2xf32>, %arg1: tensor<2x1x2x2x3xf32>) -> tensor<1x2x4x3x3xf32> {
  %0 = "tf.Conv3D"(%arg0, %arg1) <{dilations = [1, 1, 1, 2, 1], padding = "VALID", strides = [1, 2, 1, 1, 1]}> : (tensor<1x4x4x5x2xf32>, tensor<2x1x2x2x3xf32>) -> tensor<1x2x4x3x3xf32>
  return %0 : tensor<1x2x4x3x3xf32>
}

// CHECK-LABEL: func @conv_3d_transpose(
// CHECK: "tfl.conv_3d_transpose"{{.*}}padding = "VALID"{{.*}}stride_d = 2 : i32{{.*}}stride_h = 1 : i32{{.*}}stride_w = 1 : i32
// CHECK: return
func.func @conv_3d_transpose(%arg0: tensor<1x2x2x2x3xf32>, %arg1: tensor<2x1x2x2x3xf32>) -> tensor<1x4x2x3x2xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 4, 2, 3, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %0 = "tf.Conv3DBackpropInputV2"(%cst, %arg1, %arg0) <{padding = "VALID", strides = [1, 2, 1, 1, 1]}> : (tensor<5xi32>, tensor<2x1x2x2x3xf32>, tensor<1x2x2x2x3xf32>) -> tensor<1x4x2x3x2xf32>
  return %0 : tensor<1x4x2x3x2xf32>
}

// CHECK-LABEL: func @average_pool(
// CHECK: "tfl.average_pool_2d"{{.*}}filter_height = 3 : i32{{.*}}filter_width = 2 : i32{{.*}}padding = "SAME"{{.*}}stride_h = 2 : i32{{.*}}stride_w = 1 : i32
// CHECK: return
func.func @average_pool(%arg0: tensor<1x5x4x2xf32>) -> tensor<1x3x4x2xf32> {
  %0 = "tf.AvgPool"(%arg0) <{ksize = [1, 3, 2, 1], padding = "SAME", strides = [1, 2, 1, 1]}> : (tensor<1x5x4x2xf32>) -> tensor<1x3x4x2xf32>
  return %0 : tensor<1x3x4x2xf32>
}

// CHECK-LABEL: func @max_pool_channels_first(
// CHECK: "tfl.transpose"
// CHECK: "tfl.max_pool_2d"{{.*}}filter_height = 3 : i32{{.*}}filter_width = 2 : i32{{.*}}padding = "VALID"{{.*}}stride_h = 2 : i32{{.*}}stride_w = 1 : i32
// CHECK: "tfl.transpose"
// CHECK: return
func.func @max_pool_channels_first(%arg0: tensor<1x2x5x4xf32>) -> tensor<1x2x2x3xf32> {
  %0 = "tf.MaxPool"(%arg0) <{data_format = "NCHW", ksize = [1, 1, 3, 2], padding = "VALID", strides = [1, 1, 2, 1]}> : (tensor<1x2x5x4xf32>) -> tensor<1x2x2x3xf32>
  return %0 : tensor<1x2x2x3xf32>
}

// CHECK-LABEL: func @max_pool_v2(
// CHECK: "tfl.max_pool_2d"{{.*}}filter_height = 3 : i32{{.*}}filter_width = 2 : i32{{.*}}padding = "SAME"{{.*}}stride_h = 2 : i32{{.*}}stride_w = 1 : i32
// CHECK: return
func.func @max_pool_v2(%arg0: tensor<1x5x4x2xf32>) -> tensor<1x3x4x2xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 3, 2, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %cst_0 = "tf.Const"() <{value = dense<[1, 2, 1, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "tf.MaxPoolV2"(%arg0, %cst, %cst_0) <{padding = "SAME"}> : (tensor<1x5x4x2xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x3x4x2xf32>
  return %0 : tensor<1x3x4x2xf32>
}

// CHECK-LABEL: func @local_response(
// CHECK: "tfl.local_response_normalization"{{.*}}alpha = 5.000000e-01 : f32{{.*}}beta = 5.000000e-01 : f32{{.*}}bias = 1.000000e+00 : f32{{.*}}radius = 1 : i32
// CHECK: return
func.func @local_response(%arg0: tensor<1x2x2x5xf32>) -> tensor<1x2x2x5xf32> {
  %0 = "tf.LRN"(%arg0) <{alpha = 5.000000e-01 : f32, depth_radius = 1 : i64}> : (tensor<1x2x2x5xf32>) -> tensor<1x2x2x5xf32>
  return %0 : tensor<1x2x2x5xf32>
}

// CHECK-LABEL: func @resize_bilinear(
// CHECK: "tfl.resize_bilinear"{{.*}}half_pixel_centers = true
// CHECK: return
func.func @resize_bilinear(%arg0: tensor<1x2x3x1xf32>) -> tensor<1x3x5x1xf32> {
  %cst = "tf.Const"() <{value = dense<[3, 5]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.ResizeBilinear"(%arg0, %cst) <{half_pixel_centers = true}> : (tensor<1x2x3x1xf32>, tensor<2xi32>) -> tensor<1x3x5x1xf32>
  return %0 : tensor<1x3x5x1xf32>
}

// CHECK-LABEL: func @resize_bilinear_of_integers(
// CHECK: "tfl.cast"
// CHECK: "tfl.resize_bilinear"
// CHECK: return
func.func @resize_bilinear_of_integers(%arg0: tensor<1x2x3x1xui8>) -> tensor<1x3x5x1xf32> {
  %cst = "tf.Const"() <{value = dense<[3, 5]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.ResizeBilinear"(%arg0, %cst) : (tensor<1x2x3x1xui8>, tensor<2xi32>) -> tensor<1x3x5x1xf32>
  return %0 : tensor<1x3x5x1xf32>
}

// CHECK-LABEL: func @resize_nearest(
// CHECK: "tfl.resize_nearest_neighbor"{{.*}}align_corners = true
// CHECK: return
func.func @resize_nearest(%arg0: tensor<1x2x3x1xf32>) -> tensor<1x3x5x1xf32> {
  %cst = "tf.Const"() <{value = dense<[3, 5]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.ResizeNearestNeighbor"(%arg0, %cst) <{align_corners = true}> : (tensor<1x2x3x1xf32>, tensor<2xi32>) -> tensor<1x3x5x1xf32>
  return %0 : tensor<1x3x5x1xf32>
}

// CHECK-LABEL: func @rfft_2d(
// CHECK: "tfl.rfft2d"
// CHECK: return
func.func @rfft_2d(%arg0: tensor<2x4xf32>) -> tensor<2x3xcomplex<f32>> {
  %cst = "tf.Const"() <{value = dense<[2, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.RFFT2D"(%arg0, %cst) : (tensor<2x4xf32>, tensor<2xi32>) -> tensor<2x3xcomplex<f32>>
  return %0 : tensor<2x3xcomplex<f32>>
}

// TFLite drops a box that overlaps by just the threshold; TensorFlow keeps it.
// CHECK-LABEL: func @suppression_at_zero(
// CHECK: "tfl.non_max_suppression_v4"
// CHECK: return
func.func @suppression_at_zero(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>) -> (tensor<3xi32>, tensor<i32>) {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_1 = "tf.Const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %selected_indices, %valid_outputs = "tf.NonMaxSuppressionV4"(%arg0, %arg1, %cst, %cst_0, %cst_1) <{pad_to_max_output_size = true}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<3xi32>, tensor<i32>)
  return %selected_indices, %valid_outputs : tensor<3xi32>, tensor<i32>
}

// TFLite always pads, and drops boxes even when it has a sigma.
// CHECK-LABEL: func @soft_suppression_without_padding(
// CHECK: "tfl.non_max_suppression_v5"
// CHECK: "tfl.reshape"
// CHECK: "tfl.slice"
// CHECK: "tfl.slice"
// CHECK: return
func.func @soft_suppression_without_padding(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>) -> (tensor<?xi32>, tensor<?xf32>, tensor<i32>) {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<2.500000e-01> : tensor<f32>}> : () -> tensor<f32>
  %cst_1 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_2 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %selected_indices, %selected_scores, %valid_outputs = "tf.NonMaxSuppressionV5"(%arg0, %arg1, %cst, %cst_0, %cst_1, %cst_2) : (tensor<4x4xf32>, tensor<4xf32>, tensor<i32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<?xi32>, tensor<?xf32>, tensor<i32>)
  return %selected_indices, %selected_scores, %valid_outputs : tensor<?xi32>, tensor<?xf32>, tensor<i32>
}

// CHECK-LABEL: func @einsum_of_attention(
// CHECK: "tfl.transpose"
// CHECK: "tfl.transpose"
// CHECK: "tfl.batch_matmul"
// CHECK: "tfl.transpose"
// CHECK: return
func.func @einsum_of_attention(%arg0: tensor<2x3x2x4xf32>, %arg1: tensor<2x5x2x4xf32>) -> tensor<2x2x5x3xf32> {
  %0 = "tf.Einsum"(%arg0, %arg1) <{equation = "aecd,abcd->acbe"}> : (tensor<2x3x2x4xf32>, tensor<2x5x2x4xf32>) -> tensor<2x2x5x3xf32>
  return %0 : tensor<2x2x5x3xf32>
}

// CHECK-LABEL: func @einsum_by_weights(
// CHECK: "tfl.shape"
// CHECK: "tfl.gather"{{.*}}axis = 0 : i32{{.*}}batch_dims = 0 : i32
// CHECK: "tfl.reduce_prod"{{.*}}keep_dims = true
// CHECK: "tfl.concatenation"{{.*}}axis = 0 : i32
// CHECK: "tfl.reshape"
// CHECK: "tfl.transpose"
// CHECK: "tfl.fully_connected"{{.*}}keep_num_dims = true
// CHECK: "tfl.shape"
// CHECK: "tfl.gather"{{.*}}axis = 0 : i32{{.*}}batch_dims = 0 : i32
// CHECK: "tfl.concatenation"{{.*}}axis = 0 : i32
// CHECK: "tfl.reshape"
// CHECK: return
func.func @einsum_by_weights(%arg0: tensor<?x3x4xf32>) -> tensor<?x3x2x2xf32> {
  %cst = "tf.Const"() <{value = dense<[[[-5.000000e-01, -1.250000e+00], [5.000000e-01, -5.000000e-01]], [[1.500000e+00, 2.000000e+00], [-2.500000e-01, 1.500000e+00]], [[1.000000e+00, 1.750000e+00], [1.000000e+00, -1.000000e+00]], [[-7.500000e-01, 7.500000e-01], [-1.500000e+00, -7.500000e-01]]]> : tensor<4x2x2xf32>}> : () -> tensor<4x2x2xf32>
  %0 = "tf.Einsum"(%arg0, %cst) <{equation = "...c,cde->...de"}> : (tensor<?x3x4xf32>, tensor<4x2x2xf32>) -> tensor<?x3x2x2xf32>
  return %0 : tensor<?x3x2x2xf32>
}

// CHECK-LABEL: func @einsum_that_sums_alone(
// CHECK: "tfl.sum"
// CHECK: "tfl.reshape"
// CHECK: "tfl.reshape"
// CHECK: "tfl.batch_matmul"
// CHECK: "tfl.transpose"
// CHECK: return
func.func @einsum_that_sums_alone(%arg0: tensor<2x3xf32>, %arg1: tensor<4xf32>) -> tensor<4x2xf32> {
  %0 = "tf.Einsum"(%arg0, %arg1) <{equation = "ab,c->ca"}> : (tensor<2x3xf32>, tensor<4xf32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// CHECK-LABEL: func @einsum_of_one(
// CHECK: "tfl.sum"
// CHECK: "tfl.transpose"
// CHECK: return
func.func @einsum_of_one(%arg0: tensor<2x3x4xf32>) -> tensor<4x2xf32> {
  %0 = "tf.Einsum"(%arg0) <{equation = "abc->ca"}> : (tensor<2x3x4xf32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}
