package numerics_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/numerics"
)

const seeds = 8

func expect(t *testing.T, want numerics.Outcome, before, after *ir.Op) (last numerics.Result) {
	t.Helper()
	for seed := range uint64(seeds) {
		last = numerics.Compare(t.Context(), before, after, numerics.Options{Seed: seed})[0]
		if last.Outcome != want {
			t.Fatalf("seed %d: want %v, but %v", seed, want, last)
		}
	}
	return last
}

const floats, ints = "tensor<6xf32>", "tensor<6xi32>"

func TestFaultsAreCaught(t *testing.T) {
	for name, c := range map[string][3]string{
		"at one threshold":           {floats, "greater(x, 17.3)", "greater_equal(x, 17.3)"},
		"at a scalar's threshold":    {"tensor<f32>", "greater(x, 17.3)", "greater_equal(x, 17.3)"},
		"between two thresholds":     {floats, "less(x, 41.0)", "less(x, 41.001)"},
		"at a computed threshold":    {floats, "less(add(mul(x, 7.0), 3.0), 500.0)", "less(add(mul(x, 7.0), 3.0), 500.5)"},
		"on a tie":                   {floats, "greater(x, y)", "greater_equal(x, y)"},
		"on a computed tie":          {floats, "greater(sub(x, y), 0.0)", "greater_equal(sub(x, y), 0.0)"},
		"on a tie after a product":   {floats, "greater(mul(x, 2.0), 5000.5)", "greater_equal(mul(x, 2.0), 5000.5)"},
		"by absorbing":               {floats, "neg(x)", "sub(1.0e8, add(x, 1.0e8))"},
		"on halves":                  {floats, "round(x)", "floor(add(x, 0.5))"},
		"in a tiny factor":           {floats, "mul(x, 1.0e-9)", "mul(x, 2.0e-9)"},
		"in a tiny addend":           {floats, "add(abs(x), 1.0e-9)", "abs(x)"},
		"in a small factor":          {floats, "mul(x, 1.001)", "mul(x, 1.0012)"},
		"past a distant clamp":       {floats, "minimum(x, 65504.0)", "abs(neg(x))"},
		"only past a distant clamp":  {floats, "minimum(abs(x), 3.0e9)", "abs(x)"},
		"by overflowing":             {floats, "abs(x)", "sqrt(square(x))"},
		"on negative inputs":         {floats, "sqrt(square(x))", "relu(x)"},
		"within a logarithm's range": {"tensor<64xf32>", "log(mul(x, x))", "log(x)"},
		"when integers wrap":         {ints, "greater(add(x, 1), x)", "equal(x, x)"},
		"in rounding a quotient":     {ints, "div(x, 2)", "floor_div(x, 2)"},
		"at one integer":             {ints, "less(x, 123456)", "less_equal(x, 123456)"},
		"when an operand broadcasts": {"tensor<?xf32>", "add(mul(y, 0.0), abs(x))", "abs(x)"},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, numerics.Differs, program(t, c[0], c[1]), program(t, c[0], c[2]))
		})
	}
}

func TestRoundingIsNoFault(t *testing.T) {
	for name, c := range map[string][3]string{
		"a reciprocal":           {floats, "div(x, 3.0)", "mul(x, 0.333333343)"},
		"a reciprocal, floored":  {floats, "floor(div(x, 7.0))", "floor(mul(x, 0.142857149))"},
		"a reciprocal, compared": {floats, "greater(div(x, 10.0), y)", "greater(mul(x, 0.1), y)"},
		"cancellation":           {floats, "sub(square(x), square(y))", "mul(add(x, y), sub(x, y))"},
		"an expanded square":     {floats, "squared_difference(x, y)", "add(sub(square(x), mul(mul(x, y), 2.0)), square(y))"},
		"merged addends":         {floats, "sub(add(x, 1000.1), 1000.0)", "add(x, 0.0999755859)"},
		"merged extreme factors": {floats, "mul(mul(x, 1.0e-30), 1.0e30)", "mul(x, 1.0)"},
		"elu":                    {floats, "select_v2(greater(x, 0.0), x, sub(exp(x), 1.0))", "elu(x)"},
		"logistic":               {floats, "div(1.0, add(exp(neg(x)), 1.0))", "logistic(x)"},
		"tanh":                   {floats, "tanh(x)", "sub(mul(logistic(mul(x, 2.0)), 2.0), 1.0)"},
		"a power":                {floats, "pow(x, 2.0)", "mul(x, x)"},
		"a root":                 {"tensor<64xf32>", "div(y, sqrt(x))", "mul(y, rsqrt(x))"},
		"hard swish":             {floats, "mul(mul(x, relu6(add(x, 3.0))), 0.166666672)", "hard_swish(x)"},
		"half precision":         {"tensor<6xf16>", "mul(add(x, y), 3.0)", "add(mul(x, 3.0), mul(y, 3.0))"},
		"wrapping integers":      {ints, "mul(add(x, y), 3)", "add(mul(x, 3), mul(y, 3))"},
		"unknown sizes":          {"tensor<?x?xf32>", "sub(x, y)", "add(neg(y), x)"},
	} {
		t.Run(name, func(t *testing.T) {
			a, b := program(t, c[0], c[1]), program(t, c[0], c[2])
			expect(t, numerics.Agrees, a, b)
		})
	}
}

func dense(t *testing.T, weights []float32, between string) *ir.Op {
	list := strings.ReplaceAll(fmt.Sprintf("%.8e", weights), " ", ", ")
	return parse(t, fmt.Sprintf(`func.func @f(%%x: tensor<1x%dxf32>) -> tensor<1x1xf32> {
  %%w = arith.constant dense<[%s]> : tensor<1x%[1]dxf32>
  %%k = arith.constant dense<%[3]s> : tensor<f32>
  %%none = "tfl.no_value"() {value} : () -> none
  %%0 = "tfl.fully_connected"(%%x, %%w, %%none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<1x%[1]dxf32>, tensor<1x%[1]dxf32>, none) -> tensor<1x1xf32>
  %%1 = "tfl.mul"(%%0, %%k) {fused_activation_function = "NONE"} : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>
  return %%1 : tensor<1x1xf32>
}`, len(weights), list, between))
}

func TestLongDotProduct(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	weights, tripled := make([]float32, 5000), make([]float32, 5000)
	for i := range weights {
		weights[i] = float32(random.NormFloat64())
		tripled[i] = 3 * weights[i]
	}
	before := dense(t, weights, "3.0")
	expect(t, numerics.Agrees, before, dense(t, tripled, "1.0"))

	tripled[1234] += 0.002
	r := expect(t, numerics.Differs, before, dense(t, tripled, "1.0"))
	if want := "%x = zeros of float32[1, 5000], but 1 at [0 1234]"; !strings.Contains(r.String(), want) {
		t.Errorf("the counterexample is not %s:\n%v", want, r)
	}
}

func TestIndicesAndShapesAreFound(t *testing.T) {
	const text = `func.func @f(%%x: tensor<?x6xf32>, %%shape: tensor<3xi32>, %%at: tensor<4xi32>) -> tensor<4x2x3xf32> {
  %%0 = "tfl.reshape"(%%x, %%shape) : (tensor<?x6xf32>, tensor<3xi32>) -> tensor<5x2x3xf32>
  %%1 = "tfl.gather"(%%0, %%at) {axis = 0 : i32} : (tensor<5x2x3xf32>, tensor<4xi32>) -> tensor<4x2x3xf32>
  %%2 = %s : (tensor<4x2x3xf32>) -> tensor<4x2x3xf32>
  return %%2 : tensor<4x2x3xf32>
}`
	with := func(op string) *ir.Op { return parse(t, fmt.Sprintf(text, op)) }
	expect(t, numerics.Agrees, with(`"tfl.abs"(%1)`), with(`"tf.Abs"(%1)`))
	expect(t, numerics.Differs, with(`"tfl.abs"(%1)`), with(`"tf.Relu"(%1)`))
}

func TestQuantizationIsHeldToItsScales(t *testing.T) {
	before := parse(t, `func.func @f(%x: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %w = arith.constant dense<[[0.503, 0.25], [-2.0, 1.01]]> : tensor<2x2xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %in = "quantfork.stats"(%x) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (tensor<4x2xf32>) -> tensor<4x2xf32>
  %0 = "tfl.fully_connected"(%in, %w, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<4x2xf32>, tensor<2x2xf32>, none) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}`)
	quantized := func(input, weights string) *ir.Op {
		return parse(t, strings.NewReplacer(
			"IN", "tensor<4x2x!quant.uniform<i8:f32, "+input+">>", "W", "tensor<2x2x!quant.uniform<i8<-127:127>:f32:"+weights+">>",
		).Replace(`func.func @f(%x: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %q = "tfl.pseudo_qconst"() {qtype = W, value = dense<[[127, 63], [-127, 64]]> : tensor<2x2xi8>} : () -> W
  %w = "tfl.dequantize"(%q) : (W) -> tensor<2x2xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %a = "tfl.quantize"(%x) {qtype = IN} : (tensor<4x2xf32>) -> IN
  %in = "tfl.dequantize"(%a) : (IN) -> tensor<4x2xf32>
  %0 = "tfl.fully_connected"(%in, %w, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<4x2xf32>, tensor<2x2xf32>, none) -> tensor<4x2xf32>
  return %0 : tensor<4x2xf32>
}`))
	}
	const input, weights = "0.00787401", "0, {0.00396063, 0.01574803}"
	expect(t, numerics.Agrees, before, quantized(input, weights))
	for name, wrong := range map[string][2]string{
		"a scale that clips": {"0.004", weights},
		"a zero point":       {input + ":60", weights},
		"a weight's scale":   {input, "0, {0.00396063, 0.018}"},
		"a channel axis":     {input, "1" + weights[1:]},
	} {
		t.Run(name, func(t *testing.T) { expect(t, numerics.Differs, before, quantized(wrong[0], wrong[1])) })
	}
}

func TestQuantizingMayPartEqualValues(t *testing.T) {
	after := strings.NewReplacer("T", floats, "A", "tensor<6x!quant.uniform<i8:f32, 0.013>>", "B", "tensor<6x!quant.uniform<i8:f32, 0.017>>").Replace(
		`func.func @f(%x: T, %y: T) -> tensor<6xi1> {
  %0 = "tfl.quantize"(%x) {qtype = A} : (T) -> A
  %1 = "tfl.quantize"(%y) {qtype = B} : (T) -> B
  %2 = "tfl.dequantize"(%0) : (A) -> T
  %3 = "tfl.dequantize"(%1) : (B) -> T
  %4 = "tfl.equal"(%2, %3) : (T, T) -> tensor<6xi1>
  return %4 : tensor<6xi1>
}`)
	expect(t, numerics.Agrees, program(t, floats, "equal(x, y)"), parse(t, after))
}

func TestAWriteToAVariableCounts(t *testing.T) {
	const text = `func.func @f(%%x: tensor<2xf32>) -> tensor<2xf32> {
  %%v = "tfl.var_handle"() {shared_name = "v"} : () -> tensor<!tf_type.resource>
  "tfl.assign_variable"(%%v, %%x) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  %%0 = "tfl.%s"(%%x) : (tensor<2xf32>) -> tensor<2xf32>
  "tfl.assign_variable"(%%v, %%0) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  %%1 = "tfl.read_variable"(%%v) : (tensor<!tf_type.resource>) -> tensor<2xf32>
  return %%1 : tensor<2xf32>
}`
	expect(t, numerics.Differs, parse(t, fmt.Sprintf(text, "abs")), parse(t, fmt.Sprintf(text, "neg")))
}

func TestUncheckedSaysWhy(t *testing.T) {
	unary := func(in, op, out string) *ir.Op {
		return parse(t, fmt.Sprintf("func.func @f(%%x: %s) -> %s {\n%%0 = %s : (%[1]s) -> %[2]s\nreturn %%0 : %[2]s\n}", in, out, op))
	}
	const abs, huge = `"tfl.abs"(%x)`, "tensor<100000x100000xf32>"
	for reason, pair := range map[string][2]*ir.Op{
		"no kernel for tf.Mystery":                     {unary(floats, abs, floats), unary(floats, `"tf.Mystery"(%x)`, floats)},
		"too large for the budget":                     {unary(huge, abs, huge), unary(huge, `"tf.Abs"(%x)`, huge)},
		"the function's interface changed":             {unary(floats, abs, floats), unary(ints, abs, ints)},
		"the original declares shapes that cannot run": {unary(floats, `"tfl.squeeze"(%x)`, "tensor<5xf32>"), unary(floats, abs, floats)},
		"the original gives NaN or overflows on every input tried": {
			program(t, floats, "sqrt(sub(neg(abs(x)), 1.0))"), program(t, floats, "abs(x)"),
		},
	} {
		if r := expect(t, numerics.Unchecked, pair[0], pair[1]); r.Reason != reason {
			t.Errorf("want %q, but %v", reason, r)
		}
	}
	expect(t, numerics.Unchanged, unary(huge, abs, huge), unary(huge, abs, huge))
	if r := expect(t, numerics.Differs, unary(floats, abs, floats), unary(floats, `"tfl.squeeze"(%x)`, "tensor<5xf32>")); r.Difference.Failure == nil {
		t.Errorf("the rewritten function should fail: %v", r)
	}
}

func TestOtherResultsDifferUnlessAPassMayChangeThem(t *testing.T) {
	before, after := program(t, floats, "abs(x)"), program(t, floats, "less(x, y)")
	if r := expect(t, numerics.Differs, before, after); !strings.Contains(r.String(), "it returns (tensor<6xi1>), not (tensor<6xf32>)") {
		t.Error(r)
	}
	if r := numerics.Compare(t.Context(), before, after, numerics.Options{MayChangeResults: true})[0]; r.Outcome != numerics.Unchecked {
		t.Error(r)
	}
}

func TestIntegersMayNotRoundThroughFloats(t *testing.T) {
	after := parse(t, strings.NewReplacer("I", ints, "F", floats).Replace(`func.func @f(%x: I, %y: I) -> I {
  %0 = "tfl.cast"(%x) : (I) -> F
  %1 = "tfl.cast"(%0) : (F) -> I
  return %1 : I
}`))
	expect(t, numerics.Differs, program(t, ints, "neg(neg(x))"), after)
}

func TestEqualCallsGiveEqualAnswers(t *testing.T) {
	a, b := program(t, floats, "mul(x, y)"), program(t, floats, "mul(x, abs(y))")
	first := numerics.Compare(t.Context(), a, b, numerics.Options{Seed: 5})[0].String()
	if again := numerics.Compare(t.Context(), a, b, numerics.Options{Seed: 5})[0].String(); again != first {
		t.Errorf("first %s\nthen %s", first, again)
	}
}

func TestHints(t *testing.T) {
	const text = `%s
func.func @f(%%x: tensor<2xf32>) -> tensor<2xf32> {
  %%0 = "tfl.%s"(%%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %%0 : tensor<2xf32>
}`
	for comment, want := range map[string]string{
		"": "computes something else",
		"// numerics: range %x -5 6 -- small inputs":      "agrees",
		"// numerics: range 0 7 -- not small enough":      "computes something else",
		"// numerics: tolerance rel=1 -- anything lesser": "agrees",
		"// numerics: skip -- on purpose":                 "exempted by a comment (on purpose)",
		"// numerics: skip":                               "test.mlir:1:1: error: bad numerics comment: expected skip",
		"// numerics: range %y 0 1 -- why":                "@f has no argument %y",
		"// numerics: range 2 1 -- why":                   "no range of numbers",
	} {
		before := parse(t, fmt.Sprintf(text, comment, "relu"))
		hints, err := numerics.ReadHints(before)
		got := fmt.Sprint(err)
		if err == nil {
			got = numerics.Compare(t.Context(), before, parse(t, fmt.Sprintf(text, "", "relu6")), numerics.Options{Hints: hints})[0].String()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", comment, got, want)
		}
	}
}

func BenchmarkCompare(b *testing.B) {
	before, after := program(b, "tensor<4x8xf32>", "select_v2(greater(x, 0.0), x, sub(exp(x), 1.0))"), program(b, "tensor<4x8xf32>", "elu(x)")
	for b.Loop() {
		numerics.Compare(b.Context(), before, after, numerics.Options{})
	}
}
