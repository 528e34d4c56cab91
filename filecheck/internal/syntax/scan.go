package syntax

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/filecheck/internal/text"
)

// Head is the part of a directive before its pattern.
type Head struct {
	Start, End int // from the prefix to past the colon, or to the fault
	Prefix     int // among the check prefixes, then the comment prefixes
	Kind       Kind
	Count      uint32
	Literal    bool
}

// WellFormed reports whether FileCheck accepts the head.
func (h Head) WellFormed() bool { return h.Kind <= Comment }

// Scanner finds the directives of a text.
type Scanner struct {
	text     string
	prefixes []string
	checks   int   // how many of them are not for comments
	next     []int // where each next occurs
	last     int   // where any last did
}

// NewScanner returns a scanner for the given prefixes.
func NewScanner(s string, checkPrefixes, commentPrefixes []string) *Scanner {
	prefixes := slices.Concat(checkPrefixes, commentPrefixes)
	return &Scanner{s, prefixes, len(checkPrefixes), slices.Repeat([]int{-1}, len(prefixes)), 0}
}

// InPrefix reports whether c can be part of a prefix.
func InPrefix(c byte) bool { return text.IsWord(c) || c == '-' }

// Next returns the first directive at or after pos.
func (s *Scanner) Next(pos int) (Head, bool) {
	for {
		at, which := len(s.text), -1
		for i, prefix := range s.prefixes {
			if s.next[i] < pos {
				if s.next[i] = len(s.text); pos < len(s.text) {
					if k := text.Index(s.text[pos:], prefix); k >= 0 {
						s.next[i] = pos + k
					}
				}
			}
			if n := s.next[i]; n < at || n == at && which >= 0 && len(prefix) > len(s.prefixes[which]) {
				at, which = n, i
			}
		}
		if which < 0 {
			return Head{}, false
		}
		after := at + len(s.prefixes[which])
		if s.last = at; at == pos || !InPrefix(s.text[at-1]) {
			h := Head{Start: at, Prefix: which, Kind: none, Count: 1}
			rest := s.text[after:]
			if which < s.checks {
				rest = h.readSuffix(rest)
			} else if eat(&rest, ":") {
				h.Kind = Comment
			}
			if h.End = len(s.text) - len(rest); h.Kind != none {
				return h, true
			}
		}
		for pos = after; pos < len(s.text) && InPrefix(s.text[pos]); {
			pos++
		}
	}
}

func eat(s *string, prefix string) (ok bool) {
	*s, ok = strings.CutPrefix(*s, prefix)
	return ok
}

// readSuffix sets the kind from what follows a prefix, and returns the rest.
func (h *Head) readSuffix(s string) string {
	underscore := eat(&s, "_")
	if !underscore && !eat(&s, "-") {
		return h.readModifiers(Plain, s)
	}
	if s = h.readKind(s); underscore && h.Kind != none {
		h.Kind = misspelt
	}
	return s
}

func (h *Head) readKind(s string) string {
	if eat(&s, "COUNT-") {
		h.Kind = badCount
		digits := strings.TrimLeft(strings.TrimPrefix(s, "-"), "0123456789")
		count, err := strconv.ParseInt(s[:len(s)-len(digits)], 10, 64)
		if err != nil {
			return s
		}
		if s = digits; count <= 0 || count > math.MaxInt32 || s == "" || s[0] != ':' && s[0] != '{' {
			return s
		}
		h.Kind, h.Count = none, uint32(count)
		return h.readModifiers(Plain, s)
	}
	for kind := Next; kind <= Empty; kind++ {
		rest, ok := strings.CutPrefix(s, suffixes[kind][1:])
		if !ok {
			continue
		}
		if strings.HasPrefix(rest, "-") {
			for _, other := range [...]Kind{Next, Same, DAG, Empty} {
				if kind == other && strings.HasPrefix(rest, "-NOT:") || kind == Not && strings.HasPrefix(rest, suffixes[other]+":") {
					h.Kind = badNot
				}
			}
			return s
		}
		return h.readModifiers(kind, rest)
	}
	return s
}

func (h *Head) readModifiers(kind Kind, s string) string {
	const blank = " \t\n\v\f\r"
	if eat(&s, "{") {
		for more := true; more; more = eat(&s, ",") {
			if s = strings.TrimLeft(s, blank); !eat(&s, "LITERAL") {
				return s
			}
			s = strings.TrimLeft(s, blank)
		}
		if h.Literal = true; !eat(&s, "}") {
			return s
		}
	}
	if eat(&s, ":") {
		h.Kind = kind
	}
	return s
}
