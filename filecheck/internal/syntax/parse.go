package syntax

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/filecheck/internal/text"
)

// MaxFileSize bounds a check file, whose offsets are kept in 32 bits.
const MaxFileSize = math.MaxInt32

const implicitPrefix = "IMPLICIT-CHECK"

type parser struct {
	*Program
	src       *Source // the text being read
	line      uint32
	strings   map[string]uint32 // indices into Vars
	numbers   map[string]uint32
	regexes   map[string]uint32
	allStates int

	firstGroups [][2]int // in the present pattern: a piece whose regex has groups, and the number of its first
}

func (p *parser) errorAt(offset int, message string) *Error { return &Error{p.src, offset, message} }

// WithDefaults fills in the prefixes that are not given.
func (o Options) WithDefaults() Options {
	if len(o.Prefixes) == 0 {
		o.Prefixes = []string{"CHECK"}
	}
	if len(o.CommentPrefixes) == 0 {
		o.CommentPrefixes = []string{"COM", "RUN"}
	}
	return o
}

// Validate finds the faults that need no check file to be seen.
func (o Options) Validate() *Error {
	for _, def := range o.Defines {
		switch strings.IndexByte(def, '=') {
		case -1:
			return &Error{Message: "Missing equal sign in command-line definition " + quoted("-D"+def)}
		case 0:
			return &Error{Message: "Missing variable name in command-line definition " + quoted("-D"+def)}
		}
	}
	var seen []string
	if len(o.Prefixes) == 0 {
		seen = append(seen, "CHECK")
	}
	if len(o.CommentPrefixes) == 0 {
		seen = append(seen, "COM", "RUN")
	}
	for i, prefix := range slices.Concat(o.Prefixes, o.CommentPrefixes) {
		must := "error: supplied check prefix must "
		if i >= len(o.Prefixes) {
			must = "error: supplied comment prefix must "
		}
		switch {
		case prefix == "":
			return &Error{Message: must + "not be the empty string"}
		case slices.ContainsFunc([]byte(prefix), func(c byte) bool { return !InPrefix(c) }):
			return &Error{Message: must + "start with a letter and contain only alphanumeric characters, hyphens, and underscores: " + quoted(prefix)}
		case slices.Contains(seen, prefix):
			return &Error{Message: must + "be unique among check and comment prefixes: " + quoted(prefix)}
		}
		seen = append(seen, prefix)
	}
	return nil
}

// Parse reads a check file, whose text is already canonical. It returns a
// program even with an error, for the sake of its Ignored.
func Parse(file Source, opts Options) (*Program, *Error) {
	p := &parser{
		Program: &Program{Options: opts.WithDefaults(), File: file, Initial: map[uint32]Value{}},
		strings: map[string]uint32{}, numbers: map[string]uint32{}, regexes: map[string]uint32{},
	}
	if len(file.Text) > MaxFileSize {
		return p.Program, &Error{Message: "error: " + file.Name + " has " + tooMany("bytes", MaxFileSize)}
	}
	if err := opts.Validate(); err != nil {
		return p.Program, err
	}
	p.numeric("@LINE")
	if err := p.readDefines(); err != nil {
		return p.Program, err
	}
	p.readImplicit()
	used, err := p.readFile()
	if err == nil && (len(opts.Prefixes) > 0 || len(p.Implicit) == 0) {
		err = p.requirePrefixes(used)
	}
	return p.Program, err
}

func (p *parser) readImplicit() {
	const option = "-implicit-check-not='"
	for i, pattern := range p.ImplicitCheckNot {
		p.src = &Source{"command line", option + pattern + "'"}
		p.implicitSources = append(p.implicitSources, p.src)
		d := Directive{Kind: Not, Count: 1, Prefix: uint32(i), Start: uint32(len(option)), End: uint32(len(option) + len(pattern))}
		if err := p.pattern(&d, implicitPrefix); err != nil {
			// What was read before the fault still counts.
			if p.Ignored = append(p.Ignored, err); d.first == d.last {
				p.pieces = append(p.pieces, Piece{Kind: Never, Var: NoVar})
				d.last++
			}
		}
		p.Implicit = append(p.Implicit, d)
	}
}

func (p *parser) readFile() (used []bool, err *Error) {
	p.src, p.line = &p.File, 1
	s := p.File.Text
	// Room that is never touched costs nothing, while growing would copy.
	p.Directives = make([]Directive, 0, min(strings.Count(s, "\n"), len(s)/8)+2)
	p.pieces = slices.Grow(p.pieces, min(strings.Count(s, "[")*5/4+strings.Count(s, "{"), len(s)/4))
	used = make([]bool, len(p.Prefixes))
	hasCR := strings.IndexByte(s, '\r') >= 0
	scanner := NewScanner(s, p.Prefixes, p.CommentPrefixes)
	pos, positive := 0, false
	for {
		h, ok := scanner.Next(pos)
		if !ok {
			break
		}
		p.line += uint32(strings.Count(s[pos:h.Start], "\n"))
		prefix := scanner.prefixes[h.Prefix]
		start := h.End
		if start == len(s) && h.Kind != misspelt { // LLVM then takes the suffix for the pattern
			start = h.Start + len(prefix)
		}
		switch h.Kind {
		case misspelt:
			return nil, p.errorAt(h.Start, "misspelled directive "+quoted(s[h.Start:h.End]))
		case badNot:
			return nil, p.errorAt(start, "unsupported -NOT combo on prefix "+quoted(prefix))
		case badCount:
			return nil, p.errorAt(start, "invalid count in -COUNT specification on prefix "+quoted(prefix))
		}
		for !p.keepsMargins() && start < len(s) && text.IsBlank(s[start]) {
			start++
		}
		if pos = text.LineEnd(s, start); hasCR {
			if k := strings.IndexByte(s[start:pos], '\r'); k >= 0 {
				pos = start + k
			}
		}
		if h.Kind == Comment {
			continue
		}
		used[h.Prefix] = true
		p.LinesLag = p.LinesLag || h.Literal && strings.Contains(s[h.Start:h.End], "\n")
		p.Directives = append(p.Directives, Directive{Start: uint32(start), End: uint32(pos), Line: p.line,
			Count: h.Count, Prefix: uint32(h.Prefix), Kind: h.Kind, Literal: h.Literal})
		d := &p.Directives[len(p.Directives)-1]
		if err := p.pattern(d, prefix); err != nil {
			return nil, err
		}
		switch {
		case d.Kind == Label && slices.ContainsFunc(p.Pieces(d), p.barredFromLabel):
			return nil, p.errorAt(h.Start, "found '"+prefix+"-LABEL:' with variable definition or use")
		case !positive && (d.Kind == Next || d.Kind == Same || d.Kind == Empty):
			return nil, p.errorAt(h.Start, "found '"+prefix+d.Kind.Suffix()+"' without previous '"+prefix+": line")
		}
		positive = positive || d.Kind != Not && d.Kind != DAG
	}
	if n := len(p.Directives); len(p.Implicit) > 0 || n > 0 && (p.Directives[n-1].Kind == Not || p.Directives[n-1].Kind == DAG) {
		p.line += uint32(strings.Count(s[pos:max(pos, scanner.last)], "\n"))
		p.Directives = append(p.Directives, Directive{Kind: EOF, Count: 1, Line: p.line + 1, Start: uint32(pos), End: uint32(pos)})
	}
	return used, nil
}

func (p *parser) keepsMargins() bool { return p.StrictWhitespace && p.MatchFullLines }

// barredFromLabel lets a label define a numeric variable, as LLVM does.
func (p *parser) barredFromLabel(piece Piece) bool {
	return piece.Kind == Use || piece.Kind == Number || piece.Defines() && !p.Vars[piece.Var].Numeric
}

func (p *parser) requirePrefixes(used []bool) *Error {
	var missing []string
	for i, prefix := range p.Prefixes {
		if !used[i] {
			missing = append(missing, prefix)
		}
	}
	if len(missing) == 0 || p.AllowUnusedPrefixes && len(missing) < len(used) {
		return nil
	}
	slices.Sort(missing)
	noun := "prefix"
	if len(missing) > 1 {
		noun = "prefixes"
	}
	return &Error{Message: "error: no check strings found with " + noun + " '" + strings.Join(missing, ":', '") + ":'"}
}

// readDefines reads the -D options, laid out as the text that LLVM's messages point into.
func (p *parser) readDefines() *Error {
	var b strings.Builder
	spans := make([]span, len(p.Defines))
	for i, def := range p.Defines {
		b.WriteString("Global define #" + strconv.Itoa(i+1) + ": ")
		end := "\n"
		if def[0] == '#' {
			b.WriteString(def + " (parsed as: [[")
			def, end = strings.Replace(def, "=", ":", 1), "]])\n"
		}
		spans[i] = span{def, b.Len()}
		b.WriteString(def + end)
	}
	p.src = &Source{"Global defines", b.String()}
	for _, def := range spans {
		define := p.defineString
		if def.eat("#") {
			define = p.defineNumber
		}
		if err := define(def); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) defineString(def span) *Error {
	whole, value, _ := def.cut("=")
	rest := whole
	name, err := p.variableName(&rest)
	if err != nil {
		return err
	}
	if name.s[0] == '@' || rest.s != "" {
		return p.errorAt(whole.at, "invalid name in string variable definition "+quoted(whole.s))
	}
	v, err := p.declareString(name)
	if err == nil && !p.Initial[v].Set {
		p.Initial[v] = Value{Set: true, Text: value.s}
	}
	return err
}

func (p *parser) defineNumber(def span) *Error {
	expr, v, err := p.numericBlock(def, false)
	if err != nil {
		return err
	}
	if expr.root == nil || v == NoVar {
		return p.errorAt(def.at, "missing operand in expression")
	}
	n, faults := expr.value(func(v uint32) Value { return p.Initial[v] })
	if faults != nil {
		return &Error{Message: faults[0].Message}
	}
	p.Initial[v] = Value{Set: true, Number: n}
	return nil
}
