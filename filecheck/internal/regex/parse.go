// Package regex matches POSIX extended regular expressions as LLVM does: on
// bytes, leftmost and longest, with "." and "[^x]" stopping at a newline, and
// with back-references.
//
// A pattern is a flat sequence of items, which a [Matcher] assembles from
// literals and parsed fragments each time a check's variables change. Of the
// ways to make the longest match, the one that gives each item in turn as much
// as it can wins. Where LLVM departs from POSIX, so does this package: see shape.
package regex

import (
	"strconv"
	"strings"

	"github.com/assay/assay/filecheck/internal/text"
)

// Limits on one regex.
const (
	MaxNesting = 200
	MaxSize    = 1 << 18 // bytes and sets, once counted repeats are written out
	maxCount   = 255
)

// Error is the reason why a regex is malformed.
type Error string

func (e Error) Error() string { return string(e) }

const (
	errEmpty   Error = "empty (sub)expression"
	errParen   Error = "parentheses not balanced"
	errBracket Error = "brackets ([ ]) not balanced"
	errBrace   Error = "braces not balanced"
	errCount   Error = "invalid repetition count(s)"
	errOperand Error = "repetition-operator operand invalid"
	errEscape  Error = `trailing backslash (\)`
	errBackref Error = "invalid backreference number"
	errRange   Error = "invalid character range"
	errClass   Error = "invalid character class"
	errCollate Error = "invalid collating element"
)

type op uint8

const (
	opLiteral op = iota
	opRun        // min to max bytes of set
	opAssert     // n is an Assertion
	opMark       // records the position in slot n
	opBackref    // the text of group n
	opChoice     // one of alts
	opLoop       // alts[0], min to max times
)

// Assertion is a condition on a position.
type Assertion = int32

// The assertions.
const (
	LineStart Assertion = iota
	LineEnd
	wordStart
	wordEnd
)

const unbounded = 1<<31 - 1

// endsInByte is the n of a choice whose last branch ends with a byte or a set
// that is neither optional, looped nor in parentheses.
const endsInByte = 1

type node struct {
	op          op
	n, min, max int32
	lit         string
	set         *set
	*branches
}

// branches is the part of a node that only choices and loops have.
type branches struct {
	alts [][]node
	prog *program // for an item of a pattern
}

// Regex is a parsed fragment of a pattern.
type Regex struct {
	Source      string
	Groups      int
	Size        int // see MaxSize
	items       []node
	referenced  uint16
	hasAssert   bool
	shape       shape
	firstGroup  int
	states      int
	lineAnchors [LineEnd + 1]int
}

// HasBackref reports whether the regex has a back-reference of its own.
func (re *Regex) HasBackref() bool { return re.referenced != 0 }

// PerlEscape returns an escape in the regex that means a class in Perl but a
// letter here, and the class.
func (re *Regex) PerlEscape() (escape, posix string) {
	source := strings.ReplaceAll(re.Source, `\\`, "")
	for _, e := range [...][2]string{{`\d`, "[0-9]"}, {`\w`, "[[:alnum:]_]"}, {`\s`, "[[:space:]]"}, {`\S`, "[^ ]"}} {
		if strings.Contains(source, e[0]) {
			return e[0], e[1]
		}
	}
	return "", ""
}

// Parse reads a regex. If firstGroup is positive, groups are numbered from it
// and record what they match, for back-references in the same pattern.
func Parse(source string, ignoreCase bool, firstGroup int) (*Regex, error) {
	p := parser{rest: source, ignoreCase: ignoreCase, firstGroup: firstGroup}
	seq := p.alternatives(0)
	if p.err == "" && size(seq) > MaxSize {
		p.err = Error("larger than " + strconv.Itoa(MaxSize) + " states")
	}
	if p.err != "" {
		return nil, p.err
	}
	re := &Regex{Source: source, Groups: p.groups, Size: size(seq), referenced: p.referenced, hasAssert: p.hasAssert, items: unroll(nil, seq)}
	re.shape, re.firstGroup, re.states, re.lineAnchors = shapeOf(seq), firstGroup, p.states, p.lineAnchors
	for i := range re.items {
		if it := &re.items[i]; it.branches != nil && it.prog == nil {
			it.prog = compile(it)
		}
	}
	return re, nil
}

type parser struct {
	rest       string
	err        Error
	ignoreCase bool
	firstGroup int
	groups     int
	closed     [10]bool
	referenced uint16
	hasAssert  bool
	tally
}

// fail keeps the first error, and ends the parse.
func (p *parser) fail(err Error) {
	if p.err == "" {
		p.err = err
	}
	p.rest = ""
}

func (p *parser) sees(s string) bool { return strings.HasPrefix(p.rest, s) }

func (p *parser) eat(s string) (ok bool) {
	p.rest, ok = strings.CutPrefix(p.rest, s)
	return ok
}

func (p *parser) next(orElse Error) byte {
	if p.rest == "" {
		p.fail(orElse)
		return 0
	}
	c := p.rest[0]
	p.rest = p.rest[1:]
	return c
}

func (p *parser) alternatives(depth int) []node {
	var alts [][]node
	var ending int32
	for more := true; more; more = p.eat("|") {
		var seq []node
		empty := true
		for p.rest != "" && !p.sees("|") && (depth == 0 || !p.sees(")")) {
			grouped := p.sees("(")
			term, dropped := p.term(depth)
			if !dropped {
				if ending = 0; !grouped && len(term) == 1 && term[0].isBytes() {
					ending = endsInByte
				}
			}
			seq, empty = append(seq, term...), empty && dropped
		}
		if empty {
			p.fail(errEmpty)
		}
		alts = append(alts, joinLiterals(seq))
	}
	if len(alts) == 1 {
		return alts[0]
	}
	p.states += 2 * len(alts)
	return []node{{op: opChoice, n: ending, branches: &branches{alts: alts}}}
}

// isBytes reports whether n is at least one byte, and at most a fixed number.
func (n *node) isBytes() bool {
	return n.op == opLiteral || n.op == opRun && n.min > 0 && n.max != unbounded
}

func joinLiterals(seq []node) []node {
	out := seq[:0]
	for i := 0; i < len(seq); {
		n := seq[i]
		if i++; n.op == opLiteral {
			lit := []byte(n.lit)
			for ; i < len(seq) && seq[i].op == opLiteral; i++ {
				lit = append(lit, seq[i].lit...)
			}
			n.lit = text.View(lit)
		}
		out = append(out, n)
	}
	return out
}

// term reads an atom and its repetition, which drops the atom if it is {0}.
func (p *parser) term(depth int) (seq []node, dropped bool) {
	if p.seesRepetition() {
		p.fail(errOperand)
		return nil, false
	}
	caret, grouped, first := p.sees("^"), p.sees("("), p.states
	switch seq = p.atom(depth); {
	case grouped || len(seq) == 0:
	case seq[0].op == opAssert:
		p.anchor(seq[0].n)
		p.hasAssert = true
	case seq[0].op == opBackref:
		p.copyOf(int(seq[0].n))
	default:
		p.states++
	}
	if !p.seesRepetition() {
		return seq, false
	}
	if caret {
		p.fail(errOperand)
	}
	counted := p.sees("{")
	lo, hi := p.repetition()
	p.repeat(first, lo, hi, counted)
	if p.seesRepetition() {
		p.fail(errOperand)
	}
	switch {
	case hi == 0 || len(seq) == 0:
		return nil, hi == 0
	case len(seq) > 1:
	case seq[0].op == opLiteral && len(seq[0].lit) == 1:
		return []node{{op: opRun, set: setOf(seq[0].lit[0]), min: lo, max: hi}}, false
	case seq[0].op == opRun && seq[0].min == 1 && seq[0].max == 1:
		return []node{{op: opRun, set: seq[0].set, min: lo, max: hi}}, false
	}
	return []node{{op: opLoop, min: lo, max: hi, branches: &branches{alts: [][]node{seq}}}}, false
}

func (p *parser) seesRepetition() bool {
	s := p.rest
	return s != "" && (s[0] == '*' || s[0] == '+' || s[0] == '?' || s[0] == '{' && len(s) > 1 && text.IsDigit(s[1]))
}

func (p *parser) repetition() (lo, hi int32) {
	switch p.next(errOperand) {
	case '*':
		return 0, unbounded
	case '+':
		return 1, unbounded
	case '?':
		return 0, 1
	}
	lo = p.count()
	if hi = lo; p.eat(",") {
		if hi = unbounded; p.rest != "" && text.IsDigit(p.rest[0]) {
			hi = p.count()
		}
	}
	switch {
	case lo > hi:
		p.fail(errCount)
	case p.eat("}"):
	case strings.Contains(p.rest, "}"):
		p.fail(errCount)
	default:
		p.fail(errBrace)
	}
	return lo, hi
}

func (p *parser) count() (n int32) {
	for p.rest != "" && text.IsDigit(p.rest[0]) {
		if n = n*10 + int32(p.next(errCount)-'0'); n > maxCount {
			p.fail(errCount)
		}
	}
	return n
}

func (p *parser) atom(depth int) []node {
	c := p.next(errEmpty)
	switch c {
	case '(':
		return p.group(depth + 1)
	case ')':
		p.fail(errParen)
	case '^':
		return []node{{op: opAssert, n: LineStart}}
	case '$':
		return []node{{op: opAssert, n: LineEnd}}
	case '.':
		return []node{{op: opRun, set: &anyButNewline, min: 1, max: 1}}
	case '[':
		return []node{p.bracket()}
	case '\\':
		if c = p.next(errEscape); '1' <= c && c <= '9' {
			if p.referenced |= 1 << (c - '0'); !p.closed[c-'0'] {
				p.fail(errBackref)
			}
			return []node{{op: opBackref, n: int32(c - '0')}}
		}
	}
	lit := []byte{c}
	if p.ignoreCase {
		text.Lower(lit)
	}
	return []node{{op: opLiteral, lit: text.View(lit)}}
}

func (p *parser) group(depth int) (seq []node) {
	if depth > MaxNesting {
		p.fail(Error("nested more than " + strconv.Itoa(MaxNesting) + " deep"))
	}
	p.groups++
	local, first := p.groups, p.states
	if p.rest != "" && !p.sees(")") {
		seq = p.alternatives(depth)
	}
	if !p.eat(")") {
		p.fail(errParen)
	}
	if local < len(p.closed) {
		p.closed[local] = true
	}
	if g := int32(p.firstGroup + local - 1); p.firstGroup > 0 && g <= MaxBackref {
		p.groupStates[g] = min(p.states-first, smallPattern+1)
		seq = append(append([]node{{op: opMark, n: 2 * g}}, seq...), node{op: opMark, n: 2*g + 1})
	}
	p.states += 2
	return seq
}

// size counts the states that seq needs, stopping soon after MaxSize.
func size(seq []node) int {
	total := 0
	for _, n := range seq {
		each := max(len(n.lit), 1)
		if n.branches != nil {
			for _, alt := range n.alts {
				each += size(alt)
			}
		}
		total = min(total+min(each, MaxSize+1)*copies(&n), MaxSize+1)
	}
	return total
}

// copies returns how many times n is written out.
func copies(n *node) int {
	if n.max == unbounded {
		return int(max(n.min, 1))
	}
	return int(max(n.max, 1))
}

// unroll writes counted loops out as x, x? and x+, in the order in which LLVM
// lets them take text. Only those loops and x* remain.
func unroll(out, seq []node) []node {
	for _, n := range seq {
		if n.op != opLoop || n.min <= 1 && n.max == unbounded {
			out = append(out, n)
			continue
		}
		loop := func(body []node, lo, hi int32) node {
			return node{op: opLoop, min: lo, max: hi, branches: &branches{alts: [][]node{body}}}
		}
		body := n.alts[0]
		if n.min == 0 {
			if n.max > 1 {
				n = loop([]node{loop(body, 1, n.max)}, 0, 1)
			}
			out = append(out, n)
			continue
		}
		for range n.min - 1 {
			out = unroll(out, body)
		}
		if n.max == unbounded {
			out = append(out, loop(body, 1, unbounded))
			continue
		}
		optional := loop(body, 0, 1)
		for range n.max - n.min {
			out = append(out, optional)
		}
		out = unroll(out, body)
	}
	return out
}
