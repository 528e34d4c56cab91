package npy

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/assay/assay/tensor"
)

// Array is a member of an archive.
type Array struct {
	Name   string // without ".npy"
	Tensor *tensor.Tensor
}

// ReadArchive reads a .npz file, compressed or not, or a .npy file as one array
// without a name. Together the arrays may take maxBytes.
func ReadArchive(data []byte, maxBytes int) ([]Array, error) {
	if bytes.HasPrefix(data, []byte(magic)) {
		t, err := Read(bytes.NewReader(data), maxBytes)
		if err != nil {
			return nil, err
		}
		return []Array{{Tensor: t}}, nil
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("not a .npy array or a .npz archive (%w)", err)
	}
	arrays := make([]Array, len(archive.File))
	for i, f := range archive.File {
		t, err := readMember(f, maxBytes)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", f.Name, err)
		}
		arrays[i] = Array{strings.TrimSuffix(f.Name, ".npy"), t}
		maxBytes -= max(len(t.Bytes), int(f.UncompressedSize64), t.Len()*t.DType.Size())
	}
	return arrays, nil
}

func readMember(f *zip.File, maxBytes int) (*tensor.Tensor, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	t, err := Read(r, max(maxBytes, 0))
	if err != nil {
		return nil, err
	}
	// The checksum is tested only at the end of the member.
	switch extra, err := io.CopyN(io.Discard, r, 1); {
	case extra > 0:
		return nil, fmt.Errorf("there is more data than a %s array holds", t.Describe())
	case err != io.EOF:
		return nil, err
	}
	return t, nil
}

// WriteArchive writes arrays as numpy.savez would.
func WriteArchive(w io.Writer, arrays []Array) error {
	archive := zip.NewWriter(w)
	for _, a := range arrays {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: a.Name + ".npy"})
		if err != nil {
			return err
		}
		if err := Write(member, a.Tensor); err != nil {
			return fmt.Errorf("%s: %w", a.Name, err)
		}
	}
	return archive.Close()
}
