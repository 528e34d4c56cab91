// RUN: assay opt %s -tf-xla-cluster=ops=PW | FileCheck %s --check-prefixes=CHECK,PW --implicit-check-not=_XlaCluster
// RUN: assay opt %s -tf-xla-cluster="ops=PW,RED" | FileCheck %s --check-prefixes=CHECK,RED --implicit-check-not=_XlaCluster
// RUN: assay opt %s -tf-xla-cluster=ops=FUSIBLE | FileCheck %s --check-prefixes=CHECK,RED --implicit-check-not=_XlaCluster
// RUN: assay opt %s -tf-xla-cluster="ops=Tanh,Sum min-size=2" | FileCheck %s --check-prefix=NAMED --implicit-check-not=_XlaCluster
// RUN: not assay opt %s -tf-xla-cluster=ops=PW,Tanhh 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// UNKNOWN: 'Tanhh' is neither a category nor an op; did you mean 'Tanh'?

// The Add needs the MatMul, which needs the first cluster, so it starts another. A constant joins its user.
// CHECK-LABEL: func @around_a_matmul(
// CHECK: "tf.Const"{{.*}}_XlaCluster = "cluster_0"
// CHECK-COUNT-4: _XlaCluster = "cluster_1"
// CHECK-NEXT: "tf.MatMul"
// CHECK-COUNT-3: _XlaCluster = "cluster_0"
func.func @around_a_matmul(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %two = "tf.Const"() {value = dense<2.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.Abs"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "tf.Sqrt"(%0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = "tf.Sin"(%1) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %3 = "tf.Neg"(%2) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %4 = "tf.MatMul"(%3, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %5 = "tf.AddV2"(%3, %4) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %6 = "tf.Mul"(%5, %two) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  %7 = "tf.Cos"(%6) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %7 : tensor<2x2xf32>
}

// Without the Sum, the groups are too small.
// CHECK-LABEL: func @through_a_sum(
// PW: "tf.Sum"
// RED-COUNT-4: _XlaCluster = "cluster_2"
// NAMED: "tf.Tanh"{{.*}}_XlaCluster = "cluster_0"
// NAMED-NEXT: "tf.Sum"{{.*}}_XlaCluster = "cluster_0"
func.func @through_a_sum(%x: tensor<2x2xf32>, %axis: tensor<i32>) -> tensor<2xf32> {
  %0 = "tf.Abs"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "tf.Tanh"(%0) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %2 = "tf.Sum"(%1, %axis) : (tensor<2x2xf32>, tensor<i32>) -> tensor<2xf32>
  %3 = "tf.Neg"(%2) : (tensor<2xf32>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}
