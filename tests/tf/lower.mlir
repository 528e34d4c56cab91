// RUN: assay opt %s -test-tf-lower-tf | FileCheck %s

// CHECK-LABEL: func @square(
// CHECK: "tf.Mul"
// CHECK: return
func.func @square(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Square"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @reciprocal(
// CHECK: "tf.Div"
// CHECK: return
func.func @reciprocal(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Reciprocal"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @inv(
// CHECK: "tf.Div"
// CHECK: return
func.func @inv(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Inv"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @expm1(
// CHECK: "tf.Exp"
// CHECK: "tf.Sub"
// CHECK: return
func.func @expm1(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Expm1"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @softmax(
// CHECK: "tf.Max"{{.*}}keep_dims = true
// CHECK: "tf.Sub"
// CHECK: "tf.Exp"
// CHECK: "tf.Sum"{{.*}}keep_dims = true
// CHECK: "tf.Div"
// CHECK: return
func.func @softmax(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Softmax"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @log_softmax(
// CHECK: "tf.Max"{{.*}}keep_dims = true
// CHECK: "tf.Sub"
// CHECK: "tf.Exp"
// CHECK: "tf.Sum"{{.*}}keep_dims = true
// CHECK: "tf.Log"
// CHECK: "tf.Sub"
// CHECK: return
func.func @log_softmax(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.LogSoftmax"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @selu(
// CHECK: "tf.Greater"
// CHECK: "tf.Mul"
// CHECK: "tf.Exp"
// CHECK: "tf.Sub"
// CHECK: "tf.Mul"
// CHECK: "tf.SelectV2"
// CHECK: return
func.func @selu(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Selu"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @softsign(
// CHECK: "tf.Abs"
// CHECK: "tf.AddV2"
// CHECK: "tf.Div"
// CHECK: return
func.func @softsign(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Softsign"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @l2_loss(
// CHECK: "tf.Mul"
// CHECK: "tf.Reshape"
// CHECK: "tf.Sum"
// CHECK: "tf.Mul"
// CHECK: return
func.func @l2_loss(%arg0: tensor<2x3xf32>) -> tensor<f32> {
  %0 = "tf.L2Loss"(%arg0) : (tensor<2x3xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @add(
// CHECK: "tf.AddV2"
// CHECK: return
func.func @add(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Add"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @squared_difference(
// CHECK: "tf.Sub"
// CHECK: "tf.Mul"
// CHECK: return
func.func @squared_difference(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.SquaredDifference"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @div_no_nan(
// CHECK: "tf.Equal"
// CHECK: "tf.Div"
// CHECK: "tf.SelectV2"
// CHECK: return
func.func @div_no_nan(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.DivNoNan"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @mul_no_nan(
// CHECK: "tf.Equal"
// CHECK: "tf.Mul"
// CHECK: "tf.SelectV2"
// CHECK: return
func.func @mul_no_nan(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.MulNoNan"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @xdivy(
// CHECK: "tf.Equal"
// CHECK: "tf.Div"
// CHECK: "tf.SelectV2"
// CHECK: return
func.func @xdivy(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Xdivy"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @xlogy(
// CHECK: "tf.Equal"
// CHECK: "tf.Log"
// CHECK: "tf.Mul"
// CHECK: "tf.SelectV2"
// CHECK: return
func.func @xlogy(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Xlogy"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @xlog1py(
// CHECK: "tf.Equal"
// CHECK: "tf.Log1p"
// CHECK: "tf.Mul"
// CHECK: "tf.SelectV2"
// CHECK: return
func.func @xlog1py(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<*xf32> {
  %0 = "tf.Xlog1py"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func @sigmoid_grad(
// CHECK: "tf.Sub"
// CHECK: "tf.Mul"
// CHECK: "tf.Mul"
// CHECK: return
func.func @sigmoid_grad(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.SigmoidGrad"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @tanh_grad(
// CHECK: "tf.Mul"
// CHECK: "tf.Sub"
// CHECK: "tf.Mul"
// CHECK: return
func.func @tanh_grad(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.TanhGrad"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @sqrt_grad(
// CHECK: "tf.Div"
// CHECK: "tf.Mul"
// CHECK: return
func.func @sqrt_grad(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.SqrtGrad"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @rsqrt_grad(
// CHECK: "tf.Mul"
// CHECK: "tf.Mul"
// CHECK: "tf.Mul"
// CHECK: "tf.Mul"
// CHECK: return
func.func @rsqrt_grad(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.RsqrtGrad"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @relu_grad(
// CHECK: "tf.Greater"
// CHECK: "tf.SelectV2"
// CHECK: return
func.func @relu_grad(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.ReluGrad"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @elu_grad(
// CHECK: "tf.Greater"
// CHECK: "tf.AddV2"
// CHECK: "tf.Mul"
// CHECK: "tf.SelectV2"
// CHECK: return
func.func @elu_grad(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.EluGrad"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @pack(
// CHECK: "tf.ExpandDims"
// CHECK: "tf.ExpandDims"
// CHECK: "tf.ConcatV2"
// CHECK: return
func.func @pack(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Pack"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @is_inf(
// CHECK: "tf.Abs"
// CHECK: "tf.Equal"
// CHECK: return
func.func @is_inf(%arg0: tensor<3xf32>) -> tensor<3xi1> {
  %0 = "tf.IsInf"(%arg0) : (tensor<3xf32>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// CHECK-LABEL: func @is_nan(
// CHECK: "tf.NotEqual"
// CHECK: return
func.func @is_nan(%arg0: tensor<3xf32>) -> tensor<3xi1> {
  %0 = "tf.IsNan"(%arg0) : (tensor<3xf32>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// CHECK-LABEL: func @is_finite(
// CHECK: "tf.Sub"
// CHECK: "tf.Equal"
// CHECK: return
func.func @is_finite(%arg0: tensor<3xf32>) -> tensor<3xi1> {
  %0 = "tf.IsFinite"(%arg0) : (tensor<3xf32>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// CHECK-LABEL: func @zeros_like(
// CHECK: "tf.Shape"
// CHECK: "tf.BroadcastTo"
// CHECK: return
func.func @zeros_like(%arg0: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %0 = "tf.ZerosLike"(%arg0) : (tensor<?x2xf32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: func @ones_like(
// CHECK: "tf.Shape"
// CHECK: "tf.BroadcastTo"
// CHECK: return
func.func @ones_like(%arg0: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %0 = "tf.OnesLike"(%arg0) : (tensor<?x2xf32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: func @lgamma(
// CHECK: "tf.LogicalAnd"
// CHECK: "tf.LogicalOr"
// CHECK: "tf.SelectV2"
// CHECK: "tf.SelectV2"
// CHECK: return
func.func @lgamma(%arg0: tensor<6xf32>) -> tensor<6xf32> {
  %0 = "tf.Lgamma"(%arg0) : (tensor<6xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: func @complex_squared_difference(
// CHECK: "tf.Sub"
// CHECK: "tf.Conj"
// CHECK: "tf.Mul"
// CHECK: return
func.func @complex_squared_difference(%arg0: tensor<3xcomplex<f32>>, %arg1: tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>> {
  %0 = "tf.SquaredDifference"(%arg0, %arg1) : (tensor<3xcomplex<f32>>, tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  return %0 : tensor<3xcomplex<f32>>
}

// CHECK-LABEL: func @add_n(
// CHECK: "tf.AddV2"
// CHECK: "tf.AddV2"
// CHECK: "tf.AddV2"
// CHECK: "tf.AddV2"
// CHECK: return
func.func @add_n(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.AddN"(%arg0, %arg1, %arg0, %arg1, %arg0) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @round(
// CHECK: "tf.Identity"
// CHECK: return
func.func @round(%arg0: tensor<3xi32>) -> tensor<3xi32> {
  %0 = "tf.Round"(%arg0) : (tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func @clip(
// CHECK: "tf.Minimum"
// CHECK: "tf.Maximum"
// CHECK: return
func.func @clip(%arg0: tensor<4xf32>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<4xf32> {
  %0 = "tf.ClipByValue"(%arg0, %arg1, %arg2) : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @pad(
// CHECK: "tf.PadV2"
// CHECK: return
func.func @pad(%arg0: tensor<2xi32>) -> tensor<5xi32> {
  %cst = "tf.Const"() <{value = dense<[[1, 2]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %0 = "tf.Pad"(%arg0, %cst) : (tensor<2xi32>, tensor<1x2xi32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

// CHECK-LABEL: func @fill(
// CHECK: "tf.BroadcastTo"
// CHECK: return
func.func @fill(%arg0: tensor<f32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Fill"(%cst, %arg0) : (tensor<2xi32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @empty(
// CHECK: "tf.BroadcastTo"
// CHECK: return
func.func @empty(%arg0: tensor<2xi32>) -> tensor<?x?xf32> {
  %0 = "tf.Empty"(%arg0) <{init = true}> : (tensor<2xi32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func @size(
// CHECK: "tf.Shape"
// CHECK: "tf.Prod"
// CHECK: return
func.func @size(%arg0: tensor<?x3xf32>) -> tensor<i32> {
  %0 = "tf.Size"(%arg0) : (tensor<?x3xf32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-LABEL: func @space_to_batch(
// CHECK: "tf.SpaceToBatchND"
// CHECK: return
func.func @space_to_batch(%arg0: tensor<1x3x3x1xf32>) -> tensor<4x2x2x1xf32> {
  %cst = "tf.Const"() <{value = dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.SpaceToBatch"(%arg0, %cst) <{block_size = 2 : i64}> : (tensor<1x3x3x1xf32>, tensor<2x2xi32>) -> tensor<4x2x2x1xf32>
  return %0 : tensor<4x2x2x1xf32>
}

// CHECK-LABEL: func @batch_to_space(
// CHECK: "tf.BatchToSpaceND"
// CHECK: return
func.func @batch_to_space(%arg0: tensor<4x2x2x1xf32>) -> tensor<1x3x3x1xf32> {
  %cst = "tf.Const"() <{value = dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.BatchToSpace"(%arg0, %cst) <{block_size = 2 : i64}> : (tensor<4x2x2x1xf32>, tensor<2x2xi32>) -> tensor<1x3x3x1xf32>
  return %0 : tensor<1x3x3x1xf32>
}

// CHECK-LABEL: func @scatter_update(
// CHECK: "tf.ScatterNd"
// CHECK: "tf.SelectV2"
// CHECK: return
func.func @scatter_update(%arg0: tensor<4x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %cst = "tf.Const"() <{value = dense<[[3], [1]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %0 = "tf.TensorScatterUpdate"(%arg0, %cst, %arg1) : (tensor<4x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// CHECK-LABEL: func @scatter_update_twice(
// CHECK: "tf.TensorScatterUpdate"
// CHECK: return
func.func @scatter_update_twice(%arg0: tensor<4x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %0 = "tf.TensorScatterUpdate"(%arg0, %cst, %arg1) : (tensor<4x2xf32>, tensor<2x1xi32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}

// CHECK-LABEL: func @strings_are_joined(
// CHECK: "tf.Add"
// CHECK: return
func.func @strings_are_joined(%arg0: tensor<2x!tf_type.string>) -> tensor<2x!tf_type.string> {
  %0 = "tf.Add"(%arg0, %arg0) : (tensor<2x!tf_type.string>, tensor<2x!tf_type.string>) -> tensor<2x!tf_type.string>
  return %0 : tensor<2x!tf_type.string>
}
