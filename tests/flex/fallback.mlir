// RUN: assay opt %s -quant-raise-flex-fallback | FileCheck %s --check-prefixes=CHECK,DEFAULT
// RUN: assay opt %s -quant-raise-flex-fallback=mode=LEGACY_INTEGER | FileCheck %s --check-prefixes=CHECK,LEGACY
// RUN: assay opt %s -quant-raise-flex-fallback=mode= | FileCheck %s --check-prefix=NONE --implicit-check-not=tfl.custom
// RUN: not assay opt %s -quant-raise-flex-fallback=mode=FAST 2>&1 | FileCheck %s --check-prefix=BAD

// NONE: "tf.Identity"
// BAD: mode must be DEFAULT or LEGACY_INTEGER, but is 'FAST'

// What the converter will fuse into the layer stays.
// CHECK-LABEL: func @layer(
// CHECK-NOT: tf.Identity
// CHECK: "tf.MatMul"
// CHECK-NEXT: "tf.Sub"
// CHECK-NEXT: "tf.Minimum"
// CHECK-NEXT: "tf.Maximum"
func.func @layer(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %bias = "tf.Const"() {value = dense<[1.0, 2.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %low = "tf.Const"() {value = dense<-1.0> : tensor<f32>} : () -> tensor<f32>
  %high = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %b = "tf.Identity"(%bias) : (tensor<2xf32>) -> tensor<2xf32>
  %0 = "tf.MatMul"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "tf.Sub"(%0, %b) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %2 = "tf.Minimum"(%high, %1) : (tensor<f32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %3 = "tf.Maximum"(%2, %low) : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %3 : tensor<2x2xf32>
}

// No layer comes before the Sub, and the bounds are not -1 and 1.
// CHECK-LABEL: func @no_layer(
// DEFAULT: custom_code = "FlexSub"
// DEFAULT: custom_code = "FlexMinimum"
// DEFAULT: custom_code = "FlexMaximum"
// LEGACY: "tf.Sub"
// LEGACY: "tf.Minimum"
// LEGACY: "tf.Maximum"
// CHECK: custom_code = "FlexSin", custom_option = #tfl<const_bytes : "0x0353696E00
func.func @no_layer(%x: tensor<2xf32>) -> tensor<2xf32> {
  %bias = "tf.Const"() {value = dense<[1.0, 2.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.Sub"(%x, %bias) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Minimum"(%0, %one) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %2 = "tf.Maximum"(%1, %one) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  %3 = "tf.Sin"(%2) : (tensor<2xf32>) -> tensor<2xf32>
  return %3 : tensor<2xf32>
}
