package tensor

import (
	"fmt"
	"runtime"
)

// Arithmetic reads best as nested calls, so a kernel that is given bad operands
// unwinds with Fail, and whoever started the computation catches that with Try.

type failure struct{ err error }

// Fail abandons a computation; the nearest [Try] returns err.
func Fail(err error) { panic(failure{err}) }

// Failf is [Fail] with a formatted error.
func Failf(format string, args ...any) { Fail(fmt.Errorf(format, args...)) }

// Try runs a computation and returns the error that it failed with, if any.
// A bounds check that bad operands trip is such an error too.
func Try(compute func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.err
		case runtime.Error:
			err = fmt.Errorf("malformed operands (%w)", r)
		default:
			panic(r)
		}
	}()
	compute()
	return nil
}
