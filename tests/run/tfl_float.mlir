// The expected results are those of TFLite 2.19's reference kernels.

// Arithmetic stops at the largest float, a maximum prefers its second operand, and TANH is not applied.
// RUN: assay run %s --function extremes | FileCheck %s --check-prefix EXTREMES
// EXTREMES: out0: float32[3] = [3.4028235e+38, NaN, NaN]
// EXTREMES-NEXT: out1: float32[3] = [3e+38, 2, NaN]
// EXTREMES-NEXT: out2: float32[3] = [6, 0, 1]
// EXTREMES-NEXT: out3: float32[3] = [36, 0, 1]
func.func @extremes() -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %a = arith.constant dense<[3.0e38, 0x7FC00000, 1.0]> : tensor<3xf32>
  %b = arith.constant dense<[3.0e38, 2.0, 0x7FC00000]> : tensor<3xf32>
  %sum = "tfl.add"(%a, %b) {fused_activation_function = "NONE"} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %top = "tfl.maximum"(%a, %b) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %six = "tfl.relu6"(%a) : (tensor<3xf32>) -> tensor<3xf32>
  %tanh = "tfl.mul"(%six, %six) {fused_activation_function = "TANH"} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %sum, %top, %six, %tanh : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

// Padding takes no part in an average, and a transposed convolution spreads each pixel.
// RUN: assay run %s --function windows | FileCheck %s --check-prefix WINDOWS
// WINDOWS{LITERAL}: out0: float32[1, 1, 3, 1] = [[[[1.5], [3], [4]]]]
// WINDOWS-NEXT{LITERAL}: out1: float32[1, 1, 2, 1] = [[[[195], [47]]]]
// WINDOWS-NEXT{LITERAL}: out2: float32[1, 1, 6, 1] = [[[[0], [0], [87], [5], [191], [45]]]]
func.func @windows() -> (tensor<1x1x3x1xf32>, tensor<1x1x2x1xf32>, tensor<1x1x6x1xf32>) {
  %x = arith.constant dense<[[[[1.0], [2.0], [6.0]]]]> : tensor<1x1x3x1xf32>
  %w = arith.constant dense<[[[[1.0], [10.0], [100.0]]]]> : tensor<1x1x3x1xf32>
  %bias = arith.constant dense<[-15.0]> : tensor<1xf32>
  %shape = arith.constant dense<[1, 1, 6, 1]> : tensor<4xi32>
  %mean = "tfl.average_pool_2d"(%x) {filter_height = 1 : i32, filter_width = 3 : i32, padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32, fused_activation_function = "NONE"} : (tensor<1x1x3x1xf32>) -> tensor<1x1x3x1xf32>
  %conv = "tfl.conv_2d"(%x, %w, %bias) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, padding = "SAME", stride_h = 1 : i32, stride_w = 2 : i32, fused_activation_function = "NONE"} : (tensor<1x1x3x1xf32>, tensor<1x1x3x1xf32>, tensor<1xf32>) -> tensor<1x1x2x1xf32>
  %up = "tfl.transpose_conv"(%shape, %w, %x, %bias) {padding = "SAME", stride_h = 1 : i32, stride_w = 2 : i32, fused_activation_function = "RELU"} : (tensor<4xi32>, tensor<1x1x3x1xf32>, tensor<1x1x3x1xf32>, tensor<1xf32>) -> tensor<1x1x6x1xf32>
  return %mean, %conv, %up : tensor<1x1x3x1xf32>, tensor<1x1x2x1xf32>, tensor<1x1x6x1xf32>
}

// RUN: assay run %s --function movement | FileCheck %s --check-prefix MOVEMENT
// MOVEMENT{LITERAL}: out0: int32[2, 6] = [[3, 2, 1, 2, 3, 2], [6, 5, 4, 5, 6, 5]]
// MOVEMENT-NEXT{LITERAL}: out1: int32[2, 5] = [[1, 9, 2, 9, 3], [4, 9, 5, 9, 6]]
// MOVEMENT-NEXT{LITERAL}: out2: float32[3, 1] = [[2.5], [2.5], [1.5]]
func.func @movement() -> (tensor<2x6xi32>, tensor<2x5xi32>, tensor<3x1xf32>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %pads = arith.constant dense<[[0, 0], [2, 1]]> : tensor<2x2xi32>
  %gaps = arith.constant dense<[1, 2]> : tensor<2xi32>
  %nine = arith.constant dense<9> : tensor<i32>
  %rows = arith.constant dense<[1, 1, 0]> : tensor<3xi32>
  %mirror = "tfl.mirror_pad"(%x, %pads) {mode = #tfl<mirror_pad_attr REFLECT>} : (tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x6xi32>
  %wide = "tfl.dilate"(%x, %gaps, %nine) : (tensor<2x3xi32>, tensor<2xi32>, tensor<i32>) -> tensor<2x5xi32>
  %table = arith.constant dense<[[1.5], [2.5]]> : tensor<2x1xf32>
  %picked = "tfl.embedding_lookup"(%rows, %table) : (tensor<3xi32>, tensor<2x1xf32>) -> tensor<3x1xf32>
  return %mirror, %wide, %picked : tensor<2x6xi32>, tensor<2x5xi32>, tensor<3x1xf32>
}
