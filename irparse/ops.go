package irparse

import (
	"slices"
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tool"
)

// opKind is what an op's name was found to mean.
type opKind struct {
	def    *ir.OpDef
	format *format
}

// kind looks up a whole name. It returns nil if the name is not declared.
func (p *parser) kind(name string) *opKind {
	k := p.kinds[name]
	if k == nil {
		def := p.Dialects.Lookup(name)
		if def == nil {
			return nil
		}
		k = &opKind{def: def}
		p.kinds[name] = k
	}
	return k
}

func (p *parser) Lookup(name string) *ir.OpDef {
	k := p.kind(name)
	if k == nil {
		p.FailAt(p.pos, "op '%s' is not declared by any known dialect", name)
	}
	return k.def
}

type resultName struct {
	name      string
	at, count int
}

func (p *parser) operation(block *ir.Block) {
	p.growth = 0
	var room [2]resultName
	names, named, start := room[:0], 0, p.Offset()
	for more := p.Peek() == '%'; more; more = p.take(',') {
		if p.Peek() != '%' {
			p.Failf("expected valid ssa identifier")
		}
		r := resultName{at: p.pos, count: 1}
		if r.name = p.sigilName(); p.take(':') {
			if r.count = p.Int(); r.count < 1 || r.count > len(p.text) {
				p.FailAt(r.at, "expected named operation to have at least 1 result, and no more than it defines")
			}
		}
		names, named = append(names, r), named+r.count
	}
	if named > 0 {
		p.need('=', " after SSA name")
	}
	var op *ir.Op
	if p.Peek() == '"' {
		op = p.GenericOp(block)
	} else {
		op = p.customOp(block)
	}
	switch {
	case named == 0:
	case op.NumOut() == 0:
		p.FailAt(start, "cannot name an operation with no results")
	case op.NumOut() != named:
		p.FailAt(start, "operation defines %d results but was provided %d to bind", op.NumOut(), named)
	}
	next := 0
	for _, r := range names {
		p.define(r.name, r.at, op.Out(next), r.count)
		next += r.count
	}
}

// pending is an op being read, with storage that the next one uses again.
type pending struct {
	ir.OpState
	operands   []ir.Operand
	in, out    []*ir.Type
	properties ir.Attr
}

func (p *parser) begin(def *ir.OpDef, at int) *pending {
	if p.open == len(p.pending) {
		p.pending = append(p.pending, &pending{})
	}
	s := p.pending[p.open]
	p.open++
	s.OpState, s.properties = ir.OpState{Def: def, Loc: p.at(at), Operands: s.operands[:0]}, nil
	return s
}

// current returns the innermost op being read.
func (p *parser) current() *pending { return p.pending[p.open-1] }

// finish makes the op that begin started.
func (p *parser) finish(s *pending, block *ir.Block) *ir.Op {
	if n := len(s.OperandTypes); n != 0 && n != len(s.Operands) {
		p.FailAt(s.Loc.Offset, "number of operands and types do not match: got %d operands and %d types", len(s.Operands), n)
	}
	values := p.values[:0]
	for i, o := range s.Operands {
		var t *ir.Type
		if i < len(s.OperandTypes) {
			t = s.OperandTypes[i]
		}
		values = append(values, p.resolve(o, t))
	}
	if given := p.Location(); given != nil {
		s.Loc.Given = given
	}
	p.builder.AtEnd(block).Loc = s.Loc
	op := p.builder.Bare(s.Def, s.Results, values, s.Def.WithDefaults(s.Attrs))
	for _, r := range s.Regions {
		op.AddRegion(r)
	}
	if s.Successors != nil || s.properties != nil {
		op.Rare = &ir.Rare{Successors: s.Successors, Properties: s.properties}
	}
	p.values, s.operands = values, s.Operands
	p.open--
	if slices.Contains(s.Results, nil) {
		p.inferResults(op)
	}
	return op
}

// inferResults fills in the result types that a custom form left nil.
func (p *parser) inferResults(op *ir.Op) {
	types := op.InferTypes()
	for i := range op.NumOut() {
		switch v := op.Out(i); {
		case v.Type != nil:
		case len(types) == op.NumOut() && types[i] != nil:
			v.Type = types[i]
		case op.NumIn() > 0:
			v.Type = op.In(0).Type
		default:
			p.FailAt(op.Loc.Offset, "'%s' op failed to infer returned types", op.Name())
		}
	}
}

func (p *parser) GenericOp(block *ir.Block) *ir.Op {
	at, name := p.Offset(), p.Quoted()
	k := p.kind(name)
	if k == nil {
		k = &opKind{def: p.undeclared(name, at)}
		p.kinds[name] = k
	}
	s := p.begin(k.def, at)
	p.Generic(&s.OpState)
	return p.finish(s, block)
}

func (p *parser) undeclared(name string, at int) *ir.OpDef {
	switch d := p.Dialects.Of(name); {
	case name == "":
		p.FailAt(at, "empty operation name is invalid")
	case d == nil && !p.AllowUnregistered:
		p.FailAt(at, "operation being parsed with an unregistered dialect. If this is intended, please use -allow-unregistered-dialect with the MLIR tool used")
	case d != nil && !d.Open:
		p.FailAt(at, "unregistered operation '%s' found in dialect ('%s') that does not allow unknown operations%s", name, d.Name, p.suggest(name))
	}
	return ir.UndeclaredOp(name)
}

func (p *parser) suggest(name string) string {
	var names []string
	if d := p.Dialects.Of(name); d != nil {
		for _, def := range slices.Concat(d.Ops...) {
			names = append(names, def.Name)
		}
	}
	if near := tool.Nearest(name, names); near != "" && tool.EditDistance(name, near) <= 2 {
		return "; did you mean '" + near + "'?"
	}
	return ""
}

func (p *parser) Generic(state *ir.OpState) {
	s := p.current()
	p.need('(', " to start operand list")
	state.Operands = p.appendOperands(state.Operands)
	p.need(')', " to end operand list")
	if p.Peek() == '[' {
		p.List("[", "]", func() { state.Successors = append(state.Successors, p.Successor()) })
	}
	if p.take('<') {
		if state.Def.Traits&ir.Undeclared != 0 {
			s.properties = p.Attr()
		} else {
			p.Attrs(state)
		}
		p.need('>', " to close properties")
	}
	if p.Peek() == '(' {
		p.List("(", ")", func() { state.Regions = append(state.Regions, p.Region()) })
	}
	p.Attrs(state)
	p.need(':', " followed by operation type")
	at := p.Offset()
	s.in, s.out = p.signature(s.in[:0], s.out[:0])
	if n := len(state.Operands); n != len(s.in) {
		plural := "s"
		if n == 1 {
			plural = ""
		}
		p.FailAt(at, "expected %d operand type%s but had %d", n, plural, len(s.in))
	}
	state.OperandTypes, state.Results = s.in, s.out
}

func (p *parser) customOp(block *ir.Block) *ir.Op {
	word, at := p.peekWord(), p.Offset()
	if word == "" {
		p.Failf("expected operation name in quotes")
	}
	p.pos += len(word)
	var k *opKind
	if strings.Contains(word, ".") {
		k = p.kind(word)
	} else if k = p.kinds[p.defaultDialect+"."+word]; k == nil {
		k = p.kind(p.defaultDialect + "." + word)
	}
	if k == nil || !hasCustomForm(k.def) {
		hint := "; have the compiler print it with -mlir-print-op-generic"
		if k != nil && k.def.Traits&ir.Undeclared == 0 {
			p.FailAt(at, "custom op '%s' has no custom assembly form%s", word, hint)
		}
		p.FailAt(at, "custom op '%s' is unknown%s%s", word, hint, p.suggest(word))
	}
	s := p.begin(k.def, at)
	if syntax := k.def.Syntax; syntax.Parse != nil {
		syntax.Parse(p, &s.OpState)
	} else {
		if k.format == nil {
			k.format = formatOf(k.def)
		}
		k.format.parse(p, s)
	}
	return p.finish(s, block)
}

func hasCustomForm(def *ir.OpDef) bool {
	return def.Syntax != nil && (def.Syntax.Parse != nil || def.Syntax.Format != "")
}

func defaultDialect(def *ir.OpDef) string {
	if def.Syntax == nil {
		return ""
	}
	return def.Syntax.DefaultDialect
}

func (p *parser) Argument() ir.Argument {
	a := ir.Argument{Operand: p.Operand()}
	p.need(':', "")
	if a.Type = p.Type(); p.Peek() == '{' {
		a.Attrs = p.dict()
	}
	a.Given = p.Location()
	return a
}

func (p *parser) Region(args ...ir.Argument) *ir.Region {
	p.need('{', " to begin a region")
	p.enter()
	def := p.current().Def
	outerBlocks, outerDialect, outerNames := p.blocks, p.defaultDialect, len(p.names.stack)
	if p.blocks = nil; defaultDialect(def) != "" {
		p.defaultDialect = defaultDialect(def)
	}
	if def.Traits&ir.Isolated != 0 {
		p.isolate()
	}
	r := &ir.Region{}
	if c := p.Peek(); len(args) > 0 || c != '^' && c != '}' {
		if c == '^' {
			p.FailAt(p.pos, "invalid block name in region with named arguments")
		}
		entry := r.NewBlock()
		for _, a := range args {
			p.addArgument(entry, a)
		}
		p.blockBody(entry)
	}
	for !p.take('}') {
		p.blockBody(p.blockHeader(r))
	}
	if p.checkBlocksDefined(); def.Traits&ir.Isolated != 0 {
		p.rejoin()
	} else {
		p.names.forget(outerNames)
	}
	p.blocks, p.defaultDialect = outerBlocks, outerDialect
	p.leave()
	return r
}

func (p *parser) addArgument(b *ir.Block, a ir.Argument) {
	p.define(a.Name, a.Offset, b.AddArg(a.Type, ir.Loc{Source: p.source, Offset: a.Offset, Given: a.Given}), 1)
}

func (p *parser) blockHeader(r *ir.Region) *ir.Block {
	at, b := p.Offset(), p.Successor()
	if b.Region() != nil {
		p.FailAt(at, "redefinition of block '%s'", p.text[at:p.pos])
	}
	if r.Append(b); p.Peek() == '(' {
		p.List("(", ")", func() { p.addArgument(b, p.Argument()) })
	}
	p.need(':', " after block name")
	return b
}

func (p *parser) blockBody(b *ir.Block) {
	for c := p.Peek(); c != '^' && c != '}'; c = p.Peek() {
		p.operation(b)
	}
}
