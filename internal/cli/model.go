package cli

import (
	"github.com/assay/assay/golden"
	"github.com/assay/assay/tflite"
	"github.com/assay/assay/tool"
)

func modelCommands() tool.Table {
	return tool.Table{
		{Name: "translate", Aliases: []string{"flatbuffer_translate"}, Summary: "turn MLIR into a TFLite model, or back", Run: tflite.Translate},
		{Name: "dump", Summary: "print a flatbuffer as JSON", Run: dump},
		{Aliases: []string{"flatbuffer_to_string"}, Run: flatbufferToString},
		{Name: "pack", Summary: "turn JSON back into a flatbuffer", Run: pack},
		{Aliases: []string{"json_to_flatbuffer"}, Run: jsonToFlatbuffer},
		{Name: "golden", Summary: "compare a model or a text with its golden file", Run: golden.Command(exportForGolden)},
	}
}

// exportForGolden allows every op, since the model on the other side may hold any.
func exportForGolden(name string, src []byte) ([]byte, error) {
	return tflite.FromMLIR(name, src, tflite.ExportOptions{FlexOps: true, CustomOps: true, StablehloOps: true})
}
