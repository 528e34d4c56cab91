package vhlo_test

import (
	"fmt"

	"github.com/assay/assay/dialect/vhlo"
	"github.com/assay/assay/ir"
)

func ExampleAttr() {
	fmt.Println(ir.AttrString(vhlo.Attr{Plain: ir.ArrayAttr{ir.I64Attr(1), ir.StringAttr("a")}}))
	// Output: #vhlo.array_v1<[#vhlo.integer_v1<1 : i64>, #vhlo.string_v1<"a">]>
}
