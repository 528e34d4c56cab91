package quantize_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/numerics"
	"github.com/assay/assay/passes"
	"github.com/assay/assay/passes/quantize"
)

const toInt8 = "tfl-prepare-quantize{quantize-signed post-training-quantize},tfl-quantize"

func parse(text string) *ir.Op {
	module, err := irparse.Parse(&ir.Source{Text: []byte(text)}, irparse.Options{Dialects: all.Dialects()})
	if err != nil {
		panic(err)
	}
	return module
}

func transformed(module *ir.Op, pipeline string) *ir.Op {
	module = module.Clone()
	steps, err := quantize.Passes.Parse(pipeline)
	if err == nil {
		err = (&passes.Manager{Dialects: all.Dialects()}).Run(context.Background(), module, steps...)
	}
	if err != nil {
		panic(err)
	}
	return module
}

func Example() {
	module := parse(`func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
	  %0 = "quantfork.stats"(%x) {layerStats = dense<[0.0, 255.0]> : tensor<2xf32>} : (tensor<4xf32>) -> tensor<4xf32>
	  %1 = "tfl.tanh"(%0) : (tensor<4xf32>) -> tensor<4xf32>
	  return %1 : tensor<4xf32>
	}`)
	fmt.Println(transformed(module, toInt8+",tfl-post-quantize").Functions()[0].Signature())
	// Output: (tensor<4x!quant.uniform<i8:f32, 1.000000e+00:-128>>) -> tensor<4x!quant.uniform<i8:f32, 7.812500e-03>>
}

// network returns dense layers whose channels differ in size, and whose values keep within [-1, 1].
func network(seed uint64, layers, width int) *ir.Op {
	r := rand.New(rand.NewPCG(seed, 0))
	row, matrix, vector := fmt.Sprintf("tensor<1x%dxf32>", width), fmt.Sprintf("tensor<%dx%[1]dxf32>", width), fmt.Sprintf("tensor<%dxf32>", width)
	list := func(element func(i int) string) string {
		parts := make([]string, width)
		for i := range parts {
			parts[i] = element(i)
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	numbers := func(bound float64) string {
		return list(func(int) string { return fmt.Sprintf("%f", bound*(2*r.Float64()-1)) })
	}
	var b strings.Builder
	fmt.Fprintf(&b, "func.func @main(%%y0: %s) -> %[1]s {\n", row)
	for i := 0; ; i++ {
		fmt.Fprintf(&b, "%%x%d = \"quantfork.stats\"(%%y%[1]d) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (%s) -> %[2]s\n", i, row)
		if i == layers {
			return parse(b.String() + fmt.Sprintf("return %%x%d : %s\n}", i, row))
		}
		fmt.Fprintf(&b, "%%w%d = arith.constant dense<%s> : %s\n", i, list(func(c int) string { return numbers(0.9 / float64(width*(c+1))) }), matrix)
		fmt.Fprintf(&b, "%%b%d = arith.constant dense<%s> : %s\n", i, numbers(0.1), vector)
		fmt.Fprintf(&b, `%%y%d = "tfl.fully_connected"(%%x%d, %%w%[2]d, %%b%[2]d) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}`+
			" : (%s, %s, %s) -> %[3]s\n", i+1, i, row, matrix, vector)
	}
}

func outcome(before, after *ir.Op) numerics.Result {
	return numerics.Compare(context.Background(), before, after, numerics.Options{})[0]
}

func TestQuantizedNetworksAgree(t *testing.T) {
	for seed := range uint64(8) {
		float := network(seed, 1+int(seed%3), 2+int(seed))
		for _, pipeline := range []string{
			toInt8,
			"tfl-prepare-quantize{post-training-quantize},tfl-quantize",
			"tfl-prepare-quantize{quantize-signed post-training-quantize activation-number-of-bits=16},tfl-quantize",
			"tfl-prepare-quantize-dynamic-range{min-elements-for-weights=1},tfl-quantize{enable-dynamic-range-quantization}",
		} {
			if result := outcome(float, transformed(float, pipeline)); result.Outcome != numerics.Agrees {
				t.Errorf("seed %d, %s: %v", seed, pipeline, result)
			}
		}
	}
}

func TestPlantedFaultsDiffer(t *testing.T) {
	weights := func(layer *ir.Op) *ir.Value { return layer.In(1) }
	for name, fault := range map[string]struct {
		in    func(layer *ir.Op) *ir.Value
		plant func(q *ir.Quant)
	}{
		"scale":        {weights, func(q *ir.Quant) { q.Scales = append([]float64{1.5 * q.Scales[0]}, q.Scales[1:]...) }},
		"zero point":   {weights, func(q *ir.Quant) { q.ZeroPoints = []int64{40, 40, 40, 40} }},
		"channel axis": {weights, func(q *ir.Quant) { q.Axis = 1 }},
		"input range":  {func(layer *ir.Op) *ir.Value { return layer.In(0) }, func(q *ir.Quant) { q.ZeroPoints = []int64{100} }},
	} {
		float := network(1, 1, 4)
		faulty := transformed(float, toInt8)
		for op := range faulty.Walk() {
			if op.Is(tfl.FullyConnected) {
				v := fault.in(op)
				q := *v.Type.Quantization()
				fault.plant(&q)
				v.Type = v.Type.WithElement(q.Type())
				v.Op().SetAttr("qtype", ir.TypeAttr{Type: v.Type})
			}
		}
		if result := outcome(float, faulty); result.Outcome != numerics.Differs {
			t.Errorf("a wrong %s goes unnoticed: %v", name, result)
		}
	}
}

func BenchmarkToInt8(b *testing.B) {
	for _, size := range [][2]int{{1000, 8}, {8000, 8}, {4, 512}} {
		float := network(1, size[0], size[1])
		b.Run(fmt.Sprintf("%d layers of %d", size[0], size[1]), func(b *testing.B) {
			for b.Loop() {
				transformed(float, toInt8+",tfl-post-quantize")
			}
		})
	}
}
