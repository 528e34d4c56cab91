package irparse

import (
	"strings"
	"unicode/utf8"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

func isDigit(c byte) bool     { return c-'0' < 10 }
func isLetter(c byte) bool    { return c|0x20-'a' < 26 }
func isHexDigit(c byte) bool  { return isDigit(c) || c|0x20-'a' < 6 }
func isWordStart(c byte) bool { return isLetter(c) || c == '_' }
func isWordByte(c byte) bool  { return isWordStart(c) || isDigit(c) || c == '.' || c == '$' }

func hexValue(c byte) byte { return c&15 + 9*(c>>6) }

// byteAt returns 0 past the end.
func (p *parser) byteAt(i int) byte {
	if uint(i) < uint(len(p.text)) {
		return p.text[i]
	}
	return 0
}

func (p *parser) Peek() byte {
	text, i := p.text, p.pos
	for uint(i) < uint(len(text)) {
		switch c := text[i]; {
		case c > '/':
			p.pos = i
			return c
		case c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == 0:
			i++
		case c == '/' && p.byteAt(i+1) == '/':
			n := strings.IndexByte(text[i:], '\n')
			if n < 0 {
				n = len(text) - i
			}
			if cr := strings.IndexByte(text[i:i+n], '\r'); cr >= 0 {
				n = cr
			}
			i += n
		default:
			p.pos = i
			return c
		}
	}
	p.pos = len(text)
	return 0
}

func (p *parser) atEnd() bool { return p.Peek() == 0 }

// take reads a one-byte punctuation mark if it comes next.
func (p *parser) take(c byte) bool {
	if p.Peek() != c {
		return false
	}
	p.pos++
	return true
}

// need reads a one-byte punctuation mark; where completes the message.
func (p *parser) need(c byte, where string) {
	if p.Peek() != c {
		p.Failf("expected '%c'%s", c, where)
	}
	p.pos++
}

func (p *parser) Is(token string) bool {
	if p.Peek() != token[0] || !strings.HasPrefix(p.text[p.pos:], token) {
		return false
	}
	next := p.byteAt(p.pos + len(token))
	if token == "-" {
		return next != '>'
	}
	return !isWordStart(token[0]) || !isWordByte(next)
}

func (p *parser) Accept(token string) bool {
	found := p.Is(token)
	if found {
		p.pos += len(token)
	}
	return found
}

func (p *parser) Expect(tokens ...string) {
	for _, token := range tokens {
		if !p.Accept(token) {
			p.Failf("expected '%s'", token)
		}
	}
}

func (p *parser) List(open, end string, item func()) {
	if open != "" {
		p.Expect(open)
	}
	if end != "" && p.Accept(end) {
		return
	}
	for item(); p.take(','); {
		item()
	}
	if end != "" && !p.Accept(end) {
		p.Failf("expected ',' or '%s'", end)
	}
}

func (p *parser) Offset() int {
	p.Peek()
	return p.pos
}

func (p *parser) Seek(offset int) { p.pos = offset }

func (p *parser) at(offset int) ir.Loc { return ir.Loc{Source: p.source, Offset: offset} }

func (p *parser) FailAt(offset int, format string, args ...any) {
	tensor.Fail(p.at(offset).Errorf(format, args...))
}

// Failf points just past the last token read, as MLIR does: what is missing belongs on that line.
func (p *parser) Failf(format string, args ...any) {
	before := p.text[:p.Offset()]
	// No token starts so, and the eye may not see it: a no-break space, say, or a terminal's colour code.
	if c, size := utf8.DecodeRuneInString(p.text[len(before):]); size > 0 && (c < ' ' || c > '~') {
		p.FailAt(len(before), "unexpected character %+q", p.text[len(before):][:size])
	}
	for {
		before = strings.TrimRight(before, " \t")
		if before == "" {
			p.FailAt(p.pos, format, args...)
		}
		if last := before[len(before)-1]; last != '\n' && last != '\r' {
			p.FailAt(len(before), format, args...)
		}
		before = before[:len(before)-1]
		line := strings.LastIndexAny(before, "\n\r") + 1
		if comment := strings.Index(before[line:], "//"); comment >= 0 {
			before = before[:line+comment]
		}
	}
}

// peekWord returns the bare identifier that comes next, or "".
func (p *parser) peekWord() string {
	if !isWordStart(p.Peek()) {
		return ""
	}
	text, end := p.text, p.pos+1
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	return text[p.pos:end]
}

func (p *parser) Word() string {
	word := p.peekWord()
	if word == "" {
		p.Failf("expected valid keyword")
	}
	p.pos += len(word)
	return word
}

// sigilName reads %name, ^name, #name or !name, whose first byte is at p.pos.
func (p *parser) sigilName() string {
	text, start, end := p.text, p.pos, p.pos+1
	if isDigit(p.byteAt(end)) {
		for end < len(text) && isDigit(text[end]) {
			end++
		}
	} else {
		for end < len(text) && (isWordByte(text[end]) || text[end] == '-') {
			end++
		}
	}
	if end == start+1 {
		p.FailAt(start, "expected a name after '%c'", text[start])
	}
	p.pos = end
	return text[start:end]
}

// name reads a bare identifier or a string.
func (p *parser) name(what string) string {
	if p.Peek() == '"' {
		return p.Quoted()
	}
	word := p.peekWord()
	if word == "" {
		p.Failf("expected %s", what)
	}
	p.pos += len(word)
	return word
}

func (p *parser) Symbol() string {
	if !p.take('@') {
		p.Failf("expected valid '@'-identifier for symbol name")
	}
	if c := p.byteAt(p.pos); c != '"' && !isWordStart(c) {
		p.FailAt(p.pos, "@ identifier expected to start with letter or '_'")
	}
	return p.name("")
}

func (p *parser) Quoted() string {
	if !p.take('"') {
		p.Failf("expected string")
	}
	var decoded []byte
	for text, plain, i := p.text, p.pos, p.pos; ; i++ {
		switch c := p.byteAt(i); {
		case c == '"':
			if p.pos = i + 1; decoded == nil {
				return text[plain:i]
			}
			return string(append(decoded, text[plain:i]...))
		case c == '\\':
			decoded = append(decoded, text[plain:i]...)
			first, second := p.byteAt(i+1), p.byteAt(i+2)
			if simple := strings.IndexByte(`"\nt`, first); simple >= 0 {
				decoded, i = append(decoded, "\"\\\n\t"[simple]), i+1
			} else if isHexDigit(first) && isHexDigit(second) {
				decoded, i = append(decoded, hexValue(first)<<4|hexValue(second)), i+2
			} else {
				p.FailAt(i, "unknown escape in string literal")
			}
			plain = i + 1
		case c == '\n' || c == '\v' || c == '\f' || i >= len(text):
			p.FailAt(i, "expected '\"' in string literal")
		}
	}
}

// skipBracketed reads past the <...> at p.pos, whatever it holds.
func (p *parser) skipBracketed() {
	var closers []byte
	start := p.pos
	for {
		c := p.byteAt(p.pos)
		switch opener := strings.IndexByte("<[({", c); {
		case p.pos >= len(p.text):
			p.FailAt(start, "unbalanced '<' character in pretty dialect name")
		case c == '"':
			p.Quoted()
			continue
		case c == '-' && p.byteAt(p.pos+1) == '>':
			p.pos++
		case opener >= 0:
			closers = append(closers, ">])}"[opener])
		case strings.IndexByte(">])}", c) < 0:
		case c != closers[len(closers)-1]:
			p.FailAt(p.pos, "unbalanced '%c' character in pretty dialect name", c)
		default:
			closers = closers[:len(closers)-1]
		}
		if p.pos++; len(closers) == 0 {
			return
		}
	}
}
