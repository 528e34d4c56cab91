package tflite_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/dialect/tfl"
	"github.com/assay/assay/flatbuf"
	"github.com/assay/assay/interp"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/tensor"
	"github.com/assay/assay/tflite"
	"github.com/assay/assay/tflmodel"
)

func Example() {
	model, err := tflite.FromMLIR("elu.mlir", []byte(`
		func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
		  %0 = "tfl.elu"(%x) : (tensor<4xf32>) -> tensor<4xf32>
		  return %0 : tensor<4xf32>
		}`), tflite.ExportOptions{})
	if err != nil {
		log.Fatal(err)
	}
	module, err := tflite.Import(model, tflite.ImportOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for op := range module.Functions()[0].Body().Ops() {
		fmt.Println(op.Name())
	}
	// Output:
	// tfl.elu
	// func.return
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var anyOp = tflite.ExportOptions{FlexOps: true, CustomOps: true, StablehloOps: true, DebugMetadata: true}

// suiteModels returns the models of the files in the project's suite that export.
func suiteModels() (models [][]byte) {
	for _, name := range must(filepath.Glob("../tests/*port/*.mlir")) {
		models = append(models, must(tflite.FromMLIR(name, must(os.ReadFile(name)), anyOp)))
	}
	for _, c := range constants {
		models = append(models, must(tflite.FromMLIR("", []byte(returning(c.op, c.typ)), anyOp)))
	}
	return models
}

func TestEqualInputGivesEqualBytes(t *testing.T) {
	again := suiteModels()
	for i, model := range suiteModels() {
		if !bytes.Equal(model, again[i]) {
			t.Errorf("model %d changed", i)
		}
	}
}

func returning(op, typ string) string {
	return fmt.Sprintf("func.func @main() -> %[2]s {\n%%0 = %[1]s : () -> %[2]s\nreturn %%0 : %[2]s\n}", op, typ)
}

func dense(value, typ string) struct{ op, typ string } {
	return struct{ op, typ string }{`"tfl.pseudo_const"() <{value = dense<` + value + `> : ` + typ + `}>`, typ}
}

var constants = []struct{ op, typ string }{
	dense("[true, false]", "tensor<2xi1>"),
	dense("[-2, 1, 0, -1, 1]", "tensor<5xi2>"),
	dense("[15, 0, 8]", "tensor<3xui4>"),
	dense("7", "tensor<3x3xui64>"),
	dense("[1.000000e+00, -2.000000e+00]", "tensor<2xf8E4M3FN>"),
	dense("[1.000000e+00, 0x7FC1]", "tensor<2xbf16>"),
	dense(`["", "\00"]`, "tensor<2x!tf_type.string>"),
	dense("", "tensor<0x2xf32>"),
	{`"tfl.pseudo_qconst"() <{qtype = tensor<2x!quant.uniform<i64:f32:0, {5.000000e-01,2.000000e+00}>>, value = dense<[1, -9]> : tensor<2xi64>}>`,
		"tensor<2x!quant.uniform<i64:f32:0, {5.000000e-01,2.000000e+00}>>"},
	{`"tfl.pseudo_sparse_const"() <{compressed_data = dense<[1, 2]> : tensor<2xi32>, s_param = #tfl.sparsity_parameter<traversal_order = [0, 1], block_map = [], ` +
		`dim_metadata = <format = DENSE, dense_size = 1, segments = [], indices = []>, <format = SPARSE_CSR, dense_size = 0, segments = [0, 2], indices = [3, 299]>>, ` +
		`value = dense<0> : tensor<1x300xi32>}>`, "tensor<1x300xi32>"},
	{`"tfl.external_const"() <{external_buffer = #tfl.external_buffer<group_name = "w.bin", offset = 8, length = 4, packing = "">}>`, "tensor<f32>"},
}

func TestConstantsComeBack(t *testing.T) {
	for _, c := range constants {
		for _, outside := range []bool{false, true} {
			model := must(tflite.FromMLIR("", []byte(returning(c.op, c.typ)), tflite.ExportOptions{BufferOffsets: outside}))
			if got := irparse.Print(must(tflite.Import(model, tflite.ImportOptions{}))); !bytes.Contains(got, []byte(c.op+" : () -> "+c.typ)) {
				t.Errorf("%s came back as\n%s", c.op, got)
			}
		}
	}
}

func pack(json string) []byte {
	return must(tflmodel.Encode(must(flatbuf.ParseJSON(tflmodel.Schema, "", []byte(json)))))
}

// TestEveryOptionComesBack gives each builtin options that are not the defaults.
func TestEveryOptionComesBack(t *testing.T) {
	for _, family := range tfl.Dialect.Ops {
		for _, def := range family {
			info := tfl.InfoOf(def)
			if info.Builtin == "" || info.Special || def == tfl.BasicLSTM {
				continue
			}
			var fields, outputs []string
			options := ""
			if info.Options != "" {
				union, member := "builtin_options", tflmodel.BuiltinOptionsEnum.ByName(info.Options)
				if member == nil {
					union, member = "builtin_options_2", tflmodel.BuiltinOptions2Enum.ByName(info.Options)
				}
				for id, f := range member.Type.Object.Fields {
					if def.AttrDef(f.Name) != nil && f.Name != "kernel_type" {
						fields = append(fields, f.Name+": "+unusual(f, id))
					}
				}
				options = fmt.Sprintf("%s_type: %s, %[1]s: {%[3]s}", union, info.Options, strings.Join(fields, ","))
			}
			for i := range def.Out {
				outputs = append(outputs, fmt.Sprint(i+1))
			}
			model := pack(fmt.Sprintf(`{operator_codes: [{builtin_code: %s}], subgraphs: [{tensors: [{}, {}, {}, {}, {}], inputs: [0],
				operators: [{inputs: [%s], outputs: [%s], %s}]}]}`, info.Builtin, strings.Repeat("0,", len(def.In)), strings.Join(outputs, ","), options))
			again := must(tflite.Export(must(tflite.Import(model, tflite.ImportOptions{SkipVerify: true})), tflite.ExportOptions{}))
			if got, want := describeOperator(again, info.Derived.Name), describeOperator(model, ""); got != want {
				t.Errorf("got %s\nwant %s", got, want)
			}
		}
	}
}

func unusual(f flatbuf.Field, id int) string {
	switch {
	case f.Vector:
		return "[3, 5]"
	case f.Kind == flatbuf.String:
		return `"` + f.Name + `"`
	case f.Kind == flatbuf.Bool || f.Enum != nil:
		return fmt.Sprint(1 - f.Default)
	}
	return fmt.Sprint(id + 2)
}

func describeOperator(model []byte, except string) string {
	op := must(tflmodel.Graphs(must(tflmodel.Decode(tflmodel.Schema, model)).Root))[0].Ops[0]
	text, options := tflmodel.CodeName(op.Code), tflmodel.Options(op.Record)
	for id, v := range options.Fields() {
		if name := options.Object.Fields[id].Name; name != except {
			text += fmt.Sprintf(" %s=%d,%x", name, v.Bits(), v.Bytes())
		}
	}
	return text
}

func TestBadModelsNameTheirField(t *testing.T) {
	for subgraph, want := range map[string]string{
		`tensors: [{shape: [2], buffer: 1}], outputs: [0]`:                                                              "subgraphs[0].tensors[0]: buffer: its 4 bytes do not fill tensor<2xf32>",
		`tensors: [{shape: [2147483647, 2147483647, 9], buffer: 1}], outputs: [0]`:                                      "subgraphs[0].tensors[0]: buffer: its 4 bytes do not fill",
		`tensors: [{type: STRING, buffer: 1}], outputs: [0]`:                                                            "subgraphs[0].tensors[0]: buffer: it does not hold 1 strings",
		`tensors: [{}], outputs: [0]`:                                                                                   "subgraphs[0].tensors[0]: it is read before any operator writes it",
		`tensors: [{shape: [-7]}], inputs: [0]`:                                                                         "subgraphs[0].tensors[0]: shape: it has the dimension -7",
		`tensors: [{type: 99}], inputs: [0]`:                                                                            "subgraphs[0].tensors[0]: the tensor type 99 is not known",
		`tensors: [{}], inputs: [0], operators: [{inputs: [0], outputs: [0]}]`:                                          "subgraphs[0].operators[0] (ADD): it has 1 inputs, but takes 2",
		`operators: [{opcode_index: 1, builtin_options_type: WhileOptions, builtin_options: {body_subgraph_index: 4}}]`: "subgraphs[0].operators[0] (WHILE): the subgraph index 4 is outside",
		`tensors: [{shape: [2]}, {shape: [3]}], inputs: [0], operators: [{inputs: [0, 0], outputs: [1]}]`:               "tflite.subgraph=0.op=0:ADD: 'tfl.add' op",
	} {
		model := pack(`{operator_codes: [{}, {builtin_code: WHILE}], buffers: [{}, {data: [9, 0, 0, 0]}], subgraphs: [{` + subgraph + `}]}`)
		if _, err := tflite.Import(model, tflite.ImportOptions{Name: "m.tflite"}); err == nil || !strings.HasPrefix(err.Error(), "m.tflite: "+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzImportAndRun takes a model all the way: to text, to another model, and through the interpreter.
func FuzzImportAndRun(f *testing.F) {
	for _, model := range suiteModels() {
		f.Add(model)
	}
	f.Fuzz(func(t *testing.T, model []byte) {
		unexplained := func(err error) bool {
			if err != nil && strings.Contains(err.Error(), "runtime error") {
				t.Fatal(err)
			}
			return err != nil
		}
		module, err := tflite.Import(model, tflite.ImportOptions{SkipVerify: true})
		if unexplained(err) {
			return
		}
		run(module.Functions()[0])
		if module, err = tflite.Import(model, tflite.ImportOptions{}); unexplained(err) || hasHugeConstant(module) {
			return
		}
		irparse.Style{Locations: true}.Print(module)
		_, err = tflite.Export(module, anyOp)
		unexplained(err)
	})
}

func hasHugeConstant(module *ir.Op) bool {
	for op := range module.Walk() {
		if op.NumOut() > 0 && op.Type().Len() > 1<<20 {
			return true
		}
	}
	return false
}

func run(fn *ir.Op) {
	var args []*tensor.Tensor
	for _, arg := range fn.Body().Args {
		t := arg.Type
		if !t.Static() || t.Len() > 1<<16 || t.Elem.DType == tensor.Invalid {
			return
		}
		args = append(args, tensor.New(t.Elem.DType, t.Shape...))
	}
	p := interp.New(fn)
	p.MaxBytes, p.Budget, p.MaxIterations = 1<<22, 1<<22, 50
	_, _ = p.Run(context.Background(), args...) // any error will do, but no panic
}

func chain(layers int) []byte {
	var b bytes.Buffer
	b.WriteString("!x = tensor<1x16xf32>\nfunc.func @main(%v0: !x) -> !x {\n")
	for i := range layers {
		fmt.Fprintf(&b, "%%w%d = arith.constant dense<%[1]d.5> : tensor<16x16xf32>\n%%b%[1]d = arith.constant dense<%[1]d.0> : tensor<16xf32>\n", i)
		fmt.Fprintf(&b, `%%v%d = "tfl.fully_connected"(%%v%d, %%w%[2]d, %%b%[2]d) {fused_activation_function = "RELU", keep_num_dims = false, weights_format = "DEFAULT"}
			: (!x, tensor<16x16xf32>, tensor<16xf32>) -> !x`+"\n", i+1, i)
	}
	return fmt.Appendf(b.Bytes(), "return %%v%d : !x\n}", layers)
}

func BenchmarkImport(b *testing.B) {
	model := must(tflite.FromMLIR("", chain(2000), tflite.ExportOptions{}))
	for b.Loop() {
		must(tflite.Import(model, tflite.ImportOptions{SkipVerify: true}))
	}
}

func BenchmarkExport(b *testing.B) {
	module := must(tflite.Import(must(tflite.FromMLIR("", chain(2000), tflite.ExportOptions{})), tflite.ImportOptions{}))
	for b.Loop() {
		must(tflite.Export(module, tflite.ExportOptions{}))
	}
}
