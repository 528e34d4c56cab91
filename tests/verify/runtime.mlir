// RUN: assay opt %s -split-input-file -verify-diagnostics -tfl-runtime-verify
//
// What the runtime has no kernel for.

func.func @elements(%x0: tensor<2xi32>) {
  // expected-error @below {{operand #0 must be tensor of 32-bit float or QI8 type or QI16 type values, but got 'tensor<2xi32>'}}
  %0 = "tfl.sqrt"(%x0) : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @variadic(%x0: tensor<2xi64>, %x1: tensor<2xi64>) {
  // expected-error @below {{must be variadic of tensor of 32-bit float or 32-bit signless integer values}}
  %0 = "tfl.add_n"(%x0, %x1) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  return
}

// -----

func.func @bias_rank(%x0: tensor<1x1x1x2xf32>, %x1: tensor<5x1x1x2xf32>, %x2: tensor<1x5xf32>) {
  // expected-error @below {{operand #2 must be 1D tensor}}
  %0 = "tfl.conv_2d"(%x0, %x1, %x2) {fused_activation_function = "NONE", dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x1x1x2xf32>, tensor<5x1x1x2xf32>, tensor<1x5xf32>) -> tensor<1x1x1x5xf32>
  return
}

// -----

func.func @broadcast_rank(%x0: tensor<1x1x1x1x2xf32>, %x1: tensor<1xf32>) {
  // expected-error @below {{broadcastable shapes within the rank 4}}
  %0 = "tfl.less"(%x0, %x1) : (tensor<1x1x1x1x2xf32>, tensor<1xf32>) -> tensor<1x1x1x1x2xi1>
  return
}

// -----

func.func @equal_shapes_of_any_rank(%x0: tensor<1x1x1x1x2xf32>, %x1: tensor<1x1x1x1x2xf32>) {
  %0 = "tfl.less"(%x0, %x1) : (tensor<1x1x1x1x2xf32>, tensor<1x1x1x1x2xf32>) -> tensor<1x1x1x1x2xi1>
  return
}

// -----

func.func @wide_quantized_add(%x0: tensor<2x!quant.uniform<i16:f32, 0.5>>, %x1: tensor<1x!quant.uniform<i16:f32, 0.5>>) {
  // expected-error @below {{Operands should have valid shapes}}
  %0 = "tfl.add"(%x0, %x1) {fused_activation_function = "NONE"} : (tensor<2x!quant.uniform<i16:f32, 0.5>>, tensor<1x!quant.uniform<i16:f32, 0.5>>) -> tensor<2x!quant.uniform<i16:f32, 0.5>>
  return
}
