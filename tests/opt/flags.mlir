// RUN: assay opt %s -mlir-print-op-generic -mlir-elide-elementsattrs-if-larger=2 | FileCheck %s --check-prefix=GENERIC
// GENERIC: "arith.constant"() <{value = dense_resource<__elided__> : tensor<3xi8>}>

// RUN: assay opt %s -mlir-print-debuginfo | FileCheck %s --check-prefix=ALIASES
// ALIASES: tensor<3xi8> loc(#[[LOC:.*]])
// ALIASES: #[[LOC]] = loc("weights")

// RUN: assay opt %s -mlir-print-debuginfo -mlir-print-local-scope | FileCheck %s --check-prefix=LOCAL
// LOCAL: tensor<3xi8> loc("weights")

// RUN: assay opt %s -pass-pipeline='builtin.module(func.func(cse))' -mlir-print-ir-before=cse -mlir-print-ir-after-all -mlir-timing -o %t 2>&1 | FileCheck %s --check-prefix=WATCH
// WATCH: IR Dump Before cse
// WATCH: return %cst, %cst_0
// WATCH: IR Dump After cse
// WATCH: return %cst, %cst :
// WATCH: Parser
// WATCH-NEXT: cse

// A failure leaves the output file as it was.
// RUN: echo 'nonsense' | not assay opt -o %t 2>&1 | FileCheck %s --check-prefix=ERROR --strict-whitespace --match-full-lines
//      ERROR:<stdin>:1:1: error: custom op 'nonsense' is unknown; have the compiler print it with -mlir-print-op-generic
// ERROR-NEXT:nonsense
// ERROR-NEXT:^
// RUN: FileCheck %s --check-prefix=KEPT < %t
// KEPT: return %cst, %cst :

// RUN: echo '"a.b"() : () -> ()' | not assay opt 2>&1 | FileCheck %s --check-prefix=UNREGISTERED
// UNREGISTERED: please use -allow-unregistered-dialect

// RUN: not assay opt %s -canonicalise 2>&1 | FileCheck %s --check-prefix=NEAREST
// NEAREST: did you mean 'canonicalize'?

// RUN: assay opt -help | FileCheck %s --check-prefix=HELP
// HELP: --split-input-file
// HELP: -symbol-dce

func.func @main() -> (tensor<3xi8>, tensor<3xi8>) {
  %0 = arith.constant dense<[1, 2, 3]> : tensor<3xi8> loc("weights")
  %1 = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  return %0, %1 : tensor<3xi8>, tensor<3xi8>
}
