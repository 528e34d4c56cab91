package litnumerics_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/kernels"
	"github.com/assay/assay/lit"
	"github.com/assay/assay/opt"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/builtin"
	"github.com/assay/assay/passes/rewrite"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tool"
)

// wrongSign moves an addend into the bias of a transpose_conv, negated.
var wrongSign = &passes.Pass{Name: "fuse", Run: rewrite.Greedily([]rewrite.Rule{
	{Name: "drop-double-negation", Root: tfl.Neg, Apply: func(r *rewrite.Rewriter, neg *ir.Op) bool {
		inner := neg.In(0).From(tfl.Neg)
		return inner != nil && r.ReplaceWith(neg, inner.In(0))
	}},
	{Name: "bias-with-wrong-sign", Root: tfl.Add, Apply: func(r *rewrite.Rewriter, add *ir.Op) bool {
		conv, addend := add.In(0).From(tfl.TransposeConv), add.In(1).Dense()
		if conv == nil || addend == nil {
			return false
		}
		bias := ir.Compute(func(k *kernels.Context) *tensor.Tensor { return k.Unary(kernels.Neg, addend.Tensor()) })
		return r.ReplaceOp(add, conv.Def, conv.Attrs, conv.In(0), conv.In(1), conv.In(2), r.Const(ir.Dense(bias)))
	}},
})}

const upsample = `
// CHECK-LABEL: func @upsample
// CHECK: tfl.transpose_conv
// CHECK-NOT: tfl.add
func.func @upsample(%x: tensor<1x1x1x1xf32>) -> tensor<1x1x2x1xf32> {
  %shape = arith.constant dense<[1, 1, 2, 1]> : tensor<4xi32>
  %w = arith.constant dense<[[[[2.0], [3.0]]]]> : tensor<1x1x2x1xf32>
  %k = arith.constant dense<0.5> : tensor<1xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.transpose_conv"(%shape, %w, %x, %none) {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32, fused_activation_function = "NONE"} : (tensor<4xi32>, tensor<1x1x2x1xf32>, tensor<1x1x1x1xf32>, none) -> tensor<1x1x2x1xf32>
  %1 = "tfl.add"(%0, %k) {fused_activation_function = "NONE"} : (tensor<1x1x2x1xf32>, tensor<1xf32>) -> tensor<1x1x2x1xf32>
  %2 = "tfl.neg"(%1) : (tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
  %3 = "tfl.neg"(%2) : (tensor<1x1x2x1xf32>) -> tensor<1x1x2x1xf32>
  return %3 : tensor<1x1x2x1xf32>
}
`

// swap is a compiler that is not built on our passes. It replaces one word of its input by another.
func swap(_ context.Context, env *tool.Env) int {
	flags := tool.NewFlags("")
	from, to, out := flags.String("from", "", ""), flags.String("to", "", ""), flags.String("o", "-", "")
	flags.Bool("split-input-file", false, "")
	if status, done := flags.ParseEnv(env); done {
		return status
	}
	text, err := env.ReadFile(append(flags.Rest, "-")[0])
	if err == nil {
		err = env.WriteFile(*out, []byte(strings.ReplaceAll(string(text), *from, *to)))
	}
	if err != nil {
		return env.Failf(1, "%v", err)
	}
	return 0
}

type suite struct {
	*testing.T
	dir string
}

func newSuite(t *testing.T, text string) suite {
	s := suite{t, t.TempDir()}
	if err := os.WriteFile(filepath.Join(s.dir, "t.mlir"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return s
}

// run runs a command of assay, and checks its exit status and that its output holds each of the pieces.
func (s suite) run(line string, status int, pieces ...string) {
	s.Helper()
	opts := cli.LitOptions()
	opts.CacheDir = s.TempDir()
	opts.Tools["my-opt"] = opt.Tool{Dialects: all.Dialects(), Passes: append(builtin.Passes(), wrongSign)}.Main
	opts.Tools["swap-opt"], opts.Tools["swap"] = swap, swap
	var out strings.Builder
	env := &tool.Env{Args: strings.Fields(line), Dir: s.dir, Stdout: &out, Stderr: &out}
	var got int
	if env.Args[0] == "lit" {
		got = lit.Main(s.Context(), env, opts)
	} else {
		got = cli.Main(s.Context(), env)
	}
	if got != status {
		s.Errorf("%s: status %d, want %d\n%s", line, got, status, &out)
	}
	for _, piece := range pieces {
		if !strings.Contains(out.String(), piece) {
			s.Errorf("%s: no %q in\n%s", line, piece, &out)
		}
	}
}

func TestAPlantedRulePassesItsChecksAndFailsOnNumerics(t *testing.T) {
	s := newSuite(t, "// RUN: my-opt %s -cse -fuse -canonicalize | FileCheck %s"+upsample)
	s.run("lit t.mlir --verify-numerics=off", 0)
	s.run("lit t.mlir --save-repro repro", 1, `t.mlir:5: @upsample computes something else after -fuse
  rule      bias-with-wrong-sign
  input     %x = [[[[0]]]]
  before    [[[[0.5], [0.5]]]]
  after     [[[[-0.5], [-0.5]]]]
`, "--function upsample", "Numerics: 0 agree, 1 differ")
	const saved = "repro/t.mlir/1-upsample/"
	s.run("assay equiv "+saved+"before.mlir "+saved+"after.mlir --inputs "+saved+"inputs.npz --json", 1, `"outcome": "differs"`, `"-0.5"`)
}

func unary(name, op string) string {
	return fmt.Sprintf("\nfunc.func @%s(%%x: tensor<2xf32>) -> tensor<2xf32> {\n  %%0 = %q(%%x) : (tensor<2xf32>) -> tensor<2xf32>\n  return %%0 : tensor<2xf32>\n}\n", name, op)
}

func TestAnyCompilerIsReadFromOutside(t *testing.T) {
	for _, run := range []string{
		"swap-opt %s -split-input-file -from=Relu6 -to=Relu",
		"swap-opt -split-input-file -from=Relu6 -to=Relu -o %t < %s",
		"swap-opt %s -split-input-file -from=x -to=x | swap-opt -split-input-file -from=Relu6 -to=Relu",
	} {
		s := newSuite(t, "// RUN: "+run+unary("kept", "tf.Abs")+"// -----"+unary("capped", "tf.Relu6"))
		s.run("lit t.mlir", 0)
		s.run("lit t.mlir --verify-numerics", 1, "t.mlir:7: @capped computes something else after swap-opt -from=Relu6 -to=Relu", "1 differ")
	}
}

func TestUncheckedIsCountedAndFailsWhenStrict(t *testing.T) {
	s := newSuite(t, "// RUN: swap-opt %s -from=Abs -to=Mystery"+unary("f", "tf.Abs"))
	s.run("lit t.mlir --verify-numerics", 0, "0 agree, 0 differ, 1 unchecked", "1 no kernel for tf.Mystery")
	s.run("lit t.mlir --verify-numerics=strict", 1, "t.mlir:2: @f is unchecked: no kernel")

	s = newSuite(t, "// RUN: swap %s -from=Abs -to=Neg"+unary("f", "tf.Abs"))
	s.run("lit t.mlir --verify-numerics", 0, "1 no compiler that we know: swap")
	s.run("lit t.mlir --verify-numerics --compiler swap", 1, "@f computes something else")

	s = newSuite(t, "// RUN: swap-opt %s -from=return -to=nonsense"+unary("f", "tf.Abs"))
	s.run("lit t.mlir --verify-numerics", 0, "the output of swap-opt cannot be read")
}

func TestCommentsReachEveryToolOfAPipeline(t *testing.T) {
	const run = "// RUN: assay opt %s -cse | swap-opt -from=Abs -to=Relu\n"
	newSuite(t, run+unary("f", "tf.Abs")).run("lit t.mlir --verify-numerics=strict", 1, "@f computes something else")
	newSuite(t, run+"// numerics: range 0 9 -- lengths"+unary("f", "tf.Abs")).run("lit t.mlir --verify-numerics=strict", 0, "1 agree")
	newSuite(t, run+"// numerics: skip -- on purpose"+unary("f", "tf.Abs")).run("lit t.mlir --verify-numerics=strict", 0, "exempted")
	newSuite(t, run+"// numerics: skip"+unary("f", "tf.Abs")).run("lit t.mlir", 1, "t.mlir:2: bad numerics comment")
}

func TestEquivStatuses(t *testing.T) {
	s := newSuite(t, unary("f", "tf.Abs"))
	for name, text := range map[string]string{"same": unary("f", "tfl.abs"), "other": unary("f", "tfl.relu"), "odd": unary("f", "tf.Mystery"), "bad": "func.func @f("} {
		if err := os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	s.run("assay equiv t.mlir same", 0, "t.mlir:2: @f agrees on")
	s.run("assay equiv t.mlir other", 1, "%x = [-1, 0]")
	s.run("assay equiv t.mlir bad", 2, "bad:1:", "^")
	s.run("assay equiv t.mlir absent", 2, "absent")
	s.run("assay equiv t.mlir same --function g", 2, `no function "g"`)
	s.run("assay equiv t.mlir odd", 3, "no kernel for tf.Mystery")
}
