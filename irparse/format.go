package irparse

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay/ir"
)

// format is an [ir.Syntax] Format, with its names resolved for one kind of op.
type format struct {
	elements []element
	shown    []string // the attributes that ATTRS leaves out
}

type elementKind uint8

const (
	literalElement elementKind = iota
	operandsElement
	commaOperandsElement
	attrElement
	dictElement
	typesElement
	functionTypeElement
	sameTypeElement
	regionsElement
	successorElement
	partElement
	groupElement
	glueElement
	spaceElement
)

type element struct {
	kind     elementKind
	text     string // a literal, or an attribute's name
	ports    [2]ports
	attr     *ir.AttrDef
	part     *ir.Part
	args     []string
	then, or []element
	anchor   *element
}

// ports is one of an op's ports, or all on one side.
type ports struct {
	results bool
	index   int // -1 for all
}

var (
	allOperands = ports{false, -1}
	allResults  = ports{true, -1}
)

func (s ports) declared(def *ir.OpDef) []ir.Port {
	if s.results {
		return def.Out
	}
	return def.In
}

// single reports whether the ports take exactly one value.
func (s ports) single(def *ir.OpDef) bool {
	return s.index >= 0 && s.declared(def)[s.index].Arity == ir.One
}

var formats sync.Map // by *ir.OpDef

func formatOf(def *ir.OpDef) *format {
	f, ok := formats.Load(def)
	if !ok {
		c := formatCompiler{def: def, rest: def.Syntax.Format}
		c.shown = []string{"operandSegmentSizes"}
		c.elements, _ = c.sequence()
		if c.rest != "" {
			c.fail("a stray )")
		}
		f, _ = formats.LoadOrStore(def, &c.format)
	}
	return f.(*format)
}

type formatCompiler struct {
	format
	def  *ir.OpDef
	rest string
}

// fail panics: a wrong Format is a mistake in a program, not in its input.
func (c *formatCompiler) fail(what string) {
	panic(fmt.Sprintf("irparse: the Format of %s has %s: %s", c.def.Name, what, c.def.Syntax.Format))
}

func (c *formatCompiler) accept(prefix string) (found bool) {
	c.rest, found = strings.CutPrefix(c.rest, prefix)
	return found
}

func (c *formatCompiler) sequence() (elements []element, anchor *element) {
	for {
		if c.rest = strings.TrimSpace(c.rest); c.rest == "" || c.rest[0] == ')' {
			return elements, anchor
		}
		e := c.element()
		if elements = append(elements, e); c.accept("!") {
			anchor = &e
		}
	}
}

func (c *formatCompiler) element() (e element) {
	switch {
	case c.accept("'"):
		e.text, c.rest, _ = strings.Cut(c.rest, "'")
		return e
	case c.accept("~"):
		return element{kind: glueElement}
	case c.accept("("):
		e.kind = groupElement
		if e.then, e.anchor = c.sequence(); c.accept("):(") {
			e.or, _ = c.sequence()
		}
		if !c.accept(")?") || e.anchor == nil {
			c.fail("a group without its ! or its )?")
		}
		return e
	case c.accept("@"):
		return c.part(c.call())
	}
	switch name, args := c.call(); name {
	case "_":
		return element{kind: spaceElement}
	case "ATTRS":
		return element{kind: dictElement}
	case "REGIONS":
		return element{kind: regionsElement}
	case "SUCCESSOR":
		return element{kind: successorElement}
	case "TYPE":
		return element{kind: typesElement, ports: [2]ports{c.ports(strings.Join(args, ","))}}
	case "FUNCTYPE":
		if e = (element{kind: functionTypeElement, ports: [2]ports{allOperands, allResults}}); len(args) == 2 {
			e.ports = [2]ports{c.ports(args[0]), c.ports(args[1])}
		}
		return e
	default:
		if e.attr = c.def.AttrDef(name); e.attr == nil {
			return element{kind: operandsElement, ports: [2]ports{c.ports(name)}}
		}
		e.kind, e.text, c.shown = attrElement, name, append(c.shown, name)
		return e
	}
}

// call reads a name, and the arguments in the parentheses that touch it.
func (c *formatCompiler) call() (name string, args []string) {
	n := 0
	for n < len(c.rest) && isWordByte(c.rest[n]) {
		n++
	}
	if name, c.rest = c.rest[:n], c.rest[n:]; !strings.HasPrefix(c.rest, "(") {
		return name, nil
	}
	depth := 0
	for i, r := range c.rest {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			args, c.rest = strings.Fields(strings.ReplaceAll(c.rest[1:i], ",", " ")), c.rest[i+1:]
			break
		}
	}
	return name, args
}

func (c *formatCompiler) ports(name string) ports {
	named := func(p ir.Port) bool { return p.Name == name }
	if i := slices.IndexFunc(c.def.In, named); i >= 0 || name == "OPERANDS" {
		return ports{false, i}
	}
	i := slices.IndexFunc(c.def.Out, named)
	if i < 0 && name != "RESULTS" {
		c.fail("the unknown name " + name)
	}
	return ports{true, i}
}

func (c *formatCompiler) part(name string, args []string) element {
	for i := range c.def.Syntax.Parts {
		if part := &c.def.Syntax.Parts[i]; part.Name == name {
			c.shown = append(c.shown, args...)
			e := element{kind: partElement, part: part, args: args}
			if len(args) > 0 {
				e.attr = c.def.AttrDef(args[0])
			}
			return e
		}
	}
	switch name {
	case "same_operands_and_result_type", "variadic_same_operands_and_result_type":
		return element{kind: sameTypeElement}
	case "variadic_operand_with_attribute":
		return element{kind: commaOperandsElement, ports: [2]ports{c.ports(strings.Join(args, ","))}}
	}
	c.fail("the unknown part @" + name)
	return element{}
}
