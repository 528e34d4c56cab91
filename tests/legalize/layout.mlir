// RUN: assay opt %s -tf-layout-optimization=force-data-format=NHWC | FileCheck %s

// CHECK-LABEL: func @network(
// CHECK: "tf.Transpose"
// CHECK: "tf.Conv2D"{{.*}}data_format = "NHWC"{{.*}}explicit_paddings = [0, 0, 1, 0, 0, 2, 0, 0]{{.*}}padding = "EXPLICIT"{{.*}}strides = [1, 2, 1, 1]
// CHECK: "tf.BiasAdd"{{.*}}data_format = "NHWC"
// CHECK: "tf.Relu"
// CHECK: "tf.AvgPool"{{.*}}data_format = "NHWC"{{.*}}ksize = [1, 2, 3, 1]{{.*}}padding = "SAME"{{.*}}strides = [1, 1, 2, 1]
// CHECK: "tf.Transpose"
// CHECK: return
func.func @network(%arg0: tensor<1x2x5x4xf32>, %arg1: tensor<2x2x2x3xf32>, %arg2: tensor<3xf32>) -> tensor<1x3x3x3xf32> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{data_format = "NCHW", explicit_paddings = [0, 0, 0, 0, 1, 0, 0, 2], padding = "EXPLICIT", strides = [1, 1, 2, 1]}> : (tensor<1x2x5x4xf32>, tensor<2x2x2x3xf32>) -> tensor<1x3x3x5xf32>
  %1 = "tf.BiasAdd"(%0, %arg2) <{data_format = "NCHW"}> : (tensor<1x3x3x5xf32>, tensor<3xf32>) -> tensor<1x3x3x5xf32>
  %2 = "tf.Relu"(%1) : (tensor<1x3x3x5xf32>) -> tensor<1x3x3x5xf32>
  %3 = "tf.AvgPool"(%2) <{data_format = "NCHW", ksize = [1, 1, 2, 3], padding = "SAME", strides = [1, 1, 1, 2]}> : (tensor<1x3x3x5xf32>) -> tensor<1x3x3x3xf32>
  return %3 : tensor<1x3x3x3xf32>
}

// CHECK-LABEL: func @transpose_conv(
// CHECK: "tf.Transpose"
// CHECK: "tf.Conv2DBackpropInput"{{.*}}data_format = "NHWC"{{.*}}padding = "SAME"{{.*}}strides = [1, 2, 3, 1]
// CHECK: "tf.Transpose"
// CHECK: return
func.func @transpose_conv(%arg0: tensor<1x2x3x2xf32>, %arg1: tensor<3x2x4x2xf32>) -> tensor<1x4x5x6xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 4, 5, 6]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%cst, %arg1, %arg0) <{data_format = "NCHW", padding = "SAME", strides = [1, 1, 2, 3]}> : (tensor<4xi32>, tensor<3x2x4x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x4x5x6xf32>
  return %0 : tensor<1x4x5x6xf32>
}

// CHECK-LABEL: func @already_there(
// CHECK: "tf.BiasAdd"
// CHECK: return
func.func @already_there(%arg0: tensor<1x2x2x3xf32>, %arg1: tensor<3xf32>) -> tensor<1x2x2x3xf32> {
  %0 = "tf.BiasAdd"(%arg0, %arg1) : (tensor<1x2x2x3xf32>, tensor<3xf32>) -> tensor<1x2x2x3xf32>
  return %0 : tensor<1x2x2x3xf32>
}
