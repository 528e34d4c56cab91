// RUN: assay opt %s -split-input-file -verify-diagnostics
//
// What the ordinary verifier refuses of tfl ops, and two things that it does not.

func.func @activation(%x0: tensor<2xf32>, %x1: tensor<2xf32>) {
  // expected-error @below {{string attribute whose value is NONE, or RELU}}
  %0 = "tfl.add"(%x0, %x1) {fused_activation_function = "SWISH"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @operand_elements(%x0: tensor<2xf32>, %x1: tensor<2xi32>) {
  // expected-error @below {{binary op operands have same element type}}
  %0 = "tfl.div"(%x0, %x1) {fused_activation_function = "NONE"} : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @result_elements(%x0: tensor<2xf32>) {
  %c1 = arith.constant dense<[0]> : tensor<1xi32>
  // expected-error @below {{input and output must have same element type}}
  %0 = "tfl.reverse_v2"(%x0, %c1) : (tensor<2xf32>, tensor<1xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @rank(%x0: tensor<2xf32>) {
  %c1 = arith.constant dense<[1]> : tensor<1xi32>
  // expected-error @below {{operand 1 is 2-D}}
  %0 = "tfl.pad"(%x0, %c1) : (tensor<2xf32>, tensor<1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @same_scale(%x0: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  %c1 = arith.constant dense<[2]> : tensor<1xi32>
  // expected-error @below {{violate the same scale constraint}}
  %0 = "tfl.reshape"(%x0, %c1) : (tensor<2x!quant.uniform<i8:f32, 0.5>>, tensor<1xi32>) -> tensor<2x!quant.uniform<i8:f32, 0.25>>
  return
}

// -----

func.func @unsigned_concatenation_rescales(%x0: tensor<2x!quant.uniform<u8:f32, 0.5>>, %x1: tensor<2x!quant.uniform<u8:f32, 0.25>>) {
  %0 = "tfl.concatenation"(%x0, %x1) {fused_activation_function = "NONE", axis = 0 : i32} : (tensor<2x!quant.uniform<u8:f32, 0.5>>, tensor<2x!quant.uniform<u8:f32, 0.25>>) -> tensor<4x!quant.uniform<u8:f32, 0.5>>
  return
}

// -----

func.func @concatenation_axis(%x0: tensor<2xf32>, %x1: tensor<2xf32>) {
  // expected-error @below {{concatenation dimension must be in [-rank, rank)}}
  %0 = "tfl.concatenation"(%x0, %x1) {fused_activation_function = "NONE", axis = 1 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @concatenation_sum(%x0: tensor<2xf32>, %x1: tensor<2xf32>) {
  // expected-error @below {{expected 4, got 5}}
  %0 = "tfl.concatenation"(%x0, %x1) {fused_activation_function = "NONE", axis = -1 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @concatenation_sides(%x0: tensor<1x2xf32>, %x1: tensor<1x3xf32>) {
  // expected-error @below {{dimension #1 of operand #0, expected 2, got 3}}
  %0 = "tfl.concatenation"(%x0, %x1) {fused_activation_function = "NONE", axis = 0 : i32} : (tensor<1x2xf32>, tensor<1x3xf32>) -> tensor<2x?xf32>
  return
}

// -----

func.func @reshape_count(%x0: tensor<6xf32>) {
  %c1 = arith.constant dense<[4, -1]> : tensor<2xi32>
  // expected-error @below {{be a multiple of 4, but got 6}}
  %0 = "tfl.reshape"(%x0, %c1) : (tensor<6xf32>, tensor<2xi32>) -> tensor<4x?xf32>
  return
}

// -----

func.func @reshape_type(%x0: tensor<6xf32>) {
  %c1 = arith.constant dense<[2, 3]> : tensor<2xi32>
  // expected-error @below {{with expected type 'tensor<2x3xf32>'}}
  %0 = "tfl.reshape"(%x0, %c1) : (tensor<6xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @transpose_twice(%x0: tensor<2x2xf32>) {
  %c1 = arith.constant dense<[1, -1]> : tensor<2xi32>
  // expected-error @below {{perm[1] cannot have duplicated axis}}
  %0 = "tfl.transpose"(%x0, %c1) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @transpose_type(%x0: tensor<2x3xf32>) {
  %c1 = arith.constant dense<[1, 0]> : tensor<2xi32>
  // expected-error @below {{expect output type tensor<3x2xf32>}}
  %0 = "tfl.transpose"(%x0, %c1) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @pack(%x0: tensor<2xf32>, %x1: tensor<3xf32>) {
  // expected-error @below {{operands should be of the same type}}
  %0 = "tfl.pack"(%x0, %x1) {axis = 0 : i32, values_count = 2 : i32} : (tensor<2xf32>, tensor<3xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @unpack(%x0: tensor<2x3xf32>) {
  // expected-error @below {{are incompatible with return type(s)}}
  // expected-error @below {{failed to infer returned types}}
  %0:2 = "tfl.unpack"(%x0) {axis = 0 : i32, num = 2 : i32} : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<2xf32>)
  return
}

// -----

func.func @split(%x1: tensor<5xf32>) {
  %c0 = arith.constant dense<0> : tensor<i32>
  // expected-error @below {{should evenly divide}}
  %0:2 = "tfl.split"(%c0, %x1) {num_splits = 2 : i32} : (tensor<i32>, tensor<5xf32>) -> (tensor<2xf32>, tensor<3xf32>)
  return
}

// -----

func.func @split_sizes(%x0: tensor<5xf32>) {
  %c1 = arith.constant dense<[-1, 3]> : tensor<2xi32>
  %c2 = arith.constant dense<0> : tensor<i32>
  // expected-error @below {{output #0 should be 'tensor<2xf32>'}}
  %0:2 = "tfl.split_v"(%x0, %c1, %c2) {num_splits = 2 : i32} : (tensor<5xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<3xf32>, tensor<2xf32>)
  return
}

// -----

func.func @slice(%x0: tensor<5xf32>) {
  %c1 = arith.constant dense<[3]> : tensor<1xi32>
  %c2 = arith.constant dense<[3]> : tensor<1xi32>
  // expected-error @below {{begin[0] + size[0] cannot exceed dimension length: 5}}
  %0 = "tfl.slice"(%x0, %c1, %c2) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @scatter(%x0: tensor<2x1xi32>, %x1: tensor<2x3xf32>) {
  %c2 = arith.constant dense<[4, 5]> : tensor<2xi32>
  // expected-error @below {{updates.Dims(1) == 3, but shape[1] == 5}}
  %0 = "tfl.scatter_nd"(%x0, %x1, %c2) : (tensor<2x1xi32>, tensor<2x3xf32>, tensor<2xi32>) -> tensor<4x5xf32>
  return
}

// -----

func.func @bitcast(%x0: tensor<2xi32>) {
  // expected-error @below {{expect output type tensor<2x4xi8>}}
  %0 = "tfl.bitcast"(%x0) : (tensor<2xi32>) -> tensor<2x2xi8>
  return
}

// -----

func.func @conv_shape(%x0: tensor<1x4x4x2xf32>, %x1: tensor<5x2x2x2xf32>, %x2: tensor<5xf32>) {
  // expected-error @below {{inferred type(s) 'tensor<1x3x3x5xf32>'}}
  // expected-error @below {{failed to infer returned types}}
  %0 = "tfl.conv_2d"(%x0, %x1, %x2) {fused_activation_function = "NONE", dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x4x4x2xf32>, tensor<5x2x2x2xf32>, tensor<5xf32>) -> tensor<1x4x4x5xf32>
  return
}

// -----

func.func @fully_connected_rows(%x0: tensor<2x5xf32>, %x1: tensor<4x3xf32>, %x2: none) {
  // expected-error @below {{expect 'input' num_elements % 3 == 0}}
  %0 = "tfl.fully_connected"(%x0, %x1, %x2) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<2x5xf32>, tensor<4x3xf32>, none) -> tensor<2x4xf32>
  return
}

// -----

func.func @matmul_columns(%x0: tensor<2x3xf32>, %x1: tensor<4x3xf32>) {
  // expected-error @below {{expected 4 but got 3}}
  %0 = "tfl.batch_matmul"(%x0, %x1) {adj_y = true} : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @prelu(%x0: tensor<2x3xf32>, %x1: tensor<2x3xf32>) {
  // expected-error @below {{'alpha' should have one less rank}}
  %0 = "tfl.prelu"(%x0, %x1) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @stats(%x0: tensor<2xf32>) {
  // expected-error @below {{layerStats must have shape [2]}}
  %0 = "quantfork.stats"(%x0) {layerStats = dense<1.0> : tensor<3xf32>} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @kernels_are_not_asked(%x0: tensor<2xi32>) {
  %0 = "tfl.sqrt"(%x0) : (tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @while(%x: tensor<i1>) {
  // expected-error @below {{number of operands does not match number of results}}
  "tfl.while"(%x) ({
  ^bb0(%a: tensor<i1>):
    "tfl.yield"(%a) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<i1>):
    "tfl.yield"(%a) : (tensor<i1>) -> ()
  }) : (tensor<i1>) -> ()
  return
}
