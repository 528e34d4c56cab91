package cli

import (
	"io"
	"sync/atomic"
)

// checkedOutput remembers the first write that failed, so that no command can
// lose its output and still succeed.
type checkedOutput struct {
	io.Writer
	failure atomic.Pointer[error]
}

func (o *checkedOutput) Write(p []byte) (int, error) {
	n, err := o.Writer.Write(p)
	if err != nil {
		first := err
		o.failure.CompareAndSwap(nil, &first)
	}
	return n, err
}

// Fd lets a command ask whether its output is a terminal.
func (o *checkedOutput) Fd() uintptr {
	if file, ok := o.Writer.(interface{ Fd() uintptr }); ok {
		return file.Fd()
	}
	return ^uintptr(0)
}
