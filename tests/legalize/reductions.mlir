// RUN: assay opt %s -tfl-legalize-tf | FileCheck %s

// CHECK-LABEL: func @max(
// CHECK: "tfl.reduce_max"{{.*}}keep_dims = true
// CHECK: return
func.func @max(%arg0: tensor<2x3x2xf32>) -> tensor<1x3x1xf32> {
  %cst = "tf.Const"() <{value = dense<[0, -1]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %0 = "tf.Max"(%arg0, %cst) <{keep_dims = true}> : (tensor<2x3x2xf32>, tensor<2xi64>) -> tensor<1x3x1xf32>
  return %0 : tensor<1x3x1xf32>
}

// CHECK-LABEL: func @mean(
// CHECK: "tfl.mean"{{.*}}keep_dims = true
// CHECK: return
func.func @mean(%arg0: tensor<2x3x2xf32>) -> tensor<1x3x1xf32> {
  %cst = "tf.Const"() <{value = dense<[0, -1]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %0 = "tf.Mean"(%arg0, %cst) <{keep_dims = true}> : (tensor<2x3x2xf32>, tensor<2xi64>) -> tensor<1x3x1xf32>
  return %0 : tensor<1x3x1xf32>
}

// CHECK-LABEL: func @min(
// CHECK: "tfl.reduce_min"{{.*}}keep_dims = true
// CHECK: return
func.func @min(%arg0: tensor<2x3x2xf32>) -> tensor<1x3x1xf32> {
  %cst = "tf.Const"() <{value = dense<[0, -1]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %0 = "tf.Min"(%arg0, %cst) <{keep_dims = true}> : (tensor<2x3x2xf32>, tensor<2xi64>) -> tensor<1x3x1xf32>
  return %0 : tensor<1x3x1xf32>
}

// CHECK-LABEL: func @prod(
// CHECK: "tfl.reduce_prod"{{.*}}keep_dims = true
// CHECK: return
func.func @prod(%arg0: tensor<2x3x2xf32>) -> tensor<1x3x1xf32> {
  %cst = "tf.Const"() <{value = dense<[0, -1]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %0 = "tf.Prod"(%arg0, %cst) <{keep_dims = true}> : (tensor<2x3x2xf32>, tensor<2xi64>) -> tensor<1x3x1xf32>
  return %0 : tensor<1x3x1xf32>
}

// CHECK-LABEL: func @sum(
// CHECK: "tfl.sum"{{.*}}keep_dims = true
// CHECK: return
func.func @sum(%arg0: tensor<2x3x2xf32>) -> tensor<1x3x1xf32> {
  %cst = "tf.Const"() <{value = dense<[0, -1]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %0 = "tf.Sum"(%arg0, %cst) <{keep_dims = true}> : (tensor<2x3x2xf32>, tensor<2xi64>) -> tensor<1x3x1xf32>
  return %0 : tensor<1x3x1xf32>
}

// CHECK-LABEL: func @all(
// CHECK: "tfl.reduce_all"
// CHECK: return
func.func @all(%arg0: tensor<2x3xi1>) -> tensor<2xi1> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.All"(%arg0, %cst) : (tensor<2x3xi1>, tensor<i32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK-LABEL: func @any(
// CHECK: "tfl.reduce_any"
// CHECK: return
func.func @any(%arg0: tensor<2x3xi1>) -> tensor<2xi1> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Any"(%arg0, %cst) : (tensor<2x3xi1>, tensor<i32>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

// CHECK-LABEL: func @arg_max(
// CHECK: "tfl.arg_max"
// CHECK: return
func.func @arg_max(%arg0: tensor<2x3xf32>) -> tensor<2xi64> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.ArgMax"(%arg0, %cst) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// CHECK-LABEL: func @arg_min(
// CHECK: "tfl.arg_min"
// CHECK: return
func.func @arg_min(%arg0: tensor<2x3xf32>) -> tensor<2xi64> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.ArgMin"(%arg0, %cst) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// CHECK-LABEL: func @unsorted_segment_max(
// CHECK: "tfl.unsorted_segment_max"
// CHECK: return
func.func @unsorted_segment_max(%arg0: tensor<4x2xf32>) -> tensor<3x2xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 0, 2, 1]> : tensor<4xi64>}> : () -> tensor<4xi64>
  %cst_0 = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.UnsortedSegmentMax"(%arg0, %cst, %cst_0) : (tensor<4x2xf32>, tensor<4xi64>, tensor<i32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @unsorted_segment_min(
// CHECK: "tfl.unsorted_segment_min"
// CHECK: return
func.func @unsorted_segment_min(%arg0: tensor<4x2xf32>) -> tensor<3x2xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 0, 2, 1]> : tensor<4xi64>}> : () -> tensor<4xi64>
  %cst_0 = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.UnsortedSegmentMin"(%arg0, %cst, %cst_0) : (tensor<4x2xf32>, tensor<4xi64>, tensor<i32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @unsorted_segment_prod(
// CHECK: "tfl.unsorted_segment_prod"
// CHECK: return
func.func @unsorted_segment_prod(%arg0: tensor<4x2xf32>) -> tensor<3x2xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 0, 2, 1]> : tensor<4xi64>}> : () -> tensor<4xi64>
  %cst_0 = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.UnsortedSegmentProd"(%arg0, %cst, %cst_0) : (tensor<4x2xf32>, tensor<4xi64>, tensor<i32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @unsorted_segment_sum(
// CHECK: "tfl.unsorted_segment_sum"
// CHECK: return
func.func @unsorted_segment_sum(%arg0: tensor<4x2xf32>) -> tensor<3x2xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 0, 2, 1]> : tensor<4xi64>}> : () -> tensor<4xi64>
  %cst_0 = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.UnsortedSegmentSum"(%arg0, %cst, %cst_0) : (tensor<4x2xf32>, tensor<4xi64>, tensor<i32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @cumsum(
// CHECK: "tfl.cumsum"{{.*}}exclusive = true{{.*}}reverse = true
// CHECK: return
func.func @cumsum(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Cumsum"(%arg0, %cst) <{exclusive = true, reverse = true}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @segment_sum(
// CHECK: "tfl.segment_sum"
// CHECK: return
func.func @segment_sum(%arg0: tensor<3x2xf32>) -> tensor<?x2xf32> {
  %cst = "tf.Const"() <{value = dense<[0, 0, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tf.SegmentSum"(%arg0, %cst) : (tensor<3x2xf32>, tensor<3xi32>) -> tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}

// CHECK-LABEL: func @top_k(
// CHECK: "tfl.topk_v2"
// CHECK: return
func.func @top_k(%arg0: tensor<2x5xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>) {
  %cst = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %values, %indices = "tf.TopKV2"(%arg0, %cst) : (tensor<2x5xf32>, tensor<i32>) -> (tensor<2x2xf32>, tensor<2x2xi32>)
  return %values, %indices : tensor<2x2xf32>, tensor<2x2xi32>
}

// CHECK-LABEL: func @approx_top_k(
// CHECK: "tfl.topk_v2"
// CHECK: return
func.func @approx_top_k(%arg0: tensor<2x5xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>) {
  %values, %indices = "tf.ApproxTopK"(%arg0) <{k = 2 : i64}> : (tensor<2x5xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>)
  return %values, %indices : tensor<2x2xf32>, tensor<2x2xi32>
}

// CHECK-LABEL: func @unique(
// CHECK: "tfl.unique"
// CHECK: return
func.func @unique(%arg0: tensor<6xi32>) -> (tensor<?xi32>, tensor<6xi32>) {
  %y, %idx = "tf.Unique"(%arg0) : (tensor<6xi32>) -> (tensor<?xi32>, tensor<6xi32>)
  return %y, %idx : tensor<?xi32>, tensor<6xi32>
}

// CHECK-LABEL: func @where(
// CHECK: "tfl.where"
// CHECK: return
func.func @where(%arg0: tensor<2x3xi1>) -> tensor<?x2xi64> {
  %0 = "tf.Where"(%arg0) : (tensor<2x3xi1>) -> tensor<?x2xi64>
  return %0 : tensor<?x2xi64>
}
