// RUN: assay opt %s -tfl-legalize-tf | FileCheck %s

// CHECK-LABEL: func @broadcast_args(
// CHECK: "tfl.broadcast_args"
// CHECK: return
func.func @broadcast_args(%arg0: tensor<2xi32>, %arg1: tensor<1xi32>) -> tensor<2xi32> {
  %0 = "tf.BroadcastArgs"(%arg0, %arg1) : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func @broadcast_to(
// CHECK: "tfl.broadcast_to"
// CHECK: return
func.func @broadcast_to(%arg0: tensor<3xf32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.BroadcastTo"(%arg0, %cst) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @expand_dims(
// CHECK: "tfl.expand_dims"
// CHECK: return
func.func @expand_dims(%arg0: tensor<3xf32>) -> tensor<3x1xf32> {
  %cst = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.ExpandDims"(%arg0, %cst) : (tensor<3xf32>, tensor<i32>) -> tensor<3x1xf32>
  return %0 : tensor<3x1xf32>
}

// CHECK-LABEL: func @fill(
// CHECK: "tfl.fill"
// CHECK: return
func.func @fill(%arg0: tensor<f32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Fill"(%cst, %arg0) : (tensor<2xi32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @one_hot(
// CHECK: "tfl.one_hot"{{.*}}axis = 0 : i32
// CHECK: return
func.func @one_hot(%arg0: tensor<3xi32>) -> tensor<4x3xf32> {
  %cst = "tf.Const"() <{value = dense<4> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_1 = "tf.Const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.OneHot"(%arg0, %cst, %cst_0, %cst_1) <{axis = 0 : i64}> : (tensor<3xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func @range(
// CHECK: "tfl.range"
// CHECK: return
func.func @range(%arg0: tensor<i32>) -> tensor<?xi32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Range"(%cst, %arg0, %cst_0) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: func @rank(
// CHECK: "tfl.rank"
// CHECK: return
func.func @rank(%arg0: tensor<*xf32>) -> tensor<i32> {
  %0 = "tf.Rank"(%arg0) : (tensor<*xf32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-LABEL: func @reshape(
// CHECK: "tfl.reshape"
// CHECK: return
func.func @reshape(%arg0: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %cst = "tf.Const"() <{value = dense<[-1, 2]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %0 = "tf.Reshape"(%arg0, %cst) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @reshape_to_wide_sizes(
// CHECK: "tfl.cast"
// CHECK: "tfl.reshape"
// CHECK: return
func.func @reshape_to_wide_sizes(%arg0: tensor<2x3xf32>, %arg1: tensor<2xi64>) -> tensor<?x?xf32> {
  %0 = "tf.Reshape"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func @shape(
// CHECK: "tfl.shape"
// CHECK: return
func.func @shape(%arg0: tensor<?x3xf32>) -> tensor<2xi32> {
  %0 = "tf.Shape"(%arg0) : (tensor<?x3xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func @shape_n(
// CHECK: "tfl.shape"
// CHECK: return
func.func @shape_n(%arg0: tensor<?x3xf32>, %arg1: tensor<2xf32>) -> (tensor<2xi32>, tensor<1xi32>) {
  %0:2 = "tf.ShapeN"(%arg0, %arg1) : (tensor<?x3xf32>, tensor<2xf32>) -> (tensor<2xi32>, tensor<1xi32>)
  return %0#0, %0#1 : tensor<2xi32>, tensor<1xi32>
}

// CHECK-LABEL: func @squeeze(
// CHECK: "tfl.squeeze"{{.*}}squeeze_dims = [-1]
// CHECK: return
func.func @squeeze(%arg0: tensor<1x3x1xf32>) -> tensor<1x3xf32> {
  %0 = "tf.Squeeze"(%arg0) <{squeeze_dims = [-1]}> : (tensor<1x3x1xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}

// CHECK-LABEL: func @batch_to_space(
// CHECK: "tfl.batch_to_space_nd"
// CHECK: return
func.func @batch_to_space(%arg0: tensor<4x2x2x1xf32>) -> tensor<1x3x3x1xf32> {
  %cst = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.BatchToSpaceND"(%arg0, %cst, %cst_0) : (tensor<4x2x2x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x3x3x1xf32>
  return %0 : tensor<1x3x3x1xf32>
}

// CHECK-LABEL: func @space_to_batch(
// CHECK: "tfl.space_to_batch_nd"
// CHECK: return
func.func @space_to_batch(%arg0: tensor<1x3x3x1xf32>) -> tensor<4x2x2x1xf32> {
  %cst = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<1x3x3x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x2x2x1xf32>
  return %0 : tensor<4x2x2x1xf32>
}

// CHECK-LABEL: func @depth_to_space(
// CHECK: "tfl.depth_to_space"{{.*}}block_size = 2 : i32
// CHECK: return
func.func @depth_to_space(%arg0: tensor<1x1x2x4xf32>) -> tensor<1x2x4x1xf32> {
  %0 = "tf.DepthToSpace"(%arg0) <{block_size = 2 : i64}> : (tensor<1x1x2x4xf32>) -> tensor<1x2x4x1xf32>
  return %0 : tensor<1x2x4x1xf32>
}

// CHECK-LABEL: func @space_to_depth(
// CHECK: "tfl.space_to_depth"{{.*}}block_size = 2 : i32
// CHECK: return
func.func @space_to_depth(%arg0: tensor<1x2x4x1xf32>) -> tensor<1x1x2x4xf32> {
  %0 = "tf.SpaceToDepth"(%arg0) <{block_size = 2 : i64}> : (tensor<1x2x4x1xf32>) -> tensor<1x1x2x4xf32>
  return %0 : tensor<1x1x2x4xf32>
}

// CHECK-LABEL: func @mirror_pad(
// CHECK: "tfl.mirror_pad"{{.*}}mode = #tfl<mirror_pad_attr REFLECT>
// CHECK: return
func.func @mirror_pad(%arg0: tensor<2x3xf32>) -> tensor<3x6xf32> {
  %cst = "tf.Const"() <{value = dense<[[1, 0], [2, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.MirrorPad"(%arg0, %cst) <{mode = "REFLECT"}> : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<3x6xf32>
  return %0 : tensor<3x6xf32>
}

// CHECK-LABEL: func @pad(
// CHECK: "tfl.pad"
// CHECK: return
func.func @pad(%arg0: tensor<2x3xf32>) -> tensor<3x6xf32> {
  %cst = "tf.Const"() <{value = dense<[[1, 0], [2, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.Pad"(%arg0, %cst) : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<3x6xf32>
  return %0 : tensor<3x6xf32>
}

// CHECK-LABEL: func @pad_v2(
// CHECK: "tfl.padv2"
// CHECK: return
func.func @pad_v2(%arg0: tensor<2x3xf32>, %arg1: tensor<f32>) -> tensor<3x6xf32> {
  %cst = "tf.Const"() <{value = dense<[[1, 0], [2, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.PadV2"(%arg0, %cst, %arg1) : (tensor<2x3xf32>, tensor<2x2xi32>, tensor<f32>) -> tensor<3x6xf32>
  return %0 : tensor<3x6xf32>
}

// CHECK-LABEL: func @pack(
// CHECK: "tfl.pack"{{.*}}axis = -1 : i32{{.*}}values_count = 2 : i32
// CHECK: return
func.func @pack(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3x2xf32> {
  %0 = "tf.Pack"(%arg0, %arg1) <{axis = -1 : i64}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @unpack(
// CHECK: "tfl.unpack"{{.*}}axis = 1 : i32{{.*}}num = 2 : i32
// CHECK: return
func.func @unpack(%arg0: tensor<3x2xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0:2 = "tf.Unpack"(%arg0) <{axis = 1 : i64}> : (tensor<3x2xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  return %0#0, %0#1 : tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func @split(
// CHECK: "tfl.split"{{.*}}num_splits = 2 : i32
// CHECK: return
func.func @split(%arg0: tensor<2x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0:2 = "tf.Split"(%cst, %arg0) : (tensor<i32>, tensor<2x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>)
  return %0#0, %0#1 : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func @split_v(
// CHECK: "tfl.split_v"{{.*}}num_splits = 2 : i32
// CHECK: return
func.func @split_v(%arg0: tensor<2x4xf32>) -> (tensor<2x1xf32>, tensor<2x3xf32>) {
  %cst = "tf.Const"() <{value = dense<[1, -1]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0:2 = "tf.SplitV"(%arg0, %cst, %cst_0) : (tensor<2x4xf32>, tensor<2xi64>, tensor<i32>) -> (tensor<2x1xf32>, tensor<2x3xf32>)
  return %0#0, %0#1 : tensor<2x1xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func @concat(
// CHECK: "tfl.concatenation"{{.*}}axis = 1 : i32
// CHECK: return
func.func @concat(%arg0: tensor<2x1xf32>, %arg1: tensor<2x2xf32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Concat"(%cst, %arg0, %arg1) : (tensor<i32>, tensor<2x1xf32>, tensor<2x2xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @concat_v2(
// CHECK: "tfl.concatenation"{{.*}}axis = -1 : i32
// CHECK: return
func.func @concat_v2(%arg0: tensor<2x1xf32>, %arg1: tensor<2x2xf32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.ConcatV2"(%arg0, %arg1, %cst) : (tensor<2x1xf32>, tensor<2x2xf32>, tensor<i32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @reverse_sequence(
// CHECK: "tfl.reverse_sequence"{{.*}}batch_dim = 0 : i32{{.*}}seq_dim = 1 : i32
// CHECK: return
func.func @reverse_sequence(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.ReverseSequence"(%arg0, %cst) <{seq_dim = 1 : i64}> : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @reverse(
// CHECK: "tfl.reverse_v2"
// CHECK: return
func.func @reverse(%arg0: tensor<2x3x2xf32>) -> tensor<2x3x2xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.ReverseV2"(%arg0, %cst) : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<2x3x2xf32>
  return %0 : tensor<2x3x2xf32>
}

// The kernel takes only neighbouring axes.
// CHECK-LABEL: func @reverse_apart(
// CHECK: "tfl.reverse_v2"
// CHECK: "tfl.reverse_v2"
// CHECK: return
func.func @reverse_apart(%arg0: tensor<2x3x2xf32>) -> tensor<2x3x2xf32> {
  %cst = "tf.Const"() <{value = dense<[0, -1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.ReverseV2"(%arg0, %cst) : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<2x3x2xf32>
  return %0 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func @slice(
// CHECK: "tfl.slice"
// CHECK: return
func.func @slice(%arg0: tensor<3x4xf32>) -> tensor<2x2xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[-1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Slice"(%arg0, %cst, %cst_0) : (tensor<3x4xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func @strided_slice_to_the_end(
// CHECK: "tfl.strided_slice"{{.*}}begin_mask = 0 : i32{{.*}}ellipsis_mask = 0 : i32{{.*}}end_mask = 0 : i32{{.*}}new_axis_mask = 0 : i32{{.*}}shrink_axis_mask = 0 : i32
// CHECK: return
func.func @strided_slice_to_the_end(%arg0: tensor<5xf32>) -> tensor<2xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
  %cst_0 = "tf.Const"() <{value = dense<9223372036854775807> : tensor<1xi64>}> : () -> tensor<1xi64>
  %cst_1 = "tf.Const"() <{value = dense<2> : tensor<1xi64>}> : () -> tensor<1xi64>
  %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) : (tensor<5xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// TFLite would take the first row, as the mask says.
// CHECK-LABEL: func @strided_slice_of_masked_index(
// CHECK: "tfl.strided_slice"{{.*}}begin_mask = 2 : i32{{.*}}ellipsis_mask = 0 : i32{{.*}}end_mask = 2 : i32{{.*}}new_axis_mask = 0 : i32{{.*}}shrink_axis_mask = 1 : i32
// CHECK: return
func.func @strided_slice_of_masked_index(%arg0: tensor<3x2xf32>) -> tensor<2xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[2, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) <{begin_mask = 3 : i64, end_mask = 2 : i64, shrink_axis_mask = 1 : i64}> : (tensor<3x2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @tile(
// CHECK: "tfl.tile"
// CHECK: return
func.func @tile(%arg0: tensor<2x1xf32>) -> tensor<4x3xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Tile"(%arg0, %cst) : (tensor<2x1xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func @transpose(
// CHECK: "tfl.transpose"
// CHECK: return
func.func @transpose(%arg0: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 0, 1]> : tensor<3xi64>}> : () -> tensor<3xi64>
  %0 = "tf.Transpose"(%arg0, %cst) : (tensor<2x3x4xf32>, tensor<3xi64>) -> tensor<4x2x3xf32>
  return %0 : tensor<4x2x3xf32>
}

// CHECK-LABEL: func @dynamic_update_slice(
// CHECK: "tfl.dynamic_update_slice"
// CHECK: return
func.func @dynamic_update_slice(%arg0: tensor<4x3xf32>, %arg1: tensor<2x1xf32>, %arg2: tensor<2xi32>) -> tensor<4x3xf32> {
  %0 = "tf.XlaDynamicUpdateSlice"(%arg0, %arg1, %arg2) : (tensor<4x3xf32>, tensor<2x1xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func @gather(
// CHECK: "tfl.gather"{{.*}}axis = 0 : i32{{.*}}batch_dims = 0 : i32
// CHECK: return
func.func @gather(%arg0: tensor<4x2xf32>) -> tensor<2x2xf32> {
  %cst = "tf.Const"() <{value = dense<[3, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Gather"(%arg0, %cst) : (tensor<4x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func @gather_v2(
// CHECK: "tfl.gather"{{.*}}axis = 1 : i32{{.*}}batch_dims = 1 : i32
// CHECK: return
func.func @gather_v2(%arg0: tensor<2x4xf32>) -> tensor<2x1xf32> {
  %cst = "tf.Const"() <{value = dense<[[3], [0]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.GatherV2"(%arg0, %cst, %cst_0) <{batch_dims = 1 : i64}> : (tensor<2x4xf32>, tensor<2x1xi32>, tensor<i32>) -> tensor<2x1xf32>
  return %0 : tensor<2x1xf32>
}

// CHECK-LABEL: func @gather_nd(
// CHECK: "tfl.gather_nd"
// CHECK: return
func.func @gather_nd(%arg0: tensor<2x4xf32>) -> tensor<2xf32> {
  %cst = "tf.Const"() <{value = dense<[[1, 3], [0, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.GatherNd"(%arg0, %cst) : (tensor<2x4xf32>, tensor<2x2xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @matrix_diag(
// CHECK: "tfl.matrix_diag"
// CHECK: return
func.func @matrix_diag(%arg0: tensor<2x3xf32>) -> tensor<2x3x3xf32> {
  %0 = "tf.MatrixDiag"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3x3xf32>
  return %0 : tensor<2x3x3xf32>
}

// CHECK-LABEL: func @matrix_diag_v2(
// CHECK: "tfl.matrix_diag"
// CHECK: return
func.func @matrix_diag_v2(%arg0: tensor<3xf32>) -> tensor<3x3xf32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %cst_2 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.MatrixDiagV2"(%arg0, %cst, %cst_0, %cst_1, %cst_2) : (tensor<3xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

// CHECK-LABEL: func @matrix_diag_v3(
// CHECK: "tfl.matrix_diag"
// CHECK: return
func.func @matrix_diag_v3(%arg0: tensor<3xf32>) -> tensor<3x3xf32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %cst_2 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.MatrixDiagV3"(%arg0, %cst, %cst_0, %cst_1, %cst_2) : (tensor<3xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

// CHECK-LABEL: func @matrix_set_diag(
// CHECK: "tfl.matrix_set_diag"
// CHECK: return
func.func @matrix_set_diag(%arg0: tensor<2x3xf32>, %arg1: tensor<2xf32>) -> tensor<2x3xf32> {
  %0 = "tf.MatrixSetDiag"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @matrix_set_diag_v2(
// CHECK: "tfl.matrix_set_diag"
// CHECK: return
func.func @matrix_set_diag_v2(%arg0: tensor<2x3xf32>, %arg1: tensor<2xf32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.MatrixSetDiagV2"(%arg0, %arg1, %cst) : (tensor<2x3xf32>, tensor<2xf32>, tensor<i32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @matrix_set_diag_v3(
// CHECK: "tfl.matrix_set_diag"
// CHECK: return
func.func @matrix_set_diag_v3(%arg0: tensor<2x3xf32>, %arg1: tensor<2xf32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.MatrixSetDiagV3"(%arg0, %arg1, %cst) : (tensor<2x3xf32>, tensor<2xf32>, tensor<i32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @scatter_nd(
// CHECK: "tfl.scatter_nd"
// CHECK: return
func.func @scatter_nd(%arg0: tensor<3xf32>) -> tensor<4xf32> {
  %cst = "tf.Const"() <{value = dense<[[1], [3], [1]]> : tensor<3x1xi64>}> : () -> tensor<3x1xi64>
  %cst_0 = "tf.Const"() <{value = dense<4> : tensor<1xi64>}> : () -> tensor<1xi64>
  %0 = "tf.ScatterNd"(%cst, %arg0, %cst_0) : (tensor<3x1xi64>, tensor<3xf32>, tensor<1xi64>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @scatter_add(
// CHECK: "tfl.scatter_nd"
// CHECK: tfl.add
// CHECK: return
func.func @scatter_add(%arg0: tensor<4xf32>, %arg1: tensor<3xf32>) -> tensor<4xf32> {
  %cst = "tf.Const"() <{value = dense<[[1], [3], [1]]> : tensor<3x1xi32>}> : () -> tensor<3x1xi32>
  %0 = "tf.TensorScatterAdd"(%arg0, %cst, %arg1) : (tensor<4xf32>, tensor<3x1xi32>, tensor<3xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @sparse_to_dense(
// CHECK: "tfl.sparse_to_dense"
// CHECK: return
func.func @sparse_to_dense(%arg0: tensor<2xf32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<[[0, 1], [1, 2]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_1 = "tf.Const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.SparseToDense"(%cst, %cst_0, %arg0, %cst_1) : (tensor<2x2xi32>, tensor<2xi32>, tensor<2xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// numerics: skip -- the results are random
// CHECK-LABEL: func @random(
// CHECK: "tfl.random_uniform"{{.*}}seed = 1 : i64, seed2 = 0 : i64
// CHECK: "tfl.random_standard_normal"{{.*}}seed = 0 : i64, seed2 = 0 : i64
// CHECK: "tfl.multinomial"{{.*}}seed = 0 : i64, seed2 = 0 : i64
// CHECK: return
func.func @random(%arg0: tensor<2xi32>, %arg1: tensor<1x3xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>, tensor<1x2xi64>) {
  %0 = "tf.RandomUniform"(%arg0) <{seed = 1 : i64}> : (tensor<2xi32>) -> tensor<?x?xf32>
  %1 = "tf.RandomStandardNormal"(%arg0) : (tensor<2xi32>) -> tensor<?x?xf32>
  %cst = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tf.Multinomial"(%arg1, %cst) : (tensor<1x3xf32>, tensor<i32>) -> tensor<1x2xi64>
  return %0, %1, %2 : tensor<?x?xf32>, tensor<?x?xf32>, tensor<1x2xi64>
}
