// RUN: assay opt %s -inline | FileCheck %s
//
// Calls that nest deeply are inlined callers first, to the same end.

// CHECK-NOT:      func.func
// CHECK:          func.func @main
// CHECK-COUNT-10: "tfl.sin"
// CHECK-NOT:      {{call|func.func}}
!t = tensor<2xf32>
func.func private @f0(%x: !t) -> !t { %0 = "tfl.abs"(%x) : (!t) -> !t return %0 : !t }
func.func private @f1(%x: !t) -> !t { %0 = call @f0(%x) : (!t) -> !t %1 = "tfl.sin"(%0) : (!t) -> !t return %1 : !t }
func.func private @f2(%x: !t) -> !t { %0 = call @f1(%x) : (!t) -> !t return %0 : !t }
func.func private @f3(%x: !t) -> !t { %0 = call @f2(%x) : (!t) -> !t %1 = "tfl.sin"(%0) : (!t) -> !t return %1 : !t }
func.func private @f4(%x: !t) -> !t { %0 = call @f3(%x) : (!t) -> !t return %0 : !t }
func.func private @f5(%x: !t) -> !t { %0 = call @f4(%x) : (!t) -> !t %1 = "tfl.sin"(%0) : (!t) -> !t return %1 : !t }
func.func private @f6(%x: !t) -> !t { %0 = call @f5(%x) : (!t) -> !t return %0 : !t }
func.func private @f7(%x: !t) -> !t { %0 = call @f6(%x) : (!t) -> !t %1 = "tfl.sin"(%0) : (!t) -> !t return %1 : !t }
func.func private @f8(%x: !t) -> !t { %0 = call @f7(%x) : (!t) -> !t return %0 : !t }
func.func private @f9(%x: !t) -> !t { %0 = call @f8(%x) : (!t) -> !t %1 = "tfl.sin"(%0) : (!t) -> !t return %1 : !t }
func.func private @f10(%x: !t) -> !t { %0 = call @f9(%x) : (!t) -> !t return %0 : !t }
func.func private @f11(%x: !t) -> !t { %0 = call @f10(%x) : (!t) -> !t %1 = "tfl.sin"(%0) : (!t) -> !t return %1 : !t }
func.func private @f12(%x: !t) -> !t { %0 = call @f11(%x) : (!t) -> !t return %0 : !t }
func.func private @f13(%x: !t) -> !t { %0 = call @f12(%x) : (!t) -> !t %1 = "tfl.sin"(%0) : (!t) -> !t return %1 : !t }
func.func private @f14(%x: !t) -> !t { %0 = call @f13(%x) : (!t) -> !t return %0 : !t }
func.func private @f15(%x: !t) -> !t { %0 = call @f14(%x) : (!t) -> !t %1 = "tfl.sin"(%0) : (!t) -> !t return %1 : !t }
func.func private @f16(%x: !t) -> !t { %0 = call @f15(%x) : (!t) -> !t return %0 : !t }
func.func private @f17(%x: !t) -> !t { %0 = call @f16(%x) : (!t) -> !t %1 = "tfl.sin"(%0) : (!t) -> !t return %1 : !t }
func.func private @f18(%x: !t) -> !t { %0 = call @f17(%x) : (!t) -> !t return %0 : !t }
func.func private @f19(%x: !t) -> !t { %0 = call @f18(%x) : (!t) -> !t %1 = "tfl.sin"(%0) : (!t) -> !t return %1 : !t }
func.func @main(%x: !t) -> !t { %0 = call @f19(%x) : (!t) -> !t return %0 : !t }
