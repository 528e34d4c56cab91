package all_test

import (
	"fmt"

	"github.com/assay/assay/dialect/all"
)

func ExampleDialects() {
	for _, port := range all.Dialects().Lookup("tfl.add").In {
		fmt.Println(port.Name)
	}
	// Output:
	// lhs
	// rhs
}
