// Package parallel spreads independent pieces of work over the processors.
package parallel

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// headStart is how long the caller works alone. Most jobs here are over
// sooner than a second thread could be woken.
const headStart = 200 * time.Microsecond

// Each calls do with every index below n, and joins the errors in that order.
// A panic in any call is raised again in the caller, where it can be recovered.
func Each(n int, do func(i int) error) error {
	if n == 1 {
		return do(0)
	}
	j := &job{do: do, errs: make([]error, n)}
	var helpers sync.WaitGroup
	idle := min(runtime.GOMAXPROCS(0), n) - 1
	for start := time.Now(); j.step(); {
		if idle > 0 && time.Since(start) > headStart {
			for ; idle > 0; idle-- {
				helpers.Go(j.help)
			}
		}
	}
	helpers.Wait()
	if p := j.panicked.Load(); p != nil {
		panic(*p)
	}
	return errors.Join(j.errs...)
}

type job struct {
	do       func(i int) error
	errs     []error
	next     atomic.Int64
	panicked atomic.Pointer[any]
}

func (j *job) step() bool {
	i := int(j.next.Add(1)) - 1
	if i >= len(j.errs) {
		return false
	}
	j.errs[i] = j.do(i)
	return true
}

func (j *job) help() {
	defer func() {
		if p := recover(); p != nil {
			j.panicked.Store(&p)
		}
	}()
	for j.step() {
	}
}
