package std_test

import (
	"fmt"

	"github.com/assay/assay/dialect/std"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/irparse"
)

func Example() {
	module := std.NewModule(ir.Loc{})
	b := new(ir.Builder).AtEnd(module.Body())
	fn := std.NewFunc(b, "next", []*ir.Type{ir.I32}, []*ir.Type{ir.I32})
	b.AtEnd(fn.Body())
	sum := b.New(std.AddI, nil, fn.Body().Args[0], b.Constant(std.Constant, ir.I32Attr(1)))
	b.Op(std.Return, nil, []*ir.Value{sum}, nil)
	fmt.Printf("%s", irparse.Print(fn))
	// Output:
	// func.func @next(%arg0: i32) -> i32 {
	//   %c1_i32 = arith.constant 1 : i32
	//   %0 = arith.addi %arg0, %c1_i32 : i32
	//   return %0 : i32
	// }
}
