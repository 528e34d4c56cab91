package nodedef_test

import (
	"fmt"

	"github.com/assay/assay/dialect/tf"
	"github.com/assay/assay/dialect/tf/nodedef"
	"github.com/assay/assay/ir"
)

func ExampleOf() {
	block := new(ir.Region).NewBlock(ir.Tensor(ir.F64, 2))
	exp := new(ir.Builder).AtEnd(block).New(tf.Exp, nil, block.Args[0]).Op()
	node := nodedef.Of(exp)
	code, _, err := node.AsFlex()
	fmt.Println(code, node.Inputs, err)
	// Output: FlexExp 1 <nil>
}
