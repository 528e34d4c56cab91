// Blocks of 1x2, of which each row stores those that are not zero. The attribute "value" is a placeholder.
// RUN: assay run %s | FileCheck %s
// CHECK{LITERAL}: out0: float32[2, 4] = [[0, 0, 1, 2], [3, 4, 5, 6]]
func.func @main() -> tensor<2x4xf32> {
  %sparse = "tfl.pseudo_sparse_const"() {
    value = dense<0.0> : tensor<2x4xf32>,
    compressed_data = dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]> : tensor<6xf32>,
    s_param = #tfl.sparsity_parameter<traversal_order = [0, 1, 2], block_map = [1], dim_metadata =
      <format = DENSE, dense_size = 2, segments = [], indices = []>,
      <format = SPARSE_CSR, dense_size = 0, segments = [0, 1, 3], indices = [1, 0, 1]>,
      <format = DENSE, dense_size = 2, segments = [], indices = []>>
  } : () -> tensor<2x4xf32>
  %dense = "tfl.densify"(%sparse) : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %dense : tensor<2x4xf32>
}
