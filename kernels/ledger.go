package kernels

import (
	"runtime"
	"slices"
	"weak"
)

// countedFrom is the size from which a buffer counts towards the memory limit on all tensors together.
const countedFrom = 16 << 20

// ledger knows which large buffers are still in use, without keeping them so.
type ledger []entry

type entry struct {
	first weak.Pointer[byte]
	size  int
}

func (l *ledger) add(b []byte) { *l = append(*l, entry{weak.Make(&b[0]), len(b)}) }

func (l ledger) total() (n int) {
	for _, e := range l {
		n += e.size
	}
	return n
}

// settle drops the buffers that nothing uses any more.
func (l *ledger) settle() {
	runtime.GC()
	*l = slices.DeleteFunc(*l, func(e entry) bool { return e.first.Value() == nil })
}
