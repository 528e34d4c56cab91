// RUN: assay opt %s -tf-shape-inference | FileCheck %s

// CHECK-LABEL: func @elementwise(
// CHECK: "tf.Mul"{{.*}} -> tensor<?x3xf32>
// CHECK: "tf.Less"{{.*}} -> tensor<?x3xi1>
// CHECK: "tf.Cast"{{.*}} -> tensor<?x3xi32>
// CHECK: return
func.func @elementwise(%arg0: tensor<?x1xf32>, %arg1: tensor<3xf32>) -> tensor<*xi32> {
  %0 = "tf.Mul"(%arg0, %arg1) : (tensor<?x1xf32>, tensor<3xf32>) -> tensor<*xf32>
  %1 = "tf.Less"(%0, %arg1) : (tensor<*xf32>, tensor<3xf32>) -> tensor<*xi1>
  %2 = "tf.Cast"(%1) : (tensor<*xi1>) -> tensor<*xi32>
  return %2 : tensor<*xi32>
}

// CHECK-LABEL: func @reductions(
// CHECK: "tf.Sum"{{.*}} -> tensor<?x4xf32>
// CHECK: "tf.Max"{{.*}} -> tensor<2x?x1xf32>
// CHECK: "tf.ArgMax"{{.*}} -> tensor<2x4xi64>
// CHECK: return
func.func @reductions(%arg0: tensor<2x?x4xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xi64>) {
  %cst = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.Sum"(%arg0, %cst) : (tensor<2x?x4xf32>, tensor<1xi32>) -> tensor<*xf32>
  %cst_0 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.Max"(%arg0, %cst_0) <{keep_dims = true}> : (tensor<2x?x4xf32>, tensor<i32>) -> tensor<*xf32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tf.ArgMax"(%arg0, %cst_1) : (tensor<2x?x4xf32>, tensor<i32>) -> tensor<*xi64>
  return %0, %1, %2 : tensor<*xf32>, tensor<*xf32>, tensor<*xi64>
}

// CHECK-LABEL: func @partly_known_shape(
// CHECK: "tf.Shape"{{.*}} -> tensor<3xi32>
// CHECK: "tf.StridedSlice"{{.*}} -> tensor<i32>
// CHECK: "tf.Pack"{{.*}} -> tensor<3xi32>
// CHECK: "tf.Reshape"{{.*}} -> tensor<?x5x2xf32>
// CHECK: return
func.func @partly_known_shape(%arg0: tensor<?x5x7xf32>, %arg1: tensor<?x10xf32>) -> tensor<*xf32> {
  %0 = "tf.Shape"(%arg0) : (tensor<?x5x7xf32>) -> tensor<*xi32>
  %cst = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_0 = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tf.StridedSlice"(%0, %cst, %cst_0, %cst_1) <{shrink_axis_mask = 1 : i64}> : (tensor<*xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xi32>
  %cst_2 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %cst_3 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tf.Pack"(%cst_2, %1, %cst_3) : (tensor<i32>, tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  %3 = "tf.Reshape"(%arg1, %2) : (tensor<?x10xf32>, tensor<*xi32>) -> tensor<*xf32>
  return %3 : tensor<*xf32>
}

// CHECK-LABEL: func @arithmetic_on_sizes(
// CHECK: "tf.Shape"{{.*}} -> tensor<2xi32>
// CHECK: "tf.Mul"{{.*}} -> tensor<2xi32>
// CHECK: "tf.Fill"{{.*}} -> tensor<8x12xf32>
// CHECK: return
func.func @arithmetic_on_sizes(%arg0: tensor<4x6xf32>) -> tensor<*xf32> {
  %0 = "tf.Shape"(%arg0) : (tensor<4x6xf32>) -> tensor<*xi32>
  %cst = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.Mul"(%0, %cst) : (tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  %cst_0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tf.Fill"(%1, %cst_0) : (tensor<*xi32>, tensor<f32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CHECK-LABEL: func @joins_and_cuts(
// CHECK: "tf.ConcatV2"{{.*}} -> tensor<5x4xf32>
// CHECK: "tf.SplitV"{{.*}} -> (tensor<1x4xf32>, tensor<4x4xf32>)
// CHECK: return
func.func @joins_and_cuts(%arg0: tensor<2x?xf32>, %arg1: tensor<3x4xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.ConcatV2"(%arg0, %arg1, %cst) : (tensor<2x?xf32>, tensor<3x4xf32>, tensor<i32>) -> tensor<*xf32>
  %cst_0 = "tf.Const"() <{value = dense<[1, -1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_1 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %1:2 = "tf.SplitV"(%0, %cst_0, %cst_1) : (tensor<*xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %1#0, %1#1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func @convolution(
// CHECK: "tf.Conv2D"{{.*}} -> tensor<?x4x5x8xf32>
// CHECK: return
func.func @convolution(%arg0: tensor<?x9x9x3xf32>, %arg1: tensor<3x3x3x8xf32>) -> tensor<*xf32> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{dilations = [1, 1, 2, 1], padding = "VALID", strides = [1, 2, 1, 1]}> : (tensor<?x9x9x3xf32>, tensor<3x3x3x8xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func @pool_channels_first(
// CHECK: "tf.MaxPool"{{.*}} -> tensor<1x3x5x?xf32>
// CHECK: return
func.func @pool_channels_first(%arg0: tensor<1x3x9x?xf32>) -> tensor<*xf32> {
  %0 = "tf.MaxPool"(%arg0) <{data_format = "NCHW", ksize = [1, 1, 2, 2], padding = "SAME", strides = [1, 1, 2, 2]}> : (tensor<1x3x9x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func @product(
// CHECK: "tf.BatchMatMulV2"{{.*}} -> tensor<5x4x2x7xf32>
// CHECK: return
func.func @product(%arg0: tensor<5x1x2x3xf32>, %arg1: tensor<4x7x3xf32>) -> tensor<*xf32> {
  %0 = "tf.BatchMatMulV2"(%arg0, %arg1) <{adj_y = true}> : (tensor<5x1x2x3xf32>, tensor<4x7x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func @undeclared(
// CHECK: "tf.Mystery"{{.*}} -> tensor<*xf32>
// CHECK: "tf.Abs"{{.*}} -> tensor<*xf32>
// CHECK: return
func.func @undeclared(%arg0: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Mystery"(%arg0) : (tensor<2xf32>) -> tensor<*xf32>
  %1 = "tf.Abs"(%0) : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
