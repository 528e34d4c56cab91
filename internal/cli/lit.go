package cli

import "github.com/assay/assay/tool"

func litCommands() tool.Table { return tool.Table{} }
