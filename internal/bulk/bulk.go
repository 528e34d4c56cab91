// Package bulk allocates buffers of many megabytes. Filling a fresh one costs
// a page fault every 4 KiB, which takes longer than reading a file or decoding
// weights into it, so it asks for huge pages where the system has them.
package bulk

import (
	"bytes"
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

// ReadFile is [os.ReadFile].
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	content := bytes.NewBuffer(Bytes(int(info.Size()) + bytes.MinRead)[:0])
	_, err = content.ReadFrom(f)
	return content.Bytes(), err
}
