package irparse

import (
	"flag"
	"strconv"
)

// DeclareFlags declares MLIR's options for printing, which then set s.
func (s *Style) DeclareFlags(f *flag.FlagSet) {
	f.BoolVar(&s.Generic, "mlir-print-op-generic", false, "print no custom forms")
	f.BoolVar(&s.Locations, "mlir-print-debuginfo", false, "print locations")
	f.BoolVar(&s.LocalScope, "mlir-print-local-scope", false, "print no aliases")
	f.Func("mlir-elide-elementsattrs-if-larger", "leave out constants of more than `n` elements", func(text string) (err error) {
		s.Elide = true
		s.ElideAbove, err = strconv.Atoi(text)
		return err
	})
}
