// FileCheck matches its input against the CHECK lines of a file, with the
// verdicts of LLVM's tool of that name. It links nothing but the matcher.
package main

import (
	"github.com/assay/assay/filecheck"
	"github.com/assay/assay/tool"
)

func main() { tool.Main(filecheck.Main) }
