package cli

import "github.com/assay/assay/tool"

func optCommands() tool.Table { return tool.Table{} }
