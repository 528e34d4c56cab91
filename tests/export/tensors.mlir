// RUN: assay translate %s | assay dump - | FileCheck %s
// RUN: assay translate %s -disable-buffer-deduping -strip-debug-info | assay dump - | FileCheck %s --check-prefix=PLAIN
// RUN: assay translate %s -use-buffer-offset | assay dump --text - | FileCheck %s --check-prefix=OFFSET

// The version follows the operands' types.
// CHECK:      "version": 2,
// CHECK-NEXT: "builtin_code": "ABS"

// CHECK:      "shape": [1, 2],
// CHECK-NEXT: "type": "INT8",
// CHECK-NEXT: "buffer": 1,
// CHECK-NEXT: "name": "pixels",
// CHECK:      "scale": [0.003921569],
// CHECK-NEXT: "zero_point": [-128]
// CHECK:      "shape_signature": [-1, 2],

// Equal constants share a buffer, and equal names get numbers.
// CHECK:      "buffer": [[SHARED:[0-9]+]],
// CHECK-NEXT: "name": "w",
// CHECK:      "buffer": [[SHARED]],
// CHECK-NEXT: "name": "w1",
// CHECK:      "name": "a;b",
// CHECK:      "type": "INT4",

// CHECK:      "data": [1, 0, 2, 1]
// CHECK-NOT:  "data": [1, 0, 2, 1]
// CHECK:      "data": [129, 7]
// CHECK:      "data": [2, 0, 0, 0, 16, 0, 0, 0, 17, 0, 0, 0, 19, 0, 0, 0, 97, 98, 99]

// CHECK:      "name": "x"
// CHECK:      "signature_key": "serve"

// PLAIN:         "name": "pixels",
// PLAIN:         "name": "0",
// PLAIN:         "name": "1",
// PLAIN-COUNT-2: "data": [1, 0, 2, 1]

// OFFSET-NOT:  data: [ 1, 0, 2, 1 ]
// OFFSET:      offset: {{[0-9]+}},
// OFFSET-NEXT: size: 4
// OFFSET:      name: "buffer_location"

!q = tensor<?x2x!quant.uniform<i8:f32, 0.003921568859368563:-128>>
func.func @serve(%x: !q {tf_saved_model.index_path = ["x"]}) -> (!q {tf_saved_model.index_path = ["y"]})
    attributes {tf.entry_function = {inputs = "pixels", outputs = "out"}, tf_saved_model.exported_names = ["serve"]} {
  %a = arith.constant dense<[1, 258]> : tensor<2xi16> loc("w")
  %b = arith.constant dense<[1, 258]> : tensor<2xi16> loc("w")
  %sum = tfl.add %a, %b {fused_activation_function = "NONE"} : tensor<2xi16> loc(fused["a", "b@function"])
  %nibbles = "tfl.pseudo_const"() {value = dense<[1, -8, 7]> : tensor<3xi4>} : () -> tensor<3xi4>
  %words = "tfl.pseudo_const"() {value = dense<["a", "bc"]> : tensor<2x!tf_type.string>} : () -> tensor<2x!tf_type.string>
  %0 = "tfl.abs"(%x) : (!q) -> !q
  return %0 : !q
}
