package cli

import "github.com/assay/assay/tool"

func checkCommands() tool.Table { return tool.Table{} }
