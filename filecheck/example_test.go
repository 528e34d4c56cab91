package filecheck_test

import (
	"errors"
	"fmt"

	"github.com/assay/assay/filecheck"
)

func ExampleMatch() {
	err := filecheck.Match(`
CHECK:      %[[X:.*]] = load
CHECK-NEXT: add %[[X]], 1`, "%0 = load @p\n%1 = mul %0, 1\n")
	fmt.Println(err)
	// Output:
	// checks:3:13: error: CHECK-NEXT: expected string not found in input
	//   check     CHECK-NEXT: add %[[X]], 1
	//   nearest   input:2: %1 = mul %0, 1
	//                           ^~~
	//   differs   expected "add", found "mul"
	//   with      X = "0" (line 2)
}

func ExampleCompile() {
	checks, err := filecheck.Compile("size.txt", "SIZE: [[#N+1]] bytes\n", filecheck.Options{
		Prefixes: []string{"SIZE"},
		Defines:  []string{"#N=7"},
	})
	if err != nil {
		panic(err)
	}
	fmt.Println(checks.Match("8 bytes"))
	if f, ok := errors.AsType[*filecheck.Failure](checks.Match("9 bytes")); ok {
		fmt.Println(f.Directive, f.Check.Position, f.Input.Text, f.Differences[0].Want, f.Variables[0].Name)
	}
	// Output:
	// <nil>
	// SIZE size.txt:1:7 9 bytes 8 N+1
}
