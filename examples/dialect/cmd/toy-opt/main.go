// Toy-opt is an opt command for the toy dialect.
package main

import (
	toy "github.com/assay/assay/examples/dialect"
	"github.com/assay/assay/tool"
)

func main() { tool.Main(toy.Opt.Main) }
