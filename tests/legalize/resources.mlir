// RUN: assay opt %s -split-input-file -tfl-legalize-variables-tf -tfl-legalize-hashtables-tf | FileCheck %s

!variable = tensor<!tf_type.resource<tensor<2xf32>>>

// CHECK-LABEL: func @variable(
// CHECK-NEXT: %[[V:.*]] = "tfl.var_handle"() <{container = "", shared_name = "v"}>
// CHECK-NEXT: "tfl.assign_variable"(%[[V]], %arg0)
// CHECK-NEXT: "tfl.read_variable"(%[[V]])
func.func @variable(%x: tensor<2xf32>) -> tensor<2xf32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !variable
  "tf.AssignVariableOp"(%v, %x) : (!variable, tensor<2xf32>) -> ()
  %0 = "tf.ReadVariableOp"(%v) : (!variable) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

!variable = tensor<!tf_type.resource<tensor<2xf32>>>

// TensorFlow would update another variable than the one that TFLite read.
// CHECK-LABEL: func @variable_that_tensorflow_updates(
// CHECK-NOT: tfl.
func.func @variable_that_tensorflow_updates(%x: tensor<2xf32>) -> tensor<2xf32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !variable
  "tf.AssignVariableOp"(%v, %x) : (!variable, tensor<2xf32>) -> ()
  "tf.AssignAddVariableOp"(%v, %x) : (!variable, tensor<2xf32>) -> ()
  %0 = "tf.ReadVariableOp"(%v) : (!variable) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

!table = tensor<!tf_type.resource>
!words = tensor<2x!tf_type.string>

// CHECK-LABEL: func @table(
// CHECK: %[[T:.*]] = "tfl.hashtable"()
// CHECK-NEXT: "tfl.hashtable_import"(%[[T]],
// CHECK-NEXT: "tfl.hashtable_find"(%[[T]], %arg0,
// CHECK-NEXT: "tfl.hashtable_size"(%[[T]])
func.func @table(%wanted: tensor<2xi64>) -> (!words, tensor<*xi64>) {
  %keys = arith.constant dense<[1, 0]> : tensor<2xi64>
  %values = arith.constant dense<["one", "none"]> : !words
  %missing = arith.constant dense<"many"> : tensor<!tf_type.string>
  %t = "tf.HashTableV2"() {shared_name = "t", key_dtype = i64, value_dtype = !tf_type.string} : () -> !table
  "tf.LookupTableImportV2"(%t, %keys, %values) : (!table, tensor<2xi64>, !words) -> ()
  %0 = "tf.LookupTableFindV2"(%t, %wanted, %missing) : (!table, tensor<2xi64>, tensor<!tf_type.string>) -> !words
  %1 = "tf.LookupTableSizeV2"(%t) : (!table) -> tensor<*xi64>
  return %0, %1 : !words, tensor<*xi64>
}

// -----

// The runtime has tables only from strings to integers, and back.
// CHECK-LABEL: func @table_of_floats(
// CHECK-NOT: tfl.
func.func @table_of_floats() -> tensor<i64> {
  %t = "tf.HashTableV2"() {shared_name = "t", key_dtype = i64, value_dtype = f32} : () -> tensor<!tf_type.resource>
  %0 = "tf.LookupTableSizeV2"(%t) : (tensor<!tf_type.resource>) -> tensor<i64>
  return %0 : tensor<i64>
}
