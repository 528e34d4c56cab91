package irparse

import (
	"strings"

	"github.com/assay/assay/ir"
)

// This file reads what begins with # or !: aliases, and the attributes and types of dialects.

// alias is what #name or !name stands for.
type alias struct {
	value       ir.Attr // a TypeAttr, for a type
	size, depth int     // when spelt out
}

func (p *parser) defineAlias() {
	at, name, what := p.Offset(), p.sigilName(), "attribute"
	if name[0] == '!' {
		what = "type"
	}
	if _, taken := p.aliases[name]; taken {
		p.FailAt(at, "redefinition of %s alias id '%s'", what, name[1:])
	}
	if strings.Contains(name, ".") {
		p.FailAt(at, "%s names with a '.' are reserved for dialect-defined names", what)
	}
	p.need('=', " in "+what+" alias definition")
	p.growth, p.deepest = 0, 0
	var a alias
	if name[0] == '!' {
		a.value = ir.TypeAttr{Type: p.Type()}
	} else {
		a.value = p.Attr()
	}
	a.size, a.depth = p.pos-at+p.growth, p.deepest
	if p.aliases == nil {
		p.aliases = map[string]alias{}
	}
	p.aliases[name] = a
	if l, awaited := p.awaited[name]; awaited {
		*l.location = *p.asLocation(a.value, l.at)
		delete(p.awaited, name)
	}
}

func (p *parser) aliased(name string, at int) ir.Attr {
	a, ok := p.aliases[name]
	if !ok {
		p.FailAt(at, "undefined symbol alias id '%s'", name[1:])
	}
	p.reach(p.depth + a.depth)
	if p.growth += a.size; p.growth > len(p.text)+MaxAliasGrowth {
		p.FailAt(at, "the aliases here stand for over %d bytes more than the whole input", MaxAliasGrowth)
	}
	return a.value
}

func (p *parser) dialectType() *ir.Type {
	at, name := p.Offset(), p.sigilName()
	if p.isAlias(name) {
		return p.aliased(name, at).(ir.TypeAttr).Type
	}
	var t *ir.Type
	text := p.dialectSymbol(name, func(d *ir.Dialect, word string) bool {
		if d.ParseType != nil {
			t = d.ParseType(p, word)
		}
		return t != nil
	})
	if t != nil {
		return t
	}
	text = strings.Clone(text) // types outlive the source
	typeName, _, _ := strings.Cut(text[1:], "<")
	return ir.Spelt(text, ir.Type{Kind: ir.KindDialect, Name: typeName})
}

func (p *parser) dialectAttr() ir.Attr {
	at, name := p.Offset(), p.sigilName()
	if p.isAlias(name) {
		return p.aliased(name, at)
	}
	var a ir.Attr
	text := p.dialectSymbol(name, func(d *ir.Dialect, word string) bool {
		if d.ParseAttr != nil {
			a = d.ParseAttr(p, word)
		}
		if a == nil && name[1:] == d.Name && p.peekWord() != "" {
			if value := p.Word(); p.Peek() == '>' {
				a = ir.EnumAttr{Dialect: d.Name, Name: word, Value: value}
			}
		}
		return a != nil
	})
	if typed, ok := a.(ir.TypedAttr); ok && p.take(':') {
		return typed.WithType(p.Type())
	}
	if a != nil {
		return a
	}
	if p.take(':') {
		if t := p.Type(); t != ir.None {
			text += " : " + t.String()
		}
	}
	return ir.OpaqueAttr(text)
}

func (p *parser) isAlias(name string) bool {
	return p.byteAt(p.pos) != '<' && !strings.Contains(name, ".")
}

// dialectSymbol reads what follows name, such as "#tfl" or "!quant.uniform". It
// offers that to the dialect, and returns the whole text if the dialect declines.
func (p *parser) dialectSymbol(name string, offer func(d *ir.Dialect, word string) bool) string {
	prefix, word, pretty := strings.Cut(name, ".")
	after := p.pos
	if len(prefix) == 1 || isDigit(prefix[1]) || prefix[1] == '$' || strings.Contains(prefix, "-") {
		p.FailAt(after-len(name), "invalid dialect namespace '%s'", prefix[1:])
	}
	if d := p.Dialects.Of(prefix[1:]); d != nil {
		if !pretty {
			p.pos++
			word = p.peekWord()
			p.pos += len(word)
		}
		p.enter()
		taken := offer(d, word)
		if p.leave(); taken {
			if !pretty {
				p.need('>', "")
			}
			return ""
		}
	}
	if p.pos = after; p.byteAt(after) == '<' {
		p.skipBracketed()
	}
	if !pretty {
		if body := p.text[after+1 : p.pos-1]; isPretty(body) {
			return prefix + "." + body
		}
	}
	return p.text[after-len(name) : p.pos]
}

// isPretty reports whether body may follow a dot: a name, and perhaps <...>.
func isPretty(body string) bool {
	if body == "" || !isLetter(body[0]) {
		return false
	}
	for i := range len(body) {
		if !isWordByte(body[i]) || body[i] == '$' {
			return body[i] == '<' && body[len(body)-1] == '>'
		}
	}
	return true
}
