package flatbuf

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// A token is a punctuation mark, or one of these.
const (
	endToken    = 0
	wordToken   = 'a' // a name or a number
	stringToken = '"'
)

// lexer splits schemas and JSON, which flatc reads by the same rules.
type lexer struct {
	name       string
	src        []byte
	start, pos int // of the current token, and just past it
	token      byte
	text       string // of a word or a string
}

// open starts on a file. It can fail, and so is called under catch.
func (l *lexer) open(name string, src []byte) {
	*l = lexer{name: name, src: bytes.TrimPrefix(src, []byte("\uFEFF"))}
	if bytes.HasPrefix(src, []byte{0xFF, 0xFE}) || bytes.HasPrefix(src, []byte{0xFE, 0xFF}) {
		l.failf("the file is in UTF-16; save it as UTF-8")
	}
	l.next()
}

func (l *lexer) failf(format string, args ...any) {
	before := l.src[:l.start]
	line, column := 1+bytes.Count(before, []byte{'\n'}), len(before)-bytes.LastIndexByte(before, '\n')
	panic(failure{fmt.Errorf("%s:%d:%d: %s", l.name, line, column, fmt.Sprintf(format, args...))})
}

func (l *lexer) unexpected(want string) {
	switch l.token {
	case endToken:
		l.failf("expected %s, but the file ends", want)
	default:
		l.failf("expected %s, but found %.40q", want, l.src[l.start:l.pos])
	}
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 || c == '_' }
func isDigit(c byte) bool  { return c-'0' < 10 }
func isSpace(c byte) bool  { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }
func inWord(c byte) bool   { return isLetter(c) || isDigit(c) || c == '.' || c == '-' || c == '+' }

func (l *lexer) next() {
	l.skipBlank()
	l.start = l.pos
	if l.pos == len(l.src) {
		l.token = endToken
		return
	}
	switch c := l.src[l.pos]; {
	case c == '"' || c == '\'':
		l.token, l.text = stringToken, l.quoted(c)
	case inWord(c):
		for l.pos < len(l.src) && inWord(l.src[l.pos]) {
			l.pos++
		}
		l.token, l.text = wordToken, BytesValue(l.src[l.start:l.pos]).Text()
	case c == endToken:
		l.failf("a zero byte: this is not a text file")
	default:
		l.token = c
		l.pos++
	}
}

func (l *lexer) skipBlank() {
	for l.pos < len(l.src) {
		rest := l.src[l.pos:]
		switch {
		case isSpace(rest[0]):
			l.pos++
		case rest[0] != '/':
			return
		case bytes.HasPrefix(rest, []byte("//")):
			for l.pos < len(l.src) && l.src[l.pos] != '\n' && l.src[l.pos] != '\r' {
				l.pos++
			}
		case bytes.HasPrefix(rest, []byte("/*")):
			end := bytes.Index(rest[2:], []byte("*/"))
			if l.start = l.pos; end < 0 {
				l.failf("the comment does not end")
			}
			l.pos += end + 4
		default:
			return
		}
	}
}

func (l *lexer) quoted(quote byte) string {
	var b []byte
	for l.pos++; l.pos < len(l.src) && l.src[l.pos] != '\n'; {
		c := l.src[l.pos]
		l.pos++
		switch {
		case c == quote:
			return BytesValue(b).Text()
		case c == '\\' && l.pos < len(l.src):
			b = l.escape(b)
		default:
			b = append(b, c)
		}
	}
	l.failf("the string does not end")
	return ""
}

// rawByteBase plus a byte is the lone surrogate that stands for it where it is not UTF-8.
const rawByteBase = 0xDC00

func (l *lexer) escape(b []byte) []byte {
	c := l.src[l.pos]
	l.pos++
	if i := bytes.IndexByte([]byte(`ntrbf"'\/`), c); i >= 0 {
		return append(b, "\n\t\r\b\f\"'\\/"[i])
	}
	if c == 'x' {
		return append(b, byte(l.hex(2)))
	} else if c != 'u' {
		l.failf("unknown escape %q in the string", []byte{'\\', c})
	}
	r := l.hex(4)
	switch {
	case rawByteBase+0x80 <= r && r <= rawByteBase+0xFF:
		return append(b, byte(r))
	case !utf16.IsSurrogate(r):
		return utf8.AppendRune(b, r)
	case bytes.HasPrefix(l.src[l.pos:], []byte(`\u`)):
		l.pos += 2
		if r = utf16.DecodeRune(r, l.hex(4)); r != utf8.RuneError {
			return utf8.AppendRune(b, r)
		}
	}
	l.failf("the string has half a surrogate pair")
	return nil
}

func (l *lexer) hex(digits int) rune {
	end := min(l.pos+digits, len(l.src))
	v, err := strconv.ParseUint(string(l.src[l.pos:end]), 16, 16)
	if err != nil {
		l.failf("an escape in the string needs %d hexadecimal digits", digits)
	}
	l.pos = end
	return rune(v)
}

// accept steps over the token if it is there.
func (l *lexer) accept(token byte) bool {
	if l.token != token {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expect(mark byte) {
	if !l.accept(mark) {
		l.unexpected(strconv.QuoteRune(rune(mark)))
	}
}

// peekText returns the current word or string.
func (l *lexer) peekText(want string) string {
	if l.token != wordToken && l.token != stringToken {
		l.unexpected(want)
	}
	return l.text
}

// takeText returns the current word or string, and steps over it.
func (l *lexer) takeText(want string) string {
	text := l.peekText(want)
	l.next()
	return text
}

// each calls item for each of a list of things between commas, and steps over
// the mark that closes it. The last may have a comma too.
func (l *lexer) each(closer byte, item func()) {
	for !l.accept(closer) {
		item()
		if l.token != closer && !l.accept(',') {
			l.unexpected("',' or " + strconv.QuoteRune(rune(closer)))
		}
	}
}
