package cli

import "github.com/assay/assay/tool"

func modelCommands() tool.Table { return tool.Table{} }
