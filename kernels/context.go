// Package kernels is arithmetic on tensors. It knows nothing of IR.
//
// Each kernel is a method of [Context]. It works out its result's shape from
// its operands, never changes them, and fails through [tensor.Fail].
package kernels

import (
	"errors"
	"fmt"

	"github.com/assay/assay/tensor"
)

// DefaultMaxBytes is the size of the largest tensor that a Context makes, unless told otherwise.
const DefaultMaxBytes = 2 << 30

// Errors that say a computation could not be done here, not that it is wrong.
var (
	ErrBudget      = errors.New("the budget of arithmetic is spent")
	ErrTooLarge    = errors.New("past the memory limit")
	ErrUnsupported = errors.New("no kernel")
)

// Context is where kernels get memory, threads and their allowance of work.
// The zero value is ready, and serves one goroutine at a time.
type Context struct {
	Threads  int   // for large operations; 0 means one
	Plain    bool  // use only plain Go, whose bits are the same on every machine
	MaxBytes int   // the largest tensor; 0 means DefaultMaxBytes
	Budget   int64 // how many operations may be spent; 0 means any number
	Spent    int64 // how many have been
}

// Spend counts n operations, before they are done, against the budget.
// Making a tensor counts its elements, so only kernels that do more call this.
func (c *Context) Spend(n int) {
	c.Spent += int64(n)
	if c.Budget > 0 && (c.Spent > c.Budget || c.Spent < 0) {
		tensor.Fail(ErrBudget)
	}
}

// New returns a tensor whose elements are unspecified, for a kernel to fill.
func (c *Context) New(d tensor.DType, shape ...int) *tensor.Tensor {
	limit := c.MaxBytes
	if limit == 0 {
		limit = DefaultMaxBytes
	}
	n := tensor.Count(shape)
	if n > limit/max(1, d.Size()) {
		tensor.Fail(fmt.Errorf("a %v tensor of shape %v is %w of %d bytes", d, shape, ErrTooLarge, limit))
	}
	c.Spend(n)
	return tensor.New(d, shape...)
}

// Zeros returns a tensor of zeros.
func (c *Context) Zeros(d tensor.DType, shape ...int) *tensor.Tensor {
	t := c.New(d, shape...)
	clear(t.Bytes)
	return t
}

// Unsupported fails with [ErrUnsupported]: the operation is valid, but there is no kernel for this case.
func Unsupported(format string, args ...any) {
	tensor.Fail(fmt.Errorf("%w for %s", ErrUnsupported, fmt.Sprintf(format, args...)))
}
