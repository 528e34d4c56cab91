// RUN: assay opt %s -tfl-legalize-tf | FileCheck %s

// CHECK-LABEL: func @abs(
// CHECK: "tfl.abs"
// CHECK: return
func.func @abs(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Abs"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @ceil(
// CHECK: "tfl.ceil"
// CHECK: return
func.func @ceil(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Ceil"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @cos(
// CHECK: "tfl.cos"
// CHECK: return
func.func @cos(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Cos"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @exp(
// CHECK: "tfl.exp"
// CHECK: return
func.func @exp(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Exp"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @floor(
// CHECK: "tfl.floor"
// CHECK: return
func.func @floor(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Floor"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @log(
// CHECK: "tfl.log"
// CHECK: return
func.func @log(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Log"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @neg(
// CHECK: "tfl.neg"
// CHECK: return
func.func @neg(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Neg"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @rint(
// CHECK: "tfl.round"
// CHECK: return
func.func @rint(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Rint"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @round(
// CHECK: "tfl.round"
// CHECK: return
func.func @round(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Round"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @rsqrt(
// CHECK: "tfl.rsqrt"
// CHECK: return
func.func @rsqrt(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Rsqrt"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @sign(
// CHECK: "tfl.sign"
// CHECK: return
func.func @sign(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Sign"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @sin(
// CHECK: "tfl.sin"
// CHECK: return
func.func @sin(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Sin"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @sqrt(
// CHECK: "tfl.sqrt"
// CHECK: return
func.func @sqrt(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Sqrt"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @square(
// CHECK: "tfl.square"
// CHECK: return
func.func @square(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Square"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @elu(
// CHECK: "tfl.elu"
// CHECK: return
func.func @elu(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Elu"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @log_softmax(
// CHECK: "tfl.log_softmax"
// CHECK: return
func.func @log_softmax(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.LogSoftmax"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @relu(
// CHECK: "tfl.relu"
// CHECK: return
func.func @relu(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Relu"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @relu6(
// CHECK: "tfl.relu6"
// CHECK: return
func.func @relu6(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Relu6"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @sigmoid(
// CHECK: "tfl.logistic"
// CHECK: return
func.func @sigmoid(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Sigmoid"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @softmax(
// CHECK: "tfl.softmax"{{.*}}beta = 1.000000e+00 : f32
// CHECK: return
func.func @softmax(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Softmax"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @tanh(
// CHECK: "tfl.tanh"
// CHECK: return
func.func @tanh(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Tanh"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @zeros_like(
// CHECK: "tfl.zeros_like"
// CHECK: return
func.func @zeros_like(%arg0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.ZerosLike"(%arg0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @complex_abs(
// CHECK: "tfl.complex_abs"
// CHECK: return
func.func @complex_abs(%arg0: tensor<3xcomplex<f32>>) -> tensor<3xf32> {
  %0 = "tf.ComplexAbs"(%arg0) : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @imag(
// CHECK: "tfl.imag"
// CHECK: return
func.func @imag(%arg0: tensor<3xcomplex<f32>>) -> tensor<3xf32> {
  %0 = "tf.Imag"(%arg0) : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @real(
// CHECK: "tfl.real"
// CHECK: return
func.func @real(%arg0: tensor<3xcomplex<f32>>) -> tensor<3xf32> {
  %0 = "tf.Real"(%arg0) : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @add(
// CHECK: tfl.add
// CHECK: return
func.func @add(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Add"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @add_v2(
// CHECK: tfl.add
// CHECK: return
func.func @add_v2(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.AddV2"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @atan2(
// CHECK: "tfl.atan2"
// CHECK: return
func.func @atan2(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Atan2"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @div(
// CHECK: tfl.div
// CHECK: return
func.func @div(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Div"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @real_div(
// CHECK: tfl.div
// CHECK: return
func.func @real_div(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.RealDiv"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @floor_mod(
// CHECK: "tfl.floor_mod"
// CHECK: return
func.func @floor_mod(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.FloorMod"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @maximum(
// CHECK: "tfl.maximum"
// CHECK: return
func.func @maximum(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Maximum"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @minimum(
// CHECK: "tfl.minimum"
// CHECK: return
func.func @minimum(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Minimum"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @mul(
// CHECK: tfl.mul
// CHECK: return
func.func @mul(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Mul"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @pow(
// CHECK: tfl.pow
// CHECK: return
func.func @pow(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Pow"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @squared_difference(
// CHECK: tfl.squared_difference
// CHECK: return
func.func @squared_difference(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.SquaredDifference"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @sub(
// CHECK: tfl.sub
// CHECK: return
func.func @sub(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Sub"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @bitwise_xor(
// CHECK: "tfl.bitwise_xor"
// CHECK: return
func.func @bitwise_xor(%arg0: tensor<4xi32>, %arg1: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.BitwiseXor"(%arg0, %arg1) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @floor_div(
// CHECK: tfl.floor_div
// CHECK: return
func.func @floor_div(%arg0: tensor<4xi32>, %arg1: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.FloorDiv"(%arg0, %arg1) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @right_shift(
// CHECK: "tfl.right_shift"
// CHECK: return
func.func @right_shift(%arg0: tensor<4xi32>, %arg1: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.RightShift"(%arg0, %arg1) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @truncate_div(
// CHECK: tfl.div
// CHECK: return
func.func @truncate_div(%arg0: tensor<4xi32>, %arg1: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.TruncateDiv"(%arg0, %arg1) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @logical_and(
// CHECK: tfl.logical_and
// CHECK: return
func.func @logical_and(%arg0: tensor<2x3xi1>, %arg1: tensor<3xi1>) -> tensor<2x3xi1> {
  %0 = "tf.LogicalAnd"(%arg0, %arg1) : (tensor<2x3xi1>, tensor<3xi1>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}

// CHECK-LABEL: func @logical_or(
// CHECK: tfl.logical_or
// CHECK: return
func.func @logical_or(%arg0: tensor<2x3xi1>, %arg1: tensor<3xi1>) -> tensor<2x3xi1> {
  %0 = "tf.LogicalOr"(%arg0, %arg1) : (tensor<2x3xi1>, tensor<3xi1>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}

// CHECK-LABEL: func @equal(
// CHECK: "tfl.equal"
// CHECK: return
func.func @equal(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xi1> {
  %0 = "tf.Equal"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}

// CHECK-LABEL: func @not_equal(
// CHECK: tfl.not_equal
// CHECK: return
func.func @not_equal(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xi1> {
  %0 = "tf.NotEqual"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}

// CHECK-LABEL: func @greater(
// CHECK: tfl.greater
// CHECK: return
func.func @greater(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xi1> {
  %0 = "tf.Greater"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}

// CHECK-LABEL: func @greater_equal(
// CHECK: tfl.greater_equal
// CHECK: return
func.func @greater_equal(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xi1> {
  %0 = "tf.GreaterEqual"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}

// CHECK-LABEL: func @less(
// CHECK: tfl.less
// CHECK: return
func.func @less(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xi1> {
  %0 = "tf.Less"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}

// CHECK-LABEL: func @less_equal(
// CHECK: tfl.less_equal
// CHECK: return
func.func @less_equal(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xi1> {
  %0 = "tf.LessEqual"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}

// CHECK-LABEL: func @bias_add(
// CHECK: tfl.add
// CHECK: return
func.func @bias_add(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.BiasAdd"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @bias_add_v1(
// CHECK: tfl.add
// CHECK: return
func.func @bias_add_v1(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.BiasAddV1"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @logical_not(
// CHECK: "tfl.logical_not"
// CHECK: return
func.func @logical_not(%arg0: tensor<3xi1>) -> tensor<3xi1> {
  %0 = "tf.LogicalNot"(%arg0) : (tensor<3xi1>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}

// CHECK-LABEL: func @leaky_relu(
// CHECK: "tfl.leaky_relu"{{.*}}alpha = 1.500000e+00 : f32
// CHECK: return
func.func @leaky_relu(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.LeakyRelu"(%arg0) <{alpha = 1.500000e+00 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @add_n(
// CHECK: "tfl.add_n"
// CHECK: return
func.func @add_n(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.AddN"(%arg0, %arg1, %arg0) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @bitcast(
// CHECK: "tfl.bitcast"
// CHECK: return
func.func @bitcast(%arg0: tensor<3xi32>) -> tensor<3x2xi16> {
  %0 = "tf.Bitcast"(%arg0) : (tensor<3xi32>) -> tensor<3x2xi16>
  return %0 : tensor<3x2xi16>
}

// CHECK-LABEL: func @bucketize(
// CHECK: "tfl.bucketize"{{.*}}boundaries = [-1.000000e+00 : f32, 5.000000e-01 : f32]
// CHECK: return
func.func @bucketize(%arg0: tensor<5xf32>) -> tensor<5xi32> {
  %0 = "tf.Bucketize"(%arg0) <{boundaries = [-1.000000e+00 : f32, 5.000000e-01 : f32]}> : (tensor<5xf32>) -> tensor<5xi32>
  return %0 : tensor<5xi32>
}

// CHECK-LABEL: func @cast(
// CHECK: "tfl.cast"
// CHECK: return
func.func @cast(%arg0: tensor<3xi32>) -> tensor<3xf32> {
  %0 = "tf.Cast"(%arg0) : (tensor<3xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @select_rows(
// CHECK: "tfl.select"
// CHECK: return
func.func @select_rows(%arg0: tensor<2xi1>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Select"(%arg0, %arg1, %arg2) : (tensor<2xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @select_same_shape(
// CHECK: "tfl.select"
// CHECK: return
func.func @select_same_shape(%arg0: tensor<3xi1>, %arg1: tensor<3xf32>, %arg2: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.SelectV2"(%arg0, %arg1, %arg2) : (tensor<3xi1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// select would read a condition of rank 1 along the rows.
// CHECK-LABEL: func @select_broadcast(
// CHECK: "tfl.select_v2"
// CHECK: return
func.func @select_broadcast(%arg0: tensor<3xi1>, %arg1: tensor<3x3xf32>, %arg2: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = "tf.SelectV2"(%arg0, %arg1, %arg2) : (tensor<3xi1>, tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

// CHECK-LABEL: func @relu_of_integers(
// CHECK: "tfl.maximum"
// CHECK: return
func.func @relu_of_integers(%arg0: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.Relu"(%arg0) : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @relu6_of_integers(
// CHECK: "tfl.maximum"
// CHECK: "tfl.minimum"
// CHECK: return
func.func @relu6_of_integers(%arg0: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.Relu6"(%arg0) : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// exp(x) overflows long before softplus(x) does.
// CHECK-LABEL: func @softplus(
// CHECK: "tfl.exp"
// CHECK: tfl.add
// CHECK: "tfl.log"
// CHECK: tfl.greater
// CHECK: "tfl.select"
// CHECK: return
func.func @softplus(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Softplus"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @log1p(
// CHECK: tfl.add
// CHECK: "tfl.log"
// CHECK: return
func.func @log1p(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Log1p"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @tan(
// CHECK: "tfl.sin"
// CHECK: "tfl.cos"
// CHECK: tfl.div
// CHECK: return
func.func @tan(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Tan"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// floor_mod alone would give the divisor's sign.
// CHECK-LABEL: func @mod(
// CHECK: "tfl.abs"
// CHECK: "tfl.abs"
// CHECK: "tfl.floor_mod"
// CHECK: "tfl.sign"
// CHECK: tfl.mul
// CHECK: return
func.func @mod(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Mod"(%arg0, %arg1) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @truncate_mod(
// CHECK: tfl.div
// CHECK: tfl.mul
// CHECK: tfl.sub
// CHECK: return
func.func @truncate_mod(%arg0: tensor<4xi32>, %arg1: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.TruncateMod"(%arg0, %arg1) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @round_of_integers(
// CHECK: return %arg0
func.func @round_of_integers(%arg0: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tf.Round"(%arg0) : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @identity(
// CHECK: return %arg0
func.func @identity(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Identity"(%arg0) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @assertion(
// CHECK: "tfl.logical_not"
// CHECK: return
func.func @assertion(%arg0: tensor<i1>) -> tensor<i1> {
  %0 = "tf.LogicalNot"(%arg0) : (tensor<i1>) -> tensor<i1>
  "tf.Assert"(%arg0, %arg0) : (tensor<i1>, tensor<i1>) -> ()
  return %0 : tensor<i1>
}

// CHECK-LABEL: func @broadcast_many_axes(
// CHECK: "tfl.broadcast_to"
// CHECK: "tfl.broadcast_to"
// CHECK: "tfl.maximum"
// CHECK: return
func.func @broadcast_many_axes(%arg0: tensor<2x1x2x1x2x1xf32>, %arg1: tensor<1x3xf32>) -> tensor<2x1x2x1x2x3xf32> {
  %0 = "tf.Maximum"(%arg0, %arg1) : (tensor<2x1x2x1x2x1xf32>, tensor<1x3xf32>) -> tensor<2x1x2x1x2x3xf32>
  return %0 : tensor<2x1x2x1x2x3xf32>
}

// CHECK-LABEL: func @broadcast_many_dynamic_axes(
// CHECK: "tfl.shape"
// CHECK: "tfl.shape"
// CHECK: "tfl.broadcast_args"
// CHECK: "tfl.broadcast_to"
// CHECK: "tfl.broadcast_to"
// CHECK: tfl.less
// CHECK: return
func.func @broadcast_many_dynamic_axes(%arg0: tensor<?x1x2x1x2x1xf32>, %arg1: tensor<1x?xf32>) -> tensor<?x1x2x1x2x?xi1> {
  %0 = "tf.Less"(%arg0, %arg1) : (tensor<?x1x2x1x2x1xf32>, tensor<1x?xf32>) -> tensor<?x1x2x1x2x?xi1>
  return %0 : tensor<?x1x2x1x2x?xi1>
}

// CHECK-LABEL: func @fake_quant_args(
// CHECK: "tfl.quantize"{{.*}}qtype = tensor<8x!quant.uniform<u8:f32, 0.015686274509803921:64>>
// CHECK: "tfl.dequantize"
// CHECK: return
func.func @fake_quant_args(%arg0: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%arg0) <{max = 3.000000e+00 : f32, min = -1.000000e+00 : f32}> : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @fake_quant_vars(
// CHECK: "tfl.quantize"{{.*}}qtype = tensor<8x!quant.uniform<u8:f32, 0.015686274509803921:64>>
// CHECK: "tfl.dequantize"
// CHECK: return
func.func @fake_quant_vars(%arg0: tensor<8xf32>) -> tensor<8xf32> {
  %cst = "tf.Const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.FakeQuantWithMinMaxVars"(%arg0, %cst, %cst_0) : (tensor<8xf32>, tensor<f32>, tensor<f32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @quantize_and_dequantize_v2(
// CHECK: "tfl.quantize"{{.*}}qtype = tensor<8x!quant.uniform<u8:f32, 0.015686274509803921>>
// CHECK: "tfl.dequantize"
// CHECK: return
func.func @quantize_and_dequantize_v2(%arg0: tensor<8xf32>) -> tensor<8xf32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<4.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.QuantizeAndDequantizeV2"(%arg0, %cst, %cst_0) <{range_given = true, signed_input = false}> : (tensor<8xf32>, tensor<f32>, tensor<f32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @quantize_and_dequantize_v4(
// CHECK: "tfl.quantize"{{.*}}qtype = tensor<8x!quant.uniform<i8:f32, 0.031496062992125984>>
// CHECK: "tfl.dequantize"
// CHECK: return
func.func @quantize_and_dequantize_v4(%arg0: tensor<8xf32>) -> tensor<8xf32> {
  %cst = "tf.Const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<4.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.QuantizeAndDequantizeV4"(%arg0, %cst, %cst_0) <{range_given = true}> : (tensor<8xf32>, tensor<f32>, tensor<f32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
