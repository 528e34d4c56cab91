// RUN: assay opt %s -canonicalize | FileCheck %s

// CHECK-LABEL: func @add(
// CHECK: "tf.AddV2"
// CHECK: return
func.func @add(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Add"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @bias_add(
// CHECK: "tf.BiasAdd"{{.*}}data_format = "NHWC"
// CHECK: return
func.func @bias_add(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.BiasAddV1"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @concat(
// CHECK-DAG: dense<0>
// CHECK: "tf.ConcatV2"
// CHECK: return
func.func @concat(%arg0: tensor<2xf32>) -> tensor<4xf32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Concat"(%cst, %arg0, %arg0) : (tensor<i32>, tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @gather(
// CHECK-DAG: dense<[1, 3]>
// CHECK-DAG: dense<0>
// CHECK: "tf.GatherV2"{{.*}}batch_dims = 0 : i64
// CHECK: return
func.func @gather(%arg0: tensor<4xf32>) -> tensor<2xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Gather"(%arg0, %cst) : (tensor<4xf32>, tensor<2xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @batch_norm(
// CHECK: "tf.FusedBatchNormV3"
// CHECK: return
func.func @batch_norm(%arg0: tensor<1x2x2x2xf32>, %arg1: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2 = "tf.FusedBatchNorm"(%arg0, %arg1, %arg1, %arg1, %arg1) : (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %y : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @product_of_matrices(
// CHECK: "tf.MatMul"{{.*}}transpose_a = true
// CHECK: return
func.func @product_of_matrices(%arg0: tensor<3x2xf32>, %arg1: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = "tf.BatchMatMulV2"(%arg0, %arg1) <{adj_x = true}> : (tensor<3x2xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// The adjoint of a complex matrix is also conjugated.
// CHECK-LABEL: func @product_of_complex_matrices(
// CHECK: "tf.BatchMatMulV2"{{.*}}adj_x = true
// CHECK: return
func.func @product_of_complex_matrices(%arg0: tensor<3x2xcomplex<f32>>, %arg1: tensor<3x4xcomplex<f32>>) -> tensor<2x4xcomplex<f32>> {
  %0 = "tf.BatchMatMulV2"(%arg0, %arg1) <{adj_x = true}> : (tensor<3x2xcomplex<f32>>, tensor<3x4xcomplex<f32>>) -> tensor<2x4xcomplex<f32>>
  return %0 : tensor<2x4xcomplex<f32>>
}

// CHECK-LABEL: func @product_of_batches(
// CHECK: "tf.BatchMatMulV2"
// CHECK: return
func.func @product_of_batches(%arg0: tensor<2x2x3xf32>, %arg1: tensor<2x3x4xf32>) -> tensor<2x2x4xf32> {
  %0 = "tf.BatchMatMul"(%arg0, %arg1) : (tensor<2x2x3xf32>, tensor<2x3x4xf32>) -> tensor<2x2x4xf32>
  return %0 : tensor<2x2x4xf32>
}

// CHECK-LABEL: func @add_of_neg(
// CHECK: "tf.Sub"
// CHECK: return
func.func @add_of_neg(%arg0: tensor<3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Neg"(%arg0) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.AddV2"(%0, %arg1) : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func @sub_of_neg(
// CHECK: "tf.AddV2"
// CHECK: return
func.func @sub_of_neg(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Neg"(%arg1) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.Sub"(%arg0, %0) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func @square_of_sub(
// CHECK: "tf.SquaredDifference"
// CHECK: return
func.func @square_of_sub(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Sub"(%arg0, %arg1) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.Square"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func @square_of_complex_sub(
// CHECK: "tf.Sub"
// CHECK: "tf.Square"
// CHECK: return
func.func @square_of_complex_sub(%arg0: tensor<3xcomplex<f32>>, %arg1: tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>> {
  %0 = "tf.Sub"(%arg0, %arg1) : (tensor<3xcomplex<f32>>, tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  %1 = "tf.Square"(%0) : (tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  return %1 : tensor<3xcomplex<f32>>
}

// CHECK-LABEL: func @div_by_sqrt(
// CHECK: "tf.Rsqrt"
// CHECK: "tf.Mul"
// CHECK: return
func.func @div_by_sqrt(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Sqrt"(%arg1) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.RealDiv"(%arg0, %0) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func @div_by_constant(
// CHECK-DAG: dense<[2.500000e-01, -2.000000e+00]>
// CHECK: "tf.Mul"
// CHECK: return
func.func @div_by_constant(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %cst = "tf.Const"() <{value = dense<[4.000000e+00, -5.000000e-01]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tf.RealDiv"(%arg0, %cst) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// The reciprocal would overflow.
// CHECK-LABEL: func @div_by_tiny_constant(
// CHECK-DAG: dense<1.500010e-40>
// CHECK: "tf.RealDiv"
// CHECK: return
func.func @div_by_tiny_constant(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %cst = "tf.Const"() <{value = dense<1.500010e-40> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.RealDiv"(%arg0, %cst) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @div_of_integers(
// CHECK-DAG: dense<2>
// CHECK: "tf.RealDiv"
// CHECK: return
func.func @div_of_integers(%arg0: tensor<2xi32>) -> tensor<2xi32> {
  %cst = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.RealDiv"(%arg0, %cst) : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func @log_of_softmax(
// CHECK: "tf.LogSoftmax"
// CHECK: return
func.func @log_of_softmax(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Softmax"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = "tf.Log"(%0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func @log_of_one_plus(
// CHECK: "tf.Log1p"
// CHECK: return
func.func @log_of_one_plus(%arg0: tensor<3xf32>) -> tensor<3xf32> {
  %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.AddV2"(%arg0, %cst) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  %1 = "tf.Log"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// The constant adds an axis.
// CHECK-LABEL: func @log_of_wider_one_plus(
// CHECK-DAG: dense<1.000000e+00>
// CHECK: "tf.AddV2"
// CHECK: "tf.Log"
// CHECK: return
func.func @log_of_wider_one_plus(%arg0: tensor<3xf32>) -> tensor<1x3xf32> {
  %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %0 = "tf.AddV2"(%arg0, %cst) : (tensor<3xf32>, tensor<1x1xf32>) -> tensor<1x3xf32>
  %1 = "tf.Log"(%0) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  return %1 : tensor<1x3xf32>
}

// CHECK-LABEL: func @relu(
// CHECK: "tf.Relu"
// CHECK: return
func.func @relu(%arg0: tensor<3xf32>) -> tensor<3xf32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.Maximum"(%arg0, %cst) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @relu6(
// CHECK: "tf.Relu6"
// CHECK: return
func.func @relu6(%arg0: tensor<3xf32>) -> tensor<3xf32> {
  %cst = "tf.Const"() <{value = dense<6.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.Minimum"(%arg0, %cst) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  %1 = "tf.Relu"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func @not_less(
// CHECK: "tf.GreaterEqual"
// CHECK: return
func.func @not_less(%arg0: tensor<3xi32>, %arg1: tensor<3xi32>) -> tensor<3xi1> {
  %0 = "tf.Less"(%arg0, %arg1) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
  %1 = "tf.LogicalNot"(%0) : (tensor<3xi1>) -> tensor<3xi1>
  return %1 : tensor<3xi1>
}

// CHECK-LABEL: func @equality_that_broadcasts(
// CHECK: "tf.Equal"
// CHECK: return
func.func @equality_that_broadcasts(%arg0: tensor<?xi32>, %arg1: tensor<1xi32>) -> tensor<?xi1> {
  %0 = "tf.Equal"(%arg0, %arg1) <{incompatible_shape_error = false}> : (tensor<?xi32>, tensor<1xi32>) -> tensor<?xi1>
  return %0 : tensor<?xi1>
}

// CHECK-LABEL: func @reshape_twice(
// CHECK-DAG: dense<[3, 2]>
// CHECK: "tf.Reshape"
// CHECK: return
func.func @reshape_twice(%arg0: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %cst = "tf.Const"() <{value = dense<6> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.Reshape"(%arg0, %cst) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %cst_0 = "tf.Const"() <{value = dense<[3, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tf.Reshape"(%0, %cst_0) : (tensor<6xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func @reshape_to_own_shape(
// CHECK: return %arg0
func.func @reshape_to_own_shape(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = "tf.Shape"(%arg0) : (tensor<?x3xf32>) -> tensor<2xi32>
  %1 = "tf.Reshape"(%arg0, %0) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// CHECK-LABEL: func @pack_of_one(
// CHECK-DAG: dense<[3, 1]>
// CHECK: "tf.Reshape"
// CHECK: return
func.func @pack_of_one(%arg0: tensor<3xf32>) -> tensor<3x1xf32> {
  %0 = "tf.Pack"(%arg0) <{axis = 1 : i64}> : (tensor<3xf32>) -> tensor<3x1xf32>
  return %0 : tensor<3x1xf32>
}

// CHECK-LABEL: func @shapes(
// CHECK-DAG: dense<[2, 3]>
// CHECK: "tf.ShapeN"
// CHECK: return
func.func @shapes(%arg0: tensor<2x3xf32>, %arg1: tensor<?xf32>, %arg2: tensor<?x1xf32>) -> (tensor<2xi32>, tensor<1xi32>, tensor<2xi32>) {
  %0:3 = "tf.ShapeN"(%arg0, %arg1, %arg2) : (tensor<2x3xf32>, tensor<?xf32>, tensor<?x1xf32>) -> (tensor<2xi32>, tensor<1xi32>, tensor<2xi32>)
  return %0#0, %0#1, %0#2 : tensor<2xi32>, tensor<1xi32>, tensor<2xi32>
}

// CHECK-LABEL: func @neutral_operands(
// CHECK: return %arg0
func.func @neutral_operands(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.AddV2"(%cst, %arg0) : (tensor<f32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %cst_0 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<3xf32>}> : () -> tensor<3xf32>
  %1 = "tf.Mul"(%0, %cst_0) : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  %cst_1 = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tf.Pow"(%1, %cst_1) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %cst_2 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %3 = "tf.Sub"(%2, %cst_2) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  return %3 : tensor<?x3xf32>
}

// A dynamic size may be 1, which the zeros would stretch.
// CHECK-LABEL: func @zeros_that_may_broadcast(
// CHECK-DAG: dense<0.000000e+00>
// CHECK: "tf.AddV2"
// CHECK: return
func.func @zeros_that_may_broadcast(%arg0: tensor<?xf32>) -> tensor<2xf32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tf.AddV2"(%arg0, %cst) : (tensor<?xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @involution(
// CHECK: return %arg0
func.func @involution(%arg0: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Neg"(%arg0) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.Neg"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func @idempotent(
// CHECK: "tf.Abs"
// CHECK: return
func.func @idempotent(%arg0: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Abs"(%arg0) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.Abs"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func @transposes_cancel(
// CHECK: return %arg0
func.func @transposes_cancel(%arg0: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 2, 0]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tf.Transpose"(%arg0, %cst) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
  %cst_0 = "tf.Const"() <{value = dense<[2, 0, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %1 = "tf.Transpose"(%0, %cst_0) : (tensor<3x4x2xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %1 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @slice_of_shape(
// CHECK-DAG: dense<[5, 7]>
// CHECK: return
func.func @slice_of_shape(%arg0: tensor<?x5x7xf32>) -> tensor<2xi32> {
  %0 = "tf.Shape"(%arg0) : (tensor<?x5x7xf32>) -> tensor<3xi32>
  %cst = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_0 = "tf.Const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tf.StridedSlice"(%0, %cst, %cst_0, %cst_1) : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: func @slice_of_unknown_size(
// CHECK-DAG: dense<1>
// CHECK-DAG: dense<2>
// CHECK-DAG: dense<0>
// CHECK: "tf.Shape"
// CHECK: "tf.StridedSlice"
// CHECK: return
func.func @slice_of_unknown_size(%arg0: tensor<?x5x7xf32>) -> tensor<2xi32> {
  %0 = "tf.Shape"(%arg0) : (tensor<?x5x7xf32>) -> tensor<3xi32>
  %cst = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_0 = "tf.Const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tf.StridedSlice"(%0, %cst, %cst_0, %cst_1) : (tensor<3xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: func @constants(
// CHECK-DAG: dense<-1.100000e+01>
// CHECK: return
func.func @constants() -> tensor<1x1xf32> {
  %cst = "tf.Const"() <{value = dense<[[1.000000e+00, 2.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %cst_0 = "tf.Const"() <{value = dense<[[3.000000e+00], [4.000000e+00]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %0 = "tf.MatMul"(%cst, %cst_0) : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  %1 = "tf.Neg"(%0) : (tensor<1x1xf32>) -> tensor<1x1xf32>
  return %1 : tensor<1x1xf32>
}

// CHECK-LABEL: func @huge_fill(
// CHECK-DAG: dense<100000>
// CHECK: return
func.func @huge_fill() -> tensor<2xi32> {
  %cst = "tf.Const"() <{value = dense<100000> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.Fill"(%cst, %cst_0) : (tensor<2xi32>, tensor<f32>) -> tensor<100000x100000xf32>
  %1 = "tf.Shape"(%0) : (tensor<100000x100000xf32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// Folding would make the model far larger.
// CHECK-LABEL: func @large_tile(
// CHECK-DAG: dense<[1.000000e+00, 2.000000e+00]>
// CHECK-DAG: dense<4000>
// CHECK: "tf.Tile"
// CHECK: return
func.func @large_tile() -> tensor<8000xf32> {
  %cst = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cst_0 = "tf.Const"() <{value = dense<4000> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.Tile"(%cst, %cst_0) : (tensor<2xf32>, tensor<1xi32>) -> tensor<8000xf32>
  return %0 : tensor<8000xf32>
}
