package script

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// MaxNesting is the deepest that parentheses, negations and %if may nest.
const MaxNesting = 1000

// Evaluate returns the value of an expression of features, !, &&, || and
// parentheses. Part of a feature's name may be a {{regular expression}}.
func Evaluate(expression string, features []string) (bool, error) {
	p := conditionParser{rest: expression, features: features}
	return p.parse()
}

// Features returns the names that an expression mentions.
func Features(expression string) []string {
	p := conditionParser{rest: expression}
	_, _ = p.parse() // the names before a fault still count
	return p.names
}

// First returns the first of a script's conditions that has the wanted value, or nil.
func First(conditions []Condition, features []string, want bool) *Condition {
	for i, c := range conditions {
		if value, _ := Evaluate(c.Text, features); (value || c.Text == "*") == want { // Parse checked the syntax
			return &conditions[i]
		}
	}
	return nil
}

type conditionParser struct {
	rest     string
	features []string
	names    []string
	depth    int
	err      error
}

func (p *conditionParser) parse() (bool, error) {
	whole := p.rest
	value := p.or()
	if strings.TrimSpace(p.rest) != "" {
		p.fail("expected && or ||")
	}
	if p.err != nil {
		return false, fmt.Errorf("in the condition %.200q: %w", whole, p.err)
	}
	return value, nil
}

func (p *conditionParser) fail(message string) {
	if p.err == nil && p.rest == "" {
		p.err = fmt.Errorf("%s at its end", message)
	} else if p.err == nil {
		p.err = fmt.Errorf("%s at %.20q", message, p.rest)
	}
	p.rest = ""
}

func (p *conditionParser) accept(token string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimSpace(p.rest), token)
	return found
}

func (p *conditionParser) or() bool {
	value := p.and()
	for p.accept("||") {
		value = p.and() || value
	}
	return value
}

func (p *conditionParser) and() bool {
	value := p.unary()
	for p.accept("&&") {
		value = p.unary() && value
	}
	return value
}

func (p *conditionParser) unary() bool {
	if p.depth++; p.depth > MaxNesting {
		p.fail(fmt.Sprintf("nested more than %d deep", MaxNesting))
	}
	defer func() { p.depth-- }()
	switch {
	case p.accept("!"):
		return !p.unary()
	case p.accept("("):
		value := p.or()
		if !p.accept(")") {
			p.fail("expected )")
		}
		return value
	}
	return p.feature()
}

func (p *conditionParser) feature() bool {
	var pattern strings.Builder
	n := 0
	for n < len(p.rest) {
		if c := p.rest[n]; isAlphanumeric(c) || strings.IndexByte("-+=._", c) >= 0 {
			pattern.WriteString(regexp.QuoteMeta(p.rest[n : n+1]))
			n++
			continue
		}
		inside, opened := strings.CutPrefix(p.rest[n:], "{{")
		if !opened {
			break
		}
		inside, _, closed := strings.Cut(inside, "}}")
		if !closed || inside == "" {
			break
		}
		pattern.WriteString("(?:" + inside + ")")
		n += len(inside) + len("{{}}")
	}
	name := p.rest[:n]
	if name == "" {
		p.fail("expected a feature")
		return false
	}
	p.rest = p.rest[n:]
	if !strings.Contains(name, "{{") {
		if name != "true" {
			p.names = append(p.names, name)
		}
		return name == "true" || slices.Contains(p.features, name)
	}
	re, err := regexp.Compile("^" + pattern.String() + "$")
	if err != nil {
		p.fail(err.Error())
		return false
	}
	return slices.ContainsFunc(p.features, re.MatchString)
}
