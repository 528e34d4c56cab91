package irparse

import (
	"strconv"
	"strings"

	"github.com/assay/assay/ir"
)

// Nothing here computes with affine maps. They are read only to be printed as
// MLIR prints them: renamed, with constants folded and moved to the right.

// affineExpr is a variable, a constant, or an operator and its operands.
type affineExpr struct {
	op          string // "" for a leaf
	left, right *affineExpr
	name        string // d0 or s0; "" for a constant
	value       int
	hasDim      bool
}

func (e *affineExpr) constant() bool { return e.op == "" && e.name == "" }

func affineOp(op string, a, b *affineExpr) *affineExpr {
	commutes := op == "+" || op == "*"
	if commutes && !b.constant() && (a.constant() || !a.hasDim && b.hasDim) {
		a, b = b, a
	}
	if b.constant() {
		switch n := b.value; {
		case a.constant() && (commutes || n > 0):
			return &affineExpr{value: foldAffine(op, a.value, n)}
		case op == "+" && n == 0, op != "+" && op != "mod" && n == 1:
			return a
		case op == "*" && n == 0, op == "mod" && n == 1:
			return &affineExpr{}
		case commutes && a.op == op && a.right.constant():
			return affineOp(op, a.left, affineOp(op, a.right, b))
		}
	} else if commutes && a.op == op && a.right.constant() {
		return affineOp(op, affineOp(op, a.left, b), a.right)
	}
	return &affineExpr{op: op, left: a, right: b, hasDim: a.hasDim || b.hasDim}
}

func foldAffine(op string, a, b int) int {
	switch op {
	case "+":
		return a + b
	case "*":
		return a * b
	case "mod":
		return (a%b + b) % b
	case "floordiv":
		return (a - foldAffine("mod", a, b)) / b
	}
	return -foldAffine("floordiv", -a, b)
}

func negated(e *affineExpr) *affineExpr { return affineOp("*", e, &affineExpr{value: -1}) }

// text spells e; in parentheses if it is compound and tight is set.
func (e *affineExpr) text(tight bool) string {
	switch r := e.right; {
	case e.constant():
		return strconv.Itoa(e.value)
	case e.op == "":
		return e.name
	case tight:
		return "(" + e.text(false) + ")"
	case e.op == "*" && r.constant() && r.value == -1:
		return "-" + e.left.text(true)
	case e.op != "+":
		return e.left.text(true) + " " + e.op + " " + r.text(true)
	case r.constant() && r.value < 0, r.op == "*" && r.right.constant() && r.right.value < 0:
		r = negated(r)
		return e.left.text(false) + " - " + r.text(r.op == "+")
	}
	return e.left.text(false) + " + " + e.right.text(false)
}

type affineParser struct {
	*parser
	variables map[string]*affineExpr
	terms     int
}

func (p *parser) affine(keyword string) ir.Attr {
	a := affineParser{parser: p, variables: map[string]*affineExpr{}}
	p.need('<', " in affine map")
	text := keyword + "<(" + a.declare("(", ")", "d") + ")"
	if p.Peek() == '[' {
		if symbols := a.declare("[", "]", "s"); symbols != "" {
			text += "[" + symbols + "]"
		}
	}
	separator, item := "->", func() string { return a.sum().text(false) }
	if keyword == "affine_set" {
		separator, item = ":", a.constraint
	}
	p.Expect(separator)
	var items []string
	p.List("(", ")", func() { a.terms = 0; items = append(items, item()) })
	p.need('>', " in affine map")
	return ir.AffineAttr(text + " " + separator + " (" + strings.Join(items, ", ") + ")>")
}

func (a *affineParser) declare(open, end, prefix string) string {
	var names []string
	a.List(open, end, func() {
		at, name := a.Offset(), a.Word()
		if a.variables[name] != nil {
			a.FailAt(at, "redefinition of identifier '%s'", name)
		}
		names = append(names, prefix+strconv.Itoa(len(names)))
		a.variables[name] = &affineExpr{name: names[len(names)-1], hasDim: prefix == "d"}
	})
	return strings.Join(names, ", ")
}

func (a *affineParser) constraint() string {
	left, relation := a.sum(), a.Peek()
	if relation != '>' && relation != '<' && relation != '=' {
		a.Failf("expected '== affine-expr' or '>= affine-expr' at end of affine constraint")
	}
	a.pos++
	a.need('=', "")
	right := a.sum()
	if relation == '<' {
		left, right, relation = right, left, '>'
	}
	return affineOp("+", left, negated(right)).text(false) + " " + string(relation) + "= 0"
}

func (a *affineParser) sum() *affineExpr {
	for e := a.product(); ; {
		switch {
		case a.take('+'):
			e = affineOp("+", e, a.product())
		case a.take('-'):
			e = affineOp("+", e, negated(a.product()))
		default:
			return e
		}
	}
}

func (a *affineParser) product() *affineExpr {
	for e := a.operand(); ; {
		op, at := a.peekWord(), a.Offset()
		if a.Peek() == '*' {
			op = "*"
		} else if op != "floordiv" && op != "ceildiv" && op != "mod" {
			return e
		}
		a.pos += len(op)
		right := a.operand()
		if right.hasDim && (op != "*" || e.hasDim) {
			a.FailAt(at, "non-affine expression: the right operand of %s has to be either a constant or symbolic", op)
		}
		e = affineOp(op, e, right)
	}
}

func (a *affineParser) operand() *affineExpr {
	a.terms++ // each may deepen the tree
	a.reach(a.terms)
	switch {
	case isDigit(a.Peek()):
		return &affineExpr{value: a.Int()}
	case a.take('-'):
		return negated(a.operand())
	case a.take('('):
		e := a.sum()
		a.need(')', "")
		return e
	}
	at, name := a.Offset(), a.Word()
	if a.variables[name] == nil {
		a.FailAt(at, "use of undeclared identifier")
	}
	return a.variables[name]
}

func isIdentityMap(a ir.Attr) bool {
	text, _ := a.(ir.AffineAttr)
	in, out, isMap := strings.Cut(string(text), " -> ")
	return isMap && in+">" == "affine_map<"+out
}
