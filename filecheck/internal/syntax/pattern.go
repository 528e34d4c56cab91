package syntax

import (
	"strconv"
	"strings"

	"github.com/assay/assay/filecheck/internal/regex"
	"github.com/assay/assay/filecheck/internal/text"
)

// Counted repeats make a short regex large, so the sums of their sizes have limits too.
const (
	maxPatternStates = 1 << 20
	maxFileStates    = 1 << 24
)

// span is a part of the source, with its offset.
type span struct {
	s  string
	at int
}

func (s span) from(i int) span { return span{s.s[i:], s.at + i} }
func (s span) upTo(i int) span { return span{s.s[:i], s.at} }

func (s span) sees(prefix string) bool { return strings.HasPrefix(s.s, prefix) }

func (s span) cut(sep string) (before, after span, ok bool) {
	if i := strings.Index(s.s, sep); i >= 0 {
		return s.upTo(i), s.from(i + len(sep)), true
	}
	return s, s.from(len(s.s)), false
}

func (s *span) eat(prefix string) bool {
	ok := s.sees(prefix)
	if ok {
		*s = s.from(len(prefix))
	}
	return ok
}

func (s *span) skipBlanks() {
	for s.s != "" && text.IsBlank(s.s[0]) {
		*s = s.from(1)
	}
}

func (s *span) trimBlanks() {
	for s.s != "" && text.IsBlank(s.s[len(s.s)-1]) {
		s.s = s.s[:len(s.s)-1]
	}
}

// Refusal is the message of the one fault for which LLVM exits with 1, not 2.
const Refusal = `missing closing "]" for regex variable`

// pattern reads the text between d.Start and d.End into pieces.
func (p *parser) pattern(d *Directive, prefix string) *Error {
	s := span{p.src.Text[d.Start:d.End], int(d.Start)}
	if !p.keepsMargins() {
		s.trimBlanks()
		d.End = uint32(s.at + len(s.s))
	}
	d.first, d.last = uint32(len(p.pieces)), uint32(len(p.pieces))
	switch {
	case d.Kind == Empty && s.s != "":
		return p.errorAt(s.at, "found non-empty check string for empty check with prefix '"+prefix+":'")
	case d.Kind != Empty && s.s == "":
		return p.errorAt(s.at, "found empty check string with prefix '"+prefix+":'")
	case d.Kind == Empty || d.Literal:
		return nil
	}
	d.FullLine = p.MatchFullLines && d.Kind != Not
	r := patternReader{parser: p, d: d, group: 1, lastBar: -2}
	regexAt, blockAt := nextOf(s, "{{"), nextOf(s, "[[")
	if !d.FullLine && min(regexAt, blockAt) == int(d.End) {
		return nil
	}
	var err *Error
	p.firstGroups = p.firstGroups[:0]
	for s.s != "" && err == nil {
		switch {
		case s.sees("{{"):
			s, err = r.regexBlock(s)
		case s.sees("[[") && !s.sees("[[["):
			s, err = r.substitutionBlock(s)
		default:
			if regexAt <= s.at {
				regexAt = nextOf(s.from(1), "{{")
			}
			if blockAt <= s.at {
				blockAt = nextOf(s.from(1), "[[")
			}
			n := min(regexAt, blockAt) - s.at
			p.pieces = append(p.pieces, Piece{Kind: Text, Pos: uint32(s.at), Ref: uint32(n), Var: NoVar})
			s = s.from(n)
		}
	}
	d.last = uint32(len(p.pieces))
	if r.innerBackref {
		r.numberGroups()
	}
	return err
}

// nextOf returns the offset in the source of the next sub, or else of the end of s.
func nextOf(s span, sub string) int {
	if i := text.Index(s.s, sub); i >= 0 {
		return s.at + i
	}
	return s.at + len(s.s)
}

// patternReader counts groups as LLVM would in the one regex that it makes of
// a pattern, since back-references name them by number.
type patternReader struct {
	*parser
	d            *Directive
	group        int // the number of the next
	lastBar      int // offset of the pattern's last "|"; -2 until sought
	innerBackref bool
	states       int
}

func (r *patternReader) regexBlock(s span) (span, *Error) {
	body, rest, ok := s.from(2).cut("}}")
	if !ok {
		return s, r.errorAt(s.at, "found start of regex string with no end '}}'")
	}
	if r.lastBar == -2 {
		r.lastBar = s.at + text.LastIndex(s.s, "|")
	}
	grouped := r.lastBar >= s.at
	return rest, r.addRegex(Piece{Pos: uint32(s.at), Var: NoVar}, body, grouped)
}

func (r *patternReader) open(piece *Piece) {
	if r.group <= regex.MaxBackref {
		piece.Group = uint8(r.group)
	}
	piece.Grouped = true
	r.group++
}

func (r *patternReader) addRegex(piece Piece, body span, grouped bool) *Error {
	if grouped {
		r.open(&piece)
	}
	ref, known := r.regexes[body.s]
	if !known || body.s == "" {
		re, err := new(regex.Regex), error(nil)
		if body.s != "" || piece.Var == NoVar {
			re, err = regex.Parse(body.s, r.IgnoreCase, 0)
		}
		if err != nil {
			if grouped {
				r.pieces = append(r.pieces, Piece{Kind: Never, Var: NoVar})
			}
			return r.errorAt(body.at, "invalid regex: "+err.Error())
		}
		ref = uint32(len(r.Regexes))
		r.Regexes, r.regexes[body.s] = append(r.Regexes, re), ref
	}
	re := r.Regexes[ref]
	if r.states += re.Size; !known || re.HasBackref() {
		r.allStates += re.Size
	}
	if r.states > maxPatternStates || r.allStates > maxFileStates {
		r.pieces = append(r.pieces, Piece{Kind: Never, Var: NoVar})
		return r.errorAt(body.at, "the regexes have "+tooMany("states in one pattern, or ", maxPatternStates)+strconv.Itoa(maxFileStates)+" in one file")
	}
	if re.Groups > 0 {
		r.firstGroups = append(r.firstGroups, [2]int{len(r.pieces), r.group})
		r.group += re.Groups
		r.innerBackref = r.innerBackref || re.HasBackref()
	}
	piece.Kind, piece.Ref = Regex, ref
	r.pieces = append(r.pieces, piece)
	return nil
}

// numberGroups makes every group record its text, for a regex that has \1.
func (r *patternReader) numberGroups() {
	r.d.HasBackref = true
	for _, g := range r.firstGroups {
		piece := &r.pieces[g[0]]
		if re, err := regex.Parse(r.Regexes[piece.Ref].Source, r.IgnoreCase, g[1]); err == nil {
			piece.Ref = uint32(len(r.Regexes))
			r.Regexes = append(r.Regexes, re)
		}
	}
}

func (r *patternReader) substitutionBlock(s span) (span, *Error) {
	body, piece := s.from(2), Piece{Pos: uint32(s.at)}
	for i, depth := 0, 0; i < len(body.s); i++ {
		switch body.s[i] {
		case '\\':
			i++
		case '[':
			depth++
		case ']':
			if depth--; depth >= 0 {
				continue
			}
			if !body.from(i).sees("]]") {
				return s, r.errorAt(body.at+i, Refusal)
			}
			rest := body.from(i + 2)
			if body = body.upTo(i); body.eat("#") {
				return rest, r.addNumber(piece, body, false)
			}
			return rest, r.addString(piece, body)
		}
	}
	return s, r.errorAt(s.at, "Invalid substitution block, no ]] found")
}

func (r *patternReader) addString(piece Piece, body span) (err *Error) {
	isDefinition := false
	for i := 0; i < len(body.s) && !isDefinition; i++ {
		if isDefinition = body.s[i] == ':'; text.IsBlank(body.s[i]) {
			return r.errorAt(body.at+i, "unexpected whitespace")
		}
	}
	rest := body
	name, err := r.variableName(&rest)
	switch {
	case err != nil:
		return err
	case isDefinition && (name.s[0] == '@' || !rest.eat(":")):
		return r.errorAt(name.at, "invalid name in string variable definition")
	case isDefinition:
		if piece.Var, err = r.declareString(name); err != nil {
			return err
		}
		r.Vars[piece.Var].afterDefinition = uint32(len(r.pieces)) + 1
		return r.addRegex(piece, rest, true)
	case name.s[0] == '@':
		return r.addNumber(piece, body, true)
	case rest.s != "":
		return r.errorAt(name.at, "invalid name in string variable use")
	}
	piece.Kind, piece.Var = Use, r.stringVar(name.s)
	if after := r.Vars[piece.Var].afterDefinition; after > r.d.first {
		if piece.Group = r.pieces[after-1].Group; piece.Group == 0 {
			return r.errorAt(name.at, "Can't back-reference more than 9 variables")
		}
		piece.Kind, r.d.HasBackref = Backref, true
	}
	r.pieces = append(r.pieces, piece)
	return nil
}

func (r *patternReader) addNumber(piece Piece, body span, legacyLine bool) *Error {
	expr, v, err := r.numericBlock(body, legacyLine)
	if err != nil {
		return err
	}
	if piece.Var = v; expr.root == nil {
		return r.addRegex(piece, span{expr.Format.wildcard(), body.at}, v != NoVar)
	}
	if v != NoVar {
		r.open(&piece)
	}
	piece.Kind, piece.Ref = Number, uint32(len(r.Exprs))
	r.Exprs, r.pieces = append(r.Exprs, expr), append(r.pieces, piece)
	return nil
}

// variableName takes a name from the start of s.
func (p *parser) variableName(s *span) (span, *Error) {
	n := 0
	if s.sees("$") || s.sees("@") {
		n++
	}
	switch {
	case s.s == "":
		return *s, p.errorAt(s.at, "empty variable name")
	case s.s == "$":
		return *s, p.errorAt(s.at+1, "empty global variable name")
	case s.s == "@":
		return *s, p.errorAt(s.at+1, "empty pseudo variable name")
	case !text.IsWord(s.s[n]) || text.IsDigit(s.s[n]):
		return *s, p.errorAt(s.at, "invalid variable name")
	}
	for n < len(s.s) && text.IsWord(s.s[n]) {
		n++
	}
	name := s.upTo(n)
	*s = s.from(n)
	return name, nil
}

func (p *parser) stringVar(name string) uint32 {
	v, ok := p.strings[name]
	if !ok {
		v = uint32(len(p.Vars))
		p.Vars, p.strings[name] = append(p.Vars, Variable{Name: name}), v
	}
	return v
}

func (p *parser) declareString(name span) (uint32, *Error) {
	if len(p.numbers) > 1 { // more than @LINE
		if _, clash := p.numbers[name.s]; clash {
			return 0, p.errorAt(name.at, "numeric variable with name "+quoted(name.s)+" already exists")
		}
	}
	v := p.stringVar(name.s)
	p.Vars[v].defined = true
	return v, nil
}
