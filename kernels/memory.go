package kernels

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/assay/assay/kernels/internal/simd"
	"github.com/assay/assay/tensor"
)

const (
	// recycledFrom is the size from which a buffer is worth using again: the
	// allocator would clear it, and the system fault its pages in.
	recycledFrom = 4 << 10
	// keptFrom is the size from which a constant is worth remembering things about.
	keptFrom = 64
)

// recycler keeps track of large buffers, while [Context.Recycle] is on.
type recycler struct {
	on         bool
	lent, free [][]byte
	large      ledger
}

// Recycle turns the reuse of large buffers on or off. While it is on, the
// elements of any tensor made by c are valid only until a Sweep that is not told of them.
func (c *Context) Recycle(on bool) {
	c.buffers.on = on
	c.buffers.lent = nil
}

// alloc returns n bytes of any contents. It fails if the large buffers in use would pass limit.
func (r *recycler) alloc(n, limit int) []byte {
	best := -1
	for i, b := range r.free {
		if len(b) >= n && (best < 0 || len(b) <= len(r.free[best])) {
			best = i
		}
	}
	var b []byte
	if r.on && best >= 0 {
		b = r.free[best]
		r.free = slices.Delete(r.free, best, best+1)
	} else {
		r.free = slices.DeleteFunc(r.free, func(b []byte) bool { return 2*len(b) > n }) // outgrown
		b = r.fresh(n, limit)
	}
	if r.on {
		r.lent = append(r.lent, b)
	}
	return b[:n]
}

func (r *recycler) fresh(n, limit int) []byte {
	if n < countedFrom {
		return simd.Aligned(n)
	}
	if r.large.total()+n > limit {
		r.free = nil
		if r.large.settle(); r.large.total()+n > limit {
			tensor.Fail(fmt.Errorf("a tensor of %d bytes, with %d in use, is %w of %d bytes", n, r.large.total(), ErrTooLarge, limit))
		}
	}
	b := simd.Aligned(n)
	r.large.add(b)
	return b
}

func address(b []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(b))) }

// owner returns the index of the lent buffer that holds t's elements, or -1.
func (r *recycler) owner(t *tensor.Tensor) int {
	if t != nil && len(t.Bytes) > 0 {
		for i, b := range r.lent {
			if address(t.Bytes)-address(b) < uintptr(len(b)) {
				return i
			}
		}
	}
	return -1
}

// Lending reports whether any buffer is out that a Sweep could take back.
func (c *Context) Lending() bool { return len(c.buffers.lent) > 0 }

// Lent reports whether t's elements are in such a buffer.
func (c *Context) Lent(t *tensor.Tensor) bool { return c.buffers.owner(t) >= 0 }

// Sweep takes back every lent buffer that none of the live tensors uses.
func (c *Context) Sweep(live []*tensor.Tensor) {
	r, kept := &c.buffers, 0
	for _, t := range live {
		if i := r.owner(t); i >= kept {
			r.lent[kept], r.lent[i] = r.lent[i], r.lent[kept]
			kept++
		}
	}
	r.free, r.lent = append(r.free, r.lent[kept:]...), r.lent[:kept]
}

// disown makes t's elements valid for good.
func (c *Context) disown(t *tensor.Tensor) {
	if i := c.buffers.owner(t); i >= 0 {
		c.buffers.lent = slices.Delete(c.buffers.lent, i, i+1)
	}
}

// form names something that kernels work out from weights.
type form uint8

const (
	widenedForm form = iota
	centeredForm
	packedForm
	stackedForm
	forms
)

// Keep says that t is a constant that will be used again, so that kernels may remember
// what they work out from it, such as a packed copy, for as long as c lives.
func (c *Context) Keep(t *tensor.Tensor) {
	c.disown(t)
	if t == nil || len(t.Bytes) < keptFrom || c.kept[t] != nil {
		return
	}
	if c.kept == nil {
		c.kept = map[*tensor.Tensor]*[forms]any{}
	}
	c.kept[t] = new([forms]any)
}

// derived returns a form of t, and makes it only once if t is kept.
func (c *Context) derived(t *tensor.Tensor, f form, derive func() any) any {
	known := c.kept[t]
	if known == nil {
		return derive()
	}
	if known[f] == nil {
		known[f] = derive()
		if made, ok := known[f].(*tensor.Tensor); ok {
			c.Keep(made)
		}
	}
	return known[f]
}
