package flatbuf

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

const flushSize = 64 << 10

// output is the buffer that the JSON and text writers share.
type output struct {
	w     io.Writer
	b     []byte
	depth int
}

func (o *output) put(s string) { o.b = append(o.b, s...) }

func (o *output) newline() {
	o.spill(flushSize)
	o.put("\n")
	for range o.depth {
		o.put("  ")
	}
}

// spill writes the buffer out if it holds at least size bytes.
func (o *output) spill(size int) {
	if len(o.b) >= size {
		if _, err := o.w.Write(o.b); err != nil {
			panic(failure{err})
		}
		o.b = o.b[:0]
	}
}

// byteSpellings holds "123, " for each byte, with its length in the top byte.
var byteSpellings struct {
	sync.Once
	words [256]uint64
}

// putBytes writes bytes in decimal, with commas between them.
func (o *output) putBytes(data []byte) {
	words := &byteSpellings.words
	byteSpellings.Do(func() {
		for i := range words {
			var word [8]byte
			word[7] = byte(copy(word[:], strconv.Itoa(i)+", "))
			words[i] = binary.LittleEndian.Uint64(word[:])
		}
	})
	for chunk := range slices.Chunk(data, flushSize/4) {
		o.spill(flushSize)
		n := len(o.b)
		b := slices.Grow(o.b, 5*len(chunk)+8)[:n+5*len(chunk)+8]
		for _, c := range chunk {
			binary.LittleEndian.PutUint64(b[n:], words[c])
			n += int(words[c] >> 56)
		}
		o.b = b[:n]
	}
	o.b = o.b[:len(o.b)-2]
}

// scalarFormat appends a scalar's text.
type scalarFormat func(t *Type, b []byte, bits uint64) []byte

// putScalars writes a vector that is not empty, with commas between the elements.
func (o *output) putScalars(t *Type, data []byte, format scalarFormat) {
	if t.Kind == Uint8 && t.Enum == nil {
		o.putBytes(data)
		return
	}
	for i := 0; i < len(data); i += t.Kind.Size() {
		if o.spill(flushSize); i > 0 {
			o.put(", ")
		}
		o.b = format(t, o.b, t.Kind.Load(data[i:]))
	}
}

// putString writes a quoted string in ASCII. A byte that is not UTF-8 is written by the format raw.
func (o *output) putString(s, raw string) {
	o.put(`"`)
	for i := 0; i < len(s); {
		r, size := rune(s[i]), 1
		if ' ' <= r && r <= '~' && r != '"' && r != '\\' {
			o.b = append(o.b, s[i])
		} else if k := strings.IndexByte("\n\t\r\b\f\"\\", s[i]); k >= 0 {
			o.b = append(o.b, '\\', `ntrbf"\`[k])
		} else if r, size = utf8.DecodeRuneInString(s[i:]); r == utf8.RuneError && size == 1 {
			o.b = fmt.Appendf(o.b, raw, s[i])
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				o.b = fmt.Appendf(o.b, `\u%04X`, unit)
			}
		}
		i += size
	}
	o.put(`"`)
}
