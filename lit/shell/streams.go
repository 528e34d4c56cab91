package shell

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"sync"
)

const (
	// MaxRecorded is how much of each stream of a wanted command is kept.
	MaxRecorded = 256 << 20
	// keptEnd is how much of each end of other output is kept.
	keptEnd = 64 << 10
	// pipeCapacity is how far a writer may run ahead of its reader.
	pipeCapacity = 1 << 20
)

// capture keeps the two ends of what is written to it.
type capture struct {
	mu         sync.Mutex
	head, tail []byte
	total      int64
}

func (c *capture) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.total += int64(len(p))
	n := min(len(p), keptEnd-len(c.head))
	c.head = append(c.head, p[:n]...)
	c.tail = append(c.tail, p[max(n, len(p)-keptEnd):]...)
	if len(c.tail) > 4*keptEnd {
		c.tail = append(c.tail[:0], c.tail[len(c.tail)-keptEnd:]...)
	}
	return len(p), nil
}

func (c *capture) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if lost := c.total - 2*keptEnd; lost > 0 {
		return fmt.Sprintf("%s\n[%d bytes left out]\n%s", c.head, lost, c.tail[len(c.tail)-keptEnd:])
	}
	return string(c.head) + string(c.tail)
}

// recording keeps the first MaxRecorded bytes written to it.
type recording struct {
	mu        sync.Mutex
	data      []byte
	truncated bool
}

func (r *recording) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	n := min(len(p), MaxRecorded-len(r.data))
	r.data, r.truncated = append(r.data, p[:n]...), r.truncated || n < len(p)
	return len(p), nil
}

func (r *recording) take(truncated *bool) []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	*truncated = *truncated || r.truncated
	return r.data[:len(r.data):len(r.data)]
}

func newPipe(inProcess bool) (io.ReadCloser, io.WriteCloser, error) {
	if !inProcess {
		return os.Pipe()
	}
	p := &memoryPipe{}
	p.changed.L = &p.mu
	return p, p, nil
}

// memoryPipe joins two in-process commands. Unlike io.Pipe it has a buffer, so
// that a small output costs no switch between goroutines. Closing it refuses
// further writes, and lets the reader finish what is left.
type memoryPipe struct {
	mu      sync.Mutex
	changed sync.Cond
	buffer  bytes.Buffer
	closed  bool
}

func (p *memoryPipe) Write(data []byte) (n int, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for n < len(data) {
		for p.buffer.Len() == pipeCapacity && !p.closed {
			p.changed.Wait()
		}
		if p.closed {
			return n, io.ErrClosedPipe
		}
		end := min(len(data), n+pipeCapacity-p.buffer.Len())
		p.buffer.Write(data[n:end])
		n = end
		p.changed.Broadcast()
	}
	return n, nil
}

func (p *memoryPipe) Read(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.buffer.Len() == 0 && !p.closed {
		p.changed.Wait()
	}
	p.changed.Broadcast()
	return p.buffer.Read(data)
}

func (p *memoryPipe) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	p.changed.Broadcast()
	return nil
}
