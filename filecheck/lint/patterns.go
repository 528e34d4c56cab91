package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
)

// place is a line and an offset in it as written, both from 0.
type place struct{ line, offset int }

// maxPieces bounds the patterns whose definitions are looked at, each of which takes a pass over its line.
const maxPieces = 2000

// reader looks at the file as one call of FileCheck sees it.
type reader struct {
	*linter
	*syntax.Program
	names  []string         // of functions, sorted
	unused map[place]string // definitions, by variable; "" once any call uses one
}

func (l *linter) checkPatterns() {
	r := reader{linter: l, names: l.functionNames(), unused: map[place]string{}}
	seen := map[string]bool{}
	for _, opts := range l.runs.calls {
		key := fmt.Sprint(opts)
		if seen[key] {
			continue
		}
		seen[key], opts.AllowUnusedPrefixes = true, true
		var err *syntax.Error
		r.Program, err = syntax.Parse(syntax.Source{Text: text.Canonical([]byte(l.source), opts.StrictWhitespace)}, opts)
		if err != nil {
			r.reportMalformed(err)
			continue
		}
		r.checkVariables()
		for i := range r.Directives {
			switch d := &r.Directives[i]; d.Kind {
			case syntax.Label:
				r.checkLabel(d)
			case syntax.Not:
				r.checkNot(i)
			case syntax.EOF, syntax.Empty:
			default:
				r.checkOpenNumber(i)
			}
		}
	}
	for at, name := range r.unused {
		if name != "" {
			l.report(Warning, UnusedVariable, at.line, at.offset, nil, "%s is defined but never used", name)
		}
	}
}

func (r *reader) reportMalformed(err *syntax.Error) {
	if err.Source != &r.File {
		return
	}
	at := r.place(r.File.LineNumber(err.Offset), err.Offset)
	if !slices.ContainsFunc(r.findings, func(f Finding) bool { return f.Line == at.line+1 }) {
		r.report(Error, Malformed, at.line, at.offset, nil, "%s", err.Message)
	}
}

func (r *reader) place(line, offset int) place {
	return place{line - 1, text.RawOffset(r.lines[line-1], offset-text.LineStart(r.File.Text, offset), r.StrictWhitespace)}
}

func (r *reader) warn(rule string, d *syntax.Directive, offset uint32, format string, args ...any) {
	at := r.place(int(d.Line), int(offset))
	r.report(Warning, rule, at.line, at.offset, nil, format, args...)
}

// functionNames lists the @names in the test's own input.
func (l *linter) functionNames() []string {
	names := map[string]bool{}
	for _, line := range l.lines {
		for _, after, ok := strings.Cut(line, "@"); ok; _, after, ok = strings.Cut(after, "@") {
			n := 0
			for n < len(after) && text.IsWord(after[n]) {
				n++
			}
			names[after[:n]] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func (r *reader) checkVariables() {
	type definition struct {
		at      place
		block   int
		isValue bool // it stands where a result or a parameter is named
	}
	latest, block := map[uint32]definition{}, 0
	use := func(v uint32) {
		if def, ok := latest[v]; ok {
			r.unused[def.at] = ""
		}
	}
	for i := range r.Directives {
		d := &r.Directives[i]
		if d.Kind == syntax.Label {
			block++
		}
		for v := range r.Reads(d) {
			use(v)
		}
		pieces := r.Pieces(d)
		for k, piece := range pieces {
			if piece.Kind == syntax.Backref {
				use(piece.Var)
			}
			if !piece.Defines() || len(pieces) > maxPieces {
				continue
			}
			name, before, after := r.Vars[piece.Var].Name, r.File.Text[d.Start:piece.Pos], ""
			if k+1 < len(pieces) {
				after = r.File.Text[pieces[k+1].Pos:d.End]
			}
			def := definition{r.place(int(d.Line), int(piece.Pos)), block,
				strings.HasPrefix(after, ":") || strings.HasPrefix(after, " =") || strings.Contains(after, " = ") && strings.Trim(before, "% ") == ""}
			old, again := latest[piece.Var]
			if _, known := r.unused[def.at]; !known && name[0] != '_' {
				r.unused[def.at] = name
			}
			if again && old.block == block && old.isValue && !def.isValue && strings.Trim(before, "% ") != "" && name[0] != '_' {
				r.warn(RedefinedVariable, d, piece.Pos, "this defines %s again, so it need not be the value from line %d; did you mean [[%[1]s]]?", name, old.at.line+1)
				r.unused[def.at], r.unused[old.at] = "", ""
			}
			latest[piece.Var] = def
		}
	}
	for i := range r.Implicit {
		for v := range r.Reads(&r.Implicit[i]) {
			use(v)
		}
	}
}

// tail returns the fixed text that ends a pattern, if more may follow it on its line.
func (r *reader) tail(d *syntax.Directive) string {
	pieces := r.Pieces(d)
	switch n := len(pieces); {
	case d.FullLine:
		return ""
	case n == 0:
		return r.Pattern(d)
	case pieces[n-1].Kind == syntax.Text:
		return r.File.Text[pieces[n-1].Pos:d.End]
	}
	return ""
}

func lastWord(s string) int {
	i := len(s)
	for i > 0 && text.IsWord(s[i-1]) {
		i--
	}
	return i
}

func (r *reader) checkLabel(d *syntax.Directive) {
	tail := r.tail(d)
	name := tail[lastWord(tail):]
	if i, isFunction := slices.BinarySearch(r.names, name); isFunction && name != "" && i+1 < len(r.names) && strings.HasPrefix(r.names[i+1], name) {
		r.warn(AmbiguousLabel, d, d.End-uint32(len(name)), "the label %s also matches %s; end it with \"(\"", name, r.names[i+1])
	}
}

func (r *reader) checkOpenNumber(i int) {
	d := &r.Directives[i]
	tail := r.tail(d)
	at := lastWord(tail) - 1
	if at < 0 || tail[at] != '%' || !text.IsDigit(tail[len(tail)-1]) || strings.TrimLeft(tail[at+1:], "arg") == "0" {
		return
	}
	r.warn(OpenNumber, d, d.End-uint32(len(tail)-at), "%s also matches %[1]s0; add what follows it, or {{$}}", tail[at:])
}

// checkNot reports the CHECK-NOTs that provably, or all but, cannot match.
func (r *reader) checkNot(i int) {
	d := &r.Directives[i]
	for _, piece := range r.Pieces(d) {
		if piece.Kind != syntax.Regex {
			continue
		}
		if escape, posix := r.Regexes[piece.Ref].PerlEscape(); escape != "" {
			r.warn(VacuousNot, d, piece.Pos, "this looks for the letter in %s, so it will not fail; write %s", escape, posix)
			return
		}
	}
	previous := i
	for previous >= 0 && r.Directives[previous].Kind == syntax.Not {
		previous--
	}
	for i++; r.Directives[i].Kind == syntax.Not; {
		i++
	}
	next := &r.Directives[i]
	if next.Kind == syntax.EOF {
		return
	}
	after := r.Pattern(next)
	takesLine := next.FullLine || !next.Literal && r.startsOpen(next)
	switch {
	case len(r.Pieces(next)) == 0 && next.Kind != syntax.Empty && slices.ContainsFunc(r.fixedParts(d), func(s string) bool { return strings.Contains(s, after) }):
		r.warn(VacuousNot, d, d.Start, "this cannot fail: line %d would match inside anything it finds, and ends its range", next.Line)
	case takesLine && next.Kind == syntax.Same,
		takesLine && next.Kind == syntax.Next && previous >= 0 && r.endsLine(&r.Directives[previous]):
		r.warn(VacuousNot, d, d.Start, "this cannot fail: the checks around it leave no text between them")
	}
}

func (r *reader) fixedParts(d *syntax.Directive) (parts []string) {
	if len(r.Pieces(d)) == 0 {
		return []string{r.Pattern(d)}
	}
	for _, piece := range r.Pieces(d) {
		if piece.Kind == syntax.Text {
			parts = append(parts, r.File.Text[piece.Pos:piece.Pos+piece.Ref])
		}
	}
	return parts
}

func (r *reader) regexOf(piece syntax.Piece) string {
	if piece.Kind != syntax.Regex {
		return ""
	}
	return r.Regexes[piece.Ref].Source
}

func (r *reader) startsOpen(d *syntax.Directive) bool {
	pieces := r.Pieces(d)
	return len(pieces) > 0 && slices.Contains([]string{".*", ".+", "^", "^ *"}, r.regexOf(pieces[0]))
}

func (r *reader) endsLine(d *syntax.Directive) bool {
	pieces := r.Pieces(d)
	return d.Kind != syntax.DAG && (d.FullLine || len(pieces) > 0 && slices.Contains([]string{".*", ".+", "$"}, r.regexOf(pieces[len(pieces)-1])))
}
