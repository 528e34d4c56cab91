package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/tensor"
)

// header is what precedes an array's elements.
type header struct {
	dtype     tensor.DType
	size      int // of an item
	word      int // of the parts of an item that have a byte order
	bigEndian bool
	fortran   bool
	shape     []int
}

func readHeader(r io.Reader) (h header, err error) {
	start, err := readExactly(r, len(magic)+2)
	if err != nil || string(start[:len(magic)]) != magic {
		return h, errors.New("not a .npy array")
	}
	version := int(start[len(magic)])
	if version < 1 || version > 3 {
		return h, fmt.Errorf("version %d of the .npy format is not known", version)
	}
	length, err := readExactly(r, min(2*version, 4))
	if err != nil {
		return h, err
	}
	n := binary.LittleEndian.Uint32(append(length, 0, 0))
	if n > MaxHeaderBytes {
		return h, fmt.Errorf("the header is longer than %d bytes", MaxHeaderBytes)
	}
	raw, err := readExactly(r, int(n))
	if err != nil {
		return h, err
	}
	// The header is a Python dictionary of three known keys, none of whose values needs its spaces.
	text := strings.ReplaceAll(strings.Join(strings.Fields(string(raw)), ""), `"`, "'")
	descr, ok := between(text, "'descr':'", "'")
	if !ok {
		return h, errors.New("the header names no simple element type; structured arrays cannot be read")
	}
	if err := h.setType(descr); err != nil {
		return h, err
	}
	h.fortran = strings.Contains(text, "'fortran_order':True")
	return h, h.setShape(text)
}

func between(text, before, after string) (string, bool) {
	_, text, opened := strings.Cut(text, before)
	text, _, closed := strings.Cut(text, after)
	return text, opened && closed
}

func (h *header) setType(descr string) error {
	code := strings.TrimLeft(descr, "<>|=")
	h.bigEndian = strings.HasPrefix(descr, ">")
	if i := slices.Index(codes[:], code); i > 0 {
		h.dtype = tensor.DType(i)
		if h.size, h.word = h.dtype.Size(), h.dtype.Size(); h.dtype.IsComplex() {
			h.word /= 2
		}
		return nil
	}
	if code != "" && (code[0] == 'S' || code[0] == 'U') {
		if length, err := strconv.ParseUint(code[1:], 10, 28); err == nil {
			if h.dtype, h.word = tensor.String, 1; code[0] == 'U' {
				h.word = 4
			}
			h.size = int(length) * h.word
			return nil
		}
	}
	return fmt.Errorf("elements of type %.20q cannot be read: save numbers, booleans or strings", descr)
}

func (h *header) setShape(text string) error {
	dims, ok := between(text, "'shape':(", ")")
	if !ok {
		return errors.New("the header has no shape")
	}
	for dim := range strings.FieldsFuncSeq(dims, func(r rune) bool { return r == ',' }) {
		n, err := strconv.Atoi(strings.TrimSuffix(dim, "L"))
		if err != nil || n < 0 {
			return fmt.Errorf("the shape has a bad dimension, %.20q", dim)
		}
		if h.shape = append(h.shape, n); len(h.shape) > MaxRank {
			return fmt.Errorf("the shape has more than %d axes", MaxRank)
		}
	}
	return nil
}
