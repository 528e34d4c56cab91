package cli

import (
	"github.com/assay/assay/golden"
	"github.com/assay/assay/tool"
)

func modelCommands() tool.Table {
	return tool.Table{
		{Name: "dump", Summary: "print a flatbuffer as JSON", Run: dump},
		{Aliases: []string{"flatbuffer_to_string"}, Run: flatbufferToString},
		{Name: "pack", Summary: "turn JSON back into a flatbuffer", Run: pack},
		{Aliases: []string{"json_to_flatbuffer"}, Run: jsonToFlatbuffer},
		{Name: "golden", Summary: "compare a model or a text with its golden file", Run: golden.Command(nil)},
	}
}
