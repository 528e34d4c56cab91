// RUN: assay opt %s -tfl-convert | FileCheck %s

// CHECK-LABEL: func @network(
// CHECK: "tfl.transpose"
// CHECK: "tfl.conv_2d"{{.*}}fused_activation_function = "RELU6"{{.*}}padding = "SAME"{{.*}}stride_h = 1 : i32{{.*}}stride_w = 1 : i32
// CHECK: "tfl.transpose"
// CHECK: "tfl.mean"
// CHECK: "tfl.fully_connected"
// CHECK: "tfl.softmax"{{.*}}beta = 1.000000e+00 : f32
// CHECK: return
func.func @network(%arg0: tensor<1x2x5x5xf32>) -> tensor<1x3xf32> {
  %cst = "tf.Const"() <{value = dense<[[[[-1.500000e+00, 5.000000e-01], [1.750000e+00, -5.000000e-01]], [[1.250000e+00, 1.750000e+00], [0.000000e+00, -1.250000e+00]]], [[[1.750000e+00, 0.000000e+00], [2.000000e+00, -1.500000e+00]], [[-1.500000e+00, 2.500000e-01], [7.500000e-01, -5.000000e-01]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %0 = "tf.Conv2D"(%arg0, %cst) <{data_format = "NCHW", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x5x5xf32>, tensor<2x2x2x2xf32>) -> tensor<1x2x5x5xf32>
  %cst_0 = "tf.Const"() <{value = dense<[2.000000e+00, -1.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cst_1 = "tf.Const"() <{value = dense<[5.000000e-01, 1.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cst_2 = "tf.Const"() <{value = dense<[1.000000e+00, -3.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cst_3 = "tf.Const"() <{value = dense<[4.000000e+00, 2.500000e-01]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2, %reserve_space_3 = "tf.FusedBatchNormV3"(%0, %cst_0, %cst_1, %cst_2, %cst_3) <{data_format = "NCHW", is_training = false}> : (tensor<1x2x5x5xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x2x5x5xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<*xf32>)
  %1 = "tf.Relu6"(%y) : (tensor<1x2x5x5xf32>) -> tensor<1x2x5x5xf32>
  %cst_4 = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tf.Mean"(%1, %cst_4) : (tensor<1x2x5x5xf32>, tensor<2xi32>) -> tensor<1x2xf32>
  %cst_5 = "tf.Const"() <{value = dense<[[-1.000000e+00, -2.500000e-01, 2.000000e+00], [1.000000e+00, 5.000000e-01, 1.750000e+00]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %3 = "tf.MatMul"(%2, %cst_5) : (tensor<1x2xf32>, tensor<2x3xf32>) -> tensor<1x3xf32>
  %cst_6 = "tf.Const"() <{value = dense<[1.250000e+00, 5.000000e-01, 5.000000e-01]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %4 = "tf.BiasAdd"(%3, %cst_6) : (tensor<1x3xf32>, tensor<3xf32>) -> tensor<1x3xf32>
  %5 = "tf.Softmax"(%4) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  return %5 : tensor<1x3xf32>
}

// CHECK-LABEL: func @trained_with_quantization(
// CHECK: "tfl.quantize"{{.*}}qtype = tensor<2x3x!quant.uniform<u8:f32, 0.015686274509803921:64>>
// CHECK: "tfl.dequantize"
// CHECK: "tfl.quantize"{{.*}}qtype = tensor<2x3x!quant.uniform<u8:f32, 0.015686274509803921:128>>
// CHECK: "tfl.dequantize"
// CHECK: "tfl.fully_connected"
// CHECK: return
func.func @trained_with_quantization(%arg0: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %cst = "tf.Const"() <{value = dense<[[2.000000e+00, -1.250000e+00], [0.000000e+00, 0.000000e+00], [-1.000000e+00, -1.250000e+00]]> : tensor<3x2xf32>}> : () -> tensor<3x2xf32>
  %cst_0 = "tf.Const"() <{value = dense<-2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_1 = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.FakeQuantWithMinMaxVars"(%cst, %cst_0, %cst_1) : (tensor<3x2xf32>, tensor<f32>, tensor<f32>) -> tensor<3x2xf32>
  %cst_2 = "tf.Const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_3 = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %1 = "tf.FakeQuantWithMinMaxVars"(%arg0, %cst_2, %cst_3) : (tensor<2x3xf32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
  %2 = "tf.MatMul"(%1, %0) : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %2 : tensor<2x2xf32>
}

// CHECK-LABEL: func @per_channel_activations(
// CHECK: "tfl.quantize"{{.*}}qtype = tensor<2x2x!quant.uniform<u8:f32:1, {0.015686274509803921:128,0.015686274509803921:64}>>
// CHECK: "tfl.dequantize"
// CHECK: return
func.func @per_channel_activations(%arg0: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %cst = "tf.Const"() <{value = dense<[-2.000000e+00, -1.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cst_0 = "tf.Const"() <{value = dense<[2.000000e+00, 3.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%arg0, %cst, %cst_0) : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// Optimization must not bring back the adjoint that the kernel misreads.
// CHECK-LABEL: func @adjoint_over_broadcast_batch(
// CHECK: "tfl.transpose"
// CHECK: "tfl.batch_matmul"
// CHECK: return
func.func @adjoint_over_broadcast_batch(%arg0: tensor<2x4x3xf32>, %arg1: tensor<1x4x2xf32>) -> tensor<2x3x2xf32> {
  %0 = "tf.BatchMatMulV2"(%arg0, %arg1) <{adj_x = true}> : (tensor<2x4x3xf32>, tensor<1x4x2xf32>) -> tensor<2x3x2xf32>
  return %0 : tensor<2x3x2xf32>
}
