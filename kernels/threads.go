package kernels

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/assay/assay/tensor"
)

const (
	// workPerThread is about the arithmetic that repays handing work to another thread.
	workPerThread = 1 << 14
	// patience is how long a thread spins for the next op, or for the others. Waking a parked
	// thread takes as long as a network's smaller layers do.
	patience = 300 * time.Microsecond
	// sharesPerThread cuts work finely enough that a slow thread does not hold up the rest.
	sharesPerThread = 8
)

// crew is the goroutines that help a Context. They leave when it has no more work.
type crew struct {
	job     atomic.Pointer[job]
	helpers atomic.Int32
}

// job is a range that threads take shares of.
type job struct {
	run       func(thread, lo, hi int)
	n, shares int
	threads   int32
	joined    atomic.Int32
	claimed   []atomic.Bool
	settled   atomic.Int64
	pending   sync.WaitGroup
	err       atomic.Pointer[error]
}

// threadsFor returns how many threads so much arithmetic deserves.
func (c *Context) threadsFor(work int) int { return max(min(c.Threads, work/workPerThread), 1) }

// parallel calls run on ranges that cover 0 to n. Calls that overlap in time get different
// thread numbers, all below threadsFor(work). They must not use the Context.
func (c *Context) parallel(n, work int, run func(thread, lo, hi int)) {
	threads := min(c.threadsFor(work), n)
	if threads <= 1 {
		run(0, 0, n)
		return
	}
	if c.crew == nil {
		c.crew = new(crew)
	}
	j := &job{run: run, n: n, shares: min(n, threads*sharesPerThread), threads: int32(threads)}
	j.claimed = make([]atomic.Bool, j.shares)
	j.pending.Add(j.shares)
	c.crew.job.Store(j)
	for c.crew.helpers.Load() < j.threads-1 {
		c.crew.helpers.Add(1)
		go c.crew.help()
	}
	j.work(0)
	// On a busy machine a helper may be waiting for this very core, so do not spin for long.
	spinUntil(func() bool { return j.settled.Load() == int64(j.shares) })
	j.pending.Wait()
	c.crew.job.Store(nil)
	if err := j.err.Load(); err != nil {
		tensor.Fail(*err)
	}
}

// work starts on the thread's own part of the range, whose operands the op before
// probably left in its cache. Then it takes what the others have left, from their far ends.
func (j *job) work(thread int) {
	first, end := thread*j.shares/int(j.threads), (thread+1)*j.shares/int(j.threads)
	for i := range j.shares {
		share := first + i
		if share >= end {
			share = (end - 1 - i + j.shares) % j.shares
		}
		if j.claimed[share].Swap(true) {
			continue
		}
		if err := tensor.Try(func() { j.run(thread, share*j.n/j.shares, (share+1)*j.n/j.shares) }); err != nil {
			j.err.Store(&err)
		}
		j.pending.Done()
		j.settled.Add(1)
	}
}

func (w *crew) help() {
	defer w.helpers.Add(-1)
	var last, next *job
	for spinUntil(func() bool { next = w.job.Load(); return next != nil && next != last }) {
		if thread := next.joined.Add(1); thread < next.threads {
			next.work(int(thread))
		}
		last = next
	}
}

// spinUntil waits, without parking, until ready or out of patience.
func spinUntil(ready func() bool) bool {
	for start := time.Now(); time.Since(start) < patience; runtime.Gosched() {
		for range 2000 {
			if ready() {
				return true
			}
		}
	}
	return false
}
