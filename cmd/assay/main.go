// Assay runs RUN/CHECK tests, and checks that a compiler's rewrites keep a
// program's results. Run "assay help" for its commands.
package main

import (
	"github.com/assay/assay/internal/cli"
	"github.com/assay/assay/tool"
)

func main() { tool.Main(cli.Main) }
