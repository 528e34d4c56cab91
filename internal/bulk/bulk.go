// Package bulk allocates buffers of many megabytes. Filling a fresh one costs
// a page fault every 4 KiB, which takes longer than reading a file or decoding
// weights into it, so it asks for huge pages where the system has them.
package bulk

import (
	"bytes"
	"errors"
	"io"
	"os"
)

// Large is the size from which huge pages are asked for.
const Large = 4 << 20

// Bytes is make([]byte, n).
func Bytes(n int) []byte {
	b := make([]byte, n)
	if n >= Large {
		adviseHugePages(b)
	}
	return b
}

// ReadFile is [ReadAll] of a named file.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return ReadAll(f)
}

// maxStream is the most that is taken from a pipe or a device. Without it, a
// compiler that prints for ever would use up the memory of a whole run.
const maxStream = 512 << 20

// ReadAll reads a file of any size, or a stream of a bounded one.
func ReadAll(r io.Reader) ([]byte, error) {
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			content := bytes.NewBuffer(Bytes(int(info.Size()) + bytes.MinRead)[:0])
			_, err = content.ReadFrom(f)
			return content.Bytes(), err
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, maxStream+1))
	if len(data) > maxStream {
		return nil, errLongStream
	}
	return data, err
}

var errLongStream = errors.New("more than 512 MiB of input came through a pipe; save it in a file")

// ReadPipe is [ReadAll] in half the memory, for a process that reads one pipe
// and then ends: a long stream goes into the largest buffer it could need, of
// which only the pages that it fills are ever touched.
func ReadPipe(r io.Reader) ([]byte, error) {
	start, err := io.ReadAll(io.LimitReader(r, Large/4))
	if err != nil || len(start) < Large/4 {
		return start, err
	}
	data := append(Bytes(maxStream + 1)[:0], start...)
	n, err := io.ReadFull(r, data[len(data):maxStream+1])
	switch err {
	case nil:
		return nil, errLongStream
	case io.EOF, io.ErrUnexpectedEOF:
		err = nil
	}
	return data[:len(data)+n], err
}
