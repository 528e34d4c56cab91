package lint

import (
	"slices"
	"strings"

	"github.com/assay/assay/filecheck/internal/text"
)

// commentText returns the offset of what follows the blanks and comment marks that start a line.
func commentText(line string) int {
	return len(line) - len(strings.TrimLeft(strings.TrimPrefix(line, "\ufeff"), " \t/#;*!%-'@<("))
}

// trailingComment returns the offset of the text of a comment that follows code, or -1.
func trailingComment(line string, from int) int {
	for i := from + 1; i+1 < len(line); i++ {
		c, next := line[i], line[i+1]
		marker := c == '/' && (next == '/' || next == '*') || (c == '#' || c == ';') && next == ' ' || c == '-' && next == '-'
		if marker && text.IsBlank(line[i-1]) && strings.Count(line[:i], `"`)%2 == 0 {
			return i + commentText(line[i:])
		}
	}
	return -1
}

// hasCode reports whether text has the signs of a pattern or of a compiler's output.
func hasCode(s string) bool {
	if strings.ContainsAny(s, "%@=[]{}<>$\\") {
		return true
	}
	for i := 1; i+1 < len(s); i++ {
		if strings.IndexByte("._(", s[i]) >= 0 && text.IsWord(s[i-1]) && text.IsWord(s[i+1]) {
			return true
		}
	}
	return false
}

const proseWords = ` a above all also an and any are as at because before below but by can cannot check checks comment comments
	could directive directives do does doesn't don't fails for has have here how if in instead is isn't it line lines
	match matches matching may means must needs no not of on only or pattern patterns prefix prefixes should since so
	statement statements than that the there these this to used was we what when whether which will with won't would `

// isProse reports whether text that follows a directive's name continues a sentence about it.
func isProse(s string) bool {
	words := strings.Fields(s)
	if len(words) == 0 {
		return false
	}
	common := func(word string) bool {
		word = strings.ToLower(strings.TrimRight(word, ".,:;)"))
		return len(word) > 0 && text.IsLetter(word[0]) && text.HasWord(proseWords, word)
	}
	plain, known := 0, 0
	for plain < len(words) && !hasCode(words[plain]) {
		if common(words[plain]) {
			known++
		}
		plain++
	}
	if plain < len(words) {
		later := slices.DeleteFunc(words[plain:], func(word string) bool { return !common(word) })
		return known >= 2 || known == 1 && (plain >= 3 || len(later) >= 2)
	}
	return known > 0 && len(words) > 1 || strings.HasSuffix(s, ".") || len(words) == 1 && known == 1 && len(words[0]) > 3
}

// isSwitchedOff reports whether a directive's name says that it is off on purpose.
func isSwitchedOff(name string, prefixes []string) bool {
	parts := strings.FieldsFunc(strings.ToUpper(name), func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	for i, part := range parts {
		for _, off := range [...]string{"OFF", "DISABLE", "DISABLED", "TODO", "FIXME", "SKIP", "SKIPPED", "IGNORE", "IGNORED", "BROKEN", "XXX", "DONT", "NO", "X"} {
			if part == off && (i == 0 || len(off) > 2) || slices.ContainsFunc(prefixes, func(p string) bool { return part == off+p || part == p+off }) {
				return true
			}
		}
	}
	return false
}

// isLabel reports whether a word commonly leads a comment, or is another tool's keyword.
func isLabel(word string) bool {
	return text.HasWord(`NOTE NOTES TODO FIXME XXX HACK BUG WARNING ERROR INFO NB SAFETY EXAMPLE USAGE CHECKS CHECKED
		REQUIRES UNSUPPORTED XFAIL DEFINE REDEFINE ALLOW_RETRIES COM RUN`, strings.ToUpper(word))
}

// isSlip reports whether a is b with two neighbours swapped, or a letter dropped or doubled.
func isSlip(a, b string) bool {
	n := text.CommonPrefix(a, b)
	switch len(a) - len(b) {
	case 0:
		return n+1 < len(a) && a[n] == b[n+1] && a[n+1] == b[n] && a[n+2:] == b[n+2:]
	case -1:
		return a[n:] == b[n+1:] && !text.IsDigit(b[n])
	case 1:
		return n > 0 && a[n] == a[n-1] && a[n+1:] == b[n:] && !text.IsDigit(a[n])
	}
	return false
}

// squeeze keeps a name's letters and digits, in upper case.
func squeeze(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0x80 || r == '_' || !text.IsWord(byte(r)) {
			return -1
		}
		return r
	}, strings.ToUpper(name))
}
