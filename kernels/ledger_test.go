package kernels

import (
	"errors"
	"runtime"
	"testing"

	"github.com/assay/assay/tensor"
)

func TestTheLimitCountsLargeTensorsInUse(t *testing.T) {
	c := Context{MaxBytes: 2*countedFrom + 1}
	for range 5 {
		c.New(tensor.U8, countedFrom) // none is kept
	}
	a, b := c.New(tensor.U8, countedFrom), c.New(tensor.U8, countedFrom)
	if err := tensor.Try(func() { c.New(tensor.U8, countedFrom) }); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a third tensor: got %v", err)
	}
	runtime.KeepAlive(a)
	runtime.KeepAlive(b)
}
