package lint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/filecheck/internal/syntax"
	"github.com/assay/assay/filecheck/internal/text"
	"github.com/assay/assay/tool"
)

const (
	literal = "{LITERAL}"
	maxName = 100 // bytes in what could be a directive's name
)

// suspect is the start of a comment that may have been meant as a directive.
type suspect struct {
	line, at int
	name     string // up to the colon; or the first word, if there is none
	colon    bool
	rest     string
}

// stray is a well-formed directive of a prefix that no RUN line uses.
type stray struct {
	first   suspect
	count   int
	certain bool // some line of it cannot be a mere comment
}

type speller struct {
	*linter
	prefixes []string // to compare with
	bare     bool     // directives stand in this file without a comment mark
	strays   map[string]*stray
}

func (l *linter) checkSpelling() {
	s := speller{linter: l, prefixes: l.runs.prefixes, strays: map[string]*stray{}}
	s.markLive()
	var suspects []suspect
	for i, line := range l.lines {
		if l.live[i] {
			continue
		}
		at := commentText(line)
		if s.bare || strings.Trim(line[:at], " \t%@(<") != "" || strings.HasSuffix(line[:at], "% ") || strings.HasSuffix(line[:at], "@ ") {
			suspects = appendSuspect(suspects, i, line, at)
		}
		if strings.Trim(line[:at], " \t%@(<") == "" {
			if at = trailingComment(line, at); at >= 0 {
				suspects = appendSuspect(suspects, i, line, at)
			}
		}
	}
	// A name that has a suffix somewhere is a prefix, however like a directive it is.
	for _, c := range suspects {
		if prefix, suffixed := splitName(c.name); suffixed && c.colon && !slices.Contains(s.prefixes, prefix) && s.strays[prefix] == nil {
			s.strays[prefix] = &stray{}
		}
	}
	for _, c := range suspects {
		s.judge(c)
	}
	for prefix, st := range s.strays {
		s.reportStray(prefix, st)
	}
}

func (s *speller) markLive() {
	s.live = make([]bool, len(s.lines))
	scanner := syntax.NewScanner(s.source, s.prefixes, s.runs.comments)
	for pos, line := 0, 0; ; {
		h, ok := scanner.Next(pos)
		if !ok {
			return
		}
		line += strings.Count(s.source[pos:h.Start], "\n")
		s.live[line] = h.WellFormed()
		s.bare = s.bare || strings.TrimSpace(s.source[text.LineStart(s.source, h.Start):h.Start]) == ""
		pos = text.LineEnd(s.source, h.Start)
	}
}

func appendSuspect(all []suspect, i int, line string, at int) []suspect {
	s := line[at:]
	if s == "" || !text.IsLetter(s[0]) {
		return all
	}
	word := func(n int) int {
		for n < len(s) && (syntax.InPrefix(s[n]) || s[n] == '{' || s[n] == '}') {
			n++
		}
		return n
	}
	first := word(0)
	if first > maxName {
		return all
	}
	// Up to two more words may come before the colon, as in "CHECK - NEXT :".
	for n, words := first, 0; words < 3 && n < min(len(s), maxName); words++ {
		if s[n] == ':' {
			if words < 2 || s[first+1] == '-' {
				all = append(all, suspect{i, at, s[:n], true, s[n+1:]})
			}
			if strings.TrimSpace(s[first:n]) == "" {
				return all
			}
			break
		}
		if !text.IsBlank(s[n]) {
			break
		}
		n = word(len(s) - len(strings.TrimLeft(s[n:], " \t")))
	}
	if first == len(s) || text.IsBlank(s[first]) || s[first] == ';' {
		all = append(all, suspect{i, at, s[:first], false, s[first:]})
	}
	return all
}

// splitName returns a name without its suffix and modifier, and whether it had either.
func splitName(name string) (prefix string, suffixed bool) {
	prefix, suffixed = strings.CutSuffix(name, literal)
	if digits := strings.TrimRight(prefix, "0123456789"); digits != prefix {
		if p, ok := strings.CutSuffix(digits, "-COUNT-"); ok {
			return p, true
		}
	}
	for kind := syntax.Next; kind <= syntax.Empty; kind++ {
		if p, ok := strings.CutSuffix(prefix, kind.Suffix()); ok {
			return p, true
		}
	}
	return prefix, suffixed
}

// spellings lists the directives that a name might have been meant as.
func (s *speller) spellings(name string) (all []string) {
	upper := strings.ToUpper(name)
	suffixes := []string{""}
	for kind := syntax.Next; kind <= syntax.Empty; kind++ {
		suffixes = append(suffixes, kind.Suffix())
	}
	if digits := strings.TrimFunc(name[len(name)/2:], func(r rune) bool { return r < '0' || r > '9' }); digits != "" {
		suffixes = append(suffixes, "-COUNT-"+digits)
	}
	for _, prefix := range s.prefixes {
		for _, suffix := range suffixes {
			if all = append(all, prefix+suffix); strings.Contains(upper, "LIT") || strings.Contains(name, "{") {
				all = append(all, prefix+suffix+literal)
			}
		}
	}
	return all
}

// resembles quickly rules out a name that shares no early letters with any prefix.
func (s *speller) resembles(name string) bool {
	return slices.ContainsFunc(s.prefixes, func(p string) bool {
		return p[0]|0x20 == name[0]|0x20 || len(p) > 2 && len(name) > 2 && (p[1] == name[1] || p[1] == name[0] || p[0] == name[1])
	})
}

func (s *speller) besideChecks(line int) bool {
	return line > 0 && s.live[line-1] || line+1 < len(s.live) && s.live[line+1]
}

func (s *speller) judge(c suspect) {
	if n := len(s.findings); n > 0 && s.findings[n-1].Line == c.line+1 {
		return
	}
	if s.resembles(c.name) && !isLabel(c.name) && (s.judgeForm(c) || c.colon && s.judgeLetters(c)) {
		return
	}
	if c.colon && !strings.ContainsAny(c.name, " \t") {
		s.noteStray(c)
	}
}

// judgeForm reports a name that has a directive's letters, but not its case or punctuation.
func (s *speller) judgeForm(c suspect) (handled bool) {
	squeezed := squeeze(c.name)
	if before, after, ok := strings.Cut(squeezed, "LITERAL"); ok {
		squeezed = before + after + "LITERAL"
	}
	all := s.spellings(c.name)
	i := slices.Index(all, c.name)
	if i < 0 {
		i = slices.IndexFunc(all, func(d string) bool { return squeeze(d) == squeezed })
	}
	if i < 0 {
		return false
	}
	want, name := all[i], strings.TrimSpace(c.name)
	_, suffixed := splitName(want)
	exact := name == want
	switch {
	case !c.colon && (!exact && (!suffixed || name != strings.ToUpper(name)) || isProse(c.rest)):
		return true
	case !c.colon && !suffixed && !hasCode(c.rest) && (strings.TrimSpace(c.rest) == "" || !s.besideChecks(c.line)):
		return true
	case !c.colon && strings.TrimSpace(c.rest) == "" && !strings.HasSuffix(want, "-EMPTY"):
		return true
	case !exact && name != strings.ToUpper(name) && !strings.Contains(name, "-") &&
		(isProse(c.rest) || !hasCode(c.rest) && (strings.TrimSpace(c.rest) == "" || !s.besideChecks(c.line))):
		return true // "Check: ..." in a sentence
	}
	old := c.name
	if c.colon || strings.HasPrefix(c.rest, ";") {
		old = s.lines[c.line][c.at : c.at+len(c.name)+1]
	}
	fix := &Edit{old, want + ":"}
	switch {
	case !c.colon:
		s.report(Error, MissingColon, c.line, c.at, fix, "%s has no colon, so it checks nothing", name)
	case c.name == want:
		fix.New = " " + fix.New
		s.report(Error, WrongSeparator, c.line, c.at, fix, "%s is joined to the dashes before it, so it checks nothing", name)
	case exact:
		s.report(Error, SpaceBeforeColon, c.line, c.at, fix, "%s has a space before its colon, so it checks nothing", name)
	case strings.EqualFold(name, want):
		s.report(Error, WrongCase, c.line, c.at, fix, "%s checks nothing; did you mean %s?", name, want)
	case strings.HasSuffix(want, literal) && !strings.Contains(name, literal):
		s.report(Error, MisspeltDirective, c.line, c.at, fix, "%s checks nothing; did you mean %s?", name, want)
	default:
		s.report(Error, WrongSeparator, c.line, c.at, fix, "%s checks nothing; did you mean %s?", name, want)
	}
	return true
}

// judgeLetters reports a name that is a letter or two from a directive's.
func (s *speller) judgeLetters(c suspect) (handled bool) {
	own, suffixed := splitName(c.name)
	if strings.ContainsAny(c.name, " \t") || isSwitchedOff(c.name, s.prefixes) || s.mentioned(own) {
		return false
	}
	var near, slips []string
	for _, want := range s.spellings(c.name) {
		prefix, wantSuffixed := splitName(want)
		inSuffix := strings.HasPrefix(c.name, prefix+"-") && wantSuffixed && !suffixed && s.strays[own] == nil
		switch {
		case isSlip(c.name, want) && (inSuffix || len(prefix) >= 5 && !strings.Contains(prefix, "-")):
			slips = append(slips, want)
		case inSuffix && tool.EditDistance(c.name, want) <= (len(want)-len(prefix))/3:
			near = append(near, want)
		case !s.runs.unknown && len(prefix) >= 5 && len(c.name) == len(want) && !strings.ContainsAny(own+prefix, "-0123456789") &&
			tool.EditDistance(c.name, want) == 1 && (suffixed || !isProse(c.rest)):
			near = append(near, want)
		}
	}
	near = append(slips, near...)
	if s.runs.unknown && len(slips) == 0 {
		near = nil // it may be a prefix that we cannot see
	}
	switch outer, _ := splitName(own); {
	case len(near) == 1 && (len(slips) == 1 || len(c.name)-strings.LastIndexByte(c.name, '-') > len("-NOT")):
		s.report(Error, MisspeltDirective, c.line, c.at, &Edit{c.name, near[0]}, "%s checks nothing; did you mean %s?", c.name, near[0])
	case len(near) > 0:
		s.report(Error, MisspeltDirective, c.line, c.at, nil, "%s checks nothing; did you mean %s?", c.name, strings.Join(near, " or "))
	case outer != own && slices.Contains(s.prefixes, outer):
		s.report(Error, MisspeltDirective, c.line, c.at, nil, "%s checks nothing: a directive takes only one suffix", c.name)
	case slices.ContainsFunc(s.prefixes, func(p string) bool { return strings.HasPrefix(c.name, p+"-COUNT") }):
		s.report(Error, MisspeltDirective, c.line, c.at, nil, "%s checks nothing: it needs a count, as in CHECK-COUNT-2", c.name)
	default:
		return false
	}
	return true
}

// mentioned reports whether a RUN line has a word as a whole prefix, perhaps for another tool.
func (s *speller) mentioned(prefix string) bool {
	for word := range strings.FieldsFuncSeq(s.runs.text, func(r rune) bool { return r >= 0x80 || !syntax.InPrefix(byte(r)) }) {
		if word == prefix {
			return true
		}
	}
	return false
}

func (s *speller) noteStray(c suspect) {
	prefix, suffixed := splitName(c.name)
	if isLabel(prefix) || strings.ContainsAny(prefix, "{}") || slices.Contains(s.prefixes, prefix) {
		return
	}
	st := s.strays[prefix]
	if st == nil {
		st = &stray{}
		s.strays[prefix] = st
	}
	if st.count++; st.count == 1 {
		st.first = c
	}
	parts := strings.Split(prefix, "-")
	isPart := func(p string) bool {
		return slices.Contains(parts, p) || strings.TrimRight(prefix, "0123456789") == strings.TrimRight(p, "0123456789")
	}
	captures := strings.Contains(c.rest, "%[[") || strings.Contains(c.rest, "{{.*}}") || strings.Contains(c.rest, ":.*]]") || strings.Contains(c.rest, ":%.*]]")
	st.certain = st.certain || suffixed && !isProse(c.rest) || captures && !isProse(c.rest) ||
		isPart("CHECK") || slices.ContainsFunc(s.prefixes, isPart) && !isProse(c.rest)
}

func (s *speller) reportStray(prefix string, st *stray) {
	r := &s.runs
	if !st.certain || r.unknown || isSwitchedOff(prefix, append([]string{"CHECK"}, s.prefixes...)) || slices.Contains(r.disabled, prefix) || s.mentioned(prefix) {
		return
	}
	dead := "this line checks"
	if st.count > 1 {
		dead = "its " + strconv.Itoa(st.count) + " lines check"
	}
	if len(r.prefixes) == 0 {
		s.report(Error, NoFileCheck, st.first.line, st.first.at, nil, "no RUN line calls FileCheck for %s, so %s nothing", prefix, dead)
	} else {
		s.report(Error, UnusedPrefix, st.first.line, st.first.at, nil, "no RUN line uses the prefix %s, so %s nothing", prefix, dead)
	}
}
