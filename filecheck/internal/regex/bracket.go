package regex

import (
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/text"
)

// set is a set of bytes.
type set [4]uint64

var (
	anyButNewline = set{^uint64(1 << '\n'), ^uint64(0), ^uint64(0), ^uint64(0)}
	onlySpace     = set{1 << ' '}
)

func setOf(c byte) *set {
	s := new(set)
	s.add(c)
	return s
}

func (s *set) has(c byte) bool { return s[c>>6]>>(c&63)&1 != 0 }
func (s *set) add(c byte)      { s[c>>6] |= 1 << (c & 63) }

func (s *set) addAll(t *set) {
	for i := range s {
		s[i] |= t[i]
	}
}

// addRange orders bytes as signed numbers, as LLVM does on the usual platforms.
func (s *set) addRange(lo, hi byte) {
	for c := int(int8(lo)); c <= int(int8(hi)); c++ {
		s.add(byte(c))
	}
}

// bracket reads what follows a "[".
func (p *parser) bracket() node {
	switch {
	case p.eat("[:<:]]"):
		return node{op: opAssert, n: wordStart}
	case p.eat("[:>:]]"):
		return node{op: opAssert, n: wordEnd}
	}
	s := new(set)
	negated := p.eat("^")
	if p.sees("]") || p.sees("-") {
		s.add(p.next(errBracket))
	}
	for p.rest != "" && !p.sees("]") && !p.sees("-]") {
		p.bracketTerm(s)
	}
	if p.eat("-") {
		s.add('-')
	}
	if !p.eat("]") {
		p.fail(errBracket)
	}
	for c := byte('a'); p.ignoreCase && c <= 'z'; c++ {
		if s.has(c) || s.has(c^0x20) {
			s.add(c)
			s.add(c ^ 0x20)
		}
	}
	if negated {
		for i := range s {
			s[i] = anyButNewline[i] &^ s[i]
		}
	}
	return node{op: opRun, set: s, min: 1, max: 1}
}

func (p *parser) bracketTerm(s *set) {
	switch {
	case p.sees("-"):
		p.fail(errRange)
	case p.eat("[:"):
		n := 0
		for n < len(p.rest) && text.IsLetter(p.rest[n]) {
			n++
		}
		ranges := classRanges(p.rest[:n])
		if p.rest == "" || ranges != "" && n == len(p.rest) {
			p.fail(errBracket)
			return
		}
		if p.rest = p.rest[n:]; ranges == "" || !p.eat(":]") {
			p.fail(errClass)
		}
		for ; ranges != ""; ranges = ranges[2:] {
			s.addRange(ranges[0], ranges[1])
		}
	case p.eat("[="):
		if p.sees("-") || p.sees("]") {
			p.fail(errCollate)
		}
		s.add(p.namedByte("=]"))
	default:
		lo := p.symbol()
		hi := lo
		if len(p.rest) > 1 && !p.sees("-]") && p.eat("-") {
			hi = p.symbol()
		}
		if int8(lo) > int8(hi) {
			p.fail(errRange)
		}
		s.addRange(lo, hi)
	}
}

func (p *parser) symbol() byte {
	if p.eat("[.") {
		return p.namedByte(".]")
	}
	return p.next(errBracket)
}

// namedByte reads a byte, or its POSIX name, up to end.
func (p *parser) namedByte(end string) byte {
	name, rest, ok := strings.Cut(p.rest, end)
	if p.rest = rest; !ok {
		p.fail(errBracket)
	}
	if len(name) == 1 {
		return name[0]
	}
	if i := slices.Index(strings.Fields(controlNames), name); i >= 0 {
		return byte(i)
	}
	for entry := range strings.FieldsSeq(otherNames) {
		if entry[1:] == name {
			return entry[0]
		}
	}
	if i := slices.Index([]string{"tab", "newline", "vertical-tab", "form-feed", "carriage-return", "space"}, name); i >= 0 {
		return "\t\n\v\f\r "[i]
	}
	p.fail(errCollate)
	return 0
}

const controlNames = `NUL SOH STX ETX EOT ENQ ACK BEL BS HT LF VT FF CR SO SI
	DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC IS4 IS3 IS2 IS1`

// otherNames lists bytes, each followed by a name for it.
const otherNames = "\aalert \bbackspace \x1cFS \x1dGS \x1eRS \x1fUS \x7fDEL `grave-accent " +
	`!exclamation-mark "quotation-mark #number-sign $dollar-sign %percent-sign &ampersand 'apostrophe
	(left-parenthesis )right-parenthesis *asterisk +plus-sign ,comma -hyphen -hyphen-minus .period .full-stop
	/slash /solidus 0zero 1one 2two 3three 4four 5five 6six 7seven 8eight 9nine :colon ;semicolon
	<less-than-sign =equals-sign >greater-than-sign ?question-mark @commercial-at [left-square-bracket
	\backslash \reverse-solidus ]right-square-bracket ^circumflex ^circumflex-accent _underscore _low-line
	{left-brace {left-curly-bracket |vertical-line }right-brace }right-curly-bracket ~tilde`

// classRanges returns the first and last byte of each range in a class.
func classRanges(name string) string {
	switch name {
	case "alnum":
		return "09AZaz"
	case "alpha":
		return "AZaz"
	case "blank":
		return "  \t\t"
	case "cntrl":
		return "\x01\x1f\x7f\x7f"
	case "digit":
		return "09"
	case "graph":
		return "!~"
	case "lower":
		return "az"
	case "print":
		return " ~"
	case "punct":
		return "!/:@[`{~"
	case "space":
		return "\t\r  "
	case "upper":
		return "AZ"
	case "xdigit":
		return "09AFaf"
	}
	return ""
}
