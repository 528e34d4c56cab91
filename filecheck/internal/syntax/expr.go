package syntax

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/filecheck/internal/text"
)

// numericBlock reads "%format, NAME: == expression", every part of which is
// optional. It returns the variable defined, or NoVar. The legacy form is @LINE+N.
func (p *parser) numericBlock(s span, legacy bool) (*Expr, uint32, *Error) {
	e := &Expr{Text: s.s, source: p.src, at: s.at}
	if spec, rest, ok := s.cut(","); ok && !strings.Contains(spec.s, "(") {
		if err := p.format(spec, &e.Format); err != nil {
			return nil, 0, err
		}
		s = rest
	}
	name, rest, isDefinition := s.cut(":")
	if isDefinition {
		s = rest
	}
	s.skipBlanks()
	constrained := s.eat("==")
	s.skipBlanks()
	s.trimBlanks()
	r := exprReader{parser: p, expr: e, s: s}
	if s.s != "" {
		e.root = r.whole(legacy, constrained)
	} else if constrained {
		r.fail(s.at, "empty numeric expression should not have a constraint")
	}
	if r.err == nil && e.Format.Verb == 0 {
		if implied := r.impliedFormat(e.root); implied.Verb != 0 {
			e.Format = implied
		} else {
			e.Format.Verb = 'u'
		}
	}
	if r.err != nil || !isDefinition {
		return e, NoVar, r.err
	}
	v, err := p.declareNumber(name, e.Format)
	return e, v, err
}

func (p *parser) format(s span, f *Format) *Error {
	const malformed = "invalid matching format specification in expression"
	s.skipBlanks()
	if s.trimBlanks(); !s.eat("%") {
		return p.errorAt(s.at, malformed)
	}
	flagAt := s.at
	f.Alternate = s.eat("#")
	if s.eat(".") {
		at, n := s.at, readInteger(&s, 10)
		if n == nil || !n.IsUint64() || n.Uint64() > MaxPrecision {
			return p.errorAt(at, "invalid precision in format specifier")
		}
		f.Precision = uint32(n.Uint64())
	}
	if s.s != "" {
		if f.Verb = s.s[0]; strings.IndexByte("udxX", f.Verb) < 0 {
			return p.errorAt(s.at, "invalid format specifier in expression")
		}
		s = s.from(1)
	}
	if f.Alternate && f.base() != 16 {
		return p.errorAt(flagAt, "alternate form only supported for hex values")
	}
	if s.skipBlanks(); s.s != "" {
		return p.errorAt(s.at, malformed)
	}
	return nil
}

// readInteger takes digits from the start of s; base 0 goes by their prefix.
func readInteger(s *span, base int) *big.Int {
	t := *s
	switch {
	case base != 0:
	case t.eat("0x") || t.eat("0X"):
		base = 16
	case t.eat("0b") || t.eat("0B"):
		base = 2
	case t.eat("0o") || len(t.s) > 1 && text.IsDigit(t.s[1]) && t.eat("0"):
		base = 8
	default:
		base = 10
	}
	n := 0
	for n < len(t.s) && (text.IsDigit(t.s[n]) && int(t.s[n]-'0') < base || base == 16 && (t.s[n]|0x20)-'a' < 6) {
		n++
	}
	// LLVM reads a bare base prefix as zero, unless nothing follows it.
	if t.at+n == s.at || t.s == "" || n > MaxNumberBits {
		return nil
	}
	*s = t.from(n)
	value, _ := new(big.Int).SetString("0"+t.s[:n], base)
	return value
}

// numeric returns the numeric variable of that name, making it if need be.
func (p *parser) numeric(name string) uint32 {
	v, ok := p.numbers[name]
	if !ok {
		v = uint32(len(p.Vars))
		p.Vars, p.numbers[name] = append(p.Vars, Variable{Name: name, Numeric: true, Format: Format{Verb: 'u'}}), v
	}
	return v
}

func (p *parser) declareNumber(s span, format Format) (uint32, *Error) {
	s.skipBlanks()
	name, err := p.variableName(&s)
	if err != nil {
		return 0, err
	}
	if name.s[0] == '@' {
		return 0, p.errorAt(name.at, "definition of pseudo numeric variable unsupported")
	}
	if v, ok := p.strings[name.s]; ok && p.Vars[v].defined {
		return 0, p.errorAt(name.at, "string variable with name "+quoted(name.s)+" already exists")
	}
	if s.skipBlanks(); s.s != "" {
		return 0, p.errorAt(s.at, "unexpected characters after numeric variable name")
	}
	known := len(p.Vars)
	v := p.numeric(name.s)
	if int(v) == known {
		p.Vars[v].Format, p.Vars[v].firstLine = format, p.line
	} else if p.Vars[v].Format != format {
		return 0, p.errorAt(s.at, "format different from previous variable definition")
	}
	return v, nil
}

type exprReader struct {
	*parser
	expr     *Expr
	s        span
	operands int
	err      *Error
}

// fail keeps the first error, and ends the parse.
func (r *exprReader) fail(at int, message string) *term {
	if r.err == nil {
		r.err = r.errorAt(at, message)
	}
	r.s.s = ""
	return nil
}

func (r *exprReader) whole(legacy, constrained bool) *term {
	start := r.s
	if legacy {
		name, err := r.variableName(&r.s)
		if err != nil {
			return r.fail(err.Offset, err.Message)
		}
		if r.s.sees("(") {
			return r.fail(name.at, "unexpected function call")
		}
		t := r.use(name)
		if r.s.s != "" {
			t = r.sum(start, t, true)
		}
		if r.s.s != "" {
			return r.fail(r.s.at, "unexpected characters at end of expression "+quoted(r.s.s))
		}
		return t
	}
	t := r.operand(!constrained)
	for r.s.s != "" {
		t = r.sum(start, t, false)
	}
	return t
}

// sum reads "+ operand" or "- operand", to follow left, which began at start.
func (r *exprReader) sum(start span, left *term, legacy bool) *term {
	if r.s.skipBlanks(); r.s.s == "" {
		return left
	}
	t := &term{op: "add", left: left}
	if r.s.eat("-") {
		t.op = "sub"
	} else if !r.s.eat("+") {
		return r.fail(r.s.at, "unsupported operation "+quoted(r.s.s[:1]))
	}
	switch r.s.skipBlanks(); {
	case r.s.s == "":
		return r.fail(r.s.at, "missing operand in expression")
	case legacy && r.s.sees("("):
		return r.fail(r.s.at, "parenthesized expression not permitted here")
	case legacy:
		t.right = r.constant(10, false)
	default:
		t.right = r.operand(false)
	}
	t.span = start.upTo(r.s.at - start.at)
	return t
}

func (r *exprReader) operand(maybeConstraint bool) *term {
	if r.operands++; r.operands > MaxOperands {
		return r.fail(r.s.at, tooMany("operands in expression", MaxOperands))
	}
	if r.s.eat("(") {
		return r.parenthesized()
	}
	name, err := r.variableName(&r.s)
	if err != nil {
		return r.constant(0, maybeConstraint)
	}
	after := r.s
	if after.skipBlanks(); after.eat("(") {
		r.s = after
		return r.call(name)
	}
	return r.use(name)
}

func (r *exprReader) constant(base int, maybeConstraint bool) *term {
	start := r.s
	negative := r.s.eat("-")
	n := readInteger(&r.s, base)
	switch {
	case n == nil && maybeConstraint:
		return r.fail(start.at, "invalid matching constraint or operand format")
	case n == nil:
		return r.fail(start.at, "invalid operand format")
	case negative:
		n.Neg(n)
	}
	return &term{span: start.upTo(r.s.at - start.at), constant: n}
}

func (r *exprReader) use(name span) *term {
	if name.s[0] == '@' && name.s != "@LINE" {
		return r.fail(name.at, "invalid pseudo numeric variable "+quoted(name.s))
	}
	v := r.numeric(name.s)
	if r.line != 0 && r.Vars[v].firstLine == r.line {
		return r.fail(name.at, "numeric variable "+quoted(name.s)+" defined earlier in the same CHECK directive")
	}
	r.expr.Uses = append(r.expr.Uses, v)
	return &term{span: name, variable: v}
}

func (r *exprReader) parenthesized() *term {
	if r.s.skipBlanks(); r.s.s == "" {
		return r.fail(r.s.at, "missing operand in expression")
	}
	t := r.operand(false)
	for r.s.skipBlanks(); r.s.s != "" && !r.s.sees(")"); r.s.skipBlanks() {
		t = r.sum(r.s, t, false)
	}
	if !r.s.eat(")") {
		return r.fail(r.s.at, "missing ')' at end of nested expression")
	}
	return t
}

func (r *exprReader) call(name span) *term {
	if !slices.Contains([]string{"add", "div", "max", "min", "mul", "sub"}, name.s) {
		return r.fail(name.at, "call to undefined function "+quoted(name.s))
	}
	var args []*term
	for r.s.skipBlanks(); r.s.s != "" && !r.s.sees(")"); {
		if r.s.sees(",") {
			return r.fail(r.s.at, "missing argument")
		}
		start := r.s
		arg := r.operand(false)
		for r.s.skipBlanks(); r.s.s != "" && !r.s.sees(",") && !r.s.sees(")"); r.s.skipBlanks() {
			arg = r.sum(start, arg, false)
		}
		if args = append(args, arg); !r.s.eat(",") {
			break
		}
		if r.s.skipBlanks(); r.s.sees(")") {
			return r.fail(r.s.at, "missing argument")
		}
	}
	if !r.s.eat(")") {
		return r.fail(r.s.at, "missing ')' at end of call expression")
	}
	if len(args) != 2 {
		return r.fail(name.at, "function "+quoted(name.s)+" takes 2 arguments but "+strconv.Itoa(len(args))+" given")
	}
	return &term{span: r.s, op: name.s, left: args[0], right: args[1]}
}

// impliedFormat returns the format that the variables of t share.
func (r *exprReader) impliedFormat(t *term) Format {
	switch {
	case t == nil || t.constant != nil:
		return Format{}
	case t.op == "":
		return r.Vars[t.variable].Format
	}
	a, b := r.impliedFormat(t.left), r.impliedFormat(t.right)
	if a.Verb == 0 {
		return b
	}
	if b.Verb != 0 && a != b {
		r.fail(t.at, "implicit format conflict between "+quoted(t.left.s)+" ("+a.String()+") and "+
			quoted(t.right.s)+" ("+b.String()+"), need an explicit format specifier")
	}
	return a
}

func (f Format) String() string { return "%" + string(f.Verb) }
