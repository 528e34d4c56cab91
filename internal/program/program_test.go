package program

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/interp"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tensor/npy"
	"github.com/assay/assay/tflite"
)

func TestInputsGoByNameOrInOrder(t *testing.T) {
	module, err := Load("a.mlir", []byte(`func.func @f(%a: tensor<i32>, %b: tensor<i32>)
		attributes {tf.entry_function = {inputs = "image,mask"}} { return }`))
	if err != nil {
		t.Fatal(err)
	}
	for names, want := range map[string]string{
		"arg1 arg0":   "[1 0]",
		"arr_0 arr_1": "[0 1]",
		"mask image":  "[1 0]",
		"out1 out0":   "[0 1]",
		"arg0 image":  "argument 0 is given twice",
		"arg0 msak":   `has no argument "msak"`,
	} {
		var arrays []npy.Array
		for i, name := range strings.Fields(names) {
			arrays = append(arrays, npy.Array{Name: name, Tensor: tensor.Scalar(tensor.I32, float64(i))})
		}
		if got := fmt.Sprint(arrange(arrays, module.Functions()[0])); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", names, got, want)
		}
	}
}

// wideLayers are large enough to reach the assembly.
const wideLayers = `
!q = !quant.uniform<i8:f32, 0.5>
func.func @main(%x: tensor<1x6x6x16xT>, %w: tensor<16x2x2x16xT>, %d: tensor<1x3x3x16xT>) -> tensor<?x?x?x?xT> {
  %none = "tfl.no_value"() {value} : () -> none
  %shape = arith.constant dense<[1, 12, 12, 16]> : tensor<4xi32>
  %0 = "tfl.conv_2d"(%x, %w, %none) {DILATE, SLIDE} : (tensor<1x6x6x16xT>, tensor<16x2x2x16xT>, none) -> tensor<?x?x?x16xT>
  %1 = "tfl.transpose_conv"(%shape, %w, %0, %none) {SLIDE} : (tensor<4xi32>, tensor<16x2x2x16xT>, tensor<?x?x?x16xT>, none) -> tensor<1x12x12x16xT>
  %2 = "tfl.depthwise_conv_2d"(%1, %d, %none) {depth_multiplier = 1 : i32, DILATE, SLIDE} : (tensor<1x12x12x16xT>, tensor<1x3x3x16xT>, none) -> tensor<?x?x?x?xT>
  %3 = "tfl.max_pool_2d"(%2) {filter_height = 4 : i32, filter_width = 4 : i32, SLIDE} : (tensor<?x?x?x?xT>) -> tensor<?x?x?x?xT>
  return %3 : tensor<?x?x?x?xT>
}`

// FuzzRun loads text or a model, and runs it. Any error will do, but not a crash or a hang.
func FuzzRun(f *testing.F) {
	var texts []string
	for _, elem := range []string{"f32", "!q"} {
		texts = append(texts, strings.NewReplacer("xT>", "x"+elem+">", "DILATE", "dilation_h_factor = 1 : i32, dilation_w_factor = 2 : i32",
			"SLIDE", `fused_activation_function = "RELU", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32`).Replace(wideLayers))
	}
	files, _ := filepath.Glob("../../tests/run/tfl_*.mlir")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	for _, text := range texts {
		f.Add([]byte(text))
		module, err := Load("seed.mlir", []byte(text))
		if err != nil {
			f.Fatal(err)
		}
		module.Functions()[0].SetAttr("sym_name", ir.StringAttr("main"))
		model, err := tflite.Export(module, tflite.ExportOptions{})
		if err != nil {
			f.Fatal(err)
		}
		f.Add(model)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		module, err := Load("fuzzed", data)
		if err != nil {
			return
		}
		for _, fn := range module.Functions() {
			p := interp.New(fn)
			p.MaxBytes, p.Budget = 1<<20, 1<<22
			if args, err := RandomInputs(&p.Context, fn, 1); err == nil {
				if results, err := p.Run(t.Context(), args...); err == nil && len(results) != len(fn.Signature().Out) {
					t.Errorf("@%s gave %d results", fn.Symbol(), len(results))
				}
			}
		}
	})
}
