package tflite

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/assay/assay/dialect/all"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
	"github.com/assay/assay/tool"
)

// FromMLIR parses, verifies and exports the text of a module.
func FromMLIR(name string, src []byte, options ExportOptions) ([]byte, error) {
	module, err := irparse.Parse(&ir.Source{Name: name, Text: src}, irparse.Options{Dialects: all.Dialects()})
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		return nil, err
	}
	return Export(module, options)
}

const translateHelp = ` [FILE] [OPTIONS]

Turns MLIR in the tfl dialect into a TFLite model, or a model into MLIR. With
no option that says which, it goes by what FILE, or standard input, holds.

Examples:
  assay translate model.mlir -o model.tflite
  assay translate model.tflite -mlir-elide-elementsattrs-if-larger=8`

// translation is what a command line asks for.
type translation struct {
	toModel, toMLIR bool
	output          string
	export          ExportOptions
	imports         ImportOptions
	style           irparse.Style
}

func (t *translation) declareFlags(f *tool.Flags) (builtinOps *bool) {
	f.BadUsage = tool.ExitFailed
	f.StringVar(&t.output, "o", "-", "write to this `file`")
	f.BoolVar(&t.toModel, "mlir-to-tflite-flatbuffer", false, "export: read MLIR and write a model")
	f.BoolVar(&t.toMLIR, "tflite-flatbuffer-to-mlir", false, "import: read a model and write MLIR")

	f.BoolVar(&t.export.FlexOps, "emit-select-tf-ops", false, "export the tf ops that the Flex delegate runs")
	f.BoolVar(&t.export.CustomOps, "emit-custom-ops", false, "export other tf ops as custom ones")
	f.BoolVar(&t.export.StablehloOps, "emit-stablehlo-ops", false, "export the StableHLO ops that the runtime has no kernel for")
	f.BoolVar(&t.export.StripNames, "strip-debug-info", false, "export numbers in place of tensors' names")
	f.BoolVar(&t.export.DebugMetadata, "serialize-debug-metadata", false, "export the ops' locations")
	f.BoolVar(&t.export.BufferOffsets, "use-buffer-offset", false, "export constants past the flatbuffer")
	f.BoolVar(&t.export.NoSharing, "disable-buffer-deduping", false, "export a buffer for each constant, even equal ones")

	names := func(dst *[]string) func(string) error {
		return func(list string) error {
			*dst = strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
			return nil
		}
	}
	f.Func("input-arrays", "import with the tensors of these `names`, between commas, as inputs", names(&t.imports.Inputs))
	f.Func("output-arrays", "import with the tensors of these `names` as outputs", names(&t.imports.Outputs))
	f.BoolVar(&t.imports.Prune, "experimental-prune-unreachable-nodes-unconditionally", false, "import only the operators that an output needs")
	f.BoolVar(&t.imports.ExternalConstants, "use-external-constant", false, "import references to buffers in place of their data")
	f.BoolVar(&t.imports.KeepVHLO, "disable-vhlo-to-stablehlo", false, "import vhlo ops, not stablehlo ones")
	t.style.DeclareFlags(f.FlagSet)
	return f.Bool("emit-builtin-tflite-ops", true, "export tfl ops")
}

// Translate is the translate command. As flatbuffer_translate does, it returns 1 for any failure.
func Translate(_ context.Context, env *tool.Env) int {
	var t translation
	flags := tool.NewFlags("Usage: " + env.Name() + translateHelp)
	builtinOps := t.declareFlags(flags)
	if status, done := flags.ParseEnv(env); done {
		return status
	}
	if len(flags.Rest) > 1 || t.toModel && t.toMLIR {
		return env.Failf(tool.ExitFailed, "expected one input and one direction (see --help)")
	}
	t.export.NoBuiltinOps = !*builtinOps
	t.export.Warn = func(d *ir.Diagnostic) { fmt.Fprint(env.Stderr, irparse.Explain(d)) }
	name := append(flags.Rest, "-")[0]
	data, err := env.ReadFile(name)
	if err != nil {
		return env.Failf(tool.ExitFailed, "%v", err)
	}
	if name == "-" {
		name = "<stdin>"
	}
	if t.toMLIR || !t.toModel && IsModel(data) {
		err = t.importModel(env, name, data)
	} else if data, err = FromMLIR(name, data, t.export); err != nil {
		fmt.Fprint(env.Stderr, irparse.Explain(err))
		return tool.ExitFailed
	} else {
		err = env.WriteFile(t.output, data)
	}
	if err != nil {
		return env.Failf(tool.ExitFailed, "%v", err)
	}
	return tool.ExitOK
}

func (t *translation) importModel(env *tool.Env, name string, data []byte) error {
	t.imports.Name = name
	module, err := Import(data, t.imports)
	if err != nil {
		return err
	}
	return env.Stream(t.output, func(w io.Writer) error { return t.style.Write(w, module) })
}
