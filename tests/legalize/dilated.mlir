// RUN: assay opt %s -tfl-identify-dilated-conv | FileCheck %s

// CHECK-LABEL: func @same(
// CHECK: "tf.Conv2D"{{.*}}dilations = [1, 2, 3, 1]{{.*}}padding = "SAME"{{.*}}strides = [1, 1, 1, 1]
// CHECK: return
func.func @same(%arg0: tensor<1x6x6x2xf32>, %arg1: tensor<3x3x2x1xf32>) -> tensor<1x6x6x1xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[[2, 2], [3, 3]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x6x6x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<6x5x4x2xf32>
  %1 = "tf.Conv2D"(%0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<6x5x4x2xf32>, tensor<3x3x2x1xf32>) -> tensor<6x3x2x1xf32>
  %cst_1 = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_2 = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %2 = "tf.BatchToSpaceND"(%1, %cst_1, %cst_2) : (tensor<6x3x2x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x6x6x1xf32>
  return %2 : tensor<1x6x6x1xf32>
}

// CHECK-LABEL: func @valid_with_bias(
// CHECK: "tf.DepthwiseConv2dNative"{{.*}}dilations = [1, 2, 2, 1]{{.*}}padding = "VALID"{{.*}}strides = [1, 1, 1, 1]
// CHECK: "tf.BiasAdd"
// CHECK: return
func.func @valid_with_bias(%arg0: tensor<1x7x7x2xf32>, %arg1: tensor<2x2x2x2xf32>, %arg2: tensor<4xf32>) -> tensor<1x5x5x4xf32> {
  %cst = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[[0, 1], [0, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x7x7x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x4x4x2xf32>
  %1 = "tf.DepthwiseConv2dNative"(%0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4x4x4x2xf32>, tensor<2x2x2x2xf32>) -> tensor<4x3x3x4xf32>
  %2 = "tf.BiasAdd"(%1, %arg2) : (tensor<4x3x3x4xf32>, tensor<4xf32>) -> tensor<4x3x3x4xf32>
  %cst_1 = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_2 = "tf.Const"() <{value = dense<[[0, 1], [0, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %3 = "tf.BatchToSpaceND"(%2, %cst_1, %cst_2) : (tensor<4x3x3x4xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x5x5x4xf32>
  return %3 : tensor<1x5x5x4xf32>
}

// CHECK-LABEL: func @causal(
// CHECK: "tf.ExpandDims"
// CHECK: "tf.Conv2D"{{.*}}dilations = [1, 1, 2, 1]{{.*}}explicit_paddings = [0, 0, 0, 0, 4, 0, 0, 0]{{.*}}padding = "EXPLICIT"{{.*}}strides = [1, 1, 1, 1]
// CHECK: "tf.Squeeze"{{.*}}squeeze_dims = [1]
// CHECK: return
func.func @causal(%arg0: tensor<1x6x2xf32>, %arg1: tensor<1x3x2x1xf32>) -> tensor<1x6x1xf32> {
  %cst = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_0 = "tf.Const"() <{value = dense<[[4, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x6x2xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2x5x2xf32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.ExpandDims"(%0, %cst_1) : (tensor<2x5x2xf32>, tensor<i32>) -> tensor<2x1x5x2xf32>
  %2 = "tf.Conv2D"(%1, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<2x1x5x2xf32>, tensor<1x3x2x1xf32>) -> tensor<2x1x3x1xf32>
  %3 = "tf.Squeeze"(%2) <{squeeze_dims = [1]}> : (tensor<2x1x3x1xf32>) -> tensor<2x3x1xf32>
  %cst_2 = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_3 = "tf.Const"() <{value = dense<0> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %4 = "tf.BatchToSpaceND"(%3, %cst_2, %cst_3) : (tensor<2x3x1xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<1x6x1xf32>
  return %4 : tensor<1x6x1xf32>
}

// CHECK-LABEL: func @zeros_cropped_again(
// CHECK: "tf.Conv2D"{{.*}}dilations = [1, 2, 2, 1]{{.*}}padding = "VALID"{{.*}}strides = [1, 1, 1, 1]
// CHECK: return
func.func @zeros_cropped_again(%arg0: tensor<1x6x6x1xf32>, %arg1: tensor<2x2x1x1xf32>) -> tensor<1x4x4x1xf32> {
  %cst = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x6x6x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x3x3x1xf32>
  %1 = "tf.Conv2D"(%0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4x3x3x1xf32>, tensor<2x2x1x1xf32>) -> tensor<4x2x2x1xf32>
  %cst_1 = "tf.Const"() <{value = dense<[[0, 0], [0, 1], [0, 0], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tf.Pad"(%1, %cst_1) : (tensor<4x2x2x1xf32>, tensor<4x2xi32>) -> tensor<4x3x2x1xf32>
  %cst_2 = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_3 = "tf.Const"() <{value = dense<[[0, 2], [0, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %3 = "tf.BatchToSpaceND"(%2, %cst_2, %cst_3) : (tensor<4x3x2x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x4x4x1xf32>
  return %3 : tensor<1x4x4x1xf32>
}

// Zeros after the convolution are not padding before it.
// CHECK-LABEL: func @zeros_that_stay(
// CHECK: "tf.SpaceToBatchND"
// CHECK: "tf.Conv2D"{{.*}}padding = "VALID"{{.*}}strides = [1, 1, 1, 1]
// CHECK: "tf.Pad"
// CHECK: "tf.BatchToSpaceND"
// CHECK: return
func.func @zeros_that_stay(%arg0: tensor<1x6x6x1xf32>, %arg1: tensor<2x2x1x1xf32>) -> tensor<1x6x6x1xf32> {
  %cst = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x6x6x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x3x3x1xf32>
  %1 = "tf.Conv2D"(%0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4x3x3x1xf32>, tensor<2x2x1x1xf32>) -> tensor<4x2x2x1xf32>
  %cst_1 = "tf.Const"() <{value = dense<[[0, 0], [1, 0], [1, 0], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tf.Pad"(%1, %cst_1) : (tensor<4x2x2x1xf32>, tensor<4x2xi32>) -> tensor<4x3x3x1xf32>
  %cst_2 = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_3 = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %3 = "tf.BatchToSpaceND"(%2, %cst_2, %cst_3) : (tensor<4x3x3x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x6x6x1xf32>
  return %3 : tensor<1x6x6x1xf32>
}

// CHECK-LABEL: func @bias_along_blocks(
// CHECK: "tf.SpaceToBatchND"
// CHECK: "tf.ExpandDims"
// CHECK: "tf.Conv2D"{{.*}}padding = "VALID"{{.*}}strides = [1, 1, 1, 1]
// CHECK: "tf.Squeeze"{{.*}}squeeze_dims = [3]
// CHECK: "tf.BiasAdd"
// CHECK: "tf.BatchToSpaceND"
// CHECK: return
func.func @bias_along_blocks(%arg0: tensor<1x4x4xf32>, %arg1: tensor<1x1x1x1xf32>, %arg2: tensor<2xf32>) -> tensor<1x4x4xf32> {
  %cst = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x4x4xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x2x2xf32>
  %cst_1 = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.ExpandDims"(%0, %cst_1) : (tensor<4x2x2xf32>, tensor<i32>) -> tensor<4x2x2x1xf32>
  %2 = "tf.Conv2D"(%1, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4x2x2x1xf32>, tensor<1x1x1x1xf32>) -> tensor<4x2x2x1xf32>
  %3 = "tf.Squeeze"(%2) <{squeeze_dims = [3]}> : (tensor<4x2x2x1xf32>) -> tensor<4x2x2xf32>
  %4 = "tf.BiasAdd"(%3, %arg2) : (tensor<4x2x2xf32>, tensor<2xf32>) -> tensor<4x2x2xf32>
  %cst_2 = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_3 = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %5 = "tf.BatchToSpaceND"(%4, %cst_2, %cst_3) : (tensor<4x2x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x4x4xf32>
  return %5 : tensor<1x4x4xf32>
}

// CHECK-LABEL: func @strided(
// CHECK: "tf.SpaceToBatchND"
// CHECK: "tf.Conv2D"{{.*}}padding = "VALID"{{.*}}strides = [1, 2, 2, 1]
// CHECK: "tf.BatchToSpaceND"
// CHECK: return
func.func @strided(%arg0: tensor<1x8x8x1xf32>, %arg1: tensor<2x2x1x1xf32>) -> tensor<1x4x4x1xf32> {
  %cst = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x8x8x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x4x4x1xf32>
  %1 = "tf.Conv2D"(%0, %arg1) <{padding = "VALID", strides = [1, 2, 2, 1]}> : (tensor<4x4x4x1xf32>, tensor<2x2x1x1xf32>) -> tensor<4x2x2x1xf32>
  %cst_1 = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_2 = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %2 = "tf.BatchToSpaceND"(%1, %cst_1, %cst_2) : (tensor<4x2x2x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x4x4x1xf32>
  return %2 : tensor<1x4x4x1xf32>
}

// CHECK-LABEL: func @other_blocks(
// CHECK: "tf.SpaceToBatchND"
// CHECK: "tf.Conv2D"{{.*}}padding = "VALID"{{.*}}strides = [1, 1, 1, 1]
// CHECK: "tf.BatchToSpaceND"
// CHECK: return
func.func @other_blocks(%arg0: tensor<1x4x4x1xf32>, %arg1: tensor<1x1x1x1xf32>) -> tensor<1x2x8x1xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x4x4x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<2x2x4x1xf32>
  %1 = "tf.Conv2D"(%0, %arg1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<2x2x4x1xf32>, tensor<1x1x1x1xf32>) -> tensor<2x2x4x1xf32>
  %cst_1 = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_2 = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %2 = "tf.BatchToSpaceND"(%1, %cst_1, %cst_2) : (tensor<2x2x4x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x2x8x1xf32>
  return %2 : tensor<1x2x8x1xf32>
}
