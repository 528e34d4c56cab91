// Package irparse reads MLIR's text into [ir] and prints it back as MLIR does.
//
// It knows the generic form and the builtin types and attributes. Dialects
// supply their custom forms through [ir.Syntax].
package irparse

import (
	"strings"
	"unsafe"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/tensor"
)

const (
	// MaxDepth is how deeply regions, types, attributes and locations may nest, through aliases too.
	MaxDepth = 1000
	// MaxAliasGrowth is how many bytes longer than the whole input one op or alias may become when its aliases are spelt out.
	MaxAliasGrowth = 16 << 20
	// MaxIntWidth is the widest integer type that may have values.
	MaxIntWidth = 4096
)

// Options says what may be read.
type Options struct {
	// Dialects are those known. The builtin one, which has the module, must be among them.
	Dialects ir.Dialects
	// AllowUnregistered accepts ops of other dialects, in the generic form.
	AllowUnregistered bool
}

// Parse reads a module. Ops that are not within one are put in one. The result
// is not yet verified, and shares memory with the source, which must not change.
// An error is an [ir.Diagnostic].
func Parse(source *ir.Source, options Options) (*ir.Op, error) {
	return ParseRange(source, 0, len(source.Text), options)
}

// ParseRange is [Parse] for the part of a source between two offsets.
func ParseRange(source *ir.Source, start, end int, options Options) (module *ir.Op, err error) {
	p := newParser(source, start, end, options)
	err = p.try(func() { module = p.file() })
	return module, err
}

// ParseType reads a type that is the whole of text.
func ParseType(text string, dialects ir.Dialects) (*ir.Type, error) {
	return parseWhole(text, dialects, (*parser).Type)
}

// ParseAttr reads an attribute that is the whole of text.
func ParseAttr(text string, dialects ir.Dialects) (ir.Attr, error) {
	return parseWhole(text, dialects, (*parser).Attr)
}

func parseWhole[T any](text string, dialects ir.Dialects, read func(*parser) T) (result T, err error) {
	p := newParser(&ir.Source{Name: "<text>", Text: []byte(text)}, 0, len(text), Options{Dialects: dialects})
	err = p.try(func() {
		whole := read(p)
		if !p.atEnd() {
			p.Failf("found trailing characters")
		}
		result = whole
	})
	return result, err
}

// parser implements [ir.Parser]. It has no tokens: each method reads straight from the text.
type parser struct {
	Options
	source *ir.Source
	text   string // the source, up to the end of the range
	pos    int

	depth, deepest int
	growth         int // the bytes that aliases have stood for, in this op

	builder        ir.Builder
	names          *valueNames
	spareNames     []*valueNames
	blocks         blockNames
	defaultDialect string
	pending        []*pending // the first few, as many as open, are being read
	open           int
	spareBytes     []byte
	values         []*ir.Value // scratch
	entries        ir.Dict     // a stack of the dictionaries being read
	elements       []ir.Attr   // and of the arrays

	// What a piece of text was found to mean. Programs repeat themselves.
	kinds map[string]*opKind
	types map[string]*ir.Type
	dicts map[string]ir.Dict

	aliases   map[string]alias
	awaited   map[string]awaitedLocation
	resources map[string]*ir.Resource
	sawDense  bool
}

func newParser(source *ir.Source, start, end int, options Options) *parser {
	p := &parser{
		Options: options, source: source, pos: start,
		text:  unsafe.String(unsafe.SliceData(source.Text), end),
		kinds: map[string]*opKind{}, types: map[string]*ir.Type{}, dicts: map[string]ir.Dict{},
	}
	if strings.HasPrefix(p.text[start:], "\uFEFF") {
		p.pos += len("\uFEFF")
	}
	return p
}

// try runs a parse. What a dialect's hook fails with gets the current place.
func (p *parser) try(parse func()) error {
	err := tensor.Try(parse)
	if _, located := err.(*ir.Diagnostic); err != nil && !located {
		return p.at(min(p.pos, len(p.text))).Errorf("%v", err)
	}
	return err
}

func (p *parser) file() *ir.Op {
	p.refuseOtherFormats()
	p.defaultDialect = "builtin"
	module := p.builder.Bare(p.Lookup("builtin.module"), nil, nil, nil)
	body := module.AddRegion(nil).NewBlock()
	module.Loc.Given = &ir.Location{Kind: ir.FileLocation, Name: p.source.Name}
	p.isolate()
	for !p.atEnd() {
		switch c := p.Peek(); {
		case c == '#' || c == '!':
			p.defineAlias()
		case p.Accept("{-#"):
			p.metadata()
		default:
			p.operation(body)
		}
	}
	p.checkLocationsDefined()
	p.checkBlocksDefined()
	p.checkValuesDefined()
	if only := body.First(); only != nil && only == body.Last() && only.Def == module.Def {
		only.Detach()
		return only
	}
	return module
}

func (p *parser) refuseOtherFormats() {
	switch text := p.text[p.pos:]; {
	case strings.HasPrefix(text, "ML\xEFR"):
		p.FailAt(p.pos, "this is MLIR bytecode; only text can be read")
	case strings.HasPrefix(text, "\xFF\xFE"), strings.HasPrefix(text, "\xFE\xFF"):
		p.FailAt(p.pos, "the file is in UTF-16; save it as UTF-8")
	case len(text) >= 8 && text[3:8] == "\x00TFL3":
		p.FailAt(p.pos, "this is a TFLite model; \"assay translate\" turns it into MLIR")
	}
}

// enter counts one level of nesting, which leave ends.
func (p *parser) enter() {
	if p.depth++; p.depth > p.deepest {
		p.reach(p.depth)
	}
}

func (p *parser) reach(depth int) {
	if p.deepest = max(p.deepest, depth); depth > MaxDepth {
		p.FailAt(p.pos, "nesting is deeper than the limit of %d", MaxDepth)
	}
}

func (p *parser) leave() { p.depth-- }
