package hlo_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/dialect/hlo"
	"github.com/assay/assay/interp"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
)

func ExampleStable() {
	fmt.Println(hlo.Stable(hlo.Gather).Name, hlo.Stable(hlo.TopK))
	// Output: stablehlo.gather <nil>
}

const prelude = `
func.func private @twice(%a: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = stablehlo.add %a, %a : tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}
func.func @main() -> RESULT {
  %x = stablehlo.constant dense<[[3, 1, 2], [4, 6, 5]]> : tensor<2x3xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %computed = stablehlo.add %zero, %zero : tensor<i32>
`

// run returns what a function gives whose last op, within body, defines %r.
func run(body string) string {
	result := body[strings.LastIndex(body, " ")+1:]
	text := strings.Replace(prelude, "RESULT", result, 1) + body + "\nreturn %r : " + result + "\n}"
	module, err := irparse.Parse(&ir.Source{Text: []byte(text)}, irparse.Options{Dialects: all.Dialects()})
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		return err.Error()
	}
	results, err := interp.New(module.Symbols()["main"]).Run(context.Background())
	if err != nil {
		return err.Error()
	}
	return results[0].String()
}

func TestEval(t *testing.T) {
	const scalars = `({ ^bb0(%a: tensor<i32>, %b: tensor<i32>): `
	const sum = scalars + `%s = stablehlo.add %a, %b : tensor<i32>
		stablehlo.return %s : tensor<i32> })`
	for _, test := range []struct{ name, body, want string }{
		{"a gather moves blocks to fit", `
			%i = stablehlo.constant dense<[9, -1]> : tensor<2xi32>
			%r = "stablehlo.gather"(%x, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [1], operand_batching_dims = [0],
				start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>}
				: (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2x2xi32>`, "[[1, 2], [4, 6]]"},
		{"a scatter skips what does not fit, and keeps the order of repeats", `
			%i = stablehlo.constant dense<[1, 2, 1]> : tensor<3xi32>
			%u = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xi32>) -> tensor<3x2xi32>
			%base = stablehlo.constant dense<0> : tensor<3xi32>
			%r = "stablehlo.scatter"(%base, %i, %u) ` + scalars + `%s = stablehlo.subtract %b, %a : tensor<i32>
				stablehlo.return %s : tensor<i32> })
				{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
				: (tensor<3xi32>, tensor<3xi32>, tensor<3x2xi32>) -> tensor<3xi32>`, "[0, -1, 1]"},
		{"a window over a spread operand", `%r = "stablehlo.reduce_window"(%x, %zero) ` + sum + `
			{window_dimensions = array<i64: 2, 2>, base_dilations = array<i64: 1, 2>, window_strides = array<i64: 1, 3>}
			: (tensor<2x3xi32>, tensor<i32>) -> tensor<1x2xi32>`, "[[7, 7]]"},
		{"a reducer that uses a value from outside", `%r = "stablehlo.reduce"(%x, %zero) ` + scalars + `
			%m = stablehlo.maximum %a, %computed : tensor<i32>
			%s = stablehlo.add %m, %b : tensor<i32>
			stablehlo.return %s : tensor<i32> }) {dimensions = array<i64: 1>} : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>`, "[6, 15]"},
		{"select and scatter", `
			%source = stablehlo.constant dense<[[10, 20]]> : tensor<1x2xi32>
			%r = "stablehlo.select_and_scatter"(%x, %source, %zero) ` + scalars + `
				%c = stablehlo.compare GE, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
				stablehlo.return %c : tensor<i1> }, ` + sum[1:] + ` {window_dimensions = array<i64: 2, 2>}
				: (tensor<2x3xi32>, tensor<1x2xi32>, tensor<i32>) -> tensor<2x3xi32>`, "[[0, 0, 0], [0, 30, 0]]"},
		{"a sort by any comparator", `%r = "stablehlo.sort"(%x) ` + scalars + `
			%c = stablehlo.compare LT, %b, %a : (tensor<i32>, tensor<i32>) -> tensor<i1>
			stablehlo.return %c : tensor<i1> }) : (tensor<2x3xi32>) -> tensor<2x3xi32>`, "[[3, 2, 1], [6, 5, 4]]"},
		{"map", `%r = "stablehlo.map"(%x, %x) ` + sum + ` {dimensions = array<i64: 0, 1>}
			: (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>`, "[[6, 2, 4], [8, 12, 10]]"},
		{"a composite runs its decomposition",
			`%r = stablehlo.composite "my.twice" %x {decomposition = @twice} : (tensor<2x3xi32>) -> tensor<2x3xi32>`, "[[6, 2, 4], [8, 12, 10]]"},
		{"groups of the batch, and a reversed filter", `
			%image = stablehlo.reshape %x : (tensor<2x3xi32>) -> tensor<2x3x1xi32>
			%w = stablehlo.constant dense<[[[1, 10]], [[0, 0]]]> : tensor<2x1x2xi32>
			%r = stablehlo.convolution(%image, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {reverse = [true]}
				{batch_group_count = 2, feature_group_count = 1} : (tensor<2x3x1xi32>, tensor<2x1x2xi32>) -> tensor<1x2x2xi32>`, "[[[1, 2], [60, 50]]]"},
		{"the smallest", `%r, %i = mhlo.topk(%x, k = 2, largest = false) : tensor<2x3xi32> -> (tensor<2x2xi32>, tensor<2x2xi32>) // tensor<2x2xi32>`, "[[1, 2], [4, 5]]"},
		{"narrow integers wrap", `
			%n = stablehlo.convert %x : (tensor<2x3xi32>) -> tensor<2x3xi4>
			%r = stablehlo.add %n, %n : tensor<2x3xi4>`, "[[6, 2, 4], [-8, -4, -6]]"},
		{"quantizing rounds halves to even", `
			%f = stablehlo.convert %x : (tensor<2x3xi32>) -> tensor<2x3xf32>
			%q = stablehlo.uniform_quantize %f : (tensor<2x3xf32>) -> tensor<2x3x!quant.uniform<i8:f32, 2.0>>
			%r = stablehlo.uniform_dequantize %q : (tensor<2x3x!quant.uniform<i8:f32, 2.0>>) -> tensor<2x3xf32>`, "[[4, 0, 2], [4, 6, 4]]"},
		{"unknown sizes do not broadcast", `
			%row = stablehlo.slice %x [0:1, 0:3] : (tensor<2x3xi32>) -> tensor<1x3xi32>
			%y = tensor.cast %row : tensor<1x3xi32> to tensor<?x3xi32>
			%r = stablehlo.add %x, %y : (tensor<2x3xi32>, tensor<?x3xi32>) -> tensor<2x3xi32>`, "the operands have different shapes"},
		{"arith reads signless integers as its op says", `
			%minus = arith.constant dense<-2> : tensor<2x3xi32>
			%below = arith.cmpi ult, %x, %minus : tensor<2x3xi32>
			%r = arith.extsi %below : tensor<2x3xi1> to tensor<2x3xi8>`, "[[-1, -1, -1], [-1, -1, -1]]"},
		{"a constraint that fails stops the program", `
			%s = shape.shape_of %x : tensor<2x3xi32> -> tensor<2xindex>
			%t = shape.const_shape [2] : tensor<1xindex>
			%w = shape.cstr_broadcastable %s, %t : tensor<2xindex>, tensor<1xindex>
			%r = arith.addi %x, %x : tensor<2x3xi32>`, "do not broadcast"},
	} {
		if got := run(test.body); !strings.Contains(got, test.want) {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}
