// RUN: assay opt %s -symbol-dce | FileCheck %s --implicit-check-not=@orphan

func.func private @orphan() {
  call @orphan_child() : () -> ()
  return
}

func.func private @orphan_child() {
  call @orphan() : () -> ()
  return
}

// CHECK: func private @needed(
func.func private @needed()

// CHECK: func @main(
func.func @main() {
  call @needed() : () -> ()
  return
}
