// Package kernels is arithmetic on tensors. It knows nothing of IR.
//
// Each kernel is a method of [Context]. It works out its result's shape from
// its operands, never changes them, and fails through [tensor.Fail].
package kernels

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/assay/assay/kernels/internal/grid"
	"github.com/assay/assay/kernels/internal/packed"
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
	MaxBytes int   // for one tensor, and for all the large ones in use; 0 means DefaultMaxBytes
	Budget   int64 // how many operations may be spent; 0 means any number
	Spent    int64 // how many have been

	crew     *crew
	buffers  recycler
	kept     map[*tensor.Tensor]*[forms]any
	tables   map[byteFunction]*byteTable
	points   []grid.Point // scratch
	workers  []*packed.Worker
	maxLanes int // lets tests reach the narrower assembly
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
	switch size := c.Reserve(d, shape); {
	case d == tensor.String:
		return tensor.New(d, shape...)
	case size <= len(smallTensor{}.elements):
		s := new(smallTensor)
		s.Tensor = tensor.Tensor{DType: d, Shape: shape, Bytes: s.elements[:size]}
		return &s.Tensor
	case size < recycledFrom:
		return &tensor.Tensor{DType: d, Shape: shape, Bytes: make([]byte, size)}
	default:
		return &tensor.Tensor{DType: d, Shape: shape, Bytes: c.buffers.alloc(size, c.limit())}
	}
}

// Reserve holds a tensor that is about to be made to the memory limit and the budget, and returns its size in bytes.
func (c *Context) Reserve(d tensor.DType, shape []int) int {
	n := tensor.Count(shape)
	if !c.fits(n, d.Size()) {
		tensor.Fail(fmt.Errorf("a %v tensor of shape %v is %w of %d bytes", d, shape, ErrTooLarge, c.limit()))
	}
	c.Spend(n)
	return n * d.Size()
}

// smallTensor holds a few elements in the same allocation as their header.
type smallTensor struct {
	tensor.Tensor
	elements [40]byte
}

func (c *Context) limit() int {
	if c.MaxBytes == 0 {
		return DefaultMaxBytes
	}
	return c.MaxBytes
}

func (c *Context) fits(count, size int) bool {
	hi, lo := bits.Mul64(uint64(count), uint64(size))
	return hi == 0 && lo <= uint64(c.limit())
}

// admit holds a kernel's working memory, count things of the given size, to the limit on a tensor.
func (c *Context) admit(count, size int) {
	if !c.fits(count, size) {
		tensor.Fail(fmt.Errorf("the working memory is %w of %d bytes", ErrTooLarge, c.limit()))
	}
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
