package text

import (
	"bytes"
	"strings"
	"unsafe"
)

// Canonical turns CRLF into LF and, unless strict, each run of spaces and tabs
// into one space. It works in place: the caller gives up buf.
func Canonical(buf []byte, strict bool) string {
	buf = dropBefore(buf, '\r', '\n')
	if !strict {
		if first := bytes.IndexByte(buf, '\t'); first >= 0 {
			for i, c := range buf[first:] {
				if c == '\t' {
					buf[first+i] = ' '
				}
			}
		}
		buf = dropBefore(buf, ' ', ' ')
	}
	return View(buf)
}

// dropBefore removes each a that b follows.
func dropBefore(buf []byte, a, b byte) []byte {
	s := View(buf)
	r, w := 0, 0
	for r+1 < len(s) {
		k := indexPair(s[r:len(s)-1], s[r+1:], a, b)
		if k < 0 {
			break
		}
		if r != w {
			copy(buf[w:], s[r:r+k])
		}
		w += k
		for r += k + 1; r+1 < len(s) && s[r] == a && s[r+1] == b; {
			r++
		}
	}
	if r == w {
		return buf
	}
	return buf[:w+copy(buf[w:], s[r:])]
}

// View returns buf as a string without copying it.
func View(buf []byte) string { return unsafe.String(unsafe.SliceData(buf), len(buf)) }

// Lower turns the ASCII letters of buf to lower case, in place.
func Lower(buf []byte) []byte {
	for i, c := range buf {
		if c-'A' < 26 {
			buf[i] = c + 'a' - 'A'
		}
	}
	return buf
}

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// IsWord reports whether c is an ASCII letter, digit or underscore.
func IsWord(c byte) bool { return IsLetter(c) || IsDigit(c) || c == '_' }

// RawOffset returns the offset in a line as written of an offset in its canonical form.
func RawOffset(line string, offset int, strict bool) int {
	if strict {
		return offset
	}
	i := 0
	for ; offset > 0 && i < len(line); offset-- {
		for i++; i < len(line) && IsBlank(line[i-1]) && IsBlank(line[i]); {
			i++
		}
	}
	return i
}

// IsBlank reports whether c is a space or a tab.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }

// TrimEOL returns a line without its LF or CRLF.
func TrimEOL(line string) string { return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r") }

// HasWord reports whether s holds word, with no letter, digit or underscore beside it.
func HasWord(s, word string) bool {
	for from := 0; word != ""; from++ {
		k := strings.Index(s[from:], word)
		if k < 0 {
			break
		}
		from += k
		if end := from + len(word); (from == 0 || !IsWord(s[from-1])) && (end == len(s) || !IsWord(s[end])) {
			return true
		}
	}
	return false
}
