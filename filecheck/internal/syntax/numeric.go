package syntax

import (
	"math/big"
	"strconv"
	"strings"
)

// Limits on numeric expressions.
const (
	MaxNumberBits = 1 << 20 // a larger result is an overflow
	MaxPrecision  = 1 << 16
	MaxOperands   = 10000 // in one expression, which also bounds its nesting
)

// Format is how a number is written.
type Format struct {
	Verb      byte // u, d, x or X; 0 for none
	Alternate bool // with 0x
	Precision uint32
}

func (f Format) base() int {
	if f.Verb == 'x' || f.Verb == 'X' {
		return 16
	}
	return 10
}

// wildcard returns a regex for any number in the format.
func (f Format) wildcard() string {
	lead, letters := "", ""
	switch f.Verb {
	case 'd':
		lead = "-?"
	case 'x':
		letters = "a-f"
	case 'X':
		letters = "A-F"
	}
	if f.Alternate {
		lead = "0x"
	}
	digit := "[0-9" + letters + "]"
	if f.Precision == 0 {
		return lead + digit + "+"
	}
	return lead + "([1-9" + letters + "]" + digit + "*)?" + digit + "{" + strconv.Itoa(int(f.Precision)) + "}"
}

// Print writes n, and reports false if the format has no room for its sign.
func (f Format) Print(n *big.Int) (string, bool) {
	digits, negative := strings.CutPrefix(n.Text(f.base()), "-")
	if f.Verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	digits = strings.Repeat("0", max(int(f.Precision)-len(digits), 0)) + digits
	if f.Alternate {
		digits = "0x" + digits
	}
	if negative {
		digits = "-" + digits
	}
	return digits, !negative || f.Verb == 'd'
}

// Read returns the number that matched text stands for.
func (f Format) Read(s string) *big.Int {
	if f.Alternate {
		s = s[2:]
	}
	if small, err := strconv.ParseInt(s, f.base(), 64); err == nil {
		return big.NewInt(small)
	}
	n, _ := new(big.Int).SetString(s, f.base())
	return n
}

// Expr is what stands between "[[#" and "]]".
type Expr struct {
	Text   string
	Format Format
	Uses   []uint32 // its variables

	source *Source
	at     int
	root   *term // nil matches any number
}

type term struct {
	span
	op          string // a function's name, or "" for an operand
	left, right *term
	constant    *big.Int
	variable    uint32
}

// Evaluate returns the text that the expression must match, or why there is none.
func (e *Expr) Evaluate(lookUp func(uint32) Value) (string, []*Error) {
	n, faults := e.value(lookUp)
	if faults == nil {
		if s, ok := e.Format.Print(n); ok {
			return s, nil
		}
		faults = []*Error{e.overflow()}
	}
	return "", faults
}

func (e *Expr) overflow() *Error {
	return &Error{e.source, e.at, "unable to substitute variable or numeric expression: overflow error"}
}

func (e *Expr) value(lookUp func(uint32) Value) (*big.Int, []*Error) {
	var faults []*Error
	return e.eval(e.root, lookUp, &faults), faults
}

func (e *Expr) eval(t *term, lookUp func(uint32) Value, faults *[]*Error) *big.Int {
	if t.constant != nil {
		return t.constant
	}
	if t.op == "" {
		v := lookUp(t.variable)
		if !v.Set {
			*faults = append(*faults, &Error{e.source, t.at, "undefined variable: " + t.s})
		}
		return v.Number
	}
	a, b := e.eval(t.left, lookUp, faults), e.eval(t.right, lookUp, faults)
	if a == nil || b == nil {
		return nil
	}
	var n *big.Int
	switch t.op {
	case "add":
		n = new(big.Int).Add(a, b)
	case "sub":
		n = new(big.Int).Sub(a, b)
	case "mul":
		n = new(big.Int).Mul(a, b)
	case "div":
		if b.Sign() != 0 {
			n = new(big.Int).Quo(a, b)
		}
	default:
		if n = b; (a.Cmp(b) < 0) == (t.op == "min") {
			n = a
		}
	}
	if n == nil || n.BitLen() > MaxNumberBits {
		*faults = append(*faults, e.overflow())
		return nil
	}
	return n
}
