// Package npy reads and writes numpy's .npy arrays and .npz archives.
package npy

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/tensor"
)

const magic = "\x93NUMPY"

// Limits on an array's header. The rank is numpy's own limit.
const (
	MaxHeaderBytes = 1 << 20
	MaxRank        = 64
)

// ErrTooLarge says that an array is larger than the caller allows.
var ErrTooLarge = errors.New("past the memory limit")

// codes is numpy's kind and size for each element type. bfloat16 is saved as two raw bytes.
var codes = [...]string{
	tensor.Bool: "b1", tensor.I8: "i1", tensor.I16: "i2", tensor.I32: "i4", tensor.I64: "i8",
	tensor.U8: "u1", tensor.U16: "u2", tensor.U32: "u4", tensor.U64: "u8",
	tensor.F16: "f2", tensor.BF16: "V2", tensor.F32: "f4", tensor.F64: "f8", tensor.C64: "c8", tensor.C128: "c16",
}

// Read reads one array, in either byte order and either axis order, unless it takes more than maxBytes.
func Read(r io.Reader, maxBytes int) (*tensor.Tensor, error) {
	h, err := readHeader(r)
	if err != nil {
		return nil, err
	}
	n := tensor.Count(h.shape)
	if n > maxBytes/max(h.size, h.dtype.Size()) {
		return nil, fmt.Errorf("a %v array of shape %v is %w of %d bytes", h.dtype, h.shape, ErrTooLarge, maxBytes)
	}
	data, err := readExactly(r, n*h.size)
	if err != nil {
		return nil, fmt.Errorf("reading a %v array of shape %v: %w", h.dtype, h.shape, err)
	}
	if h.bigEndian {
		for word := range slices.Chunk(data, h.word) {
			slices.Reverse(word)
		}
	}
	if h.fortran {
		data = rowMajor(data, h.shape, h.size)
	}
	t := &tensor.Tensor{DType: h.dtype, Shape: h.shape, Bytes: data}
	switch h.dtype {
	case tensor.Bool:
		for i, b := range data {
			data[i] = min(b, 1)
		}
	case tensor.String:
		t.Bytes, t.Strings = nil, make([]string, n)
		for i := range t.Strings {
			item := data[i*h.size:][:h.size]
			if h.word == 4 {
				item = []byte(string(tensor.As[rune](item)))
			}
			t.Strings[i] = string(bytes.TrimRight(item, "\x00"))
		}
	}
	return t, nil
}

// readExactly reads n bytes. It takes memory in steps, so that a short file cannot claim much.
func readExactly(r io.Reader, n int) ([]byte, error) {
	var data []byte
	for len(data) < n {
		have := len(data)
		grown := make([]byte, min(n, max(8*have, 64<<20)))
		copy(grown, data)
		data = grown
		if _, err := io.ReadFull(r, data[have:]); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, errors.New("the file is cut short")
		} else if err != nil {
			return nil, err
		}
	}
	return data, nil
}

// rowMajor reorders items whose first axis varies fastest.
func rowMajor(data []byte, shape []int, size int) []byte {
	out := make([]byte, len(data))
	for i := range len(data) / max(size, 1) {
		rest, at := i, 0
		for _, n := range shape {
			at, rest = at*n+rest%n, rest/n
		}
		copy(out[at*size:], data[i*size:][:size])
	}
	return out
}

// Write writes t as numpy.save would. Strings are written as bytes, and quantized values as their integers.
func Write(w io.Writer, t *tensor.Tensor) error {
	var descr string
	data := t.Bytes
	if t.DType == tensor.String {
		size := 1
		for _, s := range t.Strings {
			size = max(size, len(s))
		}
		descr, data = "|S"+strconv.Itoa(size), make([]byte, size*len(t.Strings))
		for i, s := range t.Strings {
			copy(data[i*size:], s)
		}
	} else if descr = "<" + codes[t.DType]; t.DType.Size() == 1 {
		descr = "|" + codes[t.DType]
	}
	if t.Rank() > MaxRank {
		return fmt.Errorf("an array may have %d axes, but this one has %d", MaxRank, t.Rank())
	}
	shape := strings.ReplaceAll(strings.Trim(fmt.Sprint(t.Shape), "[]"), " ", ", ")
	if t.Rank() == 1 {
		shape += ","
	}
	text := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", descr, shape)
	text += strings.Repeat(" ", 63-(len(magic)+4+len(text))%64) + "\n"
	head := binary.LittleEndian.AppendUint16([]byte(magic+"\x01\x00"), uint16(len(text)))
	if _, err := w.Write(append(head, text...)); err != nil {
		return err
	}
	_, err := w.Write(data)
	return err
}
