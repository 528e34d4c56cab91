// Calc compiles arithmetic to the code of a stack machine.
package main

import (
	"example.com/calc"
	"github.com/assay/assay/tool"
)

func main() { tool.Main(calc.Main) }
