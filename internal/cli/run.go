package cli

import "github.com/assay/assay/tool"

func runCommands() tool.Table { return tool.Table{} }
